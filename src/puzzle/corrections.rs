//! The words that fit some clues, and the slips that would explain why no answer does.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Clue, Puzzle, WordId};
use crate::Reply;

impl Puzzle {
    /// The words of the guess list that fit `clues`, in order, be they answers or not.
    pub fn words_that_fit(&self, clues: &[Clue]) -> Vec<WordId> {
        let fits = |&word: &WordId| self.disagreements(clues, word).next().is_none();
        self.guesses().filter(fits).collect()
    }

    /// The ways to make some answer fit `clues` by changing one tile, or one reply by one jot.
    /// Each is the index of a clue and what it would become. Those that fit the most come first.
    ///
    /// ```
    /// use jottle::{Lists, Puzzle};
    /// let puzzle = Puzzle::builtin(Lists::Original).build()?;
    /// let clues = puzzle.parse_clues("crane.BBBYB.moist.BGGBG")?;
    /// let (index, clue) = puzzle.corrections(&clues)[0];
    /// assert_eq!((index, puzzle.spell_clue(clue).as_str()), (0, "crane=BBBGB"));
    /// # Ok::<(), jottle::Error>(())
    /// ```
    pub fn corrections(&self, clues: &[Clue]) -> Vec<(usize, Clue)> {
        let mut answers_that_fit = BTreeMap::<_, usize>::new();
        for answer in self.answers() {
            let mut disagreements = self.disagreements(clues, answer);
            if let (Some((index, reply)), None) = (disagreements.next(), disagreements.next())
                && (self.game.rule().is_slip)(clues[index].reply, reply)
            {
                *answers_that_fit.entry((index, reply)).or_default() += 1;
            }
        }
        let mut ranked: Vec<_> = answers_that_fit.into_iter().collect();
        ranked.sort_by_key(|&(_, answers)| Reverse(answers));
        // Another reply may have ended the game, or made a later guess illegal.
        let playable = |&(index, clue): &(usize, Clue)| {
            self.position(&[&clues[..index], &[clue], &clues[index + 1..]].concat()).is_ok()
        };
        (ranked.into_iter())
            .map(|((index, reply), _)| (index, Clue { reply, ..clues[index] }))
            .filter(playable)
            .collect()
    }

    /// The index of each clue that `word` does not fit, with the reply that it would have given.
    fn disagreements(&self, clues: &[Clue], word: WordId) -> impl Iterator<Item = (usize, Reply)> {
        let replies = clues.iter().map(move |clue| self.reply(clue.guess, word)).enumerate();
        replies.filter(|&(index, reply)| reply != clues[index].reply)
    }
}
