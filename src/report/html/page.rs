//! The report: one page that needs no network. Its charts are laid out by the browser, so their
//! text keeps its size at any width. The templates escape all that comes from the user.

use askama::Template;

use super::panel::{Panel, Scale};
use super::rank_chart::RankChart;
use crate::report::figure::percentage;
use crate::strategy::FrequencyRanks;
use crate::sweep::{Experiment, Statistics, Trial};

#[derive(Template)]
#[template(path = "report/html/page.html")]
struct Page<'a> {
    title: String,
    setting: Vec<String>,
    cap: Option<u32>,
    seed: u64,
    standings: Vec<(&'a str, Vec<Standing>)>,
    panels: Vec<Panel<'a>>,
    rank_charts: Vec<RankChart<'a>>,
    style: &'static str,
    script: &'static str,
}

/// A strategy's row in the comparison on one set.
struct Standing {
    panel: usize,
    label: String,
    /// The mean, as a percentage of the highest on the page.
    length: f64,
    mean: String,
    mean_spread: Option<f64>,
    won: String,
    won_spread: Option<f64>,
    worst: usize,
}

/// The page of charts for the `trials` of `experiment`.
pub fn page(experiment: &Experiment, trials: &[Trial]) -> String {
    let puzzle = experiment.puzzle;
    let scale = Scale::of(trials);
    let ranks = FrequencyRanks::new(puzzle);
    let sets = experiment.sets.iter().map(|set| set.name.as_str());
    let panel = |(number, trial)| Panel::new(experiment, number, trial, scale);
    let page = Page {
        title: format!("{} strategies, measured", puzzle.game().title()),
        setting: experiment.describe(),
        cap: puzzle.max_guesses(),
        seed: experiment.tuning.seed,
        standings: sets.map(|set| (set, standings(trials, set))).collect(),
        panels: trials.iter().enumerate().map(panel).collect(),
        // The first strategy's trials have each set once.
        rank_charts: (trials.iter().take(experiment.sets.len()))
            .map(|trial| RankChart::new(puzzle, &ranks, trial))
            .collect(),
        style: include_str!("page.css"),
        script: include_str!("page.js"),
    };
    // The template engine drops a file's last line break.
    format!("{page}\n")
}

/// The strategies on one set, the fewest guesses first.
fn standings(trials: &[Trial], set: &str) -> Vec<Standing> {
    let highest = trials.iter().map(|trial| trial.statistics.mean()).fold(1.0, f64::max);
    let mut own: Vec<_> = trials.iter().enumerate().filter(|(_, t)| t.set == set).collect();
    own.sort_by_key(|(_, trial)| trial.statistics.total());
    let standing = |(panel, trial): (usize, &Trial)| Standing {
        panel,
        label: trial.label(),
        length: 100.0 * trial.statistics.mean() / highest,
        mean: format!("{:.4}", trial.statistics.mean()),
        mean_spread: trial.spread(Statistics::mean),
        won: percentage(trial.statistics.win_rate()),
        won_spread: trial.spread(|run| 100.0 * run.win_rate()),
        worst: trial.statistics.worst(),
    };
    own.into_iter().map(standing).collect()
}
