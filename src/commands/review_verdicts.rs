//! What a review says of each turn, in a player's words.

use crate::review::{Estimate, Turn};
use crate::wording::percentage;
use crate::{Puzzle, WordId};

/// Sentences on the guess, and on its reply.
pub fn verdict(puzzle: &Puzzle, turn: &Turn) -> String {
    let choice = on_risk(puzzle, turn).or_else(|| on_loss(puzzle, turn));
    choice.into_iter().chain(on_luck(turn)).collect::<Vec<_>>().join(" ")
}

/// The verdict on a guess that lowered the chance of winning.
fn on_risk(puzzle: &Puzzle, turn: &Turn) -> Option<String> {
    let (safest, played) = (capitals(puzzle, turn.safest?), capitals(puzzle, turn.clue.guess));
    let (chance, best) = (as_percentage(turn.chance), as_percentage(turn.chance + turn.risk));
    let safe_play = if turn.gives_up_win {
        format!("{safest} would have kept a sure win.")
    } else {
        format!("{safest} would have given a chance of {best}.")
    };
    Some(format!("{safe_play} After {played}, the best chance of winning was {chance}."))
}

/// The same for the summary of a game, in which that was the guess with this `number`.
pub fn risk_in_summary(puzzle: &Puzzle, number: usize, turn: &Turn) -> Option<String> {
    let (safest, played) = (puzzle.spell(turn.safest?), puzzle.spell(turn.clue.guess));
    let (chance, best) = (as_percentage(turn.chance), as_percentage(turn.chance + turn.risk));
    let fault = if turn.gives_up_win {
        format!(
            "gave up a sure win, which {safest} would have kept. After it, the best chance was {chance}"
        )
    } else {
        format!("left a chance of {chance}, where {safest} would have left {best}")
    };
    Some(format!("Guess {number}, {played}, {fault}."))
}

/// A chance that is not proven is that of some play that was found, so the best may be higher.
fn as_percentage(chance: Estimate) -> String {
    format!("{}{}", if chance.exact { "" } else { "at least " }, percentage(chance.value))
}

/// The verdict on a guess that took no risk.
fn on_loss(puzzle: &Puzzle, turn: &Turn) -> Option<String> {
    let (loss, best) = (turn.loss?, capitals(puzzle, turn.best?));
    Some(match loss.value > 0.0 {
        true => format!("{best} was better, by {loss:.3} guesses on average."),
        false if turn.exact => "No guess was better.".to_owned(),
        false => "No better guess was found.".to_owned(),
    })
}

/// The verdict on a reply, unless luck had no part in it.
fn on_luck(turn: &Turn) -> Option<String> {
    let luck = turn.luck.filter(|luck| luck.value.abs() >= 0.0005)?;
    let size = Estimate { value: luck.value.abs(), ..luck };
    let (kind, verb) = if luck.value > 0.0 { ("Lucky", "saved") } else { ("Unlucky", "cost") };
    Some(format!("{kind}: this result {verb} {size:.3} guesses, compared with an average one."))
}

fn capitals(puzzle: &Puzzle, word: WordId) -> String {
    puzzle.tiling().capital(puzzle.spell(word))
}
