//! The kinds of file that hold a tree.

use std::path::Path;

use crate::{Error, Result};

/// A way to write a [`DecisionTree`](super::DecisionTree) down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeFormat {
    /// `.json`: versioned, with the rules and the lists' fingerprints.
    Json,
    /// `.csv`: the leaderboards' form, a line of guesses for each answer.
    Csv,
    /// `.tree`: the indented text of Alex Selby's solver.
    Selby,
    /// `.dot`: a graph for Graphviz.
    Dot,
    /// `.html`: an offline page to click through.
    Html,
}

impl TreeFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Json, Self::Csv, Self::Selby, Self::Dot, Self::Html];

    /// The format's file extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Selby => "tree",
            Self::Dot => "dot",
            Self::Html => "html",
        }
    }

    /// The format that the extension of `path` names, in any letter case.
    ///
    /// # Errors
    /// If it names none.
    pub fn from_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let named = |format: &Self| extension.eq_ignore_ascii_case(format.extension());
        Self::ALL.iter().copied().find(named).ok_or_else(|| {
            let all: Vec<_> = Self::ALL.iter().map(|format| format.extension()).collect();
            Error::bad_input(format!(
                "{}: a tree's format goes by its extension; end the name in one of .{}",
                path.display(),
                all.join(", .")
            ))
        })
    }
}
