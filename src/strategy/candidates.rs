//! The strategies that always guess a candidate, and pick it by a rule of thumb: by its letters, by
//! how common it is, or by chance.

use super::strategy::{Dice, Ranking, Strategy};
use crate::puzzle::FrequencyRanks;
use crate::words::Word;
use crate::{Error, Position, Puzzle, Result, WordId};

/// The candidate whose letters are commonest among the candidates. Ties are broken at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letters {
    /// Each letter scores the candidates that have it in the same place.
    Position,
    /// Each letter scores its copies in all the candidates, and a repeat scores again.
    Frequency,
    /// Each different letter scores the candidates that have it.
    Distinct,
}

impl Letters {
    /// Each candidate with its score.
    fn scores(self, position: &Position) -> Vec<(WordId, u32)> {
        let puzzle = position.puzzle();
        let mut tally = vec![0; puzzle.word_length() * puzzle.symbols().len()];
        for word in position.candidates() {
            self.for_each_feature(puzzle.letters(word), |feature| tally[feature] += 1);
        }
        let score = |word| {
            let mut score = 0;
            self.for_each_feature(puzzle.letters(word), |feature| score += tally[feature]);
            (word, score)
        };
        position.candidates().map(score).collect()
    }

    /// Calls `visit` with a number for each thing about `word` that is tallied: a letter, or a
    /// letter together with its place.
    fn for_each_feature(self, word: &Word, visit: impl FnMut(usize)) {
        let length = word.letters().len();
        let letters = word.letters().iter().map(|&letter| usize::from(letter));
        match self {
            Self::Position => {
                letters.enumerate().map(|(place, letter)| letter * length + place).for_each(visit);
            }
            Self::Frequency => letters.for_each(visit),
            Self::Distinct => word.distinct_letters().map(usize::from).for_each(visit),
        }
    }
}

impl Strategy for Letters {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let scores = self.scores(position).into_iter().map(|(word, score)| (word, score.into()));
        Ranking::highest(position, scores, top)
    }

    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        position.check_unfinished()?;
        let scores = self.scores(position);
        let best = scores.iter().map(|&(_, score)| score).max();
        Ok(scores.iter().filter(|&&(_, score)| Some(score) == best).map(|best| best.0).collect())
    }
}

/// The candidate with the highest count.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordFrequency;

impl Strategy for WordFrequency {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let counts = position.candidates().map(|word| (word, position.puzzle().count(word)));
        Ranking::highest(position, counts, top)
    }
}

/// The candidate that is best by a weighted mean of two scores, each from 0 to 1.
///
/// One is the share of the answers that are no commoner than the word. The other is its
/// [`Letters::Position`] score, as a share of the best candidate's.
#[derive(Clone, Debug)]
pub struct Blend {
    ranks: FrequencyRanks,
    weight: f64,
}

impl Blend {
    /// The weight that the command line uses.
    pub const DEFAULT_WEIGHT: f64 = 0.5;

    /// A blend for `puzzle` alone, which gives `weight` to word frequency and the rest to letters.
    ///
    /// # Errors
    /// If the weight is not from 0 to 1.
    pub fn new(puzzle: &Puzzle, weight: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&weight) {
            return Err(Error::bad_input(format!(
                "the blend's weight is {weight}; it must be from 0 (letters alone) to 1 (word \
                 frequency alone)"
            )));
        }
        Ok(Self { ranks: FrequencyRanks::new(puzzle), weight })
    }
}

impl Strategy for Blend {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let letters = Letters::Position.scores(position);
        let best = letters.iter().map(|&(_, score)| score).fold(1, u32::max);
        let blend = |(word, score): (WordId, u32)| {
            let common = 1.0 - self.ranks.commoner(word) as f64 / self.ranks.words().len() as f64;
            let letters = f64::from(score) / f64::from(best);
            (word, self.weight * common + (1.0 - self.weight) * letters)
        };
        Ranking::highest(position, letters.into_iter().map(blend), top)
    }
}

/// The "killer" strategy of Jotto players.
///
/// It guesses the first candidate in a dictionary that is sorted by rough commonness, then by the
/// Nth letter, and then alphabetically. The score is the word's place in that dictionary, from 1.
#[derive(Clone, Debug)]
pub struct Killer {
    /// For each guess, its place in the dictionary, or 0 if it is not an answer.
    places: Vec<u32>,
}

impl Killer {
    /// The bands that the command line uses: common, middling and obscure.
    pub const DEFAULT_BANDS: usize = 3;

    /// The strategy for `puzzle` alone. `nth_letter` counts from 1. The answers are cut by rank
    /// into `bands` of equal size, except that equal counts stay together.
    ///
    /// # Errors
    /// If the words have no such letter, or `bands` is 0.
    pub fn new(puzzle: &Puzzle, nth_letter: usize, bands: usize) -> Result<Self> {
        let length = puzzle.word_length();
        if !(1..=length).contains(&nth_letter) {
            return Err(Error::bad_input(format!(
                "killer cannot sort by letter {nth_letter}; choose from 1 to {length}"
            )));
        }
        if bands == 0 {
            return Err(Error::bad_input("killer needs at least 1 band of commonness"));
        }
        let ranks = FrequencyRanks::new(puzzle);
        let answers = puzzle.answers().len() as u64;
        let mut dictionary: Vec<_> = puzzle.answers().collect();
        dictionary.sort_by_key(|&word| {
            let band = ranks.commoner(word) as u64 * answers.min(bands as u64) / answers;
            (band, puzzle.letters(word).letters()[nth_letter - 1])
        });
        let mut places = vec![0; puzzle.guesses().len()];
        dictionary.iter().zip(1..).for_each(|(word, place)| places[word.index()] = place);
        Ok(Self { places })
    }

    /// Draws a value for `nth_letter`.
    pub fn draw_letter(puzzle: &Puzzle, seed: u64) -> usize {
        1 + Dice::new(seed).roll(puzzle.word_length())
    }
}

impl Strategy for Killer {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let places = position.candidates().map(|word| (word, self.places[word.index()].into()));
        Ranking::lowest(position, places, top)
    }
}

/// Any candidate. The score is its chance of being played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Strategy for Random {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let chance = 1.0 / position.candidate_count() as f64;
        Ranking::highest(position, position.candidates().map(|word| (word, chance)), top)
    }

    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        position.check_unfinished()?;
        Ok(position.candidates().collect())
    }
}
