//! A conversation at a prompt, and the part of it in which the program guesses. Both `assist` and
//! `play` have that part.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::hooks::Hooks;
use crate::input::pasted::WrittenGame;
use crate::review::{Advice, Estimate};
use crate::session::{BoardRow, Fit, Guesser, Role};
use crate::wording::counted;
use crate::{Clue, Error, Message, Position, Puzzle, Result, WordId};

/// Up to this many candidates are listed unasked. They fit on a line.
const FEW: usize = 10;

/// Where a person types lines, and reads what is said to them.
pub trait Prompt {
    /// Shows something.
    fn show(&mut self, speech: Speech);

    /// Shows several boards, side by side if it can.
    fn show_boards(&mut self, boards: &[BoardView]) {
        for BoardView { title, rows } in boards {
            self.show(Speech::Text(Message::new(title)));
            rows.iter().for_each(|row| self.show(Speech::Row(row.clone())));
        }
    }

    /// Waits for a line that is not blank, and trims it. `None` is the end of the input.
    ///
    /// # Errors
    /// If the input cannot be read.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;

    /// A way to show news from another thread while the next line is awaited, if there is one.
    fn news_printer(&mut self) -> Option<Box<dyn FnMut(String) + Send>> {
        None
    }

    /// Whether this is a screen, on which a game's rows are best seen together. A transcript
    /// already has the earlier ones.
    fn is_screen(&self) -> bool {
        false
    }
}

/// Something to show at a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Speech {
    /// The line that states the puzzle.
    Heading(String),
    /// Plain lines, which may need wrapping.
    Text(Message),
    /// A row of the board.
    Row(BoardRow),
    /// The score sheet: for each round, the person's row and any of the opponent's.
    Sheet(Vec<(BoardRow, Option<BoardRow>)>),
}

/// One of several boards, to show at a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardView {
    /// Its number, and how it stands.
    pub title: String,
    /// Its last few rows, or all of them.
    pub rows: Vec<BoardRow>,
}

/// Whether the person stays after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heard {
    Stay,
    Quit,
}

/// The program's end of a conversation.
pub(super) struct Talk<'a> {
    pub prompt: &'a mut dyn Prompt,
    pub hooks: &'a dyn Hooks,
}

impl Talk<'_> {
    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.prompt.show(Speech::Text(Message::new(text)));
    }

    /// Says why a line was not taken. The game goes on.
    pub(super) fn refuse(&mut self, reason: Error) {
        self.prompt.show(Speech::Text(reason.within("Not taken").message().clone()));
    }

    /// Names the words that are left.
    pub(super) fn list(&mut self, puzzle: &Puzzle, words: impl IntoIterator<Item = WordId>) {
        let words: Vec<_> = words.into_iter().map(|word| puzzle.spell(word)).collect();
        self.say(format!("{} left: {}", counted(words.len(), puzzle.noun()), words.join(" ")));
    }

    /// Names the candidates if they are few, and otherwise counts them.
    pub(super) fn say_what_is_left(&mut self, position: &Position) {
        match position.candidate_count() {
            ..=FEW => self.list(position.puzzle(), position.candidates()),
            count => self.say(format!("{count} {}s left.", position.puzzle().noun())),
        }
    }

    pub(super) fn state_house_rules(&mut self, puzzle: &Puzzle) {
        if let Some(rules) = puzzle.game().house_rules(puzzle.word_length()) {
            self.say(format!("House rules: {rules}"));
        }
        if let Some(codes) = puzzle.codes() {
            let letters = puzzle.alphabet().letters().map(|own| puzzle.alphabet().name(own));
            let colours = puzzle.tiling().capital(&letters.collect::<Vec<_>>().join(" "));
            let repeats = if codes.distinct { "None comes twice" } else { "Any may come again" };
            let letter = puzzle.game().rule().phrases.letter;
            self.say(format!("A code has {} {letter}s, from {colours}. {repeats}.", codes.length));
        }
    }

    /// Makes a guess. An opponent keeps its reasons to itself.
    pub(super) fn guess(&mut self, guesser: &mut Guesser) -> Result<()> {
        self.hooks.begin("thinking");
        let advice = guesser.suggest(&mut |_| {})?;
        let word = guesser.puzzles().given().spell(advice.best().guess);
        match (guesser.role(), guesser.position()) {
            (Role::Assistant, Some(position)) => self.explain(position, &advice),
            _ => self.say(format!("I guess {word}.")),
        }
        Ok(())
    }

    fn explain(&mut self, position: &Position, advice: &Advice) {
        let (puzzle, best) = (position.puzzle(), advice.best());
        self.say("");
        if position.guesses_left() == Some(0) {
            self.say("The guesses have run out, but we can go on.");
        }
        self.say_what_is_left(position);
        let (turn, why) = (position.clues().len() + 1, advice.explain(position));
        self.say(format!("Guess {turn}: {} ({why})", puzzle.spell(best.guess)));

        let runners_up = advice.suggestions[1..].iter().map(|other| match other.mean(position) {
            Some(mean) => format!("{} {mean:.3}", puzzle.spell(other.guess)),
            None => puzzle.spell(other.guess).to_owned(),
        });
        if advice.suggestions.len() > 1 {
            self.say(format!("Runners-up: {}", runners_up.collect::<Vec<_>>().join(", ")));
        }
        if let Some(familiar) = advice.familiar
            && let Some((own, least)) = familiar.mean(position).zip(best.mean(position))
        {
            let cost = own - least;
            let cost = match cost.value.max(0.0) {
                0.0 if cost.exact => "is just as good".to_owned(),
                value => format!("takes {:.3} guesses more on average", Estimate { value, ..cost }),
            };
            self.say(format!("A commoner word: {} {cost}.", puzzle.spell(familiar.guess)));
        }
    }

    /// Asks for the reply to the guesser's word. If that was only a quick pick, the search for the
    /// best opener goes on until the line comes.
    pub(super) fn ask_for_reply(&mut self, guesser: &Guesser) -> Result<Option<String>> {
        let word = guesser.asked().map_or("", |word| guesser.puzzles().given().spell(word));
        let prompt = format!("reply to {word}> ");
        let coach = guesser.coach_to_ponder().filter(|_| guesser.role() == Role::Assistant);
        let Some(coach) = coach else { return self.prompt.ask(&prompt) };

        let mut printer = self.prompt.news_printer().unwrap_or_else(|| Box::new(drop));
        let has_line = AtomicBool::new(false);
        thread::scope(|scope| {
            // If the thread cannot be started, or its search fails, the quick pick just stands.
            let ponder = || coach.interrupt(&has_line).ponder(&mut printer);
            let _ = thread::Builder::new().spawn_scoped(scope, ponder);
            let line = self.prompt.ask(&prompt);
            has_line.store(true, Relaxed);
            line
        })
    }

    /// Takes a line that was typed for the guesser: a reply, a correction or a command.
    pub(super) fn hear_reply(&mut self, guesser: &mut Guesser, line: &str) -> Heard {
        match line.to_lowercase().trim_start_matches('/') {
            "quit" | "exit" | "q" => return Heard::Quit,
            "help" | "?" => self.say(help(guesser)),
            "words" => match guesser.position() {
                Some(position) => self.list(position.puzzle(), position.candidates()),
                None => self.say(format!("No {} fits.", guesser.puzzles().given().noun())),
            },
            "undo" => match guesser.undo() {
                Some(_) => {
                    self.say("Undone.");
                    self.report_fit(guesser);
                }
                None => self.say("There is nothing to undo."),
            },
            _ => self.hear_clues(guesser, line).unwrap_or_else(|reason| self.refuse(reason)),
        }
        Heard::Stay
    }

    /// Takes a reply, or clues that name their guesses. A word alone is the one to be replied to.
    fn hear_clues(&mut self, guesser: &mut Guesser, line: &str) -> Result<()> {
        let puzzle = guesser.puzzles().given();
        let reply = guesser.asked().map(|asked| puzzle.clue(asked, line));
        let clues = match (reply, puzzle.played(line)) {
            (Some(Ok(clue)), _) => vec![clue],
            (_, Ok(word)) => return guesser.ask_about(word),
            (_, Err(error)) if puzzle.has_form_of_sum(line) => return Err(error),
            (Some(Err(error)), _) | (None, Err(error)) => {
                parse_named_clues(puzzle, line).unwrap_or(Err(error))?
            }
        };
        guesser.take(&clues)?;
        self.acknowledge(guesser, &clues);
        Ok(())
    }

    /// Shows clues that have just been taken, and what is amiss after them.
    pub(super) fn acknowledge(&mut self, guesser: &Guesser, clues: &[Clue]) {
        if guesser.role() == Role::Assistant {
            for &clue in clues {
                self.prompt.show(Speech::Row(BoardRow::of(guesser.puzzles().given(), clue)));
            }
        }
        self.report_fit(guesser);
    }

    /// Says so if nothing fits, or if the word has just turned out to be outside the answers.
    fn report_fit(&mut self, guesser: &Guesser) {
        let puzzles = guesser.puzzles();
        let corrections = || guesser.puzzle_to_correct().describe_corrections(guesser.clues());
        match guesser.fit() {
            Fit::Answers | Fit::StillWide => {}
            Fit::Nothing => {
                let noun = puzzles.given().noun();
                self.say(format!("No {noun} fits these replies. {}", corrections()));
                self.say("Type a clue again as it should be, or undo.");
            }
            Fit::Widened if guesser.is_found() => self.say("That word is outside the answer list."),
            Fit::Widened => {
                let Some(position) = guesser.position() else { return };
                let Some(wider) = puzzles.step(position).wider_list() else { return };
                self.say(format!(
                    "None of the words so far fits, but others do: widening to {wider}."
                ));
                if puzzles.suggests_slip(position) {
                    self.say(format!("Or was it a slip? {}", corrections()));
                    self.say("If so, type that clue again as it should be.");
                }
            }
        }
    }
}

/// The clues on a line that names its guesses: `crane BBYBG`, or any number of `crane=BBYBG`.
/// `None` if it looks like a reply alone.
fn parse_named_clues(puzzle: &Puzzle, line: &str) -> Option<Result<Vec<Clue>>> {
    let (first, rest) = line.split_once([' ', '\t', ',', '.']).unwrap_or((line, ""));
    let guess = puzzle.find_played(first);
    if guess.is_none() && !line.contains(['=', ':']) {
        return None;
    }
    // After one word, the rest of the line was meant for its reply, and the error should say so.
    Some(WrittenGame::from_text(line).clues(puzzle, None).or_else(|error| match guess {
        Some(guess) if !rest.contains([' ', '.', '=', ':']) => Ok(vec![puzzle.clue(guess, rest)?]),
        _ => Err(error),
    }))
}

fn help(guesser: &Guesser) -> String {
    let noun = guesser.puzzles().given().noun();
    let another = match guesser.role() {
        Role::Assistant => format!("the reply to another {noun}, or "),
        Role::Opponent => String::new(),
    };
    format!(
        "{}
  {}=REPLY  {another}a correction of an earlier reply
  undo        take back the last reply
  words       list the {noun}s that still fit
  quit        leave",
        guesser.puzzles().given().game().rule().phrases.how_to_reply,
        noun.to_uppercase()
    )
}
