//! Opening a tree that anyone wrote, and holding it to a puzzle's rules.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::{Checker, DecisionTree, Rules, TreeFormat, json, leaderboard, replay, selby};
use super::{spell_reply, wrong_tree};
use crate::words::normalize;
use crate::{Error, ErrorKind, Position, Puzzle, Remedy, Reply, Result, WordId};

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
}

#[derive(Clone, Debug)]
enum Contents {
    Json(Box<json::Contents>),
    Csv(String),
    Selby(String),
}

/// A game as a file has it: its guesses, and the replies that it claims for them, if any.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub guesses: Vec<WordId>,
    pub replies: Vec<Reply>,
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
                Contents::Json(Box::new(contents.map_err(|error| locate(path, None, &error))?))
            }
            Ok(TreeFormat::Csv) => Contents::Csv(read_text(path)?),
            Ok(TreeFormat::Selby) => Contents::Selby(read_text(path)?),
            _ => {
                let why = "only a tree whose name ends in .json, .csv or .tree can be read";
                return Err(locate(path, None, &Error::bad_input(why)));
            }
        };
        let partial = matches!(&contents, Contents::Json(json) if json.rules.partial);
        Ok(Self { path: path.to_owned(), contents, partial })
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

    /// Replays every game from `position` by the plain rules. This proves what the tree costs,
    /// not that it is the best.
    ///
    /// # Errors
    /// [`ErrorKind::WrongTree`] at the first illegal guess, game over
    /// the cap, inconsistent branch or missing answer, and
    /// [`ErrorKind::BadInput`] if a line is malformed or the file's
    /// [`Rules`] name another game, other lists or other clues.
    pub fn verify(&self, position: &Position<'_>) -> Result<DecisionTree> {
        let (puzzle, clues) = (position.puzzle(), position.clues());
        let whole_file = |error| locate(&self.path, None, &error);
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
                check_cap(position, game)?;
                checker.add(game.to_vec(), line)
            };
            entry.and_then(add).map_err(|error| locate(&self.path, line, &error))?;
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
            let claims = [("total", json.total, tree.total()), ("worst", json.worst, tree.worst())];
            for (field, claim, truth) in claims {
                if let Some(claim) = claim.filter(|&claim| claim != truth) {
                    let message =
                        format!("\"{field}\" says {claim}, but the games make it {truth}");
                    return Err(wrong_tree(message));
                }
            }
        }
        Ok(tree)
    }
}

impl Entry {
    fn check_replies(&self, puzzle: &Puzzle) -> Result<()> {
        let mut turns = replay(puzzle, &self.guesses).zip(&self.replies);
        let Some((clue, &claim)) = turns.find(|&(clue, &claim)| clue.reply != claim) else {
            return Ok(());
        };
        Err(wrong_tree(format!(
            "inconsistent branch: \"{}\" stands under the reply {} to \"{}\", but gives {}",
            puzzle.spell(self.guesses[self.guesses.len() - 1]),
            spell_reply(puzzle, claim),
            puzzle.spell(clue.guess),
            spell_reply(puzzle, clue.reply),
        )))
    }
}

fn check_cap(position: &Position<'_>, game: &[WordId]) -> Result<()> {
    let (puzzle, length) = (position.puzzle(), position.clues().len() + game.len());
    match (puzzle.max_guesses(), game.last()) {
        (Some(cap), Some(&answer)) if length > cap as usize => Err(wrong_tree(format!(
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
            wrong_tree(format!("{cause}; if the tree starts after {clue}, give that clue"))
        }
        _ => wrong_tree(cause).with_remedy(Remedy::AllowPartial),
    }
}

/// Looks a guess up. A word outside the list is a wrong tree; anything else is a malformed one.
pub(super) fn read_guess(puzzle: &Puzzle, text: &str) -> Result<WordId> {
    let (own, length) = (normalize(text.trim()).chars().count(), puzzle.word_length());
    if own != length {
        let message = format!("expected a word of {length} letters, but found {:?}", excerpt(text));
        return Err(Error::bad_input(message));
    }
    puzzle.word(text).map_err(|error| wrong_tree(format!("illegal guess: {error}")))
}

/// As much of `text` as an error should quote.
pub(super) fn excerpt(text: &str) -> &str {
    const MOST: usize = 30;
    text.char_indices().nth(MOST).map_or(text, |(end, _)| &text[..end])
}

/// The lines that are neither blank nor a comment, each after its number.
fn lines(text: &str) -> impl Iterator<Item = (Option<usize>, &str)> {
    let numbered = (1..).map(Some).zip(text.lines());
    numbered.filter(|(_, line)| line.split_whitespace().next().is_some_and(|first| first != "#"))
}

/// The text of a file: Unicode if it has a byte order mark or is UTF-8, and else Windows-1252.
fn read_text(path: &Path) -> Result<String> {
    const MAX_BYTES: u64 = 1 << 30;
    let mut bytes = Vec::new();
    let size = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if size.map_err(|error| Error::io("read", path, &error))? as u64 > MAX_BYTES {
        let error = Error::new(ErrorKind::TooLarge, "the file is past the limit of 1 GiB");
        return Err(locate(path, None, &error));
    }
    let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, ..) = encoding.decode(&bytes);
    if text.contains('\0') {
        return Err(locate(path, None, &Error::bad_input("this is not text; save it as UTF-8")));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The same error, with its place in front.
fn locate(path: &Path, line: Option<usize>, error: &Error) -> Error {
    let line = line.map_or(String::new(), |line| format!(", line {line}"));
    error.clone().within(format_args!("{}{line}", path.display()))
}
