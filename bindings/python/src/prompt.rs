//! `print` and `input` as the prompt of `assist` and `play`.

use jottle::Result;
use jottle::commands::{BoardView, Prompt, Speech};
use jottle::session::BoardRow;
use pyo3::exceptions::PyEOFError;
use pyo3::prelude::*;

use crate::job::Caller;
use crate::messages::spelt;

/// So many boards of five letters fit a line of 80 columns.
const ACROSS: usize = 4;

impl Caller {
    /// If printing raises an exception, the next question ends the game with it.
    fn print(&self, text: String) {
        let _ = self.run(move |py| py.import("builtins")?.call_method1("print", (text,)).map(drop));
    }
}

fn written(row: &BoardRow) -> String {
    format!("{} {}", row.word, row.reply.spell())
}

impl Prompt for Caller {
    fn show(&mut self, speech: Speech) {
        self.print(match speech {
            Speech::Heading(text) => text,
            Speech::Text(message) => spelt(&message),
            Speech::Row(row) => written(&row),
            Speech::Sheet(rounds) => {
                let line = |(own, theirs): &(BoardRow, Option<BoardRow>)| {
                    let theirs = theirs.iter().map(|row| format!("   me: {}", written(row)));
                    format!("you: {}{}", written(own), theirs.collect::<String>())
                };
                rounds.iter().map(line).collect::<Vec<_>>().join("\n")
            }
        });
    }

    /// This prompt is no screen, so each board has at most its last row.
    fn show_boards(&mut self, boards: &[BoardView]) {
        for band in boards.chunks(ACROSS) {
            let line = |cell: fn(&BoardView) -> String| {
                let cells = band.iter().map(|board| format!("{:15}  ", cell(board)));
                cells.collect::<String>().trim_end().to_owned()
            };
            self.print(line(|board| board.title.clone()));
            self.print(line(|board| board.rows.last().map(written).unwrap_or_default()));
        }
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let prompt = prompt.to_owned();
        self.run(move |py| {
            loop {
                let line: String = match py.import("builtins")?.call_method1("input", (&prompt,)) {
                    Err(error) if error.is_instance_of::<PyEOFError>(py) => return Ok(None),
                    line => line?.extract()?,
                };
                if !line.trim().is_empty() {
                    return Ok(Some(line.trim().to_owned()));
                }
            }
        })
    }
}
