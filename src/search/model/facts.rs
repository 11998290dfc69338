//! What the tiles of a reply say about the answer, one tile at a time. `prune::supersets` builds its
//! supersets from these facts.

use std::hint::select_unpredictable;
use std::iter::successors;

use super::question::{Question, QuestionIndex};
use crate::words::{Letter, MAX_LENGTH, Word};
use crate::{Puzzle, WordId, bits};

/// What one tile says about the answer, if the guess has no other copy of its letter.
#[derive(Clone, Copy, Debug)]
enum Fact {
    /// A grey tile: the answer lacks the letter.
    Lacks(Letter),
    /// A yellow tile in a place where no candidate has the letter.
    Has(Letter),
    /// Any other yellow tile: the answer has the letter, but not in this place.
    HasElsewhere(Letter, u8),
    /// A green tile.
    HasThere(Letter, u8),
}

impl Fact {
    /// The bits of a fact's number, which is never 0.
    const BITS: u32 = 12;

    fn number(self) -> u32 {
        let (kind, letter, place) = match self {
            Self::Lacks(letter) => (0, letter, 1),
            Self::Has(letter) => (1, letter, 0),
            Self::HasElsewhere(letter, place) => (2, letter, place),
            Self::HasThere(letter, place) => (3, letter, place),
        };
        kind << 10 | u32::from(letter) << 4 | u32::from(place)
    }

    fn from_number(number: u32) -> Self {
        let (letter, place) = ((number >> 4 & 63) as Letter, (number & 15) as u8);
        match number >> 10 & 3 {
            0 => Self::Lacks(letter),
            1 => Self::Has(letter),
            2 => Self::HasElsewhere(letter, place),
            _ => Self::HasThere(letter, place),
        }
    }

    /// The questions that it answers, each with whether the answer is yes.
    fn answers(self) -> impl Iterator<Item = (Question, bool)> {
        let (letter, is_held, at) = match self {
            Self::Lacks(letter) => (letter, false, None),
            Self::Has(letter) => (letter, true, None),
            Self::HasElsewhere(letter, place) => (letter, true, Some((place, false))),
            Self::HasThere(letter, place) => (letter, true, Some((place, true))),
        };
        let at = at.map(|(place, is_there)| (Question::At { letter, place }, is_there));
        [(Question::Copy { letter, nth: 0 }, is_held)].into_iter().chain(at)
    }
}

/// The facts about the candidates of one node.
pub struct Facts {
    /// Which candidates say yes to each question.
    pub candidates: QuestionIndex,
    everyone: Vec<u64>,
    /// For each letter and place, the facts of a grey, a yellow and a green tile. Each is how many
    /// candidates it is true of, and then its number, so that the rarest is the lowest. A fact that is
    /// true of all has [`SAYS_NOTHING`].
    of_tiles: Vec<[i32; 3]>,
}

const SAYS_NOTHING: i32 = i32::MAX;

/// A few facts, as their numbers packed into one, with the rarest in the highest digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FactSet(pub(super) u64);

impl Facts {
    pub fn new(puzzle: &Puzzle, words: impl ExactSizeIterator<Item = WordId>) -> Self {
        let everyone = words.len() as u32;
        let candidates = QuestionIndex::new(puzzle, words);
        let ranked = |count: u32, fact: Fact| {
            let rank =
                count.min((SAYS_NOTHING >> Fact::BITS) as u32 - 1) << Fact::BITS | fact.number();
            if count == everyone { SAYS_NOTHING } else { rank as i32 }
        };
        let mut of_tiles = Vec::with_capacity(puzzle.symbols().len() * puzzle.word_length());
        for letter in 0..puzzle.symbols().len() as Letter {
            let held = candidates.count(Question::Copy { letter, nth: 0 });
            for place in 0..puzzle.word_length() as u8 {
                let there = candidates.count(Question::At { letter, place });
                let yellow =
                    if there > 0 { Fact::HasElsewhere(letter, place) } else { Fact::Has(letter) };
                of_tiles.push([
                    ranked(everyone - held, Fact::Lacks(letter)),
                    ranked(held - there, yellow),
                    ranked(there, Fact::HasThere(letter, place)),
                ]);
            }
        }
        Self { candidates, everyone: bits::first(everyone as usize), of_tiles }
    }

    /// The `most` rarest facts that the tiles of `guess` give about `answer`.
    #[inline]
    pub fn shown(&self, guess: &Word, answer: &Word, most: usize) -> FactSet {
        let length = guess.letters().len();
        let mut facts = [SAYS_NOTHING; MAX_LENGTH];
        for (place, (&letter, &own)) in guess.letters().iter().zip(answer.letters()).enumerate() {
            let colour = (answer.mask() >> letter & 1) as usize + usize::from(own == letter);
            facts[place] = self.of_tiles[usize::from(letter) * length + place][colour];
        }
        let mut set = FactSet::default();
        let mut last = 0;
        for _ in 0..most.min(FactSet::MOST) {
            let if_later = |&fact: &i32| select_unpredictable(fact > last, fact, SAYS_NOTHING);
            last = facts[..length].iter().map(if_later).fold(SAYS_NOTHING, i32::min);
            let longer = FactSet((set.0 << Fact::BITS) | (last as u64 % (1 << Fact::BITS)));
            set = select_unpredictable(last == SAYS_NOTHING, set, longer);
        }
        set
    }

    /// A bit for each candidate of which all the facts are true.
    pub fn members(&self, set: FactSet) -> Vec<u64> {
        let mut members = self.everyone.clone();
        set.answers()
            .for_each(|(question, is_yes)| self.candidates.keep(&mut members, question, is_yes));
        members
    }
}

impl FactSet {
    const MOST: usize = (u64::BITS / Fact::BITS) as usize;

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn without_commonest(self) -> Self {
        Self(self.0 >> Fact::BITS)
    }

    fn each(self) -> impl Iterator<Item = Fact> {
        let shorter = successors(Some(self), |set| Some(set.without_commonest()));
        shorter.take_while(|set| !set.is_empty()).map(|set| Fact::from_number(set.0 as u32))
    }

    /// The questions that these facts answer, each with whether the answer is yes.
    pub fn answers(self) -> impl Iterator<Item = (Question, bool)> {
        self.each().flat_map(Fact::answers)
    }

    /// The sets that have all of these facts but one.
    pub fn all_but_one(self) -> impl Iterator<Item = Self> {
        (0..self.each().count() as u32).map(move |left_out| {
            let bits = left_out * Fact::BITS;
            Self((self.0 >> bits >> Fact::BITS << bits) | (self.0 % (1 << bits)))
        })
    }
}
