//! `diagram` and `print`. The files that they write are taken apart and read.

use std::collections::HashMap;
use std::fs;
use std::io::Read;

use crate::sandbox::{Sandbox, in_project};

const PUZZLES: &str = "PuzzleId,FEN,Moves,Rating,Themes
a,k7/8/1K6/8/8/8/8/7R b - - 0 1,a8b8 h1h8,600,mateIn1
b,r3k3/8/8/3N4/8/8/7p/7K b - - 0 1,a8a7 h1h2,1500,endgame
";

fn opera() -> String {
    fs::read_to_string(in_project("assets/games/opera.pgn")).expect("a built-in game")
}

#[track_caller]
fn written(sandbox: &Sandbox, command: &str) -> Vec<u8> {
    let words = shlex::split(command).expect("balanced quotes");
    let run = sandbox.run(&Vec::from_iter(words.iter().map(String::as_str)));
    assert!(run.status == 0 && run.err.is_empty(), "{run:?}");
    fs::read(sandbox.path().join(words.last().expect("the output's name"))).expect("the output")
}

/// A PDF's objects by number, found through its cross-reference table. Each byte is held as the character of that code.
struct Pdf(HashMap<usize, String>);

impl Pdf {
    fn read(bytes: &[u8]) -> Pdf {
        let text = |bytes: &[u8]| String::from_iter(bytes.iter().map(|&byte| char::from(byte)));
        let table: usize =
            text(&bytes[bytes.len() - 30..]).lines().rev().nth(1).expect("an end").parse().expect("a place");
        let rows = text(&bytes[table..]);
        let starts = rows.lines().skip(3).map_while(|row| row.strip_suffix(" 00000 n")?.parse::<usize>().ok());
        let objects = (1..).zip(starts).map(|(number, start)| {
            assert!(bytes[start..].starts_with(format!("{number} 0 obj").as_bytes()), "object {number} is misplaced");
            let object = &bytes[start..][..memchr::memmem::find(&bytes[start..], b"\nendobj").expect("an end")];
            let mut stream = Vec::new();
            match memchr::memmem::find(object, b"stream\n") {
                Some(head) if text(&object[..head]).contains("FlateDecode") => {
                    flate2::read::ZlibDecoder::new(&object[head + 7..]).read_to_end(&mut stream).expect("a stream");
                    (number, text(&stream))
                }
                _ => (number, text(object)),
            }
        });
        Pdf(objects.collect())
    }

    fn follow(&self, object: &str, key: &str) -> &str {
        let number = object.split_once(key).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        &self.0[&number.expect(key)]
    }

    fn pages(&self) -> Vec<&str> {
        let mut pages = Vec::from_iter(self.0.iter().filter(|(_, object)| object.contains("/Type /Page\n")));
        pages.sort();
        pages.into_iter().map(|(_, page)| page.as_str()).collect()
    }

    /// The character of each code of a font, as a viewer finds it when text is copied.
    fn characters(&self, page: &str, font: &str) -> HashMap<u32, char> {
        let map = self.follow(self.follow(self.follow(page, "/Resources"), font), "/ToUnicode");
        let pair = |line: &str| {
            let (code, symbol) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
            Some((u32::from_str_radix(code, 16).ok()?, char::from_u32(u32::from_str_radix(symbol, 16).ok()?)?))
        };
        map.lines().filter_map(pair).collect()
    }

    /// The text of each page, with a space for each line's end.
    fn text(&self) -> Vec<String> {
        let page_text = |page: &str| {
            let (mut text, mut characters) = (String::new(), HashMap::new());
            for operation in self.follow(page, "/Contents").split('\n') {
                if operation.ends_with(" Tf") {
                    characters = self.characters(page, &operation[..3]);
                } else if operation.ends_with(" TJ") {
                    let bytes = string_bytes(operation);
                    text.extend(bytes.chunks(2).map(|code| characters[&(code[0] << 8 | code[1])]));
                } else if operation == "ET" {
                    text.push(' ');
                }
            }
            text
        };
        self.pages().into_iter().map(page_text).collect()
    }
}

/// The bytes of all the strings in an operation, whether they are written `(with \101scapes)` or `<in hex>`.
fn string_bytes(operation: &str) -> Vec<u32> {
    let (mut bytes, mut symbols, mut depth) = (Vec::new(), operation.chars(), 0);
    while let Some(symbol) = symbols.next() {
        match (symbol, depth) {
            ('<', 0) => {
                let digits = Vec::from_iter(symbols.by_ref().map_while(|digit| digit.to_digit(16)));
                bytes.extend(digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]));
            }
            ('(', 0) => depth = 1,
            (')', 1) => depth = 0,
            (_, 0) => {}
            ('\\', _) => bytes.push(match symbols.next().expect("an escape") {
                'b' => 8,
                't' => 9,
                'n' => 10,
                'f' => 12,
                'r' => 13,
                first @ '0'..='3' => {
                    let digits = String::from_iter([first].into_iter().chain(symbols.by_ref().take(2)));
                    u32::from_str_radix(&digits, 8).expect("octal")
                }
                other => other.into(),
            }),
            _ => {
                depth += i32::from(symbol == '(') - i32::from(symbol == ')');
                bytes.push(symbol.into());
            }
        }
    }
    bytes
}

#[test]
fn a_png_has_the_size_asked_for_and_the_pieces_where_the_flipped_board_puts_them() {
    let png = written(&Sandbox::new(), r#"diagram --moves "e4" --flip --size 400 -o board.PNG"#);
    let picture = tiny_skia::Pixmap::decode_png(&png).expect("a PNG");
    let red_at = |column: u32, row: u32| picture.pixel(column * 50 + 25, row * 50 + 30).expect("a pixel").red();
    assert_eq!((picture.width(), picture.height()), (400, 400));
    assert!(red_at(3, 3) == 255 && red_at(3, 1) < 255 && red_at(3, 6) < 60, "e4 is white, e2 empty and e7 black");
}

#[test]
fn an_svg_has_the_arrow_of_the_chosen_half_move_alone() {
    let sandbox = Sandbox::with("in.pgn", "1. e4 {[%cal Rd1h5]} e5 *");
    let svg =
        |flags: &str| String::from_utf8(written(&sandbox, &format!("diagram in.pgn {flags} -o a.svg"))).expect("text");
    let (first, last) = (svg("--ply 1"), svg(""));
    assert!(first.contains("pawn e7") && last.contains("pawn e5") && !last.contains("pawn e7"));
    assert_eq!(first.matches("<path").count(), last.matches("<path").count() + 1);
}

#[test]
fn a_diagram_of_a_move_that_the_game_lacks_is_refused() {
    let run = Sandbox::new().run(&["diagram", "--moves", "e4", "--ply", "2", "-o", "a.svg"]);
    assert_eq!((run.status, run.err.as_str()), (1, "--ply: The game has only 1 half-move\n"));
}

#[test]
fn a_name_with_no_known_extension_is_wrong_usage() {
    let sandbox = Sandbox::with("in.pgn", opera());
    for (command, hint) in [("diagram", ".svg or .png"), ("print", ".pdf or .html")] {
        let run = sandbox.run(&[command, "in.pgn", "-o", "in.pgn"]);
        assert!(run.status == 2 && run.err.contains(hint), "{run:?}");
    }
    assert_eq!(sandbox.read("in.pgn"), opera());
}

#[test]
fn a_pdf_holds_the_games_words_in_latin_greek_and_cyrillic() {
    let sandbox = Sandbox::with("in.pgn", r#"[White "Réti"][Black "Таль"] 1. Nf3 {Καλή (κίνηση)\ [%clk 0:01:00]} 1-0"#);
    let text = Pdf::read(&written(&sandbox, "print in.pgn -o out.pdf")).text().concat();
    assert!(text.starts_with("Réti – Таль ") && text.contains(" 1.Nf3 "), "{text}");
    assert!(text.contains(r" Καλή (κίνηση)\ 1–0 "), "{text}");
}

#[test]
fn a_character_that_the_font_lacks_is_named() {
    let run = Sandbox::with("in.pgn", r#"[White "丁"] 1. d4 *"#).run(&["print", "in.pgn", "-o", "out.pdf"]);
    assert!(run.status == 0 && run.err.starts_with("out.pdf: The font lacks 丁 (U+4E01)"), "{run:?}");
}

#[test]
fn the_paper_sets_the_size_of_the_pages() {
    let sandbox = Sandbox::with("in.pgn", opera());
    for (flag, size) in [("", "[0 0 595.28 841.89]"), ("--paper Letter", "[0 0 612 792]")] {
        assert!(Pdf::read(&written(&sandbox, &format!("print in.pgn {flag} -o out.pdf"))).pages()[0].contains(size));
    }
}

#[test]
fn a_sheet_has_a_title_and_a_line_for_the_name_and_its_answers_apart() {
    let sandbox = Sandbox::with("in.csv", PUZZLES);
    let pdf = written(&sandbox, "print in.csv --exercises --max-rating 900 --title Mates -o out.pdf");
    let [sheet, answers] = &Pdf::read(&pdf).text()[..] else { panic!("two pages") };
    assert!(sheet.starts_with("Mates Name 1 White to move ") && !sheet.contains("Rh8"), "{sheet}");
    assert_eq!(answers, "Answers Mates 2.Rh8# 1) Puzzle a 2 ");
}

#[test]
fn what_users_wrote_stays_text_in_html() {
    let attack = "</title></script><img src=x onerror=alert(1)>&lt;'";
    let pgn =
        format!(r#"[White "{attack}"][Event "{attack}"][Annotator "{attack}"] {{{attack}}} 1. e4 {{Nf3{attack}}} *"#);
    let sandbox = Sandbox::with("in.pgn", pgn);
    for flags in [String::new(), format!(r#"--title "{attack}""#), format!(r#"--exercises --title "{attack}""#)] {
        let html = String::from_utf8(written(&sandbox, &format!("print in.pgn {flags} -o out.html"))).expect("text");
        assert!(html.contains("&lt;img src=x onerror=alert(1)&gt;&amp;lt;'") && !html.contains("<img"));
        assert_eq!([html.matches("</title>").count(), html.matches("</script>").count()], [1, 1]);
    }
}

#[test]
fn each_move_in_html_carries_its_position_and_names_the_one_before() {
    let sandbox = Sandbox::with("in.pgn", "1. e4 (1. d4 d5) f5 2. Qh5+ *");
    let html = String::from_utf8(written(&sandbox, "print in.pgn -o out.html")).expect("text");
    let moves = Vec::from_iter(html.split("<span class=m data-b=").skip(1).filter_map(|rest| rest.split('>').next()));
    let links = Vec::from_iter(moves.iter().filter_map(|data| Some(&data.split_once("data-p=")?.1[..1])));
    assert_eq!(links, ["0", "0", "2", "1", "4"]);
    assert_eq!(moves[4], "rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR data-p=4 data-m=d1h5 data-k=e8");
}

#[test]
fn html_refers_to_nothing_outside_itself() {
    let html = String::from_utf8(written(&Sandbox::with("in.pgn", opera()), "print in.pgn -o out.html")).expect("text");
    assert!(!["src=", "url(", "@import", "<link"].iter().any(|reference| html.contains(reference)));
    for target in html.split("href=").skip(1).filter_map(|rest| rest.split(' ').next()) {
        let id = target.strip_prefix('#').expect("a place in the page");
        assert!(html.contains(&format!("id={id}>")) || html.contains(&format!("id={id} ")), "{id}");
    }
}

#[test]
fn a_broken_game_is_named_and_the_others_are_printed() {
    let sandbox = Sandbox::with("in.pgn", "[White \"Ann\"]\n\n1. e5 *\n\n[White \"Ben\"]\n\n1. e4 *\n");
    let run = sandbox.run(&["print", "in.pgn", "-o", "out.html"]);
    assert!(run.status == 1 && run.err.starts_with("in.pgn:3: ") && run.err.ends_with("left out\n"), "{run:?}");
    assert!(sandbox.read("out.html").contains("<h2>Ben</h2>"));
}

#[test]
fn an_old_printout_stays_when_there_is_nothing_to_print() {
    let sandbox = Sandbox::with("out.pdf", "old");
    sandbox.write("in.pgn", "1. e4 e5 1-0");
    for (flag, cause) in [("--exercises", "There are no exercises"), ("--game=2", "no game 2")] {
        let run = sandbox.run(&["print", "in.pgn", flag, "-o", "out.pdf"]);
        assert!(run.status == 1 && run.err.contains(cause), "{run:?}");
        assert_eq!(sandbox.read("out.pdf"), "old");
    }
}

#[test]
fn five_hundred_games_print_in_little_memory() {
    let sandbox = Sandbox::with("in.pgn", (opera() + "\n").repeat(500)).capped_at(24);
    let html = String::from_utf8(written(&sandbox, "print in.pgn -o out.html")).expect("text");
    assert_eq!(html.matches("<section class=game").count(), 500);
    let pdf = Pdf::read(&written(&sandbox, "print in.pgn -o out.pdf"));
    assert_eq!(pdf.0.values().filter(|object| object.contains("/Dest")).count(), 500);
}
