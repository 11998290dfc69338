//! The library's messages, with each remedy worded as the flags that apply it.

use jottle::{Message, Notice, Remedy};

use crate::output;

/// An error and its causes, between colons.
pub fn describe(error: &anyhow::Error) -> String {
    let links = error.chain().map(|link| match link.downcast_ref::<jottle::Error>() {
        Some(error) => word(error.message()),
        None => link.to_string(),
    });
    links.collect::<Vec<_>>().join(": ")
}

/// Prints a note or a warning.
pub fn announce(notice: &Notice) {
    match notice {
        Notice::Note(message) => output::note(word(message)),
        Notice::Warning(message) => output::warning(word(message)),
    }
}

/// A message's cause, and then its remedy.
pub fn word(message: &Message) -> String {
    let cause = message.cause();
    let Some(remedy) = message.remedy() else { return cause.to_owned() };
    let ending = match remedy {
        Remedy::WriteWords => "; write a word on each line",
        Remedy::ChooseLength => "; choose a --length",
        Remedy::PickAnotherLength => "; --length picks another",
        Remedy::KeepCapitalized => "; --keep-capitalized takes them",
        Remedy::KeepCapitalizedSuchAs(word) => {
            &format!(" (--keep-capitalized takes them), such as {word}")
        }
        Remedy::NameEncoding => "; --encoding names another",
        Remedy::ResaveOrNameEncoding => "; save the whole file as UTF-8, or give its --encoding",
        Remedy::ChooseColumn => "; --column picks one, by its name or number",
        Remedy::ChooseOneColumn => "; --column picks one column",
        Remedy::PickAnotherColumn => "; --column picks another",
        Remedy::NameTile(sign) => &format!("; --tiles {} makes that a letter", for_shell(sign)),
        Remedy::FoldFinals => "; --fold finals counts them as their plain forms",
        Remedy::GiveAnswersForTiles => "; for these --tiles, give --answers FILE",
        Remedy::GiveAnswers => "; for another --length, give --answers FILE",
        Remedy::AddGuesses => "; --guesses or --lists adds more",
        Remedy::GiveFrequencies => "; --frequencies gives others",
        Remedy::AllAnswers => "; --answers all lets every legal guess be the answer",
        Remedy::AllAnswersForSecret => "; --answers all allows it",
        Remedy::AllAnswersLetIn(words) => {
            &format!("\nOr the word is outside the answers; --answers all lets in {words}.")
        }
        Remedy::RaiseMemory => "; raise --memory or use shorter lists",
        Remedy::MoveCache => "; --cache-dir moves it and --no-cache does without",
        Remedy::PlayGame(game) => &format!("; --game {game} plays that"),
        Remedy::PlayHardMode => "; --mode hard plays by its rule",
        Remedy::SetAnotherCap => {
            "; --max-guesses sets another, and --allow-losses counts it as lost"
        }
        Remedy::SetCap => "; --max-guesses sets one",
        Remedy::CapInsteadOfWorst => {
            ", so they do not go with --minimize worst; fix the longest game with --max-guesses \
             instead"
        }
        Remedy::RaiseTimeLimit => "; raise --time-limit",
        Remedy::SearchFurther => "; a longer --time-limit or a wider --beam may do better",
        Remedy::NameGame => "; if the tree is for another game, give --game",
        Remedy::GiveTreeLists => "; give the --answers and --guesses that it was made with",
        Remedy::ChooseTreeLists(lists) => {
            let options = |&(name, has_all_answers): &(&str, bool)| {
                format!("--lists {name}{}", if has_all_answers { " --answers all" } else { "" })
            };
            let choices: Vec<_> = lists.iter().map(options).collect();
            &format!("; the tree fits {}", choices.join(" or "))
        }
        Remedy::GiveTreeWeights => "; give the --weights that it was made with",
        Remedy::AllowPartial => "; check the lists and clues, or give --partial",
    };
    format!("{cause}{ending}")
}

/// One sign, in quotes that a shell leaves it alone in.
fn for_shell(sign: &str) -> String {
    if sign == "'" { format!("\"{sign}\"") } else { format!("'{sign}'") }
}
