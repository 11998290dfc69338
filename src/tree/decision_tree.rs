//! A strategy written out in full, and what it costs.

use crate::puzzle::Identity;
use crate::{Clue, Puzzle, WordId};

/// The guess that a strategy makes after each reply, from one position on.
///
/// It is stored as a list of games, one for each answer, so that even a very deep tree can be
/// walked without recursion.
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
    /// The games, in the order of their answers. There is at least one, and none is empty.
    pub(super) games: Vec<Vec<WordId>>,
    pub(super) total: u64,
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

    /// The guesses of all games together, from the root on.
    ///
    /// If the puzzle has [`Weights`](crate::Weights), each game's guesses are multiplied by the
    /// weight of its answer. If those are all 0, each game counts once.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The guesses of the longest game, from the root on.
    pub fn worst(&self) -> u32 {
        self.games().map(|game| game.len() as u32).fold(0, u32::max)
    }

    /// Each game with its replies, starting clues first, in the order of a depth-first walk.
    pub(super) fn branches(&self, puzzle: &Puzzle) -> Vec<Branch> {
        let whole = |game| self.clues.iter().copied().chain(replay(puzzle, game)).collect();
        let mut games: Vec<Vec<Clue>> = self.games().map(whole).collect();
        // Shorter spellings go first so that Jotto's replies run 0 to 11, and then the win.
        let rank = |clue: &Clue| {
            let reply = clue.reply.spell();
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

/// A path from the first turn of a game to a leaf.
pub(super) struct Branch {
    pub turns: Vec<Clue>,
    /// The turn at which this branch leaves the one before it: both make the same guess there, but
    /// get different replies. The first branch has none.
    pub fork: Option<usize>,
}

fn shared_turns(a: &[Clue], b: &[Clue]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Plays a game again with the plain scorer, and gives the clue of each guess.
pub(super) fn replay<'a>(
    puzzle: &'a Puzzle,
    game: &'a [WordId],
) -> impl Iterator<Item = Clue> + 'a {
    game.iter().map(|&guess| Clue { guess, reply: puzzle.reply(guess, game[game.len() - 1]) })
}
