//! Logging in and out.

use super::jobs::{LogIn, LogOut, LoginPages};
use super::token_prompt::TokenPrompt;
use crate::app::core::{Core, Pending, Reply};
use crate::app::features::remote::Remote;
use crate::app::widgets::{Action, Tone, action, ids};
use crate::online::{Token, UserName};

ids!(DialogId: LOGIN_DIALOG);

/// The browser and a pasted token race each other, for as long as the dialog is open.
pub(super) struct Login {
    browser: Pending,
    has_dialog: bool,
    pasted: Option<Pending>,
    /// What the user was about to do.
    then: Option<Action>,
}

impl Login {
    pub fn is_busy(&self) -> bool {
        !self.has_dialog && self.browser.is_running() || self.pasted.as_ref().is_some_and(Pending::is_running)
    }
}

impl Remote {
    pub(super) fn ask_to_log_in(&mut self, core: &mut Core) -> Reply {
        self.log_in_for(core, None)
    }

    pub(super) fn log_in_for(&mut self, core: &mut Core, then: Option<Action>) -> Reply {
        let browser = core.start_watched(LogIn(core.settings.sites(), None), Remote::show_login, Remote::end_login);
        self.lobby.login = Some(Login { browser, has_dialog: false, pasted: None, then });
        core.say("Logging in to Lichess")
    }

    fn show_login(&mut self, core: &mut Core, pages: LoginPages) -> Reply {
        self.lobby.login.iter_mut().for_each(|login| login.has_dialog = true);
        let submit =
            |token: Token| action(move |remote: &mut Remote, core: &mut Core| remote.try_token(core, token.clone()));
        let said = core.message.clone();
        core.open_as(LOGIN_DIALOG, TokenPrompt::new(pages, submit))?;
        core.message = said;
        Ok(())
    }

    fn try_token(&mut self, core: &mut Core, token: Token) -> Reply {
        let job = core.start(LogIn(core.settings.sites(), Some(token)), Remote::end_login);
        self.lobby.login.as_mut().ok_or("The login has ended")?.pasted = Some(job);
        core.say("Checking the token")
    }

    fn end_login(&mut self, core: &mut Core, outcome: Result<UserName, String>) -> Reply {
        let user = match outcome {
            Ok(user) => user,
            Err(why) if core.dialogs.refuse(LOGIN_DIALOG, &why) => return core.say("You are not logged in"),
            Err(why) => return Err(why.into()),
        };
        let then = self.lobby.login.take().and_then(|login| login.then);
        core.dialogs.close(LOGIN_DIALOG);
        // It may be another user's.
        self.lobby.connection = None;
        then.map_or(Ok(()), |then| self.when_online(core, then))?;
        core.say_in(Tone::Good, format!("Logged in to Lichess as {user}"))
    }

    /// Closing the dialog gives the login up.
    pub(in crate::app::features::remote) fn settle_login(&mut self, core: &Core) {
        self.lobby.login.take_if(|login| login.has_dialog && !core.dialogs.is_open(LOGIN_DIALOG));
    }

    pub(super) fn log_out(&mut self, core: &mut Core) -> Reply {
        self.go_offline(core)?;
        self.lobby
            .await_errand(core.start(LogOut(core.settings.sites()), |_: &mut Remote, core, said| core.say(said?)));
        core.say("Logging out")
    }
}
