//! The boards of a game that is played elsewhere.
//!
//! A game is its rows, such as `crane=BBYBG`. On several boards a row has a reply for each, as in
//! `crane=BBYBG/-/GGGGG`, where `-` is one that has not been given. The rows need not make a legal game,
//! since the player may have changed the list or the mode under them. They are then shown all the same.

use jottle::commands::Setup;
use jottle::session::{BoardRow, Puzzles};
use jottle::{Clue, Error, ErrorKind, Game, Position, Puzzle, Result, WordId, absurdle, boards};
use serde::Serialize;

use crate::page::refusal;

/// The most words that are listed for a board. The commonest come first.
const MOST_LISTED: usize = 300;

/// All that there is to see.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Table {
    rows: Vec<Row>,
    boards: Vec<Board>,
    /// The first row that cannot have been played. The boards are as they were before it.
    flaw: Option<Flaw>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Row {
    guess: Guess,
    replies: Vec<Option<String>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Flaw {
    row: usize,
    reason: String,
    is_of_mode: bool,
}

/// A word, ready to be drawn.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Guess {
    word: String,
    faces: Vec<String>,
    /// In Absurdle, what the host is going to say.
    expected: Option<String>,
}

impl Guess {
    pub fn of(puzzle: &Puzzle, guess: WordId) -> Self {
        let row = BoardRow::of(puzzle, Clue { guess, reply: puzzle.reply(guess, guess) });
        let faces = row.tiles.into_iter().map(|tile| tile.face).collect();
        Self { word: row.word, faces, expected: None }
    }

    /// The same for a guess that is to be played at `position`.
    pub fn at(position: &Position, guess: WordId) -> Self {
        let puzzle = position.puzzle();
        let has_host = puzzle.game() == Game::Absurdle && !position.is_won();
        let expected = has_host.then(|| absurdle::clue(position, guess).reply.spell());
        Self { expected, ..Self::of(puzzle, guess) }
    }

    /// A word that the puzzle does not have.
    fn unknown(word: &str) -> Self {
        let faces = word.chars().map(|letter| letter.to_uppercase().collect()).collect();
        Self { word: word.to_owned(), faces, expected: None }
    }
}

/// What is known on one board.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Board {
    /// The rows that count for it. They end at its win, or before a reply that has not been given.
    turns: usize,
    is_won: bool,
    /// The words that fit, of which there may be none, and some of them.
    left: usize,
    words: Vec<String>,
    /// The list in use, as a phrase, if it is wider than the one that was chosen.
    wider_list: Option<String>,
    /// Every correction that would let an answer fit, if one is likely to be needed: a row, and its reply.
    slips: Vec<(usize, String)>,
}

impl Board {
    pub fn of(puzzles: &Puzzles, clues: &[Clue]) -> Result<Self> {
        let (puzzle, position) = (puzzles.given(), puzzles.position(clues)?);
        let mut words: Vec<_> = position.iter().flat_map(Position::candidates).collect();
        words.sort_by(|&a, &b| puzzle.count(b).total_cmp(&puzzle.count(a)));
        let slip = |(row, clue): (usize, Clue)| (row, clue.reply.spell());
        Ok(Self {
            turns: clues.len(),
            is_won: position.as_ref().is_some_and(Position::is_won),
            left: words.len(),
            words: words.iter().take(MOST_LISTED).map(|&word| puzzle.spell(word).into()).collect(),
            wider_list: position.and_then(|position| puzzles.step(&position).wider_list()),
            slips: puzzles.slips(clues).into_iter().map(slip).collect(),
        })
    }
}

/// The rows of a game, as far as they can have been played.
pub struct Played {
    /// The clues of each board.
    pub clues: Vec<Vec<Clue>>,
    flaw: Option<(usize, Error)>,
}

impl Played {
    pub fn of(setup: &Setup, rows: &[String]) -> Self {
        let mut clues = vec![Vec::new(); setup.boards().unwrap_or(1)];
        for (index, row) in rows.iter().enumerate() {
            match after_row(setup.puzzle(), &clues, index, row) {
                Ok(after) => clues = after,
                Err(error) => return Self { clues, flaw: Some((index, error)) },
            }
        }
        Self { clues, flaw: None }
    }

    /// The same as turns on several boards.
    pub fn turns(&self) -> Vec<boards::Turn> {
        let longest = self.clues.iter().max_by_key(|own| own.len()).into_iter().flatten();
        let turn = |(index, clue): (usize, &Clue)| boards::Turn {
            guess: clue.guess,
            replies: self.clues.iter().map(|own| Some(own.get(index)?.reply)).collect(),
        };
        longest.enumerate().map(turn).collect()
    }
}

/// The word of a row, and its replies.
fn fields(row: &str) -> (&str, impl Iterator<Item = Option<&str>>) {
    let (word, replies) = row.rsplit_once('=').unwrap_or((row, "-"));
    (word, replies.split('/').map(|reply| Some(reply).filter(|&reply| reply != "-")))
}

/// The `clues` of each board, with those of the row at `index`.
fn after_row(
    puzzle: &Puzzle,
    clues: &[Vec<Clue>],
    index: usize,
    row: &str,
) -> Result<Vec<Vec<Clue>>> {
    let ((word, replies), mut clues) = (fields(row), clues.to_vec());
    let guess = puzzle.played(word)?;
    for (own, reply) in clues.iter_mut().zip(replies) {
        let is_due = own.len() == index && own.last().is_none_or(|last| !last.reply.is_win());
        if let Some(reply) = reply.filter(|_| is_due) {
            puzzle.check_guess(own, guess)?;
            own.push(puzzle.clue(guess, reply)?);
        }
    }
    Ok(clues)
}

pub fn table(setup: &Setup, puzzles: &Puzzles, rows: &[String]) -> Result<Table> {
    let (puzzle, Played { clues, flaw }) = (setup.puzzle(), Played::of(setup, rows));
    let spelt = |reply: &str| puzzle.parse_reply(reply).map_or(reply.to_owned(), |own| own.spell());
    let row = |row: &String| {
        let (word, replies) = fields(row);
        let replies = replies.map(|reply| reply.map(spelt)).chain(std::iter::repeat(None));
        Row {
            guess: puzzle.played(word).map_or(Guess::unknown(word), |own| Guess::of(puzzle, own)),
            replies: replies.take(clues.len()).collect(),
        }
    };
    let flaw = flaw.map(|(row, error)| Flaw {
        row,
        is_of_mode: error.kind() == ErrorKind::IllegalGuess,
        // The later lines list corrections, for someone who cannot tap a tile.
        reason: refusal(error).lines().take(1).collect(),
    });
    let boards = clues.iter().map(|own| Board::of(puzzles, own)).collect::<Result<_>>()?;
    Ok(Table { rows: rows.iter().map(row).collect(), boards, flaw })
}

/// The tiles of `word`, if it can be played after `rows`.
pub fn draft(setup: &Setup, puzzles: &Puzzles, rows: &[String], word: &str) -> Result<Guess> {
    let (puzzle, clues) = (setup.puzzle(), &Played::of(setup, rows).clues[0]);
    let guess = puzzle.played(word)?;
    puzzle.check_guess(clues, guess)?;
    Ok(puzzles.position(clues)?.map_or(Guess::of(puzzle, guess), |own| Guess::at(&own, guess)))
}
