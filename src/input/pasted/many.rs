//! Cutting plain text into games, and the ways in which tests of language models write a turn.

use super::grid::ShareGrid;
use super::turns::{is_bare, turns};
use super::written::WrittenGame;
use crate::input::logs::{LoggedGame, is_remark};
use crate::{Puzzle, ReplyKind};

/// The guess in a text such as `[crane]`, `guess: crane` or `C R A N E`.
pub fn logged_guess(puzzle: &Puzzle, text: &str) -> String {
    let label = text.split_once(':').filter(|(label, _)| label.eq_ignore_ascii_case("guess"));
    let bare = label.map_or(text, |(_, word)| word).trim().trim_matches(['[', ']']).trim();
    let joined: String = bare.split_whitespace().collect();
    [text, bare, &joined]
        .into_iter()
        .find(|text| puzzle.find_played(text).is_some())
        .unwrap_or(bare)
        .to_owned()
}

/// The reply in what TextArena or clembench tell a guess, or else `text` as it is.
///
/// ```text
/// C R A N E        a<yellow> p<green> p<red> l<red> e<red>        1 black peg(s), 2 white peg(s)
/// X G Y X X
/// ```
pub fn logged_reply(text: &str) -> String {
    if let Some((_, reply)) = with_tags(text) {
        return reply;
    }
    let last = text.lines().last().unwrap_or_default();
    let last = last.rsplit_once("Feedback:").map_or(last, |(_, reply)| reply);
    last.replace("peg(s)", "").trim_end_matches(['.', ' ']).to_owned()
}

/// The guess and the reply of a text whose letters are each followed by a colour, as in `a<yellow>`.
fn with_tags(text: &str) -> Option<(String, String)> {
    let (mut guess, mut reply) = (String::new(), String::new());
    for (before, colour) in text.split('>').filter_map(|tile| tile.split_once('<')) {
        guess.extend(before.trim_end().chars().last());
        reply.push(match colour {
            "green" => 'G',
            "yellow" => 'Y',
            "red" => 'B',
            _ => return None,
        });
    }
    (!reply.is_empty()).then_some((guess, reply))
}

/// The games in `text`, each with the number of its first line.
pub fn games_in_text<'a>(
    puzzle: &'a Puzzle,
    text: &'a str,
) -> Box<dyn Iterator<Item = (usize, LoggedGame)> + 'a> {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !is_remark(line));
    let is_row = |line: &str| {
        let has_clues = || turns(puzzle, line).iter().any(|turn| !is_bare(puzzle, turn));
        ShareGrid::find(line).is_some_and(|grid| grid.rows_for(puzzle)[0].chars().count() > 1)
            && !has_clues()
    };
    if puzzle.game().reply_kind() == ReplyKind::Tiles && text.lines().any(is_row) {
        return Box::new(with_grids(puzzle, &lines.collect::<Vec<_>>(), &is_row).into_iter());
    }
    // A line with several turns is a game. Lines with one each make a game until a blank line or a win.
    let mut lines = lines.peekable();
    Box::new(std::iter::from_fn(move || {
        while lines.next_if(|(_, line)| line.is_empty()).is_some() {}
        let (first, mut guesses, mut replies) = (lines.peek()?.0, Vec::new(), Vec::<String>::new());
        while let Some(&(_, line)) = lines.peek().filter(|(_, line)| !line.is_empty()) {
            let own = turns_of_line(puzzle, line);
            let is_game = own.len() > 1;
            if is_game && !guesses.is_empty() {
                break;
            }
            lines.next();
            for (guess, mut reply) in own {
                // TextArena has the reply on a line of its own.
                let is_reply =
                    |(_, next): &(_, &str)| next.contains(' ') && puzzle.parse_reply(next).is_ok();
                if reply.is_empty()
                    && !is_game
                    && let Some((_, next)) = lines.next_if(is_reply)
                {
                    reply = next.to_owned();
                }
                guesses.push(guess);
                replies.push(reply);
            }
            let is_won = replies
                .last()
                .is_some_and(|last| puzzle.parse_reply(last).is_ok_and(|own| own.is_win()));
            if is_game || is_won {
                break;
            }
        }
        Some((first, LoggedGame::Listed { guesses, replies, answer: None }))
    }))
}

/// Each guess on a line, with its reply or else an empty text.
fn turns_of_line(puzzle: &Puzzle, line: &str) -> Vec<(String, String)> {
    if let Some(clue) = with_tags(line) {
        return vec![clue];
    }
    if puzzle.find_played(&logged_guess(puzzle, line)).is_some() {
        return vec![(line.to_owned(), String::new())];
    }
    let split =
        |turn: String| match turn.rsplit_once(['=', ':']).filter(|_| !is_bare(puzzle, &turn)) {
            Some((guess, reply)) => (guess.to_owned(), reply.to_owned()),
            None => (turn, String::new()),
        };
    turns(puzzle, line).into_iter().map(split).collect()
}

/// The games in `lines` that have share grids. If the first has its guesses above its title, each is taken
/// to. Otherwise each has all the text down to the next title.
fn with_grids(
    puzzle: &Puzzle,
    lines: &[(usize, &str)],
    is_row: &dyn Fn(&str) -> bool,
) -> Vec<(usize, LoggedGame)> {
    let is_title = |line: &str| line.split_whitespace().any(ShareGrid::is_score);
    let is_guesses = |line: &str| {
        let words = turns(puzzle, line);
        !words.is_empty() && words.iter().all(|word| puzzle.find_played(word).is_some())
    };
    // Where each grid begins, with its title if it has one, and where it ends.
    let mut grids = Vec::<std::ops::Range<usize>>::new();
    let mut title = None;
    for (at, &(_, line)) in lines.iter().enumerate() {
        title = if is_title(line) { Some(at) } else { title };
        match grids.last_mut() {
            _ if !is_row(line) => {}
            Some(grid) if grid.end == at && title.is_none() => grid.end += 1,
            _ => grids.push(title.take().unwrap_or(at)..at + 1),
        }
    }
    let are_above =
        grids.first().is_some_and(|first| lines[..first.start].iter().any(|own| is_guesses(own.1)));
    let game = |index: usize| {
        let own = match are_above {
            true => index.checked_sub(1).map_or(0, |before| grids[before].end)..grids[index].end,
            false => {
                grids[index].start..grids.get(index + 1).map_or(lines.len(), |next| next.start)
            }
        };
        let own: Vec<_> = lines[own].iter().skip_while(|(_, line)| line.is_empty()).collect();
        let text: Vec<_> = own.iter().map(|(_, line)| *line).collect();
        (own[0].0, LoggedGame::Pasted(WrittenGame::from_text(&text.join("\n"))))
    };
    (0..grids.len()).map(game).collect()
}
