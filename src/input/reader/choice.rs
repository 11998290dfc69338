//! Which of a file's lists is meant.

use super::cell::{most_common, names_words};
use super::log::{Log, Place};
use super::row::Row;
use super::wanted::Wanted;
use crate::Result;
use crate::wording::quoted;
use crate::words::MAX_LENGTH;

/// So many words are a list in their own right. Fewer may be a program's settings.
pub(super) const MANY: usize = 20;

/// One list of a file.
pub(super) struct List {
    /// The names of what holds it, from the outside in, with a dot before each.
    pub path: String,
    pub rows: Vec<Row>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Array,
    Object,
    String,
    /// A string with nothing between its words.
    Joined,
}

impl List {
    fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is as likely to be settings or a message.
    pub fn is_doubtful(&self) -> bool {
        self.form != Form::Array && self.rows.len() < MANY && !names_words(self.name())
    }
}

/// The list that was asked for, or else the only one that could be the words.
pub(super) fn choose(mut lists: Vec<List>, wanted: &Wanted, log: &mut Log) -> Result<Option<List>> {
    // For each list, the length of each row's first cell of letters, or else of its first cell.
    let length = |row: &Row| {
        let cell = row.filled().find(|cell| wanted.shape(cell).0).unwrap_or(row.cell(0));
        wanted.tiling.length(cell)
    };
    let lengths: Vec<Vec<_>> =
        lists.iter().map(|list| list.rows.iter().map(length).collect()).collect();
    let words_in = |index: usize, length: Option<usize>| {
        let fits =
            |&&own: &&usize| length.map_or((2..=MAX_LENGTH).contains(&own), |length| own == length);
        lengths[index].iter().filter(fits).count()
    };
    let size = |index: usize| words_in(index, wanted.length);

    let mut rivals: Vec<_> = (0..lists.len()).collect();
    if let Some(column) = wanted.column {
        let column = format!(".{}", column.to_lowercase());
        let path = |index: usize| lists[index].path.to_lowercase();
        let is_found = narrow(&mut rivals, |index| path(index).ends_with(&column))
            || narrow(&mut rivals, |index| path(index).contains(&format!("{column}.")))
            || lists.len() > 1
                && narrow(&mut rivals, |index| wanted.column_number() == Some(index));
        wanted.is_column_found.set(is_found);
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
            || 2 * words_in(index, Some(wanted.length.unwrap_or(usual))) > lengths[index].len()
    });
    if rivals.iter().filter(|&&index| lists[index].form == Form::Array).count() < 2 {
        narrow(&mut rivals, |index| names_words(lists[index].name()));
    }

    let (chosen, name) = (rivals[0], |index| name_among(&lists, index));
    if let [first, middle @ .., last] = &rivals[..rivals.len().min(6)] {
        let middle: String = middle.iter().map(|&index| format!(", {}", name(index))).collect();
        let text =
            format!("it holds several lists, such as {}{middle} and {}", name(*first), name(*last));
        return Err(log
            .error(Place::File, text)
            .with_remedy("--column picks one, by its name or number"));
    }
    if let Some(&other) = considered.iter().find(|&&index| index != chosen) {
        let text = format!("took the list {}, and not {}", name(chosen), name(other));
        log.note_with_remedy(Place::File, text, "--column picks another");
    } else if lists[chosen].is_doubtful() && !lists[chosen].path.is_empty() {
        log.note(Place::File, format_args!("took the list {}", name(chosen)));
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
fn name_among(lists: &[List], index: usize) -> String {
    let own = &lists[index];
    let is_alone = |key: fn(&List) -> &str| {
        !key(own).is_empty() && lists.iter().filter(|list| key(list) == key(own)).count() == 1
    };
    if is_alone(List::name) {
        quoted(own.name())
    } else if is_alone(|list| &list.path) {
        quoted(&own.path[1..])
    } else {
        format!("number {}", index + 1)
    }
}
