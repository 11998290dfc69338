//! What a guess is told.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Game;
use super::pegs::Pegs;
use crate::words::{Letter, MAX_LENGTH, Word};
use crate::{Error, Result};

/// What the replies of a [`Game`] look like, which decides how a front end draws them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ReplyKind {
    /// A coloured [`Tile`] for each letter of the guess.
    Tiles,
    /// One number for the whole guess.
    Count,
    /// Two counts: the letters in the right place, and those that belong elsewhere.
    Pegs,
    /// A number whose meaning only the user knows.
    Number,
}

/// The colour that a reply gives one letter of a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Tile {
    /// The answer has no further copy of the letter.
    Grey,
    /// The answer has the letter somewhere else.
    Yellow,
    /// The answer has the letter here.
    Green,
}

/// The reply to a guess. It prints as `GBBYB` in Wordle, as a number in Jotto, and as `1,2` in
/// Mastermind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reply {
    number: u32,
    game: Game,
    length: u8,
    /// Whether it is the win of a custom game, which may have any number.
    is_custom_win: bool,
}

impl Reply {
    pub(crate) fn new(game: Game, length: usize, number: u32) -> Self {
        Self { number, game, length: length as u8, is_custom_win: false }
    }

    pub(crate) fn with_win(self, is_custom_win: bool) -> Self {
        Self { is_custom_win, ..self }
    }

    pub(crate) fn of_tiles(game: Game, tiles: &[Tile]) -> Self {
        Self::new(game, tiles.len(), super::wordle::number_of(tiles))
    }

    pub(crate) fn win(game: Game, length: usize) -> Self {
        Self::new(game, length, game.reply_count(length) - 1)
    }

    /// Reads a reply to a word of `length` letters. If it is one of another game, the error says so.
    pub(crate) fn parse(game: Game, length: usize, text: &str) -> Result<Self> {
        let read = |game: Game| (game.rule().read)(length, text);
        let explain = |error| {
            // A reply of one number is far more often half of two counts than one of Jotto's.
            let is_meant = |&&other: &&Game| {
                read(other).is_ok()
                    && (game.reply_kind(), other.reply_kind())
                        != (ReplyKind::Pegs, ReplyKind::Count)
                    && (other.reply_kind() != ReplyKind::Pegs || text.contains(','))
            };
            let Some(other) = Game::ALL.iter().find(is_meant) else { return error };
            let (own, theirs) = (&game.rule().phrases, &other.rule().phrases);
            let cause = format!(
                "{text:?} is a reply in {}, and this is {}, where a clue is like {}",
                theirs.title, own.title, own.example_clue
            );
            Error::bad_input(cause).with_remedy(&format!("--game={other} plays that"))
        };
        Ok(Self::new(game, length, read(game).map_err(explain)?))
    }

    /// The number that stands for it in a feedback matrix, which is all that the solvers see. In the
    /// built-in games, the win has the highest.
    pub fn number(self) -> u32 {
        self.number
    }

    pub(super) fn length(self) -> usize {
        self.length.into()
    }

    /// Whether the guess was the answer.
    pub fn is_win(self) -> bool {
        match self.game {
            Game::Custom => self.is_custom_win,
            game => self == Self::win(game, self.length()),
        }
    }

    /// The reply as it is typed in a clue. A count cannot tell the win from an anagram, so there the
    /// win is spelt `win`.
    pub fn spell(self) -> String {
        match self.game.reply_kind() {
            ReplyKind::Count if self.is_win() => "win".to_owned(),
            _ => self.to_string(),
        }
    }

    /// Its tiles, from the left. Other [kinds](ReplyKind) of reply have none.
    pub fn tiles(self) -> impl ExactSizeIterator<Item = Tile> {
        let length = if self.game.reply_kind() == ReplyKind::Tiles { self.length() } else { 0 };
        let mut tiles = [Tile::Grey; MAX_LENGTH];
        let mut rest = self.number as usize;
        for tile in tiles[..length].iter_mut().rev() {
            (*tile, rest) = ([Tile::Grey, Tile::Yellow, Tile::Green][rest % 3], rest / 3);
        }
        tiles.into_iter().take(length)
    }

    /// If it has [`ReplyKind::Pegs`], the letters in the right place and those that belong elsewhere.
    pub fn pegs(self) -> Option<(usize, usize)> {
        let pegs = (self.game.reply_kind() == ReplyKind::Pegs).then(|| Pegs::of(self))?;
        Some((pegs.in_place, pegs.elsewhere))
    }

    /// How many of the guess's letters it shows to be in the answer.
    pub fn shared_letters(self) -> usize {
        (self.game.rule().shared_letters)(self)
    }

    /// How many copies of `letter` in `guess` have a yellow or a green tile.
    pub(super) fn revealed(self, guess: &Word, letter: Letter) -> u8 {
        let tiles = self.tiles().zip(guess.letters());
        tiles.filter(|&(tile, &own)| own == letter && tile != Tile::Grey).count() as u8
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&(self.game.rule().write)(*self))
    }
}

/// In JSON, a reply is [spelt](Reply::spell) as in a clue.
impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.spell())
    }
}
