//! A job that is missing from the runtime's table compiles, and fails only when a user starts it.

use crate::paths::is_within;
use crate::source::{PROGRAM, SourceFile, assert_allows, assert_finds, assert_program_keeps};

const TABLE_FILE: &str = "runtime/jobs/mod.rs";

/// Returns the name that stands before each `=>` in the call of `jobs!`.
fn listed_jobs() -> Vec<&'static str> {
    let tokens = &PROGRAM.iter().find(|file| file.name == TABLE_FILE).expect("the file of the table").tokens;
    let start = tokens.windows(3).position(|run| run == ["jobs", "!", "{"]).expect("the table");
    let mut depth = 0;
    let length = tokens[start..].iter().position(|&token| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        token == "}" && depth == 0
    });
    let table = &tokens[start..start + length.expect("the end of the table")];
    table.windows(3).filter(|run| run[1..] == ["=", ">"]).map(|run| run[0]).collect()
}

/// Returns the name that follows each `Job for`.
fn declared_jobs(file: &SourceFile) -> Vec<&'static str> {
    if !is_within(&file.module, "crate::app") {
        return Vec::new();
    }
    file.tokens.windows(3).filter(|run| run[..2] == ["Job", "for"]).map(|run| run[2]).collect()
}

fn unlisted_jobs(file: &SourceFile) -> Vec<String> {
    let unlisted = declared_jobs(file).into_iter().filter(|job| !listed_jobs().contains(job));
    unlisted.map(|job| format!("{job} is missing from jobs! in src/{TABLE_FILE}")).collect()
}

#[test]
fn every_job_is_in_the_runtimes_table() {
    assert_program_keeps(unlisted_jobs);
}

/// Jobs are matched by name, so a job could otherwise hide behind the row of another of the same name.
#[test]
fn the_table_has_as_many_rows_as_there_are_jobs() {
    assert_eq!(listed_jobs().len(), PROGRAM.iter().flat_map(declared_jobs).count());
}

#[test]
fn a_job_that_is_not_in_the_table_is_found() {
    assert_finds(unlisted_jobs, "app/features/tabs/mod.rs", "impl Job for Forgotten {}", "Forgotten is missing");
}

#[test]
fn a_job_that_is_in_the_table_is_allowed() {
    assert_allows(unlisted_jobs, "app/features/files/jobs.rs", "impl Job for SaveGame {}");
}
