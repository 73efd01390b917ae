//! Lessons, drills and their schedule.
