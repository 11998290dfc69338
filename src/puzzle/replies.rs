//! A rule of one's own: a table with the reply of every guess for every answer.
//!
//! Its numbers may be any, and the win need not be the highest. The kernels want small numbers with
//! the win last, and a row for each answer. So the table is checked, and laid out once in their way.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Puzzle, WordId};
use crate::kernels::{Grid, Shape};
use crate::wording::quoted;
use crate::{Error, ErrorKind, Game, Reply, Result, WordList};

/// The most different replies. A scan keeps a reply's number and a weight in 32 bits.
const MOST_REPLIES: usize = 1 << 18;

/// What a word is told by one that is not in the table, and so can never be the answer.
const UNKNOWN: u32 = u32::MAX;

/// The replies of a rule of one's own, for one pair of lists.
pub(crate) struct ReplyTable {
    guesses: WordList,
    /// For each guess that is one of the table's answers, its row.
    rows: Vec<Option<u32>>,
    /// The place in `numbers` of each reply.
    pub cells: Grid,
    /// The different replies in rising order, but for the win, which is last.
    numbers: Vec<u32>,
    pub fingerprint: String,
}

/// Fills in the replies that the guess with this index gets from each answer, or names the index of an
/// answer and what it has in place of a reply.
pub(crate) type ReadGuess<'a> =
    &'a (dyn Fn(usize, &mut [u32]) -> Result<(), (usize, String)> + Sync);

impl ReplyTable {
    /// Reads and checks the replies of a `puzzle`, whose lists are as the table has them.
    pub(super) fn new(puzzle: &Puzzle, read: ReadGuess) -> Result<Self> {
        let Shape { rows, lanes, .. } = puzzle.shape();
        let replies_to = |guess: WordId| {
            let mut replies = vec![0; rows];
            read(guess.index(), &mut replies).map(|()| replies).map_err(|(row, found)| {
                let pair = pair(puzzle, guess, puzzle.answers[row]);
                let most = UNKNOWN - 1;
                Error::bad_input(format!(
                    "{pair} {found}; a reply is a whole number from 0 to {most}"
                ))
            })
        };
        let win = replies_to(puzzle.answers[0])?[0];

        // Errors are collected in order, so that the one named does not depend on timing.
        let different = |guess: usize| {
            let mut replies = replies_to(WordId(guess as u32))?;
            check_wins(puzzle, WordId(guess as u32), &replies, win)?;
            let mut recent = [UNKNOWN; 256];
            replies.retain(|&own| std::mem::replace(&mut recent[own as usize % 256], own) != own);
            Ok(replies)
        };
        let mut numbers = BTreeSet::new();
        for first in (0..lanes).step_by(1024) {
            let batch: Vec<Result<_>> =
                (first..lanes.min(first + 1024)).into_par_iter().map(different).collect();
            batch.into_iter().try_for_each(|replies| replies.map(|own| numbers.extend(own)))?;
            if numbers.len() > MOST_REPLIES {
                let cause =
                    format!("it has over {MOST_REPLIES} different replies, which is the limit");
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
        }
        let numbers: Vec<_> = numbers.into_iter().filter(|&own| own != win).chain([win]).collect();

        let last = numbers.len() - 1;
        Self::check_room(puzzle, last as u32)?;
        let search = |number| numbers[..last].binary_search(&number).unwrap_or(last) as u32;
        let of_small: Vec<_> = (0..1024).map(search).collect();
        let cells = Grid::from_lanes(Shape { rows, lanes, win: last as u32 }, &|lane, replies| {
            // Every reply has been read once already.
            let _ = read(lane, replies);
            let cell =
                |own: u32| of_small.get(own as usize).copied().unwrap_or_else(|| search(own));
            replies.iter_mut().for_each(|own| *own = cell(*own));
        });

        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        numbers.iter().for_each(|number| hasher.update(&number.to_le_bytes()));
        cells.rows_of_bytes().for_each(|row| hasher.update(row));
        Ok(Self {
            guesses: puzzle.guess_list.clone(),
            rows: puzzle.rows.clone(),
            cells,
            numbers,
            fingerprint: format!("{:032x}", hasher.digest128()),
        })
    }

    /// Checks that the memory has room for a table whose cells go up to `win`, and for a search beside it.
    pub(super) fn check_room(puzzle: &Puzzle, win: u32) -> Result<()> {
        let shape = Shape { win, ..puzzle.shape() };
        puzzle.check_memory("with room to work beside it, the table", shape, 2 * shape.bytes())
    }

    /// Refuses a `puzzle` that needs replies which the table does not have.
    pub(super) fn check_covers(&self, puzzle: &Puzzle) -> Result<()> {
        if puzzle.guess_list != self.guesses || !puzzle.answers().all(|word| self.has_answer(word))
        {
            return Err(Error::bad_input("the table of replies is for other lists"));
        }
        if puzzle.mode.needs_fit() && !puzzle.guesses().all(|word| self.has_answer(word)) {
            let cause = "in strict mode a guess must fit every clue, and the table of replies does \
                         not say whether a word does that is not one of its answers";
            return Err(Error::bad_input(cause)
                .with_remedy("give a table for --guesses=answers or for --answers=all"));
        }
        Ok(())
    }

    pub(super) fn has_answer(&self, word: WordId) -> bool {
        self.row(word).is_some()
    }

    pub(super) fn row(&self, word: WordId) -> Option<u32> {
        self.rows[word.index()]
    }

    pub(super) fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    pub(super) fn win(&self) -> u32 {
        self.numbers[self.numbers.len() - 1]
    }

    pub(super) fn has_reply(&self, number: u32) -> bool {
        self.numbers.contains(&number)
    }

    pub(super) fn reply(&self, guess: WordId, answer: WordId) -> u32 {
        match self.row(answer) {
            Some(row) => self.numbers[self.cells.reply(guess.index(), row) as usize],
            None if guess == answer => self.win(),
            None => UNKNOWN,
        }
    }
}

impl Puzzle {
    /// The reply that has this number.
    pub(crate) fn reply_numbered(&self, number: u32) -> Reply {
        let reply = Reply::new(self.game, self.word_length(), number);
        self.table.as_ref().map_or(reply, |table| reply.with_win(number == table.win()))
    }

    /// Whether the rule gives replies for `word` as the answer. Only a table can lack them.
    pub(crate) fn can_score_against(&self, word: WordId) -> bool {
        self.table.as_ref().is_none_or(|table| table.has_answer(word))
    }

    /// Refuses an answer for which the rule has no replies.
    pub(crate) fn check_scorable(&self, answer: WordId) -> Result<()> {
        if self.can_score_against(answer) {
            return Ok(());
        }
        let answer = quoted(self.spell(answer));
        let cause =
            format!("{answer} is not one of the answers, so the rule has no replies for it");
        Err(Error::new(ErrorKind::UnknownWord, cause))
    }

    /// Whether the replies come from a table.
    pub(crate) fn has_own_rule(&self) -> bool {
        self.game == Game::Custom
    }
}

/// Checks that a guess gets the reply `win` from itself, and from no other answer.
fn check_wins(puzzle: &Puzzle, guess: WordId, replies: &[u32], win: u32) -> Result<()> {
    let own_row = puzzle.row(guess);
    let is_wrong = |(row, &reply): (usize, &u32)| (reply == win) != (Some(row) == own_row);
    let Some(row) = replies.iter().enumerate().position(is_wrong) else { return Ok(()) };
    let (pair, first) = (pair(puzzle, guess, puzzle.answers[row]), puzzle.spell(puzzle.answers[0]));
    let cause = if Some(row) == own_row {
        format!(
            "{pair} {}, but {} gets {win} from itself, and there must be one reply that wins",
            replies[row],
            quoted(first)
        )
    } else {
        format!("{pair} {win}, which is the winning reply, and only the answer itself may win")
    };
    Err(Error::bad_input(cause))
}

/// The start of a sentence about one reply, up to its number.
fn pair(puzzle: &Puzzle, guess: WordId, answer: WordId) -> String {
    let [guess, answer] = [guess, answer].map(|word| quoted(puzzle.spell(word)));
    format!("for the answer {answer}, the guess {guess} gets")
}
