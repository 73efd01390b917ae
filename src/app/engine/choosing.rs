//! Which engine the workbench uses.

use super::EngineEffect;
use crate::app::overlays::{Field, Form, Item, Picker};
use crate::app::{Model, Reply, preferences};
use crate::engine::{EngineChoice, EngineSpec};

fn choice(model: &Model) -> EngineChoice {
    let in_settings = || model.settings.engine.command.as_deref()?.parse().ok();
    model.engines.chosen_by_flag.clone().or_else(in_settings).unwrap_or_default()
}

pub(crate) fn spec(model: &Model) -> EngineSpec {
    EngineSpec { choice: choice(model), threads: model.settings.engine.threads, hash: model.settings.engine.hash }
}

pub(in crate::app) fn choose(model: &mut Model) -> Reply {
    model.engines.is_choosing = true;
    model.emit(EngineEffect::LookForStockfish);
    model.say("Looking for engines")
}

pub(super) fn offer_engines(model: &mut Model, stockfish: Option<EngineChoice>) -> Reply {
    model.engines.is_choosing = false;
    let current = choice(model);
    let mut offered = vec![("Built-in".to_owned(), EngineChoice::BuiltIn)];
    offered.extend(stockfish.map(|found| ("Stockfish, found on this computer".into(), found)));
    if !offered.iter().any(|offer| offer.1 == current) {
        offered.push((current.to_string(), current.clone()));
    }
    let item = |(label, choice): (String, EngineChoice)| {
        let detail = if choice == current { "in use" } else { "" };
        Item::new(label, move |model| adopt(model, choice.clone())).detail(detail)
    };
    let other = Item::new("Another UCI engine…", |model| {
        let field = Field::text("Command", "").help("A program and its arguments, such as: ssh HOST stockfish");
        model.open(Form::prompt("Outside engine", field, |model, text| adopt(model, text.parse()?)))
    });
    model.open(Picker::new("Engine", offered.into_iter().map(item).chain([other])))
}

fn adopt(model: &mut Model, choice: EngineChoice) -> Reply {
    (model.engines.chosen_by_flag, model.engines.is_on_trial) = (None, true);
    preferences::change(model, |settings| {
        settings.engine.command = (choice != EngineChoice::BuiltIn).then(|| choice.to_string())
    });
    model.say(format!("Starting {choice}"))
}
