//! The games and their modes, written plainly. Everything faster is tested against this module.
//!
//! Games differ only in the reply that a guess gets. Each has a file that fills in a [`Rule`], and
//! the rest of the library asks the rule for whatever it needs to know.

mod custom;
mod jotto;
mod mode;
pub(crate) mod pegs;
mod reply;
mod rule;
pub(crate) mod tiles;
mod wordle;

pub use mode::Mode;
pub use reply::{Reply, ReplyKind, Tile};
use rule::UsualCodes;
pub(crate) use rule::{Filter, KernelTerm, Phrases, Rule};

use crate::words::{Alphabet, Word, check_length};
use crate::{Codes, Error, Result, Tiling};

/// Which reply a guess gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Game {
    /// A green, yellow or grey tile for each letter.
    #[default]
    Wordle,
    /// The number of shared letters, repeats matched one to one. An anagram does not win.
    Jotto,
    /// Two counts: the pegs of the right colour in the right place, and those elsewhere.
    Mastermind,
    /// Mastermind with four different digits.
    BullsAndCows,
    /// Mastermind's two counts, on words.
    Word500,
    /// Wordle against a host that has no secret. [`absurdle`](crate::absurdle) plays it; the rest of
    /// the library sees only its replies, which are Wordle's.
    Absurdle,
    /// A rule of one's own, from [`PuzzleBuilder::rule`](crate::PuzzleBuilder::rule).
    Custom,
}

crate::names::by_name!(Game, "game");

impl Game {
    /// Every game that has its rule built in.
    pub const ALL: &[Self] = &[
        Self::Wordle,
        Self::Jotto,
        Self::Mastermind,
        Self::BullsAndCows,
        Self::Word500,
        Self::Absurdle,
    ];

    #[inline]
    pub(crate) fn rule(self) -> &'static Rule {
        match self {
            Self::Wordle => &wordle::RULE,
            Self::Jotto => &jotto::RULE,
            Self::Mastermind => &pegs::MASTERMIND,
            Self::BullsAndCows => &pegs::BULLS_AND_COWS,
            Self::Word500 => &pegs::WORD500,
            Self::Absurdle => &wordle::ABSURDLE,
            Self::Custom => &custom::RULE,
        }
    }

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        self.rule().name
    }

    /// What its replies look like.
    pub fn reply_kind(self) -> ReplyKind {
        self.rule().reply_kind
    }

    /// The codes that it is played with unless others are chosen. A game of words has none.
    pub fn usual_codes(self) -> Option<Codes> {
        let UsualCodes { colors, length, distinct } = self.rule().usual_codes?;
        Some(Codes { colors: colors.to_owned(), length, distinct })
    }

    /// For a game that is played in many ways, sentences that say which way this is. They are to
    /// follow a colon.
    pub fn house_rules(self, word_length: usize) -> Option<String> {
        Some(self.rule().phrases.house_rules?(word_length))
    }

    /// The reply that `guess` gets when the answer is `answer`. Neither need be in a list.
    ///
    /// ```
    /// use jottle::{Game, Tiling};
    /// let plain = Tiling::default();
    /// assert_eq!(Game::Wordle.score("error", "elder", &plain)?.to_string(), "GBBBG");
    /// assert_eq!(Game::Jotto.score("geese", "eerie", &plain)?.to_string(), "3");
    /// # Ok::<(), jottle::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the words differ in length, or do not have 2 to 11 letters, or the game is `Custom`.
    pub fn score(self, guess: &str, answer: &str, tiling: &Tiling) -> Result<Reply> {
        if self == Self::Custom {
            return Err(Error::bad_input("only its puzzle has the replies of a custom game"));
        }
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
        Reply::new(self, guess.letters().len(), (self.rule().score)(guess, answer))
    }

    /// How many reply numbers words of this length have. They count from 0, and the last is the win.
    pub(crate) fn reply_count(self, length: usize) -> u32 {
        (self.rule().reply_count)(length)
    }

    /// The tests that a word passes if it would give `guess` this `reply`.
    pub(crate) fn filter(self, guess: &Word, reply: Reply) -> Filter {
        (self.rule().filter)(guess, reply)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_match_the_reference_table() {
        let plain = &Tiling::default();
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
            (Game::Mastermind, "1122", "1213", "1,2"),
            (Game::Mastermind, "1111", "1213", "2,0"),
            (Game::BullsAndCows, "0123", "3210", "0,4"),
            (Game::Word500, "geese", "eerie", "2,1"),
        ] {
            let scored = game.score(guess, answer, plain).unwrap();
            assert_eq!((scored.to_string().as_str(), scored.is_win()), (reply, false));
            assert!(game.score(answer, answer, plain).unwrap().is_win());
        }
    }

    #[test]
    fn every_reply_is_read_as_it_is_written() {
        for &game in Game::ALL {
            for number in 0..game.reply_count(4) {
                let reply = Reply::new(game, 4, number);
                assert_eq!(Reply::parse(game, 4, &reply.spell()).unwrap(), reply);
            }
        }
    }
}
