//! The report: one page that needs no network. Its charts are laid out by the browser, so their
//! text keeps its size at any width. The templates escape all that comes from the user.

use anyhow::Result;
use askama::Template;
use jottle::strategy::FrequencyRanks;
use jottle::sweep::Statistics;

use super::panel::{Panel, Scale};
use super::percentage;
use super::rank_chart::RankChart;
use crate::strategies::trials::{Experiment, Trial};

#[derive(Template)]
#[template(
    ext = "html",
    source = r##"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ title }}</title>
<style>{{ style|safe }}</style>
</head>
<body>
<header>
<h1>{{ title }}</h1>
{% for line in setting %}<p class="quiet">{{ line }}</p>{% endfor %}
<p>Each strategy played every secret to the end, without being told which set it came from.
{% if let Some(cap) = cap %}A game of more than {{ cap }} guesses is a loss, and counts in the mean
at its full length.{% endif %}</p>
</header>
<main>
<h2>Side by side</h2>
{% for (set, rows) in standings %}
<table class="standings">
<caption>Secrets: {{ set }}</caption>
<thead><tr><th>Strategy</th><th class="plot"></th><th>Mean</th><th>Won</th><th>Worst</th></tr></thead>
<tbody>{% for row in rows %}
<tr><th><a href="#trial-{{ row.panel }}">{{ row.label }}</a></th>
<td class="plot"><div style="width:{{ "{:.1}"|format(row.length) }}%"></div></td>
<td>{{ row.mean }}{% if let Some(sd) = row.mean_spread %} <small>± {{ "{:.3}"|format(sd) }}</small>{% endif %}</td>
<td>{{ row.won }}{% if let Some(sd) = row.won_spread %} <small>± {{ "{:.2}"|format(sd) }}</small>{% endif %}</td>
<td>{{ row.worst }}</td></tr>{% endfor %}
</tbody>
</table>
{% endfor %}
<h2>Guesses per game</h2>
<p class="quiet">All the histograms share one scale. The dashed line is the mean.</p>
<div class="panels">{% for panel in panels %}{{ panel|safe }}{% endfor %}</div>
<h2>How common the secrets are</h2>
<p class="quiet">The answers run from the commonest to the rarest, and each tick is a secret. The
bars show what share of each stretch is in the set. Equal counts are in alphabetical order.</p>
{% for chart in rank_charts %}{{ chart|safe }}{% endfor %}
</main>
<footer class="quiet">Made by jottle {{ env!("CARGO_PKG_VERSION") }}, with seed {{ seed }}.</footer>
<script>{{ script|safe }}</script>
</body>
</html>
"##
)]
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

pub fn page(experiment: &Experiment, trials: &[Trial]) -> Result<String> {
    let puzzle = experiment.puzzle;
    let (scale, ranks) = (Scale::of(trials), FrequencyRanks::new(puzzle));
    let sets = experiment.sets.iter().map(|set| set.name.as_str());
    let panel = |(number, trial)| Panel::new(experiment, number, trial, scale);
    let game = puzzle.game().name();
    let page = Page {
        title: format!("{}{} strategies, measured", game[..1].to_uppercase(), &game[1..]),
        setting: experiment.describe(),
        cap: puzzle.max_guesses(),
        seed: experiment.options.seed,
        standings: sets.map(|set| (set, standings(trials, set))).collect(),
        panels: trials.iter().enumerate().map(panel).collect(),
        // The first strategy's trials have each set once.
        rank_charts: (trials.iter().take(experiment.sets.len()))
            .map(|trial| RankChart::new(puzzle, &ranks, trial))
            .collect(),
        style: include_str!("page.css"),
        script: include_str!("page.js"),
    };
    Ok(page.render()?)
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
