//! What every kernel is run with: the instruction set, the block of lanes, a way to stop, and a way
//! to ask for memory ahead of its use.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

use crate::{Error, Result};

/// A set of vector instructions that this processor has. Every level gives the same results.
///
/// The default is the fastest. The names are `scalar`, `sse2`, `sse4.2`, `avx2`, `avx512`,
/// `neon` and `simd128`, and `auto` parses to the default.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    pub(super) level: Level,
}

impl SimdLevel {
    /// The levels that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
        let best = Level::new();
        let levels = [
            #[cfg(not(target_feature = "simd128"))]
            ("scalar", Some(Level::fallback())),
            #[cfg(target_arch = "x86_64")]
            ("sse2", best.as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "x86_64")]
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", best.as_wasm_simd128().map(Level::WasmSimd128)),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// Whether it has the byte shuffles that the scan's vector code is built on. Only `scalar` and
    /// `sse2` lack them.
    pub(super) fn has_shuffles(self) -> bool {
        !matches!(self.name, "scalar" | "sse2")
    }
}

/// Like fearless_simd's `dispatch`, but it compiles `$work` only for the levels that
/// [have shuffles](SimdLevel::has_shuffles). The others would have to emulate them, which is slow
/// to run and very slow to compile.
macro_rules! dispatch_with_shuffles {
    ($level:expr, $simd:ident => $work:expr) => {
        match $level.level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Sse4_2($simd) => $simd.vectorize(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($simd) => $simd.vectorize(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => $simd.vectorize(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon($simd) => $simd.vectorize(
                #[inline(always)]
                || $work,
            ),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            fearless_simd::Level::WasmSimd128($simd) => $simd.vectorize(
                #[inline(always)]
                || $work,
            ),
            // This target has no such level. Naming the work keeps it from counting as dead code.
            #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
            level => fearless_simd::dispatch!(level, $simd => $work),
            #[allow(unreachable_patterns, reason = "a build for wasm has just one level")]
            _ => unreachable!("the caller has checked the level"),
        }
    };
}
pub(super) use dispatch_with_shuffles;

impl Default for SimdLevel {
    fn default() -> Self {
        Self::available().pop().expect("every processor has the scalar level")
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for SimdLevel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if name == "auto" {
            return Ok(Self::default());
        }
        let what = "vector level on this processor called";
        crate::names::find(what, name, &Self::available(), |level| level.name)
    }
}

/// The number of lanes in a block, so that a `u64` has a bit for each. A lane holds one word.
pub(crate) const BLOCK: usize = 64;

/// Says whether a long loop should end early. Any thread may ask, and once it has said yes it must
/// go on saying so.
pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

pub(crate) const NEVER: Stop = &|| false;

/// Starts to load the cache line at `address`, which need not be valid. The loops over a grid
/// jump from row to row, too far for the processor to guess.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<T>(level: Level, address: *const T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        if let Some(sse2) = level.as_sse2() {
            hint(sse2, address.cast());
        }
    }
}
