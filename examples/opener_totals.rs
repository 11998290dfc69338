//! Remakes `data/nyt-totals.txt` or `data/nyt-extended-totals.txt`: the exact total of every opener.
//!
//! ```sh
//! cargo run --release --example opener_totals -- nyt data/nyt-totals.txt
//! ```
//!
//! It goes on after the lines that the file has, so it can be stopped at any time.

use std::error::Error;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::{collections, env};

use jottle::search::Search;
use jottle::{Position, Puzzle, WordId};

/// The openers that are searched, and then written, at a time.
const BATCH: usize = 200;

/// The puzzle then keeps a table of up to 2 GiB from one search to the next.
const MEMORY: u64 = 16 << 30;

fn totals(search: Search, openers: &[WordId]) -> Result<Vec<u64>, Box<dyn Error>> {
    let rows = search.recall().guesses(openers.iter().copied()).run()?.rows;
    let totals: collections::HashMap<_, _> =
        rows.iter().map(|row| (row.guess, row.total)).collect();
    let totals: Option<_> = openers.iter().map(|word| totals[word]).collect();
    Ok(totals.ok_or("an opener cannot win every game")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, lists, path] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give the name of the lists, and the file".into());
    };
    let puzzle = Puzzle::builtin(lists.parse()?).memory(MEMORY).build()?;
    let start: Position = puzzle.start();
    let mut file = OpenOptions::new().create(true).append(true).open(path)?;
    let openers: Vec<_> =
        puzzle.guesses().skip(fs::read_to_string(path)?.lines().count()).collect();
    for openers in openers.chunks(BATCH) {
        // The totals with no cap are lower bounds for the others, which then only have to be reached.
        let free = totals(Search::new(&start).without_cap(), openers)?;
        let line = |(capped, free): (u64, u64)| {
            if capped == free { format!("{capped}\n") } else { format!("{capped} {free}\n") }
        };
        let capped = totals(Search::new(&start), openers)?;
        file.write_all(capped.into_iter().zip(free).map(line).collect::<String>().as_bytes())?;
    }
    Ok(())
}
