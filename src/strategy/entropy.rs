//! Entropy, computed in fixed point.
//!
//! A guess that splits N candidates into parts of sizes n has an entropy of
//! (N log₂ N − Σ n log₂ n) / N bits. The logarithms here are integers, so the sum does not depend
//! on the order of its terms or on the platform's maths library, and equal splits always tie.

use std::sync::LazyLock;

/// The number of bits after the binary point.
const FRACTION: u32 = 36;

/// One bit of information.
pub(crate) const BIT: f64 = (1_u64 << FRACTION) as f64;

/// log₂ `n`, rounded down. Squaring a number doubles its logarithm, which shifts out a digit.
fn log2(n: u32) -> u64 {
    let mut log = u64::from(n.ilog2());
    // From 1 to 2, with 63 bits after the point.
    let mut rest = u64::from(n) << (63 - log);
    for _ in 0..FRACTION {
        let square = u128::from(rest).pow(2);
        let digit = (square >> 127) as u64;
        log = log << 1 | digit;
        rest = (square >> (63 + digit)) as u64;
    }
    log
}

/// `n` log₂ `n`, for each `n` up to `most`.
///
/// Only primes are rounded; the other logarithms are sums of theirs. So splits of equal entropy,
/// such as 6 + 1 + 1 + 1 + 1 + 1 + 1 and 3 + 3 + 2 + 2 + 2, tie exactly.
pub(crate) fn n_log_n(most: usize) -> Vec<u64> {
    let mut logs = vec![0; most + 1];
    for prime in 2..=most {
        if logs[prime] == 0 {
            let log = log2(prime as u32);
            let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
            for power in powers.take_while(|&power| power <= most) {
                logs[power..].iter_mut().step_by(power).for_each(|sum| *sum += log);
            }
        }
    }
    logs.into_iter().zip(0..).map(|(log, n)| n * log).collect()
}

/// Logarithms of any `u32`, to within 10⁻⁶. Weights are too large for a table with an entry for
/// each.
struct Interpolated([u64; Self::STEPS + 1]);

impl Interpolated {
    /// The number of straight pieces that approximate the logarithm between 1 and 2.
    const STEPS: usize = 1 << Self::STEP_BITS;
    const STEP_BITS: u32 = 10;

    fn get() -> &'static Self {
        static TABLE: LazyLock<Interpolated> = LazyLock::new(|| {
            let one = Interpolated::STEPS as u32;
            Interpolated(std::array::from_fn(|step| log2(one + step as u32) - log2(one)))
        });
        &TABLE
    }

    /// `n` log₂ `n`, which is 0 for 0.
    #[inline]
    fn n_log_n(&self, n: u32) -> u128 {
        const REST_BITS: u32 = 31 - Interpolated::STEP_BITS;
        let whole = (n | 1).ilog2();
        let digits = n << (31 - whole);
        let (step, rest) =
            ((digits >> REST_BITS) as usize % Self::STEPS, digits % (1 << REST_BITS));
        let rise = ((self.0[step + 1] - self.0[step]) * u64::from(rest)) >> REST_BITS;
        u128::from(n) * u128::from((u64::from(whole) << FRACTION) + self.0[step] + rise)
    }
}

/// How many bits it is worth to save one guess. A guess that wins saves at least one.
const GUESS_BITS: f64 = 1.5;

/// Without these low bits a sum of logarithms fits an `i64`, which converts in one instruction.
const SPARE_BITS: u32 = 16;

/// Measures what a guess gains, in bits, for one set of candidates that have weights.
pub(super) struct Gain {
    log: &'static Interpolated,
    /// The weight of all the candidates together.
    whole: f64,
    /// `whole` log₂ `whole`.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_close_and_ties_are_exact() {
        let table = n_log_n(3000);
        for (n, &entry) in table.iter().enumerate().skip(1) {
            let log = entry as f64 / n as f64 / BIT;
            assert!((log - (n as f64).log2()).abs() < 1e-9, "{n}");
        }
        assert_eq!(table[6], 2 * table[3] + 3 * table[2]);
    }

    #[test]
    fn interpolated_logarithms_are_close() {
        for n in (1..100).chain((100..=u32::MAX).step_by(1_000_003)).chain([u32::MAX]) {
            let log = Interpolated::get().n_log_n(n) as f64 / f64::from(n) / BIT;
            assert!((log - f64::from(n).log2()).abs() < 1e-6, "{n}");
        }
        assert_eq!(Interpolated::get().n_log_n(0), 0);
    }
}
