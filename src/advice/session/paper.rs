//! What a player keeps on paper: the rows so far, and an alphabet with the letters in and out.

use serde::Serialize;

use crate::words::{Letter, letters_of, unjoined};
use crate::{Clue, Error, Puzzle, Reply, ReplyKind, Result, Tile, Tiling, WordId};

/// A guess and its reply, ready to be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BoardRow {
    /// The guess.
    pub word: String,
    /// What it was told.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub reply: Reply,
    /// Its letters.
    pub tiles: Vec<BoardTile>,
}

/// One letter of a [`BoardRow`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BoardTile {
    /// The letter, in capitals.
    pub face: String,
    /// Its colour, if it has one.
    pub colour: Option<Tile>,
}

impl BoardRow {
    /// The letters of a clue's guess, with the colours of its reply if that has any.
    pub fn of(puzzle: &Puzzle, clue: Clue) -> Self {
        Self::new(puzzle.tiling(), puzzle.spell(clue.guess), clue.reply)
    }

    /// The same for a guess that need not be in any list.
    pub(crate) fn new(tiling: &Tiling, guess: &str, reply: Reply) -> Self {
        let tiling = tiling.for_words(&[guess]);
        let mut colours = reply.tiles();
        let tile = |face: &String| BoardTile { face: tiling.capital(face), colour: colours.next() };
        Self {
            word: guess.to_owned(),
            reply,
            tiles: tiling.faces(guess).iter().map(tile).collect(),
        }
    }
}

/// What is known about a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// The word has it.
    In,
    /// The word does not have it.
    Out,
    /// Neither is known.
    Open,
}

/// A mark for each letter of a puzzle. The player's own marks may be wrong. Letters come out in
/// capitals, as on tiles.
#[derive(Clone, Debug)]
pub struct Paper<'p> {
    puzzle: &'p Puzzle,
    /// By letter.
    marks: Vec<Mark>,
}

impl<'p> Paper<'p> {
    pub(super) fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle, marks: vec![Mark::Open; puzzle.alphabet().letters().len()] }
    }

    /// The letters that have `mark`, in order.
    pub(crate) fn letters(&self, mark: Mark) -> impl Iterator<Item = String> + '_ {
        let letters = self.puzzle.alphabet().letters();
        letters.filter(move |&letter| self.get(letter) == mark).map(|letter| self.capital(letter))
    }

    /// Every letter with its mark, in order.
    pub fn marks(&self) -> impl Iterator<Item = (String, Mark)> + '_ {
        self.puzzle.alphabet().letters().map(|letter| (self.capital(letter), self.get(letter)))
    }

    /// A guess and its reply. In a game without tiles, the letters are coloured by their marks.
    pub fn row(&self, clue: Clue) -> BoardRow {
        let mut row = BoardRow::of(self.puzzle, clue);
        if self.puzzle.game().reply_kind() != ReplyKind::Tiles {
            let letters = self.puzzle.letters(clue.guess).letters();
            for (tile, &letter) in row.tiles.iter_mut().zip(letters) {
                tile.colour = match self.get(letter) {
                    Mark::In => Some(Tile::Yellow),
                    Mark::Out => Some(Tile::Grey),
                    Mark::Open => None,
                };
            }
        }
        row
    }

    /// Marks all the letters of `typed`, or none if one is in no word. Spaces and commas keep two
    /// letters from being read as one tile.
    pub(super) fn mark(&mut self, typed: &str, mark: Mark) -> Result<()> {
        let mut letters = Vec::new();
        for run in typed.split(|own: char| own.is_whitespace() || own == ',') {
            for tile in letters_of(&self.puzzle.tiling().key(run)) {
                let stray = || Error::bad_input(format!("no word has '{}'", unjoined(tile)));
                letters.push(self.puzzle.alphabet().find(tile).ok_or_else(stray)?);
            }
        }
        if letters.is_empty() {
            return Err(Error::bad_input("name the letters too, as in: out xyz"));
        }
        letters.into_iter().for_each(|letter| self.set(letter, mark));
        Ok(())
    }

    /// Marks what a reply's tiles show, and every letter of a guess that shares none. A grey letter
    /// may be in all the same, if it is repeated.
    pub(super) fn note(&mut self, clue: Clue) {
        let letters = self.puzzle.letters(clue.guess).letters();
        if clue.reply.shared_letters() == 0 && !self.puzzle.has_own_rule() {
            letters.iter().for_each(|&letter| self.set(letter, Mark::Out));
        }
        let tiles = || letters.iter().copied().zip(clue.reply.tiles());
        tiles().for_each(|(letter, _)| self.set(letter, Mark::Out));
        let coloured = tiles().filter(|&(_, tile)| tile != Tile::Grey);
        coloured.for_each(|(letter, _)| self.set(letter, Mark::In));
    }

    /// Marks the letters that all the legal words that fit `clues` have, and those that none has.
    /// Returns those whose mark changed, with the mark that they had.
    pub(super) fn deduce(&mut self, clues: &[Clue]) -> Vec<(String, Mark)> {
        let puzzle = self.puzzle;
        let words = puzzle.words_that_fit(clues);
        let mut changed = Vec::new();
        for letter in puzzle.alphabet().letters() {
            let holders = words.iter().filter(|&&word| puzzle.letters(word).copies(letter) > 0);
            let deduced = match holders.count() {
                0 => Mark::Out,
                holders if holders == words.len() => Mark::In,
                _ => continue,
            };
            if self.get(letter) != deduced {
                changed.push((self.capital(letter), self.get(letter)));
                self.set(letter, deduced);
            }
        }
        changed
    }

    /// Marks the first letter of `secret` that is not yet marked in, and returns it.
    pub(super) fn reveal(&mut self, secret: WordId) -> Option<String> {
        let letters = self.puzzle.letters(secret).letters();
        let &letter = letters.iter().find(|&&letter| self.get(letter) != Mark::In)?;
        self.set(letter, Mark::In);
        Some(self.capital(letter))
    }

    fn get(&self, letter: Letter) -> Mark {
        self.marks[usize::from(letter)]
    }

    fn set(&mut self, letter: Letter, mark: Mark) {
        self.marks[usize::from(letter)] = mark;
    }

    fn capital(&self, letter: Letter) -> String {
        self.puzzle.tiling().capital(&self.puzzle.alphabet().name(letter))
    }
}
