//! The offer to repair a game that has an illegal move. It stands in a panel, where no stray key can accept it.

#[cfg(test)]
mod tests;
mod typing;

use crate::app::core::command::{MEND, UNDO};
use crate::app::core::document::Revision;
use crate::app::core::{Command, Core, Feature, Job, Pending, Reply, TabId, commands};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Item, Panel, Picker, Row, Tone, ids, paragraph};
use crate::coach::mend::{Repair, Scoresheet};
use crate::game::{Content, NodeId};
use crate::notation::pgn::WrittenMove;
use crate::text::counted;

ids!(PanelId: OFFER_PANEL);

#[derive(Clone)]
pub(crate) struct FindRepairs(pub Scoresheet);

impl Job for FindRepairs {
    type Progress = ();
    type Answer = Vec<Repair>;
}

#[derive(Default)]
pub(crate) struct Repairs {
    /// Each tab can have one.
    offers: Vec<Offer>,
}

/// It holds while the broken game is on the board as it was read, so undoing a repair brings it back.
struct Offer {
    tab: TabId,
    revision: Revision,
    scoresheet: Scoresheet,
    job: Pending,
    repairs: Vec<Repair>,
}

impl Feature for Repairs {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Notes {
                MEND "Repair a scoresheet with an illegal move" Assists Game [Char('M')]
                    Repairs::need_scoresheet => Repairs::choose;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.offers.retain(|offer| core.find_tab(offer.tab).is_some());
        Ok(())
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        let panel = |offer| Panel::new(OFFER_PANEL, "Repair", move |room| rows(core, offer, room.width));
        Vec::from_iter(self.standing_offer(core).map(panel))
    }

    fn is_busy(&self, core: &Core) -> bool {
        self.standing_offer(core).is_some_and(|offer| offer.job.is_running())
    }
}

impl Repairs {
    /// Takes all the words of the main line of the game that has just come on the board. A sound game gets no offer.
    pub fn offer(&mut self, core: &mut Core, written_moves: &[WrittenMove]) -> Reply {
        if let Some(scoresheet) = core.tab.document.game().and_then(|game| Scoresheet::new(game, written_moves)) {
            self.look_for_repairs(core, scoresheet);
        }
        Ok(())
    }

    fn look_for_repairs(&mut self, core: &mut Core, scoresheet: Scoresheet) {
        let (tab, revision) = (core.tab.id, core.tab.document.revision());
        self.offers.retain(|offer| offer.tab != tab);
        let job = core.start(FindRepairs(scoresheet.clone()), move |own: &mut Repairs, _, found| {
            if let Some(offer) = own.offers.iter_mut().find(|offer| offer.tab == tab) {
                offer.repairs = found?;
            }
            Ok(())
        });
        self.offers.push(Offer { tab, revision, scoresheet, job, repairs: Vec::new() });
    }

    fn standing_offer(&self, core: &Core) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.revision == core.tab.document.revision())
    }

    fn need_scoresheet(&self, core: &Core) -> Reply {
        core.game()?;
        if core.tab.activity.has_opponent() {
            return Err("This game has an opponent. Start a new game to type in a scoresheet".into());
        }
        if self.is_busy(core) { Err("Looking for repairs".into()) } else { Ok(()) }
    }

    /// With no repair on offer, it asks for the moves that could not be entered.
    fn choose(&mut self, core: &mut Core) -> Reply {
        let repairs = self.standing_offer(core).map(|offer| offer.repairs.clone()).unwrap_or_default();
        if repairs.is_empty() {
            return self.ask_for_rest(core);
        }
        let item = |repair: Repair| {
            let (label, share) = (repair.description.clone(), repair.chance());
            Item::new(label, move |own: &mut Repairs, core: &mut Core| own.apply(core, &repair)).detail(share)
        };
        let retype = Item::new("None of these: retype the rest", Repairs::ask_for_rest);
        core.open(Picker::new("Choose a repair to apply", repairs.into_iter().map(item).chain([retype])))
    }

    fn apply(&mut self, core: &mut Core, repair: &Repair) -> Reply {
        let offer = self.standing_offer(core).ok_or("The game has changed since that repair was found")?;
        let partial = core.game()?;
        let game = offer.scoresheet.apply(repair, partial);
        let corrected = game.line_after(NodeId::ROOT).nth(repair.untouched).unwrap_or(game.end());
        // Undo and redo come back to this node, which both games have.
        let shared = partial.line_after(NodeId::ROOT).take(repair.untouched).last().unwrap_or(NodeId::ROOT);
        core.tab.document.go_to(shared);
        core.tab.document.rewrite("the repair", Content::Game(game));
        core.tab.document.go_to(corrected);
        core.say_in(Tone::Good, format!("Repaired; {} undoes it. {}", core.label(UNDO), repair.description))
    }
}

fn rows(core: &Core, offer: &Offer, width: usize) -> Vec<Row> {
    let (does, words) = match &offer.repairs[..] {
        _ if offer.job.is_running() => return paragraph(Tone::Dim, "Looking for repairs", width),
        [] => ("retype the rest".into(), "No small repair makes the whole game legal.".into()),
        all @ [best, ..] => {
            (format!("see {}", counted(all.len(), "repair")), format!("Likeliest: {}.", best.description))
        }
    };
    let key = Row::of(Tone::Accent, core.label(MEND)).add(Tone::Plain, format!(" {does}")).on_click(MEND);
    [vec![key], paragraph(Tone::Plain, &words, width)].concat()
}
