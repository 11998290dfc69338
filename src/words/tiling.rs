//! From a word as it is written to the tiles that are scored.
//!
//! ```text
//! written    "Llŵch"
//! spelling   llŵch       what is shown: lower case, with accents composed
//! key        l‿l w c‿h   what is sorted, compared and scored: folded, and cut into tiles
//! ```

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

use super::key::{JOINER, is_spellable, letters_of};
use crate::wording::quoted;
use crate::{Error, Result};

/// The most characters in a tile. A certificate holds no longer ones.
const MAX_TILE: usize = 8;

/// Hebrew's five final letters, and their plain forms.
const FINALS: [(char, char); 5] = [('ך', 'כ'), ('ם', 'מ'), ('ן', 'נ'), ('ף', 'פ'), ('ץ', 'צ')];

/// Which spellings are one letter, and which take one tile.
///
/// By default each character is a tile, and only letter case and Greek's final sigma are folded.
///
/// ```
/// use jottle::{Puzzle, Tiling, WordList};
/// let welsh = Tiling::new(["accents"], ["ch", "ll"])?;
/// let puzzle = Puzzle::builder(WordList::tiled(["llŵch", "bach"], &welsh)?).build()?;
/// assert_eq!(puzzle.word_length(), 3);
/// assert_eq!(puzzle.spell(puzzle.word("LLWCH")?), "llŵch");
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiling {
    drops_accents: bool,
    /// What a character stands for. These go before `drops_accents`.
    folds: BTreeMap<char, String>,
    /// Folded, and the longest first.
    tiles: Vec<String>,
    /// Whether I is the capital of ı, as İ is of i.
    is_turkish: bool,
}

impl Tiling {
    /// Each of `folds` is `accents`, `finals` (Hebrew's), or a character and what it stands for,
    /// as in `ё=е` or `ß=ss`. With `accents`, `ñ=ñ` keeps ñ apart. Each of `tiles` is a spelling
    /// that takes one tile, such as `ll`, or a sign that is a letter, such as `'`.
    ///
    /// # Errors
    /// If one is malformed, or two folds disagree.
    pub fn new(
        folds: impl IntoIterator<Item = impl AsRef<str>>,
        tiles: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self> {
        let mut tiling = Self::default();
        for fold in folds {
            tiling.add_fold(&tiling.spelling(fold.as_ref().trim()))?;
        }
        for (from, to) in &tiling.folds {
            let end = tiling.folded(to);
            if end != *to {
                return Err(Error::bad_input(format!(
                    "the fold {from}={to} leads on to {end}; write {from}={end}, or keep {to} \
                     apart with {to}={to}"
                )));
            }
        }
        for tile in tiles {
            let folded = tiling.folded(&tiling.spelling(tile.as_ref().trim()));
            if !is_spellable(&folded) || folded.chars().count() > MAX_TILE {
                return Err(Error::bad_input(format!(
                    "{} is not a tile; write 1 to {MAX_TILE} characters, as in ll",
                    quoted(tile.as_ref())
                )));
            }
            tiling.tiles.push(folded);
        }
        tiling.tiles.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        tiling.tiles.dedup();
        Ok(tiling)
    }

    fn add_fold(&mut self, fold: &str) -> Result<()> {
        let mut characters = fold.chars();
        match (characters.next(), characters.as_str().strip_prefix('=')) {
            (Some(from), Some(to)) if is_spellable(fold) && !to.is_empty() => self.pair(from, to),
            _ if fold == "finals" => {
                FINALS.into_iter().try_for_each(|(from, to)| self.pair(from, &to.to_string()))
            }
            _ if fold == "accents" => {
                self.drops_accents = true;
                Ok(())
            }
            _ => Err(Error::bad_input(format!(
                "{} is not a fold; write accents, finals, or one character and what it stands \
                 for, as in ё=е",
                quoted(fold)
            ))),
        }
    }

    fn pair(&mut self, from: char, to: &str) -> Result<()> {
        let (from, to) = (plain_sigma(from), to.chars().map(plain_sigma).collect::<String>());
        match self.folds.insert(from, to.clone()) {
            Some(other) if other != to => {
                Err(Error::bad_input(format!("the folds {from}={other} and {from}={to} disagree")))
            }
            _ => Ok(()),
        }
    }

    /// The folds, as [`Self::new`] takes them.
    pub(crate) fn folds(&self) -> Vec<String> {
        let pairs = self.folds.iter().map(|(from, to)| format!("{from}={to}"));
        self.drops_accents.then(|| "accents".to_owned()).into_iter().chain(pairs).collect()
    }

    /// The tiles, as [`Self::new`] takes them.
    pub(crate) fn tiles(&self) -> &[String] {
        &self.tiles
    }

    /// Whether it has neither folds nor tiles.
    pub(crate) fn is_plain(&self) -> bool {
        self.has_rules_of(&Self::default())
    }

    /// Whether it has the folds and tiles of `other`.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        (self.drops_accents, &self.folds, &self.tiles)
            == (other.drops_accents, &other.folds, &other.tiles)
    }

    /// Whether some tile has several characters.
    pub(crate) fn has_long_tiles(&self) -> bool {
        self.tiles.iter().any(|tile| tile.chars().count() > 1)
    }

    pub(crate) fn is_turkish(&self) -> bool {
        self.is_turkish
    }

    /// The same, but Turkish if it is for so many `words`, of which `turkish` have İ or ı.
    pub(crate) fn for_counts(&self, words: usize, turkish: usize) -> Self {
        // Half of all Turkish words have one. A name or two in another language's list do not
        // count.
        Self { is_turkish: self.is_turkish || 100 * turkish >= words.max(1), ..self.clone() }
    }

    /// The same, but Turkish if `words` are.
    pub(crate) fn for_words(&self, words: &[impl AsRef<str>]) -> Self {
        let turkish = words.iter().filter(|word| has_turkish_i(word.as_ref())).count();
        self.for_counts(words.len(), turkish)
    }

    /// A word in lower case, with its accents composed.
    pub(crate) fn spelling(&self, word: &str) -> String {
        if word.is_ascii() && !self.is_turkish {
            return word.to_ascii_lowercase();
        }
        let mut word: String = word.nfc().collect();
        if self.is_turkish {
            word = word.replace('I', "ı");
        }
        // Unicode lowers İ to an i and a second dot, and some lists were saved so.
        word.to_lowercase().replace("i\u{307}", "i").nfc().collect()
    }

    /// What two spellings of a word have in common. [`letters_of`] gives its tiles.
    pub(crate) fn key(&self, word: &str) -> String {
        self.key_of_spelling(&self.spelling(word))
    }

    pub(crate) fn key_of_spelling(&self, spelling: &str) -> String {
        let folded = self.folded(spelling);
        if self.tiles.is_empty() {
            return folded;
        }
        let mut key = String::new();
        let mut rest = folded.as_str();
        while let Some(first) = rest.chars().next() {
            let tile = self.tiles.iter().find(|tile| rest.starts_with(tile.as_str()));
            let (tile, after) = rest.split_at(tile.map_or(first.len_utf8(), String::len));
            key.push(first);
            key.extend(tile.chars().skip(1).flat_map(|next| [JOINER, next]));
            rest = after;
        }
        key
    }

    /// The number of tiles that a word takes.
    pub(crate) fn length(&self, word: &str) -> usize {
        letters_of(&self.key(word)).count()
    }

    /// The first tile of a key that is not a letter: of any script, or named as a tile.
    pub(crate) fn first_sign<'k>(&self, key: &'k str) -> Option<&'k str> {
        letters_of(key).find(|&letter| {
            let is_named = letter.contains(JOINER) || self.tiles.iter().any(|tile| tile == letter);
            !is_named && !letter.chars().all(is_letter)
        })
    }

    /// What each tile of a word shows: its share of the word's own spelling.
    pub(crate) fn faces(&self, word: &str) -> Vec<String> {
        let spelling = self.spelling(word);
        // One for each character of the folded word.
        let mut shares = Vec::<String>::new();
        for own in spelling.chars() {
            let folded = self.folded(&own.to_string());
            match (folded.chars().count(), shares.last_mut()) {
                (0, Some(last)) => last.push(own),
                (1, _) => shares.push(own.into()),
                _ => shares.extend(folded.chars().map(String::from)),
            }
        }
        let mut shares = shares.into_iter();
        let face = |letter: &str| shares.by_ref().take(letter.split(JOINER).count()).collect();
        letters_of(&self.key_of_spelling(&spelling)).map(face).collect()
    }

    /// A tile's face in capitals. Some letters, such as ß, have none of their own.
    pub(crate) fn capital(&self, face: &str) -> String {
        let capital = |own: char| match own.to_uppercase() {
            _ if self.is_turkish && own == 'i' => 'İ',
            mut capital if capital.len() == 1 => capital.next().unwrap_or(own),
            _ => own,
        };
        face.chars().map(capital).collect()
    }

    fn folded(&self, spelling: &str) -> String {
        if spelling.is_ascii() && self.folds.is_empty() {
            return spelling.to_owned();
        }
        let mut folded = String::new();
        for own in spelling.chars().map(plain_sigma) {
            match self.folds.get(&own) {
                Some(other) => folded += other,
                None if self.drops_accents => {
                    for bare in without_accents(own).chars() {
                        folded += self.folds.get(&bare).unwrap_or(&bare.into());
                    }
                }
                None => folded.push(own),
            }
        }
        folded
    }
}

/// Whether a character is a letter of any script, or a mark on one.
pub(crate) fn is_letter(own: char) -> bool {
    own.is_alphabetic() || is_combining_mark(own)
}

/// Whether a word has one of the two letters that only Turkish and its kin have.
pub(crate) fn has_turkish_i(word: &str) -> bool {
    !word.is_ascii() && (word.contains(['İ', 'ı']) || word.contains("I\u{307}"))
}

/// The first Hebrew final letter of a key.
pub(crate) fn first_final(key: &str) -> Option<char> {
    key.chars().find(|own| FINALS.iter().any(|(last, _)| last == own))
}

/// Greek's sigma has a second small form at the end of a word.
fn plain_sigma(own: char) -> char {
    if own == 'ς' { 'σ' } else { own }
}

fn without_accents(own: char) -> String {
    match own {
        // The French games spell these out.
        'œ' => "oe".to_owned(),
        'æ' => "ae".to_owned(),
        _ => own.nfd().filter(|&part| canonical_combining_class(part) == 0).nfc().collect(),
    }
}
