//! A file of settled first guesses, from which a search resumes.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use web_time::Instant;

use super::format::{self, Contents, Header, Line, Value};
use crate::search::lock::lock;
use crate::search::root::{Entry, Ledger};
use crate::search::shard::Shard;
use crate::{Error, ErrorKind, Position, Puzzle, Result, WordId};

/// A killed process loses no line. A machine that loses power may lose those of this long.
const SYNC_EVERY: Duration = Duration::from_secs(10);

/// A record of a long search: a line of JSON for each first guess that is settled.
///
/// The file is locked while this value lives. Lines are only ever added, so a crash or a full
/// disk can at worst tear the last one, which is then ignored.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    file: File,
    /// Each legal guess's place in alphabetical order, and what the file says of it.
    guesses: HashMap<WordId, (usize, Value)>,
    synced: Instant,
    /// A write failed, so that a further line might be joined to a torn one.
    failed: bool,
}

impl Journal {
    /// Opens the journal at `path`, or starts one. [`Search::run`](crate::search::Search::run) checks
    /// that it is a journal of the position being searched, and leaves any other file untouched.
    ///
    /// # Errors
    /// If the file cannot be opened, or another process is writing it.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        let fail = |error: io::Error| Error::io("open the journal", &path, &error);
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(fail)?;
        if !file.metadata().map_err(fail)?.is_file() {
            return Err(fail(io::Error::other("it is not an ordinary file")));
        }
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => fail(io::Error::other("another process is writing it")),
            TryLockError::Error(error) => fail(error),
        })?;
        let state = State { file, guesses: HashMap::new(), synced: Instant::now(), failed: false };
        Ok(Self { path, state: Mutex::new(state) })
    }

    /// Gives `ledger` what the journal knows, and readies the file for more.
    pub(in crate::search) fn resume(
        &self,
        position: &Position,
        shard: Shard,
        ledger: &mut Ledger,
    ) -> Result<()> {
        let state = &mut *lock(&self.state);
        let mut bytes = Vec::new();
        let read = state.file.rewind().and_then(|()| state.file.read_to_end(&mut bytes));
        read.map_err(|error| Error::io("read the journal", &self.path, &error))?;
        let Contents { header, lines, whole } = Contents::parse(&self.path, &bytes)?;

        let own = Header::new(position, shard);
        if let Some(difference) = header.as_ref().and_then(|header| header.difference(&own)) {
            let path = self.path.display();
            let message = format!(
                "{path} is the journal of another puzzle: {difference}; choose another file"
            );
            return Err(Error::bad_input(message));
        }
        let legal: Vec<_> = position.legal_guesses().collect();
        state.guesses = legal
            .iter()
            .zip(0..)
            .map(|(&guess, place)| (guess, (place, Value::default())))
            .collect();
        for (number, line) in lines {
            let wrong = |why: &str| {
                Error::bad_input(format!("{}, line {number}: {why}", self.path.display()))
            };
            let guess =
                legal.get(line.place).filter(|&&guess| position.puzzle().spell(guess) == line.word);
            let known = guess.and_then(|guess| state.guesses.get_mut(guess));
            let (_, value) =
                known.ok_or_else(|| wrong("that is not the guess in that place of the list"))?;
            *value = value
                .and(line.value())
                .ok_or_else(|| wrong("it conflicts with an earlier line"))?;
        }
        for index in 0..ledger.entries().len() {
            let guess = ledger.entries()[index].guess;
            let entered = state.guesses[&guess].1.enter(ledger, index);
            entered.map_err(|refuted| refuted.error(&self.path, position.puzzle().spell(guess)))?;
        }

        let opening = match header {
            None => format::to_line(&own),
            Some(_) if bytes[whole - 1] != b'\n' => "\n".to_owned(),
            Some(_) => String::new(),
        };
        state.failed = false;
        let file = &mut state.file;
        let trimmed = file.set_len(whole as u64).and_then(|()| file.seek(SeekFrom::End(0)));
        trimmed
            .and_then(|_| file.write_all(opening.as_bytes()))
            .map_err(|error| self.write_error(&error))
    }

    /// Adds what is proven about `entry`, if that is news.
    pub(in crate::search) fn record(&self, puzzle: &Puzzle, entry: &Entry) -> Result<()> {
        let state = &mut *lock(&self.state);
        let value = Value::of(entry);
        let news = state.guesses.get_mut(&entry.guess).filter(|(_, known)| value > *known);
        let Some((place, known)) = news else { return Ok(()) };
        *known = value;
        let line = format::to_line(&Line::new(
            puzzle.spell(entry.guess),
            *place,
            entry.is_candidate,
            value,
        ));
        let mut write = || {
            if state.failed {
                return Err(io::Error::other("an earlier line could not be written"));
            }
            state.file.write_all(line.as_bytes())?;
            if state.synced.elapsed() > SYNC_EVERY {
                state.synced = Instant::now();
                state.file.sync_data()?;
            }
            Ok(())
        };
        let written = write();
        state.failed = written.is_err();
        written.map_err(|error| self.write_error(&error))
    }

    fn write_error(&self, cause: &io::Error) -> Error {
        let error = Error::io("write the journal", &self.path, cause);
        Error::new(
            ErrorKind::Io,
            format!("{error}; what it holds is safe, and the same command resumes from it"),
        )
    }
}
