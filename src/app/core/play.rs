//! Making moves. Every way to move ends here.

use super::document::{Placement, Seat};
use super::{Activity, Core, Focus, Permission, RemoteTurn, Reply, Request, clocks, command, premove};
use crate::app::widgets::{Item, Picker, Tone};
use crate::chess::{Bitboard, IllegalMove, Move, MovePattern, PieceKind, Reason, Square};
use crate::game::GameResult;
use crate::text::{capitalized, join_words};

/// Returns `Ok` if the user may move now.
pub(crate) fn ensure_users_move(core: &Core) -> Reply {
    let (Some(game), here) = (core.tab.document.game(), core.here()) else { return Ok(()) };
    game.ensure_in_play(here)?;
    let is_at_the_end = here == game.end();
    if game.tags.result() != GameResult::Unfinished && is_at_the_end && core.tab.document.was_ended_here() {
        let cause = game.tags.ending_cause().unwrap_or_default();
        return Err(format!("The game is over: {cause}. Undo that, or step back to explore").into());
    }
    match &core.tab.activity {
        Activity::PlayingComputer if is_at_the_end && computer_owes_a_move(core) => match core.remote_turn() {
            Some(_) => Err("It is the computer's move, and it waits until the network game ends".into()),
            None => Err("It is the computer's move".into()),
        },
        Activity::PlayingRemotely(RemoteTurn::Start) => Err(core.activity_refusal(Permission::Edits)),
        Activity::PlayingRemotely(RemoteTurn::Link) => Err(LINK_IS_DOWN.into()),
        Activity::PlayingRemotely(RemoteTurn::Opponent { name, .. }) => Err(format!("It is {name}'s move").into()),
        Activity::PlayingRemotely(RemoteTurn::User) if !is_at_the_end => {
            Err(format!("This is an earlier position. {} returns to the game", core.label(command::END)).into())
        }
        _ => Ok(()),
    }
}

pub(crate) const LINK_IS_DOWN: &str = "The link is down. The game is paused until it is back";

/// The `Event` of a game whose result moves the adaptive level. As a tag, it outlasts a restart of the program.
pub(crate) const ADAPTIVE_EVENT: &str = "Adaptive game";

/// Returns whether the computer should be thinking. It does not while a remote game runs in another tab.
pub(crate) fn is_computers_turn(core: &Core) -> bool {
    computer_owes_a_move(core) && core.may_assist()
}

/// The computer moves at the end of the main line. Looking back through the game does not hold it up.
fn computer_owes_a_move(core: &Core) -> bool {
    let sheet = core.tab.document.sheet();
    let (Activity::PlayingComputer, Some(game)) = (&core.tab.activity, core.tab.document.game()) else { return false };
    if sheet.is_paused || game.tags.result() != GameResult::Unfinished {
        return false;
    }
    let end = game.end();
    sheet.seats[game.position(end).turn()].level().is_some() && !game.state_at(end).is_over()
}

/// Returns where the selected piece can go.
pub(crate) fn destinations(core: &Core) -> Bitboard {
    let (Some(from), Some(game)) = (core.tab.view.hand.selected, core.tab.shown_game()) else { return Bitboard::EMPTY };
    // In Chess960 the king's own step can reach its castling square, so there the rook is the target.
    let target = |mv: Move| if from.distance(mv.destination()) > 1 { mv.destination() } else { mv.to() };
    match premove::position(core) {
        Some(position) => premove::moves_from(position, from).into_iter().map(target).collect(),
        None => game.position(core.here()).legal_moves().filter(|mv| mv.from() == from).map(target).collect(),
    }
}

pub(crate) fn pick_up(core: &mut Core, square: Square) -> Reply {
    (core.tab.view.cursor, core.tab.view.focus) = (square, Focus::Board);
    let setup = core.tab.document.setup();
    let piece = setup.board.piece_at(square).ok_or_else(|| format!("There is no piece on {square}"))?;
    let named = capitalized(&setup.board.describe(square.bit()));
    let Some(position) = core.tab.document.position().copied() else {
        core.tab.view.hand.selected = Some(square);
        return core.say(format!("{named} can go anywhere: the rules are off"));
    };
    if premove::position(core).is_some() && piece.color != setup.turn {
        core.tab.view.hand.selected = Some(square);
        return core.say(format!("{named}: choose a square for a premove"));
    }
    ensure_users_move(core)?;
    if piece.color != setup.turn {
        let (turn, kind, owner) = (setup.turn, piece.kind, piece.color);
        return Err(format!("It is {turn}'s move, and the {kind} on {square} is {owner}'s").into());
    }
    core.tab.view.hand.selected = Some(square);
    let targets = destinations(core);
    core.say(match targets.len() {
        0 if position.is_check() && piece.kind != PieceKind::King => format!("{named} cannot answer the check"),
        0 => format!("{named} has no legal move. Try a square to see why"),
        1..=8 => format!("{named} can go to {}", join_words(targets.into_iter().map(|to| to.to_string()), "or")),
        count => format!("{named} can go to {count} squares"),
    })
}

/// Moves the piece on `from` to `to`, under the rules or without them.
pub(crate) fn between(core: &mut Core, from: Square, to: Square) -> Reply {
    if let Some(position) = premove::position(core) {
        return premove::between(core, position, from, to);
    }
    let Some(position) = core.tab.document.position() else { return carry(core, from, to) };
    match position.resolve(&MovePattern::between(from, to, None)) {
        Ok(mv) => user_move(core, mv),
        Err(refusal) => refuse(core, &refusal),
    }
}

/// Explains a refusal; or, if only the new piece is missing, asks for it.
pub(crate) fn refuse(core: &mut Core, refusal: &IllegalMove) -> Reply {
    let (Reason::PromotionNeeded, Some(from), Some(to)) = (refusal.reason(), refusal.from(), refusal.to()) else {
        core.tab.view.hand.culprits = refusal.culprits().collect();
        return Err(refusal.into());
    };
    let choice = |kind: PieceKind| {
        let promote = move |core: &mut Core| {
            let mv = core.position()?.resolve(&MovePattern::between(from, to, Some(kind)))?;
            user_move(core, mv)
        };
        Item::new(capitalized(kind.name()), promote).shortcut(kind.letter().to_ascii_lowercase())
    };
    let kinds = [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight];
    core.open(Picker::new(format!("Promote on {to} to"), kinds.map(choice)))
}

/// Hands a legal move by the person at the keyboard to the owner of the board.
pub(crate) fn user_move(core: &mut Core, mv: Move) -> Reply {
    ensure_users_move(core)?;
    core.tab.view.hand.selected = None;
    core.post(Request::Move(mv))
}

/// Plays a legal move or a null move for whoever is to move, and says what happened.
pub(crate) fn make(core: &mut Core, mv: Move) -> Reply {
    let before = core.position()?;
    (if mv.is_null() { before.pass() } else { before.play(mv) })?;
    let clock = clocks::press(core, before.turn(), mv);
    let placement = core.tab.document.play(mv, clock);
    let (game, here) = (core.game()?, core.here());
    let state = game.state_at(here);
    let sequel = match (game.forced_result(here), placement) {
        (GameResult::Win(winner), _) => format!(". {winner} wins"),
        (GameResult::Draw, _) => format!(". Drawn by {}", state.words()),
        _ if state.is_claimable() => {
            format!(". A draw can be claimed by {} ({})", state.words(), core.label(command::DRAW))
        }
        _ if here == game.end()
            && game.tags.result() == GameResult::Unfinished
            && core.tab.document.sheet().seats[!before.turn()] == Seat::Person
            && let Some((next, _)) = game.claiming_move() =>
        {
            format!(". {} claims a draw with {}", core.label(command::DRAW), game.end_position().san(next))
        }
        (_, Placement::Variation) => ". Added as a variation".into(),
        (_, Placement::Displaced) => ". The old moves stay as a variation".into(),
        _ => String::new(),
    };
    let tone = if state.is_over() { Tone::Strong } else { Tone::Plain };
    core.say_in(tone, format!("{}: {}{sequel}", before.numbered_san(mv), before.describe_move(mv)))
}

/// Makes a move with the rules off.
pub(crate) fn carry(core: &mut Core, from: Square, to: Square) -> Reply {
    let mut setup = core.tab.document.setup();
    let replaced = setup.carry(from, to)?;
    core.tab.view.hand.selected = None;
    let (Some(piece), false) = (setup.board.piece_at(to), from == to) else { return core.say("Put it back") };
    core.tab.document.rewrite(format!("{from}-{to}"), core.tab.document.content().rearranged(setup));
    let replacing = replaced.map(|old| format!(", replacing the {old}")).unwrap_or_default();
    let score = core.settings.values.score(&setup.board).verdict();
    core.say(format!("{} to {to}{replacing}. {score}", capitalized(&piece.to_string())))
}
