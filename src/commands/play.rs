//! `play`: a game in which the person guesses the program's word, alone or against a strategy.

use std::hash::{BuildHasher, RandomState};

use serde::Deserialize;

use super::hooks::Hooks;
use super::options::{EffortOptions, StrategyOptions};
use super::prompt::{Heard, Prompt, Speech, Talk};
use super::review::{ReviewResult, Sequel, judge};
use super::setup::Setup;
use crate::games::Phrases;
use crate::input::pasted::ShareGrid;
use crate::session::{Ending, Guesser, Hint, Mark, Play, Player, Puzzles, Role, Stage};
use crate::sweep::Tuning;
use crate::wording::counted;
use crate::{Clue, Error, ErrorKind, Puzzle, Remark, ReplyKind, Result, WordId};

/// More open letters than this, as in Korean, would fill the screen and tell nothing.
pub(super) const MOST_LISTED: usize = 120;

/// What `play` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct PlayRequest {
    /// The word to find, or one for each board with commas between [default: one of the commoner answers, drawn by the seed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD"))]
    pub secret: Option<String>,

    /// Play head to head against a strategy, such as killer, random or optimal
    #[cfg_attr(feature = "cli", arg(long, value_name = "STRATEGY", hide_possible_values = true))]
    #[cfg_attr(feature = "cli", arg(value_parser = super::options::strategy_names()))]
    pub versus: Option<String>,

    /// Your own word, by which --versus scores its guesses. It has no say in them
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD", requires = "versus"))]
    pub my_word: Option<String>,

    /// Hide all help: no board, alphabet or hints
    #[cfg_attr(feature = "cli", arg(long))]
    pub bare: bool,

    /// Skip the review at the end
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_review: bool,

    /// The seed, and what tunes the opponent.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub tuning: StrategyOptions,
}

/// Plays one game at the `prompt`, and gives its review if there is one.
///
/// # Errors
/// If the request is malformed, or a search is interrupted.
pub fn run(
    setup: &Setup,
    request: &PlayRequest,
    hooks: &dyn Hooks,
    prompt: &mut dyn Prompt,
) -> Result<Option<ReviewResult>> {
    if let Some(count) = setup.boards() {
        return super::boards::play(setup, count, request, Talk { prompt, hooks }).map(|()| None);
    }
    if setup.is_absurdle() {
        return super::absurdle::play(setup, request, Talk { prompt, hooks }).map(|()| None);
    }
    let puzzles = setup.puzzles(setup.puzzle().mode())?;
    let play = request.set_up(&puzzles, hooks)?;
    prompt.show(Speech::Heading(puzzles.given().to_string()));
    let mut dialogue = Dialogue { play, talk: Talk { prompt, hooks } };
    let ending = dialogue.play_to_end()?;

    let player = &dialogue.play.player;
    if request.no_review || ending == Ending::Left || player.position().clues().is_empty() {
        return Ok(None);
    }
    dialogue.talk.say("");
    match judge(&puzzles, player.position(), Some(player.secret()), Sequel::None, hooks) {
        // The game was played, whether or not there is the memory to review it.
        Err(error) if error.kind() != ErrorKind::Interrupted => {
            hooks.remark(Remark::Warning(error.within("no review").message().clone()));
            Ok(None)
        }
        review => review.map(Some),
    }
}

impl PlayRequest {
    /// Other commands repeat themselves unless they are given a seed. A game does the opposite.
    pub(super) fn seed(&self) -> u64 {
        self.tuning.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }

    fn set_up<'p>(&self, puzzles: &'p Puzzles, hooks: &'p dyn Hooks) -> Result<Play<'p>> {
        let seed = self.seed();
        let tuning = Tuning { seed, ..self.tuning.tuning(&EffortOptions::default()) };
        let mut player = match &self.secret {
            Some(text) => Player::with_secret(puzzles, text)?,
            None => Player::with_drawn_secret(puzzles, seed),
        };
        if self.bare {
            player = player.bare();
        }
        let guesser = |name: &String| Guesser::new(puzzles, Role::Opponent, name.parse()?, &tuning);
        let mut opponent = self.versus.as_ref().map(guesser).transpose()?;
        if let Some(flag) = hooks.interrupt() {
            player = player.interrupt(flag);
            opponent = opponent.map(|opponent| opponent.interrupt(flag));
        }
        let mut play = Play::new(player, opponent);
        if let Some(text) = &self.my_word {
            let word = puzzles.given().word(text);
            play.tell_word(word.map_err(|error| error.within_option("my-word", None))?)?;
        }
        Ok(play)
    }
}

/// A game whose guesses, replies and commands come in lines.
struct Dialogue<'p, 't> {
    play: Play<'p>,
    talk: Talk<'t>,
}

impl<'p> Dialogue<'p, '_> {
    fn play_to_end(&mut self) -> Result<Ending> {
        self.greet();
        loop {
            let line = match (self.play.stage(), &mut self.play.opponent) {
                (Stage::Over(ending), _) => {
                    self.close(ending);
                    return Ok(ending);
                }
                (Stage::OpponentsTurn, Some(opponent)) if opponent.asked().is_none() => {
                    self.talk.guess(opponent)?;
                    if let Some(clue) = self.play.score_opponent()? {
                        self.talk.say(format!("That gets {}.", clue.reply.spell()));
                        self.show_sheet();
                    }
                    continue;
                }
                (Stage::OpponentsTurn, Some(opponent)) => self.talk.ask_for_reply(opponent)?,
                _ => self.ask_for_guess()?,
            };
            let Some(line) = line else {
                self.play.leave();
                continue;
            };
            let before = self.their_clues();
            match self.hear(&line) {
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                heard => heard.unwrap_or_else(|reason| self.talk.refuse(reason)),
            }
            if self.their_clues() != before {
                self.show_sheet();
            }
        }
    }

    fn greet(&mut self) {
        let puzzle = self.puzzle();
        let length = puzzle.word_length();
        self.talk.state_house_rules(puzzle);
        let hint = if self.play.player.is_bare() { "" } else { "hint, " };
        let Phrases { word, letter, how_to_read, .. } = puzzle.game().rule().phrases;
        self.talk.say(format!(
            "Guess my {word} of {length} {letter}s. Also: {hint}give up, help, quit."
        ));
        // Tiles and jots explain themselves, but two counts do not.
        if puzzle.game().reply_kind() == ReplyKind::Pegs {
            self.talk.say(how_to_read);
        }
        if self.play.knows_players_word() {
            self.talk.say("I will guess yours in turn, and score my own guesses without peeking.");
        } else if self.play.opponent.is_some() {
            self.talk.say("Think of one yourself, and I will guess it in turn.");
            self.talk.say(puzzle.game().rule().phrases.how_to_reply);
            self.talk
                .say("Or type \"mine WORD\", and I will score my own guesses without peeking.");
        }
    }

    fn ask_for_guess(&mut self) -> Result<Option<String>> {
        let turn = self.play.player.position().clues().len() + 1;
        let of_cap = self.puzzle().max_guesses().map_or(String::new(), |cap| format!(" of {cap}"));
        self.talk.prompt.ask(&format!("guess {turn}{of_cap}> "))
    }

    /// Takes a line on either side's turn. An error is the reason to refuse it.
    fn hear(&mut self, line: &str) -> Result<()> {
        let is_mine = |command: &str| command.trim_start_matches('/').eq_ignore_ascii_case("mine");
        let told = line.split_once(' ').filter(|(command, _)| is_mine(command));
        match (self.play.stage(), &mut self.play.opponent, told) {
            (_, Some(_), Some((_, word))) => self.hear_word(word)?,
            (Stage::OpponentsTurn, ..) if gives_up(line) => self.play.give_up(),
            (Stage::OpponentsTurn, Some(opponent), None) => {
                if self.talk.hear_reply(opponent, line) == Heard::Quit {
                    self.play.leave();
                }
            }
            _ => self.hear_player(line)?,
        }
        Ok(())
    }

    fn puzzle(&self) -> &'p Puzzle {
        self.play.player.position().puzzle()
    }

    fn hear_player(&mut self, line: &str) -> Result<()> {
        // A word of the list is always a guess, even if it is "hint"; "/hint" never is.
        let not_a_word = match self.puzzle().played(line) {
            Ok(word) => return self.guess(word),
            Err(error) => error,
        };
        let command = line.trim_start_matches('/');
        let (command, rest) = command.split_once(' ').unwrap_or((command, ""));
        match (command.to_lowercase().as_str(), rest) {
            ("quit" | "exit" | "q", "") => self.play.leave(),
            _ if gives_up(line) => self.play.give_up(),
            ("help" | "?", "") => self.talk.say(self.help()),
            ("hint" | "show" | "deduce" | "in" | "out" | "open", _)
                if self.play.player.is_bare() =>
            {
                return Err(Error::bad_options("--bare hides all help"));
            }
            ("hint", "") => self.hint()?,
            ("show", "") if self.play.opponent.is_some() => {
                self.show_sheet();
                self.show(self.play.player.position().clues().len());
            }
            ("show", "") => self.show(0),
            ("deduce", "") => self.deduce()?,
            ("in", letters) => self.mark(letters, Mark::In)?,
            ("out", letters) => self.mark(letters, Mark::Out)?,
            ("open", letters) => self.mark(letters, Mark::Open)?,
            _ => return Err(not_a_word),
        }
        Ok(())
    }

    fn guess(&mut self, word: WordId) -> Result<()> {
        let turn = self.play.player.position().clues().len();
        let reply = self.play.guess(word)?.reply;
        // Against an opponent, the sheet repeats the rows.
        let repeats = self.talk.prompt.is_screen()
            && !self.play.player.is_bare()
            && self.play.opponent.is_none();
        self.show(if repeats { 0 } else { turn });
        let puzzle = self.puzzle();
        if reply.is_win() {
            if self.play.opponent.is_some() {
                self.talk
                    .say(format!("That is my {}. I have one guess left to draw.", puzzle.noun()));
            }
        } else if puzzle.game().reply_kind() == ReplyKind::Count
            && reply.shared_letters() == puzzle.word_length()
        {
            self.talk.say("The right letters, in another order.");
        }
        Ok(())
    }

    /// Shows the rows from `first` on, and the alphabet while it is of use.
    fn show(&mut self, first: usize) {
        let player = &self.play.player;
        for &clue in &player.position().clues()[first..] {
            self.talk.prompt.show(Speech::Row(player.paper().row(clue)));
        }
        if player.is_bare() || player.is_done() {
            return;
        }
        let mut groups = Vec::new();
        for (name, mark) in [("in", Mark::In), ("out", Mark::Out), ("open", Mark::Open)] {
            let letters: Vec<_> = player.paper().letters(mark).collect();
            if (1..=MOST_LISTED).contains(&letters.len()) {
                groups.push(format!("{name}: {}", letters.join(" ")));
            }
        }
        self.talk.say(groups.join("   "));
    }

    fn show_sheet(&mut self) {
        if !self.play.player.is_bare() && !self.play.player.position().clues().is_empty() {
            self.talk.prompt.show(Speech::Sheet(self.play.sheet()));
        }
    }

    /// Takes the person's own word.
    fn hear_word(&mut self, text: &str) -> Result<()> {
        let (puzzle, before) = (self.puzzle(), self.their_clues());
        self.play.tell_word(puzzle.word(text)?)?;
        for (old, new) in before.iter().zip(self.their_clues()).filter(|(old, new)| *old != new) {
            let (guess, old, new) = (puzzle.spell(old.guess), old.reply.spell(), new.reply.spell());
            self.talk.say(format!("Then {guess} gets {new}, not {old}."));
        }
        self.talk.say("I will score my own guesses by that.");
        Ok(())
    }

    /// The opponent's clues so far.
    fn their_clues(&self) -> Vec<Clue> {
        self.play.opponent.as_ref().map_or(Vec::new(), |opponent| opponent.clues().to_vec())
    }

    fn mark(&mut self, typed: &str, mark: Mark) -> Result<()> {
        self.play.player.mark(typed, mark)?;
        self.show(0);
        Ok(())
    }

    fn deduce(&mut self) -> Result<()> {
        let changed = self.play.player.deduce()?;
        if changed.is_empty() {
            self.talk.say("The replies settle no more letters yet.");
            return Ok(());
        }
        for (letter, _) in changed.into_iter().filter(|&(_, old)| old != Mark::Open) {
            self.talk.say(format!("Your mark on {letter} went against the replies."));
        }
        self.show(0);
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let puzzle = self.puzzle();
        self.talk.hooks.begin("thinking");
        match self.play.player.hint() {
            Ok(Hint::Letter(letter)) => {
                let left = counted(self.play.player.position().candidate_count(), puzzle.noun());
                let kind = puzzle.game().rule().phrases.letter;
                let letter = letter
                    .map_or(String::new(), |letter| format!(" Mine has the {kind} {letter}."));
                self.talk.say(format!("{left} left.{letter} Another hint names the best guess."));
            }
            Ok(Hint::Guess(advice)) => {
                let why = advice.explain(self.play.player.position());
                self.talk.say(format!("Try {} ({why}).", puzzle.spell(advice.best().guess)));
                self.talk.say(format!("Another hint lists the {}s left.", puzzle.noun()));
            }
            Ok(Hint::Candidates(words)) => self.talk.list(puzzle, words),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => {
                let excuse = error.within("I cannot search for the best guess");
                self.talk.prompt.show(Speech::Text(excuse.message().clone()));
            }
        }
        Ok(())
    }

    fn help(&self) -> String {
        let Phrases { word, letter, how_to_read, .. } = self.puzzle().game().rule().phrases;
        let mut text = format!("Type a {word}. {how_to_read}");
        if !self.play.player.is_bare() {
            text += &format!(
                "
  hint         a {letter}; then the best guess; then the {word}s left
  in LETTERS   mark {letter}s as in the {word}; out and open work the same way
  deduce       mark the {letter}s that the replies settle
  show         the guesses so far, and the alphabet"
            );
        }
        if self.play.opponent.is_some() {
            text += &format!(
                "
  mine WORD    name your {word}, and I score my own guesses"
            );
        }
        text + &format!(
            "
  give up      see the {word}
  quit         leave
If a command is also a {word}, put / before it."
        )
    }

    fn close(&mut self, ending: Ending) {
        let position = self.play.player.position();
        let word = self.puzzle().spell(self.play.player.secret());
        let (guesses, noun) = (counted(position.clues().len(), "guess"), self.puzzle().noun());
        self.talk.say(match ending {
            Ending::Won => format!("You win in {guesses}."),
            Ending::Drawn => format!("A draw: we each took {guesses}."),
            Ending::Lost => format!("I win in {guesses}. My {noun} was {word}."),
            Ending::OutOfGuesses => format!("Out of guesses. My {noun} was {word}."),
            Ending::GaveUp => format!("My {noun} was {word}."),
            Ending::Left => return,
        });
        let replies: Vec<_> = position.clues().iter().map(|clue| clue.reply).collect();
        let used = if position.is_won() { replies.len().to_string() } else { "X".to_owned() };
        if let Some(grid) = ShareGrid::of(self.puzzle(), &replies, &used) {
            self.talk.say(format!("\n{grid}"));
        }
    }
}

pub(super) fn gives_up(line: &str) -> bool {
    matches!(line.trim_start_matches('/').to_lowercase().as_str(), "give up" | "giveup")
}
