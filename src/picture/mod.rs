//! Pictures of a board. A [`Scene`] says what is shown, [`draw`] turns it into coloured paths, and each renderer
//! paints those paths in its own medium.

mod drawing;
mod lettering;
mod palette;
mod pieces;
mod raster;
mod scene;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use drawing::{BOARD, SQUARE, draw};
pub(crate) use palette::{Palette, Rgba};
pub(crate) use pieces::piece_shapes;
pub(crate) use raster::rasterize;
pub(crate) use scene::{Badge, Drag, Scene};
pub(crate) use shape::{Shape, Stroke};
