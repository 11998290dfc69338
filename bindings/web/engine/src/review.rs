//! The skill and luck of a game.

use jottle::pasted::WrittenGame;
use jottle::report::ReviewReport;
use jottle::review::Coach;
use jottle::session::PastGame;
use jottle::{PuzzleBuilder, Result};
use serde::Serialize;

use crate::rows::ShownRow;
use crate::setup::word;

#[derive(Serialize)]
pub struct Review {
    report: ReviewReport,
    rows: Vec<ShownRow>,
    summary: Vec<String>,
    notes: Vec<String>,
}

/// Any of the texts may be empty, and the `grid` may have its guesses beside it.
pub fn review(builder: PuzzleBuilder, guesses: &str, grid: &str, answer: &str) -> Result<Review> {
    let guesses = guesses.replace(',', " ");
    let mut written = WrittenGame::from_text(&guesses);
    if !written.paste(grid) {
        written = WrittenGame::from_text(&format!("{guesses}\n{grid}"));
    }
    let answer = answer.trim();
    let answer = (!answer.is_empty()).then_some(answer);
    let game = PastGame::new(builder, &written, answer)?;
    let position = game.position()?;
    let assessment = Coach::new(position.puzzle()).judge(position.clues(), game.answer())?;
    let report = ReviewReport::new(game.puzzles().step(&position), &position, &assessment)?;
    Ok(Review {
        rows: position.clues().iter().map(|&clue| ShownRow::of(position.puzzle(), clue)).collect(),
        summary: report.remarks().iter().map(word).collect(),
        notes: game.notes(&position),
        report,
    })
}
