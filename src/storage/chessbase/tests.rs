use std::fs;
use std::ops::ControlFlow;

use tempfile::TempDir;

use super::*;
use crate::game::files::Format;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/chessbase");
/// In the fixtures' archive: the length of a row of the table, and where the first block starts.
const ROW: usize = 173;
const FIRST_BLOCK: usize = 8 + 7 * ROW;

/// A copy of the fixtures, to be damaged.
struct SampleBase(TempDir);

struct Converted {
    tally: Conversion,
    text: String,
    faults: Vec<String>,
}

impl SampleBase {
    fn new() -> SampleBase {
        let folder = TempDir::new().expect("a folder");
        for file in fs::read_dir(FIXTURES).expect("fixtures").flatten() {
            fs::write(folder.path().join(file.file_name()), fs::read(file.path()).expect("a fixture")).expect("a copy");
        }
        SampleBase(folder)
    }

    fn path(&self, ending: &str) -> PathBuf {
        self.0.path().join("classics").with_extension(ending)
    }

    fn changed(self, ending: &str, change: impl FnOnce(&mut Vec<u8>)) -> SampleBase {
        let mut bytes = fs::read(self.path(ending)).unwrap_or_default();
        change(&mut bytes);
        fs::write(self.path(ending), bytes).expect("a file");
        self
    }

    fn convert(&self, ending: &str) -> Result<Converted, String> {
        let base = ChessBase::at(&self.path(ending)).map_err(|error| error.message)?.expect("a ChessBase file");
        let (mut out, mut faults) = (Vec::new(), Vec::new());
        let mut watch = |news| {
            if let ConversionNews::Fault(words) = news {
                faults.push(words);
            }
            ControlFlow::Continue(())
        };
        let tally = base.convert((Format::Pgn, None), &mut out, &mut watch).map_err(|error| error.to_string())?;
        Ok(Converted { tally, text: String::from_utf8(out).expect("UTF-8"), faults })
    }

    fn refusal(&self, ending: &str) -> String {
        self.convert(ending).err().expect("a refusal")
    }
}

#[test]
fn a_base_and_its_archive_give_the_same_games_with_all_their_notes() {
    let sample = SampleBase::new();
    for ending in ["cbh", "cbv"] {
        let converted = sample.convert(ending).expect("games");
        assert_eq!(converted.text, fs::read_to_string(sample.path("pgn")).expect("the answer"));
        assert_eq!(converted.tally, Conversion { written: 3, texts: 1, deleted: 1, ..Conversion::default() });
        assert!(converted.faults.is_empty());
    }
}

#[test]
fn a_game_whose_moves_are_damaged_is_named_and_the_others_are_kept() {
    let converted = SampleBase::new().changed("cbg", |bytes| bytes[30..34].fill(7)).convert("cbh").expect("games");
    assert_eq!((converted.tally.written, converted.tally.failed), (2, 1));
    assert!(converted.faults[0].starts_with("Game 1 (Légal, François - Saint Brie) was left out: "));
}

#[test]
fn a_game_whose_annotations_are_damaged_keeps_its_moves() {
    let converted = SampleBase::new().changed("cba", |bytes| bytes.truncate(50)).convert("cbh").expect("games");
    assert_eq!((converted.tally.written, converted.tally.bare), (3, 1));
    assert!(converted.faults[0].ends_with("has lost its annotations: in the .cba file, it is cut off"));
}

#[test]
fn games_that_are_cut_off_the_end_are_counted() {
    let converted = SampleBase::new().changed("cbh", |bytes| bytes.truncate(2 * 46)).convert("cbh").expect("games");
    assert_eq!((converted.tally.written, converted.tally.failed), (1, 4));
}

#[test]
fn a_base_that_cannot_be_read_says_why() {
    let refusal = |ending, change: fn(&mut Vec<u8>)| SampleBase::new().changed(ending, change).refusal("cbh");
    assert!(refusal("cbh", |bytes| bytes[5] = 2).contains("of version 2"));
    assert!(refusal("cbh", |bytes| bytes.truncate(100)).contains("cut off"));
    assert!(refusal("cbh", |bytes| bytes.fill(b'x')).contains("not a ChessBase base"));
    assert!(refusal("cbp", |bytes| bytes.fill(0)).contains("damaged: in the .cbp file"));
    assert!(refusal("cbg", Vec::clear).contains("No game could be read"));
    let sample = SampleBase::new();
    fs::remove_file(sample.path("cbt")).expect("a file");
    assert!(sample.refusal("cbh").contains("classics.cbt is missing"));
}

#[test]
fn other_kinds_of_file_say_what_to_do() {
    for (ending, words) in [("2cbh", "newer 2CBH"), ("CBZ", "password"), ("cbg", "name its .cbh")] {
        assert!(SampleBase::new().changed(ending, |bytes| bytes.push(0)).refusal(ending).contains(words));
    }
}

#[test]
fn endings_may_be_in_capitals() {
    let sample = SampleBase::new();
    for part in &base::PARTS[..7] {
        fs::rename(sample.path(part), sample.path(&part.to_uppercase())).expect("a file");
    }
    assert_eq!(sample.convert("CBH").expect("games").tally.written, 3);
}

fn with_members_named(stem: &str, ending_of_first: &str) -> SampleBase {
    SampleBase::new().changed("cbv", |bytes| {
        for (row, part) in ["cbh", "cbg", "cba", "cbp", "cbt", "cbc", "cbs"].into_iter().enumerate() {
            let name = format!("{stem}.{}\0", if row == 0 { ending_of_first } else { part });
            bytes[8 + row * ROW..][..name.len()].copy_from_slice(name.as_bytes());
        }
    })
}

#[test]
fn no_name_in_an_archive_leads_out_of_the_scratch_folder() {
    let outside = TempDir::new().expect("a folder");
    let (absolute, scratch) = (outside.path().join("x"), outside.path().join("a/b"));
    for stem in ["../../x", "..\\..\\x", absolute.to_str().expect("a name")] {
        let sample = with_members_named(stem, "cbh");
        let archive = Archive::open(&sample.path("cbv")).expect("an archive");
        fs::create_dir_all(&scratch).expect("a folder");
        archive.unpack(&archive.bases[0], &scratch, |_, _| Ok(())).expect("a base");
        let count = |folder: &Path| fs::read_dir(folder).expect("a folder").count();
        assert_eq!([outside.path(), &outside.path().join("a"), &scratch].map(count), [1, 1, 7]);
        fs::remove_dir_all(&scratch).expect("a folder");
    }
}

#[test]
fn an_archive_that_cannot_be_read_says_why() {
    let refusal = |change: fn(&mut Vec<u8>)| SampleBase::new().changed("cbv", change).refusal("cbv");
    assert!(refusal(|bytes| bytes.truncate(2000)).ends_with("damaged: it is cut off"));
    assert!(refusal(|bytes| bytes[FIRST_BLOCK + 4] = 9).contains("packed in a way that is not known"));
    assert!(refusal(|bytes| bytes[8 + 136] -= 1).contains("longer than the table says"));
    assert!(refusal(|bytes| bytes[8 + 139] = 0xff).contains("limit of 200 times"));
    assert!(refusal(|bytes| bytes[0] = b'[').contains("not a ChessBase archive"));
    assert!(with_members_named("new", "2cbh").refusal("cbv").contains("newer 2CBH"));
    assert!(with_members_named("book", "ctg").refusal("cbv").contains("no base of games"));
}

#[test]
fn a_changed_byte_in_an_archive_is_noticed() {
    let sample = SampleBase::new().changed("cbv", |bytes| bytes[FIRST_BLOCK + 5 + 46 + 31] = 9);
    assert!(sample.convert("cbv").expect("games").faults[0].contains("checksum"));
}

#[test]
fn a_conversion_can_be_stopped() {
    let sample = SampleBase::new();
    let base = ChessBase::at(&sample.path("cbv")).ok().flatten().expect("an archive");
    let outcome = base.convert((Format::Pgn, None), &mut Vec::new(), &mut |_| ControlFlow::Break(()));
    assert!(outcome.is_err_and(|error| error.to_string().ends_with("was stopped")));
}
