//! Fetching, logging in and playing, against a stand-in for both sites. Everything stays on loopback.
#![cfg(unix)]

mod account;
mod faults;
mod games;
mod links;
mod plain;
mod puzzles;
mod stand_in;
mod user;
