//! Games as text: PGN, JSON, move scripts and FEN.
