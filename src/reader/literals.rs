//! The literals of JSON or of a program, as a tree. Whatever is around them is passed over.

use super::log::{Log, Place};
use super::tokens::{Token, Tokens};
use crate::Result;

/// A value takes some 200 bytes, so this keeps a file within a gibibyte.
pub(super) const MAX_VALUES: usize = 4_000_000;
const MAX_DEPTH: usize = 200;

pub(super) enum Value {
    Text(String),
    /// A number, or nothing for null, true and false.
    Plain(String),
    /// A name or an operator.
    Code(String),
    Array(Vec<Value>),
    Object(Vec<Item>),
    /// Statements or arguments, which may hold lists but are not one.
    Block(Vec<Item>),
}

/// A value, after the key or variable that it is given to, if any.
pub(super) type Item = (Option<String>, Value);

impl Value {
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
pub(super) fn parse(text: &str, log: &Log) -> Result<Vec<Item>> {
    let mut parser = Parser { tokens: Tokens::new(text), values: 0, log };
    parser.count(text.matches([',', '[', '{']).count())?;
    parser.values = 0;
    let (items, _) = parser.items(0)?;
    if parser.tokens.is_cut_short {
        return Err(parser.cut_short(parser.tokens.taken()));
    }
    Ok(items.items)
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    values: usize,
    log: &'a Log<'a>,
}

/// What stands between two brackets.
#[derive(Default)]
struct Group {
    items: Vec<Item>,
    /// The name for the values that follow, and the number of items before those.
    name: Option<String>,
    named_from: usize,
    /// Whether the name stood before a colon, as it does before its type.
    may_have_type: bool,
    has_assignment: bool,
}

impl Group {
    fn push(&mut self, value: Value) {
        let first = self.items.get_mut(self.named_from).filter(|_| self.name.is_some());
        match (first, value) {
            // As in `words = [...] + [...]`.
            (Some((_, Value::Array(first))), Value::Array(more)) => first.extend(more),
            (_, value) => self.items.push((self.name.clone(), value)),
        }
    }

    /// Takes the last value as the name of those after this `:` or `=`.
    fn take_name(&mut self, sign: char) {
        if sign == ':' || !self.may_have_type {
            let last = self.items.pop_if(|(_, value)| !value.is_nested());
            self.name = last.map(|(_, value)| match value {
                Value::Code(path) => path.rsplit('.').next().unwrap_or_default().to_owned(),
                literal => literal.cell(),
            });
        }
        (self.named_from, self.may_have_type) = (self.items.len(), sign == ':');
        self.has_assignment |= sign == '=';
    }

    fn into_value(mut self, bracket: char, is_call: bool) -> Value {
        let named = self.items.iter().filter(|(name, _)| name.is_some()).count();
        let code = self.items.iter().filter(|(_, value)| value.is_code()).count();
        let most_code = if bracket == '[' { self.items.len().saturating_sub(1) / 2 } else { 0 };
        if is_call {
            self.items.retain(|(_, value)| value.is_nested());
            Value::Block(self.items)
        } else if bracket == '{' && named == self.items.len() && !self.has_assignment {
            Value::Object(self.items)
        } else if bracket == '(' && self.items.len() == 1 {
            self.items.remove(0).1
        } else if named == 0 && code <= most_code {
            Value::Array(self.items.into_iter().map(|(_, value)| value).collect())
        } else {
            Value::Block(self.items)
        }
    }
}

impl Parser<'_> {
    /// Reads on to a closing bracket, and says whether there was one.
    fn items(&mut self, depth: usize) -> Result<(Group, bool)> {
        let mut group = Group::default();
        while let Some(token) = self.tokens.next() {
            match token {
                Token::Text(text) => group.push(Value::Text(text)),
                Token::Code(code) if code.starts_with(".split") => self.split(&mut group)?,
                // A method, or a prefix such as Python's u"...".
                Token::Code(code) if is_method(code) || self.is_prefix(code) => {}
                Token::Code(code) => group.push(Value::of_code(code)),
                Token::Sign(bracket @ ('(' | '[' | '{')) => {
                    let value = self.nested(bracket, depth + 1)?;
                    if !matches!(&value, Value::Block(items) if items.is_empty()) {
                        group.push(value);
                    }
                }
                Token::Sign(')' | ']' | '}') if depth > 0 => return Ok((group, true)),
                Token::Sign(sign @ (':' | '=')) => group.take_name(sign),
                Token::Sign('\n') if group.items.len() == group.named_from => {}
                Token::Sign(_) => (group.name, group.may_have_type) = (None, false),
            }
        }
        Ok((group, false))
    }

    /// Reads what follows an opening bracket.
    fn nested(&mut self, bracket: char, depth: usize) -> Result<Value> {
        let opening = self.tokens.taken();
        if depth > MAX_DEPTH {
            return Err(self
                .log
                .error(place_after(opening), "its brackets are too deep for JSON or code"));
        }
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

    /// Turns the string before a `.split(...)` into its pieces.
    fn split(&mut self, group: &mut Group) -> Result<()> {
        let separator = match self.tokens.clone().nth(1) {
            Some(Token::Text(separator)) if !separator.is_empty() => separator,
            _ => ",".to_owned(),
        };
        let Some((_, value)) = group.items.last_mut() else { return Ok(()) };
        let pieces = value.pieces(&separator);
        self.count(pieces.len())?;
        if !pieces.is_empty() {
            *value = Value::Array(pieces);
        }
        Ok(())
    }

    fn is_prefix(&self, code: &str) -> bool {
        ["u", "r", "b"].contains(&code)
            && matches!(self.tokens.clone().next(), Some(Token::Text(_)))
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
        self.log.error(place_after(opening), text)
    }
}

fn is_method(code: &str) -> bool {
    code.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic))
}

fn place_after(text: &str) -> Place {
    Place::Line(text.matches('\n').count() + 1)
}
