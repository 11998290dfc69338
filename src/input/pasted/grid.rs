//! The grid of coloured squares that players share, and finding it in whatever was pasted with it.

use std::fmt;

use crate::games::tiles::{self, WrittenReply, is_emoji_tile};
use crate::{Clue, Error, Puzzle, Reply, ReplyKind, Result, WordId};

/// The squares of grey, yellow and green tiles.
const SQUARES: [char; 3] = ['⬛', '🟨', '🟩'];

/// What a score has in place of the guesses used, if the game was lost or goes on.
const NOT_WON: [&str; 3] = ["X", "-", "?"];

/// Slack and Discord copy an emoji as its name, such as `:large_green_square:`. These are the
/// colours in such names.
const NAMED_SQUARES: [(&str, char); 9] = [
    ("black", '⬛'),
    ("white", '⬜'),
    ("yellow", '🟨'),
    ("green", '🟩'),
    ("blue", '🟦'),
    ("orange", '🟧'),
    ("purple", '🟪'),
    ("red", '🟥'),
    ("brown", '🟫'),
];

/// The hearts that some games have in place of squares, and the square of each.
const HEARTS: [(char, char); 10] = [
    ('🖤', '⬛'),
    ('🤍', '⬜'),
    ('🩶', '⬜'),
    ('💛', '🟨'),
    ('💚', '🟩'),
    ('💙', '🟦'),
    ('🧡', '🟧'),
    ('💜', '🟪'),
    ('❤', '🟥'),
    ('🤎', '🟫'),
];

/// Games of several boards, whose names show what a grid is when its line breaks are lost.
const SEVERAL_BOARDS: [&str; 8] =
    ["dordle", "tridle", "quordle", "octordle", "sedecordle", "duotrigordle", "dueto", "quarteto"];

/// The replies of a Wordle game without its guesses, as players paste them:
///
/// ```text
/// Wordle 1,000 3/6*
///
/// ⬛⬛⬛⬛⬛
/// ⬛🟩🟩🟩🟩
/// 🟩🟩🟩🟩🟩
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShareGrid {
    /// The score in the title, such as `3/6*`: the guesses used or `X`, the cap, and a star for
    /// hard mode.
    score: Option<String>,
    rows: Vec<String>,
    /// Whether the rows are those of several boards, side by side.
    pub(super) has_several_boards: bool,
}

impl ShareGrid {
    /// Finds the grid in pasted `text`, if it has a row of squares. Other words are passed over,
    /// and squares may be given by name, as Slack and Discord copy them.
    pub fn find(text: &str) -> Option<Self> {
        Some(Self::with_gaps(text)?.0)
    }

    /// As [`Self::find`], and also the words in the gaps around the rows. There is a gap before
    /// each row, and one more after the last.
    pub(super) fn with_gaps(text: &str) -> Option<(Self, Vec<Vec<String>>)> {
        let fragments = fragments(text);
        let is_row = rows_among(&fragments)?;
        let mut rows = Vec::new();
        let mut gaps = vec![Vec::new()];
        for (fragment, &is_row) in fragments.iter().zip(&is_row) {
            if is_row {
                rows.push(fragment.text.clone());
                gaps.push(Vec::new());
            } else if !fragment.is_run {
                gaps[rows.len()].push(fragment.text.clone());
            }
        }
        // A date or a rating looks like a score too. The true score has the number of rows or an X,
        // and is likeliest to stand just before the first row.
        let first_row = is_row.iter().position(|&is_row| is_row)?;
        let rank = |(at, score): &(usize, String)| {
            let used = score.split('/').next().unwrap_or_default();
            (
                !NOT_WON.contains(&used) && used.parse() != Ok(rows.len()),
                *at > first_row,
                at.abs_diff(first_row),
            )
        };
        let score = scores(&fragments).min_by_key(rank).map(|(_, score)| score);
        let has_several_boards = has_several_boards(&fragments, &is_row);
        Some((Self { score, rows, has_several_boards }, gaps))
    }

    /// The grid of a game of `puzzle` that had these `replies`. Only games whose replies are tiles
    /// have one. `used` starts its score: the number of guesses, `X` for a loss, or `?` for a game
    /// that goes on.
    pub fn of(puzzle: &Puzzle, replies: &[Reply], used: &str) -> Option<Self> {
        let cap = puzzle.max_guesses().map_or("∞".to_owned(), |cap| cap.to_string());
        let star = if puzzle.mode().limits_guesses() { "*" } else { "" };
        let row = |reply: &Reply| reply.tiles().map(|tile| SQUARES[tile as usize]).collect();
        (puzzle.game().reply_kind() == ReplyKind::Tiles && !replies.is_empty()).then(|| Self {
            score: Some(format!("{used}/{cap}{star}")),
            rows: replies.iter().map(row).collect(),
            has_several_boards: false,
        })
    }

    /// Whether `word` is the score in a grid's title, such as `3/6`, `X/6` or `4/6*`.
    pub(super) fn is_score(word: &str) -> bool {
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        (word.trim_end_matches('*').split_once('/')).is_some_and(|(used, cap)| {
            (is_number(used) || NOT_WON.contains(&used)) && (is_number(cap) || cap == "∞")
        })
    }

    /// Whether the title has the star of hard mode.
    pub fn is_hard_mode(&self) -> bool {
        self.score.as_ref().is_some_and(|score| score.ends_with('*'))
    }

    /// Pairs each of `guesses` with its row. The guess of a last, winning row may be left out.
    ///
    /// # Errors
    /// If the rows cannot be [read](Self::readings), or can be in two ways that words fit; if the
    /// numbers of guesses and rows differ; or if no word could give a guess its row.
    pub fn clues(&self, puzzle: &Puzzle, guesses: &[WordId]) -> Result<Vec<Clue>> {
        // A row that cannot be read is the likelier cause of a wrong count.
        let readings = self.readings(puzzle)?;
        let paired = |replies: &Vec<Reply>| -> Vec<Clue> {
            guesses.iter().zip(replies).map(|(&guess, &reply)| Clue { guess, reply }).collect()
        };
        let suitable = readings.iter().filter(|replies| takes(replies, guesses.len()));
        let mut games: Vec<_> = suitable.map(paired).collect();
        games.dedup();
        if games.len() > 1 {
            games.retain(|clues| !puzzle.words_that_fit(clues).is_empty());
            if games.len() != 1 {
                let how_many = if games.is_empty() { "none" } else { "more than one" };
                return Err(Error::bad_input(format!(
                    "games differ in what the colours of the share grid mean, and words fit \
                     {how_many} of those meanings; write clues, as in {}",
                    puzzle.game().rule().phrases.example_clue
                )));
            }
        }
        let clues = games.pop().ok_or_else(|| {
            Error::bad_input(format!(
                "the share grid needs a guess for each row: {}, not {}",
                readings[0].len(),
                guesses.len()
            ))
        })?;
        clues.iter().try_for_each(|&clue| puzzle.check_possible(clue))?;
        Ok(clues)
    }

    /// The replies of the rows, in each scheme that their colours may be in. There is at least one,
    /// and seldom more.
    ///
    /// # Errors
    /// If the game's replies are not tiles, or the rows are not those of one game of `puzzle`.
    pub(super) fn readings(&self, puzzle: &Puzzle) -> Result<Vec<Vec<Reply>>> {
        let (game, length) = (puzzle.game(), puzzle.word_length());
        let example = game.rule().phrases.example_clue;
        if game.reply_kind() != ReplyKind::Tiles {
            return Err(Error::bad_input(format!(
                "{} has no share grid; write clues, as in {example}",
                game.rule().phrases.title
            )));
        }
        let rows = self.rows_for(puzzle);
        let is_of_several = |row: &String| {
            let width = row.chars().count();
            width > length && width.is_multiple_of(length)
        };
        if self.has_several_boards || rows.iter().all(is_of_several) {
            return Err(Error::bad_input("the share grid has several boards side by side")
                .with_remedy("--boards says how many"));
        }
        let written = rows.iter().zip(1..).map(|(row, number)| {
            WrittenReply::new(length, row)
                .map_err(|error| error.within(format_args!("row {number} of the share grid")))
        });
        let readings =
            tiles::readings(&written.collect::<Result<Vec<_>>>()?, self.is_won(rows.len()))
                .map_err(|error| error.within("the share grid"))?;

        let replies = |rows: &Vec<Vec<_>>| -> Vec<Reply> {
            rows.iter().map(|tiles| Reply::of_tiles(game, tiles)).collect()
        };
        let ends_at_win =
            |replies: &Vec<Reply>| !replies.iter().rev().skip(1).any(|own| own.is_win());
        let readings: Vec<_> = readings.iter().map(replies).filter(ends_at_win).collect();
        if readings.is_empty() {
            return Err(Error::bad_input(
                "the share grid goes on after a winning row, so it has several games or boards; \
                 give the rows of just one",
            ));
        }
        Ok(readings)
    }

    /// Whether the last of so many `rows` is the win, if the score tells.
    fn is_won(&self, rows: usize) -> Option<bool> {
        let (used, _) = self.score.as_ref()?.split_once('/')?;
        if NOT_WON.contains(&used) {
            Some(false)
        } else {
            (used.parse() == Ok(rows)).then_some(true)
        }
    }

    /// The rows, without any emoji that was typed right next to one, as in `🟩🟩🟩🟩🟩🎉`. A grid that
    /// was pasted with no line breaks is cut into rows of the word length.
    pub(super) fn rows_for(&self, puzzle: &Puzzle) -> Vec<String> {
        let mut rows = Vec::new();
        for row in &self.rows {
            let squares: Vec<_> = row.trim_matches(|own| !is_square(own)).chars().collect();
            if !squares.is_empty()
                && squares.len().is_multiple_of(puzzle.word_length())
                && (self.rows.len() == 1 || squares.len() == puzzle.word_length())
            {
                rows.extend(squares.chunks(puzzle.word_length()).map(String::from_iter));
            } else {
                rows.push(row.clone());
            }
        }
        rows
    }
}

/// Whether a grid with these `replies` fits this many guesses. It must have a row for each, and may
/// have one more if that is the win.
pub(super) fn takes(replies: &[Reply], guesses: usize) -> bool {
    let unused = replies.get(guesses..);
    guesses > 0 && unused.is_some_and(|rest| rest.len() <= 1 && rest.iter().all(|own| own.is_win()))
}

impl fmt::Display for ShareGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(score) = &self.score {
            writeln!(f, "Jottle {score}\n")?;
        }
        f.write_str(&self.rows.join("\n"))
    }
}

/// A piece of pasted text: either a word, or a run of pictures such as squares and other emoji.
struct Fragment {
    text: String,
    line: usize,
    is_run: bool,
}

/// Whether the rows are those of several boards. They are if some share a line while others do not.
/// If all are on one line, as when a chat drops the line breaks, only the game's name can tell.
fn has_several_boards(fragments: &[Fragment], is_row: &[bool]) -> bool {
    let rows = fragments.iter().zip(is_row).filter(|&(_, &is_row)| is_row);
    let lines: Vec<_> = rows.map(|(row, _)| row.line).collect();
    let names_such_a_game = |fragment: &Fragment| {
        let word = fragment.text.to_lowercase();
        SEVERAL_BOARDS.iter().any(|name| word.contains(name))
    };
    lines.windows(2).any(|pair| pair[0] == pair[1])
        && (lines.first() != lines.last() || fragments.iter().any(names_such_a_game))
}

/// Finds whatever looks like a score, and gives each with the index of its fragment.
///
/// A star after the score means hard mode, but Markdown uses stars too, as in `**Wordle 1,000
/// 3/6**`. Those come in pairs, so a star is hard mode's only if it is the odd one of its line, or
/// escaped.
fn scores(fragments: &[Fragment]) -> impl Iterator<Item = (usize, String)> {
    let stars = |text: &str| text.len() - text.trim_start_matches('*').len();
    let closing = |text: &str| text.len() - text.trim_end_matches('*').len();
    let mut line = 0;
    let mut open = 0;
    fragments.iter().enumerate().filter_map(move |(at, fragment)| {
        if std::mem::replace(&mut line, fragment.line) != fragment.line {
            open = 0;
        }
        let word = unbracketed(&fragment.text);
        let inner = word.trim_matches('*');
        // A star alone is a bullet.
        if !inner.is_empty() {
            open += stars(word) + closing(word);
        }
        let score = unbracketed(inner.trim_end_matches('\\')).to_uppercase();
        if !ShareGrid::is_score(&score) {
            return None;
        }
        let rest = fragments[at + 1..].iter().take_while(|next| next.line == line);
        let rest: Vec<_> =
            rest.take(3).map(|next| unbracketed(&next.text).to_lowercase()).collect();
        let is_hard = match &rest.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            _ if inner.ends_with('\\') || closing(word) > 0 && open % 2 == 1 => true,
            ["hard", "mode", ..] | ["hard"] => true,
            // These stars are the bullets of rows that have lost their line breaks.
            ["*", _, "*"] => false,
            [next, ..] if next.starts_with("\\*") => true,
            [next, ..] => {
                !next.is_empty() && stars(next) == next.len() && (open + next.len()) % 2 == 1
            }
            [] => false,
        };
        Some((at, score + if is_hard { "*" } else { "" }))
    })
}

/// A word without the brackets and the punctuation around it.
fn unbracketed(word: &str) -> &str {
    word.trim_matches(|own| "()[]\"_,.!:;".contains(own))
}

/// Cuts text into words and runs of pictures.
fn fragments(text: &str) -> Vec<Fragment> {
    let mut fragments = Vec::<Fragment>::new();
    for (line, text) in with_squares(text).lines().enumerate() {
        // Some people put spaces between the squares of a row. This is whether the last fragment is
        // such a row so far.
        let mut is_spaced = false;
        for word in text.split_whitespace() {
            // These squares are the reply of a clue, as in `crane=⬛🟨⬛⬛🟩`.
            if word.split(is_picture).next().is_some_and(|start| start.ends_with(['=', ':', '.'])) {
                fragments.push(Fragment { text: word.to_owned(), line, is_run: false });
                is_spaced = false;
                continue;
            }
            let symbols: Vec<_> = word.chars().collect();
            for run in symbols.chunk_by(|&a, &b| is_picture(a) == is_picture(b)) {
                let is_single = matches!(run, &[only] if is_square(only));
                let was_spaced = std::mem::replace(&mut is_spaced, is_single);
                match fragments.last_mut() {
                    Some(last) if is_single && was_spaced => last.text.push(run[0]),
                    _ => fragments.push(Fragment {
                        text: run.iter().collect(),
                        line,
                        is_run: is_picture(run[0]),
                    }),
                }
            }
        }
    }
    fragments
}

/// For each fragment, whether it is a row. A run that could be a damaged row counts as one, so that
/// it is refused and does not shift the others.
fn rows_among(fragments: &[Fragment]) -> Option<Vec<bool>> {
    let squares = |fragment: &Fragment| {
        fragment.text.chars().filter(|&own| fragment.is_run && is_square(own)).count()
    };
    let widths: Vec<_> = fragments.iter().map(squares).filter(|&width| width > 0).collect();
    // The rows have the commonest width. A lone square is likelier to be a comment than a row.
    let support =
        |&width: &usize| (width > 1, widths.iter().filter(|&&own| own == width).count(), width);
    let width = widths.iter().copied().take(100).max_by_key(support)?;
    let first = fragments.iter().position(|fragment| squares(fragment) == width)?;
    let last = fragments.iter().rposition(|fragment| squares(fragment) == width)?;
    let is_row = |(at, fragment): (usize, &Fragment)| {
        let size = fragment.text.chars().count();
        let starts_line = at == 0 || fragments[at - 1].line != fragment.line;
        let is_alone =
            starts_line && fragments.get(at + 1).is_none_or(|next| next.line != fragment.line);
        let is_in_grid = (first.saturating_sub(1)..=last + 1).contains(&at);
        let is_damaged = match squares(fragment) {
            0 => size == width && at < last && (starts_line || is_in_grid),
            _ => 2 * size > width && (is_alone || is_in_grid || size == width),
        };
        fragment.is_run && (squares(fragment) == width || is_damaged)
    };
    Some(fragments.iter().enumerate().map(is_row).collect())
}

/// Turns names such as `:green_square:` into squares, and drops the invisible characters that come
/// with emoji. Hearts become squares too, unless there are coloured squares for them to adorn.
fn with_squares(text: &str) -> String {
    let invisible = ['\u{fe0e}', '\u{fe0f}', '\u{feff}', '\u{200b}', '\u{200e}', '\u{20e3}'];
    let mut text = text.replace(invisible, "").replace("\\_", "_").replace(['＊', '∗'], "*");
    for shape in ["square", "circle"] {
        if !text.contains(shape) {
            continue;
        }
        for (colour, square) in NAMED_SQUARES {
            for name in [
                format!(":large_{colour}_{shape}:"),
                format!(":{colour}_large_{shape}:"),
                format!(":{colour}_medium_{shape}:"),
                format!(":{colour}_{shape}:"),
            ] {
                text = text.replace(&name, &square.to_string());
            }
        }
    }
    if text.contains(|own| is_square(own) && !matches!(own, '⬛' | '⬜')) {
        return text;
    }
    let square = |own| HEARTS.iter().find(|(heart, _)| *heart == own).map_or(own, |pair| pair.1);
    text.chars().map(square).collect()
}

/// Whether it is a square or a disc of any colour.
fn is_square(symbol: char) -> bool {
    is_emoji_tile(symbol) && !HEARTS.iter().any(|&(heart, _)| heart == symbol)
}

/// Whether it is an emoji or a like sign, of which a row could be made.
fn is_picture(symbol: char) -> bool {
    matches!(symbol, '\u{25a0}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}')
}
