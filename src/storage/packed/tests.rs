use std::io::Write;

use ::zip::write::SimpleFileOptions;
use ::zip::{CompressionMethod, ZipWriter};

use super::*;
use crate::game::files::Format;
use crate::storage::samples::Sample;
use crate::storage::{RealDisk, SaveError, SaveTarget, preview, save};

const GAMES: &str = "[White \"Tal\"]\n\n1. e4 *\n\n[White \"Keres\"]\n\n1. d4 *\n";

fn gzip(text: &str) -> io::Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes())?;
    encoder.finish()
}

fn zip(files: &[(&str, &str, CompressionMethod)]) -> io::Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, text, method) in files {
        writer.start_file(name, SimpleFileOptions::default().compression_method(method))?;
        writer.write_all(text.as_bytes())?;
    }
    Ok(writer.finish()?.into_inner())
}

fn packings() -> io::Result<[Vec<u8>; 4]> {
    let (first, second) = GAMES.split_at(20);
    let zstd = |text: &str| zstd::encode_all(text.as_bytes(), 1);
    Ok([
        [gzip(first)?, gzip(second)?].concat(),
        [zstd(first)?, zstd(second)?].concat(),
        [b"\x50\x2a\x4d\x18\x02\0\0\0ab".into(), zstd(GAMES)?].concat(),
        zip(&[("games", GAMES, CompressionMethod::DEFLATE)])?,
    ])
}

#[test]
fn every_packing_is_read_from_a_file_or_a_pipe() -> io::Result<()> {
    for bytes in packings()? {
        assert_eq!(io::read_to_string(unpack_stream(bytes.as_slice())?)?, GAMES);
        let sample = Sample::of(bytes);
        assert_eq!(sample.open(2).content, Sample::of(GAMES).open(2).content);
        assert_eq!(preview(&sample.path).map(|preview| preview.count), Ok(Some(2)));
    }
    Ok(())
}

#[test]
fn padding_after_the_last_block_is_passed_over() -> io::Result<()> {
    for bytes in packings()? {
        for padding in [&[0; 100_000][..], &[0], &[0x1a; 100], b"\r\n"] {
            assert_eq!(io::read_to_string(unpack_stream([&bytes, padding].concat().as_slice())?)?, GAMES);
        }
    }
    Ok(())
}

#[test]
fn padded_files_that_were_joined_are_all_read() -> io::Result<()> {
    let padded = [gzip(GAMES)?, vec![0; 512]].concat();
    assert_eq!(io::read_to_string(unpack_stream(padded.repeat(2).as_slice())?)?, GAMES.repeat(2));
    Ok(())
}

#[test]
fn games_added_as_text_to_a_compressed_file_are_not_taken_for_padding() -> io::Result<()> {
    for bytes in [gzip(GAMES)?, zstd::encode_all(GAMES.as_bytes(), 1)?] {
        let bytes = [&bytes[..], b"\n", GAMES.as_bytes()].concat();
        let read = io::read_to_string(unpack_stream(bytes.as_slice())?);
        assert!(read.is_err_and(|error| error.to_string().contains("cannot be unpacked")));
    }
    Ok(())
}

#[test]
fn a_split_zip_of_one_part_is_read() -> io::Result<()> {
    for marker in [b"PK\x07\x08", b"PK00"] {
        // The offsets count the marker, as Info-ZIP writes them, or do not, as when it is merely put in front.
        let mut start = Cursor::new(marker.to_vec());
        start.set_position(4);
        let mut writer = ZipWriter::new(start);
        writer.start_file("a.pgn", SimpleFileOptions::default())?;
        writer.write_all(GAMES.as_bytes())?;
        let put_in_front = [&marker[..], &zip(&[("a.pgn", GAMES, CompressionMethod::DEFLATE)])?].concat();
        for bytes in [writer.finish()?.into_inner(), put_in_front] {
            assert_eq!(io::read_to_string(unpack(Cursor::new(bytes))?)?, GAMES);
        }
    }
    Ok(())
}

#[test]
fn the_first_of_several_parts_of_a_zip_says_what_to_do() -> io::Result<()> {
    let part = [b"PK\x07\x08", &zip(&[("a.pgn", GAMES, CompressionMethod::STORE)])?[..50]].concat();
    assert!(unpack(Cursor::new(part)).is_err_and(|error| error.to_string().contains("several parts")));
    Ok(())
}

#[test]
fn a_zip_gives_all_its_pgn_files_and_nothing_else() -> io::Result<()> {
    let long = GAMES.repeat(5000);
    let bytes = zip(&[
        ("readme.txt", "Hello", CompressionMethod::DEFLATE),
        ("a.PGN", &long, CompressionMethod::DEFLATE),
        ("__MACOSX/._a.pgn", "junk", CompressionMethod::STORE),
        ("more/b.pgn", "1. c4 *", CompressionMethod::STORE),
        ("c.pgn", "1. f4 *", CompressionMethod::DEFLATE),
    ])?;
    assert!(io::read_to_string(unpack(Cursor::new(bytes))?)? == long + "\n\n1. c4 *\n\n1. f4 *");
    Ok(())
}

#[test]
fn a_file_that_is_cut_off_is_an_error() -> io::Result<()> {
    for bytes in packings()? {
        assert!(unpack(Cursor::new(&bytes[..bytes.len() - 9])).and_then(io::read_to_string).is_err());
    }
    let mut bytes = zip(&[("a.pgn", GAMES, CompressionMethod::STORE)])?;
    bytes[50] ^= 1;
    assert!(unpack(Cursor::new(bytes)).and_then(io::read_to_string).is_err_and(|e| e.to_string().contains("checksum")));
    Ok(())
}

#[test]
fn a_bomb_is_refused_after_its_allowance() -> io::Result<()> {
    let bomb = zstd::encode_all(io::repeat(b' ').take(1 << 20), 1)?.repeat(100_000);
    let error = io::copy(&mut unpack(Cursor::new(bomb))?.take(2 * FREE_BYTES), &mut io::sink()).expect_err("a refusal");
    assert!(error.to_string().contains("200 times"), "{error}");
    Ok(())
}

#[test]
fn nothing_is_saved_into_a_compressed_file() -> io::Result<()> {
    let sample = Sample::of(gzip(GAMES)?);
    let (content, path, format) = (sample.open(1).content, || sample.path.clone(), Format::Pgn);
    for target in [
        SaveTarget::Back(sample.origin(1)),
        SaveTarget::Append { path: path(), format },
        SaveTarget::Replace { path: path(), format },
        SaveTarget::New { path: path().with_extension("pgn.zst"), format },
    ] {
        assert_eq!(save(&RealDisk, &content, &target), Err(SaveError::Compressed));
    }
    assert!(sample.bytes() == gzip(GAMES)? && !sample.has_litter());
    Ok(())
}

#[test]
fn the_last_part_of_a_split_zip_is_named_as_one() -> io::Result<()> {
    let mut part = zip(&[("a.pgn", GAMES, CompressionMethod::DEFLATE)])?.split_off(40);
    let number = part.len() - 18;
    part[number] = 1;
    let refusal = unpack(Cursor::new(part)).err().map(|error| error.to_string());
    assert!(refusal.as_ref().is_some_and(|refusal| refusal.contains("several parts")), "{refusal:?}");
    Ok(())
}
