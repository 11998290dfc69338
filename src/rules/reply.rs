//! What a guess is told.

use std::fmt;

use super::Game;
use crate::wording::counted;
use crate::words::MAX_LENGTH;
use crate::{Error, Remedy, Result};

/// The colour of one letter of a Wordle guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tile {
    /// The answer has no further copy of the letter.
    Grey,
    /// The answer has the letter somewhere else.
    Yellow,
    /// The answer has the letter here.
    Green,
}

/// The reply to a guess. It prints as `GBBYB` in Wordle, and as a number in Jotto.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reply {
    /// All that the solvers see. The win is the highest number in both games:
    ///
    /// ```text
    /// Wordle   the tiles in base 3, first tile first:  BBBBB = 0, BBBBY = 1, GGGGG = 242
    /// Jotto    the shared letters, 0 to 5, where 5 is an anagram; the win is 6
    /// ```
    number: u32,
    game: Game,
    length: u8,
}

impl Reply {
    pub(crate) fn new(game: Game, length: usize, number: u32) -> Self {
        Self { number, game, length: length as u8 }
    }

    pub(crate) fn win(game: Game, length: usize) -> Self {
        let number = match game {
            Game::Wordle => 3_u32.pow(length as u32) - 1,
            Game::Jotto => length as u32 + 1,
        };
        Self::new(game, length, number)
    }

    pub(crate) fn from_tiles(tiles: &[Tile]) -> Self {
        let number = tiles.iter().fold(0, |number, &tile| 3 * number + tile as u32);
        Self::new(Game::Wordle, tiles.len(), number)
    }

    /// Reads a reply to a word of `length` letters.
    pub(crate) fn parse(game: Game, length: usize, text: &str) -> Result<Self> {
        let parse = |game| match game {
            Game::Wordle => parse_tiles(length, text),
            Game::Jotto => parse_jots(length, text),
        };
        parse(game).map_err(|error| match Game::ALL.iter().find(|&&other| parse(other).is_ok()) {
            Some(other) => {
                let (own, theirs) = (game.title(), other.title());
                let cause = format!("{text:?} is a reply in {theirs}, and this is {own}");
                let example = game.example_clue();
                Error::bad_input(format!("{cause}, where a clue is like {example}"))
                    .with_remedy(Remedy::PlayGame(other.name()))
            }
            None => error,
        })
    }

    /// Its cell in a feedback matrix. In Wordle that has the tiles in base 3, the first highest: 0
    /// grey, 1 yellow, 2 green. In Jotto it is the shared letters, and one more for the win.
    pub fn number(self) -> u32 {
        self.number
    }

    /// Whether the guess was the answer.
    pub fn is_win(self) -> bool {
        self == Self::win(self.game, self.length.into())
    }

    /// The reply as it is typed. Where there are no tiles to show it, the win is `win`, since an
    /// anagram gets full marks too.
    #[doc(hidden)]
    pub fn spell(self) -> String {
        if self.is_win() && !self.game.has_tiles() { "win".to_owned() } else { self.to_string() }
    }

    /// The tiles of a Wordle reply, from the left. A Jotto reply has none.
    pub fn tiles(self) -> impl ExactSizeIterator<Item = Tile> {
        let length = if self.game.has_tiles() { self.length.into() } else { 0 };
        let mut tiles = [Tile::Grey; MAX_LENGTH];
        let mut rest = self.number as usize;
        for tile in tiles[..length].iter_mut().rev() {
            (*tile, rest) = ([Tile::Grey, Tile::Yellow, Tile::Green][rest % 3], rest / 3);
        }
        tiles.into_iter().take(length)
    }

    /// How many letters the guess shares with the answer: the reply itself in Jotto, and the
    /// number of yellow and green tiles in Wordle.
    pub fn jots(self) -> usize {
        match self.game {
            Game::Wordle => self.tiles().filter(|&tile| tile != Tile::Grey).count(),
            Game::Jotto => self.number.min(self.length.into()) as usize,
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.game {
            Game::Wordle => self.tiles().map(|tile| ['B', 'Y', 'G'][tile as usize]).collect(),
            Game::Jotto => self.jots().to_string(),
        })
    }
}

fn parse_tiles(length: usize, text: &str) -> Result<Reply> {
    const HOW: &str = "write B for grey, Y for yellow and G for green";
    // Emoji often arrive with a variation selector after them.
    let symbols =
        text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
    let tiles = symbols.map(|symbol| match symbol.to_ascii_uppercase() {
        'B' | '0' | '.' | '-' | '_' | '⬛' | '⬜' => Ok(Tile::Grey),
        'Y' | '1' | '🟨' | '🟦' | '🟪' => Ok(Tile::Yellow),
        'G' | '2' | '🟩' | '🟧' => Ok(Tile::Green),
        _ => Err(Error::bad_input(format!("{symbol:?} in {text:?} is not a tile; {HOW}"))),
    });
    let tiles = tiles.collect::<Result<Vec<_>>>()?;
    if tiles.len() != length {
        let own = counted(tiles.len(), "tile");
        let found = format!("{text:?} has {own}, and a reply needs {length}");
        return Err(Error::bad_input(format!("{found}; {HOW}")));
    }
    Ok(Reply::from_tiles(&tiles))
}

fn parse_jots(length: usize, text: &str) -> Result<Reply> {
    match text.trim().parse() {
        Ok(jots) if jots as usize <= length => Ok(Reply::new(Game::Jotto, length, jots)),
        _ if text.trim().eq_ignore_ascii_case("win") => Ok(Reply::win(Game::Jotto, length)),
        _ => Err(Error::bad_input(format!(
            "{text:?} is not a Jotto reply; write the number of shared letters, 0 to {length}, or win"
        ))),
    }
}
