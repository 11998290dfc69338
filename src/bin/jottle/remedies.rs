//! The library's messages, with each remedy worded as the flags that apply it.

use jottle::{Message, Remark};

use crate::output;

/// An error and its causes, between colons.
pub fn describe(error: &anyhow::Error) -> String {
    let links = error.chain().map(|link| match link.downcast_ref::<jottle::Error>() {
        Some(error) => word(error.message()),
        None => link.to_string(),
    });
    links.collect::<Vec<_>>().join(": ")
}

/// Prints a note or a warning.
pub fn announce(notice: &Remark) {
    match notice {
        Remark::Note(message) => output::note(word(message)),
        Remark::Warning(message) => output::warning(word(message)),
    }
}

/// A message, with its options spelt as flags.
pub fn word(message: &Message) -> String {
    message.spelt(|jottle::Setting { name, value }| {
        Some(match value.as_deref() {
            None | Some("true") => format!("--{name}"),
            Some("'") => format!("--{name} \"'\""),
            Some(sign) if !sign.contains(char::is_alphanumeric) => format!("--{name} '{sign}'"),
            Some(value) => format!("--{name} {value}"),
        })
    })
}
