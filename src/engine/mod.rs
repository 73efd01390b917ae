//! The built-in engine, and the dialogue with outside ones.
