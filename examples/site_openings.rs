//! Searches the opening of each built-in list, and prints the opening book that the web page needs.
//! `bindings/web/build` runs it.

use std::time::Instant;

use jottle::review::OpeningBook;
use jottle::session::Puzzles;
use jottle::{Game, Lists, Mode, Puzzle, Ties};

const RULES: [(Game, Mode); 3] =
    [(Game::Wordle, Mode::Normal), (Game::Wordle, Mode::Hard), (Game::Jotto, Mode::Normal)];

const MOST_JOTTO_ANSWERS: usize = 4000;

fn main() -> jottle::Result<()> {
    let book = OpeningBook::default();
    for &lists in Lists::ALL {
        for (game, mode) in RULES {
            let builder = Puzzle::builtin(lists).game(game).mode(mode).ties(Ties::Common);
            let puzzles = Puzzles::new(builder, &book)?;
            // A review of a word outside the answers starts from a wider list's opening.
            for (index, step) in puzzles.steps().iter().enumerate() {
                let puzzle = &step.puzzle;
                let (answers, guesses) = (puzzle.answers().len(), puzzle.guesses().len());
                // These open with a quick pick.
                if index > 0 && answers == guesses
                    || game == Game::Jotto && answers > MOST_JOTTO_ANSWERS
                {
                    continue;
                }
                let start = Instant::now();
                puzzles.coach(puzzle).ponder(&mut |news| eprintln!("{news}"))?;
                eprintln!("{puzzle}: {:.1?}", start.elapsed());
            }
        }
    }
    println!("{}", book.to_json());
    Ok(())
}
