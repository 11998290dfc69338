//! Which guesses a mode allows.

use super::{Filter, Game, Reply, ReplyKind, Tile};
use crate::words::{Alphabet, Letter, Word};

/// How earlier clues limit the next guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Any word of the guess list may be played.
    #[default]
    Normal,
    /// The New York Times' rule: greens stay put, and each revealed letter appears at least as
    /// often as it was revealed. Wordle only.
    Hard,
    /// A guess must fit every clue so far.
    Strict,
}

crate::names::by_name!(Mode, "mode");

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::Normal, Self::Hard, Self::Strict];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Strict => "strict",
        }
    }

    /// Whether `game` can be played in it. Hard mode's rule is about tiles.
    pub(crate) fn suits(self, game: Game) -> bool {
        self != Self::Hard || game.reply_kind() == ReplyKind::Tiles
    }

    /// Whether a guess also decides what may be played later.
    pub(crate) fn limits_guesses(self) -> bool {
        self != Self::Normal
    }

    /// Whether a guess must fit every clue, so that no miss can be played again.
    pub(crate) fn needs_fit(self) -> bool {
        self == Self::Strict
    }

    /// The tests that later guesses must pass once `guess` has got `reply`, if there are any.
    pub(crate) fn filter(self, game: Game, guess: &Word, reply: Reply) -> Option<Filter> {
        match self {
            Self::Normal => None,
            Self::Hard => Some(hard_filter(guess, reply)),
            Self::Strict => Some(game.filter(guess, reply)),
        }
    }

    /// Why `next` may not be played after `earlier` got `reply`, if it may not. `instead` gives the
    /// reply that `earlier` gets if `next` is the answer.
    pub(crate) fn breach(
        self,
        earlier: &Word,
        reply: Reply,
        next: &Word,
        instead: impl FnOnce() -> Reply,
    ) -> Option<Breach> {
        match self {
            Self::Normal => None,
            Self::Hard => hard_breach(earlier, reply, next),
            Self::Strict => Some(instead()).filter(|&own| own != reply).map(Breach::OtherReply),
        }
    }
}

fn hard_filter(guess: &Word, reply: Reply) -> Filter {
    let mut filter = Filter::default();
    for (place, (tile, &letter)) in reply.tiles().zip(guess.letters()).enumerate() {
        if tile == Tile::Green {
            filter.places.push((place, letter, true));
        }
    }
    for letter in guess.distinct_letters() {
        match reply.revealed(guess, letter) {
            0 => {}
            least => filter.copies.push((letter, least, u8::MAX)),
        }
    }
    filter
}

fn hard_breach(earlier: &Word, reply: Reply, next: &Word) -> Option<Breach> {
    for (place, (tile, &letter)) in reply.tiles().zip(earlier.letters()).enumerate() {
        if tile == Tile::Green && next.letters()[place] != letter {
            return Some(Breach::MovedGreen { letter, place });
        }
    }
    earlier.distinct_letters().find_map(|letter| {
        let copies = reply.revealed(earlier, letter);
        (next.copies(letter) < copies).then_some(Breach::TooFew { letter, copies })
    })
}

/// The way in which a guess breaks a mode's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    MovedGreen { letter: Letter, place: usize },
    TooFew { letter: Letter, copies: u8 },
    OtherReply(Reply),
}

impl Breach {
    /// Completes "after that clue, …".
    pub(crate) fn explain(self, alphabet: &Alphabet) -> String {
        let symbol = |letter: Letter| alphabet.name(letter);
        match self {
            Self::MovedGreen { letter, place } => {
                format!("letter {} must be \"{}\"", place + 1, symbol(letter))
            }
            Self::TooFew { letter, copies: 1 } => format!("it must have \"{}\"", symbol(letter)),
            Self::TooFew { letter, copies } => {
                format!("it must have {copies} copies of \"{}\"", symbol(letter))
            }
            Self::OtherReply(reply) if reply.is_win() => "it cannot be the answer".to_owned(),
            Self::OtherReply(reply) => {
                format!("it cannot be the answer, as the reply would have been {reply}")
            }
        }
    }
}
