//! `rank`: the best guesses by a strategy's score.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::hooks::Hooks;
use super::options::{ClueOptions, EffortOptions, RowOptions, StrategyOptions};
use super::report::Column::{Number, Text};
use super::report::{Candidates, Figure, MOST_EXACT_IN_JSON, Report, Section, Table};
use super::setup::{Setup, position};
use crate::puzzle::PuzzleSummary;
use crate::search::Reason;
use crate::strategy::{OneStep, Ranking, Scored};
use crate::sweep::{Claim, Condition, StrategyChoice, StrategyName, Tuning};
use crate::wording::counted;
use crate::{Error, Position, Result};

/// What `rank` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct RankRequest {
    /// The game so far.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: ClueOptions,

    /// The strategy that scores the guesses [default: entropy, or lookahead with --boards]
    #[cfg_attr(feature = "cli", arg(long, value_name = "STRATEGY"))]
    #[cfg_attr(feature = "cli", arg(value_parser = super::options::strategy_names()))]
    pub by: Option<String>,

    /// How many rows to give.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub rows: RowOptions,

    /// What tunes the strategy.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub tuning: StrategyOptions,

    /// The limits on the strategy `optimal`.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub effort: EffortOptions,
}

/// The best guesses by a strategy's score.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RankResult {
    /// The answers that fit the clues. On several boards, a list with a number for each.
    #[serde(rename = "candidates")]
    pub left: Candidates,
    /// Their number, on all boards together.
    #[serde(skip)]
    pub candidates: usize,
    /// The strategy that scored the guesses.
    pub strategy: String,
    /// The guesses, best first. There is at least one.
    pub guesses: Vec<RankedGuess>,
    /// The letter that killer sorted by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth_letter: Option<usize>,
    /// For `optimal`, whether the ranking is proven.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proven: Option<bool>,
    /// The puzzle.
    pub puzzle: PuzzleSummary,
    /// Why it is not proven, if it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The ways in which "proven" is about less than the whole puzzle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// What the candidates weigh together, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
}

/// A guess with its score.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RankedGuess {
    /// The guess.
    pub word: String,
    /// The strategy's score for it.
    pub score: Score,
    /// Whether it can be the answer.
    pub candidate: bool,
    /// If the strategy is one of the four that look one step ahead, the scores by them all.
    #[serde(flatten)]
    pub one_step: Option<OneStepScores>,
}

/// The scores of a guess by how it splits the candidates.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OneStepScores {
    /// The bits that its reply tells.
    pub entropy: Score,
    /// The size of its largest part.
    pub minimax: Score,
    /// The candidates that it leaves on average.
    pub expected_size: Score,
    /// The number of its parts.
    pub most_parts: Score,
}

/// A score, which is shown to as many decimals as suit its strategy.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "f64", inline))]
pub struct Score {
    /// The strategy, unless it is the caller's own.
    pub(super) by: Option<StrategyName>,
    /// The score.
    pub value: f64,
}

/// Ranks the guesses. A search that is interrupted gives the best that it has found. The strategy
/// may be one of [`Hooks::own_strategy`].
///
/// # Errors
/// If the request is malformed, or the strategy cannot play the position or finds no guess in time.
pub fn run(setup: &Setup, request: &RankRequest, hooks: &dyn Hooks) -> Result<RankResult> {
    if let Some(count) = setup.boards() {
        return super::boards::rank(setup, count, request, hooks);
    }
    let name = request.by.as_deref().unwrap_or("entropy");
    let choice = match hooks.own_strategy(name) {
        Some(own) => StrategyChoice::Own(name, own),
        None => name.parse().map(|by: StrategyName| StrategyChoice::Builtin(by.name(), by))?,
    };
    let by = choice.builtin();
    if by == Some(StrategyName::Optimal) {
        setup.check_one_secret("a ranking by optimal")?;
    }
    let (top, tuning) =
        (request.rows.count()?.unwrap_or(10), &request.tuning.tuning(&request.effort));
    let puzzle = setup.puzzle();
    let position = &position(puzzle, &request.game, hooks)?;
    let (ranking, Claim { reason, conditions }) = rank(position, choice, tuning, top)?;
    if ranking.guesses.is_empty() {
        position.check_interrupt()?;
        return Err(Error::out_of_time("the search found no guess in time"));
    }
    let ranked = |&Scored { guess, score }: &Scored| RankedGuess {
        word: puzzle.spell(guess).to_owned(),
        score: Score { by, value: score },
        candidate: position.is_candidate(guess),
        one_step: None,
    };
    let mut guesses: Vec<_> = ranking.guesses.iter().map(ranked).collect();
    if by.is_some_and(StrategyName::is_one_step) {
        let words: Vec<_> = ranking.words().collect();
        let scores = OneStep::scores_by(OneStepScores::STRATEGIES, position, &words)?;
        for (guess, scores) in guesses.iter_mut().zip(scores) {
            guess.one_step = Some(OneStepScores::new(scores));
        }
    }
    Ok(RankResult {
        left: Candidates::OfOneBoard(position.candidate_count()),
        candidates: position.candidate_count(),
        strategy: choice.name().to_owned(),
        guesses,
        nth_letter: by.and_then(|by| tuning.letter_of(by, puzzle)),
        proven: ranking.proven,
        puzzle: puzzle.into(),
        reason,
        conditions,
        weight: position.weight_if_any(),
    })
}

/// The ranking, and what there is to say against it if a search made it.
fn rank(
    position: &Position,
    choice: StrategyChoice,
    tuning: &Tuning,
    top: usize,
) -> Result<(Ranking, Claim)> {
    let puzzle = position.puzzle();
    let by = match choice {
        StrategyChoice::Builtin(_, by) => by,
        StrategyChoice::Own(name, own) => {
            let ranking = own.rank(position, top).map_err(|error| error.within(name))?;
            return Ok((ranking, Claim::default()));
        }
    };
    if by != StrategyName::Optimal {
        let ranking = tuning.build(by, puzzle)?.rank(position, top)?;
        return Ok((ranking, Claim::default()));
    }
    let found = tuning.optimal(puzzle.game()).find_ranking(position, top)?;
    let lifted = found.lifts_cap.then_some(Condition::CapLifted);
    let conditions = lifted.into_iter().chain(Condition::of_puzzle(&puzzle.into())).collect();
    Ok((found.value, Claim { reason: found.reason, conditions }))
}

impl Report for RankResult {
    fn table(&self) -> Table {
        let mut columns = vec![Text("word")];
        let column = |score: &Score| match (score.by, self.puzzle.boards) {
            (Some(StrategyName::Optimal), Some(_)) => Number("behind"),
            (by, _) => Number(by.map_or("score", StrategyName::name)),
        };
        columns.extend(self.guesses[0].scores().iter().map(column));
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

    fn sections(&self) -> Vec<Section> {
        let candidates = match self.left {
            Candidates::OfOneBoard(count) => counted(count, "candidate"),
            Candidates::OfEachBoard(_) => format!("{} candidates", self.left),
        };
        let strategy = &self.strategy;
        let letter = self.nth_letter.map_or(String::new(), |nth| format!(" (letter {nth})"));
        let mut sections = vec![
            Section::Heading(self.puzzle.to_string()),
            Section::Heading(format!("{candidates}, ranked by {strategy}{letter}")),
            Section::Table(self.table()),
        ];
        let claim = Claim { reason: self.reason, conditions: self.conditions.clone() };
        sections.extend(claim.note(strategy).map(Section::Note));
        sections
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
            entropy: Score { by: Some(StrategyName::Entropy), value: entropy },
            minimax: Score { by: Some(StrategyName::Minimax), value: minimax },
            expected_size: Score { by: Some(StrategyName::ExpectedSize), value: expected_size },
            most_parts: Score { by: Some(StrategyName::MostParts), value: most_parts },
        }
    }
}

/// A whole number has no point. A word's count, and the score of the caller's strategy, are the
/// user's own, so they are never rounded.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.value as i64;
        if whole as f64 == self.value && whole.unsigned_abs() <= MOST_EXACT_IN_JSON {
            serializer.serialize_i64(whole)
        } else if self.by.is_none_or(|by| by == StrategyName::WordFrequency) {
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
            Some(Entropy | WeightedEntropy | Blend | Random) => write!(f, "{:.5}", self.value),
            Some(Optimal) => write!(f, "{:.4}", self.value),
            Some(ExpectedSize) => write!(f, "{:.3}", self.value),
            Some(Minimax) if self.value.fract() != 0.0 => write!(f, "{:.3}", self.value),
            _ => write!(f, "{}", self.value),
        }
    }
}
