//! The answers that fit some clues.

use serde::Serialize;

use super::figure::Figure;
use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::FrequencyRanks;
use crate::puzzle::ALL_ANSWERS;
use crate::wording::quoted;
use crate::{Error, ErrorKind, Position, Puzzle, Result, WordId};

/// The result of `words`.
#[derive(Clone, Debug, Serialize)]
pub struct WordsReport {
    pub candidates: usize,
    pub words: Vec<ListedWord>,
    pub puzzle: PuzzleSummary,
}

/// A candidate, with its place among the answers if that was asked for.
#[derive(Clone, Debug, Serialize)]
pub struct ListedWord {
    pub word: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile: Option<Figure<2>>,
}

impl WordsReport {
    /// The candidates of `position`, with their `ranks` if those are given.
    pub fn new(position: &Position, ranks: Option<&FrequencyRanks>) -> Self {
        Self::of(position.puzzle(), position.candidates(), ranks)
    }

    /// Some answers, each once and the commonest first, with their `ranks` among all of them.
    ///
    /// # Errors
    /// If one is not an answer.
    pub fn of_given(puzzle: &Puzzle, words: &[WordId], ranks: &FrequencyRanks) -> Result<Self> {
        if let Some(&word) = words.iter().find(|&&word| !puzzle.is_answer(word)) {
            let cause = format!(
                "{} is not one of the answers, so it has no rank",
                quoted(puzzle.spell(word))
            );
            return Err(Error::new(ErrorKind::UnknownWord, cause).with_remedy(ALL_ANSWERS));
        }
        let mut words = words.to_vec();
        words.sort_by_key(|&word| ranks.rank(word));
        words.dedup();
        Ok(Self::of(puzzle, words.into_iter(), Some(ranks)))
    }

    fn of(
        puzzle: &Puzzle,
        words: impl Iterator<Item = WordId>,
        ranks: Option<&FrequencyRanks>,
    ) -> Self {
        let listed = |word| ListedWord {
            word: puzzle.spell(word).to_owned(),
            rank: ranks.and_then(|ranks| ranks.rank(word)),
            percentile: ranks.and_then(|ranks| ranks.percentile(word)).map(Figure),
        };
        let words: Vec<_> = words.map(listed).collect();
        Self { candidates: words.len(), words, puzzle: puzzle.into() }
    }
}

impl Report for WordsReport {
    fn table(&self) -> Table {
        let mut columns = vec![Text("word")];
        if self.words.iter().any(|word| word.rank.is_some()) {
            columns.extend([Number("rank"), Number("percentile")]);
        }
        let mut table = Table::new(columns);
        for ListedWord { word, rank, percentile } in &self.words {
            let mut row = vec![word.clone()];
            row.extend(rank.map(|rank| rank.to_string()));
            row.extend(percentile.map(|percentile| percentile.rounded().to_string()));
            table.push(row);
        }
        table
    }
}
