//! The library's advice on one board, on several, and in Absurdle, in one form.

use jottle::commands::{Hooks, Json, Setup, solve};
use jottle::review::{self, Basis};
use jottle::session::{BoardRow, Guesser, Puzzles, Role};
use jottle::sweep::{StrategyName, Tuning};
use jottle::{Error, ErrorKind, Game, Position, Result, WordId, absurdle, boards};
use serde::Serialize;

use crate::help::{Guess, Played};
use crate::page::report_preview;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    basis: Basis,
    /// Best first.
    guesses: Vec<Suggestion>,
    /// If the best is obscure, a common word that is nearly as good.
    familiar: Option<Suggestion>,
    /// What else the player should know of it.
    caveat: Option<String>,
    /// In Absurdle, the win that it begins.
    line: Vec<BoardRow>,
    /// Whether the opening's long search has yet to be made.
    can_ponder: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Suggestion {
    guess: Guess,
    /// The guesses from here on, on average and in all.
    mean: Option<f64>,
    total: Option<u64>,
    exact: bool,
}

impl Advice {
    fn of(position: &Position, advice: &review::Advice) -> Self {
        let spelt = |&suggestion: &review::Suggestion| Suggestion {
            guess: Guess::at(position, suggestion.guess),
            mean: suggestion.mean(position).map(|mean| mean.value),
            total: suggestion.total,
            exact: suggestion.exact,
        };
        Self {
            basis: advice.basis,
            guesses: advice.suggestions.iter().map(spelt).collect(),
            familiar: advice.familiar.as_ref().map(spelt),
            caveat: advice.caveat().or(advice.condition(position).map(str::to_owned)),
            line: Vec::new(),
            can_ponder: false,
        }
    }

    /// Advice that has no runners-up.
    fn of_one(position: &Position, guess: WordId, basis: Basis, mean: Option<f64>) -> Self {
        let guess = Guess::at(position, guess);
        let guesses = vec![Suggestion { guess, mean, total: None, exact: true }];
        Self { basis, guesses, familiar: None, caveat: None, line: Vec::new(), can_ponder: false }
    }
}

pub fn advise(setup: &Setup, puzzles: &Puzzles, rows: &[String]) -> Result<Advice> {
    if let Some(count) = setup.boards() {
        return on_boards(puzzles, count, &Played::of(setup, rows).turns());
    }
    let (mut guesser, position) = resume(setup, puzzles, rows)?;
    if setup.puzzle().game() == Game::Absurdle {
        return in_absurdle(&position, setup.target()?);
    }
    let mut preview = |advice: &_| report_preview(&Advice::of(&position, advice).json());
    let advice = Advice::of(&position, &guesser.suggest(&mut preview)?);
    Ok(Advice { can_ponder: guesser.coach_to_ponder().is_some(), ..advice })
}

/// As [`advise`], after the opening's long search.
pub fn ponder(setup: &Setup, puzzles: &Puzzles, rows: &[String]) -> Result<Advice> {
    if let Some(coach) = resume(setup, puzzles, rows)?.0.coach_to_ponder() {
        // If there is too little memory for that search, the quick pick stands.
        let _ = coach.ponder(&mut drop);
    }
    advise(setup, puzzles, rows)
}

/// The best guess on one board, however long its proof takes. There is none if no guess is sure to win.
pub fn prove(
    setup: &Setup,
    puzzles: &Puzzles,
    rows: &[String],
    hooks: &dyn Hooks,
) -> Result<Advice> {
    let (_, position) = resume(setup, puzzles, rows)?;
    Ok(Advice::of(&position, &solve::prove_advice(&position, hooks)?))
}

fn resume<'p>(
    setup: &Setup,
    puzzles: &'p Puzzles,
    rows: &[String],
) -> Result<(Guesser<'p>, Position<'p>)> {
    let mut guesser =
        Guesser::new(puzzles, Role::Assistant, StrategyName::Optimal, &Tuning::default())?;
    guesser.resume(&Played::of(setup, rows).clues[0])?;
    let position = guesser.position().cloned();
    Ok((guesser, position.ok_or_else(|| Error::new(ErrorKind::NothingFits, "no word fits"))?))
}

fn on_boards(puzzles: &Puzzles, count: usize, turns: &[boards::Turn]) -> Result<Advice> {
    let lists: Vec<_> = puzzles.steps().iter().map(|step| &step.puzzle).collect();
    let boards = boards::Boards::widening(&lists, count, turns)?;
    let advice = boards::Advice::new(&boards)?;
    let chance = advice.win_rate.filter(|&rate| rate < 1.0 && !boards.is_lost());
    let caveat = match chance {
        Some(rate) => {
            Some(format!("It gives the best chance to win in time: {:.1}%.", 100.0 * rate))
        }
        None => advice.is_sure.then(|| "It is sure to win a board.".to_owned()),
    };
    let basis = if advice.proven { Basis::Proven } else { Basis::BestFound };
    Ok(Advice {
        caveat,
        ..Advice::of_one(&boards.positions()[0], advice.guess, basis, advice.mean)
    })
}

fn in_absurdle(position: &Position, target: Option<WordId>) -> Result<Advice> {
    let absurdle::Advice { guess, solution, apology, .. } =
        absurdle::Advice::new(position, target)?;
    let basis = if solution.proven { Basis::Proven } else { Basis::BestFound };
    let line = solution.line.into_iter().flatten();
    let line = line.map(|clue| BoardRow::of(position.puzzle(), clue)).collect();
    Ok(Advice { caveat: apology, line, ..Advice::of_one(position, guess, basis, None) })
}
