//! `score`: the reply that one guess gets.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::options::PuzzleOptions;
use super::report::Column::Text;
use super::report::{Report, Section, Table};
use super::setup::Setup;
use crate::Result;
use crate::puzzle::PuzzleSummary;
use crate::session::BoardRow;

/// What `score` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ScoreRequest {
    /// The word that is played. It need not be in any list
    pub guess: String,
    /// The word to be found
    pub answer: String,
}

/// The reply.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ScoreResult {
    /// As the game shows it.
    pub reply: String,
    /// Whether the guess is the answer.
    pub win: bool,
    /// The game, with the default lists.
    pub puzzle: PuzzleSummary,
    #[serde(skip)]
    row: BoardRow,
}

/// Scores the guess. It needs no [`Setup`], since of the `options` only the game and the letters count.
///
/// # Errors
/// If the words differ in length, or have one that cannot be played.
pub fn run(options: &PuzzleOptions, request: &ScoreRequest) -> Result<ScoreResult> {
    let tiling = options.lists.tiling()?;
    let reply = options.game.unwrap_or_default().score(&request.guess, &request.answer, &tiling)?;
    let usual =
        Setup::new(PuzzleOptions { game: options.game, ..Default::default() }, Arc::new(()))?;
    Ok(ScoreResult {
        reply: reply.to_string(),
        win: reply.is_win(),
        puzzle: usual.puzzle().into(),
        row: BoardRow::new(&tiling, &request.guess, reply),
    })
}

impl Report for ScoreResult {
    fn table(&self) -> Table {
        let mut table = Table::new([Text("reply"), Text("win")]);
        table.push([self.reply.clone(), self.win.to_string()]);
        table
    }

    fn sections(&self) -> Vec<Section> {
        vec![Section::Reply(self.row.clone())]
    }
}
