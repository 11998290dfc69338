//! Reviews. What was typed or pasted is first read into games, and only those are kept and judged.

use jottle::commands::review::{self, PlayedGame, ReviewRequest, ReviewResult};
use jottle::commands::review_games::{self, GamesSummary, Unread};
use jottle::commands::{ClueOptions, Setup};
use jottle::session::BoardRow;
use jottle::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};

use crate::page::Page;

/// Over a year of daily games, which still fit a link.
const MOST_GAMES: usize = 400;

/// The fields of the form.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReviewForm {
    guesses: String,
    grid: String,
    answer: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reading {
    games: Vec<PlayedGame>,
    unread: Vec<Unread>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reviews {
    games: Vec<Review>,
    /// If there are several.
    summary: Option<GamesSummary>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Review {
    report: ReviewResult,
    /// One for each of its turns.
    rows: Vec<BoardRow>,
}

pub fn read(setup: &Setup, ReviewForm { guesses, grid, answer }: &ReviewForm) -> Result<Reading> {
    let refuse = |cause: &str| Err(Error::new(ErrorKind::BadInput, cause));
    let mut game = ClueOptions::default();
    if !grid.trim().is_empty() && !game.paste_grid(grid) {
        return refuse("there are no coloured squares in the box for the share grid");
    }
    // Either box may have many games, if the other is empty.
    if let ("", text) | (text, "") = (guesses.trim(), grid.trim())
        && let (games, unread) = review_games::read(setup, text)?
        && games.len() + unread.len() > 1
    {
        if games.len() > MOST_GAMES {
            return refuse(&format!("the page takes up to {MOST_GAMES} games at a time"));
        }
        return Ok(Reading { games, unread });
    }
    game.clues.push(guesses.clone());
    let answer = Some(answer.trim().to_owned()).filter(|answer| !answer.is_empty());
    let game = PlayedGame::read(setup.puzzle(), &ReviewRequest { game, answer })?;
    Ok(Reading { games: vec![game], unread: Vec::new() })
}

pub fn review(setup: &Setup, games: &[PlayedGame], page: &Page) -> Result<Reviews> {
    let (reports, summary) = match games {
        [game] => (vec![review::of_played(setup, game, page)?], None),
        _ => review_games::of_played(setup, games, page)
            .map(|(reports, result)| (reports, Some(result.summary)))?,
    };
    let with_rows = |report: ReviewResult| Review {
        rows: report.turns.iter().map(|turn| turn.row.clone()).collect(),
        report,
    };
    Ok(Reviews {
        games: reports.into_iter().map(with_rows).collect(),
        summary,
        notes: page.notes(),
    })
}
