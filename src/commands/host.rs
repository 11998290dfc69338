//! A game at a prompt against a host that does not have just one secret: several boards, or Absurdle.

use super::options::refuse_together;
use super::play::{MOST_LISTED, PlayRequest, gives_up};
use super::prompt::{Speech, Talk};
use super::setup::Setup;
use crate::wording::counted;
use crate::{Error, ErrorKind, Puzzle, Result, WordId};

pub(super) trait Host {
    /// What the person is to do.
    fn greeting(&self) -> String;

    /// The guesses so far.
    fn guesses(&self) -> Vec<WordId>;

    /// Answers a guess, and shows the last row or all of them. An error is the reason to refuse it.
    fn guess(&mut self, guess: WordId, shows_all: bool, talk: &mut Talk) -> Result<()>;

    /// If the game is over, whether it is won.
    fn has_ended(&self) -> Option<bool>;

    /// Names the best guess.
    fn hint(&self, talk: &mut Talk) -> Result<()>;

    fn list_candidates(&self, talk: &mut Talk);

    /// What to say of the secret when the game is not won.
    fn reveal(&self) -> String;
}

/// Plays one game to its end, or until the person leaves.
pub(super) fn play(
    setup: &Setup,
    request: &PlayRequest,
    host: &mut dyn Host,
    mut talk: Talk,
) -> Result<()> {
    let (puzzle, has_help) = (setup.puzzle(), !request.bare);
    let variant = if setup.boards().is_some() { "boards" } else { "game=absurdle" };
    refuse_together((variant, true), &[("versus", request.versus.is_some())])?;
    talk.prompt.show(Speech::Heading(setup.summary().to_string()));
    talk.say(host.greeting());
    talk.say(format!("Also: {}give up, help, quit.", if has_help { "hint, " } else { "" }));

    let of_cap = puzzle.max_guesses().map_or(String::new(), |cap| format!(" of {cap}"));
    let mut has_had_hint = false;
    while host.has_ended().is_none() {
        let prompt = format!("guess {}{of_cap}> ", host.guesses().len() + 1);
        let Some(line) = talk.prompt.ask(&prompt)? else { return Ok(()) };
        // A word of the list is always a guess, even if it is "hint"; "/hint" never is.
        let heard = match (puzzle.played(&line), line.to_lowercase().trim_start_matches('/')) {
            (Ok(word), _) => {
                let shows_all = has_help && talk.prompt.is_screen();
                host.guess(word, shows_all, &mut talk).map(|()| {
                    has_had_hint = false;
                    if has_help && host.has_ended().is_none() {
                        name_unplayed(puzzle, &host.guesses(), &mut talk);
                    }
                })
            }
            (_, "quit" | "exit" | "q") => return Ok(()),
            _ if gives_up(&line) => {
                talk.say(host.reveal());
                return Ok(());
            }
            (_, "help" | "?") => {
                talk.say(help(puzzle, has_help));
                Ok(())
            }
            (_, "hint") if !has_help => Err(Error::bad_options("--bare hides all help")),
            (_, "hint") if std::mem::replace(&mut has_had_hint, true) => {
                host.list_candidates(&mut talk);
                Ok(())
            }
            (_, "hint") => {
                talk.hooks.begin("thinking");
                host.hint(&mut talk).map(|()| talk.say("Another hint lists the words left."))
            }
            (Err(not_a_word), _) => Err(not_a_word),
        };
        match heard {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            heard => heard.unwrap_or_else(|reason| talk.refuse(reason)),
        }
    }
    talk.say(match host.has_ended() {
        Some(true) => format!("You win in {}.", counted(host.guesses().len(), "guess")),
        _ => format!("You lose. {}", host.reveal()),
    });
    Ok(())
}

fn name_unplayed(puzzle: &Puzzle, guesses: &[WordId], talk: &mut Talk) {
    let is_new =
        |&letter: &_| guesses.iter().all(|&guess| puzzle.letters(guess).copies(letter) == 0);
    let capital = |letter| puzzle.tiling().capital(&puzzle.alphabet().name(letter));
    let letters: Vec<_> = puzzle.alphabet().letters().filter(is_new).map(capital).collect();
    if (1..=MOST_LISTED).contains(&letters.len()) {
        talk.say(format!("not played: {}", letters.join(" ")));
    }
}

fn help(puzzle: &Puzzle, has_hints: bool) -> String {
    let hint = if has_hints { "\n  hint      the best guess; then the words left" } else { "" };
    format!(
        "Type a word. {}{hint}
  give up   end the game
  quit      leave
If a command is also a word, put / before it.",
        puzzle.game().rule().phrases.how_to_read
    )
}
