//! The guesses to suggest, and the case for them.

use jottle::review::Estimate;
use jottle::search::{Solution, Status};
use jottle::session::{Pick, Reason};
use jottle::{Position, WordId};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    grade: Grade,
    /// Best first.
    guesses: Vec<Suggestion>,
    /// If the best is obscure, a common word that is nearly as good.
    familiar: Option<Suggestion>,
    /// Whether the opening's long search has yet to be made.
    pub can_ponder: bool,
}

/// What can be said for the first guess.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Grade {
    Proven,
    BestFound,
    Quick,
    OnlyWord,
    NoSureWin,
    NoSureWinFound,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Suggestion {
    word: String,
    can_win: bool,
    /// The guesses from here on, on average and in all.
    mean: Option<f64>,
    total: Option<u32>,
    exact: bool,
}

impl Advice {
    pub fn of_pick(position: &Position, pick: &Pick) -> Self {
        let (grade, mean) = match pick.reason {
            Reason::Best { mean, proven: true } => (Grade::Proven, Some(mean)),
            Reason::Best { mean, proven: false } => (Grade::BestFound, Some(mean)),
            Reason::OnlyWord => (Grade::OnlyWord, None),
            Reason::LongShot { proven: true } => (Grade::NoSureWin, None),
            Reason::LongShot { proven: false } => (Grade::NoSureWinFound, None),
            Reason::Quick | Reason::Opening | Reason::Strategy(_) => (Grade::Quick, None),
        };
        let suggest = |(word, mean): (WordId, Option<Estimate>)| {
            let total = mean.map(|mean| (mean.value * f64::from(position.weight())).round() as u32);
            Suggestion::new(position, word, total, mean.is_some_and(|mean| mean.exact))
        };
        let guesses = [(pick.guess, mean)].into_iter().chain(pick.runners_up.iter().copied());
        let familiar = pick.familiar.map(|other| (other.guess, mean.map(|mean| mean + other.cost)));
        Self {
            grade,
            guesses: guesses.map(suggest).collect(),
            familiar: familiar.map(suggest),
            can_ponder: false,
        }
    }

    /// Of a search that was not cut short. It has no guess if none is sure to win.
    pub fn of_solution(position: &Position, solution: &Solution) -> Self {
        let rows = solution.rows.iter().filter(|row| row.total.is_some());
        let guesses: Vec<_> = rows
            .map(|row| Suggestion::new(position, row.guess, row.total, row.status == Status::Exact))
            .collect();
        let grade = match (guesses.is_empty(), solution.proven) {
            (false, true) => Grade::Proven,
            (false, false) => Grade::BestFound,
            (true, true) => Grade::NoSureWin,
            (true, false) => Grade::NoSureWinFound,
        };
        Self { grade, guesses, familiar: None, can_ponder: false }
    }
}

impl Suggestion {
    fn new(position: &Position, word: WordId, total: Option<u32>, exact: bool) -> Self {
        Self {
            word: position.puzzle().spell(word).to_owned(),
            can_win: position.is_candidate(word),
            mean: total.map(|total| f64::from(total) / f64::from(position.weight())),
            total,
            exact,
        }
    }
}
