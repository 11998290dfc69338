//! Remakes `data/hard-openers.csv`: the exact figures of some common openers in hard mode.
//!
//! ```sh
//! cargo run --release --example hard_openers -- data/hard-openers.csv
//! ```
//!
//! The openers are those of the file. To add one, put it on a line by itself.

use std::error::Error;
use std::{env, fs};

use jottle::search::{Objective, Search};
use jottle::{Lists, Mode, Puzzle};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give the file")?;
    let puzzle = Puzzle::builtin(Lists::NytExtended).mode(Mode::Hard).build()?;
    let (start, mut table) = (puzzle.start(), "word,total,with_no_cap,losses\n".to_owned());
    for line in fs::read_to_string(&path)?.lines().skip(1) {
        let word = line.split_once(',').map_or(line, |(word, _)| word);
        let search = Search::new(&start).guesses([puzzle.word(word)?]);
        table += word;
        for own in
            [search.clone(), search.clone().without_cap(), search.minimize(Objective::Losses)]
        {
            let row = own.run()?.rows[0];
            table += &row.total.or(row.losses).map_or(",".to_owned(), |value| format!(",{value}"));
        }
        table.push('\n');
    }
    Ok(fs::write(path, table)?)
}
