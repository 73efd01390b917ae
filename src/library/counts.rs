//! Large counts, as they are read at a glance.

/// "463,558".
pub(crate) fn grouped(count: usize) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// "1 game", "463,558 games".
pub(crate) fn games(count: usize) -> String {
    format!("{} game{}", grouped(count), if count == 1 { "" } else { "s" })
}
