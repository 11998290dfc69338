//! A trial's histogram, drawn in text.

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use jottle::sweep::Trial;
use jottle::sweep::report::bins;

use crate::output;

/// The columns of the longest bar.
const BAR_WIDTH: u64 = 50;

pub fn print(trial: &Trial, cap: Option<u32>) -> Result<()> {
    let bold = Style::new().bold();
    output::print(format_args!("\n{bold}{}{bold:#} on {}", trial.label(), trial.set))?;
    let bins = bins(&trial.statistics, trial.statistics.worst(), cap);
    let most = bins.iter().map(|bin| bin.games).fold(1, usize::max);
    let heaviest = bins.iter().map(|bin| bin.weight).fold(1, u64::max);
    let label_width = bins.iter().map(|bin| bin.label().len()).fold(2, usize::max);
    let count_width = most.to_string().len();
    for bin in bins {
        let (colour, verdict) =
            if bin.lost { (AnsiColor::Red, " lost") } else { (AnsiColor::Green, "") };
        let style = colour.on_default();
        let figures = format!("{:>label_width$}  {:>count_width$}", bin.label(), bin.games);
        output::print(match bin.games {
            0 => figures,
            _ => format!("{figures} {style}{}{style:#}{verdict}", bar(bin.weight, heaviest)),
        })?;
    }
    Ok(())
}

/// A bar in eighths of a column, rounded up so that one game shows.
fn bar(weight: u64, heaviest: u64) -> String {
    let eighths = (8 * BAR_WIDTH * weight).div_ceil(heaviest) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
