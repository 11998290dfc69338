//! How common a puzzle's words are, and so which of two equally good guesses comes first.

use std::sync::{Once, OnceLock};

use super::{Puzzle, WordId};
use crate::wording::counted;
use crate::{Frequencies, Lists, Message, sort};

/// The order of equally good guesses, after those that can be the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// Alphabetical order.
    Alphabetical,
    /// The word with the higher count first, and then alphabetical order.
    #[default]
    Common,
}

crate::names::by_name!(Ties, "order of ties");

impl Ties {
    /// Every order.
    pub const ALL: &[Self] = &[Self::Alphabetical, Self::Common];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Alphabetical => "alphabetical",
            Self::Common => "common",
        }
    }
}

/// The counts that were given, or else the built-in ones, which are loaded when first needed.
pub(super) struct Counts {
    frequencies: OnceLock<Frequencies>,
    are_given: bool,
    /// Has run once the user was warned that the built-in counts are of other words.
    warning: Once,
}

impl Default for Counts {
    fn default() -> Self {
        Self { frequencies: OnceLock::new(), are_given: false, warning: Once::new() }
    }
}

impl Counts {
    pub(super) fn given(frequencies: Frequencies) -> Self {
        Self { frequencies: frequencies.into(), are_given: true, ..Self::without_warning() }
    }

    pub(super) fn none() -> Self {
        Self { frequencies: Frequencies::default().into(), ..Self::without_warning() }
    }

    pub(super) fn without_warning() -> Self {
        let counts = Self::default();
        counts.warning.call_once(|| {});
        counts
    }

    pub(super) fn are_given(&self) -> bool {
        self.are_given
    }
}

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

    /// Whether the counts are the user's own, and not the built-in ones.
    pub(crate) fn has_own_counts(&self) -> bool {
        self.counts.are_given
    }

    /// Whether most answers have a count.
    pub(crate) fn has_counts(&self) -> bool {
        2 * self.answers().filter(|&word| self.count_if_known(word) > 0.0).count()
            > self.answers.len()
    }

    /// Whether most players know a word. They are taken to if it is in the commonest quarter of the
    /// guess list, or if it is an answer and the answers are under half of that list.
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
        let (counted, others): (Vec<_>, Vec<_>) = self
            .guesses()
            .map(|word| (word, self.count_if_known(word)))
            .partition(|own| own.1 > 0.0);
        let mut ranks = vec![0; self.words.len()];
        commonest_first(counted)
            .iter()
            .chain(&others)
            .zip(0..)
            .for_each(|((word, _), rank)| ranks[word.index()] = rank);
        ranks
    }
}

/// Sorts words by their counts. Those with equal counts stay in their order.
fn commonest_first(mut counts: Vec<(WordId, f64)>) -> Vec<(WordId, f64)> {
    // A count is never negative, so its bits sort as the number does.
    sort::by_numbers(&mut counts, |&(_, count)| (!count.abs().to_bits(), 0));
    counts
}

/// The scale of the prior: a word of this rank is a little under half as likely as the commonest.
const RANK_SCALE: f64 = 3800.0;

/// What the prior levels out at, so that obscure words still count for something.
const FLOOR: f64 = 0.02;

/// A puzzle's answers by count, the commonest first. Equal counts are in alphabetical order.
///
/// ```
/// use jottle::{FrequencyRanks, Lists, Puzzle};
/// let puzzle = Puzzle::builtin(Lists::Original).build()?;
/// assert_eq!(FrequencyRanks::new(&puzzle).rank(puzzle.word("about")?), Some(1));
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FrequencyRanks {
    order: Vec<WordId>,
    /// For each guess that is an answer.
    places: Vec<Option<Standing>>,
}

#[derive(Clone, Copy, Debug)]
struct Standing {
    rank: u32,
    commoner: u32,
    /// The other answers with the same count.
    tied: u32,
}

impl FrequencyRanks {
    /// Ranks the answers of `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        let counts =
            commonest_first(puzzle.answers().map(|word| (word, puzzle.count(word))).collect());
        let mut ranks = Self { order: Vec::new(), places: vec![None; puzzle.guesses().len()] };
        for equals in counts.chunk_by(|a, b| a.1 == b.1) {
            let (commoner, tied) = (ranks.order.len() as u32, equals.len() as u32 - 1);
            for (&(word, _), rank) in equals.iter().zip(commoner + 1..) {
                ranks.order.push(word);
                ranks.places[word.index()] = Some(Standing { rank, commoner, tied });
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

    /// As `commoner`, plus a half for each other answer with the same count. So the many words that
    /// were never counted all stand in the middle of the ranks that they share.
    fn mid_rank(&self, word: WordId) -> f64 {
        let middle = |place: Standing| f64::from(place.commoner) + f64::from(place.tied) / 2.0;
        self.places[word.index()].map_or(self.order.len() as f64, middle)
    }
}
