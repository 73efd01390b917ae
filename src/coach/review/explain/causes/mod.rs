//! Why a move is bad. Each cause is a function that looks for one, and the first whose claims all hold is told.

mod capture;
mod course;
mod decisive;
mod ending;
mod initiative;
mod king;
mod material;
mod opening;
mod placement;
mod structure;
mod time;
mod trade;

use super::gain::distinct;
use super::inquiry::Inquiry;
use super::motifs;
use super::phrase::{Phrase, phrase};
use super::play::LineMove;
use crate::chess::Square;
use crate::coach::review::{Kind, Motif};

#[derive(Clone)]
pub(super) struct Why {
    pub kind: Kind,
    pub motifs: Vec<Motif>,
    /// What follows the move's name: "lets Nc7+ fork the king and the rook on a8".
    pub predicate: Phrase,
    /// A second sentence, without its full stop.
    pub detail: Option<Phrase>,
    /// The replies that show it.
    pub replies: Vec<LineMove>,
    /// Where the piece that is lost stands, after the move.
    pub victim: Option<Square>,
    /// What the best move would have done about it, to follow "it".
    pub remedy: Option<Phrase>,
}

impl Why {
    pub fn new(kind: Kind, predicate: Phrase, replies: &[LineMove]) -> Why {
        Why { kind, motifs: Vec::new(), predicate, detail: None, replies: replies.into(), victim: None, remedy: None }
    }

    fn with_detail(self, detail: Phrase) -> Why {
        Why { detail: Some(detail), ..self }
    }

    fn with_remedy(self, remedy: Phrase) -> Why {
        Why { remedy: Some(remedy), ..self }
    }

    fn is_sound(&self, played: &LineMove) -> bool {
        self.sentences(played).all(|sentence| sentence.is_sound())
    }

    pub fn sentences(&self, played: &LineMove) -> impl Iterator<Item = Phrase> + use<> {
        let detail = self.detail.clone().map(|detail| phrase!("{}.", detail));
        std::iter::once(phrase!("{} {}.", played, self.predicate.clone())).chain(detail)
    }
}

type Cause = fn(&Inquiry) -> Option<Why>;

/// Those that are worth a word even where the game is decided, and the winning chances hardly move.
const PLAIN_CAUSES: [Cause; 2] = [decisive::allowed_mate, material::lost_piece];

/// The more concrete comes first.
const CAUSES: &[Cause] = &[
    decisive::allowed_mate,
    decisive::allowed_draw,
    decisive::missed_short_mate,
    trade::into_pawn_ending,
    trade::missed_pawn_ending,
    material::lost_or_missed,
    decisive::missed_mate,
    decisive::missed_draw,
    material::allowed_tactic,
    material::missed_tactic,
    ending::race,
    ending::opposition,
    ending::pawn_hunt,
    ending::passed_pawn,
    material::piece_in_the_end,
    placement::sacrifice,
    material::key_capture,
    king::opened,
    king::attacked,
    material::missed_key_capture,
    king::left_in_centre,
    king::missed_attack,
    initiative::missed_sacrifice,
    structure::broken_pawns,
    placement::loosened,
    initiative::strong_reply,
    trade::bad_trade,
    initiative::blow_after_trade,
    structure::hole,
    placement::weak_pawn,
    initiative::missed_blow,
    initiative::missed_trade,
    capture::left_in_danger,
    opening::principle,
    king::put_off_castling,
    ending::idle_king,
    placement::passive_piece,
    placement::in_the_way,
    time::detour,
    time::harmful_threat,
    trade::needless_trade,
    material::unexplained_loss,
];

fn first_of(causes: &[Cause], inquiry: &Inquiry) -> Option<Why> {
    // A move that is worse than none at all has a fault of its own, which comes before what it missed unless that is
    // mate or material.
    let is_beside_the_point = |why: &Why| {
        let has_missed_gain =
            inquiry.own_mate().is_some() || inquiry.own_gain().is_some() || why.kind == Kind::MissedDraw;
        why.kind.is_missed_chance()
            && !has_missed_gain
            && inquiry.unanswered_capture().is_none()
            && inquiry.if_not_moved().is_some()
    };
    let mut second_best = None;
    for why in causes.iter().filter_map(|cause| cause(inquiry)).filter(|why| why.is_sound(inquiry.played())) {
        if !is_beside_the_point(&why) {
            return Some(why);
        }
        second_best.get_or_insert(why);
    }
    second_best
}

/// For a move that loses winning chances.
pub(super) fn of_mistake(inquiry: &Inquiry) -> Why {
    let mut why = first_of(CAUSES, inquiry).unwrap_or_else(|| course::without_cause(inquiry));
    if why.motifs.is_empty() {
        let tactics = motifs::find(motifs::forcing_start(inquiry.replies()), 5, Some(inquiry.played()));
        why.motifs = distinct(tactics.iter().map(|tactic| tactic.motif));
    }
    why
}

/// For a move that changes nothing, as the game is decided.
pub(super) fn of_slip(inquiry: &Inquiry) -> Option<Why> {
    first_of(&PLAIN_CAUSES, inquiry)
}

/// As much of a line as a sentence can hold.
fn start_of(line: &[LineMove]) -> &[LineMove] {
    &line[..line.len().min(super::phrase::MOST_MOVES)]
}
