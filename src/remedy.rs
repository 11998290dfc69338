//! What a user can do about an error or a warning.

/// A way out, which each front end words with the names of its own options.
///
/// It is exhaustive on purpose: a front end that lacks words for a new remedy does not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Write words into a file that has none.
    WriteWords,
    /// Name a word length, since the file has no word of the usual one.
    ChooseLength,
    /// Name a word length, if the usual one is not what is wanted of a dictionary.
    PickAnotherLength,
    /// Keep a dictionary's capitalized words, since it has no others.
    KeepCapitalized,
    /// Keep the capitalized words that were skipped, of which this is the first, in quotes.
    KeepCapitalizedSuchAs(String),
    /// Name the encoding, if Windows-1252 is the wrong one.
    NameEncoding,
    /// Save a file that could not be decoded as UTF-8, or name its encoding.
    ResaveOrNameEncoding,
    /// Name the list or the column to take from a file that has several.
    ChooseColumn,
    /// Name one column, if not every cell is a word.
    ChooseOneColumn,
    /// Name another list or column, if the one that was taken is not what is wanted.
    PickAnotherColumn,
    /// Name this sign as a tile, to keep the words that have it.
    NameTile(String),
    /// Fold Hebrew's final letters into their plain forms.
    FoldFinals,
    /// Give answers of one's own, to play with tiles of several characters.
    GiveAnswersForTiles,
    /// Give answers of one's own, to play another length than the built-in lists have.
    GiveAnswers,
    /// Give guesses besides the answers.
    AddGuesses,
    /// Give counts of one's own, since the built-in ones are of other words.
    GiveFrequencies,
    /// Let every legal guess be the answer, since more answers are needed.
    AllAnswers,
    /// Let every legal guess be the answer, since the chosen secret is only a guess.
    AllAnswersForSecret,
    /// Let every legal guess be the answer, since these fit the clues: some words, or how many.
    AllAnswersLetIn(String),
    /// Raise the memory ceiling, or use shorter lists.
    RaiseMemory,
    /// Keep the cache elsewhere, or do without one.
    MoveCache,
    /// Play the game of this name, whose reply was given.
    PlayGame(&'static str),
    /// Play in hard mode, as the share grid did.
    PlayHardMode,
    /// Set another cap on guesses.
    SetAnotherCap,
    /// Set a cap on guesses, since there is none.
    SetCap,
    /// Cap the guesses instead of minimizing the longest game, which has no totals to compare.
    CapInsteadOfWorst,
    /// Give the search more time.
    RaiseTimeLimit,
    /// Give the search more time or a wider beam.
    SearchFurther,
    /// Name the game that a tree is for.
    NameGame,
    /// Give the lists that a tree was made with.
    GiveTreeLists,
    /// Choose one of these built-in pairs, which a tree fits: with every guess as an answer, if so
    /// marked.
    ChooseTreeLists(Vec<(&'static str, bool)>),
    /// Give the weights that a tree was made with.
    GiveTreeWeights,
    /// Check a tree's lists and clues, or accept that it leaves answers out.
    AllowPartial,
}

impl Remedy {
    /// The `cause` and this remedy, in words that name no front end's options.
    pub(crate) fn after(&self, cause: &str) -> String {
        let advice = match self {
            Self::WriteWords => "write a word on each line",
            Self::ChooseLength => "choose a word length",
            Self::PickAnotherLength => "another word length can be chosen",
            Self::KeepCapitalized => "keep capitalized words to take them",
            Self::KeepCapitalizedSuchAs(word) => {
                return format!("{cause}, such as {word}; keep capitalized words to take them");
            }
            Self::NameEncoding => "name its encoding if that is wrong",
            Self::ResaveOrNameEncoding => "save the whole file as UTF-8, or name its encoding",
            Self::ChooseColumn => "choose one by its name or number",
            Self::ChooseOneColumn => "one column can be chosen by its name or number",
            Self::PickAnotherColumn => "another can be chosen by its name or number",
            Self::NameTile(sign) => &format!("name {sign} as a tile to make it a letter"),
            Self::FoldFinals => "fold the finals to count them as their plain forms",
            Self::GiveAnswersForTiles => "give answers of your own",
            Self::GiveAnswers => "for another length, give answers of your own",
            Self::AddGuesses => "a guess list adds more",
            Self::GiveFrequencies => "give counts of your own",
            Self::AllAnswers | Self::AllAnswersForSecret => "let every legal guess be the answer",
            Self::AllAnswersLetIn(words) => {
                return format!(
                    "{cause}\nOr the word is outside the answers; making every legal guess an \
                     answer lets in {words}."
                );
            }
            Self::RaiseMemory => "raise the memory ceiling or use shorter lists",
            Self::MoveCache => "keep the cache in another folder, or do without one",
            Self::PlayGame(game) => &format!("choose the game {game} to play that"),
            Self::PlayHardMode => "choose hard mode to play by its rule",
            Self::SetAnotherCap => "set another cap to allow it",
            Self::SetCap => "set one",
            Self::CapInsteadOfWorst => "cap the guesses instead of minimizing the longest game",
            Self::RaiseTimeLimit => "raise the time limit",
            Self::SearchFurther => "a longer time limit or a wider beam may do better",
            Self::NameGame => "if the tree is for another game, choose that game",
            Self::GiveTreeLists => "give the answers and guesses that it was made with",
            Self::ChooseTreeLists(lists) => {
                let name = |&(name, has_all_answers): &(&str, bool)| {
                    format!("{name}{}", if has_all_answers { " with all answers" } else { "" })
                };
                let names: Vec<_> = lists.iter().map(name).collect();
                &format!("the tree fits the built-in lists {}", names.join(" or "))
            }
            Self::GiveTreeWeights => "give the weights that it was made with",
            Self::AllowPartial => "check the lists and clues, or allow a partial tree",
        };
        format!("{cause}; {advice}")
    }
}
