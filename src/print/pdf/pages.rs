//! Writes finished pages to the file, and at the end what ties them together.

use std::collections::BTreeSet;
use std::io::{self, Write};

use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Content, Filter, Rect, Ref, TextStr};

use super::file::{PdfFile, deflated};
use super::painter::Painter;
use super::strip::{Item, Placed, Strip};
use super::typeface::Typeface;
use crate::print::Paper;
use crate::print::book::Style;

/// The space at the left and right of a page and above it, in points. The page's number lies in the margin below.
pub(super) const MARGIN: f32 = 50.0;
const BOTTOM_MARGIN: f32 = 56.0;

struct Bookmark {
    name: String,
    page: Ref,
    /// From the bottom left corner of the page.
    place: (f32, f32),
}

pub(super) struct Pages<'a> {
    pub typeface: Typeface,
    file: PdfFile<'a>,
    painter: Painter,
    size: (f32, f32),
    tree: Ref,
    resources: Ref,
    pages: Vec<Ref>,
    bookmarks: Vec<Bookmark>,
}

impl<'a> Pages<'a> {
    pub fn start(paper: Paper, out: &'a mut dyn Write) -> io::Result<Pages<'a>> {
        let typeface = Typeface::new().map_err(io::Error::other)?;
        let mut file = PdfFile::start(out)?;
        let (tree, resources) = (file.reserve(), file.reserve());
        let size = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        Ok(Pages {
            typeface,
            file,
            painter: Painter::new(),
            size,
            tree,
            resources,
            pages: Vec::new(),
            bookmarks: Vec::new(),
        })
    }

    /// The width between the margins.
    pub fn width(&self) -> f32 {
        self.size.0 - 2.0 * MARGIN
    }

    /// The height between the margins.
    pub fn height(&self) -> f32 {
        self.size.1 - MARGIN - BOTTOM_MARGIN
    }

    pub fn count(&self) -> usize {
        self.pages.len()
    }

    /// Adds a page that has `body` between its margins, and its number below.
    pub fn add(&mut self, mut body: Strip) -> io::Result<()> {
        let (id, (width, height)) = (self.file.reserve(), self.size);
        self.pages.push(id);
        let (number, number_width) = self.typeface.label(&self.count().to_string(), Style::Regular, 8.5);
        body.add((self.width() - number_width) / 2.0, self.height() + 24.0, number);
        let mut page = Content::new();
        page.transform([1.0, 0.0, 0.0, -1.0, MARGIN, height - MARGIN]);
        for Placed { x, y, item } in body.items {
            match item {
                Item::Text { glyphs, size } => self.painter.text(&mut page, &self.typeface, (x, y), size, &glyphs),
                Item::Board { scene, side } => self.painter.board(&mut page, (x, y), side, &scene),
                Item::Shape(shape) => self.painter.shapes(&mut page, shape.placed((x, y), 1.0).as_slice()),
                Item::Bookmark(name) => {
                    self.bookmarks.push(Bookmark { name, page: id, place: (x, height - MARGIN - y + 12.0) });
                }
            }
        }
        let packed = deflated(&page.finish())?;
        let contents = self.file.add(|chunk, id| _ = chunk.stream(id, &packed).filter(Filter::FlateDecode))?;
        self.file.write(id, |chunk, id| {
            let mut page = chunk.page(id);
            page.parent(self.tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
            page.pair(pdf_writer::Name(b"Resources"), self.resources);
        })
    }

    /// Returns the characters that the font lacked.
    pub fn finish(mut self, title: &str) -> io::Result<BTreeSet<char>> {
        let outline = self.write_outline()?;
        let Pages { typeface, mut file, painter, tree, resources, pages, .. } = self;
        painter.finish(resources, &typeface, &mut file)?;
        file.write(tree, |chunk, id| _ = chunk.pages(id).count(pages.len() as i32).kids(pages))?;
        let catalog = file.add(|chunk, id| {
            let mut catalog = chunk.indirect(id).start::<Catalog>();
            catalog.pages(tree);
            if let Some(outline) = outline {
                catalog.outlines(outline);
            }
        })?;
        let info = file.add(|chunk, id| {
            chunk.indirect(id).start::<DocumentInfo>().title(TextStr(title)).creator(TextStr("Tabiya"));
        })?;
        file.end(catalog, info)?;
        Ok(typeface.missing)
    }

    fn write_outline(&mut self) -> io::Result<Option<Ref>> {
        let ids = Vec::from_iter(self.bookmarks.iter().map(|_| self.file.reserve()));
        let (Some(&first), Some(&last)) = (ids.first(), ids.last()) else { return Ok(None) };
        let outline =
            self.file.add(|chunk, id| _ = chunk.outline(id).first(first).last(last).count(ids.len() as i32))?;
        for (index, Bookmark { name, page, place: (x, y) }) in self.bookmarks.iter().enumerate() {
            self.file.write(ids[index], |chunk, id| {
                let mut item = chunk.outline_item(id);
                item.title(TextStr(name)).parent(outline);
                if index > 0 {
                    item.prev(ids[index - 1]);
                }
                if let Some(&next) = ids.get(index + 1) {
                    item.next(next);
                }
                item.dest().page(*page).xyz(*x, *y, None);
            })?;
        }
        Ok(Some(outline))
    }
}
