//! The search's thresholds. None can change a proven result. Those that order guesses, and those
//! on families, also decide which guesses a beam tries.
//!
//! The sizes were chosen by trying other values on these jobs: the proof on `original` in both
//! modes, and samples of those on `nyt-extended`, on all words and on longer words. The measure
//! was the time, and for those that steer scans the cells scanned, which repeat far better.
//! Those on caps and crowded sets are first choices, checked on the jobs that they are for.

use super::model::{Beta, Left, Merit, Size};
use crate::Mode;
use crate::kernels::Shape;

#[cfg(test)]
thread_local! {
    /// Set on the threads of a test whose small puzzles are to meet every rule.
    pub static IS_LOWERED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cfg(test)]
fn tuned<T>(value: T, lowered: T) -> T {
    if IS_LOWERED.get() { lowered } else { value }
}

/// A threshold, and the value that tests can lower it to.
#[cfg(not(test))]
fn tuned<T>(value: T, _lowered: T) -> T {
    value
}

/// A thread's own table, which is for small sets, stays in its second-level cache.
pub const OWN_TABLE_BYTES: u64 = 1 << 20;

/// Sets from this size on are worth a lock on the table that all threads share.
pub fn least_shared() -> Size {
    Size(tuned(16, 5))
}

/// A smaller part is settled faster than it is looked up.
pub const LEAST_RECALLED: Size = Size(5);

/// Among more candidates than this, hardly any tells the others apart.
pub const MOST_TOLD_APART: Size = Size(12);

/// Up to this size the highest merit usually is the total, so it is found before any guess is
/// tried.
pub fn most_scanned_first() -> Size {
    Size(tuned(16, 4))
}

/// A beam solves sets up to this size exactly.
pub fn most_solved_by_beam() -> Size {
    Size(tuned(6, 3))
}

/// The promising guesses that a node tries before it lists the others.
pub fn leaders() -> usize {
    tuned(16, 1)
}

/// With fewer replies than this, guesses are judged by the sizes of their parts, not by merit.
pub const FEW_REPLIES: u32 = 16;

/// The guesses of highest merit from which a beam picks its leaders.
pub fn estimated_by_beam(leaders: usize) -> usize {
    leaders.saturating_mul(2).saturating_add(16)
}

/// Other threads are invited to a node with this many guesses times candidates to try.
pub fn least_work_shared() -> usize {
    tuned(4000, 30)
}

/// A guess's parts are solved side by side from this many candidates on.
pub fn least_side_by_side() -> Size {
    Size(tuned(400, 20))
}

/// Whether a part costs so little that it is solved before its larger siblings.
pub fn is_cheap(part: Size, node: Size) -> bool {
    part.0 <= (node.0 / 4).min(100)
}

/// A node gets its own frame if it has to try one in so many of its legal guesses. Where clues
/// rule guesses out, a frame cannot drop the dominated ones, and so saves less. At a large node,
/// each guess has a search of its own below it, and a frame saves more.
pub fn worth_a_frame(mode: Mode, node: Size) -> usize {
    tuned(if mode.limits_guesses() { 8 } else { 30 } + node.0 as usize / 32, 8)
}

/// A frame with up to this many answers is copied, and a larger one is scored and numbered anew.
pub fn most_copied() -> usize {
    tuned(100, 12)
}

/// With more first guesses than this, the first frame is renumbered, and they may get short turns.
pub const FEW_OPENERS: usize = 8;

/// A frame with this many answers groups its guesses by letter.
pub fn least_grouped() -> usize {
    tuned(300, 10)
}

/// The bands of merit within which guesses are grouped. Where clues rule guesses out, it counts for
/// more that the legal ones are in the same blocks.
pub fn bands(mode: Mode) -> usize {
    if mode.limits_guesses() { 1 } else { 4 }
}

/// Parts from this size on get a profile.
pub fn least_profiled() -> Size {
    Size(tuned(12, 3))
}

/// Whether a node's guesses are sketched. Longer words have so many tiles that a superset which
/// is close enough to tell anything is hardly ever asked for again.
#[inline]
pub fn has_supersets(node: Size, word_length: usize) -> bool {
    node.0 >= tuned(100, 6) && word_length <= tuned(6, usize::MAX)
}

/// The tiles that a sketch heeds. Closer supersets cost more than splitting the guess does.
pub fn steps_sketched() -> usize {
    tuned(3, 1)
}

/// The rows of a superset's scan that a part pays for. At a large node, thousands of guesses are
/// still to come and will want the same supersets, if words are short. A superset that is far
/// larger than the part tells nothing about it.
#[inline]
pub fn superset_credit(node: Size, word_length: usize, superset: Size, part: Size) -> u32 {
    let tenths = if superset.0 / 32 > part.0 {
        0
    } else if word_length > 5 {
        tuned(4, 15)
    } else if node.0 >= tuned(1000, 12) {
        40
    } else {
        15
    };
    part.0 * tenths / 10
}

/// The supersets that a frame has room for. The proof on `original` asks for about half of these.
pub fn superset_slots(frame: Shape) -> u64 {
    frame.lanes as u64 * frame.rows.min(4000) as u64 / 128 + 64
}

/// The threads' own tables together, and their caches of kin, each get one part in so many of the
/// memory for tables.
pub const PARTS_FOR_OWN_TABLES: u64 = 16;

/// The steps up from its bound by merit that cost a part little.
pub const CHEAP_STEPS: f32 = 8.0;

/// Up to this many candidates, the exact search stands a chance in a time limit in any game.
pub const MOST_PROVEN_IN_ANY_GAME: usize = 60;

/// The nodes that the exact search gets after a beam that took `beam_nodes`: most of the time if
/// it `may_finish`, and otherwise a little.
pub fn exact_turn(beam_nodes: u64, may_finish: bool) -> u64 {
    let nodes = beam_nodes + 100;
    if may_finish { 64 * nodes } else { nodes / 4 }
}

/// A first position of up to this size has many needless guesses, even with no clues.
pub const MOST_NARROWED_AT_START: Size = Size(256);

/// A node of up to this size is crowded if no merit is over this.
pub const MOST_CROWDED: Size = Size(256);
pub const MOST_CROWDED_MERIT: Merit = Merit(9);

/// Whether a set is so much larger than its `ceiling` that its own branching is worth measuring.
pub fn is_crowded(size: Size, ceiling: Merit) -> bool {
    size <= MOST_CROWDED && ceiling <= MOST_CROWDED_MERIT && size.0 >= ceiling.0 + tuned(6, 1)
}

/// A larger lost set is so seldom part of another that it is not kept as a core.
pub const MOST_IN_CORE: usize = 48;

/// A word's neighbours are counted among at most this many others.
pub const MOST_COMPARED: usize = 128;

/// The smallest family that is looked for.
pub fn least_in_family(mode: Mode) -> usize {
    tuned(if mode.limits_guesses() { 4 } else { 10 }, 3)
}

/// With `left` guesses left, a smaller family is hardly ever lost. A guess that is free of `hints`
/// peels off any three words, and one that has to keep three hints may peel off only one. In
/// normal mode, cores are found faster near the cap than families are asked.
#[inline]
pub fn least_in_lost_family(mode: Mode, left: Left, hints: u32) -> usize {
    let left = left.0 as usize;
    let least = if mode.limits_guesses() {
        left + 1 + left.saturating_sub(1) * 3_usize.saturating_sub(hints as usize) / 2
    } else if left >= 4 {
        3 * left - 2
    } else {
        usize::MAX
    };
    tuned(least, left + 1)
}

/// The families that are kept. All together take about a second to study, and some 20 MB.
pub fn most_families(guesses: usize, questions: usize) -> usize {
    (20_000_000 / guesses).min(400_000 / questions).min(2000)
}

/// A thread's memory for what it finds of kin, for each family.
pub const KIN_CACHE_BYTES_OF_FAMILY: u64 = 8 << 10;

/// The peels that the search for one cover may look at: about a twentieth of a second's worth.
pub const MOST_COVER_STEPS: usize = 2_000_000;

/// From this size on, a guess's parts are searched without the cap first whether it bites or not.
pub fn least_always_uncapped() -> Size {
    Size(tuned(1000, 12))
}

/// The guesses that may be tried to decide whether a part is lost. Against a beta, its total may
/// dismiss it sooner.
pub fn tries_to_decide(beta: Beta, size: Size) -> u64 {
    if beta == Beta::NONE { u64::MAX } else { tuned(40, 2) * u64::from(size.0) }
}

/// The first guesses that get a short turn while none has been seen to win within the cap, and
/// the guesses that each may try.
pub const FIRST_TURNS: usize = 256;

pub fn nodes_of_first_turn(size: Size) -> u64 {
    tuned(32, 1) * u64::from(size.0)
}
