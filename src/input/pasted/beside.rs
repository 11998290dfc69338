//! Finding the guesses among the words that were pasted with a share grid.

use super::share::ShareGrid;
use crate::wording::quoted;
use crate::{Clue, Error, Puzzle, Result};

/// What chats put around a guess to hide it or to stress it.
const WRAPPERS: &str = "><!|`*_~()[]\"'.,:;";

/// The clues of a grid whose guesses are in its `gaps`: before it, after it, or beside its rows.
/// Chatter may pass for guesses, so of those readings the first wins that some word fits.
pub(super) fn clues(puzzle: &Puzzle, grid: &ShareGrid, gaps: &[Vec<String>]) -> Result<Vec<Clue>> {
    let (above, below) = (&gaps[0], &gaps[gaps.len() - 1]);
    let mut at_end = leading_guesses(puzzle, below.iter().rev());
    at_end.reverse();
    let after_rows: Vec<_> =
        gaps[1..].iter().map_while(|gap| likeliest_guess(puzzle, uncounted(gap))).collect();
    let before_rows = gaps[..gaps.len() - 1].iter();
    let readings = [
        leading_guesses(puzzle, above.iter()),
        after_rows.clone(),
        before_rows.map_while(|gap| likeliest_guess(puzzle, uncounted(gap).rev())).collect(),
        leading_guesses(puzzle, below.iter()),
        at_end,
        // A winning row may be left without its guess, and have chatter after it.
        after_rows.into_iter().take(gaps.len() - 2).collect(),
    ];

    let mut first = None;
    for reading in readings.iter().filter(|reading| grid.takes(puzzle, reading.len())) {
        let guesses: Result<Vec<_>> = reading.iter().map(|text| puzzle.word(text)).collect();
        let clues = guesses.and_then(|guesses| grid.clues(puzzle, &guesses));
        if clues.as_ref().is_ok_and(|clues| !puzzle.words_that_fit(clues).is_empty()) {
            return clues;
        }
        first.get_or_insert(clues);
    }
    first.unwrap_or_else(|| {
        let found =
            readings[..3].iter().max_by_key(|reading| reading.len()).expect("there are some");
        if let Some(clue) = above.iter().find(|text| puzzle.parse_clues(text).is_ok()) {
            return Err(has_own_reply(clue));
        }
        grid.clues(puzzle, &found.iter().map(|text| puzzle.word(text)).collect::<Result<Vec<_>>>()?)
    })
}

pub(super) fn has_own_reply(clue: &str) -> Error {
    Error::bad_input(format!(
        "{} has a reply of its own; with a share grid, give bare guesses",
        quoted(clue)
    ))
}

fn leading_guesses<'t>(puzzle: &Puzzle, texts: impl Iterator<Item = &'t String>) -> Vec<&'t str> {
    texts.map_while(|text| as_guess(puzzle, text)).collect()
}

/// Of the texts beside a row, nearest first: a guess in a spoiler, or else in capitals, or else
/// any.
fn likeliest_guess<'t>(
    puzzle: &Puzzle,
    texts: impl Iterator<Item = &'t String>,
) -> Option<&'t str> {
    let guesses = texts.filter_map(|text| Some((text, as_guess(puzzle, text)?)));
    let rank = |(text, _): &(&String, &str)| {
        let is_hidden = [">!", "!<", "||"].iter().any(|mark| text.contains(mark));
        (!is_hidden, text.chars().any(char::is_lowercase))
    };
    guesses.min_by_key(rank).map(|(_, guess)| guess)
}

/// The texts of a gap, but for the unit of a count, as in `263 words left`.
fn uncounted(gap: &[String]) -> impl DoubleEndedIterator<Item = &String> {
    let is_unit = |place: usize| {
        let is_after_count =
            place > 0 && gap[place - 1].ends_with(|last: char| last.is_ascii_digit());
        is_after_count && gap[place] == "words"
    };
    (0..gap.len()).filter(move |&place| !is_unit(place)).map(|place| &gap[place])
}

/// The guess in a piece of text: a word of the list, or what may be a slip for one.
fn as_guess<'t>(puzzle: &Puzzle, text: &'t str) -> Option<&'t str> {
    let bare = text.trim_matches(|own| WRAPPERS.contains(own));
    let is_title = ["Wordle", "Jottle", "Nerdle", "Scoredle"].contains(&bare);
    let could_be_slip = bare.chars().all(char::is_alphabetic)
        && puzzle.tiling().length(bare) == puzzle.word_length();
    let word = [text, bare].into_iter().find(|text| puzzle.word(text).is_ok());
    word.or((could_be_slip && !is_title).then_some(bare))
}
