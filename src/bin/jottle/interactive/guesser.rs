//! The program guesses a person's word.

use anyhow::{Result, bail, ensure};
use jottle::{Clue, Game, Position, Puzzle, WordId};

use super::adviser::{Adviser, Pick};
use super::console::{self, Console, say};
use super::puzzles::Puzzles;
use crate::clues::misfit;
use crate::output::{self, counted};
use crate::strategies::{StrategyName, StrategyOptions};
use crate::tiles;

/// Up to this many candidates are listed unasked. They fit on a line.
const FEW: usize = 10;

/// On whose behalf the program guesses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It suggests, and the person may play something else.
    Assistant,
    /// It plays against the person, and keeps its reasons to itself.
    Opponent,
}

/// How a stretch of guessing ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Found,
    NotYet,
    Quit,
}

pub struct Guesser<'p> {
    puzzles: &'p Puzzles,
    role: Role,
    /// For the given puzzle and for the wide one.
    advisers: [Adviser<'p>; 2],
    /// Nothing need fit these: a slip is kept until it is corrected or undone.
    clues: Vec<Clue>,
    /// The clues before each change, for `undo`.
    history: Vec<Vec<Clue>>,
    is_wide: bool,
}

impl<'p> Guesser<'p> {
    pub fn new(
        puzzles: &'p Puzzles,
        role: Role,
        name: StrategyName,
        options: &StrategyOptions,
    ) -> Result<Self> {
        let adviser = |puzzle| Adviser::new(name, options, puzzle);
        let advisers = [adviser(&puzzles.given)?, adviser(&puzzles.wide)?];
        Ok(Self { puzzles, role, advisers, clues: Vec::new(), history: Vec::new(), is_wide: false })
    }

    fn puzzle(&self) -> &'p Puzzle {
        &self.puzzles.given
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Takes a clue: a correction if its guess has been played, and otherwise one more turn.
    fn take(&mut self, clue: Clue) -> Result<()> {
        let mut clues = self.clues.clone();
        match clues.iter().position(|earlier| earlier.guess == clue.guess) {
            Some(index) if clue.reply.is_win() => clues.splice(index.., [clue]).for_each(drop),
            Some(index) => clues[index] = clue,
            None => clues.push(clue),
        }
        self.puzzles.position(&clues)?;
        self.history.push(std::mem::replace(&mut self.clues, clues));
        Ok(())
    }

    /// Starts from clues that were played before.
    pub fn resume(&mut self, clues: &[Clue]) -> Result<()> {
        self.puzzles.position(clues)?;
        self.history = (0..clues.len()).map(|turns| clues[..turns].to_vec()).collect();
        self.clues = clues.to_vec();
        clues.iter().try_for_each(|&clue| self.show(clue))
    }

    /// Guesses until the word is found or `turns` guesses have been made in all.
    pub fn guess(&mut self, console: &mut Console, turns: usize) -> Result<Outcome> {
        loop {
            let position = self.puzzles.position(&self.clues)?;
            self.report_misfit(position.as_ref())?;
            let guess = match &position {
                Some(position) if position.is_won() => return Ok(Outcome::Found),
                Some(_) if self.clues.len() >= turns => return Ok(Outcome::NotYet),
                Some(position) => self.suggest(position)?,
                None => self.clues.last().expect("some word fits no clues at all").guess,
            };
            if !self.listen(console, position.as_ref(), guess)? {
                return Ok(Outcome::Quit);
            }
        }
    }

    /// Says so if nothing fits, or if the word has just turned out to be outside the answers.
    fn report_misfit(&mut self, position: Option<&Position>) -> Result<()> {
        let is_wide = position.is_some_and(|position| self.puzzles.is_wide(position));
        let was_wide = std::mem::replace(&mut self.is_wide, is_wide);
        let corrections = |puzzle| misfit::corrections(puzzle, &self.clues);
        match position {
            None => {
                let is_outside = self.puzzle().corrections(&self.clues).is_empty();
                let corrections =
                    corrections(if is_outside { &self.puzzles.wide } else { self.puzzle() });
                say(format_args!("No word fits these replies. {corrections}"))?;
                say("Type a clue again as it should be, or undo.")
            }
            Some(_) if !is_wide || was_wide => Ok(()),
            Some(position) if position.is_won() => say("That word is outside the answer list."),
            Some(_) => {
                say(format_args!(
                    "No answer fits, but other words do: {}.",
                    self.puzzles.widening()
                ))?;
                if self.puzzle().corrections(&self.clues).is_empty() {
                    return Ok(());
                }
                say(format_args!("Or was it a slip? {}", corrections(self.puzzle())))?;
                say("If so, type that clue again as it should be.")
            }
        }
    }

    fn suggest(&mut self, position: &Position) -> Result<WordId> {
        let Pick { guess, reason, runners_up } =
            self.advisers[usize::from(self.is_wide)].pick(position)?;
        let word = self.puzzle().spell(guess);
        if self.role == Role::Opponent {
            return say(format_args!("I guess {word}.")).map(|()| guess);
        }
        output::print("")?;
        if position.guesses_left() == Some(0) {
            say("The guesses have run out, but we can go on.")?;
        }
        match position.candidate_count() {
            ..=FEW => list(position)?,
            count => say(format_args!("{count} words left."))?,
        }
        say(format_args!("Guess {}: {word} ({reason})", self.clues.len() + 1))?;
        if !runners_up.is_empty() {
            say(format_args!("Runners-up: {}", runners_up.join(", ")))?;
        }
        Ok(guess)
    }

    /// Reads lines until one changes the clues. Returns false if the person leaves.
    fn listen(
        &mut self,
        console: &mut Console,
        position: Option<&Position>,
        mut guess: WordId,
    ) -> Result<bool> {
        loop {
            let prompt = format!("reply to {}> ", self.puzzle().spell(guess));
            let Some(line) = console.ask(&prompt)? else { return Ok(false) };
            match line.to_lowercase().trim_start_matches('/') {
                "quit" | "exit" | "q" => return Ok(false),
                "help" | "?" => say(self.help())?,
                "words" => position.map_or_else(|| say("No word fits."), list)?,
                "undo" => match self.history.pop() {
                    Some(clues) => {
                        self.clues = clues;
                        return say("Undone.").map(|()| true);
                    }
                    None => say("There is nothing to undo.")?,
                },
                _ => match self.hear(&line, position, &mut guess) {
                    Ok(clues) if clues.is_empty() => {}
                    Ok(clues) => {
                        return clues.iter().try_for_each(|&clue| self.show(clue)).map(|()| true);
                    }
                    Err(reason) => console::object(reason)?,
                },
            }
        }
    }

    /// Takes all the clues on a line, or none of them. A word alone replaces `guess`.
    fn hear(
        &mut self,
        line: &str,
        position: Option<&Position>,
        guess: &mut WordId,
    ) -> Result<Vec<Clue>> {
        let puzzle = self.puzzle();
        let clues = match (puzzle.clue(*guess, line), puzzle.word(line)) {
            (Ok(clue), _) => vec![clue],
            (_, Ok(word)) => {
                self.check_guess(position, word, *guess)?;
                *guess = word;
                return Ok(Vec::new());
            }
            (Err(error), _) => parse_line(puzzle, line).unwrap_or(Err(error))?,
        };
        let (before, changes) = (self.clues.clone(), self.history.len());
        let taken = clues.iter().try_for_each(|&clue| {
            self.check_guess(position, clue.guess, *guess)?;
            self.take(clue)
        });
        if taken.is_err() {
            self.clues = before;
            self.history.truncate(changes);
        }
        taken.map(|()| clues)
    }

    /// Checks that a reply to `word` can be taken, when `asked` is the word at the prompt.
    fn check_guess(&self, position: Option<&Position>, word: WordId, asked: WordId) -> Result<()> {
        if word == asked || self.clues.iter().any(|clue| clue.guess == word) {
            return Ok(());
        }
        ensure!(self.role == Role::Assistant, "I have not guessed {}", self.puzzle().spell(word));
        match position {
            Some(position) => Ok(position.check_guess(word)?),
            None => bail!("no word fits yet; correct a reply first, or undo"),
        }
    }

    fn show(&self, clue: Clue) -> Result<()> {
        match self.role {
            Role::Assistant => {
                output::print(tiles::row(self.puzzle().spell(clue.guess), clue.reply))
            }
            Role::Opponent => Ok(()),
        }
    }

    /// How to type a reply, in a sentence.
    pub fn how_to_reply(&self) -> &'static str {
        match self.puzzle().game() {
            Game::Jotto => "Reply with the number of shared letters, or win.",
            _ => "Reply with a letter for each tile: B grey, Y yellow, G green.",
        }
    }

    fn help(&self) -> String {
        let another = match self.role {
            Role::Assistant => "the reply to another word, or ",
            Role::Opponent => "",
        };
        format!(
            "{}
  WORD=REPLY  {another}a correction of an earlier reply
  undo        take back the last reply
  words       list the words that still fit
  quit        leave",
            self.how_to_reply()
        )
    }
}

/// The clues on a line that names its guesses: `crane BBYBG`, or any number of `crane=BBYBG`.
/// `None` if it looks like a reply alone.
fn parse_line(puzzle: &Puzzle, line: &str) -> Option<jottle::Result<Vec<Clue>>> {
    if let Some((word, reply)) = line.split_once(char::is_whitespace)
        && let Ok(guess) = puzzle.word(word)
    {
        let reply = reply.trim_start_matches(['=', ':', ' ']);
        return Some(puzzle.clue(guess, reply).map(|clue| vec![clue]));
    }
    let is_chain = line.split_once('.').is_some_and(|(word, _)| puzzle.word(word).is_ok());
    (is_chain || line.contains(['=', ':'])).then(|| {
        let clues = line.split_whitespace().map(|clue| puzzle.parse_clues(clue));
        Ok(clues.collect::<Result<Vec<_>, _>>()?.concat())
    })
}

/// Lists the candidates.
pub fn list(position: &Position) -> Result<()> {
    let words: Vec<_> = position.candidates().map(|word| position.puzzle().spell(word)).collect();
    say(format_args!("{} left: {}", counted(words.len(), "word"), words.join(" ")))
}
