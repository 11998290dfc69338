//! A strategy in an experiment: a built-in one, or the caller's own.

use super::strategy_name::StrategyName;
use crate::strategy::Strategy;

/// A strategy to try.
#[derive(Clone, Copy)]
pub enum StrategyChoice<'a> {
    /// A built-in one.
    Named(StrategyName),
    /// The caller's own, under this name. It is asked about one position at a time, in a fixed
    /// order.
    Own(&'a str, &'a dyn Strategy),
}

impl<'a> StrategyChoice<'a> {
    /// What results call it.
    pub fn name(self) -> &'a str {
        match self {
            Self::Named(name) => name.name(),
            Self::Own(name, _) => name,
        }
    }

    pub(super) fn builtin(self) -> Option<StrategyName> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }
}

impl From<StrategyName> for StrategyChoice<'_> {
    fn from(name: StrategyName) -> Self {
        Self::Named(name)
    }
}
