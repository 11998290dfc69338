//! `assist` on several boards: it suggests a guess, and asks for the reply of each open board.

use super::explain;
use crate::boards::{Advice, Boards, Strategy, Turn};
use crate::commands::assist::AssistRequest;
use crate::commands::prompt::{Speech, Talk};
use crate::commands::setup::{Setup, words_of};
use crate::input::pasted::{Field, PartTurn, fields};
use crate::session::Puzzles;
use crate::wording::counted;
use crate::{Clue, Error, ErrorKind, Puzzle, Reply, Result, WordId};

/// With more open boards than this, the screen shows only the last row of each.
const MOST_SHOWN_WHOLE: usize = 8;

const HELP: &str = "\
Reply for each board with a letter for each tile: B grey, Y yellow, G green.
  REPLY REPLY ...      the replies of several boards at once
  WORD                 if you played another word; its replies may follow
  board N WORD=REPLY   a correction of an earlier reply
  undo                 take back the last reply
  words                list the words that still fit
  quit                 leave";

pub fn assist(setup: &Setup, count: usize, request: &AssistRequest, mut talk: Talk) -> Result<()> {
    let puzzles = setup.puzzles(setup.puzzle().mode())?;
    let puzzle = puzzles.given();
    let turns = request.game.written().turns(puzzle, count)?;
    let strategy = request
        .strategy
        .as_deref()
        .filter(|&name| name != "optimal")
        .map(str::parse)
        .transpose()?;
    let opening = words_of("opening", &request.opening, puzzle)?;
    let mut helper =
        Helper { puzzles: &puzzles, boards: Boards::new(puzzle, count, &[])?, turn: None };
    let resumed = helper.boards_after(&turns)?;

    talk.prompt.show(Speech::Heading(setup.summary().to_string()));
    talk.say("Reply for each board with a letter for each tile: B grey, Y yellow, G green.");
    talk.say("If you play another word, type that first. Also: undo, words, help, quit.");
    helper.move_to(resumed, &mut talk);
    while !helper.boards.is_won() {
        let turn = match &helper.turn {
            Some(turn) => turn,
            None => {
                let guess = helper.suggest(strategy, &opening, &mut talk)?;
                helper.turn.insert(PartTurn::new(guess, count, helper.boards.turns()))
            }
        };
        let board = turn.next_board().expect("a turn ends with its last reply") + 1;
        let prompt = format!("reply to {} on board {board}> ", puzzle.spell(turn.guess));
        let Some(line) = talk.prompt.ask(&prompt)? else { return Ok(()) };
        match line.to_lowercase().trim_start_matches('/') {
            "quit" | "exit" | "q" => return Ok(()),
            "help" | "?" => talk.say(HELP),
            "words" => talk.list_candidates(&helper.boards, false),
            "undo" => helper.undo(&mut talk)?,
            _ => helper.hear(&line, &mut talk).unwrap_or_else(|reason| talk.refuse(reason)),
        }
    }
    talk.say(format!("Solved in {}.", counted(helper.boards.turns().len(), "guess")));
    Ok(())
}

struct Helper<'p> {
    puzzles: &'p Puzzles,
    boards: Boards<'p>,
    /// The guess whose replies are awaited.
    turn: Option<PartTurn>,
}

impl<'p> Helper<'p> {
    fn lists(&self) -> Vec<&'p Puzzle> {
        self.puzzles.steps().iter().map(|step| &step.puzzle).collect()
    }

    fn boards_after(&self, turns: &[Turn]) -> Result<Boards<'p>> {
        Boards::widening(&self.lists(), self.boards.positions().len(), turns)
    }

    /// Goes on from other `boards`, shows them, and says which have had to be widened.
    fn move_to(&mut self, boards: Boards<'p>, talk: &mut Talk) {
        let is_whole = talk.prompt.is_screen() && boards.open().count() <= MOST_SHOWN_WHOLE;
        if !boards.turns().is_empty() {
            talk.show_boards(&boards, if is_whole { usize::MAX } else { 1 }, true);
        }
        for ((now, before), board) in
            boards.positions().iter().zip(self.boards.positions()).zip(1..)
        {
            if !std::ptr::eq(now.puzzle(), before.puzzle())
                && !now.is_won()
                && let Some(wider) = self.puzzles.step(now).wider_list()
            {
                talk.say(format!(
                    "No answer fits board {board}, but other words do: widening it to {wider}."
                ));
                if self.puzzles.suggests_slip(now) {
                    let corrections = self.puzzles.given().describe_corrections(now.clues());
                    talk.say(format!("Or was it a slip? {corrections}"));
                    talk.say(format!("If so, type: board {board} WORD=REPLY"));
                }
            }
        }
        (self.boards, self.turn) = (boards, None);
    }

    fn suggest(
        &self,
        strategy: Option<Strategy>,
        opening: &[WordId],
        talk: &mut Talk,
    ) -> Result<WordId> {
        talk.hooks.begin("thinking");
        let boards = &talk.hooks.watch_boards(self.boards.clone());
        let turns = boards.turns();
        let is_followed = turns.iter().zip(opening).all(|(turn, &word)| turn.guess == word);
        let is_open = boards.open().any(|position| position.candidate_count() > 1);
        let (guess, why) =
            match (opening.get(turns.len()).filter(|_| is_followed && is_open), strategy) {
                (Some(&word), _) => (word, "your opening".to_owned()),
                (None, Some(strategy)) => (strategy.choose(boards)?, format!("by {strategy}")),
                (None, None) => {
                    Advice::new(boards).map(|advice| (advice.guess, explain(&advice, boards)))?
                }
            };
        talk.say("");
        if boards.is_lost() {
            talk.say("Too few guesses are left to win every board, but we can go on.");
        }
        if boards.open().count() <= MOST_SHOWN_WHOLE {
            talk.list_candidates(boards, true);
        }
        talk.say(format!("Guess {}: {} ({why})", turns.len() + 1, boards.puzzle().spell(guess)));
        Ok(guess)
    }

    /// Takes back the last reply of this turn, or else the whole turn before.
    fn undo(&mut self, talk: &mut Talk) -> Result<()> {
        if self.turn.as_mut().is_some_and(PartTurn::undo) {
            talk.say("Undone.");
        } else if let Some((last, earlier)) = self.boards.turns().split_last() {
            talk.say(format!("Undone: every reply to {}.", self.boards.puzzle().spell(last.guess)));
            self.move_to(self.boards_after(earlier)?, talk);
        } else {
            talk.say("There is nothing to undo.");
        }
        Ok(())
    }

    /// Takes a line of guesses and replies, up to the first that cannot be taken.
    fn hear(&mut self, line: &str, talk: &mut Talk) -> Result<()> {
        let (puzzle, count) = (self.boards.puzzle(), self.boards.positions().len());
        if let [word, number, clue] = line.split_whitespace().collect::<Vec<_>>()[..]
            && word.eq_ignore_ascii_case("board")
            && clue.contains(['=', ':'])
            && let Ok(number) = number.trim_end_matches(':').parse::<usize>()
        {
            return self.correct(number, clue, talk);
        }
        // The replies of a line are taken together, so that one too many is not left over for the next turn.
        let mut turn = self.turn.clone().expect("a guess has been suggested");
        let mut turns = self.boards.turns().to_vec();
        let mut has_replies = false;
        for field in fields(puzzle, line)? {
            match field {
                Field::Guess(guess) => {
                    if std::mem::take(&mut has_replies) {
                        turns.push(turn.finish(puzzle)?);
                    }
                    turn = PartTurn::new(guess, count, &turns);
                }
                Field::Reply(text) => {
                    has_replies = true;
                    if let Some((board, reply)) = turn.take(puzzle, text)? {
                        self.check_fit(&turns, board, Clue { guess: turn.guess, reply })?;
                    }
                }
            }
        }
        let is_complete = has_replies && turn.next_board().is_none();
        if is_complete {
            turns.push(turn.finish(puzzle)?);
        }
        if turns.len() > self.boards.turns().len() {
            self.move_to(self.boards_after(&turns)?, talk);
        }
        self.turn = turn.next_board().map(|_| turn);
        Ok(())
    }

    /// Refuses a `clue` on one board, after the `earlier` turns, if no word at all would fit.
    fn check_fit(&self, earlier: &[Turn], board: usize, clue: Clue) -> Result<()> {
        let own =
            |turn: &Turn| turn.replies[board].map(|reply: Reply| Clue { guess: turn.guess, reply });
        let clues: Vec<_> = earlier.iter().filter_map(own).chain([clue]).collect();
        if self.puzzles.position(&clues)?.is_some() {
            return Ok(());
        }
        let (number, corrections) = (board + 1, self.puzzles.given().describe_corrections(&clues));
        let cause = format!(
            "no word fits board {number}. {corrections}\nTo correct an earlier reply, type: board \
             {number} WORD=REPLY"
        );
        Err(Error::new(ErrorKind::NothingFits, cause))
    }

    /// Changes the reply to an earlier guess, on the board of this `number`.
    fn correct(&mut self, number: usize, clue: &str, talk: &mut Talk) -> Result<()> {
        let (puzzle, mut turns) = (self.boards.puzzle(), self.boards.turns().to_vec());
        let Some(&Clue { guess, reply }) = puzzle.parse_clues(clue)?.first() else { return Ok(()) };
        let turn = turns.iter_mut().find(|turn| turn.guess == guess);
        let old = turn.and_then(|turn| turn.replies.get_mut(number.wrapping_sub(1))?.as_mut());
        let word = puzzle.spell(guess);
        *old.ok_or_else(|| {
            Error::bad_input(format!("board {number} has had no reply to {word}"))
        })? = reply;
        // A word that has been played stays the one to reply to, with the replies that it has.
        let pending = self.turn.clone().filter(|turn| turn.clone().undo() && !reply.is_win());
        self.move_to(self.boards_after(&turns)?, talk);
        self.turn = pending;
        Ok(())
    }
}
