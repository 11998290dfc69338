//! Which of a file's entries make the list.

use std::collections::{BTreeMap, HashSet};

use super::cell::{is_letters, names_words};
use super::layout::Layout;
use super::log::{Flawed, Log, Place};
use super::rows::Rows;
use crate::words::{WordList, normalize, quoted};
use crate::{Remedy, Result};

/// The length that is taken from a dictionary unless another is asked for.
const USUAL_LENGTH: usize = 5;

/// What the caller asks of a list.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub length: Option<usize>,
    pub keep_capitalized: bool,
}

/// A first pass over the entries, to learn what kind of list this is.
#[derive(Default)]
struct Census {
    entries: usize,
    with_digits: usize,
    in_lower_case: usize,
    /// Entries by length: those that are all letters, and all that could be words.
    lettered: BTreeMap<usize, usize>,
    spellable: BTreeMap<usize, usize>,
    /// Entries that mix letters with other symbols.
    mixed: Flawed,
}

/// What the words of a list look like.
#[derive(Clone, Copy)]
struct Kind {
    length: usize,
    spelling: Spelling,
    /// Whether the file has many lengths on purpose, rather than by a slip.
    is_dictionary: bool,
}

/// The symbols that a list's words are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Letters,
    /// Numbers or sums, above which `prime` is a heading and not a word.
    NoLetters,
    /// Codes, such as `a3f9c`.
    Anything,
}

impl Spelling {
    fn allows(self, word: &str) -> bool {
        match self {
            Self::Letters => is_letters(word),
            Self::NoLetters => is_spellable(word) && !is_letters(word),
            Self::Anything => is_spellable(word),
        }
    }
}

impl Census {
    fn add(&mut self, place: Place, entry: &str) {
        let word = normalize(entry);
        if !is_spellable(&word) {
            return;
        }
        let length = word.chars().count();
        self.entries += 1;
        self.with_digits += usize::from(word.contains(|symbol: char| symbol.is_ascii_digit()));
        self.in_lower_case += usize::from(entry.starts_with(char::is_lowercase));
        *self.spellable.entry(length).or_default() += 1;
        if is_letters(&word) {
            *self.lettered.entry(length).or_default() += 1;
        } else if word.contains(char::is_alphabetic) {
            self.mixed.add(place, entry);
        }
    }

    fn kind(&self, wanted: Option<usize>, log: &Log) -> Result<Kind> {
        let lettered: usize = self.lettered.values().sum();
        let letters_only = 2 * lettered >= self.entries && 4 * self.with_digits <= self.entries;
        let spelling = match self.mixed.count {
            _ if letters_only => Spelling::Letters,
            0 if 2 * lettered < self.entries => Spelling::NoLetters,
            _ => Spelling::Anything,
        };
        let lengths = if letters_only { &self.lettered } else { &self.spellable };
        let Some((&commonest, &count)) = lengths.iter().max_by_key(|&(_, count)| count) else {
            return Err(log.error(Place::File, "it has no words; write a word on each line"));
        };
        let is_dictionary = 3 * count < 2 * lengths.values().sum::<usize>();
        if let Some((place, entry)) = &self.mixed.first
            && (is_dictionary && !letters_only && 2 * self.mixed.count > self.entries)
        {
            let advice = "is not a plain word; write a word on each line, or use CSV";
            return Err(log.error(*place, format_args!("{} {advice}", quoted(entry))));
        }
        let length = wanted.unwrap_or(if is_dictionary { USUAL_LENGTH } else { commonest });
        if !lengths.contains_key(&length) {
            let text = format!("no word has {length} letters, and most have {commonest}");
            let error = log.error(Place::File, text);
            if wanted.is_some() {
                return Err(error);
            }
            return Err(error.with_remedy(Remedy::ChooseLength));
        }
        Ok(Kind { length, spelling, is_dictionary: is_dictionary || length != commonest })
    }
}

/// The entries that were left out, by cause.
#[derive(Default)]
struct Skipped {
    blank: Flawed,
    not_words: Flawed,
    other_lengths: Flawed,
    capitalized: Flawed,
}

impl Skipped {
    fn report(&self, kind: Kind, wanted: Wanted, log: &mut Log) {
        let Kind { length, .. } = kind;
        self.blank.warn(log, "has no word; skipped");
        if !kind.is_dictionary {
            self.not_words.warn(log, "is not spelt like the rest; skipped");
            if let Some((_, entry)) = &self.other_lengths.first {
                let own = normalize(entry).chars().count();
                let flaw = format!("has {own} letters, the rest have {length}; skipped");
                self.other_lengths.warn(log, flaw);
            }
            return;
        }
        let others = self.other_lengths.count;
        let text =
            format!("took the words of {length} letters, and left {others} of other lengths");
        if wanted.length.is_some() {
            log.note(Place::File, text);
        } else {
            log.note_with_remedy(Place::File, text, Remedy::PickAnotherLength);
        }
        if let Some((_, entry)) = &self.not_words.first {
            let skipped =
                format!("skipped {} with symbols other than letters", self.not_words.count);
            log.note(Place::File, format_args!("{skipped}, such as {}", quoted(entry)));
        }
        if let Some((_, entry)) = &self.capitalized.first {
            let skipped = format!("skipped {} with a capital", self.capitalized.count);
            log.note_with_remedy(
                Place::File,
                skipped,
                Remedy::KeepCapitalizedSuchAs(quoted(entry)),
            );
        }
    }
}

/// The words of a file.
pub(super) fn words(
    wanted: Wanted,
    rows: &Rows,
    layout: &Layout,
    log: &mut Log,
) -> Result<WordList> {
    let mut census = Census::default();
    let total_row = layout.visit(rows, log, |place, entry, _| {
        census.add(place, entry);
        Ok(())
    })?;
    let kind = census.kind(wanted.length, log)?;
    let skips_capitalized = kind.is_dictionary
        && kind.spelling == Spelling::Letters
        && !wanted.keep_capitalized
        && 2 * census.in_lower_case > census.entries;

    let (mut words, mut is_first) = (HashSet::new(), true);
    let (mut skipped, mut bare) = (Skipped::default(), Flawed::default());
    layout.visit(rows, log, |place, entry, cells| {
        let word = normalize(entry);
        let is_word = kind.spelling.allows(&word);
        let fits = word.chars().count() == kind.length;
        if std::mem::take(&mut is_first) && !(is_word && fits) && names_words(entry) {
            // The heading of a file with one column.
        } else if entry.is_empty() {
            skipped.blank.add(place, cells.join(" ").trim());
        } else if !is_word && (fits || !kind.is_dictionary) {
            skipped.not_words.add(place, entry);
        } else if !fits {
            skipped.other_lengths.add(place, entry);
        } else if skips_capitalized && entry.starts_with(char::is_uppercase) {
            skipped.capitalized.add(place, entry);
        } else if words.insert(word) && layout.is_bare(cells) {
            bare.add(place, entry);
        }
        if words.len() > WordList::MAX_WORDS {
            return Err(log.too_large("it is past the limit of 1,000,000 words"));
        }
        Ok(())
    })?;

    if words.is_empty() {
        let error = log.error(Place::File, "its words of that length all have a capital");
        return Err(error.with_remedy(Remedy::KeepCapitalized));
    }
    if let Some(place) = total_row {
        log.note(place, "skipped the total of the rows above");
    }
    if let Some((place, entry)) = census.mixed.first.filter(|_| kind.spelling == Spelling::Anything)
    {
        log.note(place, format_args!("each symbol of {} counts as a letter", quoted(&entry)));
    }
    bare.warn(log, "has no number, unlike the other rows; taken as a word");
    skipped.report(kind, wanted, log);
    let mut words: Vec<_> = words.into_iter().collect();
    // The word that an error names must not depend on the hasher.
    words.sort_unstable();
    WordList::new(words).map_err(|error| log.adopt(error))
}

/// Whether a list of any kind could hold `word`.
fn is_spellable(word: &str) -> bool {
    !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || c.is_control() || c == ',')
}
