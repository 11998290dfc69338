//! A game as a person wrote it down: clues, bare guesses, and perhaps a share grid.

use super::beside;
use super::share::ShareGrid;
use crate::{Clue, Message, Mode, Puzzle, Result, WordId};

/// The turns of a game, sorted from its share grid but not yet looked up in any list.
#[derive(Clone, Debug)]
pub struct WrittenGame {
    /// The clues and the bare guesses, in order, that came apart from any grid.
    turns: Vec<String>,
    grid: Option<ShareGrid>,
    /// The words that came with the grid: before each row, and after the last.
    gaps: Vec<Vec<String>>,
}

impl WrittenGame {
    /// Sorts out `arguments`. A grid may be one of them or, pasted without quotes, several.
    pub fn from_arguments<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Self {
        let arguments: Vec<_> = arguments.into_iter().collect();
        let (pasted, turns): (Vec<&str>, Vec<_>) =
            arguments.iter().partition(|text| ShareGrid::find(text).is_some());
        let is_apart = match pasted[..] {
            [] => true,
            [_] => !turns.iter().flat_map(|turn| turn.split_whitespace()).any(ShareGrid::is_score),
            _ => false,
        };
        if !is_apart {
            return Self::from_text(&arguments.join(" "));
        }
        let turns = turns.iter().map(|turn| turn.trim().to_owned()).collect();
        let mut game = Self { turns, grid: None, gaps: Vec::new() };
        game.paste(&pasted.concat());
        game
    }

    /// Sorts out pasted `text`: clues, bare guesses, or a grid with its guesses around or beside
    /// it.
    pub fn from_text(text: &str) -> Self {
        let mut game = Self { turns: Vec::new(), grid: None, gaps: Vec::new() };
        if !game.paste(text) {
            game.turns = text.split_whitespace().map(str::to_owned).collect();
        }
        game
    }

    /// Takes the grid of a `text` that came apart from the turns, and says whether it has one.
    pub fn paste(&mut self, text: &str) -> bool {
        let Some((grid, gaps)) = ShareGrid::with_gaps(text) else { return false };
        (self.grid, self.gaps) = (Some(grid), gaps);
        true
    }

    /// Whether it is just guesses, to which a grid would add the replies.
    pub fn could_take_grid(&self, puzzle: &Puzzle) -> bool {
        self.grid.is_none()
            && puzzle.game().reply_kind() == crate::ReplyKind::Tiles
            && !self.turns.is_empty()
            && self.turns.iter().all(|turn| puzzle.word(turn).is_ok())
    }

    /// Its words, if it is just words, with no replies.
    pub fn bare_words(&self, puzzle: &Puzzle) -> Option<Result<Vec<WordId>>> {
        let is_words = self.turns.iter().all(|turn| is_bare(puzzle, turn));
        (self.grid.is_none() && !self.turns.is_empty() && is_words)
            .then(|| self.turns.iter().map(|turn| puzzle.word(turn)).collect())
    }

    /// The mode to play in: the one `chosen`, unless that is free and the grid's title says hard.
    pub fn mode(&self, chosen: Mode) -> Mode {
        let is_starred = self.grid.as_ref().is_some_and(ShareGrid::is_hard_mode);
        if is_starred && !chosen.limits_guesses() { Mode::Hard } else { chosen }
    }

    /// A note for one who keeps to the mode `chosen`, if the grid was played in another.
    pub fn mode_note(&self, chosen: Mode) -> Option<Message> {
        if self.mode(chosen) == chosen {
            return None;
        }
        Some(
            Message::new("the share grid is from hard mode")
                .with_remedy("--mode=hard plays by its rule"),
        )
    }

    /// The answer that the game shows, when it has no grid: its last guess, if that is bare or
    /// wins.
    ///
    /// # Errors
    /// If the last turn is malformed, or its word is unknown.
    pub fn answer(&self, puzzle: &Puzzle) -> Result<Option<WordId>> {
        let (Some(turn), None) = (self.turns.last(), &self.grid) else { return Ok(None) };
        if is_bare(puzzle, turn) {
            return puzzle.word(turn).map(Some);
        }
        match puzzle.parse_clues(turn)?.last() {
            Some(clue) if clue.reply.is_win() => Ok(Some(clue.guess)),
            _ => Ok(None),
        }
    }

    /// The clues. A bare guess takes its reply from the grid, or else from `answer`.
    ///
    /// # Errors
    /// If a turn is malformed or has no reply, or the guesses do not match the grid.
    pub fn clues(&self, puzzle: &Puzzle, answer: Option<WordId>) -> Result<Vec<Clue>> {
        if let Some(grid) = &self.grid {
            if self.turns.is_empty() {
                return beside::clues(puzzle, grid, &self.gaps);
            }
            if let Some(clue) = self.turns.iter().find(|turn| !is_bare(puzzle, turn)) {
                return Err(beside::has_own_reply(clue));
            }
            let guesses = self.turns.iter().map(|turn| puzzle.word(turn));
            return grid.clues(puzzle, &guesses.collect::<Result<Vec<_>>>()?);
        }
        let mut clues = Vec::new();
        for turn in &self.turns {
            match answer {
                Some(answer) if is_bare(puzzle, turn) => {
                    let guess = puzzle.word(turn)?;
                    clues.push(Clue { guess, reply: puzzle.reply(guess, answer) });
                }
                _ => clues.extend(puzzle.parse_clues(turn)?),
            }
        }
        Ok(clues)
    }
}

/// Whether `turn` is a guess with no reply. Words may hold separators too, as `4*7=28` does.
fn is_bare(puzzle: &Puzzle, turn: &str) -> bool {
    !turn.contains(['=', ':', '.']) || puzzle.word(turn).is_ok()
}
