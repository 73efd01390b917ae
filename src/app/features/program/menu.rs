//! The menu and the command palette: two ways into the command table.

use crate::app::core::{Command, CommandId, Core, Features, Group, Reply, command};
use crate::app::widgets::{Item, Picker};

const FIRST: [(char, CommandId); 6] = [
    ('p', command::PLAY),
    ('r', command::RESTART),
    ('s', command::SAVE),
    ('o', command::OPEN),
    ('e', command::QUIT),
    ('n', command::NEW_GAME),
];

fn item(core: &Core, features: &dyn Features, command: &Command) -> Item {
    Item::new(command.title, command.id)
        .named(command.id.name())
        .detail(core.label(command.id))
        .dim_if(command.resolve(core, features).is_err())
}

pub(super) fn menu(core: &mut Core, features: &dyn Features) -> Reply {
    let mut items = Vec::new();
    for (key, id) in FIRST {
        items.push(item(core, features, core.commands.get(id)?).shortcut(key));
    }
    for &group in Group::ALL {
        if let Some(key) = group.menu_key() {
            let open = move |core: &mut Core, features: &dyn Features| submenu(core, features, group);
            items.push(Item::new(group.title(), open).detail("▸").shortcut(key));
        }
    }
    core.open(Picker::new("Menu", items))
}

fn submenu(core: &mut Core, features: &dyn Features, group: Group) -> Reply {
    let offered = core.commands.in_group(group).filter(|command| command.is_offered(core));
    let picker = Picker::new(group.title(), offered.map(|command| item(core, features, command)));
    core.open(picker)
}

pub(super) fn palette(core: &mut Core, features: &dyn Features) -> Reply {
    let offered = core.commands.all().filter(|command| command.is_offered(core));
    let picker = Picker::new("Commands", offered.map(|command| item(core, features, command)));
    core.open(picker.with_filter())
}
