//! Bounding a part's merit by that of a larger set, which many guesses have in common.
//!
//! No guess has a higher merit on a set than on a superset. A part of a Wordle guess is cut out
//! by its tiles, so leaving out the tiles that say least gives a superset:
//!
//! ```text
//! crank=BGBBG     k last                       113 answers
//!                 k last, r second              29
//!                 k last, r second, no a        17
//! ```
//!
//! Every guess with those tiles makes the same superset, which is therefore scanned only once.
//! Its merit then dismisses most poor guesses without a scan of their own, and its peaks let the
//! scan of a smaller set skip most blocks.
//!
//! Only the large parts matter to this, and a few operations on bit sets find them. So a guess is
//! first only *sketched*, and most are dismissed before their candidates are sorted into parts.
//!
//! Where clues rule guesses out, the superset's scan takes the guesses that its own tiles allow.
//! The part's tiles are those and more, so its legal guesses are among them.

use std::cmp::Reverse;

use super::descent::Descent;
use super::sizes;
use super::trace::{self, Rule};
use crate::bits;
use crate::kernels::{LargePart, Profile, large_parts};
use crate::search::model::{
    Beta, Ceiling, Cut, Frame, Guess, Left, Load, Merit, Node, Part, Question, Size, Split, Sum,
    Tile, Total, Weight,
};
use crate::search::tuning;
use crate::words::Word;

/// The large parts of a guess, largest first, each on its way through ever closer supersets.
pub struct Sketch<'a> {
    node: &'a Node<'a>,
    merit: Merit,
    descents: Vec<Descent<'a>>,
}

impl<'a> Sketch<'a> {
    /// There is a sketch where many guesses will ask for the same supersets: at a large node that
    /// has a frame of its own.
    #[inline]
    pub fn new(node: &'a Node, guess: Guess, beta: Beta) -> Option<Self> {
        let is_of_use = tuning::has_supersets(node.size(), node.frame.puzzle.word_length())
            && node.fills_frame()
            && node.frame.puzzle.game().rule().reports_each_letter
            && !node.frame.only_candidates
            && node.beam.is_none()
            && node.left >= Left(3)
            && node.cost.heeds_merit(node.left.after_guess())
            && beta != Beta::NONE;
        if !is_of_use {
            return None;
        }
        let merit = guess.merit_on_frame()?;
        let word = node.frame.puzzle.letters(guess.word());
        let tiles = telling_tiles(node.frame, word);
        let descent = |part| Descent::new(node.frame, &tiles, part);
        let descents = ranked_parts(node.frame, word).into_iter().map(descent).collect();
        Some(Self { node, merit, descents })
    }

    /// A lower bound on the guess, from its merit and the widest supersets of its large parts.
    /// `parts` is a buffer.
    pub fn at_least(&mut self, parts: &mut Vec<Part>, beta: Beta) -> Total {
        let Node { cost, frame, left, .. } = *self.node;
        // The bound by merit counts each part at the least that any set of its size could cost.
        let mut sum = Sum { total: cost.by_merit(self.node.load(), left, self.merit), beta };
        parts.clear();
        for descent in &self.descents {
            let LargePart { size, first, weight } = descent.part;
            let load = Load { size: Size(size), weight: Weight(weight) };
            let heaviest = frame.weight(&[first]);
            let known = sizes::of_unlisted(cost, load, heaviest, left.after_guess());
            sum.total = sum.total + (known.at_least - cost.aim.least_of_any(load.weight, heaviest));
            parts.push(Part::unlisted(load, known));
        }
        if beta.wants(sum.total) {
            let _ = self.descend(tuning::steps_sketched(), parts, &mut sum);
        }
        trace::note(Rule::Sketch, !beta.wants(sum.total));
        sum.total
    }

    /// Gives the guess's real `parts`, which are largest first, what has been found so far.
    pub fn hand_over(&self, split: Split, parts: &mut [Part], sum: &mut Sum) -> Result<(), Cut> {
        for (descent, part) in self.descents.iter().zip(parts) {
            let LargePart { size, first, weight } = descent.part;
            debug_assert_eq!(
                (size, first, weight),
                (part.size.0, split.rows(part)[0], part.weight.0)
            );
            if let Some(superset) = descent.closest {
                lower_ceiling(self.node, part, superset, sum)?;
            }
        }
        Ok(())
    }

    /// Goes on to the closest supersets, and returns the closest profile for each large part.
    pub fn finish(
        mut self,
        parts: &mut [Part],
        sum: &mut Sum,
    ) -> Result<Vec<Option<&'a Profile>>, Cut> {
        self.descend(self.node.frame.puzzle.word_length(), parts, sum)?;
        Ok(self.descents.iter().map(|descent| descent.closest).collect())
    }

    /// Takes some steps for all the large parts in turn, since the early steps cost least.
    fn descend(&mut self, steps: usize, parts: &mut [Part], sum: &mut Sum) -> Result<(), Cut> {
        for _ in 0..steps {
            for (descent, part) in self.descents.iter_mut().zip(&mut *parts) {
                if part.known.needs_scan()
                    && let Some(superset) = descent.take(self.node.frame)
                {
                    lower_ceiling(self.node, part, superset, sum)?;
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn lower_ceiling(
    node: &Node,
    part: &mut Part,
    superset: &Profile,
    sum: &mut Sum,
) -> Result<(), Cut> {
    let ceiling = Ceiling::at_most(Merit(superset.found()));
    let known = part.known.with_ceiling(node.cost, part.load(), node.left.after_guess(), ceiling);
    trace::note(Rule::Supersets, known.at_least > part.known.at_least);
    sum.raise(part, known)
}

/// The large parts that a guess makes of a frame's answers, in the order of [`Part::rank`].
fn ranked_parts(frame: &Frame, guess: &Word) -> Vec<LargePart> {
    let answers = frame.answer_yeses();
    let mut live = Vec::with_capacity(2 * guess.letters().len());
    Question::all_of(guess).for_each(|question| {
        if (1..frame.answers.len() as u32).contains(&answers.count(question)) {
            live.push(answers.to(question));
        }
    });
    let everyone = bits::first(frame.answers.len());
    let least = tuning::least_profiled().0;
    let mut parts = large_parts(frame.puzzle.level(), &everyone, &live, least, frame.weights());
    parts.sort_unstable_by_key(|part| (Reverse(part.size), part.first));
    parts
}

/// The tiles that a large part of `guess` can have and that tell something, from the one that the
/// fewest of the frame's answers show. That order is the same for all guesses.
fn telling_tiles(frame: &Frame, guess: &Word) -> Vec<Tile> {
    let answers = frame.answer_yeses();
    let everyone = frame.answers.len() as u32;
    let mut tiles = Vec::with_capacity(3 * guess.letters().len());
    for (&letter, place) in guess.letters().iter().zip(0..) {
        let held = answers.count(Question::Copy { letter, nth: 0 });
        let there = answers.count(Question::At { letter, place });
        let elsewhere = (there > 0).then_some((place, false));
        for counted in [
            (everyone - held, Tile { letter, is_held: false, at: None }),
            (held - there, Tile { letter, is_held: true, at: elsewhere }),
            (there, Tile { letter, is_held: true, at: Some((place, true)) }),
        ] {
            if (tuning::least_profiled().0..everyone).contains(&counted.0)
                && let Err(at) = tiles.binary_search(&counted)
            {
                tiles.insert(at, counted);
            }
        }
    }
    tiles.into_iter().map(|(_, tile)| tile).collect()
}
