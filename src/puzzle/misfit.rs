//! What to say when no answer fits the clues.

use super::ALL_ANSWERS;
use crate::wording::counted;
use crate::{Clue, Error, ErrorKind, Position, Puzzle, Result, WordId};

/// The most corrections to offer. More would be a list to search, not a hint.
const MOST_CORRECTIONS: usize = 6;

/// The most words to name in passing, so that they fit on the line.
const MOST_NAMED: usize = 4;

/// The position after `clues`.
///
/// # Errors
/// As for [`Puzzle::position`], but if nothing fits, the error says what would.
pub fn position<'p>(puzzle: &'p Puzzle, clues: &[Clue]) -> Result<Position<'p>> {
    match puzzle.position(clues) {
        Err(error) if error.kind() == ErrorKind::NothingFits => Err(explain(puzzle, clues)),
        position => position,
    }
}

/// That nothing fits, which corrections would help, and whether a wider list would.
pub(crate) fn explain(puzzle: &Puzzle, clues: &[Clue]) -> Error {
    let spelt = puzzle.spell_clues(clues);
    let text =
        format!("no answer fits {}\n{}", spelt.join(" "), puzzle.describe_corrections(clues));
    let outsiders = puzzle.words_that_fit(clues);
    if outsiders.is_empty() {
        return Error::new(ErrorKind::NothingFits, text);
    }
    let text = format!("{text}\nOutside the answers, that leaves {}", some_of(puzzle, &outsiders));
    Error::new(ErrorKind::NothingFits, text).with_remedy(ALL_ANSWERS)
}

impl Puzzle {
    /// The changes of one tile or one jot that would make answers fit, a line each.
    pub(crate) fn describe_corrections(&self, clues: &[Clue]) -> String {
        let unit = self.game.rule().phrases.slip;
        let corrections = self.corrections(clues);
        if corrections.is_empty() {
            return format!("No change of one {unit} makes an answer fit; check the guesses too.");
        }
        let mut text = format!("Changing one {unit} would make words fit:");
        for &(index, clue) in corrections.iter().take(MOST_CORRECTIONS) {
            let mut corrected = clues.to_vec();
            corrected[index] = clue;
            let mut answers = self.words_that_fit(&corrected);
            answers.retain(|&word| self.is_answer(word));
            let (meant, typed) = (self.spell_clue(clue), clues[index].reply);
            text += &format!("\n  {meant}, not {typed}, leaves {}", some_of(self, &answers));
        }
        if corrections.len() > MOST_CORRECTIONS {
            text += &format!(
                "\n  and {}",
                counted(corrections.len() - MOST_CORRECTIONS, "more change")
            );
        }
        text
    }
}

/// The words if they are few, and otherwise their number.
fn some_of(puzzle: &Puzzle, words: &[WordId]) -> String {
    if words.len() > MOST_NAMED {
        return counted(words.len(), "word");
    }
    words.iter().map(|&word| puzzle.spell(word)).collect::<Vec<_>>().join(", ")
}
