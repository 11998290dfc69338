//! Finding the ways to rename colours and reorder pegs that leave a set of codes as it is.
//!
//! After 1122=1,0 in Mastermind, the candidates are the same set if 3, 4, 5 and 6 trade names in any
//! way, if the first two pegs trade places, or if the two halves trade places while 1 and 2 trade
//! names. Such a *relabelling* changes no reply. So it turns each guess into one that has the same
//! total, and the guesses that can be turned into each other form an *orbit*.
//!
//! Counts of each colour in each place suggest the relabellings, and each is then checked on the whole
//! set. One that is overlooked only costs time.

use std::cell::OnceCell;
use std::iter::zip;

use xxhash_rust::xxh3::xxh3_128;

use super::table::Key;
use crate::Puzzle;
use crate::words::{MASK_BITS, MAX_LENGTH, Word};

/// The most orders of the places that are tried. That is all of them for up to six pegs.
const MOST_ORDERS: usize = 720;

/// For each place, the place whose letter it gets.
type Order = [u8; MAX_LENGTH];

/// For each letter, another letter.
type Names = [u8; MASK_BITS];

/// The class of the letters that are in no word of a set, where it does not matter which of them a
/// guess has.
const ABSENT: u8 = MASK_BITS as u8;

/// Which letters may trade names, and which places may trade letters, without changing the guess
/// list. Each belongs to the class of the first that it may trade with.
#[derive(Clone, Copy)]
pub struct ListSymmetry {
    letter_classes: Names,
    place_classes: Order,
    letters: usize,
    length: usize,
}

/// The relabellings that leave one set as it is.
pub struct Symmetry {
    /// For each order of the places that has one, with a renaming that goes with it.
    relabellings: Vec<Relabelling>,
    /// The classes of the letters that may trade names while all places stay.
    letter_classes: Names,
    /// The key of one image of the set. Sets that are images of each other nearly always get the same.
    pub image_key: Key,
}

#[derive(Clone, Copy)]
struct Relabelling {
    order: Order,
    names: Names,
}

/// Words, each with a number that a relabelling has to keep, such as its weight.
struct MarkedSet<'a> {
    members: &'a [(&'a Word, u32)],
    /// For each letter and place, a hash of the marks of the words that have it there.
    tallies: Vec<[u64; MAX_LENGTH]>,
    /// The fingerprint of the set itself.
    own: OnceCell<u128>,
}

impl ListSymmetry {
    /// There is none if the game has none, or nothing can be traded in the guess list.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (letters, length) = (puzzle.symbols().len(), puzzle.word_length());
        if !puzzle.game().rule().has_symmetry || letters > MASK_BITS {
            return None;
        }
        let members: Vec<_> = puzzle.guesses().map(|word| (puzzle.letters(word), 0)).collect();
        let set = MarkedSet::new(&members, letters);
        let letter_classes = classes(letters, |a, b| set.keeps_trade_of_letters(a, b));
        let place_classes = classes(length, |a, b| {
            let mut trade = Relabelling::NONE;
            trade.order.swap(a, b);
            set.tallies.iter().all(|own| own[a] == own[b]) && set.is_kept_by(&trade)
        });
        let is_trivial =
            letter_classes == Relabelling::NONE.names && place_classes == Relabelling::NONE.order;
        (!is_trivial).then_some(Self { letter_classes, place_classes, letters, length })
    }

    /// Those of the list's relabellings that keep these `members` and their marks. If it
    /// `merges_absent` letters, two guesses that differ only in those are in one orbit too.
    pub fn within(&self, members: &[(&Word, u32)], merges_absent: bool) -> Symmetry {
        let set = MarkedSet::new(members, self.letters);
        let is_absent = |letter: usize| set.tallies[letter] == [0; MAX_LENGTH];
        let mut letter_classes: Names = classes(self.letters, |a, b| {
            self.letter_classes[a] == self.letter_classes[b]
                && (is_absent(a) && is_absent(b) || set.keeps_trade_of_letters(a, b))
        });
        for letter in (0..self.letters).filter(|&letter| merges_absent && is_absent(letter)) {
            letter_classes[letter] = ABSENT;
        }

        // A place can only take the letters of one that has the same tallies, in whatever order.
        let kind = |place: usize| {
            let tallies = set.tallies.iter().map(|own| own[place].wrapping_pow(2));
            (self.place_classes[place], tallies.fold(0, u64::wrapping_add))
        };
        let kinds: Vec<_> = (0..self.length).map(kind).collect();

        // In the image, the places of each class are sorted by kind. Each order of those of one kind is
        // tried, and so finds the relabellings that lead from one such image to another.
        let sorted: Order = sorted_within(&self.place_classes, self.length, |place| kinds[place]);
        let kinds: Vec<_> =
            sorted[..self.length].iter().map(|&from| kinds[usize::from(from)]).collect();
        let mut orders = Vec::new();
        list_orders(&kinds, sorted, 0, &mut orders);
        let reordered =
            |order: &Order, letter: usize| order.map(|from| set.tallies[letter][usize::from(from)]);
        let mut images: Vec<(Vec<_>, Relabelling)> = Vec::new();
        for order in orders {
            let by_name: Names = sorted_within(&self.letter_classes, self.letters, |letter| {
                reordered(&order, letter)
            });
            let tallies = by_name[..self.letters].iter().map(|&own| reordered(&order, own.into()));
            let mut names = Relabelling::NONE.names;
            zip(by_name, 0..).for_each(|(letter, name)| names[usize::from(letter)] = name);
            images.push((tallies.collect(), Relabelling { order, names }));
        }
        let least = images.iter().map(|(tallies, _)| tallies).min().expect("there is an order");
        let images = images.iter().filter(|(tallies, _)| tallies == least);
        let images: Vec<_> = images.map(|(_, own)| (set.fingerprint(own), *own)).collect();
        let (least, first) = *images.iter().min_by_key(|(own, _)| own).expect("one is the least");
        let relabellings =
            images.iter().filter(|(own, _)| *own == least).map(|(_, own)| *own).collect();
        let mut renamed = letter_classes;
        zip(first.names, letter_classes)
            .for_each(|(name, class)| renamed[usize::from(name)] = class);
        Symmetry {
            relabellings,
            letter_classes: renamed,
            image_key: Key([least as u64, (least >> 64) as u64]),
        }
    }
}

impl Symmetry {
    /// Whether each guess is in an orbit of its own.
    pub fn is_trivial(&self) -> bool {
        let absent = self.letter_classes.iter().filter(|&&class| class == ABSENT).count();
        let present = self.letter_classes.iter().filter(|&&class| class != ABSENT);
        let classes = present.fold(0_u64, |classes, class| classes | 1 << class).count_ones();
        self.relabellings.len() == 1 && classes as usize + absent.min(1) == MASK_BITS
    }

    /// A name for the orbit of `word`. Two words with the same name are in the same orbit.
    pub fn orbit(&self, word: &Word) -> u128 {
        let pattern = |relabelling: &Relabelling| {
            // Within its class, a letter is known only by the place where it first comes.
            let letters = &relabelling.apply(word)[..word.letters().len()];
            letters.iter().fold(0, |pattern, letter| {
                let class = self.letter_classes[usize::from(*letter)];
                let first = letters.iter().position(|other| other == letter);
                let first = first.filter(|_| class != ABSENT).unwrap_or(0);
                pattern << 11 | u128::from(class) << 4 | first as u128
            })
        };
        self.relabellings.iter().map(pattern).fold(u128::MAX, u128::min)
    }
}

impl Relabelling {
    const NONE: Self = Self { order: counting(), names: counting() };

    #[inline]
    fn apply(&self, word: &Word) -> [u8; MAX_LENGTH] {
        let mut letters = [0; MAX_LENGTH];
        for (letter, &from) in zip(&mut letters[..word.letters().len()], &self.order) {
            *letter = self.names[usize::from(word.letters()[usize::from(from)])];
        }
        letters
    }
}

impl<'a> MarkedSet<'a> {
    fn new(members: &'a [(&'a Word, u32)], letters: usize) -> Self {
        let mut tallies = vec![[0; MAX_LENGTH]; letters];
        for &(word, mark) in members {
            // No relabelling changes how many different letters a word has.
            let kind = u64::from(mark % 251) << 4 | u64::from(word.mask().count_ones());
            for (place, &letter) in word.letters().iter().enumerate() {
                tallies[usize::from(letter)][place] += kind.pow(3);
            }
        }
        Self { members, tallies, own: OnceCell::new() }
    }

    fn keeps_trade_of_letters(&self, a: usize, b: usize) -> bool {
        let mut trade = Relabelling::NONE;
        trade.names.swap(a, b);
        self.tallies[a] == self.tallies[b] && self.is_kept_by(&trade)
    }

    fn is_kept_by(&self, relabelling: &Relabelling) -> bool {
        self.fingerprint(relabelling)
            == *self.own.get_or_init(|| self.fingerprint(&Relabelling::NONE))
    }

    /// A sum of hashes that stands for the set's image. It is as long as the table's keys, and so as safe.
    fn fingerprint(&self, relabelling: &Relabelling) -> u128 {
        let hash = |&(word, mark): &(&Word, u32)| {
            let mut bytes = [0; MAX_LENGTH + 4];
            bytes[..MAX_LENGTH].copy_from_slice(&relabelling.apply(word));
            bytes[MAX_LENGTH..].copy_from_slice(&mark.to_le_bytes());
            xxh3_128(&bytes)
        };
        self.members.iter().map(hash).fold(0, u128::wrapping_add)
    }
}

/// For each of so many items, the first that it `may_trade` with, which may be itself.
fn classes<const N: usize>(items: usize, may_trade: impl Fn(usize, usize) -> bool) -> [u8; N] {
    let mut classes = counting();
    for item in 1..items {
        let first = (0..item).find(|&own| usize::from(classes[own]) == own && may_trade(own, item));
        classes[item] = first.unwrap_or(item) as u8;
    }
    classes
}

/// For each of so many `items`, the one that takes its place when those of each class are sorted by `key`.
fn sorted_within<const N: usize, K: Ord>(
    classes: &[u8; N],
    items: usize,
    key: impl Fn(usize) -> K,
) -> [u8; N] {
    let mut sorted = counting();
    for item in 1..items {
        let mut place = item;
        for before in (0..item).rev().filter(|&before| classes[before] == classes[item]) {
            if key(sorted[before].into()) <= key(item) {
                break;
            }
            sorted.swap(before, place);
            place = before;
        }
    }
    sorted
}

/// Adds to `orders` each one that begins as `order` does before the place `next`, and in which places
/// take the letters of their own kind. The first is `order` itself.
fn list_orders(kinds: &[(u8, u64)], mut order: Order, next: usize, orders: &mut Vec<Order>) {
    if next == kinds.len() {
        return orders.push(order);
    }
    for other in (next..kinds.len()).filter(|&other| kinds[other] == kinds[next]) {
        if orders.len() < MOST_ORDERS {
            order.swap(next, other);
            list_orders(kinds, order, next + 1, orders);
        }
    }
}

/// 0, 1, 2, …
const fn counting<const N: usize>() -> [u8; N] {
    let mut numbers = [0; N];
    let mut number = 0;
    while number < N {
        numbers[number] = number as u8;
        number += 1;
    }
    numbers
}
