//! From a path to bytes, and from bytes to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::log::{Log, Place};
use crate::{Error, ErrorKind, Result};

const MAX_BYTES: u64 = 256 << 20;

/// How files that are often mistaken for text begin, what they are, and what to do.
const NOT_TEXT: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a spreadsheet (.xlsx, .ods) or a zip archive; save the words as CSV or text"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "an Office file (.xls, .doc); save the words as CSV or text"),
    (b"\x1f\x8b", "compressed; unpack it with gunzip first"),
    (b"%PDF-", "a PDF; copy the words into a text file"),
    (b"{\\rtf", "rich text (.rtf); save it as plain text"),
    (b"<!DOCTYPE", "a web page; download the raw list, or copy the words into a text file"),
    (b"<html", "a web page; download the raw list, or copy the words into a text file"),
    (b"<?xml", "XML; save the words as CSV or text"),
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
];

/// The name to call `path` by, and what it holds.
pub(super) fn load(path: &Path) -> Result<(String, Vec<u8>)> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".to_owned() } else { path.display().to_string() };
    let bytes = if is_stdin { read_bounded(io::stdin()) } else { read_file(path) };
    match bytes {
        Ok(bytes) => Ok((name, bytes)),
        Err(error) => {
            let (kind, cause) = match error.kind() {
                io::ErrorKind::NotFound => (ErrorKind::Io, "there is no such file; check the path"),
                io::ErrorKind::IsADirectory => (ErrorKind::Io, "it is a folder; name a file in it"),
                io::ErrorKind::FileTooLarge => {
                    (ErrorKind::TooLarge, "it is past the limit of 256 MiB; filter it first")
                }
                _ => return Err(Error::io("read", Path::new(&name), &error)),
            };
            Err(Error::new(kind, format!("cannot read {name}: {cause}")))
        }
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        about if about.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        about if about.len() > MAX_BYTES => Err(io::ErrorKind::FileTooLarge.into()),
        _ => read_bounded(File::open(path)?),
    }
}

/// A pipe has no size to check beforehand, and may have no end.
fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

/// The text of a file, with `\n` at the end of each line.
///
/// What shows itself to be Unicode is read as that whatever encoding is `named`, so that one
/// name serves a command that reads both an old file and a new one.
pub(super) fn text<'a>(
    bytes: &'a [u8],
    named: Option<&'static Encoding>,
    log: &mut Log,
) -> Result<Cow<'a, str>> {
    let begins = |start: &[u8]| {
        bytes.trim_ascii_start().get(..start.len()).is_some_and(|b| b.eq_ignore_ascii_case(start))
    };
    if let Some((_, what)) = NOT_TEXT.iter().find(|(start, _)| begins(start)) {
        return Err(log.error(Place::File, format_args!("this is {what}")));
    }
    let evident = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let evident = (evident.or(named.filter(|encoding| !encoding.is_ascii_compatible())))
        .or_else(|| bare_utf16(bytes))
        .or_else(|| is_mostly_utf8(bytes).then_some(UTF_8));
    let encoding = evident.or(named).unwrap_or(WINDOWS_1252);
    let (text, malformed) = encoding.decode_with_bom_removal(bytes);
    let text = with_plain_line_ends(text);
    let line_of = |found: fn(char) -> bool| {
        Some(Place::Line(text[..text.find(found)?].matches('\n').count() + 1))
    };

    if let Some(place) = line_of(is_binary) {
        let advice =
            "this is binary data or a control code, not text; save the words as plain text";
        return Err(log.error(place, advice));
    }
    if malformed {
        let place = line_of(|symbol| symbol == char::REPLACEMENT_CHARACTER).unwrap_or(Place::File);
        let advice = "save the whole file as UTF-8, or give its --encoding";
        return Err(log.error(place, format_args!("this is not {}; {advice}", encoding.name())));
    }
    if evident.or(named).is_none() {
        log.warn(
            line_of(|symbol| !symbol.is_ascii()).unwrap_or(Place::File),
            "this is not UTF-8, so it was read as Windows-1252; --encoding names another",
        );
    }
    Ok(text)
}

/// A control character that no editor writes. DOS ended its files with Ctrl-Z.
fn is_binary(symbol: char) -> bool {
    symbol.is_ascii_control() && !symbol.is_whitespace() && symbol != '\x1a'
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

/// Whether the bytes are UTF-8, perhaps damaged. Other encodings seldom spell its sequences.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().len() - chunk.valid().bytes().filter(u8::is_ascii).count();
        broken += chunk.invalid().len();
    }
    broken == 0 || sound > 2 * broken
}

fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    const ENDS: [char; 3] = ['\r', '\u{2028}', '\u{2029}'];
    if text.contains(ENDS) { text.replace("\r\n", "\n").replace(ENDS, "\n").into() } else { text }
}
