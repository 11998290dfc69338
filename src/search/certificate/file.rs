//! The claims of a certificate, and how they are written down. docs/certificates.md describes the
//! format.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::search::model::{Cost, GuessesLeft, Key, Size, Total};
use crate::tree::DecisionTree;
use crate::{Game, Mode, Position, WordId, sort};

/// What tells the positions of claims apart: the candidates, the hints, and the guesses left.
pub type ClaimKey = (Key, Option<u32>);

/// A claim that a position's total is at least `at_least`.
pub struct BoundClaim {
    pub origin: Origin,
    pub size: Size,
    pub at_least: Total,
}

/// How the file says which position a claim is about.
pub enum Origin {
    /// It is the position that the certificate is about.
    Goal,
    /// It is a core, which is lost with two guesses left. These are the rows of its candidates.
    Core(Vec<u32>),
    /// It is a part that `guess` makes at the `parent` claim: the one that has the parent's
    /// candidate in place `member`.
    Part { parent: u32, guess: WordId, member: u32 },
    /// It is the candidates in these places of the `parent` claim. They are lost, and so the parent
    /// is too.
    Subset { parent: u32, members: Vec<u32> },
}

/// The position of a claim, written out in full. It is kept for the claims that must be justified
/// by further ones.
#[derive(Clone)]
pub struct ClaimPosition {
    pub rows: Vec<u32>,
    /// The guesses that led to it.
    pub played: Vec<WordId>,
    /// `None` if there is no cap.
    pub left: Option<u32>,
}

/// A claim that some guess needs. It has a `place` unless the checker can show it without others.
pub struct ClaimRequest {
    pub name: ClaimKey,
    pub claim: BoundClaim,
    pub place: Option<ClaimPosition>,
}

/// The claims so far, and which of them still have to be justified.
#[derive(Default)]
pub struct ClaimSet {
    /// The claims. A claim's number is its index here, and is higher than that of its parent.
    pub claims: Vec<BoundClaim>,
    numbers: HashMap<ClaimKey, u32>,
    /// The numbers of the cores.
    pub cores: Vec<u32>,
    /// The claims that are yet to be justified. The largest go first, since a smaller set can never
    /// ask for a higher bound on a larger one.
    unjustified: BTreeMap<(Reverse<Size>, u32), ClaimPosition>,
    /// The number of candidates in all the claims together.
    pub members: u64,
}

impl ClaimSet {
    pub fn at_least(&self, name: &ClaimKey) -> Option<Total> {
        Some(self.claims[*self.numbers.get(name)? as usize].at_least)
    }

    /// Adds a claim that no other can use, and returns its number.
    pub fn add_goal(&mut self, size: Size, at_least: Total) -> u32 {
        self.push(BoundClaim { origin: Origin::Goal, size, at_least })
    }

    /// Adds a claim, or raises the bound of the one on the same position.
    pub fn grant(&mut self, request: ClaimRequest) {
        let ClaimRequest { name, claim, place } = request;
        let BoundClaim { size, at_least, .. } = claim;
        let number = match self.numbers.get(&name) {
            Some(&number) if self.claims[number as usize].at_least >= at_least => {
                // A claim on a subset serves only its parent, so each parent gets a copy. The first
                // copy's own claims justify them all.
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

    fn push(&mut self, claim: BoundClaim) -> u32 {
        let number = self.claims.len() as u32;
        if let Origin::Core(_) = claim.origin {
            self.cores.push(number);
        }
        self.members += u64::from(claim.size.0);
        self.claims.push(claim);
        number
    }

    /// Takes up to so many of the claims that are yet to be justified, by their numbers.
    pub fn take_unjustified(&mut self, most: usize) -> Vec<(u32, ClaimPosition)> {
        let next = std::iter::from_fn(|| self.unjustified.pop_first());
        next.take(most).map(|((_, number), place)| (number, place)).collect()
    }
}

const MAGIC: &[u8] = b"jottle certificate 2\n";

/// What a certificate states.
pub struct Statement<'a> {
    pub position: &'a Position<'a>,
    /// The first guesses that it is about, in order, or none if it is about all.
    pub named: &'a [WordId],
    /// Whether no strategy has a shorter longest game either.
    pub is_shortest: bool,
    pub finding: &'a Finding,
}

/// What is stated of the strategies that begin with those guesses.
pub enum Finding {
    /// None wins every game within the cap.
    Lost,
    /// This one is the best.
    Best(Box<DecisionTree>),
    /// None has a lower total than this.
    AtLeast(u32),
}

/// The number that stands for `game` in the file, if the checker knows that game's rule.
pub fn game_number(game: Game) -> Option<u32> {
    let known = [Game::Wordle, Game::Jotto, Game::Mastermind, Game::BullsAndCows, Game::Word500];
    known.iter().position(|&own| own == game).map(|number| number as u32)
}

struct NumberWriter {
    bytes: Vec<u8>,
}

/// The bytes of the file. Each claim's bound is written as its excess over the bound by size that
/// `cost` gives.
pub fn write(statement: &Statement, claim_set: &ClaimSet, cost: &Cost) -> Vec<u8> {
    let position = statement.position;
    let mut writer = NumberWriter { bytes: MAGIC.to_vec() };
    writer.puzzle(position);
    let named: Vec<_> = statement.named.iter().map(|&word| word.0).collect();
    writer.set(&named);
    writer.number(statement.is_shortest.into());
    match statement.finding {
        Finding::Lost => writer.number(0),
        Finding::Best(tree) => {
            writer.number(1);
            writer.strategy(position, tree);
        }
        &Finding::AtLeast(total) => {
            writer.number(2);
            writer.number(total);
        }
    }
    writer.cores(claim_set);
    writer.claims(claim_set, cost, position.puzzle().guesses().len() as u32);

    let mut checksum = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut checksum, &writer.bytes);
    writer.bytes.extend(std::hash::Hasher::finish(&checksum).to_le_bytes());
    writer.bytes
}

impl NumberWriter {
    fn number(&mut self, number: u32) {
        leb128::write::unsigned(&mut self.bytes, number.into()).expect("memory takes any number");
    }

    /// Writes a set: its size, and then how many numbers are skipped before each member.
    fn set(&mut self, members: &[u32]) {
        self.number(members.len() as u32);
        let mut next = 0;
        for &member in members {
            self.number(member - next);
            next = member + 1;
        }
    }

    fn puzzle(&mut self, position: &Position) {
        let puzzle = position.puzzle();
        self.number(game_number(puzzle.game()).expect("the certifier has refused other games"));
        self.number(match puzzle.mode() {
            Mode::Normal => 0,
            Mode::Hard => 1,
            Mode::Strict => 2,
        });
        // A cap that the format cannot hold is as good as none.
        self.number(puzzle.max_guesses().filter(|&cap| cap < u32::MAX).unwrap_or(0));
        self.number(puzzle.alphabet().letters().len() as u32);
        for name in puzzle.alphabet().letters().map(|letter| puzzle.alphabet().name(letter)) {
            self.number(name.chars().count() as u32);
            name.chars().for_each(|character| self.number(character.into()));
        }
        self.number(puzzle.word_length() as u32);
        self.number(puzzle.guesses().len() as u32);
        for &letter in puzzle.guesses().flat_map(|word| puzzle.letters(word).letters()) {
            self.number(letter.into());
        }
        self.set(&puzzle.answers().map(|word| word.0).collect::<Vec<_>>());
        self.number(position.clues().len() as u32);
        for clue in position.clues() {
            self.number(clue.guess.0);
            self.number(clue.reply.number());
        }
    }

    /// Writes a strategy: each position's guess, and then its parts in the order of their replies.
    fn strategy(&mut self, position: &Position, tree: &DecisionTree) {
        let replies = |game: &[WordId]| -> Vec<u32> {
            let reply = |&guess| position.puzzle().reply(guess, game[game.len() - 1]).number();
            game.iter().map(reply).collect()
        };
        let mut games: Vec<_> = tree.games().map(|game| (replies(game), game)).collect();
        sort::by(&mut games, Ord::cmp);
        self.number(tree.first_guess().0);
        let mut before = &Vec::new();
        for (replies, game) in &games {
            let shared = replies.iter().zip(before).take_while(|(own, other)| own == other).count();
            game[shared + 1..].iter().for_each(|&guess| self.number(guess.0));
            before = replies;
        }
    }

    fn cores(&mut self, claim_set: &ClaimSet) {
        self.number(claim_set.cores.len() as u32);
        for claim in &claim_set.claims {
            if let Origin::Core(rows) = &claim.origin {
                self.number(2);
                self.set(rows);
            }
        }
    }

    /// Writes the claims on parts and subsets, parent by parent, which numbers them anew. A subset
    /// has `no_word` in place of a guess.
    fn claims(&mut self, claim_set: &ClaimSet, cost: &Cost, no_word: u32) {
        let mut children = Vec::with_capacity(claim_set.claims.len());
        let mut order = Vec::with_capacity(claim_set.claims.len());
        for (number, claim) in (0_u32..).zip(&claim_set.claims) {
            match claim.origin {
                Origin::Part { parent, guess, .. } => children.push((parent, guess.0, number)),
                Origin::Subset { parent, .. } => children.push((parent, no_word, number)),
                Origin::Goal | Origin::Core(_) => order.push(number),
            }
        }
        sort::by_numbers(&mut children, |&(parent, guess, _)| (parent.into(), guess.into()));

        let mut last_parent = 0;
        for parent in 0..claim_set.claims.len() {
            let own = &children[children.partition_point(|child| child.0 < order[parent])..];
            let own = &own[..own.partition_point(|child| child.0 == order[parent])];
            if own.is_empty() {
                continue;
            }
            self.number((parent - last_parent) as u32);
            self.number(own.len() as u32);
            last_parent = parent;
            let mut last_guess = 0;
            for &(_, guess, number) in own {
                let claim = &claim_set.claims[number as usize];
                self.number(guess - last_guess);
                match &claim.origin {
                    Origin::Part { member, .. } => self.number(*member),
                    Origin::Subset { members, .. } => self.set(members),
                    Origin::Goal | Origin::Core(_) => unreachable!("these have no parent"),
                }
                self.number(excess(claim, cost));
                last_guess = guess;
                order.push(number);
            }
        }
    }
}

/// How far a claim's bound exceeds the bound by size, or 0 if the position is lost.
fn excess(claim: &BoundClaim, cost: &Cost) -> u32 {
    if !claim.at_least.is_possible() {
        return 0;
    }
    let excess = claim.at_least - cost.size_bound(claim.size, GuessesLeft(u32::MAX));
    // A certificate has no weights and at most 65,535 candidates, so its total is about 2³¹ at
    // most.
    let excess = excess.number().and_then(|excess| excess.try_into().ok());
    excess.expect("no bound is over the total")
}
