//! The sets of answers that a strategy can be tried on.

use std::ops::RangeInclusive;

use crate::puzzle::ALL_ANSWERS;
use crate::puzzle::FrequencyRanks;
use crate::strategy::Dice;
use crate::{Error, ErrorKind, Puzzle, Result, WordId, WordList, sort};

/// A rule for picking secrets from a puzzle's answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Secrets {
    /// All of them.
    Answers,
    /// Those with these [frequency ranks](FrequencyRanks).
    Ranks(RangeInclusive<usize>),
    /// This many different ones, drawn by a seed.
    Random(usize),
    /// Just these words.
    List(WordList),
}

impl Secrets {
    /// Familiar words, though not the very commonest: the set of Michael Deagen's notebook.
    pub const COMMON: Self = Self::Ranks(501..=3000);

    /// The set called `answers`, `common`, `ranks:A-B` or `random:N`. Any other name gives `None`,
    /// and may be that of a file.
    pub(crate) fn named(name: &str) -> Result<Option<Self>> {
        let (rule, how) = match name.split_once(':') {
            None if name == "answers" => return Ok(Some(Self::Answers)),
            None if name == "common" => return Ok(Some(Self::COMMON)),
            Some(("ranks", ranks)) => {
                (parse_ranks(ranks), "write the first and last rank, as in ranks:501-3000")
            }
            Some(("random", count)) => {
                let rule = count.parse().ok().map(Self::Random);
                (rule, "write the number of secrets, as in random:2500")
            }
            _ => return Ok(None),
        };
        rule.map(Some).ok_or_else(|| Error::bad_input(how))
    }

    /// The secrets, in alphabetical order. Only [`Random`](Self::Random) depends on `seed`.
    ///
    /// # Errors
    /// If the set is empty or is not all among the answers.
    pub fn pick(&self, puzzle: &Puzzle, seed: u64) -> Result<Vec<WordId>> {
        let mut secrets = match self {
            Self::Answers => puzzle.answers().collect(),
            Self::Ranks(ranks) => by_rank(puzzle, *ranks.start(), *ranks.end())?,
            Self::Random(count) => by_lot(puzzle, *count, seed)?,
            Self::List(list) => list.iter().map(|w| answer(puzzle, w)).collect::<Result<_>>()?,
        };
        secrets.sort_unstable();
        Ok(secrets)
    }
}

fn by_rank(puzzle: &Puzzle, first: usize, last: usize) -> Result<Vec<WordId>> {
    if first == 0 || first > last {
        return Err(Error::bad_input(format!(
            "there are no ranks {first} to {last}; they count from 1, and the lower comes first"
        )));
    }
    check_enough(puzzle, last, &format!("ranks {first} to {last} need"))?;
    Ok(FrequencyRanks::new(puzzle).words()[first - 1..last].to_vec())
}

fn by_lot(puzzle: &Puzzle, count: usize, seed: u64) -> Result<Vec<WordId>> {
    if count == 0 {
        return Err(Error::bad_input("a random set needs at least 1 secret"));
    }
    check_enough(puzzle, count, "this random set needs")?;
    // Mixed with a number that is no word's, to be unrelated to the games' own draws.
    let dice = Dice::new(seed).mix(u32::MAX);
    let mut answers: Vec<_> = puzzle.answers().collect();
    sort::by_key(&mut answers, |word| dice.mix(word.0));
    answers.truncate(count);
    Ok(answers)
}

fn check_enough(puzzle: &Puzzle, needed: usize, who_needs: &str) -> Result<()> {
    let answers = puzzle.answers().len();
    if needed <= answers {
        return Ok(());
    }
    let shortfall = format!("{who_needs} {needed} answers, and there are {answers}");
    if needed <= puzzle.guesses().len() {
        return Err(Error::bad_input(shortfall).with_remedy(ALL_ANSWERS));
    }
    Err(Error::bad_input(format!("{shortfall}; ask for fewer")))
}

fn answer(puzzle: &Puzzle, text: &str) -> Result<WordId> {
    let word = puzzle.word(text)?;
    if !puzzle.is_answer(word) {
        let message = format!("the secret \"{text}\" is not among the answers");
        return Err(Error::new(ErrorKind::UnknownWord, message).with_remedy(ALL_ANSWERS));
    }
    Ok(word)
}

/// A set of secrets, under the name that the user gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SecretSet {
    /// What results call it.
    pub name: String,
    /// How its secrets are picked.
    pub rule: Secrets,
}

fn parse_ranks(text: &str) -> Option<Secrets> {
    let (first, last) = text.split_once('-')?;
    Some(Secrets::Ranks(first.parse().ok()?..=last.parse().ok()?))
}
