//! The coach and the exercises, under random keys and replies that come late or never.

use std::time::Duration;

use super::RandomRun;
use crate::app::core::Activity;
use crate::app::features::training::tests::REVIEWED;
use crate::app::{Key, Msg};

const SCRIPTS: [&str; 42] = [
    "z",
    "p",
    ":today\n",
    ":streak\n",
    ":timed-run\n",
    ":guess\n\n",
    ":profile\nx\n",
    "J",
    ":think\n",
    ":think-first\n",
    ":report\nx.pgn\n",
    "1\n",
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

fn next_input(run: &mut RandomRun) -> Vec<Msg> {
    let (model, dice) = (&run.app.model, &mut run.dice);
    match dice.u8(..20) {
        roll if roll < 2 || roll < 12 && model.is_busy() => run.any_reply(),
        2..5 => "\x1b\x1b".chars().map(key).collect(),
        5 => vec![key('\n')],
        6 => vec![Msg::Time(model.core.now + Duration::from_millis(dice.u64(..1500)))],
        7 if dice.u8(..4) == 0 => vec![Msg::Resize(ratatui::layout::Size::new(dice.u16(20..140), dice.u16(8..45)))],
        7..10 => run.any_legal_move().split_off(1),
        _ => dice.choice(SCRIPTS).unwrap().chars().map(key).collect(),
    }
}

#[test]
fn late_replies_break_nothing_and_the_users_game_stays_whole() {
    let games =
        [REVIEWED, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", "1. e4 e5 2. Nf3 Nc6 3. Bc4 a6 4. Ba4 {x} Nf6"];
    let (mut exercises, mut reviews, mut questions, mut repairs) = (0, 0, 0, 0);
    for seed in 0..24 {
        let mut run = RandomRun::new(seed);
        let (tab, start) = (run.app.model.core.tab.id, run.app.model.core.tab.document.content().clone());
        run.send(Msg::Paste(games[seed as usize % 3].into()));
        for step in 0..400 {
            next_input(&mut run).into_iter().for_each(|msg| run.send(msg));
            run.check_the_model(seed);
            if step % 8 == 0 {
                run.check_the_screen(seed);
            }
            let core = &mut run.app.model.core;
            exercises += usize::from(matches!(core.tab.activity, Activity::Exercising));
            reviews += usize::from(core.message.text.starts_with("The review marked"));
            questions += usize::from(core.message.text.contains("is on the board"));
            repairs += usize::from(core.message.text.starts_with("Repaired"));
            // Typed text swallows the keys that follow it.
            core.tab.view.entry.clear();
        }
        let core = &mut run.app.model.core;
        assert!(core.switch_to(tab), "seed {seed}");
        while !core.tab.document.undo().is_empty() {}
        assert!(*core.tab.document.content() == start, "seed {seed}");
    }
    assert!(
        exercises > 0 && reviews > 0 && questions > 0 && repairs > 0,
        "{exercises} {reviews} {questions} {repairs}"
    );
}
