//! Words that differ in one place, such as the 19 of ?ILLS, as the cause of a loss.
//!
//! A guess gives most of a family one reply, and *peels* off the few whose letter it has. Suppose
//! that the answer is always among those that get the common reply. Then only one word may still
//! be unpeeled when the last guess comes. So some members of a family are lost with d guesses
//! left unless the peels of d − 1 guesses cover all but one of them. This lets every guess be
//! played at every turn, and so holds in every mode.

use crate::bits;
use crate::search::limits::Stopped;
use crate::search::model::{Frame, Left};
use crate::search::prune::trace::{self, Rule};
use crate::search::tuning;
use crate::search::worker::Worker;

/// Those of `rows` that belong to one family and are lost, if there are such.
#[inline]
pub fn lost_family(
    worker: &Worker,
    frame: &Frame,
    rows: &[u32],
    left: Left,
) -> Result<Option<Vec<u32>>, Stopped> {
    let engine = worker.engine;
    let least = tuning::least_in_lost_family(left);
    if rows.len() < least || engine.families.largest() < least {
        return Ok(None);
    }
    let word = |&row: &u32| frame.answers[row as usize];
    for (family, members) in engine.families.among(rows.iter().map(word), least) {
        worker.check_time()?;
        let is_lost = family.remembering(members, left, || {
            let mut steps = tuning::MOST_COVER_STEPS;
            !may_cover(family.peels(engine.puzzle), members, left.0 - 1, 1, &mut steps)
        });
        if is_lost {
            trace::note(Rule::Families, true);
            engine.meet_loss(left);
            return Ok(Some(rows.iter().copied().filter(|row| family.has(word(row))).collect()));
        }
    }
    Ok(None)
}

/// Whether so many `guesses` of these `peels` cover all but `spare` of the `members`. When the
/// `steps` run out, it says that they may.
fn may_cover(peels: &[u64], members: u64, guesses: u32, spare: u32, steps: &mut usize) -> bool {
    let wanted = members.count_ones().saturating_sub(spare);
    let most = peels.iter().map(|peel| (peel & members).count_ones()).max().unwrap_or(0);
    if wanted > guesses * most {
        return false;
    }
    *steps = steps.saturating_sub(peels.len());
    if wanted <= most || *steps == 0 {
        return true;
    }

    // Each peel of a cover has to take what the others cannot.
    let least = wanted.saturating_sub((guesses - 1) * most).max(1);
    let mut useful: Vec<_> = peels.iter().map(|peel| peel & members).collect();
    useful.retain(|peel| peel.count_ones() >= least);
    useful.sort_unstable();
    useful.dedup();

    // The member that the fewest peels have is either covered by one of those, or spared.
    let having = |member: usize| useful.iter().filter(move |&peel| peel >> member & 1 == 1);
    let rarest = bits::ones(members).min_by_key(|&member| having(member).count());
    let rarest = rarest.expect("some member is wanted");
    having(rarest).any(|peel| may_cover(&useful, members & !peel, guesses - 1, spare, steps))
        || spare > 0 && may_cover(&useful, members & !(1 << rarest), guesses, spare - 1, steps)
}
