//! A conversation: line editing and history on a terminal, plain lines from a pipe.

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result};
use jottle::session::Wait;
use jottle::session::lines::{Dialogue, Need, Pondering, Speech};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};
use textwrap::WordSplitter;

use crate::exit::Exit;
use crate::{interrupt, output, progress, remedies, terminal, tiles};

/// The columns that text is wrapped to.
const WIDTH: usize = 79;

pub struct Console {
    editor: Option<DefaultEditor>,
}

impl Console {
    pub fn open() -> Result<Self> {
        // Without bracketed paste, lines that are pasted together come one by one, as if typed.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let is_terminal = io::stdin().is_terminal() && output::is_terminal();
        Ok(Self { editor: is_terminal.then(|| DefaultEditor::with_config(config)).transpose()? })
    }

    /// Carries a dialogue on to its end.
    pub fn converse(&mut self, dialogue: &mut impl Dialogue) -> Result<()> {
        loop {
            show(dialogue)?;
            match dialogue.need() {
                Need::Line(prompt) => match self.ask_while(dialogue.pondering(), &prompt)? {
                    Some(line) => dialogue.hear(&line),
                    None => dialogue.leave(),
                },
                Need::Thought(wait) => think(wait, || dialogue.think())?,
                Need::Nothing => return Ok(()),
            }
        }
    }

    /// As [`Self::ask`], with a search that goes on until the line comes. On a terminal its result
    /// appears above the prompt.
    fn ask_while(&mut self, pondering: Option<Pondering>, prompt: &str) -> Result<Option<String>> {
        let Some(pondering) = pondering else { return self.ask(prompt) };
        let printer = self.editor.as_mut().and_then(|editor| editor.create_external_printer().ok());
        let say = |news: String| {
            // News that cannot be shown is in the cache all the same.
            let _ = printer.map(|mut printer| printer.print(wrapped(&news) + "\n"));
        };
        let has_line = AtomicBool::new(false);
        thread::scope(|scope| {
            // Without a thread, the quick pick just stands.
            let _ = thread::Builder::new().spawn_scoped(scope, || pondering.run(&has_line, say));
            let line = self.ask(prompt);
            has_line.store(true, Relaxed);
            line
        })
    }

    /// The next line that is not blank, trimmed, or `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        loop {
            let edit = |editor: &mut DefaultEditor| terminal::while_raw(|| editor.readline(prompt));
            let line = match self.editor.as_mut().map(edit) {
                None => read_plainly(prompt)?,
                Some(Err(ReadlineError::Eof)) => None,
                Some(Err(ReadlineError::Interrupted)) => interrupt::end(Exit::Interrupted),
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
    let line = jottle::decode(&bytes);
    // No terminal shows piped lines, and the transcript would make no sense without them.
    if bytes.is_empty() || !io::stdin().is_terminal() {
        output::print(line.replace(char::is_control, ""))?;
    }
    Ok((!bytes.is_empty()).then(|| line.into_owned()))
}

/// Prints what a dialogue has said.
pub fn show(dialogue: &mut impl Dialogue) -> Result<()> {
    for speech in dialogue.take_speech() {
        match speech {
            Speech::Text(text) => say(&remedies::word(&text))?,
            Speech::Row(row) => output::print(tiles::draw(&row))?,
            Speech::Sheet(rounds) => output::print(tiles::draw_sheet(&rounds))?,
            Speech::Refusal(reason) => say(&format!("Not taken: {}", remedies::word(&reason)))?,
            Speech::HelpIsHidden => say("Not taken: --bare hides all help")?,
        }
    }
    Ok(())
}

/// Prints plain text, with long lines wrapped at spaces.
pub fn say(text: &str) -> Result<()> {
    output::print(wrapped(text))
}

fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).break_words(false);
    textwrap::fill(text, options.word_splitter(WordSplitter::NoHyphenation))
}

/// Runs a search behind a spinner. One of a new opening is long enough to need a note too.
///
/// It may write to the cache, so a signal ends the program only once it has heeded the interrupt.
pub fn think<T>(wait: Wait, work: impl FnOnce() -> T) -> T {
    if wait == Wait::NewOpening {
        output::note("searching for the best opener, for up to a minute; a cache keeps it");
    }
    let _spinner = (wait != Wait::Brief).then(progress::thinking);
    let hold = interrupt::hold();
    let result = work();
    drop(hold);
    if interrupt::has_come() {
        interrupt::end(Exit::Interrupted);
    }
    result
}
