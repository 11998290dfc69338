//! Where a set's secrets fall among the frequency ranks.

use askama::Template;

use crate::Puzzle;
use crate::strategy::FrequencyRanks;
use crate::sweep::Trial;
use crate::wording::counted;

/// The stretches of ranks that get a bar each.
const STRETCHES: usize = 50;

/// More ticks than this could not be pointed at, so a larger set shows an even sample.
const MOST_TICKS: usize = 20_000;

#[derive(Template)]
#[template(path = "report/html/rank_chart.html")]
pub(super) struct RankChart<'a> {
    set: &'a str,
    summary: String,
    answers: usize,
    /// Percentages of the chart's height.
    density: Vec<f64>,
    /// Ranks, words and percentiles.
    ticks: Vec<(usize, &'a str, f64)>,
}

impl<'a> RankChart<'a> {
    /// The chart of the secrets in a trial's first run.
    pub(super) fn new(puzzle: &'a Puzzle, trial: &'a Trial) -> Self {
        let ranks = FrequencyRanks::new(puzzle);
        let tick =
            |(word, _)| Some((ranks.rank(word)?, puzzle.spell(word), ranks.percentile(word)?));
        let mut ticks: Vec<_> = trial.runs[0].plays().filter_map(tick).collect();
        ticks.sort_unstable_by_key(|tick| tick.0);

        let answers = ranks.words().len();
        let stretches = STRETCHES.min(answers);
        let share = |stretch: usize| {
            let [start, end] = [stretch, stretch + 1].map(|edge| edge * answers / stretches);
            let up_to = |rank| ticks.partition_point(|tick| tick.0 <= rank);
            (up_to(end) - up_to(start)) as f64 / (end - start) as f64
        };
        let shares: Vec<_> = (0..stretches).map(share).collect();
        let tallest = shares.iter().copied().fold(0.0, f64::max);

        let secrets = counted(ticks.len(), "secret");
        let median = ticks[(ticks.len() - 1) / 2].0;
        let run = if trial.runs.len() > 1 { " in the first run" } else { "" };
        let every = ticks.len().div_ceil(MOST_TICKS);
        let sample = if every > 1 { format!("; 1 in {every} has a tick") } else { String::new() };
        Self {
            set: &trial.set,
            summary: format!("{secrets}{run}, median rank {median}{sample}"),
            answers,
            density: shares.iter().map(|share| 100.0 * share / tallest).collect(),
            ticks: ticks.into_iter().step_by(every).collect(),
        }
    }
}
