//! Each game's plain scorer.

use super::{Game, Reply, Tile};
use crate::words::{Alphabet, MAX_LENGTH, MAX_SYMBOLS, Word, check_length};
use crate::{Error, Result, Tiling};

impl Game {
    /// The reply that `guess` gets when the answer is `answer`. Neither need be in a list.
    ///
    /// ```
    /// use jottle::Game;
    /// assert_eq!(Game::Wordle.score("error", "elder")?.to_string(), "GBBBG");
    /// assert_eq!(Game::Jotto.score("geese", "eerie")?.to_string(), "3");
    /// # Ok::<(), jottle::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the words differ in length, or do not have 2 to 11 letters.
    pub fn score(self, guess: &str, answer: &str) -> Result<Reply> {
        self.score_tiled(guess, answer, &Tiling::default())
    }

    /// As [`Self::score`], with the letters of `tiling`.
    #[doc(hidden)]
    pub fn score_tiled(self, guess: &str, answer: &str, tiling: &Tiling) -> Result<Reply> {
        let tiling = tiling.for_words(&[guess, answer]);
        let keys = [tiling.key(guess), tiling.key(answer)];
        let lengths = (check_length(&keys[0])?, check_length(&keys[1])?);
        if lengths.0 != lengths.1 {
            let (guess, answer) = (tiling.spelling(guess), tiling.spelling(answer));
            return Err(Error::bad_input(format!(
                "\"{guess}\" has {} letters, but \"{answer}\" has {}",
                lengths.0, lengths.1
            )));
        }
        let alphabet = Alphabet::of(keys.iter().map(String::as_str))?;
        Ok(self.reply(&alphabet.encode(&keys[0]), &alphabet.encode(&keys[1])))
    }

    /// The plain scorer.
    pub(crate) fn reply(self, guess: &Word, answer: &Word) -> Reply {
        match self {
            Self::Wordle => wordle(guess, answer),
            Self::Jotto => jotto(guess, answer),
        }
    }
}

/// Greens come first. The answer's other letters then turn tiles yellow, from the left.
fn wordle(guess: &Word, answer: &Word) -> Reply {
    let (guess, answer) = (guess.letters(), answer.letters());
    let mut tiles = [Tile::Grey; MAX_LENGTH];
    let mut spare = [0_u8; MAX_SYMBOLS];
    for (i, &letter) in answer.iter().enumerate() {
        if guess[i] == letter {
            tiles[i] = Tile::Green;
        } else {
            spare[usize::from(letter)] += 1;
        }
    }
    for (i, &letter) in guess.iter().enumerate() {
        if tiles[i] == Tile::Grey && spare[usize::from(letter)] > 0 {
            tiles[i] = Tile::Yellow;
            spare[usize::from(letter)] -= 1;
        }
    }
    Reply::from_tiles(&tiles[..guess.len()])
}

/// Each letter counts as often as both words have it.
fn jotto(guess: &Word, answer: &Word) -> Reply {
    let length = guess.letters().len();
    if guess == answer {
        return Reply::win(Game::Jotto, length);
    }
    let shared = |letter| u32::from(guess.copies(letter).min(answer.copies(letter)));
    Reply::new(Game::Jotto, length, guess.distinct_letters().map(shared).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_match_the_reference_table() {
        for (game, guess, answer, reply) in [
            (Game::Wordle, "error", "elder", "GBBBG"),
            (Game::Wordle, "spasm", "stage", "GBGBB"),
            (Game::Wordle, "sease", "essay", "YYYYB"),
            (Game::Wordle, "spare", "spree", "GGBYG"),
            (Game::Wordle, "señor", "SUEN\u{303}O", "GYYYB"),
            (Game::Jotto, "geese", "eerie", "3"),
            (Game::Jotto, "mamma", "madam", "4"),
            (Game::Jotto, "glass", "sissy", "2"),
            (Game::Jotto, "speed", "abide", "2"),
            (Game::Jotto, "least", "stale", "5"),
        ] {
            let scored = game.score(guess, answer).unwrap();
            assert_eq!((scored.to_string().as_str(), scored.is_win()), (reply, false));
            assert!(game.score(answer, answer).unwrap().is_win());
        }
    }
}
