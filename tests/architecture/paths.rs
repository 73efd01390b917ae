//! Finds what a file refers to, however it is spelled.

use std::collections::HashMap;

/// Returns every path in `tokens`, the code of `module`, in full: `a::{b, c}` is spelled out, `self` and `super` are
/// followed from `crate`, and a name that a `use` brings in stands for what it names.
pub fn paths(module: &str, tokens: &[&str]) -> Vec<String> {
    let mut reader = Reader { rest: tokens, module: module.into(), paths: Vec::new(), imports: HashMap::new() };
    reader.block();
    let in_full = |path: &String| {
        let (first, rest) = path.split_at(path.find("::").unwrap_or(path.len()));
        if tokens.windows(2).any(|run| run == ["mod", first]) {
            return format!("{module}::{path}");
        }
        match reader.imports.get(first) {
            // After `use memchr::memchr`, a path that starts with that name still means the crate.
            Some(import) if !is_within(import, first) => format!("{import}{rest}"),
            _ => path.clone(),
        }
    };
    reader.paths.iter().map(in_full).collect()
}

/// Returns whether `path` is `module` or something in it.
pub fn is_within(path: &str, module: &str) -> bool {
    path.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Returns the name that follows `module` in `path`.
pub fn child_of<'a>(module: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(module)?.strip_prefix("::")?.split("::").next()
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

struct Reader<'a> {
    rest: &'a [&'a str],
    /// The module that `rest` starts in, which is deeper than the file's inside `mod name { }`.
    module: String,
    paths: Vec<String>,
    /// What each name that a `use` brings in stands for.
    imports: HashMap<String, String>,
}

impl Reader<'_> {
    /// Reads through the `}` that closes the block.
    fn block(&mut self) {
        loop {
            match self.rest {
                [] => return,
                ["}", rest @ ..] => return self.rest = rest,
                ["{", rest @ ..] => {
                    self.rest = rest;
                    self.block();
                }
                ["mod", name, "{", rest @ ..] => {
                    let outer = self.module.clone();
                    (self.rest, self.module) = (rest, format!("{outer}::{name}"));
                    self.block();
                    self.module = outer;
                }
                // A visibility such as `pub(in crate::app)` takes nothing from the module that it names.
                ["pub", "(", "crate" | "super" | "in", rest @ ..] => {
                    self.rest = &rest[rest.iter().position(|&token| token == ")").unwrap_or(0)..];
                }
                ["use", rest @ ..] | ["extern", "crate", rest @ ..] => {
                    self.rest = rest;
                    self.use_tree("");
                }
                [name, "::", next, ..] if is_name(name) && is_name(next) => {
                    let path = self.path("");
                    self.paths.push(path);
                }
                [_, rest @ ..] => self.rest = rest,
            }
        }
    }

    /// Reads the names that continue `prefix`, up to the first token that is neither a name nor `::`.
    fn path(&mut self, prefix: &str) -> String {
        let mut path = String::from(prefix);
        self.rest = self.rest.strip_prefix(&["::"]).unwrap_or(self.rest);
        while let [name, rest @ ..] = self.rest
            && (is_name(name) || *name == "*")
        {
            let base = if path.is_empty() { &self.module } else { &path };
            path = match *name {
                "self" => base.clone(),
                "super" => base.rsplit_once("::").map_or(base.as_str(), |(parent, _)| parent).into(),
                _ if path.is_empty() => String::from(*name),
                _ => format!("{path}::{name}"),
            };
            self.rest = rest;
            let ["::", rest @ ..] = rest else { break };
            self.rest = rest;
        }
        path
    }

    fn use_tree(&mut self, prefix: &str) {
        let path = self.path(prefix);
        let mut name = path.rsplit("::").next().unwrap_or_default();
        match self.rest {
            ["{", ..] => {
                while let ["{" | ",", rest @ ..] = self.rest {
                    self.rest = rest;
                    if !rest.starts_with(&["}"]) {
                        self.use_tree(&path);
                    }
                }
                return self.rest = &self.rest[1..];
            }
            ["as", alias, rest @ ..] => (name, self.rest) = (alias, rest),
            _ => {}
        }
        self.imports.insert(name.into(), path.clone());
        self.paths.push(path);
    }
}

#[cfg(test)]
mod tests {
    use crate::source::SourceFile;

    fn paths_in(source: &'static str) -> Vec<String> {
        SourceFile::new("a/b.rs", source).paths
    }

    #[test]
    fn a_use_tree_is_spelled_out() {
        assert_eq!(paths_in("use std::{fmt, fs::{self, File},};"), ["std::fmt", "std::fs", "std::fs::File"]);
    }

    #[test]
    fn self_and_super_start_from_the_module_that_they_stand_in() {
        let source = "use self::c; use super::super::d; mod inner { use super::e; } fn f() { super::g() }";
        assert_eq!(paths_in(source), ["crate::a::b::c", "crate::d", "crate::a::b::e", "crate::a::g"]);
    }

    #[test]
    fn a_path_may_start_with_a_module_that_the_file_declares() {
        assert_eq!(paths_in("mod core; use core::Tab;"), ["crate::a::b::core::Tab"]);
    }

    #[test]
    fn an_imported_name_stands_for_its_path_under_any_alias() {
        assert_eq!(
            paths_in("use std::time as t; fn f() { t::Instant::now() }"),
            ["std::time", "std::time::Instant::now"]
        );
    }

    #[test]
    fn a_path_in_the_call_of_a_macro_counts() {
        assert_eq!(paths_in("commands! { \"x\" [] => ::std::process::abort; }"), ["std::process::abort"]);
    }

    #[test]
    fn comments_literals_visibilities_and_tests_do_not_count() {
        let source = r##"
            // std::fs
            pub(in crate::a) const TEXT: [&str; 2] = ["std::fs \" std::fs", r#"" std::fs"#];
            #[cfg(test)]
            mod tests { use {std::fs, crate::ui::view}; }
            fn f<'a>() { g('"', "\\"); last::path(); }
        "##;
        assert_eq!(paths_in(source), ["last::path"]);
    }
}
