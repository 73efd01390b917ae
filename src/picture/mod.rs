//! Pictures of a board. A [`Scene`] says what is shown, [`draw`] turns it into coloured paths, and each renderer
//! paints those paths in its own medium.

mod drawing;
mod image;
mod lettering;
mod palette;
mod pieces;
mod raster;
mod scene;
mod shape;
mod svg;
#[cfg(test)]
mod tests;

pub(crate) use drawing::{BOARD, Layer, SQUARE, draw, draw_layer};
pub(crate) use image::ImageFormat;
pub(crate) use palette::{Palette, Rgba};
pub(crate) use pieces::piece_shapes;
pub(crate) use raster::rasterize;
pub(crate) use scene::{Badge, Drag, Scene, bottom_side};
pub(crate) use shape::{Shape, Stroke};
pub(crate) use svg::{svg_elements, svg_path_data};
