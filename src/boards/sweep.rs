//! A strategy against many sets of secrets: a seeded sample, or all of them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::state::{Group, MOST_WAYS, Outcome, Split, State};
use super::strategy::{Player, with_player};
use super::{Boards, Strategy};
use crate::lock::lock;
use crate::strategy::Dice;
use crate::sweep::Statistics;
use crate::{Error, ErrorKind, Puzzle, Result, WordId, parallel};

/// The sampled games that a thread plays at a time.
const BATCH: u32 = 16;

/// The games to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Games {
    /// One for every way to give the boards different secrets. Games that have had the same replies
    /// share their guesses, so this walks the strategy's tree.
    All,
    /// So many, with secrets that are drawn by the seed.
    Random {
        /// The number of games.
        count: u32,
        /// The same seed gives the same games, and a longer sample begins with a shorter one.
        seed: u64,
    },
}

/// A strategy, ready to play some boards to their end.
#[derive(Clone, Copy, Debug)]
pub struct Sweep<'a> {
    start: &'a Boards<'a>,
    strategy: Strategy,
    opening: &'a [WordId],
}

/// What the games of a [`Sweep`] add up to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The lengths of the games. Lost ones are played to their ends.
    pub statistics: Statistics,
    /// The mean turn on which a board is won.
    pub board_mean: f64,
    /// The standard error of the mean length, if the games are a sample of at least two.
    pub standard_error: Option<f64>,
}

/// The games that have been played so far.
#[derive(Default)]
struct Played {
    /// The number of games of each length.
    lengths: BTreeMap<usize, usize>,
    /// The turns on which the boards were won, added up.
    board_total: u64,
}

impl Played {
    fn add(&mut self, other: Self) {
        for (guesses, games) in other.lengths {
            *self.lengths.entry(guesses).or_default() += games;
        }
        self.board_total += other.board_total;
    }

    fn tally(&self, start: &Boards, is_sample: bool) -> Tally {
        let histogram =
            self.lengths.iter().map(|(&guesses, &games)| (guesses, (games, games as u64)));
        let statistics = Statistics::of_histogram(histogram.collect(), start.guesses_left());
        let (games, mean) = (statistics.games() as f64, statistics.mean());
        let square =
            |(guesses, games): (usize, usize)| games as f64 * (guesses as f64 - mean).powi(2);
        let variance = statistics.histogram().map(square).sum::<f64>() / (games - 1.0);
        Tally {
            board_mean: self.board_total as f64 / games / start.open().count() as f64,
            standard_error: (is_sample && games > 1.0).then(|| (variance / games).sqrt()),
            statistics,
        }
    }
}

impl<'a> Sweep<'a> {
    /// A sweep of `strategy` from these `boards` on. It plays the words of the `opening` first, until
    /// every word that is left is sure.
    pub fn new(boards: &'a Boards, strategy: Strategy, opening: &'a [WordId]) -> Self {
        Self { start: boards, strategy, opening }
    }

    /// Plays the `games`. `on_progress` hears how many are done, and of how many.
    ///
    /// # Errors
    /// If there are no games or too many, the replies do not fit the memory ceiling, or it is
    /// interrupted.
    pub fn run(self, games: Games, on_progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Tally> {
        with_player(self.strategy, self.start, None, |player, state| {
            let count = match games {
                Games::All if state.ways() > MOST_WAYS => {
                    return Err(too_many(self.start.puzzle(), state));
                }
                Games::All => state.ways() as usize,
                Games::Random { count: 0, .. } => {
                    return Err(Error::bad_input("a random set needs at least 1 game"));
                }
                Games::Random { count, .. } => count as usize,
            };
            let all = Mutex::new(Played::default());
            let report = |played| {
                let mut all = lock(&all);
                all.add(played);
                on_progress(all.lengths.values().sum(), count);
            };
            let first = self.guess(player, state, 0);
            match games {
                Games::All => {
                    let split = Split::new(&player.estimator.replies.grid, state, first);
                    split.outcomes_in_parallel(&|outcome| {
                        let mut played = Played::default();
                        self.walk(player, outcome, 1, 1, &mut played);
                        report(played);
                        self.start.check_interrupt().is_ok()
                    });
                }
                Games::Random { count, seed } => {
                    parallel::for_each((0..count).step_by(BATCH as usize), 1, |start| {
                        let mut played = Played::default();
                        for game in start..count.min(start.saturating_add(BATCH)) {
                            if self.start.check_interrupt().is_err() {
                                return;
                            }
                            self.play(player, first, Dice::new(seed).mix(game), &mut played);
                        }
                        report(played);
                    });
                }
            }
            Ok(lock(&all).tally(self.start, games != Games::All))
        })?
    }

    /// The guess after so many `turns`.
    fn guess(self, player: &Player, state: State, turns: usize) -> WordId {
        let due = self.opening.get(turns).filter(|_| !state.groups.iter().all(Group::is_sure));
        match (due, turns) {
            (Some(&word), _) => word,
            (None, 0) => player.choose_first(state),
            (None, _) => player.choose(state),
        }
    }

    /// Adds the games that have this `outcome` on a `turn`. Earlier turns lead to it in so many `orders`.
    fn walk(
        self,
        player: &Player,
        outcome: Outcome,
        turn: usize,
        orders: u64,
        played: &mut Played,
    ) {
        let (state, orders) = (outcome.state, orders * outcome.orders);
        if !outcome.is_miss {
            played.board_total += turn as u64 * orders * state.ways();
        }
        if state.groups.is_empty() {
            *played.lengths.entry(turn).or_default() += orders as usize;
            return;
        }
        let guess = self.guess(player, state, turn);
        Split::new(&player.estimator.replies.grid, state, guess).outcomes(&mut |next| {
            self.walk(player, next, turn + 1, orders, played);
            self.start.check_interrupt().is_ok()
        });
    }

    /// Adds one game, whose secrets the `dice` draw.
    fn play(self, player: &Player, first: WordId, dice: Dice, played: &mut Played) {
        let replies = player.estimator.replies;
        let mut open = replies.open.clone();
        let mut secrets = Vec::new();
        let mut draws = (0..).map(|draw| dice.mix(draw));
        for rows in &open {
            let mut drawn = draws.by_ref().map(|dice| rows[dice.roll(rows.len())]);
            let secret = drawn.find(|row| !secrets.contains(row));
            secrets.push(secret.expect("each board has a word of its own"));
        }
        let (mut guess, mut turn, mut told) = (first, 1, Vec::new());
        loop {
            if let Some(board) = secrets.iter().position(|&row| replies.word(row) == guess) {
                secrets.remove(board);
                open.remove(board);
                played.board_total += turn as u64;
            }
            if open.is_empty() {
                *played.lengths.entry(turn).or_default() += 1;
                return;
            }
            for (rows, &secret) in open.iter_mut().zip(&secrets) {
                let reply = replies.grid.reply(guess.index(), secret);
                replies.grid.column(guess.index(), rows, &mut told);
                let mut told = told.iter();
                rows.retain(|_| told.next() == Some(&reply));
            }
            let left = self.start.guesses_left().map(|left| left.saturating_sub(turn as u32));
            guess = self.guess(player, State::new(&Group::all(&open), left), turn);
            turn += 1;
        }
    }
}

fn too_many(puzzle: &Puzzle, state: State) -> Error {
    let (boards, answers) = (state.open(), puzzle.answers().len());
    let cause = format!("{boards} boards of {answers} answers make over {MOST_WAYS} games");
    Error::new(ErrorKind::TooLarge, cause).with_remedy("--secrets=random:10000 plays a sample")
}
