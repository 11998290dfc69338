//! Base-2 logarithms in fixed point. Their sums do not depend on the order of the terms, and no
//! platform's maths library has a say in them.

use std::sync::LazyLock;

/// The bits after the point.
const FRACTION: u32 = 36;

/// One bit of information.
pub(super) const BIT: f64 = (1_u64 << FRACTION) as f64;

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
pub(super) fn n_log_n(most: usize) -> Vec<u64> {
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

/// Logarithms of numbers too large for a table of each, to within 10⁻⁶.
pub(super) struct Interpolated([u64; Self::STEPS + 1]);

impl Interpolated {
    /// The straight pieces that stand for the curve from 1 to 2.
    const STEPS: usize = 1 << Self::STEP_BITS;
    const STEP_BITS: u32 = 10;

    pub(super) fn get() -> &'static Self {
        static TABLE: LazyLock<Interpolated> = LazyLock::new(|| {
            let one = Interpolated::STEPS as u32;
            Interpolated(std::array::from_fn(|step| log2(one + step as u32) - log2(one)))
        });
        &TABLE
    }

    /// `n` log₂ `n`, which is 0 for 0.
    #[inline]
    pub(super) fn n_log_n(&self, n: u32) -> u128 {
        const REST_BITS: u32 = 31 - Interpolated::STEP_BITS;
        let whole = (n | 1).ilog2();
        let digits = n << (31 - whole);
        let (step, rest) =
            ((digits >> REST_BITS) as usize % Self::STEPS, digits % (1 << REST_BITS));
        let rise = ((self.0[step + 1] - self.0[step]) * u64::from(rest)) >> REST_BITS;
        u128::from(n) * u128::from((u64::from(whole) << FRACTION) + self.0[step] + rise)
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
