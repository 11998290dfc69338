//! Playouts against plain replays, on seeded random puzzles.

use rand::RngExt;

use super::playouts::LOSS_COST;
use super::*;
use crate::sweep::Sweep;
use crate::{Clue, testing};

/// A random puzzle, with a prior so uneven that the likeliest candidate often decides a guess.
fn random(seed: u64) -> (Puzzle, WeightedEntropy) {
    let (puzzle, mut rng) = (testing::puzzle(seed).build().unwrap(), testing::rng(seed));
    let prior = puzzle.guesses().map(|_| rng.random_range(0.2..1.0_f64).powi(3)).collect();
    (puzzle, WeightedEntropy { prior })
}

/// Plays the guess that gains most, by the plain scorer and with no shortcut.
struct Plain<'a> {
    start: &'a Position<'a>,
    weights: &'a [u32],
    pool: &'a [WordId],
}

impl Plain<'_> {
    fn weights(&self, position: &Position) -> Vec<u32> {
        let all = self.start.candidates().zip(self.weights);
        all.filter(|&(word, _)| position.is_candidate(word)).map(|(_, &weight)| weight).collect()
    }

    fn choose(&self, position: &Position) -> WordId {
        let weights = self.weights(position);
        if position.guesses_left() == Some(1) {
            return Ranking::highest(position, chances(position, &weights), 1).unwrap().guesses[0]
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
        let offered = |&guess: &WordId| self.pool.contains(&guess) || position.is_candidate(guess);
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
        let plain = Plain { start: &start, weights: &weights, pool: &pool };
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
        let plain = Plain { start: &start, weights: &weights, pool: &pool };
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
