//! Small pieces of English that the library and its front ends share.

/// A count with its noun: "1 word", "2 words", "3 guesses".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A word or other input, cut short and made safe to print.
pub(crate) fn quoted(text: &str) -> String {
    const MOST: usize = 30;
    let shown: String = text.chars().take(MOST).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    // Unlike `{:?}`, this leaves a letter its vowel points and accents.
    let escaped = shown.escape_debug().to_string().replace("\\'", "'");
    format!("\"{escaped}\"{more}")
}
