//! `words`: the answers that fit some clues.

use serde::{Deserialize, Serialize};

use super::hooks::Hooks;
use super::options::ClueOptions;
use super::report::Column::{Number, Text};
use super::report::{Candidates, Figure, Report, Section, Table};
use super::setup::{Setup, position};
use crate::puzzle::{ALL_ANSWERS, PuzzleSummary};
use crate::wording::quoted;
use crate::{Error, ErrorKind, FrequencyRanks, Message, Puzzle, Result, WordId};

/// What `words` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct WordsRequest {
    /// The game so far.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: ClueOptions,

    /// Add each word's frequency rank among the answers, and its percentile (5: in the commonest
    /// 5%). Words without replies are ranked themselves
    #[cfg_attr(feature = "cli", arg(long))]
    pub ranks: bool,
}

/// The words that fit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct WordsResult {
    /// The answers that fit the clues. On several boards, a list with a number for each.
    #[serde(rename = "candidates")]
    pub left: Candidates,
    /// Their number, on all boards together.
    #[serde(skip)]
    pub candidates: usize,
    /// In alphabetical order. Words that were named to be ranked come commonest first.
    pub words: Vec<ListedWord>,
    /// The puzzle.
    pub puzzle: PuzzleSummary,
    #[serde(skip)]
    pub(super) were_named: bool,
}

/// A word, with its place among the answers if that was asked for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ListedWord {
    /// Its spelling.
    pub word: String,
    /// Its place by count, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    /// Its rank as a percentage of the answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile: Option<Figure<2>>,
    /// The board that it fits, from 1, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<usize>,
}

impl ListedWord {
    pub(super) fn new(puzzle: &Puzzle, word: WordId, ranks: Option<&FrequencyRanks>) -> Self {
        Self {
            word: puzzle.spell(word).to_owned(),
            rank: ranks.and_then(|ranks| ranks.rank(word)),
            percentile: ranks.and_then(|ranks| ranks.percentile(word)).map(Figure),
            board: None,
        }
    }
}

/// Lists the words.
///
/// # Errors
/// If a clue is malformed, nothing fits, or a word that is to be ranked is not an answer.
pub fn run(setup: &Setup, request: &WordsRequest, hooks: &dyn Hooks) -> Result<WordsResult> {
    if let Some(count) = setup.boards() {
        return super::boards::words(setup, count, request, hooks);
    }
    let puzzle = setup.puzzle();
    let ranks = request.ranks.then(|| FrequencyRanks::new(puzzle));
    let named = ranks.as_ref().zip(request.game.written().bare_words(puzzle));
    let were_named = named.is_some();
    let words = match named {
        Some((ranks, words)) => by_rank(puzzle, words?, ranks)?,
        None => position(puzzle, &request.game, hooks)?.candidates().collect(),
    };
    let words: Vec<_> =
        words.iter().map(|&word| ListedWord::new(puzzle, word, ranks.as_ref())).collect();
    let (candidates, left) = (words.len(), Candidates::OfOneBoard(words.len()));
    Ok(WordsResult { left, candidates, words, puzzle: puzzle.into(), were_named })
}

/// Some answers, each once and the commonest first.
fn by_rank(puzzle: &Puzzle, words: Vec<WordId>, ranks: &FrequencyRanks) -> Result<Vec<WordId>> {
    if let Some(&word) = words.iter().find(|&&word| !puzzle.is_answer(word)) {
        let word = quoted(puzzle.spell(word));
        let cause = format!("{word} is not one of the answers, so it has no rank");
        return Err(Error::new(ErrorKind::UnknownWord, cause).with_remedy(ALL_ANSWERS));
    }
    Ok(ranks.words().iter().copied().filter(|word| words.contains(word)).collect())
}

impl WordsResult {
    fn has_ranks(&self) -> bool {
        self.words.iter().any(|word| word.rank.is_some())
    }
}

impl Report for WordsResult {
    fn table(&self) -> Table {
        let mut columns = vec![Text("word")];
        if self.has_ranks() {
            columns.extend([Number("rank"), Number("percentile")]);
        }
        columns.extend(self.puzzle.boards.map(|_| Number("board")));
        let mut table = Table::new(columns);
        for ListedWord { word, rank, percentile, board } in &self.words {
            let mut row = vec![word.clone()];
            row.extend(rank.map(|rank| rank.to_string()));
            row.extend(percentile.map(|percentile| percentile.rounded().to_string()));
            table.push(row.into_iter().chain(board.map(|board| board.to_string())));
        }
        table
    }

    fn sections(&self) -> Vec<Section> {
        let label = if self.were_named { "given" } else { "left" };
        let heading = format!("{}; {} {label}", self.puzzle, self.left);
        if self.has_ranks() {
            return vec![Section::Heading(heading), Section::Table(self.table())];
        }
        let of_board = |listed: &[ListedWord]| {
            let words: Vec<_> = listed.iter().map(|listed| listed.word.as_str()).collect();
            match listed[0].board {
                Some(board) => Section::Line(Message::new(format!("{board}: {}", words.join(" ")))),
                None => Section::Line(Message::new(words.join("\n"))),
            }
        };
        let boards = self.words.chunk_by(|a, b| a.board == b.board).map(of_board);
        [Section::ScreenHeading(heading)].into_iter().chain(boards).collect()
    }
}
