//! Entropy when common words are the likelier answers.
//!
//! The constants were fitted to the 12,972 original guesses, not to the real answers.
//! `docs/strategies.md` gives the method and its limits.

use rayon::prelude::*;

use super::entropy::Gain;
use super::one_step::tells_apart;
use super::playouts::Playouts;
use super::strategy::{Ranking, Strategy};
use crate::puzzle::FrequencyRanks;
use crate::{Position, Puzzle, Result, WordId};

/// The candidates' weights are scaled to add up to about this. It leaves room in a `u32` for
/// rounding each of them up.
const WHOLE: f64 = (1_u32 << 31) as f64;

/// How many of the leading guesses are played out. Twice as many save nothing measurable.
const SHORTLIST: usize = 20;

/// How many of the likeliest candidates are played out too, since the gain in bits undervalues a
/// guess that may win.
const FAVOURITES: usize = 5;

/// How many of the leading guesses a playout may use, besides the candidates. Twice as many take
/// half as long again, and save 0.001 guesses a game.
const POOL: usize = 1000;

/// With more candidates than this, nothing is played out. The leading guesses then share the same
/// few letters, so a pool of them plays too badly to be a judge.
const MOST_PLAYED_OUT: usize = 1000;

/// The most information under a prior that falls smoothly with frequency rank, plus a bonus for
/// the chance of winning now.
///
/// Information only estimates the guesses to come. So, unless the candidates are very many, the
/// leading guesses and the likeliest candidates are each played out to the end of every game, and
/// their scores are set by the guesses that they save or lose against the leader.
///
/// The score is in bits; but on the last guess that the cap allows, only winning matters, and the
/// score is that chance.
#[derive(Clone, Debug)]
pub struct WeightedEntropy {
    /// For each guess, how likely it is to be the answer, up to a factor.
    prior: Vec<f64>,
}

impl WeightedEntropy {
    /// The strategy for `puzzle` alone. If that has [`Weights`](crate::Weights), they are the
    /// prior.
    pub fn new(puzzle: &Puzzle) -> Self {
        if puzzle.has_weights() {
            // Answers of no weight still have to be found.
            let prior = |word| f64::from(puzzle.weight(word)).max(1e-9);
            return Self { prior: puzzle.guesses().map(prior).collect() };
        }
        let ranks = FrequencyRanks::new(puzzle);
        Self { prior: puzzle.guesses().map(|word| ranks.prior(word)).collect() }
    }

    /// Each candidate's chance, as a whole number above 0.
    fn weights(&self, position: &Position) -> Vec<u32> {
        let priors = || position.candidates().map(|word| self.prior[word.index()]);
        let scale = WHOLE / priors().sum::<f64>();
        priors().map(|prior| 1 + (prior * scale) as u32).collect()
    }
}

impl Strategy for WeightedEntropy {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let weights = self.weights(position);
        if position.guesses_left() == Some(1) {
            return Ranking::highest(position, chances(position, &weights), top);
        }
        let mut scores = GuessScores::by_gain(position, &weights)?;
        if position.candidate_count() <= MOST_PLAYED_OUT {
            scores.play_out(position, &weights)?;
        }
        Ranking::highest(position, scores.0, top)
    }

    /// If the likeliest candidate tells them all apart, no guess gains more or wins sooner.
    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        let likeliest = Ranking::highest(position, chances(position, &self.weights(position)), 1)?;
        let settled = likeliest.words().all(|guess| tells_apart(position, guess));
        Ok(if settled { likeliest } else { self.rank(position, 1)? }.words().collect())
    }

    fn prepare(&self, start: &Position) {
        start.load_matrix();
    }
}

/// Each candidate with its chance of being the answer.
fn chances(position: &Position, weights: &[u32]) -> impl Iterator<Item = (WordId, f64)> {
    let whole = f64::from(weights.iter().sum::<u32>());
    position.candidates().zip(weights.iter().map(move |&weight| f64::from(weight) / whole))
}

/// Each legal guess, in order, with its score in bits.
struct GuessScores(Vec<(WordId, f64)>);

impl GuessScores {
    /// The entropy of each guess's reply, plus the worth of its chance to win.
    fn by_gain(position: &Position, weights: &[u32]) -> Result<Self> {
        let gain = Gain::new(weights);
        let entropy = |guess, parts: &[u32]| (guess, gain.entropy(parts));
        let mut scores = Self(position.map_splits(Some(weights), entropy)?);
        for (word, &weight) in position.candidates().zip(weights) {
            *scores.of(word) += gain.saving(weight.into());
        }
        Ok(scores)
    }

    /// Gives each guess of the shortlist the leader's score, plus the worth of the guesses that its
    /// playout saves over the leader's. So the cheapest playout comes first of all.
    fn play_out(&mut self, position: &Position, weights: &[u32]) -> Result<()> {
        let ranking = Ranking::highest(position, self.0.iter().copied(), POOL)?;
        let pool: Vec<_> = ranking.words().collect();
        let leaders = &pool[..pool.len().min(SHORTLIST)];
        let favourites = Ranking::highest(position, chances(position, weights), FAVOURITES)?;
        let others = favourites.words().filter(|guess| !leaders.contains(guess));
        let shortlist: Vec<_> = leaders.iter().copied().chain(others).collect();

        let playouts = Playouts::new(position, weights, &pool);
        let costs: Vec<_> =
            shortlist.par_iter().map(|&guess| playouts.cost(guess) as f64).collect();
        let gain = Gain::new(weights);
        for (&guess, cost) in shortlist.iter().zip(&costs) {
            *self.of(guess) = ranking.guesses[0].score + gain.saving(costs[0] - cost);
        }
        Ok(())
    }

    fn of(&mut self, guess: WordId) -> &mut f64 {
        let place = self.0.partition_point(|&(word, _)| word < guess);
        &mut self.0[place].1
    }
}

/// Playouts are compared with plain replays, on seeded random puzzles.
#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::strategy::playouts::LOSS_COST;
    use crate::sweep::Sweep;
    use crate::{Clue, testing};

    /// A random puzzle, with a prior so uneven that the likeliest candidate often decides a guess.
    fn random(seed: u64) -> (Puzzle, WeightedEntropy) {
        let (puzzle, mut rng) = (testing::puzzle(seed).build().unwrap(), testing::rng(seed));
        let prior = puzzle.guesses().map(|_| rng.random_range(0.2..1.0_f64).powi(3)).collect();
        (puzzle, WeightedEntropy { prior })
    }

    /// Plays the guess that gains most, by the plain scorer and with no shortcut.
    struct PlainPlayer<'a> {
        start: &'a Position<'a>,
        weights: &'a [u32],
        pool: &'a [WordId],
    }

    impl PlainPlayer<'_> {
        fn weights(&self, position: &Position) -> Vec<u32> {
            let all = self.start.candidates().zip(self.weights);
            all.filter(|&(word, _)| position.is_candidate(word))
                .map(|(_, &weight)| weight)
                .collect()
        }

        fn choose(&self, position: &Position) -> WordId {
            let weights = self.weights(position);
            if position.guesses_left() == Some(1) {
                return Ranking::highest(position, chances(position, &weights), 1).unwrap().guesses
                    [0]
                .guess;
            }
            let gain = Gain::new(&weights);
            let score = |guess| {
                let (mut parts, mut win) = (Vec::new(), 0);
                for (reply, part) in position.split(guess) {
                    parts.push(self.weights(&part).iter().sum());
                    win += if reply.is_win() { parts[parts.len() - 1] } else { 0 };
                }
                (guess, gain.entropy(&parts) + gain.saving(win.into()))
            };
            let offered =
                |&guess: &WordId| self.pool.contains(&guess) || position.is_candidate(guess);
            let scores = position.legal_guesses().filter(offered).map(score);
            Ranking::highest(position, scores, 1).unwrap().guesses[0].guess
        }

        fn length(&self, first: WordId, secret: WordId) -> usize {
            let (mut position, mut guess) = (self.start.clone(), first);
            while guess != secret {
                let reply = position.puzzle().reply(guess, secret);
                position = position.after(Clue { guess, reply }).unwrap();
                guess = self.choose(&position);
            }
            position.clues().len() + 1
        }
    }

    /// The weighted cost of games from the start, given each secret's number of guesses.
    fn cost(puzzle: &Puzzle, weights: &[u32], length: impl Fn(WordId) -> usize) -> u64 {
        let game = |(secret, &weight)| {
            let length = length(secret) as u64;
            let lost = puzzle.max_guesses().is_some_and(|cap| length > cap.into());
            u64::from(weight) * (length + if lost { LOSS_COST } else { 0 })
        };
        puzzle.answers().zip(weights).map(game).sum()
    }

    #[test]
    fn a_playout_costs_what_its_games_cost_when_replayed() {
        for seed in 0..300 {
            let (puzzle, strategy) = random(seed);
            let start = puzzle.start();
            let weights = strategy.weights(&start);
            let pool: Vec<_> = puzzle.guesses().step_by(1 + seed as usize % 3).collect();
            let playouts = Playouts::new(&start, &weights, &pool);
            let plain = PlainPlayer { start: &start, weights: &weights, pool: &pool };
            for &first in pool.iter().step_by(9) {
                let replayed = cost(&puzzle, &weights, |secret| plain.length(first, secret));
                assert_eq!(playouts.cost(first), replayed, "seed {seed}: {puzzle}");
            }
        }
    }

    #[test]
    fn playing_out_never_costs_more_than_gain_alone_and_often_less() {
        let mut cheaper = 0;
        for seed in 0..300 {
            let (puzzle, strategy) = random(seed);
            let start = puzzle.start();
            let (weights, pool) = (strategy.weights(&start), puzzle.guesses().collect::<Vec<_>>());
            let plain = PlainPlayer { start: &start, weights: &weights, pool: &pool };
            let first = plain.choose(&start);
            let greedy = cost(&puzzle, &weights, |secret| plain.length(first, secret));
            let outcome = Sweep::new(&start).run(&strategy).unwrap();
            let played = cost(&puzzle, &weights, |secret| outcome.game(secret).unwrap().len());
            // The weights are rounded anew at each position.
            let rounding = 1000;
            assert!(played <= greedy + rounding, "seed {seed}: {puzzle}");
            cheaper += u32::from(played + rounding < greedy);
        }
        assert!(cheaper > 50, "{cheaper}");
    }
}
