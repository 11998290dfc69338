//! A list of words turned on its side, so that one vector holds a letter of many words.
//!
//! ```text
//! position 0   c s t ...
//! position 1   r l r ...     the lanes hold crane, slate, trace, ...
//! position 2   a a a ...
//! ```

use super::BLOCK;
use crate::words::Word;

/// Fills the lanes past the last word. It matches no letter.
const NO_LETTER: u8 = u8::MAX;

/// Words in blocks, each of which has an array for each position.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    /// The low byte of each letter. `high` has the other, unless the alphabet has no need of it.
    low: Vec<[u8; BLOCK]>,
    high: Vec<[u8; BLOCK]>,
    length: usize,
    /// Each word's place in the guess list.
    indices: Vec<u32>,
}

/// The letters of one block of words, position by position.
#[derive(Clone, Copy)]
pub(super) struct BlockLetters<'a> {
    pub low: &'a [[u8; BLOCK]],
    pub high: Option<&'a [[u8; BLOCK]]>,
}

impl Columns {
    /// The words at some `indices` of a `list`, whose alphabet has so many `symbols`.
    pub(crate) fn new(list: &[Word], symbols: usize, indices: Vec<u32>) -> Self {
        let length = list[0].letters().len();
        let bytes = |shift: u32| {
            let mut columns = vec![[NO_LETTER; BLOCK]; indices.len().div_ceil(BLOCK) * length];
            for (lane, &index) in indices.iter().enumerate() {
                let letters = list[index as usize].letters();
                for (column, &letter) in columns[lane / BLOCK * length..].iter_mut().zip(letters) {
                    column[lane % BLOCK] = (letter >> shift) as u8;
                }
            }
            columns
        };
        let high = if symbols > NO_LETTER.into() { bytes(8) } else { Vec::new() };
        Self { low: bytes(0), high, length, indices }
    }

    pub(crate) fn indices(&self) -> &[u32] {
        &self.indices
    }

    #[inline]
    pub(super) fn block(&self, block: usize) -> BlockLetters<'_> {
        let columns = block * self.length..(block + 1) * self.length;
        BlockLetters { low: &self.low[columns.clone()], high: self.high.get(columns) }
    }
}
