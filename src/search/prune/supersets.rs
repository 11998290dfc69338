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
//!
//! Where clues rule guesses out, the superset's scan takes the guesses that keep its own tiles'
//! hints. The part's legal guesses keep those and more, so they are among them.

use super::trace::{self, Rule};
use crate::kernels::{Profile, Scan};
use crate::search::model::{Ceiling, Cut, Key, Member, Merit, Node, Part, Split, Sum};
use crate::search::tuning;
use crate::words::{MAX_LENGTH, Word};
use crate::{Puzzle, Reply, Tile};

/// Lowers the ceilings of the `parts` that have `profiles`, and those profiles, by ever closer
/// supersets.
pub fn raise(
    split: Split,
    parts: &mut [Part],
    profiles: &mut [Profile],
    sum: &mut Sum,
) -> Result<(), Cut> {
    let node = split.node;
    let parts = &mut parts[..profiles.len()];
    if !is_of_use(node) || !parts.iter().any(|part| part.known.needs_scan()) {
        return Ok(());
    }
    let tiles = Tiles::new(split);
    let mut descents: Vec<_> =
        parts.iter().map(|part| tiles.descent(node, split.rows(part))).collect();

    // With the last tile too, the superset would be little more than the part itself.
    for step in 0..node.frame.puzzle.word_length() - 1 {
        for ((part, profile), descent) in parts.iter_mut().zip(&mut *profiles).zip(&mut descents) {
            if !part.known.needs_scan() {
                continue;
            }
            tiles.heed(descent, step);
            let size = || tiles.matching(descent).map(<[u32]>::len).sum();
            let scan = || {
                let legal =
                    node.frame.keeping_hints(node.legal, split.guess, || tiles.hints(descent));
                let rows: Vec<_> = tiles.matching(descent).flatten().copied().collect();
                let mut superset = Profile::new(profile.peaks());
                superset.wear_down(Scan { rows: &rows, lanes: &legal, ..node.scan() }, 0);
                superset
            };
            let superset = node.frame.supersets.get(descent.key, size);
            let credit = tuning::superset_credit(node.size(), part.size);
            if let Some(superset) = superset.profile(credit, scan) {
                profile.lower_to(superset);
                let ceiling = Ceiling::at_most(Merit(superset.found()));
                let known = part.known.with_ceiling(node.cost, part.size, split.left(), ceiling);
                trace::note(Rule::Supersets, known.at_least > part.known.at_least);
                sum.raise(part, known)?;
            }
        }
    }
    Ok(())
}

/// Supersets pay where many guesses will ask for the same ones.
fn is_of_use(node: &Node) -> bool {
    node.frame.puzzle.game().answers_each_question()
        && node.beam.is_none()
        && !node.frame.only_candidates
        && node.size() >= tuning::least_with_supersets()
}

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

/// How the tiles of one guess divide a node's candidates.
struct Tiles<'a> {
    puzzle: &'a Puzzle,
    guess: &'a Word,
    /// The candidates that give each reply. A reply implies their colours.
    parts: Vec<(Colours, &'a [u32])>,
    /// For each place and colour, the candidates that match, and the name of that condition.
    counts: [[u32; 3]; MAX_LENGTH],
    keys: [[Key; 3]; MAX_LENGTH],
}

impl<'a> Tiles<'a> {
    fn new(split: Split<'a>) -> Self {
        let puzzle = split.node.frame.puzzle;
        let guess = puzzle.letters(split.guess);
        let counts = Default::default();
        let mut tiles = Self { puzzle, guess, parts: Vec::new(), counts, keys: Default::default() };
        tiles.parts =
            split.every_part().map(|rows| (tiles.colours(split.node, rows), rows)).collect();
        for (place, &letter) in guess.letters().iter().enumerate() {
            for &(colours, rows) in &tiles.parts {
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

    fn colours(&self, node: &Node, rows: &[u32]) -> Colours {
        colours(self.guess, self.puzzle.letters(node.frame.answers[rows[0] as usize]))
    }

    /// The start of the descent to the part that has these rows.
    fn descent(&self, node: &Node, rows: &[u32]) -> Descent {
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

    /// The reply that has the hints of the descent's superset: its greens, and one yellow for
    /// each other letter that it holds.
    fn hints(&self, descent: &Descent) -> Reply {
        let letters = self.guess.letters();
        let colour = |place| colour(descent.colours & descent.heeded, place);
        let mut tiles = vec![Tile::Grey; letters.len()];
        let mut shown = 0_u64;
        for (wanted, tile) in [(2, Tile::Green), (1, Tile::Yellow)] {
            for (place, &letter) in letters.iter().enumerate() {
                if colour(place) == wanted && (tile == Tile::Green || shown >> letter & 1 == 0) {
                    tiles[place] = tile;
                    shown |= 1 << letter;
                }
            }
        }
        Reply::from_tiles(&tiles)
    }

    /// The parts of the descent's superset.
    fn matching(&self, descent: &Descent) -> impl Iterator<Item = &[u32]> {
        let matches =
            |(colours, _): &&(Colours, _)| (colours ^ descent.colours) & descent.heeded == 0;
        self.parts.iter().filter(matches).map(|&(_, rows)| rows)
    }
}
