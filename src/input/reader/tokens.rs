//! The tokens of JSON, JavaScript, TypeScript and Python, as far as finding literals needs them.

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Token<'a> {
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
pub(super) struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    /// Whether the text ended inside a string of many lines.
    pub is_cut_short: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, is_cut_short: false }
    }

    /// The text up to the end of the last token.
    pub fn taken(&self) -> &'a str {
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
