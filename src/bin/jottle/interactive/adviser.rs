//! Who picks the program's guesses: the coach, or a named strategy.

use anyhow::Result;
use indicatif::ProgressStyle;
use jottle::review::{Advice, Coach, Suggestion};
use jottle::strategy::Strategy;
use jottle::{Position, Puzzle, WordId};

use crate::strategies::{StrategyName, StrategyOptions};
use crate::{output, progress};

/// The runners-up to show for a named strategy.
const RUNNERS_UP: usize = 3;

pub enum Adviser<'p> {
    Coach(Coach<'p>),
    Strategy { name: StrategyName, strategy: Box<dyn Strategy>, seed: u64 },
}

/// A guess, and the case for it in words.
#[derive(Clone)]
pub struct Pick {
    pub guess: WordId,
    pub reason: String,
    pub runners_up: Vec<String>,
}

impl<'p> Adviser<'p> {
    /// `optimal` is played by the coach, whose search gives up in time for the next prompt.
    pub fn new(name: StrategyName, options: &StrategyOptions, puzzle: &'p Puzzle) -> Result<Self> {
        Ok(match name {
            StrategyName::Optimal => Self::Coach(Coach::new(puzzle)),
            _ => {
                Self::Strategy { name, strategy: options.build(name, puzzle)?, seed: options.seed }
            }
        })
    }

    pub fn pick(&mut self, position: &Position) -> Result<Pick> {
        match self {
            Self::Coach(coach) => {
                let is_new = position.clues().is_empty() && !coach.knows_opening();
                Ok(explain(position, &think(is_new, || coach.advise(position))?))
            }
            Self::Strategy { name, strategy, seed } => {
                let guess = strategy.choose(position, *seed)?;
                let ranking =
                    strategy.rank(position, position.candidate_count().min(RUNNERS_UP + 1))?;
                let others = ranking.words().filter(|&word| word != guess).take(RUNNERS_UP);
                let runners_up =
                    others.map(|word| position.puzzle().spell(word).to_owned()).collect();
                Ok(Pick { guess, reason: format!("by {name}"), runners_up })
            }
        }
    }
}

fn explain(position: &Position, advice: &Advice) -> Pick {
    let mean = |suggestion: &Suggestion| {
        let mean = f64::from(suggestion.total?) / position.candidate_count() as f64;
        Some(format!("{}{mean:.3}", if suggestion.exact { "" } else { "~" }))
    };
    let reason = match (mean(&advice.best()), advice.proven) {
        _ if position.candidate_count() == 1 => "the only word that fits".to_owned(),
        (Some(mean), true) => format!("proven best, {mean} guesses to go on average"),
        (Some(mean), false) => format!("best found, not proven, {mean} guesses to go on average"),
        (None, true) => "a fair chance, as no guess is sure to win in time".to_owned(),
        (None, false) => "a fair chance, as no sure win was found".to_owned(),
    };
    let runners_up = advice.suggestions[1..].iter().map(|suggestion| {
        let word = position.puzzle().spell(suggestion.guess);
        mean(suggestion).map_or(word.to_owned(), |mean| format!("{word} {mean}"))
    });
    Pick { guess: advice.best().guess, reason, runners_up: runners_up.collect() }
}

/// Runs a search behind a spinner. One of a new opening is long enough to need a note too.
pub fn think<T>(is_new_opening: bool, search: impl FnOnce() -> T) -> T {
    if is_new_opening {
        output::note("searching for the best opener, for up to a minute; the cache keeps it");
    }
    let spinner = progress::spinner();
    let style = ProgressStyle::with_template("{spinner} thinking, {elapsed}");
    spinner.set_style(style.expect("the template is valid"));
    search()
}
