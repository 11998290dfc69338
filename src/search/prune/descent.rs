//! One large part's way through ever closer supersets. `supersets` says why they bound it.

use std::borrow::Cow;

use crate::bits;
use crate::kernels::{LargePart, Profile};
use crate::search::model::{Frame, Key, Size, Tile};
use crate::search::tuning;
use crate::words::MAX_LENGTH;

pub struct Descent<'a> {
    pub part: LargePart,
    /// The profile of the closest superset that has one.
    pub closest: Option<&'a Profile>,
    /// The part's tiles, one for each of its `steps`.
    tiles: [Tile; MAX_LENGTH],
    steps: usize,
    /// The steps to the current superset, and its name.
    taken: usize,
    key: Key,
}

impl<'a> Descent<'a> {
    /// The start of the descent to a `part` of a frame's answers, by those of `tiles` that it has.
    pub fn new(frame: &Frame, tiles: &[Tile], part: LargePart) -> Self {
        let member = frame.puzzle.letters(frame.answers[part.first as usize]);
        let mut own = [Tile::default(); MAX_LENGTH];
        let mut steps = 0;
        // With the last tile too, the superset would be little more than the part itself.
        let shown = tiles.iter().filter(|tile| tile.is_shown_by(member));
        for &tile in shown.take(member.letters().len() - 1) {
            own[steps] = tile;
            steps += 1;
        }
        Self { part, closest: None, tiles: own, steps, taken: 0, key: Key::default() }
    }

    /// Narrows the superset by the next tile, and returns its profile if that has been paid for.
    #[inline]
    pub fn take(&mut self, frame: &'a Frame) -> Option<&'a Profile> {
        let tiles = self.tiles[..self.steps].get(..=self.taken)?;
        self.key = self.key + tiles[self.taken].into();
        self.taken += 1;
        let superset = frame.supersets.get(self.key, || bits::count(&rows(frame, tiles)) as u32)?;
        let credit = tuning::superset_credit(
            Size::of(&frame.answers),
            frame.puzzle.word_length(),
            Size(superset.size),
            Size(self.part.size),
        );
        let profile = frame.supersets.profile(superset, credit, || self.scan(frame, tiles))?;
        self.closest = Some(profile);
        Some(profile)
    }

    /// The profile of the current superset, which has these `tiles`.
    fn scan(&self, frame: &Frame, tiles: &[Tile]) -> Profile {
        // It starts below the peaks of each scanned superset that has a tile fewer.
        let mut profile = Profile::new(self.closest.map_or(&frame.peaks, Profile::peaks));
        for left_out in tiles {
            let key = tiles.iter().filter(|&tile| tile != left_out).copied().map(Key::from).sum();
            if let Some(wider) = frame.supersets.find(key) {
                profile.lower_to(wider);
            }
        }

        let mut lanes = Cow::Borrowed(&frame.every_lane[..]);
        for (question, is_yes) in tiles.iter().flat_map(|tile| tile.answers()) {
            frame.legality.heed(&mut lanes, question, is_yes);
        }
        let members = rows(frame, tiles);
        let mut rows = Vec::with_capacity(bits::count(&members));
        bits::all_ones(&members).for_each(|row| rows.push(row as u32));
        // Worn down all the way, so that the highest merit found is the highest that there is.
        profile.wear_down(frame.scan(&rows, &lanes), 0);
        profile
    }
}

/// A bit for each of a frame's answers that shows all the `tiles`.
fn rows(frame: &Frame, tiles: &[Tile]) -> Vec<u64> {
    let mut rows = bits::first(frame.answers.len());
    for (question, is_yes) in tiles.iter().flat_map(|tile| tile.answers()) {
        frame.answer_yeses().keep(&mut rows, question, is_yes);
    }
    rows
}
