//! Carries out the effects of `app::coach`.

use super::Context;
use crate::app::coach::CoachEffect;

#[derive(Default)]
pub(super) struct Worker {}

impl Worker {
    pub fn run(&mut self, effect: CoachEffect, _: &Context) {
        match effect {}
    }
}
