//! Which of its many house rules Jotto is played by.

use crate::Puzzle;

/// Those rules, as they follow a colon. Wordle needs none.
pub fn house_rules(puzzle: &Puzzle) -> Option<String> {
    (!puzzle.game().has_tiles()).then(|| {
        format!(
            "a guess scores the letters that it shares with the secret, in any place. A repeated \
             letter counts as often as both have it. An anagram scores {} and does not win. Any \
             word of the guess list may be played, or be your secret.",
            puzzle.word_length()
        )
    })
}
