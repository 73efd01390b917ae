//! What can go wrong with an engine. Every text in an error is already safe to display.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    #[error("The engine command {0} has a quote that is never closed")]
    UnclosedQuote(String),
    #[error("There is no program {0}: install it, or give its full path")]
    Missing(String),
    #[error("Cannot start {engine}: {cause}")]
    CannotStart { engine: String, cause: String },
    #[error("{0} did not answer as a UCI engine does")]
    NotUci(String),
    #[error("{0} stopped answering and was shut down")]
    Hung(String),
    /// `last_words` are the last lines of its standard error.
    #[error("{engine} ended unexpectedly ({status}){}{last_words}", if last_words.is_empty() { "" } else { ": " })]
    Died { engine: String, status: String, last_words: String },
    #[error("{engine} answered \"{answer}\", which is not a legal move here")]
    IllegalAnswer { engine: String, answer: String },
    #[error("{0} cannot play Chess960")]
    NoChess960(String),
    #[error("The search was stopped before the engine was ready")]
    Stopped,
    #[error("Cannot search: {0} is not a legal move")]
    IllegalRequest(String),
}
