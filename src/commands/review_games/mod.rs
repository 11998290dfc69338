//! `review --games`: the review of each game in a log, and what they add up to.

mod page;
mod summary;

use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::summary::{GamesResult, GamesSummary, Mistake, OpenerSummary, TurnSummary, Unread};
use super::hooks::{Hooks, Update};
use super::report::Column::{Number, Text};
use super::report::{Table, cell_or};
use super::review::{ReviewResult, Sequel, check_replies, read_game, unclear_ending};
use super::review_result::{Judgement, Refusal};
use super::setup::Setup;
use crate::input::pasted::{logged_guess, logged_reply};
use crate::input::{LoggedGame, Record, npy, records, text_of};
use crate::puzzle::ALL_ANSWERS;
use crate::review::Coach;
use crate::wording::{counted, quoted};
use crate::{Clue, Error, ErrorKind, Message, Mode, Position, Puzzle, Remark, Result, WordId};

/// The games that are read, and then reviewed side by side, at a time.
const BATCH: usize = 256;

/// So many records that cannot be read each get a warning. The result has them all.
const MOST_WARNINGS: usize = 20;

/// No game has more guesses than this. A record that has is no game, and would take very long.
const MOST_GUESSES: usize = 200;

/// What `review --games` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[cfg_attr(feature = "cli", command(next_help_heading = "Many games"))]
pub struct GamesRequest {
    /// Review every game in this file: JSON Lines, CSV or plain text
    #[cfg_attr(feature = "cli", arg(long = "games", value_name = "FILE"))]
    #[cfg_attr(feature = "cli", arg(conflicts_with_all = ["clues", "answer"]))]
    pub log: Option<PathBuf>,

    /// What such a file would hold, in its place.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub text: Option<String>,

    /// Whether a guess that the game would refuse costs a turn [default: free]
    #[cfg_attr(feature = "cli", arg(long, value_name = "free|turn", requires = "log"))]
    pub invalid: Option<Invalid>,

    /// Write a page of charts, which works offline
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE.html", requires = "log"))]
    pub report: Option<PathBuf>,
}

/// What a guess costs that the game would refuse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Invalid {
    /// Nothing, as in Wordle itself.
    #[default]
    Free,
    /// A turn, as in many tests of language models.
    Turn,
}

crate::names::by_name!(Invalid, "cost of an invalid guess");

impl Invalid {
    const ALL: &[Self] = &[Self::Free, Self::Turn];

    fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Turn => "turn",
        }
    }
}

/// One game of a log, judged.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReviewedGame {
    /// The line on which its record starts, from 1.
    pub line: usize,
    /// The record's other fields.
    pub record: Map<String, Value>,
    /// Its review.
    #[serde(flatten)]
    pub review: ReviewResult,
}

/// Reviews each game, and gives it to `on_game`, in the log's order. None is kept. A record that cannot
/// be read gets a warning. After an interrupt, the result is that of the games so far.
///
/// # Errors
/// If the log cannot be read or has no game that can, or a search fails. If the report cannot be written,
/// the error comes after the result has gone to [`Hooks::result`].
pub fn run(
    setup: &Setup,
    request: &GamesRequest,
    hooks: &dyn Hooks,
    on_game: &mut dyn FnMut(&ReviewedGame),
) -> Result<GamesResult> {
    setup.check_one_secret("review")?;
    let mut paths = setup.used_paths().reading(request.log.as_deref().into_iter());
    let report =
        request.report.as_ref().map(|path| paths.output_as("report", path, &["html", "htm"]));
    let report = report.transpose()?;
    let name =
        request.log.as_ref().map_or("the games".to_owned(), |path| path.display().to_string());
    let bytes: Box<dyn AsRef<[u8]>> = match (&request.text, &request.log) {
        (Some(text), _) => Box::new(text),
        (None, Some(path)) if path.is_file() => Box::new(npy::map(path)?),
        (None, Some(path)) => {
            Box::new(fs::read(path).map_err(|cause| Error::io("read", path, &cause))?)
        }
        (None, None) => return Err(Error::bad_options("--games must name the log")),
    };
    let text = text_of(&name, (*bytes).as_ref(), setup.options.lists.encoding.as_deref())?;
    let mut records = records(setup.puzzle(), &text).map_err(|error| error.within(&name))?;

    let judge = Judge::new(setup, request.invalid.unwrap_or_default(), hooks)?;
    let (mut tally, lines) = (summary::Tally::default(), text.lines().count());
    hooks.begin("reviewing");
    while !hooks.is_interrupted() {
        let batch: Vec<_> = records.by_ref().take(BATCH).collect();
        let Some(done) = batch.last().map(|last| last.line) else { break };
        let reviews = judge.review_all(&batch);
        for (Record { line, others, .. }, review) in batch.into_iter().zip(reviews) {
            match review {
                Ok(review) => {
                    let game = ReviewedGame { line, record: others, review };
                    tally.add(&game);
                    on_game(&game);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => break,
                Err(error) if error.kind() == ErrorKind::TooLarge => return Err(error),
                Err(error) => {
                    tally.unread.push(Unread { line, reason: error.to_string() });
                    if tally.unread.len() <= MOST_WARNINGS {
                        let error = error.within(format_args!("{name}, line {line}"));
                        hooks.remark(Remark::Warning(error.message().clone()));
                    }
                }
            }
        }
        hooks.update(Update::Advanced { done, of: lines, share: done as f64 / lines as f64 });
    }
    if let Some(more @ 1..) = tally.unread.len().checked_sub(MOST_WARNINGS) {
        let warning = format!("{name}: {} could not be read", counted(more, "more record"));
        hooks.remark(Remark::Warning(Message::new(warning)));
    }
    let result = match tally.finish(setup.puzzle()) {
        Some(result) => result,
        None if hooks.is_interrupted() => return Err(Error::interrupted()),
        None => return Err(Error::bad_input(format!("{name}: there is no game to review"))),
    };
    hooks.result(&result);
    report.map_or(Ok(()), |file| file.write(page::page(&result).as_bytes(), hooks)).map(|()| result)
}

/// A game whose words have been looked up.
struct Game<'p> {
    /// The position after its last clue.
    last: Position<'p>,
    answer: Option<WordId>,
    sequel: Sequel,
    refusals: Vec<Refusal>,
}

/// Reviews games on the answers that were asked for, and never on a wider list. So their figures can be
/// averaged.
struct Judge<'a> {
    setup: &'a Setup,
    invalid: Invalid,
    /// A coach for the mode that was asked for, and one for the share grids that show a harder one.
    coaches: Vec<Coach<'a>>,
}

impl<'a> Judge<'a> {
    fn new(setup: &'a Setup, invalid: Invalid, hooks: &'a dyn Hooks) -> Result<Self> {
        let (game, mode) = (setup.puzzle().game(), setup.puzzle().mode());
        let harder = (mode == Mode::Normal && Mode::Hard.suits(game)).then_some(Mode::Hard);
        let coach = |mode| {
            let puzzles = setup.kept_puzzles(mode)?;
            let coach = puzzles.coach(puzzles.given()).for_many_games();
            Ok(hooks.interrupt().into_iter().fold(coach, Coach::interrupt))
        };
        let coaches = [mode].into_iter().chain(harder).map(coach).collect::<Result<_>>()?;
        Ok(Self { setup, invalid, coaches })
    }

    fn coach(&self, mode: Mode) -> &Coach<'a> {
        self.coaches.iter().find(|coach| coach.puzzle().mode() == mode).unwrap_or(&self.coaches[0])
    }

    fn review_all(&self, batch: &[Record]) -> Vec<Result<ReviewResult>> {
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

    fn review(&self, Game { last, answer, sequel, refusals }: Game) -> Result<ReviewResult> {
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

    fn read(&self, game: &LoggedGame) -> Result<Game<'a>> {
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
        if let Some(word) = shown {
            if !puzzle.is_answer(word) {
                let cause = format!("{} is not one of the answers", quoted(puzzle.spell(word)));
                return Err(Error::new(ErrorKind::UnknownWord, cause).with_remedy(ALL_ANSWERS));
            }
            check_replies(puzzle, &clues, word)?;
        }
        Ok(Game {
            last: reached(puzzle, &clues)?,
            answer: given,
            sequel: Sequel::Unknown,
            refusals,
        })
    }
}

fn reached<'p>(puzzle: &'p Puzzle, clues: &[Clue]) -> Result<Position<'p>> {
    match puzzle.position(clues) {
        Err(error) if error.kind() == ErrorKind::NothingFits => Err(puzzle.nothing_fits(clues)),
        position => position,
    }
}

impl ReviewedGame {
    /// Its JSON, on one line.
    pub fn json_line(&self) -> String {
        serde_json::to_string(self).expect("strings and numbers always make JSON")
    }

    /// A row of CSV for each turn, under the header if this game `is_first`.
    pub fn csv(&self, is_first: bool) -> String {
        let numbers =
            ["loss", "risk", "luck", "skill_score", "luck_score", "candidates", "left"].map(Number);
        let first = [Number("line"), Number("turn"), Text("word"), Text("reply"), Text("best")];
        let last = ["exact", "invalid", "outcome", "record"].map(Text);
        let mut table = Table::new(first.into_iter().chain(numbers).chain(last));
        let record = if self.record.is_empty() {
            String::new()
        } else {
            Value::from(self.record.clone()).to_string()
        };
        for (number, turn) in (1..).zip(&self.review.turns) {
            table.push([
                self.line.to_string(),
                cell_or("", Some(number)),
                turn.word.clone(),
                turn.reply.clone(),
                cell_or("", turn.best.as_ref()),
                cell_or("", turn.loss.map(Judgement::figure)),
                turn.risk.figure().to_string(),
                cell_or("", turn.luck.map(Judgement::figure)),
                cell_or("", turn.skill_score),
                cell_or("", turn.luck_score),
                turn.candidates.to_string(),
                turn.left.to_string(),
                turn.exact.to_string(),
                cell_or("", turn.invalid.as_ref()),
                self.review.outcome.name().to_owned(),
                record.clone(),
            ]);
        }
        let csv = table.to_csv();
        csv[if is_first { 0 } else { csv.find('\n').map_or(0, |end| end + 1) }..].to_owned()
    }
}
