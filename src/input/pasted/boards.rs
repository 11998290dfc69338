//! A game on several boards, as a person wrote or pasted it.
//!
//! ```text
//! crane=BBBBB/YBBGB/-/BBGBB      a reply for each board, and - for one that is done
//! crane BBBBB YBBGB BBGBB        the same: a board that is done may be left out
//! ```

use super::grid::ShareGrid;
use super::written::{WrittenGame, leading_guesses};
use crate::boards::Turn;
use crate::wording::{counted, quoted};
use crate::{Error, Puzzle, Reply, Result, WordId};

/// What stands for the reply of a board that is done.
const DONE: &str = "-";

/// A guess, and the replies to it so far.
#[derive(Clone, Debug)]
pub struct PartTurn {
    pub guess: WordId,
    /// Whether each board was open before the guess.
    open: Vec<bool>,
    /// From the first board on.
    replies: Vec<Option<Reply>>,
}

impl PartTurn {
    /// A guess on so many `boards`, after the `earlier` turns.
    pub fn new(guess: WordId, boards: usize, earlier: &[Turn]) -> Self {
        let is_open = |board: usize| {
            earlier.last().is_none_or(|turn| turn.replies[board].is_some_and(|own| !own.is_win()))
        };
        Self { guess, open: (0..boards).map(is_open).collect(), replies: Vec::new() }
    }

    /// The index of the board whose reply comes next, unless all have theirs.
    pub fn next_board(&self) -> Option<usize> {
        (self.replies.len()..self.open.len()).find(|&board| self.open[board])
    }

    /// Takes the reply of the next board, and gives it with the board's index, unless it is a dash.
    pub fn take(&mut self, puzzle: &Puzzle, text: &str) -> Result<Option<(usize, Reply)>> {
        let (word, at) = (puzzle.spell(self.guess), self.replies.len());
        if text == DONE && self.open.get(at) == Some(&false) {
            self.replies.push(None);
            return Ok(None);
        }
        let Some(board) = self.next_board() else {
            let open = counted(self.open.iter().filter(|&&is_open| is_open).count(), "open board");
            let extra = quoted(text);
            return Err(Error::bad_input(format!(
                "{word} has more replies than its {open}: {extra}"
            )));
        };
        let clue = match text {
            DONE => Err(Error::bad_input(format!("it is open, so it has a reply to {word}"))),
            _ => puzzle.clue(self.guess, text),
        };
        let reply = clue.map_err(|error| error.within(format!("board {}", board + 1)))?.reply;
        self.replies.resize(board, None);
        self.replies.push(Some(reply));
        Ok(Some((board, reply)))
    }

    /// Takes back the last reply, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let last = self.replies.iter().rposition(Option::is_some);
        self.replies.truncate(last.unwrap_or(0));
        last.is_some()
    }

    /// The whole turn.
    pub fn finish(&self, puzzle: &Puzzle) -> Result<Turn> {
        if let Some(board) = self.next_board() {
            return Err(Error::bad_input(format!(
                "board {} has no reply to {}; give one for each open board, with / between them",
                board + 1,
                puzzle.spell(self.guess)
            )));
        }
        let mut replies = self.replies.clone();
        replies.resize(self.open.len(), None);
        Ok(Turn { guess: self.guess, replies })
    }
}

/// A guess, or the reply of one board.
pub enum Field<'t> {
    Guess(WordId),
    Reply(&'t str),
}

/// The guesses and the replies in `text`, in order.
pub fn fields<'t>(puzzle: &Puzzle, text: &'t str) -> Result<Vec<Field<'t>>> {
    let replies = |text: &'t str| {
        text.split(['/', ',', '|']).filter(|reply| !reply.is_empty()).map(Field::Reply)
    };
    let mut fields = Vec::new();
    for word in text.split(|own: char| own.is_whitespace() || own == '\u{feff}') {
        let bare = word.trim_end_matches([',', ';']);
        let is_reply = !fields.is_empty() && puzzle.parse_reply(bare).is_ok();
        match (puzzle.find_played(bare).filter(|_| !is_reply), bare.rsplit_once(['=', ':'])) {
            (Some(guess), _) => fields.push(Field::Guess(guess)),
            (None, Some((guess, rest))) => {
                if !guess.is_empty() {
                    fields.push(Field::Guess(puzzle.played(guess)?));
                }
                fields.extend(replies(rest));
            }
            // A word that has no tile in it was meant for a guess.
            (None, None) if is_mistyped_guess(puzzle, bare) => {
                return Err(puzzle.played(bare).unwrap_err());
            }
            (None, None) => fields.extend(replies(bare)),
        }
    }
    Ok(fields)
}

fn is_mistyped_guess(puzzle: &Puzzle, text: &str) -> bool {
    let others = text.chars().filter(|own| !"BYGXP".contains(own.to_ascii_uppercase()));
    text.chars().all(char::is_alphabetic) && others.count() > 1 && puzzle.played(text).is_err()
}

impl WrittenGame {
    /// The turns of a game on so many `boards`.
    ///
    /// # Errors
    /// If a turn is malformed, or does not have a reply for each open board.
    pub fn turns(&self, puzzle: &Puzzle, boards: usize) -> Result<Vec<Turn>> {
        if let Some(grid) = &self.grid {
            return turns_of_grid(puzzle, boards, grid, &self.guesses_of_grid(puzzle)?);
        }
        let (mut turns, mut last) = (Vec::new(), None::<PartTurn>);
        for field in fields(puzzle, &self.typed)? {
            match (field, &mut last) {
                (Field::Guess(guess), _) => {
                    turns.extend(last.map(|last| last.finish(puzzle)).transpose()?);
                    last = Some(PartTurn::new(guess, boards, &turns));
                }
                (Field::Reply(text), Some(last)) => drop(last.take(puzzle, text)?),
                (Field::Reply(text), None) => {
                    return Err(Error::bad_input(format!(
                        "{} is not a clue; write the guess and each board's reply, as in \
                         crane=BBYBG/YBBBB",
                        quoted(text)
                    )));
                }
            }
        }
        turns.extend(last.map(|last| last.finish(puzzle)).transpose()?);
        Ok(turns)
    }

    /// The guesses that were typed apart from the grid, or else pasted above or below it.
    fn guesses_of_grid(&self, puzzle: &Puzzle) -> Result<Vec<WordId>> {
        let is_gap = |own: char| own.is_whitespace() || own == ',';
        let mut words: Vec<_> = self.typed.split(is_gap).filter(|word| !word.is_empty()).collect();
        for gap in [self.gaps.first(), self.gaps.last()].into_iter().flatten() {
            // The title begins with "Daily", which is a word of the list.
            if words.is_empty() || words == ["Daily"] {
                words = leading_guesses(puzzle, gap.iter());
            }
        }
        words.into_iter().map(|word| puzzle.played(word)).collect()
    }
}

/// The turns of a share grid. It has blocks of boards side by side. A block ends when all its boards are
/// won, or with the last guess. Until then, a board that is won has blank rows.
fn turns_of_grid(
    puzzle: &Puzzle,
    boards: usize,
    grid: &ShareGrid,
    guesses: &[WordId],
) -> Result<Vec<Turn>> {
    let rows = grid.rows_for(puzzle);
    let across = match grid.has_several_boards {
        true if boards.is_multiple_of(2) => 2,
        true => boards,
        false => 1,
    };
    let mismatch = || {
        Error::bad_input(format!(
            "the share grid's {} do not make {boards} boards with {}; give every guess, in order",
            counted(rows.len(), "row"),
            counted(guesses.len(), "guess")
        ))
    };
    let mut turns: Vec<_> =
        guesses.iter().map(|&guess| Turn { guess, replies: vec![None; boards] }).collect();
    let mut lines = rows.chunks(across);
    for first in (0..boards).step_by(across) {
        let mut is_open = vec![true; across];
        for turn in &mut turns {
            if !is_open.contains(&true) {
                break;
            }
            let line = lines.next().filter(|line| line.len() == across).ok_or_else(mismatch)?;
            for (column, row) in line.iter().enumerate() {
                if is_open[column] {
                    let board = first + column;
                    let clue = puzzle.clue(turn.guess, row);
                    let reply =
                        clue.map_err(|error| error.within(format!("board {}", board + 1)))?.reply;
                    (turn.replies[board], is_open[column]) = (Some(reply), !reply.is_win());
                }
            }
        }
    }
    let is_played = |turn: &Turn| turn.replies.iter().any(Option::is_some);
    if lines.next().is_some() || !turns.iter().all(is_played) {
        return Err(mismatch());
    }
    Ok(turns)
}
