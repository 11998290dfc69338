//! A game as a person wrote it down: clues, bare guesses, and perhaps a share grid.

use super::grid::{ShareGrid, takes};
use super::turns::{is_bare, turns, with_sums_joined};
use crate::wording::quoted;
use crate::{Clue, Error, Message, Mode, Puzzle, ReplyKind, Result, WordId};

/// A game whose turns have been separated from its share grid, but not yet looked up in any list.
#[derive(Clone, Debug)]
pub struct WrittenGame {
    /// What was not pasted together with a grid: clues, such as `crane=BBYBG` or `crane bbybg`,
    /// and bare guesses.
    pub(super) typed: String,
    pub(super) grid: Option<ShareGrid>,
    /// The words that came with the grid: before each row, and after the last.
    pub(super) gaps: Vec<Vec<String>>,
}

impl WrittenGame {
    /// Sorts out `arguments`. A grid may be one of them or, pasted without quotes, several.
    pub fn from_arguments<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Self {
        let arguments: Vec<_> = arguments.into_iter().collect();
        let (pasted, turns): (Vec<&str>, Vec<_>) =
            arguments.iter().partition(|text| ShareGrid::find(text).is_some());
        let is_apart = match pasted[..] {
            [] => true,
            [_] => !turns.iter().flat_map(|turn| turn.split_whitespace()).any(ShareGrid::is_score),
            _ => false,
        };
        if !is_apart {
            return Self::from_text(&arguments.join(" "));
        }
        let mut game = Self { typed: turns.join(" "), grid: None, gaps: Vec::new() };
        game.paste(&pasted.concat());
        game
    }

    /// Sorts out pasted `text`: clues, bare guesses, or a grid with its guesses around or beside
    /// it.
    pub fn from_text(text: &str) -> Self {
        let mut game = Self { typed: String::new(), grid: None, gaps: Vec::new() };
        if !game.paste(text) {
            game.typed = text.to_owned();
        }
        game
    }

    /// Adds the grid in `text` to turns that were given separately, and says whether there was one.
    pub fn paste(&mut self, text: &str) -> bool {
        let Some((grid, gaps)) = ShareGrid::with_gaps(text) else { return false };
        (self.grid, self.gaps) = (Some(grid), gaps);
        true
    }

    /// Whether it is just guesses, to which a grid would add the replies.
    pub fn could_take_grid(&self, puzzle: &Puzzle) -> bool {
        let turns = turns(puzzle, &self.typed);
        self.grid.is_none()
            && puzzle.game().reply_kind() == ReplyKind::Tiles
            && !turns.is_empty()
            && turns.iter().all(|turn| puzzle.find_played(turn).is_some())
    }

    /// Its words, if it is just words, with no replies.
    pub fn bare_words(&self, puzzle: &Puzzle) -> Option<Result<Vec<WordId>>> {
        let turns = turns(puzzle, &self.typed);
        let is_words = turns.iter().all(|turn| is_bare(puzzle, turn));
        (self.grid.is_none() && !turns.is_empty() && is_words)
            .then(|| turns.iter().map(|turn| puzzle.word(turn)).collect())
    }

    /// The mode to play in. It is the one `chosen`, unless that allows any guess and the grid's
    /// title has the star of hard mode.
    pub fn mode(&self, chosen: Mode) -> Mode {
        let is_starred = self.grid.as_ref().is_some_and(ShareGrid::is_hard_mode);
        if is_starred && !chosen.limits_guesses() { Mode::Hard } else { chosen }
    }

    /// A note for a command that plays in the mode `chosen`, if the grid was played in a harder
    /// one.
    pub fn mode_note(&self, chosen: Mode) -> Option<Message> {
        if self.mode(chosen) == chosen {
            return None;
        }
        Some(
            Message::new("the share grid is from hard mode")
                .with_remedy("--mode=hard plays by its rule"),
        )
    }

    /// The answer that the game shows, when it has no grid: its last guess, if that is bare or
    /// wins.
    ///
    /// # Errors
    /// If the last turn is malformed, or its word is unknown.
    pub fn answer(&self, puzzle: &Puzzle) -> Result<Option<WordId>> {
        let (Some(turn), None) = (&turns(puzzle, &self.typed).pop(), &self.grid) else {
            return Ok(None);
        };
        if is_bare(puzzle, turn) {
            let word = puzzle.played(turn)?;
            if !puzzle.is_listed(word) {
                let cause = format!("{} cannot be the answer", quoted(puzzle.spell(word)));
                return Err(Error::bad_input(cause).with_remedy("give its reply, or the --answer"));
            }
            return Ok(Some(word));
        }
        match puzzle.parse_clues(turn)?.last() {
            Some(clue) if clue.reply.is_win() => Ok(Some(clue.guess)),
            _ => Ok(None),
        }
    }

    /// Whether its last turn is a guess that has no reply, neither of its own nor in a grid.
    pub fn ends_with_bare_guess(&self, puzzle: &Puzzle) -> bool {
        self.grid.is_none()
            && turns(puzzle, &self.typed).last().is_some_and(|turn| is_bare(puzzle, turn))
    }

    /// Whether its grid has a winning row after the `clues`, whose guess was left out.
    pub fn has_win_after(&self, puzzle: &Puzzle, clues: &[Clue]) -> bool {
        self.grid.as_ref().is_some_and(|grid| grid.rows_for(puzzle).len() > clues.len())
    }

    /// The clues. A bare guess takes its reply from the grid, or else from `answer`.
    ///
    /// # Errors
    /// If a turn is malformed or has no reply, or the guesses do not match the grid.
    pub fn clues(&self, puzzle: &Puzzle, answer: Option<WordId>) -> Result<Vec<Clue>> {
        let turns = turns(puzzle, &self.typed);
        if let Some(grid) = &self.grid {
            if turns.is_empty() {
                return clues_from_gaps(puzzle, grid, &self.gaps);
            }
            if let Some(clue) = turns.iter().find(|turn| !is_bare(puzzle, turn)) {
                return Err(has_own_reply(clue));
            }
            let guesses = turns.iter().map(|turn| puzzle.played(turn));
            return grid.clues(puzzle, &guesses.collect::<Result<Vec<_>>>()?);
        }
        let mut clues = Vec::new();
        for turn in &turns {
            match answer {
                Some(answer) if is_bare(puzzle, turn) => {
                    let guess = puzzle.played(turn)?;
                    clues.push(Clue { guess, reply: puzzle.reply(guess, answer) });
                }
                _ => clues.extend(puzzle.parse_clues(turn)?),
            }
        }
        Ok(clues)
    }
}

/// What chats put around a guess to hide it or to stress it.
const WRAPPERS: &str = "><!|`*_~()[]\"'.,:;";

/// The clues of a grid whose guesses were pasted with it, in the `gaps` around its rows.
///
/// People put the guesses above the grid, beside its rows or below it, and their chatter may have
/// five-letter words too. So each layout is tried in turn, and the first is taken whose clues some
/// word fits.
fn clues_from_gaps(puzzle: &Puzzle, grid: &ShareGrid, gaps: &[Vec<String>]) -> Result<Vec<Clue>> {
    let replies = grid.readings(puzzle)?;
    let gaps: Vec<_> = gaps.iter().map(|gap| with_sums_joined(puzzle, gap)).collect();
    let (above, below) = (&gaps[0], &gaps[gaps.len() - 1]);
    let mut at_end: Vec<_> = below.iter().rev().map_while(|text| as_guess(puzzle, text)).collect();
    at_end.reverse();
    let after_rows: Vec<_> =
        gaps[1..].iter().map_while(|gap| likeliest_guess(puzzle, uncounted(gap))).collect();
    let before_rows = gaps[..gaps.len() - 1].iter();
    let layouts = [
        leading_guesses(puzzle, above.iter()),
        after_rows.clone(),
        before_rows.map_while(|gap| likeliest_guess(puzzle, uncounted(gap).rev())).collect(),
        leading_guesses(puzzle, below.iter()),
        at_end,
        // A winning row may be left without its guess, and have chatter after it.
        after_rows.into_iter().take(gaps.len() - 2).collect(),
    ];

    // A layout that has the winning guess too goes before one that leaves it out.
    let (whole, short): (Vec<_>, Vec<_>) = (layouts.iter())
        .filter(|layout| replies.iter().any(|replies| takes(replies, layout.len())))
        .partition(|layout| layout.len() == replies[0].len());
    let mut first = None;
    for layout in whole.into_iter().chain(short) {
        let guesses: Result<Vec<_>> = layout.iter().map(|text| puzzle.played(text)).collect();
        let clues = guesses.and_then(|guesses| grid.clues(puzzle, &guesses));
        if clues.as_ref().is_ok_and(|clues| !puzzle.words_that_fit(clues).is_empty()) {
            return clues;
        }
        first.get_or_insert(clues);
    }
    first.unwrap_or_else(|| {
        let found = layouts[..3].iter().max_by_key(|layout| layout.len()).expect("there are some");
        let is_clue = |text: &str| {
            let guess = text.rsplit_once(['=', ':']).or(text.split_once('.'));
            guess.is_some_and(|(guess, _)| puzzle.find_played(guess).is_some())
                && puzzle.parse_clues(text).is_ok()
        };
        if let Some(clue) = above.iter().find(|text| is_clue(text)) {
            return Err(has_own_reply(clue));
        }
        grid.clues(
            puzzle,
            &found.iter().map(|text| puzzle.played(text)).collect::<Result<Vec<_>>>()?,
        )
    })
}

fn has_own_reply(clue: &str) -> Error {
    Error::bad_input(format!(
        "{} has a reply of its own; with a share grid, give bare guesses",
        quoted(clue)
    ))
}

/// The guesses at the start of `texts`, up to the first text that is not one. A later word that is
/// capitalized, unlike the first, begins a title, as in `crane moist Daily Word 3/6`.
pub(super) fn leading_guesses<'t>(
    puzzle: &Puzzle,
    texts: impl Iterator<Item = &'t String>,
) -> Vec<&'t str> {
    let is_capitalized =
        |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    let mut guesses: Vec<_> = texts.map_while(|text| as_guess(puzzle, text)).collect();
    if let Some(title @ 1..) = guesses.iter().position(|word| is_capitalized(word)) {
        guesses.truncate(title);
    }
    guesses
}

/// Picks the guess from the `texts` beside a row, which come nearest first. A word in a spoiler is
/// the likeliest, and then one in capitals.
fn likeliest_guess<'t>(
    puzzle: &Puzzle,
    texts: impl Iterator<Item = &'t String>,
) -> Option<&'t str> {
    let guesses = texts.filter_map(|text| Some((text, as_guess(puzzle, text)?)));
    let rank = |(text, _): &(&String, &str)| {
        let is_hidden = [">!", "!<", "||"].iter().any(|mark| text.contains(mark));
        (!is_hidden, text.chars().any(char::is_lowercase))
    };
    guesses.min_by_key(rank).map(|(_, guess)| guess)
}

/// The texts of a gap, without the `words` of a remark such as `263 words left`, which would pass
/// for a guess.
fn uncounted(gap: &[String]) -> impl DoubleEndedIterator<Item = &String> {
    let is_unit = |place: usize| {
        let is_after_count =
            place > 0 && gap[place - 1].ends_with(|last: char| last.is_ascii_digit());
        is_after_count && gap[place] == "words"
    };
    (0..gap.len()).filter(move |&place| !is_unit(place)).map(|place| &gap[place])
}

/// The guess in a piece of text: a word of the list, or what may be a mistyped one.
fn as_guess<'t>(puzzle: &Puzzle, text: &'t str) -> Option<&'t str> {
    let bare = text.trim_matches(|own| WRAPPERS.contains(own));
    let is_title = ["Wordle", "Jottle", "Nerdle", "Scoredle"].contains(&bare);
    let could_be_slip = bare.chars().all(char::is_alphabetic)
        && puzzle.tiling().length(bare) == puzzle.word_length();
    let word = [text, bare].into_iter().find(|text| puzzle.find_played(text).is_some());
    word.or((could_be_slip && !is_title).then_some(bare))
}
