//! The question at a key moment, and then the user's answer beside the review's.

use super::{OwnAnswer, SKIP, Sitting};
use crate::app::core::screen::judgement_tone;
use crate::app::core::{CommandId, Core, command};
use crate::app::widgets::{Page, Panel, Room, Row, Tone, ids, paragraph};
use crate::coach::review::Finding;
use crate::game::{Game, Ink, Mark};

ids!(PanelId: THINKING_PANEL);

pub(super) fn key_to_go_on(core: &Core) -> CommandId {
    if core.keymap.is_spoken() { SKIP } else { command::SELECT }
}

/// The answer, once there is all to say of it that there will be.
fn judged(sitting: &Sitting) -> Option<&OwnAnswer> {
    sitting.answer.as_ref().filter(|answer| !answer.job.is_running())
}

pub(super) fn of<'a>(core: &'a Core, sitting: &'a Sitting) -> Panel<'a> {
    let title = format!("Think first {}/{}", sitting.at + 1, sitting.moments.len());
    Panel::new(THINKING_PANEL, title, move |Room { width, height, .. }| {
        let (Some(game), finding) = (core.tab.document.game(), &sitting.moments[sitting.at]) else { return Vec::new() };
        let Some(answer) = judged(sitting) else {
            let question = "This was one of the moments that decided the game. What would you play, and why?";
            return paragraph(
                Tone::Plain,
                if sitting.answer.is_some() { "Looking at your move…" } else { question },
                width,
            );
        };
        let mut rows = comparison(game, finding, answer, width);
        if rows.len() > height.max(3) && !core.keymap.is_spoken() {
            let whole =
                comparison(game, finding, answer, Page::WIDTH.min(usize::from(core.size.width).saturating_sub(4)));
            rows.truncate(height.max(3) - 1);
            let read_all = move |core: &mut Core| core.open(Page::new("Your answer", whole.clone()));
            rows.push(Row::of(Tone::Accent, "… read all: Tab, Enter").on_click(read_all));
        }
        rows
    })
}

fn comparison(game: &Game, finding: &Finding, answer: &OwnAnswer, width: usize) -> Vec<Row> {
    let (own, played) = (game.position_before(finding.node).san(answer.mv), game.san(finding.node));
    let in_game = |words: &str| {
        let nag = finding.judgement.nag();
        [
            paragraph(judgement_tone(nag), &format!("{words} {played}{nag}"), width),
            paragraph(Tone::Plain, &finding.explanation, width),
        ]
        .concat()
    };
    if answer.mv == game.mv(finding.node) {
        return in_game("You chose what was played:");
    }
    let (tone, heading) = match &answer.verdict {
        _ if answer.mv == finding.best => (Tone::Good, format!("{own} is the best move.")),
        Some(verdict) if verdict.is_right() => (Tone::Good, format!("{own} is a good move.")),
        Some(verdict) if verdict.loss() + 2.0 < finding.loss => {
            (Tone::Doubtful, format!("Better than {played}, but not best."))
        }
        Some(_) => (Tone::Bad, format!("No better than {played}.")),
        None => (Tone::Plain, format!("You chose {own}.")),
    };
    let fault = answer.verdict.as_ref().filter(|verdict| !verdict.is_right() && answer.mv != finding.best);
    let fault = fault.map(|verdict| paragraph(Tone::Plain, &verdict.explanation.why, width)).unwrap_or_default();
    [paragraph(tone, &heading, width), fault, in_game("The game had")].concat()
}

/// The game's move is red, the best one green and the user's blue.
pub(super) fn marks(core: &Core, sitting: &Sitting) -> Vec<Mark> {
    let (Some(answer), Some(game)) = (judged(sitting), core.tab.document.game()) else { return Vec::new() };
    let finding = &sitting.moments[sitting.at];
    let arrows = [(Ink::Blue, answer.mv), (Ink::Red, game.mv(finding.node)), (Ink::Green, finding.best)];
    arrows.map(|(ink, mv)| Mark::along(ink, mv)).into()
}
