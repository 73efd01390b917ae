//! What one game may hold. All are far above real files, and below them time and memory are linear.

pub const GAME_BYTES: usize = 64 << 20;
pub const COMMENT_BYTES: usize = 1 << 20;
pub const TAG_BYTES: usize = 64 << 10;
pub const TAGS: usize = 10_000;
pub const TOKEN_BYTES: usize = 255;
/// Half-moves, variations included.
pub const MOVES: usize = 1_000_000;
pub const NESTING: usize = 10_000;
/// Variations on one move. No position has this many legal moves.
pub const ALTERNATIVES: usize = 500;
/// How much of a broken main line is kept for repair. The 75-move rule ends every game before this.
pub const WRITTEN_MOVES: usize = 20_000;
