//! Remakes `data/boards-openers.csv`: for each built-in Wordle list, the openers that do best on several
//! boards. It takes about ten minutes on two cores.
//!
//! ```sh
//! cargo run --release --example boards_openers > boards-openers.csv
//! ```

use jottle::boards::{Boards, Games, Strategy, Sweep, usual_cap};
use jottle::{Lists, Puzzle, Result, WordId};

/// The docs report other seeds than this.
const SEED: u64 = 1000;

/// The table has the total of so many games, for a test to recompute.
const CHECKED_GAMES: u32 = 40;

fn sample(count: u32) -> Games {
    Games::Random { count, seed: SEED }
}

fn puzzle(lists: Lists, boards: usize) -> Result<Puzzle> {
    Puzzle::builtin(lists).max_guesses(Some(usual_cap(boards))).build()
}

/// The `openers` with their totals, best first.
fn race(boards: &Boards, openers: &[(u64, WordId)], games: Games) -> Result<Vec<(u64, WordId)>> {
    let mut totals = Vec::new();
    for &(_, word) in openers {
        let tally = Sweep::new(boards, Strategy::Lookahead, &[word]).run(games, &|_, _| {})?;
        totals.push((tally.statistics.total(), word));
    }
    totals.sort_unstable();
    Ok(totals)
}

fn main() -> Result<()> {
    println!("lists,boards,word,total");
    for lists in [Lists::Original, Lists::Nyt, Lists::NytExtended] {
        // Four boards pick the finalists, from the words that have the most entropy.
        let quordle = puzzle(lists, 4)?;
        let boards = Boards::new(&quordle, 4, &[])?;
        let ranked = Strategy::Entropy.rank(&boards, 100)?;
        let openers: Vec<_> = ranked.into_iter().map(|(word, _)| (0, word)).collect();
        let openers = race(&boards, &openers, sample(600))?;
        let finalists = &race(&boards, &openers[..20], sample(3000))?[..5];

        for (count, games) in [(2, Games::All), (4, sample(20_000))] {
            let puzzle = puzzle(lists, count)?;
            let boards = Boards::new(&puzzle, count, &[])?;
            let best = &race(&boards, finalists, games)?[..1];
            let (total, word) = race(&boards, best, sample(CHECKED_GAMES))?[0];
            println!("{lists},{count},{},{total}", puzzle.spell(word));
        }
    }
    Ok(())
}
