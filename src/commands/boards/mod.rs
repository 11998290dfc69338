//! The commands on several boards. They have the requests and the results of those on one.

mod assist;
mod play;
mod results;

pub(super) use assist::assist;
pub(super) use play::play;
pub(super) use results::{rank, solve, sweep, words};

use super::prompt::{BoardView, Talk};
use crate::boards::{Advice, Boards};
use crate::session::BoardRow;
use crate::wording::{counted, percentage};

/// With up to this many boards, those that are won stay in their places on the screen.
const MOST_IN_PLACE: usize = 4;

/// Up to this many candidates are named for a board.
const FEW: usize = 10;

impl Talk<'_> {
    /// Shows the last so many `rows` of each board. `counts` says whether to add its candidates.
    fn show_boards(&mut self, boards: &Boards, rows: usize, counts: bool) {
        let first = boards.turns().len().saturating_sub(rows);
        let mut views = Vec::new();
        for (position, number) in boards.positions().iter().zip(1..) {
            let title = match position.is_won() {
                true if boards.positions().len() > MOST_IN_PLACE => continue,
                true => format!("{number}: won"),
                false if counts => format!("{number}: {} left", position.candidate_count()),
                false => format!("board {number}"),
            };
            let rows = position.clues().iter().skip(first);
            let rows = rows.map(|&clue| BoardRow::of(boards.puzzle(), clue)).collect();
            views.push(BoardView { title, rows });
        }
        self.prompt.show_boards(&views);
    }

    /// Names the candidates of each open board, or with `only_few` of those that have few.
    fn list_candidates(&mut self, boards: &Boards, only_few: bool) {
        for (position, number) in boards.positions().iter().zip(1..) {
            let is_wanted = !only_few || position.candidate_count() <= FEW;
            if is_wanted && !position.is_won() {
                let words: Vec<_> =
                    position.candidates().map(|word| boards.puzzle().spell(word)).collect();
                self.say(format!("Board {number}: {}", words.join(" ")));
            }
        }
    }
}

/// Why to play the guess, as a phrase.
fn explain(advice: &Advice, boards: &Boards) -> String {
    let mut reasons = Vec::new();
    if advice.is_sure {
        reasons.push("sure to win a board".to_owned());
    }
    reasons.push(if advice.proven { "proven best" } else { "by lookahead; not proven" }.to_owned());
    reasons.extend(advice.mean.map(|mean| format!("{mean:.3} guesses to go on average")));
    if let Some((rate, left)) = advice.win_rate.zip(boards.guesses_left())
        && rate < 1.0
        && !boards.is_lost()
    {
        reasons.push(format!(
            "{} to win within {}",
            percentage(rate),
            counted(left as usize, "guess")
        ));
    }
    reasons.join(", ")
}
