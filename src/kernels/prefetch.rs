//! Asking for memory ahead of its use.

use fearless_simd::Simd;

/// Starts to load the cache line at `address`, which need not be valid. The loops over a grid
/// jump from row to row, too far for the processor to guess.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<S: Simd, T>(simd: S, address: *const T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        if let Some(sse2) = simd.level().as_sse2() {
            hint(sse2, address.cast());
        }
    }
}
