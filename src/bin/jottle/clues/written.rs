//! A game as a person wrote it down: clues, bare guesses, and perhaps a share grid.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use jottle::review::ShareGrid;
use jottle::{Clue, Game, Mode, Puzzle, WordId};

use crate::output;

/// How long a pipe may stay silent before it is taken to hold no grid. Scripts often leave stdin
/// open and never write to it, and a command must not hang on that.
const PIPE_PATIENCE: Duration = Duration::from_millis(500);

/// Far more bytes than any share grid has, so that an endless pipe is not read for ever.
const MOST_PASTED: u64 = 1 << 16;

pub struct Written {
    /// The clues and the bare guesses, in order.
    turns: Vec<String>,
    grid: Option<ShareGrid>,
    /// Whether an argument was `-`.
    wants_stdin: bool,
}

impl Written {
    /// Sorts out `arguments`. A grid may be one of them or, pasted without quotes, several.
    pub fn new(arguments: &[String]) -> Self {
        let has_grid = |text: &String| ShareGrid::find(text).is_some();
        let any_grid = arguments.iter().any(has_grid);
        let (mut turns, mut pasted) = (Vec::<String>::new(), String::new());
        for argument in arguments.iter().filter(|&argument| argument != "-") {
            let is_title = any_grid && argument.split_whitespace().any(ShareGrid::is_score);
            if is_title || has_grid(argument) {
                pasted = format!("{pasted}\n{argument}");
            } else {
                turns.push(argument.trim().to_owned());
            }
            // Without quotes, the rest of the title came as arguments before its score.
            if is_title && let Some(start) = turns.iter().rposition(|word| starts_title(word)) {
                turns.truncate(start);
            }
        }
        let wants_stdin = arguments.iter().any(|argument| argument == "-");
        Self { turns, grid: ShareGrid::find(&pasted), wants_stdin }
    }

    /// Reads a grid from stdin: on request, or if one is piped in and there are guesses for it.
    pub fn look_on_stdin(&mut self, puzzle: &Puzzle) -> Result<()> {
        let is_terminal = io::stdin().is_terminal();
        if self.wants_stdin {
            if is_terminal {
                output::note("paste the share grid, then press Enter and Ctrl-D");
            }
            self.grid = Some(read_grid().context("there is no share grid on stdin")?);
        } else if self.grid.is_none()
            && puzzle.game() == Game::Wordle
            && !self.turns.is_empty()
            && self.turns.iter().all(|turn| puzzle.word(turn).is_ok())
            && !is_terminal
        {
            if pipe_speaks() {
                self.grid = read_grid();
            } else {
                output::note("stdin is silent, so no share grid was read; add - to wait for one");
            }
        }
        Ok(())
    }

    /// The mode to play in: the one `chosen`, unless the grid's title makes normal hard.
    pub fn mode(&self, chosen: Mode) -> Mode {
        let is_starred = self.grid.as_ref().is_some_and(ShareGrid::is_hard_mode);
        if chosen == Mode::Normal && is_starred { Mode::Hard } else { chosen }
    }

    /// The answer that the game shows, when it has no grid: its last guess, if that is bare or wins.
    pub fn answer(&self, puzzle: &Puzzle) -> Result<Option<WordId>> {
        Ok(match self.turns.last().filter(|_| self.grid.is_none()) {
            None => None,
            Some(turn) if is_bare(puzzle, turn) => Some(puzzle.word(turn)?),
            Some(turn) => puzzle
                .parse_clues(turn)?
                .pop()
                .filter(|clue| clue.reply.is_win())
                .map(|clue| clue.guess),
        })
    }

    /// The clues. A bare guess takes its reply from the grid, or else from `answer`.
    pub fn clues(&self, puzzle: &Puzzle, answer: Option<WordId>) -> Result<Vec<Clue>> {
        if let Some(grid) = &self.grid {
            if let Some(clue) = self.turns.iter().find(|turn| !is_bare(puzzle, turn)) {
                bail!("{clue:?} has a reply of its own; with a share grid, give bare guesses");
            }
            let guesses = self.turns.iter().map(|turn| puzzle.word(turn));
            return Ok(grid.clues(puzzle, &guesses.collect::<Result<Vec<_>, _>>()?)?);
        }
        let mut clues = Vec::new();
        for turn in &self.turns {
            match answer {
                Some(answer) if is_bare(puzzle, turn) => {
                    let guess = puzzle.word(turn)?;
                    clues.push(Clue { guess, reply: puzzle.reply(guess, answer) });
                }
                _ => clues.extend(puzzle.parse_clues(turn)?),
            }
        }
        Ok(clues)
    }
}

/// Whether `turn` is a guess with no reply. Words may hold separators too, as `4*7=28` does.
fn is_bare(puzzle: &Puzzle, turn: &str) -> bool {
    !turn.contains(['=', ':', '.']) || puzzle.word(turn).is_ok()
}

fn starts_title(word: &str) -> bool {
    matches!(word, "Wordle" | "Jottle")
}

/// Whether stdin has something to read, or ends, within [`PIPE_PATIENCE`].
fn pipe_speaks() -> bool {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(io::stdin().lock().fill_buf().is_ok()));
    receiver.recv_timeout(PIPE_PATIENCE).is_ok()
}

fn read_grid() -> Option<ShareGrid> {
    let mut bytes = Vec::new();
    io::stdin().take(MOST_PASTED).read_to_end(&mut bytes).ok()?;
    ShareGrid::find(&String::from_utf8_lossy(&bytes))
}
