//! The reader's options, and the steps that it takes.

use std::path::Path;

use encoding_rs::Encoding;

use super::counts::Numbers;
use super::layout::Layout;
use super::load::{load, name_of};
use super::log::{Log, Place};
use super::rows::Rows;
use super::wanted::Wanted;
use super::{counts, listing, select, text};
use crate::wording::quoted;
use crate::{Error, Frequencies, Remark, Result, Tiling, WordList};

/// Reads word lists and word counts as people save them: lines, tables, JSON, source code or a
/// Hunspell dictionary, in any letter case and most encodings.
///
/// ```
/// let file = "Word;Count\ncrane;52\nSLATE;41\ncran;3\n";
/// let list = jottle::Reader::new().parse_words("words.csv", file.as_bytes())?;
/// assert_eq!(list.value.iter().collect::<Vec<_>>(), ["crane", "slate"]);
/// assert!(list.remarks[0].to_string().starts_with("words.csv, line 4: \"cran\" has 4 letters"));
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    length: Option<usize>,
    encoding: Option<String>,
    keep_capitalized: bool,
    tiling: Tiling,
    column: Option<String>,
}

/// What a [`Reader`] found in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The words, or their counts.
    pub value: T,
    /// What was skipped or assumed on the way. There are a few at most; show them to the user.
    pub remarks: Vec<Remark>,
}

impl Reader {
    /// A reader that works out each file's encoding and word length.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the words of this length. The default is the length that most of a list has, or
    /// five letters from a dictionary of many lengths.
    pub fn length(self, letters: usize) -> Self {
        Self { length: Some(letters), ..self }
    }

    /// Names the encoding, such as `koi8-r`, of files that are not Unicode. The default is
    /// Windows-1252, with a warning.
    pub fn encoding(self, name: impl Into<String>) -> Self {
        Self { encoding: Some(name.into()), ..self }
    }

    /// Keeps the capitalized words of a dictionary, which are otherwise taken for proper nouns.
    pub fn keep_capitalized(self, keep: bool) -> Self {
        Self { keep_capitalized: keep, ..self }
    }

    /// Says which spellings are one letter, and which take one tile.
    pub fn tiling(self, tiling: Tiling) -> Self {
        Self { tiling, ..self }
    }

    /// Takes the list or the column of this name, or number from 1, from a file that has several.
    pub fn column(self, name: impl Into<String>) -> Self {
        Self { column: Some(name.into()), ..self }
    }

    /// Reads a list of words from a file or a pipe, or from standard input if `path` is `-`.
    ///
    /// # Errors
    /// If it cannot be read, is larger than 256 MiB, or [`Reader::parse_words`] refuses it.
    pub fn read_words(&self, path: impl AsRef<Path>) -> Result<Reading<WordList>> {
        let path = path.as_ref();
        self.parse_words(&name_of(path), &load(path)?)
    }

    /// Reads words and their counts, from any place that [`Reader::read_words`] takes.
    ///
    /// # Errors
    /// If it cannot be read, is larger than 256 MiB, or [`Reader::parse_frequencies`] refuses it.
    pub fn read_frequencies(&self, path: impl AsRef<Path>) -> Result<Reading<Frequencies>> {
        let path = path.as_ref();
        self.parse_frequencies(&name_of(path), &load(path)?)
    }

    /// Reads a list of words from the `bytes` of a file. Messages call it `name`.
    ///
    /// # Errors
    /// If it is not text, has no words, leaves in doubt which they are, or passes a limit of
    /// [`WordList::new`].
    pub fn parse_words(&self, name: &str, bytes: &[u8]) -> Result<Reading<WordList>> {
        self.parse(name, bytes, |text, wanted, log| {
            let listed = wanted.column.is_none().then(|| listing::rows(text, wanted, log));
            let rows = match listed.flatten() {
                Some(words) => Rows::Verbatim(words),
                None => Rows::of(text, wanted, log)?,
            };
            let layout = Layout::of(&rows, wanted, log)?;
            select::words(wanted, &rows, &layout, log)
        })
    }

    /// Reads words and their counts from the `bytes` of a file. Messages call it `name`. Words
    /// without counts are taken to be in order, with the commonest first.
    ///
    /// # Errors
    /// As [`Reader::parse_words`], and if a count is malformed or the order is alphabetical.
    pub fn parse_frequencies(&self, name: &str, bytes: &[u8]) -> Result<Reading<Frequencies>> {
        self.parse(name, bytes, |text, wanted, log| {
            counts::read(Numbers::Counts, text, wanted, log)
        })
    }

    /// As [`Reader::read_frequencies`], for [`Reader::parse_weights`].
    pub(crate) fn read_weights(&self, path: &Path) -> Result<Reading<Frequencies>> {
        self.parse_weights(&name_of(path), &load(path)?)
    }

    /// As [`Reader::parse_frequencies`], but each word that is listed must have a number.
    pub(crate) fn parse_weights(&self, name: &str, bytes: &[u8]) -> Result<Reading<Frequencies>> {
        self.parse(name, bytes, |text, wanted, log| {
            counts::read(Numbers::Weights, text, wanted, log)
        })
    }

    fn parse<T>(
        &self,
        name: &str,
        bytes: &[u8],
        extract: impl FnOnce(&str, &Wanted, &mut Log) -> Result<T>,
    ) -> Result<Reading<T>> {
        let mut log = Log::new(name);
        let encoding = self.encoding.as_deref().map(find_encoding).transpose()?;
        let text = text::of(bytes, encoding, &mut log)?;
        let wanted = Wanted {
            length: self.length,
            keep_capitalized: self.keep_capitalized,
            tiling: &self.tiling,
            column: self.column.as_deref(),
            is_column_found: false.into(),
        };
        let value = extract(&text, &wanted, &mut log)?;
        if let Some(column) = wanted.column.filter(|_| !wanted.is_column_found.get()) {
            let text = format!("it has no list or column {}, and was read without", quoted(column));
            log.note(Place::File, text);
        }
        Ok(Reading { value, remarks: log.into_remarks() })
    }
}

fn find_encoding(name: &str) -> Result<&'static Encoding> {
    let spellings = [name.to_owned(), name.replace('_', "-"), name.replace(['-', '_'], "")];
    let known = |label: &String| Encoding::for_label_no_replacement(label.as_bytes());
    spellings.iter().find_map(known).ok_or_else(|| {
        Error::bad_input(format!(
            "there is no encoding \"{name}\"; some are utf-8, utf-16le, windows-1250, \
             windows-1251, windows-1252, koi8-r, macintosh and shift_jis"
        ))
    })
}
