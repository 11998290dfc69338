//! One trial on the page: its histogram, wins against losses, and its hardest words.

use std::cmp::Reverse;
use std::collections::HashSet;

use askama::Template;

use crate::report::bins::bins;
use crate::report::figure::percentage;
use crate::sweep::{Experiment, Trial};
use crate::wording::counted;

/// The hardest words that a panel lists.
const HARDEST: usize = 5;

/// The guesses shown of a game, from its start.
const MOST_SHOWN: usize = 24;

/// The labels that fit under a histogram on a phone.
const MOST_LABELS: usize = 12;

#[derive(Template)]
#[template(path = "report/html/panel.html")]
pub(super) struct Panel<'a> {
    number: usize,
    trial: &'a Trial,
    opener: String,
    bars: Vec<Bar>,
    mean: String,
    /// A percentage of the chart's width.
    mean_at: f64,
    won: String,
    losses: usize,
    hardest: Vec<(&'a str, usize, String)>,
}

struct Bar {
    label: String,
    title: String,
    games: usize,
    shows_games: bool,
    /// A percentage of the chart's height.
    height: f64,
    lost: bool,
}

/// The axes that all histograms share.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    longest: usize,
    /// The largest share of a trial's games in one bin.
    tallest: f64,
}

impl Scale {
    pub(super) fn of(trials: &[Trial]) -> Self {
        let longest = trials.iter().map(|trial| trial.statistics.worst()).fold(1, usize::max);
        let shares = trials.iter().flat_map(|Trial { statistics, .. }| {
            let whole = statistics.weight() as f64;
            bins(statistics, longest, None).into_iter().map(move |bin| bin.weight as f64 / whole)
        });
        Self { longest, tallest: shares.fold(0.0, f64::max) }
    }
}

impl<'a> Panel<'a> {
    pub(super) fn new(
        experiment: &'a Experiment,
        number: usize,
        trial: &'a Trial,
        scale: Scale,
    ) -> Self {
        let statistics = &trial.statistics;
        let bins = bins(statistics, scale.longest, experiment.puzzle.max_guesses());
        let (span, widest) = bins.last().map_or((1, 1), |bin| (bin.last, bin.label().len()));
        let label_every = (bins.len() * widest).div_ceil(2 * MOST_LABELS);
        let most = bins.iter().map(|bin| bin.games).fold(1, usize::max);
        // Where the counts would run into each other, only the tallest bar has one.
        let roomy = bins.len() * most.to_string().len() <= 5 * MOST_LABELS;
        let bars = bins.iter().enumerate().map(|(i, bin)| {
            let share = bin.weight as f64 / statistics.weight() as f64;
            let games = counted(bin.games, "game");
            Bar {
                label: if i % label_every == 0 { bin.label() } else { String::new() },
                title: format!("{games} in {} ({})", bin.label(), percentage(share)),
                games: bin.games,
                shows_games: roomy || bin.games == most,
                height: 100.0 * share / scale.tallest,
                lost: bin.lost,
            }
        });
        Self {
            number,
            trial,
            opener: opener(experiment, trial),
            bars: bars.collect(),
            mean: format!("{:.4}", statistics.mean()),
            mean_at: 100.0 * (statistics.mean() - 0.5) / span as f64,
            won: percentage(statistics.win_rate()),
            losses: statistics.games() - statistics.wins(),
            hardest: hardest(experiment, trial),
        }
    }
}

/// A sentence on the first guesses. A strategy that draws lots may have many.
fn opener(experiment: &Experiment, trial: &Trial) -> String {
    let firsts: HashSet<_> =
        trial.runs.iter().flat_map(|run| run.games()).map(|game| game[0]).collect();
    match firsts.iter().next() {
        Some(&only) if firsts.len() == 1 => format!("Opens with {}", experiment.puzzle.spell(only)),
        _ => format!("Opens with any of {}", counted(firsts.len(), "word")),
    }
}

/// The secrets with the longest games in any run, each with that game's length and guesses.
fn hardest<'a>(experiment: &'a Experiment, trial: &Trial) -> Vec<(&'a str, usize, String)> {
    let mut plays: Vec<_> = trial.runs.iter().flat_map(|run| run.plays()).collect();
    plays.sort_by_key(|&(secret, game)| (Reverse(game.len()), secret));
    let mut listed = HashSet::new();
    let plays = plays.into_iter().filter(|&(secret, _)| listed.insert(secret));
    let row = |(secret, game): (_, &[_])| {
        let shown = experiment.spell(&game[..game.len().min(MOST_SHOWN)]).join(" ");
        let rest = if game.len() > MOST_SHOWN { " …" } else { "" };
        (experiment.puzzle.spell(secret), game.len(), shown + rest)
    };
    plays.take(HARDEST).map(row).collect()
}
