//! From a path to bytes, and from bytes to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::log::{Log, Place};
use crate::store::Text;
use crate::{Error, ErrorKind, Remedy, Result};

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
    let Text { contents: text, encoding, is_malformed } = Text::decode(bytes, named);
    let line_of = |found: fn(char) -> bool| {
        Some(Place::Line(text[..text.find(found)?].matches('\n').count() + 1))
    };

    if let Some(place) = line_of(is_binary) {
        let advice =
            "this is binary data or a control code, not text; save the words as plain text";
        return Err(log.error(place, advice));
    }
    match encoding {
        Some(encoding) if is_malformed => {
            let place =
                line_of(|symbol| symbol == char::REPLACEMENT_CHARACTER).unwrap_or(Place::File);
            let error = log.error(place, format_args!("this is not {}", encoding.name()));
            return Err(error.with_remedy(Remedy::ResaveOrNameEncoding));
        }
        Some(_) => {}
        None => log.warn_with_remedy(
            line_of(|symbol| !symbol.is_ascii()).unwrap_or(Place::File),
            "this is not UTF-8, so it was read as Windows-1252",
            Remedy::NameEncoding,
        ),
    }
    Ok(text)
}

/// A control character that no editor writes. DOS ended its files with Ctrl-Z.
fn is_binary(symbol: char) -> bool {
    symbol.is_ascii_control() && !symbol.is_whitespace() && symbol != '\x1a'
}
