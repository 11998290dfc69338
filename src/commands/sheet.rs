//! `sheet`: the best next guess for each reply to one word.

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::hooks::{Hooks, Update};
use super::options::{ClueOptions, EffortOptions};
use super::report::Column::{Number, Text};
use super::report::{Figure, Report, Section, Table, cell_or};
use super::setup::{Setup, position};
use crate::puzzle::PuzzleSummary;
use crate::search::{Reason, Search, Status};
use crate::session::BoardRow;
use crate::sweep::{ANSWERS_ONLY, Condition, SEARCH_FURTHER};
use crate::{Clue, Message, Position, Result, sort};

/// Up to this many candidates are named. Five of five letters fit beside the figures.
const FEW: usize = 5;

/// What `sheet` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SheetRequest {
    /// The word that is played next
    pub word: String,

    /// The game so far.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: ClueOptions,

    /// The limits on the searches. The time is for all of them together.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub effort: EffortOptions,
}

/// A cheat sheet.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SheetResult {
    /// The word that is played next.
    pub word: String,
    /// The answers that fit the clues.
    pub candidates: usize,
    /// The total with that word, unless some reply leaves no sure win.
    pub total: Option<u64>,
    /// The mean with it.
    pub mean: Option<Figure<4>>,
    /// Whether every row is proven.
    pub proven: bool,
    /// A row for each reply that the word can get.
    pub replies: Vec<SheetRow>,
    /// The puzzle.
    pub puzzle: PuzzleSummary,
    /// Why it is not proven, if it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The ways in which "proven" is about less than the whole puzzle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// What the candidates weigh together, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
}

/// One reply. Its figures are those of `solve` after that clue.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SheetRow {
    /// The reply.
    pub reply: String,
    /// The answers that give it.
    pub candidates: usize,
    /// The guess to play after it, unless it is the win.
    pub best: Option<String>,
    /// The total from that guess on, if a sure win was found.
    pub total: Option<u64>,
    /// The mean from that guess on.
    pub mean: Option<Figure<4>>,
    /// How to read the total.
    pub status: Status,
    /// The candidates, if they are few.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Vec<String>>,
    /// The word and this reply, to draw.
    #[serde(skip)]
    pub row: BoardRow,
    #[serde(skip)]
    reason: Option<Reason>,
}

/// Searches the position after each reply.
///
/// # Errors
/// If the game is won or the mode forbids the word, or a search fails or is interrupted.
pub fn run(setup: &Setup, request: &SheetRequest, hooks: &dyn Hooks) -> Result<SheetResult> {
    setup.check_one_secret("sheet")?;
    let puzzle = setup.puzzle();
    let word = puzzle.played(&request.word)?;
    let position = position(puzzle, &request.game, hooks)?;
    position.check_unfinished()?;
    position.check_guess(word)?;
    let time_limit = request.effort.time_limit().in_game(puzzle.game());

    let mut parts = position.split(word);
    // The small parts are soon proven, and leave their time to the large ones.
    sort::by_numbers(&mut parts, |(_, part)| (part.candidate_count() as u64, 0));
    // A part's search takes about as long as the square of its size.
    let work = |parts: &[(_, Position)]| {
        parts.iter().map(|(_, part)| (part.candidate_count() as f64).powi(2)).sum::<f64>()
    };
    hooks.begin("searching");
    let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let mut rows = Vec::new();
    let mut total = Some(u64::from(position.weight()));
    for (done, &(reply, ref part)) in parts.iter().enumerate() {
        let mut search = Search::new(part).series_deadline(deadline);
        if let Some(width) = request.effort.beam() {
            search = search.beam(width);
        }
        // Each part that is left gets an equal share of the time that is left.
        let now = Instant::now();
        let share = |end: Instant| end.saturating_duration_since(now) / (parts.len() - done) as u32;
        let own_deadline = deadline.map(|end| now + share(end));
        let clue = Clue { guess: word, reply };
        let mut row = SheetRow::new(clue, part, search, own_deadline)?;
        if reply.is_win() && position.guesses_left() == Some(0) {
            row = SheetRow { total: None, mean: None, status: Status::Impossible, ..row };
        }
        // A part whose answers all weigh 0 is searched as if each weighed 1, but adds nothing here.
        let counts = position.weights().is_none() || part.weights().is_some();
        total = total.zip(row.total).map(|(sum, own)| sum + u64::from(counts) * own);
        rows.push((reply, row));
        if hooks.shows_updates() {
            let share = work(&parts[..=done]) / work(&parts);
            hooks.update(Update::Advanced { done: done + 1, of: parts.len(), share });
        }
    }
    sort::by_key(&mut rows, |&(reply, _)| reply);
    let reason = rows.iter().filter_map(|(_, row)| row.reason).min();
    Ok(SheetResult {
        word: puzzle.spell(word).to_owned(),
        candidates: position.candidate_count(),
        total,
        mean: total.map(|total| Figure(total as f64 / f64::from(position.weight()))),
        proven: reason.is_none(),
        replies: rows.into_iter().map(|(_, row)| row).collect(),
        puzzle: puzzle.into(),
        reason,
        conditions: Condition::of_puzzle(&puzzle.into()).into_iter().collect(),
        weight: position.weight_if_any(),
    })
}

impl SheetResult {
    /// The lines that go under the table.
    fn summary(&self) -> Vec<Message> {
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
        if self.conditions.contains(&Condition::AnswersOnly) {
            lines.push(Message::new(ANSWERS_ONLY));
        }
        lines
    }
}

impl SheetRow {
    /// Runs the `search` of a `part` within the cap and, if that finds no sure win, without it. The
    /// `deadline` is for both.
    fn new(clue: Clue, part: &Position, search: Search, deadline: Option<Instant>) -> Result<Self> {
        let reply = clue.reply;
        let spell = |word| part.puzzle().spell(word).to_owned();
        let won = Self {
            reply: reply.spell(),
            candidates: part.candidate_count(),
            best: None,
            total: Some(0),
            mean: Some(Figure(0.0)),
            status: Status::Exact,
            words: (part.candidate_count() <= FEW).then(|| part.candidates().map(spell).collect()),
            row: BoardRow::of(part.puzzle(), clue),
            reason: None,
        };
        if reply.is_win() {
            return Ok(won);
        }
        let run = |search: Search| match deadline {
            Some(end) => search.time_limit(end.saturating_duration_since(Instant::now())).run(),
            None => search.run(),
        };
        let solution = run(search.clone())?;
        let mut reason = solution.reason;
        let found = solution.rows.first().filter(|row| row.total.is_some());
        let (best, status) = match found {
            Some(row) if solution.proven => (Some(row.guess), Status::Exact),
            Some(row) => (Some(row.guess), Status::AtMost),
            None if part.guesses_left().is_none() => {
                (solution.rows.first().map(|row| row.guess), Status::Unknown)
            }
            None => {
                let uncapped = run(search.without_cap())?;
                reason = reason.or(uncapped.reason);
                let best = uncapped.rows.first().map(|row| row.guess);
                (best, if solution.proven { Status::Impossible } else { Status::Unknown })
            }
        };
        part.check_interrupt()?;
        let total = found.and_then(|row| row.total);
        let mean = total.map(|total| Figure(total as f64 / f64::from(part.weight())));
        Ok(Self { best: best.map(spell), total, mean, status, reason, ..won })
    }
}

impl Report for SheetResult {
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

    fn sections(&self) -> Vec<Section> {
        let heading = format!("{}; {} left", self.puzzle, self.candidates);
        let mut sections = vec![Section::Heading(heading), Section::Table(self.table())];
        sections.extend(self.summary().into_iter().map(Section::Paragraph));
        sections
    }

    /// Whether some reply is proven to leave no sure win within the cap.
    fn is_no(&self) -> bool {
        self.replies.iter().any(|row| row.status == Status::Impossible)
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
