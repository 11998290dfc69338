//! From bytes to text, for lists, trees and whatever is pasted.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::{Error, Result, files};

/// The text of a file that messages call `name`, with `\n` at the end of each line.
///
/// A byte order mark decides the encoding. Without one it is `encoding`, or UTF-8 if none is given.
/// A file that is already UTF-8 text stays that, since a command may read one old file and one new
/// one, and has only one `--encoding` for both.
///
/// # Errors
/// If there is no such encoding, or the bytes are not text in theirs.
pub(crate) fn text_of<'a>(
    name: &str,
    bytes: &'a [u8],
    encoding: Option<&str>,
) -> Result<Cow<'a, str>> {
    let named = encoding.map(find_encoding).transpose()?;
    if let Some(cause) = files::compressed(bytes) {
        return Err(Error::bad_input(cause).within(name));
    }
    let is_utf8_text = || str::from_utf8(bytes).is_ok_and(|text| !text.contains(is_binary));
    let encoding = named.filter(|_| !is_utf8_text()).unwrap_or(UTF_8);
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let text = with_plain_line_ends(text);

    let (start, cause) = match text.find(is_binary) {
        Some(start) => {
            (start, "binary data, a control code, or text in another encoding".to_owned())
        }
        None if is_malformed => {
            let start = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            (start, format!("not {}", encoding.name()))
        }
        None => return Ok(text),
    };
    let line = text[..start].matches('\n').count() + 1;
    Err(Error::bad_input(format!("{name}, line {line}: this is {cause}")).with_remedy(
        "save the file as plain text in UTF-8, or give its --encoding, such as windows-1252 or \
         utf-16le",
    ))
}

/// Text that was typed or pasted, with `\n` at the end of each line.
///
/// It is UTF-8 unless it has a byte order mark. Bytes that do not decode become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    with_plain_line_ends(UTF_8.decode(bytes).0)
}

/// Looks an encoding up by name. `latin-1` and `utf_8` are taken for `latin1` and `utf-8`.
pub(super) fn find_encoding(name: &str) -> Result<&'static Encoding> {
    let spellings = [name.to_owned(), name.replace('_', "-"), name.replace(['-', '_'], "")];
    let known = |label: &String| Encoding::for_label_no_replacement(label.as_bytes());
    spellings.iter().find_map(known).ok_or_else(|| {
        Error::bad_input(format!(
            "there is no encoding \"{name}\"; some are utf-8, utf-16le, windows-1250, \
             windows-1251, windows-1252, koi8-r, macintosh and shift_jis"
        ))
    })
}

/// Whether this is a control character that no editor writes. Ctrl-Z is allowed, since DOS ended
/// its files with one.
fn is_binary(symbol: char) -> bool {
    symbol.is_ascii_control() && !symbol.is_whitespace() && symbol != '\x1a'
}

fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    const ENDS: [char; 3] = ['\r', '\u{2028}', '\u{2029}'];
    if text.contains(ENDS) { text.replace("\r\n", "\n").replace(ENDS, "\n").into() } else { text }
}
