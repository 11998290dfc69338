//! A position, as the search sees it.

use std::cmp::Reverse;

use super::caches::{MemoryPool, Reservation, SupersetCache};
use super::cost::Cost;
use super::family::Subfamily;
use super::measures::{Beam, GuessesLeft, Merit, SetStats, Size, Total, Weight};
use super::question::Question;
use super::submatrix::{RatedGuess, Submatrix};
use super::symmetry::Symmetry;
use super::table::{Key, KeyTerm, TableKey};
use crate::kernels::{Histogram, Peak, Scan};
use crate::search::tuning;
use crate::words::{Letter, Word};
use crate::{Mode, WordId, bits, sort};

/// The candidates, the legal guesses and the guesses left, with what the search needs to work
/// there.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub submatrix: &'a Submatrix<'a>,
    /// The arithmetic that gives the totals and bounds at this node and below it.
    pub cost: &'a Cost,
    /// The candidates, as rows of the submatrix, in its order.
    pub rows: &'a [u32],
    pub(super) weight: Weight,
    pub(super) set_key: Key,
    /// A bit for each lane of the submatrix whose guess is legal.
    pub legal: &'a [u64],
    pub(super) legal_key: LegalKey,
    /// The peak of each block on these candidates.
    pub peaks: &'a [Peak],
    pub left: GuessesLeft,
    /// The supersets of the parts that its guesses make, at a node that has many guesses to try.
    pub supersets: Option<&'a SupersetCache>,
    /// The subfamilies among the candidates that might be too large for the guesses left. This is
    /// empty until they have been looked for.
    pub subfamilies: &'a [Subfamily<'a>],
    /// The symmetry of the candidates. This is `None` until it has been looked for.
    pub symmetry: Option<&'a Symmetry>,
    /// The beam, or `None` for the exact search.
    pub beam: Option<Beam>,
}

/// A guess at a node. It can be played at the same node in any submatrix, even one that lacks it.
#[derive(Clone, Copy)]
pub struct Guess<'a> {
    submatrix: &'a Submatrix<'a>,
    rows: &'a [u32],
    lane: u32,
}

impl<'a> Node<'a> {
    /// The node that has all the submatrix's answers and guesses.
    pub fn whole(
        submatrix: &'a Submatrix,
        cost: &'a Cost,
        left: GuessesLeft,
        beam: Option<Beam>,
    ) -> Self {
        Self {
            submatrix,
            cost,
            rows: &submatrix.every_row,
            weight: submatrix.weight(&submatrix.every_row),
            set_key: submatrix.key(&submatrix.every_row),
            legal: &submatrix.every_lane,
            legal_key: LegalKey::default(),
            peaks: &submatrix.peaks,
            left,
            supersets: None,
            subfamilies: &[],
            symmetry: None,
            beam,
        }
    }

    /// The same node in a submatrix that was made for it.
    pub fn moved_to<'b>(&self, submatrix: &'b Submatrix) -> Node<'b>
    where
        'a: 'b,
    {
        let moved = Node {
            legal_key: self.legal_key,
            subfamilies: self.subfamilies,
            symmetry: self.symmetry,
            ..Node::whole(submatrix, self.cost, self.left, self.beam)
        };
        debug_assert_eq!(moved.key(), self.key());
        moved
    }

    /// Reserves the memory for a submatrix of its candidates and its legal guesses.
    pub fn reserve_submatrix<'p>(&self, from: &'p MemoryPool) -> Option<Reservation<'p>> {
        self.submatrix.reserve(from, self.rows.len(), bits::count(self.legal))
    }

    /// If its submatrix has no cells, one of its own that has, as long as there is memory for it. The
    /// legal guesses keep their order, so that a beam tries the same ones in both.
    #[inline]
    pub fn submatrix_with_cells(&self, from: &'a MemoryPool) -> Option<Submatrix<'a>> {
        if self.submatrix.grid.is_stored() {
            return None;
        }
        let reservation = self.reserve_submatrix(from)?;
        let lanes: Vec<_> = bits::all_ones(self.legal).map(|lane| lane as u32).collect();
        Some(self.submatrix.narrowed(self.rows, &lanes, reservation))
    }

    /// The guesses that are legal once the answer in `row` has replied to those `played`.
    pub fn legal_after(&self, played: &[WordId], row: u32) -> Vec<u64> {
        let Submatrix { puzzle, legality, answers, .. } = self.submatrix;
        let after = |legal: Vec<_>, &guess| {
            legality.after(puzzle, &legal, guess, answers[row as usize]).into_owned()
        };
        played.iter().fold(self.legal.to_vec(), after)
    }

    /// The node of the `rows` that are still candidates after the guesses `played`. `legal` must
    /// come from [`Self::legal_after`].
    pub fn subset(
        &self,
        rows: &'a [u32],
        played: &[WordId],
        legal: &'a [u64],
        left: GuessesLeft,
    ) -> Self {
        let submatrix = self.submatrix;
        let after = |key: LegalKey, &guess| {
            key.after(submatrix, guess, || submatrix.answers[rows[0] as usize])
        };
        Self {
            rows,
            weight: submatrix.weight(rows),
            set_key: submatrix.key(rows),
            legal,
            legal_key: played.iter().fold(self.legal_key, after),
            left: left.at_most(Size::of(rows)),
            supersets: None,
            subfamilies: &[],
            symmetry: None,
            ..*self
        }
    }

    /// The same node, with lower peaks that a scan has found.
    pub fn with_peaks(&self, peaks: &'a [Peak]) -> Self {
        Self { peaks, ..*self }
    }

    /// The same node, with the subfamilies that have been found in it.
    pub fn with_subfamilies(&self, subfamilies: &'a [Subfamily<'a>]) -> Self {
        Self { subfamilies, ..*self }
    }

    /// The same node, with the symmetry that has been found in it.
    pub fn with_symmetry(&self, symmetry: Option<&'a Symmetry>) -> Self {
        Self { symmetry: symmetry.filter(|own| !own.is_trivial()), ..*self }
    }

    /// The same node, with a cache of supersets or without.
    pub fn with_supersets(&self, supersets: Option<&'a SupersetCache>) -> Self {
        Self { supersets, ..*self }
    }

    /// The table's key for some of the `rows`, with no cap, if later guesses have to say yes to the
    /// questions that are `hints`. Strict mode names its legal guesses otherwise, and has no such key.
    pub fn table_key_of(
        &self,
        rows: &[u32],
        hints: impl Iterator<Item = Question>,
    ) -> Option<TableKey> {
        let mut node = self.subset(rows, &[], &[], GuessesLeft(Size::of(rows).0));
        match self.submatrix.puzzle.mode() {
            Mode::Normal => {}
            Mode::Hard => hints.for_each(|hint| node.legal_key.add_hint(hint)),
            Mode::Strict => return None,
        }
        Some(node.table_key())
    }

    /// The same node, with tighter arithmetic.
    pub fn with_cost(&self, cost: &'a Cost) -> Self {
        Self { cost, ..*self }
    }

    /// The same node with so many guesses left, however few its candidates are.
    pub fn with_left(&self, left: GuessesLeft) -> Self {
        Self { left, ..*self }
    }

    /// The same candidates with no cap.
    pub fn uncapped(&self) -> Self {
        Self { left: GuessesLeft(self.size().0), subfamilies: &[], ..*self }
    }

    /// A view of the node that lists only some of its `legal` guesses. It must not be searched.
    pub fn with_legal(&self, legal: &'a [u64]) -> Self {
        Self { legal, ..*self }
    }

    /// Whether a guess can get so few replies that its merit says little.
    #[inline]
    pub fn has_few_replies(&self) -> bool {
        self.submatrix.grid.shape().win < tuning::FEW_REPLIES
    }

    /// Whether they are as few as in Jotto, where a guess tells so little that games are long.
    pub fn has_very_few_replies(&self) -> bool {
        self.submatrix.grid.shape().win < tuning::VERY_FEW_REPLIES
    }

    #[inline]
    pub fn size(&self) -> Size {
        Size::of(self.rows)
    }

    #[inline]
    pub fn stats(&self) -> SetStats {
        SetStats { size: self.size(), weight: self.weight }
    }

    pub fn candidates(&self) -> impl ExactSizeIterator<Item = WordId> + use<'a> {
        let answers = &self.submatrix.answers;
        self.rows.iter().map(|&row| answers[row as usize])
    }

    /// The weight of each candidate, the heaviest first.
    #[inline]
    pub fn weights(&self) -> impl Iterator<Item = Weight> {
        self.submatrix.weights_of(self.rows)
    }

    /// The least total that it has if some of its candidates are lost.
    #[inline]
    pub fn total_if_lost(&self) -> Total {
        self.cost.of_lost(self.submatrix.weight(&self.rows[self.rows.len() - 1..]))
    }

    /// Whether the candidates are all the submatrix's answers.
    #[inline]
    pub fn fills_submatrix(&self) -> bool {
        self.rows.len() == self.submatrix.answers.len()
    }

    /// The key of the candidates and the legal guesses. A beam's totals get keys of their own, so
    /// that they are never taken for proofs.
    #[inline]
    pub fn key(&self) -> Key {
        let key = self.set_key + self.legal_key.key();
        self.beam.map_or(key, |beam| key + KeyTerm::Beam(beam, self.left.0).into())
    }

    #[inline]
    pub fn table_key(&self) -> TableKey {
        TableKey { key: self.key(), stats: self.stats(), left: self.left }
    }

    #[inline]
    pub fn guess(&self, lane: u32) -> Guess<'a> {
        debug_assert!(bits::has(self.legal, lane as usize));
        Guess { submatrix: self.submatrix, rows: self.rows, lane }
    }

    /// A bit for each lane whose guess is a candidate.
    pub fn candidate_lanes(&self) -> Vec<u64> {
        bits::of(64 * self.legal.len(), self.rows.iter().map(|&row| self.submatrix.own_lane(row)))
    }

    /// Whether every candidate is a legal guess, as it is in every mode.
    pub fn candidates_are_legal(&self) -> bool {
        self.rows.iter().all(|&row| bits::has(self.legal, self.submatrix.own_lane(row)))
    }

    /// A scan of the legal guesses' merits.
    #[inline]
    pub fn scan(&self) -> Scan<'a> {
        self.submatrix.scan(self.rows, self.legal)
    }

    /// A count of the candidates in each part of a guess.
    #[inline]
    pub fn histogram(&self) -> Histogram<'a> {
        let Submatrix { puzzle, grid, .. } = self.submatrix;
        Histogram { level: puzzle.level(), grid, rows: self.rows, weights: None }
    }

    /// The least merit of a guess that is not wasted.
    #[inline]
    pub fn useful_merit(&self) -> Merit {
        Merit(self.scan().wasted_merit() + 1)
    }

    /// The legal guesses with a merit of at least `least`, the highest first.
    pub fn guesses_by_merit(&self, least: Merit) -> Vec<RatedGuess> {
        let mut found = Vec::new();
        if self.fills_submatrix() {
            let merits = &self.submatrix.merits;
            for lane in bits::all_ones(self.legal).filter(|&lane| merits[lane] >= least) {
                found.push(RatedGuess { lane: lane as u32, merit: merits[lane] });
            }
        } else {
            self.scan().run(self.peaks, least.0, &mut |lane, merit| {
                found.push(RatedGuess { lane: lane as u32, merit: Merit(merit) });
                least.0
            });
        }
        if self.cost.is_weighted {
            found.sort_by_key(|rated| Reverse(rated.merit));
            return found;
        }
        sort::by_falling_count(&found, |rated| rated.merit.0)
    }
}

impl Guess<'_> {
    #[inline]
    pub fn word(&self) -> WordId {
        self.submatrix.guesses[self.lane as usize]
    }

    /// The guess's merit, if the submatrix has it stored. That is so when the node has all the
    /// answers of the submatrix.
    #[inline]
    pub fn merit_on_submatrix(&self) -> Option<Merit> {
        (self.rows.len() == self.submatrix.answers.len())
            .then(|| self.submatrix.merits[self.lane as usize])
    }

    /// Overwrites `replies` with the reply of each candidate.
    #[inline]
    pub fn read_replies(&self, replies: &mut Vec<u32>) {
        self.submatrix.grid.column(self.lane as usize, self.rows, replies);
    }
}

/// A name for the legal guesses of a node, in the modes where clues rule guesses out. It records
/// what has been revealed since the search's first position. Two nodes with the same candidates and
/// the same key have the same legal guesses.
///
/// Each of hard mode's hints counts once, however it was revealed, so that nodes reached by
/// different guesses can share an entry in the table.
#[derive(Clone, Copy, Default)]
pub struct LegalKey {
    /// The places that were green. The candidates say with which letters.
    greens: u16,
    /// The letters that were revealed once, and twice.
    copies: [u64; 2],
    /// The clues of strict mode or of a large alphabet, and letters that were revealed three times or more. These count again
    /// each time that they are seen. One node may then have two keys, which costs time and nothing
    /// else.
    others: Key,
}

impl LegalKey {
    #[inline]
    pub fn key(self) -> Key {
        // A green reveals its letter too.
        if self.copies[0] == 0 {
            return self.others;
        }
        self.others + KeyTerm::Hints { greens: self.greens, copies: self.copies }.into()
    }

    /// The name once `answer` has replied to `guess`.
    #[inline]
    pub fn after(
        mut self,
        submatrix: &Submatrix,
        guess: WordId,
        answer: impl Fn() -> WordId,
    ) -> Self {
        let puzzle = submatrix.puzzle;
        match puzzle.mode() {
            Mode::Normal => {}
            Mode::Hard if puzzle.reports_each_letter() => {
                self.add_hints(puzzle.letters(guess), puzzle.letters(answer()));
            }
            Mode::Strict if submatrix.only_candidates => {}
            Mode::Hard | Mode::Strict => {
                let reply = puzzle.reply(guess, answer());
                self.others = self.others + KeyTerm::Clue(guess.0, reply.number()).into();
            }
        }
        self
    }

    fn add_hint(&mut self, hint: Question) {
        match hint {
            Question::At { place, .. } => self.greens |= 1 << place,
            Question::Copy { letter, nth } => self.copies[usize::from(nth)] |= 1 << letter,
        }
    }

    #[inline]
    fn add_hints(&mut self, guess: &Word, answer: &Word) {
        let mut seen = 0;
        let mut repeated = 0;
        for (place, (&own, &other)) in guess.letters().iter().zip(answer.letters()).enumerate() {
            self.greens |= u16::from(own == other) << place;
            repeated |= seen & 1 << own;
            seen |= 1 << own;
        }
        self.copies[0] |= guess.mask() & answer.mask();
        for letter in bits::ones(repeated & answer.mask()).map(|letter| letter as Letter) {
            let copies = guess.copies(letter).min(answer.copies(letter));
            self.copies[1] |= u64::from(copies >= 2) << letter;
            if copies >= 3 {
                self.others = self.others + KeyTerm::Copies(letter, copies).into();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::seq::IndexedRandom;

    use super::*;
    use crate::{Game, testing};

    #[test]
    fn hard_modes_key_decides_the_legal_guesses() {
        for seed in 0..60 {
            let rng = &mut testing::rng(seed);
            let words = testing::words(rng, 150, 4 + seed as usize % 4, 3 + seed as Letter % 3);
            let answer = &words[0];
            let mut legal_by_key = HashMap::new();
            for turns in (1..=3).cycle().take(300) {
                let mut key = LegalKey::default();
                let mut legal = words.clone();
                for guess in words.sample(rng, turns) {
                    key.add_hints(guess, answer);
                    let reply = Game::Wordle.reply(guess, answer);
                    legal.retain(|next| Mode::Hard.breach(guess, reply, next, || reply).is_none());
                }
                assert_eq!(*legal_by_key.entry(key.key()).or_insert_with(|| legal.clone()), legal);
            }
            assert!(legal_by_key.len() < 300, "some games should share a key");
        }
    }
}
