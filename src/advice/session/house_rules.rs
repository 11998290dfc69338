//! Which of its many house rules Jotto is played by.

use crate::Puzzle;

/// Those rules, as they follow a colon. Wordle needs none.
pub fn house_rules(puzzle: &Puzzle) -> Option<String> {
    Some(puzzle.game().rule().phrases.house_rules?(puzzle.word_length()))
}
