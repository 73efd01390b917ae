//! The weights as Rust source.

use tabiya::internal::engine::tuning::TERMS;

const HEADER: &str = "\
//! The middlegame and endgame value of each feature. Written by the tuner: see `docs/engine.md`.

#[rustfmt::skip]
pub const WEIGHTS: [(i16, i16); super::terms::WEIGHT_COUNT] = [
";

pub fn write(weights: &[(i16, i16)]) -> String {
    let mut text = HEADER.to_owned();
    for term in TERMS {
        text += &format!("    // {}\n", term.name);
        for row in weights[term.start..term.end()].chunks(term.columns).flat_map(|row| row.chunks(8)) {
            let cells: Vec<String> =
                row.iter().map(|(middlegame, endgame)| format!("({middlegame:4}, {endgame:4}),")).collect();
            text += &format!("    {}\n", cells.join(" "));
        }
    }
    text + "];\n"
}
