//! Bounding a part's merit by that of a larger set, which many guesses have in common.
//!
//! No guess has a higher merit on a set than on a superset. A part of a Wordle guess is cut out
//! by its tiles, so leaving out the tiles that say least gives a superset:
//!
//! ```text
//! crank=BGBBG     k last                       113 answers
//!                 k last, r second              29
//!                 k last, r second, no a        17
//! ```
//!
//! Every guess with those tiles makes the same superset, which is therefore scanned only once.
//! Its merit then dismisses most poor guesses without a scan of their own, and its peaks let the
//! scan of a smaller set skip most blocks.

use super::frame::Node;
use super::guess::{Cut, Tally, Trial};
use super::key::{Key, Member};
use super::split::Part;
use super::tuning;
use super::worker::Worker;
use crate::kernels::Profile;
use crate::words::{MAX_LENGTH, Word};
use crate::{Game, Puzzle};

/// What a part's candidates have in common: a bit for each tile whose letter they hold, and one,
/// [`GREEN`] places higher, for each whose letter they hold in that place.
type Colours = u32;
const GREEN: usize = 16;

#[inline]
fn colours(guess: &Word, answer: &Word) -> Colours {
    let tile = |(place, (&letter, &other)): (usize, (&u8, &u8))| {
        ((answer.mask() >> letter & 1) as u32 | u32::from(letter == other) << GREEN) << place
    };
    guess.letters().iter().zip(answer.letters()).enumerate().map(tile).sum()
}

/// 0 for grey, 1 for yellow and 2 for green, as if the guess had no other copy of the letter.
#[inline]
fn colour(colours: Colours, place: usize) -> usize {
    ((colours >> place & 1) + (colours >> (GREEN + place) & 1)) as usize
}

/// A large part on its way through ever closer supersets.
struct Descent {
    colours: Colours,
    /// The places of its tiles, starting with the one that the fewest candidates match.
    places: [u8; MAX_LENGTH],
    /// The bits of `colours` that the current superset heeds, and its name.
    heeded: Colours,
    key: Key,
}

impl Worker<'_> {
    /// Caps the merits of the `large` parts, and lowers their `profiles`, by ever closer supersets.
    pub(super) fn cap_by_supersets(
        &self,
        trial: Trial,
        large: &mut [Part],
        profiles: &mut [Profile],
        tally: &mut Tally,
    ) -> Result<(), Cut> {
        let (puzzle, node) = (self.engine.puzzle, trial.node);
        let applies =
            puzzle.game() == Game::Wordle && node.beam.is_none() && !self.engine.only_candidates;
        if !applies
            || node.size() < tuning::LEAST_WITH_SUPERSETS
            || !large.iter().any(Part::is_uncounted)
        {
            return Ok(());
        }
        let tiles = Tiles::new(puzzle, trial);
        let mut descents: Vec<_> =
            large.iter().map(|part| tiles.descent(node, trial.split.rows(part))).collect();

        for step in 0..puzzle.word_length() - 1 {
            for ((part, profile), descent) in
                large.iter_mut().zip(&mut *profiles).zip(&mut descents)
            {
                if !part.is_uncounted() {
                    continue;
                }
                tiles.heed(descent, step);
                let superset = node
                    .frame
                    .supersets
                    .get(descent.key, || tiles.matching(descent).map(<[u32]>::len).sum());
                let credit = tuning::superset_credit(node.size(), part.size);
                let Some(superset) = superset.profile(credit, || {
                    // The scan takes the node's own legal guesses, which include the part's.
                    let rows: Vec<_> = tiles.matching(descent).flatten().copied().collect();
                    let mut superset = Profile::new(profile.peaks());
                    superset.wear_down(Node { rows: &rows, ..node }.scan(puzzle), 0);
                    superset
                }) else {
                    continue;
                };
                profile.lower_to(superset);
                let size = part.size;
                tally.raise(part, |known| {
                    known.cap_merit(size, node.left - 1, superset.found(), false)
                })?;
            }
        }
        Ok(())
    }
}

/// How the tiles of one guess divide a node's candidates.
struct Tiles<'a> {
    puzzle: &'a Puzzle,
    guess: &'a Word,
    /// The candidates that give each reply. A reply implies their colours.
    pieces: Vec<(Colours, &'a [u32])>,
    /// For each place and colour, the candidates that match, and the name of that condition.
    counts: [[u32; 3]; MAX_LENGTH],
    keys: [[Key; 3]; MAX_LENGTH],
}

impl<'a> Tiles<'a> {
    fn new(puzzle: &'a Puzzle, trial: Trial<'a>) -> Self {
        let guess = puzzle.letters(trial.guess);
        let (pieces, counts, keys) = Default::default();
        let mut tiles = Self { puzzle, guess, pieces, counts, keys };
        tiles.pieces =
            trial.split.all().map(|rows| (tiles.colours(trial.node, rows), rows)).collect();
        for (place, &letter) in guess.letters().iter().enumerate() {
            for &(colours, rows) in &tiles.pieces {
                tiles.counts[place][colour(colours, place)] += rows.len() as u32;
            }
            let is_repeat = guess.letters()[..place].contains(&letter);
            tiles.keys[place] = [
                if is_repeat { Key::default() } else { Member::Lacks(letter).into() },
                Member::Holds { letter, place, there: false }.into(),
                Member::Holds { letter, place, there: true }.into(),
            ];
        }
        tiles
    }

    fn colours(&self, node: Node, rows: &[u32]) -> Colours {
        colours(self.guess, self.puzzle.letters(node.frame.answers[rows[0] as usize]))
    }

    /// The start of the descent to the part that has these rows.
    fn descent(&self, node: Node, rows: &[u32]) -> Descent {
        let colours = self.colours(node, rows);
        let mut places = std::array::from_fn(|place| place as u8);
        // The sort is stable, so a grey letter comes before its repeats, which add nothing.
        places[..self.guess.letters().len()]
            .sort_by_key(|&place| self.counts[usize::from(place)][colour(colours, place.into())]);
        Descent { colours, places, heeded: 0, key: node.key() }
    }

    /// Narrows the descent's superset by its next tile.
    fn heed(&self, descent: &mut Descent, step: usize) {
        let place = usize::from(descent.places[step]);
        descent.heeded |= (1 | 1 << GREEN) << place;
        descent.key = descent.key + self.keys[place][colour(descent.colours, place)];
    }

    /// The pieces of the descent's superset.
    fn matching(&self, descent: &Descent) -> impl Iterator<Item = &[u32]> {
        let matches =
            |(colours, _): &&(Colours, _)| (colours ^ descent.colours) & descent.heeded == 0;
        self.pieces.iter().filter(matches).map(|&(_, rows)| rows)
    }
}
