//! The piece of the matrix that a subtree works in.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::allowance::{Allowance, Loan};
use super::cores::Cores;
use super::key::{Key, Member};
use super::measures::Merit;
use super::superset_cache::SupersetCache;
use crate::kernels::{BLOCK, Columns, Filter, Grid, NEVER, Peak, Shape, Stop, peak};
use crate::search::tuning;
use crate::words::MAX_SYMBOLS;
use crate::{Clue, Mode, Puzzle, Reply, WordId, bits};

/// A guess in a frame, and its merit on some set.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub lane: u32,
    pub merit: Merit,
}

/// A copy of the matrix for one set of answers and the guesses worth trying on it, strongest
/// first. Scans of its subsets then read little, and stay in the processor's cache.
pub struct Frame<'p> {
    pub puzzle: &'p Puzzle,
    /// Its reply numbers are the frame's own, but for the win.
    pub grid: Grid,
    /// The guess in each lane.
    pub guesses: Vec<WordId>,
    /// The answer in each row, its key, and the lane in which it is the guess.
    pub answers: Vec<WordId>,
    pub(super) keys: Vec<Key>,
    pub own_lanes: Vec<u32>,
    /// The highest merit on the whole set: in all, and in each block. No guess has a higher merit
    /// on a subset, so a scan can skip the blocks that could not beat what it has found.
    pub ceiling: Merit,
    pub(super) peaks: Vec<Peak>,
    pub supersets: SupersetCache,
    pub cores: Cores,
    /// Whether the legal guesses are always just the candidates, so that a set's key says all.
    pub only_candidates: bool,
    pub(super) every_row: Vec<u32>,
    pub(super) every_lane: Vec<u64>,
    /// The guesses' letters, in the modes that rule guesses out.
    letters: Option<Columns>,
    /// Keeps its memory set aside.
    _loan: Option<Loan<'p>>,
}

impl<'p> Frame<'p> {
    /// The memory that a frame takes, less its caches: the cells, and what it takes for each
    /// guess and each answer to make the frame and work in it.
    pub fn bytes(shape: Shape) -> u64 {
        shape.bytes() + 128 * (shape.lanes + shape.rows) as u64
    }

    /// Puts `guesses`, which are sorted by falling merit, in their order for a frame on `answers`.
    ///
    /// Within a few bands of merit, guesses with the same telling letters go side by side. On a
    /// subset where those letters tell nothing, their whole block is weak, and scans skip it.
    pub fn arrange<T>(
        puzzle: &Puzzle,
        answers: &[WordId],
        guesses: &mut [T],
        word: impl Fn(&T) -> WordId,
    ) {
        if !puzzle.game().answers_each_question() || answers.len() < tuning::least_grouped() {
            return;
        }
        let mut holders = [0; MAX_SYMBOLS];
        for letter in answers.iter().flat_map(|&word| puzzle.letters(word).distinct_letters()) {
            holders[usize::from(letter)] += 1;
        }
        let mut letters: Vec<_> = (0..MAX_SYMBOLS).collect();
        letters.sort_by_key(|&letter| usize::min(holders[letter], answers.len() - holders[letter]));
        let mut weights = [0_u64; MAX_SYMBOLS];
        letters.iter().enumerate().for_each(|(rank, &letter)| weights[letter] = 1 << rank);
        let weight = |guess: &T| -> u64 {
            bits::ones(puzzle.letters(word(guess)).mask()).map(|letter| weights[letter]).sum()
        };
        let band = guesses.len().div_ceil(tuning::bands(puzzle.mode())).next_multiple_of(BLOCK);
        for band in guesses.chunks_mut(band) {
            band.sort_by_cached_key(|guess| Reverse(weight(guess)));
        }
    }

    /// A search's first frame: `answers`, and arranged `guesses` that include them, with their
    /// `merits`. There is none if `stop` says so while it is being scored.
    pub fn first(
        puzzle: &'p Puzzle,
        answers: Vec<WordId>,
        guesses: Vec<WordId>,
        merits: &[Merit],
        cache_bytes: u64,
        stop: Stop,
    ) -> Option<Self> {
        let own_lanes = own_lanes(puzzle, &answers, &guesses);
        let grid = score(puzzle, &answers, &own_lanes, &guesses, stop)?;
        let supersets = SupersetCache::new(grid.shape(), cache_bytes);
        let only_candidates = puzzle.mode() == Mode::Strict && guesses.len() == answers.len();
        let frame = Self::new(puzzle, grid, answers, own_lanes, guesses, merits, supersets);
        Some(Self { only_candidates, ..frame })
    }

    /// Borrows the memory for a frame of so many `rows` of this one, and up to so many `lanes`.
    pub fn borrow<'a>(&self, from: &'a Allowance, rows: usize, lanes: usize) -> Option<Loan<'a>> {
        let shape = Shape { rows, lanes, ..self.grid.shape() };
        from.borrow(Self::bytes(shape) + 2 * self.cache_bytes_for(shape))
    }

    fn cache_bytes_for(&self, shape: Shape) -> u64 {
        self.supersets.bytes.min(2 * shape.bytes())
    }

    /// A frame of some of this one's `rows`, and of `rated` guesses that include their answers.
    pub fn narrowed(&self, rows: &[u32], mut rated: Vec<Rated>, loan: Loan<'p>) -> Self {
        let puzzle = self.puzzle;
        let word = |rated: &Rated| self.guesses[rated.lane as usize];
        let answers: Vec<_> = rows.iter().map(|&row| self.answers[row as usize]).collect();
        Self::arrange(puzzle, &answers, &mut rated, word);
        let guesses: Vec<_> = rated.iter().map(word).collect();
        let merits: Vec<_> = rated.iter().map(|rated| rated.merit).collect();
        let own_lanes = own_lanes(puzzle, &answers, &guesses);

        // Scoring is quicker than copying, but a copy keeps this frame's short reply numbers.
        let mut grid = if rows.len() > tuning::most_copied() {
            score(puzzle, &answers, &own_lanes, &guesses, NEVER).expect("nothing stops it")
        } else {
            self.grid.select(rows, &rated.iter().map(|rated| rated.lane).collect::<Vec<_>>())
        };
        grid.renumber(NEVER);
        let supersets = SupersetCache::new(grid.shape(), self.cache_bytes_for(grid.shape()));
        let frame = Self::new(puzzle, grid, answers, own_lanes, guesses, &merits, supersets);
        Self { only_candidates: self.only_candidates, _loan: Some(loan), ..frame }
    }

    fn new(
        puzzle: &'p Puzzle,
        grid: Grid,
        answers: Vec<WordId>,
        own_lanes: Vec<u32>,
        guesses: Vec<WordId>,
        merits: &[Merit],
        supersets: SupersetCache,
    ) -> Self {
        let highest = |merits: &[Merit]| merits.iter().copied().max().unwrap_or_default();
        Self {
            puzzle,
            cores: Cores::new(answers.len(), supersets.bytes),
            supersets,
            grid,
            keys: answers.iter().map(|word| Member::Answer(word.0).into()).collect(),
            own_lanes,
            ceiling: highest(merits),
            peaks: merits.chunks(BLOCK).map(|block| peak(highest(block).0)).collect(),
            only_candidates: false,
            every_row: (0..answers.len() as u32).collect(),
            every_lane: bits::first(guesses.len()),
            letters: puzzle.mode().limits_guesses().then(|| puzzle.columns(&guesses)),
            guesses,
            answers,
            _loan: None,
        }
    }

    /// Where clues rule guesses out, the lanes of `legal` that keep the hints of a reply to `guess`.
    pub fn keeping_hints<'a>(
        &self,
        legal: &'a [u64],
        guess: WordId,
        reply: impl FnOnce() -> Reply,
    ) -> Cow<'a, [u64]> {
        self.passing(legal, || Some(Filter::keeps_hints(self.puzzle.letters(guess), reply())))
    }

    /// The lanes of `legal` that the mode still allows after a clue.
    #[inline]
    pub(super) fn legal_after<'a>(
        &self,
        legal: &'a [u64],
        clue: impl FnOnce() -> Clue,
    ) -> Cow<'a, [u64]> {
        self.passing(legal, || self.puzzle.legality_filter(clue()))
    }

    /// The lanes of `legal` that pass a filter, which is made only if the mode rules guesses out.
    #[inline]
    fn passing<'a>(
        &self,
        legal: &'a [u64],
        filter: impl FnOnce() -> Option<Filter>,
    ) -> Cow<'a, [u64]> {
        let mut legal = Cow::Borrowed(legal);
        if let Some(letters) = &self.letters
            && let Some(filter) = filter()
        {
            filter.narrow(self.puzzle.level(), letters, legal.to_mut());
        }
        legal
    }
}

fn score(
    puzzle: &Puzzle,
    answers: &[WordId],
    own_lanes: &[u32],
    guesses: &[WordId],
    stop: Stop,
) -> Option<Grid> {
    let rows = answers.iter().zip(own_lanes).map(|(&word, &lane)| (word, lane as usize));
    puzzle.grid_until(rows, &puzzle.columns(guesses), guesses.len(), stop)
}

/// The place of each answer among `guesses`.
fn own_lanes(puzzle: &Puzzle, answers: &[WordId], guesses: &[WordId]) -> Vec<u32> {
    let mut lanes = vec![0; puzzle.guesses().len()];
    (0..).zip(guesses).for_each(|(lane, word)| lanes[word.index()] = lane);
    let own_lanes: Vec<_> = answers.iter().map(|word| lanes[word.index()]).collect();
    debug_assert!(own_lanes.iter().map(|&lane| &guesses[lane as usize]).eq(answers));
    own_lanes
}
