//! A strategy of your own, swept beside a built-in one.
//!
//!     cargo run --release --example custom_strategy

use std::collections::HashSet;

use jottle::strategy::{OneStep, Ranking, Strategy};
use jottle::sweep::Sweep;
use jottle::{Lists, Position, Puzzle, Result};

/// Guesses the candidate with the most letters that have not been tried.
struct FreshLetters;

impl Strategy for FreshLetters {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let letters = |word| position.puzzle().spell(word).chars();
        let tried: HashSet<_> = position.clues().iter().flat_map(|c| letters(c.guess)).collect();
        let fresh = |word| letters(word).collect::<HashSet<_>>().difference(&tried).count();
        Ranking::highest(position, position.candidates().map(|w| (w, fresh(w) as f64)), top)
    }
}

fn main() -> Result<()> {
    let puzzle = Puzzle::builtin(Lists::Original).build()?;
    let start = puzzle.start();
    let strategies: [(_, &dyn Strategy); 2] =
        [("fresh-letters", &FreshLetters), ("entropy", &OneStep::Entropy)];
    for (name, strategy) in strategies {
        let figures = Sweep::new(&start).run(strategy)?.statistics();
        let (wins, games, mean) = (figures.wins(), figures.games(), figures.mean());
        println!("{name}: {wins} of {games} games won, in {mean:.4} guesses on average");
    }
    Ok(())
}
