//! Remakes `data/openers.jsonl`, the best openers of the built-in puzzles.
//!
//! ```sh
//! cargo run --release --example openers -- data/openers.jsonl 2h
//! ```
//!
//! Each proof gets up to that long. A line of the file that is already proven is kept, so a longer
//! time proves more, and an empty file has it all done again. The file is written after each puzzle.

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use flate2::read::GzDecoder;
use jottle::review::{Openers, OpeningBook};
use jottle::search::{Journal, Search, Solution};
use jottle::session::Puzzles;
use jottle::{Game, Lists, Mode, Puzzle, PuzzleBuilder};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The lists of words, which are the only ones that Jotto is played with.
const WORDS: [Lists; 4] = [Lists::NytExtended, Lists::Nyt, Lists::Original, Lists::Isograms];

/// How the best opener of a puzzle is to be proven.
#[derive(Clone, Copy)]
enum Proof {
    Search,
    /// It takes so long that the search resumes from this journal in `data/results`.
    Resume(&'static str),
    /// It would take days.
    OutOfReach,
}

fn main() -> Result<()> {
    let [_, path, time] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give the file to write, and the time for each proof".into());
    };
    let time = humantime::parse_duration(time)?;
    let mut lines: Vec<Openers> = fs::read_to_string(path)?
        .lines()
        .map(serde_json::from_str)
        .collect::<serde_json::Result<_>>()?;

    for (builder, proof) in puzzles() {
        let puzzles = Puzzles::new(builder, &OpeningBook::default())?;
        // A review of a word outside the answers starts from the opening of a wider list.
        for (index, step) in puzzles.steps().iter().enumerate() {
            let puzzle = &step.puzzle;
            let proof = if index == 0 { proof } else { Proof::OutOfReach };
            let known = lines.iter().position(|line| line.are_of(puzzle));
            if known.is_some_and(|at| lines[at].are_proven() || matches!(proof, Proof::OutOfReach))
            {
                continue;
            }
            let start = Instant::now();
            let openers = Openers::search(puzzle, prove(puzzle, proof, time)?.as_ref())?;
            let claim = if openers.are_proven() { "proven" } else { "not proven" };
            eprintln!("{puzzle}: {claim}, in {:.1?}", start.elapsed());
            match known {
                Some(at) => lines[at] = openers,
                None => lines.push(openers),
            }
            let text: Vec<_> =
                lines.iter().map(serde_json::to_string).collect::<serde_json::Result<_>>()?;
            fs::write(path, text.join("\n") + "\n")?;
        }
    }
    Ok(())
}

/// Every built-in puzzle, with those that are played most first.
fn puzzles() -> Vec<(PuzzleBuilder, Proof)> {
    let mut puzzles = Vec::new();
    for &mode in Mode::ALL {
        for lists in WORDS {
            let builder = Puzzle::builtin(lists).mode(mode);
            puzzles.push((builder.clone(), Proof::Search));
            // An opener that gives up the sure win is judged without the cap.
            puzzles.push((builder.clone().max_guesses(None), Proof::Search));
            if mode != Mode::Hard {
                puzzles.push((builder.game(Game::Jotto), Proof::OutOfReach));
            }
        }
    }
    for mode in [Mode::Normal, Mode::Strict] {
        for game in [Game::Mastermind, Game::BullsAndCows] {
            let codes = game.usual_codes().and_then(|codes| codes.words().ok());
            let builder = Puzzle::builder(codes.expect("the game has codes"));
            puzzles.push((builder.game(game).mode(mode), Proof::Search));
        }
    }
    for lists in [Lists::NytExtended, Lists::Original] {
        puzzles.push((Puzzle::builtin(lists).game(Game::Word500), Proof::OutOfReach));
    }
    puzzles.push((Puzzle::builtin(Lists::Original).all_answers(), Proof::Resume("all-words")));
    for lists in [Lists::MiniNerdle, Lists::Primel, Lists::Nerdle] {
        for &mode in Mode::ALL {
            let is_kept = mode == Mode::Normal && lists != Lists::MiniNerdle;
            let proof = if is_kept { Proof::Resume(lists.name()) } else { Proof::Search };
            puzzles.push((Puzzle::builtin(lists).mode(mode), proof));
        }
    }
    puzzles
}

fn prove(puzzle: &Puzzle, proof: Proof, time: Duration) -> Result<Option<Solution>> {
    let start = puzzle.start();
    let search = Search::new(&start);
    Ok(match proof {
        Proof::Search => Some(search.top(Openers::ROWS).time_limit(time).run()?),
        Proof::Resume(name) => {
            let path = format!("{}/data/results/{name}.jsonl.gz", env!("CARGO_MANIFEST_DIR"));
            let mut unpacked = tempfile::NamedTempFile::new()?;
            io::copy(&mut GzDecoder::new(fs::File::open(path)?), &mut unpacked)?;
            Some(search.journal(&Journal::open(unpacked.path())?).run()?)
        }
        Proof::OutOfReach => None,
    })
}
