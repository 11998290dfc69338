//! The text of a list, and what to say of a file that is not plain text.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::log::{Log, Place};
use crate::Result;
use crate::files::compressed;
use crate::input::text::Text;

/// The text of a file, with `\n` at the end of each line.
pub(super) fn of<'a>(
    bytes: &'a [u8],
    named: Option<&'static Encoding>,
    log: &mut Log,
) -> Result<Cow<'a, str>> {
    if let Some(cause) = compressed(bytes) {
        return Err(log.error(Place::File, cause));
    }
    let Text { contents: text, encoding, is_malformed } = Text::decode(bytes, named);
    if let Some(what) = other_format(bytes.trim_ascii_start()).or_else(|| markup(&text)) {
        return Err(log.error(Place::File, format_args!("this is {what}")));
    }
    let line_of = |found: fn(char) -> bool| {
        Some(Place::Line(text[..text.find(found)?].matches('\n').count() + 1))
    };

    if let Some(place) = line_of(is_binary) {
        let advice =
            "this is binary data, a control code or UTF-32; save the words as plain text in UTF-8";
        return Err(log.error(place, advice));
    }
    match encoding {
        Some(encoding) if is_malformed => {
            let place =
                line_of(|symbol| symbol == char::REPLACEMENT_CHARACTER).unwrap_or(Place::File);
            let error = log.error(place, format_args!("this is not {}", encoding.name()));
            return Err(error.with_remedy("save the whole file as UTF-8, or give its --encoding"));
        }
        Some(_) => {}
        None => log.warn_with_remedy(
            line_of(|symbol| !symbol.is_ascii()).unwrap_or(Place::File),
            "this is not UTF-8, so it was read as Windows-1252",
            "--encoding names another",
        ),
    }
    Ok(text)
}

/// What the file is and what to do, if it is of a kind that people mistake for a list.
///
/// `infer::get` would go too far: to it, a list that opens with MZEES is a Windows program.
fn other_format(bytes: &[u8]) -> Option<&'static str> {
    let formats: [(infer::Matcher, &str); _] = [
        (
            infer::archive::is_zip,
            "a spreadsheet (.xlsx, .ods) or a zip archive; save the words as CSV or text",
        ),
        // Old Office files are in the same container as installers.
        (infer::archive::is_msi, "an Office file (.xls, .doc); save the words as CSV or text"),
        (infer::archive::is_pdf, "a PDF; copy the words into a text file"),
        (infer::archive::is_rtf, "rich text (.rtf); save it as plain text"),
    ];
    formats.into_iter().find(|(matches, _)| matches(bytes)).map(|(_, what)| what)
}

/// The same for a web page or XML, which may come in any encoding.
fn markup(text: &str) -> Option<&'static str> {
    // To `infer`, a tag's name ends at a space, but not at a line break or a tab.
    let opening: String = text.trim_start().chars().take(64).collect();
    let opening = opening.split_whitespace().collect::<Vec<_>>().join(" ");
    if infer::text::is_html(opening.as_bytes()) {
        return Some("a web page; download the raw list, or copy the words into a text file");
    }
    infer::text::is_xml(opening.as_bytes()).then_some("XML; save the words as CSV or text")
}

/// A control character that no editor writes. DOS ended its files with Ctrl-Z.
fn is_binary(symbol: char) -> bool {
    symbol.is_ascii_control() && !symbol.is_whitespace() && symbol != '\x1a'
}
