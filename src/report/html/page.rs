//! The report: one page that needs no network. Its charts are laid out by the browser, so their
//! text keeps its size at any width. The templates escape all that comes from the user.

use askama::Template;

use super::panel::{Panel, Scale};
use super::rank_chart::RankChart;
use crate::report::figure::percentage;
use crate::sweep::{Experiment, Statistics, Trial};

#[derive(Template)]
#[template(path = "report/html/page.html")]
struct Page<'a> {
    title: String,
    setting: Vec<String>,
    cap: Option<u32>,
    seed: u64,
    /// For each set: its name, the ends of its axis, and its rows.
    standings: Vec<(&'a str, (String, String), Vec<Standing>)>,
    panels: Vec<Panel<'a>>,
    rank_charts: Vec<RankChart<'a>>,
    style: &'static str,
    script: &'static str,
}

/// A strategy's row in the comparison on one set.
struct Standing {
    panel: usize,
    label: String,
    /// Where the mean lies on the axis, as a percentage.
    place: f64,
    /// What it has over the best mean, unless it is the first.
    behind: Option<f64>,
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
    let sets = experiment.sets.iter().map(|set| set.name.as_str());
    let panel = |(number, trial)| Panel::new(experiment, number, trial, scale);
    let page = Page {
        title: format!("{} strategies, measured", puzzle.game().rule().phrases.title),
        setting: experiment.describe(),
        cap: puzzle.max_guesses(),
        seed: experiment.tuning.seed,
        standings: sets.map(|set| standings(trials, set)).collect(),
        panels: trials.iter().enumerate().map(panel).collect(),
        // The first strategy's trials have each set once. One of all the answers would be flat.
        rank_charts: (trials.iter().take(experiment.sets.len()))
            .filter(|trial| {
                trial.runs[0].statistics.games() < puzzle.answers().len() && puzzle.has_counts()
            })
            .map(|trial| RankChart::new(puzzle, trial))
            .collect(),
        style: include_str!("page.css"),
        script: include_str!("page.js"),
    };
    // The template engine drops a file's last line break.
    format!("{page}\n")
}

/// The strategies on one set, the fewest guesses first. The axis spans just their means, so that
/// close ones can be told apart. It starts far from zero, so they are dots and not bars.
fn standings<'a>(trials: &[Trial], set: &'a str) -> (&'a str, (String, String), Vec<Standing>) {
    let mut own: Vec<_> = trials.iter().enumerate().filter(|(_, t)| t.set == set).collect();
    own.sort_by(|a, b| a.1.statistics.mean().total_cmp(&b.1.statistics.mean()));
    let means = own.iter().map(|(_, trial)| trial.statistics.mean());
    let low = (100.0 * means.clone().fold(f64::INFINITY, f64::min)).floor() / 100.0;
    let high = ((100.0 * means.fold(0.0, f64::max)).floor() + 1.0) / 100.0;
    let best = own.first().map(|&(panel, trial)| (panel, trial.statistics.mean()));
    let standing = |(panel, trial): (usize, &Trial)| Standing {
        panel,
        label: trial.label(),
        place: 100.0 * (trial.statistics.mean() - low) / (high - low),
        behind: best.filter(|best| best.0 != panel).map(|best| trial.statistics.mean() - best.1),
        mean: format!("{:.4}", trial.statistics.mean()),
        mean_spread: trial.spread(Statistics::mean),
        won: percentage(trial.statistics.win_rate()),
        won_spread: trial.spread(|run| 100.0 * run.win_rate()),
        worst: trial.statistics.worst(),
    };
    (set, (format!("{low:.2}"), format!("{high:.2}")), own.into_iter().map(standing).collect())
}
