//! The piece of the matrix that a subtree works in.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::allowance::{Allowance, Loan};
use super::cores::Cores;
use super::cost::Aim;
use super::key::{Key, Member};
use super::legality::Legality;
use super::measures::{Merit, Weight};
use super::question::Question;
use super::superset_cache::SupersetCache;
use super::yeses::Yeses;
use crate::kernels::{BLOCK, Grid, NEVER, Peak, Scan, Shape, Shared, Stop, Worth, peak};
use crate::search::tuning;
use crate::sort;
use crate::words::MAX_SYMBOLS;
use crate::{Puzzle, WordId, bits};

/// A guess in a frame, and its merit on some set.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub lane: u32,
    pub merit: Merit,
}

/// The answers for a frame, the heaviest first and otherwise in alphabetical order.
pub struct Answers {
    pub words: Vec<WordId>,
    /// Their weights, unless each counts once.
    pub weights: Option<Vec<u32>>,
    pub aim: Aim,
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
    own_lanes: Vec<u32>,
    weights: Option<Vec<u32>>,
    aim: Aim,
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
        if !puzzle.game().rule().reports_each_letter || answers.len() < tuning::least_grouped() {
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
            sort::by_numbers(band, |guess| (!weight(guess), 0));
        }
    }

    /// A search's first frame: `answers`, and arranged `guesses` that include them, with their
    /// `merits` without weights. There is none if `stop` says so while it is being scored.
    pub fn first(
        puzzle: &'p Puzzle,
        answers: Answers,
        guesses: Vec<WordId>,
        merits: &[Merit],
        cache_bytes: u64,
        stop: Stop,
    ) -> Option<Self> {
        let own_lanes = own_lanes(puzzle, &answers.words, &guesses);
        let grid = score(puzzle, &answers.words, &own_lanes, &guesses, stop)?;
        let supersets = SupersetCache::new(grid.shape(), cache_bytes);
        let only_candidates = puzzle.mode().needs_fit() && guesses.len() == answers.words.len();
        let mut frame = Self::new(puzzle, grid, answers, own_lanes, guesses, supersets);
        if frame.weights.is_none() && frame.aim == Aim::Guesses {
            frame.set_merits(merits.to_vec());
        } else {
            frame.set_merits(frame.scan_merits(stop)?);
        }
        Some(Self { only_candidates, ..frame })
    }

    fn scan_merits(&self, stop: Stop) -> Option<Vec<Merit>> {
        let mut merits = Vec::with_capacity(self.guesses.len());
        let unknown = vec![Peak::MAX; self.every_lane.len()];
        self.scan(&self.every_row, &self.every_lane).run(&unknown, 0, &mut |lane, merit| {
            merits.push(Merit(merit));
            if lane % BLOCK == 0 && stop() { u32::MAX } else { 0 }
        });
        (merits.len() == self.guesses.len()).then_some(merits)
    }

    fn set_merits(&mut self, merits: Vec<Merit>) {
        let highest = |merits: &[Merit]| merits.iter().copied().max().unwrap_or_default();
        self.ceiling = highest(&merits);
        self.peaks = merits.chunks(BLOCK).map(|block| peak(highest(block).0)).collect();
        self.merits = merits;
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
        let own_lanes = own_lanes(puzzle, &answers, &guesses);

        // Scoring is quicker than copying, but a copy keeps this frame's short reply numbers.
        let grid = if rows.len() > tuning::most_copied() {
            score(puzzle, &answers, &own_lanes, &guesses, NEVER).expect("nothing stops it")
        } else {
            self.grid.select(rows, &rated.iter().map(|rated| rated.lane).collect::<Vec<_>>())
        };
        let supersets = SupersetCache::new(grid.shape(), self.cache_bytes_for(grid.shape()));
        let own_weights = |_| self.weights_of(rows).map(|weight| weight.0).collect();
        let weights = self.weights.as_ref().map(own_weights);
        let answers = Answers { words: answers, weights, aim: self.aim };
        let mut frame = Self::new(puzzle, grid, answers, own_lanes, guesses, supersets);
        frame.set_merits(rated.iter().map(|rated| rated.merit).collect());
        if rows.len() > tuning::most_copied() {
            frame.renumber(NEVER);
        }
        Self { only_candidates: self.only_candidates, _loan: Some(loan), ..frame }
    }

    fn new(
        puzzle: &'p Puzzle,
        grid: Grid,
        answers: Answers,
        own_lanes: Vec<u32>,
        guesses: Vec<WordId>,
        supersets: SupersetCache,
    ) -> Self {
        let Answers { words: answers, weights, aim } = answers;
        Self {
            puzzle,
            cores: Cores::new(answers.len(), supersets.bytes),
            supersets,
            grid,
            keys: answers.iter().map(|word| Member::Answer(word.0).into()).collect(),
            own_lanes,
            weights,
            aim,
            ceiling: Merit::default(),
            peaks: Vec::new(),
            merits: Vec::new(),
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

    /// Makes scans faster, in the time of a few scans. The lanes are as good as before after a
    /// `stop`.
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

    /// A scan of the merits that some `lanes` have on some `rows`, which are in order.
    #[inline]
    pub fn scan<'a>(&'a self, rows: &'a [u32], lanes: &'a [u64]) -> Scan<'a> {
        let worth =
            Worth { weights: self.weights.as_deref(), doubles_win: self.aim == Aim::Guesses };
        Scan { level: self.puzzle.level(), grid: &self.grid, rows, lanes, worth }
    }

    /// The weight of each row, unless each counts once.
    #[inline]
    pub fn weights(&self) -> Option<&[u32]> {
        self.weights.as_deref()
    }

    /// The lane in which a row's answer is the guess.
    #[inline]
    pub fn own_lane(&self, row: u32) -> usize {
        self.own_lanes[row as usize] as usize
    }

    #[inline]
    pub fn weights_of(&self, rows: &[u32]) -> impl Iterator<Item = Weight> {
        rows.iter().map(|&row| Weight(self.weights().map_or(1, |weights| weights[row as usize])))
    }

    /// What some rows weigh together.
    #[inline]
    pub fn weight(&self, rows: &[u32]) -> Weight {
        Weight(self.weights_of(rows).map(|weight| weight.0).sum())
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
    if !puzzle.game().rule().reports_each_letter {
        return Vec::new();
    }
    let mut holders = [0; MAX_SYMBOLS];
    for letter in answers.iter().flat_map(|&word| puzzle.letters(word).distinct_letters()) {
        holders[usize::from(letter)] += 1;
    }
    let fewer = |letter: usize| usize::min(holders[letter], answers.len() - holders[letter]);
    let mut letters: Vec<_> = (0..MAX_SYMBOLS).filter(|&letter| fewer(letter) > 0).collect();
    sort::by_key(&mut letters, |&letter| Reverse(fewer(letter)));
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
