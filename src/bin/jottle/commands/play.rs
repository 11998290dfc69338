use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use clap::{Arg, Args};
use jottle::review::ShareGrid;
use jottle::{Puzzle, WordId};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::Exit;
use crate::interactive::console::{Console, say};
use crate::interactive::guesser::{Guesser, Outcome, Role};
use crate::interactive::player::{Move, Player};
use crate::interactive::puzzles::Puzzles;
use crate::interactive::verdict;
use crate::options::PuzzleOptions;
use crate::output::{self, Format, counted};
use crate::strategies::{StrategyName, StrategyOptions};

/// Play a game: you guess its word
#[derive(Args)]
#[command(
    mut_arg("seed", new_each_game),
    after_help = "\
At the prompt, type a guess, or hint, give up, help or quit. In Jotto, mark
letters with \"in abc\" and \"out xyz\", or let \"deduce\" do it.

Examples:
  jottle play                               Wordle
  jottle play --seed 7 --mode hard          the same word for all who use seed 7
  jottle play --game jotto --bare           Jotto, with no help at all
  jottle play --game jotto --versus killer  it guesses your word too, in turns"
)]
pub struct Play {
    /// The word to find [default: one of the commoner answers]
    #[arg(long, value_name = "WORD")]
    secret: Option<String>,
    /// Play head to head against a strategy, such as killer, random or optimal
    #[arg(long, value_name = "STRATEGY", hide_possible_values = true)]
    versus: Option<StrategyName>,
    /// Hide all help: no board, alphabet or hints
    #[arg(long)]
    bare: bool,
    /// Skip the review at the end
    #[arg(long)]
    no_review: bool,
    #[command(flatten)]
    tuning: StrategyOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

/// Other commands repeat themselves unless given a seed. A game should do the opposite.
fn new_each_game(seed: Arg) -> Arg {
    static SEED: LazyLock<String> = LazyLock::new(|| RandomState::new().hash_one(()).to_string());
    let help = "Decides the word, and all else that is left to chance [default: new each game]";
    seed.default_value(SEED.as_str()).hide_default_value(true).help(help)
}

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Quit,
    GaveUp,
    /// Someone has found a word, or the guesses have run out.
    Played {
        opponent_found: bool,
    },
}

impl Play {
    pub fn run(self) -> Result<Exit> {
        let puzzles = Puzzles::new(self.puzzle.builder()?)?;
        let puzzle = &puzzles.given;
        let secret = self.secret(puzzle)?;
        let mut player = Player::new(puzzle, secret, self.bare);
        let opponent =
            self.versus.map(|name| Guesser::new(&puzzles, Role::Opponent, name, &self.tuning));
        let mut opponent = opponent.transpose()?;
        let mut console = Console::open()?;

        output::print_heading(puzzle)?;
        let commands = if self.bare { "give up, help, quit" } else { "hint, give up, help, quit" };
        say(format_args!("Guess my word of {} letters. Also: {commands}.", puzzle.word_length()))?;
        if let Some(opponent) = &opponent {
            say(format_args!(
                "Think of one yourself, and I will guess it in turn.\n{}",
                opponent.how_to_reply()
            ))?;
        }
        let ending = take_turns(&mut console, &mut player, opponent.as_mut())?;
        if ending == Ending::Quit {
            return Ok(Exit::Done);
        }

        let position = player.position();
        let (word, guesses) = (puzzle.spell(secret), counted(position.clues().len(), "guess"));
        let opponent_found = ending == Ending::Played { opponent_found: true };
        say(match (position.is_won(), opponent_found) {
            (true, false) => format!("You win in {guesses}."),
            (true, true) => format!("A draw: we each took {guesses}."),
            (false, true) => format!("I win in {guesses}. My word was {word}."),
            (false, false) if ending == Ending::GaveUp => format!("My word was {word}."),
            (false, false) => format!("Out of guesses. My word was {word}."),
        })?;
        if let Some(grid) = ShareGrid::of(position) {
            output::print(format_args!("\n{grid}"))?;
        }
        if !self.no_review && !position.clues().is_empty() {
            output::print("")?;
            // The game was played, whether or not there is the memory to review it.
            verdict::print(position, Format::Table).or_else(|error| {
                error
                    .downcast::<jottle::Error>()
                    .map(|error| output::warning(format_args!("no review: {error}")))
            })?;
        }
        Ok(Exit::Done)
    }

    fn secret(&self, puzzle: &Puzzle) -> Result<WordId> {
        let Some(text) = &self.secret else { return Ok(draw(puzzle, self.tuning.seed)) };
        let secret = puzzle.word(text)?;
        ensure!(
            puzzle.is_answer(secret),
            "{text:?} is not one of the answers; --answers all allows it"
        );
        Ok(secret)
    }
}

/// A word from the commoner half of the answers, or from all if there are no counts to tell by.
fn draw(puzzle: &Puzzle, seed: u64) -> WordId {
    let mut counts: Vec<_> = puzzle.answers().map(|word| puzzle.count(word)).collect();
    counts.sort_by(f64::total_cmp);
    let median = counts[counts.len() / 2];
    let commoner: Vec<_> = puzzle.answers().filter(|&word| puzzle.count(word) >= median).collect();
    *commoner.choose(&mut Pcg64::seed_from_u64(seed)).expect("the median word is among them")
}

/// Plays rounds. The person goes first, and an opponent always gets as many guesses.
fn take_turns(
    console: &mut Console,
    player: &mut Player,
    mut opponent: Option<&mut Guesser>,
) -> Result<Ending> {
    loop {
        match player.turn(console)? {
            Move::Guessed => {}
            Move::GaveUp => return Ok(Ending::GaveUp),
            Move::Quit => return Ok(Ending::Quit),
        }
        let position = player.position();
        let outcome = match &mut opponent {
            Some(opponent) => {
                if position.is_won() {
                    say("That is my word. I have one guess left to draw.")?;
                }
                opponent.guess(console, position.clues().len())?
            }
            None => Outcome::NotYet,
        };
        let is_over = position.is_won() || position.guesses_left() == Some(0);
        match outcome {
            Outcome::Found => return Ok(Ending::Played { opponent_found: true }),
            _ if is_over => return Ok(Ending::Played { opponent_found: false }),
            Outcome::Quit => return Ok(Ending::Quit),
            Outcome::NotYet => {}
        }
    }
}
