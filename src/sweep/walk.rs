//! The games of a sweep, played together as a tree.
//!
//! Games that have had the same guesses and replies are at the same position, so the strategy is
//! asked once for them all. Each then draws its guess, and those with the same clue go on as a new
//! task. Tasks rather than recursion, since a game among anagrams can take thousands of guesses.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::Scope;

use super::outcome::Outcome;
use crate::lock::lock;
use crate::strategy::{Dice, Plan, Strategy};
use crate::tree::DecisionTree;
use crate::{Clue, Error, Position, Result, WordId, sort};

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

/// Games that have just had the same clue, at the same position.
struct Task<'a> {
    position: Arc<Position<'a>>,
    clue: Clue,
    group: Group,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        start: &'a Position<'a>,
        strategy: &'a dyn Strategy,
        seed: u64,
        on_progress: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        let outcome = Outcome {
            games: Vec::new(),
            weights: None,
            guesses_left: start.guesses_left(),
            proven: None,
        };
        Self {
            start,
            strategy,
            seed,
            on_progress,
            outcome: Mutex::new(outcome),
            failure: Mutex::new(None),
        }
    }

    /// Plays a game for each of `secrets`, which are in order. The tasks run side by side, or else
    /// `in_turn`.
    pub(super) fn play(self, secrets: &[WordId], in_turn: bool) -> Result<Outcome> {
        if let Some(&first) = secrets.first() {
            let group = Group { secrets: secrets.to_vec(), idle_guesses: 0 };
            rayon::scope(|scope| {
                let tasks = self.attempt(first, || self.visit(self.start.clone(), group));
                if in_turn { self.run_in_turn(tasks) } else { self.spawn(scope, tasks) }
            });
        }
        if let Some((_, error)) = lock(&self.failure).take() {
            return Err(error);
        }
        let mut outcome = self.outcome.into_inner().unwrap_or_else(PoisonError::into_inner);
        sort::by_numbers(&mut outcome.games, |game| (game[game.len() - 1].0.into(), 0));
        outcome.weights = self.start.puzzle().weights_of(secrets.iter().copied());
        Ok(outcome)
    }

    fn spawn<'s>(&'s self, scope: &Scope<'s>, tasks: Vec<Task<'a>>) {
        for task in tasks {
            scope.spawn(move |scope| self.spawn(scope, self.run(task)));
        }
    }

    /// Takes the task with the fewest games first, so that the largest gets the time they leave.
    fn run_in_turn(&self, mut tasks: Vec<Task<'a>>) {
        loop {
            sort::by_numbers(&mut tasks, |task| (!(task.group.secrets.len() as u64), 0));
            let Some(task) = tasks.pop() else { return };
            tasks.extend(self.run(task));
        }
    }

    /// Returns the tasks that follow from `task`.
    fn run(&self, task: Task<'a>) -> Vec<Task<'a>> {
        self.attempt(task.group.secrets[0], || self.descend(task))
    }

    /// Takes a step of the games from the secret `first` on. Of several failures, the earliest
    /// secret's is kept, so that it is the same at any thread count.
    fn attempt(
        &self,
        first: WordId,
        step: impl FnOnce() -> Result<Vec<Task<'a>>>,
    ) -> Vec<Task<'a>> {
        let matters = |failure: &Option<(WordId, _)>| failure.as_ref().is_none_or(|f| first < f.0);
        if !matters(&lock(&self.failure)) {
            return Vec::new();
        }
        with_room(step).unwrap_or_else(|error| {
            let mut failure = lock(&self.failure);
            if matters(&failure) {
                *failure = Some((first, error));
            }
            Vec::new()
        })
    }

    /// Plays one guess of each game in the group, and returns a task for each way that they go on.
    fn visit(&self, position: Position<'a>, group: Group) -> Result<Vec<Task<'a>>> {
        position.check_interrupt()?;
        let mut tasks = Vec::new();
        if let Some(plan) = self.strategy.plan(&position)? {
            self.follow(&position, plan, &group.secrets)?;
            return Ok(tasks);
        }
        let turns = self.turns(&position, &group.secrets)?;
        let position = Arc::new(position);
        for part in turns.chunk_by(|a, b| a.0 == b.0) {
            let (clue, _) = part[0];
            if clue.reply.is_win() {
                self.finish(&position, &[clue.guess]);
                continue;
            }
            let secrets = part.iter().map(|&(_, secret)| secret).collect();
            let group = Group { secrets, ..group };
            tasks.push(Task { position: Arc::clone(&position), clue, group });
        }
        Ok(tasks)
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
        // The sort is stable, so the secrets of each clue stay in order.
        sort::by_numbers(&mut turns, |(clue, _)| (clue.guess.0.into(), clue.reply.number().into()));
        Ok(turns)
    }

    fn descend(&self, task: Task<'a>) -> Result<Vec<Task<'a>>> {
        let Task { position, clue, mut group } = task;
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
        self.visit(next, group)
    }

    /// Takes the rest of the secrets' games from a plan, once it is checked.
    fn follow(&self, position: &Position, plan: Plan, secrets: &[WordId]) -> Result<()> {
        // Checking a game takes as long as the game, and anagrams make very long ones.
        let in_time = plan.games.into_iter().take_while(|_| position.check_interrupt().is_ok());
        let tree = DecisionTree::from_games(position, in_time);
        position.check_interrupt()?;
        let tree = tree?;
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

/// Runs `step` on a new piece of stack if the thread's own is running out. A thread that waits for
/// help with one task takes up another, so tasks nest although none calls the next.
fn with_room<T>(step: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    let step = || stacker::maybe_grow(256 << 10, 2 << 20, step);
    step()
}
