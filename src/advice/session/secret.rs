//! The word that a person is to find.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::puzzles::Puzzles;
use crate::puzzle::ALL_ANSWERS;
use crate::wording::quoted;
use crate::{Error, ErrorKind, Puzzle, Result, WordId};

/// A word from the commoner half of the answers, or from all if there are no counts to tell by.
///
/// People share seeds, so a seed's word stays the same from release to release.
pub fn draw(puzzle: &Puzzle, seed: u64) -> WordId {
    let mut counts: Vec<_> = puzzle.answers().map(|word| puzzle.count(word)).collect();
    counts.sort_by(f64::total_cmp);
    let median = counts[counts.len() / 2];
    let commoner: Vec<_> = puzzle.answers().filter(|&word| puzzle.count(word) >= median).collect();
    *commoner.choose(&mut Pcg64::seed_from_u64(seed)).expect("the median word is among them")
}

/// The word that is spelt `text`, after the puzzle to find it in.
///
/// # Errors
/// If the word is unknown, or is only a guess in a game whose secrets come from a list.
pub fn named<'p>(puzzles: &'p Puzzles, text: &str) -> Result<(&'p Puzzle, WordId)> {
    let given = puzzles.given();
    let secret = given.word(text)?;
    if !given.is_answer(secret) && !given.game().rule().has_free_secrets {
        let error = Error::new(
            ErrorKind::UnknownWord,
            format!("{} is not one of the answers", quoted(text)),
        );
        return Err(error.with_remedy(ALL_ANSWERS));
    }
    Ok((puzzles.holding(secret), secret))
}
