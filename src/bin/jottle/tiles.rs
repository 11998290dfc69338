//! A guess and its reply, drawn for a person.

use anstyle::{AnsiColor, Style};
use jottle::Tile;
use jottle::session::Row;

/// The guess on coloured tiles, and then the reply in letters, so that it reads without colour.
pub fn draw(row: &Row) -> String {
    let tile = |(letter, colour): &(String, Option<Tile>)| {
        let style = match colour {
            Some(Tile::Green) => AnsiColor::Black.on(AnsiColor::Green),
            Some(Tile::Yellow) => AnsiColor::Black.on(AnsiColor::Yellow),
            Some(Tile::Grey) => AnsiColor::BrightWhite.on(AnsiColor::BrightBlack),
            None => Style::new().bold(),
        };
        format!("{style} {letter} {style:#}")
    };
    format!("{}  {}", row.letters.iter().map(tile).collect::<String>(), row.reply.spell())
}
