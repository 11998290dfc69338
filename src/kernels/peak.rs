//! A bound on the merits in a block, by which a scan skips it.

/// The highest merit in a block, or more, as a 16-bit float: a higher merit never has a lower peak.
///
/// Merits under 2¹² are their own peaks. Larger ones, which weights give, keep twelve bits.
pub(crate) type Peak = u16;

const DIGITS: u32 = 11;

#[inline(always)]
pub(crate) fn peak(merit: u32) -> Peak {
    if merit < 2 << DIGITS {
        return merit as Peak;
    }
    let dropped = merit.ilog2() - DIGITS;
    ((dropped << DIGITS) + (merit >> dropped)) as Peak
}

/// The peak of a merit that is a sixth lower, about.
pub(super) fn a_sixth_lower(peak: Peak) -> Peak {
    peak - (peak / 6).min(1 << (DIGITS - 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peaks_rise_with_merits() {
        let near_powers = (12..32).flat_map(|power| (1 << power) - 2..(1 << power) + 2);
        let mut merits: Vec<u32> = (0..20_000).chain(near_powers).chain([u32::MAX]).collect();
        merits.sort_unstable();
        assert!(merits.into_iter().map(peak).is_sorted());
        assert_eq!((peak(4095), peak(4096), peak(4098)), (4095, 4096, 4097));
    }
}
