//! The search's thresholds. None can change a proven result.
//!
//! The sizes were chosen by trying other values on four jobs: the proof on `original`, a
//! twelfth of that on `nyt-extended`, a sample of `--all`, and tarse in hard mode. The measure
//! was the time, and for those that steer scans the cells scanned, which repeat far better.

use super::model::Size;

/// Unit tests get the second value, so that their small puzzles meet every rule.
const fn tuned<T: Copy>(value: T, in_tests: T) -> T {
    if cfg!(test) { in_tests } else { value }
}

/// A thread's own table, which is for small sets, stays in its second-level cache.
pub const OWN_TABLE_BYTES: u64 = 1 << 20;
/// Sets from this size on are worth a lock on the table that all threads share.
pub const LEAST_SHARED: Size = Size(tuned(16, 5));
/// A smaller part is settled faster than it is looked up.
pub const LEAST_RECALLED: Size = Size(5);
/// Among more candidates than this, hardly any tells the others apart.
pub const MOST_TOLD_APART: Size = Size(12);
/// Up to this size the highest merit usually is the total, so it is found before any guess is tried.
pub const MOST_SCANNED_FIRST: Size = Size(tuned(16, 4));
/// A beam solves sets up to this size exactly. Unlike the rest, this shapes a beam's result.
pub const MOST_SOLVED_BY_BEAM: Size = Size(tuned(6, 3));
/// The promising guesses that a node tries before it lists the others.
pub const LEADERS: usize = tuned(16, 1);
/// With fewer replies than this, guesses are judged by the sizes of their parts, not by merit.
pub const FEW_REPLIES: u32 = 16;

/// The guesses of highest merit from which a beam picks its leaders. This shapes its result too.
pub fn estimated_by_beam(leaders: usize) -> usize {
    leaders.saturating_mul(2).saturating_add(16)
}

/// Other threads are invited to a node with this many guesses times candidates to try.
pub const LEAST_WORK_SHARED: usize = tuned(4000, 30);
/// A guess's parts are solved side by side from this many candidates on.
pub const LEAST_SIDE_BY_SIDE: Size = Size(tuned(400, 20));

/// Whether a part costs so little that it is solved before its larger siblings.
pub fn is_cheap(part: Size, node: Size) -> bool {
    part.0 <= (node.0 / 4).min(100)
}

/// A node gets its own frame if it has to try one in so many of its legal guesses.
pub const WORTH_A_FRAME: usize = tuned(30, 8);
/// A frame with up to this many answers is copied, and a larger one is scored anew.
pub const MOST_COPIED: usize = tuned(100, 12);
/// The first frame is renumbered for more first guesses than this.
pub const FEW_OPENERS: usize = 8;
/// A frame with this many answers groups its guesses by letter, within so many bands of merit.
pub const LEAST_GROUPED: usize = tuned(300, 10);
pub const BANDS: usize = 6;

/// Parts from this size on get a profile, and nodes from this size on use supersets.
pub const LEAST_PROFILED: Size = Size(tuned(12, 3));
pub const LEAST_WITH_SUPERSETS: Size = Size(tuned(100, 6));

/// The rows of a superset's scan that a part pays for. At a large node, thousands of guesses are
/// still to come and will want the same supersets.
pub fn superset_credit(node: Size, part: Size) -> usize {
    if node.0 >= tuned(1000, 12) { 4 * part.0 as usize } else { 2 * part.0 as usize / 5 }
}

/// Up to this many candidates, the exact search stands a chance in a time limit in any game.
pub const MOST_PROVEN_IN_ANY_GAME: usize = 60;

/// The nodes that the exact search gets after a beam that took `beam_nodes`: most of the time if
/// it `may_finish`, and otherwise a little.
pub fn exact_turn(beam_nodes: u64, may_finish: bool) -> u64 {
    let nodes = beam_nodes + 100;
    if may_finish { 64 * nodes } else { nodes / 4 }
}
