//! The total of a node: the least total of any guess.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::bounds::{Known, NEVER};
use super::contenders::{Contender, Shortlist};
use super::frame::Node;
use super::tuning;
use super::worker::{Stopped, Worker};
use crate::bits;
use crate::kernels::Profile;

impl Worker<'_> {
    /// The node's total if that is below `beta`, and otherwise a lower bound on it that is at
    /// least `beta`. `known` is what the caller has found out already.
    pub(super) fn solve(
        &mut self,
        node: Node,
        mut known: Known,
        beta: u32,
    ) -> Result<u32, Stopped> {
        let settled = |known: &Known| known.exact || known.bound >= beta;
        if !settled(&known) {
            self.recall(&node, &mut known);
        }
        if !settled(&known) && !known.counted && node.size() <= tuning::MOST_COUNTED_FIRST {
            self.count(&node, None, &mut known, 0);
        }
        if settled(&known) {
            return Ok(known.bound);
        }

        // A few promising guesses usually find the best total, and leave only its proof. A beam
        // stops at those, so they must not depend on beta, or its total would depend on timing.
        let mut peaks = node.peaks.to_vec();
        let (under, count) =
            node.beam.map_or((beta, tuning::LEADERS), |beam| (NEVER, beam.width_at(node.left)));
        let leaders = self.leaders(node, &mut peaks, under, count);
        let node = Node { peaks: &peaks, ..node };
        let total = match node.beam {
            None => self.best_of_all(node, leaders, known.bound, beta)?,
            Some(beam) if beam.hasty => self.first_of(node, &leaders.guesses)?,
            Some(_) => self.best_of(node, &leaders.guesses, known.bound, beta)?,
        };
        (known.bound, known.exact) = (total.max(known.bound), total < beta || total == NEVER);
        self.remember(&node, known);
        Ok(known.bound)
    }

    /// Finds the highest merit of any guess, unless it is `enough` or less, which is then all
    /// that `known` learns.
    pub(super) fn count(
        &mut self,
        node: &Node,
        profile: Option<&mut Profile>,
        known: &mut Known,
        enough: u32,
    ) {
        let scan = node.scan(self.engine.puzzle);
        let merit = match profile {
            Some(profile) => profile.wear_down(scan, enough),
            None => scan.best(node.peaks, enough, known.ceiling),
        };
        known.cap_merit(node.size(), node.left, merit, merit > enough);
        self.remember(node, *known);
    }

    /// [`Self::solve`] by trying guesses, given that none has a total under `floor`.
    fn best_of_all(
        &mut self,
        node: Node,
        leaders: Shortlist,
        floor: u32,
        beta: u32,
    ) -> Result<u32, Stopped> {
        let best = self.best_of(node, &leaders.guesses, floor, beta)?;
        let beta = beta.min(best);
        if beta <= leaders.others.max(floor) {
            return Ok(best.min(leaders.others.max(floor)));
        }

        let word = |node: Node, guess: &Contender| node.frame.guesses[guess.lane as usize];
        let tried: Vec<_> = leaders.guesses.iter().map(|guess| word(node, guess)).collect();
        let (mut node, mut rest, frame) = (node, self.contenders(node, beta), &mut None);
        if is_worth_a_frame(node, rest.guesses.len()) {
            node = node.moved_to(frame.insert(self.engine.focus(node)));
            rest = self.contenders(node, beta);
        }
        let Shortlist { mut guesses, others } = rest;
        guesses.retain(|guess| !tried.contains(&word(node, guess)));
        Ok(self.best_of(node, &guesses, floor, beta)?.min(best).min(others))
    }

    /// The total of the first of `guesses` that wins within the cap.
    fn first_of(&mut self, node: Node, guesses: &[Contender]) -> Result<u32, Stopped> {
        let mut totals = guesses.iter().map(|guess| self.try_guess(node, guess.lane, NEVER));
        totals.find(|total| !matches!(total, Ok(NEVER))).unwrap_or(Ok(NEVER))
    }

    /// The least total of `guesses` if that is below `beta`, and otherwise a lower bound on it
    /// that is at least `beta`.
    ///
    /// A thread may read `best` just before another lowers it. The guess is then searched
    /// against a looser limit than it had to be, which costs time and changes nothing.
    fn best_of(
        &mut self,
        node: Node,
        guesses: &[Contender],
        floor: u32,
        beta: u32,
    ) -> Result<u32, Stopped> {
        let best = AtomicU32::new(NEVER);
        let invite = guesses.len() * node.rows.len() >= tuning::LEAST_WORK_SHARED;
        self.share(guesses, invite, |worker, guess| {
            let least = best.load(Relaxed);
            let (beta, mut total) = (beta.min(least), guess.bound.max(floor));
            if total < beta {
                total = total.max(worker.try_guess(node, guess.lane, beta)?);
            }
            if total < least {
                best.fetch_min(total, Relaxed);
            }
            Ok(())
        })?;
        Ok(best.into_inner())
    }
}

/// Whether trying this many guesses would save more in a frame of the node's own than the frame
/// costs, which is in proportion to the legal guesses.
pub(super) fn is_worth_a_frame(node: Node, guesses: usize) -> bool {
    guesses * tuning::WORTH_A_FRAME >= bits::count(node.lanes)
}
