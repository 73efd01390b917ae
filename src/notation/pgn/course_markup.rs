//! The `@@Name@@` markers that Chessable's courses leave in comments.

/// Each marker's name and what it stands for. A position becomes a command, which is kept but not shown.
const MARKERS: [(&str, &str); 14] = [
    ("StartBracket", "("),
    ("EndBracket", ")"),
    ("StartSquare", "["),
    ("EndSquare", "]"),
    ("StartFEN", "[%fen "),
    ("EndFEN", "]"),
    ("SANStart", ""),
    ("SANEnd", ""),
    ("LinkStart", ""),
    ("LinkEnd", ""),
    ("HeaderStart", "\n"),
    ("HeaderEnd", "\n"),
    ("StartBlockQuote", "\n"),
    ("EndBlockQuote", "\n"),
];

/// `comment` with each known marker replaced. Any other `@@` stays as it is.
pub(super) fn resolved(comment: String) -> String {
    if !comment.contains("@@") {
        return comment;
    }
    let replace = |text: String, (name, meaning): (&str, &str)| text.replace(&format!("@@{name}@@"), meaning);
    let text = MARKERS.into_iter().fold(comment, replace);
    text.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}
