//! The middlegame and endgame value of each feature.

use super::terms::*;

pub const WEIGHTS: [(i16, i16); WEIGHT_COUNT] = {
    let mut weights = [(0, 0); WEIGHT_COUNT];
    let mut index = 0;
    while index < 112 {
        if index < 5 {
            let value = [100, 310, 320, 500, 950][index];
            weights[MATERIAL.start + index] = (value, value);
        }
        if index < 32 {
            let rank = (index % 8) as i16;
            weights[PASSED.start + index] = (rank * rank, 2 * rank * rank);
        }
        let squares = (index % 28) as i16 - 5;
        weights[MOBILITY.start + index] = (3 * squares, 3 * squares);
        index += 1;
    }
    weights
};
