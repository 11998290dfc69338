//! Setting a search up: its first submatrix, its engine, and its first guesses in order of promise.

use bitvec::prelude::BitVec;
use fnv::FnvHashMap;
use rayon::prelude::*;

use super::ledger::{Ledger, LedgerEntry};
use crate::kernels::{Shape, Stop};
use crate::search::kept::Kept;
use crate::search::limits::Limits;
use crate::search::model::{
    AnswerRows, Beam, Cost, CostKind, Families, GuessesLeft, Merit, Node, PartSizes, Partitioner,
    Size, SizeBounds, Submatrix, Total,
};
use crate::search::prune::{orbits, sizes};
use crate::search::scope::{FollowUp, Objective, Scope};
use crate::search::tuning;
use crate::search::worker::Engine;
use crate::{Position, Result, Ties, WordId, parallel, sort};

/// A legal first guess.
#[derive(Clone, Copy)]
struct Opener {
    guess: WordId,
    /// Its place among the legal guesses, in alphabetical order.
    place: usize,
    is_candidate: bool,
    merit: Merit,
    parts: PartSizes,
}

/// All that is fixed for the length of a search.
pub struct Setup<'p> {
    pub engine: Engine<'p>,
    /// The candidates, and every legal guess.
    pub submatrix: Submatrix<'p>,
    /// Whether the candidates are so alike, or so few, that many guesses tell nothing new.
    pub has_needless_guesses: bool,
    /// The guesses to search, most promising first.
    openers: Vec<Opener>,
    /// The orbit of each of those, if the position has any symmetry.
    orbits: Option<Vec<u128>>,
    /// The guesses that are left to other shards.
    elsewhere: Vec<Opener>,
    /// The lane of each word, if it is legal.
    lanes: Vec<Option<u32>>,
    pub follow_up: FollowUp,
    ties: Ties,
    first_cap: GuessesLeft,
    last_cap: GuessesLeft,
}

impl<'p> Setup<'p> {
    /// Sets a search up. It returns `None` if the `limits` stop it first.
    pub fn new(scope: Scope<'_, 'p>, budget: MemoryBudget, limits: Limits) -> Option<Self> {
        let (first_cap, last_cap) = caps(&scope);
        let Scope { position, objective, guesses, follow_up, shard, ties, .. } = scope;
        let puzzle = position.puzzle();
        let stop = &|| limits.check_time().is_err();
        let answers = heaviest_first(position, objective.kind());
        let (cost, mut legal) = rate(position, &answers, stop)?;

        sort::by_numbers(&mut legal, |opener| ((!opener.merit.0).into(), opener.parts.estimate));
        Submatrix::arrange(puzzle, &answers.words, &mut legal, |opener| opener.guess);
        let merits: Vec<_> = legal.iter().map(|opener| opener.merit).collect();
        let words = legal.iter().map(|opener| opener.guess).collect();
        let mut submatrix = Submatrix::first(
            puzzle,
            answers,
            words,
            &merits,
            budget.is_stored,
            budget.cores,
            stop,
        )?;
        let mut lanes = vec![None; puzzle.guesses().len()];
        legal.iter().zip(0..).for_each(|(opener, lane)| lanes[opener.guess.index()] = Some(lane));

        let mut is_wanted = <BitVec>::repeat(guesses.is_none(), puzzle.guesses().len());
        guesses.into_iter().flatten().for_each(|guess| is_wanted.set(guess.index(), true));
        legal.retain(|opener| is_wanted[opener.guess.index()]);
        if !cost.is_plain() {
            rate_again(&Node::whole(&submatrix, &cost, last_cap, None), &lanes, &mut legal, stop)?;
        }
        let (mut openers, elsewhere): (Vec<_>, Vec<_>) =
            legal.into_iter().partition(|opener| shard.holding(opener.place) == shard);
        sort::by_numbers(&mut openers, |opener| {
            let tie_rank = puzzle.rank_by(ties, opener.guess);
            (opener.parts.estimate, u64::from(!opener.is_candidate) << 32 | u64::from(tie_rank))
        });
        if openers.len() > tuning::FEW_OPENERS || follow_up == FollowUp::AnyWord {
            submatrix.renumber(stop);
        }

        let families =
            Families::new(puzzle, &submatrix.answers, tuning::least_in_family(puzzle.mode()));
        let engine =
            Engine::new(puzzle, cost, families, budget.threads, budget.submatrices, budget.tables);
        // The words that must follow a first guess would not be relabelled along with it.
        let whole = Node::whole(&submatrix, &engine.cost, last_cap, None);
        let symmetry = orbits::symmetry_of(&engine, &whole)
            .filter(|own| !own.is_trivial() && follow_up == FollowUp::Free);
        let orbits = symmetry.map(|symmetry| {
            openers.par_iter().map(|opener| symmetry.orbit(puzzle.letters(opener.guess))).collect()
        });
        let size = Size::of(&submatrix.answers);
        // An opening keeps the whole submatrix, since its later words must have lanes there.
        let has_needless_guesses = size >= sizes::LEAST_UNSETTLED
            && (!position.clues().is_empty() || size <= tuning::MOST_NARROWED_AT_START)
            && follow_up == FollowUp::Free;
        Some(Self {
            engine,
            submatrix,
            has_needless_guesses,
            openers,
            orbits,
            elsewhere,
            lanes,
            follow_up,
            ties,
            first_cap,
            last_cap,
        })
    }

    /// A ledger of what the sizes of their parts say about the guesses to search, in their order.
    pub fn ledger(&self) -> Ledger {
        let mut ledger = Ledger::new(self.first_cap, self.last_cap);
        for &Opener { guess, is_candidate, parts, .. } in &self.openers {
            let guesses_needed = sizes::guesses_needed(&self.engine.cost, parts);
            ledger.add(guess, is_candidate, guesses_needed, parts.at_least);
        }
        ledger.order_ties(|guess| self.tie_rank(guess));
        ledger
    }

    /// Groups some `indices` of the ledger's entries by the orbits of their guesses. The groups are in
    /// the order of their first members.
    pub fn by_orbit(&self, indices: Vec<usize>) -> Groups {
        let Some(orbits) = &self.orbits else { return Groups::singles(indices) };
        let (mut places, mut groups) = (FnvHashMap::default(), Vec::<Vec<_>>::new());
        for index in indices {
            let place = *places.entry(orbits[index]).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(index);
        }
        Groups { indices: groups.concat(), sizes: groups.iter().map(Vec::len).collect() }
    }

    /// A guess's place in the search's order of ties.
    pub fn tie_rank(&self, guess: WordId) -> u32 {
        self.submatrix.puzzle.rank_by(self.ties, guess)
    }

    /// The first position, under a cap.
    pub fn node(&self, cap: GuessesLeft, beam: Option<Beam>) -> Node<'_> {
        Node::whole(&self.submatrix, &self.engine.cost, cap, beam)
    }

    /// The lane of a legal guess.
    pub fn lane(&self, guess: WordId) -> u32 {
        self.lanes[guess.index()].expect("a first guess is legal")
    }

    /// The lanes of the words that follow an entry's guess, up to the first that is illegal. A word
    /// that is illegal now can never become legal.
    pub fn lanes_after(&self, entry: &LedgerEntry) -> Vec<u32> {
        let lane = |word: &WordId| self.lanes[word.index()];
        match &self.follow_up {
            FollowUp::Words(words) => {
                // In strict mode a word cannot be played twice, since it does not fit its own
                // reply. A submatrix does not check that, as no search would choose to repeat a
                // word.
                let needs_fit = self.submatrix.puzzle.mode().needs_fit();
                let is_repeat =
                    |at: usize| words[at] == entry.guess || words[..at].contains(&words[at]);
                let end = (0..words.len()).find(|&at| needs_fit && is_repeat(at));
                words[..end.unwrap_or(words.len())].iter().map_while(lane).collect()
            }
            FollowUp::Free | FollowUp::AnyWord => entry.second().iter().filter_map(lane).collect(),
        }
    }

    /// If some guesses are left to other shards, a lower bound on their totals.
    pub fn elsewhere(&self) -> Option<Total> {
        let lower_bound =
            |opener: &Opener| sizes::of_guess(&self.engine.cost, opener.parts, self.last_cap);
        self.elsewhere.iter().map(lower_bound).min()
    }
}

/// Indices of the ledger's entries, in groups. There may be a group for each guess, so they share one list.
pub struct Groups {
    indices: Vec<usize>,
    sizes: Vec<usize>,
}

impl Groups {
    pub fn singles(indices: Vec<usize>) -> Self {
        Self { sizes: vec![1; indices.len()], indices }
    }

    pub fn each(&self) -> Vec<&[usize]> {
        let mut rest = &self.indices[..];
        self.sizes.iter().filter_map(|&size| rest.split_off(..size)).collect()
    }
}

/// The lowest and the highest cap to search under.
fn caps(scope: &Scope) -> (GuessesLeft, GuessesLeft) {
    let given = match &scope.follow_up {
        FollowUp::Free => 1,
        FollowUp::Words(words) => 1 + words.len(),
        FollowUp::AnyWord => 2,
    };
    // Even if the given words are all wasted, a guess for each candidate is enough after them.
    let enough = (scope.position.candidate_count() + given) as u32;
    let last = GuessesLeft(scope.guesses_left.map_or(enough, |left| left.min(enough)));
    (if scope.objective == Objective::Worst { last.min(GuessesLeft(1)) } else { last }, last)
}

fn heaviest_first(position: &Position, kind: CostKind) -> AnswerRows {
    let puzzle = position.puzzle();
    let mut words: Vec<_> = position.candidates().collect();
    sort::by_numbers(&mut words, |&word| ((!puzzle.weight(word)).into(), 0));
    let weights = puzzle.weights_of(words.iter().copied());
    AnswerRows { words, weights, kind }
}

/// Rates `openers` by the arithmetic of `node`, where that is not just a count of guesses.
fn rate_again(
    node: &Node,
    lanes: &[Option<u32>],
    openers: &mut [Opener],
    stop: Stop,
) -> Option<()> {
    parallel::for_each(openers.chunks_mut(256), 1, |batch| {
        let mut partitioner = Partitioner::new(node.submatrix.puzzle.shape().win);
        for opener in batch.iter_mut().take_while(|_| !stop()) {
            let lane = lanes[opener.guess.index()].expect("a first guess is legal");
            opener.parts = partitioner.rate(node, node.guess(lane));
        }
    });
    (!stop()).then_some(())
}

/// The position's arithmetic, and each legal guess with what the sizes of its parts say if each
/// answer counts once.
fn rate(position: &Position, answers: &AnswerRows, stop: Stop) -> Option<(Cost, Vec<Opener>)> {
    // The arithmetic needs the most replies that any guess gets, so the sizes are kept for now.
    let splits =
        position.map_splits_until(None, stop, |guess, sizes| (guess, SizeCounts::new(sizes)))?;
    let branches =
        |(guess, sizes): &(_, SizeCounts)| sizes.parts - u32::from(position.is_candidate(*guess));
    let sizes =
        SizeBounds::new(answers.words.len(), splits.iter().map(branches).max().unwrap_or(1));
    let cost = Cost { kind: answers.kind, is_weighted: answers.weights.is_some(), sizes };

    let openers = splits.into_iter().enumerate().map(|(place, (guess, sizes))| {
        let is_candidate = position.is_candidate(guess);
        let merit = Merit(sizes.parts + u32::from(is_candidate));
        let parts = cost.of_counted_parts(sizes.counted(), is_candidate);
        Opener { guess, place, is_candidate, merit, parts }
    });
    let openers = openers.collect();
    Some((cost, openers))
}

/// The sizes of a guess's parts. Most are small, and are only counted, so that the sizes of all
/// guesses together take less memory than the submatrix that comes after them.
struct SizeCounts {
    parts: u32,
    small: [u32; SMALL],
    large: Vec<u32>,
}

const SMALL: usize = 16;

impl SizeCounts {
    fn new(sizes: &[u32]) -> Self {
        // The last counter takes the large sizes, so that the loop has no branch.
        let mut counts = [0; SMALL + 1];
        sizes.iter().for_each(|&size| counts[SMALL.min(size as usize)] += 1);
        // On a small position most guesses have no large part, and so need no memory for one.
        let mut large = Vec::new();
        if counts[SMALL] > 0 {
            large = vec![0; counts[SMALL] as usize + 1];
            let mut found = 0;
            for &size in sizes {
                large[found] = size;
                found += usize::from(size as usize >= SMALL);
            }
            large.pop();
        }
        let parts = sizes.len() as u32 - std::mem::take(&mut counts[0]);
        Self { parts, small: std::array::from_fn(|size| counts[size]), large }
    }

    /// Each size, with how many parts have it.
    fn counted(&self) -> impl Iterator<Item = (u32, u32)> {
        let small = (0..).zip(self.small).filter(|&(_, count)| count > 0);
        small.chain(self.large.iter().map(|&size| (size, 1)))
    }
}

/// How the memory ceiling is divided, in bytes. With less of any share, a search is slower and finds
/// the same.
pub struct MemoryBudget {
    pub threads: usize,
    /// Whether there is room for the cells of the first submatrix.
    pub is_stored: bool,
    /// The first submatrix's cache of cores.
    pub cores: u64,
    /// All the other submatrices with their cores, and the caches of supersets.
    pub submatrices: u64,
    pub tables: u64,
}

/// Past this many pairs of a candidate and a guess, a search that has to score them again and again
/// would get nowhere, and is refused unless their replies fit the memory.
const MOST_UNSTORED_PAIRS: u64 = 10_000_000_000;

impl MemoryBudget {
    /// A search that `has_siblings` may run beside others, on sets that have no candidate in
    /// common. Each then takes memory in proportion to its candidates.
    pub fn new(position: &Position, threads: usize, has_siblings: bool) -> Result<Self> {
        let puzzle = position.puzzle();
        let lanes = position.legal_guesses().count();
        let shape = Shape { rows: position.candidate_count(), lanes, ..puzzle.shape() };
        let is_stored = Submatrix::bytes(puzzle, shape) + puzzle.loaded_bytes() <= puzzle.memory()
            || shape.rows as u64 * lanes as u64 > MOST_UNSTORED_PAIRS
            || puzzle.has_own_rule();
        let first = if is_stored {
            Submatrix::bytes(puzzle, shape)
        } else {
            Submatrix::bytes_besides_cells(puzzle, shape)
        };
        puzzle.check_memory(
            "searching the feedback matrix",
            shape,
            first + puzzle.loaded_bytes(),
        )?;

        let mut own = (puzzle.memory() - puzzle.loaded_bytes()).saturating_sub(Kept::bytes(puzzle));
        if has_siblings {
            own = own / puzzle.shape().rows as u64 * shape.rows as u64;
        }
        let spare = own.saturating_sub(first);
        let cores = (2 * shape.bytes()).min(spare / 16);
        // Enough for the supersets at the start, one submatrix as large as the first, and a few smaller
        // ones on each thread.
        let submatrices = (Submatrix::bytes(puzzle, shape) * (8 + 3 * threads as u64))
            .max(16 << 20)
            .min(spare / 2);
        Ok(Self { threads, is_stored, cores, submatrices, tables: spare - cores - submatrices })
    }
}
