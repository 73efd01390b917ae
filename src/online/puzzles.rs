//! Downloading Lichess's puzzle database, so that a broken download goes on where it stopped.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::address::Service;
use super::client::Call;
use super::response::{Response, fault_of};
use super::{Client, OnlineError, Site};
use crate::game::files::puzzle_table::{SAMPLE_BYTES, Shape};
use crate::storage::{FileError, Folders, if_present};

const NAME: &str = "lichess_db_puzzle.csv.zst";
/// In bytes, packed and unpacked. Each is about ten times the database's size.
const LARGEST: [u64; 2] = [3 << 30, 12 << 30];

/// It is there only once it has been checked.
pub(crate) fn puzzle_database(folders: &Folders) -> PathBuf {
    folders.cache.join("puzzles").join(NAME)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleDownload {
    Arriving { bytes: u64, total: Option<u64> },
    Checking,
}

/// A download, and beside it the site's name for that edition.
struct Edition {
    data: PathBuf,
    label: PathBuf,
}

impl Edition {
    fn at(data: PathBuf) -> Edition {
        Edition { label: data.with_added_extension("edition"), data }
    }

    fn length(&self) -> u64 {
        fs::metadata(&self.data).map_or(0, |metadata| metadata.len())
    }

    fn label(&self) -> Option<String> {
        let is_header = |label: &String| !label.is_empty() && label.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        fs::read_to_string(&self.label).ok().filter(|label| is_header(label) && self.length() > 0)
    }

    fn remove(&self) -> io::Result<()> {
        [&self.data, &self.label].into_iter().try_for_each(|file| if_present(fs::remove_file(file)).map(drop))
    }
}

/// Returns a sentence on what is now there. The old database is used until the new one is whole.
pub(crate) fn download_puzzles(client: &Client, report: &mut dyn FnMut(PuzzleDownload)) -> Result<String, OnlineError> {
    let path = puzzle_database(&client.folders);
    let failed = |error| OnlineError::from(FileError::io(&path, &error));
    let (whole, part) = (Edition::at(path.clone()), Edition::at(path.with_added_extension("part")));
    client.base(Service::Database)?;
    path.parent().map(|folder| client.disk.make_folder(folder)).transpose().map_err(failed)?;
    let lock = client.disk.try_lock_file(&path.with_added_extension("lock")).map_err(failed)?;
    let _lock = lock.ok_or(OnlineError::Other("The puzzles are being downloaded already".into()))?;
    loop {
        let had = part.length();
        let response = client.stream(&request(&whole, &part))?;
        let label = ["ETag", "Last-Modified"]
            .into_iter()
            .filter_map(|name| response.header(name))
            .find(|it| !it.starts_with("W/"));
        let (label, range) =
            (label.unwrap_or_default().to_owned(), response.header("Content-Range").and_then(start_and_total));
        let is_same_edition = part.label().is_none_or(|known| label.is_empty() || known == label);
        match (response.status(), range) {
            (304, _) => return Ok("The puzzle database is up to date".into()),
            (206, Some((start, total))) if start == had && is_same_edition => receive(response, &part, total, report)?,
            // All of it may have come last time.
            (416, _) if had > 0 => {}
            (206, _) if had > 0 => {
                part.remove().map_err(failed)?;
                continue;
            }
            (200, _) => {
                part.remove().and_then(|()| fs::write(&part.label, label)).map_err(failed)?;
                let total = response.header("Content-Length").and_then(|length| length.parse().ok());
                receive(response, &part, total, report)?;
            }
            (status, _) => return Err(OnlineError::Malformed(Site::Lichess, format!("its status is {status}"))),
        }
        report(PuzzleDownload::Checking);
        match count_puzzles(client, &part.data) {
            Ok(count) => {
                _ = fs::remove_file(&whole.label);
                fs::rename(&part.data, &whole.data).map_err(failed)?;
                _ = fs::rename(&part.label, &whole.label);
                return Ok(format!("Downloaded {count} puzzles from Lichess. Puzzles now draw on them"));
            }
            Err(_) if client.is_stopped() => return Err(OnlineError::Stopped),
            // It is sound as far as it goes, and has grown, so the next try can add to it.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof && part.length() > had => {
                return Err(cut_short(OnlineError::Cut(Site::Lichess)));
            }
            Err(_) if had > 0 => part.remove().map_err(failed)?,
            Err(_) => {
                part.remove().map_err(failed)?;
                return Err(OnlineError::Malformed(Site::Lichess, "it is not a table of puzzles".into()));
            }
        }
    }
}

fn request(whole: &Edition, part: &Edition) -> Call {
    let mut call =
        Call::get(Service::Database, format!("/{NAME}"), "*/*").about("puzzle database at the usual address");
    if part.length() > 0 {
        call.headers.push(("Range", format!("bytes={}-", part.length())));
        call.headers.extend(part.label().map(|label| ("If-Range", label)));
    } else if let Some(label) = whole.label() {
        call.headers.push((if label.starts_with('"') { "If-None-Match" } else { "If-Modified-Since" }, label));
    }
    call
}

/// From `bytes 100-199/200`.
fn start_and_total(range: &str) -> Option<(u64, Option<u64>)> {
    let (span, total) = range.strip_prefix("bytes ")?.split_once('/')?;
    Some((span.split_once('-')?.0.parse().ok()?, total.parse().ok()))
}

fn cut_short(cause: OnlineError) -> OnlineError {
    OnlineError::Other(format!("{cause}. Fetch the puzzles again to go on from there"))
}

fn receive(
    mut response: Response,
    part: &Edition,
    total: Option<u64>,
    report: &mut dyn FnMut(PuzzleDownload),
) -> Result<(), OnlineError> {
    let failed = |error| FileError::io(&part.data, &error);
    let mut file = File::options().create(true).append(true).open(&part.data).map_err(failed)?;
    let (mut bytes, mut buffer, mut reported) = (part.length(), vec![0; 1 << 16], None);
    loop {
        if total.unwrap_or(0).max(bytes) > LARGEST[0] {
            part.remove().map_err(failed)?;
            return Err(OnlineError::TooLarge(Site::Lichess));
        }
        if reported.replace(bytes >> 20) != Some(bytes >> 20) {
            report(PuzzleDownload::Arriving { bytes, total });
        }
        match response.read(&mut buffer).map_err(|error| cut_short(fault_of(error)))? {
            0 => return Ok(file.sync_all().map_err(failed)?),
            count => {
                file.write_all(&buffer[..count]).map_err(failed)?;
                bytes += count as u64;
            }
        }
    }
}

/// Unpacks all of it, which checks it.
fn count_puzzles(client: &Client, file: &Path) -> io::Result<usize> {
    let (mut table, mut chunk) = (zstd::Decoder::new(File::open(file)?)?.take(LARGEST[1]), Vec::new());
    table.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut chunk)?;
    Shape::of(&chunk).ok_or(io::ErrorKind::InvalidData)?;
    let (mut rows, headers) = (0, usize::from(chunk.starts_with(b"PuzzleId")));
    while !chunk.is_empty() && !client.is_stopped() {
        rows += memchr::memchr_iter(b'\n', &chunk).count();
        chunk.clear();
        table.by_ref().take(1 << 20).read_to_end(&mut chunk)?;
    }
    if table.limit() == 0 || client.is_stopped() {
        Err(io::ErrorKind::InvalidData.into())
    } else {
        Ok(rows.saturating_sub(headers))
    }
}
