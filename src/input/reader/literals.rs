//! Parsing the literals of JSON, JavaScript, TypeScript or Python into a tree. The code around them
//! is passed over, and nothing is run.

use super::context::{Location, Log};
use crate::Result;

/// A value takes some 200 bytes, so this keeps a file within a gibibyte.
pub(super) const MAX_VALUES: usize = 4_000_000;
const MAX_DEPTH: usize = 200;

const ADDING_METHODS: [&str; 7] =
    ["add", "append", "concat", "extend", "push", "unshift", "update"];

pub(super) enum Literal {
    Text(String),
    /// A number, or nothing for null, true and false.
    Plain(String),
    /// A name or an operator.
    Code(String),
    Array(Vec<Literal>),
    Object(Vec<NamedLiteral>),
    /// Statements or arguments, which may hold lists but are not one.
    Block(Vec<NamedLiteral>),
}

/// A value, with the name of the key or variable that it is given to, if there is one.
pub(super) type NamedLiteral = (Option<String>, Literal);

impl Literal {
    pub fn is_nested(&self) -> bool {
        matches!(self, Self::Array(_) | Self::Object(_) | Self::Block(_))
    }

    pub fn is_code(&self) -> bool {
        matches!(self, Self::Code(_))
    }

    /// The value as a table's cell. What is not a literal does not look like a word.
    pub fn cell(&self) -> String {
        match self {
            Self::Text(text) | Self::Plain(text) => text.clone(),
            Self::Code(code) => format!("<{code}>"),
            Self::Array(_) | Self::Object(_) | Self::Block(_) => "[...]".to_owned(),
        }
    }

    /// The pieces of a string, or of the strings in an array, between spaces and `separator`.
    pub fn pieces(&self, separator: &str) -> Vec<Self> {
        match self {
            Self::Text(text) => (text.split(separator).flat_map(str::split_whitespace))
                .take(MAX_VALUES)
                .map(|piece| Self::Text(piece.to_owned()))
                .collect(),
            Self::Array(values) => values.iter().flat_map(|text| text.pieces(separator)).collect(),
            _ => Vec::new(),
        }
    }

    fn of_code(code: &str) -> Self {
        let is_numeric =
            code.trim_start_matches(['-', '.']).starts_with(|c: char| c.is_ascii_digit());
        match code.replace('_', "").parse::<f64>() {
            // An exponent keeps 1.234 from being mistaken for a thousand and more.
            Ok(number) if is_numeric && code.contains('.') => Self::Plain(format!("{number:e}")),
            Ok(_) if is_numeric => Self::Plain(code.to_owned()),
            _ if ["null", "true", "false", "None", "True", "False"].contains(&code) => {
                Self::Plain(String::new())
            }
            _ => Self::Code(code.to_owned()),
        }
    }
}

/// What stands at the top level of `text`.
pub(super) fn parse(text: &str, log: &Log) -> Result<Vec<NamedLiteral>> {
    let mut parser = LiteralParser { tokens: Tokens::new(text), values: 0, log };
    // A huge file is refused by its commas and brackets, before any value is made.
    parser.count(text.matches([',', '[', '{']).count())?;
    parser.values = 0;
    let (items, _) = parser.items(0)?;
    if parser.tokens.is_cut_short {
        return Err(parser.cut_short(parser.tokens.taken()));
    }
    Ok(items.items)
}

struct LiteralParser<'a> {
    tokens: Tokens<'a>,
    values: usize,
    log: &'a Log<'a>,
}

/// What stands between two brackets.
#[derive(Default)]
struct Bracketed {
    items: Vec<NamedLiteral>,
    /// The name for the values that follow, and the number of items before those.
    name: Option<String>,
    named_from: usize,
    /// Whether the name stood before a colon, as it does before its type.
    may_have_type: bool,
    has_assignment: bool,
    /// Whether a `+` joins the next value to the last.
    is_sum: bool,
}

impl Bracketed {
    fn push(&mut self, value: Literal) {
        let is_sum = std::mem::take(&mut self.is_sum);
        let first = self.items.get_mut(self.named_from).filter(|_| self.name.is_some());
        // Any operator joins arrays, as in `words = {...} | {...}`.
        let last = match (first, &value) {
            (Some((_, first @ Literal::Array(_))), Literal::Array(_)) => Some(first),
            _ => self.items.last_mut().filter(|_| is_sum).map(|(_, last)| last),
        };
        match (last, value) {
            (Some(Literal::Text(text)), Literal::Text(more)) => text.push_str(&more),
            (Some(Literal::Array(list)), Literal::Array(more)) => list.extend(more),
            // A list that is only named stays in as no word, so that a warning tells of it.
            (Some(Literal::Array(list)), Literal::Code(name)) => list.push(Literal::Code(name)),
            (Some(last @ Literal::Code(_)), Literal::Array(mut more)) => {
                more.push(std::mem::replace(last, Literal::Array(Vec::new())));
                *last = Literal::Array(more);
            }
            (_, value) => self.items.push((self.name.clone(), value)),
        }
    }

    /// Takes a name, a number or an operator, after which a `+` may come with no space.
    fn push_code(&mut self, code: &str) {
        let operand = code.trim_end_matches('+');
        if !operand.is_empty() {
            self.push(Literal::of_code(operand));
        }
        self.is_sum = operand != code;
    }

    /// Makes the next value an addition to what `name` was given earlier, if it was given any.
    fn reopen(&mut self, name: &str) -> bool {
        let is_its_own =
            |(own, value): &NamedLiteral| own.as_deref() == Some(name) && !value.is_code();
        let Some(index) = self.items.iter().rposition(is_its_own) else { return false };
        self.items[index..].rotate_left(1);
        self.is_sum = true;
        true
    }

    /// Takes the last value as the name of those after this `:` or `=`.
    fn take_name(&mut self, sign: char) {
        let adds = std::mem::take(&mut self.is_sum);
        if sign == ':' || !self.may_have_type {
            let last = self.items.pop_if(|(_, value)| !value.is_nested());
            self.name = last.map(|(_, value)| match value {
                Literal::Code(path) => path.rsplit('.').next().unwrap_or_default().to_owned(),
                literal => literal.cell(),
            });
        }
        (self.named_from, self.may_have_type) = (self.items.len(), sign == ':');
        self.has_assignment |= sign == '=';
        if adds && self.name.clone().is_some_and(|name| self.reopen(&name)) {
            self.named_from -= 1;
        }
    }

    fn into_value(mut self, bracket: char, is_call: bool) -> Literal {
        let named = self.items.iter().filter(|(name, _)| name.is_some()).count();
        let code = self.items.iter().filter(|(_, value)| value.is_code()).count();
        let most_code = if bracket == '[' { self.items.len().saturating_sub(1) / 2 } else { 0 };
        if is_call {
            // As in `JSON.parse('["crane"]')`.
            if let [(_, value)] = &mut self.items[..]
                && let Literal::Text(text) = value
                && let Ok(words) = serde_json::from_str::<Vec<String>>(text)
            {
                *value = Literal::Array(words.into_iter().map(Literal::Text).collect());
            }
            self.items.retain(|(_, value)| value.is_nested());
            Literal::Block(self.items)
        } else if bracket == '{' && named == self.items.len() && !self.has_assignment {
            Literal::Object(self.items)
        } else if bracket == '(' && self.items.len() == 1 {
            self.items.remove(0).1
        } else if named == 0 && code <= most_code {
            Literal::Array(self.items.into_iter().map(|(_, value)| value).collect())
        } else {
            Literal::Block(self.items)
        }
    }
}

impl LiteralParser<'_> {
    /// Reads on to a closing bracket, and says whether there was one.
    fn items(&mut self, depth: usize) -> Result<(Bracketed, bool)> {
        let mut group = Bracketed::default();
        while let Some(token) = self.tokens.next() {
            match token {
                Token::Text(text) => group.push(Literal::Text(text)),
                Token::Code(code) if code.starts_with(".split") => self.split(&mut group)?,
                Token::Code(code) if self.is_addition(code) => self.add(code, &mut group, depth)?,
                // A method, or a prefix such as Python's u"...".
                Token::Code(code) if is_method(code) || self.is_prefix(code) => {}
                Token::Code(code) => group.push_code(code),
                Token::Sign(bracket @ ('(' | '[' | '{')) => {
                    let value = self.nested(bracket, depth + 1)?;
                    if !matches!(&value, Literal::Block(items) if items.is_empty()) {
                        group.push(value);
                    }
                }
                Token::Sign(')' | ']' | '}') if depth > 0 => return Ok((group, true)),
                Token::Sign(sign @ (':' | '=')) => group.take_name(sign),
                Token::Sign('\n') if group.items.len() == group.named_from => {}
                Token::Sign('\n') if group.is_sum || self.is_next(Token::Code("+")) => {}
                Token::Sign(_) => {
                    (group.name, group.may_have_type, group.is_sum) = (None, false, false);
                }
            }
        }
        Ok((group, false))
    }

    /// Reads what follows an opening bracket.
    fn nested(&mut self, bracket: char, depth: usize) -> Result<Literal> {
        let opening = self.tokens.taken();
        self.check_depth(depth)?;
        let before = &opening[..opening.len() - 1];
        let is_call = bracket != '{'
            && before.ends_with(|last: char| last.is_alphanumeric() || "_)>".contains(last))
            && !["default", "return", "=>"].iter().any(|word| before.ends_with(word));
        let (group, is_closed) = self.items(depth)?;
        // Python's `//` passes for a comment, and may take a call's closing bracket with it.
        if !is_closed && !is_call {
            return Err(self.cut_short(opening));
        }
        self.count(group.items.len())?;
        Ok(group.into_value(bracket, is_call))
    }

    fn is_next(&self, token: Token) -> bool {
        self.tokens.clone().next() == Some(token)
    }

    /// Whether `code` calls a method that adds to a list.
    fn is_addition(&self, code: &str) -> bool {
        code.rsplit_once('.').is_some_and(|(_, method)| ADDING_METHODS.contains(&method))
            && self.is_next(Token::Sign('('))
    }

    /// Reads such a call as a sum: `[...].concat(...)`, `all = some.concat(...)` or
    /// `all.push(...)`.
    fn add(&mut self, code: &str, group: &mut Bracketed, depth: usize) -> Result<()> {
        self.tokens.next();
        self.check_depth(depth + 1)?;
        let (arguments, _) = self.items(depth + 1)?;
        self.count(arguments.items.len())?;
        let is_literal =
            |(_, value): &NamedLiteral| matches!(value, Literal::Text(_) | Literal::Array(_));
        let list = code.rsplit('.').nth(1).unwrap_or_default();
        let has_literal = arguments.items.iter().any(is_literal);
        match list {
            "" => {}
            _ if group.name.is_some() => group.push(Literal::Code(list.to_owned())),
            _ if has_literal && group.reopen(list) => {}
            _ => {
                group.push(arguments.into_value('(', true));
                return Ok(());
            }
        }
        let more = arguments.items.into_iter().flat_map(|(_, value)| match value {
            Literal::Array(values) => values,
            value => vec![value],
        });
        group.is_sum = true;
        group.push(Literal::Array(more.collect()));
        Ok(())
    }

    /// Turns the string before a `.split(...)` into its pieces.
    fn split(&mut self, group: &mut Bracketed) -> Result<()> {
        let separator = match self.tokens.clone().nth(1) {
            Some(Token::Text(separator)) if !separator.is_empty() => separator,
            _ => ",".to_owned(),
        };
        let Some((_, value)) = group.items.last_mut() else { return Ok(()) };
        let pieces = value.pieces(&separator);
        self.count(pieces.len())?;
        if !pieces.is_empty() {
            *value = Literal::Array(pieces);
        }
        Ok(())
    }

    fn is_prefix(&self, code: &str) -> bool {
        ["u", "r", "b"].contains(&code)
            && matches!(self.tokens.clone().next(), Some(Token::Text(_)))
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            let location = location_after(self.tokens.taken());
            return Err(self.log.error(location, "its brackets are too deep for JSON or code"));
        }
        Ok(())
    }

    fn count(&mut self, values: usize) -> Result<()> {
        self.values += values;
        if self.values > MAX_VALUES {
            return Err(self
                .log
                .too_large("it is past the limit of 4,000,000 JSON values; use CSV"));
        }
        Ok(())
    }

    fn cut_short(&self, opening: &str) -> crate::Error {
        let text = "this is JSON or code, but what opens here is never closed; is it cut short?";
        self.log.error(location_after(opening), text)
    }
}

fn is_method(code: &str) -> bool {
    code.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic))
}

fn location_after(text: &str) -> Location {
    Location::Line(text.matches('\n').count() + 1)
}

#[derive(Clone, PartialEq, Eq)]
enum Token<'a> {
    /// A string literal, with its escapes undone.
    Text(String),
    /// A name, a number or an operator.
    Code(&'a str),
    /// A bracket, one of `,:;=`, or a line end.
    Sign(char),
}

const SIGNS: &str = "()[]{},:;=\n";
const QUOTES: [&str; 5] = ["\"\"\"", "'''", "\"", "'", "`"];

/// The tokens of a text, without its comments and regular expressions.
#[derive(Clone)]
struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    /// Whether the text ended inside a string of many lines.
    is_cut_short: bool,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, rest: text, is_cut_short: false }
    }

    /// The text up to the end of the last token.
    fn taken(&self) -> &'a str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    /// Takes what stands between the `quote` here and the next that is not escaped, if there is
    /// one.
    fn quoted(&mut self, quote: &str) -> Option<&'a str> {
        let may_span_lines = quote.len() > 1 || quote == "`";
        let mut symbols = self.rest.char_indices().skip(quote.len());
        while let Some((at, symbol)) = symbols.next() {
            if self.rest[at..].starts_with(quote) {
                return Some(&self.take(at + quote.len())[quote.len()..at]);
            } else if symbol == '\\' {
                symbols.next();
            } else if symbol == '\n' && !may_span_lines {
                return None;
            }
        }
        self.is_cut_short |= may_span_lines;
        None
    }

    /// Passes over a comment, a Markdown fence or a regular expression, if one starts here.
    fn skip(&mut self) -> bool {
        let rest = self.rest;
        let length = if ["#", "//", "```"].iter().any(|mark| rest.starts_with(mark)) {
            rest.find('\n')
        } else if rest.starts_with("/*") {
            rest.find("*/").map(|end| end + 2)
        } else {
            // After these, a slash cannot be a division.
            let follows_operator = || {
                self.taken()
                    .trim_end()
                    .ends_with(['(', ',', '=', ':', '[', '!', '&', '|', '?', '>'])
            };
            return rest.starts_with('/') && follows_operator() && self.quoted("/").is_some();
        };
        self.take(length.unwrap_or(rest.len()));
        true
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let is_space = |symbol: char| symbol.is_whitespace() && symbol != '\n';
        self.rest = self.rest.trim_start_matches(is_space);
        while self.skip() {
            self.rest = self.rest.trim_start_matches(is_space);
        }
        let quote = QUOTES.into_iter().find(|quote| self.rest.starts_with(quote));
        if let Some(text) = quote.and_then(|quote| self.quoted(quote)) {
            return Some(Token::Text(unescaped(text)));
        }
        let first = self.rest.chars().next().filter(|_| !self.is_cut_short)?;
        if self.rest.starts_with("==") || self.rest.starts_with("=>") {
            return Some(Token::Code(self.take(2)));
        }
        if SIGNS.contains(first) {
            self.take(1);
            return Some(Token::Sign(first));
        }
        let ends_code = |symbol: char| {
            symbol.is_whitespace() || SIGNS.contains(symbol) || "\"'`/".contains(symbol)
        };
        let after = &self.rest[first.len_utf8()..];
        Some(Token::Code(
            self.take(first.len_utf8() + after.find(ends_code).unwrap_or(after.len())),
        ))
    }
}

fn unescaped(literal: &str) -> String {
    if !literal.contains('\\') {
        return literal.to_owned();
    }
    // In UTF-16, since JSON writes a rare character as two escapes.
    let mut units = Vec::new();
    let mut rest = literal;
    while let Some((before, escape)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let mut after = escape.chars();
        let kind = after.next().unwrap_or('\\');
        rest = after.as_str();
        let digits = match kind {
            'u' if rest.starts_with('{') => rest[1..].split_once('}'),
            'u' => rest.split_at_checked(4),
            'x' => rest.split_at_checked(2),
            'U' => rest.split_at_checked(8),
            _ => None,
        };
        let code = digits.and_then(|(digits, _)| u32::from_str_radix(digits, 16).ok());
        rest = digits.filter(|_| code.is_some()).map_or(rest, |(_, after)| after);
        let code = code.unwrap_or(match kind {
            'n' | 'r' => '\n'.into(),
            't' => '\t'.into(),
            '\n' => continue,
            other => other.into(),
        });
        match char::from_u32(code) {
            Some(symbol) => units.extend_from_slice(symbol.encode_utf16(&mut [0; 2])),
            None => units.push(code as u16),
        }
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}
