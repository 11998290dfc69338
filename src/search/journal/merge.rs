//! Putting the journals of one puzzle together.

use std::path::Path;

use super::format::{GuessLine, JournalHeader, MAX_BYTES, ParsedJournal, error_at, untrue};
use super::journal::Journal;
use crate::search::model::{GuessesLeft, Weight};
use crate::search::root::{Ledger, Query, TopRows, Verdict, WantedRows};
use crate::search::{Objective, Shard, Status};
use crate::wording::quoted;
use crate::{Error, Frequencies, Game, Mode, Result, Ties, WordId, files, sort};

/// What some journals say together. It names its words, since it is made without the lists.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The puzzle's game.
    pub game: Game,
    /// The puzzle's mode.
    pub mode: Mode,
    /// The puzzle's cap.
    pub max_guesses: Option<u32>,
    /// The size of the answer list.
    pub answers: usize,
    /// The size of the guess list.
    pub guesses: usize,
    /// The answers that fit the position.
    pub candidates: usize,
    /// What those weigh together, if the puzzle has weights.
    pub weight: Option<u32>,
    /// What was minimized.
    pub objective: Objective,
    pub(crate) weights_fingerprint: Option<String>,
    pub(crate) guesses_fingerprint: String,
    /// As [`Solution::rows`](crate::search::Solution::rows).
    pub rows: Vec<MergedRow>,
    /// As [`Solution::lower_bound`](crate::search::Solution::lower_bound).
    pub lower_bound: Option<u64>,
    /// The first guesses that no journal has.
    pub missing: usize,
    /// The first guesses that were dismissed by too low a bound for these rows, however well the
    /// missing ones do.
    pub unsettled: usize,
    /// The shards that hold the missing and unsettled guesses. With none, the rows are proven.
    pub rerun: Vec<Shard>,
    /// The lines that do not count, since the search that wrote them was later found unsound.
    pub unsound: usize,
    /// Whether the rows that tie are in alphabetical order, only because the journals are too old to
    /// settle another.
    pub(crate) has_old_ties: bool,
}

/// A row of [`Merged`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergedRow {
    /// The guess.
    pub word: String,
    /// As [`Row::total`](crate::search::Row::total).
    pub total: Option<u64>,
    /// As [`Row::losses`](crate::search::Row::losses).
    pub losses: Option<u64>,
    /// How to read the total.
    pub status: Status,
}

impl Journal {
    /// Reads journals, which may overlap or still be growing, and gives the best `top` rows. Those
    /// that tie are in the order that the journals were searched in.
    ///
    /// # Errors
    /// If a file is not a journal, or the journals are of different puzzles or contradict each
    /// other.
    pub fn merge(paths: &[impl AsRef<Path>], top: usize) -> Result<Merged> {
        Self::merge_by(&paths.iter().map(AsRef::as_ref).collect::<Vec<_>>(), top, None)
    }

    /// As [`Self::merge`], in another order of `ties` if one is given.
    pub(crate) fn merge_by(paths: &[&Path], top: usize, ties: Option<Ties>) -> Result<Merged> {
        let mut merger = None;
        for &path in paths {
            let bytes = files::read_file(path, MAX_BYTES)
                .map_err(|error| Error::io("read the journal", path, &error))?;
            let ParsedJournal { header, series, lines, unsound, .. } =
                ParsedJournal::parse(path, &bytes)?;
            let Some((header, _)) = header else { continue };
            let merger = merger.get_or_insert_with(|| Merger::new(path, &header));
            merger.series = merger.series.max(series);
            merger.unsound += unsound;
            merger.add(path, &header, lines)?;
            if ties != Some(Ties::Alphabetical) {
                merger.add_ties(path, header)?;
            }
        }
        let merger = merger.ok_or_else(|| Error::bad_input("the journals are empty"))?;
        match ties.or(merger.ties) {
            Some(ties) => merger.merged(top.max(1), ties),
            None => merger.merged_without_order(top.max(1)),
        }
    }
}

/// The journals read so far.
struct Merger<'a> {
    first: &'a Path,
    header: JournalHeader,
    /// The finest series of shards that any was started for.
    series: Shard,
    /// What is known of the guess in each place, and where that was read.
    guesses: Vec<Option<(GuessLine, &'a Path)>>,
    /// The key of the guess in each place. Journals may spell it differently.
    keys: Vec<Option<String>>,
    /// The order of ties that the journals record. If they differ, it is that of common words.
    ties: Option<Ties>,
    /// The rank of the guess in each place by the user's own counts, and where that was read.
    own_ranks: Option<(Vec<u32>, &'a Path)>,
    unsound: usize,
}

impl<'a> Merger<'a> {
    fn new(first: &'a Path, header: &JournalHeader) -> Self {
        Self {
            first,
            header: header.clone(),
            series: Shard::WHOLE,
            guesses: vec![None; header.openers],
            keys: vec![None; header.openers],
            ties: None,
            own_ranks: None,
            unsound: 0,
        }
    }

    fn add(
        &mut self,
        path: &'a Path,
        header: &JournalHeader,
        lines: Vec<(usize, GuessLine)>,
    ) -> Result<()> {
        let name = path.display();
        if let Some(difference) = header.difference(&self.header) {
            let first = self.first.display();
            return Err(Error::bad_input(format!(
                "{name} is of another puzzle than {first}: {difference}"
            )));
        }
        let tiling = header.puzzle.tiling();
        for (number, line) in lines {
            let key = tiling.key(&line.word);
            let is_same_word = *self.keys[line.place].get_or_insert_with(|| key.clone()) == key;
            let slot = &mut self.guesses[line.place];
            if let Some((old, source)) = slot {
                if !is_same_word
                    || old.candidate != line.candidate
                    || old.value().and(line.value()).is_none()
                {
                    let (word, source) = (&line.word, source.display());
                    return Err(Error::bad_input(format!(
                        "{name}, line {number}: the value of {} conflicts with the one in {source}",
                        quoted(word)
                    )));
                }
                if old.value() >= line.value() {
                    continue;
                }
            }
            *slot = Some((line, path));
        }
        let (candidates, others): (Vec<_>, Vec<_>) =
            self.guesses.iter().flatten().partition(|(line, _)| line.candidate);
        if candidates.len() > header.candidates || others.len() > header.openers - header.candidates
        {
            let why = format!("the lines do not come to {} candidates", header.candidates);
            return Err(error_at(path, None, untrue(why)));
        }
        Ok(())
    }

    /// Takes note of the order of ties in a journal's last header.
    fn add_ties(&mut self, path: &'a Path, header: JournalHeader) -> Result<()> {
        if self.ties != Some(Ties::Common) {
            self.ties = header.ties.or(self.ties);
        }
        match &self.own_ranks {
            _ if header.tie_ranks.is_empty() => {}
            None => self.own_ranks = Some((header.tie_ranks, path)),
            Some((ranks, _)) if *ranks == header.tie_ranks => {}
            Some((_, source)) => {
                let (name, source) = (path.display(), source.display());
                let cause = format!("{name} breaks ties by other counts than {source}");
                return Err(Error::bad_input(cause)
                    .with_remedy("resume both with the same --frequencies, which loses nothing"));
            }
        }
        Ok(())
    }

    /// The rank of the guess in each place, in an order of `ties`. A missing guess has no word to
    /// look up, and needs no rank, since it keeps the rows from being proven whatever its rank is.
    fn tie_ranks(&self, ties: Ties) -> Vec<u32> {
        let mut places: Vec<usize> = (0..self.keys.len()).collect();
        match (ties, &self.own_ranks) {
            (Ties::Alphabetical, _) => {}
            (Ties::Common, Some((ranks, _))) => return ranks.clone(),
            (Ties::Common, None) => {
                let counts = Frequencies::builtin().tiled(&self.header.puzzle.tiling());
                let count = |key: &Option<String>| key.as_ref().map_or(0.0, |key| counts.get(key));
                let counts: Vec<_> = self.keys.iter().map(count).collect();
                sort::by(&mut places, |&a, &b| counts[b].total_cmp(&counts[a]));
            }
        }
        let mut ranks = vec![0; places.len()];
        places.into_iter().zip(0..).for_each(|(place, rank)| ranks[place] = rank);
        ranks
    }

    /// The result of journals from before version 4, which record no order of ties. They were
    /// searched in alphabetical order, so they may leave open whether a commoner word ties for a row.
    /// If that is all that they leave open, they still prove what they did when they were written.
    fn merged_without_order(&self, top: usize) -> Result<Merged> {
        let common = self.merged(top, Ties::Common)?;
        if common.rerun.is_empty() {
            return Ok(common);
        }
        let alphabetical = self.merged(top, Ties::Alphabetical)?;
        if alphabetical.rerun.is_empty() {
            return Ok(Merged { has_old_ties: true, ..alphabetical });
        }
        Ok(common)
    }

    fn merged(&self, top: usize, ties: Ties) -> Result<Merged> {
        let Self { header, series, guesses, unsound, .. } = self;
        let mut lines: Vec<_> = guesses.iter().flatten().map(|(line, _)| line).collect();

        // A guess's place can serve as its id, since both are in alphabetical order.
        let objective = header.objective();
        // For all that the header says, one answer may have all the weight.
        let weight = Weight(header.weight.unwrap_or(header.candidates as u32));
        let lower_bound = objective.kind().least_of_any(weight, Weight(header.weight.unwrap_or(1)));
        let mut ledger = Ledger::new(GuessesLeft(1), GuessesLeft(1));
        for (place, known) in guesses.iter().enumerate() {
            let may_be_candidate = known.as_ref().is_none_or(|(line, _)| line.candidate);
            ledger.add(WordId(place as u32), may_be_candidate, GuessesLeft(1), lower_bound);
        }
        let tie_ranks = self.tie_ranks(ties);
        ledger.order_ties(|guess| tie_ranks[guess.index()]);
        for (line, path) in guesses.iter().flatten() {
            let entered = line.value().enter(&mut ledger, line.place);
            entered.map_err(|refuted| refuted.error(path, &line.word))?;
        }

        let wanted = WantedRows { rows: top, bound: None, keeps_ties: false };
        let missing = guesses.len() - lines.len();
        // Each missing guess may yet take a row, and so justify a dismissal.
        let rows = top.saturating_sub(missing);
        let top_rows = TopRows::new(&ledger, WantedRows { rows, ..wanted });
        let is_unsettled = |place: usize| rows > 0 && top_rows.is_open(&ledger.entries()[place]);
        let open: Vec<_> = (0..guesses.len())
            .filter(|&place| guesses[place].is_none() || is_unsettled(place))
            .collect();
        let mut rerun: Vec<_> = open.iter().map(|&place| series.holding(place)).collect();
        sort::by_key(&mut rerun, |&shard| shard);
        rerun.dedup();
        let query =
            Query { wanted, objective, names_guesses: false, lists_pairs: false, elsewhere: None };
        let lower_bound = Verdict::new(&ledger, query, None).lower_bound.number();

        sort::by_key(&mut lines, |line| {
            let value = line.value();
            (!value.has_strategy(), value.at_least, !line.candidate, tie_ranks[line.place])
        });
        let row = |line: &GuessLine| {
            let (value, status) = line.value().as_row();
            let (total, losses) = objective.total_and_losses(value);
            MergedRow { word: line.word.clone(), total, losses, status }
        };
        let puzzle = &header.puzzle;
        Ok(Merged {
            game: puzzle.game()?,
            mode: puzzle.mode.parse()?,
            max_guesses: puzzle.max_guesses,
            answers: puzzle.answers,
            guesses: puzzle.guesses,
            candidates: header.candidates,
            weight: header.weight,
            objective,
            weights_fingerprint: puzzle.weights_fingerprint.clone(),
            guesses_fingerprint: puzzle.guesses_fingerprint.clone(),
            rows: lines
                .into_iter()
                .take(if lower_bound.is_some() { top } else { 0 })
                .map(row)
                .collect(),
            lower_bound,
            missing,
            unsettled: open.len() - missing,
            rerun,
            unsound: *unsound,
            has_old_ties: false,
        })
    }
}
