//! Opening a tree that anyone wrote, and holding it to a puzzle's rules.

use std::path::{Path, PathBuf};

use super::branch::replay;
use super::checker::Checker;
use super::contents::Contents;
use super::entry::Entry;
use super::{DecisionTree, Rules, TreeFormat};
use crate::{Error, Lists, Position, Puzzle, PuzzleBuilder, Result, WordId};

/// A tree that has yet to be checked: in jottle's JSON, other solvers' nested JSON, the
/// leaderboards' form or Selby's.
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

impl TreeFile {
    /// Reads the `text` of a file that messages call `path`. Its form is told by what it holds.
    ///
    /// # Errors
    /// If it is malformed JSON, or has a format that is only written.
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let contents = Contents::read(text, TreeFormat::from_path(path).ok());
        let contents = contents.map_err(|error| locate(path, None, error))?;
        let partial = matches!(&contents, Contents::Json(json) if json.rules.partial);
        Ok(Self { path: path.to_owned(), contents, partial, allows_losses: false })
    }

    /// What the tree says that it was made for. Only jottle's JSON says.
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
    /// [`ErrorKind::WrongTree`] at the first illegal guess or inconsistent branch and, unless they
    /// are allowed, at a game over the cap or a missing answer. [`ErrorKind::BadInput`] if a line
    /// is malformed or the file's [`Rules`] name another game, other lists, other weights or other
    /// clues.
    pub fn verify(&self, position: &Position<'_>) -> Result<DecisionTree> {
        let (puzzle, clues) = (position.puzzle(), position.clues());
        let whole_file = |error| locate(&self.path, None, error);
        position.check_unfinished()?;
        self.rules().map_or(Ok(()), |rules| rules.check(position)).map_err(whole_file)?;

        // The other forms may spell out the guesses that lead to the root.
        let opening: Vec<_> = match self.contents {
            Contents::Json(_) => Vec::new(),
            _ => clues.iter().map(|clue| clue.guess).collect(),
        };
        let mut checker = Checker::new(position);
        for (line, entry) in self.contents.entries(position) {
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

    /// The `error` of [`Self::verify`] at `position`, with the built-in lists that the tree fits.
    #[doc(hidden)]
    pub fn name_fitting_lists(&self, error: Error, position: &Position<'_>) -> Error {
        let given = position.puzzle();
        let clues = given.spell_clues(position.clues());
        let fits = |builder: PuzzleBuilder| -> Result<DecisionTree> {
            let puzzle = builder
                .game(given.game())
                .mode(given.mode())
                .max_guesses(given.max_guesses())
                .build()?;
            let clues = self.rules().map_or(&clues, |rules| &rules.clues);
            let clues: Result<Vec<_>> = clues.iter().map(|clue| puzzle.parse_clues(clue)).collect();
            self.verify(&puzzle.position(&clues?.concat())?)
        };
        let mut fitting = Vec::new();
        for &lists in Lists::ALL {
            let builder = Puzzle::builtin(lists);
            if fits(builder.clone()).is_ok() {
                fitting.push(format!("--lists={lists}"));
            } else if fits(builder.all_answers()).is_ok() {
                fitting.push(format!("--lists={lists} --answers=all"));
            }
        }
        if fitting.is_empty() {
            return error;
        }
        error.with_remedy(&format!("the tree fits {}", fitting.join(" or ")))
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
        .with_remedy("--max-guesses sets another, and --allow-losses=true counts it as lost")),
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
        _ => Error::wrong_tree(cause)
            .with_remedy("check the lists and clues, or give --partial=true"),
    }
}

/// The same error, with its place in front.
fn locate(path: &Path, line: Option<usize>, error: Error) -> Error {
    let line = line.map_or(String::new(), |line| format!(", line {line}"));
    error.within(format_args!("{}{line}", path.display()))
}
