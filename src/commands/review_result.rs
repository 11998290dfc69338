//! What `review` gives: the figures of each turn, and of the whole game.

use serde::{Serialize, Serializer};

use super::report::Column::{Number, Text};
use super::report::{Figure, Report, Section, Table, cell_or};
use super::review_verdicts::{risk_in_summary, verdict};
use crate::input::pasted::ShareGrid;
use crate::puzzle::PuzzleSummary;
use crate::review::{Estimate, Review, Turn};
use crate::session::{BoardRow, Step};
use crate::sweep::ANSWERS_ONLY;
use crate::wording::counted;
use crate::{Message, Position, Result};

/// Up to this many words that are left are named. They fit on a line.
const FEW: usize = 10;

/// What is known of a game after the last of its clues.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    /// It ended there.
    None,
    /// The next guess won it, but which word that was is not known.
    Win,
    /// It may have gone on.
    Unknown,
}

/// A guess that the game would refuse.
pub(super) struct Refusal {
    /// The number of clues before it.
    pub after: usize,
    pub word: String,
    pub reason: String,
    pub costs_turn: bool,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "GameOutcome"))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The word was found within the cap.
    Won,
    /// The guesses ran out first, or the player gave up.
    Lost,
    /// It has guesses left.
    Unfinished,
}

impl Outcome {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Unfinished => "unfinished",
        }
    }

    fn of(last: &Position, sequel: Sequel, guesses: usize) -> Self {
        let cap = last.puzzle().max_guesses().map_or(usize::MAX, |cap| cap as usize);
        if (last.is_won() || sequel == Sequel::Win) && guesses <= cap {
            Self::Won
        } else if guesses >= cap || sequel == Sequel::None {
            Self::Lost
        } else {
            Self::Unfinished
        }
    }
}

/// A game, judged.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReviewResult {
    /// The turns, in order.
    pub turns: Vec<ReviewedTurn>,
    /// Whether the word was found within the cap.
    pub solved: bool,
    /// How the game ended, if it has.
    pub outcome: Outcome,
    /// The guesses that were made. That is one more than the turns if a share grid shows a win whose
    /// word was not given.
    pub guesses: usize,
    /// The mean length of a perfectly played game.
    pub optimal_mean: Option<Judgement>,
    /// The sum of the turns' losses.
    pub loss: Option<Judgement>,
    /// The sum of their luck.
    pub luck: Option<Judgement>,
    /// Whether every turn is proven.
    pub exact: bool,
    /// The puzzle that it was judged in.
    pub puzzle: PuzzleSummary,
    /// What all the answers weigh together, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// The answers that it was judged against: `answers`, or the name of a wider list.
    pub list: &'static str,
    /// Whether some turn was judged as if there were no cap.
    pub cap_lifted: bool,
    /// The first turn, from 1, that is proven to have given up a sure win.
    pub risky_turn: Option<usize>,
    /// The mean of the turns' skill scores, rounded down.
    pub skill_score: Option<u8>,
    /// The same for luck.
    pub luck_score: Option<u8>,
    /// The guesses of perfect play against the same answer, if that is known.
    pub perfect_game: Option<Vec<String>>,
    /// A grid to share, with the words left after each row.
    pub share: String,
    /// Sentences on the game as a whole, and on what the marks mean.
    pub summary: Vec<String>,
}

/// The skill and the luck of one guess.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Turn"))]
pub struct ReviewedTurn {
    /// The guess.
    pub word: String,
    /// Its reply.
    pub reply: String,
    /// The answers that fit before it.
    pub candidates: usize,
    /// The guess with the lowest mean.
    pub best: Option<String>,
    /// The guesses that it costs on average against the best.
    pub loss: Option<Judgement>,
    /// The guesses that its reply saved against the average reply.
    pub luck: Option<Judgement>,
    /// How much it lowered the best chance of winning within the cap, from 0 to 1.
    pub risk: Judgement,
    /// If it has a risk, the guess with the best chance. That is one that keeps a sure win, if any does.
    pub safest: Option<String>,
    /// Sentences on the guess, and on its reply.
    pub verdict: String,
    /// Whether these figures are proven.
    pub exact: bool,
    /// The answers that fit after it.
    pub left: usize,
    /// Those answers, if there are up to ten.
    pub words_left: Option<Vec<String>>,
    /// From 0, for a wasted turn, to 99, for a best guess.
    pub skill_score: Option<u8>,
    /// From 0, through 50 for an average reply, to 99.
    pub luck_score: Option<u8>,
    /// Whether it was judged as if there were no cap.
    pub cap_lifted: bool,
    /// Why the game would refuse the guess, if it would. It then has no reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invalid: Option<String>,
    /// The guess and its reply, to draw. An invalid guess has no tiles.
    #[serde(skip)]
    pub row: BoardRow,
}

/// A number of guesses, which is just that number in JSON.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "f64", inline))]
pub struct Judgement(pub Estimate);

impl ReviewResult {
    /// The `review` of a game whose clues lead to `last`, in the puzzle of `step`.
    pub(super) fn new(
        step: &Step,
        last: &Position,
        sequel: Sequel,
        review: &Review,
        refusals: &[Refusal],
    ) -> Result<Self> {
        let puzzle = last.puzzle();
        let spell = |word| puzzle.spell(word).to_owned();
        let (mut position, mut turns) = (puzzle.start(), Vec::new());
        let (mut risks, mut risky_turn) = (review.risks_of_waste.iter().copied(), None);
        for index in 0..=review.turns.len() {
            for refusal in refusals.iter().filter(|own| own.after == index) {
                let risk = refusal.costs_turn.then(|| risks.next()).flatten();
                turns.push(ReviewedTurn::refused(refusal, risk, &position));
            }
            let Some(turn) = review.turns.get(index) else { break };
            position = position.after(turn.clue)?;
            turns.push(ReviewedTurn::new(turn, &position));
            risky_turn = risky_turn.or(turn.gives_up_win.then_some(turns.len()));
        }
        // Rounded down, so that only a game of best guesses has the top score.
        let mean = |score: fn(&ReviewedTurn) -> Option<u8>| {
            let scored = turns.iter().filter(|turn| turn.invalid.is_none() || turn.loss.is_some());
            let sum: Option<usize> = scored.clone().map(|turn| score(turn).map(usize::from)).sum();
            Some(sum?.checked_div(scored.count())? as u8)
        };
        let (skill_score, luck_score) =
            (mean(|turn| turn.skill_score), mean(|turn| turn.luck_score));
        let wasted = review.risks_of_waste.len();
        let guesses = review.turns.len() + wasted + usize::from(sequel == Sequel::Win);
        let outcome = Outcome::of(last, sequel, guesses);
        let mut result = Self {
            exact: turns.iter().all(|turn| turn.exact),
            turns,
            solved: outcome == Outcome::Won,
            outcome,
            guesses,
            optimal_mean: review.optimal_mean.map(Judgement),
            loss: review.loss().map(|loss| Judgement(loss + Estimate::exactly(wasted as f64))),
            luck: review.luck().map(Judgement),
            puzzle: puzzle.into(),
            weight: puzzle.start().weight_if_any(),
            list: step.list.name(),
            cap_lifted: review.turns.iter().any(|turn| turn.cap_lifted),
            risky_turn,
            skill_score,
            luck_score,
            perfect_game: (review.perfect_game.as_ref())
                .map(|game| game.iter().copied().map(spell).collect()),
            share: String::new(),
            summary: Vec::new(),
        };
        result.share = result.shared(last, sequel);
        result.summary = result.summarized(step, last, review);
        Ok(result)
    }

    fn summarized(&self, step: &Step, last: &Position, review: &Review) -> Vec<String> {
        let mut lines = vec![self.ending(last)];
        if let Some(mean) = self.optimal_mean {
            lines[0] += &format!(" Perfect play takes {} on average.", mean.marked());
        }
        if self.guesses > self.turns.len() {
            lines.push("The last guess is not judged, since its word was not given.".to_owned());
        }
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
        lines.extend(self.puzzle.has_unlisted_guesses.then(|| ANSWERS_ONLY.into()));
        lines.extend(step.wider_list().map(|list| format!("Judged against {list}.")));
        let numbers = (1..).zip(&self.turns).filter(|(_, turn)| turn.invalid.is_none());
        let turns = numbers.map(|(number, _)| number).zip(&review.turns);
        lines.extend(
            turns.filter_map(|(number, turn)| risk_in_summary(last.puzzle(), number, turn)),
        );
        let lifted = self.turns.iter().filter(|turn| turn.cap_lifted);
        let lifted: Vec<_> = lifted.map(|turn| turn.word.as_str()).collect();
        if !lifted.is_empty() {
            lines.push(format!(
                "The skill and luck of {} are judged as if the guesses could not run out.",
                lifted.join(", ")
            ));
        }
        if !is_exact {
            lines.push(
                "~ Measured against the best play found, which is not proven best.".to_owned(),
            );
        }
        lines
    }

    fn ending(&self, last: &Position) -> String {
        let guesses = counted(self.guesses, "guess");
        let is_found = last.is_won() || self.guesses > self.turns.len();
        match (self.outcome, self.puzzle.max_guesses) {
            (Outcome::Won, _) => format!("Solved in {guesses}."),
            (_, Some(cap)) if is_found => {
                format!("Not solved within {cap}: the word took {guesses}.")
            }
            _ => format!("Not solved after {guesses}."),
        }
    }

    /// The share grid, with the words left after each row. A game without tiles has its replies for rows.
    fn shared(&self, last: &Position, sequel: Sequel) -> String {
        let puzzle = last.puzzle();
        let mut replies: Vec<_> = last.clues().iter().map(|clue| clue.reply).collect();
        replies.extend((sequel == Sequel::Win).then(|| puzzle.win()));
        let used = match self.outcome {
            Outcome::Won => self.guesses.to_string(),
            Outcome::Lost => "X".to_owned(),
            Outcome::Unfinished => "?".to_owned(),
        };
        let grid = ShareGrid::of(puzzle, &replies, &used).map(|grid| grid.to_string());
        let grid = grid.unwrap_or_else(|| {
            let rows: Vec<_> = replies.iter().map(|reply| reply.spell()).collect();
            format!("Jottle {}: {used}\n\n{}", puzzle.game().rule().phrases.title, rows.join("\n"))
        });
        let mut lines: Vec<_> = grid.lines().map(str::to_owned).collect();
        let first_row = lines.len() - replies.len();
        for (row, turn) in lines[first_row..].iter_mut().zip(self.misses()) {
            *row += &format!(" ({})", turn.left);
        }
        if let (Some(skill), Some(luck)) = (self.skill_score, self.luck_score) {
            lines[0] += &format!(", skill {skill}, luck {luck}");
        }
        lines.join("\n")
    }

    /// The turns that did not find the word.
    fn misses(&self) -> impl Iterator<Item = &ReviewedTurn> {
        self.turns.iter().filter(|turn| turn.invalid.is_none() && !turn.row.reply.is_win())
    }
}

impl ReviewedTurn {
    /// A `turn`, which led to the position `after`.
    fn new(turn: &Turn, after: &Position) -> Self {
        let puzzle = after.puzzle();
        let spell = |word| puzzle.spell(word).to_owned();
        let left = after.candidate_count();
        Self {
            word: spell(turn.clue.guess),
            reply: turn.clue.reply.spell(),
            candidates: turn.candidates,
            best: turn.best.map(spell),
            loss: turn.loss.map(Judgement),
            luck: turn.luck.map(Judgement),
            risk: Judgement(turn.risk),
            safest: turn.safest.map(spell),
            verdict: verdict(puzzle, turn),
            exact: turn.exact,
            left,
            words_left: (left <= FEW).then(|| after.candidates().map(spell).collect()),
            skill_score: turn.skill_score(),
            luck_score: turn.luck_score(),
            cap_lifted: turn.cap_lifted,
            invalid: None,
            row: BoardRow::of(puzzle, turn.clue),
        }
    }

    /// A guess that was refused at `position`. If that cost a turn, it has a `risk`.
    fn refused(refusal: &Refusal, risk: Option<Estimate>, position: &Position) -> Self {
        let if_it_cost = |value| risk.map(|_| Judgement(Estimate::exactly(value)));
        let (word, puzzle) = (refusal.word.clone(), position.puzzle());
        Self {
            row: BoardRow { word: word.clone(), reply: puzzle.win(), tiles: Vec::new() },
            word,
            reply: String::new(),
            candidates: position.candidate_count(),
            best: None,
            loss: if_it_cost(1.0),
            luck: if_it_cost(0.0),
            risk: Judgement(risk.unwrap_or(Estimate::exactly(0.0))),
            safest: None,
            verdict: format!("The game would refuse it: {}.", refusal.reason),
            exact: risk.is_none_or(|risk| risk.exact),
            left: position.candidate_count(),
            words_left: None,
            skill_score: risk.map(|_| 0),
            luck_score: risk.map(|_| 50),
            cap_lifted: false,
            invalid: Some(refusal.reason.clone()),
        }
    }
}

impl Report for ReviewResult {
    fn table(&self) -> Table {
        let numbers = ["loss", "risk", "luck", "skill/99", "luck/99"].map(Number);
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
                turn.risk.marked(),
                cell_or("-", turn.luck.map(Judgement::signed)),
                cell_or("-", turn.skill_score),
                cell_or("-", turn.luck_score),
            ]);
        }
        table
    }

    fn sections(&self) -> Vec<Section> {
        let mut sections = vec![
            Section::Heading(self.puzzle.to_string()),
            Section::Table(self.table()),
            Section::Gap,
        ];
        let words_left = self.misses().filter_map(|turn| {
            Some(format!("After {}: {}", turn.word, turn.words_left.as_ref()?.join(" ")))
        });
        for lines in [words_left.collect(), self.summary.clone()] {
            if !lines.is_empty() {
                sections.extend(lines.into_iter().map(Message::new).map(Section::Paragraph));
                sections.push(Section::Gap);
            }
        }
        sections.push(Section::Line(Message::new(&self.share)));
        sections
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
            Number("risk"),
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
                turn.risk.figure().to_string(),
            ]);
        }
        table.to_csv()
    }
}

impl Judgement {
    /// Four decimals show a loss of one guess in the total of a few thousand games.
    pub(super) fn figure(self) -> Figure<4> {
        Figure(self.0.value).rounded()
    }

    /// The figure, with `~` before it unless it is exact.
    fn marked(self) -> String {
        format!("{:.4}", Estimate { value: self.figure().0, ..self.0 })
    }

    /// As [`Self::marked`], with `+` for a gain.
    fn signed(self) -> String {
        let value = self.figure().0;
        if value > 0.0 { format!("{:+.4}", Estimate { value, ..self.0 }) } else { self.marked() }
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.figure().serialize(serializer)
    }
}
