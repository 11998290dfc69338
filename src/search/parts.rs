//! Searching the parts of a guess, once the cheap bounds have failed to dismiss it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bounds::NEVER;
use super::frame::Node;
use super::guess::{Cut, Tally, Trial};
use super::split::Part;
use super::tuning;
use super::worker::Worker;
use crate::Mode;
use crate::kernels::Profile;

impl Worker<'_> {
    /// Searches the parts, smallest first, so that the largest gets the tightest beta.
    ///
    /// Raising a bound by a little costs far less than making it exact. So at first each part is
    /// asked only for its share of what the guess lacks of beta, and the largest for the rest.
    pub(super) fn solve_in_turn(
        &mut self,
        trial: Trial,
        parts: &mut [Part],
        profiles: &[Profile],
        tally: &mut Tally,
    ) -> Result<(), Cut> {
        for by_shares in [true, false] {
            let is_open = |part: &Part| !part.known.exact;
            let mut weights: u64 = parts.iter().filter(|part| is_open(part)).map(crowding).sum();
            for (i, part) in parts.iter_mut().enumerate().rev().filter(|(_, part)| is_open(part)) {
                let mut beta = tally.beta_of(part);
                if by_shares {
                    let lacking = u64::from(beta - part.known.bound);
                    beta = part.known.bound
                        + ((lacking * crowding(part) + weights / 2) / weights) as u32;
                    weights -= crowding(part);
                }
                let total = self.in_child(trial, *part, |worker, child| {
                    let peaks = profiles.get(i).map_or(child.peaks, Profile::peaks);
                    worker.solve(Node { peaks, ..child }, part.known, beta)
                })?;
                tally.raise(part, |known| (known.bound, known.exact) = (total, total < beta))?;
            }
        }
        Ok(())
    }

    /// With no beta to reach, the parts do not depend on each other. One that breaks the cap
    /// spares the rest, so the largest goes first; but where clues rule guesses out, a small
    /// family such as ?IGHT is as likely to, and the cheap parts go before it.
    pub(super) fn solve_side_by_side(
        &mut self,
        trial: Trial,
        parts: &mut [Part],
        tally: &mut Tally,
    ) -> Result<(), Cut> {
        if self.engine.puzzle.mode() != Mode::Normal {
            let large =
                parts.partition_point(|part| !tuning::is_cheap(part.size, trial.node.size()));
            parts[large..].reverse();
            parts.rotate_left(large);
        }
        let total = AtomicU64::new(tally.total.into());
        self.share(parts, trial.node.size() >= tuning::LEAST_SIDE_BY_SIDE, |worker, &part| {
            if !part.known.exact && total.load(Relaxed) < NEVER.into() {
                let own = worker.in_child(trial, part, |worker, child| {
                    worker.solve(child, part.known, NEVER)
                })?;
                total.fetch_add((own - part.known.bound).into(), Relaxed);
            }
            Ok(())
        })?;
        tally.total = total.into_inner().min(NEVER.into()) as u32;
        Ok(())
    }
}

/// The fraction of a part that even its best guess leaves without a reply of its own, in 256ths
/// and at least one. The more that is, the cheaper it is to raise the part's bound.
fn crowding(part: &Part) -> u64 {
    256 * u64::from(part.size.saturating_sub(part.known.ceiling) + 1) / u64::from(part.size) + 1
}
