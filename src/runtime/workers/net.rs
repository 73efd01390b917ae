//! Carries out the effects of `app::net`.

use super::Context;
use crate::app::net::NetEffect;

#[derive(Default)]
pub(super) struct Worker {}

impl Worker {
    pub fn run(&mut self, effect: NetEffect, _: &Context) {
        match effect {}
    }
}
