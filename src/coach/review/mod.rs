//! Judging moves, and saying why.
