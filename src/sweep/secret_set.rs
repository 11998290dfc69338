//! Sets of secrets by name.

use super::secrets::Secrets;
use crate::{Error, Result};

/// A set of secrets, under the name that the user gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecretSet {
    /// What results call it.
    pub name: String,
    /// How its secrets are picked.
    pub rule: Secrets,
}

impl SecretSet {
    /// The set called `answers`, `common`, `ranks:A-B` or `random:N`. Any other name gives `None`,
    /// and may be that of a file.
    ///
    /// # Errors
    /// If the numbers are malformed.
    pub fn named(name: &str) -> Result<Option<Self>> {
        let rule =
            match name.split_once(':') {
                None if name == "answers" => Secrets::Answers,
                None if name == "common" => Secrets::COMMON,
                Some(("ranks", ranks)) => parse_ranks(ranks).ok_or_else(|| {
                    Error::bad_input("write the first and last rank, as in ranks:501-3000")
                })?,
                Some(("random", count)) => Secrets::Random(count.parse().map_err(|_| {
                    Error::bad_input("write the number of secrets, as in random:2500")
                })?),
                _ => return Ok(None),
            };
        Ok(Some(Self { name: name.to_owned(), rule }))
    }
}

fn parse_ranks(text: &str) -> Option<Secrets> {
    let (first, last) = text.split_once('-')?;
    Some(Secrets::Ranks(first.parse().ok()?..=last.parse().ok()?))
}
