//! The grid of coloured squares that players share.

use std::fmt;

use super::scan::{self, Scan};
use crate::{Clue, Error, Position, Puzzle, Reply, Result, WordId};

/// The squares of grey, yellow and green tiles.
const SQUARES: [char; 3] = ['⬛', '🟨', '🟩'];

/// The replies of a Wordle game without its guesses, as players paste them:
///
/// ```text
/// Wordle 1,000 3/6*
///
/// ⬛⬛⬛⬛⬛
/// ⬛🟩🟩🟩🟩
/// 🟩🟩🟩🟩🟩
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShareGrid {
    /// Such as `3/6*`: the guesses used or `X`, the cap, and a star for hard mode.
    score: Option<String>,
    rows: Vec<String>,
}

impl ShareGrid {
    /// Finds the grid in pasted `text`, if it has a row of squares. Other words are passed over,
    /// and squares may be given by name, as Slack and Discord copy them.
    pub fn find(text: &str) -> Option<Self> {
        Some(Self::with_gaps(text)?.0)
    }

    /// As [`Self::find`], with the words before each row, and last those after the grid.
    pub(super) fn with_gaps(text: &str) -> Option<(Self, Vec<Vec<String>>)> {
        let Scan { rows, gaps, score } = Scan::of(text)?;
        Some((Self { score, rows }, gaps))
    }

    /// The grid of the game that led to `position`. Jotto has none.
    pub fn of(position: &Position<'_>) -> Option<Self> {
        let (puzzle, clues) = (position.puzzle(), position.clues());
        let used = if position.is_won() { clues.len().to_string() } else { "X".to_owned() };
        let cap = puzzle.max_guesses().map_or("∞".to_owned(), |cap| cap.to_string());
        let star = if puzzle.mode().limits_guesses() { "*" } else { "" };
        let row = |clue: &Clue| clue.reply.tiles().map(|tile| SQUARES[tile as usize]).collect();
        (puzzle.game().reply_kind() == crate::ReplyKind::Tiles && !clues.is_empty()).then(|| Self {
            score: Some(format!("{used}/{cap}{star}")),
            rows: clues.iter().map(row).collect(),
        })
    }

    /// Whether `word` is the score in a grid's title, such as `3/6`, `X/6` or `4/6*`.
    pub fn is_score(word: &str) -> bool {
        scan::is_score(word)
    }

    /// Whether the title has the star of hard mode.
    pub fn is_hard_mode(&self) -> bool {
        self.score.as_ref().is_some_and(|score| score.ends_with('*'))
    }

    /// Pairs each of `guesses` with its row. The guess of a last, winning row may be left out.
    ///
    /// # Errors
    /// If the game is not Wordle, the numbers of guesses and rows differ, or no word could give
    /// a guess its row.
    pub fn clues(&self, puzzle: &Puzzle, guesses: &[WordId]) -> Result<Vec<Clue>> {
        let game = puzzle.game();
        if game.reply_kind() != crate::ReplyKind::Tiles {
            return Err(Error::bad_input(format!(
                "{} has no share grid; write clues, as in {}",
                game.rule().phrases.title,
                game.rule().phrases.example_clue
            )));
        }
        let rows = self.rows_for(puzzle);
        // A row that cannot be read is the likelier cause of a wrong count.
        for (row, number) in rows.iter().zip(1..) {
            Reply::parse(game, puzzle.word_length(), row)
                .map_err(|error| error.within(format_args!("row {number} of the share grid")))?;
        }
        if !self.takes(puzzle, guesses.len()) {
            return Err(Error::bad_input(format!(
                "the share grid needs a guess for each row: {}, not {}",
                rows.len(),
                guesses.len()
            )));
        }
        guesses.iter().zip(&rows).map(|(&guess, row)| puzzle.clue(guess, row)).collect()
    }

    /// Whether it has a row for each of so many guesses, and at most the win besides.
    pub(super) fn takes(&self, puzzle: &Puzzle, guesses: usize) -> bool {
        let is_win = |row: &String| row.chars().all(|square| matches!(square, '🟩' | '🟧'));
        let rows = self.rows_for(puzzle);
        let unused = rows.get(guesses..);
        guesses > 0 && unused.is_some_and(|rows| rows.len() <= 1 && rows.iter().all(is_win))
    }

    /// The rows, less any cheer that was typed against one. Those that were pasted without a break
    /// between them are parted.
    fn rows_for(&self, puzzle: &Puzzle) -> Vec<String> {
        let mut rows = Vec::new();
        for row in &self.rows {
            let squares: Vec<_> = row.trim_matches(|own| !scan::is_square(own)).chars().collect();
            if !squares.is_empty()
                && squares.len().is_multiple_of(puzzle.word_length())
                && (self.rows.len() == 1 || squares.len() == puzzle.word_length())
            {
                rows.extend(squares.chunks(puzzle.word_length()).map(String::from_iter));
            } else {
                rows.push(row.clone());
            }
        }
        rows
    }
}

impl fmt::Display for ShareGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(score) = &self.score {
            writeln!(f, "Jottle {score}\n")?;
        }
        f.write_str(&self.rows.join("\n"))
    }
}
