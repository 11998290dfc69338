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
    styled_row(guess, reply, |_| styles.next().unwrap_or(Style::new().bold()))
}

/// As [`row`], with the style of each letter chosen by the caller.
pub fn styled_row(guess: &str, reply: Reply, mut style: impl FnMut(char) -> Style) -> String {
    let tile = |letter| {
        let style = style(letter);
        format!("{style} {} {style:#}", capital(letter))
    };
    format!("{}  {}", guess.chars().map(tile).collect::<String>(), spell(reply))
}

/// A reply as it is typed, which in Jotto tells the win from an anagram.
pub fn spell(reply: Reply) -> String {
    if reply.is_win() && reply.tiles().len() == 0 { "win".to_owned() } else { reply.to_string() }
}

/// A letter as a tile shows it. Some letters, such as ß, have no capital of their own.
pub fn capital(letter: char) -> char {
    let mut capital = letter.to_uppercase();
    if capital.len() == 1 { capital.next().unwrap_or(letter) } else { letter }
}
