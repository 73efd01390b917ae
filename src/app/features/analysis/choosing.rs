//! Which engine the workbench uses.

use super::Analysis;
use crate::app::core::{Core, Job, Reply};
use crate::app::widgets::{Action, Field, Form, Item, Picker, action};
use crate::engine::EngineChoice;

/// Looks for a Stockfish that is installed on this computer.
#[derive(Clone)]
pub(crate) struct FindStockfish;

impl Job for FindStockfish {
    type Progress = ();
    type Answer = Option<EngineChoice>;
}

impl Analysis {
    pub(super) fn choose_engine(&mut self, core: &mut Core) -> Reply {
        self.looking = Some(core.start(FindStockfish, |_: &mut Analysis, core, found| offer_engines(core, found?)));
        core.say("Looking for engines")
    }
}

fn offer_engines(core: &mut Core, stockfish: Option<EngineChoice>) -> Reply {
    let current = core.engine().choice;
    let mut offered = vec![("Built-in".to_owned(), EngineChoice::BuiltIn)];
    offered.extend(stockfish.map(|found| ("Stockfish, found on this computer".into(), found)));
    if !offered.iter().any(|offer| offer.1 == current) {
        offered.push((current.to_string(), current.clone()));
    }
    let item = |(label, choice): (String, EngineChoice)| {
        let detail = if choice == current { "in use" } else { "" };
        Item::new(label, adopt(choice)).detail(detail)
    };
    let other = Item::new("Another UCI engine…", |core: &mut Core| {
        let field = Field::text("Command", "").help("A program and its arguments, such as: ssh HOST stockfish");
        core.open(Form::prompt("Outside engine", field.parsed(), adopt))
    });
    let options =
        (current != EngineChoice::BuiltIn).then(|| Item::new("This engine's options…", Analysis::ask_for_options));
    core.open(Picker::new("Engine", offered.into_iter().map(item).chain([other]).chain(options)))
}

fn adopt(choice: EngineChoice) -> Action {
    action(move |analysis: &mut Analysis, core: &mut Core| {
        (core.engine_by_flag, core.engine_warning, analysis.is_on_trial) = (None, None, true);
        let command = (choice != EngineChoice::BuiltIn).then(|| choice.to_string());
        core.change_settings(|settings| settings.engine.command = command);
        core.say(format!("Starting {choice}"))
    })
}
