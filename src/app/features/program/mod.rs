//! The ways into the commands, the settings, and the way out.

mod help;
mod menu;
mod settings;

use crate::app::core::command::{HELP, MENU};
use crate::app::core::{Command, CommandId, Core, Effect, Feature, Reply, commands, need};
use crate::app::widgets::Key::{Char, F};

const PALETTE: CommandId = CommandId::new("palette");
const SETTINGS: CommandId = CommandId::new("settings");

#[derive(Default)]
pub(crate) struct Program;

impl Feature for Program {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Program {
                MENU "Menu" Controls Anywhere [Char('m')] need::nothing => menu::menu;
                PALETTE "Command palette" Controls Anywhere [Char(':')] need::nothing => menu::palette;
                HELP "Help" Controls Anywhere [Char('?'), F(1)] need::nothing => help::show;
                "flip" "View from the other side" Controls Anywhere [Char('v')] need::nothing => flip;
                SETTINGS "Settings" Controls Anywhere [] need::nothing => settings::ask;
                "suspend" "Suspend to the shell" Controls Anywhere [] need::nothing => suspend;
            }
        }
    }
}

fn flip(core: &mut Core) -> Reply {
    core.tab.view.bottom_side = !core.tab.view.bottom_side;
    core.say(format!("{} is at the bottom", core.tab.view.bottom_side))
}

fn suspend(core: &mut Core) -> Reply {
    core.emit(Effect::Suspend);
    core.say("Back from the shell")
}
