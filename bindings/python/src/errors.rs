//! The library's errors and messages, in Python's terms.

use jottle::{Error, ErrorKind, Message, Remedy};
use pyo3::prelude::*;

/// The exception of `jottle.errors` for an error.
pub fn raise(py: Python, error: &Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::BadInput => "BadInputError",
        ErrorKind::UnknownWord => "UnknownWordError",
        ErrorKind::IllegalGuess => "IllegalGuessError",
        ErrorKind::NothingFits => "NothingFitsError",
        ErrorKind::WrongTree => "WrongTreeError",
        ErrorKind::TooLarge => "TooLargeError",
        ErrorKind::Io => "FileError",
        _ => "JottleError",
    };
    let made = py
        .import("jottle.errors")
        .and_then(|errors| errors.call_method1(class, (word(error.message()),)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

pub fn bad_input(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

/// A message's cause, and then its remedy as the arguments that apply it.
pub fn word(message: &Message) -> String {
    let cause = message.cause();
    let Some(remedy) = message.remedy() else { return cause.to_owned() };
    let advice = match remedy {
        Remedy::WriteWords => "write a word on each line",
        Remedy::ChooseLength => "give a length=",
        Remedy::PickAnotherLength => "length= picks another",
        Remedy::KeepCapitalized => "keep_capitalized=True takes them",
        Remedy::KeepCapitalizedSuchAs(word) => {
            return format!("{cause}, such as {word}; keep_capitalized=True takes them");
        }
        Remedy::NameEncoding => "encoding= names another",
        Remedy::ResaveOrNameEncoding => "save the whole file as UTF-8, or give its encoding=",
        Remedy::ChooseColumn => "column= picks one, by its name or number",
        Remedy::ChooseOneColumn => "column= picks one column",
        Remedy::PickAnotherColumn => "column= picks another",
        Remedy::NameTile(sign) => &format!("tiles=[{sign:?}] makes that a letter"),
        Remedy::FoldFinals => "fold=\"finals\" counts them as their plain forms",
        Remedy::GiveAnswersForTiles => "for these tiles, give answers= of your own",
        Remedy::GiveAnswers => "for another length, give answers= of your own",
        Remedy::AddGuesses => "guesses= or lists= adds more",
        Remedy::GiveFrequencies => "frequencies= gives others",
        Remedy::AllAnswers | Remedy::AllAnswersForSecret => {
            "answers=\"all\" lets every legal guess be the answer"
        }
        Remedy::AllAnswersLetIn(words) => {
            return format!(
                "{cause}\nOr the word is outside the answers; answers=\"all\" lets in {words}."
            );
        }
        Remedy::RaiseMemory => "raise the puzzle's memory=, or use shorter lists",
        Remedy::MoveCache => "cache_dir= moves it, and no_cache=True does without",
        Remedy::PlayGame(game) => &format!("game={game:?} plays that"),
        Remedy::PlayHardMode => "mode=\"hard\" plays by its rule",
        Remedy::SetAnotherCap => {
            "max_guesses= sets another, and allow_losses=True counts it as lost"
        }
        Remedy::SetCap => "max_guesses= sets one",
        Remedy::CapInsteadOfWorst => "set max_guesses= in place of minimize=\"worst\"",
        Remedy::RaiseTimeLimit => "raise time_limit=",
        Remedy::SearchFurther => "a longer time_limit= or a wider beam= may do better",
        Remedy::NameGame => "if the tree is for another game, give game=",
        Remedy::GiveTreeLists => "call verify() of a Puzzle with the lists that it was made with",
        Remedy::ChooseTreeLists(lists) => {
            let options = |&(name, has_all_answers): &(&str, bool)| {
                format!(
                    "Puzzle(lists={name:?}{})",
                    if has_all_answers { ", answers=\"all\"" } else { "" }
                )
            };
            &format!("the tree fits {}", lists.iter().map(options).collect::<Vec<_>>().join(" or "))
        }
        Remedy::GiveTreeWeights => {
            "call verify() of a Puzzle with the weights= that it was made with"
        }
        Remedy::AllowPartial => "check the lists and clues, or give partial=True",
    };
    format!("{cause}; {advice}")
}
