//! The table that is printed.

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    Under(f64),
    /// The figure is only told.
    None,
}

pub fn heading() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("Tabiya {} on {cores} cores ({})\n", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
    println!("{:<58} {:>8}  {:<16} detail", "work", "figure", "target");
}

pub fn row(work: &str, figure: f64, target: Target, detail: &str) {
    let verdict =
        |sign: &str, bound: f64, is_met: bool| format!("{sign} {bound} {}", if is_met { "met" } else { "MISSED" });
    let target = match target {
        Target::AtLeast(bound) => verdict(">=", bound, figure >= bound),
        Target::AtMost(bound) => verdict("<=", bound, figure <= bound),
        Target::Under(bound) => verdict("<", bound, figure < bound),
        Target::None => String::new(),
    };
    println!("{work:<58} {figure:>8.2}  {target:<16} {detail}");
}

pub fn skipped(work: &str, why: &str) {
    println!("{work:<58} {:>8}  {:<16} {why}", "-", "");
}
