//! A cheat sheet: the best next guess for each reply to one word.

use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use super::figure::Figure;
use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::{Table, cell_or};
use crate::search::{Reason, Search, Status};
use crate::sweep::SEARCH_FURTHER;
use crate::{Message, Position, Reply, Result, WordId};

/// Up to this many candidates are named. Five of five letters fit beside the figures.
const FEW: usize = 5;

/// The result of `sheet`.
#[derive(Clone, Debug, Serialize)]
pub struct SheetReport {
    pub word: String,
    pub candidates: usize,
    pub total: Option<u64>,
    pub mean: Option<Figure<4>>,
    pub proven: bool,
    pub replies: Vec<SheetRow>,
    pub puzzle: PuzzleSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
}

/// One reply. Its figures are those of `solve` after that clue.
#[derive(Clone, Debug, Serialize)]
pub struct SheetRow {
    pub reply: String,
    pub candidates: usize,
    pub best: Option<String>,
    pub total: Option<u64>,
    pub mean: Option<Figure<4>>,
    pub status: Status,
    /// The candidates, if they are few.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Vec<String>>,
    #[serde(skip)]
    reason: Option<Reason>,
}

/// How hard to search for a sheet.
#[derive(Clone, Copy, Debug, Default)]
pub struct SheetEffort {
    pub beam: Option<usize>,
    /// For all the replies together.
    pub time_limit: Option<Duration>,
}

impl SheetReport {
    /// Searches each reply to `word` at `position`. `on_progress` gets the candidates of each.
    ///
    /// # Errors
    /// If the game is won or the mode forbids `word`, or a search fails or is interrupted.
    pub fn new(
        position: &Position,
        word: WordId,
        effort: SheetEffort,
        on_progress: &dyn Fn(usize),
    ) -> Result<Self> {
        position.check_unfinished()?;
        position.check_guess(word)?;
        let puzzle = position.puzzle();
        let mut parts = position.split(word);
        // The small parts are soon proven, and leave their time to the large ones.
        parts.sort_by_key(|(_, part)| part.candidate_count());
        let start = Instant::now();
        let mut rows = Vec::new();
        let mut total = Some(u64::from(position.weight()));
        for (done, (reply, part)) in parts.iter().enumerate() {
            let share = |limit: Duration| {
                limit.saturating_sub(start.elapsed()) / (parts.len() - done) as u32
            };
            let effort = SheetEffort { time_limit: effort.time_limit.map(share), ..effort };
            let mut row = SheetRow::new(*reply, part, effort)?;
            if reply.is_win() && position.guesses_left() == Some(0) {
                row = SheetRow { total: None, mean: None, status: Status::Impossible, ..row };
            }
            // Answers that all weigh 0 count equally among themselves, and for nothing beside
            // others.
            let counts = position.weights().is_none() || part.weights().is_some();
            total = total.zip(row.total).map(|(sum, own)| sum + u64::from(counts) * u64::from(own));
            rows.push((*reply, row));
            on_progress(part.candidate_count());
        }
        rows.sort_by_key(|&(reply, _)| reply);
        let reason = rows.iter().filter_map(|(_, row)| row.reason).min();
        Ok(Self {
            word: puzzle.spell(word).to_owned(),
            candidates: position.candidate_count(),
            total,
            mean: total.map(|total| Figure(total as f64 / f64::from(position.weight()))),
            proven: reason.is_none(),
            replies: rows.into_iter().map(|(_, row)| row).collect(),
            puzzle: puzzle.into(),
            reason,
            weight: position.weight_if_any(),
        })
    }

    /// Whether some reply is proven to leave no sure win within the cap.
    pub fn is_lost(&self) -> bool {
        self.replies.iter().any(|row| row.status == Status::Impossible)
    }

    /// The lines that go under the table.
    pub fn summary(&self) -> Vec<Message> {
        let Self { word, replies, .. } = self;
        let mut lines = Vec::new();
        if let (Some(total), Some(mean)) = (self.total, self.mean) {
            lines.push(Message::new(format!(
                "With {word} itself, the total is {total} and the mean {mean}."
            )));
        } else {
            let unsure = replies.iter().filter(|row| row.total.is_none()).count();
            let some = if unsure == 1 { "1 reply".to_owned() } else { format!("{unsure} replies") };
            let verdict = if replies.iter().any(|row| row.status == Status::Unknown) {
                "no sure win was found; the guess is the best found with no cap"
            } else {
                "there is no sure win within the cap; the guess is the best without one"
            };
            lines.push(Message::new(format!("- After {some} {verdict}.")));
        }
        lines.push(if self.proven {
            Message::new("Each row is proven.")
        } else {
            Message::new("~ The best that was found, not proven").with_remedy(SEARCH_FURTHER)
        });
        lines
    }
}

impl SheetRow {
    fn new(reply: Reply, part: &Position, effort: SheetEffort) -> Result<Self> {
        let spell = |word| part.puzzle().spell(word).to_owned();
        let won = Self {
            reply: reply.spell(),
            candidates: part.candidate_count(),
            best: None,
            total: Some(0),
            mean: Some(Figure(0.0)),
            status: Status::Exact,
            words: (part.candidate_count() <= FEW).then(|| part.candidates().map(spell).collect()),
            reason: None,
        };
        if reply.is_win() {
            return Ok(won);
        }
        let mut search = Search::new(part);
        if let Some(width) = effort.beam {
            search = search.beam(width);
        }
        if let Some(limit) = effort.time_limit {
            search = search.time_limit(limit);
        }
        let solution = search.run()?;
        let found = solution.rows.first().filter(|row| row.total.is_some());
        let (best, status) = match found {
            Some(row) if solution.proven => (Some(row.guess), Status::Exact),
            Some(row) => (Some(row.guess), Status::AtMost),
            None => {
                let uncapped = search.without_cap().run()?.rows.first().map(|row| row.guess);
                (uncapped, if solution.proven { Status::Impossible } else { Status::Unknown })
            }
        };
        part.check_interrupt()?;
        let total = found.and_then(|row| row.total);
        let mean = total.map(|total| Figure(total as f64 / f64::from(part.weight())));
        Ok(Self { best: best.map(spell), total, mean, status, reason: solution.reason, ..won })
    }
}

impl Report for SheetReport {
    fn table(&self) -> Table {
        let mut table = Table::new([
            Text("reply"),
            Number("left"),
            Text("best"),
            Number("mean"),
            Text("words"),
        ]);
        // Long words get fewer named, so that a row fits a line.
        let most = FEW * 6 / (self.word.chars().count() + 1);
        for row in &self.replies {
            let mark = if row.status == Status::AtMost { "~" } else { "" };
            let words = row.words.as_ref().filter(|words| words.len() <= most);
            table.push([
                row.reply.clone(),
                row.candidates.to_string(),
                cell_or("-", row.best.as_ref()),
                cell_or("-", row.mean.map(|mean| format!("{mark}{mean}"))),
                words.map_or(String::new(), |words| words.join(" ")),
            ]);
        }
        table
    }

    fn csv(&self) -> String {
        let mut table = Table::new([
            Text("reply"),
            Number("candidates"),
            Text("best"),
            Number("total"),
            Number("mean"),
            Text("status"),
        ]);
        for row in &self.replies {
            table.push([
                row.reply.clone(),
                row.candidates.to_string(),
                cell_or("", row.best.as_ref()),
                cell_or("", row.total),
                cell_or("", row.mean),
                row.status.to_string(),
            ]);
        }
        table.to_csv()
    }
}
