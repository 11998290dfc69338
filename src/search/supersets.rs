//! Bounding a part's merit by that of a larger set, which many guesses have in common.
//!
//! No guess has a higher merit on a set than on a superset. Ignoring a Wordle guess's least
//! telling tiles merges its parts into supersets that every guess with the same other tiles
//! makes too. Each is scanned once. Its merit then dismisses most poor guesses without a scan of
//! their own, and its peaks let the scan of a smaller set skip most blocks.

use std::cmp::Reverse;
use std::sync::Arc;

use super::frame::Node;
use super::guess::{Cut, Tally, Trial};
use super::key::Key;
use super::knob;
use super::split::Part;
use super::worker::Worker;
use crate::kernels::{Peak, Scan};
use crate::words::MAX_LENGTH;
use crate::{Game, Reply};

/// A part, with its reply as two bits for each tile.
struct Piece<'a> {
    tiles: u32,
    rows: &'a [u32],
    set: Key,
}

impl Worker<'_> {
    /// Caps the merits of the large `parts` by ever closer supersets. Returns the peaks of each
    /// one's closest.
    pub(super) fn cap_by_supersets(
        &self,
        trial: Trial,
        parts: &mut [Part],
        tally: &mut Tally,
    ) -> Result<Vec<Option<Arc<[Peak]>>>, Cut> {
        let (puzzle, node) = (self.engine.puzzle, trial.node);
        let large = parts.partition_point(|part| part.size >= knob(10, 20) as u32);
        let applies =
            puzzle.game() == Game::Wordle && node.beam.is_none() && !self.engine.only_candidates;
        if !applies || large == 0 || node.size() < knob(11, 100) as u32 {
            return Ok(Vec::new());
        }
        let tiles = |rows| bit_pairs(trial.reply(puzzle, rows));
        let key = |rows: &[u32]| rows.iter().map(|&row| node.frame.keys[row as usize]).sum();
        let pieces: Vec<_> = trial
            .split
            .all()
            .map(|rows| Piece { tiles: tiles(rows), rows, set: key(rows) })
            .collect();
        let own_tiles: Vec<_> =
            parts[..large].iter().map(|part| tiles(trial.split.rows(part))).collect();
        let order = most_telling_first(&pieces, puzzle.word_length());

        let mut closest: Vec<Option<Arc<[Peak]>>> = vec![None; large];
        let mut heeded = 0;
        for (count, tile) in (1..puzzle.word_length()).zip(order) {
            heeded |= 0b11 << (2 * tile);
            if count < knob(13, 1) {
                continue;
            }
            for ((part, own), peaks) in parts.iter_mut().zip(&own_tiles).zip(&mut closest) {
                if part.known.exact || part.known.counted {
                    continue;
                }
                let alike = pieces.iter().filter(|piece| (piece.tiles ^ own) & heeded == 0);
                let (size, set) = alike.clone().fold((0, Key::default()), |(size, set), piece| {
                    (size + piece.rows.len(), set + piece.set)
                });
                if size * 100 > part.size as usize * knob(14, 1000) {
                    continue;
                }
                // The scan takes the node's own legal guesses, which include the part's.
                let (merit, profile) =
                    node.frame.profiles.get_or_make(Node { set, ..node }.key(), || {
                        let rows: Vec<u32> = alike.flat_map(|piece| piece.rows).copied().collect();
                        Scan {
                            rows: &rows,
                            peaks: peaks.as_deref().unwrap_or(node.peaks),
                            ..node.scan(puzzle)
                        }
                        .profile()
                    });
                *peaks = Some(profile);
                let size = part.size;
                tally.raise(part, |known| known.cap_merit(size, node.left - 1, merit, false))?;
            }
        }
        Ok(closest)
    }
}

fn bit_pairs(reply: Reply) -> u32 {
    reply.tiles().fold(0, |bits, tile| bits << 2 | tile as u32)
}

/// The tiles, ending with the one that is most often the same colour.
fn most_telling_first(pieces: &[Piece], length: usize) -> [usize; MAX_LENGTH] {
    let mut colours = [[0; 4]; MAX_LENGTH];
    for piece in pieces {
        for (tile, colours) in colours[..length].iter_mut().enumerate() {
            colours[piece.tiles as usize >> (2 * tile) & 0b11] += piece.rows.len();
        }
    }
    let mut tiles = std::array::from_fn(|tile| tile);
    tiles[..length].sort_unstable_by_key(|&tile| (colours[tile].into_iter().max(), Reverse(tile)));
    tiles
}
