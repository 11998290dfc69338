//! The lists that jottle writes. Their words may have any sign, so each is taken as it stands.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::cell::{CellRow, is_letters, tidy};
use super::context::{Location, Log, ReadOptions};
use crate::wording::unguarded;
use crate::words::{MAX_LENGTH, WordList, is_spellable};

/// The words of `text`, if `jottle words` could have printed it in one of its formats.
pub(super) fn rows(text: &str, options: &ReadOptions, log: &mut Log) -> Option<Vec<CellRow>> {
    let words = json(text).or_else(|| csv(text, options, log)).or_else(|| lines(text, options))?;
    Some(
        words.into_iter().map(|(location, word)| CellRow { location, cells: vec![word] }).collect(),
    )
}

type LocatedWords = Vec<(Location, String)>;

fn json(text: &str) -> Option<LocatedWords> {
    #[derive(Deserialize)]
    struct WordsJson {
        #[serde(rename = "puzzle")]
        _puzzle: IgnoredAny,
        words: Vec<WordJson>,
    }
    #[derive(Deserialize)]
    struct WordJson {
        word: String,
    }
    let report: WordsJson = serde_json::from_str(text).ok()?;
    Some(
        report
            .words
            .into_iter()
            .zip(1..)
            .map(|(own, item)| (Location::Item(item), own.word))
            .collect(),
    )
}

fn csv(text: &str, options: &ReadOptions, log: &mut Log) -> Option<LocatedWords> {
    let header = text.lines().next().filter(|line| line.split(',').next() == Some("word"))?;
    let mut words = Vec::new();
    for record in csv::Reader::from_reader(text.as_bytes()).records().take(WordList::MAX_WORDS + 1)
    {
        let record = record.ok()?;
        let location = Location::Line(record.position()?.line() as usize);
        words.push((location, unguarded(&record[0]).to_owned()));
    }
    let is_in_quotes = words.iter().all(|(_, word)| word.starts_with('\'') && tidy(word) != word);
    if is_in_quotes || !is_listing(&words, options) {
        return None;
    }
    if header != "word" {
        // A table of plain words may have a total, or a better column.
        return words.iter().any(|(_, word)| !is_letters(word)).then_some(words);
    }
    if options.tiling.length(&words[0].1) == header.len() {
        // The words have four letters, so "word" may be one of them. It cannot be if the others are
        // in alphabetical order and it is out of place.
        let is_alike = words.iter().any(|(_, word)| word.is_ascii() && is_letters(word));
        let could_be_word =
            is_alike && (!is_in_order(&words, options) || header < words[0].1.as_str());
        if could_be_word && !log.name().to_lowercase().ends_with(".csv") {
            return None;
        }
        log.note(Location::Line(1), "took \"word\" for a heading; if it is a word, write it twice");
    }
    Some(words)
}

fn lines(text: &str, options: &ReadOptions) -> Option<LocatedWords> {
    // Most lists have no sign, and need none of this.
    if text.lines().all(|line| line.chars().all(char::is_alphanumeric)) {
        return None;
    }
    let lines = text.lines().take(WordList::MAX_WORDS + 1).zip(1..);
    let words: LocatedWords =
        lines.map(|(line, number)| (Location::Line(number), line.to_owned())).collect();
    if !is_listing(&words, options) {
        return None;
    }
    let lettered = words.iter().filter(|(_, word)| options.shape(word).0).count();
    // If every line has a quote, a comma or the like, that is punctuation and not a letter.
    let is_framed =
        "\"',;|:[{".chars().any(|sign| words.iter().all(|(_, word)| word.contains(sign)));
    let is_of_signs = 2 * lettered < words.len() && !is_framed && is_in_order(&words, options);
    (lettered == words.len() || is_of_signs).then_some(words)
}

/// Whether they have one length, and are not a list of plain words with some slips.
fn is_listing(words: &LocatedWords, options: &ReadOptions) -> bool {
    let Some((_, first)) = words.first() else { return false };
    let length = options.tiling.length(first);
    let fits = |(_, word): &(Location, String)| {
        is_spellable(word) && options.tiling.length(word) == length
    };
    if !(2..=MAX_LENGTH).contains(&length) || !words.iter().all(fits) {
        return false;
    }
    let lettered = words.iter().filter(|(_, word)| options.shape(word).0).count();
    lettered == words.len() || 2 * lettered < words.len() || is_in_order(words, options)
}

fn is_in_order(words: &LocatedWords, options: &ReadOptions) -> bool {
    words.iter().map(|(_, word)| options.tiling.key(word)).is_sorted_by(|a, b| a < b)
}
