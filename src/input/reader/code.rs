//! Finding the lists in JSON or in a program, and choosing the one that is meant.

use super::cell::{CellRow, is_letters, most_common, names_words};
use super::context::{Location, Log, ReadOptions, USUAL_LENGTH};
use super::literals::{self, Literal, NamedLiteral};
use crate::Result;
use crate::wording::quoted;
use crate::words::MAX_LENGTH;

/// Whether `text` opens with a bracket, or has a line that gives a literal to a variable.
pub(super) fn is_code(text: &str) -> bool {
    let is_wrapping = |line: &&str| {
        line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
    };
    let is_declaration = |line: &str| {
        let Some((name, value)) = line.split_once('=') else { return false };
        let name = name.split(':').next().unwrap_or_default();
        let is_in_name = |symbol: char| symbol.is_alphanumeric() || " _$.".contains(symbol);
        let value = value.trim_start_matches(is_in_name);
        name.chars().all(is_in_name)
            && name.contains(char::is_alphabetic)
            && (value.is_empty() && line.ends_with('=')
                || value.starts_with(['[', '{', '(', '<', '"', '\'', '`', '\\']))
    };
    let mut lines = text.lines().map(str::trim).filter(|line| !is_wrapping(line)).peekable();
    lines.peek().is_some_and(|first| first.starts_with(['[', '{']))
        || lines.any(|line| {
            line.starts_with("export default")
                || line.starts_with("return [")
                || line.split(';').any(is_declaration)
                || line.contains("var ") && line.split(',').any(is_declaration)
        })
}

/// The rows of the list that is meant, if there is any list.
pub(super) fn rows(
    text: &str,
    options: &ReadOptions,
    log: &mut Log,
) -> Result<Option<Vec<CellRow>>> {
    let items = literals::parse(text, log)?;
    // A file with a value on each line counts as an array.
    let is_lines =
        items.len() > 1 && items.iter().all(|(name, value)| name.is_none() && value.is_nested());
    let whole = if is_lines {
        Literal::Array(items.into_iter().map(|(_, value)| value).collect())
    } else {
        Literal::Block(items)
    };
    let mut lists = Vec::new();
    let length = options.length.unwrap_or(USUAL_LENGTH);
    collect(&whole, "", length, &mut lists);
    // Many short strings are a glossary, or a program's messages.
    let is_short_string = |list: &FoundList| list.form == ListForm::String && list.is_doubtful();
    if lists.iter().filter(|list| is_short_string(list)).count() > 1 {
        lists.retain(|list| !is_short_string(list));
    }
    let Some(list) = choose(lists, options, log)? else { return Ok(None) };
    if list.form == ListForm::Joined {
        log.note(
            Location::File,
            format_args!("cut its long string into words of {length} letters"),
        );
    }
    Ok(Some(list.rows))
}

/// Finds each array of words, pairs or records, each object from words to counts or records, and
/// each named string of words. Words with nothing between them have `length` letters.
fn collect(value: &Literal, path: &str, length: usize, lists: &mut Vec<FoundList>) {
    let is_flat = |items: &[NamedLiteral]| !items.iter().any(|(_, value)| value.is_nested());
    let is_record =
        |(_, value): &NamedLiteral| matches!(value, Literal::Object(fields) if is_flat(fields));
    let has_word = |(name, value): &NamedLiteral| {
        name.as_deref().is_some_and(names_words) && matches!(value, Literal::Text(_))
    };
    let (form, rows) = match value {
        Literal::Array(values) => (ListForm::Array, array_rows(values)),
        Literal::Text(text) if is_letters(text) && text.chars().count() >= MANY * length => {
            let letters: Vec<_> = text.chars().take(length * literals::MAX_VALUES).collect();
            (
                ListForm::Joined,
                numbered(letters.chunks(length.max(1)).map(|word| vec![word.iter().collect()])),
            )
        }
        Literal::Text(text) if text.contains([',', ' ', '\n']) => {
            (ListForm::String, array_rows(&value.pieces(",")))
        }
        Literal::Object(items) if is_flat(items) && items.iter().any(has_word) => {
            (ListForm::Object, record_rows([(None, value)].into_iter()))
        }
        Literal::Object(items) if is_flat(items) => {
            let row =
                |(name, value): &NamedLiteral| name.iter().cloned().chain([value.cell()]).collect();
            (ListForm::Object, numbered(items.iter().map(row)))
        }
        Literal::Object(items) if items.len() > 1 && items.iter().all(is_record) => (
            ListForm::Object,
            record_rows(items.iter().map(|(name, record)| (name.as_ref(), record))),
        ),
        Literal::Object(items) | Literal::Block(items) => {
            for (name, inner) in items {
                match name {
                    // The width bounds the memory that the paths of many lists take.
                    Some(name) => {
                        collect(inner, &format!("{path:.100}.{name:.100}"), length, lists)
                    }
                    None if inner.is_nested() => collect(inner, path, length, lists),
                    // A string with no name, such as a docstring, is not a list.
                    None => {}
                }
            }
            return;
        }
        _ => return,
    };
    if !rows.is_empty() {
        lists.push(FoundList { path: path.to_owned(), rows, form });
    }
}

fn array_rows(values: &[Literal]) -> Vec<CellRow> {
    if matches!(values.first(), Some(Literal::Object(_))) {
        return record_rows(values.iter().map(|record| (None, record)));
    }
    numbered(values.iter().map(|value| match value {
        Literal::Array(cells) => cells.iter().map(Literal::cell).collect(),
        _ => vec![value.cell()],
    }))
}

/// A header of the records' field names, then a row for each. A record's key is its word.
fn record_rows<'a>(
    records: impl Iterator<Item = (Option<&'a String>, &'a Literal)> + Clone,
) -> Vec<CellRow> {
    /// Records with more fields than this are not a table, and each field takes memory in every
    /// row.
    const MAX_FIELDS: usize = 32;
    let fields = |record: &'a Literal| match record {
        Literal::Object(fields) => &fields[..],
        _ => &[],
    };
    let mut names = Vec::new();
    for name in records.clone().flat_map(|(_, record)| fields(record)).flat_map(|(name, _)| name) {
        if names.len() < MAX_FIELDS && !names.contains(&name) {
            names.push(name);
        }
    }
    let keyed = records.clone().any(|(key, _)| key.is_some());
    let mut rows = numbered(records.map(|(key, record)| {
        let field =
            |&name: &&String| fields(record).iter().find(|(own, _)| own.as_ref() == Some(name));
        let cells =
            names.iter().map(|name| field(name).map_or(String::new(), |(_, value)| value.cell()));
        key.cloned().into_iter().chain(cells).collect()
    }));
    let header: Vec<_> =
        keyed.then(|| "word".to_owned()).into_iter().chain(names.into_iter().cloned()).collect();
    // A lone name would pass for a word.
    if header.len() > 1 {
        rows.insert(0, CellRow { location: Location::File, cells: header });
    }
    rows
}

fn numbered(rows: impl Iterator<Item = Vec<String>>) -> Vec<CellRow> {
    rows.zip(1..).map(|(cells, item)| CellRow { location: Location::Item(item), cells }).collect()
}

/// So many words are a list in their own right. Fewer may be a program's settings.
const MANY: usize = 20;

/// One list of a file.
struct FoundList {
    /// The names of what holds it, from the outside in, with a dot before each.
    path: String,
    rows: Vec<CellRow>,
    form: ListForm,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListForm {
    Array,
    Object,
    String,
    /// A string with nothing between its words.
    Joined,
}

impl FoundList {
    fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is as likely to be settings or a message.
    fn is_doubtful(&self) -> bool {
        self.form != ListForm::Array && self.rows.len() < MANY && !names_words(self.name())
    }
}

/// The list that was asked for, or else the only one that could be the words.
fn choose(
    mut lists: Vec<FoundList>,
    options: &ReadOptions,
    log: &mut Log,
) -> Result<Option<FoundList>> {
    // For each list, the length of each row's first cell of letters, or else of its first cell.
    let length = |row: &CellRow| {
        let cell = row.filled().find(|cell| options.shape(cell).0).unwrap_or(row.cell(0));
        options.tiling.length(cell)
    };
    let lengths: Vec<Vec<_>> =
        lists.iter().map(|list| list.rows.iter().map(length).collect()).collect();
    let words_in = |index: usize, length: Option<usize>| {
        let fits =
            |&&own: &&usize| length.map_or((2..=MAX_LENGTH).contains(&own), |length| own == length);
        lengths[index].iter().filter(fits).count()
    };
    let size = |index: usize| words_in(index, options.length);

    let mut rivals: Vec<_> = (0..lists.len()).collect();
    if let Some(column) = options.column {
        let column = format!(".{}", column.to_lowercase());
        let path = |index: usize| lists[index].path.to_lowercase();
        let is_found = narrow(&mut rivals, |index| path(index).ends_with(&column))
            || narrow(&mut rivals, |index| path(index).contains(&format!("{column}.")))
            || lists.len() > 1
                && narrow(&mut rivals, |index| options.column_number() == Some(index));
        options.is_column_found.set(is_found);
    }
    narrow(&mut rivals, |index| size(index) > 0);
    narrow(&mut rivals, |index| !lists[index].is_doubtful());
    let considered = rivals.clone();
    let Some(largest) = rivals.iter().copied().max_by_key(|&index| size(index)) else {
        return Ok(None);
    };
    let (usual, _) = most_common(lengths[largest].iter().copied());
    let least = MANY.min((3 * size(largest)).div_ceil(4));
    narrow(&mut rivals, |index| {
        size(index) >= least
            || 2 * words_in(index, Some(options.length.unwrap_or(usual))) > lengths[index].len()
    });
    if rivals.iter().filter(|&&index| lists[index].form == ListForm::Array).count() < 2 {
        narrow(&mut rivals, |index| names_words(lists[index].name()));
    }

    let (chosen, name) = (rivals[0], |index| name_among(&lists, index));
    if let [first, middle @ .., last] = &rivals[..rivals.len().min(6)] {
        let middle: String = middle.iter().map(|&index| format!(", {}", name(index))).collect();
        let text =
            format!("it holds several lists, such as {}{middle} and {}", name(*first), name(*last));
        return Err(log
            .error(Location::File, text)
            .with_remedy("--column picks one, by its name or number"));
    }
    if let Some(&other) = considered.iter().find(|&&index| index != chosen) {
        let text = format!("took the list {}, and not {}", name(chosen), name(other));
        log.note_with_remedy(Location::File, text, "--column picks another");
    } else if lists[chosen].is_doubtful() && !lists[chosen].path.is_empty() {
        log.note(Location::File, format_args!("took the list {}", name(chosen)));
    }
    Ok(Some(lists.swap_remove(chosen)))
}

/// Keeps the rivals that pass `test` if any do, and says whether any did.
fn narrow(rivals: &mut Vec<usize>, test: impl Fn(usize) -> bool) -> bool {
    let passed: Vec<_> = rivals.iter().copied().filter(|&index| test(index)).collect();
    let is_passed = !passed.is_empty();
    if is_passed {
        *rivals = passed;
    }
    is_passed
}

/// The shortest way to ask for a list: by its name, its path or its number.
fn name_among(lists: &[FoundList], index: usize) -> String {
    let own = &lists[index];
    let is_alone = |key: fn(&FoundList) -> &str| {
        !key(own).is_empty() && lists.iter().filter(|list| key(list) == key(own)).count() == 1
    };
    if is_alone(FoundList::name) {
        quoted(own.name())
    } else if is_alone(|list| &list.path) {
        quoted(&own.path[1..])
    } else {
        format!("number {}", index + 1)
    }
}
