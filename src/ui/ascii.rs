//! The pure ASCII mode, applied to the finished frame.

use ratatui::buffer::Buffer;
use unicode_normalization::UnicodeNormalization;

pub(super) fn restrict(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let symbol = cell.symbol().chars().next().unwrap_or(' ');
        cell.set_char(stand_in(symbol));
    }
}

fn stand_in(symbol: char) -> char {
    match crate::text::plain_typography(symbol) {
        '─' => '-',
        '═' | '━' => '=',
        '│' | '║' | '├' => '|',
        '└' => '`',
        '\u{2500}'..='\u{257f}' => '+',
        '▁'..='▂' => '_',
        '░' | '·' | '…' => '.',
        '\u{2580}'..='\u{259f}' => '#',
        '•' | '●' => '*',
        '○' => 'o',
        '←' | '◂' | '⏎' => '<',
        '→' | '▸' => '>',
        '↑' => '^',
        '↓' => 'v',
        '↗' | '↙' => '/',
        '↖' | '↘' => '\\',
        other => other.nfd().next().filter(char::is_ascii).unwrap_or('?'),
    }
}
