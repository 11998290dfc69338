//! The two forms of a tree that have a line for each game.
//!
//! In the leaderboards' form, a line is the guesses of a game, with commas between them:
//!
//! ```text
//! salet,courd,nymph,whiff
//! ```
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
//! Jotto's replies are numbers themselves, so there a colon comes between: `3:1`, `win:2`.

use super::checker::{ClaimedGame, read_guess};
use super::decision_tree::DecisionTree;
use crate::wording::{guarded, quoted};
use crate::{Error, Puzzle, Reply, ReplyKind, Result};

/// Reads the games of a file in either form, and gives each with the number of its line.
pub(super) fn read<'a>(
    puzzle: &'a Puzzle,
    text: &'a str,
) -> impl Iterator<Item = (usize, Result<ClaimedGame>)> + 'a {
    // Blank lines and comments are skipped.
    let has_content = |line: &str| line.split_whitespace().next().is_some_and(|first| first != "#");
    let mut lines = (1..).zip(text.lines()).filter(move |(_, line)| has_content(line)).peekable();
    let mut selby =
        lines.peek().is_some_and(|(_, line)| is_selby(puzzle, line)).then(SelbyReader::default);
    let games = lines.map(move |(number, line)| match &mut selby {
        Some(reader) => (number, reader.read(puzzle, line)),
        None => (number, read_leaderboard_line(puzzle, line)),
    });
    games.filter(|(_, game)| !game.as_ref().is_ok_and(|game| game.guesses.is_empty()))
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

/// Reads a line of the leaderboards' form, which may have no game on it.
fn read_leaderboard_line(puzzle: &Puzzle, line: &str) -> Result<ClaimedGame> {
    // Some spreadsheets put semicolons between cells, but a word may have one too.
    let semicolons = !line.contains(',') && !puzzle.symbols().contains(&';');
    let cells = if puzzle.symbols().contains(&',') {
        // A comma may be a letter here, so only the quotes show where a word ends.
        cells_of(line.trim())?
    } else {
        let cells = line.split(|c: char| c == ',' || c.is_whitespace() || (semicolons && c == ';'));
        cells.map(|cell| unquoted(puzzle, cell)).collect::<Result<_>>()?
    };
    let filled = cells.iter().filter(|cell| !cell.is_empty());
    let words: Vec<_> = filled.map(|cell| without_apostrophe(puzzle, cell).to_owned()).collect();
    ClaimedGame::of(puzzle, &words)
}

fn cells_of(text: &str) -> Result<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    reader.read_record(&mut record).map_err(|error| Error::bad_input(error.to_string()))?;
    Ok(record.iter().map(str::to_owned).collect())
}

/// A cell without its quotes. If the cell is no longer than a word, they are letters, and stay.
fn unquoted(puzzle: &Puzzle, cell: &str) -> Result<String> {
    let is_in_quotes = cell.starts_with('"') && cell.ends_with('"');
    if is_in_quotes && (is_longer_than_a_word(puzzle, cell) || cell == "\"\"") {
        return Ok(cells_of(cell)?.concat());
    }
    Ok(cell.to_owned())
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
    field.ends_with(|last: char| last.is_ascii_digit())
        && (!has_digits || read_reply(puzzle, field).is_ok())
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
    let read = |(reply, turn): (&str, &str)| {
        Some((Reply::parse(game, length, reply).ok()?, turn.parse().ok()?))
    };
    parts.and_then(read).ok_or_else(|| {
        Error::bad_input(format!(
            "expected a {game} reply and the number of its turn, as in {example}, but found \
             {}",
            quoted(field)
        ))
        .with_remedy("if the tree is for another game, give --game")
    })
}
