//! One strategy's games on one set of secrets, over several seeds.

use std::sync::Arc;

use super::claim::Claim;
use super::outcome::{Outcome, Statistics};
use crate::tree::DecisionTree;
use crate::{Message, Puzzle, Result, WordId};

/// One strategy on one set of secrets.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// The name of the strategy that played.
    pub strategy: String,
    /// What it plays, in a line, if it is built in.
    pub rule: Option<&'static str>,
    /// The first guess that it was given, if it is tried with several.
    pub opener: Option<String>,
    /// The name of the set.
    pub set: String,
    /// A run for each seed, and at least one.
    pub runs: Vec<Run>,
    /// Of all runs together.
    pub statistics: Statistics,
    /// For a strategy that searches, what is proven of its play.
    pub claim: Option<Claim>,
}

/// A trial under one seed.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// The seed.
    pub seed: u64,
    /// The letter that the strategy sorted by, if it is killer.
    pub nth_letter: Option<usize>,
    /// Of this run alone.
    pub statistics: Statistics,
    pub(super) secrets: Arc<[WordId]>,
    /// These secrets' games, among others.
    pub(super) outcome: Arc<Outcome>,
}

impl Trial {
    /// What is proven of each of `trials` that searched, unless that is simply everything.
    pub fn claim_notes(trials: &[Self]) -> Vec<Message> {
        let has_several_sets = trials.iter().any(|trial| trial.set != trials[0].set);
        let note = |trial: &Self| {
            let on_set =
                if has_several_sets { format!(" on {}", trial.set) } else { String::new() };
            trial.claim.as_ref()?.note(trial.label() + &on_set)
        };
        trials.iter().filter_map(note).collect()
    }

    /// The sample standard deviation of a figure over the runs, if there are several.
    pub fn spread(&self, figure: impl Fn(&Statistics) -> f64) -> Option<f64> {
        let figures: Vec<_> = self.runs.iter().map(|run| figure(&run.statistics)).collect();
        let runs = figures.len() as f64;
        let mean = figures.iter().sum::<f64>() / runs;
        let squares: f64 = figures.iter().map(|figure| (figure - mean) * (figure - mean)).sum();
        (figures.len() > 1).then(|| (squares / (runs - 1.0)).sqrt())
    }

    /// The strategy's name, with killer's letter if all runs share it, and any opener that it was
    /// given.
    pub fn label(&self) -> String {
        let name = match self.runs[0].nth_letter {
            Some(letter) if self.runs.iter().all(|run| run.nth_letter == Some(letter)) => {
                format!("{} (letter {letter})", self.strategy)
            }
            _ => self.strategy.clone(),
        };
        self.opener.as_ref().map_or(name.clone(), |opener| format!("{name} after {opener}"))
    }
}

impl Run {
    /// Each secret with the guesses that found it.
    pub fn plays(&self) -> impl Iterator<Item = (WordId, &[WordId])> {
        self.secrets.iter().copied().zip(self.games())
    }

    /// The guesses of each game, in the order of the secrets.
    pub fn games(&self) -> impl Iterator<Item = &[WordId]> {
        games(&self.outcome, &self.secrets)
    }

    /// The games as a tree.
    ///
    /// # Errors
    /// If the strategy drew lots, so that games with the same clues part ways.
    pub fn tree(&self, puzzle: &Puzzle) -> Result<DecisionTree> {
        DecisionTree::from_games(&puzzle.start(), self.games().map(<[_]>::to_vec))
    }
}

/// The games of `secrets`, all of which `outcome` has.
pub(super) fn games<'a>(
    outcome: &'a Outcome,
    secrets: &'a [WordId],
) -> impl Iterator<Item = &'a [WordId]> {
    secrets.iter().map(|&secret| outcome.game(secret).expect("every secret was played"))
}
