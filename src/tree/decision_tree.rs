//! A strategy written out in full, and what it costs.

use std::collections::BTreeMap;

use crate::puzzle::Identity;
use crate::{Clue, Puzzle, WordId};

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
    pub(super) identity: Identity,
    pub(super) clues: Vec<Clue>,
    /// At least one game, none of them empty, in the order of their answers.
    pub(super) games: Vec<Vec<WordId>>,
    /// Whether some candidate has no game.
    pub(super) partial: bool,
}

impl DecisionTree {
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

    /// The guesses of all games together, from the root on. Each game counts once, whatever its
    /// weight.
    pub fn total(&self) -> u64 {
        self.lengths().map(u64::from).sum()
    }

    /// As [`Self::total`], with each game's guesses times the weight that `puzzle` gives it.
    /// If they all weigh 0, each counts once.
    pub fn weighted_total(&self, puzzle: &Puzzle) -> u64 {
        let answers = self.games().map(|game| game[game.len() - 1]);
        let Some(weights) = puzzle.weights_of(answers) else { return self.total() };
        self.lengths()
            .zip(weights)
            .map(|(turns, weight)| u64::from(turns) * u64::from(weight))
            .sum()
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

    fn lengths(&self) -> impl Iterator<Item = u32> {
        self.games.iter().map(|game| game.len() as u32)
    }
}
