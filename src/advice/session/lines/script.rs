//! What has been said, and is yet to be shown.

use crate::session::row::Row;
use crate::wording::counted;
use crate::{Error, Message, Puzzle, WordId};

/// Something to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Speech {
    /// Plain lines, which may need wrapping.
    Text(Message),
    /// A row of the board.
    Row(Row),
    /// The score sheet: for each round, the person's row and any of the opponent's.
    Sheet(Vec<(Row, Option<Row>)>),
    /// Why a line was not taken. The game goes on.
    Refusal(Message),
    /// A line was not taken since the game is bare, which the front end has its own name for.
    HelpIsHidden,
}

#[derive(Default)]
pub(super) struct Script(Vec<Speech>);

impl Script {
    pub(super) fn push(&mut self, speech: Speech) {
        self.0.push(speech);
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.push(Speech::Text(Message::new(text)));
    }

    pub(super) fn refuse(&mut self, reason: &Error) {
        self.push(Speech::Refusal(reason.message().clone()));
    }

    /// Names the words that are left.
    pub(super) fn list(&mut self, puzzle: &Puzzle, words: impl IntoIterator<Item = WordId>) {
        let words: Vec<_> = words.into_iter().map(|word| puzzle.spell(word)).collect();
        self.say(format!("{} left: {}", counted(words.len(), "word"), words.join(" ")));
    }

    pub(super) fn take(&mut self) -> Vec<Speech> {
        std::mem::take(&mut self.0)
    }
}
