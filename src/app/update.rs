//! The root of the Elm loop's update. It only routes: messages from outside, and requests between features.

use std::time::Duration;

use ratatui::layout::Size;

use super::core::screen::{self, Target};
use super::core::{Effect, Features, JobReply, Refused, Reply, Request, clocks, command, run_action};
use super::features::{clipboard, files, game, printing};
use super::widgets::{Gesture, Input, IntoAction, Key, Mouse, Tone};
use super::{Model, plain};
use crate::print::PrintedFindings;
use crate::settings::Abilities;

/// One variant for each source.
#[derive(Debug)]
pub(crate) enum Msg {
    Key(Key),
    Mouse(Mouse),
    Paste(String),
    /// One line of the line-by-line dialogue.
    Line(String),
    Resize(Size),
    /// What the terminal is now known to be able to draw.
    Terminal(Abilities),
    /// Monotonic time since the program started.
    Time(Duration),
    Job(JobReply),
    /// The runtime could not do what the user asked, for this reason.
    Trouble(String),
    /// The program is about to end, whether or not the user asked it to.
    Ending,
}

pub(crate) fn update(model: &mut Model, msg: Msg) -> Vec<Effect> {
    let reply = model.receive(msg);
    model.conclude(reply);
    let dialogs = model.core.dialogs.count();
    model.settle();
    // A dialog that one feature opens as it settles may belong to one that has settled already.
    if model.core.dialogs.count() > dialogs {
        model.settle();
    }
    model.core.take_effects()
}

impl Model {
    /// Runs an action and all that it requests. Its effects come out of the next update.
    pub fn run<F>(&mut self, action: impl IntoAction<F>) -> Reply {
        self.carry_out(Request::Run(action.into_action()))
    }

    pub fn carry_out(&mut self, request: Request) -> Reply {
        let reply = self.route(request);
        self.follow_up(reply)
    }

    /// Carries out, in order, what a handler has requested. The first refusal ends the chain.
    fn follow_up(&mut self, reply: Reply) -> Reply {
        let requests = self.core.take_requests();
        reply?;
        requests.into_iter().try_for_each(|request| self.carry_out(request))
    }

    fn conclude(&mut self, reply: Reply) {
        if let Err(Refused(reason)) = self.follow_up(reply) {
            self.core.tell(Tone::Bad, reason);
        }
    }

    fn route(&mut self, request: Request) -> Reply {
        let Model { core, features } = self;
        match request {
            Request::Run(action) => run_action(&action, core, features),
            Request::Attempt(action, on_refusal) => self.run(action).or_else(|why| on_refusal(&mut self.core, why)),
            Request::Command(id) => run_action(&core.commands.get(id)?.resolve(core, features)?, core, features),
            Request::Move(mv) => run_action(&features.board_owner(&core.tab.activity).on_move(mv), core, features),
            Request::Typed(line) => game::submit_line(core, &line),
            Request::Pasted(text) => {
                core.commands.get(command::PASTE)?.resolve(core, features)?;
                clipboard::load(core, &text)
            }
            Request::Follow(link) => features.fetching.follow(core, link),
            Request::ChooseFile(choice) => features.files.choose(core, choice),
            Request::Show(arrival) => features.files.show(core, *arrival),
            Request::WhenSafe(action) => files::when_safe(core, action),
            Request::ListGames(path) => features.library.show_list(core, path),
            Request::FindPattern(board) => features.library.find_pattern(core, &board),
            Request::Print(games) => {
                features.printing.ask_for_options(core, printing::Games::Listed(games.into()), false)
            }
            Request::PrintReport(report) => features.printing.ask_for_findings(core, PrintedFindings::Report(report)),
            Request::PrintDossier(dossier) => {
                features.printing.ask_for_findings(core, PrintedFindings::Dossier(dossier))
            }
            Request::Report(path, player) => features.report.begin(core, path, player),
            Request::Drill(exercises) => features.training.drill(core, exercises),
            Request::Teach(lesson) => features.training.begin_lesson(core, lesson),
            Request::Rehearse(sitting) => features.training.rehearse(core, sitting.0, sitting.1),
            Request::HandOut(title, exercises) => features.printing.ask_for_handout(core, &title, exercises),
            Request::OfferRepair(written) => features.repair.offer(core, &written),
            Request::Exit(work) => features.recovery.exit(core, work),
        }
    }

    fn receive(&mut self, msg: Msg) -> Reply {
        let Model { core, features } = self;
        match msg {
            Msg::Key(key) => self.on_key(key),
            Msg::Mouse(mouse) => self.on_mouse(mouse),
            Msg::Paste(text) if core.dialogs.is_empty() => core.post(Request::Pasted(text)),
            Msg::Paste(text) => core.send_to_dialog(Input::Paste(&text)),
            Msg::Line(line) => plain::on_line(core, features, &line),
            Msg::Resize(size) => {
                core.size = size;
                Ok(())
            }
            Msg::Terminal(abilities) => {
                core.terminal = abilities;
                Ok(())
            }
            Msg::Time(now) => {
                core.now = now;
                clocks::watch_flag(core)
            }
            Msg::Job(reply) => core.deliver(features, reply),
            Msg::Trouble(reason) => Err(Refused(reason)),
            Msg::Ending => features.recovery.write_again(core),
        }
    }

    fn on_key(&mut self, key: Key) -> Reply {
        let Model { core, features } = self;
        let bound = core.keymap.command(key, core.tab.key_scopes());
        let quits = bound == Some(command::QUIT) && matches!(key, Key::Ctrl(_));
        if !core.dialogs.is_empty() && !quits {
            return core.send_to_dialog(Input::Key(key.unshifted()));
        }
        match (features.board_owner(&core.tab.activity).on_key(core, key, bound), bound) {
            (Some(action), _) => core.run(action),
            (None, _) => game::on_key(core, key, bound),
        }
    }

    fn on_mouse(&mut self, mouse: Mouse) -> Reply {
        let Model { core, features } = self;
        if !core.dialogs.is_empty() {
            return core.send_mouse_to_dialog(mouse);
        }
        core.tab.view.hand.dragged_to = (mouse.gesture == Gesture::Drag).then_some(mouse.cell);
        match screen::target(core, features, mouse) {
            Target::Action(action) => core.run(action),
            Target::Board(square) => match features.board_owner(&core.tab.activity).on_mouse(mouse.gesture, square) {
                Some(action) => core.run(action),
                None => game::on_mouse(core, mouse.gesture, square),
            },
            Target::Nothing => Ok(()),
        }
    }

    /// Brings whatever follows the tabs into line with them. No handler has to remember to stop a search, a clock or
    /// a selection: each part compares what it is doing with what it should be doing.
    fn settle(&mut self) {
        self.core.settle_activity();
        for index in 0..self.features.all().len() {
            let reply = self.features.all_mut()[index].settle(&mut self.core);
            self.conclude(reply);
        }
        self.core.settle(&self.features);
    }
}
