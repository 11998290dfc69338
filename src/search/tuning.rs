//! The search's thresholds. None of them can change a proven result. Those that order guesses, and
//! those on families, do decide which guesses a beam tries.
//!
//! The sizes were chosen by trying other values on the proof on `original` in both modes, and on
//! samples of the proofs on `nyt-extended`, on all words and on longer words, and those for few replies
//! on Jotto, Mastermind and Word500. The measure was the
//! time or, for the thresholds that steer scans, the number of cells scanned, which varies far less
//! from run to run. The thresholds on caps and crowded sets are first choices, checked on the jobs
//! that they are for.

use std::ops::RangeInclusive;

use super::model::{Beam, Beta, GuessesLeft, Merit, Node, Size};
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

/// The size of a thread's own table, which is for small sets. It stays in the second-level cache.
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

/// The number of promising guesses, the *leaders*, that a node tries before it lists the others. With
/// no `beta` yet, it matters more that they find a good total.
pub fn leaders(beta: Beta) -> usize {
    tuned(if beta == Beta::NONE { 16 } else { 6 }, 1)
}

/// With fewer replies than this, guesses are judged by the sizes of their parts, not by merit.
pub const FEW_REPLIES: u32 = 30;

/// Jotto has fewer than this, and Mastermind with four pegs has more.
pub const VERY_FEW_REPLIES: u32 = 10;

/// A beam picks its leaders, by their estimates, from this many guesses of the highest merit.
pub fn estimated_by_beam(leaders: usize) -> usize {
    leaders.saturating_mul(2).saturating_add(16)
}

/// With weights and few replies, it picks them from twice this many.
pub fn weighed_by_beam(leaders: usize) -> usize {
    leaders.saturating_mul(8).saturating_add(tuned(128, 0))
}

/// Other threads help at a node if its guesses to try, times its candidates, come to this much.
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

/// A node gets a submatrix of its own if it has to try at least one in so many of its legal
/// guesses. At a large node, each guess has a long search below it, and a submatrix saves more. So it
/// does at a small node with many guesses to try, whose words are so alike that few guesses are left.
///
/// Where clues rule guesses out a submatrix drops fewer, and so saves less. With few replies a scan
/// is so quick that it saves little.
pub fn worth_a_submatrix(node: &Node) -> usize {
    let size = node.rows.len();
    let (if_small, if_large) = if node.has_few_replies() {
        (3, 1 + size / 200)
    } else if node.submatrix.puzzle.mode().limits_guesses() {
        (4, 1 + size / 200)
    } else {
        (12, 4 + size / 64)
    };
    // Replies that have not been renumbered are several times as slow to scan.
    let slowness =
        if node.submatrix.grid.is_renumbered() || node.has_few_replies() { 1 } else { 4 };
    tuned(if size < 50 { if_small } else { slowness * if_large }, 8)
}

/// A submatrix with up to this many answers is copied. A larger one is scored and numbered anew,
/// since its sets are too large to be scanned by sorting.
pub fn most_copied() -> usize {
    tuned(32, 12)
}

/// With more first guesses than this, the first submatrix is renumbered, and they may get short
/// turns.
pub const FEW_OPENERS: usize = 8;

/// With up to this many orbits of first guesses, they are searched one after another.
pub const FEW_ORBITS: usize = 64;

/// A submatrix with this many answers groups its guesses by letter.
pub fn least_grouped() -> usize {
    tuned(300, 10)
}

/// The number of bands of merit within which guesses are grouped by letter. Where clues rule
/// guesses out there is just one, since it matters more that the legal guesses are in the same
/// blocks.
pub fn bands(mode: Mode) -> usize {
    if mode.limits_guesses() { 1 } else { 4 }
}

/// Parts from this size on get a profile.
pub fn least_profiled() -> Size {
    Size(tuned(12, 3))
}

/// Whether a node's `guesses` are bounded by the supersets of their parts. Longer words give so many
/// different replies that a superset which is close enough to tell anything is hardly ever asked
/// for again.
#[inline]
pub fn has_supersets(node: Size, guesses: usize, word_length: usize) -> bool {
    node.0 >= tuned(50, 6) && guesses >= tuned(250, 0) && word_length <= tuned(6, usize::MAX)
}

/// The numbers of facts in the supersets that a part asks for first. Closer supersets are shared by
/// fewer guesses, and wait until the table and the candidates have been asked.
pub fn facts_of_wide_supersets(node: Size) -> RangeInclusive<usize> {
    tuned(2..=if node.0 >= 300 { 3 } else { 2 }, 1..=1)
}

/// The most memory for the supersets of one node.
pub fn superset_bytes(node: Shape) -> u64 {
    (3 * node.bytes()).max(1 << 20)
}

/// A wide superset hardly ever raises the bound of a smaller part than this.
pub fn least_bounded_widely() -> Size {
    Size(tuned(20, 3))
}

/// The most memory for the cores of a submatrix other than the first.
pub const MOST_CACHE_BYTES: u64 = 16 << 20;

/// How many rows of scanning a superset's profile is worth to one part. It is worth most at a large
/// node with short words, where thousands of guesses are still to come and will want the same
/// supersets. A superset that is far larger than the part tells nothing about it.
#[inline]
pub fn superset_credit(node: Size, word_length: usize, superset: Size, part: Size) -> u32 {
    let tenths = if superset.0 / 32 > part.0 {
        0
    } else if word_length > 5 {
        tuned(4, 15)
    } else if node.0 >= tuned(1000, 12) {
        12
    } else if node.0 >= 300 {
        4
    } else {
        2
    };
    part.0 * tenths / 10
}

/// The buckets in the cache of supersets at a node that has so many guesses to try. The proof on
/// `original` asks for about half as many supersets.
pub fn superset_buckets(node: Size, guesses: usize) -> u64 {
    guesses as u64 * u64::from(node.0.min(4000)) / 128 + 64
}

/// The threads' own tables together get one part in so many of the memory for tables, and so do
/// their caches of subfamilies.
pub const PARTS_FOR_OWN_TABLES: u64 = 16;

/// Whether the exact search of a `node` may finish within a time limit, after so many `nodes`. In a game
/// that is not quickly proven, each figure is about the largest position that takes half a minute.
pub fn may_finish(node: &Node, has_symmetry: bool, nodes: u64) -> bool {
    match node.size().0 {
        _ if node.submatrix.puzzle.game().rule().is_quickly_proven => true,
        ..=60 => true,
        // It proves most Jotto positions of a few hundred words in its first seconds, or never.
        size if node.has_very_few_replies() => size <= 400 && nodes < 2_000_000,
        size if has_symmetry => size <= 7000,
        size => size <= 800 || !node.has_few_replies(),
    }
}

/// The number of nodes that the exact search gets for its turn, after a beam that took
/// `beam_nodes`. It gets most of the time if it `may_finish`, and otherwise only a little.
pub fn exact_turn(beam_nodes: u64, may_finish: bool) -> u64 {
    let nodes = beam_nodes + 100;
    if may_finish { 64 * nodes } else { nodes / 4 }
}

/// A first position of up to this size has many needless guesses, even with no clues.
pub const MOST_NARROWED_AT_START: Size = Size(256);

/// A node is *crowded* if its candidates are so alike that no guess splits them well. It has at
/// most this many.
pub const MOST_CROWDED: Size = Size(256);

/// Whether a node is so much larger than its highest merit that its own branching is worth
/// measuring. With few replies and no weights, two quick scans do that.
pub fn is_crowded(node: &Node, merit_bound: Merit) -> bool {
    node.size() <= MOST_CROWDED
        && (merit_bound <= Merit(9) || node.has_few_replies() && node.cost.is_plain())
        && node.size().0 >= merit_bound.0 + tuned(6, 1)
}

/// If a guess can split off more candidates than this, that seldom tells more than its parts do.
pub const MOST_SPLIT_OFF: u32 = 10;

/// A larger lost set is so seldom part of another that it is not kept as a core.
pub const MOST_IN_CORE: usize = 48;

/// A word's neighbours are counted among at most this many others.
pub const MOST_COMPARED: usize = 128;

/// The smallest family that is looked for.
pub fn least_in_family(mode: Mode) -> usize {
    tuned(if mode.limits_guesses() { 4 } else { 10 }, 3)
}

/// The smallest subfamily that is worth asking about with `left` guesses left, since a smaller one
/// is hardly ever lost. A guess that has no `hints` to keep can split off any three words, and one
/// that has to keep three may split off only one. In normal mode near the cap, cores find a loss
/// sooner.
#[inline]
pub fn least_in_lost_family(mode: Mode, left: GuessesLeft, hints: u32) -> usize {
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

/// Whether a guess that leaves so many `members` of a family together is asked if they are lost,
/// before anything else. The covers of a large family are slow to search, and at a node that has
/// little else, the sizes of its parts dismiss a guess sooner.
#[inline]
pub fn asks_for_each_guess(node: Size, members: u32) -> bool {
    node.0 >= tuned(64, 8) || members <= tuned(7, 4)
}

/// The most families that are kept. So many take about a second to study, and some 20 MB.
pub fn most_families(guesses: usize, questions: usize) -> usize {
    (20_000_000 / guesses).min(400_000 / questions).min(2000)
}

/// The memory that a thread's cache of subfamilies gets for each family.
pub const CACHE_BYTES_FOR_EACH_FAMILY: u64 = 8 << 10;

/// The most splits that the search for one cover may look at. They take about a twentieth of a
/// second.
pub const MOST_COVER_STEPS: usize = 2_000_000;

/// From this size on, a guess's parts are searched without the cap first, whether the cap is tight
/// or not.
pub fn least_always_uncapped() -> Size {
    Size(tuned(1000, 12))
}

/// The most guesses that may be tried to decide whether a part is lost. There is a limit only if
/// there is a beta, since the part's total may then dismiss the guess sooner.
pub fn tries_to_decide(beta: Beta, size: Size) -> u64 {
    if beta == Beta::NONE { u64::MAX } else { tuned(40, 2) * u64::from(size.0) }
}

/// While no first guess has been seen to win within the cap, this many get a short turn each. The
/// function below gives the length of a turn.
pub const FIRST_TURNS: usize = 256;

pub fn nodes_of_first_turn(size: Size) -> u64 {
    tuned(32, 1) * u64::from(size.0)
}

/// How many first guesses are searched in order of promise, if so many `rows` are wanted.
pub fn searched_by_promise(rows: usize) -> usize {
    rows.saturating_mul(8).saturating_add(tuned(512, 2))
}

/// The guesses that may be tried for each candidate to name the words of a lost position.
pub const TRIES_FOR_LOST_WORDS: u64 = 40;

/// The beams that look for a strategy with few losses, as long as there is time.
pub const BEAMS_FOR_FEW_LOSSES: [Beam; 4] = [
    Beam { width: 1, is_first_fit: false },
    Beam { width: 3, is_first_fit: true },
    Beam { width: 8, is_first_fit: true },
    Beam { width: 18, is_first_fit: true },
];
