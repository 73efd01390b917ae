//! `[engine.options]`: the values for an outside engine's own options, under the names that the engine gives them.

use toml_edit::{Item, Value};

use crate::text::excerpt;

pub(super) const TABLE: [&str; 2] = ["engine", "options"];

/// The value as UCI spells it.
pub(super) fn read(name: &str, item: &Item) -> Result<String, String> {
    match item.as_value() {
        Some(Value::String(text)) => Ok(text.value().clone()),
        Some(Value::Integer(number)) => Ok(number.value().to_string()),
        Some(Value::Float(number)) => Ok(number.value().to_string()),
        Some(Value::Boolean(is_on)) => Ok(is_on.value().to_string()),
        _ => {
            Err(format!("The engine's option \"{}\" should be a number, true, false or text in quotes", excerpt(name)))
        }
    }
}

pub(super) fn write(value: &str) -> Value {
    let number = value.parse::<i64>().ok().filter(|number| number.to_string() == value);
    number.map(Value::from).or_else(|| value.parse::<bool>().ok().map(Value::from)).unwrap_or_else(|| value.into())
}
