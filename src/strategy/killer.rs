//! The "killer" strategy of Jotto players.

use super::{Dice, FrequencyRanks, Ranking, Strategy};
use crate::{Error, Position, Puzzle, Result};

/// The first candidate in a dictionary sorted by rough commonness, then by the Nth letter, then
/// alphabetically. The score is the word's place in that dictionary, from 1.
#[derive(Clone, Debug)]
pub struct Killer {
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
