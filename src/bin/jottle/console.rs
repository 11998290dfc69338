//! The prompt of `assist` and `play`: line editing and history on a terminal, plain lines from a pipe.

use std::io::{self, BufRead, IsTerminal};

use jottle::commands::{BoardView, Prompt, Speech, decode};
use jottle::{Error, ErrorKind, Result};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};

use crate::{drawing, interrupt, output, progress};

pub struct Console {
    editor: Option<DefaultEditor>,
}

impl Console {
    pub fn open() -> Result<Self> {
        // Without bracketed paste, lines that are pasted together come one by one, as if typed.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let is_terminal = io::stdin().is_terminal() && output::is_terminal();
        let editor = is_terminal.then(|| DefaultEditor::with_config(config));
        Ok(Self { editor: editor.transpose().map_err(unreadable)? })
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        let Some(editor) = &mut self.editor else {
            return interrupt::while_waiting(false, || read_plainly(prompt));
        };
        match interrupt::while_waiting(true, || editor.readline(prompt)) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => interrupt::end_at_prompt(),
            // Bytes that are not UTF-8 are a slip like any other, and the prompt comes again.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(String::new()))
            }
            Err(error) => Err(unreadable(error)),
        }
    }
}

impl Prompt for Console {
    fn show(&mut self, speech: Speech) {
        progress::clear();
        match speech {
            Speech::Heading(text) => output::print_heading(&text),
            Speech::Text(text) => output::print(output::wrapped(&output::spelt(&text))),
            Speech::Row(row) => output::print(drawing::row(&row)),
            Speech::Sheet(rounds) => output::print(drawing::sheet(&rounds)),
        }
    }

    fn show_boards(&mut self, boards: &[BoardView]) {
        progress::clear();
        if !boards.is_empty() {
            output::print(drawing::boards(boards, output::WIDTH));
        }
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        // Once nobody can read what is said, the conversation is over.
        while !output::has_failed() {
            let line = self.read_line(prompt)?;
            match line.as_deref().map(|line| line.trim_start_matches('\u{feff}').trim()) {
                Some("") => {}
                line => return Ok(line.map(str::to_owned)),
            }
        }
        Ok(None)
    }

    fn news_printer(&mut self) -> Option<Box<dyn FnMut(String) + Send>> {
        let mut printer = self.editor.as_mut()?.create_external_printer().ok()?;
        // News that cannot be shown is in the cache all the same.
        Some(Box::new(move |news| drop(printer.print(output::wrapped(&news) + "\n"))))
    }

    fn is_screen(&self) -> bool {
        output::is_terminal()
    }
}

fn read_plainly(prompt: &str) -> Result<Option<String>> {
    output::write(prompt.as_bytes());
    let mut bytes = Vec::new();
    io::stdin().lock().read_until(b'\n', &mut bytes).map_err(unreadable)?;
    let line = decode(&bytes);
    // No terminal shows piped lines, and the transcript would make no sense without them.
    if bytes.is_empty() || !io::stdin().is_terminal() {
        output::print(line.replace(char::is_control, ""));
    }
    Ok((!bytes.is_empty()).then(|| line.into_owned()))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read stdin: {cause}"))
}
