//! Making one game of two copies of it.

use std::collections::HashMap;

use super::{Game, GameResult, NodeId, Notes};

impl Game {
    /// Takes in the comments, symbols, variations and further moves of `copy`, which has the same start and whose main
    /// line is this one's as far as both go.
    pub(crate) fn absorb(&mut self, copy: &Game) {
        let mut twins = HashMap::from([(NodeId::ROOT, NodeId::ROOT)]);
        self.absorb_notes(NodeId::ROOT, copy.notes(NodeId::ROOT));
        for theirs in copy.subtree(NodeId::ROOT).skip(1) {
            let Some(above) = copy.parent(theirs) else { continue };
            let (Some(&parent), mv) = (twins.get(&above), copy.mv(theirs)) else { continue };
            // A variation may repeat the move that was played, and must not then pass for more of the game.
            let earlier = copy.children(above).take_while(|&it| it != theirs).filter(|&it| copy.mv(it) == mv).count();
            let known = self.children(parent).filter(|&own| self.mv(own) == mv).nth(earlier);
            if let Some(twin) = known.or_else(|| self.add_move(parent, mv).ok()) {
                self.absorb_notes(twin, copy.notes(theirs));
                twins.insert(theirs, twin);
            }
        }
    }

    /// Takes those tags of `copy` that this game lacks, or has only as "unknown".
    pub(crate) fn fill_tags_from(&mut self, copy: &Game) {
        for (name, value) in copy.tags.iter() {
            let is_lacking = match name {
                "Result" => self.tags.result() == GameResult::Unfinished,
                _ => self.tags.known(name).is_none() && copy.tags.known(name).is_some(),
            };
            if is_lacking {
                self.tags.set(name, value);
            }
        }
    }

    fn absorb_notes(&mut self, node: NodeId, theirs: &Notes) {
        if *theirs == Notes::default() {
            return;
        }
        // A clock time or an arrow that both copies have is not written twice.
        let (own, mut new) = (self.notes_mut(node), theirs.clone());
        for (start, _) in own.comment.match_indices("[%") {
            if let Some(length) = own.comment[start..].find(']') {
                new.comment = new.comment.replace(&own.comment[start..=start + length], "").trim().into();
            }
        }
        for (own, new) in [(&mut own.lead_in, &new.lead_in), (&mut own.comment, &new.comment)] {
            if new.contains(own.as_str()) {
                own.clone_from(new);
            }
        }
        own.absorb(&new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(own: &str, copy: &str) -> String {
        let mut game: Game = own.parse().unwrap();
        game.absorb(&copy.parse().unwrap());
        game.to_string().split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_longer_copy_continues_the_main_line_and_both_keep_their_notes() {
        let text = merged("1. e4 {Best} e5 (1... c5) *", "{Round one} 1. e4! {Sound} e5 (1... e6 {French}) 2. Nf3 *");
        assert_eq!(text, "{Round one} 1. e4 $1 {Best Sound} 1... e5 (1... c5) (1... e6 {French}) 2. Nf3 *");
    }

    #[test]
    fn what_both_copies_say_is_said_once() {
        let text =
            merged("1. e4 {[%clk 0:05:00] Best} e5 {Solid} *", "1. e4 {[%clk 0:05:00] Fast} e5 {Solid, if dull} *");
        assert_eq!(text, "1. e4 {[%clk 0:05:00] Best Fast} 1... e5 {Solid, if dull} *");
    }

    #[test]
    fn a_variation_that_repeats_the_last_move_adds_nothing_to_the_game() {
        assert_eq!(merged("1. e4 e5 *", "1. e4 e5 (1... e5 2. f4) *"), "1. e4 e5 (1... e5 2. f4) *");
    }
}
