//! A share grid that comes on standard input.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use jottle::commands::ClueOptions;
use jottle::{Error, ErrorKind, Message, Puzzle, Result};

use crate::output;

/// In place of a clue, it says to wait for a grid.
pub const ARGUMENT: &str = "-";

/// How long a pipe may stay silent before it is taken to hold no grid. Scripts often leave stdin
/// open and never write to it, and a command must not hang on that.
const PIPE_PATIENCE: Duration = Duration::from_millis(500);

/// Far more bytes than any share grid has, so that an endless pipe is not read for ever.
const MOST_PASTED: u64 = 1 << 16;

/// Adds the grid on stdin to a `game`: if that was asked for, or if a grid is piped in and there are
/// guesses for it.
pub fn complete(game: &mut ClueOptions, puzzle: &Puzzle) -> Result<()> {
    let is_terminal = io::stdin().is_terminal();
    if game.clues.iter().any(|clue| clue == ARGUMENT) {
        game.clues.retain(|clue| clue != ARGUMENT);
        if is_terminal {
            output::note(&Message::new("paste the share grid, then press Enter and Ctrl-D"));
        }
        if !game.paste_grid(&read_pasted()) {
            return Err(Error::new(ErrorKind::BadInput, "there is no share grid on stdin"));
        }
    } else if game.could_take_grid(puzzle) && !is_terminal {
        if pipe_speaks() {
            game.paste_grid(&read_pasted());
        } else {
            let note = "stdin is silent, so no share grid was read; add - to wait for one";
            output::note(&Message::new(note));
        }
    }
    Ok(())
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
        Ok(_) => jottle::commands::decode(&bytes).into_owned(),
        Err(_) => String::new(),
    }
}
