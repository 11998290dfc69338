//! The figures of each trial, on stdout.

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use jottle::sweep::Statistics;
use serde_json::{Map, Value, json};

use super::bins::bins;
use super::percentage;
use crate::output::Column::{Number, Text};
use crate::output::{self, Format, Table, rounded};
use crate::strategies::trials::{Experiment, Run, Trial};

/// The columns of the longest bar.
const BAR_WIDTH: usize = 50;

pub fn print(experiment: &Experiment, trials: &[Trial], format: Format) -> Result<()> {
    match format {
        Format::Table => {
            experiment.describe().iter().try_for_each(output::print_heading)?;
            // The table comes last, to stay on the screen however many histograms there are.
            for trial in trials {
                print_bars(trial, experiment.puzzle.max_guesses())?;
            }
            output::print("")?;
            table(trials, experiment.runs > 1).print()
        }
        Format::Csv => csv_table(trials).print_csv(),
        Format::Json => {
            let results: Vec<_> = trials.iter().map(trial_json).collect();
            let (opening, seed) = (experiment.spell(&experiment.opening), experiment.options.seed);
            let object = json!({ "results": results, "opening": opening, "seed": seed });
            output::print_json(experiment.puzzle, object)
        }
    }
}

fn print_bars(trial: &Trial, cap: Option<u32>) -> Result<()> {
    let bold = Style::new().bold();
    output::print(format_args!("\n{bold}{}{bold:#} on {}", trial.label(), trial.set))?;
    let bins = bins(&trial.statistics, trial.statistics.worst(), cap);
    let most = bins.iter().map(|bin| bin.games).fold(1, usize::max);
    let label_width = bins.iter().map(|bin| bin.label().len()).fold(2, usize::max);
    let count_width = most.to_string().len();
    for bin in bins {
        let (colour, verdict) =
            if bin.lost { (AnsiColor::Red, " lost") } else { (AnsiColor::Green, "") };
        let (label, games, style) = (bin.label(), bin.games, colour.on_default());
        let figures = format!("{label:>label_width$}  {games:>count_width$}");
        output::print(match games {
            0 => figures,
            _ => format!("{figures} {style}{}{style:#}{verdict}", bar(games, most)),
        })?;
    }
    Ok(())
}

/// A bar in eighths of a column, rounded up so that one game shows.
fn bar(games: usize, most: usize) -> String {
    let eighths = (8 * BAR_WIDTH * games).div_ceil(most);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// With several runs, the spreads take the room of the wins and the total.
fn table(trials: &[Trial], several_runs: bool) -> Table<'static> {
    let figures = match several_runs {
        false => ["games", "wins", "won", "total", "mean", "worst"],
        true => ["games", "won", "±", "mean", "±", "worst"],
    };
    let mut table =
        Table::new([Text("strategy"), Text("secrets")].into_iter().chain(figures.map(Number)));
    for trial in trials {
        let all = &trial.statistics;
        let (won, mean) = (percentage(all.win_rate()), format!("{:.4}", all.mean()));
        let middle = match trial.spread(Statistics::win_rate).zip(trial.spread(Statistics::mean)) {
            None => [all.wins().to_string(), won, all.total().to_string(), mean],
            Some((of_wins, of_mean)) => {
                [won, format!("{:.2}", 100.0 * of_wins), mean, format!("{of_mean:.4}")]
            }
        };
        let start = [trial.label(), trial.set.to_owned(), all.games().to_string()];
        table.push(start.into_iter().chain(middle).chain([all.worst().to_string()]));
    }
    table
}

/// The fields of the JSON, with the histogram in one cell as `2:44 3:1218`.
fn csv_table(trials: &[Trial]) -> Table<'static> {
    let numbers = ["games", "wins", "total", "mean", "worst", "win_rate_sd", "mean_sd", "proven"];
    let columns = [Text("strategy"), Text("secrets")].into_iter().chain(numbers.map(Number));
    let mut table = Table::new(columns.chain([Text("histogram")]));
    for trial in trials {
        let fields = trial_json(trial);
        let mut row = vec![trial.strategy.to_string(), trial.set.to_owned()];
        row.extend(numbers.map(|name| fields.get(name).map_or(String::new(), Value::to_string)));
        let bars = trial.statistics.histogram().map(|(length, games)| format!("{length}:{games}"));
        row.push(bars.collect::<Vec<_>>().join(" "));
        table.push(row);
    }
    table
}

fn trial_json(trial: &Trial) -> Value {
    let names = json!({ "strategy": trial.strategy.to_string(), "secrets": trial.set });
    let mut object = with_figures(names, &trial.statistics);
    if let Some(proven) = trial.proven() {
        object["proven"] = proven.into();
    }
    if let [Run { nth_letter: Some(letter), .. }] = trial.runs[..] {
        object["nth_letter"] = letter.into();
    }
    if let Some((of_wins, of_mean)) =
        trial.spread(Statistics::win_rate).zip(trial.spread(Statistics::mean))
    {
        object["win_rate_sd"] = rounded(of_wins, 4).into();
        object["mean_sd"] = rounded(of_mean, 4).into();
        object["runs"] = trial.runs.iter().map(run_json).collect();
    }
    object
}

fn run_json(run: &Run) -> Value {
    let mut object = json!({ "seed": run.seed });
    if let Some(letter) = run.nth_letter {
        object["nth_letter"] = letter.into();
    }
    with_figures(object, &run.statistics)
}

fn with_figures(mut object: Value, statistics: &Statistics) -> Value {
    let bars = statistics.histogram().map(|(length, games)| (length.to_string(), games.into()));
    object["games"] = statistics.games().into();
    object["wins"] = statistics.wins().into();
    object["total"] = statistics.total().into();
    object["mean"] = rounded(statistics.mean(), 4).into();
    object["worst"] = statistics.worst().into();
    object["histogram"] = bars.collect::<Map<_, _>>().into();
    object
}
