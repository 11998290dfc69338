use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use clap::{Arg, Args};
use jottle::session::lines::PlayDialogue;
use jottle::session::{self, Ending, Guesser, Player, Puzzles, Role, Stage, secret};
use jottle::sweep::StrategyName;

use crate::console::Console;
use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, Format};
use crate::strategies::{self, StrategyOptions};
use crate::{interrupt, remedies, reviews};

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
    #[arg(value_parser = strategies::name_parser())]
    versus: Option<StrategyName>,
    /// Your own word, by which --versus scores its guesses. It has no say in them
    #[arg(long, value_name = "WORD", requires = "versus")]
    my_word: Option<String>,
    /// Hide all help: no board, alphabet or hints
    #[arg(long)]
    bare: bool,
    /// Skip the review at the end
    #[arg(long)]
    no_review: bool,
    #[command(flatten)]
    options: StrategyOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

/// Other commands repeat themselves unless given a seed. A game should do the opposite.
fn new_each_game(seed: Arg) -> Arg {
    static SEED: LazyLock<String> = LazyLock::new(|| RandomState::new().hash_one(()).to_string());
    let help = "Decides the word, and all else that is left to chance [default: new each game]";
    seed.default_value(SEED.as_str()).hide_default_value(true).help(help)
}

impl Play {
    pub fn run(self) -> Result<Exit> {
        self.puzzle.machine.start_threads()?;
        let puzzles = Puzzles::new(self.puzzle.builder()?)?;
        let mut dialogue =
            PlayDialogue::new(self.set_up(&puzzles)?).repeat_rows(output::is_terminal());
        let mut console = Console::open()?;
        output::print_heading(puzzles.given())?;
        console.converse(&mut dialogue)?;

        let position = dialogue.play().player.position();
        let has_left = dialogue.play().stage() == Stage::Over(Ending::Left);
        if !self.no_review && !has_left && !position.clues().is_empty() {
            output::print("")?;
            // The game was played, whether or not there is the memory to review it.
            match reviews::make(&puzzles, position, Some(dialogue.play().player.secret())) {
                Ok(report) => reviews::print(&report, Format::Table)?,
                Err(error) => output::warning(remedies::word(error.within("no review").message())),
            }
        }
        Ok(Exit::Done)
    }

    fn set_up<'p>(&self, puzzles: &'p Puzzles) -> Result<session::Play<'p>> {
        let tuning = self.options.tuning();
        let (puzzle, secret) = match &self.secret {
            Some(text) => secret::named(puzzles, text)?,
            None => (puzzles.given(), secret::draw(puzzles.given(), tuning.seed)),
        };
        let mut player = Player::new(puzzle, secret).interrupt(interrupt::flag());
        if self.bare {
            player = player.bare();
        }
        let opponent = self.versus.map(|name| Guesser::new(puzzles, Role::Opponent, name, &tuning));
        let opponent = opponent.transpose()?.map(|guesser| guesser.interrupt(interrupt::flag()));
        let mut play = session::Play::new(player, opponent);
        if let Some(text) = &self.my_word {
            play.tell_word(puzzle.word(text).context("--my-word")?)?;
        }
        Ok(play)
    }
}
