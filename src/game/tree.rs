//! The tree of moves. Nodes sit in an arena, a node's first child is its main line, and no walk recurses.

use super::arena::Arena;
use super::{GameResult, Notes, Tags};
use crate::chess::{IllegalMove, Move, Position, State, Variant};

/// Names a node of one game, and stays valid while that node is detached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// The start position, before any move.
    pub const ROOT: NodeId = NodeId(0);
}

#[derive(Clone, Debug)]
struct Node {
    mv: Move,
    position: Position,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    notes: Option<Box<Notes>>,
}

/// A game: its tags, and its moves with their variations and notes. The default has no moves and the usual start.
///
/// ```
/// use tabiya::Game;
/// let mut game = Game::default();
/// game.push(game.end_position().parse_move("d4")?)?;
/// game.set_tag("White", "Club team");
/// assert_eq!((game.moves().count(), game.tag("White")), (1, Some("Club team")));
/// # Ok::<(), tabiya::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) tags: Tags,
    nodes: Arena<Node>,
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::default())
    }
}

impl Game {
    /// A game with no moves that starts from `start`.
    ///
    /// ```
    /// let game = tabiya::Game::new("8/8/8/8/8/8/8/K6k w - - 0 1".parse()?);
    /// assert_eq!(game.state(), tabiya::State::InsufficientMaterial);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    pub fn new(start: Position) -> Game {
        let root =
            Node { mv: Move::NULL, position: start, parent: None, first_child: None, next_sibling: None, notes: None };
        Game { tags: Tags::default(), nodes: Arena::of(root) }
    }

    /// Like `new`, and labels a Chess960 game as one.
    pub(crate) fn of_variant(start: Position, variant: Variant) -> Game {
        let mut game = Game::new(start);
        if variant == Variant::Chess960 || game.variant() == Variant::Chess960 {
            game.tags.set("Variant", "Chess960");
        }
        game
    }

    /// The value of a tag such as `White` or `Event`.
    ///
    /// ```
    /// let game: tabiya::Game = r#"[Event "Club night"] 1. e4 *"#.parse()?;
    /// assert_eq!((game.tag("Event"), game.tag("Site")), (Some("Club night"), None));
    /// # Ok::<(), tabiya::ParseGameError>(())
    /// ```
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Adds a tag or replaces its value.
    ///
    /// ```
    /// let mut game = tabiya::Game::default();
    /// game.set_tag("Round", "3");
    /// assert!(game.to_string().contains(r#"[Round "3"]"#));
    /// ```
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.set(name, value);
    }

    /// The position before the first move.
    ///
    /// ```
    /// assert_eq!("1. e4 *".parse::<tabiya::Game>()?.start_position(), tabiya::Position::default());
    /// # Ok::<(), tabiya::ParseGameError>(())
    /// ```
    pub fn start_position(&self) -> Position {
        *self.position(NodeId::ROOT)
    }

    /// The position at the end of the main line.
    ///
    /// ```
    /// assert_eq!("1. e4 *".parse::<tabiya::Game>()?.end_position().turn(), tabiya::Color::Black);
    /// # Ok::<(), tabiya::ParseGameError>(())
    /// ```
    pub fn end_position(&self) -> Position {
        *self.position(self.end())
    }

    /// The moves of the main line. A pass in an imported game is a move from a square to itself.
    ///
    /// ```
    /// let game: tabiya::Game = "1. e4 e5 (1... c5) *".parse()?;
    /// assert_eq!(game.moves().map(|mv| mv.to().to_string()).collect::<Vec<_>>(), ["e4", "e5"]);
    /// # Ok::<(), tabiya::ParseGameError>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.line_after(NodeId::ROOT).map(|node| self.mv(node))
    }

    /// How the game stands at the end of the main line.
    ///
    /// ```
    /// assert_eq!("1. f3 e5 2. g4 Qh4#".parse::<tabiya::Game>()?.state(), tabiya::State::Checkmate);
    /// # Ok::<(), tabiya::ParseGameError>(())
    /// ```
    pub fn state(&self) -> State {
        self.state_at(self.end())
    }

    /// Plays `mv` at the end of the main line, or refuses it and changes nothing.
    ///
    /// ```
    /// let mut game = tabiya::Game::default();
    /// let e4 = game.end_position().parse_move("e4")?;
    /// assert!(game.push(e4).is_ok() && game.push(e4).is_err());
    /// assert_eq!(game.moves().count(), 1);
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    pub fn push(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let end = self.end();
        self.ensure_in_play(end)?;
        self.add_move(end, mv).map(drop)
    }

    pub(crate) fn ensure_in_play(&self, node: NodeId) -> Result<(), IllegalMove> {
        let state = self.state_at(node);
        if state.is_over() { Err(IllegalMove::game_over(state)) } else { Ok(()) }
    }

    pub(crate) fn variant(&self) -> Variant {
        Variant::of_tags(self.tags.iter()).max(self.start_position().to_setup().variant())
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    /// The position after the node's move.
    pub(crate) fn position(&self, node: NodeId) -> &Position {
        &self.node(node).position
    }

    /// The position before the node's move; for the root, the start.
    pub(crate) fn position_before(&self, node: NodeId) -> &Position {
        self.position(self.parent(node).unwrap_or(node))
    }

    /// Null for the root and for a pass.
    pub(crate) fn mv(&self, node: NodeId) -> Move {
        self.node(node).mv
    }

    pub(crate) fn san(&self, node: NodeId) -> String {
        self.position_before(node).san(self.mv(node))
    }

    pub(crate) fn numbered_san(&self, node: NodeId) -> String {
        self.position_before(node).numbered_san(self.mv(node))
    }

    pub(crate) fn notes(&self, node: NodeId) -> &Notes {
        static NONE: Notes = Notes { lead_in: String::new(), comment: String::new(), nags: Vec::new() };
        self.node(node).notes.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.node_mut(node).notes.get_or_insert_default()
    }

    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    /// The main continuation.
    pub(crate) fn next(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).first_child
    }

    /// The next alternative to the node's move.
    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.next(node), |&child| self.next_sibling(child))
    }

    pub(crate) fn child_with(&self, node: NodeId, mv: Move) -> Option<NodeId> {
        self.children(node).find(|&child| self.mv(child) == mv)
    }

    /// Whether the node's move is an alternative to its parent's main continuation.
    pub(crate) fn starts_variation(&self, node: NodeId) -> bool {
        self.parent(node).is_some_and(|parent| self.next(parent) != Some(node))
    }

    /// The node, its parent, and so on up to the root.
    pub(crate) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The moves that lead from the start to `node`.
    pub(crate) fn moves_to(&self, node: NodeId) -> Vec<Move> {
        let mut moves: Vec<Move> = self.ancestry(node).map(|node| self.mv(node)).collect();
        moves.pop();
        moves.reverse();
        moves
    }

    /// The main continuations after `node`.
    pub(crate) fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.next(node), |&node| self.next(node))
    }

    pub(crate) fn line_end(&self, node: NodeId) -> NodeId {
        self.line_after(node).last().unwrap_or(node)
    }

    /// The last node of the main line.
    pub(crate) fn end(&self) -> NodeId {
        self.line_end(NodeId::ROOT)
    }

    pub(crate) fn is_main_line(&self, node: NodeId) -> bool {
        self.variation_starts(node).next().is_none()
    }

    /// Returns the first move of each variation that holds `node`, the innermost first. Every frame asks this, so each
    /// node on the way is looked up only once.
    pub(crate) fn variation_starts(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let (mut child, mut parent) = (node, self.parent(node));
        std::iter::from_fn(move || {
            loop {
                let (above, passed) = (self.node(parent?), child);
                (child, parent) = (parent?, above.parent);
                if above.first_child != Some(passed) {
                    return Some(passed);
                }
            }
        })
    }

    /// Returns `node`, or the move before the line that it is in if that line has been taken out of the tree.
    pub(crate) fn nearest_attached(&self, node: NodeId) -> NodeId {
        let detached = self.ancestry(node).filter(|&up| up != NodeId::ROOT && self.place_of(up).is_none()).last();
        detached.and_then(|start| self.parent(start)).unwrap_or(node)
    }

    /// `top` and everything below it, each node before its children and a main line before its variations.
    pub(crate) fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(top), move |&node| {
            self.next(node)
                .or_else(|| self.ancestry(node).take_while(|&up| up != top).find_map(|up| self.next_sibling(up)))
        })
    }

    pub(crate) fn state_at(&self, node: NodeId) -> State {
        let position = self.position(node);
        let since_irreversible = self.ancestry(node).take(usize::from(position.halfmove_clock()) + 1).step_by(2);
        position.state(since_irreversible.filter(|&earlier| self.position(earlier).repeats(position)).count())
    }

    /// The result that the rules impose at `node`.
    pub(crate) fn forced_result(&self, node: NodeId) -> GameResult {
        match self.state_at(node) {
            State::Checkmate => GameResult::Win(!self.position(node).turn()),
            state if state.is_over() => GameResult::Draw,
            _ => GameResult::Unfinished,
        }
    }

    /// The result as it stands at `node`: what the rules impose or, at the end of the main line, what the tags say.
    pub(crate) fn result_at(&self, node: NodeId) -> GameResult {
        match self.forced_result(node) {
            GameResult::Unfinished if self.next(node).is_none() && self.is_main_line(node) => self.tags.result(),
            forced => forced,
        }
    }

    /// Adds `mv`, which may be a pass, as the last child of `parent`. A drawn position does not stop it: imported
    /// games play on.
    pub(crate) fn add_move(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, IllegalMove> {
        let before = self.position(parent);
        let position = if mv.is_null() { before.pass()? } else { before.play(mv)? };
        let node = Node { mv, position, parent: Some(parent), first_child: None, next_sibling: None, notes: None };
        let id = NodeId(self.nodes.push(node) as u32);
        self.attach(id, usize::MAX);
        Ok(id)
    }

    /// Returns every node that was ever added, in that order, whether or not it is still in the tree.
    pub(crate) fn all_nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub(crate) fn has_node(&self, node: NodeId) -> bool {
        (node.0 as usize) < self.nodes.len()
    }

    /// Returns the node's place among its siblings; none for the root, and for a node that is detached.
    pub(crate) fn place_of(&self, node: NodeId) -> Option<usize> {
        self.children(self.parent(node)?).position(|child| child == node)
    }

    /// Unlinks `node` and all below it, and returns the place that it had among its siblings.
    pub(crate) fn detach(&mut self, node: NodeId) -> Option<usize> {
        let (parent, place) = (self.parent(node)?, self.place_of(node)?);
        let after = self.node_mut(node).next_sibling.take();
        *self.link_to(parent, place) = after;
        Some(place)
    }

    /// Links a detached node back under its parent, at `place` or else last.
    pub(crate) fn attach(&mut self, node: NodeId, place: usize) {
        if let Some(parent) = self.parent(node) {
            let after = self.link_to(parent, place).replace(node);
            self.node_mut(node).next_sibling = after;
        }
    }

    /// The link that points at the child in `place`.
    fn link_to(&mut self, parent: NodeId, place: usize) -> &mut Option<NodeId> {
        match self.children(parent).take(place).last() {
            Some(elder) => &mut self.node_mut(elder).next_sibling,
            None => &mut self.node_mut(parent).first_child,
        }
    }
}

/// Games are equal if their tags and trees are; detached nodes and the order of the arena do not count.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        fn shape(game: &Game) -> impl Iterator<Item = (Move, bool, bool, &Notes)> {
            let entry =
                |node| (game.mv(node), game.next(node).is_some(), game.next_sibling(node).is_some(), game.notes(node));
            game.subtree(NodeId::ROOT).map(entry)
        }
        self.tags == other.tags && self.start_position() == other.start_position() && shape(self).eq(shape(other))
    }
}

impl Eq for Game {}
