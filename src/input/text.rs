//! From bytes to text, for lists, trees and whatever is pasted.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decoded bytes.
pub(crate) struct Text<'a> {
    /// The text, with `\n` at the end of each line.
    pub contents: Cow<'a, str>,
    /// Its encoding, or `None` if Windows-1252 was assumed.
    pub encoding: Option<&'static Encoding>,
    /// Whether some bytes had no meaning, and became U+FFFD.
    pub is_malformed: bool,
}

impl<'a> Text<'a> {
    /// UTF-8 and UTF-16 are recognized even if another encoding is `named`, so that one name serves
    /// a command that reads both an old file and a new one.
    pub fn decode(bytes: &'a [u8], named: Option<&'static Encoding>) -> Self {
        let encoding = Encoding::for_bom(bytes)
            .map(|(encoding, _)| encoding)
            .or(named.filter(|encoding| !encoding.is_ascii_compatible()))
            .or_else(|| bare_utf16(bytes))
            .or_else(|| is_mostly_utf8(bytes).then_some(UTF_8))
            .or(named);
        let (contents, _, is_malformed) = encoding.unwrap_or(WINDOWS_1252).decode(bytes);
        Self { contents: with_plain_line_ends(contents), encoding, is_malformed }
    }
}

/// The text in `bytes`, which are UTF-8, UTF-16 or else Windows-1252, with `\n` for line ends.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Text::decode(bytes, None).contents
}

/// UTF-16 without a byte order mark, known by the zero beside each line feed or Latin letter.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, []) = bytes.as_chunks::<2>() else { return None };
    let zeros = |side: usize| units.iter().filter(|unit| unit[side] == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    // Even a list of 11-letter Cyrillic words has a line feed in every twelve units.
    let enough = first.max(second) * 16 > units.len() && first.min(second) * 8 < first.max(second);
    enough.then_some(if second > first { UTF_16LE } else { UTF_16BE })
}

/// Whether the bytes are UTF-8, perhaps damaged. As Windows-1252, one stray byte would garble
/// every accented word.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let mut sound = 0;
    let mut broken = 0;
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count();
        broken += chunk.invalid().len();
    }
    broken == 0 || sound > 2 * broken
}

fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    const ENDS: [char; 3] = ['\r', '\u{2028}', '\u{2029}'];
    if text.contains(ENDS) { text.replace("\r\n", "\n").replace(ENDS, "\n").into() } else { text }
}
