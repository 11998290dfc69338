//! The state of a game on several boards, between guesses.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::wording::counted;
use crate::{Clue, Error, ErrorKind, Game, Mode, Position, Puzzle, Reply, Result, WordId};

/// From Dordle to Duotrigordle.
const BOARDS: RangeInclusive<usize> = 2..=32;

/// The cap of Quordle and its kin: five guesses more than there are boards.
pub fn usual_cap(boards: usize) -> u32 {
    (boards as u32).saturating_add(5)
}

/// A guess, and what each board told it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The word that was played.
    pub guess: WordId,
    /// A reply for each board, or `None` for one that was won before.
    pub replies: Vec<Option<Reply>>,
}

/// A [`Position`] for each board. The puzzle's cap is that of the whole game.
#[derive(Clone, Debug)]
pub struct Boards<'p> {
    puzzle: &'p Puzzle,
    positions: Vec<Position<'p>>,
    turns: Vec<Turn>,
}

impl<'p> Boards<'p> {
    /// So many boards, after some `turns`.
    ///
    /// # Errors
    /// If the puzzle is not Wordle in normal mode without weights, there are not 2 to 32 boards, or
    /// a turn does not have a reply for just the open boards. If nothing fits a board, the error names
    /// it and offers corrections.
    pub fn new(puzzle: &'p Puzzle, count: usize, turns: &[Turn]) -> Result<Self> {
        Self::widening(&[puzzle], count, turns)
    }

    /// As [`Self::new`] for the first of some `puzzles` that have one guess list. A board that none of
    /// its answers fits is put in the first later puzzle that has one.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn widening(puzzles: &[&'p Puzzle], count: usize, turns: &[Turn]) -> Result<Self> {
        let puzzle = puzzles[0];
        check_rules(puzzle, count)?;
        if let Some(turn) = turns.iter().find(|turn| turn.replies.len() != count) {
            let (word, given) = (puzzle.spell(turn.guess), turn.replies.len());
            let cause = format!("{word} has replies for {}, not {count}", counted(given, "board"));
            return Err(Error::bad_input(cause));
        }
        let on_board = |board: usize| move |error: Error| error.within(format!("board {board}"));
        let clues =
            (0..count).map(|board| clues_of(puzzle, turns, board).map_err(on_board(board + 1)));
        let clues = clues.collect::<Result<Vec<_>>>()?;
        let position = |(own, board): (&Vec<Clue>, usize)| {
            let alike =
                (1..).zip(&clues).filter(|&(_, other)| other == own).map(|(board, _)| board);
            fitting(puzzles, own, &alike.collect::<Vec<_>>()).map_err(on_board(board))
        };
        let positions = clues.iter().zip(1..).map(position).collect::<Result<_>>()?;
        Ok(Self { puzzle, positions, turns: turns.to_vec() })
    }

    /// Stops long work on these boards once `flag` is set, as [`Position::interrupt`] does.
    #[must_use]
    pub fn interrupt(self, flag: &'p AtomicBool) -> Self {
        let positions = self.positions.into_iter().map(|own| own.interrupt(flag)).collect();
        Self { positions, ..self }
    }

    pub(super) fn check_interrupt(&self) -> Result<()> {
        self.positions[0].check_interrupt()
    }

    /// Says whether to stop: after an interrupt, or once the time is up, which counts from now.
    pub(super) fn stop_after(&self, limit: Option<Duration>) -> impl Fn() -> bool + Sync + '_ {
        self.positions[0].stop_after(limit)
    }

    /// The puzzle being played.
    pub fn puzzle(&self) -> &'p Puzzle {
        self.puzzle
    }

    /// The position on each board, be it won or open.
    pub fn positions(&self) -> &[Position<'p>] {
        &self.positions
    }

    /// The positions on the boards that are not yet won.
    pub fn open(&self) -> impl Iterator<Item = &Position<'p>> {
        self.positions.iter().filter(|position| !position.is_won())
    }

    /// The turns so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Whether every board is won.
    pub fn is_won(&self) -> bool {
        self.open().next().is_none()
    }

    /// Whether `word` can win one of the open boards.
    pub fn is_candidate(&self, word: WordId) -> bool {
        self.open().any(|position| position.is_candidate(word))
    }

    /// The guesses that the cap still allows, if there is a cap. Play can go on past 0.
    pub fn guesses_left(&self) -> Option<u32> {
        self.puzzle.max_guesses().map(|cap| cap.saturating_sub(self.turns.len() as u32))
    }

    /// Whether the open boards are more than the guesses left.
    pub fn is_lost(&self) -> bool {
        self.guesses_left().is_some_and(|left| (left as usize) < self.open().count())
    }
}

/// Refuses a puzzle that cannot be played on `count` boards.
pub(crate) fn check_rules(puzzle: &Puzzle, count: usize) -> Result<()> {
    let answers = puzzle.answers().len();
    let cause = if !BOARDS.contains(&count) {
        format!("--boards must be from {} to {}", BOARDS.start(), BOARDS.end())
    } else if puzzle.game() != Game::Wordle {
        format!("--boards is for Wordle, not {}", puzzle.game().rule().phrases.title)
    } else if puzzle.mode() != Mode::Normal {
        format!("--boards has no {} mode: no guess could keep to every board", puzzle.mode())
    } else if puzzle.has_weights() {
        "--boards cannot be used with --weights".to_owned()
    } else if answers < count {
        format!("--boards needs a different answer for each of {count}, and there are {answers}")
    } else {
        return Ok(());
    };
    Err(Error::bad_options(&cause))
}

/// The clues of one board, up to its win.
fn clues_of(puzzle: &Puzzle, turns: &[Turn], board: usize) -> Result<Vec<Clue>> {
    let mut clues = Vec::<Clue>::new();
    for &Turn { guess, ref replies } in turns {
        let word = puzzle.spell(guess);
        match (clues.last().filter(|last| last.reply.is_win()), replies[board]) {
            (None, Some(reply)) => clues.push(Clue { guess, reply }),
            (Some(_), None) => {}
            (None, None) => {
                return Err(Error::bad_input(format!("it is open, so it has a reply to {word}")));
            }
            (Some(win), Some(_)) => {
                let winner = puzzle.spell(win.guess);
                return Err(Error::bad_input(format!("{winner} won it, so {word} gets no reply")));
            }
        }
    }
    Ok(clues)
}

/// The position after `clues`, in the first of `puzzles` that leaves a different word for each of the
/// boards that are `alike` in having them.
fn fitting<'p>(puzzles: &[&'p Puzzle], clues: &[Clue], alike: &[usize]) -> Result<Position<'p>> {
    let mut fitting = 0;
    for puzzle in puzzles {
        match puzzle.position(clues) {
            Ok(position) if position.candidate_count() >= alike.len() => return Ok(position),
            Ok(position) => fitting = position.candidate_count(),
            Err(error) if error.kind() == ErrorKind::NothingFits => {}
            Err(error) => return Err(error),
        }
    }
    if fitting == 0 {
        return Err(puzzles[0].nothing_fits(clues));
    }
    let others: Vec<_> = alike[1..].iter().map(usize::to_string).collect();
    let cause = format!(
        "its replies are also those of board {}, and leave only {}, but the secrets all differ\n{}",
        others.join(" and "),
        counted(fitting, "word"),
        puzzles[0].describe_corrections(clues)
    );
    Err(Error::new(ErrorKind::NothingFits, cause))
}
