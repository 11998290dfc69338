//! The values of `--secrets`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use jottle::sweep::Secrets;
use jottle::{Puzzle, WordId};

use crate::lists::ListOptions;

/// A set of secrets, under the name that the user gave it.
pub struct SecretSet {
    pub name: String,
    pub rule: Secrets,
}

impl SecretSet {
    pub fn read(name: &str, lists: &ListOptions, puzzle: &Puzzle) -> Result<Self> {
        let rule = if name == "answers" {
            Secrets::Answers
        } else if name == "common" {
            Secrets::COMMON
        } else if let Some(ranks) = name.strip_prefix("ranks:") {
            let ranks = ranks.split_once('-').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
            let (first, last) = ranks.with_context(|| {
                format!("--secrets {name}: write the first and last rank, as in ranks:501-3000")
            })?;
            Secrets::Ranks(first..=last)
        } else if let Some(count) = name.strip_prefix("random:") {
            Secrets::Random(count.parse().ok().with_context(|| {
                format!("--secrets {name}: write the number of secrets, as in random:2500")
            })?)
        } else {
            ensure!(
                Path::new(name).try_exists().unwrap_or(true),
                "--secrets {name}: there is no such file; give answers, common, ranks:A-B, \
                 random:N or a file of words"
            );
            Secrets::List(lists.read_words(name, puzzle.word_length())?)
        };
        Ok(Self { name: name.to_owned(), rule })
    }

    pub fn pick(&self, puzzle: &Puzzle, seed: u64) -> Result<Vec<WordId>> {
        self.rule.pick(puzzle, seed).with_context(|| format!("--secrets {}", self.name))
    }
}
