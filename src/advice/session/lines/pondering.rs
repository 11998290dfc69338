//! The long search of an opening, made while a person thinks.

use std::sync::atomic::AtomicBool;

use crate::Puzzle;
use crate::review::Coach;
use crate::session::pick::Pick;

/// A search for the best opener, which the puzzle's cache keeps for later games.
#[derive(Clone, Copy, Debug)]
pub struct Pondering<'p>(pub &'p Puzzle);

impl Pondering<'_> {
    /// Searches until it is done, or `stop` is set. It calls `say` with any news.
    pub fn run(self, stop: &AtomicBool, say: impl FnOnce(String)) {
        let mut coach = Coach::new(self.0).interrupt(stop);
        let start = self.0.start().interrupt(stop);
        let is_news = !coach.knows_opening();
        let Ok(Pick { guess, reason, .. }) = Pick::searched(&mut coach, &start, false, &mut drop)
        else {
            return;
        };
        if is_news {
            let word = self.0.spell(guess);
            say(format!("The search is done: {word} ({reason}). Type {word} to play it."));
        }
        // Whatever comes of this, the next game is no worse off.
        let _ = Pick::searched(&mut coach, &start, true, &mut drop);
    }
}
