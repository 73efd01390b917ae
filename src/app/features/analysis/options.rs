//! An outside engine's own options, as a form.

use super::Analysis;
use crate::app::core::{Core, Job, Reply, command};
use crate::app::widgets::{Field, Form, action};
use crate::engine::{EngineChoice, EngineOption, EngineSpec, OptionKind};

/// Starts the engine if need be, and answers with its name and the options that the user may set.
#[derive(Clone)]
pub(crate) struct ListOptions(pub EngineSpec);

impl Job for ListOptions {
    type Progress = ();
    type Answer = (String, Vec<EngineOption>);

    fn engine(&self) -> Option<&EngineSpec> {
        Some(&self.0)
    }
}

pub(super) fn need_outside_engine(core: &Core) -> Reply {
    if core.engine().choice == EngineChoice::BuiltIn {
        let key = core.label(command::CHOOSE_ENGINE);
        return Err(format!("The built-in engine has only the settings. {key} chooses another engine").into());
    }
    Ok(())
}

impl Analysis {
    pub(super) fn ask_for_options(&mut self, core: &mut Core) -> Reply {
        let open = |_: &mut Analysis, core: &mut Core, listed: Result<(String, Vec<EngineOption>), String>| {
            let (name, options) = listed?;
            open_form(core, name, &options)
        };
        self.looking = Some(core.start(ListOptions(core.engine()), open));
        core.say("Asking the engine for its options")
    }
}

/// The field yields the value as the engine spells it.
fn field(option: &EngineOption, chosen: Option<&String>) -> Field<String> {
    let current = chosen.and_then(|value| option.checked(value).ok()).unwrap_or_else(|| option.default.clone());
    let choice =
        |words: &[String]| Field::choice(&option.name, words.iter().map(|word| (word.clone(), word)), &current);
    let field = match &option.kind {
        OptionKind::Switch => choice(&["false".into(), "true".into()]),
        OptionKind::Choice(words) => choice(words),
        OptionKind::Number(_) | OptionKind::Text => {
            let option = option.clone();
            Field::text(&option.name, &current).read_by(move |text| match text {
                // Some engines have a default that their own range does not allow.
                _ if text == option.default => Ok(option.default.clone()),
                _ => option.checked(text).map_err(|wanted| format!("{} should be {wanted}", option.name)),
            })
        }
    };
    let range = match &option.kind {
        OptionKind::Number(range) => format!(", from {} to {}", range.start(), range.end()),
        _ => String::new(),
    };
    let default = if option.default.is_empty() { "empty" } else { &option.default };
    field.help(&format!("{}{range}. The engine's default is {default}.", option.name))
}

fn open_form(core: &mut Core, engine: String, options: &[EngineOption]) -> Reply {
    if options.is_empty() {
        return core.say(format!("{engine} has no options but those that Tabiya sets"));
    }
    let mut form = Form::new(format!("Options of {engine}"));
    let add = |option: &EngineOption| {
        let chosen = core.settings.engine_options.iter().find(|(name, _)| name.eq_ignore_ascii_case(&option.name));
        let name = chosen.map_or(&option.name, |(name, _)| name).clone();
        (name, option.default.clone(), form.add(field(option, chosen.map(|(_, value)| value))))
    };
    let fields: Vec<_> = options.iter().map(add).collect();
    core.say("")?;
    core.open(form.on_submit(move |answers| {
        let mut changes: Vec<(String, Option<String>)> = Vec::new();
        for (name, default, key) in &fields {
            changes.push((name.clone(), Some(answers.get(key)?).filter(|value| value != default)));
        }
        Ok(action(move |analysis: &mut Analysis, core: &mut Core| {
            // The options of other engines stay.
            core.change_settings(|settings| {
                for (name, value) in changes.iter().cloned() {
                    settings.engine_options.remove(&name);
                    settings.engine_options.extend(value.map(|value| (name, value)));
                }
            });
            (analysis.is_on_trial, core.engine_warning) = (true, None);
            core.say("Starting the engine with those options")
        }))
    }))
}
