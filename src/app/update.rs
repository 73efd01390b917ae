//! The root of the Elm loop's update. It only routes.

use super::layout::{inside, layout};
use super::overlays::{self, Input};
use super::rich::{Tone, hit};
use super::screens::{editor, game};
use super::{
    Effect, Focus, Gesture, Key, Model, Mouse, Msg, Refused, Reply, coach, commands, engine, files, hints, library,
    net, training,
};

pub(crate) fn update(model: &mut Model, msg: Msg) -> Vec<Effect> {
    let reply = match msg {
        Msg::Key(key) => on_key(model, key),
        Msg::Mouse(mouse) => on_mouse(model, mouse),
        Msg::Paste(text) if model.overlays.is_empty() => game::paste::paste(model, &text),
        Msg::Paste(text) => overlays::update(model, Input::Paste(&text)),
        Msg::Line(line) => super::dialogue::on_line(model, &line),
        Msg::Resize(size) => {
            model.size = size;
            Ok(())
        }
        Msg::Time(now) => {
            model.now = now;
            game::clocks::watch_flag(model)
        }
        Msg::Trouble(what) => Err(Refused(what)),
        Msg::File(msg) => files::update(model, msg),
        Msg::Engine(msg) => engine::update(model, msg),
        Msg::Coach(msg) => coach::update(model, msg),
        Msg::Training(msg) => training::update(model, msg),
        Msg::Library(msg) => library::update(model, msg),
        Msg::Net(msg) => net::update(model, msg),
    };
    if let Err(Refused(reason)) = reply {
        _ = model.say_in(Tone::Bad, reason);
    }
    settle(model);
    std::mem::take(&mut model.effects)
}

/// Brings whatever follows the document into line with it. No handler has to remember to stop a search, a clock or
/// a selection: each part compares what it is doing with what it should be doing.
fn settle(model: &mut Model) {
    training::settle(model);
    coach::settle(model);
    net::settle(model);
    engine::settle(model);
    game::clocks::settle(model);
    library::settle(model);
    files::settle(model);
    let shown = (model.document.revision(), model.document.current());
    if std::mem::replace(&mut model.last_shown, shown) != shown {
        game::board::position_changed(model);
    }
    let has_lost_its_pane = match model.focus {
        Focus::Board => false,
        Focus::Moves => !model.shows_moves(),
        Focus::Panel { index, .. } => index >= model.panels().len() || model.editor.is_some(),
    };
    if has_lost_its_pane {
        model.focus = Focus::Board;
    }
}

fn on_key(model: &mut Model, key: Key) -> Reply {
    let command = model.keymap.command(key, model);
    let is_quit = command.is_some_and(|command| command.name == commands::QUIT.name) && matches!(key, Key::Ctrl(_));
    if !model.overlays.is_empty() && !is_quit {
        return overlays::update(model, Input::Key(key));
    }
    if model.editor.is_none()
        && let Some(reply) = game::entry::on_key(model, key, command.is_some())
    {
        return reply;
    }
    match command {
        Some(command) => command.run(model),
        None => editor::on_unbound_key(model, key).unwrap_or_else(|| {
            if model.editor.is_some() {
                model.keymap.on_the_board(key).map_or(Ok(()), |command| command.availability(model))?;
            }
            model.say(format!("{key} does nothing here. Press {} for help", model.keymap.label(&commands::HELP)))
        }),
    }
}

fn on_mouse(model: &mut Model, mouse: Mouse) -> Reply {
    if !model.overlays.is_empty() {
        return overlays::mouse(model, mouse);
    }
    let (layout, Mouse { gesture, cell }) = (layout(model), mouse);
    let square = layout.board.and_then(|board| board.square_at(cell));
    if layout.moves.contains(cell) && matches!(gesture, Gesture::Press | Gesture::Scroll(_)) {
        return game::navigation::on_mouse(model, mouse, inside(layout.moves));
    }
    if gesture == Gesture::Press && square.is_none() {
        let panels = model.panels().into_iter().zip(layout.panels.iter().copied().map(inside)).enumerate();
        let mut panes =
            panels.map(|(index, (panel, area))| (panel.shown_rows(model, index, area), area)).collect::<Vec<_>>();
        panes.push((vec![hints::bar(model, layout.hints.width.into())], layout.hints));
        return panes.iter().find_map(|(rows, area)| hit(rows, *area, cell)).map_or(Ok(()), |action| action.run(model));
    }
    if model.editor.is_some() {
        editor::on_mouse(model, gesture, square)
    } else {
        game::board::on_mouse(model, gesture, square)
    }
}
