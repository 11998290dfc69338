//! `review`: the skill and the luck of each turn of a game.

use serde::Deserialize;

use super::hooks::Hooks;
use super::options::ClueOptions;
pub(super) use super::review_result::Sequel;
pub use super::review_result::{Judgement, Outcome, ReviewResult, ReviewedTurn};
use super::setup::Setup;
use crate::input::pasted::WrittenGame;
use crate::session::Puzzles;
use crate::wording::counted;
use crate::{Clue, Error, ErrorKind, Position, Puzzle, Result, WordId};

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

/// Reviews a game, in hard mode if its share grid says so. If the word is outside the answers, the
/// game is judged against the first wider list that has it.
///
/// # Errors
/// If the game is empty or malformed, no word fits it, or a search fails or is interrupted.
pub fn run(setup: &Setup, request: &ReviewRequest, hooks: &dyn Hooks) -> Result<ReviewResult> {
    setup.check_one_secret("review")?;
    let (given, written) = (setup.puzzle(), request.game.written());
    let answer = request.answer.as_ref().map(|answer| given.word(answer)).transpose()?;
    let (clues, sequel) = read_game(given, &written, answer)?;
    let puzzles = setup.kept_puzzles(written.mode(given.mode()))?;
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
    let Some(last) = clues.last() else {
        return Err(Error::bad_input("there are no guesses to review"));
    };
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
