//! The text form of Alex Selby's solver. A line ends in a win, and leaves blank what it shares
//! with the line above. Each reply is followed by the number of its turn:
//!
//! ```text
//! salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
//!                                 BGYYB3 pygmy GGGGG4
//!                    GGGGG2
//! ```
//!
//! Jotto's replies are numbers themselves, so there a colon comes between: `3:1`, `win:2`.

use super::DecisionTree;
use super::entry::{Entry, read_guess};
use crate::wording::quoted;
use crate::{Error, Puzzle, Reply, ReplyKind, Result};

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let colon = if puzzle.game().reply_kind() == ReplyKind::Tiles { "" } else { ":" };
    let mut text = String::new();
    // Where each turn's reply stands in the lines above.
    let mut columns: Vec<usize> = Vec::new();
    for branch in tree.branches(puzzle) {
        let mut column = branch.fork.map_or(0, |fork| columns[fork]);
        text += &" ".repeat(column);
        columns.truncate(branch.fork.unwrap_or(0));
        for (turn, clue) in branch.turns.iter().enumerate().skip(columns.len()) {
            if branch.fork != Some(turn) {
                text += &format!("{} ", puzzle.spell(clue.guess));
                column += puzzle.spell(clue.guess).chars().count() + 1;
            }
            columns.push(column);
            let end = if clue.reply.is_win() { '\n' } else { ' ' };
            let reply = format!("{}{colon}{}{end}", clue.reply.spell(), turn + 1);
            text += &reply;
            column += reply.len();
        }
    }
    text
}

/// Whether the first line of a file is in this form. Its second field then ends in a turn's number.
pub(super) fn opens(puzzle: &Puzzle, line: &str) -> bool {
    let Some(field) = line.split_whitespace().nth(1) else { return false };
    let has_digits = puzzle.symbols().iter().any(char::is_ascii_digit);
    field.ends_with(|last: char| last.is_ascii_digit())
        && (!has_digits || read_reply(puzzle, field).is_ok())
}

/// Reads the lines of a file in order. It goes by the turns' numbers and not by the indentation,
/// which editors and mail change.
#[derive(Default)]
pub(super) struct Reader {
    above: Entry,
    /// The number that the file gives to its first turn.
    first_turn: Option<usize>,
}

impl Reader {
    /// Reads a line that is not blank.
    pub(super) fn read(&mut self, puzzle: &Puzzle, line: &str) -> Result<Entry> {
        let Entry { guesses, replies } = &mut self.above;
        for (index, field) in line.split_whitespace().enumerate() {
            let forks = index == 0 && !guesses.is_empty();
            if !forks && guesses.len() == replies.len() {
                guesses.push(read_guess(puzzle, field)?);
                continue;
            }
            let (reply, number) = read_reply(puzzle, field)?;
            let turn = number.checked_sub(*self.first_turn.get_or_insert(number));
            match turn {
                Some(turn) if turn == replies.len() && !forks => {}
                Some(turn) if turn < replies.len() && forks => {
                    guesses.truncate(turn + 1);
                    replies.truncate(turn);
                }
                _ => {
                    let message =
                        format!("{} replies to turn {number}, which is out of step", quoted(field));
                    return Err(Error::bad_input(message));
                }
            }
            replies.push(reply);
        }
        if guesses.len() > replies.len() || !replies.last().is_some_and(|reply| reply.is_win()) {
            return Err(Error::bad_input("the line does not end in a win; is it cut short?"));
        }
        Ok(self.above.clone())
    }
}

/// Reads a reply and the number of its turn.
fn read_reply(puzzle: &Puzzle, field: &str) -> Result<(Reply, usize)> {
    let (game, length) = (puzzle.game(), puzzle.word_length());
    let (parts, example) = if game.reply_kind() == ReplyKind::Tiles {
        let end = field.char_indices().nth(length);
        (end.map(|(end, _)| field.split_at(end)), format!("{}1", "B".repeat(length)))
    } else {
        (field.split_once(':'), format!("{}:1", Reply::new(game, length, 2)))
    };
    let read = |(reply, turn): (&str, &str)| {
        Some((Reply::parse(game, length, reply).ok()?, turn.parse().ok()?))
    };
    parts.and_then(read).ok_or_else(|| {
        Error::bad_input(format!(
            "expected a {game} reply and the number of its turn, as in {example}, but found \
             {}",
            quoted(field)
        ))
        .with_remedy("if the tree is for another game, give --game")
    })
}
