//! The best guesses by a strategy's score.

use std::fmt;

use serde::{Serialize, Serializer};

use super::figure::Figure;
use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::search::Reason;
use crate::strategy::{OneStep, Ranking, Scored};
use crate::sweep::{Claim, Condition, StrategyName, Tuning};
use crate::{Error, Message, Position, Result};

/// The result of `rank`.
#[derive(Clone, Debug, Serialize)]
pub struct RankReport {
    pub candidates: usize,
    pub strategy: StrategyName,
    /// At least one.
    pub guesses: Vec<RankedGuess>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth_letter: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proven: Option<bool>,
    pub puzzle: PuzzleSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RankedGuess {
    pub word: String,
    pub score: Score,
    pub candidate: bool,
    /// If the strategy is one of these four, the scores by them all.
    #[serde(flatten)]
    pub one_step: Option<OneStepScores>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct OneStepScores {
    pub entropy: Score,
    pub minimax: Score,
    pub expected_size: Score,
    pub most_parts: Score,
}

/// A score, which is shown to as many decimals as suit its strategy.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub by: StrategyName,
    pub value: f64,
}

impl RankReport {
    /// Ranks the guesses at `position`, and keeps the `top` ones. A search that is interrupted
    /// gives the best that it has found.
    ///
    /// # Errors
    /// If the strategy cannot be built, cannot play the position, or finds no guess in its time.
    pub fn new(position: &Position, by: StrategyName, tuning: &Tuning, top: usize) -> Result<Self> {
        let puzzle = position.puzzle();
        let (ranking, Claim { reason, conditions }) = rank(position, by, tuning, top.max(1))?;
        if ranking.guesses.is_empty() {
            position.check_interrupt()?;
            let error = Error::bad_input("the search found no guess in time");
            return Err(error.with_remedy("raise --time-limit"));
        }
        let ranked = |&Scored { guess, score }: &Scored| RankedGuess {
            word: puzzle.spell(guess).to_owned(),
            score: Score { by, value: score },
            candidate: position.is_candidate(guess),
            one_step: None,
        };
        let mut guesses: Vec<_> = ranking.guesses.iter().map(ranked).collect();
        if by.is_one_step() {
            let words: Vec<_> = ranking.words().collect();
            let scores = OneStep::scores_by(OneStepScores::STRATEGIES, position, &words)?;
            for (guess, scores) in guesses.iter_mut().zip(scores) {
                guess.one_step = Some(OneStepScores::new(scores));
            }
        }
        Ok(Self {
            candidates: position.candidate_count(),
            strategy: by,
            guesses,
            nth_letter: tuning.letter_of(by, puzzle),
            proven: ranking.proven,
            puzzle: puzzle.into(),
            reason,
            conditions,
            weight: position.weight_if_any(),
        })
    }

    /// The strategy, with the letter that it drew if it did.
    pub fn ranked_by(&self) -> String {
        match self.nth_letter {
            Some(nth) => format!("ranked by {} (letter {nth})", self.strategy),
            None => format!("ranked by {}", self.strategy),
        }
    }

    /// What a reader must be told of a search's ranking, unless it is simply proven.
    pub fn note(&self) -> Option<Message> {
        Claim { reason: self.reason, conditions: self.conditions.clone() }.note(self.strategy)
    }
}

/// The ranking, and what there is to say against it if a search made it.
fn rank(
    position: &Position,
    by: StrategyName,
    tuning: &Tuning,
    top: usize,
) -> Result<(Ranking, Claim)> {
    let puzzle = position.puzzle();
    if by != StrategyName::Optimal {
        let ranking = tuning.build(by, puzzle)?.rank(position, top)?;
        return Ok((ranking, Claim::default()));
    }
    let found = tuning.optimal(puzzle.game()).find_ranking(position, top)?;
    let conditions = found.lifts_cap.then_some(Condition::CapLifted).into_iter().collect();
    Ok((found.value, Claim { reason: found.reason, conditions }))
}

impl Report for RankReport {
    fn table(&self) -> Table {
        let mut columns = vec![Text("word")];
        columns.extend(self.guesses[0].scores().iter().map(|score| Number(score.by.name())));
        columns.push(Text("candidate"));
        let mut table = Table::new(columns);
        for guess in &self.guesses {
            let mut row = vec![guess.word.clone()];
            row.extend(guess.scores().iter().map(Score::to_string));
            row.push(if guess.candidate { "yes" } else { "no" }.to_owned());
            table.push(row);
        }
        table
    }
}

impl RankedGuess {
    fn scores(&self) -> Vec<Score> {
        match self.one_step {
            Some(all) => vec![all.entropy, all.minimax, all.expected_size, all.most_parts],
            None => vec![self.score],
        }
    }
}

impl OneStepScores {
    const STRATEGIES: [OneStep; 4] =
        [OneStep::Entropy, OneStep::Minimax, OneStep::ExpectedSize, OneStep::MostParts];

    fn new([entropy, minimax, expected_size, most_parts]: [f64; 4]) -> Self {
        Self {
            entropy: Score { by: StrategyName::Entropy, value: entropy },
            minimax: Score { by: StrategyName::Minimax, value: minimax },
            expected_size: Score { by: StrategyName::ExpectedSize, value: expected_size },
            most_parts: Score { by: StrategyName::MostParts, value: most_parts },
        }
    }
}

/// A whole number has no point. A word's count is the user's own, so it is never rounded.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.value as i64;
        if whole as f64 == self.value {
            serializer.serialize_i64(whole)
        } else if self.by == StrategyName::WordFrequency {
            serializer.serialize_f64(self.value)
        } else {
            Figure::<5>(self.value).serialize(serializer)
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use StrategyName::{
            Blend, Entropy, ExpectedSize, Minimax, Optimal, Random, WeightedEntropy,
        };
        match self.by {
            Entropy | WeightedEntropy | Blend | Random => write!(f, "{:.5}", self.value),
            Optimal => write!(f, "{:.4}", self.value),
            ExpectedSize => write!(f, "{:.3}", self.value),
            Minimax if self.value.fract() != 0.0 => write!(f, "{:.3}", self.value),
            _ => write!(f, "{}", self.value),
        }
    }
}
