//! The piece of the matrix that a subtree works in, and the nodes of that subtree.

use super::atlas::Atlas;
use super::beam::Beam;
use super::bounds::Known;
use super::hints::Hints;
use super::key::{Key, Member};
use super::tuning;
use crate::kernels::{BLOCK, Columns, Grid, Peak, Scan, peak};
use crate::words::MAX_SYMBOLS;
use crate::{Clue, Game, Mode, Puzzle, WordId, bits};

/// A guess in a grid, and its merit on some set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rated {
    pub lane: u32,
    pub merit: u32,
}

/// A copy of the matrix for one set of answers and the guesses worth trying on it, strongest
/// first. Scans of its subsets then read little, and stay in the processor's cache.
pub(super) struct Frame {
    /// Its reply numbers are the frame's own, but for the win.
    pub grid: Grid,
    /// The guess in each lane.
    pub guesses: Vec<WordId>,
    /// The answer in each row, its key, and the lane in which it is the guess.
    pub answers: Vec<WordId>,
    pub keys: Vec<Key>,
    pub own_lanes: Vec<u32>,
    /// The highest merit on the whole set: in all, and in each block. No guess has a higher merit
    /// on a subset, so a scan can skip the blocks that could not beat what it has found.
    ceiling: u32,
    peaks: Vec<Peak>,
    pub supersets: Atlas,
    every_row: Vec<u32>,
    every_lane: Vec<u64>,
    /// The guesses' letters, in the modes that rule guesses out.
    letters: Option<Columns>,
}

impl Frame {
    /// A frame for `answers` and `guesses`, which are sorted by falling merit on those answers and
    /// include each of them. A small frame copies its cells from `source`, the node that it is for.
    pub(super) fn new(
        puzzle: &Puzzle,
        answers: Vec<WordId>,
        mut guesses: Vec<(WordId, Rated)>,
        source: Option<Node>,
    ) -> Self {
        if puzzle.game() == Game::Wordle && answers.len() >= tuning::LEAST_GROUPED {
            group_by_letters(puzzle, &answers, &mut guesses);
        }
        let (guesses, rated): (Vec<_>, Vec<_>) = guesses.into_iter().unzip();
        let lanes = lanes_by_word(puzzle, &guesses);
        let own_lanes: Vec<_> = answers.iter().map(|word| lanes[word.index()]).collect();
        let columns = || puzzle.columns(&guesses);

        // Scoring is quicker than copying, but a copy keeps the source's short reply numbers.
        let grid = if let Some(node) = source.filter(|node| node.rows.len() <= tuning::MOST_COPIED)
        {
            let lanes: Vec<_> = rated.iter().map(|rated| rated.lane).collect();
            node.frame.grid.select(node.rows, &lanes)
        } else {
            let own_lanes = own_lanes.iter().map(|&lane| lane as usize);
            puzzle.grid(answers.iter().copied().zip(own_lanes), &columns(), guesses.len())
        };
        let highest = |rated: &[Rated]| rated.iter().map(|rated| rated.merit).max().unwrap_or(0);
        Self {
            supersets: Atlas::new(puzzle, grid.shape()),
            grid,
            keys: answers.iter().map(|word| Member::Answer(word.0).into()).collect(),
            own_lanes,
            ceiling: highest(&rated),
            peaks: rated.chunks(BLOCK).map(highest).map(peak).collect(),
            every_row: (0..answers.len() as u32).collect(),
            every_lane: bits::first(guesses.len()),
            letters: (puzzle.mode() != Mode::Normal).then(columns),
            guesses,
            answers,
        }
    }

    /// The node that has all the frame's answers and guesses.
    pub(super) fn root(&self, left: u32, beam: Option<Beam>) -> Node<'_> {
        Node {
            frame: self,
            rows: &self.every_row,
            lanes: &self.every_lane,
            set: self.keys.iter().copied().sum(),
            hints: Hints::default(),
            peaks: &self.peaks,
            left,
            beam,
        }
    }

    /// The highest merit of any guess on the frame's whole set.
    pub(super) fn ceiling(&self) -> u32 {
        self.ceiling
    }

    /// The lanes of `legal` that the mode still allows after `clue`, if it has a rule.
    pub(super) fn legal_after(
        &self,
        puzzle: &Puzzle,
        legal: &[u64],
        clue: impl FnOnce() -> Clue,
    ) -> Option<Vec<u64>> {
        let (letters, filter) = (self.letters.as_ref()?, puzzle.legality_filter(clue())?);
        let mut legal = legal.to_vec();
        filter.narrow(puzzle.level(), letters, &mut legal);
        Some(legal)
    }
}

/// The place in `guesses` of each of the puzzle's words that is there.
pub(super) fn lanes_by_word(puzzle: &Puzzle, guesses: &[WordId]) -> Vec<u32> {
    let mut lanes = vec![0; puzzle.guesses().len()];
    (0..).zip(guesses).for_each(|(lane, word)| lanes[word.index()] = lane);
    lanes
}

/// Within a few bands of merit, puts guesses with the same telling letters side by side. On a
/// subset where those letters tell nothing, their whole block is weak, and scans skip it.
fn group_by_letters(puzzle: &Puzzle, answers: &[WordId], lanes: &mut [(WordId, Rated)]) {
    let mut holders = [0; MAX_SYMBOLS];
    for letter in answers.iter().flat_map(|&word| puzzle.letters(word).distinct_letters()) {
        holders[usize::from(letter)] += 1;
    }
    let mut letters: Vec<_> = (0..MAX_SYMBOLS).collect();
    letters.sort_by_key(|&letter| usize::min(holders[letter], answers.len() - holders[letter]));
    let mut weights = [0_u64; MAX_SYMBOLS];
    letters.iter().enumerate().for_each(|(rank, &letter)| weights[letter] = 1 << rank);
    let weight =
        |word| bits::ones(puzzle.letters(word).mask()).map(|letter| weights[letter]).sum::<u64>();
    for band in lanes.chunks_mut(lanes.len().div_ceil(tuning::BANDS).next_multiple_of(BLOCK)) {
        band.sort_by_cached_key(|&(word, _)| std::cmp::Reverse(weight(word)));
    }
}

/// A position, as the search sees it.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub frame: &'a Frame,
    /// The candidates, and their key.
    pub rows: &'a [u32],
    pub set: Key,
    /// The legal guesses, and what made them so.
    pub lanes: &'a [u64],
    pub hints: Hints,
    /// The peak of each block on these candidates.
    pub peaks: &'a [Peak],
    pub left: u32,
    /// The beam, or `None` for the exact search.
    pub beam: Option<Beam>,
}

impl<'a> Node<'a> {
    pub(super) fn size(&self) -> u32 {
        self.rows.len() as u32
    }

    /// The key under which the table knows this node.
    #[inline]
    pub(super) fn key(&self) -> Key {
        let key = self.set + self.hints.key;
        self.beam.map_or(key, |beam| key + Member::Beam(beam, self.left).into())
    }

    pub(super) fn scan(&self, puzzle: &Puzzle) -> Scan<'a> {
        let Self { frame, rows, lanes, .. } = *self;
        Scan { level: puzzle.level(), grid: &frame.grid, rows, lanes }
    }

    /// The same node in a frame that was made for it.
    pub(super) fn moved_to<'b>(&self, frame: &'b Frame) -> Node<'b> {
        Node { hints: self.hints, ..frame.root(self.left, self.beam) }
    }

    /// A bit for each lane whose guess is a candidate.
    pub(super) fn candidate_lanes(&self) -> Vec<u64> {
        let mut lanes = vec![0; self.lanes.len()];
        for &row in self.rows {
            bits::set(&mut lanes, self.frame.own_lanes[row as usize] as usize);
        }
        lanes
    }

    /// Settles by the candidates alone whether any guess has the highest merit that there is,
    /// which takes a candidate that tells all apart. If none of three does, each leaves a pair.
    #[inline]
    pub(super) fn try_candidates(&self, known: &mut Known) {
        let (Frame { grid, own_lanes, .. }, size) = (self.frame, self.size());
        let lane = |row: u32| own_lanes[row as usize] as usize;
        if self.rows.iter().any(|&row| grid.tells_apart(lane(row), self.rows)) {
            known.cap_merit(size, self.left, size + 1, true);
        } else {
            known.cap_merit(size, self.left, size, size == 3);
        }
    }
}
