//! The menu and the command palette: two ways into the command table.

use super::commands::{self, Command, Context, Group};
use super::overlays::{Item, Picker};
use super::{Effect, Model, Reply};

fn item(model: &Model, command: &'static Command) -> Item {
    Item::new(command.title, |model| command.run(model))
        .named(command.name)
        .detail(model.keymap.label(command))
        .dim_if(command.availability(model).is_err())
}

fn is_offered(model: &Model, command: &Command) -> bool {
    command.group != Group::Panes && (command.context != Context::Editor || model.editor.is_some())
}

pub(super) fn menu(model: &mut Model) -> Reply {
    let first = [
        ('p', &commands::PLAY),
        ('r', &commands::RESTART),
        ('s', &commands::SAVE),
        ('o', &commands::OPEN),
        ('e', &commands::QUIT),
        ('n', &commands::NEW_GAME),
    ];
    let first = first.map(|(key, command)| item(model, command).shortcut(key));
    let groups = Group::ALL.into_iter().filter(|(group, _)| group.commands().any(|command| is_offered(model, command)));
    let submenus = groups.zip("1234567890".chars()).map(|((group, title), key)| {
        let open = move |model: &mut Model| {
            let items =
                group.commands().filter(|command| is_offered(model, command)).map(|command| item(model, command));
            model.open(Picker::new(title, items))
        };
        Item::new(title, open).detail("▸").shortcut(key)
    });
    model.open(Picker::new("Menu", first.into_iter().chain(submenus)))
}

pub(super) fn palette(model: &mut Model) -> Reply {
    let offered = commands::all().filter(|command| is_offered(model, command));
    model.open(Picker::new("Commands", offered.map(|command| item(model, command))).with_filter())
}

pub(super) fn suspend(model: &mut Model) -> Reply {
    model.emit(Effect::Suspend);
    model.say("Back from the shell")
}
