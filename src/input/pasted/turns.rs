//! Cutting what a person typed into turns.
//!
//! Spaces part one turn from the next, but people also put them inside a turn. Each of these is one:
//!
//! ```text
//! crane=BBYBG     crane bbybg     crane: X X Y X G     48 - 32 = 16 BBYBBGBB     crane
//! 1123=1,2        1123 1 2        1123: 1 black, 2 white
//! ```

use crate::{Puzzle, ReplyKind};

/// What may stand between a guess and its reply.
const LINKS: [&str; 5] = ["=>", "->", "→", "=", ":"];

/// What parts words as a space does, unless it is one of the puzzle's letters.
const SEPARATORS: [char; 5] = [',', ';', '"', '\u{feff}', '\u{200b}'];

/// The turns of `text`. Each is a bare guess, a clue as [`Puzzle::parse_clues`] reads it, or
/// something that is neither and will be refused.
pub(super) fn turns(puzzle: &Puzzle, text: &str) -> Vec<String> {
    let parts = |own: char| {
        own.is_whitespace() || SEPARATORS.contains(&own) && !puzzle.symbols().contains(&own)
    };
    let fields: Vec<_> = text.split(parts).filter(|field| !field.is_empty()).collect();
    let fields = with_sums_joined(puzzle, &fields);
    let mut turns = Vec::new();
    let mut rest = &fields[..];
    while let Some((first, after)) = rest.split_first() {
        let (turn, used) = with_reply(puzzle, first, after).unwrap_or((first.clone(), 0));
        turns.push(turn);
        rest = &after[used..];
    }
    turns
}

/// Whether `turn` is a guess with no reply. Words may hold separators too, as `4*7=28` does.
pub(super) fn is_bare(puzzle: &Puzzle, turn: &str) -> bool {
    !turn.contains(['=', ':', '.'])
        || puzzle.find_played(turn).is_some()
        || puzzle.has_form_of_sum(turn)
}

/// Makes one field of each sum that has spaces in it. A reply may hang on its end, as in
/// `4 * 7 = 28=GGBBYB`.
pub(super) fn with_sums_joined(puzzle: &Puzzle, fields: &[impl AsRef<str>]) -> Vec<String> {
    let is_sum = |text: &String| {
        let guess = text.rsplit_once(['=', ':']).map_or("", |(guess, _)| guess);
        puzzle.has_form_of_sum(text) || puzzle.has_form_of_sum(guess)
    };
    let mut joined = Vec::new();
    let mut rest = fields;
    while !rest.is_empty() {
        let first = |count: usize| rest[..count].iter().map(AsRef::as_ref).collect::<String>();
        let most = rest.len().min(puzzle.word_length());
        let count = (1..=most).find(|&count| is_sum(&first(count))).unwrap_or(1);
        joined.push(first(count));
        rest = &rest[count..];
    }
    joined
}

/// The clue that begins with the field `first`, if its reply is among the fields `after` it, and
/// how many of those it takes.
fn with_reply(puzzle: &Puzzle, first: &str, after: &[String]) -> Option<(String, usize)> {
    let (guess, start) = match first.rfind(['=', ':']) {
        _ if is_bare(puzzle, first) => (first, ""),
        link => first.split_at(link?),
    };
    // What can be a guess is one, although a prime such as 10211 could be a reply too.
    if puzzle.find_played(after.first()?).is_some() {
        return None;
    }
    // Tiles may have spaces between them, but two counts must stay apart, and may have a third.
    let has_counts = puzzle.game().reply_kind() == ReplyKind::Pegs;
    let between = if has_counts { " " } else { "" };
    let is_count = |text: &str| text.len() == 1 && text.parse::<u8>().is_ok();
    let (mut readable, mut unreadable) = (None, None);
    for count in 0..=after.len().min(if has_counts { 7 } else { 1 + puzzle.word_length() }) {
        let text = format!("{start}{between}{}", after[..count].join(between));
        let linked = LINKS.iter().find_map(|link| text.trim().strip_prefix(link));
        let reply = linked.unwrap_or(&text).trim();
        let clue = (format!("{guess}={}", reply.replace(' ', ",")), count);
        if puzzle.parse_reply(reply).is_ok() {
            if !has_counts {
                return Some(clue);
            }
            readable = Some(clue);
        } else if has_counts && count == 2 && after[..2].iter().all(|field| is_count(field)) {
            unreadable = Some(clue);
        } else if linked.is_some() && !reply.is_empty() {
            // A link shows that a reply was meant, so the error should be about that reply.
            // That is so of two counts in any game, since they show which game was meant.
            if count == 1 && is_count(&after[0]) && start.get(1..).is_some_and(is_count) {
                unreadable = Some((format!("{guess}={},{}", &start[1..], after[0]), count));
            }
            unreadable.get_or_insert(clue);
        }
    }
    readable.or(unreadable)
}
