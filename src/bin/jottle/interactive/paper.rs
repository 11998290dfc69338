//! What a player keeps on paper: the guesses, the replies and an alphabet.

use std::collections::BTreeMap;

use anstyle::Style;
use anyhow::{Result, ensure};
use jottle::{Clue, Game, Puzzle, Tile, WordId};

use super::console::say;
use crate::{output, tiles};

/// What is known about a letter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    In,
    Out,
    Open,
}

pub struct Paper<'p> {
    puzzle: &'p Puzzle,
    marks: BTreeMap<char, Mark>,
}

impl<'p> Paper<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            marks: puzzle.symbols().iter().map(|&letter| (letter, Mark::Open)).collect(),
        }
    }

    /// Marks the letters in `typed`.
    pub fn mark(&mut self, typed: &str, mark: Mark) -> Result<()> {
        let letters: Vec<_> = typed.chars().filter(|&c| !c.is_whitespace() && c != ',').collect();
        ensure!(!letters.is_empty(), "name the letters too, as in: out xyz");
        for letter in &letters {
            ensure!(self.marks.contains_key(letter), "no word has {letter:?}");
        }
        self.marks.extend(letters.into_iter().map(|letter| (letter, mark)));
        Ok(())
    }

    /// Marks what a Wordle reply shows. A grey letter may be in all the same, if it is repeated.
    pub fn note(&mut self, clue: Clue) {
        let tiles = || self.puzzle.spell(clue.guess).chars().zip(clue.reply.tiles());
        self.marks.extend(tiles().map(|(letter, _)| (letter, Mark::Out)));
        self.marks
            .extend(tiles().filter(|tile| tile.1 != Tile::Grey).map(|tile| (tile.0, Mark::In)));
    }

    /// Marks the letters that all the legal words that fit `clues` have, and those that none has.
    /// Returns those whose mark changed, with the mark that they had.
    pub fn deduce(&mut self, clues: &[Clue]) -> Vec<(char, Mark)> {
        let words = self.puzzle.words_that_fit(clues);
        let mut changed = Vec::new();
        for (&letter, mark) in &mut self.marks {
            let deduced = match words
                .iter()
                .filter(|&&word| self.puzzle.spell(word).contains(letter))
                .count()
            {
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
    pub fn reveal(&mut self, secret: WordId) -> Option<char> {
        let letter =
            self.puzzle.spell(secret).chars().find(|letter| self.marks[letter] != Mark::In)?;
        self.marks.insert(letter, Mark::In);
        Some(letter)
    }

    /// Prints a guess and its reply. Jotto has no tiles, so its letters show their marks.
    pub fn print_row(&self, clue: Clue) -> Result<()> {
        let guess = self.puzzle.spell(clue.guess);
        output::print(match self.puzzle.game() {
            Game::Jotto => {
                tiles::styled_row(guess, clue.reply, |letter| match self.marks[&letter] {
                    Mark::In => tiles::style(Tile::Yellow),
                    Mark::Out => tiles::style(Tile::Grey),
                    Mark::Open => Style::new().bold(),
                })
            }
            _ => tiles::row(guess, clue.reply),
        })
    }

    pub fn print_alphabet(&self) -> Result<()> {
        let group = |(name, wanted)| {
            let letters = self.marks.iter().filter(|&(_, &mark)| mark == wanted);
            let letters: String =
                letters.flat_map(|(&letter, _)| [' ', tiles::capital(letter)]).collect();
            (!letters.is_empty()).then(|| format!("{name}:{letters}"))
        };
        let marks = [("in", Mark::In), ("out", Mark::Out), ("open", Mark::Open)];
        say(marks.into_iter().filter_map(group).collect::<Vec<_>>().join("   "))
    }
}
