//! Network games between real processes. Everything listens on, and connects to, 127.0.0.1.
#![cfg(unix)]

#[path = "../terminal/driver.rs"]
mod driver;
mod games;
mod player;
mod proxy;
mod refusals;
