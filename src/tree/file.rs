//! Opening a tree that anyone wrote, and holding it to a puzzle's rules.

use std::io;
use std::path::{Path, PathBuf};

use super::branch::replay;
use super::checker::Checker;
use super::entry::{Entry, read_guess};
use super::{DecisionTree, Rules, TreeFormat, json, leaderboard, selby};
use crate::{Error, ErrorKind, Position, Puzzle, Remedy, Result, WordId, store};

/// A `.json`, `.csv` or `.tree` file that has yet to be checked.
///
/// ```no_run
/// use jottle::tree::TreeFile;
/// use jottle::{Lists, Puzzle};
/// let puzzle = Puzzle::builtin(Lists::Original).build()?;
/// let tree = TreeFile::open("salet.tree")?.verify(&puzzle.start())?;
/// println!("{} guesses in all", tree.total());
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TreeFile {
    path: PathBuf,
    contents: Contents,
    partial: bool,
    allows_losses: bool,
}

#[derive(Clone, Debug)]
enum Contents {
    Json(Box<json::Contents>),
    Csv(String),
    Selby(String),
}

impl TreeFile {
    /// Reads a file in the format that its extension names.
    ///
    /// # Errors
    /// If the file cannot be read, is not text, is malformed JSON, or has a format that is only
    /// written.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let contents = match TreeFormat::from_path(path) {
            Ok(TreeFormat::Json) => {
                let contents = json::read(&read_text(path)?);
                Contents::Json(Box::new(contents.map_err(|error| locate(path, None, error))?))
            }
            Ok(TreeFormat::Csv) => Contents::Csv(read_text(path)?),
            Ok(TreeFormat::Selby) => Contents::Selby(read_text(path)?),
            _ => {
                let why = "only a tree whose name ends in .json, .csv or .tree can be read";
                return Err(locate(path, None, Error::bad_input(why)));
            }
        };
        let partial = matches!(&contents, Contents::Json(json) if json.rules.partial);
        Ok(Self { path: path.to_owned(), contents, partial, allows_losses: false })
    }

    /// What the tree says that it was made for. Only the JSON form says.
    pub fn rules(&self) -> Option<&Rules> {
        match &self.contents {
            Contents::Json(json) => Some(&json.rules),
            _ => None,
        }
    }

    /// Accepts a tree that leaves out some candidates.
    #[must_use]
    pub fn allow_partial(self) -> Self {
        Self { partial: true, ..self }
    }

    /// Accepts games that run past the cap.
    #[must_use]
    pub fn allow_losses(self) -> Self {
        Self { allows_losses: true, ..self }
    }

    /// Replays every game from `position` by the plain rules. This proves what the tree costs,
    /// not that it is the best.
    ///
    /// # Errors
    /// [`ErrorKind::WrongTree`] at the first illegal guess, game over
    /// the cap, inconsistent branch or missing answer, and
    /// [`ErrorKind::BadInput`] if a line is malformed or the file's
    /// [`Rules`] name another game, other lists, other weights or other clues.
    pub fn verify(&self, position: &Position<'_>) -> Result<DecisionTree> {
        let (puzzle, clues) = (position.puzzle(), position.clues());
        let whole_file = |error| locate(&self.path, None, error);
        position.check_unfinished()?;
        self.rules().map_or(Ok(()), |rules| rules.check(position)).map_err(whole_file)?;

        // The text forms may spell out the guesses that lead to the root.
        let opening: Vec<_> = match self.contents {
            Contents::Json(_) => Vec::new(),
            _ => clues.iter().map(|clue| clue.guess).collect(),
        };
        let mut checker = Checker::new(position);
        for (line, entry) in self.entries(puzzle) {
            let add = |entry: Entry| {
                entry.check_replies(puzzle)?;
                let rest = entry.guesses.strip_prefix(&opening[..]).filter(|rest| !rest.is_empty());
                let game = rest.unwrap_or(&entry.guesses);
                if !self.allows_losses {
                    check_cap(position, game)?;
                }
                checker.add(game.to_vec(), line)
            };
            entry.and_then(add).map_err(|error| locate(&self.path, line, error))?;
        }
        self.conclude(puzzle, checker).map_err(whole_file)
    }

    /// The file's games, each after its line if that is known.
    fn entries<'a>(
        &'a self,
        puzzle: &'a Puzzle,
    ) -> Box<dyn Iterator<Item = (Option<usize>, Result<Entry>)> + 'a> {
        match &self.contents {
            Contents::Json(json) => Box::new(json.games.iter().map(|(line, words)| {
                let guesses: Result<_> = words.iter().map(|w| read_guess(puzzle, w)).collect();
                (*line, guesses.map(|guesses| Entry { guesses, replies: Vec::new() }))
            })),
            Contents::Csv(text) => Box::new(
                lines(text)
                    .map(|(number, line)| (number, leaderboard::read(puzzle, line)))
                    .filter(|(_, entry)| !entry.as_ref().is_ok_and(|e| e.guesses.is_empty())),
            ),
            Contents::Selby(text) => {
                let mut reader = selby::Reader::default();
                Box::new(lines(text).map(move |(number, line)| (number, reader.read(puzzle, line))))
            }
        }
    }

    /// The checks that need every game.
    fn conclude(&self, puzzle: &Puzzle, checker: Checker<'_>) -> Result<DecisionTree> {
        let missing: Vec<_> = checker.missing().collect();
        let tree = checker.finish().map_err(|_| Error::bad_input("the file has no games"))?;
        if !missing.is_empty() && !self.partial {
            return Err(missing_answers(puzzle, &tree, &missing));
        }
        if let Contents::Json(json) = &self.contents {
            let is_weighted = json.rules.identity.weights_fingerprint.is_some();
            let total = if is_weighted { tree.weighted_total(puzzle) } else { tree.total().into() };
            let claims = [
                ("total", json.total, total),
                ("worst", json.worst.map(u64::from), tree.worst().into()),
            ];
            for (field, claim, truth) in claims {
                if let Some(claim) = claim.filter(|&claim| claim != truth) {
                    let message =
                        format!("\"{field}\" says {claim}, but the games make it {truth}");
                    return Err(Error::wrong_tree(message));
                }
            }
        }
        Ok(tree)
    }
}

fn check_cap(position: &Position<'_>, game: &[WordId]) -> Result<()> {
    let (puzzle, length) = (position.puzzle(), position.clues().len() + game.len());
    match (puzzle.max_guesses(), game.last()) {
        (Some(cap), Some(&answer)) if length > cap as usize => Err(Error::wrong_tree(format!(
            "the game for \"{}\" takes {length} guesses, and the cap is {cap}",
            puzzle.spell(answer)
        ))
        .with_remedy(Remedy::SetAnotherCap)),
        _ => Ok(()),
    }
}

fn missing_answers(puzzle: &Puzzle, tree: &DecisionTree, missing: &[WordId]) -> Error {
    let others = match missing.len() - 1 {
        0 => String::new(),
        others => format!(" and {others} more"),
    };
    // A tree from a later position gives itself away: all its games start with the same clue.
    let mut first_clues = tree.games().filter_map(|game| replay(puzzle, game).next());
    let cause = format!("missing answer: no game for \"{}\"{others}", puzzle.spell(missing[0]));
    match first_clues.next() {
        Some(clue) if !clue.reply.is_win() && first_clues.all(|other| other == clue) => {
            let clue = puzzle.spell_clue(clue);
            Error::wrong_tree(format!("{cause}; if the tree starts after {clue}, give that clue"))
        }
        _ => Error::wrong_tree(cause).with_remedy(Remedy::AllowPartial),
    }
}

/// The lines that are neither blank nor a comment, each after its number.
fn lines(text: &str) -> impl Iterator<Item = (Option<usize>, &str)> {
    let numbered = (1..).map(Some).zip(text.lines());
    numbered.filter(|(_, line)| line.split_whitespace().next().is_some_and(|first| first != "#"))
}

fn read_text(path: &Path) -> Result<String> {
    const MAX_BYTES: u64 = 1 << 30;
    let bytes = store::read_file(path, MAX_BYTES).map_err(|error| {
        if error.kind() != io::ErrorKind::FileTooLarge {
            return Error::io("read", path, &error);
        }
        locate(path, None, Error::new(ErrorKind::TooLarge, "the file is past the limit of 1 GiB"))
    })?;
    let text = store::decode(&bytes);
    if text.contains('\0') {
        return Err(locate(path, None, Error::bad_input("this is not text; save it as UTF-8")));
    }
    Ok(text.into_owned())
}

/// The same error, with its place in front.
fn locate(path: &Path, line: Option<usize>, error: Error) -> Error {
    let line = line.map_or(String::new(), |line| format!(", line {line}"));
    error.within(format_args!("{}{line}", path.display()))
}
