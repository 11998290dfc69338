//! The summary of many games as one page, in the style of a sweep's.

use super::GamesResult;
use crate::commands::report::{Column, Report, Table};
use crate::sweep::report::markup::{Html, html};
use crate::sweep::report::{STYLE, histogram_of};

pub(super) fn page(result: &GamesResult) -> String {
    let sentences =
        result.sentences().into_iter().map(|text| html!("<p>{text}</p>\n", text = text));
    let statistics = result.statistics();
    let histogram = if statistics.games() > 0 {
        histogram_of(&statistics)
    } else {
        html!("<p>No game was won.</p>")
    };
    let page = html!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Games, reviewed</title>
<style>{style}
.panel :is(td, th) {{ padding: .2rem .4rem .2rem 0; font-size: .9rem; overflow-wrap: anywhere; }}
.panel .number {{ text-align: right; white-space: nowrap; }}
.panel .histogram + h3 {{ margin-top: 1rem; }}
</style>
</head>
<body>
<h1>Games, reviewed</h1>
<p class="quiet">{puzzle}</p>
{sentences}<div class="panels">
<section class="panel"><h3>Guesses in the games that were won</h3>{histogram}</section>
<section class="panel"><h3>Skill on each turn</h3>
<p class="quiet rule">99 is perfect play, and 0 a wasted turn.</p>{skill}</section>
<section class="panel"><h3>Loss and luck on each turn</h3>
<p class="quiet rule">The guesses that a choice cost, and that its reply saved, on average.</p>{turns}</section>
<section class="panel"><h3>The commonest openers</h3>{openers}</section>
<section class="panel"><h3>The costliest mistakes</h3>
<p class="quiet rule">Risk is the chance of winning that was given up.</p>{mistakes}</section>
</div>
<footer class="quiet">Made by jottle {version}.</footer>
</body>
</html>
"#,
        style = Html(STYLE.to_owned()),
        puzzle = &result.puzzle,
        sentences = sentences.collect::<Html>(),
        histogram = histogram,
        skill = skill(result),
        turns = table(&result.table()),
        openers = table(&result.openers()),
        mistakes = table(&result.mistakes()),
        version = env!("CARGO_PKG_VERSION"),
    );
    page.0
}

/// A bar for the skill on each of the first turns.
fn skill(result: &GamesResult) -> Html {
    const MOST_BARS: usize = 12;
    let bars = result.summary.turns.iter().take(MOST_BARS).map(|turn| {
        html!(
            r#"<div class="bin"><div style="height:{score}%"><b>{score}</b></div><span>{turn}</span></div>"#,
            score = format!("{:.0}", turn.skill_score.map_or(0.0, |score| score.0)),
            turn = turn.turn,
        )
    });
    html!(
        r#"<div class="histogram" role="img" aria-label="Skill on each turn">{bars}</div>"#,
        bars = bars.collect::<Html>()
    )
}

fn table(table: &Table) -> Html {
    let row = |tag: &str, cells: &mut dyn Iterator<Item = &str>| {
        let cell = |(text, column): (&str, &Column)| {
            let class = if matches!(column, Column::Number(_)) { "number" } else { "text" };
            html!(r#"<{tag} class="{class}">{text}</{tag}>"#, tag = tag, class = class, text = text)
        };
        html!("<tr>{cells}</tr>\n", cells = cells.zip(table.columns()).map(cell).collect::<Html>())
    };
    let body = table.rows().iter().map(|cells| row("td", &mut cells.iter().map(String::as_str)));
    html!(
        "<table><thead>{head}</thead><tbody>{body}</tbody></table>",
        head = row("th", &mut table.columns().iter().map(|column| column.name())),
        body = body.collect::<Html>(),
    )
}
