//! The result of `sweep`: the figures of each strategy on each set of secrets, and every game.

use serde::Serialize;

use super::report::Column::{self, Number, Text};
use super::report::{Figure, Histogram, Report, Section, Table, cell_or, without_rounding};
use crate::boards::Tally;
use crate::puzzle::PuzzleSummary;
use crate::search::Reason;
use crate::sweep::report::{Bin, bins};
use crate::sweep::{Claim, Condition, Experiment, Run, Statistics, StrategyChoice, Trial};
use crate::tree::DecisionTree;
use crate::wording::percentage;
use crate::{Message, Puzzle};

/// How each strategy did.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SweepResult {
    /// One for each strategy, opener and set of secrets.
    pub results: Vec<TrialResult>,
    /// The words that were played first.
    pub opening: Vec<String>,
    /// The first seed.
    #[serde(serialize_with = "without_rounding")]
    pub seed: u64,
    /// The puzzle.
    pub puzzle: PuzzleSummary,
    /// The strategies that an interrupt left without results.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<String>,
    /// What all the answers weigh together, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    #[serde(skip)]
    pub(super) trials: Vec<Trial>,
    #[serde(skip)]
    pub(super) tree: Option<DecisionTree>,
    #[serde(skip)]
    heading: Vec<String>,
}

/// One strategy on one set of secrets.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Trial"))]
pub struct TrialResult {
    /// The strategy.
    pub strategy: String,
    /// The set of secrets.
    pub secrets: String,
    /// The figures of all runs together.
    #[serde(flatten)]
    pub figures: Figures,
    /// For `optimal`, whether its play is proven best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proven: Option<bool>,
    /// The letter that killer sorted by, if there is one run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth_letter: Option<usize>,
    /// How the runs differ, if there are several.
    #[serde(flatten)]
    pub spread: Option<Spread>,
    /// Why it is not proven, if it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The ways in which "proven" is about less than the whole puzzle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// The first guess, if several are compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opener: Option<String>,
    /// On several boards, the mean turn on which a board is won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board_mean: Option<Figure<4>>,
    /// The standard error of the mean, if the games on several boards are a sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<Figure<4>>,
    #[serde(skip)]
    label: String,
    #[serde(skip)]
    bins: Vec<Bin>,
}

/// How a trial's runs differ.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Spread {
    /// The standard deviation of the win rate between the runs.
    pub win_rate_sd: Figure<4>,
    /// That of the mean.
    pub mean_sd: Figure<4>,
    /// The figures of each run.
    pub runs: Vec<RunResult>,
}

/// The games under one seed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Run"))]
pub struct RunResult {
    /// The seed.
    #[serde(serialize_with = "without_rounding")]
    pub seed: u64,
    /// The letter that killer sorted by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth_letter: Option<usize>,
    /// The figures.
    #[serde(flatten)]
    pub figures: Figures,
}

/// What some games add up to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Figures {
    /// The number of games.
    pub games: usize,
    /// Those that ended within the cap.
    pub wins: usize,
    /// The guesses of all games, each times its weight.
    pub total: u64,
    /// The guesses in a game, on average.
    pub mean: Figure<4>,
    /// The guesses of the longest game.
    pub worst: usize,
    /// The games of each length.
    #[serde(flatten)]
    pub histogram: Histogram,
    /// What the games weigh together, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    /// The share of the weight that is won, from 0 to 1.
    pub win_rate: Figure<6>,
}

/// One game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Game"))]
pub struct GameRecord<'a> {
    /// The word that was to be found.
    pub secret: &'a str,
    /// The number of guesses.
    pub count: usize,
    /// The guesses.
    pub guesses: Vec<&'a str>,
    /// The strategy that played.
    pub strategy: &'a str,
    /// The set that the secret is from.
    pub secrets: &'a str,
    /// The seed.
    #[serde(serialize_with = "without_rounding")]
    pub seed: u64,
    /// The first guess that the strategy was given, if several are compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opener: Option<&'a str>,
}

impl SweepResult {
    /// The result of running `strategies`, which gave these `trials`.
    pub(super) fn new(
        experiment: &Experiment,
        strategies: &[StrategyChoice],
        trials: Vec<Trial>,
    ) -> Self {
        let puzzle = experiment.puzzle;
        let names = strategies.iter().map(|strategy| strategy.name());
        let unfinished = names.filter(|name| trials.iter().all(|trial| trial.strategy != *name));
        Self {
            results: trials.iter().map(|trial| TrialResult::new(puzzle, trial)).collect(),
            opening: experiment.spell(&experiment.opening).into_iter().map(String::from).collect(),
            seed: experiment.tuning.seed,
            puzzle: puzzle.into(),
            unfinished: unfinished.map(String::from).collect(),
            weight: puzzle.start().weight_if_any(),
            trials,
            tree: None,
            heading: experiment.describe(),
        }
    }

    /// The result of a sweep on several boards, which keeps no games.
    pub(super) fn of_boards(
        puzzle: PuzzleSummary,
        results: Vec<TrialResult>,
        opening: Vec<String>,
        seed: u64,
        unfinished: Vec<String>,
    ) -> Self {
        let mut heading = vec![puzzle.to_string()];
        heading.extend((!opening.is_empty()).then(|| format!("opening {}", opening.join(" "))));
        Self {
            results,
            opening,
            seed,
            puzzle,
            unfinished,
            weight: None,
            trials: Vec::new(),
            tree: None,
            heading,
        }
    }

    fn table_of_boards(&self) -> Table {
        let numbers = ["games", "lost", "mean", "±", "worst", "per board"].map(Number);
        let mut table = Table::new([Text("strategy"), Text("secrets")].into_iter().chain(numbers));
        for TrialResult { label, secrets, figures, standard_error, board_mean, .. } in &self.results
        {
            table.push([
                label.clone(),
                secrets.clone(),
                figures.games.to_string(),
                (figures.games - figures.wins).to_string(),
                figures.mean.to_string(),
                cell_or("-", *standard_error),
                figures.worst.to_string(),
                cell_or("-", *board_mean),
            ]);
        }
        table
    }

    /// Every game, by trial, then by run, then by secret. `puzzle` must be the one that was played.
    pub fn games<'a>(&'a self, puzzle: &'a Puzzle) -> Vec<GameRecord<'a>> {
        let mut records = Vec::new();
        for trial in &self.trials {
            for run in &trial.runs {
                records.extend(run.plays().map(|(secret, game)| GameRecord {
                    secret: puzzle.spell(secret),
                    count: game.len(),
                    guesses: game.iter().map(|&word| puzzle.spell(word)).collect(),
                    strategy: &trial.strategy,
                    secrets: &trial.set,
                    seed: run.seed,
                    opener: trial.opener.as_deref(),
                }));
            }
        }
        records
    }

    /// Each game has a line, so that files can be searched and compared by line.
    pub(super) fn games_in_json(&self, puzzle: &Puzzle) -> String {
        let line =
            |game| serde_json::to_string(game).expect("strings and numbers always make JSON");
        let games = self.games(puzzle);
        format!("[\n{}\n]\n", games.iter().map(line).collect::<Vec<_>>().join(",\n"))
    }

    pub(super) fn games_in_csv(&self, puzzle: &Puzzle) -> String {
        let columns = [
            Text("secret"),
            Number("count"),
            Text("guesses"),
            Text("strategy"),
            Text("secrets"),
            Number("seed"),
        ];
        let mut table = Table::new(columns.into_iter().chain(self.opener_column()));
        for record in self.games(puzzle) {
            let row = [
                record.secret.to_owned(),
                record.count.to_string(),
                record.guesses.join(" "),
                record.strategy.to_owned(),
                record.secrets.to_owned(),
                record.seed.to_string(),
            ];
            table.push(row.into_iter().chain(record.opener.map(str::to_owned)));
        }
        table.to_csv()
    }

    /// The last column of a CSV, if several openers are compared.
    fn opener_column(&self) -> Option<Column> {
        self.results.iter().any(|result| result.opener.is_some()).then_some(Text("opener"))
    }
}

impl Report for SweepResult {
    /// With several runs, the spreads take the room of the wins and the total.
    fn table(&self) -> Table {
        if self.puzzle.boards.is_some() {
            return self.table_of_boards();
        }
        let numbers = if self.results.iter().any(|result| result.spread.is_some()) {
            ["games", "won", "±", "mean", "±", "worst"]
        } else {
            ["games", "wins", "won", "total", "mean", "worst"]
        };
        let mut table =
            Table::new([Text("strategy"), Text("secrets")].into_iter().chain(numbers.map(Number)));
        for TrialResult { label, secrets, figures, spread, .. } in &self.results {
            let won = percentage(figures.win_rate.0);
            let mean = figures.mean.to_string();
            let mut row = vec![label.clone(), secrets.clone(), figures.games.to_string()];
            row.extend(match spread {
                None => [figures.wins.to_string(), won, figures.total.to_string(), mean],
                Some(Spread { win_rate_sd, mean_sd, .. }) => {
                    [won, format!("{:.2}", 100.0 * win_rate_sd.0), mean, mean_sd.to_string()]
                }
            });
            row.push(figures.worst.to_string());
            table.push(row);
        }
        table
    }

    /// The table comes last, to stay on the screen however many histograms there are.
    fn sections(&self) -> Vec<Section> {
        let mut sections: Vec<_> = self.heading.iter().cloned().map(Section::Heading).collect();
        for TrialResult { label, secrets, bins, .. } in self.results.iter().cloned() {
            sections.push(Section::Bars { strategy: label, secrets, bins });
        }
        sections.push(Section::Table(self.table()));
        sections.extend(Trial::claim_notes(&self.trials).into_iter().map(Section::Note));
        if !self.unfinished.is_empty() {
            let note = format!("interrupted, with no results for {}", self.unfinished.join(", "));
            sections.push(Section::Note(Message::new(note)));
        }
        sections
    }

    fn tree(&self) -> Option<&DecisionTree> {
        self.tree.as_ref()
    }

    fn games_json(&self, puzzle: &Puzzle) -> Option<String> {
        Some(self.games_in_json(puzzle))
    }

    /// The fields of the JSON, with the histogram in one cell as `2:44 3:1218`.
    fn csv(&self) -> String {
        // Unlike `Display`, `Debug` writes a whole number as JSON does: 3.0.
        let decimal = |figure: Figure<4>| format!("{:?}", figure.rounded().0);
        let numbers =
            ["games", "wins", "total", "mean", "worst", "win_rate_sd", "mean_sd", "proven"];
        let columns = [Text("strategy"), Text("secrets")].into_iter().chain(numbers.map(Number));
        let columns = columns.chain(["histogram", "reason", "conditions"].map(Text));
        let of_weights = self.weight.into_iter().flat_map(|_| ["weight", "win_rate"].map(Number));
        let of_boards = self
            .puzzle
            .boards
            .into_iter()
            .flat_map(|_| ["board_mean", "standard_error"].map(Number));
        let mut table =
            Table::new(columns.chain(of_weights).chain(of_boards).chain(self.opener_column()));
        for result in &self.results {
            let TrialResult { strategy, secrets, figures, proven, spread, .. } = result;
            let conditions: Vec<_> = result.conditions.iter().map(|each| each.name()).collect();
            let bars = figures
                .histogram
                .histogram
                .iter()
                .map(|(length, games)| format!("{length}:{games}"));
            let of_weights =
                figures.weight.map(|weight| [weight.to_string(), figures.win_rate.to_string()]);
            let error = cell_or("", result.standard_error.map(decimal));
            let of_boards = result.board_mean.map(|mean| [decimal(mean), error]);
            let row = [
                strategy.to_string(),
                secrets.clone(),
                figures.games.to_string(),
                figures.wins.to_string(),
                figures.total.to_string(),
                decimal(figures.mean),
                figures.worst.to_string(),
                cell_or("", spread.as_ref().map(|spread| decimal(spread.win_rate_sd))),
                cell_or("", spread.as_ref().map(|spread| decimal(spread.mean_sd))),
                cell_or("", *proven),
                bars.collect::<Vec<_>>().join(" "),
                cell_or("", result.reason),
                conditions.join(" "),
            ];
            table.push(
                row.into_iter()
                    .chain(of_weights.into_iter().flatten())
                    .chain(of_boards.into_iter().flatten())
                    .chain(result.opener.clone()),
            );
        }
        table.to_csv()
    }
}

impl TrialResult {
    fn new(puzzle: &Puzzle, trial: &Trial) -> Self {
        let claim = trial.claim.as_ref();
        Self {
            strategy: trial.strategy.clone(),
            secrets: trial.set.clone(),
            figures: Figures::new(puzzle, &trial.statistics),
            proven: claim.map(Claim::is_proven),
            nth_letter: if let [only] = &trial.runs[..] { only.nth_letter } else { None },
            spread: Spread::of(puzzle, trial),
            reason: claim.and_then(|claim| claim.reason),
            conditions: claim.map_or_else(Vec::new, |claim| claim.conditions.clone()),
            opener: trial.opener.clone(),
            board_mean: None,
            standard_error: None,
            label: trial.label(),
            bins: bins(&trial.statistics, trial.statistics.worst(), puzzle.max_guesses()),
        }
    }

    /// The games of a strategy, perhaps from an opener, on several boards.
    pub(super) fn of_boards(
        puzzle: &Puzzle,
        (strategy, opener): (&str, Option<&str>),
        secrets: &str,
        tally: &Tally,
    ) -> Self {
        let cap = puzzle.max_guesses().map_or(usize::MAX, |cap| cap as usize);
        let bin = |(guesses, games): (usize, usize)| Bin {
            first: guesses,
            last: guesses,
            games,
            weight: games as u64,
            lost: guesses > cap,
        };
        Self {
            strategy: strategy.to_owned(),
            secrets: secrets.to_owned(),
            figures: Figures::new(puzzle, &tally.statistics),
            proven: None,
            nth_letter: None,
            spread: None,
            reason: None,
            conditions: Vec::new(),
            opener: opener.map(str::to_owned),
            board_mean: Some(Figure(tally.board_mean)),
            standard_error: tally.standard_error.map(Figure),
            label: opener.map_or(strategy.to_owned(), |opener| format!("{strategy} from {opener}")),
            bins: tally.statistics.histogram().map(bin).collect(),
        }
    }
}

impl Spread {
    fn of(puzzle: &Puzzle, trial: &Trial) -> Option<Self> {
        let result = |run: &Run| RunResult {
            seed: run.seed,
            nth_letter: run.nth_letter,
            figures: Figures::new(puzzle, &run.statistics),
        };
        Some(Self {
            win_rate_sd: Figure(trial.spread(Statistics::win_rate)?),
            mean_sd: Figure(trial.spread(Statistics::mean)?),
            runs: trial.runs.iter().map(result).collect(),
        })
    }
}

impl Figures {
    fn new(puzzle: &Puzzle, statistics: &Statistics) -> Self {
        Self {
            games: statistics.games(),
            wins: statistics.wins(),
            total: statistics.total(),
            mean: Figure(statistics.mean()),
            worst: statistics.worst(),
            histogram: Histogram::new(puzzle, statistics),
            weight: puzzle.has_weights().then(|| statistics.weight()),
            win_rate: Figure(statistics.win_rate()),
        }
    }
}
