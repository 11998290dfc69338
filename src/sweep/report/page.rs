//! The page as a whole, and its tables that compare the strategies.

use super::markup::{Html, html};
use super::panel::{Scale, panel};
use super::rank_chart::rank_charts;
use crate::sort;
use crate::sweep::{Experiment, Statistics, Trial};
use crate::wording::percentage;

/// The page of charts for the `trials` of `experiment`.
pub(crate) fn page(experiment: &Experiment, trials: &[Trial]) -> String {
    let puzzle = experiment.puzzle;
    let setting = experiment.describe();
    let setting = setting.iter().map(|line| html!(r#"<p class="quiet">{line}</p>"#, line = line));
    let losses = puzzle.max_guesses().map_or(String::new(), |cap| {
        format!(
            "A game of more than {cap} guesses is a loss, and counts in the mean\n\
             at its full length."
        )
    });
    let comparisons = experiment.sets.iter().map(|set| comparison(trials, &set.name));
    let scale = Scale::of(trials.iter().map(|trial| &trial.statistics));
    let panels = (0..).zip(trials).map(|(number, trial)| panel(experiment, number, trial, scale));
    let page = html!(
        include_str!("page.html"),
        title = format!("{} strategies, measured", puzzle.game().rule().phrases.title),
        setting = setting.collect::<Html>(),
        losses = losses,
        comparisons = comparisons.collect::<Html>(),
        panels = panels.collect::<Html>(),
        rank_charts = rank_charts(experiment, trials),
        version = env!("CARGO_PKG_VERSION"),
        seed = experiment.tuning.seed,
        style = Html(super::STYLE.to_owned()),
        script = Html(include_str!("page.js").to_owned()),
    );
    page.0
}

/// A table of the strategies on one set of secrets, with the fewest guesses first.
///
/// Its axis spans just their means, so that close ones can be told apart. That axis starts far from
/// zero, where bars would mislead, so the means are dots.
fn comparison(trials: &[Trial], set: &str) -> Html {
    let mean = |number: usize| trials[number].statistics.mean();
    let mut numbers: Vec<_> = (0..trials.len()).filter(|&n| trials[n].set == set).collect();
    sort::by(&mut numbers, |&a, &b| mean(a).total_cmp(&mean(b)));
    let (Some(&best), Some(&worst)) = (numbers.first(), numbers.last()) else {
        return Html::default();
    };
    let low = (100.0 * mean(best)).floor() / 100.0;
    let high = ((100.0 * mean(worst)).floor() + 1.0) / 100.0;
    let rows = numbers.iter().map(|&number| {
        let left = 100.0 * (mean(number) - low) / (high - low);
        let behind = (number != best).then(|| mean(number) - mean(best));
        comparison_row(number, &trials[number], left, behind)
    });
    html!(
        r#"
<table class="standings">
<caption>Secrets: {set}</caption>
<thead><tr><th>Strategy</th><th class="plot"><span>{low}</span><span>{high}</span></th>
<th>Mean</th><th>Won</th><th>Worst</th></tr></thead>
<tbody>{rows}
</tbody>
</table>
"#,
        set = set,
        low = format!("{low:.2}"),
        high = format!("{high:.2}"),
        rows = rows.collect::<Html>(),
    )
}

/// The row of a trial whose dot lies `left` percent along the axis. Unless it is the best, its mean
/// is `behind` the best one by so many guesses.
fn comparison_row(number: usize, trial: &Trial, left: f64, behind: Option<f64>) -> Html {
    let behind = behind.map_or(Html::default(), |behind| {
        let class = if left > 50.0 { html!(r#" class="late""#) } else { Html::default() };
        html!("<small{class}>+{behind}</small>", class = class, behind = format!("{behind:.4}"))
    });
    let spread = |deviation: Option<f64>, decimals: usize| match deviation {
        Some(sd) => html!(" <small>± {sd}</small>", sd = format!("{sd:.decimals$}")),
        None => Html::default(),
    };
    html!(
        r##"
<tr><th><a href="#trial-{number}">{label}</a></th>
<td class="plot"><div><i style="left:{left}%">{behind}</i></div></td>
<td>{mean}{mean_spread}</td>
<td>{won}{won_spread}</td>
<td>{worst}</td></tr>"##,
        number = number,
        label = trial.label(),
        left = format!("{left:.1}"),
        behind = behind,
        mean = format!("{:.4}", trial.statistics.mean()),
        mean_spread = spread(trial.spread(Statistics::mean), 3),
        won = percentage(trial.statistics.win_rate()),
        won_spread = spread(trial.spread(|run| 100.0 * run.win_rate()), 2),
        worst = trial.statistics.worst(),
    )
}
