//! The position that a game's tags start it from.

use super::diagram::is_diagram;
use super::tag::TagForm;
use super::{Problem, RawGame, limits};
use crate::chess::{Position, Setup, Variant};
use crate::notation::Fen;
use crate::text::excerpt;

pub(super) enum Start {
    Game(Position, Variant),
    Diagram(Setup),
}

impl RawGame {
    /// Also finds the faults of the tags, and adds to `notes` what was assumed.
    pub(super) fn start(&self, notes: &mut Vec<String>) -> Result<Start, Problem> {
        if self.is_oversized {
            return Err(Problem::past_limit(self.line(), "The game", limits::GAME_BYTES, "bytes"));
        }
        let encoding = self.encoding();
        notes.extend(encoding.note(&self.bytes));
        if self.layout.has_plain_tags {
            return Ok(Start::Game(Position::default(), Variant::Standard));
        }
        if let Some(long) = self.head_comments().find(|comment| comment.len() > limits::COMMENT_BYTES) {
            return Err(Problem::past_limit(self.line_at(long.start), "A comment", limits::COMMENT_BYTES, "bytes"));
        }
        let (mut fen, mut variant, mut is_set_up, mut ragged) = (None, Variant::Standard, false, None);
        for (index, tag) in self.tag_pairs().enumerate() {
            let line = || self.line_at(tag.name.start);
            let (name, value) = self.decode_tag(&tag, encoding);
            match tag.form {
                _ if index == limits::TAGS => return Err(Problem::past_limit(line(), "The game", index, "tags")),
                _ if tag.end - tag.name.start > limits::TAG_BYTES => {
                    return Err(Problem::past_limit(line(), "A tag", limits::TAG_BYTES, "bytes"));
                }
                TagForm::Broken => {
                    let written = excerpt(&encoding.decode(&self.bytes[tag.name.start..tag.end]));
                    return Err(Problem::malformed(line(), format!("[{written} is not a tag like [Event \"Name\"]")));
                }
                TagForm::Ragged => ragged = ragged.or_else(|| Some(excerpt(&name))),
                TagForm::Sound => {}
            }
            if name.eq_ignore_ascii_case("FEN") && !matches!(value.trim(), "" | "?" | "-") {
                fen = fen.or(Some((value, tag.name.start)));
            } else if name.eq_ignore_ascii_case("Variant") {
                let named = read_variant(&value, notes).map_err(|message| Problem::malformed(line(), message))?;
                variant = variant.max(named);
            } else if name.eq_ignore_ascii_case("SetUp") {
                is_set_up = value == "1";
            }
        }
        notes.extend(ragged.map(|name| format!("Mended the quotes or brackets of the {name} tag")));
        let Some((text, offset)) = fen else {
            notes.extend(is_set_up.then(|| "There is a SetUp tag but no FEN, so the usual start was used".into()));
            return Ok(Start::Game(Position::default(), variant));
        };
        let refuse = |malformed| Problem::refused(self.line_at(offset), malformed);
        let mut fen = Fen::parse(&text, variant).map_err(refuse)?;
        notes.append(&mut fen.notes);
        if is_diagram(&fen.setup) {
            notes.push("The position has no kings, so it was read as a free board".into());
            return Ok(Start::Diagram(fen.setup));
        }
        Ok(Start::Game(fen.position().map_err(refuse)?, fen.variant))
    }
}

fn read_variant(name: &str, notes: &mut Vec<String>) -> Result<Variant, String> {
    if Variant::is_other_game(name) {
        return Err(format!("This is a game of {}; only standard chess and Chess960 can be read", excerpt(name)));
    }
    Ok(Variant::from_name(name).unwrap_or_else(|| {
        notes.push(format!("The variant \"{}\" is not known, and was read as standard chess", excerpt(name)));
        Variant::Standard
    }))
}
