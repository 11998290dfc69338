//! The piece of the matrix that a subtree works in.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::allowance::{Allowance, Loan};
use super::cores::Cores;
use super::key::{Key, Member};
use super::legality::Legality;
use super::measures::Merit;
use super::question::Question;
use super::superset_cache::SupersetCache;
use super::yeses::Yeses;
use crate::kernels::{BLOCK, Grid, NEVER, Peak, Shape, Shared, Stop, peak};
use crate::search::tuning;
use crate::words::MAX_SYMBOLS;
use crate::{Mode, Puzzle, WordId, bits};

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
    pub peaks: Vec<Peak>,
    /// The merit of each lane on the whole set.
    pub(super) merits: Vec<Merit>,
    pub supersets: SupersetCache,
    pub cores: Cores,
    /// Whether the legal guesses are always just the candidates, so that a set's key says all.
    pub only_candidates: bool,
    pub(super) every_row: Vec<u32>,
    pub every_lane: Vec<u64>,
    pub legality: Legality,
    answer_yeses: OnceLock<Yeses>,
    /// Keeps its memory set aside.
    _loan: Option<Loan<'p>>,
}

impl<'p> Frame<'p> {
    /// The memory that a frame takes, less its caches: the cells, and what it takes for each
    /// guess and each answer to make the frame and work in it.
    pub fn bytes(puzzle: &Puzzle, shape: Shape) -> u64 {
        let for_each_word = 64 + (Question::count(puzzle) / 8).max(64);
        shape.bytes() + for_each_word as u64 * (shape.lanes + shape.rows) as u64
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
        let mut weights = [0_u64; MAX_SYMBOLS];
        for (rank, letter) in telling_letters(puzzle, answers).into_iter().rev().enumerate() {
            weights[letter] = 1 << rank;
        }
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
        from.borrow(Self::bytes(self.puzzle, shape) + 2 * self.cache_bytes_for(shape))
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
        let grid = if rows.len() > tuning::most_copied() {
            score(puzzle, &answers, &own_lanes, &guesses, NEVER).expect("nothing stops it")
        } else {
            self.grid.select(rows, &rated.iter().map(|rated| rated.lane).collect::<Vec<_>>())
        };
        let supersets = SupersetCache::new(grid.shape(), self.cache_bytes_for(grid.shape()));
        let mut frame = Self::new(puzzle, grid, answers, own_lanes, guesses, &merits, supersets);
        if rows.len() > tuning::most_copied() {
            frame.renumber(NEVER);
        }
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
            merits: merits.to_vec(),
            only_candidates: false,
            every_row: (0..answers.len() as u32).collect(),
            every_lane: bits::first(guesses.len()),
            legality: Legality::new(puzzle, &guesses),
            answer_yeses: OnceLock::new(),
            guesses,
            answers,
            _loan: None,
        }
    }

    /// Makes scans faster, in the time of a few scans. The lanes are as good as before after a `stop`.
    pub fn renumber(&mut self, stop: Stop) {
        let puzzle = self.puzzle;
        let letters = |&word: &WordId| puzzle.letters(word).mask();
        let telling = telling_letters(puzzle, &self.answers);
        let shared = |block: &[WordId]| {
            let common = block.iter().map(letters).fold(u64::MAX, |all, own| all & own);
            let mut best =
                telling.iter().map(|letter| common & 1 << letter).filter(|&bit| bit != 0);
            Shared([best.next().unwrap_or(0), best.next().unwrap_or(0)])
        };
        let shared: Vec<_> = self.guesses.chunks(BLOCK).map(shared).collect();
        let traits = self.answers.iter().map(letters).collect();
        self.grid.renumber(puzzle.level(), traits, &shared, stop);
    }

    /// Which rows say yes to each question.
    #[inline]
    pub fn answer_yeses(&self) -> &Yeses {
        self.answer_yeses.get_or_init(|| Yeses::new(self.puzzle, self.answers.iter().copied()))
    }
}

/// The letters that a guess can ask for to some purpose, from the one that divides `answers` most
/// evenly.
fn telling_letters(puzzle: &Puzzle, answers: &[WordId]) -> Vec<usize> {
    if !puzzle.game().answers_each_question() {
        return Vec::new();
    }
    let mut holders = [0; MAX_SYMBOLS];
    for letter in answers.iter().flat_map(|&word| puzzle.letters(word).distinct_letters()) {
        holders[usize::from(letter)] += 1;
    }
    let fewer = |letter: usize| usize::min(holders[letter], answers.len() - holders[letter]);
    let mut letters: Vec<_> = (0..MAX_SYMBOLS).filter(|&letter| fewer(letter) > 0).collect();
    letters.sort_by_key(|&letter| Reverse(fewer(letter)));
    letters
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
