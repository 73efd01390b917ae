//! Tables of piece values, from the settings or from a JSON file.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::file::{LARGEST_FILE, decode};
use crate::chess::{PieceKind, PieceValues, Points};
use crate::storage::FileError;
use crate::text::excerpt;

/// Reads `{"queen": 9, "knight": 3}`. A piece that is missing keeps its default.
pub(crate) fn read_values_file(path: &Path) -> Result<PieceValues, FileError> {
    let problem = |line, message: String| FileError::new(path, message).on_line(line);
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin().take(LARGEST_FILE + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
    };
    read.map_err(|error| FileError::io(path, &error))?;
    let text = decode(&bytes).map_err(|(line, message)| problem(line, message))?;
    let mut json = serde_json::Deserializer::from_str(&text);
    json.deserialize_map(PieceValuesVisitor).and_then(|values| json.end().map(|()| values)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let hint = if error.is_data() { "" } else { "This is not JSON such as {\"queen\": 9}: " };
        problem(error.line().max(1), format!("{hint}{cause}"))
    })
}

/// `pawns` is none if what was given is not a number.
pub(super) fn set_value(values: &mut PieceValues, name: &str, pawns: Option<f64>) -> Result<(), String> {
    let mut letters = name.chars();
    let by_letter = match (letters.next(), letters.next()) {
        (Some(letter), None) => PieceKind::from_letter(letter),
        _ => None,
    };
    let kind = PieceKind::from_name(name).or(by_letter).ok_or_else(|| {
        format!("\"{}\" is not a piece: they are king, queen, rook, bishop, knight and pawn", excerpt(name))
    })?;
    let points = pawns.and_then(Points::from_pawns);
    let points = points.ok_or_else(|| format!("The {kind}'s value should be a number from 0 to {}", Points::MAX_PAWNS));
    points.map(|points| values.set(kind, points))
}

/// Refuses each entry as it is met, so that the error carries its line.
struct PieceValuesVisitor;

impl<'de> Visitor<'de> for PieceValuesVisitor {
    type Value = PieceValues;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("piece values such as {\"queen\": 9}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<PieceValues, A::Error> {
        let mut values = PieceValues::default();
        while let Some(name) = map.next_key::<String>()? {
            map.next_value_seed(PieceValueSeed(&mut values, &name))?;
        }
        Ok(values)
    }
}

struct PieceValueSeed<'a>(&'a mut PieceValues, &'a str);

impl<'de> de::DeserializeSeed<'de> for PieceValueSeed<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_f64(self)
    }
}

impl Visitor<'_> for PieceValueSeed<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a number for \"{}\"", excerpt(self.1))
    }

    fn visit_f64<E: de::Error>(self, pawns: f64) -> Result<(), E> {
        set_value(self.0, self.1, Some(pawns)).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, pawns: u64) -> Result<(), E> {
        self.visit_f64(pawns as f64)
    }

    fn visit_i64<E: de::Error>(self, pawns: i64) -> Result<(), E> {
        self.visit_f64(pawns as f64)
    }
}
