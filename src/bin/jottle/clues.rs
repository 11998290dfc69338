//! The clues that a command is given, in its arguments and on stdin.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use jottle::pasted::WrittenGame;
use jottle::{Position, Puzzle, misfit};

use crate::{output, remedies};

/// How long a pipe may stay silent before it is taken to hold no grid. Scripts often leave stdin
/// open and never write to it, and a command must not hang on that.
const PIPE_PATIENCE: Duration = Duration::from_millis(500);

/// Far more bytes than any share grid has, so that an endless pipe is not read for ever.
const MOST_PASTED: u64 = 1 << 16;

/// The clues that lead to a position.
#[derive(Args, Clone)]
pub struct ClueOptions {
    /// A guess and its reply: salet=BBYBG (B grey, Y yellow, G green), or slate=2 in Jotto.
    /// Or bare guesses, with a share grid as an argument or on stdin
    #[arg(value_name = "CLUE")]
    clues: Vec<String>,
}

impl ClueOptions {
    /// The arguments alone, for a command that has another use for stdin.
    pub fn written(&self) -> WrittenGame {
        from_arguments(&self.clues)
    }

    /// The position after the clues. If nothing fits them, the error says what would.
    pub fn position<'p>(&self, puzzle: &'p Puzzle) -> Result<Position<'p>> {
        position(&self.read(puzzle)?, puzzle)
    }

    /// As [`read`].
    pub fn read(&self, puzzle: &Puzzle) -> Result<WrittenGame> {
        read(&self.clues, puzzle)
    }
}

/// The position after a `written` game.
pub fn position<'p>(written: &WrittenGame, puzzle: &'p Puzzle) -> Result<Position<'p>> {
    if let Some(note) = written.mode_note(puzzle.mode()) {
        output::note(remedies::word(&note));
    }
    Ok(misfit::position(puzzle, &written.clues(puzzle, None)?)?)
}

/// The game in `arguments`, with a grid from stdin: if one of them is `-`, or if a grid is piped in
/// and there are guesses for it.
pub fn read(arguments: &[String], puzzle: &Puzzle) -> Result<WrittenGame> {
    let mut written = from_arguments(arguments);
    let is_terminal = io::stdin().is_terminal();
    if arguments.iter().any(|argument| argument == "-") {
        if is_terminal {
            output::note("paste the share grid, then press Enter and Ctrl-D");
        }
        ensure!(written.paste(&read_pasted()), "there is no share grid on stdin");
    } else if written.could_take_grid(puzzle) && !is_terminal {
        if !pipe_speaks() {
            output::note("stdin is silent, so no share grid was read; add - to wait for one");
        } else {
            written.paste(&read_pasted());
        }
    }
    Ok(written)
}

fn from_arguments(arguments: &[String]) -> WrittenGame {
    WrittenGame::from_arguments(arguments.iter().map(String::as_str).filter(|&text| text != "-"))
}

/// Whether stdin has something to read, or ends, within [`PIPE_PATIENCE`].
fn pipe_speaks() -> bool {
    let (sender, receiver) = mpsc::channel();
    // A thread that cannot be started drops the sender, which reads as silence.
    let _ =
        thread::Builder::new().spawn(move || sender.send(io::stdin().lock().fill_buf().is_ok()));
    receiver.recv_timeout(PIPE_PATIENCE).is_ok()
}

/// What stdin holds, or nothing if it cannot be read.
fn read_pasted() -> String {
    let mut bytes = Vec::new();
    match io::stdin().take(MOST_PASTED).read_to_end(&mut bytes) {
        Ok(_) => jottle::decode(&bytes).into_owned(),
        Err(_) => String::new(),
    }
}
