//! The skill and luck of a game, in figures and in words.

use serde::{Serialize, Serializer};

use super::figure::Figure;
use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::{Table, cell_or};
use crate::review::{Assessment, Estimate, ShareGrid};
use crate::session::Step;
use crate::wording::counted;
use crate::{Message, Position, Result};

/// Up to this many words that are left are named. They fit on a line.
const FEW: usize = 10;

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
    pub list: &'static str,
    pub cap_lifted: bool,
    /// From 1.
    pub risky_turn: Option<usize>,
    pub skill_score: Option<u8>,
    pub luck_score: Option<u8>,
    pub perfect_game: Option<Vec<String>>,
    pub share: String,
    /// The answers, as a phrase, if they are not those that were asked for.
    #[serde(skip)]
    wider_list: Option<String>,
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
    /// The candidates after it.
    pub left: usize,
    /// Those, if they are few.
    pub words_left: Option<Vec<String>>,
    pub skill_score: Option<u8>,
    pub luck_score: Option<u8>,
    pub cap_lifted: bool,
}

/// A number of guesses, which is just that number in JSON.
#[derive(Clone, Copy, Debug)]
pub struct Judgement(pub Estimate);

impl ReviewReport {
    /// The `assessment` on the game that ended at `last`, a position of `step`.
    ///
    /// # Errors
    /// If the assessment is of another game.
    pub fn new(step: &Step, last: &Position, assessment: &Assessment) -> Result<Self> {
        let (puzzle, review) = (last.puzzle(), &assessment.review);
        let spell = |word| puzzle.spell(word).to_owned();
        let mut position = puzzle.start();
        let mut turns = Vec::new();
        for (index, turn) in review.turns.iter().enumerate() {
            position = position.after(turn.clue)?;
            let left = position.candidate_count();
            turns.push(ReviewedTurn {
                word: spell(turn.clue.guess),
                reply: turn.clue.reply.spell(),
                candidates: turn.candidates,
                best: turn.best.map(spell),
                loss: turn.loss.map(Judgement),
                luck: turn.luck.map(Judgement),
                exact: turn.exact,
                left,
                words_left: (left <= FEW).then(|| position.candidates().map(spell).collect()),
                skill_score: assessment.skill_score(index),
                luck_score: assessment.luck_score(index),
                cap_lifted: assessment.lifted_turns.contains(&index),
            });
        }
        // Rounded down, so that only a game of best guesses has the top score.
        let mean = |score: fn(&Assessment, usize) -> Option<u8>| {
            let sum: Option<usize> =
                (0..review.turns.len()).map(|turn| score(assessment, turn).map(usize::from)).sum();
            Some(sum?.checked_div(review.turns.len())? as u8)
        };
        let report = Self {
            turns,
            solved: last.is_won(),
            optimal_mean: review.optimal_mean.map(Judgement),
            loss: review.loss().map(Judgement),
            luck: review.luck().map(Judgement),
            exact: review.turns.iter().all(|turn| turn.exact),
            puzzle: puzzle.into(),
            weight: puzzle.start().weight_if_any(),
            list: step.list.name(),
            cap_lifted: !assessment.lifted_turns.is_empty(),
            risky_turn: assessment.risky_turn.map(|turn| turn + 1),
            skill_score: mean(Assessment::skill_score),
            luck_score: mean(Assessment::luck_score),
            perfect_game: assessment
                .perfect_game
                .as_ref()
                .map(|game| game.iter().copied().map(spell).collect()),
            share: String::new(),
            wider_list: step.wider_list(),
        };
        Ok(Self { share: report.shared(last), ..report })
    }

    /// The lines that go under the table: the words left, the game as a whole, and what the marks
    /// mean.
    pub fn summary(&self) -> Vec<Message> {
        let mut lines = Vec::new();
        for turn in &self.turns[..self.turns.len() - usize::from(self.solved)] {
            lines.extend(
                turn.words_left
                    .iter()
                    .map(|words| format!("After {}: {}", turn.word, words.join(" "))),
            );
        }
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.into_iter().map(Message::new).chain(self.remarks()).collect()
    }

    /// The summary, without the words left.
    pub fn remarks(&self) -> Vec<Message> {
        let mut lines = Vec::new();
        let result = if self.solved { "Solved in" } else { "Not solved after" };
        let mut first = format!("{result} {}.", counted(self.turns.len(), "guess"));
        if let Some(mean) = self.optimal_mean {
            first += &format!(" Perfect play takes {} on average.", mean.marked());
        }
        lines.push(first);
        if let (Some(loss), Some(luck)) = (self.loss, self.luck) {
            let verb = if luck.0.value < 0.0 { "cost" } else { "saved" };
            let luck = luck.marked().replace('-', "");
            lines.push(format!(
                "Your choices cost {} guesses, and luck {verb} {luck}.",
                loss.marked()
            ));
        }
        let is_exact = self.exact && self.optimal_mean.is_none_or(|mean| mean.0.exact);
        if let Some(game) = &self.perfect_game {
            let whose = if is_exact { "Perfect play" } else { "The best play found" };
            lines.push(format!("{whose} takes {} here: {}.", game.len(), game.join(", ")));
        }
        lines.extend(self.wider_list.iter().map(|list| format!("Judged against {list}.")));
        if let Some(number) = self.risky_turn {
            let word = &self.turns[number - 1].word;
            lines.push(format!("Guess {number}, {word}, gave up a sure win."));
        }
        let lifted = self.turns.iter().filter(|turn| turn.cap_lifted);
        let lifted: Vec<_> = lifted.map(|turn| turn.word.as_str()).collect();
        if !lifted.is_empty() {
            let words = lifted.join(", ");
            lines.push(format!(
                "Judged with no cap, as no sure win was found for every reply to {words}."
            ));
        }
        if !is_exact {
            lines.push(
                "~ Measured against the best play found, which is not proven best.".to_owned(),
            );
        }
        lines.into_iter().map(Message::new).collect()
    }

    /// The share grid, with the words left after each row. Jotto's rows are its numbers.
    fn shared(&self, last: &Position) -> String {
        let grid = ShareGrid::of(last).map(|grid| grid.to_string()).unwrap_or_else(|| {
            let replies: Vec<_> = self.turns.iter().map(|turn| turn.reply.as_str()).collect();
            let used = if self.solved { self.turns.len().to_string() } else { "X".to_owned() };
            format!(
                "Jottle {}: {used}\n\n{}",
                last.puzzle().game().rule().phrases.title,
                replies.join("\n")
            )
        });
        let mut lines: Vec<_> = grid.lines().map(str::to_owned).collect();
        let first_row = lines.len() - self.turns.len();
        for (row, turn) in lines[first_row..]
            .iter_mut()
            .zip(&self.turns)
            .take(self.turns.len() - usize::from(self.solved))
        {
            *row += &format!(" ({})", turn.left);
        }
        if let (Some(skill), Some(luck)) = (self.skill_score, self.luck_score) {
            lines[0] += &format!(", skill {skill}, luck {luck}");
        }
        lines.join("\n")
    }
}

impl Report for ReviewReport {
    fn table(&self) -> Table {
        let numbers = ["loss", "luck", "skill/99", "luck/99"].map(Number);
        let first = [Number("turn"), Text("word"), Text("reply"), Number("left"), Text("best")];
        let mut table = Table::new(first.into_iter().chain(numbers));
        for (number, turn) in (1..).zip(&self.turns) {
            table.push([
                number.to_string(),
                turn.word.clone(),
                turn.reply.clone(),
                turn.left.to_string(),
                cell_or("-", turn.best.as_ref()),
                cell_or("-", turn.loss.map(Judgement::marked)),
                cell_or("-", turn.luck.map(Judgement::signed)),
                cell_or("-", turn.skill_score),
                cell_or("-", turn.luck_score),
            ]);
        }
        table
    }

    /// Plain numbers, and a column that says whether they are exact.
    fn csv(&self) -> String {
        let mut table = Table::new([
            Number("turn"),
            Text("word"),
            Text("reply"),
            Number("candidates"),
            Text("best"),
            Number("loss"),
            Number("luck"),
            Text("exact"),
            Number("left"),
            Number("skill_score"),
            Number("luck_score"),
        ]);
        for (number, turn) in (1..).zip(&self.turns) {
            table.push([
                number.to_string(),
                turn.word.clone(),
                turn.reply.clone(),
                turn.candidates.to_string(),
                cell_or("", turn.best.as_ref()),
                cell_or("", turn.loss.map(Judgement::figure)),
                cell_or("", turn.luck.map(Judgement::figure)),
                turn.exact.to_string(),
                turn.left.to_string(),
                cell_or("", turn.skill_score),
                cell_or("", turn.luck_score),
            ]);
        }
        table.to_csv()
    }
}

impl Judgement {
    /// Four decimals show a loss of one guess in the total of a few thousand games.
    fn figure(self) -> Figure<4> {
        Figure(self.0.value).rounded()
    }

    /// The figure, with `~` before it unless it is exact.
    fn marked(self) -> String {
        format!("{}{}", self.0.mark(), self.figure())
    }

    /// As [`Self::marked`], with `+` for a gain.
    fn signed(self) -> String {
        let sign = if self.figure().0 > 0.0 { "+" } else { "" };
        format!("{}{sign}{}", self.0.mark(), self.figure())
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.figure().serialize(serializer)
    }
}
