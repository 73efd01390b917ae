//! Network games between real processes. Everything listens on, and connects to, loopback.
#![cfg(unix)]

#[path = "../terminal/driver.rs"]
mod driver;
mod games;
mod interruptions;
mod plain;
mod player;
mod proxy;
mod refusals;
