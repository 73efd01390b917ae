//! The coach and the exercises, under random keys and replies that come late or never.

use std::time::Duration;

use crate::app::tests::App;
use crate::app::training::late_replies::REVIEWED;
use crate::app::{Key, Msg, coach, training, update};

const SCRIPTS: [&str; 30] = [
    "W",
    "w",
    "w",
    "}",
    "{",
    "Y",
    "Y",
    "I",
    "P",
    "S",
    "M",
    "i",
    ",",
    ".",
    "u",
    "U",
    "\n",
    "\n",
    "\n",
    "\x1b",
    "\t",
    "↓",
    "↓\n",
    ";x\n",
    ";x",
    ":drill-game\n",
    ":drill-due\n",
    ":cut\n",
    "Me4 Ke5 Nf3\n",
    "v",
];

fn key(symbol: char) -> Msg {
    Msg::Key(match symbol {
        '\n' => Key::Enter,
        '\x1b' => Key::Esc,
        '\t' => Key::Tab,
        '↓' => Key::Down,
        other => Key::Char(other),
    })
}

/// Effects are dropped, so the only replies are the random ones.
#[test]
fn late_replies_break_nothing_and_the_users_game_comes_back() {
    let (mut exercises, mut reviews, mut questions, mut repairs) = (0, 0, 0, 0);
    for seed in 0..24 {
        let (mut app, mut dice) = (App::new(), fastrand::Rng::with_seed(seed));
        let start = app.model.document.content().clone();
        let games =
            [REVIEWED, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", "1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 4. Ba4 {x} Nf6"];
        update(&mut app.model, Msg::Paste(games[seed as usize % 3].into()));
        for step in 0..400 {
            let model = &app.model;
            let messages: Vec<Msg> = match dice.u8(..20) {
                roll if roll < 1 || roll < 12 && coach::is_busy(model) => {
                    Vec::from_iter(coach::any_reply(model, &mut dice))
                }
                roll if roll < 2 || roll < 12 && training::is_busy(model) => {
                    Vec::from_iter(training::any_reply(model, &mut dice))
                }
                2..5 => "\x1b\x1b".chars().map(key).collect(),
                5 => vec![key('\n')],
                6 => vec![Msg::Time(model.now + Duration::from_millis(dice.u64(..1500)))],
                7 if dice.u8(..4) == 0 => {
                    vec![Msg::Resize(ratatui::layout::Size::new(dice.u16(20..140), dice.u16(8..45)))]
                }
                7..10 => {
                    let position = model.document.position().unwrap();
                    let san = dice.choice(position.move_list()).map(|mv| position.san(mv) + "\n");
                    san.unwrap_or_default().chars().map(key).collect()
                }
                _ => dice.choice(SCRIPTS).unwrap().chars().map(key).collect(),
            };
            messages.into_iter().for_each(|msg| _ = update(&mut app.model, msg));
            let model = &mut app.model;
            assert!(model.deadline().is_none_or(|at| at > model.now), "seed {seed}: a deadline that has passed");
            exercises += usize::from(model.training.session.is_some());
            reviews += usize::from(model.message.text.starts_with("The review marked"));
            questions += usize::from(model.message.text.contains("is on the board"));
            repairs += usize::from(model.message.text.starts_with("Repaired"));
            if step % 8 == 0 {
                assert!(!app.screen().contains('\x1b'));
            }
            // Typed text swallows the keys that follow it.
            app.model.entry.clear();
        }
        training::leave(&mut app.model);
        while !app.model.document.undo().is_empty() {}
        assert!(*app.model.document.content() == start, "seed {seed}");
    }
    assert!(
        exercises > 0 && reviews > 0 && questions > 0 && repairs > 0,
        "{exercises} {reviews} {questions} {repairs}"
    );
}
