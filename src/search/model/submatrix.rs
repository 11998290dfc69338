//! The piece of the matrix that a subtree of the search works in, and which of its guesses a clue
//! rules out.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::caches::{Cores, MemoryPool, Reservation};
use super::cost::CostKind;
use super::measures::{Merit, Weight};
use super::question::{Question, QuestionIndex};
use super::table::{Key, KeyTerm};
use crate::kernels::{
    BLOCK, Columns, Grid, MeritRule, NEVER, Peak, Scan, Shape, SharedLetters, Stop, peak,
};
use crate::search::tuning;
use crate::words::MASK_BITS;
use crate::{Clue, Puzzle, WordId, bits, sort};

/// A guess in a submatrix, and its merit on some set.
#[derive(Clone, Copy, Debug)]
pub struct RatedGuess {
    pub lane: u32,
    pub merit: Merit,
}

/// The answers for a submatrix, the heaviest first and otherwise in alphabetical order.
pub struct AnswerRows {
    pub words: Vec<WordId>,
    /// Their weights, unless each counts once.
    pub weights: Option<Vec<u32>>,
    pub kind: CostKind,
}

/// A copy of the matrix for one set of answers and the guesses worth trying on it, strongest
/// first. Scans of its subsets then read little, and stay in the processor's cache.
pub struct Submatrix<'p> {
    pub puzzle: &'p Puzzle,
    /// The replies. All but the win may have been renumbered, so their numbers mean nothing outside
    /// this submatrix.
    pub grid: Grid,
    /// The guess in each lane.
    pub guesses: Vec<WordId>,
    /// The answer in each row. The next two fields have its key, and the lane in which it is the
    /// guess.
    pub answers: Vec<WordId>,
    keys: Vec<Key>,
    own_lanes: Vec<u32>,
    weights: Option<Vec<u32>>,
    kind: CostKind,
    /// The highest merit on the whole set of answers, and in `peaks` the highest in each block. No
    /// guess has a higher merit on a subset, so a scan can skip the blocks that could not beat what
    /// it has found.
    pub merit_bound: Merit,
    pub peaks: Vec<Peak>,
    /// The merit of each lane on the whole set.
    pub(super) merits: Vec<Merit>,
    pub cores: Cores,
    /// Whether the legal guesses are always just the candidates, so that a node's key need not name
    /// them.
    pub only_candidates: bool,
    pub(super) every_row: Vec<u32>,
    pub every_lane: Vec<u64>,
    pub legality: Legality,
    /// Keeps the memory reserved for as long as the submatrix lives.
    _reservation: Option<Reservation<'p>>,
}

impl<'p> Submatrix<'p> {
    /// The memory that a submatrix takes, not counting its caches. That is its cells, and some
    /// working space for each guess and each answer.
    pub fn bytes(puzzle: &Puzzle, shape: Shape) -> u64 {
        shape.bytes() + Self::bytes_besides_cells(puzzle, shape)
    }

    pub fn bytes_besides_cells(puzzle: &Puzzle, shape: Shape) -> u64 {
        let for_each_word = 64 + (Question::count(puzzle) / 8).max(64);
        for_each_word as u64 * (shape.lanes + shape.rows) as u64
    }

    /// Puts `guesses`, which come strongest first, in the order that they are to have in a
    /// submatrix on `answers`.
    ///
    /// The guesses are cut into a few bands of similar merit. Within a band, those that have the
    /// same informative letters go side by side. On a subset where those letters tell nothing,
    /// their whole block is then weak, and scans skip it.
    pub fn arrange<T: Copy>(
        puzzle: &Puzzle,
        answers: &[WordId],
        guesses: &mut [T],
        word: impl Fn(&T) -> WordId,
    ) {
        if !puzzle.reports_each_letter() || answers.len() < tuning::least_grouped() {
            return;
        }
        // A guess's letters become a number, in which the most informative letter counts most. The
        // bands are too small for any but the first few letters to matter.
        let mut digits = [0; MASK_BITS];
        for (letter, place) in informative_letters(puzzle, answers).into_iter().zip((0..12).rev()) {
            digits[letter] = 1 << place;
        }
        let number = |guess: &T| -> u32 {
            let letters = puzzle.letters(word(guess)).letters();
            letters.iter().fold(0, |number, &letter| number | digits[usize::from(letter)])
        };
        let band = guesses.len().div_ceil(tuning::bands(puzzle.mode())).next_multiple_of(BLOCK);
        for band in guesses.chunks_mut(band) {
            let numbered: Vec<_> = band.iter().map(|guess| (number(guess), *guess)).collect();
            let sorted = sort::by_falling_count(&numbered, |&(number, _)| number);
            band.iter_mut().zip(sorted).for_each(|(place, (_, guess))| *place = guess);
        }
    }

    /// The first submatrix of a search. The `guesses` have been [arranged](Self::arrange) and
    /// include the `answers`, and `merits` has their merits without weights. Unless it `is_stored`, it has
    /// no cells, and scores its replies whenever they are needed. It returns `None` if `stop` ends the
    /// work.
    pub fn first(
        puzzle: &'p Puzzle,
        answers: AnswerRows,
        guesses: Vec<WordId>,
        merits: &[Merit],
        is_stored: bool,
        cache_bytes: u64,
        stop: Stop,
    ) -> Option<Self> {
        let own_lanes = own_lanes(puzzle, &answers.words, &guesses);
        let grid = if is_stored {
            score(puzzle, &answers.words, &own_lanes, &guesses, stop)?
        } else {
            puzzle.unstored_grid(with_lanes(&answers.words, &own_lanes), &guesses)
        };
        let only_candidates = puzzle.mode().needs_fit() && guesses.len() == answers.words.len();
        let mut submatrix = Self::new(puzzle, grid, answers, own_lanes, guesses, cache_bytes);
        if submatrix.weights.is_none() && submatrix.kind == CostKind::Guesses {
            submatrix.set_merits(merits.to_vec());
        } else {
            submatrix.set_merits(submatrix.scan_merits(stop)?);
        }
        Some(Self { only_candidates, ..submatrix })
    }

    fn scan_merits(&self, stop: Stop) -> Option<Vec<Merit>> {
        let blocks_at_once = (1_usize << 20).div_ceil(self.every_row.len());
        let mut merits = vec![0; self.every_lane.len() * BLOCK];
        let mut lanes = vec![0; self.every_lane.len()];
        for first in (0..lanes.len()).step_by(blocks_at_once).take_while(|_| !stop()) {
            let blocks = first..lanes.len().min(first + blocks_at_once);
            lanes[blocks.clone()].copy_from_slice(&self.every_lane[blocks.clone()]);
            self.scan(&self.every_row, &lanes).add_to(&mut merits);
            lanes[blocks].fill(0);
        }
        (!stop()).then(|| merits.into_iter().take(self.guesses.len()).map(Merit).collect())
    }

    fn set_merits(&mut self, merits: Vec<Merit>) {
        let highest = |merits: &[Merit]| merits.iter().copied().max().unwrap_or_default();
        self.merit_bound = highest(&merits);
        self.peaks = merits.chunks(BLOCK).map(|block| peak(highest(block).0)).collect();
        self.merits = merits;
    }

    /// Reserves the memory for a smaller submatrix, of so many `rows` and up to so many `lanes`.
    pub fn reserve<'a>(
        &self,
        from: &'a MemoryPool,
        rows: usize,
        lanes: usize,
    ) -> Option<Reservation<'a>> {
        let shape = Shape { rows, lanes, ..self.grid.shape() };
        from.reserve(Self::bytes(self.puzzle, shape) + self.cache_bytes_for(shape))
    }

    fn cache_bytes_for(&self, shape: Shape) -> u64 {
        self.cores.most_bytes.min(2 * shape.bytes()).min(tuning::MOST_CACHE_BYTES)
    }

    /// A smaller submatrix, of some of this one's `rows` and `lanes`. The lanes keep their order,
    /// and must include those of the rows' own answers.
    pub fn narrowed(&self, rows: &[u32], lanes: &[u32], reservation: Reservation<'p>) -> Self {
        let puzzle = self.puzzle;
        let word = |&lane: &u32| self.guesses[lane as usize];
        let answers: Vec<_> = rows.iter().map(|&row| self.answers[row as usize]).collect();
        let guesses: Vec<_> = lanes.iter().map(word).collect();
        let own_lanes = own_lanes(puzzle, &answers, &guesses);
        let is_copied = rows.len() <= tuning::most_copied() && self.grid.is_stored();
        let grid = if is_copied {
            self.grid.select(rows, lanes)
        } else {
            score(puzzle, &answers, &own_lanes, &guesses, NEVER).expect("nothing stops it")
        };
        let cache_bytes = self.cache_bytes_for(grid.shape());
        let own_weights = |_| self.weights_of(rows).map(|weight| weight.0).collect();
        let weights = self.weights.as_ref().map(own_weights);
        let answers = AnswerRows { words: answers, weights, kind: self.kind };
        let mut submatrix = Self::new(puzzle, grid, answers, own_lanes, guesses, cache_bytes);
        if !is_copied {
            submatrix.renumber(NEVER);
        }
        submatrix.set_merits(submatrix.scan_merits(NEVER).expect("nothing stops it"));
        Self { only_candidates: self.only_candidates, _reservation: Some(reservation), ..submatrix }
    }

    fn new(
        puzzle: &'p Puzzle,
        grid: Grid,
        answers: AnswerRows,
        own_lanes: Vec<u32>,
        guesses: Vec<WordId>,
        cache_bytes: u64,
    ) -> Self {
        let AnswerRows { words: answers, weights, kind } = answers;
        Self {
            puzzle,
            cores: Cores::new(answers.len(), cache_bytes),
            grid,
            keys: answers.iter().map(|word| KeyTerm::Answer(word.0).into()).collect(),
            own_lanes,
            weights,
            kind,
            merit_bound: Merit::default(),
            peaks: Vec::new(),
            merits: Vec::new(),
            only_candidates: false,
            every_row: (0..answers.len() as u32).collect(),
            every_lane: bits::first(guesses.len()),
            legality: Legality::new(puzzle, &guesses),
            guesses,
            answers,
            _reservation: None,
        }
    }

    /// Renumbers the replies so that scans are faster, which takes as long as a few scans do. The
    /// submatrix can still be used if `stop` ends the work.
    pub fn renumber(&mut self, stop: Stop) {
        let puzzle = self.puzzle;
        let informative = informative_letters(puzzle, &self.answers);
        let mut digits = [0; MASK_BITS];
        informative
            .into_iter()
            .zip(0..u32::BITS)
            .for_each(|(letter, bit)| digits[letter] = 1 << bit);
        let letters = |&word: &WordId| {
            let letters = puzzle.letters(word).letters();
            letters.iter().fold(0, |mask, &letter| mask | digits[usize::from(letter) % MASK_BITS])
        };
        let shared = |block: &[WordId]| {
            SharedLetters::first_two_of(
                block.iter().map(letters).fold(u32::MAX, |all, own| all & own),
            )
        };
        let shared: Vec<_> = self.guesses.chunks(BLOCK).map(shared).collect();
        let masks = self.answers.iter().map(letters).collect();
        self.grid.renumber(puzzle.level(), masks, &shared, stop);
    }

    /// A scan of the merits that some `lanes` have on some `rows`, which are in order.
    #[inline]
    pub fn scan<'a>(&'a self, rows: &'a [u32], lanes: &'a [u64]) -> Scan<'a> {
        let merit_rule = MeritRule {
            weights: self.weights.as_deref(),
            doubles_win: self.kind == CostKind::Guesses,
        };
        Scan { level: self.puzzle.level(), grid: &self.grid, rows, lanes, merit_rule }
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

    /// The key of a set of rows.
    #[inline]
    pub fn key(&self, rows: &[u32]) -> Key {
        rows.iter().map(|&row| self.keys[row as usize]).sum()
    }

    /// What some rows weigh together.
    #[inline]
    pub fn weight(&self, rows: &[u32]) -> Weight {
        Weight(self.weights_of(rows).map(|weight| weight.0).sum())
    }
}

/// The letters that some of the `answers` have and others lack, starting with the one that divides
/// them most evenly.
fn informative_letters(puzzle: &Puzzle, answers: &[WordId]) -> Vec<usize> {
    if !puzzle.reports_each_letter() {
        return Vec::new();
    }
    let mut holders = [0; MASK_BITS];
    for letter in answers.iter().flat_map(|&word| puzzle.letters(word).distinct_letters()) {
        holders[usize::from(letter)] += 1;
    }
    let fewer = |letter: usize| usize::min(holders[letter], answers.len() - holders[letter]);
    let mut letters: Vec<_> = (0..MASK_BITS).filter(|&letter| fewer(letter) > 0).collect();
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
    puzzle.grid_until(with_lanes(answers, own_lanes), &puzzle.columns(guesses), guesses.len(), stop)
}

fn with_lanes(
    answers: &[WordId],
    own_lanes: &[u32],
) -> impl ExactSizeIterator<Item = (WordId, usize)> {
    answers.iter().zip(own_lanes).map(|(&word, &lane)| (word, lane as usize))
}

/// The place of each answer among `guesses`.
fn own_lanes(puzzle: &Puzzle, answers: &[WordId], guesses: &[WordId]) -> Vec<u32> {
    let mut lanes = vec![0; puzzle.guesses().len()];
    (0..).zip(guesses).for_each(|(lane, word)| lanes[word.index()] = lane);
    let own_lanes: Vec<_> = answers.iter().map(|word| lanes[word.index()]).collect();
    debug_assert!(own_lanes.iter().map(|&lane| &guesses[lane as usize]).eq(answers));
    own_lanes
}

/// How to find the guesses of a submatrix that a clue rules out.
pub enum Legality {
    /// Every guess stays legal.
    Free,
    /// A guess stays legal if it says yes to every question to which the answer has said yes. If
    /// the mode `needs_fit`, the same goes for no.
    ByQuestions { guesses: QuestionIndex, needs_fit: bool },
    /// The game's replies do not answer each question separately, so each guess is tested against
    /// the clue.
    ByClue(Columns),
}

impl Legality {
    pub fn new(puzzle: &Puzzle, guesses: &[WordId]) -> Self {
        if !puzzle.mode().limits_guesses() {
            Self::Free
        } else if puzzle.reports_each_letter() {
            let guesses = QuestionIndex::new(puzzle, guesses.iter().copied());
            Self::ByQuestions { guesses, needs_fit: puzzle.mode().needs_fit() }
        } else {
            Self::ByClue(puzzle.columns(guesses))
        }
    }

    /// The lanes of `legal` that the mode still allows once `answer` has replied to `guess`.
    #[inline]
    pub fn after<'a>(
        &self,
        puzzle: &Puzzle,
        legal: &'a [u64],
        guess: WordId,
        answer: WordId,
    ) -> Cow<'a, [u64]> {
        let mut legal = Cow::Borrowed(legal);
        match self {
            Self::Free => {}
            Self::ByQuestions { .. } => {
                Question::all_of(puzzle.letters(guess)).for_each(|question| {
                    self.apply(&mut legal, question, question.is_true_of(puzzle.letters(answer)));
                });
            }
            Self::ByClue(letters) => {
                let clue = Clue { guess, reply: puzzle.reply(guess, answer) };
                puzzle.keep_legal(puzzle.mode(), clue, letters, legal.to_mut());
            }
        }
        legal
    }

    /// Whether it is known that every guess of `legal` says yes to `question`.
    pub fn demands(&self, legal: &[u64], question: Question) -> bool {
        let Self::ByQuestions { guesses, .. } = self else { return false };
        legal.iter().zip(guesses.yes_set(question)).all(|(legal, yes)| legal & !yes == 0)
    }

    /// Drops the lanes of `legal` that the answer to one question rules out.
    #[inline]
    pub fn apply(&self, legal: &mut Cow<[u64]>, question: Question, is_yes: bool) {
        if let Self::ByQuestions { guesses, needs_fit } = self
            && (is_yes || *needs_fit)
        {
            guesses.keep(legal.to_mut(), question, is_yes);
        }
    }
}
