//! A game against the program, at a prompt.

use super::dialogue::{Dialogue, Need};
use super::replies::{self, Heard};
use super::script::{Script, Speech};
use crate::input::pasted::ShareGrid;
use crate::session::paper::Mark;
use crate::session::play::{Ending, Play, Stage};
use crate::session::player::Hint;
use crate::wording::counted;
use crate::{Clue, ErrorKind, Puzzle, Result, WordId};

/// A [`Play`] whose guesses, replies and commands come in lines.
pub struct PlayDialogue<'p> {
    play: Play<'p>,
    script: Script,
    repeats_rows: bool,
    is_hint_due: bool,
}

impl<'p> PlayDialogue<'p> {
    /// Begins by saying what to do.
    pub fn new(play: Play<'p>) -> Self {
        let mut script = Script::default();
        let length = play.player.position().puzzle().word_length();
        replies::state_rules(play.player.position().puzzle(), &mut script);
        let hint = if play.player.is_bare() { "" } else { "hint, " };
        script.say(format!("Guess my word of {length} letters. Also: {hint}give up, help, quit."));
        if play.knows_players_word() {
            script.say("I will guess yours in turn, and score my own guesses without peeking.");
        } else if let Some(opponent) = &play.opponent {
            script.say("Think of one yourself, and I will guess it in turn.");
            script.say(replies::how_to_reply(opponent));
            script.say("Or type \"mine WORD\", and I will score my own guesses without peeking.");
        }
        Self { play, script, repeats_rows: false, is_hint_due: false }
    }

    /// Whether each guess shows the earlier rows again. A transcript has them already; on a screen,
    /// they are best seen together.
    #[must_use]
    pub fn repeat_rows(self, repeats_rows: bool) -> Self {
        Self { repeats_rows, ..self }
    }

    /// The game.
    pub fn play(&self) -> &Play<'p> {
        &self.play
    }

    fn puzzle(&self) -> &'p Puzzle {
        self.play.player.position().puzzle()
    }

    fn hear_player(&mut self, line: &str) -> Result<()> {
        // A word of the list is always a guess, even if it is "hint"; "/hint" never is.
        let not_a_word = match self.puzzle().word(line) {
            Ok(word) => return self.guess(word),
            Err(error) => error,
        };
        let command = line.trim_start_matches('/');
        let (command, rest) = command.split_once(' ').unwrap_or((command, ""));
        match (command.to_lowercase().as_str(), rest) {
            ("quit" | "exit" | "q", "") => self.play.leave(),
            _ if gives_up(line) => self.play.give_up(),
            ("help" | "?", "") => self.script.say(self.help()),
            ("hint" | "show" | "deduce" | "in" | "out" | "open", _)
                if self.play.player.is_bare() =>
            {
                self.script.push(Speech::HelpIsHidden);
            }
            ("hint", "") => self.is_hint_due = true,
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
        let repeats =
            self.repeats_rows && !self.play.player.is_bare() && self.play.opponent.is_none();
        self.show(if repeats { 0 } else { turn });
        let puzzle = self.puzzle();
        if reply.is_win() {
            if self.play.opponent.is_some() {
                self.script.say("That is my word. I have one guess left to draw.");
            }
        } else if puzzle.game().reply_kind() == crate::ReplyKind::Count
            && reply.shared_letters() == puzzle.word_length()
        {
            self.script.say("The right letters, in another order.");
        }
        Ok(())
    }

    /// Shows the rows from `first` on, and the alphabet while it is of use.
    fn show(&mut self, first: usize) {
        let player = &self.play.player;
        for &clue in &player.position().clues()[first..] {
            self.script.push(Speech::Row(player.paper().row(clue)));
        }
        if player.is_bare() || player.is_done() {
            return;
        }
        let mut groups = Vec::new();
        for (name, mark) in [("in", Mark::In), ("out", Mark::Out), ("open", Mark::Open)] {
            let letters: Vec<_> = player.paper().letters(mark).collect();
            if !letters.is_empty() {
                groups.push(format!("{name}: {}", letters.join(" ")));
            }
        }
        self.script.say(groups.join("   "));
    }

    fn show_sheet(&mut self) {
        if !self.play.player.is_bare() && !self.play.player.position().clues().is_empty() {
            self.script.push(Speech::Sheet(self.play.sheet()));
        }
    }

    /// Takes the person's own word.
    fn hear_word(&mut self, text: &str) -> Result<()> {
        let (puzzle, before) = (self.puzzle(), self.their_clues());
        self.play.tell_word(puzzle.word(text)?)?;
        for (old, new) in before.iter().zip(self.their_clues()).filter(|(old, new)| *old != new) {
            let (guess, old, new) = (puzzle.spell(old.guess), old.reply.spell(), new.reply.spell());
            self.script.say(format!("Then {guess} gets {new}, not {old}."));
        }
        self.script.say("I will score my own guesses by that.");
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
            self.script.say("The replies settle no more letters yet.");
            return Ok(());
        }
        for (letter, _) in changed.into_iter().filter(|&(_, old)| old != Mark::Open) {
            self.script.say(format!("Your mark on {letter} went against the replies."));
        }
        self.show(0);
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let puzzle = self.puzzle();
        match self.play.player.hint() {
            Ok(Hint::Letter(letter)) => {
                let left = counted(self.play.player.position().candidate_count(), "word");
                let letter = letter
                    .map_or(String::new(), |letter| format!(" Mine has the letter {letter}."));
                self.script.say(format!("{left} left.{letter} Another hint names the best guess."));
            }
            Ok(Hint::Guess(pick)) => {
                self.script.say(format!("Try {} ({}).", puzzle.spell(pick.guess), pick.reason));
                self.script.say("Another hint lists the words left.");
            }
            Ok(Hint::Candidates(words)) => self.script.list(puzzle, words),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => {
                let excuse = error.within("I cannot search for the best guess");
                self.script.push(Speech::Text(excuse.message().clone()));
            }
        }
        self.is_hint_due = false;
        Ok(())
    }

    fn help(&self) -> String {
        let replies = self.puzzle().game().rule().phrases.how_to_read;
        let aids = "
  hint         a letter; then the best guess; then the words left
  in LETTERS   mark letters as in the word; out and open work the same way
  deduce       mark the letters that the replies settle
  show         the guesses so far, and the alphabet";
        format!(
            "Type a word. {replies}{}{}
  give up      see the word
  quit         leave
If a command is also a word, put / before it.",
            if self.play.player.is_bare() { "" } else { aids },
            if self.play.opponent.is_some() {
                "\n  mine WORD    name your word, and I score my own guesses"
            } else {
                ""
            }
        )
    }

    fn close_if_over(&mut self) {
        let Stage::Over(ending) = self.play.stage() else { return };
        let position = self.play.player.position();
        let word = self.puzzle().spell(self.play.player.secret());
        let guesses = counted(position.clues().len(), "guess");
        self.script.say(match ending {
            Ending::Won => format!("You win in {guesses}."),
            Ending::Drawn => format!("A draw: we each took {guesses}."),
            Ending::Lost => format!("I win in {guesses}. My word was {word}."),
            Ending::OutOfGuesses => format!("Out of guesses. My word was {word}."),
            Ending::GaveUp => format!("My word was {word}."),
            Ending::Left => return,
        });
        if let Some(grid) = ShareGrid::of(position) {
            self.script.say(format!("\n{grid}"));
        }
    }
}

impl Dialogue for PlayDialogue<'_> {
    fn take_speech(&mut self) -> Vec<Speech> {
        self.script.take()
    }

    fn need(&self) -> Need {
        match (self.play.stage(), &self.play.opponent) {
            (Stage::Over(_), _) => Need::Nothing,
            (Stage::OpponentsTurn, Some(opponent)) => replies::need(opponent),
            _ if self.is_hint_due => Need::Thought(self.play.player.hint_wait()),
            _ => {
                let turn = self.play.player.position().clues().len() + 1;
                Need::Line(match self.puzzle().max_guesses() {
                    Some(cap) => format!("guess {turn} of {cap}> "),
                    None => format!("guess {turn}> "),
                })
            }
        }
    }

    fn hear(&mut self, line: &str) {
        let before = self.their_clues();
        let told = line
            .split_once(' ')
            .filter(|(command, _)| command.trim_start_matches('/').eq_ignore_ascii_case("mine"));
        match (self.play.stage(), &mut self.play.opponent, told) {
            (Stage::Over(_), ..) => return,
            (_, Some(_), Some((_, word))) => {
                if let Err(reason) = self.hear_word(word) {
                    self.script.refuse(&reason);
                }
            }
            (Stage::OpponentsTurn, ..) if gives_up(line) => self.play.give_up(),
            (Stage::OpponentsTurn, Some(opponent), None) => {
                if replies::hear(opponent, line, &mut self.script) == Heard::Quit {
                    self.play.leave();
                }
            }
            _ => {
                if let Err(reason) = self.hear_player(line) {
                    self.script.refuse(&reason);
                }
            }
        }
        if self.their_clues() != before {
            self.show_sheet();
        }
        self.close_if_over();
    }

    fn think(&mut self) -> Result<()> {
        match (self.play.stage(), &mut self.play.opponent) {
            (Stage::OpponentsTurn, Some(opponent)) => replies::think(opponent, &mut self.script)?,
            _ => return self.hint(),
        }
        if let Some(clue) = self.play.score_opponent()? {
            self.script.say(format!("That gets {}.", clue.reply.spell()));
            self.show_sheet();
            self.close_if_over();
        }
        Ok(())
    }

    fn leave(&mut self) {
        self.play.leave();
        self.close_if_over();
    }
}

fn gives_up(line: &str) -> bool {
    matches!(line.trim_start_matches('/').to_lowercase().as_str(), "give up" | "giveup")
}
