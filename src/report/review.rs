//! The skill and luck of a game, in figures and in words.

use serde::{Serialize, Serializer};

use super::figure::Figure;
use super::formats::Report;
use super::puzzle_summary::PuzzleSummary;
use super::table::Column::{self, Number, Text};
use super::table::{Table, cell_or};
use crate::review::{Estimate, Review, Turn};
use crate::wording::counted;
use crate::{Message, Puzzle, Remedy};

const COLUMNS: [Column; 7] = [
    Number("turn"),
    Text("word"),
    Text("reply"),
    Number("candidates"),
    Text("best"),
    Number("loss"),
    Number("luck"),
];

/// The result of `review`.
#[derive(Clone, Debug, Serialize)]
pub struct ReviewReport {
    pub turns: Vec<ReviewedTurn>,
    pub solved: bool,
    pub optimal_mean: Option<Judgement>,
    pub loss: Option<Judgement>,
    pub luck: Option<Judgement>,
    pub exact: bool,
    pub puzzle: PuzzleSummary,
    /// Of all the answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReviewedTurn {
    pub word: String,
    pub reply: String,
    pub candidates: usize,
    pub best: Option<String>,
    pub loss: Option<Judgement>,
    pub luck: Option<Judgement>,
    pub exact: bool,
}

/// A number of guesses, which is just that number in JSON.
#[derive(Clone, Copy, Debug)]
pub struct Judgement(pub Estimate);

impl ReviewReport {
    pub fn new(puzzle: &Puzzle, review: &Review) -> Self {
        let reviewed = |turn: &Turn| ReviewedTurn {
            word: puzzle.spell(turn.clue.guess).to_owned(),
            reply: turn.clue.reply.spell(),
            candidates: turn.candidates,
            best: turn.best.map(|best| puzzle.spell(best).to_owned()),
            loss: turn.loss.map(Judgement),
            luck: turn.luck.map(Judgement),
            exact: turn.exact,
        };
        Self {
            turns: review.turns.iter().map(reviewed).collect(),
            solved: review.turns.last().is_some_and(|turn| turn.clue.reply.is_win()),
            optimal_mean: review.optimal_mean.map(Judgement),
            loss: review.loss().map(Judgement),
            luck: review.luck().map(Judgement),
            exact: review.turns.iter().all(|turn| turn.exact),
            puzzle: puzzle.into(),
            weight: puzzle.start().weight_if_any(),
        }
    }

    /// The lines that go under the table: the game as a whole, and what its marks mean.
    pub fn summary(&self) -> Vec<Message> {
        let result = if self.solved { "Solved in" } else { "Not solved after" };
        let mut first = format!("{result} {}.", counted(self.turns.len(), "guess"));
        if let Some(mean) = self.optimal_mean {
            first += &format!(" Perfect play takes {} on average.", mean.marked());
        }
        let mut lines = vec![Message::new(first)];

        if let (Some(loss), Some(luck)) = (self.loss, self.luck) {
            let verb = if luck.0.value < 0.0 { "cost" } else { "saved" };
            lines.push(Message::new(format!(
                "Your choices cost {} guesses, and luck {verb} {}.",
                loss.marked(),
                luck.marked().replace('-', "")
            )));
        }
        let unsure: Vec<_> = self.turns.iter().filter(|turn| turn.loss.is_none()).collect();
        if unsure.iter().any(|turn| !turn.exact) {
            let line = "- No way was found to be sure of a win within the cap after this guess.";
            lines.push(Message::new(line).with_remedy(Remedy::LiftCap));
        } else if !unsure.is_empty() {
            lines.push(Message::new("- After this guess, no win within the cap is certain."));
        }
        let is_mean_unsure = self.optimal_mean.is_some_and(|mean| !mean.0.exact);
        if is_mean_unsure || self.turns.iter().any(|turn| !turn.exact && turn.loss.is_some()) {
            let line = "~ Measured against the best play found, which is not proven best.";
            lines.push(Message::new(line));
        }
        lines
    }
}

impl Report for ReviewReport {
    fn table(&self) -> Table {
        let mut table = Table::new(COLUMNS);
        for (number, turn) in (1..).zip(&self.turns) {
            let mut row = turn.first_cells(number, "-");
            row.push(cell_or("-", turn.loss.map(Judgement::marked)));
            row.push(cell_or("-", turn.luck.map(Judgement::signed)));
            table.push(row);
        }
        table
    }

    /// Plain numbers, and a column that says whether they are exact.
    fn csv(&self) -> String {
        let mut table = Table::new(COLUMNS.into_iter().chain([Text("exact")]));
        for (number, turn) in (1..).zip(&self.turns) {
            let mut row = turn.first_cells(number, "");
            row.push(cell_or("", turn.loss.map(Judgement::figure)));
            row.push(cell_or("", turn.luck.map(Judgement::figure)));
            row.push(turn.exact.to_string());
            table.push(row);
        }
        table.to_csv()
    }
}

impl ReviewedTurn {
    /// The cells before the loss.
    fn first_cells(&self, number: usize, blank: &str) -> Vec<String> {
        vec![
            number.to_string(),
            self.word.clone(),
            self.reply.clone(),
            self.candidates.to_string(),
            cell_or(blank, self.best.as_ref()),
        ]
    }
}

impl Judgement {
    /// Four decimals show a loss of one guess in the total of a few thousand games.
    fn figure(self) -> Figure<4> {
        Figure(self.0.value).rounded()
    }

    fn mark(self) -> &'static str {
        if self.0.exact { "" } else { "~" }
    }

    /// The figure, with `~` before it unless it is exact.
    fn marked(self) -> String {
        format!("{}{}", self.mark(), self.figure())
    }

    /// As [`Self::marked`], with `+` for a gain.
    fn signed(self) -> String {
        let sign = if self.figure().0 > 0.0 { "+" } else { "" };
        format!("{}{sign}{}", self.mark(), self.figure())
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.figure().serialize(serializer)
    }
}
