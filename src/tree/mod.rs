//! Decision trees: a strategy written out in full, so that anyone can follow it or check it.

mod checker;
mod dot;
mod file;
mod format;
mod html;
mod json;
mod leaderboard;
mod selby;

use std::collections::BTreeMap;

pub use file::TreeFile;
pub use format::TreeFormat;
pub use json::Rules;

use crate::puzzle::Identity;
use crate::{Clue, Error, Game, Position, Puzzle, Reply, Result, WordId};
use checker::Checker;

/// What a strategy guesses after each reply, from one position on.
///
/// It is held as one game for each answer, so no depth of tree needs recursion.
///
/// ```
/// use jottle::tree::{DecisionTree, TreeFormat};
/// use jottle::{Puzzle, WordList};
/// let puzzle = Puzzle::builder(WordList::new(["crane", "crate"])?).build()?;
/// let (crane, crate_) = (puzzle.word("crane")?, puzzle.word("crate")?);
/// let tree = DecisionTree::from_games(&puzzle.start(), [vec![crane], vec![crane, crate_]])?;
/// assert_eq!((tree.total(), tree.worst()), (3, 2));
/// assert_eq!(tree.render(&puzzle, TreeFormat::Csv), "crane\ncrane,crate\n");
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecisionTree {
    identity: Identity,
    clues: Vec<Clue>,
    /// At least one game, none of them empty, in the order of their answers.
    games: Vec<Vec<WordId>>,
    /// Whether some candidate has no game.
    partial: bool,
}

impl DecisionTree {
    /// Joins games into a tree. A game is the guesses from `position` on, the last being its
    /// answer. Games may run past the cap, and need not cover every candidate. A game that is
    /// given twice counts once.
    ///
    /// # Errors
    /// [`ErrorKind::WrongTree`](crate::ErrorKind::WrongTree) if there is no game, a game breaks
    /// the rules, or two games answer the same replies with different guesses.
    pub fn from_games(
        position: &Position<'_>,
        games: impl IntoIterator<Item = Vec<WordId>>,
    ) -> Result<Self> {
        let mut checker = Checker::new(position);
        for game in games {
            checker.add(game, None)?;
        }
        checker.finish()
    }

    /// The clues that lead to the tree's root.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The guess at the root.
    pub fn first_guess(&self) -> WordId {
        self.games[0][0]
    }

    /// Each answer's guesses from the root on, in alphabetical order of the answers.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &[WordId]> {
        self.games.iter().map(Vec::as_slice)
    }

    /// The guesses of all games together, from the root on.
    pub fn total(&self) -> u32 {
        self.lengths().fold(0, u32::saturating_add)
    }

    /// The guesses of the longest game, from the root on.
    pub fn worst(&self) -> u32 {
        self.lengths().fold(0, u32::max)
    }

    /// How many games take each number of guesses.
    pub fn histogram(&self) -> BTreeMap<u32, u32> {
        let mut histogram = BTreeMap::new();
        self.lengths().for_each(|length| *histogram.entry(length).or_default() += 1);
        histogram
    }

    /// The contents of a file that holds the tree. `puzzle` must be the one that it was made for.
    pub fn render(&self, puzzle: &Puzzle, format: TreeFormat) -> String {
        match format {
            TreeFormat::Json => json::write(self, puzzle),
            TreeFormat::Csv => leaderboard::write(self, puzzle),
            TreeFormat::Selby => selby::write(self, puzzle),
            TreeFormat::Dot => dot::write(self, puzzle),
            TreeFormat::Html => html::write(self, puzzle),
        }
    }

    fn lengths(&self) -> impl Iterator<Item = u32> {
        self.games.iter().map(|game| game.len() as u32)
    }

    /// Each game with its replies, starting clues first, in the order of a depth-first walk.
    fn branches(&self, puzzle: &Puzzle) -> Vec<Branch> {
        let whole = |game| self.clues.iter().copied().chain(replay(puzzle, game)).collect();
        let mut games: Vec<Vec<Clue>> = self.games().map(whole).collect();
        // Shorter spellings go first so that Jotto's replies run 0 to 11, and then the win.
        let rank = |clue: &Clue| {
            let reply = spell_reply(puzzle, clue.reply);
            (reply.len(), reply)
        };
        games.sort_by(|a, b| {
            let fork = shared_turns(a, b);
            a.get(fork).map(rank).cmp(&b.get(fork).map(rank))
        });
        let mut branches: Vec<Branch> = Vec::new();
        for turns in games {
            let fork = branches.last().map(|previous| shared_turns(&previous.turns, &turns));
            branches.push(Branch { turns, fork });
        }
        branches
    }
}

/// A way from the first turn of a game to a leaf.
struct Branch {
    turns: Vec<Clue>,
    /// The turn at which the branch before it has the same guess but another reply.
    fork: Option<usize>,
}

fn shared_turns(a: &[Clue], b: &[Clue]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// The clue that each guess of a game gives, by the plain scorer.
fn replay<'a>(puzzle: &'a Puzzle, game: &'a [WordId]) -> impl Iterator<Item = Clue> + 'a {
    game.iter().map(|&guess| Clue { guess, reply: puzzle.reply(guess, game[game.len() - 1]) })
}

/// A reply as a clue spells it, so that Jotto's win differs from an anagram.
fn spell_reply(puzzle: &Puzzle, reply: Reply) -> String {
    match puzzle.game() {
        Game::Jotto if reply.is_win() => "win".to_owned(),
        _ => reply.to_string(),
    }
}

fn wrong_tree(message: impl Into<String>) -> Error {
    Error::new(crate::ErrorKind::WrongTree, message)
}
