//! From the page's settings to its puzzles.

use std::sync::Arc;

use jottle::session::{Puzzles, house_rules};
use jottle::sweep::StrategyName;
use jottle::{
    AnswerChoice, Error, ErrorKind, GuessChoice, ListChoice, Message, Puzzle, PuzzleBuilder,
    Remark, Remedy, Result, Shelf, Source, Tiling,
};
use serde::{Deserialize, Serialize};

/// The ceiling for a search. It has room for every word of the longest built-in guess list as an
/// answer, and leaves the page under 300 MiB.
const MEMORY: u64 = 230 << 20;

/// The most answers times guesses in a list of one's own. Splitting them takes a few seconds.
const MOST_PAIRS: u64 = 400_000_000;

/// The most words in one, so that each turn stays quick.
const MOST_WORDS: usize = 100_000;

/// The lists and the rules.
#[derive(Deserialize)]
pub struct Settings {
    /// A built-in pair. With files of one's own, its guesses are legal too.
    lists: Option<String>,
    game: String,
    mode: String,
    own: Option<Reading>,
}

/// How to read files of one's own. An empty string leaves that to the reader.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    answers_name: String,
    guesses_name: String,
    length: Option<usize>,
    column: String,
    fold: String,
    tiles: String,
    encoding: String,
    keep_capitalized: bool,
}

/// What those files hold.
pub struct Files {
    pub answers: Option<Vec<u8>>,
    pub guesses: Option<Vec<u8>>,
}

pub struct Setup {
    pub builder: PuzzleBuilder,
    pub puzzles: Puzzles,
    /// What the reader had to say.
    notes: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct About<'a> {
    answers: usize,
    guesses: usize,
    length: usize,
    notes: &'a [String],
    house_rules: Option<String>,
    /// Each one's name and rule.
    strategies: Vec<(&'static str, &'static str)>,
}

impl Setup {
    pub fn new(settings: Settings, files: Files, shelf: Arc<Shelf>) -> Result<Self> {
        let mut notes = Vec::new();
        let mut notify = |notice: &Remark| {
            let (Remark::Note(message) | Remark::Warning(message)) = notice;
            notes.push(word(message));
        };
        let builder = (choice(&settings, files)?.builder(&mut notify)?)
            .game(settings.game.parse()?)
            .mode(settings.mode.parse()?)
            .common_ties_by_default()
            .memory(MEMORY)
            .shelf(shelf);
        if settings.own.is_some() {
            check_size(&builder.clone().build()?)?;
        }
        Ok(Self { puzzles: Puzzles::new(builder.clone())?, builder, notes })
    }

    pub fn about(&self) -> About<'_> {
        let puzzle = self.puzzles.given();
        About {
            answers: puzzle.answers().len(),
            guesses: puzzle.guesses().len(),
            length: puzzle.word_length(),
            notes: &self.notes,
            house_rules: house_rules(puzzle),
            strategies: StrategyName::ALL.iter().map(|name| (name.name(), name.rule())).collect(),
        }
    }
}

fn choice(settings: &Settings, files: Files) -> Result<ListChoice> {
    let lists = settings.lists.as_ref().map(|name| name.parse()).transpose()?;
    let builtin = ListChoice { lists, ..ListChoice::default() };
    let Some((own, answers)) = settings.own.as_ref().zip(files.answers) else { return Ok(builtin) };
    let source = |name: &str, bytes| Source::Bytes { name: name.to_owned(), bytes };
    let items = |text: &str| -> Vec<String> {
        text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(Into::into).collect()
    };
    Ok(ListChoice {
        answers: AnswerChoice::From(source(&own.answers_name, answers)),
        guesses: match files.guesses {
            Some(bytes) => GuessChoice::From(source(&own.guesses_name, bytes)),
            None => GuessChoice::Usual,
        },
        length: own.length,
        columns: items(&own.column),
        tiling: Tiling::new(items(&own.fold), items(&own.tiles))?,
        encoding: items(&own.encoding).pop(),
        keep_capitalized: own.keep_capitalized,
        ..builtin
    })
}

fn check_size(puzzle: &Puzzle) -> Result<()> {
    let (answers, guesses) = (puzzle.answers().len(), puzzle.guesses().len());
    if guesses <= MOST_WORDS && answers as u64 * guesses as u64 <= MOST_PAIRS {
        return Ok(());
    }
    let cause = format!(
        "{answers} answers and {guesses} guesses are too many for a browser, which takes up to \
         {MOST_WORDS} words and {} million pairs of them; jottle's command line takes more",
        MOST_PAIRS / 1_000_000
    );
    Err(Error::new(ErrorKind::TooLarge, cause))
}

/// A message, with its remedy if the page offers that.
pub fn word(message: &Message) -> String {
    let cause = message.cause();
    match message.remedy() {
        Some(Remedy::RaiseMemory) => {
            format!(
                "this is too large for a browser, though not for jottle's command line: {cause}"
            )
        }
        Some(
            Remedy::AllAnswers
            | Remedy::AllAnswersForSecret
            | Remedy::AllAnswersLetIn(_)
            | Remedy::GiveFrequencies
            | Remedy::PlayGame(_)
            | Remedy::SearchFurther,
        ) => cause.to_owned(),
        _ => message.to_string(),
    }
}
