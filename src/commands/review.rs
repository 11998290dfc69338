//! `review`: the skill and the luck of each turn of a game.

use serde::{Deserialize, Serialize};

use super::hooks::Hooks;
use super::options::ClueOptions;
pub(super) use super::review_result::Sequel;
pub use super::review_result::{Judgement, Outcome, ReviewResult, ReviewedTurn};
use super::setup::Setup;
use crate::input::pasted::WrittenGame;
use crate::session::Puzzles;
use crate::wording::counted;
use crate::{Clue, Error, ErrorKind, Mode, Position, Puzzle, Result, WordId};

/// What `review` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ReviewRequest {
    /// The guesses or the clues of the game.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: ClueOptions,

    /// The word that was to be found [default: the last guess, unless the guesses ran out]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD"))]
    pub answer: Option<String>,
}

/// A game as it was read, with none of the text that came with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlayedGame {
    /// Its clues, such as `crane=BBYBG`.
    pub clues: Vec<String>,
    /// The word that was to be found, if that was given.
    pub answer: Option<String>,
    /// Whether one more guess won it, whose word was not given.
    pub wins_next: bool,
    /// Whether its share grid says that it was played in hard mode.
    pub is_starred: bool,
}

impl PlayedGame {
    /// Reads the game of a request.
    ///
    /// # Errors
    /// If it is empty or malformed.
    pub fn read(puzzle: &Puzzle, request: &ReviewRequest) -> Result<Self> {
        let written = request.game.written();
        let answer = request.answer.as_ref().map(|answer| puzzle.word(answer)).transpose()?;
        let (clues, sequel) = read_game(puzzle, &written, answer)?;
        let is_starred = written.mode(Mode::Normal) == Mode::Hard;
        Ok(Self::new(puzzle, &clues, answer, sequel, is_starred))
    }

    pub(super) fn new(
        puzzle: &Puzzle,
        clues: &[Clue],
        answer: Option<WordId>,
        sequel: Sequel,
        is_starred: bool,
    ) -> Self {
        Self {
            clues: puzzle.spell_clues(clues),
            answer: answer.map(|word| puzzle.spell(word).to_owned()),
            wins_next: sequel == Sequel::Win,
            is_starred,
        }
    }

    /// Its clues and its answer as those of `puzzle`, and what came after the clues.
    pub(super) fn in_puzzle(&self, puzzle: &Puzzle) -> Result<(Vec<Clue>, Option<WordId>, Sequel)> {
        let clues = self.clues.iter().map(|clue| puzzle.parse_clues(clue));
        let clues = clues.collect::<Result<Vec<_>>>()?.concat();
        if clues.is_empty() {
            return Err(no_guesses());
        }
        let answer = self.answer.as_ref().map(|answer| puzzle.word(answer)).transpose()?;
        Ok((clues, answer, if self.wins_next { Sequel::Win } else { Sequel::Unknown }))
    }

    /// The mode to judge it in, where the user has `chosen` one.
    pub(super) fn mode(&self, chosen: Mode) -> Mode {
        if self.is_starred && chosen == Mode::Normal { Mode::Hard } else { chosen }
    }
}

/// Reviews a game, in hard mode if its share grid says so. If the word is outside the answers, the
/// game is judged against the first wider list that has it.
///
/// # Errors
/// If the game is empty or malformed, no word fits it, or a search fails or is interrupted.
pub fn run(setup: &Setup, request: &ReviewRequest, hooks: &dyn Hooks) -> Result<ReviewResult> {
    setup.check_one_secret("review")?;
    of_played(setup, &PlayedGame::read(setup.puzzle(), request)?, hooks)
}

/// As [`run`], for a game that has been read.
///
/// # Errors
/// As for [`run`].
pub fn of_played(setup: &Setup, game: &PlayedGame, hooks: &dyn Hooks) -> Result<ReviewResult> {
    let given = setup.puzzle();
    let (clues, answer, sequel) = game.in_puzzle(given)?;
    let puzzles = setup.kept_puzzles(game.mode(given.mode()))?;
    let last = match answer {
        Some(answer) => {
            check_replies(given, &clues, answer)?;
            puzzles.holding(answer).position(&clues)?
        }
        None => puzzles.position(&clues)?.ok_or_else(|| puzzles.given().nothing_fits(&clues))?,
    };
    if let Some(wider) = puzzles.step(&last).wider_list() {
        hooks.note(format!("the word is outside the answers; widening to {wider}"));
    }
    if !last.is_won() && answer.is_none() && puzzles.suggests_slip(&last) {
        hooks.note(format!("or was it a slip? {}", puzzles.given().describe_corrections(&clues)));
    }
    judge(puzzles, &last, answer, sequel, hooks)
}

/// The clues of a game, and what is known of it after them.
pub(super) fn read_game(
    puzzle: &Puzzle,
    written: &WrittenGame,
    answer: Option<WordId>,
) -> Result<(Vec<Clue>, Sequel)> {
    let shown = answer.or(written.answer(puzzle)?);
    shown.map_or(Ok(()), |word| puzzle.check_scorable(word))?;
    let mut clues = written.clues(puzzle, shown)?;
    let last = clues.last().ok_or_else(no_guesses)?;
    if answer.is_none()
        && written.ends_with_bare_guess(puzzle)
        && let Some(cause) = unclear_ending(puzzle, last.guess, clues.len())
    {
        return Err(
            Error::bad_input(cause).with_remedy("--answer names the word that was to be found")
        );
    }
    if !written.has_win_after(puzzle, &clues) {
        return Ok((clues, Sequel::Unknown));
    }
    let Some(guess) = answer else { return Ok((clues, Sequel::Win)) };
    clues.push(Clue { guess, reply: puzzle.win() });
    Ok((clues, Sequel::None))
}

fn no_guesses() -> Error {
    Error::bad_input("there are no guesses to review")
}

/// Why the `last` of so many bare guesses cannot be taken for the answer, if it cannot. A player who stops
/// with guesses in hand has found the word. One who has none left may not have.
pub(super) fn unclear_ending(puzzle: &Puzzle, last: WordId, guesses: usize) -> Option<String> {
    let cap = puzzle.max_guesses().filter(|&cap| guesses >= cap as usize)?;
    let (word, guesses) = (puzzle.spell(last), counted(guesses, "guess"));
    Some(format!("{guesses} with a cap of {cap} do not show whether {word} won the game"))
}

/// Checks the replies that were written down against the answer.
pub(super) fn check_replies(puzzle: &Puzzle, clues: &[Clue], answer: WordId) -> Result<()> {
    for &Clue { guess, reply } in clues {
        let due = puzzle.reply(guess, answer);
        if due != reply {
            let message = format!(
                "if the answer is {}, {} gets {}, not {}",
                puzzle.spell(answer),
                puzzle.spell(guess),
                due.spell(),
                reply.spell()
            );
            return Err(Error::new(ErrorKind::NothingFits, message));
        }
    }
    Ok(())
}

/// Reviews the game that ended at `last`, which is a position of one of the `puzzles`.
pub(super) fn judge(
    puzzles: &Puzzles,
    last: &Position,
    answer: Option<WordId>,
    sequel: Sequel,
    hooks: &dyn Hooks,
) -> Result<ReviewResult> {
    let mut coach = puzzles.coach(last.puzzle());
    if let Some(flag) = hooks.interrupt() {
        coach = coach.interrupt(flag);
    }
    hooks.begin(if coach.knows_opening() {
        "thinking"
    } else {
        "searching for the best opener, for up to a minute; a cache keeps it"
    });
    ReviewResult::new(puzzles.step(last), last, sequel, &coach.review(last.clues(), answer)?, &[])
}
