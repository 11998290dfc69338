//! The strategies that look one guess ahead, at the parts into which it splits the candidates.

use super::entropy::{self, Gain};
use super::strategy::{Ranking, Strategy};
use crate::{Error, Position, Result, WordId, sort};

/// With more candidates than this, it is very rare for one of them to give each a different reply,
/// so it does not pay to look for one.
const MOST_TOLD_APART: usize = 24;

/// With more candidates than this, too many guesses make nearly as many parts as the best one for that
/// to spare much scoring.
const MOST_SIFTED_BY_PARTS: usize = 48;

/// The vector kernels split every guess in about the time that the plain scorer takes for one in
/// this many, by `jottle bench`.
const KERNEL_SPEEDUP: usize = 64;

/// A score for every legal guess, from the sizes of its parts. The win counts as a part.
///
/// With [`Weights`](crate::Weights), a part's size is its weight over the candidates' mean weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OneStep {
    /// The most information, in bits.
    Entropy,
    /// The smallest largest part.
    Minimax,
    /// The fewest candidates left, on average.
    ExpectedSize,
    /// The most parts.
    MostParts,
}

crate::names::by_name!(OneStep, "one-step strategy");

impl OneStep {
    /// Every one-step strategy.
    pub const ALL: &[Self] = &[Self::Entropy, Self::Minimax, Self::ExpectedSize, Self::MostParts];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Entropy => "entropy",
            Self::Minimax => "minimax",
            Self::ExpectedSize => "expected-size",
            Self::MostParts => "most-parts",
        }
    }

    /// As [`Strategy::rank`], without the wait for a matrix to be built and kept.
    pub(crate) fn rank_without_matrix(self, position: &Position, top: usize) -> Result<Ranking> {
        let measure = Measure::new(self, position);
        let score = |guess, sizes: &[u32]| (guess, measure.of(sizes));
        let stop = &|| position.check_interrupt().is_err();
        let scores = position.map_splits_until(weights(position).as_deref(), stop, score);
        self.ranking(position, scores.ok_or_else(Error::interrupted)?, top)
    }

    fn prefers_high_scores(self) -> bool {
        matches!(self, Self::Entropy | Self::MostParts)
    }

    fn ranking(
        self,
        position: &Position,
        scores: Vec<(WordId, f64)>,
        top: usize,
    ) -> Result<Ranking> {
        if self.prefers_high_scores() {
            Ranking::highest(position, scores, top)
        } else {
            Ranking::lowest(position, scores, top)
        }
    }

    /// The guesses that tie for the best score on a few candidates without weights, if the matrix is
    /// loaded.
    ///
    /// By each measure, no guess that makes p parts does better than p parts of equal size would. So
    /// once a good guess has been met, only those with enough parts to match it are scored.
    fn best_scores(self, position: &Position) -> Option<Vec<(WordId, f64)>> {
        let measure = Measure::new(self, position);
        let worth = |score: f64| if self.prefers_high_scores() { score } else { -score };
        let count = position.candidate_count() as u32;
        let evenly =
            |parts: u32| -> Vec<_> { (0..parts).map(|part| (count + part) / parts).collect() };
        let at_best: Vec<_> = (1..=count).map(|parts| worth(measure.of(&evenly(parts)))).collect();

        let mut best: Vec<(WordId, f64)> = Vec::new();
        let is_loaded = position.visit_splits_with_many_parts(|guess, sizes| {
            let score = measure.of(sizes);
            if best.first().is_some_and(|&(_, other)| worth(other) < worth(score)) {
                best.clear();
            }
            if best.first().is_none_or(|&(_, other)| other == score) {
                best.push((guess, score));
            }
            1 + at_best.partition_point(|&at_best| at_best < worth(best[0].1)) as u32
        });
        is_loaded.then_some(best)
    }

    /// For each of these legal guesses, its scores by all the `strategies`.
    pub(crate) fn scores_by<const N: usize>(
        strategies: [Self; N],
        position: &Position,
        guesses: &[WordId],
    ) -> Result<Vec<[f64; N]>> {
        let measures = strategies.map(|strategy| Measure::new(strategy, position));
        let scores = |sizes: &[u32]| measures.each_ref().map(|measure| measure.of(sizes));
        if guesses.len() * KERNEL_SPEEDUP < position.legal_guesses().count() {
            let plainly = |&guess| {
                position.check_interrupt()?;
                Ok(scores(&part_sizes(position, guess)))
            };
            return guesses.iter().map(plainly).collect();
        }
        let all = position
            .map_splits(weights(position).as_deref(), |guess, sizes| (guess, scores(sizes)))?;
        let look_up = |&guess| all[all.partition_point(|&(other, _)| other < guess)].1;
        Ok(guesses.iter().map(look_up).collect())
    }
}

impl Strategy for OneStep {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        position.load_matrix_to_keep(weights(position).is_some());
        self.rank_without_matrix(position, top)
    }

    /// A guess that leaves every candidate in a part of its own is the best by every measure, and
    /// ties go to candidates. So if a candidate does that, the first such is the choice, and no
    /// other guess need be scored.
    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        position.check_unfinished()?;
        if position.candidate_count() <= MOST_TOLD_APART && weights(position).is_none() {
            let mut candidates: Vec<_> = position.candidates().collect();
            sort::by_key(&mut candidates, |&word| position.puzzle().tie_rank(word));
            if let Some(guess) = candidates.into_iter().find(|&word| tells_apart(position, word)) {
                return Ok(vec![guess]);
            }
        }
        if position.candidate_count() <= MOST_SIFTED_BY_PARTS
            && weights(position).is_none()
            && let Some(scores) = self.best_scores(position)
        {
            return Ok(self.ranking(position, scores, 1)?.words().collect());
        }
        Ok(self.rank(position, 1)?.words().collect())
    }

    fn prepare(&self, start: &Position) {
        start.load_matrix();
    }
}

/// Whether the candidates are few, and `guess` gives each a reply of its own.
pub(super) fn tells_apart(position: &Position, guess: WordId) -> bool {
    let count = position.candidate_count();
    count <= MOST_TOLD_APART && part_sizes(position, guess).len() == count
}

/// The candidates' weights, unless they are all alike.
fn weights(position: &Position) -> Option<Vec<u32>> {
    position.weights().filter(|weights| weights.iter().any(|&weight| weight != weights[0]))
}

/// The sizes or the weights of one guess's parts, by the plain scorer.
fn part_sizes(position: &Position, guess: WordId) -> Vec<u32> {
    let weights = weights(position).into_iter().flatten().chain(std::iter::repeat(1));
    let reply = |answer| position.puzzle().reply(guess, answer).number();
    let mut replies: Vec<_> = position.candidates().map(reply).zip(weights).collect();
    replies.sort_unstable();
    let size = |part: &[(u32, u32)]| part.iter().map(|&(_, weight)| weight).sum();
    replies.chunk_by(|a, b| a.0 == b.0).map(size).collect()
}

/// Scores guesses for one strategy at one position. Its sums are of integers, so that equal splits
/// tie exactly.
struct Measure {
    strategy: OneStep,
    candidates: usize,
    mean_weight: f64,
    entropy: Entropy,
}

/// How the entropy is computed, which depends on whether the candidates have weights.
enum Entropy {
    /// A table of n log n for each size that a part can have.
    OfSizes(Vec<u64>),
    OfWeights(Gain),
}

impl Measure {
    fn new(strategy: OneStep, position: &Position) -> Self {
        let candidates = position.candidate_count();
        let (mean_weight, entropy) = match weights(position) {
            None => (1.0, Entropy::OfSizes(entropy::n_log_n(candidates))),
            Some(weights) => (
                f64::from(position.weight()) / candidates as f64,
                Entropy::OfWeights(Gain::new(&weights)),
            ),
        };
        Self { strategy, candidates, mean_weight, entropy }
    }

    #[inline]
    fn entropy(&self, sizes: &[u32]) -> f64 {
        match &self.entropy {
            Entropy::OfSizes(n_log_n) => {
                let left: u64 = sizes.iter().map(|&size| n_log_n[size as usize]).sum();
                let gained = n_log_n[self.candidates] - left;
                gained as f64 / (self.candidates as f64 * entropy::BIT)
            }
            Entropy::OfWeights(gain) => gain.entropy(sizes),
        }
    }

    #[inline]
    fn of(&self, all: &[u32]) -> f64 {
        let sizes = all.iter().copied();
        match self.strategy {
            OneStep::Entropy => self.entropy(all),
            OneStep::Minimax => f64::from(sizes.fold(0, u32::max)) / self.mean_weight,
            OneStep::ExpectedSize => {
                let squares: u64 = sizes.map(|size| u64::from(size).pow(2)).sum();
                squares as f64 / (self.candidates as f64 * self.mean_weight * self.mean_weight)
            }
            OneStep::MostParts => sizes.map(|size| u32::from(size != 0)).sum::<u32>().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Lists, Puzzle};

    #[test]
    fn a_choice_is_the_first_of_the_ranking() {
        for seed in 0..300 {
            let puzzle = crate::testing::puzzle(seed).build().unwrap();
            let start = puzzle.start();
            for &strategy in OneStep::ALL {
                let first: Vec<_> = strategy.rank(&start, 1).unwrap().words().collect();
                strategy.prepare(&start);
                assert_eq!(strategy.choices(&start).unwrap(), first, "{strategy:?}: {puzzle}");
            }
        }
    }

    #[test]
    fn the_scores_of_given_guesses_are_those_of_the_ranking() {
        let puzzle = Puzzle::builtin(Lists::Original).build().unwrap();
        let position = puzzle.position(&puzzle.parse_clues("crane=BBYBG").unwrap()).unwrap();
        for &strategy in OneStep::ALL {
            // So few guesses are scored by the plain scorer, and the ranking by the kernels.
            let ranking = strategy.rank(&position, 20).unwrap();
            let words: Vec<_> = ranking.words().collect();
            let scores: Vec<_> = ranking.guesses.iter().map(|each| [each.score]).collect();
            assert_eq!(OneStep::scores_by([strategy], &position, &words).unwrap(), scores);
        }
    }
}
