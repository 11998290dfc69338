//! Bounding a part's merit by that of a larger set, which many guesses have in common.
//!
//! No guess has a higher merit on a set than on a superset. A part of a Wordle guess is defined by
//! one fact for each tile, so leaving out the facts that say least gives a superset:
//!
//! ```text
//! crank=BGBBG     k last                       113 answers
//!                 k last, r second              29
//!                 k last, r second, no a        17
//! ```
//!
//! Every guess with a k last and an r second leads to that same set of 29, which is therefore
//! scanned only once. Its highest merit then dismisses most poor guesses without a scan of their
//! own, and its peaks let the scan of a smaller set skip most blocks.
//!
//! Only a guess's large parts matter for this, and a few operations on bit sets find them. So most
//! guesses are dismissed before their candidates have been sorted into parts at all.
//!
//! Where clues rule guesses out, a superset is scanned with the guesses that its own facts allow.
//! The part has those facts and more, so its legal guesses are among them.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::sizes;
use super::trace::{self, PruningRule};
use crate::bits;
use crate::kernels::{LargePart, MeritProfile, large_parts};
use crate::search::model::{
    Beta, Cutoff, Guess, GuessesLeft, Key, LetterFact, Merit, MeritBound, Node, Part, Partition,
    Question, RunningSum, SetStats, Size, Submatrix, Total, Weight,
};
use crate::search::tuning;
use crate::words::{MAX_LENGTH, Word};

/// The large parts of one guess, largest first, each with its chain of ever closer supersets.
pub struct SupersetBound<'a> {
    node: &'a Node<'a>,
    merit: Merit,
    chains: Vec<SupersetChain<'a>>,
}

impl<'a> SupersetBound<'a> {
    /// Finds the large parts of a guess, if their supersets are likely to help. They are where many
    /// guesses will ask for the same ones: at a large node that has a submatrix of its own.
    #[inline]
    pub fn new(node: &'a Node, guess: Guess, beta: Beta) -> Option<Self> {
        let is_of_use = tuning::has_supersets(node.size(), node.submatrix.puzzle.word_length())
            && node.fills_submatrix()
            && node.submatrix.puzzle.game().rule().reports_each_letter
            && !node.submatrix.only_candidates
            && node.beam.is_none()
            && node.left >= GuessesLeft(3)
            && node.cost.uses_merit(node.left.after_guess())
            && beta != Beta::NONE;
        if !is_of_use {
            return None;
        }
        let merit = guess.merit_on_submatrix()?;
        let word = node.submatrix.puzzle.letters(guess.word());
        let facts = informative_facts(node.submatrix, word);
        let chain = |part| SupersetChain::new(node.submatrix, &facts, part);
        let chains = ranked_parts(node.submatrix, word).into_iter().map(chain).collect();
        Some(Self { node, merit, chains })
    }

    /// A lower bound on the guess, from its merit and the widest supersets of its large parts.
    /// `parts` is a buffer.
    pub fn at_least(&mut self, parts: &mut Vec<Part>, beta: Beta) -> Total {
        let Node { cost, submatrix, left, .. } = *self.node;
        // The bound by merit counts each part at the least that any set of its size could cost.
        let mut sum =
            RunningSum { total: cost.by_merit(self.node.stats(), left, self.merit), beta };
        parts.clear();
        for chain in &self.chains {
            let LargePart { size, first, weight } = chain.part;
            let stats = SetStats { size: Size(size), weight: Weight(weight) };
            let heaviest = submatrix.weight(&[first]);
            let known = sizes::of_unlisted(cost, stats, heaviest, left.after_guess());
            sum.total =
                sum.total + (known.at_least - cost.kind.least_of_any(stats.weight, heaviest));
            parts.push(Part::unlisted(stats, known));
        }
        if beta.wants(sum.total) {
            let _ = self.narrow_all(tuning::steps_before_partition(), parts, &mut sum);
        }
        trace::note(PruningRule::LargeParts, !beta.wants(sum.total));
        sum.total
    }

    /// Once the candidates have been partitioned, gives the real `parts` the bounds that have been
    /// found so far. They are largest first.
    pub fn hand_over(
        &self,
        partition: Partition,
        parts: &mut [Part],
        sum: &mut RunningSum,
    ) -> Result<(), Cutoff> {
        for (chain, part) in self.chains.iter().zip(parts) {
            let LargePart { size, first, weight } = chain.part;
            debug_assert_eq!(
                (size, first, weight),
                (part.size.0, partition.rows(part)[0], part.weight.0)
            );
            if let Some(superset) = chain.closest {
                lower_merit_bound(self.node, part, superset, sum)?;
            }
        }
        Ok(())
    }

    /// Goes on to the closest supersets, and returns the closest profile for each large part.
    pub fn finish(
        mut self,
        parts: &mut [Part],
        sum: &mut RunningSum,
    ) -> Result<Vec<Option<&'a MeritProfile>>, Cutoff> {
        self.narrow_all(self.node.submatrix.puzzle.word_length(), parts, sum)?;
        Ok(self.chains.iter().map(|chain| chain.closest).collect())
    }

    /// Narrows each large part's superset so many times. The parts take turns, since the early
    /// steps cost least.
    fn narrow_all(
        &mut self,
        steps: usize,
        parts: &mut [Part],
        sum: &mut RunningSum,
    ) -> Result<(), Cutoff> {
        for _ in 0..steps {
            for (chain, part) in self.chains.iter_mut().zip(&mut *parts) {
                if part.known.needs_scan()
                    && let Some(superset) = chain.narrow(self.node.submatrix)
                {
                    lower_merit_bound(self.node, part, superset, sum)?;
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn lower_merit_bound(
    node: &Node,
    part: &mut Part,
    superset: &MeritProfile,
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    let merit_bound = MeritBound::at_most(Merit(superset.found()));
    let known =
        part.known.with_merit_bound(node.cost, part.stats(), node.left.after_guess(), merit_bound);
    trace::note(PruningRule::Supersets, known.at_least > part.known.at_least);
    sum.raise(part, known)
}

/// The large parts that a guess makes of a submatrix's answers, in the order of [`Part::rank`].
fn ranked_parts(submatrix: &Submatrix, guess: &Word) -> Vec<LargePart> {
    let answers = submatrix.answer_index();
    let mut live = Vec::with_capacity(2 * guess.letters().len());
    Question::all_of(guess).for_each(|question| {
        if (1..submatrix.answers.len() as u32).contains(&answers.count(question)) {
            live.push(answers.yes_set(question));
        }
    });
    let everyone = bits::first(submatrix.answers.len());
    let least = tuning::least_profiled().0;
    let mut parts =
        large_parts(submatrix.puzzle.level(), &everyone, &live, least, submatrix.weights());
    parts.sort_unstable_by_key(|part| (Reverse(part.size), part.first));
    parts
}

/// The facts that the tiles of `guess` could give about a large part, leaving out those that are
/// true of every answer. The rarest comes first. That order is the same for all guesses, so they
/// meet the same supersets.
fn informative_facts(submatrix: &Submatrix, guess: &Word) -> Vec<LetterFact> {
    let answers = submatrix.answer_index();
    let everyone = submatrix.answers.len() as u32;
    let mut facts = Vec::with_capacity(3 * guess.letters().len());
    for (&letter, place) in guess.letters().iter().zip(0..) {
        let held = answers.count(Question::Copy { letter, nth: 0 });
        let there = answers.count(Question::At { letter, place });
        let elsewhere = (there > 0).then_some((place, false));
        for counted in [
            (everyone - held, LetterFact { letter, is_held: false, at: None }),
            (held - there, LetterFact { letter, is_held: true, at: elsewhere }),
            (there, LetterFact { letter, is_held: true, at: Some((place, true)) }),
        ] {
            if (tuning::least_profiled().0..everyone).contains(&counted.0)
                && let Err(at) = facts.binary_search(&counted)
            {
                facts.insert(at, counted);
            }
        }
    }
    facts.into_iter().map(|(_, fact)| fact).collect()
}

/// The ever closer supersets of one large part.
struct SupersetChain<'a> {
    part: LargePart,
    /// The profile of the closest superset that has one.
    closest: Option<&'a MeritProfile>,
    /// The facts that are true of the part, one for each of its `steps`.
    facts: [LetterFact; MAX_LENGTH],
    steps: usize,
    /// The number of those facts that define the current superset, and that superset's key.
    taken: usize,
    key: Key,
}

impl<'a> SupersetChain<'a> {
    /// Starts the chain for a `part` of a submatrix's answers. It will use those of `facts` that
    /// are true of the part.
    fn new(submatrix: &Submatrix, facts: &[LetterFact], part: LargePart) -> Self {
        let member = submatrix.puzzle.letters(submatrix.answers[part.first as usize]);
        let mut own = [LetterFact::default(); MAX_LENGTH];
        let mut steps = 0;
        // With a fact for every letter, the superset would be little more than the part itself.
        let shown = facts.iter().filter(|fact| fact.is_true_of(member));
        for &fact in shown.take(member.letters().len() - 1) {
            own[steps] = fact;
            steps += 1;
        }
        Self { part, closest: None, facts: own, steps, taken: 0, key: Key::default() }
    }

    /// Narrows the superset by the next fact. Returns its profile, if enough parts have asked for
    /// that to make the scan worthwhile.
    #[inline]
    fn narrow(&mut self, submatrix: &'a Submatrix) -> Option<&'a MeritProfile> {
        let facts = self.facts[..self.steps].get(..=self.taken)?;
        self.key = self.key + facts[self.taken].into();
        self.taken += 1;
        let superset =
            submatrix.supersets.get(self.key, || bits::count(&rows(submatrix, facts)) as u32)?;
        let credit = tuning::superset_credit(
            Size::of(&submatrix.answers),
            submatrix.puzzle.word_length(),
            Size(superset.size),
            Size(self.part.size),
        );
        let profile =
            submatrix.supersets.profile(superset, credit, || self.scan(submatrix, facts))?;
        self.closest = Some(profile);
        Some(profile)
    }

    /// Scans the current superset, which these `facts` define.
    fn scan(&self, submatrix: &Submatrix, facts: &[LetterFact]) -> MeritProfile {
        // Leaving out one fact gives a wider superset. The peaks of any that have been scanned hold
        // here too.
        let mut profile =
            MeritProfile::new(self.closest.map_or(&submatrix.peaks, MeritProfile::peaks));
        for left_out in facts {
            let key = facts.iter().filter(|&fact| fact != left_out).copied().map(Key::from).sum();
            if let Some(wider) = submatrix.supersets.find(key) {
                profile.lower_to(wider);
            }
        }

        let mut lanes = Cow::Borrowed(&submatrix.every_lane[..]);
        for (question, is_yes) in facts.iter().flat_map(|fact| fact.answers()) {
            submatrix.legality.apply(&mut lanes, question, is_yes);
        }
        let members = rows(submatrix, facts);
        let mut rows = Vec::with_capacity(bits::count(&members));
        bits::all_ones(&members).for_each(|row| rows.push(row as u32));
        // No merit is too low to look for, so the highest that is found is the highest that there
        // is.
        profile.tighten(submatrix.scan(&rows, &lanes), 0);
        profile
    }
}

/// A bit for each of a submatrix's answers of which all the `facts` are true.
fn rows(submatrix: &Submatrix, facts: &[LetterFact]) -> Vec<u64> {
    let mut rows = bits::first(submatrix.answers.len());
    for (question, is_yes) in facts.iter().flat_map(|fact| fact.answers()) {
        submatrix.answer_index().keep(&mut rows, question, is_yes);
    }
    rows
}
