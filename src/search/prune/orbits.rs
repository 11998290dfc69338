//! Trying one guess of each orbit.
//!
//! In Mastermind, to rename the colours or reorder the pegs of both guess and answer changes no reply.
//! If that leaves the candidates, their weights and the legal guesses as they were, it turns any
//! strategy into another with the same games, and so the same total, losses and longest game. At the
//! start of the usual game, 1296 guesses fall into just five orbits: 1111, 1112, 1122, 1123 and 1234.
//!
//! In normal mode the legal guesses are the whole guess list, whose symmetry is found once. It also
//! makes no difference there which colours a guess has of those that no candidate has.
//!
//! Of the guesses that are listed, the first of each orbit is kept. So no orbit loses its last member,
//! even in a submatrix that has dropped some.

use fnv::FnvHashSet;

use super::order::Contender;
use super::trace::{self, PruningRule};
use crate::search::model::{Node, Symmetry, TableKey};
use crate::search::worker::Engine;
use crate::{WordId, bits};

/// The mark of a word that is there as a legal guess. No weight is this high.
const LEGAL: u32 = u32::MAX;

/// The symmetry of a node, if the guess list has any.
pub fn symmetry_of(engine: &Engine, node: &Node) -> Option<Symmetry> {
    let (of_list, puzzle) = (engine.symmetry.as_ref()?, engine.puzzle);
    let weighed = node.candidates().zip(node.weights());
    let mut members: Vec<_> =
        weighed.map(|(word, weight)| (puzzle.letters(word), weight.0)).collect();
    if puzzle.mode().limits_guesses() && !node.submatrix.only_candidates {
        let legal = bits::all_ones(node.legal).map(|lane| node.submatrix.guesses[lane]);
        members.extend(legal.map(|word| (puzzle.letters(word), LEGAL)));
    }
    Some(of_list.within(&members, !puzzle.mode().limits_guesses()))
}

/// The table's key for the node's image, which all the nodes share that can be relabelled into it. A
/// beam has none, since its total depends on the order of equally promising guesses.
pub fn image_of(node: &Node, symmetry: &Symmetry) -> Option<TableKey> {
    node.beam.is_none().then(|| TableKey { key: symmetry.image_key, ..node.table_key() })
}

/// A name for the orbit of a guess at a node.
#[inline]
pub fn orbit(node: &Node, guess: WordId) -> u128 {
    node.symmetry.map_or(guess.0.into(), |own| own.orbit(node.submatrix.puzzle.letters(guess)))
}

/// Keeps the first of each orbit among `guesses`, unless it is the orbit of a word that has been `tried`.
pub fn keep_first_of_each(node: &Node, tried: &[WordId], guesses: &mut Vec<Contender>) {
    if node.symmetry.is_none() {
        return guesses.retain(|guess| !tried.contains(&node.guess(guess.lane).word()));
    }
    let mut seen = FnvHashSet::with_capacity_and_hasher(guesses.len(), Default::default());
    seen.extend(tried.iter().map(|&word| orbit(node, word)));
    let before = guesses.len();
    guesses.retain(|guess| seen.insert(orbit(node, node.guess(guess.lane).word())));
    trace::note(PruningRule::Orbits, guesses.len() + tried.len() < before);
}
