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
