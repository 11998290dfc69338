//! Opening a tree that anyone wrote, and holding it to a puzzle's rules.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::checker::{Checker, ClaimedGame};
use super::decision_tree::{DecisionTree, replay};
use super::json::{self, JsonTree, RecordedPuzzle};
use super::nested::{self, Leaf};
use super::render::TreeFormat;
use super::{columns, lines};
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
    contents: TreeContents,
    partial: bool,
    allows_losses: bool,
}

impl TreeFile {
    /// Reads the `text` of a file that messages call `path`. Its form is told by what it holds.
    ///
    /// # Errors
    /// If it is malformed JSON, or has a format that is only written.
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
        let name = if is_gzipped { path.with_extension("") } else { path.to_owned() };
        let contents = TreeContents::read(text, TreeFormat::from_path(&name).ok());
        let contents = contents.map_err(|error| locate(path, None, error))?;
        let partial = matches!(&contents, TreeContents::Json(json) if json.recorded.partial);
        Ok(Self { path: path.to_owned(), contents, partial, allows_losses: false })
    }

    /// The puzzle that the tree says it was made for. Only jottle's JSON records one.
    pub fn recorded(&self) -> Option<&RecordedPuzzle> {
        match &self.contents {
            TreeContents::Json(json) => Some(&json.recorded),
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
    /// [`WrongTree`](crate::ErrorKind::WrongTree) at the first illegal guess or inconsistent branch
    /// and, unless they are allowed, at a game over the cap or a missing answer.
    /// [`BadInput`](crate::ErrorKind::BadInput) if a line is malformed, or the file's
    /// [`RecordedPuzzle`] has another game, other lists, other weights or other clues.
    pub fn verify(&self, position: &Position<'_>) -> Result<DecisionTree> {
        let (puzzle, clues) = (position.puzzle(), position.clues());
        let whole_file = |error| locate(&self.path, None, error);
        position.check_unfinished()?;
        self.recorded().map_or(Ok(()), |recorded| recorded.check(position)).map_err(whole_file)?;

        // The other forms may spell out the guesses that lead to the root.
        let opening: Vec<_> = match self.contents {
            TreeContents::Json(_) => Vec::new(),
            _ => clues.iter().map(|clue| clue.guess).collect(),
        };
        if let TreeContents::Lines(text) = &self.contents {
            lines::check_form(puzzle, text).map_err(whole_file)?;
        }
        let mut checker = Checker::new(position);
        for (line, claimed) in self.contents.games(position) {
            let add = |claimed: ClaimedGame| {
                claimed.check_replies(puzzle)?;
                let rest =
                    claimed.guesses.strip_prefix(&opening[..]).filter(|rest| !rest.is_empty());
                let game = rest.unwrap_or(&claimed.guesses);
                if !self.allows_losses {
                    check_cap(position, game)?;
                }
                checker.add(game.to_vec(), line)
            };
            claimed.and_then(add).map_err(|error| locate(&self.path, line, error))?;
        }
        self.conclude(puzzle, checker).map_err(whole_file)
    }

    /// Adds a remedy to the `error` that [`Self::verify`] gave at `position`, if the tree would
    /// pass on some of the built-in lists.
    pub(crate) fn name_fitting_lists(&self, error: Error, position: &Position<'_>) -> Error {
        let given = position.puzzle();
        let clues = given.spell_clues(position.clues());
        let fits = |builder: PuzzleBuilder| -> Result<DecisionTree> {
            let puzzle = builder
                .game(given.game())
                .mode(given.mode())
                .max_guesses(given.max_guesses())
                .build()?;
            let clues = self.recorded().map_or(&clues, |recorded| &recorded.clues);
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
        if let TreeContents::Json(json) = &self.contents {
            // A tree that was made without weights may be judged by some, but its total has none.
            let total = match json.recorded.identity.weights_fingerprint {
                Some(_) => tree.total(),
                None => tree.games().map(|game| game.len() as u64).sum(),
            };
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

/// What a file holds, in one of the forms that can be read.
#[derive(Clone, Debug)]
enum TreeContents {
    Json(Box<JsonTree>),
    Nested(Vec<Leaf>),
    /// The leaderboards' form or Selby's. It takes the puzzle to tell them apart, since a word may
    /// look like a reply.
    Lines(String),
}

impl TreeContents {
    /// Tells the form by what `text` holds. The format that the file's extension has `named`
    /// matters only for text that starts like JSON but is not, since a word may begin with `{`.
    fn read(text: String, named: Option<TreeFormat>) -> Result<Self> {
        #[derive(Deserialize)]
        struct FormatField {
            format: Option<Value>,
        }
        let start = text.trim_start();
        // Some solvers write a script, as in `export default {...};`.
        let braced = text.find('{').zip(text.rfind('}')).and_then(|(from, to)| text.get(from..=to));
        let labelled = braced
            .filter(|json| json.contains("\":"))
            .and_then(|json| Some((json, serde_json::from_str(json).ok()?)));
        match labelled {
            Some((_, FormatField { format: Some(Value::String(_)) })) => {
                Ok(Self::Json(json::read(&text)?.into()))
            }
            Some((json, _)) => {
                let json = serde_json::from_str(json).map_err(|error| {
                    Error::bad_input(format!("not a tree that can be read: {error}"))
                })?;
                nested::read(&json).map(Self::Nested)
            }
            None if matches!(named, Some(TreeFormat::Csv | TreeFormat::Selby)) => {
                Ok(Self::Lines(columns::only_guesses(text)))
            }
            None if start.starts_with(['{', '[']) => Ok(Self::Json(json::read(&text)?.into())),
            None if start.starts_with("digraph ") || start.starts_with("<!") => {
                Err(Error::bad_input(
                    "a graph or a page cannot be read back; write the tree as .json, .csv or .tree",
                ))
            }
            None => Ok(Self::Lines(columns::only_guesses(text))),
        }
    }

    /// The games, each with the number of its line if that is known.
    fn games<'a>(
        &'a self,
        position: &'a Position,
    ) -> Box<dyn Iterator<Item = (Option<usize>, Result<ClaimedGame>)> + 'a> {
        let puzzle = position.puzzle();
        match self {
            Self::Json(json) => Box::new(
                json.games.iter().map(|(line, words)| (*line, ClaimedGame::of(puzzle, words))),
            ),
            Self::Nested(leaves) => {
                Box::new(nested::games(leaves, position).map(|game| (None, game)))
            }
            Self::Lines(text) => {
                Box::new(lines::read(puzzle, text).map(|(line, game)| (Some(line), game)))
            }
        }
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

/// Puts the file and the line in front of an error.
fn locate(path: &Path, line: Option<usize>, error: Error) -> Error {
    let line = line.map_or(String::new(), |line| format!(", line {line}"));
    error.within(format_args!("{}{line}", path.display()))
}
