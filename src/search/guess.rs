//! The total of one guess: a turn for each candidate, plus the totals of its parts.
//!
//! Nearly every guess that is tried is worse than the best so far, and only that has to be
//! shown. So the parts' lower bounds are raised in stages, cheapest first, and the guess is
//! dropped the moment that their sum reaches beta.

use std::cmp::Reverse;

use super::bounds::{Known, NEVER};
use super::frame::Node;
use super::split::{Part, Split};
use super::tuning;
use super::worker::{Stopped, Worker};
use crate::{Clue, Mode, WordId};

/// Why the work on a guess ended early.
pub(super) enum Cut {
    /// Its bound reached beta.
    Beaten,
    Stopped,
}

impl From<Stopped> for Cut {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// A guess being tried at a node.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub node: Node<'a>,
    pub guess: WordId,
    pub split: &'a Split,
}

/// The running lower bound of a guess.
pub(super) struct Tally {
    pub total: u32,
    beta: u32,
}

impl Tally {
    /// Lets `learn` add to what is known about a part, and counts what its bound gains.
    #[inline]
    pub(super) fn raise(
        &mut self,
        part: &mut Part,
        learn: impl FnOnce(&mut Known),
    ) -> Result<(), Cut> {
        let before = part.known.bound;
        learn(&mut part.known);
        self.total += part.known.bound - before;
        if self.total >= self.beta { Err(Cut::Beaten) } else { Ok(()) }
    }

    /// The total at which `part` would sink the guess.
    pub(super) fn beta_of(&self, part: &Part) -> u32 {
        if self.beta == NEVER { NEVER } else { self.beta - (self.total - part.known.bound) }
    }
}

impl Worker<'_> {
    /// The total of a guess if that is below `beta`, and otherwise a lower bound on it that is
    /// at least `beta`.
    pub(super) fn try_guess(&mut self, node: Node, lane: u32, beta: u32) -> Result<u32, Stopped> {
        self.try_guess_from(node, lane, node, beta)
    }

    /// As [`Self::try_guess`], for a guess that the frame of `node` may have dropped. `source` is
    /// the same node in a frame that has the guess in `lane`.
    pub(super) fn try_guess_from(
        &mut self,
        source: Node,
        lane: u32,
        node: Node,
        beta: u32,
    ) -> Result<u32, Stopped> {
        self.tick()?;
        self.with_buffers(|worker, split, parts| {
            let sizes = &worker.engine.sizes;
            source.frame.grid.column(lane as usize, source.rows, &mut split.replies);
            let (part_sizes, wins) = split.count();
            let mut tally =
                Tally { total: sizes.bound(sizes.outlook(part_sizes, wins), node.left), beta };
            if tally.total >= beta {
                return Ok(tally.total);
            }

            // The bound of a single answer or a pair is its total already.
            split.group(node.rows, &node.frame.keys, 3, parts);
            parts.sort_unstable_by_key(|part| Reverse(part.size));
            for part in parts.iter_mut() {
                part.known = sizes.known(part.size, node.left - 1, u32::MAX);
            }
            let trial = Trial { node, guess: source.frame.guesses[lane as usize], split };
            match worker.stages(trial, parts, &mut tally) {
                Ok(()) | Err(Cut::Beaten) => Ok(tally.total.min(NEVER)),
                Err(Cut::Stopped) => Err(Stopped),
            }
        })
    }

    /// Raises the bounds of `parts`, largest first in the list, until they are exact.
    fn stages(&mut self, trial: Trial, parts: &mut [Part], tally: &mut Tally) -> Result<(), Cut> {
        let (frame, left) = (trial.node.frame, trial.node.left - 1);

        // 1. What the table has.
        for part in parts.iter_mut().take_while(|part| part.size >= tuning::LEAST_RECALLED) {
            let child = self.child(trial, part);
            tally.raise(part, |known| {
                known.cap_merit(child.size(), left, frame.ceiling(), false);
                self.recall(&child, known);
            })?;
        }

        // 2. Whether one of a small part's own candidates tells the others apart.
        for part in parts.iter_mut().filter(|part| part.size <= tuning::MOST_TOLD_APART) {
            if !part.known.exact && part.known.bound < 2 * part.size {
                let child = Node { rows: trial.split.rows(part), left, ..trial.node };
                tally.raise(part, |known| child.try_candidates(known))?;
            }
        }

        // 3. The highest merit of any guess on each part.
        let profiles = match tally.beta < NEVER || left <= 2 {
            true => self.cap_merits(trial, parts, tally)?,
            false => Vec::new(),
        };

        // 4. The search itself.
        if tally.beta == NEVER {
            return self.solve_side_by_side(trial, parts, tally);
        }
        self.solve_in_turn(trial, parts, &profiles, tally)
    }

    /// The node of a part, but with its parent's legal guesses: enough to look it up.
    #[inline]
    fn child<'a>(&self, trial: Trial<'a>, part: &Part) -> Node<'a> {
        let (node, puzzle) = (trial.node, self.engine.puzzle);
        let hints = match puzzle.mode() {
            Mode::Hard => node.hints.after_hard(puzzle, self.clue(trial, part)),
            Mode::Strict if !self.engine.only_candidates => {
                node.hints.after_strict(self.clue(trial, part))
            }
            _ => node.hints,
        };
        Node {
            rows: trial.split.rows(part),
            set: part.set,
            hints,
            // No strategy needs more guesses than there are candidates, so such caps are all alike.
            left: (node.left - 1).min(part.size),
            beam: node.beam.filter(|_| part.size > tuning::MOST_SOLVED_BY_BEAM),
            ..node
        }
    }

    /// Runs `work` on the node of a part.
    #[inline]
    pub(super) fn in_child<T>(
        &mut self,
        trial: Trial,
        part: Part,
        work: impl FnOnce(&mut Self, Node) -> T,
    ) -> T {
        let child = self.child(trial, &part);
        let legal =
            child.frame.legal_after(self.engine.puzzle, child.lanes, || self.clue(trial, &part));
        work(self, Node { lanes: legal.as_deref().unwrap_or(child.lanes), ..child })
    }

    fn clue(&self, trial: Trial, part: &Part) -> Clue {
        // The frame may have renumbered the reply.
        let answer = trial.node.frame.answers[trial.split.rows(part)[0] as usize];
        Clue { guess: trial.guess, reply: self.engine.puzzle.reply(trial.guess, answer) }
    }
}
