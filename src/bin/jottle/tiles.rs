//! A guess and its reply, drawn for a person.

use anstyle::{AnsiColor, Style};
use jottle::{Reply, Tile};

/// The style of a letter on a tile.
pub fn style(tile: Tile) -> Style {
    match tile {
        Tile::Green => AnsiColor::Black.on(AnsiColor::Green),
        Tile::Yellow => AnsiColor::Black.on(AnsiColor::Yellow),
        Tile::Grey => AnsiColor::BrightWhite.on(AnsiColor::BrightBlack),
    }
}

/// The guess on coloured tiles, and then the reply in letters, so that it reads without colour.
pub fn row(guess: &str, reply: Reply) -> String {
    let mut styles = reply.tiles().map(style);
    let tile = |letter: char| {
        let style = styles.next().unwrap_or(Style::new().bold());
        // Some letters, such as ß, have no capital of their own.
        let capital = letter.to_uppercase();
        let letter = if capital.len() == 1 { capital.to_string() } else { letter.to_string() };
        format!("{style} {letter} {style:#}")
    };
    format!("{}  {reply}", guess.chars().map(tile).collect::<String>())
}
