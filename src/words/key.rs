//! A key: the text of a word's tiles, by which words are sorted and compared.

/// Stands between the characters of one tile. It is the last code point, and no character, so keys
/// sort as their tiles do.
pub(super) const JOINER: char = '\u{10ffff}';

/// The tiles of a key.
pub(crate) fn letters_of(key: &str) -> impl Iterator<Item = &str> {
    let mut rest = key;
    std::iter::from_fn(move || {
        let mut after = rest.chars();
        after.next()?;
        while after.as_str().starts_with(JOINER) {
            after.nth(1);
        }
        let letter = &rest[..rest.len() - after.as_str().len()];
        rest = after.as_str();
        Some(letter)
    })
}

/// A key, or one of its tiles, as a person would write it.
pub(crate) fn unjoined(key: &str) -> String {
    key.replace(JOINER, "")
}

/// Whether a list of any kind could hold a word with this spelling.
pub(crate) fn is_spellable(spelling: &str) -> bool {
    let is_barred = |own: char| own.is_whitespace() || own.is_control() || own == JOINER;
    !spelling.is_empty() && !spelling.contains(is_barred)
}
