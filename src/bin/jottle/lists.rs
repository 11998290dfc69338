//! The options that choose the word lists.

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use jottle::tree::RecordedPuzzle;
use jottle::{
    AnswerChoice, GuessChoice, ListChoice, Lists, Puzzle, PuzzleBuilder, Source, Tiling, UsedPaths,
    WeightChoice, WordList,
};

use crate::remedies::announce;

#[derive(Args, Clone)]
#[command(next_help_heading = "Word lists")]
pub struct ListOptions {
    /// A built-in pair: original, nyt, nyt-extended, isograms, nerdle, mini-nerdle or primel
    /// [default: $JOTTLE_LISTS, or nyt]
    #[arg(long, value_name = "NAME")]
    lists: Option<Lists>,

    /// The pair that a command has for its default, whatever `JOTTLE_LISTS` says.
    #[arg(skip)]
    pub usual: Option<Lists>,

    /// The possible answers: text, CSV, JSON or source code, "-" for stdin, or "all" for every
    /// legal guess
    #[arg(long, value_name = "FILE|all")]
    answers: Option<String>,

    /// The legal guesses besides the answers, or "answers" for no others
    #[arg(long, value_name = "FILE|answers")]
    guesses: Option<String>,

    /// Words that are no longer answers, such as past ones, but can be guessed. May be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<String>,

    /// Words with counts of how common they are, or in that order [default: counts from the web]
    #[arg(long, value_name = "FILE")]
    frequencies: Option<String>,

    /// How likely each answer is: words with weights, or "common" to favour common words
    /// [default: all alike]
    #[arg(long, value_name = "FILE|common")]
    weights: Option<String>,

    /// The word length to take from files, 2 to 11 [default: the list's own, or 5]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=11))]
    length: Option<usize>,

    /// The list or column to take from a file that has several, by name or number. With two, the
    /// first is for the answers and the second for other files
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    column: Vec<String>,

    /// Spellings that are one letter: accents, finals (Hebrew's), or pairs such as ё=е. With
    /// accents, ñ=ñ keeps ñ apart
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    fold: Vec<String>,

    /// Spellings that take one tile, such as ll,ch, and signs that are letters, such as '
    #[arg(long, value_name = "TILE,...", value_delimiter = ',')]
    tiles: Vec<String>,

    /// The encoding of files that are not UTF-8, such as windows-1252 or koi8-r
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Keep a dictionary's capitalized words, such as names and German nouns
    #[arg(long)]
    keep_capitalized: bool,
}

impl ListOptions {
    /// Reads the lists and starts a puzzle on them.
    pub fn builder(&self) -> Result<PuzzleBuilder> {
        Ok(self.choice()?.builder(&mut announce)?)
    }

    /// Reads the counts and the weights alone, for a `builder` that has its lists.
    pub fn with_numbers(&self, builder: PuzzleBuilder) -> Result<PuzzleBuilder> {
        Ok(self.choice()?.with_numbers(builder, &mut announce)?)
    }

    /// The files that the options name, among which may be keywords such as `all`.
    pub fn used_paths(&self) -> UsedPaths {
        let single = [&self.answers, &self.guesses, &self.frequencies, &self.weights];
        UsedPaths::default().reading(single.into_iter().flatten().chain(&self.exclude))
    }

    /// Reads more words for `puzzle` from a file, and prints the remarks on it.
    pub fn read_for(&self, puzzle: &Puzzle, path: &str) -> Result<WordList> {
        Ok(self.choice()?.read_for(puzzle, &Source::File(path.into()), &mut announce)?)
    }

    /// The letters that the options choose.
    pub fn tiling(&self) -> Result<Tiling> {
        Ok(Tiling::new(&self.fold, &self.tiles)?)
    }

    /// Keeps the folds and tiles from the built-in lists, for a command that plays no list's words.
    pub fn leave_builtin_lists_plain(&mut self) {
        if self.answers.is_none() || self.lists.is_some() {
            (self.fold, self.tiles) = (Vec::new(), Vec::new());
        }
    }

    /// Takes the folds and tiles that a tree records, unless some were typed.
    pub fn default_to_tiling_of(&mut self, rules: &RecordedPuzzle) {
        if self.fold.is_empty() && self.tiles.is_empty() {
            (self.fold, self.tiles) = rules.folds_and_tiles();
        }
    }

    fn choice(&self) -> Result<ListChoice> {
        Ok(ListChoice {
            lists: self.lists,
            usual_lists: self.usual.map_or_else(usual_lists, Ok)?,
            lists_option: "--lists",
            answers: match self.answers.as_deref() {
                None => AnswerChoice::Builtin,
                Some("all") => AnswerChoice::EveryGuess,
                Some(path) => AnswerChoice::From(Source::File(path.into())),
            },
            guesses: match self.guesses.as_deref() {
                None => GuessChoice::Usual,
                Some("answers") => GuessChoice::OnlyAnswers,
                Some(path) => GuessChoice::From(Source::File(path.into())),
            },
            excluded: self.exclude.iter().map(|path| Source::File(path.into())).collect(),
            frequencies: self.frequencies.as_ref().map(|path| Source::File(path.into())),
            weights: match self.weights.as_deref() {
                None => WeightChoice::Equal,
                Some("common") => WeightChoice::Common,
                Some(path) => WeightChoice::From(Source::File(path.into())),
            },
            length: self.length,
            encoding: self.encoding.clone(),
            keep_capitalized: self.keep_capitalized,
            tiling: self.tiling()?,
            columns: self.column.clone(),
        })
    }
}

/// The pair that `JOTTLE_LISTS` names. Unlike `--lists`, it adds no guesses to a file of answers.
fn usual_lists() -> Result<Lists> {
    let name = std::env::var_os("JOTTLE_LISTS").unwrap_or_default();
    match name.to_string_lossy().trim() {
        "" => Ok(Lists::default()),
        name => name.parse().context("JOTTLE_LISTS"),
    }
}
