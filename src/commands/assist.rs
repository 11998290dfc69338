//! `assist`: help with a game that is being played elsewhere.

use serde::Deserialize;

use super::hooks::Hooks;
use super::options::{ClueOptions, EffortOptions, StrategyOptions};
use super::prompt::{Heard, Prompt, Speech, Talk};
use super::setup::{Setup, words_of};
use crate::Result;
use crate::puzzle::PuzzleSummary;
use crate::session::{Guesser, Role};
use crate::sweep::StrategyName;
use crate::wording::counted;

/// What `assist` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct AssistRequest {
    /// The game so far.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: ClueOptions,

    /// Who picks the guesses. optimal searches briefly, and says if its guess is proven best
    /// [default: optimal]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[cfg_attr(feature = "cli", arg(value_parser = super::options::strategy_names()))]
    pub strategy: Option<String>,

    /// Words to play first, in turn, while they are legal and several candidates are left
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD,...", value_delimiter = ','))]
    pub opening: Vec<String>,

    /// What tunes the strategy.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub tuning: StrategyOptions,
}

/// Suggests guesses at the `prompt` and takes their replies, until the word is found or the person
/// leaves.
///
/// # Errors
/// If the request is malformed, or a search fails or is interrupted.
pub fn run(
    setup: &Setup,
    request: &AssistRequest,
    hooks: &dyn Hooks,
    prompt: &mut dyn Prompt,
) -> Result<()> {
    let mut talk = Talk { prompt, hooks };
    if let Some(count) = setup.boards() {
        return super::boards::assist(setup, count, request, talk);
    }
    let written = request.game.written();
    let puzzles = setup.puzzles(written.mode(setup.puzzle().mode()))?;
    let puzzle = puzzles.given();
    let clues = written.clues(puzzle, None)?;
    let strategy = request.strategy.as_deref().unwrap_or("optimal").parse()?;
    // Absurdle has a search of its own, so its guesser gets a strategy that starts no other.
    let seeks_line = setup.is_absurdle() && strategy == StrategyName::Optimal;
    let strategy = if seeks_line { StrategyName::Minimax } else { strategy };
    let tuning = request.tuning.tuning(&EffortOptions::default());
    let mut guesser = Guesser::new(&puzzles, Role::Assistant, strategy, &tuning)?
        .opening(words_of("opening", &request.opening, puzzle)?);
    if let Some(flag) = hooks.interrupt() {
        guesser = guesser.interrupt(flag);
    }

    talk.prompt.show(Speech::Heading(
        PuzzleSummary { mode: puzzle.mode().name(), ..setup.summary() }.to_string(),
    ));
    talk.state_house_rules(puzzle);
    talk.say(puzzle.game().rule().phrases.how_to_reply);
    let (noun, capitals) = (puzzle.noun(), puzzle.noun().to_uppercase());
    talk.say(format!(
        "If you play another {noun}, type {capitals}=REPLY. Also: undo, words, help, quit."
    ));
    guesser.resume(&clues)?;
    talk.acknowledge(&guesser, &clues);

    while !guesser.is_found() {
        match guesser.asked() {
            None if seeks_line && !guesser.is_in_opening() => {
                super::absurdle::suggest(setup, &mut guesser, &mut talk)?
            }
            None => talk.guess(&mut guesser)?,
            Some(_) => {}
        }
        let Some(line) = talk.ask_for_reply(&guesser)? else { return Ok(()) };
        if talk.hear_reply(&mut guesser, &line) == Heard::Quit {
            return Ok(());
        }
    }
    talk.say(format!("Solved in {}.", counted(guesser.clues().len(), "guess")));
    Ok(())
}
