//! Numbers that are shown to a few decimals.

use std::fmt;

use serde::{Serialize, Serializer};

/// A number that prints with `DECIMALS` decimals, and is rounded to as many in JSON.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure<const DECIMALS: usize>(pub f64);

impl<const DECIMALS: usize> Figure<DECIMALS> {
    /// The number that the JSON has.
    pub fn rounded(self) -> Self {
        let scale = 10_f64.powi(DECIMALS as i32);
        // Adding zero turns -0.0 into 0.0.
        Self((self.0 * scale).round() / scale + 0.0)
    }
}

impl<const DECIMALS: usize> fmt::Display for Figure<DECIMALS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.DECIMALS$}", self.0)
    }
}

impl<const DECIMALS: usize> Serialize for Figure<DECIMALS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.rounded().0)
    }
}
