//! Raising the bounds of a guess's parts by the highest merit that a next guess could have.

use super::bounds::least_merit;
use super::guess::{Cut, Tally, Trial};
use super::split::Part;
use super::tuning;
use super::worker::Worker;
use crate::kernels::Profile;

impl Worker<'_> {
    /// Finds the highest merit on each of `parts`, which are largest first. Returns the profiles
    /// of the large ones.
    pub(super) fn cap_merits(
        &mut self,
        trial: Trial,
        parts: &mut [Part],
        tally: &mut Tally,
    ) -> Result<Vec<Profile>, Cut> {
        let large = parts.partition_point(|part| part.size >= tuning::LEAST_PROFILED);
        let mut profiles = vec![Profile::new(trial.node.peaks); large];
        self.cap_by_supersets(trial, &mut parts[..large], &mut profiles, tally)?;

        // Where the branching is so low that a part needs a fourth guess, the merit says less
        // than the size did.
        let most = self.engine.sizes.capacity(3);
        for (i, part) in parts
            .iter_mut()
            .enumerate()
            .filter(|(_, part)| part.is_uncounted() && part.size <= most)
        {
            let enough = least_merit(part.size, trial.node.left - 1, tally.beta_of(part)) - 1;
            self.in_child(trial, *part, |worker, child| {
                tally.raise(part, |known| worker.count(&child, profiles.get_mut(i), known, enough))
            })?;
        }
        Ok(profiles)
    }
}
