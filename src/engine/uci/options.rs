//! The options that an outside engine advertises, and the values that they hold now.

use std::ops::RangeInclusive;

struct UciOption {
    name: String,
    /// None for a switch.
    range: Option<RangeInclusive<i64>>,
    default: String,
    value: String,
}

#[derive(Default)]
pub struct UciOptions(Vec<UciOption>);

impl UciOptions {
    /// Takes in an `option` line. Only numbers and switches are ever set, so other kinds are left out.
    pub fn advertise(&mut self, line: &str) {
        const MOST: usize = 1_000;
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", words @ ..] = words.as_slice() else { return };
        let Some(end) = words.iter().position(|&word| word == "type") else { return };
        let field = |key: &str| words[end..].iter().skip_while(|&&word| word != key).nth(1).copied();
        let number = |key| field(key)?.parse::<i64>().ok();
        let range = match (field("type"), number("min"), number("max")) {
            (Some("check"), ..) => None,
            (Some("spin"), Some(min), Some(max)) if min <= max => Some(min..=max),
            _ => return,
        };
        let default = field("default").unwrap_or_default().to_ascii_lowercase();
        if self.0.len() < MOST {
            self.0.push(UciOption { name: words[..end].join(" "), range, value: default.clone(), default });
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|setting| setting.name.eq_ignore_ascii_case(name))
    }

    /// The command that gives the option this value; none if it has it already or cannot have it.
    pub fn set(&mut self, name: &str, wanted: WantedValue) -> Option<String> {
        let setting = self.0.iter_mut().find(|setting| setting.name.eq_ignore_ascii_case(name))?;
        let value = match (wanted, setting.range.clone().map(RangeInclusive::into_inner)) {
            (WantedValue::Default, _) => setting.default.clone(),
            (WantedValue::Switch(is_on), None) => is_on.to_string(),
            (WantedValue::Number(number), Some((min, max))) => {
                i64::try_from(number).unwrap_or(max).clamp(min, max).to_string()
            }
            (WantedValue::Share(share), Some((min, max))) => {
                ((min as f64 + (max as f64 - min as f64) * share).round() as i64).clamp(min, max).to_string()
            }
            _ => return None,
        };
        (value != setting.value && !value.is_empty()).then(|| {
            setting.value = value;
            format!("setoption name {} value {}", setting.name, setting.value)
        })
    }
}

#[derive(Clone, Copy)]
pub enum WantedValue {
    Default,
    Switch(bool),
    Number(usize),
    /// So far along the range, from 0 to 1.
    Share(f64),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_advertised_options_are_set_and_in_range() {
        let mut options = UciOptions::default();
        options.advertise("option name Skill  Level type spin default 20 min 0 max 20");
        options.advertise("option name Hash type spin default 1 min 9 max 2");
        options.advertise("option name Threads type string default 1");
        assert_eq!(options.set("skill level", WantedValue::Number(99)), None);
        assert_eq!(options.set("skill level", WantedValue::Share(0.25)).unwrap(), "setoption name Skill Level value 5");
        assert_eq!(options.set("Skill Level", WantedValue::Default).unwrap(), "setoption name Skill Level value 20");
        for name in ["Hash", "Threads", "MultiPV"] {
            assert_eq!(options.set(name, WantedValue::Number(4)), None);
        }
    }
}
