//! Repairs for a scoresheet with an illegal move.
