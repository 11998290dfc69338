//! The weights of one puzzle's answers.

use crate::words::fingerprint;

pub(super) struct Weighing {
    /// By row of the matrix.
    pub weights: Vec<u32>,
    pub fingerprint: String,
}

impl Weighing {
    pub fn new(weights: Vec<u32>) -> Self {
        let fingerprint = fingerprint(weights.iter().map(u32::to_string));
        Self { weights, fingerprint }
    }
}
