//! Naming the options that would make the puzzle of a journal.

use super::format::JournalHeader;
use crate::puzzle::Identity;
use crate::{Codes, Lists, Puzzle, PuzzleBuilder, Weights};

/// The remedy for a search of `puzzle` whose header would be `own`, and whose journal has another `header`.
pub(super) fn how_to_resume(
    header: &JournalHeader,
    own: &JournalHeader,
    puzzle: &Puzzle,
) -> String {
    match options_for(header, own, puzzle).filter(|options| !options.is_empty()) {
        Some(options) => {
            format!("to resume it, give {}; or choose another file", options.join(" "))
        }
        None => "choose another file".to_owned(),
    }
}

/// The options of `header` in which it differs from `own`. It returns `None` if one of them cannot
/// be known, as with a file of words.
fn options_for(
    header: &JournalHeader,
    own: &JournalHeader,
    puzzle: &Puzzle,
) -> Option<Vec<String>> {
    let (wanted, given) = (&header.puzzle, &own.puzzle);
    let mut options = Vec::new();
    // The header is the user's text, so only the names that jottle knows may become options.
    let game: crate::Game = wanted.game.parse().ok()?;
    let mode: crate::Mode = wanted.mode.parse().ok()?;
    let is_other_game = wanted.game != given.game;
    if is_other_game {
        options.push(format!("--game={game}"));
    }

    // Another game has other defaults, so its lists and its cap are named even if they are the same.
    let builtin = builtin_lists(wanted);
    let has_same_lists = wanted.answers_fingerprint == given.answers_fingerprint
        && wanted.guesses_fingerprint == given.guesses_fingerprint;
    match &builtin {
        Some((lists, _)) if is_other_game || !has_same_lists => options.push(lists.clone()),
        None if !has_same_lists => return None,
        _ => {}
    }
    if wanted.mode != given.mode {
        options.push(format!("--mode={mode}"));
    }
    if is_other_game || wanted.max_guesses != given.max_guesses {
        let cap = wanted.max_guesses.map_or("none".to_owned(), |cap| cap.to_string());
        options.push(format!("--max-guesses={cap}"));
    }

    if wanted.weights_fingerprint != given.weights_fingerprint {
        let is_wanted = |fingerprint: Option<&str>| {
            fingerprint.is_some() && fingerprint == wanted.weights_fingerprint.as_deref()
        };
        let builder = builtin.map(|(_, builder)| builder);
        let on_its_lists = builder.clone().and_then(|builder| builder.build().ok());
        let as_given = |weighs_missing| {
            puzzle.weights_fingerprint_on(on_its_lists.as_ref().unwrap_or(puzzle), weighs_missing)
        };
        if is_wanted(as_given(false).as_deref()) {
            // The weights that were given are the right ones, once the lists are.
        } else if is_wanted(as_given(true).as_deref()) {
            options.push("--weigh-missing=true".to_owned());
        } else if is_wanted(builder?.weights(Weights::Common).build().ok()?.weights_fingerprint()) {
            options.push("--weights=common".to_owned());
        } else {
            return None;
        }
    }
    if header.objective() != own.objective() {
        options.push(format!("--minimize={}", header.objective()));
    }
    Some(options)
}

/// If a puzzle's words are built in, the options that choose them, and a puzzle on those words.
fn builtin_lists(wanted: &Identity) -> Option<(String, PuzzleBuilder)> {
    if let Some(codes @ Codes { colors, length, distinct }) = &wanted.codes {
        let words =
            codes.words().ok().filter(|own| own.fingerprint() == wanted.answers_fingerprint)?;
        let more = if *distinct { " --distinct=true" } else { "" };
        return Some((
            format!("--colors={colors} --length={length}{more}"),
            Puzzle::builder(words),
        ));
    }
    Lists::ALL.iter().find_map(|&lists| {
        let (answers, guesses) = (lists.answers(), lists.guesses());
        let variants = [
            (&answers, &guesses, ""),
            (&answers, &answers, " --guesses=answers"),
            (&guesses, &guesses, " --answers=all"),
        ];
        let (answers, guesses, more) = variants.into_iter().find(|(answers, guesses, _)| {
            answers.fingerprint() == wanted.answers_fingerprint
                && guesses.fingerprint() == wanted.guesses_fingerprint
        })?;
        let builder = Puzzle::builder(answers.clone()).guesses(guesses.clone());
        Some((format!("--lists={lists}{more}"), builder))
    })
}
