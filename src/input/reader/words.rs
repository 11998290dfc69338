//! Which of a file's entries are taken as its words, and what to say of the others.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use super::cell::names_words;
use super::context::{Flawed, Location, Log, ReadOptions, USUAL_LENGTH};
use super::layout::Layout;
use super::rows::Rows;
use crate::wording::quoted;
use crate::words::{first_final, has_turkish_i, is_spellable, letters_of};
use crate::{Result, Tiling, WordList};

/// A first pass over the entries, to learn what kind of list this is.
#[derive(Default)]
struct Census {
    entries: usize,
    with_digits: usize,
    in_lower_case: usize,
    with_turkish_i: usize,
    /// For each length, how many entries are all letters.
    lettered: BTreeMap<usize, usize>,
    /// For each length, how many entries could be words, whatever their symbols.
    spellable: BTreeMap<usize, usize>,
    /// Entries that mix letters with other symbols.
    mixed: Flawed,
    /// Entries that no list could hold.
    spaced: Flawed,
}

/// What the words of a list look like.
#[derive(Clone, Copy)]
struct ListKind {
    length: usize,
    symbols: Symbols,
    /// Whether the file has many lengths on purpose, rather than by a slip.
    is_dictionary: bool,
}

/// The symbols that a list's words are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbols {
    Letters,
    /// Numbers or sums, above which `prime` is a heading and not a word.
    NoLetters,
    /// Codes, such as `a3f9c`.
    Anything,
}

impl Symbols {
    fn allows(self, is_letters: bool) -> bool {
        match self {
            Self::Letters => is_letters,
            Self::NoLetters => !is_letters,
            Self::Anything => true,
        }
    }
}

impl Census {
    fn add(&mut self, location: Location, entry: &str, options: &ReadOptions) {
        if !is_spellable(entry) {
            self.spaced.add(location, entry);
            return;
        }
        let (is_letters, length) = options.shape(entry);
        self.entries += 1;
        self.with_digits +=
            usize::from(!is_letters && entry.contains(|symbol: char| symbol.is_ascii_digit()));
        self.with_turkish_i += usize::from(has_turkish_i(entry));
        self.in_lower_case += usize::from(entry.starts_with(char::is_lowercase));
        *self.spellable.entry(length).or_default() += 1;
        if is_letters {
            *self.lettered.entry(length).or_default() += 1;
        } else if entry.contains(char::is_alphabetic) {
            self.mixed.add(location, entry);
        }
    }

    fn kind(&self, rows: &Rows, asked_length: Option<usize>, log: &Log) -> Result<ListKind> {
        let lettered: usize = self.lettered.values().sum();
        let letters_only = match rows {
            Rows::Verbatim(_) => lettered == self.entries,
            Rows::Stems(_) => true,
            _ => 2 * lettered >= self.entries && 4 * self.with_digits <= self.entries,
        };
        let symbols = match self.mixed.count {
            _ if letters_only => Symbols::Letters,
            0 if 2 * lettered < self.entries && !matches!(rows, Rows::Verbatim(_)) => {
                Symbols::NoLetters
            }
            _ => Symbols::Anything,
        };
        let lengths = if letters_only { &self.lettered } else { &self.spellable };
        let Some((&commonest, &count)) = lengths.iter().max_by_key(|&(_, count)| count) else {
            let (location, text) = self
                .spaced
                .describe("is not one word")
                .unwrap_or((Location::File, "each entry is blank".to_owned()));
            return Err(log.error(
                location,
                format_args!("it has no words: {text}; write a word on each line"),
            ));
        };
        let is_dictionary =
            3 * count < 2 * lengths.values().sum::<usize>() || matches!(rows, Rows::Stems(_));
        if let Some((location, entry)) = &self.mixed.first
            && (is_dictionary && !letters_only && 2 * self.mixed.count > self.entries)
        {
            let advice = "is not a plain word; write a word on each line, or use CSV";
            return Err(log.error(*location, format_args!("{} {advice}", quoted(entry))));
        }
        let length = asked_length.unwrap_or(if is_dictionary { USUAL_LENGTH } else { commonest });
        if !lengths.contains_key(&length) {
            let text = format!("no word has {length} letters, and most have {commonest}");
            let error = log.error(Location::File, text);
            if asked_length.is_some() {
                return Err(error);
            }
            return Err(error.with_remedy("choose a --length"));
        }
        Ok(ListKind { length, symbols, is_dictionary: is_dictionary || length != commonest })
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
    fn report(&self, kind: ListKind, options: &ReadOptions, log: &mut Log) {
        let ListKind { length, .. } = kind;
        self.blank.warn(log, "has no word; skipped");
        // If only a sign keeps the first of them from being a word, --tiles can make that a letter.
        let remedy = self.not_words.first.as_ref().and_then(|(_, entry)| {
            let key = options.tiling.key(entry);
            let is_but_for_signs = is_spellable(entry) && letters_of(&key).count() == length;
            // A comma cannot be named, since it separates the values of that option.
            let sign =
                options.tiling.first_sign(&key).filter(|&sign| is_but_for_signs && sign != ",")?;
            Some(format!("--tiles={sign} makes that a letter"))
        });
        if !kind.is_dictionary {
            if let Some((location, text)) =
                self.not_words.describe("is not spelt like the rest; skipped")
            {
                log.warn_with_remedy(location, text, remedy.as_deref());
            }
            if let Some((_, entry)) = &self.other_lengths.first {
                let own = options.tiling.length(entry);
                let flaw = format!("has {own} letters, the rest have {length}; skipped");
                self.other_lengths.warn(log, flaw);
            }
            return;
        }
        let others = self.other_lengths.count;
        let text =
            format!("took the words of {length} letters, and left {others} of other lengths");
        log.note_with_remedy(
            Location::File,
            text,
            options.length.is_none().then_some("--length picks another"),
        );
        if let Some((_, entry)) = &self.not_words.first {
            let skipped =
                format!("skipped {} with symbols other than letters", self.not_words.count);
            log.note_with_remedy(
                Location::File,
                format_args!("{skipped}, such as {}", quoted(entry)),
                remedy.as_deref(),
            );
        }
        if let Some((_, entry)) = &self.capitalized.first {
            let skipped = format!("skipped {} with a capital", self.capitalized.count);
            log.note_with_remedy(
                Location::File,
                format_args!("{skipped}, such as {}", quoted(entry)),
                "--keep-capitalized=true takes them",
            );
        }
    }
}

/// The words of a file.
pub(super) fn select(
    options: &ReadOptions,
    rows: &Rows,
    layout: &Layout,
    log: &mut Log,
) -> Result<WordList> {
    let mut census = Census::default();
    let total_row = layout.visit(rows, log, &mut |location, entry, _| {
        census.add(location, entry, options);
        Ok(())
    })?;
    let kind = census.kind(rows, options.length, log)?;
    let tiling = options.tiling.for_counts(census.entries, census.with_turkish_i);
    let skips_capitalized = kind.is_dictionary
        && kind.symbols == Symbols::Letters
        && !options.keep_capitalized
        && 2 * census.in_lower_case > census.entries;

    let mut words = TakenWords::default();
    let mut is_first = true;
    let mut skipped = Skipped::default();
    let mut bare = Flawed::default();
    layout.visit(rows, log, &mut |location, entry, cells| {
        let (is_letters, length) = options.shape(entry);
        let is_word = is_spellable(entry) && kind.symbols.allows(is_letters);
        let fits = length == kind.length;
        if std::mem::take(&mut is_first) && !(is_word && fits) && names_words(entry) {
            // The heading of a file with one column.
        } else if entry.is_empty() {
            skipped.blank.add(location, cells.join(" ").trim());
        } else if !is_word && (fits || !kind.is_dictionary) {
            skipped.not_words.add(location, entry);
        } else if !fits {
            skipped.other_lengths.add(location, entry);
        } else if skips_capitalized && entry.starts_with(char::is_uppercase) {
            skipped.capitalized.add(location, entry);
        } else if words.insert(location, entry, &tiling) && layout.is_bare(cells) {
            bare.add(location, entry);
        }
        log.check_words(words.len())?;
        Ok(())
    })?;

    if words.len() == 0 {
        let error = log.error(Location::File, "its words of that length all have a capital");
        return Err(error.with_remedy("--keep-capitalized=true takes them"));
    }
    if let Some(location) = total_row {
        log.note(location, "skipped the total of the rows above");
    }
    if let Some((location, entry)) =
        census.mixed.first.filter(|_| kind.symbols == Symbols::Anything)
    {
        log.note(location, format_args!("each symbol of {} counts as a letter", quoted(&entry)));
    }
    bare.warn(log, "has no number, unlike the other rows; taken as a word");
    skipped.report(kind, options, log);
    words.into_list(&tiling, log)
}

/// The words that were taken, and what there is to say about how they are spelt.
#[derive(Default)]
struct TakenWords {
    /// The spelling of each word, under its key. If a word has several, this is the first by code
    /// point, whatever the order of the lines.
    spellings: HashMap<String, String>,
    /// Entries that have the key of an earlier one, but another spelling.
    merged: Flawed,
    /// The earlier spelling, for the first of those.
    twin: Option<String>,
    /// Whether some word has a capital I.
    has_capital_i: bool,
}

impl TakenWords {
    fn len(&self) -> usize {
        self.spellings.len()
    }

    /// Adds an entry, and says whether it is a new word.
    fn insert(&mut self, location: Location, entry: &str, tiling: &Tiling) -> bool {
        let spelling = tiling.spelling(entry);
        self.has_capital_i |= entry.contains('I');
        let mut earlier = match self.spellings.entry(tiling.key_of_spelling(&spelling)) {
            Entry::Occupied(earlier) => earlier,
            Entry::Vacant(slot) => {
                slot.insert(spelling);
                return true;
            }
        };
        if *earlier.get() != spelling {
            self.merged.add(location, entry);
            self.twin.get_or_insert_with(|| earlier.get().clone());
        }
        if *earlier.get() > spelling {
            earlier.insert(spelling);
        }
        false
    }

    fn into_list(self, tiling: &Tiling, log: &mut Log) -> Result<WordList> {
        let twin = quoted(&self.twin.unwrap_or_default());
        if let Some((location, text)) =
            self.merged.describe(format_args!("is one word with {twin}"))
        {
            log.note(location, text);
        }
        if tiling.is_turkish() && self.has_capital_i {
            log.note(Location::File, "it has İ or ı, so I is the capital of ı, as in Turkish");
        }
        let mut words: Vec<_> = self.spellings.into_values().collect();
        // The word that an error names must not depend on the hasher.
        words.sort_unstable();
        let list = WordList::tiled(words, tiling).map_err(|error| log.adopt(error))?;
        if let Some(letter) = list.keys().find_map(first_final) {
            let text = format!("final letters, such as {letter}, count as letters of their own");
            log.note_with_remedy(
                Location::File,
                text,
                "--fold=finals counts them as their plain forms",
            );
        }
        Ok(list)
    }
}
