//! The frame of a PDF file. Each object is written as soon as it is complete, so a long book takes no more memory than
//! a short one, but for a few bytes a page.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Chunk, Ref};

pub(super) struct PdfFile<'a> {
    out: &'a mut dyn Write,
    length: usize,
    /// Where each object starts, by its number less one.
    offsets: Vec<usize>,
}

pub(super) fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

impl<'a> PdfFile<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<PdfFile<'a>> {
        const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n";
        out.write_all(HEADER)?;
        Ok(PdfFile { out, length: HEADER.len(), offsets: Vec::new() })
    }

    /// Gives a number to an object, which must be written before the file ends.
    pub fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// `build` writes the object `id`, and no other.
    pub fn write(&mut self, id: Ref, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<()> {
        let mut chunk = Chunk::new();
        build(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.length;
        self.length += chunk.len();
        self.out.write_all(chunk.as_bytes())
    }

    pub fn add(&mut self, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.reserve();
        self.write(id, build)?;
        Ok(id)
    }

    pub fn end(self, catalog: Ref, info: Ref) -> io::Result<()> {
        let size = self.offsets.len() + 1;
        write!(self.out, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        for offset in &self.offsets {
            write!(self.out, "{offset:010} 00000 n\r\n")?;
        }
        writeln!(self.out, "trailer\n<< /Size {size} /Root {} 0 R /Info {} 0 R >>", catalog.get(), info.get())?;
        writeln!(self.out, "startxref\n{}\n%%EOF", self.length)
    }
}
