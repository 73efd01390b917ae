use super::*;
use crate::notation::pgn::Splitter;

fn page(name: &str) -> CodePage {
    name.parse().expect("a code page")
}

fn written_in(name: &str, text: &str) -> Vec<u8> {
    let (bytes, _, has_lost) = page(name).0.encode(text);
    assert!(!has_lost, "{name} cannot hold {text}");
    bytes.into_owned()
}

#[track_caller]
fn assert_recognised(name: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(decode(&written_in(name, text)), *text);
    }
}

#[test]
fn names_and_comments_tell_their_code_page() {
    assert_recognised("1250", &["[White \"Dvořák\"]", "[White \"Gligorić\"]", "[Site \"Łódź\"]", "{białe wygrywają}"]);
    assert_recognised("1251", &["[White \"Каспаров, Гарри\"]", "{и белые выиграли}"]);
    assert_recognised("1252", &["[White \"Ólafsson, Friðrik\"]", "{Déjà vu, größer als gedacht}"]);
    assert_recognised("1253", &["{καλή κίνηση}"]);
    assert_recognised("1254", &["{Beyaz kazanır, çünkü siyah şah açıkta}"]);
    assert_recognised("koi8-r", &["{лучше было}"]);
    assert_recognised("shift_jis", &["{白のマスが弱い。}", "{ソフト}"]);
    assert_recognised("gbk", &["{白方优势}"]);
    assert_recognised("euc-kr", &["{백이 유리하다}"]);
}

#[test]
fn one_short_word_is_not_taken_for_a_rare_code_page() {
    assert_recognised("1252", &["[Site \"Tromsø\"]", "[Site \"Forlì\"]", "[White \"Loïc\"]", "{«bon»}", "{café}"]);
    assert_recognised("1251", &["[White \"Иван\"]", "[Site \"СССР\"]", "{мат}"]);
}

#[test]
fn a_french_ending_is_not_taken_for_czech_or_polish() {
    assert_recognised("1252", &["[White \"Hélène\"]", "[Site \"Liège\"] [Black \"Irène, A\"]", "{Fête des pièces}"]);
    assert_recognised("1250", &["[White \"Kučera\"]", "[White \"Vlček\"]", "[White \"Dvořák\"] {konečne}"]);
}

#[test]
fn a_polish_name_is_not_taken_for_a_spanish_one() {
    assert_recognised("1250", &["[White \"Kempiński\"]", "[Site \"Poznań\"] [White \"Miętkiewicz, Paweł\"]"]);
    assert_recognised("1252", &["[White \"Peña\"]", "[Site \"Logroño\"] [White \"Ibáñez\"]", "{mañana}"]);
}

#[test]
fn a_letter_that_comes_again_is_no_more_evidence() {
    assert_recognised("1252", &["[Site \"Tromsø\"] [White \"Møller\"] [Black \"Møller\"]"]);
}

#[test]
fn chess_notation_is_not_taken_for_a_language() {
    assert_recognised("1252", &["2. e4×d5 ± 2…Dd8×d5² ½–½", "1.\u{a0}e4\u{a0}e5\u{a0}2.\u{a0}Sf3\u{a0}Sc6 ½-½"]);
    assert_recognised("1251", &["1. Кf3", "2. Ф:d5", "1. Кf3 Кf6 2. Фd2 Лe1 3. Крh1 Сb5 4. Сc4 Кc6 5. Кc3"]);
}

#[test]
fn names_never_outvote_the_moves() {
    assert_recognised("1252", &["[White \"Hélène\"] 1. e4 ½-½", "1. e4 ± {«bon» café}"]);
    assert_recognised("1251", &["{Сочи Сочи Иван} 1. Кf3"]);
}

#[test]
fn utf8_lines_in_an_older_game_are_kept() {
    let bytes = [written_in("1251", "[White \"Каспаров\"]\n"), "{très 好}\n".into()].concat();
    assert_eq!(decode(&bytes), "[White \"Каспаров\"]\n{très 好}\n");
}

#[test]
fn a_whole_file_reads_alike_with_any_mark_or_none() {
    for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be] {
        for text in ["one é\ntwo", "\u{feff}one é\ntwo", "\u{feff}\u{feff}one é\n\u{feff}two"] {
            let bytes = encoding.encode(text).expect("Unicode");
            assert_eq!(read_text(bytes.as_slice()).ok().as_deref(), Some("one é\ntwo"), "{encoding:?}");
        }
    }
}

#[test]
fn text_is_encoded_only_if_it_would_read_back() {
    let western = Encoding::Other(page("latin1"));
    assert_eq!(western.encode("Köln"), Some(b"K\xf6ln".to_vec()));
    assert_eq!((western.encode("Łódź"), western.encode("Ã©")), (None, None));
}

#[test]
fn a_code_page_has_its_usual_names() {
    for (names, meant) in [
        (&["Windows-1250", "cp1250", "1250", "win1250", "windows 1250"][..], "windows-1250"),
        (&["latin-1", "ISO-8859-1", "iso8859_1"], "windows-1252"),
        (&["Shift_JIS", "sjis", "cp932"], "Shift_JIS"),
        (&["cp866"], "IBM866"),
        (&["UTF8", "utf-16le"], "UTF-8"),
    ] {
        names.iter().for_each(|name| assert_eq!(page(name).name(), meant));
    }
    assert!(["", "klingon", "cp437", "iso-2022-jp"].iter().all(|name| name.parse::<CodePage>().is_err()));
}

#[test]
fn half_a_character_is_never_taken_for_a_brace_or_a_backslash() {
    // The second bytes of マ, 本, 表, ー and ゾ are }, {, \, [ and ].
    let heading = "{白のマスが弱い。 1-0 日本}\n[White \"代表\"] [Black \"ゾーン\"]\n\n";
    let game =
        format!("{heading}1. e4 {{このマスは弱い; 0-1\n[Event \"日本\"] {}}} e5 *", "白のマスが弱い\n".repeat(500));
    let file = [written_in("shift_jis", &game), "[White \"B\"] 1. d4 {好。} *".into(), written_in("shift_jis", &game)];
    let games = Splitter::new(file.join(&b"\n\n"[..]).as_slice()).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let games = games.expect("bytes in memory");
    assert!(games.iter().map(|game| &game.bytes).eq(&file));
    let (first, walked) = (&games[0], games[0].walk(&mut ()));
    assert_eq!((walked.plies, walked.problem), (2, None));
    assert_eq!(Vec::from_iter(first.tags().map(|tag| tag.1)), ["代表", "ゾーン"]);
    assert_eq!(first.head_comment(), "白のマスが弱い。 1-0 日本");
}
