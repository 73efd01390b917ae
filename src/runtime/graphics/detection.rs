//! Works out what the terminal can draw, from the environment and from its answers. Nothing here waits: the board is
//! drawn in cells until the answers have come.

use super::answers::{Answer, CELL_QUESTION, QUESTIONS};
use super::sixel;
use crate::settings::{Abilities, CellPixels, Protocol};

/// How the terminals that speak iTerm2's protocol, and no better one, begin their names. It has no question of its own.
const ITERM2_NAMES: [&str; 3] = ["iTerm2", "WezTerm", "mintty"];
const SEXTANT_NAMES: [&str; 5] = ["VTE", "kitty", "foot", "WezTerm", "ghostty"];

#[derive(Clone, Debug, Default)]
pub(in crate::runtime) struct Detection {
    is_multiplexed: bool,
    draws_sextants: bool,
    /// Whether questions are safe to send, and have not been sent yet.
    may_ask: bool,
    has_kitty: bool,
    has_iterm2: bool,
    has_few_sixel_colors: bool,
    /// None until the last answer has come.
    has_sixel: Option<bool>,
    answered_cell: Option<CellPixels>,
    /// The window's pixels divided by its cells, which some terminals blur by counting their padding.
    measured_cell: Option<CellPixels>,
}

impl Detection {
    pub fn new(variable: impl Fn(&str) -> Option<String>) -> Detection {
        let value = |name| variable(name).unwrap_or_default();
        let is_any_set = |names: &[&'static str]| names.iter().any(|name| !value(name).is_empty());
        let term = value("TERM");
        let term_is = |names: &[&str]| names.iter().any(|name| term.starts_with(name));
        let is_multiplexed = is_any_set(&["TMUX", "STY", "ZELLIJ"]) || term_is(&["tmux", "screen"]);
        let is_console = term_is(&["linux", "dumb", "vt"]);
        let draws_sextants = match value("TERM_PROGRAM").as_str() {
            // An editor inherits the variables of the terminal that it was started from, so they say nothing here.
            "vscode" => version_in(&value("TERM_PROGRAM_VERSION")) >= vec![1, 108],
            _ => {
                version_in(&value("VTE_VERSION")) >= vec![6000]
                    || is_any_set(&["ALACRITTY_WINDOW_ID", "KITTY_WINDOW_ID", "WEZTERM_PANE", "WT_SESSION"])
                    || is_any_set(&["GHOSTTY_RESOURCES_DIR"])
                    || term_is(&["alacritty", "foot", "wezterm", "xterm-kitty", "xterm-ghostty"])
            }
        };
        Detection {
            is_multiplexed,
            draws_sextants: draws_sextants && !is_console,
            may_ask: cfg!(unix) && !is_multiplexed && !is_console,
            ..Detection::default()
        }
    }

    /// The questions to send, the first time that this is called.
    pub fn take_questions(&mut self) -> Option<String> {
        std::mem::take(&mut self.may_ask).then(|| QUESTIONS.concat())
    }

    /// Takes in the size of the window, whose font may have changed. Returns a question if the terminal has a better
    /// answer to give.
    pub fn measure(&mut self, cell: Option<CellPixels>) -> Option<&'static str> {
        self.measured_cell = cell;
        self.answered_cell.map(|_| CELL_QUESTION)
    }

    pub fn learn(&mut self, answer: Answer) {
        match answer {
            Answer::HasKittyGraphics => self.has_kitty = true,
            Answer::Name(name) => {
                let is_among = |names: &[&str]| names.iter().any(|known| name.starts_with(known));
                self.has_iterm2 = is_among(&ITERM2_NAMES);
                self.is_multiplexed |= is_among(&["tmux", "Zellij"]);
                // The variables may be those of another terminal, from which this xterm was started.
                self.draws_sextants = is_among(&SEXTANT_NAMES) || self.draws_sextants && !is_among(&["XTerm"]);
            }
            Answer::SixelColors(count) => self.has_few_sixel_colors = count < sixel::MOST_COLORS,
            Answer::Cell(cell) => self.answered_cell = Some(cell),
            Answer::Attributes { has_sixel } => self.has_sixel = Some(has_sixel),
        }
    }

    pub fn abilities(&self) -> Abilities {
        let cell = self.answered_cell.or(self.measured_cell);
        let protocol = match self.has_sixel {
            None => None,
            _ if self.has_iterm2 => Some(Protocol::Iterm2),
            _ if self.has_kitty => Some(Protocol::Kitty),
            // The other two scale a picture to its cells. A sixel picture of the wrong size would spill out of them.
            Some(true) if cell.is_some() && !self.has_few_sixel_colors => Some(Protocol::Sixel),
            Some(_) => None,
        };
        Abilities { protocol, cell, draws_sextants: self.draws_sextants, is_multiplexed: self.is_multiplexed }
    }
}

/// The leading numbers of a version such as `1.108.2-insider`.
fn version_in(text: &str) -> Vec<u32> {
    text.split(['.', '-']).map_while(|number| number.parse().ok()).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const CELL: Answer = Answer::Cell(CellPixels { width: 9, height: 18 });
    const SIXEL: Answer = Answer::Attributes { has_sixel: true };

    fn with(variables: &[(&str, &str)]) -> Detection {
        Detection::new(|name| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into()))
    }

    fn protocol_after(answers: impl IntoIterator<Item = Answer>) -> Option<Protocol> {
        let mut detection = with(&[]);
        answers.into_iter().for_each(|answer| detection.learn(answer));
        detection.abilities().protocol
    }

    #[test]
    fn the_protocol_is_chosen_once_the_last_answer_has_come() {
        assert_eq!(protocol_after([Answer::HasKittyGraphics, CELL]), None);
        assert_eq!(protocol_after([Answer::HasKittyGraphics, CELL, SIXEL]), Some(Protocol::Kitty));
        let iterm2 = Answer::Name("iTerm2 3.6.1".into());
        assert_eq!(protocol_after([Answer::HasKittyGraphics, iterm2, SIXEL]), Some(Protocol::Iterm2));
        assert_eq!(protocol_after([CELL, SIXEL]), Some(Protocol::Sixel));
        assert_eq!(protocol_after([CELL, Answer::Attributes { has_sixel: false }]), None);
    }

    #[test]
    fn sixel_is_passed_over_with_few_colours_or_cells_of_unknown_size() {
        assert_eq!(protocol_after([Answer::SixelColors(16), CELL, SIXEL]), None);
        assert_eq!(protocol_after([SIXEL]), None);
    }

    #[test]
    fn tmux_and_the_linux_console_are_asked_nothing() {
        for variables in [("TMUX", "/tmp/socket,1,0"), ("TERM", "screen-256color"), ("TERM", "linux")] {
            assert_eq!(with(&[variables]).take_questions(), None, "{variables:?}");
        }
        assert!(with(&[("TERM", "xterm-256color")]).take_questions().is_some());
    }

    #[test]
    fn sextants_need_a_terminal_and_a_version_that_are_known_to_draw_them() {
        let draws = |variables: &[(&str, &str)]| with(variables).abilities().draws_sextants;
        let vs_code =
            |version| draws(&[("TERM_PROGRAM", "vscode"), ("TERM_PROGRAM_VERSION", version), ("VTE_VERSION", "7600")]);
        assert!(draws(&[("VTE_VERSION", "7600")]) && draws(&[("TERM", "alacritty")]) && vs_code("1.110.0-insider"));
        assert!(!draws(&[("VTE_VERSION", "5202")]) && !draws(&[("TERM", "xterm-256color")]) && !vs_code("1.99.3"));
    }
}
