//! The best guesses on several boards, and the proof that they are.

use std::time::Duration;

use super::Boards;
use super::estimate::Estimator;
use super::search::{Cost, LOSS, NO_BOUND, Search};
use super::state::{Group, MOST_WAYS, Replies, State};
use crate::search::{self, Objective, Status};
use crate::{Result, WordId, sort};

/// The beams that are tried in turn, so that a search that is stopped has a strategy to give.
const WIDTHS: [Option<usize>; 4] = [Some(1), Some(4), Some(16), None];

/// From this many candidates on, a last board is left to the search for one board, which is far
/// quicker there.
const LEAST_HANDED_OVER: usize = 20;

/// A search for the best chance of winning every board within the cap, and then for the least total.
#[must_use]
pub struct Endgame<'a> {
    boards: &'a Boards<'a>,
    counts_misses: bool,
    guesses: Vec<WordId>,
    top: Option<usize>,
    beam: Option<usize>,
    time_limit: Option<Duration>,
}

/// The result of an [`Endgame`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The guesses, best first. There is at least one.
    pub rows: Vec<Row>,
    /// Whether every row is exact, and no guess that was to be considered is better.
    pub proven: bool,
    /// Whether the one row is a word that is sure to win a board. That is best, whatever its figures.
    pub is_sure: bool,
    /// The ways to give the open boards different secrets, unless they are too many to search. The
    /// rows are then only the most promising guesses, and have no figures.
    pub ways: Option<u64>,
}

/// What is known about one guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The guess.
    pub guess: WordId,
    /// The ways in which the best strategy that was found does not win within the cap.
    pub losses: Option<u64>,
    /// Its guesses from here on, added up over all the ways. Lost games are played to their ends.
    pub total: Option<u64>,
    /// Whether no strategy does better after this guess.
    pub is_exact: bool,
}

/// A guess, with the least cost that has been found for it.
#[derive(Clone, Copy)]
struct Valued {
    guess: WordId,
    cost: Cost,
    is_exact: bool,
}

impl<'a> Endgame<'a> {
    /// A search for the one best guess, with no limit on its time.
    pub fn new(boards: &'a Boards) -> Self {
        let guesses = Vec::new();
        Self { boards, counts_misses: true, guesses, top: None, beam: None, time_limit: None }
    }

    /// Seeks only the best chance within the cap, which is quicker. The rows then have no total.
    pub fn losses_only(self) -> Self {
        Self { counts_misses: false, ..self }
    }

    /// Values just these guesses.
    pub fn guesses(self, guesses: impl IntoIterator<Item = WordId>) -> Self {
        Self { guesses: guesses.into_iter().collect(), ..self }
    }

    /// Gives this many rows. The default is one, or all the [guesses](Self::guesses) that are named.
    pub fn top(self, rows: usize) -> Self {
        Self { top: Some(rows.max(1)), ..self }
    }

    /// Tries only this many guesses in each position.
    pub fn beam(self, width: usize) -> Self {
        Self { beam: Some(width.max(1)), ..self }
    }

    /// Stops after this long, with the best that it has found.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Searches. After an interrupt, the result is the best that was found.
    ///
    /// # Errors
    /// If every board is won, or the replies do not fit the memory ceiling.
    pub fn run(&self) -> Result<Solution> {
        let stop = &self.boards.stop_after(self.time_limit);
        if let Some(solution) = self.on_last_board()? {
            return Ok(solution);
        }
        let replies = Replies::new(self.boards)?;
        let estimator = Estimator::new(&replies);
        let groups = Group::all(&replies.open);
        let state = State::new(&groups, self.boards.guesses_left());
        let sure = state.sure_row().filter(|_| self.guesses.is_empty() && self.rows() == 1);
        let order =
            sure.map_or_else(|| self.order(&estimator, state), |row| vec![replies.word(row)]);

        let ways = Some(state.ways()).filter(|&ways| ways <= MOST_WAYS);
        let widths = self.beam.map_or(WIDTHS.to_vec(), |width| vec![Some(width)]);
        let (mut found, mut proven) = (Vec::new(), false);
        for width in widths.into_iter().filter(|_| ways.is_some()) {
            let search = Search::new(&estimator, width, self.counts_misses, stop);
            let tried = width.filter(|_| self.guesses.is_empty()).unwrap_or(usize::MAX);
            for &guess in order.iter().take(tried.max(self.rows())) {
                let bound = self.bound(&estimator, state, &found, guess);
                let cost = search.cost_of(state, guess, bound);
                if stop() {
                    break;
                }
                if cost < bound {
                    let is_exact = width.is_none() || cost == search.floor(state);
                    found.retain(|other| other.guess != guess);
                    found.push(Valued { guess, cost, is_exact });
                    sort::by_key(&mut found, |own| (own.cost, estimator.tie(state, own.guess)));
                    found.truncate(self.rows());
                }
            }
            // Nothing is better than to lose no game, however long the games are.
            let lose_none = found.iter().filter(|own| !self.counts_misses && own.cost == 0).count();
            proven = width.is_none() && !stop() || lose_none == self.rows().min(order.len());
            if proven || stop() {
                break;
            }
        }

        let mut rows: Vec<_> = found.iter().map(|&own| self.row(state, own)).collect();
        let unvalued = order.iter().filter(|&&guess| found.iter().all(|own| own.guess != guess));
        let unknown = |&guess| Row { guess, losses: None, total: None, is_exact: false };
        rows.extend(unvalued.take(self.rows() - found.len()).map(unknown));
        let is_sure = sure.is_some();
        Ok(Solution { proven: proven || is_sure && rows[0].is_exact, rows, is_sure, ways })
    }

    fn rows(&self) -> usize {
        self.top.unwrap_or(self.guesses.len().max(1))
    }

    /// The guesses to consider, the most promising first.
    fn order(&self, estimator: &Estimator, state: State) -> Vec<WordId> {
        let mut guesses = self.guesses.clone();
        if guesses.is_empty() {
            guesses.extend(self.boards.puzzle().guesses());
        }
        estimator.sort(state, &estimator.misses(state), &mut guesses);
        guesses.dedup();
        guesses
    }

    /// The cost that `guess` must be under to be among the rows.
    fn bound(&self, estimator: &Estimator, state: State, found: &[Valued], guess: WordId) -> Cost {
        if let Some(own) = found.iter().find(|own| own.guess == guess) {
            return own.cost + 1;
        }
        found.get(self.rows() - 1).map_or(NO_BOUND, |last| {
            let wins_tie = estimator.tie(state, guess) < estimator.tie(state, last.guess);
            last.cost + Cost::from(wins_tie && self.counts_misses)
        })
    }

    fn row(&self, state: State, Valued { guess, cost, is_exact }: Valued) -> Row {
        let losses = if self.boards.is_lost() { state.ways() } else { (cost / LOSS) as u64 };
        let total = state.ways() * u64::from(state.open()) + (cost % LOSS) as u64;
        Row { guess, losses: Some(losses), total: self.counts_misses.then_some(total), is_exact }
    }

    /// The solution, if just one board is open, it is large, and all its games can be won.
    fn on_last_board(&self) -> Result<Option<Solution>> {
        let [position] = self.boards.open().collect::<Vec<_>>()[..] else { return Ok(None) };
        let is_plain =
            self.counts_misses && self.beam.is_none() && !position.puzzle().has_weights();
        if !is_plain || position.candidate_count() < LEAST_HANDED_OVER || self.boards.is_lost() {
            return Ok(None);
        }
        let mut search = search::Search::new(position).minimize(Objective::Total).top(self.rows());
        if !self.guesses.is_empty() {
            search = search.guesses(self.guesses.iter().copied());
        }
        if let Some(limit) = self.time_limit {
            search = search.time_limit(limit);
        }
        let search::Solution { rows, proven, .. } = search.run()?;
        let row = |row: &search::Row| {
            let is_exact = row.status == Status::Exact;
            let own = Row { guess: row.guess, losses: Some(0), total: row.total, is_exact };
            row.has_strategy().then_some(own)
        };
        let rows: Option<Vec<_>> = rows.iter().map(row).collect();
        let ways = Some(position.candidate_count() as u64);
        Ok(rows.filter(|rows| !rows.is_empty()).map(|rows| Solution {
            rows,
            proven,
            is_sure: false,
            ways,
        }))
    }
}
