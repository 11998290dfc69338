//! Clues: how people write them, and what to say when no answer fits them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{ALL_ANSWERS, Puzzle, WordId};
use crate::wording::{counted, quoted};
use crate::words::sums;
use crate::{Error, ErrorKind, Reply, Result, sort};

/// The most corrections to offer. More would be a list to search, not a hint.
const MOST_CORRECTIONS: usize = 6;

/// The most words to name in passing, so that they fit on the line.
const MOST_NAMED: usize = 4;

/// A guess and the reply that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    /// The word that was played.
    pub guess: WordId,
    /// What it was told.
    pub reply: Reply,
}

impl Puzzle {
    /// Reads one clue, such as `salet=BBYBG` or, in Jotto, `slate=2`, or in Mastermind `1123=1,2`; or several in the form
    /// `salet.BBYBG.drone.BBBBG`.
    ///
    /// A colon serves for `=`. Grey is also `X`, `0`, `.`, `-` or `_`, yellow `P` or `1`, and green
    /// `2`. A reply may be in emoji too, such as ⬛🟨🟩. In Jotto, `5` is an anagram and `win` is the win.
    ///
    /// # Errors
    /// If the text is malformed, the guess is unknown, or no word could give the reply.
    pub fn parse_clues(&self, text: &str) -> Result<Vec<Clue>> {
        let text = text.trim();
        // The `=` of a sum that has no reply is the sum's own.
        let pairs = match text.rsplit_once(['=', ':']) {
            Some(pair) if !self.has_form_of_sum(text) => vec![pair],
            _ => {
                let fields: Vec<_> = text.split('.').collect();
                let (pairs, []) = fields.as_chunks() else {
                    let example = self.game.rule().phrases.example_clue;
                    return Err(Error::bad_input(format!(
                        "{} is not a clue; write the guess and its reply, as in {example}",
                        quoted(text)
                    )));
                };
                pairs.iter().map(|&[guess, reply]| (guess, reply)).collect()
            }
        };
        pairs.into_iter().map(|(guess, reply)| self.clue(self.played(guess)?, reply)).collect()
    }

    /// Whether `text` is a sum, true or not, that is as long as a word of a puzzle that has sums.
    pub(crate) fn has_form_of_sum(&self, text: &str) -> bool {
        self.symbols().contains(&'=')
            && sums::spelling(text).is_some_and(|sum| sum.len() == self.word_length())
    }

    /// Reads the reply to `guess`, in any spelling that [`Puzzle::parse_clues`] takes.
    ///
    /// # Errors
    /// If the reply is malformed, or no word could give it.
    pub fn clue(&self, guess: WordId, reply: &str) -> Result<Clue> {
        let clue = Clue { guess, reply: self.parse_reply(reply)? };
        self.check_possible(clue).map(|()| clue)
    }

    /// Reads a reply, to no guess in particular.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse_reply(&self, text: &str) -> Result<Reply> {
        let Some(table) = &self.table else {
            return Reply::parse(self.game, self.word_length(), text);
        };
        if text.trim().eq_ignore_ascii_case("win") {
            return Ok(self.win());
        }
        match (self.game.rule().read)(self.word_length(), text)? {
            number if table.has_reply(number) => Ok(self.reply_numbered(number)),
            number => Err(Error::bad_input(format!("the rule never gives the reply {number}"))),
        }
    }

    /// Writes a clue as [`Puzzle::parse_clues`] reads it.
    pub fn spell_clue(&self, clue: Clue) -> String {
        format!("{}={}", self.spell(clue.guess), clue.reply.spell())
    }

    /// Writes each of `clues`.
    pub fn spell_clues(&self, clues: &[Clue]) -> Vec<String> {
        clues.iter().map(|&clue| self.spell_clue(clue)).collect()
    }

    /// Refuses a reply that no string of letters would give.
    pub(crate) fn check_possible(&self, clue: Clue) -> Result<()> {
        if self.reply_numbered(clue.reply.number()) != clue.reply {
            return Err(Error::bad_input(format!("{} is a reply of another puzzle", clue.reply)));
        }
        let guess = self.letters(clue.guess);
        let Some((place, why)) = (self.game.rule().flaw)(guess, clue.reply) else { return Ok(()) };
        Err(Error::bad_input(format!(
            "no word could ever give the reply in {}: tile {}, \"{}\", {why}\n{}",
            self.spell_clue(clue),
            place + 1,
            self.alphabet.name(guess.letters()[place]),
            self.describe_corrections(&[clue])
        )))
    }

    /// The words of the guess list that fit `clues`, in order, be they answers or not.
    pub fn words_that_fit(&self, clues: &[Clue]) -> Vec<WordId> {
        let fits = |&word: &WordId| self.disagreements(clues, word).next().is_none();
        self.guesses().filter(|&word| self.can_score_against(word)).filter(fits).collect()
    }

    /// The ways to make some answer fit `clues` by undoing one slip, such as a wrong tile.
    /// Each is the index of a clue and what it would become. Those that fit the most come first.
    ///
    /// ```
    /// use jottle::{Lists, Puzzle};
    /// let puzzle = Puzzle::builtin(Lists::Original).build()?;
    /// let clues = puzzle.parse_clues("crane.BBBYB.moist.BGGBG")?;
    /// let (index, clue) = puzzle.corrections(&clues)[0];
    /// assert_eq!((index, puzzle.spell_clue(clue).as_str()), (0, "crane=BBBGB"));
    /// # Ok::<(), jottle::Error>(())
    /// ```
    pub fn corrections(&self, clues: &[Clue]) -> Vec<(usize, Clue)> {
        let mut answers_that_fit = BTreeMap::<_, usize>::new();
        for answer in self.answers() {
            let mut disagreements = self.disagreements(clues, answer);
            if let (Some((index, reply)), None) = (disagreements.next(), disagreements.next())
                && (self.game.rule().is_slip)(clues[index].reply, reply)
            {
                *answers_that_fit.entry((index, reply)).or_default() += 1;
            }
        }
        let mut ranked: Vec<_> = answers_that_fit.into_iter().collect();
        sort::by_key(&mut ranked, |&(_, answers)| Reverse(answers));
        // Another reply may have ended the game, or made a later guess illegal.
        let playable = |&(index, clue): &(usize, Clue)| {
            self.position(&[&clues[..index], &[clue], &clues[index + 1..]].concat()).is_ok()
        };
        (ranked.into_iter())
            .map(|((index, reply), _)| (index, Clue { reply, ..clues[index] }))
            .filter(playable)
            .collect()
    }

    /// The index of each clue that `word` does not fit, with the reply that it would have given.
    fn disagreements(&self, clues: &[Clue], word: WordId) -> impl Iterator<Item = (usize, Reply)> {
        let replies = clues.iter().map(move |clue| self.reply(clue.guess, word)).enumerate();
        replies.filter(|&(index, reply)| reply != clues[index].reply)
    }

    /// The error for `clues` that no answer fits. It says which corrections would help, and whether
    /// a wider list would.
    pub(crate) fn nothing_fits(&self, clues: &[Clue]) -> Error {
        let spelt = self.spell_clues(clues).join(" ");
        let text = format!("no answer fits {spelt}\n{}", self.describe_corrections(clues));
        let outsiders = self.words_that_fit(clues);
        if outsiders.is_empty() {
            return Error::new(ErrorKind::NothingFits, text);
        }
        let text =
            format!("{text}\nOutside the answers, these clues leave {}", some_of(self, &outsiders));
        Error::new(ErrorKind::NothingFits, text).with_remedy(ALL_ANSWERS)
    }

    /// The [corrections](Self::corrections) in words, a line each.
    pub(crate) fn describe_corrections(&self, clues: &[Clue]) -> String {
        let unit = self.game.rule().phrases.slip;
        let corrections = self.corrections(clues);
        if corrections.is_empty() {
            return format!("No change of one {unit} makes an answer fit; check the guesses too.");
        }
        let mut text = format!("Changing one {unit} would make {}s fit:", self.noun());
        for &(index, clue) in corrections.iter().take(MOST_CORRECTIONS) {
            let mut corrected = clues.to_vec();
            corrected[index] = clue;
            let mut answers = self.words_that_fit(&corrected);
            answers.retain(|&word| self.is_answer(word));
            let (meant, typed) = (self.spell_clue(clue), clues[index].reply);
            text += &format!("\n  {meant}, not {typed}, leaves {}", some_of(self, &answers));
        }
        if corrections.len() > MOST_CORRECTIONS {
            text += &format!(
                "\n  and {}",
                counted(corrections.len() - MOST_CORRECTIONS, "more change")
            );
        }
        text
    }
}

/// The words if they are few, and otherwise their number.
fn some_of(puzzle: &Puzzle, words: &[WordId]) -> String {
    if words.len() > MOST_NAMED {
        return counted(words.len(), puzzle.noun());
    }
    words.iter().map(|&word| puzzle.spell(word)).collect::<Vec<_>>().join(", ")
}
