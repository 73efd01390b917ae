//! Everything that the workbench knows: the core, and the state of each feature.

use std::time::Duration;

use super::core::screen::Screen;
use super::core::{Activity, BoardOwner, Commands, Core, Environment, Feature, Features};
use super::features::{
    analysis, clipboard, editor, endgames, fetching, files, game, homework, library, opponent, printing, program,
    pupils, recovery, remote, repair, repertoire, report, review, tabs, thinking, training,
};

pub(crate) struct Model {
    pub core: Core,
    pub features: AllFeatures,
}

macro_rules! features {
    ($($name:ident: $state:ty,)*) => {
        #[derive(Default)]
        pub(crate) struct AllFeatures {
            $(pub $name: $state,)*
        }

        impl AllFeatures {
            fn list(&self) -> Vec<&dyn Feature> {
                vec![$(&self.$name),*]
            }

            fn list_mut(&mut self) -> Vec<&mut dyn Feature> {
                vec![$(&mut self.$name),*]
            }
        }
    };
}

// Commands are listed, panels are stacked and features settle in this order. Recovery follows all that change a game.
features! {
    game: game::GamePlay,
    program: program::Program,
    files: files::Files,
    editor: editor::Editor,
    tabs: tabs::TabCommands,
    training: training::Training,
    repertoire: repertoire::Repertoires,
    pupils: pupils::Pupils,
    homework: homework::Homework,
    repair: repair::Repairs,
    remote: remote::Remote,
    review: review::Reviews,
    thinking: thinking::Thinking,
    report: report::Reports,
    analysis: analysis::Analysis,
    endgames: endgames::Endgames,
    opponent: opponent::Opponent,
    library: library::Library,
    fetching: fetching::Fetching,
    recovery: recovery::Recovery,
    clipboard: clipboard::Clipboard,
    printing: printing::Printing,
}

impl Features for AllFeatures {
    fn all(&self) -> Vec<&dyn Feature> {
        self.list()
    }

    fn all_mut(&mut self) -> Vec<&mut dyn Feature> {
        self.list_mut()
    }

    fn board_owner(&self, activity: &Activity) -> &dyn BoardOwner {
        match activity {
            Activity::Studying => &self.game,
            Activity::PlayingComputer => &self.opponent,
            Activity::PlayingRemotely(_) => &self.remote,
            Activity::Editing(_) => &self.editor,
            Activity::Exercising => &self.training,
            Activity::Thinking => &self.thinking,
        }
    }
}

impl Model {
    pub fn new(environment: Environment) -> Model {
        let features = AllFeatures::default();
        let commands = Commands::new(features.all().into_iter().flat_map(Feature::commands));
        Model { core: Core::new(environment, commands), features }
    }

    /// Works out all that one frame shows.
    pub fn screen(&self) -> Screen<'_> {
        Screen::of(&self.core, &self.features)
    }

    /// Returns whether an answer to something that the user asked for is still to come.
    pub fn is_busy(&self) -> bool {
        self.features.all().into_iter().any(|feature| feature.is_busy(&self.core))
    }

    /// Returns when the model next needs to be told the time. With none, the program sleeps until something happens.
    pub fn deadline(&self) -> Option<Duration> {
        let features = self.features.all().into_iter().filter_map(|feature| feature.deadline(&self.core));
        features.chain(self.core.next_clock_change()).min()
    }
}
