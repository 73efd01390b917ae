//! `diagram`: one position as an image.

use std::path::PathBuf;

use super::exit_for_unknown_format;
use crate::chess::Color;
use crate::cli::failure::Failure;
use crate::cli::files::ChosenPosition;
use crate::cli::files::output::OutputFile;
use crate::game::{Content, NodeId};
use crate::picture::{ImageFormat, Palette, Scene, bottom_side};
use crate::text::counted;

#[derive(clap::Args)]
pub(in crate::cli) struct Diagram {
    #[command(flatten)]
    position: ChosenPosition,
    /// Show the position after N half-moves, rather than the last; 0 is the start
    #[arg(long, value_name = "N", conflicts_with = "free")]
    ply: Option<usize>,
    /// Show the board from the other side
    #[arg(long)]
    flip: bool,
    /// White and grey squares and no highlights, for a black-and-white printer
    #[arg(long)]
    grey: bool,
    /// The width and height of the picture
    #[arg(long, value_name = "PIXELS", default_value_t = 800, value_parser = clap::value_parser!(u32).range(64..=4096))]
    size: u32,
    /// The picture to write, ending in .svg or .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Diagram {
    pub fn run(self) -> Result<(), Failure> {
        let Some(format) = ImageFormat::from_path(&self.output) else {
            exit_for_unknown_format(&self.output, ".svg or .png")
        };
        let output = OutputFile::new(&self.output, self.position.file.as_slice())?;
        let mut scene = self.scene(&self.position.content()?)?;
        if self.grey {
            scene = scene.without_highlights();
        }
        scene.has_coordinates = true;
        let palette = if self.grey { Palette::PRINT } else { Palette::WOOD };
        output.write(|out| Ok(format.write(&scene, &palette, self.size, out)?))
    }

    fn scene(&self, content: &Content) -> Result<Scene, Failure> {
        let side = |tags| -> Color { bottom_side(tags, self.flip) };
        let game = match content {
            Content::Free(board) => return Ok(Scene::of_free_board(board, side(&board.tags))),
            Content::Game(game) => game,
        };
        let node = match self.ply {
            None => game.end(),
            Some(0) => NodeId::ROOT,
            Some(ply) => game.line_after(NodeId::ROOT).nth(ply - 1).ok_or_else(|| {
                Failure::refused(format_args!(
                    "--ply: The game has only {}",
                    counted(game.moves().count(), "half-move")
                ))
            })?,
        };
        Ok(Scene::of_node(game, node, side(&game.tags)))
    }
}
