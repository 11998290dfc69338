//! The state of a game between guesses.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bitvec::prelude::*;
use web_time::Instant;

use super::{Clue, Puzzle, WordId};
use crate::kernels::Columns;
use crate::{Error, ErrorKind, Mode, Reply, Result, bits, sort};

/// What is known after some clues: the candidates (the answers that still fit, of which there
/// is at least one), the legal guesses, and the guesses left.
///
/// ```
/// use jottle::{Lists, Puzzle};
/// let puzzle = Puzzle::builtin(Lists::Original).build()?;
/// let position = puzzle.position(&puzzle.parse_clues("parse=BBYBB")?)?;
/// assert_eq!(position.candidate_count(), 109);
/// assert_eq!(position.guesses_left(), Some(5));
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position<'p> {
    puzzle: &'p Puzzle,
    clues: Vec<Clue>,
    /// A bit for each row of the matrix.
    candidates: WordSet,
    /// A bit for each guess. In normal mode all positions share it.
    legal: Arc<WordSet>,
    /// The turns that were spent on guesses that the game refused.
    wasted: u32,
    interrupt: Option<&'p AtomicBool>,
}

impl Puzzle {
    /// The position before the first guess.
    pub fn start(&self) -> Position<'_> {
        Position::start(self)
    }

    /// The position after `clues`.
    ///
    /// # Errors
    /// As for [`Position::after`].
    pub fn position(&self, clues: &[Clue]) -> Result<Position<'_>> {
        clues.iter().try_fold(self.start(), |position, &clue| position.after(clue))
    }
}

impl<'p> Position<'p> {
    fn start(puzzle: &'p Puzzle) -> Self {
        let candidates = WordSet::full(puzzle.answers.len());
        Self {
            puzzle,
            clues: Vec::new(),
            candidates,
            legal: Arc::new(WordSet::full(puzzle.words.len())),
            wasted: 0,
            interrupt: None,
        }
    }

    /// Stops long work on this position, and on those that follow from it, once `flag` is set.
    /// A search then gives the best that it has found. A sweep, a ranking and advice fail with
    /// [`ErrorKind::Interrupted`].
    #[must_use]
    pub fn interrupt(self, flag: &'p AtomicBool) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    /// Looks whether to stop. A slow [`Strategy`](crate::strategy::Strategy) calls it now and then.
    ///
    /// # Errors
    /// [`ErrorKind::Interrupted`] if the flag of [`Position::interrupt`] is set.
    pub fn check_interrupt(&self) -> Result<()> {
        if self.interrupt.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Error::interrupted());
        }
        Ok(())
    }

    /// Says whether to stop: after an interrupt, or once the time is up, which counts from now.
    pub(crate) fn stop_after(&self, limit: Option<Duration>) -> impl Fn() -> bool + Sync + '_ {
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        move || self.check_interrupt().is_err() || deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub(crate) fn interrupt_flag(&self) -> Option<&'p AtomicBool> {
        self.interrupt
    }

    /// The puzzle being played.
    pub fn puzzle(&self) -> &'p Puzzle {
        self.puzzle
    }

    /// The clues so far.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Whether the last guess was the answer.
    pub fn is_won(&self) -> bool {
        self.clues.last().is_some_and(|clue| clue.reply.is_win())
    }

    /// The guesses that the cap still allows, if there is a cap. Play can go on past 0.
    pub fn guesses_left(&self) -> Option<u32> {
        self.puzzle.max_guesses.map(|cap| cap.saturating_sub(self.clues.len() as u32 + self.wasted))
    }

    /// The same position, after a turn that told nothing.
    pub(crate) fn after_waste(&self) -> Self {
        Self { wasted: self.wasted + 1, ..self.clone() }
    }

    /// Whether no turn has been taken.
    pub(crate) fn is_start(&self) -> bool {
        self.clues.is_empty() && self.wasted == 0
    }

    pub(crate) fn legal_count(&self) -> usize {
        bits::count(&self.legal.0)
    }

    /// The answers that fit the clues, in order.
    pub fn candidates(&self) -> impl Iterator<Item = WordId> + '_ {
        self.candidates.bits().iter_ones().map(|row| self.puzzle.answers[row])
    }

    /// The number of candidates.
    pub fn candidate_count(&self) -> usize {
        self.candidates.bits().count_ones()
    }

    /// What the candidates weigh together, by which a total is divided for its mean. That is their
    /// number if the puzzle has no [`Weights`](super::Weights), or if they all weigh 0 and so
    /// count equally.
    pub fn weight(&self) -> u32 {
        self.weights().map_or(self.candidate_count() as u32, |weights| weights.iter().sum())
    }

    /// [`Self::weight`], if the puzzle has weights.
    pub(crate) fn weight_if_any(&self) -> Option<u32> {
        self.puzzle.weights_fingerprint().map(|_| self.weight())
    }

    /// The weight of each candidate, unless they each count once.
    pub(crate) fn weights(&self) -> Option<Vec<u32>> {
        self.puzzle.weights_of(self.candidates())
    }

    /// Whether a `part` of this position adds to its totals. One whose answers all weigh 0 does not,
    /// although it is searched as if each weighed 1.
    pub(crate) fn counts(&self, part: &Self) -> bool {
        self.weights().is_none() || part.weights().is_some()
    }

    /// Whether `word` can be the answer.
    pub fn is_candidate(&self, word: WordId) -> bool {
        self.puzzle.row(word).is_some_and(|row| self.candidates.bits()[row])
    }

    /// The guesses that the mode allows, in order. Every candidate is among them.
    pub fn legal_guesses(&self) -> impl Iterator<Item = WordId> + '_ {
        self.legal.bits().iter_ones().map(|index| WordId(index as u32))
    }

    /// Checks that the mode allows `guess`.
    ///
    /// # Errors
    /// [`ErrorKind::IllegalGuess`], with the reason, if it does not.
    pub fn check_guess(&self, guess: WordId) -> Result<()> {
        self.puzzle.check_guess(&self.clues, guess)
    }

    /// The position after one more clue.
    ///
    /// # Errors
    /// [`ErrorKind::IllegalGuess`] if the mode forbids the guess, [`ErrorKind::NothingFits`] if
    /// no candidate gives the reply, and [`ErrorKind::BadInput`] if no word could or the game
    /// is already won.
    pub fn after(&self, clue: Clue) -> Result<Self> {
        let puzzle = self.puzzle;
        self.check_unfinished()?;
        puzzle.check_possible(clue)?;
        self.check_guess(clue.guess)?;

        let mut candidates = self.candidates.clone();
        let own_row = puzzle.row(clue.guess).filter(|&row| candidates.bits()[row]);
        if clue.reply.is_win() {
            candidates = WordSet::of(puzzle.answers.len(), own_row);
        } else {
            puzzle.keep_legal(Mode::Strict, clue, &puzzle.answer_columns, &mut candidates.0);
            if let Some(row) = own_row {
                candidates.bits_mut().set(row, false);
            }
        }
        let next = self.child(clue, candidates);
        if next.candidate_count() == 0 {
            let clues = puzzle.spell_clues(&next.clues);
            return Err(Error::new(
                ErrorKind::NothingFits,
                format!("no answer fits {}", clues.join(" ")),
            ));
        }
        Ok(next)
    }

    /// The parts into which `guess` splits the candidates: each reply that it can get, in order,
    /// with the position after it. The mode is not checked.
    pub fn split(&self, guess: WordId) -> Vec<(Reply, Self)> {
        let puzzle = self.puzzle;
        let told = |row| (puzzle.reply(guess, puzzle.answers[row]), row);
        let mut rows: Vec<_> = self.candidates.bits().iter_ones().map(told).collect();
        sort::by_numbers(&mut rows, |&(reply, row)| (reply.number().into(), row as u64));
        let part = |rows: &[(Reply, usize)]| {
            let candidates = WordSet::of(puzzle.answers.len(), rows.iter().map(|&(_, row)| row));
            (rows[0].0, self.child(Clue { guess, reply: rows[0].0 }, candidates))
        };
        rows.chunk_by(|a, b| a.0 == b.0).map(part).collect()
    }

    fn child(&self, clue: Clue, candidates: WordSet) -> Self {
        let puzzle = self.puzzle;
        let mut legal = Arc::clone(&self.legal);
        if puzzle.mode.limits_guesses() {
            let legal = Arc::make_mut(&mut legal);
            puzzle.keep_legal(puzzle.mode, clue, &puzzle.guess_columns, &mut legal.0);
            if puzzle.mode.needs_fit() && !clue.reply.is_win() && puzzle.is_listed(clue.guess) {
                legal.bits_mut().set(clue.guess.index(), false);
            }
        }
        let clues = [&self.clues[..], &[clue]].concat();
        Self { puzzle, clues, candidates, legal, wasted: self.wasted, interrupt: self.interrupt }
    }

    /// Refuses a position in which there is nothing left to guess.
    pub(crate) fn check_unfinished(&self) -> Result<()> {
        match self.clues.last() {
            Some(&clue) if self.is_won() => Err(Error::bad_input(format!(
                "the game is over: {} won it",
                self.puzzle.spell_clue(clue)
            ))),
            _ => Ok(()),
        }
    }

    /// The candidates' places among the puzzle's answers, which are their rows in the matrix.
    pub fn rows(&self) -> Vec<u32> {
        self.candidates.bits().iter_ones().map(|row| row as u32).collect()
    }

    /// A bit for each lane of the matrix whose guess is legal.
    pub(crate) fn legal_lanes(&self) -> &[u64] {
        &self.legal.0
    }
}

impl Puzzle {
    /// Clears the bits of `set` whose `words` a `mode` forbids after `clue`. Those that strict mode
    /// allows are those that fit, but the clue's own guess may be left among them.
    pub(crate) fn keep_legal(&self, mode: Mode, clue: Clue, words: &Columns, set: &mut [u64]) {
        if self.has_own_rule() && mode.needs_fit() {
            for (lane, &index) in words.indices().iter().enumerate() {
                if bits::has(set, lane) && self.reply(clue.guess, WordId(index)) != clue.reply {
                    bits::clear(set, lane);
                }
            }
        } else if let Some(filter) = mode.filter(self.game, self.letters(clue.guess), clue.reply) {
            filter.narrow(self.level, words, set);
        }
    }

    /// Checks that the mode allows `guess` after `clues`, whether or not any word fits them.
    ///
    /// # Errors
    /// [`ErrorKind::IllegalGuess`], with the rule that it breaks.
    pub fn check_guess(&self, clues: &[Clue], guess: WordId) -> Result<()> {
        for &clue in clues {
            let (earlier, next) = (self.letters(clue.guess), self.letters(guess));
            let instead = || self.reply(clue.guess, guess);
            if let Some(breach) = self.mode.breach(earlier, clue.reply, next, instead) {
                let (word, clue) = (self.spell(guess), self.spell_clue(clue));
                let why = breach.explain(&self.alphabet);
                let message = format!("{} mode forbids \"{word}\": after {clue}, {why}", self.mode);
                return Err(Error::new(ErrorKind::IllegalGuess, message));
            }
        }
        Ok(())
    }
}

/// A set of candidates or of legal guesses, with a bit for each word of a list.
///
/// The kernels take 64 words at a time, so the bits are stored in `u64`s, with those past the end
/// of the list clear. bitvec sees the same memory as `usize`s, since on wasm32 it has no `u64` store.
#[derive(Clone, Debug)]
struct WordSet(Vec<u64>);

impl WordSet {
    fn of(words: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; words.div_ceil(64)]);
        members.into_iter().for_each(|index| set.bits_mut().set(index, true));
        set
    }

    fn full(words: usize) -> Self {
        let mut set = Self::of(words, []);
        set.bits_mut()[..words].fill(true);
        set
    }

    fn bits(&self) -> &BitSlice {
        BitSlice::from_slice(bytemuck::cast_slice(&self.0))
    }

    fn bits_mut(&mut self) -> &mut BitSlice {
        BitSlice::from_slice_mut(bytemuck::cast_slice_mut(&mut self.0))
    }
}
