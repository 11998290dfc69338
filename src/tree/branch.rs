//! A tree as its ways from the root to each leaf.

use super::DecisionTree;
use crate::{Clue, Puzzle, WordId};

/// A way from the first turn of a game to a leaf.
pub(super) struct Branch {
    pub turns: Vec<Clue>,
    /// The turn at which the branch before it has the same guess but another reply.
    pub fork: Option<usize>,
}

impl DecisionTree {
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

fn shared_turns(a: &[Clue], b: &[Clue]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// The clue that each guess of a game gives, by the plain scorer.
pub(super) fn replay<'a>(
    puzzle: &'a Puzzle,
    game: &'a [WordId],
) -> impl Iterator<Item = Clue> + 'a {
    game.iter().map(|&guess| Clue { guess, reply: puzzle.reply(guess, game[game.len() - 1]) })
}
