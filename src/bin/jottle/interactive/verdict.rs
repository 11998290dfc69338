//! A review, printed.

use anyhow::Result;
use jottle::review::{Coach, Estimate, Review, Turn};
use jottle::{Position, Puzzle};
use serde_json::{Value, json};

use super::adviser::think;
use super::console::say;
use crate::output::{self, Column, Format, Table, counted};
use crate::tiles;

/// Enough to show a loss of one guess in the total of a few thousand games.
const DECIMALS: usize = 4;

/// Reviews the game that led to `position`, and prints the result.
pub fn print(position: &Position, format: Format) -> Result<()> {
    let puzzle = position.puzzle();
    let mut coach = Coach::new(puzzle);
    let review = think(!coach.knows_opening(), || coach.review(position.clues()))?;
    match format {
        Format::Table => {
            output::print_heading(puzzle)?;
            table(puzzle, &review, format).print()?;
            say(summary(&review, position.is_won()))
        }
        Format::Csv => table(puzzle, &review, format).print_csv(),
        Format::Json => output::print_json(puzzle, to_json(puzzle, &review, position.is_won())),
    }
}

fn rounded(estimate: Estimate) -> f64 {
    output::rounded(estimate.value, DECIMALS as i32)
}

/// A figure for a person, with `~` before it unless it is exact.
fn figure(estimate: Estimate, signed: bool) -> String {
    let (mark, value) = (if estimate.exact { "" } else { "~" }, rounded(estimate));
    let sign = if signed && value > 0.0 { "+" } else { "" };
    format!("{mark}{sign}{value:.DECIMALS$}")
}

fn table(puzzle: &Puzzle, review: &Review, format: Format) -> Table<'static> {
    use Column::{Number, Text};
    let is_csv = format == Format::Csv;
    let columns = [
        Number("turn"),
        Text("word"),
        Text("reply"),
        Number("candidates"),
        Text("best"),
        Number("loss"),
        Number("luck"),
    ];
    let mut table = Table::new(columns.into_iter().chain(is_csv.then_some(Text("exact"))));
    let nothing = || if is_csv { "" } else { "-" }.to_owned();
    let cell = |estimate: Option<Estimate>, signed| match estimate {
        Some(estimate) if is_csv => format!("{:.DECIMALS$}", rounded(estimate)),
        Some(estimate) => figure(estimate, signed),
        None => nothing(),
    };
    for (number, turn) in (1..).zip(&review.turns) {
        let row = [
            format!("{number}"),
            puzzle.spell(turn.clue.guess).to_owned(),
            tiles::spell(turn.clue.reply),
            turn.candidates.to_string(),
            turn.best.map_or_else(nothing, |best| puzzle.spell(best).to_owned()),
            cell(turn.loss, false),
            cell(turn.luck, true),
        ];
        table.push(row.into_iter().chain(is_csv.then(|| turn.exact.to_string())));
    }
    table
}

fn summary(review: &Review, is_won: bool) -> String {
    let guesses = counted(review.turns.len(), "guess");
    let mut text =
        format!("\n{} {guesses}.", if is_won { "Solved in" } else { "Not solved after" });
    if let Some(mean) = review.optimal_mean {
        text += &format!(" Perfect play takes {} on average.", figure(mean, false));
    }
    if let Some((loss, luck)) = review.loss().zip(review.luck()) {
        let verb = if luck.value < 0.0 { "cost" } else { "saved" };
        let (loss, luck) = (figure(loss, false), figure(luck, false).replace('-', ""));
        text += &format!("\nYour choices cost {loss} guesses, and luck {verb} {luck}.");
    }
    let unsure: Vec<_> = review.turns.iter().filter(|turn| turn.loss.is_none()).collect();
    if unsure.iter().any(|turn| !turn.exact) {
        text += "\n- No way was found to be sure of a win within the cap after this guess.";
        text += "\n  --max-guesses none judges it by the mean alone.";
    } else if !unsure.is_empty() {
        text += "\n- After this guess, no win within the cap is certain.";
    }
    if review.turns.iter().any(|turn| !turn.exact && turn.loss.is_some()) {
        text += "\n~ Measured against the best play found, which is not proven best.";
    }
    text
}

fn to_json(puzzle: &Puzzle, review: &Review, is_won: bool) -> Value {
    let turn = |turn: &Turn| {
        json!({
            "word": puzzle.spell(turn.clue.guess),
            "reply": tiles::spell(turn.clue.reply),
            "candidates": turn.candidates,
            "best": turn.best.map(|best| puzzle.spell(best)),
            "loss": turn.loss.map(rounded),
            "luck": turn.luck.map(rounded),
            "exact": turn.exact,
        })
    };
    json!({
        "turns": review.turns.iter().map(turn).collect::<Vec<_>>(),
        "solved": is_won,
        "optimal_mean": review.optimal_mean.map(rounded),
        "loss": review.loss().map(rounded),
        "luck": review.luck().map(rounded),
        "exact": review.turns.iter().all(|turn| turn.exact),
    })
}
