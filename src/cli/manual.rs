//! `completions` and `man`: both are made from the definitions of the arguments, so neither can go stale.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::Arguments;
use super::failure::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print a script that completes Tabiya's commands and flags in a shell
    Completions {
        /// The shell that will load the script
        shell: Shell,
    },
    /// Print the manual page; `tabiya man | man -l -` shows it
    Man,
}

const DESCRIPTION: [&str; 2] = [
    "Tabiya is a full-screen chess workbench: play a friend or the computer, learn the game, and replay a blunder to \
     see why it was one. With no command it opens the board, with any unsaved work from an earlier run. Type a move \
     such as e4 and press Enter, or use the arrows or the mouse. u undoes, m opens the menu, ? lists every key, and \
     Ctrl-Q leaves.",
    "The commands print their results to standard output, and their messages to standard error. A FILE of - is \
     standard input or output. A file's format is recognised by its content.",
];

const SECTIONS: [(&str, &[(&str, &str)]); 3] = [
    (
        "EXIT STATUS",
        &[
            ("0", "Done."),
            ("1", "The input was refused, a game is broken, or the answer is no."),
            ("2", "Wrong usage."),
        ],
    ),
    (
        "ENVIRONMENT",
        &[
            (
                "XDG_CONFIG_HOME, XDG_STATE_HOME, XDG_CACHE_HOME",
                "Take the place of ~/.config, ~/.local/state and ~/.cache.",
            ),
            ("NO_COLOR", "If not empty, no colour is used."),
            ("COLORTERM, TERM", "Say how many colours the terminal has."),
            ("TABIYA_PORTABLE", "If set, only the instructions that every processor of this kind has are used."),
        ],
    ),
    (
        "FILES",
        &[
            ("~/.config/tabiya/config.toml", "The settings and key bindings."),
            ("~/.local/state/tabiya/", "Unsaved work, recent files and training progress."),
            ("~/.cache/tabiya/", "Indexes of game files. It is safe to delete."),
        ],
    ),
];

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        // Into memory first: the generator of completions panics on a closed pipe.
        let mut text = Vec::new();
        match self {
            Command::Completions { shell } => {
                clap_complete::generate(shell, &mut Arguments::command(), "tabiya", &mut text);
            }
            Command::Man => text = manual_page()?.into_bytes(),
        }
        Ok(io::stdout().write_all(&text)?)
    }
}

/// One page for all the commands, so that a single file installs it.
fn manual_page() -> io::Result<String> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let top = Man::new(with_usage(&program)).title("TABIYA").section("6").manual("Games");
    // No hyphenation, which would break flags and paths.
    let mut page = part(|out| top.render_title(out))? + ".nh\n.ad l\n" + &part(|out| top.render_name_section(out))?;
    page += &part(|out| top.render_synopsis_section(out))?;
    let mut roff = Roff::new();
    roff.control("SH", ["DESCRIPTION"]);
    DESCRIPTION.iter().for_each(|words| _ = roff.control("PP", []).text([roman(*words)]));
    page += &(roff.to_roff() + &part(|out| top.render_options_section(out))? + ".SH COMMANDS\n");

    for command in program.get_subcommands() {
        let man = Man::new(with_usage(command).mut_args(|arg| {
            let is_told_above = arg.is_global_set() || arg.get_id() == "help";
            if is_told_above { arg.hide(true) } else { arg }
        }));
        page += &Roff::new().control("SS", [command.get_name()]).to_roff();
        let body = part(|out| man.render_synopsis_section(out))?
            + &part(|out| man.render_description_section(out))?
            + &part(|out| man.render_options_section(out))?;
        page.extend(body.split_inclusive('\n').map(|line| if line.starts_with(".SH") { ".PP\n" } else { line }));
    }
    for (heading, entries) in SECTIONS {
        let mut roff = Roff::new();
        roff.control("SH", [heading]);
        entries.iter().for_each(|&(term, words)| _ = roff.control("TP", []).text([bold(term)]).text([roman(words)]));
        page += &roff.to_roff();
    }
    Ok(page)
}

/// The synopsis that `--help` gives. The generator's own leaves out the flags' values.
fn with_usage(command: &clap::Command) -> clap::Command {
    let usage = command.clone().render_usage().to_string();
    command.clone().override_usage(usage.trim_start_matches("Usage: ").to_owned())
}

fn part(render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    render(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
