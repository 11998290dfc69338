//! A guess and its reply, drawn for a person.

use anstyle::{AnsiColor, Style};
use jottle::Tile;
use jottle::session::Row;

/// The guess on coloured tiles, and then the reply in letters, so that it reads without colour.
pub fn draw(row: &Row) -> String {
    draw_padded(row, " ")
}

/// Both players' rows side by side, on narrow tiles if they would not fit a line otherwise.
pub fn draw_sheet(rounds: &[(Row, Option<Row>)]) -> String {
    let length = rounds.first().map_or(0, |(own, _)| own.letters.len());
    let padding = if length <= 8 { " " } else { "" };
    let width = |row: &Row| {
        let faces: usize = row.letters.iter().map(|(face, _)| face.chars().count()).sum();
        faces + 2 * padding.len() * length + 2 + row.reply.spell().len()
    };
    let column =
        rounds.iter().map(|(own, _)| width(own)).fold("Your guesses".len(), usize::max) + 3;
    let mut lines = vec![format!("    {padding}{:column$}My guesses", "Your guesses")];
    for ((own, theirs), round) in rounds.iter().zip(1..) {
        let gap = " ".repeat(column - width(own));
        let theirs = theirs.as_ref().map_or(String::new(), |row| gap + &draw_padded(row, padding));
        lines.push(format!("{round:2}  {}{theirs}", draw_padded(own, padding)));
    }
    lines.join("\n")
}

fn draw_padded(row: &Row, padding: &str) -> String {
    let tile = |(letter, colour): &(String, Option<Tile>)| {
        let style = match colour {
            Some(Tile::Green) => AnsiColor::Black.on(AnsiColor::Green),
            Some(Tile::Yellow) => AnsiColor::Black.on(AnsiColor::Yellow),
            Some(Tile::Grey) => AnsiColor::BrightWhite.on(AnsiColor::BrightBlack),
            None => Style::new().bold(),
        };
        format!("{style}{padding}{letter}{padding}{style:#}")
    };
    format!("{}  {}", row.letters.iter().map(tile).collect::<String>(), row.reply.spell())
}
