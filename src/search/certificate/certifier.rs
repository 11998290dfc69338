//! From a proven result to its certificate.

use std::time::Duration;

use super::file::{self, ClaimPosition, ClaimSet, Finding, Statement};
use super::prover::{self, Failure};
use crate::search::limits::Limits;
use crate::search::model::{GuessesLeft, Total};
use crate::search::root::{MemoryBudget, Setup};
use crate::search::scope::{FollowUp, Objective};
use crate::search::worker::{Worker, with_stack_room};
use crate::search::{Reason, Row, Search, Shard, Solution, Status};
use crate::tree::DecisionTree;
use crate::{Clue, Error, ErrorKind, Result, WordId};

/// The checker's limits.
const MOST_CANDIDATES: usize = 65_535;
const MOST_LETTERS: usize = 64;
const MOST_CORES: usize = 65_535;
const MOST_BYTES_TO_CHECK: u64 = 1700 << 20;

/// Writes the proof of a search's result in a form that the program `jottle-check` can follow.
///
/// ```
/// use jottle::search::{Certifier, Search};
/// use jottle::{Lists, Puzzle};
///
/// let puzzle = Puzzle::builtin(Lists::Original).build()?;
/// let position = puzzle.position(&puzzle.parse_clues("crane=BBBBB")?)?;
/// let search = Search::new(&position);
/// let certifier = Certifier::new(&search)?;
/// let file: Vec<u8> = certifier.certify(&search.run()?)?;
/// assert!(file.starts_with(b"jottle certificate"));
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Certifier<'a> {
    search: Search<'a>,
    time_limit: Option<Duration>,
    on_progress: &'a (dyn Fn(usize) + Sync),
}

/// Why there is no certificate.
enum Setback {
    Failed(Failure),
    TooLarge,
}

impl From<Failure> for Setback {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl<'a> Certifier<'a> {
    /// Prepares to certify the first row of `search`. With a shard, that is the best of the shard's
    /// guesses. If a bound dismisses every guess, the certificate says that they all cost more. The
    /// search's interrupt stops this work too.
    ///
    /// # Errors
    /// If the search has a beam, weights or an opening, minimizes losses, is of a game
    /// that the checker does not know, or is too large for the checker.
    pub fn new(search: &Search<'a>) -> Result<Self> {
        let game = search.position.puzzle().game();
        let is_unlisted = |clue: &Clue| !search.position.puzzle().is_listed(clue.guess);
        let unoffered = [
            (file::game_number(game).is_none(), game.rule().phrases.title),
            (search.position.puzzle().symbols().len() > MOST_LETTERS, "over 64 different letters"),
            (search.beam.is_some(), "a beam, which proves nothing"),
            (search.position.puzzle().has_weights(), "weights"),
            (search.objective == Objective::Losses, "the fewest losses"),
            (search.follow_up != FollowUp::Free, "an opening or a pair"),
            (search.position.clues().iter().any(is_unlisted), "a clue outside the guess list"),
        ];
        if let Some((_, what)) = unoffered.into_iter().find(|&(is_asked, _)| is_asked) {
            return Err(Error::bad_input(format!("there are no certificates for {what}")));
        }
        let certifier = Self { search: search.clone(), time_limit: None, on_progress: &|_| {} };
        if search.position.candidate_count() > MOST_CANDIDATES
            || !certifier.fits(&ClaimSet::default())
        {
            return Err(too_large());
        }
        Ok(certifier)
    }

    /// Gives up after `limit`. The search's own limit does not count.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Calls `handler` now and then with the number of claims so far.
    pub fn on_progress(self, handler: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { on_progress: handler, ..self }
    }

    /// The contents of the file, which are the same at any thread count. `solution` must be that of
    /// the search.
    ///
    /// # Errors
    /// If the search did not settle its guesses, the work is stopped, or the certificate
    /// would be too large for the checker.
    pub fn certify(&self, solution: &Solution) -> Result<Vec<u8>> {
        if !matches!(solution.reason, None | Some(Reason::Shard | Reason::Bound)) {
            let kind = match solution.reason {
                Some(Reason::TimeLimit) => ErrorKind::OutOfTime,
                _ => ErrorKind::BadInput,
            };
            return Err(Error::new(kind, "the result is not proven"));
        }
        let limits = Limits::new(self.search.interrupt, self.time_limit, None);
        let finding = match solution.rows.first() {
            Some(row) if row.status == Status::Exact => {
                Finding::Best(self.tree_of(row, limits)?.into())
            }
            // A bound that the format cannot hold is above any total, so whatever passes it is lost.
            Some(&Row { total: Some(bound), .. }) if bound + 1 < u32::MAX.into() => {
                Finding::AtLeast(bound as u32 + 1)
            }
            _ => Finding::Lost,
        };
        let statement = Statement {
            position: self.search.position,
            named: &self.named()?,
            is_shortest: self.search.objective == Objective::Worst,
            finding: &finding,
        };

        let budget = MemoryBudget::new(self.search.position, rayon::current_num_threads(), false)?;
        let outcome = rayon::scope(|_| with_stack_room(|| self.write(&statement, budget, limits)));
        outcome.map_err(|setback| match setback {
            Setback::TooLarge => too_large(),
            Setback::Failed(Failure::Untrue) => untrue(),
            Setback::Failed(Failure::Stopped) => stopped(limits),
        })
    }

    /// The first guesses that were searched, in order, or none if all were.
    fn named(&self) -> Result<Vec<WordId>> {
        let Search { position, ref guesses, shard, .. } = self.search;
        if guesses.is_none() && shard == Shard::WHOLE {
            return Ok(Vec::new());
        }
        let is_searched = |&(place, guess): &(usize, WordId)| {
            shard.holding(place) == shard && guesses.as_ref().is_none_or(|own| own.contains(&guess))
        };
        let searched = position.legal_guesses().enumerate().filter(is_searched);
        let named: Vec<_> = searched.map(|(_, guess)| guess).collect();
        if named.is_empty() {
            return Err(Error::bad_input(format!("shard {shard} has no guesses to certify")));
        }
        Ok(named)
    }

    /// The strategy of a row. The solution's own tree may open with another guess that ties.
    fn tree_of(&self, row: &Row, limits: Limits) -> Result<DecisionTree> {
        let search = Search {
            time_limit: self.time_limit,
            interrupt: self.search.interrupt,
            ..Search::new(self.search.position).minimize(self.search.objective)
        };
        let alone = search.guesses([row.guess]).with_tree().run()?;
        if alone.proven && alone.rows[0] != *row {
            return Err(untrue());
        }
        alone.tree.filter(|_| alone.proven).ok_or_else(|| stopped(limits))
    }

    fn write(
        &self,
        statement: &Statement,
        budget: MemoryBudget,
        limits: Limits,
    ) -> Result<Vec<u8>, Setback> {
        let mut setup = Setup::new(self.search.scope(), budget, limits).ok_or(Failure::Stopped)?;
        // The checker tells positions apart by their hints, also where those make no difference.
        setup.submatrix.only_candidates = false;
        let worker = &mut Worker::new(&setup.engine, limits);
        let go_on = |claim_set: &ClaimSet| {
            (self.on_progress)(claim_set.claims.len());
            if self.fits(claim_set) { Ok(()) } else { Err(Setback::TooLarge) }
        };

        let ledger = setup.ledger();
        let whole = setup.node(ledger.last_cap, None);
        // A wasted guess needs no claim, unless it is named.
        let merits = |lane: &u32| whole.guess(*lane).merit_on_submatrix();
        let is_needed =
            |lane: &u32| !statement.named.is_empty() || merits(lane) >= Some(whole.useful_merit());
        let lanes: Vec<_> = ledger
            .entries()
            .iter()
            .map(|entry| setup.lane(entry.guess))
            .filter(is_needed)
            .collect();

        let mut claim_set = ClaimSet::default();
        let goals = goals(statement)
            .into_iter()
            .map(|(left, at_least)| (left, claim_set.add_goal(whole.size(), at_least)));
        for (left, number) in goals.collect::<Vec<_>>() {
            let place = ClaimPosition { rows: whole.rows.to_vec(), played: Vec::new(), left };
            let node =
                setup.node(left.map_or(ledger.last_cap, GuessesLeft).min(ledger.last_cap), None);
            prover::dismiss_openers(
                worker,
                &mut claim_set,
                (number, &place),
                &node,
                &lanes,
                go_on,
            )?;
        }
        prover::justify_all(worker, &mut claim_set, &whole, go_on)?;
        Ok(file::write(statement, &claim_set, whole.cost))
    }

    /// Whether the checker has the memory for the puzzle and these claims.
    fn fits(&self, claim_set: &ClaimSet) -> bool {
        let position = self.search.position;
        let puzzle = position.puzzle();
        let for_puzzle =
            (2 * position.candidate_count() as u64 + 200) * puzzle.guesses().len() as u64;
        // About the most hints that a position has: hard mode's, or one for each turn.
        let hints = 2 * puzzle.word_length() + position.clues().len();
        let hints = if puzzle.mode().limits_guesses() { hints as u64 } else { 0 };
        let for_claims = (200 + 12 * hints) * claim_set.claims.len() as u64 + 2 * claim_set.members;
        for_puzzle + for_claims <= MOST_BYTES_TO_CHECK && claim_set.cores.len() <= MOST_CORES
    }
}

/// The guesses left and the bound of each claim that makes up the statement.
fn goals(statement: &Statement) -> Vec<(Option<u32>, Total)> {
    let left = statement.position.guesses_left();
    match statement.finding {
        Finding::Best(tree) if statement.is_shortest => {
            vec![
                (Some(tree.worst()), tree.total().into()),
                (Some(tree.worst() - 1), Total::IMPOSSIBLE),
            ]
        }
        Finding::Best(tree) => vec![(left, tree.total().into())],
        &Finding::AtLeast(total) => vec![(left, u64::from(total).into())],
        Finding::Lost => vec![(left, Total::IMPOSSIBLE)],
    }
}

fn untrue() -> Error {
    Error::bad_input("the result is false; is its journal damaged?")
}

fn stopped(limits: Limits) -> Error {
    match limits.reason() {
        Reason::Interrupted => Error::interrupted(),
        _ => Error::out_of_time("the time ran out"),
    }
}

fn too_large() -> Error {
    Error::new(ErrorKind::TooLarge, "the certificate would be too large for the checker")
}
