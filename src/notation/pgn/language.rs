//! The piece letters of European languages.

use crate::chess::PieceKind;

#[derive(PartialEq, Eq)]
pub(super) struct Language {
    pub name: &'static str,
    /// For the king, queen, rook, bishop, knight and pawn. Spaces part the spellings of one piece.
    letters: [&'static str; 6],
    /// The one-letter ASCII spellings again, by byte.
    by_byte: [Option<PieceKind>; 256],
}

const KINDS: [PieceKind; 6] =
    [PieceKind::King, PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight, PieceKind::Pawn];

pub(super) static ENGLISH: Language = Language::new("English", ["K k", "Q q", "R r", "B", "N n", ""]);

/// Where a game can be read in two of these, the earlier is taken. Russian text often has Latin look-alikes.
pub(super) static OTHERS: [Language; 19] = [
    Language::new("German", ["K", "D", "T", "L", "S", ""]),
    Language::new("French", ["R", "D", "T", "F", "C", ""]),
    Language::new("Spanish or Italian", ["R", "D", "T", "A", "C", ""]),
    Language::new("Portuguese", ["R", "D", "T", "B", "C", ""]),
    Language::new("Dutch", ["K", "D", "T", "L", "P", ""]),
    Language::new("English, with P for a pawn", ["K", "Q", "R", "B", "N", "P"]),
    Language::new("Polish", ["K", "H", "W", "G", "S", ""]),
    Language::new("Czech", ["K", "D", "V", "S", "J", ""]),
    Language::new("Hungarian", ["K", "V", "B", "F", "H", ""]),
    Language::new("Romanian", ["R", "D", "T", "N", "C", ""]),
    Language::new("Finnish", ["K", "D", "T", "L", "R", ""]),
    Language::new("Icelandic", ["K", "D", "H", "B", "R", ""]),
    Language::new("Estonian", ["K", "L", "V", "O", "R", ""]),
    Language::new("Turkish", ["Ş", "V", "K", "F", "A", ""]),
    Language::new("Russian", ["Кр Kp Кp Kр", "Ф", "Л", "С C", "К K", ""]),
    Language::new("Ukrainian", ["Кр Kp Кp Kр", "Ф", "Т T", "С C", "К K", ""]),
    Language::new("Bulgarian", ["Ц", "Д", "Т", "О", "К", ""]),
    Language::new("Serbian", ["К", "Д", "Т", "Л", "С", ""]),
    Language::new("Greek", ["Ρ", "Β", "Π", "Α", "Ι", ""]),
];

impl Language {
    const fn new(name: &'static str, letters: [&'static str; 6]) -> Language {
        let (mut by_byte, mut piece) = ([None; 256], 0);
        while piece < letters.len() {
            let (bytes, mut at) = (letters[piece].as_bytes(), 0);
            while at < bytes.len() {
                if (at == 0 || bytes[at - 1] == b' ') && (at + 1 == bytes.len() || bytes[at + 1] == b' ') {
                    by_byte[bytes[at] as usize] = Some(KINDS[piece]);
                }
                at += 1;
            }
            piece += 1;
        }
        Language { name, letters, by_byte }
    }

    #[inline(always)]
    pub fn kind_of(&self, byte: u8) -> Option<PieceKind> {
        self.by_byte[usize::from(byte)]
    }

    /// The piece whose letter or figurine `text` starts with, and the length of that.
    pub fn piece_at(&self, text: &str) -> Option<(PieceKind, usize)> {
        let first = text.chars().next()?;
        let figurine = PieceKind::from_letter(first).filter(|_| !first.is_ascii()).map(|kind| (kind, first.len_utf8()));
        let spellings =
            KINDS.into_iter().zip(self.letters).flat_map(|(kind, all)| all.split(' ').map(move |one| (kind, one)));
        let mut found = spellings.filter(|(_, spelling)| !spelling.is_empty() && text.starts_with(spelling));
        // The king comes first, so `Кр` is tried before `К`.
        figurine.or_else(|| found.next().map(|(kind, spelling)| (kind, spelling.len())))
    }

    pub fn names_pawns(&self) -> bool {
        !self.letters[5].is_empty()
    }
}
