//! From the records of a log to their reviews.

use rayon::prelude::*;

use super::Invalid;
use crate::commands::hooks::Hooks;
use crate::commands::review::{
    PlayedGame, ReviewResult, Sequel, check_replies, read_game, unclear_ending,
};
use crate::commands::review_result::Refusal;
use crate::commands::setup::{Setup, reached};
use crate::input::pasted::{logged_guess, logged_reply};
use crate::input::{LoggedGame, Record};
use crate::puzzle::ALL_ANSWERS;
use crate::review::Coach;
use crate::wording::quoted;
use crate::{Clue, Error, Mode, Position, Puzzle, Result, WordId};

/// No game has more guesses than this. A record that has is no game, and would take very long.
const MOST_GUESSES: usize = 200;

/// A game whose words have been looked up.
pub(super) struct Game<'p> {
    /// The position after its last clue.
    last: Position<'p>,
    answer: Option<WordId>,
    sequel: Sequel,
    refusals: Vec<Refusal>,
}

impl Game<'_> {
    /// The game in words. It is starred if its mode is not the one that was `chosen`.
    pub fn played(self, chosen: Mode) -> Result<PlayedGame> {
        if let Some(refusal) = self.refusals.into_iter().next() {
            return Err(Error::bad_input(refusal.reason));
        }
        let (puzzle, clues) = (self.last.puzzle(), self.last.clues());
        Ok(PlayedGame::new(puzzle, clues, self.answer, self.sequel, puzzle.mode() != chosen))
    }
}

/// Reviews games on the answers that were asked for, and never on a wider list. So their figures can be
/// averaged.
pub(super) struct Judge<'a> {
    setup: &'a Setup,
    invalid: Invalid,
    /// A coach for the mode that was asked for, and one for the share grids that show a harder one.
    coaches: Vec<Coach<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(
        setup: &'a Setup,
        invalid: Invalid,
        games: usize,
        hooks: &'a dyn Hooks,
    ) -> Result<Self> {
        let (game, mode) = (setup.puzzle().game(), setup.puzzle().mode());
        let harder = (mode == Mode::Normal && Mode::Hard.suits(game)).then_some(Mode::Hard);
        let coach = |mode| {
            let puzzles = setup.kept_puzzles(mode)?;
            let coach = puzzles.coach(puzzles.given());
            Ok(hooks.interrupt().into_iter().fold(coach, Coach::interrupt).for_many_games(games))
        };
        let coaches = [mode].into_iter().chain(harder).map(coach).collect::<Result<_>>()?;
        Ok(Self { setup, invalid, coaches })
    }

    fn coach(&self, mode: Mode) -> &Coach<'a> {
        self.coaches.iter().find(|coach| coach.puzzle().mode() == mode).unwrap_or(&self.coaches[0])
    }

    pub fn review_all(&self, batch: &[Record]) -> Vec<Result<ReviewResult>> {
        let games: Vec<_> = batch
            .par_iter()
            .map(|record| self.read(record.game.as_ref().map_err(Error::clone)?))
            .collect();
        // A search of the opening takes every thread, so those come first, one at a time. If one fails, so
        // does the review of its game.
        for game in games.iter().flatten() {
            if let Some(first) = game.last.clues().first() {
                drop(self.coach(game.last.puzzle().mode()).study_opener(first.guess));
            }
        }
        games.into_par_iter().with_max_len(1).map(|game| self.review(game?)).collect()
    }

    pub fn review(&self, Game { last, answer, sequel, refusals }: Game) -> Result<ReviewResult> {
        let mode = last.puzzle().mode();
        let wasted: Vec<_> =
            refusals.iter().filter(|own| own.costs_turn).map(|own| own.after).collect();
        let review = self.coach(mode).review_with_waste(last.clues(), &wasted, answer)?;
        ReviewResult::new(
            &self.setup.kept_puzzles(mode)?.steps()[0],
            &last,
            sequel,
            &review,
            &refusals,
        )
    }

    pub fn read(&self, game: &LoggedGame) -> Result<Game<'a>> {
        match game {
            LoggedGame::Pasted(written) => {
                let puzzle = self.coach(written.mode(self.setup.puzzle().mode())).puzzle();
                let (clues, sequel) = read_game(puzzle, written, None)?;
                Ok(Game {
                    last: reached(puzzle, &clues)?,
                    answer: None,
                    sequel,
                    refusals: Vec::new(),
                })
            }
            LoggedGame::Listed { guesses, replies, answer } => {
                self.read_listed(guesses, replies, answer.as_deref())
            }
        }
    }

    pub fn of_played(&self, game: &PlayedGame) -> Result<Game<'a>> {
        let puzzle = self.coach(game.mode(self.setup.puzzle().mode())).puzzle();
        let (clues, answer, sequel) = game.in_puzzle(puzzle)?;
        answer.map_or(Ok(()), |word| check_answer(puzzle, &clues, word))?;
        Ok(Game { last: reached(puzzle, &clues)?, answer, sequel, refusals: Vec::new() })
    }

    fn read_listed(
        &self,
        guesses: &[String],
        replies: &[String],
        answer: Option<&str>,
    ) -> Result<Game<'a>> {
        if guesses.len() > MOST_GUESSES {
            return Err(Error::bad_input(format!(
                "a game may have at most {MOST_GUESSES} guesses"
            )));
        }
        let (puzzle, costs_turn) = (self.coaches[0].puzzle(), self.invalid == Invalid::Turn);
        let guesses: Vec<_> = guesses.iter().map(|text| logged_guess(puzzle, text)).collect();
        let given = answer.map(|text| puzzle.word(&logged_guess(puzzle, text)));
        let given = given.transpose().map_err(|error| error.within("the answer"))?;
        // With nothing else to go by, the last guess is the answer.
        let is_bare = given.is_none() && replies.last().is_none_or(String::is_empty);
        let shown =
            guesses.last().filter(|_| is_bare).and_then(|last| puzzle.find_word(last)).or(given);

        // Some logs have a reply for every guess, and others only for those that the game took.
        let (is_for_each, mut replies) = (replies.len() == guesses.len(), replies.iter());
        let (mut clues, mut refusals) = (Vec::<Clue>::new(), Vec::new());
        for text in &guesses {
            if clues.last().is_some_and(|last| last.reply.is_win()) {
                return Err(Error::bad_input(format!(
                    "{} comes after the guess that won",
                    quoted(text)
                )));
            }
            let guess = puzzle
                .played(text)
                .and_then(|word| puzzle.check_guess(&clues, word).map(|()| word));
            let reply = (is_for_each || guess.is_ok()).then(|| replies.next()).flatten();
            match (guess, reply.filter(|text| !text.is_empty()), shown) {
                (Err(error), ..) => {
                    refusals.push(Refusal {
                        after: clues.len(),
                        word: text.clone(),
                        reason: error.to_string(),
                        costs_turn,
                    });
                }
                (Ok(guess), Some(reply), _) => {
                    clues.push(puzzle.clue(guess, &logged_reply(reply))?)
                }
                (Ok(guess), None, Some(answer)) => {
                    clues.push(Clue { guess, reply: puzzle.reply(guess, answer) })
                }
                (Ok(_), None, None) => {
                    return Err(Error::bad_input(format!(
                        "{} has no reply, and the game no answer",
                        quoted(text)
                    )));
                }
            }
        }
        if let (None, true, Some(first)) = (given, clues.is_empty(), refusals.first()) {
            return Err(Error::bad_input(format!("this is no game: {}", first.reason)));
        }
        if replies.any(|text| !text.is_empty()) {
            return Err(Error::bad_input("the record has more replies than guesses"));
        }
        let turns = clues.len() + if costs_turn { refusals.len() } else { 0 };
        if let (Some(word), true) = (shown, is_bare)
            && let Some(error) = unclear_ending(puzzle, word, turns)
        {
            return Err(Error::bad_input(format!("{error}; give its answer, or the last reply")));
        }
        shown.map_or(Ok(()), |word| check_answer(puzzle, &clues, word))?;
        Ok(Game {
            last: reached(puzzle, &clues)?,
            answer: given,
            sequel: Sequel::Unknown,
            refusals,
        })
    }
}

fn check_answer(puzzle: &Puzzle, clues: &[Clue], answer: WordId) -> Result<()> {
    puzzle.check_answer(answer).map_err(|error| error.with_remedy(ALL_ANSWERS))?;
    check_replies(puzzle, clues, answer)
}
