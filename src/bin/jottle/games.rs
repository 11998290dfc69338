//! Printing the games of `review --games` as they are reviewed, so that a long log takes no more memory.

use std::sync::atomic::AtomicBool;

use jottle::commands::review_games::{self, GamesRequest, ReviewedGame};
use jottle::commands::{Hooks, Report, Setup, Stretch, Update};
use jottle::{Remark, Result};

use crate::arguments::Format;
use crate::terminal::Terminal;
use crate::{output, progress};

pub fn review(
    setup: &Setup,
    request: &GamesRequest,
    format: Format,
    terminal: &Terminal,
) -> Result<()> {
    let mut is_first = true;
    let mut print = |game: &ReviewedGame| {
        let text = match (format, std::mem::take(&mut is_first)) {
            (Format::Table, _) => return,
            (Format::Csv, is_first) => game.csv(is_first),
            (Format::Json, true) => format!("{{\n  \"games\": [\n{}", game.json_line()),
            (Format::Json, false) => format!(",\n{}", game.json_line()),
        };
        if output::is_terminal() {
            progress::clear();
        }
        output::write(text.as_bytes());
    };
    review_games::run(setup, request, &AfterGames { format, terminal }, &mut print).map(drop)
}

/// The terminal's hooks, for a result that follows the games.
struct AfterGames<'a> {
    format: Format,
    terminal: &'a Terminal,
}

impl Hooks for AfterGames<'_> {
    fn result(&self, result: &dyn Report) {
        progress::clear();
        match self.format {
            Format::Table => self.terminal.result(result),
            Format::Csv => {}
            // The result's fields go on in the object that the games began.
            Format::Json => output::write(result.json().replacen('{', "\n  ],", 1).as_bytes()),
        }
    }

    fn remark(&self, remark: Remark) {
        self.terminal.remark(remark);
    }

    fn update(&self, update: Update) {
        self.terminal.update(update);
    }

    fn interrupt(&self) -> Option<&AtomicBool> {
        self.terminal.interrupt()
    }

    fn guard(&self, stretch: Stretch, work: &mut dyn FnMut()) {
        self.terminal.guard(stretch, work);
    }
}
