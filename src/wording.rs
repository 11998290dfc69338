//! Putting counts and users' words into text that is safe to show.

/// A count with its noun: "1 word", "2 words", "3 guesses".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A share as a percentage, which reads 100% only if nothing is missing.
pub(crate) fn percentage(share: f64) -> String {
    format!("{:.2}%", if share < 1.0 { (100.0 * share).min(99.99) } else { 100.0 })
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

/// Text as a CSV cell. A spreadsheet would run `-1+2=1` as a formula, so that gets a `'` in front.
pub(crate) fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`guarded`].
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Whether `text` is a formula, or would pass for a guarded one.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}
