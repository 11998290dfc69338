//! Why a result is not proven.

use std::fmt;

use serde::Serialize;

/// Why a [`Solution`](super::Solution) is not proven. Where several hold, it is the first listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The interrupt was set.
    Interrupted,
    /// The time limit ran out.
    TimeLimit,
    /// The node limit ran out.
    NodeLimit,
    /// A beam left guesses out.
    Beam,
    /// Some first guesses are left to other shards.
    Shard,
    /// A row was dismissed by the bound, and has no total of its own.
    Bound,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Interrupted => "interrupted",
            Self::TimeLimit => "time-limit",
            Self::NodeLimit => "node-limit",
            Self::Beam => "beam",
            Self::Shard => "shard",
            Self::Bound => "bound",
        })
    }
}
