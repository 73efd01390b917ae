//! Cuts Rust source into words and symbols. Unlike a parser, this also sees what stands inside a macro's call.

/// Returns the words and single symbols of `source`, without its comments and literals. `::` is one symbol.
pub fn tokens(source: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let through = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let hashes = rest[word..].len() - rest[word..].trim_start_matches('#').len();
        let (length, is_code) = if rest.starts_with("//") {
            (through(0, "\n"), false)
        } else if rest.starts_with("/*") {
            (through(0, "*/"), false)
        } else if matches!(&rest[..word], "r" | "br") && rest[word + hashes..].starts_with('"') {
            (through(word + hashes + 1, &format!("\"{}", "#".repeat(hashes))), false)
        } else if first == '"' || rest.starts_with("'\\") || first == '\'' && rest.chars().nth(2) == Some('\'') {
            (quoted_length(rest, first), false)
        } else {
            (if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) }, true)
        };
        if is_code {
            tokens.push(&rest[..length]);
        }
        rest = rest[length..].trim_start();
    }
    tokens
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut symbols = text.char_indices().skip(1);
    while let Some((at, symbol)) = symbols.next() {
        if symbol == quote {
            return at + 1;
        } else if symbol == '\\' {
            symbols.next();
        }
    }
    text.len()
}

/// Drops each item under `#[cfg(test)]`, and adds the names of such modules to `test_modules`.
pub fn without_tests<'a>(tokens: &[&'a str], test_modules: &mut Vec<&'a str>) -> Vec<&'a str> {
    let (mut kept, mut rest) = (Vec::new(), tokens);
    while let [first, others @ ..] = rest {
        let (["#", "[", "cfg", "(", "test", ")", "]", item @ ..]
        | ["#", "[", "cfg", "(", "all", "(", "test", ",", _, ")", ")", "]", item @ ..]) = rest
        else {
            kept.push(*first);
            rest = others;
            continue;
        };
        let mut depth = 0;
        let is_last = |token: &&str| {
            depth += i32::from(matches!(*token, "{" | "[" | "(")) - i32::from(matches!(*token, "}" | "]" | ")"));
            depth <= 0 && matches!(*token, "}" | ";")
        };
        let (item, after) = item.split_at(item.iter().position(is_last).map_or(item.len(), |last| last + 1));
        if let [.., "mod", name, ";"] = item {
            test_modules.push(name);
        }
        rest = after;
    }
    kept
}
