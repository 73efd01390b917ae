//! gzip and zstd files, which are a run of frames, each packed by itself. Tapes, block devices and old transfer
//! programs pad them, and the decoders' own loops take padding for a damaged frame.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

pub(super) struct Frames<R: Read> {
    /// None after the last.
    frame: Option<FrameDecoder<BufReader<R>>>,
}

enum FrameDecoder<R: BufRead> {
    Gzip(Box<GzDecoder<R>>),
    Zstd(zstd::Decoder<'static, R>),
}

impl<R: BufRead> FrameDecoder<R> {
    fn gzip(source: R) -> FrameDecoder<R> {
        FrameDecoder::Gzip(Box::new(GzDecoder::new(source)))
    }

    fn zstd(source: R) -> io::Result<FrameDecoder<R>> {
        Ok(FrameDecoder::Zstd(zstd::Decoder::with_buffer(source)?.single_frame()))
    }

    /// The frame after this one, which has been read to its end.
    fn next(self) -> io::Result<Option<FrameDecoder<R>>> {
        let (is_gzip, mut source) = match self {
            FrameDecoder::Gzip(decoder) => (true, decoder.into_inner()),
            FrameDecoder::Zstd(decoder) => (false, decoder.finish()),
        };
        match first_after_padding(&mut source)? {
            None => Ok(None),
            Some(0x1f) if is_gzip => Ok(Some(FrameDecoder::gzip(source))),
            Some(0x28 | 0x50..=0x5f) if !is_gzip => FrameDecoder::zstd(source).map(Some),
            Some(_) => Err(io::Error::other("something else follows the compressed text")),
        }
    }
}

impl<R: Read> Frames<R> {
    const BUFFER: usize = 1 << 17;

    pub fn gzip(source: R) -> Frames<R> {
        Frames { frame: Some(FrameDecoder::gzip(BufReader::with_capacity(Self::BUFFER, source))) }
    }

    pub fn zstd(source: R) -> io::Result<Frames<R>> {
        Ok(Frames { frame: Some(FrameDecoder::zstd(BufReader::with_capacity(Self::BUFFER, source))?) })
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = match &mut self.frame {
                Some(FrameDecoder::Gzip(decoder)) => decoder.read(buffer)?,
                Some(FrameDecoder::Zstd(decoder)) => decoder.read(buffer)?,
                None => return Ok(0),
            };
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            self.frame = self.frame.take().map_or(Ok(None), FrameDecoder::next)?;
        }
    }
}

/// Passes over NULs, Ctrl-Z and blanks, and leaves the next byte unread.
fn first_after_padding(source: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        let ready = source.fill_buf()?;
        let padding = ready.iter().take_while(|&&byte| matches!(byte, 0 | 0x1a) || byte.is_ascii_whitespace()).count();
        if padding == 0 {
            return Ok(ready.first().copied());
        }
        source.consume(padding);
    }
}
