//! Where a set's secrets fall among the frequency ranks.

use super::markup::{Html, html};
use crate::Puzzle;
use crate::puzzle::FrequencyRanks;
use crate::sort;
use crate::sweep::{Experiment, Trial};
use crate::wording::counted;

/// The ranks are cut into this many stretches, which get a bar each.
const STRETCHES: usize = 50;

/// More ticks than this could not be pointed at, so a larger set shows an even sample.
const MOST_TICKS: usize = 20_000;

/// The section with a chart for each set of secrets. It is empty if no set has one.
pub(super) fn rank_charts(experiment: &Experiment, trials: &[Trial]) -> Html {
    let puzzle = experiment.puzzle;
    // The first strategy's trials have each set once. A chart of all the answers would be flat.
    let charts: Html = (trials.iter().take(experiment.sets.len()))
        .filter(|trial| trial.runs[0].statistics.games() < puzzle.answers().len())
        .filter(|_| puzzle.has_counts())
        .map(|trial| rank_chart(puzzle, trial))
        .collect();
    if charts.0.is_empty() {
        return charts;
    }
    html!(
        r#"<h2>How common the secrets are</h2>
<p class="quiet">The answers run from the commonest to the rarest, and each tick is a secret. The
bars show what share of each stretch is in the set. Equal counts are in alphabetical order.</p>
{charts}"#,
        charts = charts,
    )
}

/// The chart of the secrets in a trial's first run.
fn rank_chart(puzzle: &Puzzle, trial: &Trial) -> Html {
    let all = FrequencyRanks::new(puzzle);
    let answers = all.words().len();
    let mut ranks: Vec<usize> =
        trial.runs[0].plays().filter_map(|(secret, _)| all.rank(secret)).collect();
    sort::by(&mut ranks, Ord::cmp);

    let every = ranks.len().div_ceil(MOST_TICKS);
    let ticks = ranks.iter().step_by(every).filter_map(|&rank| {
        let word = all.words()[rank - 1];
        let (spelling, percentile) = (puzzle.spell(word), all.percentile(word)?);
        Some(html!(
            "<path d=\"M{rank} 0v1\"><title>{title}</title></path>\n",
            rank = rank,
            title = format!("{spelling}: rank {rank}, percentile {percentile:.2}"),
        ))
    });
    let secrets = counted(ranks.len(), "secret");
    let median = ranks[(ranks.len() - 1) / 2];
    let run = if trial.runs.len() > 1 { " in the first run" } else { "" };
    let sample = if every > 1 { format!("; 1 in {every} has a tick") } else { String::new() };
    html!(
        r#"
<figure class="ranks">
<figcaption><b>{set}</b> <span class="quiet">· {summary}</span></figcaption>
<div class="density">{density}</div>
<svg viewBox="0.5 0 {answers} 1" preserveAspectRatio="none" tabindex="0" role="img"
aria-label="The rank of each secret">
{ticks}</svg>
<p class="legend quiet"><span>1, the commonest</span><span>{answers}, the rarest</span></p>
<output aria-live="polite">Point at a tick, or use the arrow keys.</output>
</figure>"#,
        set = &trial.set,
        summary = format!("{secrets}{run}, median rank {median}{sample}"),
        density = density(&ranks, answers),
        answers = answers,
        ticks = ticks.collect::<Html>(),
    )
}

/// A bar for each stretch of the `answers`, which shows the share of it that is among the sorted
/// `ranks`.
fn density(ranks: &[usize], answers: usize) -> Html {
    let stretches = STRETCHES.min(answers);
    let share = |stretch: usize| {
        let [start, end] = [stretch, stretch + 1].map(|edge| edge * answers / stretches);
        let up_to = |last| ranks.partition_point(|&rank| rank <= last);
        (up_to(end) - up_to(start)) as f64 / (end - start) as f64
    };
    let shares: Vec<_> = (0..stretches).map(share).collect();
    let tallest = shares.iter().copied().fold(0.0, f64::max);
    let bar = |share: &f64| {
        let height = format!("{:.1}", 100.0 * share / tallest);
        html!(r#"<div style="height:{height}%"></div>"#, height = height)
    };
    shares.iter().map(bar).collect()
}
