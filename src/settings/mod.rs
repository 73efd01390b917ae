//! The user's choices, as plain data.
