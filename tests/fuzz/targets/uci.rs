//! UCI lines, heard as from an outside engine and then as from a GUI.

use super::assert_printable;
use crate::chess::{Position, Variant};
use crate::engine::Score;
use crate::engine::uci::{Findings, Go, UciOptions, WantedValue, lines, serve};

const POSITION: &str = "r3k2r/1P2pppp/8/3pP3/8/8/3P1PPP/R3K2R w KQkq d6 0 9";

pub fn check(input: &[u8]) {
    let lines: Vec<String> = lines(input, 1 << 10).collect();
    from_an_engine(&lines);
    if lines.iter().any(|line| ["position", "go", "setoption"].iter().any(|command| line.starts_with(command))) {
        from_a_gui(&lines);
    }
}

fn from_an_engine(lines: &[String]) {
    let position: Position = POSITION.parse().expect("a position");
    let (mut findings, mut options) = (Findings::new(position, 3), UciOptions::default());
    for line in lines {
        let words: Vec<&str> = line.split_whitespace().collect();
        options.advertise(line);
        findings.hear(&words);
        let go = Go::read(&words, &position);
        let spelled = go.spell(position.turn(), Variant::Standard);
        assert_eq!(Go::read(&spelled.split(' ').collect::<Vec<_>>(), &position).only, go.only);
    }
    for wish in
        [WantedValue::Number(usize::MAX), WantedValue::Share(0.3), WantedValue::Switch(true), WantedValue::Usual]
    {
        assert!(options.set("Hash", wish).is_none_or(|command| command.lines().count() == 1));
    }
    let chosen = position.parse_move("O-O").expect("a move");
    let concluded = findings.conclude(chosen, || Score::Cp(0));
    assert_eq!(concluded[0].moves[0], chosen);
    for line in concluded.into_iter().chain(findings.lines()) {
        assert!(!line.moves.is_empty() && position.along(&line.moves).count() == line.moves.len());
        assert!(line.score.for_previous_mover().centipawns().checked_abs().is_some());
    }
}

/// `quit` follows at once, so every search is stopped, and must still be answered.
fn from_a_gui(lines: &[String]) {
    // A GUI may ask for all the memory and cores that there are.
    let is_costly = |line: &&String| {
        let line = line.to_ascii_lowercase();
        (line.contains("hash") || line.contains("threads"))
            && line.split_whitespace().any(|word| word.parse::<i64>().is_ok_and(|number| number > 2))
    };
    let sent: Vec<&str> = lines.iter().filter(|line| !is_costly(line)).take(8).map(String::as_str).collect();
    let mut output = Vec::new();
    serve(format!("setoption name Hash value 1\n{}\nquit\n", sent.join("\n")).as_bytes(), &mut output).expect("memory");
    let output = String::from_utf8(output).expect("UTF-8");
    output.lines().for_each(assert_printable);
    let asked = sent.iter().take_while(|line| !line.contains("quit")).filter(|line| line.starts_with("go ")).count();
    assert!(output.lines().filter(|line| line.starts_with("bestmove ")).count() >= asked, "{output}");
}
