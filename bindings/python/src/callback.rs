//! A Python function as a strategy.

use std::sync::Arc;

use jottle::strategy::{Ranking, Strategy};
use jottle::{Error, ErrorKind, Mode, Position, Result};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::job::Caller;

/// A position's clues, its guesses left, and the indices of its candidates and of its legal guesses. Those
/// are 32-bit numbers in `bytes`, and `None` if the mode allows all the guesses.
pub type Packed = (Vec<String>, Option<u32>, Vec<u8>, Option<Vec<u8>>);

pub fn pack(position: &Position) -> Packed {
    let puzzle = position.puzzle();
    let legal = || packed(position.legal_guesses().map(|word| word.index() as u32));
    let some = (puzzle.mode() != Mode::Normal).then(legal);
    (puzzle.spell_clues(position.clues()), position.guesses_left(), packed(position.rows()), some)
}

/// It calls the package's wrapper with the [`Packed`] position.
pub struct Callback {
    function: Arc<Py<PyAny>>,
    caller: Caller,
}

impl Callback {
    pub fn new(function: Py<PyAny>, caller: Caller) -> Self {
        Self { function: Arc::new(function), caller }
    }
}

/// What the wrapper returns: a word, or a 64-bit float for each legal guess or for each candidate.
enum Choice {
    Word(String),
    Scores(Vec<f64>),
}

impl Strategy for Callback {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let puzzle = position.puzzle();
        let (packed, legal): (_, Vec<_>) = (pack(position), position.legal_guesses().collect());
        let function = Arc::clone(&self.function);
        let choice = self.caller.run(move |py| {
            let choice = function.bind(py).call1(packed)?;
            let Ok(bytes) = choice.cast::<PyBytes>() else {
                return choice.extract().map(Choice::Word);
            };
            let floats = bytes.as_bytes().as_chunks().0.iter().copied();
            Ok(Choice::Scores(floats.map(f64::from_ne_bytes).collect()))
        })?;
        match choice {
            Choice::Word(word) => Ranking::highest(position, [(puzzle.word(&word)?, 1.0)], top),
            Choice::Scores(scores) if scores.len() == legal.len() => {
                Ranking::highest(position, legal.into_iter().zip(scores), top)
            }
            Choice::Scores(scores) if scores.len() == position.candidate_count() => {
                Ranking::highest(position, position.candidates().zip(scores), top)
            }
            Choice::Scores(scores) => Err(Error::new(
                ErrorKind::BadInput,
                format!(
                    "it returned {} scores; return one for each of the {} guesses or of the {} candidates",
                    scores.len(),
                    legal.len(),
                    position.candidate_count()
                ),
            )),
        }
    }
}

fn packed(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_ne_bytes).collect()
}
