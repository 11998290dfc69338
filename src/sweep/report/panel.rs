//! One trial on the page: its histogram, wins against losses, and its hardest words.

use std::collections::HashSet;

use super::bins::bins;
use super::markup::{Html, html};
use crate::sort;
use crate::sweep::{Experiment, Statistics, Trial};
use crate::wording::{counted, percentage};

/// How many of the hardest words a panel lists.
const HARDEST: usize = 5;

/// How many guesses of a game are shown, from its start.
const MOST_SHOWN: usize = 24;

/// How many labels fit under a histogram on a phone.
const MOST_LABELS: usize = 12;

/// The axes that all histograms share.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    longest: usize,
    /// The largest share of a trial's games in one bin.
    tallest: f64,
}

impl Scale {
    pub(super) fn of<'a>(all: impl Iterator<Item = &'a Statistics> + Clone) -> Self {
        let longest = all.clone().map(Statistics::worst).fold(1, usize::max);
        let shares = all.flat_map(|statistics| {
            let whole = statistics.weight() as f64;
            bins(statistics, longest, None).into_iter().map(move |bin| bin.weight as f64 / whole)
        });
        Self { longest, tallest: shares.fold(0.0, f64::max) }
    }
}

/// The panel of a trial. The tables of the page link to it by its `number`.
pub(super) fn panel(experiment: &Experiment, number: usize, trial: &Trial, scale: Scale) -> Html {
    let statistics = &trial.statistics;
    let losses = statistics.games() - statistics.wins();
    let claim = |claim| html!("<b>Its play is {claim}.</b>", claim = claim);
    html!(
        r#"
<section class="panel" id="trial-{number}">
<h3>{label} <span class="quiet">on {set}</span></h3>
<p class="quiet rule">{rule}{opener}.
{claim}</p>
{histogram}
<div class="outcome"><div style="width:{won}"></div>{lost_bar}</div>
<p class="legend"><span><b>{wins}</b> won ({won})</span>
<span><b>{losses}</b> lost</span></p>
<table class="hardest">
<thead><tr><th>Hardest</th><th colspan="2">Guesses</th></tr></thead>
<tbody>{hardest}
</tbody>
</table>
</section>"#,
        number = number,
        label = trial.label(),
        set = &trial.set,
        rule = trial.rule.map_or(String::new(), |rule| format!("{rule}. ")),
        opener = opener(experiment, trial),
        claim = trial.claim.as_ref().map_or(Html::default(), claim),
        histogram = histogram(statistics, experiment.puzzle.max_guesses(), scale),
        won = percentage(statistics.win_rate()),
        lost_bar = if losses > 0 { html!(r#"<div class="lost"></div>"#) } else { Html::default() },
        wins = statistics.wins(),
        losses = losses,
        hardest = hardest(experiment, trial),
    )
}

/// A histogram with axes of its own.
pub(crate) fn histogram_of(statistics: &Statistics) -> Html {
    histogram(statistics, None, Scale::of([statistics].into_iter()))
}

/// A bar for each bin, and a pointer at the mean.
fn histogram(statistics: &Statistics, cap: Option<u32>, scale: Scale) -> Html {
    let bins = bins(statistics, scale.longest, cap);
    let (span, widest) = bins.last().map_or((1, 1), |bin| (bin.last, bin.label().len()));
    let label_every = (bins.len() * widest).div_ceil(2 * MOST_LABELS);
    let most = bins.iter().map(|bin| bin.games).fold(1, usize::max);
    // Where the counts would run into each other, only the tallest bar has one.
    let is_roomy = bins.len() * most.to_string().len() <= 5 * MOST_LABELS;
    let bars = bins.iter().enumerate().map(|(index, bin)| {
        let share = bin.weight as f64 / statistics.weight() as f64;
        let shows_games = is_roomy || bin.games == most;
        let bar = html!(
            r#"<div style="height:{height}%">{games}</div>"#,
            height = format!("{:.1}", 100.0 * share / scale.tallest),
            games = if shows_games { html!("<b>{n}</b>", n = bin.games) } else { Html::default() },
        );
        let games = counted(bin.games, "game");
        html!(
            "<div class=\"{class}\" title=\"{title}\">{bar}<span>{label}</span></div>\n",
            class = if bin.lost { "bin lost" } else { "bin" },
            title = format!("{games} in {} ({})", bin.label(), percentage(share)),
            bar = if bin.games > 0 { bar } else { Html::default() },
            label = if index % label_every == 0 { bin.label() } else { String::new() },
        )
    });
    let left = 100.0 * (statistics.mean() - 0.5) / span as f64;
    html!(
        r#"<div class="histogram" role="img" aria-label="{description}">
{bars}<div class="{class}" style="left:{left}%"><b>mean {mean}</b></div>
</div>"#,
        description = format!("Histogram of guesses per game, with mean {:.4}", statistics.mean()),
        bars = bars.collect::<Html>(),
        class = if left > 60.0 { "mean late" } else { "mean" },
        left = format!("{left:.2}"),
        mean = format!("{:.4}", statistics.mean()),
    )
}

/// A sentence on the first guesses. A strategy that plays at random may have many.
fn opener(experiment: &Experiment, trial: &Trial) -> String {
    let firsts: HashSet<_> =
        trial.runs.iter().flat_map(|run| run.games()).map(|game| game[0]).collect();
    match firsts.iter().next() {
        Some(&only) if firsts.len() == 1 => format!("Opens with {}", experiment.puzzle.spell(only)),
        _ => format!("Opens with any of {}", counted(firsts.len(), "word")),
    }
}

/// A row for each of the secrets that had the longest games in any run. Many may tie for the last
/// row, so a further one says how many more did.
fn hardest(experiment: &Experiment, trial: &Trial) -> Html {
    let puzzle = experiment.puzzle;
    let mut plays: Vec<_> = trial.runs.iter().flat_map(|run| run.plays()).collect();
    sort::by_numbers(&mut plays, |&(secret, game)| {
        (!(game.len() as u64), puzzle.tie_rank(secret).into())
    });
    let mut seen = HashSet::new();
    plays.retain(|&(secret, _)| seen.insert(secret));

    let (listed, others) = plays.split_at(HARDEST.min(plays.len()));
    let rows = listed.iter().map(|&(secret, game)| {
        html!(
            "\n<tr><th>{secret}</th><td>{length}</td><td>{guesses}{more}</td></tr>",
            secret = puzzle.spell(secret),
            length = game.len(),
            guesses = experiment.spell(&game[..game.len().min(MOST_SHOWN)]).join(" "),
            more = if game.len() > MOST_SHOWN { " …" } else { "" },
        )
    });
    let length = listed.last().map_or(0, |(_, game)| game.len());
    let tied = others.iter().take_while(|(_, game)| game.len() == length).count();
    let more = (tied > 0).then(|| {
        html!(
            "\n<tr><td colspan=\"3\">and {tied} more that took {guesses}</td></tr>",
            tied = tied,
            guesses = counted(length, "guess"),
        )
    });
    rows.chain(more).collect()
}
