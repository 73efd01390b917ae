//! The options that an outside engine advertises, and the values that they hold now.

use std::ops::RangeInclusive;

use crate::text::{is_unsafe, join_words};

/// Those that Tabiya sets itself, from its own settings or for each search.
const MANAGED: [&str; 7] =
    ["Threads", "Number of Threads", "Hash", "MultiPV", "Ponder", "UCI_Chess960", "UCI_AnalyseMode"];
/// How an engine writes an empty text.
const EMPTY: &str = "<empty>";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Switch,
    Number(RangeInclusive<i64>),
    Choice(Vec<String>),
    Text,
}

/// An option as the engine describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOption {
    pub name: String,
    pub kind: OptionKind,
    pub default: String,
}

impl EngineOption {
    /// The value as the engine spells it. An error completes the sentence "It should be ...".
    pub fn checked(&self, value: &str) -> Result<String, String> {
        let value = value.trim();
        match &self.kind {
            OptionKind::Switch => {
                value.to_ascii_lowercase().parse::<bool>().map(|it| it.to_string()).map_err(|_| "true or false".into())
            }
            OptionKind::Number(range) => (value.parse().ok().filter(|number| range.contains(number)))
                .map(|number: i64| number.to_string())
                .ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end())),
            OptionKind::Choice(words) => words
                .iter()
                .find(|word| word.eq_ignore_ascii_case(value))
                .cloned()
                .ok_or_else(|| join_words(words, "or")),
            // A line break would begin another command.
            OptionKind::Text if value.contains(is_unsafe) => Err("one line of plain text".into()),
            OptionKind::Text => Ok(value.into()),
        }
    }

    /// From an `option` line. A button holds no value, and is left out.
    fn read(line: &str) -> Option<EngineOption> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", words @ ..] = words.as_slice() else { return None };
        let (name, fields) = words.split_at(words.iter().position(|&word| word == "type")?);
        let is_text = fields.get(1) == Some(&"string");
        let is_key = |word: &str| word == "default" || !is_text && ["min", "max", "var"].contains(&word);
        let values = |key: &'static str| {
            fields
                .chunk_by(move |_, next| !is_key(next))
                .filter(move |field| field[0] == key)
                .map(|field| field[1..].join(" "))
        };
        let number = |key| values(key).next()?.split(' ').next()?.parse::<i64>().ok();
        let kind = match *fields.get(1)? {
            "check" => OptionKind::Switch,
            "spin" => OptionKind::Number(Some(number("min")?..=number("max")?).filter(|range| !range.is_empty())?),
            "combo" => OptionKind::Choice(Some(values("var").collect::<Vec<_>>()).filter(|words| !words.is_empty())?),
            "string" => OptionKind::Text,
            _ => return None,
        };
        let given = values("default").next().filter(|default| default != EMPTY).unwrap_or_default();
        let option = EngineOption { name: name.join(" "), kind, default: String::new() };
        Some(EngineOption { default: option.checked(&given).unwrap_or(given), ..option })
    }
}

struct Held {
    option: EngineOption,
    /// The user's choice, or else the default.
    usual: String,
    value: String,
}

#[derive(Default)]
pub struct UciOptions(Vec<Held>);

impl UciOptions {
    /// Takes in an `option` line.
    pub fn advertise(&mut self, line: &str) {
        const MOST: usize = 1_000;
        if let Some(option) = EngineOption::read(line).filter(|_| self.0.len() < MOST) {
            self.0.push(Held { usual: option.default.clone(), value: option.default.clone(), option });
        }
    }

    fn find(&mut self, name: &str) -> Option<&mut Held> {
        self.0.iter_mut().find(|held| held.option.name.eq_ignore_ascii_case(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|held| held.option.name.eq_ignore_ascii_case(name))
    }

    pub fn allows(&mut self, name: &str, number: u16) -> bool {
        self.find(name).is_some_and(|held| held.option.checked(&number.to_string()).is_ok())
    }

    /// Those that the user may set.
    pub fn offered(&self) -> Vec<EngineOption> {
        self.0.iter().filter(|held| !is_managed(&held.option.name)).map(|held| held.option.clone()).collect()
    }

    /// Makes `value` the one that `WantedValue::Usual` stands for. An option that this engine lacks is another's, and is
    /// passed over. An error completes the sentence "It should be ...".
    pub fn prefer(&mut self, name: &str, value: &str) -> Result<(), String> {
        let Some(held) = self.find(name) else { return Ok(()) };
        if is_managed(name) {
            return Err("left to Tabiya, which sets it itself".into());
        }
        held.usual = held.option.checked(value)?;
        Ok(())
    }

    /// The command that gives the option this value; none if it has it already or cannot have it.
    pub fn set(&mut self, name: &str, wanted: WantedValue) -> Option<String> {
        let held = self.find(name)?;
        let value = match (wanted, &held.option.kind) {
            (WantedValue::Usual, _) => held.usual.clone(),
            (WantedValue::Switch(is_on), OptionKind::Switch) => is_on.to_string(),
            (WantedValue::Number(number), OptionKind::Number(range)) => {
                i64::try_from(number).unwrap_or(i64::MAX).clamp(*range.start(), *range.end()).to_string()
            }
            (WantedValue::Share(share), OptionKind::Number(range)) => {
                let (min, max) = (*range.start(), *range.end());
                ((min as f64 + (max as f64 - min as f64) * share).round() as i64).clamp(min, max).to_string()
            }
            _ => return None,
        };
        (value != held.value && (!value.is_empty() || held.option.kind == OptionKind::Text)).then(|| {
            held.value = value;
            format!(
                "setoption name {} value {}",
                held.option.name,
                if held.value.is_empty() { EMPTY } else { &held.value }
            )
        })
    }
}

fn is_managed(name: &str) -> bool {
    MANAGED.iter().any(|managed| managed.eq_ignore_ascii_case(name))
}

#[derive(Clone, Copy)]
pub enum WantedValue {
    /// What the user has chosen, or else the engine's default.
    Usual,
    Switch(bool),
    Number(usize),
    /// So far along the range, from 0 to 1.
    Share(f64),
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advertised(lines: &[&str]) -> UciOptions {
        let mut options = UciOptions::default();
        lines.iter().for_each(|line| options.advertise(&format!("option name {line}")));
        options
    }

    #[test]
    fn only_advertised_options_are_set_and_in_range() {
        let mut options = advertised(&[
            "Skill  Level type spin default 20 min 0 max 20",
            "Hash type spin default 1 min 9 max 2",
            "Threads type string default 1",
        ]);
        assert_eq!(options.set("skill level", WantedValue::Number(99)), None);
        assert_eq!(options.set("skill level", WantedValue::Share(0.25)).unwrap(), "setoption name Skill Level value 5");
        assert_eq!(options.set("Skill Level", WantedValue::Usual).unwrap(), "setoption name Skill Level value 20");
        for name in ["Hash", "Threads", "MultiPV"] {
            assert_eq!(options.set(name, WantedValue::Number(4)), None);
        }
    }

    #[test]
    fn the_user_is_offered_every_option_with_a_value_that_tabiya_does_not_set() {
        let options = advertised(&[
            "Hash type spin default 16 min 1 max 64",
            "Clear Hash type button",
            "Style type combo default Very Solid var Very Solid var Risky",
            "Book File type string default my max book.bin",
            "SyzygyPath type string default <empty>",
        ]);
        let offered: Vec<_> = options.offered().into_iter().map(|it| (it.name, it.kind, it.default)).collect();
        let style = OptionKind::Choice(vec!["Very Solid".into(), "Risky".into()]);
        let expected = [
            ("Style", style, "Very Solid"),
            ("Book File", OptionKind::Text, "my max book.bin"),
            ("SyzygyPath", OptionKind::Text, ""),
        ];
        assert_eq!(offered, expected.map(|(name, kind, default)| (name.to_owned(), kind, default.to_owned())));
    }

    #[test]
    fn the_users_value_is_checked_and_is_the_one_returned_to() {
        let mut options = advertised(&["Skill Level type spin default 20 min 0 max 20", "Log type string default"]);
        assert_eq!(options.prefer("Skill Level", "21").unwrap_err(), "a whole number from 0 to 20");
        assert_eq!(options.prefer("Log", "x\nquit").unwrap_err(), "one line of plain text");
        assert_eq!([options.prefer("skill level", "15"), options.prefer("Another engine's", "1")], [Ok(()), Ok(())]);
        options.set("Skill Level", WantedValue::Share(0.0));
        assert_eq!(options.set("Skill Level", WantedValue::Usual).unwrap(), "setoption name Skill Level value 15");
    }
}
