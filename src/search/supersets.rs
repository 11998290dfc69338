//! Bounding a part's merit by that of a larger set, which many guesses have in common.
//!
//! No guess has a higher merit on a set than on a superset. Ignoring a Wordle guess's least
//! telling tiles merges its parts into supersets that are little larger, and that every guess
//! with the same other tiles makes too. Their merits are counted once and then come from the
//! table, which dismisses most poor guesses without a scan of their own.

use super::bounds::Known;
use super::frame::Node;
use super::guess::{Cut, Tally, Trial};
use super::key::Key;
use super::knob;
use super::split::Part;
use super::worker::Worker;
use crate::Game;
use crate::words::MAX_LENGTH;

impl Worker<'_> {
    /// Caps the merits of the large `parts`, ignoring first two tiles and then one.
    pub(super) fn cap_by_supersets(
        &mut self,
        trial: Trial,
        parts: &mut [Part],
        tally: &mut Tally,
    ) -> Result<(), Cut> {
        let (puzzle, node) = (self.engine.puzzle, trial.node);
        let large = parts.partition_point(|part| part.size >= knob(10, 20) as u32);
        let length = puzzle.word_length();
        if puzzle.game() != Game::Wordle
            || self.engine.only_candidates
            || node.beam.is_some()
            || large == 0
            || length < 4
            || node.size() < knob(11, 100) as u32
        {
            return Ok(());
        }
        let values = least_telling_first(parts, length);
        for ignored in (knob(12, 1)..=knob(13, 2)).rev() {
            let values = &values[..ignored];
            let blur = |reply: u32| {
                reply - values.iter().map(|&value| reply / value % 3 * value).sum::<u32>()
            };
            let blurred: Vec<_> =
                trial.split.all().map(|(reply, rows)| (blur(reply), rows)).collect();
            for i in 0..large {
                if parts[i].known.exact || parts[i].known.counted {
                    continue;
                }
                let reply = blur(parts[i].reply);
                let mut rows = Vec::new();
                blurred.iter().filter(|part| part.0 == reply).for_each(|part| rows.extend(part.1));
                if rows.len() * 100 > parts[i].size as usize * knob(14, 200) {
                    continue;
                }
                let set: Key = rows.iter().map(|&row: &u32| node.frame.keys[row as usize]).sum();
                let ceiling = self.merit(Node { rows: &rows, set, left: 0, ..node });
                let size = parts[i].size;
                tally.raise(&mut parts[i], |known| {
                    known.cap_merit(size, node.left - 1, ceiling, false)
                })?;
            }
        }
        Ok(())
    }

    /// The highest merit of any of the node's guesses.
    fn merit(&mut self, node: Node) -> u32 {
        let mut known = Known { ceiling: node.frame.ceiling(), ..Known::default() };
        self.recall(&node, &mut known);
        if !known.counted {
            self.count(&node, &mut known, 0);
        }
        known.ceiling
    }
}

/// The place values of the tiles in a reply number, from the tile that is most often one colour.
fn least_telling_first(parts: &[Part], length: usize) -> [u32; MAX_LENGTH] {
    let mut colours = [[0; 3]; MAX_LENGTH];
    for part in parts {
        let mut reply = part.reply as usize;
        for tile in &mut colours[..length] {
            tile[reply % 3] += part.size;
            reply /= 3;
        }
    }
    let mut tiles: [usize; MAX_LENGTH] = std::array::from_fn(|tile| tile);
    tiles[..length]
        .sort_unstable_by_key(|&tile| std::cmp::Reverse(colours[tile].into_iter().max()));
    tiles.map(|tile| 3_u32.pow(tile as u32))
}
