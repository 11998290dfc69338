//! The recursion on several boards: branch and bound over guesses and their outcomes.

use std::sync::Mutex;

use fnv::FnvHashSet;

use super::estimate::Estimator;
use super::state::{Group, Outcome, Split, State};
use crate::WordId;
use crate::bits;
use crate::kernels::{BLOCK, MeritRule, Scan, Stop};
use crate::lock::lock;
use crate::memo::Memo;

/// The games that are lost, in the high half, and the misses of all games, in the low half. So the
/// least cost has the best chance within the cap, and then the least mean. A lost game is played to
/// its end.
pub(super) type Cost = u128;

pub(super) const LOSS: Cost = 1 << 64;
pub(super) const NO_BOUND: Cost = Cost::MAX / 2;

/// With up to this many candidates on all boards, they are tried before any other guess is looked at.
/// That is usually enough.
const FEW_CANDIDATES: usize = 12;

/// The exact search tries so many promising guesses first, which usually rules out most others.
const FIRST_TRIED: usize = 2;

/// With fewer ways than this, a guess is valued too soon to look whether to stop.
const LEAST_TIMED: u64 = 32;

/// The cost of a state with the guess that has it, or without a guess a lower bound.
type Known = (Cost, Option<WordId>);

/// The guesses that are tried in each state.
enum Reach<'a> {
    /// So many of the most promising.
    Beam(usize),
    /// All of them. A hopeful search gives the floors.
    All(Box<Search<'a>>),
    /// Just the candidates, in the hope that some other guess would be the last miss of every game. No
    /// guess can do better than that, so the costs are lower bounds. They take no look at the guess list.
    Hopeful,
}

pub(super) struct Search<'a> {
    pub estimator: &'a Estimator<'a>,
    reach: Reach<'a>,
    /// What a miss costs: 1, or 0 if only losses count.
    miss: Cost,
    known: Memo<Known>,
    /// Once this says yes, no result means anything.
    stop: Stop<'a>,
}

impl<'a> Search<'a> {
    /// A search that tries `width` guesses in each state, or without one is exact.
    pub fn new(
        estimator: &'a Estimator,
        width: Option<usize>,
        counts_misses: bool,
        stop: Stop<'a>,
    ) -> Self {
        let search = |reach| {
            let known = Memo::new(estimator.replies.puzzle.memory() / 6, 0);
            Self { estimator, reach, miss: counts_misses.into(), known, stop }
        };
        search(width.map_or_else(|| Reach::All(Box::new(search(Reach::Hopeful))), Reach::Beam))
    }

    /// The least cost of a state and a guess that has it, if that cost is under `bound`. Otherwise
    /// the cost is a lower bound that is not under `bound`, and there may be no guess.
    pub fn best(&self, state: State, bound: Cost) -> Known {
        let replies = self.estimator.replies;
        if let Some(row) = state.sure_row() {
            let guess = replies.word(row);
            return (self.cost_of(state, guess, bound), Some(guess));
        }
        let key = state.key();
        let floor = match self.known.get(key) {
            Some(exact @ (_, Some(_))) => return exact,
            Some((floor, None)) => floor,
            None => self.floor(state),
        };
        if floor >= bound {
            return (floor, None);
        }

        let mut best = (bound, None);
        let is_timed = !matches!(self.reach, Reach::Hopeful) || state.ways() >= LEAST_TIMED;
        let mut tried = FnvHashSet::default();
        // Each guess comes with a floor of its own, under which its cost cannot be.
        let mut try_all = |guesses: Vec<(WordId, Cost)>, best: &mut Known| {
            for (guess, own_floor) in guesses {
                if best.0 <= floor.max(own_floor) || is_timed && (self.stop)() {
                    continue;
                }
                let split = Split::new(&replies.grid, state, guess);
                // Guesses that have the same outcomes have the same cost.
                if !split.is_wasted() && tried.insert(split.key()) {
                    let cost = self.cost_of_split(state, &split, best.0);
                    *best = if cost < best.0 { (cost, Some(guess)) } else { *best };
                }
            }
        };
        // A guess that is no candidate is a miss in every game.
        let all_miss = self.toll(state, state.ways());
        let is_hopeful = matches!(self.reach, Reach::Hopeful);
        if is_hopeful && all_miss < bound {
            // Nobody plays this search's guesses, so any will do to mark the cost as final.
            best = (all_miss, Some(WordId(0)));
        }
        let has_few = is_hopeful || state.rows().count() <= FEW_CANDIDATES;
        let is_open = |best: Known| best.0 > floor && (!has_few || best.0 > all_miss);
        if has_few {
            let mut candidates: Vec<_> = state.rows().map(|row| (replies.word(row), 0)).collect();
            candidates.sort_unstable();
            try_all(candidates, &mut best);
        }
        if is_open(best) {
            let misses = self.estimator.misses(state);
            let width = if let Reach::Beam(width) = self.reach { width } else { FIRST_TRIED };
            let promising = self.estimator.promising(state, &misses, width);
            try_all(promising.into_iter().map(|guess| (guess, 0)).collect(), &mut best);
            if matches!(self.reach, Reach::All(_)) && is_open(best) {
                let floors = self.floors(state);
                let can_do_better = |guess: &WordId| floors[guess.index()] < best.0;
                let mut guesses: Vec<_> = replies.puzzle.guesses().filter(can_do_better).collect();
                self.estimator.sort(state, &misses, &mut guesses);
                try_all(
                    guesses.into_iter().map(|own| (own, floors[own.index()])).collect(),
                    &mut best,
                );
            }
        }
        self.known.insert(key, best);
        best
    }

    /// The least cost after `guess`, if that is under `bound`. Otherwise a number that is not.
    pub fn cost_of(&self, state: State, guess: WordId, bound: Cost) -> Cost {
        self.cost_of_split(state, &Split::new(&self.estimator.replies.grid, state, guess), bound)
    }

    fn cost_of_split(&self, state: State, split: &Split, bound: Cost) -> Cost {
        if let Reach::All(hopeful) = &self.reach
            && hopeful.cost_of_split(state, split, bound) >= bound
        {
            return bound;
        }
        let is_timed = state.ways() >= LEAST_TIMED;
        let goes_on = |total: Cost| total < bound && !(is_timed && (self.stop)());

        // Start from the floors of the outcomes, and replace each by its true cost.
        let mut total = 0;
        let mut seen = 0_u32;
        split.outcomes(&mut |Outcome { state: next, orders, is_miss }| {
            let toll = if is_miss { self.toll(state, next.ways()) } else { 0 };
            total += Cost::from(orders) * (toll + self.floor(next));
            seen += 1;
            total < bound && (!seen.is_multiple_of(1024) || goes_on(total))
        });
        if !goes_on(total) {
            return total.max(bound);
        }
        let total = Mutex::new(total);
        split.outcomes_in_parallel(&|Outcome { state: next, orders, .. }| {
            if is_plain(next) {
                return true;
            }
            let (floor, orders) = (self.floor(next), Cost::from(orders));
            let room = bound.saturating_sub(*lock(&total));
            let room = if orders == 1 { room } else { room.div_ceil(orders) };
            let (cost, _) = self.best(next, floor + room);
            let mut total = lock(&total);
            *total += orders * cost.saturating_sub(floor).min(room);
            goes_on(*total)
        });
        *lock(&total)
    }

    /// What it costs if so many `games` have a miss in `state`.
    fn toll(&self, state: State, games: u64) -> Cost {
        Cost::from(games) * (self.miss + if state.spare == Some(0) { LOSS } else { 0 })
    }

    /// A lower bound on the cost of a state. The exact search has it from the hopeful one.
    ///
    /// Otherwise: a guess is a candidate of at most one group, and wins in
    /// `boards` of each `rows.len()` games. In all others it is a miss.
    pub fn floor(&self, state: State) -> Cost {
        if let Reach::All(hopeful) = &self.reach
            && !is_plain(state)
        {
            return hopeful.best(state, NO_BOUND).0;
        }
        if state.groups.is_empty() || state.sure_row().is_some() {
            return 0;
        }
        let ways = state.ways();
        let wins =
            state.groups.iter().map(|own| ways / own.rows.len() as u64 * u64::from(own.boards));
        self.toll(state, ways - wins.fold(0, u64::max))
    }

    /// For each guess, a lower bound on its cost. That is 0 for a candidate.
    ///
    /// Any other is a miss in every game. The next guess then wins in at most one game for each choice of the
    /// other boards' secrets. So where the boards are left with `a`, `b`, ... candidates, at least
    /// `(a - 1)(b - 1)...` games miss again. Summed over the outcomes, each factor becomes the board's
    /// candidates less its parts. That needs boards whose secrets are independent, one to a group.
    fn floors(&self, state: State) -> Vec<Cost> {
        let replies = self.estimator.replies;
        let lanes = replies.grid.shape().lanes;
        let mut again = vec![u64::from(state.open() as usize == state.groups.len()); lanes];
        for &Group { rows, .. } in state.groups {
            let mut parts = vec![0; lanes.next_multiple_of(BLOCK)];
            let (level, merit_rule) =
                (replies.puzzle.level(), MeritRule { weights: None, doubles_win: false });
            Scan { level, grid: &replies.grid, rows, lanes: &bits::first(lanes), merit_rule }
                .add_to(&mut parts);
            for (again, parts) in again.iter_mut().zip(parts) {
                *again *= rows.len() as u64 - u64::from(parts);
            }
        }
        let next = State { spare: state.spare.and_then(|spare| spare.checked_sub(1)), ..state };
        let first = self.toll(state, state.ways());
        let mut floors: Vec<_> =
            again.into_iter().map(|games| first + self.toll(next, games)).collect();
        state.rows().for_each(|row| floors[replies.word(row).index()] = 0);
        floors
    }
}

/// Whether the cost of a state is its floor, for plain reasons: every word is sure, or one board is left
/// with two.
fn is_plain(state: State) -> bool {
    state.groups.iter().all(|group| group.is_sure())
        || matches!(state.groups, [only] if only.rows.len() == 2)
}
