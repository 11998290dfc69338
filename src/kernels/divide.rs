//! Dividing a bit set by yes-or-no questions, as far as its parts stay large.

use fearless_simd::dispatch;

use super::SimdLevel;

/// The members of a set that answer every question alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LargePart {
    pub size: u32,
    /// Its lowest member.
    pub first: u32,
    pub weight: u32,
}

/// The parts of `set` that have at least `least` members, which is not 0. Each of `questions`
/// is the set of those who say yes. It is quickest with the most even questions first. Without
/// `weights`, each member weighs 1.
pub(crate) fn large_parts(
    level: SimdLevel,
    set: &[u64],
    questions: &[&[u64]],
    least: u32,
    weights: Option<&[u32]>,
) -> Vec<LargePart> {
    // The dispatch lets the compiler count bits with the instructions that the level has.
    dispatch!(level.level, _simd => divide(set, questions, least, weights))
}

/// Works on a stack of sets. A question leaves the noes of the top set in its place, and puts the
/// yeses above them, so the stack is never higher than there are questions.
#[inline(always)]
fn divide(
    set: &[u64],
    questions: &[&[u64]],
    least: u32,
    weights: Option<&[u32]>,
) -> Vec<LargePart> {
    let width = set.len();
    let mut sets = vec![0; width * (questions.len() + 1)];
    sets[..width].copy_from_slice(set);
    let mut sizes_and_asked = vec![(set.iter().map(|bits| bits.count_ones()).sum::<u32>(), 0)];
    let mut parts = Vec::with_capacity(64);

    while let Some((size, asked)) = sizes_and_asked.pop() {
        if size < least {
            continue;
        }
        let (top, above) = sets[sizes_and_asked.len() * width..].split_at_mut(width);
        let Some(question) = questions.get(asked) else {
            let first = crate::bits::all_ones(top).next().expect("a large part has members");
            let weigh = |weights: &[u32]| crate::bits::all_ones(top).map(|at| weights[at]).sum();
            parts.push(LargePart {
                size,
                first: first as u32,
                weight: weights.map_or(size, weigh),
            });
            continue;
        };
        let mut yeses = 0;
        for ((no, yes), says_yes) in top.iter_mut().zip(above).zip(*question) {
            *yes = *no & says_yes;
            *no &= !says_yes;
            yeses += u64::from(yes.count_ones());
        }
        sizes_and_asked.push((size - yeses as u32, asked + 1));
        sizes_and_asked.push((yeses as u32, asked + 1));
    }
    parts
}
