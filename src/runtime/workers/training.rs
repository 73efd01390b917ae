//! Carries out the effects of `app::training`.

use super::Context;
use crate::app::training::TrainingEffect;

#[derive(Default)]
pub(super) struct Worker {}

impl Worker {
    pub fn run(&mut self, effect: TrainingEffect, _: &Context) {
        match effect {}
    }
}
