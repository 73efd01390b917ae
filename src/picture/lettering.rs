//! The few characters that a board carries, as pen strokes, so that a picture needs no font.

use tiny_skia::Path;

use super::shape::outline;

/// The strokes of a file's letter, a rank's digit, `?` or `!`. They are 6 wide, from 0, and a digit is 10 high, from 0.
pub(super) fn strokes(symbol: char) -> Option<Path> {
    Some(outline(match symbol {
        'a' => "M0.8 3.6 Q5.5 1.6 5.5 5.5 V10 M5.5 6 Q0.3 5.8 0.3 8.2 Q0.6 11.4 5.5 8.6",
        'b' => "M0.4 0 V10 M0.4 4.6 C7.6 -0.4 7.6 13.4 0.4 8.6",
        'c' => "M5.3 3.6 C-1.2 0.6 -1.2 12.4 5.3 9.4",
        'd' => "M5.6 0 V10 M5.6 4.6 C-1.6 -0.4 -1.6 13.4 5.6 8.6",
        'e' => "M0.3 6.3 H5.7 C5.7 1.9 0.3 1.9 0.3 6.5 Q0.4 11.2 5.3 9.4",
        'f' => "M5.2 0.1 Q2.4 -0.4 2.4 2.4 V10 M0.6 3.6 H5",
        'g' => "M5.6 3 V9.6 Q5.4 13.8 0.9 12.2 M5.6 4.4 C-1.6 -0.2 -1.6 12.6 5.6 8",
        'h' => "M0.5 0 V10 M0.5 4.8 Q5.5 0.8 5.5 5.6 V10",
        '1' => "M1 1.8 L3.6 0 V10",
        '2' => "M0.5 1 C4 -1.6 7.6 1.6 4.4 5.4 L0.4 10 H5.8",
        '3' => "M0.6 0.6 C6.4 -1.8 7 4.6 2.4 4.7 C7.6 4.8 6.6 12 0.3 9.3",
        '4' => "M4.6 10 V0 L0 7 H6.2",
        '5' => "M5.3 0 H1 L0.8 4.3 C7.6 2 7.4 12.2 0.4 9.4",
        '6' => "M5.2 0.3 Q0.3 -0.8 0.3 5.8 C0.3 11.6 5.8 11 5.8 7 C5.8 3.4 1.6 3.2 0.4 5.8",
        '7' => "M0.3 0 H5.7 L2.2 10",
        '8' => "O3 2.3 2.3 O3 7.3 2.7",
        '?' => "M0.7 1.3 C2 -1 6 -0.2 5.4 2.6 C5 4.2 3 4.2 3 6.2 M3 9.7 V9.9",
        '!' => "M3 0 V6.2 M3 9.7 V9.9",
        _ => return None,
    }))
}
