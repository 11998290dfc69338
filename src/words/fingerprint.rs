//! How stored files name a list.

/// The XXH3-128 hash, in hex, of `lines` with a line feed after each. It must never change.
pub(crate) fn fingerprint(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for line in lines {
        text.push_str(line.as_ref());
        text.push('\n');
    }
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(text.as_bytes()))
}
