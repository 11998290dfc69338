//! The search's thresholds. None can change a proven result.
//!
//! The sizes were chosen by trying other values on four jobs: the proof on `original`, a
//! twelfth of that on `nyt-extended`, a sample of `--all`, and tarse in hard mode. The measure
//! was the time, and for those that steer scans the cells scanned, which repeat far better.

/// Unit tests get the second value, so that their small puzzles meet every rule.
const fn tuned<T: Copy>(value: T, in_tests: T) -> T {
    if cfg!(test) { in_tests } else { value }
}

/// A thread's own table, which is for small sets, stays in its second-level cache.
pub(super) const OWN_TABLE_BYTES: u64 = 1 << 20;
/// Sets from this size on are worth a lock on the table that all threads share.
pub(super) const LEAST_SHARED: u32 = tuned(16, 5);
/// A smaller part is settled faster than it is looked up.
pub(super) const LEAST_RECALLED: u32 = 5;
/// Among more candidates than this, hardly any tells the others apart.
pub(super) const MOST_TOLD_APART: u32 = 12;
/// Up to this size the highest merit usually is the total, so it is found before any guess is tried.
pub(super) const MOST_COUNTED_FIRST: u32 = tuned(16, 4);
/// A beam solves sets up to this size exactly. Unlike the rest, this shapes a beam's result.
pub(super) const MOST_SOLVED_BY_BEAM: u32 = tuned(6, 3);
/// The promising guesses that a node tries before it lists the others.
pub(super) const LEADERS: usize = tuned(16, 1);

/// Other threads are invited to a node with this many guesses times candidates to try.
pub(super) const LEAST_WORK_SHARED: usize = tuned(4000, 30);
/// A guess's parts are solved side by side from this many candidates on.
pub(super) const LEAST_SIDE_BY_SIDE: u32 = tuned(400, 20);

/// Whether a part costs so little that it is solved before its larger siblings.
pub(super) fn is_cheap(part: u32, node: u32) -> bool {
    part <= (node / 4).min(100)
}

/// A node gets its own frame if it has to try one in so many of its legal guesses.
pub(super) const WORTH_A_FRAME: usize = tuned(30, 8);
/// A frame with up to this many answers is copied, and a larger one is scored anew.
pub(super) const MOST_COPIED: usize = tuned(100, 12);
/// The first frame is renumbered for more first guesses than this.
pub(super) const FEW_OPENERS: usize = 8;
/// A frame with this many answers groups its guesses by letter, within so many bands of merit.
pub(super) const LEAST_GROUPED: usize = tuned(300, 10);
pub(super) const BANDS: usize = 6;

/// Parts from this size on get a profile, and nodes from this size on use supersets.
pub(super) const LEAST_PROFILED: u32 = tuned(12, 3);
pub(super) const LEAST_WITH_SUPERSETS: u32 = tuned(100, 6);

/// The rows of a superset's scan that a part pays for. At a large node, thousands of guesses are
/// still to come and will want the same supersets.
pub(super) fn superset_credit(node: u32, part: u32) -> usize {
    if node >= tuned(1000, 12) { 4 * part as usize } else { 2 * part as usize / 5 }
}

/// Up to this many candidates, the exact search of Jotto stands a chance in a time limit.
pub(super) const MOST_PROVEN_IN_JOTTO: usize = 60;
