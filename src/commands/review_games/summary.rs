//! What many reviews add up to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ReviewedGame;
use crate::commands::report::Column::{Number, Text};
use crate::commands::report::{Figure, Report, Section, Table, cell_or};
use crate::commands::review::{Judgement, Outcome};
use crate::puzzle::PuzzleSummary;
use crate::sweep::Statistics;
use crate::sweep::report::bins;
use crate::wording::{counted, percentage};
use crate::{Message, Puzzle, sort};

/// So many of the openers, and of the mistakes, are listed.
const MOST_LISTED: usize = 5;

/// The result of `review --games`, but for the games themselves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GamesResult {
    /// What the games add up to.
    pub summary: GamesSummary,
    /// The records that could not be read.
    pub unread: Vec<Unread>,
    /// The puzzle that every game was judged in.
    pub puzzle: PuzzleSummary,
}

/// What some games add up to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GamesSummary {
    /// The games that were reviewed.
    pub games: usize,
    /// Those that were won within the cap.
    pub wins: usize,
    /// Those that ended with guesses in hand, and no win.
    pub unfinished: usize,
    /// The share of all the games that were won, from 0 to 1.
    pub win_rate: Figure<6>,
    /// The guesses in a game that was won, on average.
    pub mean: Option<Figure<4>>,
    /// The number of those games of each length.
    pub histogram: BTreeMap<usize, usize>,
    /// The mean length of a perfectly played game.
    pub optimal_mean: Option<Figure<4>>,
    /// The guesses that a game's choices cost, on average.
    pub loss: Option<Figure<4>>,
    /// The guesses that a game's luck saved, on average.
    pub luck: Option<Figure<4>>,
    /// The part of the loss that is the opener's.
    pub opener_loss: Option<Figure<4>>,
    /// The guesses that the game would refuse.
    pub invalid: usize,
    /// Whether every turn is proven.
    pub exact: bool,
    /// The figures of each turn.
    pub turns: Vec<TurnSummary>,
    /// The commonest openers.
    pub openers: Vec<OpenerSummary>,
    /// The guesses that cost the most.
    pub mistakes: Vec<Mistake>,
}

/// The guesses that were made on one turn, in all the games. Invalid ones that were free do not count.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TurnSummary {
    /// The turn, from 1.
    pub turn: usize,
    /// The games that reached it.
    pub games: usize,
    /// The mean loss.
    pub loss: Option<Figure<4>>,
    /// The mean luck.
    pub luck: Option<Figure<4>>,
    /// The mean of the scores for skill, from 0 to 99.
    pub skill_score: Option<Figure<1>>,
}

/// A first guess.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OpenerSummary {
    /// The guess.
    pub word: String,
    /// The games that began with it.
    pub games: usize,
    /// The guesses that it costs against the best opener.
    pub loss: Option<Figure<4>>,
}

/// A guess that cost much.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Mistake {
    /// The line of its game.
    pub line: usize,
    /// Its place among that game's `turns`, from 1.
    pub turn: usize,
    /// The guess.
    pub word: String,
    /// The answers that fit before it.
    pub candidates: usize,
    /// The safest guess if this one took a risk, and otherwise the best.
    pub better: Option<String>,
    /// The guesses that it cost on average.
    pub loss: Figure<4>,
    /// How much it lowered the chance of winning, from 0 to 1.
    pub risk: Figure<4>,
}

/// A record that could not be read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Unread {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub reason: String,
}

/// The mean of the figures that are known.
#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, figure: Option<f64>) {
        self.sum += figure.unwrap_or(0.0);
        self.count += usize::from(figure.is_some());
    }

    fn figure<const DECIMALS: usize>(self) -> Option<Figure<DECIMALS>> {
        (self.count > 0).then(|| Figure(self.sum / self.count as f64).rounded())
    }
}

/// The games so far. It takes no more memory as they come.
#[derive(Default)]
pub(super) struct Tally {
    pub unread: Vec<Unread>,
    games: usize,
    unfinished: usize,
    invalid: usize,
    inexact: usize,
    histogram: BTreeMap<usize, usize>,
    length: Mean,
    optimal_mean: Mean,
    loss: Mean,
    luck: Mean,
    opener_loss: Mean,
    /// For each turn, its games, loss, luck and skill.
    turns: Vec<(usize, [Mean; 3])>,
    openers: BTreeMap<String, (usize, Mean)>,
    mistakes: Vec<Mistake>,
}

impl Tally {
    pub fn add(&mut self, ReviewedGame { line, review, .. }: &ReviewedGame) {
        let value = |figure: Option<Judgement>| figure.map(|own| own.0.value);
        self.games += 1;
        self.unfinished += usize::from(review.outcome == Outcome::Unfinished);
        self.inexact += usize::from(!review.exact);
        if review.solved {
            *self.histogram.entry(review.guesses).or_default() += 1;
            self.length.add(Some(review.guesses as f64));
        }
        self.optimal_mean.add(value(review.optimal_mean));
        self.loss.add(value(review.loss));
        self.luck.add(value(review.luck));

        let counted =
            review.turns.iter().filter(|turn| turn.invalid.is_none() || turn.loss.is_some());
        for (index, turn) in counted.enumerate() {
            self.turns.resize(self.turns.len().max(index + 1), Default::default());
            let (games, means) = &mut self.turns[index];
            *games += 1;
            let figures = [value(turn.loss), value(turn.luck), turn.skill_score.map(f64::from)];
            means.iter_mut().zip(figures).for_each(|(mean, figure)| mean.add(figure));
        }
        let (invalid, valid): (Vec<_>, Vec<_>) =
            (1..).zip(&review.turns).partition(|(_, turn)| turn.invalid.is_some());
        self.invalid += invalid.len();
        if let Some((_, first)) = valid.first() {
            let (games, loss) = self.openers.entry(first.word.clone()).or_default();
            *games += 1;
            loss.add(value(first.loss));
            self.opener_loss.add(value(first.loss));
        }
        for (number, turn) in valid.into_iter().filter(|(_, turn)| turn.skill_score < Some(99)) {
            self.mistakes.push(Mistake {
                line: *line,
                turn: number,
                word: turn.word.clone(),
                candidates: turn.candidates,
                better: turn.safest.clone().or_else(|| turn.best.clone()),
                loss: Figure(value(turn.loss).unwrap_or(0.0)),
                risk: Figure(turn.risk.0.value),
            });
        }
        // To lose a game is worse than to take longer.
        sort::by(&mut self.mistakes, |a, b| {
            b.risk.0.total_cmp(&a.risk.0).then(b.loss.0.total_cmp(&a.loss.0))
        });
        self.mistakes.truncate(MOST_LISTED);
    }

    /// The result, unless there were no games.
    pub fn finish(self, puzzle: &Puzzle) -> Option<GamesResult> {
        let turn =
            |(turn, &(games, [loss, luck, skill])): (usize, &(usize, [Mean; 3]))| TurnSummary {
                turn,
                games,
                loss: loss.figure(),
                luck: luck.figure(),
                skill_score: skill.figure(),
            };
        let opener = |(word, (games, loss)): (String, (usize, Mean))| OpenerSummary {
            word,
            games,
            loss: loss.figure(),
        };
        let mut openers: Vec<_> = self.openers.into_iter().map(opener).collect();
        sort::by_key(&mut openers, |own| !own.games);
        openers.truncate(MOST_LISTED);
        let summary = GamesSummary {
            games: self.games,
            wins: self.length.count,
            unfinished: self.unfinished,
            win_rate: Figure(self.length.count as f64 / self.games as f64),
            mean: self.length.figure(),
            histogram: self.histogram,
            optimal_mean: self.optimal_mean.figure(),
            loss: self.loss.figure(),
            luck: self.luck.figure(),
            opener_loss: self.opener_loss.figure(),
            invalid: self.invalid,
            exact: self.inexact == 0,
            turns: (1..).zip(&self.turns).map(turn).collect(),
            openers,
            mistakes: self.mistakes,
        };
        (self.games > 0).then(|| GamesResult {
            summary,
            unread: self.unread,
            puzzle: puzzle.into(),
        })
    }
}

impl GamesResult {
    /// The games as a whole, in sentences.
    pub(super) fn sentences(&self) -> Vec<String> {
        let GamesSummary { games, wins, unfinished, invalid, .. } = self.summary;
        let GamesSummary { win_rate, mean, optimal_mean, loss, luck, opener_loss, .. } =
            self.summary;
        let mut first =
            format!("Won {wins} of {} ({})", counted(games, "game"), percentage(win_rate.0));
        first += &mean.map_or(".".to_owned(), |mean| format!(", in {mean} guesses on average."));
        first.extend(optimal_mean.map(|mean| format!(" Perfect play takes {mean}.")));
        let mut lines = vec![first];
        if let (Some(loss), Some(luck), Some(opener)) = (loss, luck, opener_loss) {
            let (verb, luck) =
                (if luck.0 < 0.0 { "cost" } else { "saved" }, Figure::<4>(luck.0.abs()));
            lines.push(format!(
                "In a game, the choices cost {loss} guesses, {opener} of that by the opener. Luck {verb} {luck}."
            ));
        }
        let counts = [
            ("Unfinished games", unfinished),
            ("Invalid guesses", invalid),
            ("Records not read", self.unread.len()),
        ];
        lines.extend(
            counts
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(what, count)| format!("{what}: {count}.")),
        );
        if !self.summary.exact {
            lines.push(
                "Some turns are measured against the best play found, which is not proven best."
                    .to_owned(),
            );
        }
        lines
    }

    /// The lengths of the games that were won.
    pub(super) fn statistics(&self) -> Statistics {
        let lengths = self
            .summary
            .histogram
            .iter()
            .map(|(&guesses, &games)| (guesses, (games, games as u64)));
        Statistics::of_histogram(lengths.collect(), None)
    }

    pub(super) fn openers(&self) -> Table {
        let mut table = Table::new([Text("opener"), Number("games"), Number("loss")]);
        for OpenerSummary { word, games, loss } in &self.summary.openers {
            table.push([word.clone(), games.to_string(), cell_or("-", *loss)]);
        }
        table
    }

    pub(super) fn mistakes(&self) -> Table {
        let place = ["line", "turn", "words"].map(Number);
        let columns = [Text("mistake"), Text("better")]
            .into_iter()
            .chain(place)
            .chain(["loss", "risk"].map(Number));
        let mut table = Table::new(columns);
        for Mistake { line, turn, word, candidates, better, loss, risk } in &self.summary.mistakes {
            let place = [line, turn, candidates].map(usize::to_string);
            let words = [word.clone(), cell_or("-", better.as_ref())];
            table.push(words.into_iter().chain(place).chain([loss.to_string(), risk.to_string()]));
        }
        table
    }
}

impl Report for GamesResult {
    /// A row for each turn of all the games together.
    fn table(&self) -> Table {
        let mut table = Table::new(["turn", "games", "loss", "luck", "skill/99"].map(Number));
        for TurnSummary { turn, games, loss, luck, skill_score } in &self.summary.turns {
            let luck = luck.map(|luck| format!("{:+.4}", luck.0));
            table.push([
                turn.to_string(),
                games.to_string(),
                cell_or("-", *loss),
                cell_or("-", luck),
                cell_or("-", *skill_score),
            ]);
        }
        table
    }

    fn sections(&self) -> Vec<Section> {
        let mut sections = vec![Section::Heading(self.puzzle.to_string())];
        sections.extend(self.sentences().into_iter().map(Message::new).map(Section::Paragraph));
        sections.push(Section::Gap);
        let statistics = self.statistics();
        if statistics.games() > 0 {
            let (bins, secrets) =
                (bins(&statistics, statistics.worst(), None), "each win".to_owned());
            sections.push(Section::Bars { strategy: "guesses".to_owned(), secrets, bins });
        }
        let tables = [self.table(), self.openers(), self.mistakes()]
            .into_iter()
            .filter(|own| !own.rows().is_empty());
        sections.extend(tables.flat_map(|table| [Section::Table(table), Section::Gap]));
        sections.pop();
        sections
    }
}
