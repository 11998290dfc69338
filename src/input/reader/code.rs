//! The lists of a program, in any language.
//!
//! A list is a bracketed run of quoted words, or one string of many words. Nothing is evaluated:
//!
//! ```text
//! bank <- c("brick", "cloud")      a list named bank
//! more = "maple ridge stone"       a list named more
//! if (mode == "daily") ...         a loose word, which may or may not be meant as an answer
//! ```

use std::collections::BTreeMap;

use super::cell::{is_letters, names_words, tidy};
use super::context::{Context, Location};
use super::grid::{Grid, NamedList, choose};
use super::lines;
use crate::Result;

const MAX_DEPTH: usize = 1000;
const QUOTES: [&str; 5] = ["\"\"\"", "'''", "\"", "'", "`"];

/// A string, with the name that it is given to and the number that follows it.
struct Quoted<'a> {
    line: u32,
    name: &'a str,
    text: String,
    count: String,
}

/// What has been read since an opening bracket.
#[derive(Default)]
struct Bracket<'a> {
    line: u32,
    name: &'a str,
    /// Whether one string is enough to make it a list, as in `["crane"]` but not `open("words")`.
    is_array: bool,
    strings: Vec<Quoted<'a>>,
    /// Whether it holds anything but strings, their counts and separators.
    has_code: bool,
}

#[derive(Default)]
struct Scanner<'a> {
    line: u32,
    /// The name before the last `=`, `:` or `<-`.
    name: &'a str,
    open: Vec<Bracket<'a>>,
    lists: Vec<NamedList>,
    /// The quoted words that are in no list, under their names.
    loose: BTreeMap<&'a str, Grid>,
    /// Whether some string follows a bracket, an `=` or a key, as none does in plain text.
    is_code: bool,
}

/// The list of `text`, if that is a program.
pub(super) fn list(text: &str, file: &Context) -> Option<Result<Grid>> {
    let mut scanner = Scanner { line: 1, open: vec![Bracket::default()], ..Scanner::default() };
    if let Some(line) = scanner.scan(text, file) {
        let cause = "this is JSON or code, but what opens here is never closed; is it cut short?";
        return Some(Err(file.error(Location::Line(line), cause)));
    }
    if !scanner.is_code {
        // A list that was copied from a screen has brackets, but perhaps no quotes.
        let (before, inner) = text.split_once('[')?;
        let (inner, after) = inner.rsplit_once(']')?;
        let is_alone = before.trim().is_empty() || before.contains('=');
        let is_whole = is_alone && after.trim().len() <= 1 && !inner.contains('[');
        let lines_before = "\n".repeat(before.matches('\n').count());
        return is_whole.then(|| lines::grid(&(lines_before + inner), file));
    }
    // One quoted key, as in {"daily": [...]}, is only a name.
    scanner.loose.retain(|&name, grid| name != "keys" || grid.len() > 1);
    let has_lists = !scanner.lists.is_empty();
    for (name, grid) in scanner.loose {
        // Records such as {word: "crane"} say which of their strings are the words.
        let is_loose = has_lists || !name.eq_ignore_ascii_case("word");
        scanner.lists.push(NamedList { name: name.to_owned(), grid, is_loose });
    }
    if scanner.lists.is_empty() {
        let error = file.error(Location::File, "this is code, but it has no list of quoted words");
        return Some(Err(error.with_remedy("save the words as plain text")));
    }
    Some(choose(scanner.lists, file))
}

impl<'a> Scanner<'a> {
    /// Reads all of `text`. If that ends inside a list, it returns the line where the list opens.
    fn scan(&mut self, text: &'a str, file: &Context) -> Option<u32> {
        // The last token that was not a space or a comment, and the last one that was a name.
        let (mut last, mut word, mut rest) = ("", "", text);
        // In `words: list[str] = ...`, the name comes before a type.
        let mut typed = None;
        // Whether the last token is a bracket as prose has it, in `a bird ("tall")`.
        let mut is_aside = false;
        let has_braces = text.contains('{');
        while let Some(first) = rest.chars().next() {
            let before = &text[..text.len() - rest.len()];
            let mut length = first.len_utf8();
            if let Some(end) = comment_length(before, last, rest) {
                length = end;
            } else if let Some((end, inner)) = string_at(last, rest) {
                length = end;
                self.is_code |= matches!(last, "[" | "(" | "{" | "=" | "<-") && !is_aside;
                self.is_code |= last == ":" && self.open.len() > 1 && has_braces;
                self.is_code |= first == '`' && last == "default";
                self.add_string(inner, rest[end..].trim_start(), file);
                (last, word) = ("\"", inner);
            } else if first == '`' && last == "=" {
                return Some(self.line);
            } else if first == '\n' && !matches!(last, "=" | ":" | "<-") {
                (self.name, typed) = (self.open[self.open.len() - 1].name, None);
            } else if !first.is_whitespace() {
                length = token_length(rest);
                let token = &rest[..length];
                let depth = self.open.len();
                let bracket = &mut self.open[depth - 1];
                match token {
                    "[" | "(" | "{" if depth < MAX_DEPTH => {
                        let is_index =
                            before.ends_with(|own: char| is_name(own) || ")]".contains(own));
                        let is_array = token == "[" && !is_index;
                        bracket.has_code = true;
                        let (line, name) = (
                            self.line,
                            if self.name.is_empty() && is_index { word } else { self.name },
                        );
                        self.open.push(Bracket { line, name, is_array, ..Bracket::default() });
                    }
                    "]" | ")" | "}" if depth > 1 => self.close(file),
                    ":" => (self.name, typed) = (word, Some((word, depth))),
                    "=" | "<-" | ":=" => {
                        self.name =
                            typed.take().filter(|own| own.1 == depth).map_or(word, |own| own.0);
                    }
                    "," | ";" => (self.name, typed) = (bracket.name, None),
                    // A prefix, as in Python's u"...", or a call, as in Rust's "...".into().
                    _ if length == 1 && is_name(first) && rest[1..].starts_with(['"', '\'']) => {}
                    "@" if rest[1..].starts_with('"') => {}
                    _ if last == "\"" && token.ends_with("()") => {}
                    _ => {
                        match (bracket.strings.last_mut(), token.replace('_', "").parse::<f64>()) {
                            // An exponent keeps 1.234 from being mistaken for a thousand and more.
                            (Some(string), Ok(count)) => string.count = format!("{count:e}"),
                            _ => bracket.has_code = true,
                        }
                    }
                }
                is_aside = token == "(" && last.starts_with(is_name) && before.ends_with(' ');
                word = if is_name(first) { token } else { word };
                last = if token == "@" { last } else { token };
            }
            self.line += rest[..length].matches('\n').count() as u32;
            rest = &rest[length..];
        }
        // Python's `//` passes for a comment, and may take the end of a call with it.
        let is_list =
            |own: &&Bracket| own.is_array && !own.strings.is_empty() || own.strings.len() > 1;
        let unclosed = self.open[1..].iter().find(is_list).map(|bracket| bracket.line);
        while !self.open.is_empty() {
            self.close(file);
        }
        unclosed.filter(|_| self.is_code)
    }

    /// Takes in a string, given the text `after` it.
    fn add_string(&mut self, inner: &str, after: &str, file: &Context) {
        let (line, text) = (self.line, unescaped(inner));
        let Some(bracket) = self.open.last_mut() else { return };
        let value = after.strip_prefix(':').map(str::trim_start);
        if value.is_some_and(|value| !value.starts_with(|own: char| own.is_ascii_digit())) {
            bracket.has_code = true;
            if is_letters(&text) && !names_words(&text) {
                self.loose.entry("keys").or_default().push(Location::Line(line), &[&text]);
            }
            return;
        }
        let mut grid = Grid::default();
        for (part, line) in text.lines().zip(line..) {
            let pieces = part.split(|own: char| own.is_whitespace() || ",;|.[]\"".contains(own));
            pieces.for_each(|piece| grid.push(Location::Line(line), &[piece]));
        }
        // Unlike prose, a string of words has one length, or a word on each line.
        let words: Vec<_> = grid.rows().map(|row| row.text()).collect();
        let is_column = words.len() == text.lines().filter(|line| !tidy(line).is_empty()).count();
        let is_split = after.starts_with(".split") && !text.contains(". ");
        let are_words = 2 * words.iter().filter(|word| is_letters(word)).count() > words.len();
        let are_alike = words.len() > 1 && file.are_alike(&mut words.iter().copied());
        if words.len() > 2 && (are_alike || are_words && (is_column || is_split)) {
            self.lists.push(NamedList { name: self.name.to_owned(), grid, is_loose: false });
        } else if are_alike && are_words {
            let loose = self.loose.entry(self.name).or_default();
            words.iter().for_each(|word| loose.push(Location::Line(line), &[word]));
        } else {
            bracket.strings.push(Quoted { line, name: self.name, text, count: String::new() });
        }
    }

    /// Makes a list of what the innermost bracket holds, or else loose words.
    fn close(&mut self, file: &Context) {
        let Some(Bracket { name, is_array, strings, has_code, .. }) = self.open.pop() else {
            return;
        };
        self.name = name;
        let is_word = |string: &&Quoted| file.shape(&string.text).0;
        let are_words = 2 * strings.iter().filter(is_word).count() >= strings.len()
            || strings.len() > 1 && file.are_alike(&mut strings.iter().map(|own| &*own.text));
        let is_run = !has_code && !self.open.is_empty() && strings.len() > usize::from(!is_array);
        if is_run && are_words {
            let mut grid = Grid::default();
            strings
                .iter()
                .for_each(|own| grid.push(Location::Line(own.line), &[&own.text, &own.count]));
            self.lists.push(NamedList { name: name.to_owned(), grid, is_loose: false });
            return;
        }
        for Quoted { line, name, text, count } in strings.iter().filter(is_word) {
            self.loose.entry(name).or_default().push(Location::Line(*line), &[text, count]);
        }
    }
}

fn is_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// The length of the name, number or sign that `rest` starts with.
fn token_length(rest: &str) -> usize {
    let first = rest.chars().next().unwrap_or_default();
    let second = &rest[first.len_utf8()..];
    let end =
        |goes_on: &dyn Fn(char) -> bool| rest.len() - second.trim_start_matches(goes_on).len();
    match first {
        '0'..='9' => end(&|own| is_name(own) || own == '.'),
        '.' if rest[end(&is_name)..].starts_with("()") => end(&is_name) + 2,
        '\\' => 1 + second.chars().next().map_or(0, char::len_utf8),
        _ if is_name(first) => end(&is_name),
        _ if ["<-", "==", "!=", ":="].iter().any(|sign| rest.starts_with(sign)) => 2,
        _ => first.len_utf8(),
    }
}

/// The length of the comment, docstring, Markdown fence or regular expression that `rest` starts
/// with.
fn comment_length(before: &str, last: &str, rest: &str) -> Option<usize> {
    let is_apart = before.is_empty()
        || before.ends_with(|own: char| own.is_whitespace() || ",;".contains(own));
    if is_apart && ["#", "//", "-- ", "```"].iter().any(|mark| rest.starts_with(mark)) {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if matches!(last, "" | ":") && rest.starts_with(QUOTES[0]) && !before.ends_with(": ") {
        delimited(rest, QUOTES[0], true).map(|(length, _)| length)
    } else if rest.starts_with("/*") {
        Some(rest.find("*/").map_or(rest.len(), |end| end + 2))
    } else {
        // After these, a slash cannot be a division.
        let may_be_pattern = matches!(last, "(" | "," | "=" | ":" | "!" | "&" | "|" | "?" | ">");
        may_be_pattern.then(|| delimited(rest, "/", false))?.map(|(length, _)| length)
    }
}

/// The length of the string that `rest` starts with, and what is between its quotes.
fn string_at<'a>(last: &str, rest: &'a str) -> Option<(usize, &'a str)> {
    let quote = QUOTES.into_iter().find(|quote| rest.starts_with(quote))?;
    let may_span_lines = quote.len() > 1 || quote == "`" || quote == "\"" && last == "=";
    // A quote with a letter after it opens a string, so the first one was only an apostrophe.
    delimited(rest, quote, may_span_lines)
        .filter(|&(length, _)| !rest[length..].starts_with(char::is_alphanumeric))
}

/// The same for any text between two `mark`s.
fn delimited<'a>(rest: &'a str, mark: &str, may_span_lines: bool) -> Option<(usize, &'a str)> {
    let inner = rest.strip_prefix(mark)?;
    let mut symbols = inner.char_indices();
    while let Some((at, symbol)) = symbols.next() {
        match symbol {
            _ if inner[at..].starts_with(mark) => return Some((at + 2 * mark.len(), &inner[..at])),
            '\\' => drop(symbols.next()),
            '\n' if !may_span_lines => break,
            _ => {}
        }
    }
    None
}

/// A string with the escapes undone that most languages share.
fn unescaped(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        text += before;
        let mut after = escape.chars();
        let kind = after.next().unwrap_or('\\');
        rest = after.as_str();
        let digits = match kind {
            'u' if rest.starts_with('{') => {
                rest[1..].split_once(|own: char| !own.is_ascii_hexdigit())
            }
            'u' => rest.split_at_checked(4),
            'x' => rest.split_at_checked(2),
            _ => None,
        };
        let code = digits.and_then(|(digits, _)| u32::from_str_radix(digits, 16).ok());
        match (code.and_then(char::from_u32).zip(digits), kind) {
            (Some((symbol, (_, after))), _) => {
                text.push(symbol);
                rest = after;
            }
            (None, 'n' | 'r' | 't' | '\n') => text.push('\n'),
            (None, '"' | '\'' | '\\' | '/') => text.push(kind),
            (None, _) => text.extend(['\\', kind]),
        }
    }
    text + rest
}
