//! The claims of a certificate, and which of them still have to be justified.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::WordId;
use crate::search::model::{Key, Size, Total};

/// What tells the positions of claims apart: the candidates, the hints, and the guesses left.
pub type Name = (Key, Option<u32>);

/// That a position's total is at least `bound`.
pub struct Claim {
    pub origin: Origin,
    pub size: Size,
    pub at_least: Total,
}

/// How the file says which position a claim is about.
pub enum Origin {
    /// It is what the certificate states.
    Goal,
    /// By the rows of its candidates. It is lost with two guesses left.
    Core(Vec<u32>),
    /// As the part of a guess that has the candidate in place `member` of the `parent` claim.
    Part { parent: u32, guess: WordId, member: u32 },
    /// As the candidates in these places of the `parent` claim, which is lost since they are.
    Subset { parent: u32, members: Vec<u32> },
}

/// A position in full, for a claim that needs others.
#[derive(Clone)]
pub struct Place {
    pub rows: Vec<u32>,
    /// The guesses that led to it.
    pub played: Vec<WordId>,
    /// `None` if there is no cap.
    pub left: Option<u32>,
}

/// A claim that some guess needs. It has a `place` unless its bound follows from merits alone.
pub struct Request {
    pub name: Name,
    pub claim: Claim,
    pub place: Option<Place>,
}

#[derive(Default)]
pub struct Book {
    /// A claim's number is its place here. It comes after its parent.
    pub claims: Vec<Claim>,
    numbers: HashMap<Name, u32>,
    /// The numbers of the cores.
    pub cores: Vec<u32>,
    /// The largest first, since no smaller set can ask for a higher bound on it.
    unjustified: BTreeMap<(Reverse<Size>, u32), Place>,
    /// The candidates of all claims together.
    pub members: u64,
}

impl Book {
    pub fn at_least(&self, name: &Name) -> Option<Total> {
        Some(self.claims[*self.numbers.get(name)? as usize].at_least)
    }

    /// Adds a claim that no other can use, and returns its number.
    pub fn add_goal(&mut self, size: Size, at_least: Total) -> u32 {
        self.push(Claim { origin: Origin::Goal, size, at_least })
    }

    /// Adds a claim, or raises the bound of the one on the same position.
    pub fn grant(&mut self, request: Request) {
        let Request { name, claim, place } = request;
        let Claim { size, at_least, .. } = claim;
        let number = match self.numbers.get(&name) {
            Some(&number) if self.claims[number as usize].at_least >= at_least => {
                // Each parent needs its own copy, and all share the first one's claims.
                if let Origin::Subset { .. } = claim.origin {
                    self.push(claim);
                }
                return;
            }
            Some(_) if matches!(claim.origin, Origin::Subset { .. }) => self.push(claim),
            Some(&number) => number,
            None => self.push(claim),
        };
        self.numbers.insert(name, number);
        self.claims[number as usize].at_least = at_least;
        match place {
            Some(place) => self.unjustified.insert((Reverse(size), number), place),
            None => self.unjustified.remove(&(Reverse(size), number)),
        };
    }

    fn push(&mut self, claim: Claim) -> u32 {
        let number = self.claims.len() as u32;
        if let Origin::Core(_) = claim.origin {
            self.cores.push(number);
        }
        self.members += u64::from(claim.size.0);
        self.claims.push(claim);
        number
    }

    /// Takes up to so many of the claims that are yet to be justified, by their numbers.
    pub fn take_unjustified(&mut self, most: usize) -> Vec<(u32, Place)> {
        let next = std::iter::from_fn(|| self.unjustified.pop_first());
        next.take(most).map(|((_, number), place)| (number, place)).collect()
    }
}
