//! Telling whether a file has changed, without reading it.

use std::fs::Metadata;
use std::io;
use std::time::{SystemTime, UNIX_EPOCH};

/// A file's length, times and identity, which differ after it is written or replaced. The library's index stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FileStamp(pub [u64; 4]);

impl FileStamp {
    pub fn of(metadata: &Metadata) -> FileStamp {
        // The inode and when it last changed tell of a writer that puts the file's time back.
        #[cfg(unix)]
        let (changed, identity) = {
            use std::os::unix::fs::MetadataExt;
            ((metadata.ctime() as u64) << 30 ^ metadata.ctime_nsec() as u64, metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, identity) = (0, nanoseconds(metadata.created()));
        FileStamp([metadata.len(), nanoseconds(metadata.modified()), changed, identity])
    }
}

fn nanoseconds(time: io::Result<SystemTime>) -> u64 {
    time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default().as_nanos() as u64
}
