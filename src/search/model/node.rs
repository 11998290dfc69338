//! A position, as the search sees it.

use std::cmp::Reverse;

use super::beam::Beam;
use super::cost::Cost;
use super::families::Kin;
use super::frame::{Frame, Rated};
use super::key::{Key, Member};
use super::legal_key::LegalKey;
use super::measures::{Left, Load, Merit, Size, Weight};
use super::table::Label;
use crate::kernels::{Histogram, Peak, Scan};
use crate::search::tuning;
use crate::{WordId, bits};

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub frame: &'a Frame<'a>,
    /// The arithmetic that holds here and below.
    pub cost: &'a Cost,
    /// The candidates, as rows of the frame, in its order.
    pub rows: &'a [u32],
    pub(super) weight: Weight,
    pub(super) set_key: Key,
    /// A bit for each lane of the frame whose guess is legal.
    pub legal: &'a [u64],
    pub(super) legal_key: LegalKey,
    /// The peak of each block on these candidates.
    pub peaks: &'a [Peak],
    pub left: Left,
    /// The families among the candidates that the cap threatens, once they have been looked for.
    pub kin: &'a [Kin<'a>],
    /// The beam, or `None` for the exact search.
    pub beam: Option<Beam>,
}

/// A guess at a node. It can be played at the same node in any frame, even one that lacks it.
#[derive(Clone, Copy)]
pub struct Guess<'a> {
    frame: &'a Frame<'a>,
    rows: &'a [u32],
    lane: u32,
}

impl<'a> Node<'a> {
    /// The node that has all the frame's answers and guesses.
    pub fn whole(frame: &'a Frame, cost: &'a Cost, left: Left, beam: Option<Beam>) -> Self {
        Self {
            frame,
            cost,
            rows: &frame.every_row,
            weight: frame.weight(&frame.every_row),
            set_key: frame.keys.iter().copied().sum(),
            legal: &frame.every_lane,
            legal_key: LegalKey::default(),
            peaks: &frame.peaks,
            left,
            kin: &[],
            beam,
        }
    }

    /// The same node in a frame that was made for it.
    pub fn moved_to<'b>(&self, frame: &'b Frame) -> Node<'b>
    where
        'a: 'b,
    {
        let moved = Node {
            legal_key: self.legal_key,
            kin: self.kin,
            ..Node::whole(frame, self.cost, self.left, self.beam)
        };
        debug_assert_eq!(moved.key(), self.key());
        moved
    }

    /// The guesses that are legal once the answer in `row` has replied to those `played`.
    pub fn legal_after(&self, played: &[WordId], row: u32) -> Vec<u64> {
        let Frame { puzzle, legality, answers, .. } = self.frame;
        let after = |legal: Vec<_>, &guess| {
            legality.after(puzzle, &legal, guess, answers[row as usize]).into_owned()
        };
        played.iter().fold(self.legal.to_vec(), after)
    }

    /// The node of some `rows` that are left after the guesses `played`, given
    /// [`Self::legal_after`].
    pub fn subset(&self, rows: &'a [u32], played: &[WordId], legal: &'a [u64], left: Left) -> Self {
        let frame = self.frame;
        let after =
            |key: LegalKey, &guess| key.after(frame, guess, || frame.answers[rows[0] as usize]);
        Self {
            rows,
            weight: frame.weight(rows),
            set_key: rows.iter().map(|&row| frame.keys[row as usize]).sum(),
            legal,
            legal_key: played.iter().fold(self.legal_key, after),
            left: left.at_most(Size::of(rows)),
            kin: &[],
            ..*self
        }
    }

    /// The same node, with lower peaks that a scan has found.
    pub fn with_peaks(&self, peaks: &'a [Peak]) -> Self {
        Self { peaks, ..*self }
    }

    /// The same node, with the families that have been found in it.
    pub fn with_kin(&self, kin: &'a [Kin<'a>]) -> Self {
        Self { kin, ..*self }
    }

    /// The same node, with tighter arithmetic.
    pub fn with_cost(&self, cost: &'a Cost) -> Self {
        Self { cost, ..*self }
    }

    /// The same candidates with no cap.
    pub fn uncapped(&self) -> Self {
        Self { left: Left(self.size().0), kin: &[], ..*self }
    }

    /// A view of the node that lists only some of its `legal` guesses. It must not be searched.
    pub fn with_legal(&self, legal: &'a [u64]) -> Self {
        Self { legal, ..*self }
    }

    /// Whether a guess can get so few replies that its merit says little.
    #[inline]
    pub fn has_few_replies(&self) -> bool {
        self.frame.grid.shape().win < tuning::FEW_REPLIES
    }

    #[inline]
    pub fn size(&self) -> Size {
        Size::of(self.rows)
    }

    #[inline]
    pub fn load(&self) -> Load {
        Load { size: self.size(), weight: self.weight }
    }

    /// The weight of each candidate, the heaviest first.
    #[inline]
    pub fn weights(&self) -> impl Iterator<Item = Weight> {
        self.frame.weights_of(self.rows)
    }

    /// Whether the candidates are all the frame's answers.
    #[inline]
    pub fn fills_frame(&self) -> bool {
        self.rows.len() == self.frame.answers.len()
    }

    /// Names the candidates and the legal guesses. A beam's totals get keys of their own.
    #[inline]
    pub fn key(&self) -> Key {
        let key = self.set_key + self.legal_key.key();
        self.beam.map_or(key, |beam| key + Member::Beam(beam, self.left.0).into())
    }

    #[inline]
    pub fn label(&self) -> Label {
        Label { key: self.key(), load: self.load(), left: self.left }
    }

    #[inline]
    pub fn guess(&self, lane: u32) -> Guess<'a> {
        debug_assert!(bits::has(self.legal, lane as usize));
        Guess { frame: self.frame, rows: self.rows, lane }
    }

    /// A bit for each lane whose guess is a candidate.
    pub fn candidate_lanes(&self) -> Vec<u64> {
        bits::of(64 * self.legal.len(), self.rows.iter().map(|&row| self.frame.own_lane(row)))
    }

    /// Whether every candidate is a legal guess, as it is in every mode.
    pub fn candidates_are_legal(&self) -> bool {
        self.rows.iter().all(|&row| bits::has(self.legal, self.frame.own_lane(row)))
    }

    /// A scan of the legal guesses' merits.
    #[inline]
    pub fn scan(&self) -> Scan<'a> {
        self.frame.scan(self.rows, self.legal)
    }

    /// A count of the candidates in each part of a guess.
    #[inline]
    pub fn histogram(&self) -> Histogram<'a> {
        let Frame { puzzle, grid, .. } = self.frame;
        Histogram { level: puzzle.level(), grid, rows: self.rows, weights: None }
    }

    /// The least merit of a guess that is not wasted.
    #[inline]
    pub fn useful_merit(&self) -> Merit {
        Merit(self.scan().merit_of_waste() + 1)
    }

    /// The legal guesses with a merit of at least `least`, the highest first.
    pub fn guesses_by_merit(&self, least: Merit) -> Vec<Rated> {
        let mut found = Vec::new();
        if self.fills_frame() {
            let merits = &self.frame.merits;
            for lane in bits::all_ones(self.legal).filter(|&lane| merits[lane] >= least) {
                found.push(Rated { lane: lane as u32, merit: merits[lane] });
            }
        } else {
            self.scan().run(self.peaks, least.0, &mut |lane, merit| {
                found.push(Rated { lane: lane as u32, merit: Merit(merit) });
                least.0
            });
        }
        if self.cost.is_weighted {
            found.sort_by_key(|rated| Reverse(rated.merit));
            return found;
        }
        sorted_by_counting(&found, Merit(self.frame.ceiling.0.min(self.size().0 + 1)))
    }
}

/// Guesses with merits up to `highest`, by falling merit. Those of equal merit keep their order.
fn sorted_by_counting(guesses: &[Rated], highest: Merit) -> Vec<Rated> {
    // First how many have each merit, then where each merit's run ends.
    let mut ends = vec![0; highest.0 as usize + 2];
    guesses.iter().for_each(|rated| ends[rated.merit.0 as usize] += 1);
    (1..ends.len()).rev().for_each(|merit| ends[merit - 1] += ends[merit]);
    let mut sorted = guesses.to_vec();
    for &rated in guesses.iter().rev() {
        let end = &mut ends[rated.merit.0 as usize];
        *end -= 1;
        sorted[*end] = rated;
    }
    sorted
}

impl Guess<'_> {
    #[inline]
    pub fn word(&self) -> WordId {
        self.frame.guesses[self.lane as usize]
    }

    /// Its merit, if its node fills its frame.
    #[inline]
    pub fn merit_on_frame(&self) -> Option<Merit> {
        (self.rows.len() == self.frame.answers.len()).then(|| self.frame.merits[self.lane as usize])
    }

    /// Overwrites `replies` with the reply of each candidate.
    #[inline]
    pub fn read_replies(&self, replies: &mut Vec<u32>) {
        self.frame.grid.column(self.lane as usize, self.rows, replies);
    }
}
