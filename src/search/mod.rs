//! The exact search: the strategy with the fewest guesses, and the proof that none has fewer.
//!
//! ```
//! use jottle::search::Search;
//! use jottle::{Lists, Puzzle};
//!
//! let puzzle = Puzzle::builtin(Lists::Original).build()?;
//! let position = puzzle.position(&puzzle.parse_clues("crane=BBBBB")?)?;
//! let solution = Search::new(&position).run()?;
//! assert!(solution.proven);
//! assert_eq!(puzzle.spell(solution.rows[0].guess), "sloth");
//! assert_eq!(solution.rows[0].total, Some(735));
//! # Ok::<(), jottle::Error>(())
//! ```

// What the search knows and keeps.
mod bounds;
mod dominance;
mod frame;
mod key;
mod split;
mod table;

// The recursion: a node's total is its best guess's, and a guess's total is the sum of its parts'.
mod contenders;
mod guess;
mod node;
mod supersets;
mod worker;

// The first guess, and what the caller gets.
mod contest;
mod journal;
mod openers;
mod optimal;
mod plan;
mod request;
mod rounds;
mod solution;

#[cfg(test)]
mod tests;

pub use journal::{Journal, Merged, MergedRow};
pub use optimal::Optimal;
pub use request::{Objective, Search, Shard};
pub use solution::{Progress, Row, Solution, Status};

pub(crate) fn knob(i: usize, default: usize) -> usize {
    static K: std::sync::LazyLock<[Option<usize>; 20]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|i| std::env::var(format!("K{i}")).ok().map(|v| v.parse().unwrap()))
    });
    if cfg!(test) {
        match i {
            1 => return 5,
            2 => return 4,
            3 => return 1,
            4 => return 30,
            5 => return 1,
            8 => return 10,
            9 => return 3,
            10 => return 3,
            11 => return 6,
            _ => {}
        }
    }
    K[i].unwrap_or(default)
}
