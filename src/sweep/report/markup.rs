//! Building HTML so that a user's text stays text.
//!
//! A list may have a word such as `<b>x`, and a set of secrets is named after its file. Pages are
//! therefore put together from [`Html`] values, and the `html!` macro escapes whatever else it is
//! given.

use std::fmt::Display;

/// A piece of a page, in which all text has been escaped.
#[derive(Default)]
pub(crate) struct Html(pub String);

/// Like `format!`, but it escapes each value that is not [`Html`] already:
/// `html!("<th>{word}</th>", word = "<b>x")` gives `<th>&#60;b&#62;x</th>`.
macro_rules! html {
    ($template:expr $(, $name:ident = $value:expr)* $(,)?) => {
        // A template that has been through `concat!` cannot capture a local variable, which would
        // go into the page unescaped.
        $crate::sweep::report::markup::Html(format!(
            concat!($template),
            $($name = $crate::sweep::report::markup::IntoHtml::into_html($value).0),*
        ))
    };
}
pub(crate) use html;

/// What can fill a gap in a template.
pub(crate) trait IntoHtml {
    fn into_html(self) -> Html;
}

impl IntoHtml for Html {
    fn into_html(self) -> Html {
        self
    }
}

impl<T: Display> IntoHtml for T {
    fn into_html(self) -> Html {
        escape(&self.to_string())
    }
}

/// Makes `text` safe both between tags and in a quoted attribute.
fn escape(text: &str) -> Html {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' | '<' | '>' | '"' | '\'' => escaped += &format!("&#{};", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    Html(escaped)
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(pieces: I) -> Self {
        let mut all = String::new();
        for piece in pieces {
            all += &piece.0;
        }
        Self(all)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_is_escaped_once_however_deep_it_lies() {
        let cell = html!("<td>{text}</td>", text = "<a href=\"x\">&'");
        let row = html!("<tr>{cell}</tr>", cell = cell);
        assert_eq!(row.0, "<tr><td>&#60;a href=&#34;x&#34;&#62;&#38;&#39;</td></tr>");
    }
}
