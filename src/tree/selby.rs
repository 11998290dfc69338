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

use super::{DecisionTree, spell_reply};
use crate::{Game, Puzzle};

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let colon = if puzzle.game() == Game::Jotto { ":" } else { "" };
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
                column += puzzle.word_length() + 1;
            }
            columns.push(column);
            let end = if clue.reply.is_win() { '\n' } else { ' ' };
            let reply = format!("{}{colon}{}{end}", spell_reply(puzzle, clue.reply), turn + 1);
            text += &reply;
            column += reply.len();
        }
    }
    text
}
