//! The answers in order of how common they are.

use super::{Puzzle, WordId};

/// The scale of the prior: a word of this rank is a little under half as likely as the commonest.
const RANK_SCALE: f64 = 3800.0;

/// What the prior levels out at, so that obscure words still count for something.
const FLOOR: f64 = 0.02;

/// A puzzle's answers by count, the commonest first. Equal counts are in alphabetical order.
///
/// ```
/// use jottle::{Lists, Puzzle, FrequencyRanks};
/// let puzzle = Puzzle::builtin(Lists::Original).build()?;
/// assert_eq!(FrequencyRanks::new(&puzzle).rank(puzzle.word("about")?), Some(1));
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FrequencyRanks {
    order: Vec<WordId>,
    /// For each guess that is an answer.
    places: Vec<Option<Place>>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    rank: u32,
    commoner: u32,
    /// The other answers with the same count.
    tied: u32,
}

impl FrequencyRanks {
    /// Ranks the answers of `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut counts: Vec<_> = puzzle.answers().map(|word| (word, puzzle.count(word))).collect();
        counts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut ranks = Self { order: Vec::new(), places: vec![None; puzzle.guesses().len()] };
        for equals in counts.chunk_by(|a, b| a.1 == b.1) {
            let (commoner, tied) = (ranks.order.len() as u32, equals.len() as u32 - 1);
            for (&(word, _), rank) in equals.iter().zip(commoner + 1..) {
                ranks.order.push(word);
                ranks.places[word.index()] = Some(Place { rank, commoner, tied });
            }
        }
        ranks
    }

    /// The answers, from rank 1 on.
    pub fn words(&self) -> &[WordId] {
        &self.order
    }

    /// An answer's rank, from 1. Other words have none.
    pub fn rank(&self, word: WordId) -> Option<usize> {
        self.places[word.index()].map(|place| place.rank as usize)
    }

    /// An answer's rank as a percentage of the answers: 5 means among the commonest 5%.
    pub fn percentile(&self, word: WordId) -> Option<f64> {
        self.rank(word).map(|rank| 100.0 * rank as f64 / self.order.len() as f64)
    }

    /// How many answers have a higher count. Unlike the rank, it owes nothing to the alphabet.
    pub(crate) fn commoner(&self, word: WordId) -> usize {
        self.places[word.index()].map_or(self.order.len(), |place| place.commoner as usize)
    }

    /// How likely a word is to be the answer, up to a factor. `docs/strategies.md` says how this
    /// was fitted.
    pub(crate) fn prior(&self, word: WordId) -> f64 {
        // `powi` may round differently from one platform to the next.
        let rank = self.mid_rank(word) / RANK_SCALE;
        let fall = 1.0 + rank * rank * rank / 2.0;
        FLOOR + 1.0 / (fall * fall)
    }

    /// As `commoner`, but the other answers with an equal count are each half commoner. So the many
    /// words that were never counted stand in the middle of their ranks, and not at the head.
    fn mid_rank(&self, word: WordId) -> f64 {
        let middle = |place: Place| f64::from(place.commoner) + f64::from(place.tied) / 2.0;
        self.places[word.index()].map_or(self.order.len() as f64, middle)
    }
}
