//! A conversation: line editing and history on a terminal, plain lines from a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};

use anyhow::{Context, Result};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::{Exit, output, progress};

/// The columns that text is wrapped to.
const WIDTH: usize = 79;

pub struct Console {
    editor: Option<DefaultEditor>,
}

impl Console {
    /// Opens the conversation. From here on, Ctrl-C ends the program.
    pub fn open() -> Result<Self> {
        exit_on_interrupt()?;
        let config = Config::builder().auto_add_history(true).build();
        let is_terminal = io::stdin().is_terminal() && output::is_terminal();
        Ok(Self { editor: is_terminal.then(|| DefaultEditor::with_config(config)).transpose()? })
    }

    /// The next line that is not blank, trimmed, or `None` at the end of input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        loop {
            let line = match self.editor.as_mut().map(|editor| editor.readline(prompt)) {
                None => read_plainly(prompt)?,
                Some(Err(ReadlineError::Eof)) => None,
                Some(Err(ReadlineError::Interrupted)) => exit_interrupted(),
                // Bytes that are not UTF-8 are a slip like any other.
                Some(Err(ReadlineError::Io(error)))
                    if error.kind() == io::ErrorKind::InvalidData =>
                {
                    continue;
                }
                Some(line) => Some(line?),
            };
            match line.as_deref().map(|line| line.trim_start_matches('\u{feff}').trim()) {
                Some("") => {}
                line => return Ok(line.map(str::to_owned)),
            }
        }
    }
}

fn read_plainly(prompt: &str) -> Result<Option<String>> {
    let mut stdout = io::stdout();
    write!(stdout, "{prompt}")?;
    stdout.flush()?;
    let mut bytes = Vec::new();
    io::stdin().lock().read_until(b'\n', &mut bytes).context("cannot read stdin")?;
    let line = String::from_utf8_lossy(&bytes);
    // No terminal shows piped lines, and the transcript would make no sense without them.
    if bytes.is_empty() || !io::stdin().is_terminal() {
        output::print(line.replace(char::is_control, ""))?;
    }
    Ok((!bytes.is_empty()).then(|| line.into_owned()))
}

/// Makes Ctrl-C end the program at once. A game has nothing to save.
pub fn exit_on_interrupt() -> Result<()> {
    ctrlc::set_handler(|| exit_interrupted()).context("cannot listen for Ctrl-C")
}

fn exit_interrupted() -> ! {
    // Suspending keeps a spinner from drawing over the prompt of the shell.
    progress::suspend(|| std::process::exit(Exit::Interrupted as i32))
}

/// Prints plain text, with long lines wrapped.
pub fn say(text: impl Display) -> Result<()> {
    output::print(text.to_string().lines().map(wrap).collect::<Vec<_>>().join("\n"))
}

/// Says why a line was not taken. The game goes on.
pub fn object(reason: impl Display) -> Result<()> {
    say(format_args!("Not taken: {reason}"))
}

fn wrap(line: &str) -> String {
    let (mut wrapped, mut column) = (String::new(), 0);
    for word in line.split_inclusive(' ') {
        if column > 0 && column + word.trim_end().chars().count() > WIDTH {
            wrapped.truncate(wrapped.trim_end().len());
            wrapped.push('\n');
            column = 0;
        }
        wrapped.push_str(word);
        column += word.chars().count();
    }
    wrapped
}
