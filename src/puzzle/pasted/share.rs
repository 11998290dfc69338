//! The grid of coloured squares that players share.

use std::fmt;

use crate::{Clue, Error, Position, Puzzle, Result, WordId};

/// The squares of grey, yellow and green tiles.
const SQUARES: [char; 3] = ['⬛', '🟨', '🟩'];

/// Their counterparts in the light and the high-contrast themes.
const OTHER_SQUARES: [char; 3] = ['⬜', '🟦', '🟧'];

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
    /// Finds the grid in pasted `text`, if it has a row of squares. Other words are passed over.
    pub fn find(text: &str) -> Option<Self> {
        let rows: Vec<_> = text.lines().flat_map(rows_in).collect();
        let score = text.split_whitespace().find(|word| Self::is_score(word)).map(str::to_owned);
        (!rows.is_empty()).then_some(Self { score, rows })
    }

    /// The grid of the game that led to `position`. Jotto has none.
    pub fn of(position: &Position<'_>) -> Option<Self> {
        let (puzzle, clues) = (position.puzzle(), position.clues());
        let used = if position.is_won() { clues.len().to_string() } else { "X".to_owned() };
        let cap = puzzle.max_guesses().map_or("∞".to_owned(), |cap| cap.to_string());
        let star = if puzzle.mode().limits_guesses() { "*" } else { "" };
        let row = |clue: &Clue| clue.reply.tiles().map(|tile| SQUARES[tile as usize]).collect();
        (puzzle.game().has_tiles() && !clues.is_empty()).then(|| Self {
            score: Some(format!("{used}/{cap}{star}")),
            rows: clues.iter().map(row).collect(),
        })
    }

    /// Whether `word` is the score in a grid's title, such as `3/6`, `X/6` or `4/6*`.
    pub fn is_score(word: &str) -> bool {
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        (word.trim_end_matches('*').split_once('/')).is_some_and(|(used, cap)| {
            (is_number(used) || used == "X") && (is_number(cap) || cap == "∞")
        })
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
        if !game.has_tiles() {
            return Err(Error::bad_input(format!(
                "{} has no share grid; write clues, as in {}",
                game.title(),
                game.example_clue()
            )));
        }
        let is_win = |row: &String| row.chars().all(|square| matches!(square, '🟩' | '🟧'));
        let unused = self.rows.get(guesses.len()..);
        if guesses.is_empty()
            || !unused.is_some_and(|rows| rows.len() <= 1 && rows.iter().all(is_win))
        {
            return Err(Error::bad_input(format!(
                "the share grid needs a guess for each row: {}, not {}",
                self.rows.len(),
                guesses.len()
            )));
        }
        guesses.iter().zip(&self.rows).map(|(&guess, row)| puzzle.clue(guess, row)).collect()
    }
}

/// The rows of squares on a line: several if the line breaks were lost in pasting.
fn rows_in(line: &str) -> Vec<String> {
    // Emoji often arrive with a variation selector after them.
    let line = line.replace(['\u{fe0e}', '\u{fe0f}', '\u{feff}'], "");
    let is_square = |symbol| SQUARES.contains(&symbol) || OTHER_SQUARES.contains(&symbol);
    let rows: Vec<_> = line.split_whitespace().filter(|row| row.chars().all(is_square)).collect();
    if rows.len() > 1 && rows.iter().all(|row| row.chars().count() == 1) {
        return vec![rows.concat()];
    }
    rows.into_iter().map(str::to_owned).collect()
}

impl fmt::Display for ShareGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(score) = &self.score {
            writeln!(f, "Jottle {score}\n")?;
        }
        f.write_str(&self.rows.join("\n"))
    }
}
