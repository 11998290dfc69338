//! The lists that jottle writes. Their words may have any sign, so each is taken as it stands.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::cell::{is_letters, tidy};
use super::log::{Log, Place};
use super::row::Row;
use super::wanted::Wanted;
use crate::wording::unguarded;
use crate::words::{MAX_LENGTH, WordList, is_spellable};

/// The words of `text`, if `words` could have printed it in one of its formats.
pub(super) fn rows(text: &str, wanted: &Wanted, log: &mut Log) -> Option<Vec<Row>> {
    let words = json(text).or_else(|| csv(text, wanted, log)).or_else(|| lines(text, wanted))?;
    Some(words.into_iter().map(|(place, word)| Row { place, cells: vec![word] }).collect())
}

type Words = Vec<(Place, String)>;

fn json(text: &str) -> Option<Words> {
    #[derive(Deserialize)]
    struct Report {
        #[serde(rename = "puzzle")]
        _puzzle: IgnoredAny,
        words: Vec<Listed>,
    }
    #[derive(Deserialize)]
    struct Listed {
        word: String,
    }
    let report: Report = serde_json::from_str(text).ok()?;
    Some(
        report
            .words
            .into_iter()
            .zip(1..)
            .map(|(own, item)| (Place::Item(item), own.word))
            .collect(),
    )
}

fn csv(text: &str, wanted: &Wanted, log: &mut Log) -> Option<Words> {
    let header = text.lines().next().filter(|line| line.split(',').next() == Some("word"))?;
    let mut words = Vec::new();
    for record in csv::Reader::from_reader(text.as_bytes()).records().take(WordList::MAX_WORDS + 1)
    {
        let record = record.ok()?;
        let place = Place::Line(record.position()?.line() as usize);
        words.push((place, unguarded(&record[0]).to_owned()));
    }
    let is_in_quotes = words.iter().all(|(_, word)| word.starts_with('\'') && tidy(word) != word);
    if is_in_quotes || !is_listing(&words, wanted) {
        return None;
    }
    if header != "word" {
        // A table of plain words may have a total, or a better column.
        return words.iter().any(|(_, word)| !is_letters(word)).then_some(words);
    }
    if wanted.tiling.length(&words[0].1) == header.len() {
        // As one of the words, it would be in its place in their order, or they would have none.
        let is_alike = words.iter().any(|(_, word)| word.is_ascii() && is_letters(word));
        let could_be_word =
            is_alike && (!is_in_order(&words, wanted) || header < words[0].1.as_str());
        if could_be_word && !log.name().to_lowercase().ends_with(".csv") {
            return None;
        }
        log.note(Place::Line(1), "took \"word\" for a heading; if it is a word, write it twice");
    }
    Some(words)
}

fn lines(text: &str, wanted: &Wanted) -> Option<Words> {
    // Most lists have no sign, and need none of this.
    if text.lines().all(|line| line.chars().all(char::is_alphanumeric)) {
        return None;
    }
    let lines = text.lines().take(WordList::MAX_WORDS + 1).zip(1..);
    let words: Words = lines.map(|(line, number)| (Place::Line(number), line.to_owned())).collect();
    if !is_listing(&words, wanted) {
        return None;
    }
    let lettered = words.iter().filter(|(_, word)| wanted.shape(word).0).count();
    // A sign that frames cells is no letter if every line has it.
    let is_framed =
        "\"',;|:[{".chars().any(|sign| words.iter().all(|(_, word)| word.contains(sign)));
    let is_of_signs = 2 * lettered < words.len() && !is_framed && is_in_order(&words, wanted);
    (lettered == words.len() || is_of_signs).then_some(words)
}

/// Whether they have one length, and are not a list of plain words with some slips.
fn is_listing(words: &Words, wanted: &Wanted) -> bool {
    let Some((_, first)) = words.first() else { return false };
    let length = wanted.tiling.length(first);
    let fits =
        |(_, word): &(Place, String)| is_spellable(word) && wanted.tiling.length(word) == length;
    if !(2..=MAX_LENGTH).contains(&length) || !words.iter().all(fits) {
        return false;
    }
    let lettered = words.iter().filter(|(_, word)| wanted.shape(word).0).count();
    lettered == words.len() || 2 * lettered < words.len() || is_in_order(words, wanted)
}

fn is_in_order(words: &Words, wanted: &Wanted) -> bool {
    words.iter().map(|(_, word)| wanted.tiling.key(word)).is_sorted_by(|a, b| a < b)
}
