//! Which of a file's entries make the list.

use std::collections::BTreeMap;

use super::cell::names_words;
use super::layout::Layout;
use super::log::{Flawed, Log, Place};
use super::rows::Rows;
use super::spellings::Spellings;
use super::wanted::{USUAL_LENGTH, Wanted};
use crate::Result;
use crate::wording::quoted;
use crate::words::{WordList, has_turkish_i, is_spellable, letters_of};

/// A first pass over the entries, to learn what kind of list this is.
#[derive(Default)]
struct Census {
    entries: usize,
    with_digits: usize,
    in_lower_case: usize,
    with_turkish_i: usize,
    /// Entries by length: those that are all letters, and all that could be words.
    lettered: BTreeMap<usize, usize>,
    spellable: BTreeMap<usize, usize>,
    /// Entries that mix letters with other symbols.
    mixed: Flawed,
    /// Entries that no list could hold.
    spaced: Flawed,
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
    fn allows(self, is_letters: bool) -> bool {
        match self {
            Self::Letters => is_letters,
            Self::NoLetters => !is_letters,
            Self::Anything => true,
        }
    }
}

impl Census {
    fn add(&mut self, place: Place, entry: &str, wanted: &Wanted) {
        if !is_spellable(entry) {
            self.spaced.add(place, entry);
            return;
        }
        let (is_letters, length) = wanted.shape(entry);
        self.entries += 1;
        self.with_digits +=
            usize::from(!is_letters && entry.contains(|symbol: char| symbol.is_ascii_digit()));
        self.with_turkish_i += usize::from(has_turkish_i(entry));
        self.in_lower_case += usize::from(entry.starts_with(char::is_lowercase));
        *self.spellable.entry(length).or_default() += 1;
        if is_letters {
            *self.lettered.entry(length).or_default() += 1;
        } else if entry.contains(char::is_alphabetic) {
            self.mixed.add(place, entry);
        }
    }

    fn kind(&self, rows: &Rows, wanted: Option<usize>, log: &Log) -> Result<Kind> {
        let lettered: usize = self.lettered.values().sum();
        let letters_only = match rows {
            Rows::Verbatim(_) => lettered == self.entries,
            Rows::Stems(_) => true,
            _ => 2 * lettered >= self.entries && 4 * self.with_digits <= self.entries,
        };
        let spelling = match self.mixed.count {
            _ if letters_only => Spelling::Letters,
            0 if 2 * lettered < self.entries && !matches!(rows, Rows::Verbatim(_)) => {
                Spelling::NoLetters
            }
            _ => Spelling::Anything,
        };
        let lengths = if letters_only { &self.lettered } else { &self.spellable };
        let Some((&commonest, &count)) = lengths.iter().max_by_key(|&(_, count)| count) else {
            let (place, text) = self
                .spaced
                .describe("is not one word")
                .unwrap_or((Place::File, "each entry is blank".to_owned()));
            return Err(log
                .error(place, format_args!("it has no words: {text}; write a word on each line")));
        };
        let is_dictionary =
            3 * count < 2 * lengths.values().sum::<usize>() || matches!(rows, Rows::Stems(_));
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
            return Err(error.with_remedy("choose a --length"));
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
    fn report(&self, kind: Kind, wanted: &Wanted, log: &mut Log) {
        let Kind { length, .. } = kind;
        self.blank.warn(log, "has no word; skipped");
        // What would make the first of them a word.
        let remedy = self.not_words.first.as_ref().and_then(|(_, entry)| {
            let key = wanted.tiling.key(entry);
            let is_but_for_signs = is_spellable(entry) && letters_of(&key).count() == length;
            // The options' own separator cannot be named.
            let sign =
                wanted.tiling.first_sign(&key).filter(|&sign| is_but_for_signs && sign != ",")?;
            Some(format!("--tiles={sign} makes that a letter"))
        });
        if !kind.is_dictionary {
            if let Some((place, text)) =
                self.not_words.describe("is not spelt like the rest; skipped")
            {
                log.warn_with_remedy(place, text, remedy.as_deref());
            }
            if let Some((_, entry)) = &self.other_lengths.first {
                let own = wanted.tiling.length(entry);
                let flaw = format!("has {own} letters, the rest have {length}; skipped");
                self.other_lengths.warn(log, flaw);
            }
            return;
        }
        let others = self.other_lengths.count;
        let text =
            format!("took the words of {length} letters, and left {others} of other lengths");
        log.note_with_remedy(
            Place::File,
            text,
            wanted.length.is_none().then_some("--length picks another"),
        );
        if let Some((_, entry)) = &self.not_words.first {
            let skipped =
                format!("skipped {} with symbols other than letters", self.not_words.count);
            log.note_with_remedy(
                Place::File,
                format_args!("{skipped}, such as {}", quoted(entry)),
                remedy.as_deref(),
            );
        }
        if let Some((_, entry)) = &self.capitalized.first {
            let skipped = format!("skipped {} with a capital", self.capitalized.count);
            log.note_with_remedy(
                Place::File,
                format_args!("{skipped}, such as {}", quoted(entry)),
                "--keep-capitalized=true takes them",
            );
        }
    }
}

/// The words of a file.
pub(super) fn words(
    wanted: &Wanted,
    rows: &Rows,
    layout: &Layout,
    log: &mut Log,
) -> Result<WordList> {
    let mut census = Census::default();
    let total_row = layout.visit(rows, log, |place, entry, _| {
        census.add(place, entry, wanted);
        Ok(())
    })?;
    let kind = census.kind(rows, wanted.length, log)?;
    let tiling = wanted.tiling.for_counts(census.entries, census.with_turkish_i);
    let skips_capitalized = kind.is_dictionary
        && kind.spelling == Spelling::Letters
        && !wanted.keep_capitalized
        && 2 * census.in_lower_case > census.entries;

    let mut words = Spellings::default();
    let mut is_first = true;
    let mut skipped = Skipped::default();
    let mut bare = Flawed::default();
    layout.visit(rows, log, |place, entry, cells| {
        let (is_letters, length) = wanted.shape(entry);
        let is_word = is_spellable(entry) && kind.spelling.allows(is_letters);
        let fits = length == kind.length;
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
        } else if words.insert(place, entry, &tiling) && layout.is_bare(cells) {
            bare.add(place, entry);
        }
        log.check_words(words.len())?;
        Ok(())
    })?;

    if words.len() == 0 {
        let error = log.error(Place::File, "its words of that length all have a capital");
        return Err(error.with_remedy("--keep-capitalized=true takes them"));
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
    words.into_list(&tiling, log)
}
