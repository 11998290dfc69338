//! The strategies that play several boards, and the advice that is made of them.

use std::time::Duration;

use super::estimate::Estimator;
use super::search::{LOSS, NO_BOUND, Search};
use super::state::{Group, Replies, State};
use super::{Boards, Endgame, Row};
use crate::kernels::Stop;
use crate::{Lists, Result, WordId, sort};

/// The beam with which the strategy looks ahead, and the one for when that loses a game. On four boards,
/// a beam of 12 takes three times as long as one of 4, and saves 0.004 guesses.
const NARROW: usize = 4;
const WIDE: usize = 16;

/// The most ways to give the boards their secrets with which it looks ahead. Ten times as many take over
/// three times as long, and save 0.006 guesses.
const MOST_SEARCHED: u64 = 2000;

/// The same with at most so many misses to spare. That is rare, and where games are lost.
const MOST_SEARCHED_NEAR_CAP: u64 = 100_000;
const FEW_SPARE: u32 = 2;

/// How long advice looks ahead, and how long it then seeks a proof.
const CHOICE_TIME: Duration = Duration::from_millis(300);
const PROOF_TIME: Duration = Duration::from_millis(500);

/// A rule for choosing guesses. Each plays a word that is sure to win a board, if there is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The guess with the fewest misses to come. Early on that is an estimate. Later, the most promising
    /// guesses are played out against every possible set of secrets, within the cap if they can be.
    #[default]
    Lookahead,
    /// The guess with the highest sum of the boards' entropies.
    Entropy,
}

crate::names::by_name!(Strategy, "strategy for several boards");

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Lookahead, Self::Entropy];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lookahead => "lookahead",
            Self::Entropy => "entropy",
        }
    }

    /// The `top` guesses with their scores, best first. By lookahead, that is about how many
    /// guesses more than the first each takes on average. By entropy it is the bits.
    ///
    /// # Errors
    /// If every board is won, the replies do not fit the memory ceiling, or it is interrupted.
    pub fn rank(self, boards: &Boards, top: usize) -> Result<Vec<(WordId, f64)>> {
        with_player(self, boards, None, |player, state| player.rank(state, top.max(1)))
    }

    /// The guess that it plays.
    ///
    /// # Errors
    /// As for [`Self::rank`].
    pub fn choose(self, boards: &Boards) -> Result<WordId> {
        with_player(self, boards, None, |player, state| player.choose_first(state))
    }
}

/// Does some `work` with a player of `strategy`, and the state of the `boards`. After a `time_limit`, the
/// player no longer looks ahead.
pub(super) fn with_player<T>(
    strategy: Strategy,
    boards: &Boards,
    time_limit: Option<Duration>,
    work: impl FnOnce(&Player, State) -> T,
) -> Result<T> {
    let replies = Replies::new(boards)?;
    let (estimator, groups) = (&Estimator::new(&replies), Group::all(&replies.open));
    let stop = &boards.stop_after(time_limit);
    let [narrow, wide] =
        [NARROW, WIDE].map(|width| Search::new(estimator, Some(width), true, stop));
    let player = Player { strategy, estimator, opener: stored_opener(boards), narrow, wide, stop };
    let result = work(&player, State::new(&groups, boards.guesses_left()));
    boards.check_interrupt().map(|()| result)
}

/// The first guess that has done best in sweeps, if the game is at its start and on a built-in list. The
/// estimate is too rough to tell the best openers apart.
fn stored_opener(boards: &Boards) -> Option<WordId> {
    let puzzle = boards.puzzle();
    let lines = include_str!("../../data/boards-openers.csv").lines().skip(1);
    lines.filter(|_| boards.turns().is_empty()).find_map(|line| {
        let mut cells = line.split(',');
        let answers = cells.next()?.parse::<Lists>().ok()?.answers();
        // The line for four boards serves for any number over two.
        let is_for_puzzle = (cells.next()? == "2") == (boards.positions().len() == 2)
            && answers.iter().eq(puzzle.answers().map(|word| puzzle.spell(word)));
        puzzle.find_word(cells.next().filter(|_| is_for_puzzle)?)
    })
}

/// A strategy, with what it has worked out so far. Its choice depends only on the state.
pub(super) struct Player<'a> {
    strategy: Strategy,
    pub estimator: &'a Estimator<'a>,
    opener: Option<WordId>,
    narrow: Search<'a>,
    wide: Search<'a>,
    stop: Stop<'a>,
}

impl Player<'_> {
    fn looks_ahead(&self, state: State) -> bool {
        let is_near_cap = state.spare.is_some_and(|spare| spare <= FEW_SPARE);
        let most = if is_near_cap { MOST_SEARCHED_NEAR_CAP } else { MOST_SEARCHED };
        self.strategy == Strategy::Lookahead && state.ways() <= most
    }

    /// A score for each guess, of which the lowest is best.
    fn scores(&self, state: State) -> Vec<f32> {
        match self.strategy {
            Strategy::Lookahead => self.estimator.misses(state),
            Strategy::Entropy => self.estimator.bits_left(state),
        }
    }

    /// As [`Self::choose`], in the state that the player was made for.
    pub fn choose_first(&self, state: State) -> WordId {
        let opener = self.opener.filter(|_| self.strategy == Strategy::Lookahead);
        opener.unwrap_or_else(|| self.choose(state))
    }

    pub fn choose(&self, state: State) -> WordId {
        if let Some(row) = state.sure_row() {
            return self.estimator.replies.word(row);
        }
        let searched = self.looks_ahead(state).then(|| match self.narrow.best(state, NO_BOUND) {
            _ if (self.stop)() => None,
            (cost, guess) if cost < LOSS || state.ways() > MOST_SEARCHED => guess,
            (cost, guess) => self.wide.best(state, cost).1.filter(|_| !(self.stop)()).or(guess),
        });
        searched
            .flatten()
            .unwrap_or_else(|| self.estimator.promising(state, &self.scores(state), 1)[0])
    }

    fn rank(&self, state: State, top: usize) -> Vec<(WordId, f64)> {
        let scores = self.scores(state);
        let score = |guess: WordId| f64::from(scores[guess.index()]);
        let mut guesses: Vec<_> = self.estimator.replies.puzzle.guesses().collect();
        self.estimator.sort(state, &scores, &mut guesses);
        guesses.truncate(top);
        if self.strategy == Strategy::Entropy {
            let bits = |own: &Group| f64::from(own.boards) * (own.rows.len() as f64).log2();
            let bits: f64 = state.groups.iter().map(bits).sum();
            return guesses.into_iter().map(|guess| (guess, bits - score(guess))).collect();
        }

        let (choice, lowest) = (self.choose_first(state), score(guesses[0]));
        guesses.retain(|&guess| guess != choice);
        let mut rows: Vec<_> =
            guesses.iter().map(|&guess| (guess, score(guess) - lowest)).collect();
        if state.ways() <= MOST_SEARCHED {
            let misses = |guess| (self.narrow.cost_of(state, guess, NO_BOUND) % LOSS) as f64;
            let least = misses(choice);
            for (guess, behind) in &mut rows {
                *behind = (misses(*guess) - least) / state.ways() as f64;
            }
            sort::by(&mut rows, |a, b| a.1.total_cmp(&b.1));
        }
        [(choice, 0.0)].into_iter().chain(rows).take(top).collect()
    }
}

/// The guess to play now, found in under a second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The guess.
    pub guess: WordId,
    /// Whether no guess has a better chance within the cap, or as good a chance and a lower mean.
    pub proven: bool,
    /// Whether it is sure to win a board.
    pub is_sure: bool,
    /// The guesses from here on that best play takes on average, if that is proven.
    pub mean: Option<f64>,
    /// The chance that best play wins within the cap, if that is proven.
    pub win_rate: Option<f64>,
}

impl Advice {
    /// The proven best guess if that is quickly found, and otherwise that of [`Strategy::Lookahead`].
    ///
    /// # Errors
    /// As for [`Strategy::rank`].
    pub fn new(boards: &Boards) -> Result<Self> {
        let choose = |player: &Player, state: State| {
            (player.choose_first(state), state.sure_row().is_some(), state.ways())
        };
        let (guess, is_sure, ways) =
            with_player(Strategy::Lookahead, boards, Some(CHOICE_TIME), choose)?;
        let advice = Self { guess, proven: is_sure, is_sure, mean: None, win_rate: None };
        if ways > MOST_SEARCHED_NEAR_CAP {
            return Ok(advice);
        }
        let solution = Endgame::new(boards).time_limit(PROOF_TIME).run()?;
        boards.check_interrupt()?;
        if !solution.proven {
            return Ok(advice);
        }
        let Row { guess, losses, total, .. } = solution.rows[0];
        let share = |count: u64| count as f64 / ways as f64;
        let win_rate = losses.map(|losses| share(ways - losses));
        Ok(Self { guess, proven: true, is_sure, mean: total.map(share), win_rate })
    }
}
