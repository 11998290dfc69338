//! The options that choose the word lists.

use anyhow::Result;
use clap::Args;
use jottle::{Lists, Puzzle, PuzzleBuilder};

#[derive(Args, Clone)]
#[command(next_help_heading = "Word lists")]
pub struct ListOptions {
    /// A built-in pair: original, nyt, nyt-extended or isograms [default: nyt]
    #[arg(long, value_name = "NAME")]
    lists: Option<Lists>,

    /// The possible answers, or "all" for every legal guess
    #[arg(long, value_name = "FILE|all")]
    answers: Option<String>,

    /// The legal guesses besides the answers, or "answers" for no others
    #[arg(long, value_name = "FILE|answers")]
    guesses: Option<String>,
}

impl ListOptions {
    pub fn builder(&self) -> Result<PuzzleBuilder> {
        let lists = self.lists.unwrap_or_default();
        let mut builder = Puzzle::builder(lists.answers());
        if self.guesses.as_deref() != Some("answers") {
            builder = builder.guesses(lists.guesses());
        }
        if self.answers.as_deref() == Some("all") {
            builder = builder.all_answers();
        }
        Ok(builder)
    }
}
