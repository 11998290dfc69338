//! What one guess gains, in bits, when the candidates have weights.

use crate::strategy::logarithm::{BIT, Interpolated};

/// The bits that saving a guess is worth. A win saves at least one.
const GUESS_BITS: f64 = 1.5;

/// Without these low bits a sum of logarithms fits an `i64`, which converts in one instruction.
const SPARE_BITS: u32 = 16;

/// Turns weights into bits, for one set of candidates.
pub struct Gain {
    log: &'static Interpolated,
    whole: f64,
    at_stake: u128,
}

impl Gain {
    pub fn new(weights: &[u32]) -> Self {
        let (log, whole) = (Interpolated::get(), weights.iter().sum::<u32>());
        Self { log, whole: whole.into(), at_stake: log.n_log_n(whole) }
    }

    /// The entropy of a reply whose parts have these weights.
    #[inline]
    pub fn entropy(&self, parts: &[u32]) -> f64 {
        let left: u128 = parts.iter().map(|&part| self.log.n_log_n(part)).sum();
        let bit = self.whole * BIT / f64::from(1 << SPARE_BITS);
        (self.at_stake.saturating_sub(left) >> SPARE_BITS) as i64 as f64 / bit
    }

    /// The worth of saving a guess in games of this weight.
    #[inline]
    pub fn saving(&self, weight: f64) -> f64 {
        GUESS_BITS * weight / self.whole
    }
}
