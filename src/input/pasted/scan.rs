//! Finding a share grid's rows and score among whatever was pasted with them.

/// Slack and Discord copy an emoji as its name, such as `:large_green_square:`.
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

/// A text, cut at the rows of its grid.
pub(super) struct Scan {
    pub rows: Vec<String>,
    /// The words before each row, and last those after the grid.
    pub gaps: Vec<Vec<String>>,
    /// Such as `3/6*`.
    pub score: Option<String>,
}

/// A word, or a run of pictures.
struct Piece {
    text: String,
    line: usize,
    is_run: bool,
}

impl Scan {
    /// `None` if the text has no row of squares.
    pub fn of(text: &str) -> Option<Self> {
        let pieces = pieces(text);
        let is_row = rows_among(&pieces)?;
        let mut rows = Vec::new();
        let mut gaps = vec![Vec::new()];
        for (piece, &is_row) in pieces.iter().zip(&is_row) {
            if is_row {
                rows.push(piece.text.clone());
                gaps.push(Vec::new());
            } else if !piece.is_run {
                gaps[rows.len()].push(piece.text.clone());
            }
        }
        // A date or a rating looks like a score too, but does not count the rows.
        let first_row = is_row.iter().position(|&is_row| is_row)?;
        let rank = |(at, score): &(usize, String)| {
            let used = score.split('/').next().unwrap_or_default();
            (used != "X" && used.parse() != Ok(rows.len()), *at > first_row, at.abs_diff(first_row))
        };
        let score = scores(&pieces).min_by_key(rank).map(|(_, score)| score);
        Some(Self { rows, gaps, score })
    }
}

/// Whether `word` is a score, such as `3/6`, `X/6` or `4/6*`.
pub(super) fn is_score(word: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    (word.trim_end_matches('*').split_once('/')).is_some_and(|(used, cap)| {
        (is_number(used) || used == "X") && (is_number(cap) || cap == "∞")
    })
}

/// Each score, after its index. Markdown's own stars come in pairs, so an odd one is hard mode's.
fn scores(pieces: &[Piece]) -> impl Iterator<Item = (usize, String)> {
    let stars = |text: &str| text.len() - text.trim_start_matches('*').len();
    let closing = |text: &str| text.len() - text.trim_end_matches('*').len();
    let mut line = 0;
    let mut open = 0;
    pieces.iter().enumerate().filter_map(move |(at, piece)| {
        if std::mem::replace(&mut line, piece.line) != piece.line {
            open = 0;
        }
        let word = piece.text.trim_matches(|own| "()[]\"_,.!:;".contains(own));
        let inner = word.trim_matches('*');
        // A star alone is a bullet.
        if !inner.is_empty() {
            open += stars(word) + closing(word);
        }
        let score = inner.trim_end_matches('\\').to_uppercase();
        let is_hard = inner.ends_with('\\') || closing(word) > 0 && open % 2 == 1;
        is_score(&score).then(|| (at, score + if is_hard { "*" } else { "" }))
    })
}

fn pieces(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::<Piece>::new();
    for (line, text) in text.lines().enumerate() {
        // Whether the last piece is a run so far made of single squares between spaces.
        let mut is_spaced = false;
        for word in with_squares(text).split_whitespace() {
            // These squares are the reply of a clue, as in `crane=⬛🟨⬛⬛🟩`.
            if word.split(is_picture).next().is_some_and(|start| start.ends_with(['=', ':', '.'])) {
                pieces.push(Piece { text: word.to_owned(), line, is_run: false });
                is_spaced = false;
                continue;
            }
            let symbols: Vec<_> = word.chars().collect();
            for run in symbols.chunk_by(|&a, &b| is_picture(a) == is_picture(b)) {
                let is_single = matches!(run, &[only] if is_square(only));
                let was_spaced = std::mem::replace(&mut is_spaced, is_single);
                match pieces.last_mut() {
                    Some(last) if is_single && was_spaced => last.text.push(run[0]),
                    _ => pieces.push(Piece {
                        text: run.iter().collect(),
                        line,
                        is_run: is_picture(run[0]),
                    }),
                }
            }
        }
    }
    pieces
}

/// For each piece, whether it is a row. A run that could be a damaged row counts as one, so that it
/// is refused and does not shift the others.
fn rows_among(pieces: &[Piece]) -> Option<Vec<bool>> {
    let squares =
        |piece: &Piece| piece.text.chars().filter(|&own| piece.is_run && is_square(own)).count();
    let widths: Vec<_> = pieces.iter().map(squares).filter(|&width| width > 0).collect();
    // A lone square is likelier to be a remark.
    let support =
        |&width: &usize| (width > 1, widths.iter().filter(|&&own| own == width).count(), width);
    let width = widths.iter().copied().take(100).max_by_key(support)?;
    let first = pieces.iter().position(|piece| squares(piece) == width)?;
    let last = pieces.iter().rposition(|piece| squares(piece) == width)?;
    let is_row = |(at, piece): (usize, &Piece)| {
        let size = piece.text.chars().count();
        let starts_line = at == 0 || pieces[at - 1].line != piece.line;
        let is_alone = starts_line && pieces.get(at + 1).is_none_or(|next| next.line != piece.line);
        let is_in_grid = (first.saturating_sub(1)..=last + 1).contains(&at);
        let is_damaged = match squares(piece) {
            0 => size == width && at < last && (starts_line || is_in_grid),
            _ => 2 * size > width && (is_alone || is_in_grid || size == width),
        };
        piece.is_run && (squares(piece) == width || is_damaged)
    };
    Some(pieces.iter().enumerate().map(is_row).collect())
}

/// A line with squares for their names, and without the selectors that follow emoji.
fn with_squares(line: &str) -> String {
    let mut line =
        line.replace(['\u{fe0e}', '\u{fe0f}', '\u{feff}', '\u{200b}'], "").replace("\\_", "_");
    for (colour, square) in NAMED_SQUARES {
        for name in [
            format!(":large_{colour}_square:"),
            format!(":{colour}_large_square:"),
            format!(":{colour}_square:"),
        ] {
            line = line.replace(&name, &square.to_string());
        }
    }
    line
}

/// Whether it is a square or a disc of any colour.
pub(super) fn is_square(symbol: char) -> bool {
    matches!(symbol, '⬛' | '⬜' | '\u{1f7e0}'..='\u{1f7eb}' | '\u{25fb}'..='\u{25fe}' | '⚫' | '⚪' | '🔴' | '🔵' | '🔲' | '🔳')
}

/// Whether it is an emoji or a like sign, of which a row could be made.
fn is_picture(symbol: char) -> bool {
    matches!(symbol, '\u{25a0}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}')
}
