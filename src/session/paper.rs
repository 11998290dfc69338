//! What a player keeps on paper: an alphabet, with the letters that are in and out.

use std::collections::BTreeMap;

use super::row::Row;
use crate::{Clue, Error, Puzzle, Result, Tile, WordId};

/// What is known about a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The word has it.
    In,
    /// The word does not have it.
    Out,
    /// Neither is known.
    Open,
}

/// A mark for each letter of a puzzle. The player's own marks may be wrong.
#[derive(Clone, Debug)]
pub struct Paper<'p> {
    puzzle: &'p Puzzle,
    marks: BTreeMap<char, Mark>,
}

impl<'p> Paper<'p> {
    pub(super) fn new(puzzle: &'p Puzzle) -> Self {
        let marks = puzzle.symbols().iter().map(|&letter| (letter, Mark::Open));
        Self { puzzle, marks: marks.collect() }
    }

    /// The letters that have `mark`, in order.
    pub fn letters(&self, mark: Mark) -> impl Iterator<Item = char> + '_ {
        self.marks.iter().filter(move |&(_, &own)| own == mark).map(|(&letter, _)| letter)
    }

    /// A guess and its reply. In a game without tiles, the letters are coloured by their marks.
    pub fn row(&self, clue: Clue) -> Row {
        let mut row = Row::new(self.puzzle.spell(clue.guess), clue.reply);
        if !self.puzzle.game().has_tiles() {
            for (letter, tile) in &mut row.letters {
                *tile = match self.marks[letter] {
                    Mark::In => Some(Tile::Yellow),
                    Mark::Out => Some(Tile::Grey),
                    Mark::Open => None,
                };
            }
        }
        row
    }

    /// Marks all of `letters`, or none if one is in no word.
    pub(super) fn mark(&mut self, letters: &[char], mark: Mark) -> Result<()> {
        if let Some(stray) = letters.iter().find(|letter| !self.marks.contains_key(letter)) {
            return Err(Error::bad_input(format!("no word has {stray:?}")));
        }
        self.marks.extend(letters.iter().map(|&letter| (letter, mark)));
        Ok(())
    }

    /// Marks what a reply's tiles show. A grey letter may be in all the same, if it is repeated.
    pub(super) fn note(&mut self, clue: Clue) {
        let tiles = || self.puzzle.spell(clue.guess).chars().zip(clue.reply.tiles());
        self.marks.extend(tiles().map(|(letter, _)| (letter, Mark::Out)));
        let coloured = tiles().filter(|&(_, tile)| tile != Tile::Grey);
        self.marks.extend(coloured.map(|(letter, _)| (letter, Mark::In)));
    }

    /// Marks the letters that all the legal words that fit `clues` have, and those that none has.
    /// Returns those whose mark changed, with the mark that they had.
    pub(super) fn deduce(&mut self, clues: &[Clue]) -> Vec<(char, Mark)> {
        let words = self.puzzle.words_that_fit(clues);
        let mut changed = Vec::new();
        for (&letter, mark) in &mut self.marks {
            let holders = words.iter().filter(|&&word| self.puzzle.spell(word).contains(letter));
            let deduced = match holders.count() {
                0 => Mark::Out,
                holders if holders == words.len() => Mark::In,
                _ => continue,
            };
            if *mark != deduced {
                changed.push((letter, std::mem::replace(mark, deduced)));
            }
        }
        changed
    }

    /// Marks the first letter of `secret` that is not yet marked in, and returns it.
    pub(super) fn reveal(&mut self, secret: WordId) -> Option<char> {
        let letter =
            self.puzzle.spell(secret).chars().find(|letter| self.marks[letter] != Mark::In)?;
        self.marks.insert(letter, Mark::In);
        Some(letter)
    }
}
