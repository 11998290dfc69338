//! The unit in which words are laid out.

/// The lanes in a block.
pub(crate) const BLOCK: usize = 64;
