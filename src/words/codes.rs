//! The codes of Mastermind: every way to fill a row of pegs with some colours.

use serde::{Deserialize, Serialize};

use super::list::WordList;
use super::tiling::{Tiling, is_spellable};
use super::word::{MAX_LENGTH, MIN_LENGTH};
use crate::wording::quoted;
use crate::{Error, ErrorKind, Result};

/// The colours that a number stands for are the first so many of these.
const DIGITS: &str = "1234567890";

/// What clues and lists of guesses have between their parts.
const SEPARATORS: &str = "=:,.;\"";

/// All the codes of one length. Trees and journals store it as JSON.
///
/// ```
/// use jottle::{Codes, Game, Puzzle};
/// let codes = Codes { colors: "RGBYOP".into(), length: 4, distinct: false };
/// let puzzle = Puzzle::builder(codes.words()?).game(Game::Mastermind).build()?;
/// assert_eq!(puzzle.answers().len(), 1296);
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Codes {
    /// A symbol for each colour, or a number up to 10 for the first so many of `1234567890`.
    pub colors: String,
    /// The pegs in a code.
    pub length: usize,
    /// Whether no code has a colour twice.
    pub distinct: bool,
}

impl Codes {
    /// The codes themselves.
    ///
    /// # Errors
    /// If the colours are malformed, or there would be no codes or over 1,000,000.
    pub fn words(&self) -> Result<WordList> {
        let (colours, length) = (self.colours()?, self.length);
        if !(MIN_LENGTH..=MAX_LENGTH).contains(&length) {
            let limits = format!("--length must be from {MIN_LENGTH} to {MAX_LENGTH}");
            return Err(Error::bad_options(&limits));
        }
        let puzzle = format!("{length} pegs of {} colours", colours.len());
        match count(colours.len(), length, self.distinct) {
            0 => return Err(Error::bad_input(format!("{puzzle} cannot all be different"))),
            count if count > WordList::MAX_WORDS as u128 => {
                let cause = format!("{puzzle} make {count} codes, and the limit is 1,000,000");
                return Err(Error::new(ErrorKind::TooLarge, cause)
                    .with_remedy("choose fewer --colors or a shorter --length"));
            }
            _ => {}
        }
        let mut codes = vec![Vec::<&str>::new()];
        for _ in 0..length {
            let mut longer = Vec::new();
            for code in &codes {
                let free = colours.iter().filter(|own| !self.distinct || !code.contains(&&***own));
                longer.extend(free.map(|colour| [&code[..], &[colour]].concat()));
            }
            codes = longer;
        }
        WordList::new(codes.iter().map(|code| code.concat()))
    }

    /// The codes that a list of so many `words` is, if it has every one that its `colours` make.
    pub(crate) fn of_list(colours: Vec<String>, length: usize, words: &WordList) -> Option<Self> {
        let is_all = |distinct| count(colours.len(), length, distinct) == words.len() as u128;
        let distinct = [false, true].into_iter().find(|&distinct| is_all(distinct))?;
        // Two digits would be read as a number.
        let is_number = colours.len() == 2 && colours.concat() == DIGITS[..2];
        let colors = if is_number { "2".to_owned() } else { colours.concat() };
        Some(Self { colors, length, distinct }).filter(|codes| codes.colours().is_ok())
    }

    fn colours(&self) -> Result<Vec<String>> {
        let refusal = |why: &str| Err(Error::bad_input(why).within_option("colors", None));
        let is_number = self.colors.len() <= 2 && !self.colors.starts_with('0');
        let symbols = match self.colors.parse::<usize>() {
            Ok(count @ ..=10) if is_number => &DIGITS[..count],
            Ok(_) if is_number => {
                return refusal(
                    "there are only ten digits; for more, give symbols such as ABCDEFGHIJKL",
                );
            }
            _ => &self.colors,
        };
        let mut colours = Tiling::default().faces(symbols);
        if colours.len() < 2 {
            return refusal("there must be at least two; give a number, or symbols such as RGBYOP");
        }
        let is_barred =
            |own: &&String| !is_spellable(own) || own.contains(|sign| SEPARATORS.contains(sign));
        if let Some(sign) = colours.iter().find(is_barred) {
            let sign = quoted(sign);
            return refusal(&format!(
                "{sign} cannot be a colour; write one symbol for each, as in RGBYOP"
            ));
        }
        colours.sort_unstable();
        match colours.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => refusal(&format!(
                "{} is there twice; each needs a symbol of its own",
                quoted(&pair[0])
            )),
            None => Ok(colours),
        }
    }
}

fn count(colours: usize, length: usize, distinct: bool) -> u128 {
    let choices = |peg| colours.saturating_sub(if distinct { peg } else { 0 }) as u128;
    (0..length).map(choices).fold(1, u128::saturating_mul)
}
