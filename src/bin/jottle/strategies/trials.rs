//! Trying each strategy on each set of secrets, once for each seed.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Context, Result};
use jottle::strategy::Opening;
use jottle::sweep::{Outcome, Statistics, Sweep};
use jottle::{Puzzle, WordId};

use super::secrets::SecretSet;
use super::{StrategyName, StrategyOptions};
use crate::progress;

/// All that a sweep's trials have in common.
pub struct Experiment<'a> {
    pub puzzle: &'a Puzzle,
    pub options: &'a StrategyOptions,
    pub opening: Vec<WordId>,
    pub sets: Vec<SecretSet>,
    pub runs: u32,
}

/// One strategy on one set of secrets.
pub struct Trial<'a> {
    pub strategy: StrategyName,
    pub set: &'a str,
    /// At least one.
    pub runs: Vec<Run>,
    /// Of all runs together.
    pub statistics: Statistics,
}

/// A trial under one seed.
pub struct Run {
    pub seed: u64,
    pub nth_letter: Option<usize>,
    pub statistics: Statistics,
    secrets: Rc<[WordId]>,
    /// These secrets' games, among others.
    outcome: Rc<Outcome>,
}

/// One seed's options, and its secrets for each set.
struct Draw {
    options: StrategyOptions,
    sets: Vec<Rc<[WordId]>>,
}

impl Experiment<'_> {
    /// The trials, by strategy and then by set.
    pub fn run(&self, strategies: &[StrategyName]) -> Result<Vec<Trial<'_>>> {
        let draws = (0..self.runs).map(|run| self.draw(run)).collect::<Result<Vec<_>>>()?;
        // A bad option for the last strategy should not wait for the first one's games.
        for &strategy in strategies {
            self.options.build(strategy, self.puzzle)?;
        }
        let mut trials = Vec::new();
        for &strategy in strategies {
            let outcomes = self.play(strategy, &draws).with_context(|| strategy.to_string())?;
            for set in 0..self.sets.len() {
                trials.push(self.trial(strategy, set, &draws, &outcomes));
            }
        }
        Ok(trials)
    }

    fn draw(&self, run: u32) -> Result<Draw> {
        let seed = self.options.seed.wrapping_add(run.into());
        let sets = self.sets.iter().map(|set| set.pick(self.puzzle, seed).map(Rc::from));
        let options = StrategyOptions { seed, ..self.options.clone() };
        Ok(Draw { options, sets: sets.collect::<Result<_>>()? })
    }

    /// An outcome for each draw. Draws that the strategy cannot tell apart share one sweep.
    fn play(&self, name: StrategyName, draws: &[Draw]) -> Result<Vec<Rc<Outcome>>> {
        let variant = |draw: &Draw| {
            let seed = name.draws_lots().then_some(draw.options.seed);
            (seed, draw.options.letter_of(name, self.puzzle))
        };
        let mut order: Vec<_> = draws.iter().enumerate().collect();
        order.sort_by_key(|(_, draw)| variant(draw));
        let alike: Vec<_> = order.chunk_by(|a, b| variant(a.1) == variant(b.1)).collect();
        let secrets = |alike: &[(usize, &Draw)]| -> BTreeSet<WordId> {
            let sets = alike.iter().flat_map(|(_, draw)| &draw.sets);
            sets.flat_map(|set| set.iter().copied()).collect()
        };

        let bar = progress::bar(alike.iter().map(|alike| secrets(alike).len() as u64).sum());
        bar.set_message(name.to_string());
        let (start, advance) = (self.puzzle.start(), |games| bar.inc(games as u64));
        let mut outcomes = vec![None; draws.len()];
        for alike in alike {
            let options = &alike[0].1.options;
            let strategy = options.build(name, self.puzzle)?;
            let sweep = Sweep::new(&start).secrets(secrets(alike)).seed(options.seed);
            let player = Opening::new(self.opening.iter().copied(), &*strategy);
            let outcome = Rc::new(sweep.on_progress(&advance).run(&player)?);
            alike.iter().for_each(|&(run, _)| outcomes[run] = Some(Rc::clone(&outcome)));
        }
        Ok(outcomes.into_iter().flatten().collect())
    }

    fn trial(
        &self,
        strategy: StrategyName,
        set: usize,
        draws: &[Draw],
        outcomes: &[Rc<Outcome>],
    ) -> Trial<'_> {
        let cap = self.puzzle.max_guesses();
        let run = |(draw, outcome): (&Draw, &Rc<Outcome>)| Run {
            seed: draw.options.seed,
            nth_letter: draw.options.letter_of(strategy, self.puzzle),
            statistics: Statistics::new(games(outcome, &draw.sets[set]), cap),
            secrets: Rc::clone(&draw.sets[set]),
            outcome: Rc::clone(outcome),
        };
        let runs: Vec<_> = draws.iter().zip(outcomes).map(run).collect();
        let statistics = Statistics::new(runs.iter().flat_map(Run::games), cap);
        Trial { strategy, set: &self.sets[set].name, runs, statistics }
    }

    /// States the puzzle, and on further lines the opening and the seeds where they matter.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![self.puzzle.to_string()];
        if !self.opening.is_empty() {
            lines.push(format!("opening with {}", self.spell(&self.opening).join(", ")));
        }
        if self.runs > 1 {
            let (runs, first) = (self.runs, self.options.seed);
            lines.push(format!("{runs} runs from seed {first}; ± is their standard deviation"));
        }
        lines
    }

    pub fn spell(&self, words: &[WordId]) -> Vec<&str> {
        words.iter().map(|&word| self.puzzle.spell(word)).collect()
    }
}

impl Trial<'_> {
    /// For a strategy that searches, whether it is proven best.
    pub fn proven(&self) -> Option<bool> {
        self.runs[0].outcome.proven()
    }

    /// The sample standard deviation of a figure over the runs, if there are several.
    pub fn spread(&self, figure: impl Fn(&Statistics) -> f64) -> Option<f64> {
        let figures: Vec<_> = self.runs.iter().map(|run| figure(&run.statistics)).collect();
        let runs = figures.len() as f64;
        let mean = figures.iter().sum::<f64>() / runs;
        let squares: f64 = figures.iter().map(|figure| (figure - mean) * (figure - mean)).sum();
        (figures.len() > 1).then(|| (squares / (runs - 1.0)).sqrt())
    }

    /// The strategy's name, with killer's letter if all runs share it.
    pub fn label(&self) -> String {
        match self.runs[0].nth_letter {
            Some(letter) if self.runs.iter().all(|run| run.nth_letter == Some(letter)) => {
                format!("{} (letter {letter})", self.strategy)
            }
            _ => self.strategy.to_string(),
        }
    }
}

impl Run {
    /// Each secret with the guesses that found it.
    pub fn plays(&self) -> impl Iterator<Item = (WordId, &[WordId])> {
        self.secrets.iter().copied().zip(self.games())
    }

    pub fn games(&self) -> impl Iterator<Item = &[WordId]> {
        games(&self.outcome, &self.secrets)
    }
}

fn games<'a>(outcome: &'a Outcome, secrets: &'a [WordId]) -> impl Iterator<Item = &'a [WordId]> {
    secrets.iter().map(|&secret| outcome.game(secret).expect("every secret was played"))
}
