//! The lists that ship with the library. `data/README.md` says where they come from.

use super::{WordList, generated};

/// A built-in pair of lists: the possible answers and the legal guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lists {
    /// The game as Josh Wardle released it: 2,315 answers and 12,972 guesses.
    Original,
    /// The New York Times' game: 2,309 answers and 14,855 guesses.
    #[default]
    Nyt,
    /// The same guesses, with 3,158 likely answers.
    NytExtended,
    /// For Jotto: 1,391 words with no repeated letter and no anagram among them.
    Isograms,
    /// The 17,723 true sums of eight symbols, such as `54-36=18`.
    Nerdle,
    /// The 206 true sums of six symbols, such as `4*7=28`.
    MiniNerdle,
    /// The 8,363 primes of five digits.
    Primel,
}

crate::names::by_name!(Lists, "pair of lists");

impl Lists {
    /// Every built-in pair.
    pub const ALL: &[Self] = &[
        Self::Original,
        Self::Nyt,
        Self::NytExtended,
        Self::Isograms,
        Self::Nerdle,
        Self::MiniNerdle,
        Self::Primel,
    ];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Original => "original",
            Self::Nyt => "nyt",
            Self::NytExtended => "nyt-extended",
            Self::Isograms => "isograms",
            Self::Nerdle => "nerdle",
            Self::MiniNerdle => "mini-nerdle",
            Self::Primel => "primel",
        }
    }

    /// The words that can be the answer.
    pub fn answers(self) -> WordList {
        let text = match self {
            Self::Original => include_str!("../../data/original-answers.txt"),
            Self::Nyt => include_str!("../../data/nyt-answers.txt"),
            Self::NytExtended => include_str!("../../data/nyt-extended-answers.txt"),
            Self::Isograms => include_str!("../../data/isograms.txt"),
            Self::Nerdle => return generated::sums(8),
            Self::MiniNerdle => return generated::sums(6),
            Self::Primel => return generated::primes(),
        };
        WordList::from_sorted(text.split_ascii_whitespace())
    }

    /// The words that can be guessed, the answers among them.
    pub fn guesses(self) -> WordList {
        let text = match self {
            Self::Original => include_str!("../../data/original-guesses.txt"),
            Self::Nyt | Self::NytExtended => include_str!("../../data/nyt-guesses.txt"),
            Self::Isograms | Self::Nerdle | Self::MiniNerdle | Self::Primel => {
                return self.answers();
            }
        };
        WordList::from_sorted(text.split_ascii_whitespace())
    }
}
