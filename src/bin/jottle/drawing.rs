//! Tables, histograms and tiles, drawn in text.

use anstyle::{AnsiColor, Style};
use jottle::Tile;
use jottle::commands::{Bin, BoardView, Column, Table};
use jottle::session::{BoardRow, BoardTile};
use textwrap::core::display_width;

/// The columns of the longest bar.
const BAR_WIDTH: u64 = 50;

/// A table in aligned columns, under a bold header.
pub fn table(table: &Table) -> String {
    let header: Vec<_> = table.columns().iter().map(|column| column.name().to_owned()).collect();
    let mut widths = vec![0; header.len()];
    for row in table.rows().iter().chain([&header]) {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = display_width(cell).max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for ((cell, width), column) in row.iter().zip(&widths).zip(table.columns()) {
            let padding = " ".repeat(width - display_width(cell));
            line += &match column {
                Column::Text(_) => format!("{cell}{padding}  "),
                Column::Number(_) => format!("{padding}{cell}  "),
            };
        }
        line.trim_end().to_owned()
    };
    let bold = Style::new().bold();
    let rows: Vec<_> = table.rows().iter().map(line).collect();
    format!("{bold}{}{bold:#}\n{}", line(&header), rows.join("\n"))
}

/// The histogram of a strategy's games, with an empty line after it.
pub fn bars(strategy: &str, secrets: &str, bins: &[Bin]) -> String {
    let bold = Style::new().bold();
    let mut text = format!("{bold}{strategy}{bold:#} on {secrets}\n");
    let most = bins.iter().map(|bin| bin.games).fold(1, usize::max);
    let heaviest = bins.iter().map(|bin| bin.weight).fold(1, u64::max);
    let label_width = bins.iter().map(|bin| bin.label().len()).fold(2, usize::max);
    let count_width = most.to_string().len();
    for bin in bins {
        let (colour, verdict) =
            if bin.lost { (AnsiColor::Red, " lost") } else { (AnsiColor::Green, "") };
        let style = colour.on_default();
        text += &format!("{:>label_width$}  {:>count_width$}", bin.label(), bin.games);
        if bin.games > 0 {
            text += &format!(" {style}{}{style:#}{verdict}", bar(bin.weight, heaviest));
        }
        text += "\n";
    }
    text
}

/// A bar in eighths of a column, rounded up so that one game shows.
fn bar(weight: u64, heaviest: u64) -> String {
    let eighths = (8 * BAR_WIDTH * weight).div_ceil(heaviest) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// The guess on coloured tiles, and then the reply in letters, so that it reads without colour.
pub fn row(row: &BoardRow) -> String {
    padded_row(row, " ")
}

/// Both players' rows side by side, on narrow tiles if they would not fit a line otherwise.
pub fn sheet(rounds: &[(BoardRow, Option<BoardRow>)]) -> String {
    let length = rounds.first().map_or(0, |(own, _)| own.tiles.len());
    let padding = if length <= 8 { " " } else { "" };
    let width = |row: &BoardRow| {
        let faces: usize = row.tiles.iter().map(|tile| tile.face.chars().count()).sum();
        faces + 2 * padding.len() * length + 2 + row.reply.spell().len()
    };
    let column =
        rounds.iter().map(|(own, _)| width(own)).fold("Your guesses".len(), usize::max) + 3;
    let mut lines = vec![format!("    {padding}{:column$}My guesses", "Your guesses")];
    for ((own, theirs), round) in rounds.iter().zip(1..) {
        let gap = " ".repeat(column - width(own));
        let theirs = theirs.as_ref().map_or(String::new(), |row| gap + &padded_row(row, padding));
        lines.push(format!("{round:2}  {}{theirs}", padded_row(own, padding)));
    }
    lines.join("\n")
}

/// Boards side by side in lines of up to `width` columns, on narrow tiles unless all fit on one.
pub fn boards(boards: &[BoardView], width: usize) -> String {
    const GAP: usize = 3;
    let drawn = |padding| -> Vec<Vec<String>> {
        let lines = |board: &BoardView| {
            let rows = board.rows.iter().map(|row| padded_row(row, padding));
            [board.title.clone()].into_iter().chain(rows).collect()
        };
        boards.iter().map(lines).collect()
    };
    let column_of = |drawn: &[Vec<String>]| {
        drawn.iter().flatten().map(|line| display_width(line)).fold(0, usize::max) + GAP
    };
    let is_wide = boards.len() * column_of(&drawn(" ")) <= width + GAP;
    let drawn = drawn(if is_wide { " " } else { "" });
    let column = column_of(&drawn);
    // Bands of equal width: eight boards are four and four, and not five and three.
    let bands = boards.len().div_ceil(((width + GAP) / column).max(1));
    let mut lines = Vec::new();
    for band in drawn.chunks(boards.len().div_ceil(bands)) {
        lines.extend((!lines.is_empty()).then(String::new));
        for row in 0..band.iter().map(Vec::len).fold(0, usize::max) {
            let cell = |board: &Vec<String>| {
                let text = board.get(row).map_or("", String::as_str);
                format!("{text}{}", " ".repeat(column - display_width(text)))
            };
            lines.push(band.iter().map(cell).collect::<String>().trim_end().to_owned());
        }
    }
    lines.join("\n")
}

fn padded_row(row: &BoardRow, padding: &str) -> String {
    let tile = |BoardTile { face, colour }: &BoardTile| {
        let style = match colour {
            Some(Tile::Green) => AnsiColor::Black.on(AnsiColor::Green),
            Some(Tile::Yellow) => AnsiColor::Black.on(AnsiColor::Yellow),
            Some(Tile::Grey) => AnsiColor::BrightWhite.on(AnsiColor::BrightBlack),
            None => Style::new().bold(),
        };
        format!("{style}{padding}{face}{padding}{style:#}")
    };
    format!("{}  {}", row.tiles.iter().map(tile).collect::<String>(), row.reply.spell())
}
