//! `review`: the skill and the luck of each turn of a game.

use serde::{Deserialize, Serialize, Serializer};

use super::hooks::Hooks;
use super::options::ClueOptions;
use super::report::Column::{Number, Text};
use super::report::{Figure, Report, Section, Table, cell_or};
use super::setup::Setup;
use crate::input::pasted::ShareGrid;
use crate::puzzle::PuzzleSummary;
use crate::review::{Estimate, Review, Turn};
use crate::session::{BoardRow, Puzzles, Step};
use crate::wording::counted;
use crate::{Clue, Error, ErrorKind, Message, Position, Puzzle, Result, WordId};

/// Up to this many words that are left are named. They fit on a line.
const FEW: usize = 10;

/// What `review` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ReviewRequest {
    /// The guesses or the clues of the game.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: ClueOptions,

    /// The word that was to be found [default: the last guess]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD"))]
    pub answer: Option<String>,
}

/// A game, judged.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReviewResult {
    /// The turns, in order.
    pub turns: Vec<ReviewedTurn>,
    /// Whether the last guess was the answer.
    pub solved: bool,
    /// The mean length of a perfectly played game.
    pub optimal_mean: Option<Judgement>,
    /// The sum of the turns' losses.
    pub loss: Option<Judgement>,
    /// The sum of their luck.
    pub luck: Option<Judgement>,
    /// Whether every turn is proven.
    pub exact: bool,
    /// The puzzle that it was judged in.
    pub puzzle: PuzzleSummary,
    /// What all the answers weigh together, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// The answers that it was judged against: `answers`, or the name of a wider list.
    pub list: &'static str,
    /// Whether some turn was judged as if there were no cap.
    pub cap_lifted: bool,
    /// The first turn, from 1, that is proven to have given up a sure win.
    pub risky_turn: Option<usize>,
    /// The mean of the turns' skill scores, rounded down.
    pub skill_score: Option<u8>,
    /// The same for luck.
    pub luck_score: Option<u8>,
    /// The guesses of perfect play against the same answer, if that is known.
    pub perfect_game: Option<Vec<String>>,
    /// A grid to share, with the words left after each row.
    pub share: String,
    /// The answers, as a phrase, if they are not those that were asked for.
    #[serde(skip)]
    wider_list: Option<String>,
}

/// The skill and the luck of one guess.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Turn"))]
pub struct ReviewedTurn {
    /// The guess.
    pub word: String,
    /// Its reply.
    pub reply: String,
    /// The answers that fit before it.
    pub candidates: usize,
    /// The guess with the lowest mean.
    pub best: Option<String>,
    /// The guesses that it costs on average against the best.
    pub loss: Option<Judgement>,
    /// The guesses that its reply saved against the average reply.
    pub luck: Option<Judgement>,
    /// Whether these figures are proven.
    pub exact: bool,
    /// The answers that fit after it.
    pub left: usize,
    /// Those answers, if there are up to ten.
    pub words_left: Option<Vec<String>>,
    /// From 0, for a wasted turn, to 99, for a best guess.
    pub skill_score: Option<u8>,
    /// From 0, through 50 for an average reply, to 99.
    pub luck_score: Option<u8>,
    /// Whether it was judged as if there were no cap.
    pub cap_lifted: bool,
    /// The guess and its reply, to draw.
    #[serde(skip)]
    pub row: BoardRow,
}

/// A number of guesses, which is just that number in JSON.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "f64", inline))]
pub struct Judgement(pub Estimate);

/// Reviews a game, in hard mode if its share grid says so. If the word is outside the answers, the
/// game is judged against the first wider list that has it.
///
/// # Errors
/// If the game is empty or malformed, no word fits it, or a search fails or is interrupted.
pub fn run(setup: &Setup, request: &ReviewRequest, hooks: &dyn Hooks) -> Result<ReviewResult> {
    let (given, written) = (setup.puzzle(), request.game.written());
    let answer = request.answer.as_ref().map(|answer| given.word(answer)).transpose()?;
    let clues = written.clues(given, answer.or(written.answer(given)?))?;
    if clues.is_empty() {
        return Err(Error::bad_input("there are no guesses to review"));
    }
    let puzzles = setup.puzzles(written.mode(given.mode()))?;
    let last = match answer {
        Some(answer) => {
            check_replies(given, &clues, answer)?;
            puzzles.holding(answer).position(&clues)?
        }
        None => puzzles.position(&clues)?.ok_or_else(|| puzzles.given().nothing_fits(&clues))?,
    };
    if let Some(wider) = puzzles.step(&last).wider_list() {
        hooks.note(format!("the word is outside the answers; widening to {wider}"));
    }
    if !last.is_won() && answer.is_none() && puzzles.suggests_slip(&last) {
        hooks.note(format!("or was it a slip? {}", puzzles.given().describe_corrections(&clues)));
    }
    judge(&puzzles, &last, answer, hooks)
}

/// Checks the replies that were written down against the answer.
fn check_replies(puzzle: &Puzzle, clues: &[Clue], answer: WordId) -> Result<()> {
    for &Clue { guess, reply } in clues {
        let due = puzzle.reply(guess, answer);
        if due != reply {
            let message = format!(
                "if the answer is {}, {} gets {}, not {}",
                puzzle.spell(answer),
                puzzle.spell(guess),
                due.spell(),
                reply.spell()
            );
            return Err(Error::new(ErrorKind::NothingFits, message));
        }
    }
    Ok(())
}

/// Reviews the game that ended at `last`, which is a position of one of the `puzzles`.
pub(super) fn judge(
    puzzles: &Puzzles,
    last: &Position,
    answer: Option<WordId>,
    hooks: &dyn Hooks,
) -> Result<ReviewResult> {
    let mut coach = puzzles.coach(last.puzzle());
    if let Some(flag) = hooks.interrupt() {
        coach = coach.interrupt(flag);
    }
    hooks.begin(if coach.knows_opening() || coach.without_cap().knows_opening() {
        "thinking"
    } else {
        "searching for the best opener, for up to a minute; a cache keeps it"
    });
    ReviewResult::new(puzzles.step(last), last, &coach.review(last.clues(), answer)?)
}

impl ReviewResult {
    fn new(step: &Step, last: &Position, review: &Review) -> Result<Self> {
        let puzzle = last.puzzle();
        let spell = |word| puzzle.spell(word).to_owned();
        let mut position = puzzle.start();
        let mut turns = Vec::new();
        for turn in &review.turns {
            position = position.after(turn.clue)?;
            let left = position.candidate_count();
            turns.push(ReviewedTurn {
                word: spell(turn.clue.guess),
                reply: turn.clue.reply.spell(),
                candidates: turn.candidates,
                best: turn.best.map(spell),
                loss: turn.loss.map(Judgement),
                luck: turn.luck.map(Judgement),
                exact: turn.exact,
                left,
                words_left: (left <= FEW).then(|| position.candidates().map(spell).collect()),
                skill_score: turn.skill_score(),
                luck_score: turn.luck_score(),
                cap_lifted: turn.cap_lifted,
                row: BoardRow::of(puzzle, turn.clue),
            });
        }
        // Rounded down, so that only a game of best guesses has the top score.
        let mean = |score: fn(&Turn) -> Option<u8>| {
            let sum: Option<usize> =
                review.turns.iter().map(|turn| score(turn).map(usize::from)).sum();
            Some(sum?.checked_div(review.turns.len())? as u8)
        };
        let result = Self {
            turns,
            solved: last.is_won(),
            optimal_mean: review.optimal_mean.map(Judgement),
            loss: review.loss().map(Judgement),
            luck: review.luck().map(Judgement),
            exact: review.turns.iter().all(|turn| turn.exact),
            puzzle: puzzle.into(),
            weight: puzzle.start().weight_if_any(),
            list: step.list.name(),
            cap_lifted: review.turns.iter().any(|turn| turn.cap_lifted),
            risky_turn: review
                .turns
                .iter()
                .position(|turn| turn.gives_up_win)
                .map(|index| index + 1),
            skill_score: mean(Turn::skill_score),
            luck_score: mean(Turn::luck_score),
            perfect_game: (review.perfect_game.as_ref())
                .map(|game| game.iter().copied().map(spell).collect()),
            share: String::new(),
            wider_list: step.wider_list(),
        };
        Ok(Self { share: result.shared(last), ..result })
    }

    /// Sentences on the game as a whole, and on what the marks mean.
    pub fn summary(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let result = if self.solved { "Solved in" } else { "Not solved after" };
        let mut first = format!("{result} {}.", counted(self.turns.len(), "guess"));
        if let Some(mean) = self.optimal_mean {
            first += &format!(" Perfect play takes {} on average.", mean.marked());
        }
        lines.push(first);
        if let (Some(loss), Some(luck)) = (self.loss, self.luck) {
            let verb = if luck.0.value < 0.0 { "cost" } else { "saved" };
            let luck = luck.marked().replace('-', "");
            lines.push(format!(
                "Your choices cost {} guesses, and luck {verb} {luck}.",
                loss.marked()
            ));
        }
        let is_exact = self.exact && self.optimal_mean.is_none_or(|mean| mean.0.exact);
        if let Some(game) = &self.perfect_game {
            let whose = if is_exact { "Perfect play" } else { "The best play found" };
            lines.push(format!("{whose} takes {} here: {}.", game.len(), game.join(", ")));
        }
        lines.extend(self.wider_list.iter().map(|list| format!("Judged against {list}.")));
        if let Some(number) = self.risky_turn {
            let word = &self.turns[number - 1].word;
            lines.push(format!("Guess {number}, {word}, gave up a sure win."));
        }
        let lifted = self.turns.iter().filter(|turn| turn.cap_lifted);
        let lifted: Vec<_> = lifted.map(|turn| turn.word.as_str()).collect();
        if !lifted.is_empty() {
            let words = lifted.join(", ");
            lines.push(format!(
                "Judged with no cap, as no sure win was found for every reply to {words}."
            ));
        }
        if !is_exact {
            lines.push(
                "~ Measured against the best play found, which is not proven best.".to_owned(),
            );
        }
        lines
    }

    /// The share grid, with the words left after each row. A game without tiles has its replies for rows.
    fn shared(&self, last: &Position) -> String {
        let grid = ShareGrid::of(last).map(|grid| grid.to_string()).unwrap_or_else(|| {
            let replies: Vec<_> = self.turns.iter().map(|turn| turn.reply.as_str()).collect();
            let used = if self.solved { self.turns.len().to_string() } else { "X".to_owned() };
            format!(
                "Jottle {}: {used}\n\n{}",
                last.puzzle().game().rule().phrases.title,
                replies.join("\n")
            )
        });
        let mut lines: Vec<_> = grid.lines().map(str::to_owned).collect();
        let first_row = lines.len() - self.turns.len();
        for (row, turn) in lines[first_row..]
            .iter_mut()
            .zip(&self.turns)
            .take(self.turns.len() - usize::from(self.solved))
        {
            *row += &format!(" ({})", turn.left);
        }
        if let (Some(skill), Some(luck)) = (self.skill_score, self.luck_score) {
            lines[0] += &format!(", skill {skill}, luck {luck}");
        }
        lines.join("\n")
    }
}

impl Report for ReviewResult {
    fn table(&self) -> Table {
        let numbers = ["loss", "luck", "skill/99", "luck/99"].map(Number);
        let first = [Number("turn"), Text("word"), Text("reply"), Number("left"), Text("best")];
        let mut table = Table::new(first.into_iter().chain(numbers));
        for (number, turn) in (1..).zip(&self.turns) {
            table.push([
                number.to_string(),
                turn.word.clone(),
                turn.reply.clone(),
                turn.left.to_string(),
                cell_or("-", turn.best.as_ref()),
                cell_or("-", turn.loss.map(Judgement::marked)),
                cell_or("-", turn.luck.map(Judgement::signed)),
                cell_or("-", turn.skill_score),
                cell_or("-", turn.luck_score),
            ]);
        }
        table
    }

    fn sections(&self) -> Vec<Section> {
        let mut sections = vec![
            Section::Heading(self.puzzle.to_string()),
            Section::Table(self.table()),
            Section::Gap,
        ];
        let misses = &self.turns[..self.turns.len() - usize::from(self.solved)];
        let words_left = misses.iter().filter_map(|turn| {
            Some(format!("After {}: {}", turn.word, turn.words_left.as_ref()?.join(" ")))
        });
        for lines in [words_left.collect(), self.summary()] {
            if !lines.is_empty() {
                sections.extend(lines.into_iter().map(Message::new).map(Section::Paragraph));
                sections.push(Section::Gap);
            }
        }
        sections.push(Section::Line(Message::new(&self.share)));
        sections
    }

    /// Plain numbers, and a column that says whether they are exact.
    fn csv(&self) -> String {
        let mut table = Table::new([
            Number("turn"),
            Text("word"),
            Text("reply"),
            Number("candidates"),
            Text("best"),
            Number("loss"),
            Number("luck"),
            Text("exact"),
            Number("left"),
            Number("skill_score"),
            Number("luck_score"),
        ]);
        for (number, turn) in (1..).zip(&self.turns) {
            table.push([
                number.to_string(),
                turn.word.clone(),
                turn.reply.clone(),
                turn.candidates.to_string(),
                cell_or("", turn.best.as_ref()),
                cell_or("", turn.loss.map(Judgement::figure)),
                cell_or("", turn.luck.map(Judgement::figure)),
                turn.exact.to_string(),
                turn.left.to_string(),
                cell_or("", turn.skill_score),
                cell_or("", turn.luck_score),
            ]);
        }
        table.to_csv()
    }
}

impl Judgement {
    /// Four decimals show a loss of one guess in the total of a few thousand games.
    fn figure(self) -> Figure<4> {
        Figure(self.0.value).rounded()
    }

    /// The figure, with `~` before it unless it is exact.
    fn marked(self) -> String {
        format!("{:.4}", Estimate { value: self.figure().0, ..self.0 })
    }

    /// As [`Self::marked`], with `+` for a gain.
    fn signed(self) -> String {
        let value = self.figure().0;
        if value > 0.0 { format!("{:+.4}", Estimate { value, ..self.0 }) } else { self.marked() }
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.figure().serialize(serializer)
    }
}
