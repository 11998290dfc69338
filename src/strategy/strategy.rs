//! What every strategy can be asked, and the forms that its answers take.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Error, Position, Result, WordId};

/// A rule for choosing guesses. Only [`rank`](Self::rank) must be written.
///
/// A strategy sees the position and nothing else, so it cannot tell which secrets it is tried on.
/// It holds no randomness either: it names its [`choices`](Self::choices), and the caller draws one
/// by a seed. That lets a sweep ask once for all the games that pass through a position.
pub trait Strategy: Sync {
    /// The `top` best guesses at `position`, with their scores. All must be legal there.
    ///
    /// # Errors
    /// If the strategy cannot play this position.
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking>;

    /// The guesses that it would play, each as likely as the next. By default, just the best.
    ///
    /// # Errors
    /// As for [`rank`](Self::rank).
    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        Ok(self.rank(position, 1)?.words().collect())
    }

    /// The guess to play: one of the [`choices`](Self::choices), drawn by `seed` and the clues.
    ///
    /// # Errors
    /// As for [`rank`](Self::rank), or if there is no choice.
    fn choose(&self, position: &Position, seed: u64) -> Result<WordId> {
        Dice::new(seed).choose(position, &self.choices(position)?)
    }

    /// All the strategy's games from `position` on, if it finds them in one go, as a search does. A
    /// sweep then follows those games, and asks about no later position.
    ///
    /// # Errors
    /// As for [`rank`](Self::rank).
    fn plan(&self, _position: &Position) -> Result<Option<Plan>> {
        Ok(None)
    }

    /// Loads whatever pays off over many positions, such as the feedback matrix. A sweep calls it
    /// once, before any game, with the position that its games start from.
    fn prepare(&self, _start: &Position) {}
}

/// A guess with a strategy's score for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// The word.
    pub guess: WordId,
    /// Its score, in the strategy's own unit.
    pub score: f64,
}

/// Guesses, best first.
///
/// Among guesses with equal scores, candidates come first, and among those the one with the greater
/// weight. The puzzle's order of [`Ties`](crate::Ties) decides the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// The guesses.
    pub guesses: Vec<Scored>,
    /// For a strategy that searches, whether the search was exhaustive.
    pub proven: Option<bool>,
}

impl Ranking {
    /// Guesses that are already in order.
    pub fn new(guesses: Vec<Scored>, proven: Option<bool>) -> Self {
        Self { guesses, proven }
    }

    /// The `top` guesses with the highest scores.
    ///
    /// # Errors
    /// If the game is already won.
    pub fn highest(
        position: &Position,
        scores: impl IntoIterator<Item = (WordId, f64)>,
        top: usize,
    ) -> Result<Self> {
        Self::best(position, scored(scores), top, true)
    }

    /// The `top` guesses with the lowest scores.
    ///
    /// # Errors
    /// If the game is already won.
    pub fn lowest(
        position: &Position,
        scores: impl IntoIterator<Item = (WordId, f64)>,
        top: usize,
    ) -> Result<Self> {
        Self::best(position, scored(scores), top, false)
    }

    /// The guesses without their scores.
    pub fn words(&self) -> impl ExactSizeIterator<Item = WordId> + '_ {
        self.guesses.iter().map(|scored| scored.guess)
    }

    /// Keeps the `top` guesses, in order. It is not generic, so that its sorts are compiled once.
    fn best(
        position: &Position,
        mut guesses: Vec<Scored>,
        top: usize,
        highest_first: bool,
    ) -> Result<Self> {
        position.check_unfinished()?;
        let tie = |&Scored { guess, .. }: &Scored| {
            let weight = position.is_candidate(guess).then(|| position.puzzle().weight(guess));
            (Reverse(weight), position.puzzle().tie_rank(guess))
        };
        // Adding zero makes -0.0 and 0.0 a tie.
        let cost = |scored: &Scored| 0.0 + if highest_first { -scored.score } else { scored.score };
        let order =
            |a: &Scored, b: &Scored| cost(a).total_cmp(&cost(b)).then_with(|| tie(a).cmp(&tie(b)));
        if top == 1 {
            return Ok(Self::new(guesses.into_iter().min_by(order).into_iter().collect(), None));
        }
        if top < guesses.len() {
            guesses.select_nth_unstable_by(top, order);
            guesses.truncate(top);
        }
        guesses.sort_unstable_by(order);
        Ok(Self::new(guesses, None))
    }
}

fn scored(scores: impl IntoIterator<Item = (WordId, f64)>) -> Vec<Scored> {
    scores.into_iter().map(|(guess, score)| Scored { guess, score }).collect()
}

/// A strategy's games from one position on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// A game for each candidate, in any order. A game is its guesses, the last being the answer.
    pub games: Vec<Vec<WordId>>,
    /// Whether no other plan is better.
    pub proven: bool,
}

impl Plan {
    /// A plan of these games.
    pub fn new(games: impl IntoIterator<Item = impl Into<Vec<WordId>>>, proven: bool) -> Self {
        Self { games: games.into_iter().map(Into::into).collect(), proven }
    }
}

/// A source of random numbers that has no state. A draw is a hash of the seed and of whatever has
/// been mixed into it, such as the secret and the clues. No draw depends on an earlier one, so the
/// order in which threads make them does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(xxh3_64_with_seed(&seed.to_le_bytes(), 0))
    }

    /// Mixes in `value`. Different values give unrelated draws.
    pub(crate) fn mix(self, value: u32) -> Self {
        Self(xxh3_64_with_seed(&value.to_le_bytes(), self.0))
    }

    /// A number from 0 to `sides - 1`.
    pub(crate) fn roll(self, sides: usize) -> usize {
        ((u128::from(self.0) * sides as u128) >> 64) as usize
    }

    /// One of a strategy's `choices` at `position`.
    pub(crate) fn choose(self, position: &Position, choices: &[WordId]) -> Result<WordId> {
        match choices {
            [] => Err(Error::bad_input("the strategy offers no guess to play")),
            &[only] => Ok(only),
            _ => {
                let clues = position.clues().iter();
                let dice = clues.fold(self, |dice, c| dice.mix(c.guess.0).mix(c.reply.number()));
                Ok(choices[dice.roll(choices.len())])
            }
        }
    }
}
