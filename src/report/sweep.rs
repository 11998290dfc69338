//! The figures of each trial of a sweep.

use serde::Serialize;

use super::figure::Figure;
use super::histogram::Histogram;
use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::{Table, cell_or};
use crate::Puzzle;
use crate::search::Reason;
use crate::sweep::{Claim, Condition, Experiment, Run, Statistics, StrategyName, Trial};
use crate::wording::percentage;

/// The result of `sweep`.
#[derive(Clone, Debug, Serialize)]
pub struct SweepReport {
    pub results: Vec<TrialResult>,
    pub opening: Vec<String>,
    pub seed: u64,
    pub puzzle: PuzzleSummary,
    /// The strategies that an interrupt left without results.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<StrategyName>,
    /// Of all the answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
}

/// One strategy on one set of secrets.
#[derive(Clone, Debug, Serialize)]
pub struct TrialResult {
    pub strategy: String,
    pub secrets: String,
    /// Of all runs together.
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proven: Option<bool>,
    /// Killer's letter, if there is one run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth_letter: Option<usize>,
    /// If there are several runs.
    #[serde(flatten)]
    pub spread: Option<Spread>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// If several are compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opener: Option<String>,
    #[serde(skip)]
    label: String,
}

/// How a trial's runs differ.
#[derive(Clone, Debug, Serialize)]
pub struct Spread {
    pub win_rate_sd: Figure<4>,
    pub mean_sd: Figure<4>,
    pub runs: Vec<RunResult>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RunResult {
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth_letter: Option<usize>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// What some games add up to.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub games: usize,
    pub wins: usize,
    pub total: u64,
    pub mean: Figure<4>,
    pub worst: usize,
    #[serde(flatten)]
    pub histogram: Histogram,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    /// With weights, it does not follow from the wins and the games.
    #[serde(rename = "win_rate", skip_serializing_if = "Option::is_none")]
    pub weighted_win_rate: Option<Figure<6>>,
    #[serde(skip)]
    win_rate: Figure<6>,
}

impl SweepReport {
    /// The report on the `trials` that came of running `strategies`.
    pub fn new(experiment: &Experiment, strategies: &[StrategyName], trials: &[Trial]) -> Self {
        let is_unfinished =
            |&name: &_| trials.iter().all(|trial| trial.strategy != StrategyName::name(name));
        Self {
            results: trials
                .iter()
                .map(|trial| TrialResult::new(experiment.puzzle, trial))
                .collect(),
            opening: experiment.spell(&experiment.opening).into_iter().map(String::from).collect(),
            seed: experiment.tuning.seed,
            puzzle: experiment.puzzle.into(),
            unfinished: strategies.iter().copied().filter(is_unfinished).collect(),
            weight: experiment.puzzle.start().weight_if_any(),
        }
    }
}

impl Report for SweepReport {
    /// With several runs, the spreads take the room of the wins and the total.
    fn table(&self) -> Table {
        let numbers = if self.results.iter().any(|result| result.spread.is_some()) {
            ["games", "won", "±", "mean", "±", "worst"]
        } else {
            ["games", "wins", "won", "total", "mean", "worst"]
        };
        let mut table =
            Table::new([Text("strategy"), Text("secrets")].into_iter().chain(numbers.map(Number)));
        for TrialResult { label, secrets, figures, spread, .. } in &self.results {
            let won = percentage(figures.win_rate.0);
            let mean = figures.mean.to_string();
            let mut row = vec![label.clone(), secrets.clone(), figures.games.to_string()];
            row.extend(match spread {
                None => [figures.wins.to_string(), won, figures.total.to_string(), mean],
                Some(Spread { win_rate_sd, mean_sd, .. }) => {
                    [won, format!("{:.2}", 100.0 * win_rate_sd.0), mean, mean_sd.to_string()]
                }
            });
            row.push(figures.worst.to_string());
            table.push(row);
        }
        table
    }

    /// The fields of the JSON, with the histogram in one cell as `2:44 3:1218`.
    fn csv(&self) -> String {
        // Unlike `Display`, `Debug` writes a whole number as JSON does: 3.0.
        let decimal = |figure: Figure<4>| format!("{:?}", figure.rounded().0);
        let numbers =
            ["games", "wins", "total", "mean", "worst", "win_rate_sd", "mean_sd", "proven"];
        let columns = [Text("strategy"), Text("secrets")].into_iter().chain(numbers.map(Number));
        let columns = columns.chain(["histogram", "reason", "conditions"].map(Text));
        let of_weights = self.weight.into_iter().flat_map(|_| ["weight", "win_rate"].map(Number));
        let has_openers = self.results.iter().any(|result| result.opener.is_some());
        let mut table =
            Table::new(columns.chain(of_weights).chain(has_openers.then_some(Text("opener"))));
        for result in &self.results {
            let TrialResult { strategy, secrets, figures, proven, spread, .. } = result;
            let conditions: Vec<_> = result.conditions.iter().map(|each| each.name()).collect();
            let bars = figures
                .histogram
                .histogram
                .iter()
                .map(|(length, games)| format!("{length}:{games}"));
            let of_weights =
                figures.weight.map(|weight| [weight.to_string(), figures.win_rate.to_string()]);
            let row = [
                strategy.to_string(),
                secrets.clone(),
                figures.games.to_string(),
                figures.wins.to_string(),
                figures.total.to_string(),
                decimal(figures.mean),
                figures.worst.to_string(),
                cell_or("", spread.as_ref().map(|spread| decimal(spread.win_rate_sd))),
                cell_or("", spread.as_ref().map(|spread| decimal(spread.mean_sd))),
                cell_or("", *proven),
                bars.collect::<Vec<_>>().join(" "),
                cell_or("", result.reason),
                conditions.join(" "),
            ];
            table.push(
                row.into_iter()
                    .chain(of_weights.into_iter().flatten())
                    .chain(result.opener.clone()),
            );
        }
        table.to_csv()
    }
}

impl TrialResult {
    fn new(puzzle: &Puzzle, trial: &Trial) -> Self {
        let claim = trial.claim.as_ref();
        Self {
            strategy: trial.strategy.clone(),
            secrets: trial.set.clone(),
            figures: Figures::new(puzzle, &trial.statistics),
            proven: claim.map(Claim::is_proven),
            nth_letter: if let [only] = &trial.runs[..] { only.nth_letter } else { None },
            spread: Spread::of(puzzle, trial),
            reason: claim.and_then(|claim| claim.reason),
            conditions: claim.map_or_else(Vec::new, |claim| claim.conditions.clone()),
            opener: trial.opener.clone(),
            label: trial.label(),
        }
    }
}

impl Spread {
    fn of(puzzle: &Puzzle, trial: &Trial) -> Option<Self> {
        let result = |run: &Run| RunResult {
            seed: run.seed,
            nth_letter: run.nth_letter,
            figures: Figures::new(puzzle, &run.statistics),
        };
        Some(Self {
            win_rate_sd: Figure(trial.spread(Statistics::win_rate)?),
            mean_sd: Figure(trial.spread(Statistics::mean)?),
            runs: trial.runs.iter().map(result).collect(),
        })
    }
}

impl Figures {
    fn new(puzzle: &Puzzle, statistics: &Statistics) -> Self {
        Self {
            games: statistics.games(),
            wins: statistics.wins(),
            total: statistics.total(),
            mean: Figure(statistics.mean()),
            worst: statistics.worst(),
            histogram: Histogram::new(puzzle, statistics),
            weight: puzzle.weights_fingerprint().map(|_| statistics.weight()),
            weighted_win_rate: puzzle.weights_fingerprint().map(|_| Figure(statistics.win_rate())),
            win_rate: Figure(statistics.win_rate()),
        }
    }
}
