//! The part of the search form that finds games by an idea.

use super::{Criteria, LINES, criterion, words};
use crate::app::widgets::{Answers, Field, FieldError, FieldKey, Form};
use crate::library::{Lasting, MaterialPattern, PiecePattern, SoughtMove, Structure};

const THERE: [(bool, &str); 2] = [(false, "at any time"), (true, "in the pattern")];

/// The fields that look at the board and the notes.
pub(super) struct IdeaFields {
    material: FieldKey<(String, Option<MaterialPattern>)>,
    pieces: FieldKey<(String, Option<PiecePattern>)>,
    structure: FieldKey<Option<Structure>>,
    lasting: FieldKey<(String, Option<Lasting>)>,
    played: FieldKey<(String, Option<SoughtMove>)>,
    there: FieldKey<bool>,
    comment: FieldKey<String>,
    variations: FieldKey<bool>,
}

impl IdeaFields {
    pub fn add_to(form: &mut Form, typed: &Criteria) -> IdeaFields {
        let old = &typed.query;
        let help = "Such as KRP v KR, or rook and pawn against rook. KR+ v KR+ allows any pawns.";
        let material = form.add(criterion("Material", &typed.material, help));
        let help = "Such as Pd4 pe6 !Pc*. Capitals are White, * is any file or rank, and ! means none there.";
        let pieces = form.add(criterion("Pieces", &typed.pieces, help));
        let structures = [(None, "any")].into_iter().chain(Structure::ALL.map(|known| (Some(known), known.title)));
        let structure =
            form.add(Field::choice("Structure", structures, &old.structure).help("Of either side's pawns."));
        let has_pattern = {
            let (material, pieces, structure) = (material.clone(), pieces.clone(), structure.clone());
            move |answers: Answers<'_>| {
                !matches!(
                    (answers.get(&material), answers.get(&pieces), answers.get(&structure)),
                    (Ok((_, None)), Ok((_, None)), Ok(None))
                )
            }
        };
        let help = "For how many half-moves running the material, pieces and structure hold.";
        let lasting = criterion("Lasting", &old.lasting.map_or(String::new(), |plies| plies.0.to_string()), help);
        let lasting = form.add(lasting.only_if(has_pattern.clone()));
        let played = form.add(criterion("Move", &typed.played, "Such as Bxh7+, by either side. ...Rxc3 is Black's."));
        let has_both = {
            let played = played.clone();
            move |answers: Answers<'_>| has_pattern(answers) && !matches!(answers.get(&played), Ok((_, None)))
        };
        let help = "Whether the material, pieces and structure must hold as the move is made.";
        let there = form.add(Field::choice("Played", THERE, &old.is_played_there).help(help).only_if(has_both));
        let comment = form.add(words("Comment", &old.comment, "Words of one comment."));
        let help = "Where the material, pieces, structure, move and position may be.";
        let variations = form.add(Field::choice("Look in", LINES, &old.in_variations).help(help));
        IdeaFields { material, pieces, structure, lasting, played, there, comment, variations }
    }

    /// A field that is passed over counts for nothing, whatever it still holds.
    pub fn read(&self, answers: Answers<'_>, new: &mut Criteria) -> Result<(), FieldError> {
        let query = &mut new.query;
        (new.material, query.material) = answers.get(&self.material)?;
        (new.pieces, query.pieces) = answers.get(&self.pieces)?;
        query.structure = answers.get(&self.structure)?;
        (new.played, query.played) = answers.get(&self.played)?;
        if query.has_pattern() {
            query.lasting = answers.get(&self.lasting)?.1;
            query.is_played_there = query.played.is_some() && answers.get(&self.there)?;
        }
        query.comment = answers.get(&self.comment)?;
        query.in_variations = answers.get(&self.variations)?;
        Ok(())
    }
}
