//! Searches the opening of each built-in list, and prints what the web page needs to know of them.
//! `bindings/web/build` runs it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use jottle::session::lines::Pondering;
use jottle::session::{List, Puzzles};
use jottle::{Game, Lists, Mode, Puzzle, Shelf};

const RULES: [(Game, Mode); 3] =
    [(Game::Wordle, Mode::Normal), (Game::Wordle, Mode::Hard), (Game::Jotto, Mode::Normal)];

const MOST_JOTTO_ANSWERS: usize = 4000;

fn main() -> jottle::Result<()> {
    let shelf = Arc::new(Shelf::default());
    for &lists in Lists::ALL {
        for (game, mode) in RULES {
            let builder = Puzzle::builtin(lists).game(game).mode(mode);
            let puzzles = Puzzles::new(builder.common_ties_by_default().shelf(Arc::clone(&shelf)))?;
            // A review of a word outside the answers starts from a wider list's opening.
            for step in puzzles.steps().iter().filter(|step| step.list != List::All) {
                // Jotto on a longer list opens with a quick pick.
                if game == Game::Jotto && step.puzzle.answers().len() > MOST_JOTTO_ANSWERS {
                    continue;
                }
                let start = Instant::now();
                Pondering(&step.puzzle).run(&AtomicBool::new(false), |news| eprintln!("{news}"));
                eprintln!("{}: {:.1?}", step.puzzle, start.elapsed());
            }
        }
    }
    println!("{}", serde_json::to_string(&*shelf).expect("strings always make JSON"));
    Ok(())
}
