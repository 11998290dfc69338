//! The games of a sweep, played together as a tree.
//!
//! Games that have had the same guesses and replies are at the same position, so the strategy is
//! asked once for them all. Each then draws its guess, and those with the same clue go on as a new
//! task. Tasks rather than recursion, since a game among anagrams can take thousands of guesses.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::Scope;

use super::outcome::Outcome;
use crate::strategy::{Dice, Plan, Strategy};
use crate::tree::DecisionTree;
use crate::{Clue, Error, Position, Result, WordId};

/// A strategy that rules out nothing with this many guesses in a row is going in circles.
const MOST_IDLE_GUESSES: u32 = 100;

pub(super) struct Walk<'a> {
    start: &'a Position<'a>,
    strategy: &'a dyn Strategy,
    seed: u64,
    on_progress: &'a (dyn Fn(usize) + Sync),
    outcome: Mutex<Outcome>,
    /// The first secret whose game has failed, and why.
    failure: Mutex<Option<(WordId, Error)>>,
}

/// The games at one position.
struct Group {
    /// In order, and not empty.
    secrets: Vec<WordId>,
    idle_guesses: u32,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        start: &'a Position<'a>,
        strategy: &'a dyn Strategy,
        seed: u64,
        on_progress: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        let outcome =
            Outcome { games: Vec::new(), guesses_left: start.guesses_left(), proven: None };
        Self {
            start,
            strategy,
            seed,
            on_progress,
            outcome: Mutex::new(outcome),
            failure: Mutex::new(None),
        }
    }

    /// Plays a game for each of `secrets`, which are in order.
    pub(super) fn play(self, secrets: &[WordId]) -> Result<Outcome> {
        if let Some(&first) = secrets.first() {
            let group = Group { secrets: secrets.to_vec(), idle_guesses: 0 };
            let start = self.start.clone();
            rayon::scope(|scope| self.attempt(first, || self.visit(scope, start, group)));
        }
        if let Some((_, error)) = lock(&self.failure).take() {
            return Err(error);
        }
        let mut outcome = self.outcome.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome.games.sort_unstable_by_key(|game| game.last().copied());
        Ok(outcome)
    }

    /// Runs a task for games from the secret `first` on. Of several failures, the earliest
    /// secret's is kept, so that it is the same at any thread count.
    fn attempt(&self, first: WordId, task: impl FnOnce() -> Result<()>) {
        let matters = |failure: &Option<(WordId, _)>| failure.as_ref().is_none_or(|f| first < f.0);
        if !matters(&lock(&self.failure)) {
            return;
        }
        if let Err(error) = task() {
            let mut failure = lock(&self.failure);
            if matters(&failure) {
                *failure = Some((first, error));
            }
        }
    }

    /// Plays one guess of each game in the group.
    fn visit<'s>(&'s self, scope: &Scope<'s>, position: Position<'a>, group: Group) -> Result<()> {
        position.check_interrupt()?;
        if let Some(plan) = self.strategy.plan(&position)? {
            return self.follow(&position, plan, &group.secrets);
        }
        let turns = self.turns(&position, &group.secrets)?;
        let position = Arc::new(position);
        for part in turns.chunk_by(|a, b| a.0 == b.0) {
            let (clue, first) = part[0];
            if clue.reply.is_win() {
                self.finish(&position, &[clue.guess]);
                continue;
            }
            let secrets = part.iter().map(|&(_, secret)| secret).collect();
            let (position, group) = (Arc::clone(&position), Group { secrets, ..group });
            scope.spawn(move |scope| {
                self.attempt(first, || self.descend(scope, &position, clue, group));
            });
        }
        Ok(())
    }

    /// The clue that each secret's game gets next, with equal clues together.
    fn turns(&self, position: &Position, secrets: &[WordId]) -> Result<Vec<(Clue, WordId)>> {
        let choices = self.strategy.choices(position)?;
        let dice = Dice::new(self.seed);
        let turn = |&secret: &WordId| {
            let guess = dice.mix(secret.0).choose(position, &choices)?;
            Ok((Clue { guess, reply: position.puzzle().reply(guess, secret) }, secret))
        };
        let mut turns = secrets.iter().map(turn).collect::<Result<Vec<_>>>()?;
        turns.sort_unstable_by_key(|&(clue, secret)| (clue.guess, clue.reply.number(), secret));
        Ok(turns)
    }

    fn descend<'s>(
        &'s self,
        scope: &Scope<'s>,
        position: &Position<'a>,
        clue: Clue,
        mut group: Group,
    ) -> Result<()> {
        let next = position.after(clue)?;
        let idle = next.candidate_count() == position.candidate_count();
        group.idle_guesses = if idle { group.idle_guesses + 1 } else { 0 };
        if group.idle_guesses == MOST_IDLE_GUESSES {
            return Err(Error::bad_input(format!(
                "the strategy never finds \"{}\": {MOST_IDLE_GUESSES} guesses in a row ruled out \
                 no candidate",
                position.puzzle().spell(group.secrets[0])
            )));
        }
        self.visit(scope, next, group)
    }

    /// Takes the rest of the secrets' games from a plan, once it is checked.
    fn follow(&self, position: &Position, plan: Plan, secrets: &[WordId]) -> Result<()> {
        let tree = DecisionTree::from_games(position, plan.games)?;
        let mut games = tree.games();
        for secret in secrets {
            // The games are in the order of their answers, as the secrets are.
            let game = games.find(|game| game.last() == Some(secret)).ok_or_else(|| {
                let word = position.puzzle().spell(*secret);
                Error::bad_input(format!("the strategy's plan has no game for \"{word}\""))
            })?;
            self.finish(position, game);
        }
        *lock(&self.outcome).proven.get_or_insert(true) &= plan.proven;
        Ok(())
    }

    /// Records the game that reached `position` and ends with `rest`.
    fn finish(&self, position: &Position, rest: &[WordId]) {
        let so_far = &position.clues()[self.start.clues().len()..];
        let game = so_far.iter().map(|clue| clue.guess).chain(rest.iter().copied()).collect();
        lock(&self.outcome).games.push(game);
        (self.on_progress)(1);
    }
}

/// A strategy's panic reaches the caller through the scope; it need not be raised here again.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
