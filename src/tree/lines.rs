//! The two forms of a tree that have a line for each game.
//!
//! In the leaderboards' form, a line is the guesses of a game, with commas between them:
//!
//! ```text
//! salet,courd,nymph,whiff
//! ```
//!
//! Other solvers write such lines with more on them, which is [read](Extras) too.
//!
//! In the form of Alex Selby's solver, a line ends in a win, and leaves blank what it shares with
//! the line above. Each reply is followed by the number of its turn:
//!
//! ```text
//! salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
//!                                 BGYYB3 pygmy GGGGG4
//!                    GGGGG2
//! ```
//!
//! The replies of other games are numbers themselves, so there a colon comes between: `3:1`, `1,2:1`.

use std::collections::HashMap;

use super::checker::{ClaimedGame, looks_like_word, read_guess};
use super::columns;
use super::decision_tree::DecisionTree;
use crate::wording::{guarded, quoted};
use crate::{Error, Puzzle, Reply, ReplyKind, Result};

/// The layout of a file is told from so many of its first lines.
const SAMPLE: usize = 100;

/// Words that head a column, although some are legal guesses.
const HEADINGS: [&str; 9] =
    ["guess", "words", "games", "lines", "paths", "first", "third", "fifth", "sixth"];

/// What parts the cells of a line, unless it is one of the puzzle's letters.
const SEPARATORS: &str = ",;|:>→\"()[]";

/// Reads the games of a file in either form, and gives each with the number of its line.
pub(super) fn read<'a>(
    puzzle: &'a Puzzle,
    text: &'a str,
) -> Box<dyn Iterator<Item = (usize, Result<ClaimedGame>)> + 'a> {
    let lines = game_lines(puzzle, text);
    if lines.clone().next().is_some_and(|(_, line)| is_selby(puzzle, line)) {
        let mut reader = SelbyReader::default();
        return Box::new(lines.map(move |(number, line)| (number, reader.read(puzzle, line))));
    }
    let extras = Extras::of(puzzle, &sample(puzzle, text));
    let rows = lines.map(|(number, line)| (number, cells(puzzle, line)));
    let rows = rows.filter(|(_, cells)| !cells.is_empty());
    let mut games =
        rows.map(move |(number, cells)| (number, extras.game(puzzle, &cells))).peekable();
    Box::new(std::iter::from_fn(move || {
        loop {
            match (games.next()?, games.peek()) {
                ((_, Ok(game)), Some((_, Ok(next))))
                    if extras.has_replies && is_only_a_step(puzzle, &game, next) => {}
                (game, _) => return Some(game),
            }
        }
    }))
}

/// Refuses a file whose lines are not games at all, so that it is not called a wrong tree. Every
/// game of a tree begins with the same guess, and even in a wrong one most do.
pub(super) fn check_form(puzzle: &Puzzle, text: &str) -> Result<()> {
    if game_lines(puzzle, text).next().is_none_or(|(_, line)| is_selby(puzzle, line)) {
        return Ok(());
    }
    let rows = sample(puzzle, text);
    let extras = Extras::of(puzzle, &rows);
    // A line that cannot be read is reported in its turn, with its number.
    let mut openers = HashMap::<_, usize>::new();
    for game in rows.iter().filter_map(|cells| extras.game(puzzle, cells).ok()) {
        *openers.entry(game.guesses.first().copied()).or_default() += 1;
    }
    if 2 * openers.values().max().unwrap_or(&0) >= openers.values().sum() {
        return Ok(());
    }
    Err(Error::bad_input(
        "not a tree in a form that can be read: its lines begin with different words, where each \
         should be a whole game, such as salet,courd,nymph",
    ))
}

/// The lines from the first game on, each with its number. Blank lines, comments and Markdown's
/// fences are left out. So is whatever stands above the games: a title, a header, or a
/// spreadsheet's `sep=` line.
fn game_lines<'a>(
    puzzle: &Puzzle,
    text: &'a str,
) -> impl Iterator<Item = (usize, &'a str)> + Clone + use<'a> {
    let has_backticks = puzzle.symbols().contains(&'`');
    let has_content = move |line: &str| {
        let is_fence = line.starts_with("```") && !has_backticks;
        line.split_whitespace().next().is_some_and(|first| first != "#") && !is_fence
    };
    let lines = (1..).zip(text.lines()).filter(move |(_, line)| has_content(line));
    let first_lines: Vec<_> = lines.clone().take(SAMPLE).map(|(_, line)| line).collect();
    lines.skip(lines_above_games(puzzle, &first_lines))
}

/// How many of the first `lines` of a file are not yet games. If none looks like a game, none is
/// skipped, so that the first is refused with its cause.
fn lines_above_games(puzzle: &Puzzle, lines: &[&str]) -> usize {
    let Some(first) = lines.iter().position(|line| could_be_game(puzzle, line)) else { return 0 };
    // A line that opens as the games do, and has no spaces as a title would, is a game after all.
    // It may be mistyped, or its words may be like a header's.
    let opener =
        |line: &str| puzzle.find_played(cells(puzzle, line).first()?.trim_end_matches('.'));
    let is_game = |line: &&str| {
        opener(line).is_some_and(|word| Some(word) == opener(lines[first]))
            && !line.trim().replace(", ", ",").contains(' ')
    };
    lines[..first].iter().position(is_game).unwrap_or(first)
}

/// Whether a line has words that are no header's, and besides them only replies and numbers.
fn could_be_game(puzzle: &Puzzle, line: &str) -> bool {
    let cells = cells(puzzle, line);
    let all = Extras { has_replies: true, has_numbers: true, has_answer_first: false };
    let is_guess = |cell: &String| {
        (looks_like_word(puzzle, cell) || puzzle.find_played(cell).is_some())
            && !HEADINGS.contains(&cell.to_lowercase().as_str())
    };
    let mut fields = line.split_whitespace();
    let is_selby = fields.next().is_some_and(|first| looks_like_word(puzzle, first))
        && fields.next().is_some_and(|second| read_reply(puzzle, second).is_ok());
    is_selby || cells.iter().any(is_guess) && cells.iter().all(|cell| all.could_have(puzzle, cell))
}

/// The cells of the first lines that have any.
fn sample(puzzle: &Puzzle, text: &str) -> Vec<Vec<String>> {
    let rows = game_lines(puzzle, text).map(|(_, line)| cells(puzzle, line));
    rows.filter(|cells| !cells.is_empty()).take(SAMPLE).collect()
}

/// What the lines of a file have besides their guesses.
#[derive(Clone, Copy)]
struct Extras {
    /// A reply follows each guess, as in `bumpy BGGGG dumpy`.
    has_replies: bool,
    /// There are numbers, such as a line's own or that of the words left.
    has_numbers: bool,
    /// A line begins with its answer, as in `dumpy: bumpy, dumpy`.
    has_answer_first: bool,
}

impl Extras {
    fn of(puzzle: &Puzzle, rows: &[Vec<String>]) -> Self {
        let others = |cells: &'_ [String]| -> Vec<String> {
            cells.iter().filter(|cell| puzzle.find_played(cell).is_none()).cloned().collect()
        };
        // An unknown word such as xxxxx would pass for a reply of greys.
        let is_reply =
            |cell: &String| puzzle.parse_reply(cell).is_ok_and(|reply| reply.shared_letters() > 0);
        let has_replies = puzzle.game().reply_kind() == ReplyKind::Tiles
            && rows.iter().any(|cells| others(cells).iter().any(is_reply));
        let has_number = |cells: &Vec<String>| others(cells).iter().any(|cell| is_number(cell));
        let has_numbers = has_replies || rows.first().is_some_and(has_number);

        let plain = Self { has_replies, has_numbers, has_answer_first: false };
        let ends = |cells: &Vec<String>| match plain.game(puzzle, cells).ok()?.guesses[..] {
            [first, .., last] => Some((first, last)),
            _ => None,
        };
        let ends: Vec<_> = rows.iter().filter_map(ends).collect();
        let has_answer_first = ends.iter().all(|(first, last)| first == last)
            && ends.windows(2).any(|pair| pair[0] != pair[1]);
        Self { has_answer_first, ..plain }
    }

    /// Whether a line of such a file could have this `cell`.
    fn could_have(self, puzzle: &Puzzle, cell: &str) -> bool {
        looks_like_word(puzzle, cell)
            || puzzle.find_played(cell).is_some()
            || self.has_numbers && is_number(cell)
            || self.has_replies && puzzle.parse_reply(cell).is_ok()
    }

    /// The game in the `cells` of a line.
    fn game(self, puzzle: &Puzzle, cells: &[String]) -> Result<ClaimedGame> {
        let mut game = ClaimedGame::default();
        let mut awaits_answer = self.has_answer_first;
        for cell in cells {
            let found = puzzle.find_played(cell);
            if found.is_none() {
                let is_due = self.has_replies && game.replies.len() + 1 == game.guesses.len();
                if is_due && let Ok(reply) = puzzle.parse_reply(cell) {
                    game.replies.push(reply);
                    continue;
                }
                if self.has_numbers && is_number(cell) {
                    continue;
                }
                if self.has_replies && puzzle.parse_reply(cell).is_ok() {
                    let cause = format!("the reply {} does not follow its guess", quoted(cell));
                    return Err(Error::bad_input(cause));
                }
            }
            // A line that is malformed is no game, so it has no illegal guess either.
            let is_malformed = |cell: &&String| !self.could_have(puzzle, cell);
            let refuse = || read_guess(puzzle, cells.iter().find(is_malformed).unwrap_or(cell));
            let word = found.map_or_else(refuse, Ok)?;
            if !std::mem::take(&mut awaits_answer) {
                game.guesses.push(word);
            }
        }
        if game.guesses.is_empty() {
            return Err(Error::bad_input("the line has no guess"));
        }
        Ok(game)
    }
}

/// Whether a line is just a step on the way to the `next`. Files that have replies often have a
/// line for each guess of the tree, even for one that cannot win.
fn is_only_a_step(puzzle: &Puzzle, game: &ClaimedGame, next: &ClaimedGame) -> bool {
    let can_win = game.guesses.last().is_some_and(|&last| puzzle.is_answer(last))
        && game.check_replies(puzzle).is_ok();
    !can_win && next.guesses.len() > game.guesses.len() && next.guesses.starts_with(&game.guesses)
}

fn is_number(cell: &str) -> bool {
    cell.parse::<u32>().is_ok()
}

pub(super) fn write_leaderboard(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let opening: Vec<_> = tree.clues.iter().map(|clue| clue.guess).collect();
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for game in tree.games() {
        // Readers drop the starting clues' guesses from a line that begins with them, so a game
        // that plays those words again has to be written in full.
        let opening = if game.starts_with(&opening) { &opening[..] } else { &[] };
        let cells = opening.iter().chain(game).map(|&word| guarded(puzzle.spell(word)));
        writer.write_record(cells).expect("memory takes any record");
    }
    let bytes = writer.into_inner().expect("memory takes any record");
    String::from_utf8(bytes).expect("the cells are text")
}

/// The cells of a line of the leaderboards' form, without those that are empty.
fn cells(puzzle: &Puzzle, line: &str) -> Vec<String> {
    let is_letter = |own: char| puzzle.symbols().contains(&own);
    let cells = if is_letter(',') {
        // A comma may be a letter here, so only the quotes show where a word ends.
        columns::cells(line.trim(), b',')
    } else {
        let parts = |own: char| own.is_whitespace() || SEPARATORS.contains(own) && !is_letter(own);
        let line = if is_letter('>') { line.into() } else { line.replace("->", ">") };
        line.split(parts).map(|cell| unquoted(puzzle, cell)).collect()
    };
    let filled = cells.iter().filter(|cell| !cell.is_empty());
    filled.map(|cell| without_apostrophe(puzzle, cell).to_owned()).collect()
}

/// A cell without its quotes. If the cell is no longer than a word, they are letters, and stay.
fn unquoted(puzzle: &Puzzle, cell: &str) -> String {
    let is_in_quotes = cell.starts_with('"') && cell.ends_with('"');
    if is_in_quotes && (is_longer_than_a_word(puzzle, cell) || cell == "\"\"") {
        return columns::cells(cell, b',').concat();
    }
    cell.to_owned()
}

fn is_longer_than_a_word(puzzle: &Puzzle, cell: &str) -> bool {
    puzzle.tiling().length(cell) > puzzle.word_length()
}

/// Undoes [`guarded`]. In a cell that is no longer than a word, a `'` is a letter.
fn without_apostrophe<'c>(puzzle: &Puzzle, cell: &'c str) -> &'c str {
    match cell.strip_prefix('\'') {
        Some(word) if is_longer_than_a_word(puzzle, cell) => word,
        _ => cell,
    }
}

pub(super) fn write_selby(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let colon = if puzzle.game().reply_kind() == ReplyKind::Tiles { "" } else { ":" };
    let mut text = String::new();
    // Where each turn's reply stands in the lines above.
    let mut columns: Vec<usize> = Vec::new();
    for branch in tree.branches(puzzle) {
        let mut column = branch.fork.map_or(0, |fork| columns[fork]);
        text += &" ".repeat(column);
        columns.truncate(branch.fork.unwrap_or(0));
        for (turn, clue) in branch.turns.iter().enumerate().skip(columns.len()) {
            if branch.fork != Some(turn) {
                text += &format!("{} ", puzzle.spell(clue.guess));
                column += puzzle.spell(clue.guess).chars().count() + 1;
            }
            columns.push(column);
            let end = if clue.reply.is_win() { '\n' } else { ' ' };
            let reply = format!("{}{colon}{}{end}", clue.reply.spell(), turn + 1);
            text += &reply;
            column += reply.len();
        }
    }
    text
}

/// Whether the first line of a file is in Selby's form. Its second field then ends in a turn's
/// number.
fn is_selby(puzzle: &Puzzle, line: &str) -> bool {
    let Some(field) = line.split_whitespace().nth(1) else { return false };
    let has_digits = puzzle.symbols().iter().any(char::is_ascii_digit);
    let is_damaged = !has_digits && !is_number(field) && !line.contains(',');
    field.ends_with(|last: char| last.is_ascii_digit())
        && (is_damaged || read_reply(puzzle, field).is_ok())
}

/// Reads the lines of a file in order. It goes by the turns' numbers and not by the indentation,
/// which editors and mail change.
#[derive(Default)]
struct SelbyReader {
    /// The game of the line above, whose first turns the next line shares.
    above: ClaimedGame,
    /// The number that the file gives to its first turn.
    first_turn: Option<usize>,
}

impl SelbyReader {
    /// Reads a line that is not blank.
    fn read(&mut self, puzzle: &Puzzle, line: &str) -> Result<ClaimedGame> {
        let ClaimedGame { guesses, replies } = &mut self.above;
        for (index, field) in line.split_whitespace().enumerate() {
            let forks = index == 0 && !guesses.is_empty();
            if !forks && guesses.len() == replies.len() {
                guesses.push(read_guess(puzzle, field)?);
                continue;
            }
            let (reply, number) = read_reply(puzzle, field)?;
            let turn = number.checked_sub(*self.first_turn.get_or_insert(number));
            match turn {
                Some(turn) if turn == replies.len() && !forks => {}
                Some(turn) if turn < replies.len() && forks => {
                    guesses.truncate(turn + 1);
                    replies.truncate(turn);
                }
                _ => {
                    let message =
                        format!("{} replies to turn {number}, which is out of step", quoted(field));
                    return Err(Error::bad_input(message));
                }
            }
            replies.push(reply);
        }
        if guesses.len() > replies.len() || !replies.last().is_some_and(|reply| reply.is_win()) {
            return Err(Error::bad_input("the line does not end in a win; is it cut short?"));
        }
        Ok(self.above.clone())
    }
}

/// Reads a reply and the number of its turn.
fn read_reply(puzzle: &Puzzle, field: &str) -> Result<(Reply, usize)> {
    let (game, length) = (puzzle.game(), puzzle.word_length());
    let (parts, example) = if game.reply_kind() == ReplyKind::Tiles {
        let end = field.char_indices().nth(length);
        (end.map(|(end, _)| field.split_at(end)), format!("{}1", "B".repeat(length)))
    } else {
        (field.split_once(':'), format!("{}:1", Reply::new(game, length, 2)))
    };
    let read =
        |(reply, turn): (&str, &str)| Some((puzzle.parse_reply(reply).ok()?, turn.parse().ok()?));
    parts.and_then(read).ok_or_else(|| {
        Error::bad_input(format!(
            "expected a {game} reply and the number of its turn, as in {example}, but found \
             {}",
            quoted(field)
        ))
        .with_remedy("if the tree is for another game, give --game")
    })
}
