//! Rows of cells, which every form of file is turned into, and the choice among several of them.

use super::cell::{commonest, tidy};
use super::context::{Context, Location, PICK_COLUMN};
use crate::Result;
use crate::wording::quoted;

/// Where the rows of a grid came from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// Lines whose cells have spaces between them, so that a row may just be a phrase.
    Spaced,
    /// Lines whose cells have a separator between them.
    Separated,
    /// The items of a list in JSON or a program, which has no titles.
    #[default]
    Items,
    /// Items under a first row that names their fields.
    Records,
    /// The stems of a Hunspell dictionary.
    Stems,
    /// Words to take as they stand, whatever their signs.
    Verbatim,
}

/// The rows that are not empty. They share one string, since a file may have millions.
#[derive(Default)]
pub(super) struct Grid {
    pub form: Form,
    /// Each cell, with a space after it.
    text: String,
    /// Where each cell starts in the text.
    starts: Vec<u32>,
    /// The location of each row, and the index of its first cell.
    rows: Vec<(Location, u32)>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub location: Location,
    /// The text of the grid, up to the end of this row.
    text: &'a str,
    starts: &'a [u32],
}

impl Grid {
    pub fn new(form: Form) -> Self {
        Self { form, ..Self::default() }
    }

    /// Adds a row, without the padding of its cells and the empty cells at its end.
    pub fn push(&mut self, location: Location, cells: &[&str]) {
        let tidy = if self.form == Form::Verbatim { str::trim } else { tidy };
        let Some(last) = cells.iter().rposition(|cell| !tidy(cell).is_empty()) else { return };
        self.rows.push((location, self.starts.len() as u32));
        for cell in &cells[..=last] {
            self.starts.push(self.text.len() as u32);
            self.text.extend([tidy(cell), " "]);
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let (location, first) = self.rows[index];
        let next = self.rows.get(index + 1).map_or(self.starts.len(), |row| row.1 as usize);
        let end = self.starts.get(next).map_or(self.text.len(), |&start| start as usize);
        Row { location, text: &self.text[..end], starts: &self.starts[first as usize..next] }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.starts.len()
    }

    /// The cell in a column, which is empty past the end of the row.
    pub fn cell(self, column: usize) -> &'a str {
        let Some(&start) = self.starts.get(column) else { return "" };
        let end = self.starts.get(column + 1).map_or(self.text.len(), |&next| next as usize);
        &self.text[start as usize..end - 1]
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.cell(column))
    }

    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// All its cells, with spaces between them.
    pub fn text(self) -> &'a str {
        self.text[self.starts[0] as usize..].trim()
    }
}

/// Some of the words of JSON or a program, with the name of the key or variable that holds them.
pub(super) struct NamedList {
    pub name: String,
    pub grid: Grid,
    /// Whether they are only strings that share a name, such as those of `mode = "daily"`.
    pub is_loose: bool,
}

impl NamedList {
    fn has_length(&self, length: usize, file: &Context) -> bool {
        self.grid.rows().flat_map(Row::cells).any(|cell| file.shape(cell).1 == length)
    }

    /// Whether `name` is its name, or one end of it: `fr` and `words` both fit `fr.words`.
    fn fits(&self, name: &str) -> bool {
        let (own, name) = (format!(".{}.", self.name), format!(".{name}."));
        own.to_lowercase().contains(&name.to_lowercase())
    }
}

/// The lists that `--column` names, or else the only one that the file has.
pub(super) fn choose(mut lists: Vec<NamedList>, file: &Context) -> Result<Grid> {
    // Lists of another length are no rivals, unless there are no others.
    if let Some(length) = file.options.length
        && lists.iter().any(|list| !list.is_loose && list.has_length(length, file))
    {
        lists.retain(|list| list.has_length(length, file));
    }
    // Loose words matter only if they are as long as the words of some list.
    let usual_length =
        |list: &NamedList| commonest(&mut list.grid.rows().map(|row| file.shape(row.cell(0)).1)).0;
    let mut lengths: Vec<_> =
        lists.iter().filter(|list| !list.is_loose).map(usual_length).collect();
    lengths.dedup();
    let is_rival =
        |list: &NamedList| lengths.iter().take(20).any(|&own| list.has_length(own, file));
    lists.retain(|list| !list.is_loose || lengths.is_empty() || is_rival(list));

    let only = |test: &dyn Fn(&NamedList) -> bool| {
        let mut fitting = (0..lists.len()).filter(|&index| test(&lists[index]));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let is_single = matches!(&lists[..], [list] if !list.is_loose);
    let find = |name: &str| {
        // In a file of one list, a number is that of a column.
        let number = name.parse().ok().filter(|n| !is_single && (1..=lists.len()).contains(n));
        only(&|list| list.name.to_lowercase() == name.to_lowercase())
            .or(number.map(|number| number - 1))
            .or_else(|| only(&|list| list.fits(name)))
    };
    let chosen = file.chosen(&find)?;
    match chosen[..] {
        [] if lists.is_empty() => Ok(Grid::default()),
        [] if is_single => Ok(lists.swap_remove(0).grid),
        [] => Err(file.error(Location::File, name_all(&lists)).with_remedy(PICK_COLUMN)),
        [index] => Ok(lists.swap_remove(index).grid),
        [first, ..] => {
            let header = |index: usize| lists[index].grid.rows().find(is_header).map(Row::text);
            if chosen.iter().any(|&index| header(index) != header(first)) {
                return Err(file.error(Location::File, "those lists have different fields"));
            }
            let mut joined = Grid::new(lists[first].grid.form);
            for row in chosen.iter().flat_map(|&index| lists[index].grid.rows()) {
                joined.push(row.location, &row.cells().collect::<Vec<_>>());
            }
            Ok(joined)
        }
    }
}

fn is_header(row: &Row) -> bool {
    row.location == Location::File
}

/// Says which lists there are, each with its number and its first cell.
fn name_all(lists: &[NamedList]) -> String {
    const MOST: usize = 12;
    // In a long script, the largest are the ones to show.
    let mut order: Vec<_> = (0..lists.len()).collect();
    crate::sort::by_key(&mut order, |&index| !lists[index].grid.len());
    order.truncate(MOST);
    crate::sort::by_key(&mut order, |&index| index);
    let describe = |&index: &usize| {
        let NamedList { name, grid, .. } = &lists[index];
        let first = grid.rows().find(|row| !is_header(row)).map_or("", |row| row.cell(0));
        let size = grid.rows().filter(|row| !is_header(row)).count();
        format!("{}. {} ({size} from {})", index + 1, quoted(name), quoted(first))
    };
    let names = order.iter().map(describe).collect::<Vec<_>>().join(", ");
    let more = if lists.len() > MOST { ", and smaller ones" } else { "" };
    match lists.iter().filter(|list| !list.is_loose).count() {
        0 => format!("its words are not in a plain list: {names}{more}"),
        1 => format!("it has words outside its list: {names}{more}"),
        _ => format!("it has several lists: {names}{more}"),
    }
}
