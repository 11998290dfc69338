//! Wordle: each letter of the guess gets a green, a yellow or a grey tile.
//!
//! A reply's number has the tiles as digits in base 3, the first tile highest. So BBBBB is 0,
//! BBBBY is 1, and the win, GGGGG, is 242.

use super::reply::{Reply, ReplyKind, Tile};
use super::rule::{Filter, KernelTerm, Phrases, Rule};
use super::tiles;
use crate::words::{MAX_LENGTH, Word, bit_of};

pub(super) static RULE: Rule = WORDLE;

pub(super) static ABSURDLE: Rule = Rule {
    name: "absurdle",
    usual_cap: None,
    usual_lists: crate::Lists::Original,
    is_quickly_proven: false,
    phrases: Phrases { title: "Absurdle", ..WORDLE.phrases },
    ..WORDLE
};

const WORDLE: Rule = Rule {
    name: "wordle",
    usual_cap: Some(6),
    usual_lists: crate::Lists::NytExtended,
    usual_codes: None,
    has_free_secrets: false,

    reply_count: |length| 3_u32.pow(length as u32),
    score,
    kernel_term: KernelTerm::Colours,
    filter,
    shared_letters: |reply| reply.tiles().filter(|&tile| tile != Tile::Grey).count(),

    reply_kind: ReplyKind::Tiles,
    read: |length, text| Ok(number_of(&tiles::read(length, text)?)),
    write: |reply| reply.tiles().map(|tile| ['B', 'Y', 'G'][tile as usize]).collect(),
    is_slip: |typed, meant| typed.tiles().zip(meant.tiles()).filter(|(a, b)| a != b).count() == 1,
    flaw,

    reports_each_letter: true,
    ignores_order: false,
    has_symmetry: false,
    is_quickly_proven: true,

    phrases: Phrases {
        title: "Wordle",
        word: "word",
        letter: "letter",
        example_clue: "salet=BBYBG",
        slip: "tile",
        how_to_reply: "Reply with a letter for each tile: B grey, Y yellow, G green.",
        how_to_read: "In the reply, G is the right place, Y another place, B neither.",
        house_rules: None,
    },
};

/// Greens come first. The answer's other letters then turn tiles yellow, from the left.
fn score(guess: &Word, answer: &Word) -> u32 {
    let may_have = |letter| answer.mask() & bit_of(letter) != 0;
    let (guess, answer) = (guess.letters(), answer.letters());
    let mut tiles = [Tile::Grey; MAX_LENGTH];
    // The answer's letters that no tile has been given for yet.
    let mut spare = [None; MAX_LENGTH];
    for (i, &letter) in answer.iter().enumerate() {
        if guess[i] == letter {
            tiles[i] = Tile::Green;
        } else {
            spare[i] = Some(letter);
        }
    }
    for (i, &letter) in guess.iter().enumerate() {
        if tiles[i] == Tile::Grey
            && may_have(letter)
            && let Some(found) = spare.iter_mut().find(|own| **own == Some(letter))
        {
            (tiles[i], *found) = (Tile::Yellow, None);
        }
    }
    number_of(&tiles[..guess.len()])
}

pub(super) fn number_of(tiles: &[Tile]) -> u32 {
    tiles.iter().fold(0, |number, &tile| 3 * number + tile as u32)
}

fn filter(guess: &Word, reply: Reply) -> Filter {
    let mut filter = Filter::default();
    for (place, (tile, &letter)) in reply.tiles().zip(guess.letters()).enumerate() {
        filter.places.push((place, letter, tile == Tile::Green));
    }
    for letter in guess.distinct_letters() {
        // A grey copy shows that the answer has no more than were revealed.
        let least = reply.revealed(guess, letter);
        let most = if least < guess.copies(letter) { least } else { u8::MAX };
        filter.copies.push((letter, least, most));
    }
    filter
}

/// Finds the first tile that cannot be yellow.
fn flaw(guess: &Word, reply: Reply) -> Option<(usize, &'static str)> {
    let tiles: Vec<_> = guess.letters().iter().zip(reply.tiles()).collect();
    let open = tiles.iter().filter(|tile| tile.1 != Tile::Green);
    for (place, &(letter, tile)) in tiles.iter().enumerate() {
        if tile != Tile::Yellow {
            continue;
        }
        if tiles[..place].contains(&(letter, Tile::Grey)) {
            let why = "is yellow, but of a repeated letter, the first copies turn yellow first";
            return Some((place, why));
        }
        let yellows = open.clone().filter(|&&tile| tile == (letter, Tile::Yellow)).count();
        if yellows > open.clone().filter(|tile| tile.0 != letter).count() {
            return Some((place, "is yellow, but it has no other place to go"));
        }
    }
    None
}
