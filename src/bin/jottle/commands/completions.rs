use std::io::Write;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::exit::Exit;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(jottle completions bash)
  jottle completions fish > ~/.config/fish/completions/jottle.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut cli: Command) -> Result<Exit> {
        // The generator panics if its writer fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "jottle", &mut script);
        std::io::stdout().write_all(&script)?;
        Ok(Exit::Done)
    }
}
