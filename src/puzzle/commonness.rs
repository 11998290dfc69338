//! How common a puzzle's words are.

use super::{Puzzle, Ties, WordId};
use crate::wording::counted;
use crate::{Frequencies, Lists, Message};

impl Puzzle {
    /// How common a word is: its count in the puzzle's [`Frequencies`].
    pub fn count(&self, word: WordId) -> f64 {
        self.warn_of_foreign_counts();
        self.count_if_known(word)
    }

    /// As [`Self::count`], with no warning, for uses that do no harm without counts.
    fn count_if_known(&self, word: WordId) -> f64 {
        let builtin = || Frequencies::builtin().tiled(self.tiling());
        self.counts.frequencies.get_or_init(builtin).get(self.key(word))
    }

    /// Whether most answers have a count.
    pub(crate) fn has_counts(&self) -> bool {
        2 * self.answers().filter(|&word| self.count_if_known(word) > 0.0).count()
            > self.answers.len()
    }

    /// Whether most players know a word: it is in the commonest quarter of the guess list, or among
    /// answers that are a small choice from that list.
    pub(crate) fn is_familiar(&self, word: WordId) -> bool {
        let guesses = self.words.len();
        let is_common = 4 * self.rank_by(Ties::Common, word) as usize <= guesses;
        is_common && self.count_if_known(word) > 0.0
            || 2 * self.answers.len() < guesses && self.is_answer(word)
    }

    /// Warns, once, if the counts are the built-in ones and some answers are not among their words.
    pub(super) fn warn_of_foreign_counts(&self) {
        self.counts.warning.call_once(|| {
            let uncounted = self.answers().filter(|&word| self.count_if_known(word) == 0.0);
            let mut strangers: Vec<_> = uncounted.map(|word| self.spell(word)).collect();
            for lists in Lists::ALL {
                if !strangers.is_empty() {
                    let builtin = lists.guesses();
                    strangers.retain(|word| builtin.find(word).is_none());
                }
            }
            if let Some(first) = strangers.first() {
                let cause = format!(
                    "how common words are comes from English counts, which leave out {} of {}, such \
                     as {first}",
                    strangers.len(),
                    counted(self.answers.len(), "answer")
                );
                self.send_warning(&Message::new(cause).with_remedy("--frequencies gives others"));
            }
        });
    }

    pub(crate) fn ties(&self) -> Ties {
        self.ties
    }

    /// A guess's place in the puzzle's order of ties.
    pub(crate) fn tie_rank(&self, word: WordId) -> u32 {
        self.rank_by(self.ties, word)
    }

    /// A guess's place among all guesses, from 0.
    pub(crate) fn rank_by(&self, ties: Ties, word: WordId) -> u32 {
        match ties {
            Ties::Alphabetical => word.0,
            Ties::Common => self.commonness.get_or_init(|| self.ranks_by_count())[word.index()],
        }
    }

    fn ranks_by_count(&self) -> Vec<u32> {
        let mut counts: Vec<_> =
            self.guesses().map(|word| (word, self.count_if_known(word))).collect();
        counts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut ranks = vec![0; counts.len()];
        counts.iter().zip(0..).for_each(|((word, _), rank)| ranks[word.index()] = rank);
        ranks
    }
}
