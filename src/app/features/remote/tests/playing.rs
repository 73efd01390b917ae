//! Moves, offers, chat and what is forbidden, over a sound link.

use super::{CHAT, Pair, RESIGN, hear};
use crate::app::core::{Group, Permission, Request, command};
use crate::app::features::recovery::KeepWork;
use crate::app::features::remote::{OpenLink, SendToPeer};
use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::chess::Color::{Black, White};

use crate::net::{LinkEvent, PeerMessage};

const MATE: &str = "1. e4 f6 2. d4 g5 3. Qh5# 1-0";

/// Bob has mated Ann.
fn finished() -> Pair {
    let mut pair = Pair::new(Black, "");
    pair.play("e4 f6 d4 g5 Qh5");
    pair
}

#[test]
fn each_player_sits_behind_their_own_pieces_and_moves_only_in_turn() {
    let mut pair = Pair::new(Black, "");
    pair.ann.shows("You play Black against Bob. Bob to move").enter("e5").shows("It is Bob's move");
    pair.bob.shows("You play White against Ann. Your move").enter("e4").shows("1.e4: White pawn to e4");
    assert_eq!([pair.ann.model.core.tab.view.bottom_side, pair.bob.model.core.tab.view.bottom_side], [Black, White]);
}

#[test]
fn both_players_see_the_mate() {
    finished().show("checkmate. White wins").have(MATE);
}

#[test]
fn a_finished_game_is_saved_under_the_players_names() {
    let mut pair = finished();
    pair.bob.keys(SAVE).keys("⏎").shows("Saved Bob-Ann-2026-03-09.pgn");
    assert!(pair.bob.read("Bob-Ann-2026-03-09.pgn").contains("[White \"Bob\"]\n[Black \"Ann\"]\n[Result \"1-0\"]"));
}

#[test]
fn a_finished_game_is_analysed_like_any_other_and_only_on_that_side() {
    let mut pair = finished();
    pair.ann.repeat(BACK, 2).play("e5").shows("Added as a variation");
    assert!(pair.ann.model.core.may_assist());
    assert_eq!(pair.deliver().bob.movetext(), MATE);
}

#[test]
fn no_command_changes_the_game_or_starts_an_engine() {
    let mut pair = Pair::new(White, "");
    pair.play("e4 e5 Nf3 Nc6");
    let revision = pair.ann.model.core.tab.document.revision();
    let commands = pair.ann.model.core.commands.clone();
    for command in commands.all().filter(|command| !matches!(command.group, Group::Network | Group::Tabs)) {
        _ = pair.ann.model.carry_out(Request::Command(command.id));
        let tab = &pair.ann.keys("⎋⎋⇲").model.core.tab;
        assert!(tab.document.revision() == revision && tab.shown_game().is_some(), "{}", command.id.name());
    }
    let is_expected = |job: &(dyn std::any::Any + Send + Sync)| {
        job.is::<OpenLink>()
            || job.is::<SendToPeer>()
            || job.is::<KeepWork>()
            || job.is::<crate::app::features::files::LookUp>()
    };
    assert_eq!(
        Vec::from_iter(pair.ann.started().filter(|order| !is_expected(&*order.job)).map(|order| order.name)),
        [""; 0]
    );
    pair.have("1. e4 e5 2. Nf3 Nc6 *");
}

#[test]
fn a_hint_and_a_paste_are_refused_with_the_reason() {
    let mut pair = Pair::new(White, "");
    pair.play("e4 e5").ann.keys(HINT).shows("Help is off until").paste("2. Nf3").shows("That must wait until");
    pair.deliver().have("1. e4 e5 *");
}

#[test]
fn no_move_is_played_at_an_earlier_position() {
    let mut pair = Pair::new(White, "");
    pair.play("e4 e5 Nf3 Nc6").ann.repeat(BACK, 2).play("d4").shows("This is an earlier position. End returns");
    pair.deliver().have("1. e4 e5 2. Nf3 Nc6 *");
}

#[test]
fn a_move_brings_back_a_player_who_was_looking_at_an_earlier_position() {
    let mut pair = Pair::new(White, "");
    pair.play("e4 e5 Nf3").ann(START).bob("Nc6⏎").ann("Bb5⏎").have("1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
}

#[test]
fn help_is_off_in_every_tab() {
    let mut pair = Pair::new(White, "");
    pair.play("e4").ann(NEW_TAB).ann.shows("Tab 2 of 2").hides("play the computer");
    let commands = pair.ann.model.core.commands.clone();
    for command in
        commands.all().filter(|command| matches!(command.permission, Permission::Assists | Permission::Replaces))
    {
        assert!(pair.ann.model.carry_out(Request::Command(command.id)).is_err(), "{}", command.id.name());
    }
    assert!(pair.ann.model.carry_out(Request::Command(command::COMMENT)).is_ok());
}

#[test]
fn the_game_and_its_clock_go_on_behind_another_tab() {
    let mut pair = Pair::new(White, "1");
    pair.play("e4").ann(NEW_TAB).pass(20).bob("e5⏎").ann.shows("1...e5").hides("1. e4");
    pair.pass(61).ann(NEXT_TAB).show("White ran out of time");
}

#[test]
fn an_offer_takes_no_keys_from_a_move_that_is_being_typed() {
    let mut pair = Pair::new(White, "");
    pair.play("e4").bob("N").ann("draw⏎").ann.shows("You offer a draw");
    pair.bob.shows("Ann offers a draw").shows(":accept");
    pair.bob("f6⏎").have("1. e4 Nf6 *").bob("accept⏎").bob.shows("There is no offer to answer");
}

#[test]
fn a_draw_that_was_declined_can_be_offered_again_and_accepted() {
    let mut pair = Pair::new(White, "");
    pair.play("e4").bob.enter("draw").enter("draw").shows("You have asked already").keys("⎋");
    pair.deliver().ann("decline⏎").bob.shows("Ann declined the draw");
    pair.bob("draw⏎ e5⏎").ann.click_on(":accept");
    pair.deliver().show("Draw agreed").have("1. e4 e5 1/2-1/2");
}

#[test]
fn two_offers_of_a_draw_that_cross_agree() {
    let mut pair = Pair::new(White, "");
    pair.both().into_iter().for_each(|app| _ = app.enter("draw"));
    pair.deliver().show("Draw agreed");
}

#[test]
fn a_threefold_repetition_is_claimed_without_consent() {
    let mut pair = Pair::new(White, "");
    pair.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").show("can be claimed").bob("draw⏎").show("Draw claimed by threefold");
}

#[test]
fn undo_asks_for_a_takeback_to_the_askers_turn() {
    let mut pair = Pair::new(White, "");
    pair.play("e4").bob(UNDO).bob.shows("You have no move to take back");
    pair.play("e5 Qh5").ann(UNDO).have("1. e4 e5 2. Qh5 *").bob.shows("Ann asks to take back 2.Qh5");
    pair.bob("decline⏎").have("1. e4 e5 2. Qh5 *").ann(UNDO).bob("accept⏎").have("1. e4 e5 *");
    pair.ann(UNDO).bob("accept⏎").show("Took back 1.e4 and 1...e5").play("d4 d5").have("1. d4 d5 *");
}

#[test]
fn an_answer_that_crosses_a_move_counts_for_nothing() {
    let mut pair = Pair::new(White, "");
    pair.play("e4 e5").ann(UNDO);
    pair.ann.enter("Nf3");
    pair.bob("accept⏎").have("1. e4 e5 2. Nf3 *").bob.shows("That came too late. 2.Nf3");
}

#[test]
fn a_resignation_stands_though_it_crosses_the_mate() {
    let mut pair = Pair::new(Black, "");
    pair.play("e4 f6 d4 g5").ann.enter("resign").keys("⏎").hides("resigned").keys(RESIGN);
    pair.bob("Qh5⏎").show("Black resigned").have("1. e4 f6 2. d4 g5 1-0");
}

#[test]
fn a_rematch_waits_for_the_end_of_the_game() {
    Pair::new(White, "").ann("rematch⏎").ann.shows("Finish this game first");
}

#[test]
fn a_rematch_swaps_the_colours_and_asks_about_the_unsaved_game() {
    let mut pair = Pair::new(White, "5");
    pair.play("e4").pass(30).bob(RESIGN).bob("rematch⏎").bob.shows("unsaved changes");
    pair.bob(DISCARD).bob(COMMENT).bob("typing").ann.shows("Bob offers a rematch");
    pair.ann("accept⏎").ann(SAVE_FIRST).ann("⏎").ann.shows("You play Black against Bob").hides("04:30");
    assert!(pair.ann.read("Ann-Bob-2026-03-09.pgn").contains("White \"Ann\""));
    pair.bob("d4⏎").have("1. d4 {[%clk 0:05:00]} *");
}

#[test]
fn a_peers_name_and_chat_are_only_ever_text() {
    let mut pair = Pair::of(App::new(), White, "", "\x1b[2JBob");
    pair.bob(CHAT).bob("Good␣luck⏎").ann.shows("[2JBob says: Good luck");
    pair.play("e4").ann.shows("Bob: Good luck");
    let chat = format!(
        r#"{{"request":{{"number":1,"step":2,"act":{{"chat":"\u001b]0;x\u0007\nresign{}"}}}}}}"#,
        "!".repeat(900)
    );
    hear(&mut pair.ann, LinkEvent::Received(serde_json::from_str::<PeerMessage>(&chat).unwrap()));
    let said = pair.ann.model.core.message.text.strip_prefix("[2JBob says: ").unwrap();
    assert!(said.starts_with("]0;x resign!") && said.len() == 200, "{said}");
}

#[test]
fn a_line_of_chat_that_is_too_long_is_not_sent() {
    let mut pair = Pair::new(White, "");
    pair.bob.keys(CHAT).paste(&"x".repeat(201)).keys("⏎").shows("That is 201 characters, and the most is 200");
}

#[test]
fn the_newest_chat_and_an_offer_are_both_in_sight_at_any_size() {
    let mut pair = Pair::new(White, "");
    for line in 0..20 {
        pair.bob(CHAT).bob(&format!("line{line}⏎"));
    }
    pair.play("e4 e5").bob(UNDO).ann("→");
    for (width, height) in [(80, 24), (100, 27), (120, 30), (120, 40), (200, 60)] {
        pair.ann.resize(width, height).shows("Bob: line19").shows("Bob asks to take back").shows(":accept  :decline");
    }
    pair.ann.resize(80, 24);
    pair.bob(CHAT).bob(&format!("{}⏎", "so␣long␣".repeat(9))).ann("→").ann.shows("│ Bob: so long so long").shows("… │");
}

#[test]
fn either_player_claims_a_draw_by_the_intended_move() {
    for host_color in [White, Black] {
        let mut pair = Pair::new(host_color, "");
        pair.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
        pair.both()[usize::from(host_color == White)].shows("claims a draw with Ng8").enter("draw");
        pair.deliver().show("Draw claimed by threefold").have("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2");
    }
}

#[test]
fn both_players_get_the_time_of_the_second_period() {
    Pair::new(White, "2/10:5").play("e4 e5 Nf3 Nc6").show("15:00").ann.hides("10:00");
}
