//! The weights of one puzzle's answers.

pub(super) struct Weighing {
    /// By row of the matrix.
    pub weights: Vec<u32>,
    pub fingerprint: String,
}

impl Weighing {
    pub fn new(weights: Vec<u32>) -> Self {
        // It names the weights in stored files, so it must never change: the XXH3-128 hash, in hex,
        // of the weights in decimal with a line feed after each.
        let lines: String = weights.iter().map(|weight| format!("{weight}\n")).collect();
        let fingerprint = format!("{:032x}", xxhash_rust::xxh3::xxh3_128(lines.as_bytes()));
        Self { weights, fingerprint }
    }
}
