//! A guesser's side of a dialogue, as an assistant or as an opponent.

use super::dialogue::Need;
use super::script::{Script, Speech};
use crate::session::guesser::{Fit, Guesser, Role};
use crate::session::house_rules::house_rules;
use crate::session::pick::{Alternative, Pick, spell_mean};
use crate::session::row::Row;
use crate::{Clue, Position, Puzzle, Result};

/// Up to this many candidates are listed unasked. They fit on a line.
const FEW: usize = 10;

/// Whether the person stays after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heard {
    Stay,
    Quit,
}

/// What a guesser needs that has yet to find the word.
pub(super) fn need(guesser: &Guesser) -> Need {
    match guesser.asked() {
        Some(word) => Need::Line(format!("reply to {}> ", guesser.puzzles().given().spell(word))),
        None => Need::Thought(guesser.wait()),
    }
}

/// Makes a guess. An opponent keeps its reasons to itself.
pub(super) fn think(guesser: &mut Guesser, script: &mut Script) -> Result<()> {
    let pick = guesser.suggest()?;
    match (guesser.role(), guesser.position()) {
        (Role::Assistant, Some(position)) => explain(position, &pick, script),
        _ => script.say(format!("I guess {}.", guesser.puzzles().given().spell(pick.guess))),
    }
    Ok(())
}

fn explain(position: &Position, pick: &Pick, script: &mut Script) {
    let puzzle = position.puzzle();
    script.say("");
    if position.guesses_left() == Some(0) {
        script.say("The guesses have run out, but we can go on.");
    }
    match position.candidate_count() {
        ..=FEW => script.list(puzzle, position.candidates()),
        count => script.say(format!("{count} words left.")),
    }
    let turn = position.clues().len() + 1;
    script.say(format!("Guess {turn}: {} ({})", puzzle.spell(pick.guess), pick.reason));

    let runners_up = pick.runners_up.iter().map(|&(word, mean)| match mean {
        Some(mean) => format!("{} {}", puzzle.spell(word), spell_mean(mean)),
        None => puzzle.spell(word).to_owned(),
    });
    if !pick.runners_up.is_empty() {
        script.say(format!("Runners-up: {}", runners_up.collect::<Vec<_>>().join(", ")));
    }
    if let Some(Alternative { guess, cost }) = pick.familiar {
        let cost = match cost.value {
            0.0 if cost.exact => "is just as good".to_owned(),
            _ => format!("takes {} guesses more on average", spell_mean(cost)),
        };
        script.say(format!("A commoner word: {} {cost}.", puzzle.spell(guess)));
    }
}

pub(super) fn hear(guesser: &mut Guesser, line: &str, script: &mut Script) -> Heard {
    match line.to_lowercase().trim_start_matches('/') {
        "quit" | "exit" | "q" => return Heard::Quit,
        "help" | "?" => script.say(help(guesser)),
        "words" => match guesser.position() {
            Some(position) => script.list(position.puzzle(), position.candidates()),
            None => script.say("No word fits."),
        },
        "undo" => match guesser.undo() {
            Some(_) => {
                script.say("Undone.");
                report_fit(guesser, script);
            }
            None => script.say("There is nothing to undo."),
        },
        _ => {
            if let Err(reason) = hear_clues(guesser, line, script) {
                script.refuse(&reason);
            }
        }
    }
    Heard::Stay
}

/// Takes a reply, or clues that name their guesses. A word alone is the one to be replied to.
fn hear_clues(guesser: &mut Guesser, line: &str, script: &mut Script) -> Result<()> {
    let puzzle = guesser.puzzles().given();
    let reply = guesser.asked().map(|asked| puzzle.clue(asked, line));
    let clues = match (reply, puzzle.word(line)) {
        (Some(Ok(clue)), _) => vec![clue],
        (_, Ok(word)) => return guesser.ask_about(word),
        (Some(Err(error)), _) | (None, Err(error)) => {
            parse_named_clues(puzzle, line).unwrap_or(Err(error))?
        }
    };
    guesser.take(&clues)?;
    acknowledge(guesser, &clues, script);
    Ok(())
}

/// The clues on a line that names its guesses: `crane BBYBG`, or any number of `crane=BBYBG`.
/// `None` if it looks like a reply alone.
fn parse_named_clues(puzzle: &Puzzle, line: &str) -> Option<Result<Vec<Clue>>> {
    if let Some((word, reply)) = line.split_once(char::is_whitespace)
        && let Ok(guess) = puzzle.word(word)
    {
        let reply = reply.trim_start_matches(['=', ':', ' ']);
        return Some(puzzle.clue(guess, reply).map(|clue| vec![clue]));
    }
    let is_chain = line.split_once('.').is_some_and(|(word, _)| puzzle.word(word).is_ok());
    (is_chain || line.contains(['=', ':'])).then(|| {
        let clues = line.split_whitespace().map(|clue| puzzle.parse_clues(clue));
        Ok(clues.collect::<Result<Vec<_>>>()?.concat())
    })
}

/// Shows clues that have just been taken, and what is amiss after them.
pub(super) fn acknowledge(guesser: &Guesser, clues: &[Clue], script: &mut Script) {
    if guesser.role() == Role::Assistant {
        for clue in clues {
            script.push(Speech::Row(Row::of(guesser.puzzles().given(), *clue)));
        }
    }
    report_fit(guesser, script);
}

/// Says so if nothing fits, or if the word has just turned out to be outside the answers.
fn report_fit(guesser: &Guesser, script: &mut Script) {
    let puzzles = guesser.puzzles();
    let corrections = || guesser.puzzle_to_correct().describe_corrections(guesser.clues());
    match guesser.fit() {
        Fit::Answers | Fit::StillWide => {}
        Fit::Nothing => {
            script.say(format!("No word fits these replies. {}", corrections()));
            script.say("Type a clue again as it should be, or undo.");
        }
        Fit::Widened if guesser.is_found() => script.say("That word is outside the answer list."),
        Fit::Widened => {
            let Some(position) = guesser.position() else { return };
            let Some(wider) = puzzles.step(position).wider_list() else { return };
            script
                .say(format!("None of the words so far fits, but others do: widening to {wider}."));
            if puzzles.suggests_slip(position) {
                script.say(format!("Or was it a slip? {}", corrections()));
                script.say("If so, type that clue again as it should be.");
            }
        }
    }
}

/// Says which of its many house rules Jotto is played by.
pub(super) fn state_rules(puzzle: &Puzzle, script: &mut Script) {
    if let Some(rules) = house_rules(puzzle) {
        script.say(format!("House rules: {rules}"));
    }
}

/// How to type a reply, in a sentence.
pub(super) fn how_to_reply(guesser: &Guesser) -> &'static str {
    guesser.puzzles().given().game().rule().phrases.how_to_reply
}

fn help(guesser: &Guesser) -> String {
    let another = match guesser.role() {
        Role::Assistant => "the reply to another word, or ",
        Role::Opponent => "",
    };
    format!(
        "{}
  WORD=REPLY  {another}a correction of an earlier reply
  undo        take back the last reply
  words       list the words that still fit
  quit        leave",
        how_to_reply(guesser)
    )
}
