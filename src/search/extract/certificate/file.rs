//! Writing a certificate down. docs/certificates.md describes the format.

use super::book::{Book, Claim, Origin};
use crate::search::model::{Cost, Left};
use crate::sort;
use crate::tree::DecisionTree;
use crate::{Game, Mode, Position, WordId};

const MAGIC: &[u8] = b"jottle certificate 1\n";

/// What a certificate states.
pub struct Statement<'a> {
    pub position: &'a Position<'a>,
    /// The first guesses that it is about, in order, or none if it is about all.
    pub named: &'a [WordId],
    /// Whether no strategy has a shorter longest game either.
    pub is_shortest: bool,
    /// The best strategy, unless none wins within the cap.
    pub tree: Option<&'a DecisionTree>,
}

/// The number that stands for `game` in the file, if the checker knows that game's rule.
pub fn game_number(game: Game) -> Option<u32> {
    [Game::Wordle, Game::Jotto].iter().position(|&known| known == game).map(|number| number as u32)
}

struct Writer {
    bytes: Vec<u8>,
}

/// The file. The claims' bounds are written as what they have over the floors of `cost`.
pub fn write(statement: &Statement, book: &Book, cost: &Cost) -> Vec<u8> {
    let position = statement.position;
    let mut writer = Writer { bytes: MAGIC.to_vec() };
    writer.puzzle(position);
    let named: Vec<_> = statement.named.iter().map(|&word| word.0).collect();
    writer.set(&named);
    writer.number(statement.is_shortest.into());
    writer.number(statement.tree.is_some().into());
    if let Some(tree) = statement.tree {
        writer.strategy(position, tree);
    }
    writer.cores(book);
    writer.claims(book, cost, position.puzzle().guesses().len() as u32);

    let mut checksum = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut checksum, &writer.bytes);
    writer.bytes.extend(std::hash::Hasher::finish(&checksum).to_le_bytes());
    writer.bytes
}

impl Writer {
    fn number(&mut self, number: u32) {
        leb128::write::unsigned(&mut self.bytes, number.into()).expect("memory takes any number");
    }

    /// Its size, and then how many numbers are skipped before each member.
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

    /// Each position's guess, and then its parts in the order of their replies.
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

    fn cores(&mut self, book: &Book) {
        self.number(book.cores.len() as u32);
        for claim in &book.claims {
            if let Origin::Core(rows) = &claim.origin {
                self.number(2);
                self.set(rows);
            }
        }
    }

    /// The claims on parts and subsets, parent by parent. That numbers them anew. A subset has
    /// `no_word` for its guess.
    fn claims(&mut self, book: &Book, cost: &Cost, no_word: u32) {
        let mut children = Vec::with_capacity(book.claims.len());
        let mut order = Vec::with_capacity(book.claims.len());
        for (number, claim) in (0_u32..).zip(&book.claims) {
            match claim.origin {
                Origin::Part { parent, guess, .. } => children.push((parent, guess.0, number)),
                Origin::Subset { parent, .. } => children.push((parent, no_word, number)),
                Origin::Goal | Origin::Core(_) => order.push(number),
            }
        }
        sort::by_numbers(&mut children, |&(parent, guess, _)| (parent.into(), guess.into()));

        let mut last_parent = 0;
        for parent in 0..book.claims.len() {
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
                let claim = &book.claims[number as usize];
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

/// What a claim's bound has over its floor, or 0 if the position is lost.
fn excess(claim: &Claim, cost: &Cost) -> u32 {
    if !claim.at_least.is_possible() {
        return 0;
    }
    let excess = claim.at_least - cost.floor(claim.size, Left(u32::MAX));
    // A certificate has no weights and at most 65,535 candidates, so its total is about 2³¹ at most.
    let excess = excess.number().and_then(|excess| excess.try_into().ok());
    excess.expect("no bound is over the total")
}
