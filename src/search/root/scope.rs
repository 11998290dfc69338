//! Which strategies a search compares.

use crate::search::objective::Objective;
use crate::search::shard::Shard;
use crate::{Position, Ties, WordId};

pub struct Scope<'p> {
    pub position: &'p Position<'p>,
    pub guesses_left: Option<u32>,
    pub objective: Objective,
    /// The first guesses, if not all that are legal.
    pub guesses: Option<Vec<WordId>>,
    pub then: Then,
    pub shard: Shard,
    pub ties: Ties,
}

/// What follows the first guess.
#[derive(Clone, PartialEq, Eq)]
pub enum Then {
    /// The best guess for each reply.
    Free,
    /// The rest of an opening.
    Words(Vec<WordId>),
    /// One word for all replies, which is to be found.
    AnyWord,
}
