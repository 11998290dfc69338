//! Bounding a part's merit by that of a larger set, which many guesses have in common.
//!
//! No guess has a higher merit on a set than on a superset. A part of a Wordle guess is defined by
//! one fact for each tile, so leaving out the facts that say least gives a superset:
//!
//! ```text
//! crank=BGBBG     k last                       113 answers
//!                 k last, r second              29
//!                 k last, r second, no a        17
//! ```
//!
//! Every guess with a k last and an r second leads to that same set of 29, which is therefore
//! scanned only once. Its highest merit then dismisses most poor guesses without a scan of their
//! own, and its peaks let the scan of a smaller set skip most blocks.
//!
//! Each node that has many guesses to try keeps the supersets within its own candidates. The table
//! hears of their highest merits, so a node that meets the same set need not scan it: after `tares`
//! and after `tales`, say, the words that have none of those six letters.
//!
//! Where clues rule guesses out, a superset is scanned with the guesses that its own facts allow.
//! The part has those facts and more, so its legal guesses are among them.

use std::borrow::Cow;

use super::order::Shortlist;
use super::trace::{self, PruningRule};
use crate::kernels::{LargeParts, MeritProfile, Shape};
use crate::search::limits::Stopped;
use crate::search::model::{
    Beta, Bounds, Cutoff, FactSet, Facts, GuessesLeft, Merit, MeritBound, Node, Part, Partition,
    Reservation, RunningSum, SetStats, Size, SupersetCache, Weight,
};
use crate::search::tuning;
use crate::search::worker::Worker;
use crate::{WordId, bits};

/// A cache for the supersets of a node, if they are likely to help. They are where many `guesses`
/// will ask for the same ones. It comes with the memory that is reserved for it.
pub fn cache_if_it_pays<'e>(
    worker: &Worker<'e>,
    node: &Node,
    guesses: usize,
) -> Option<(SupersetCache, Reservation<'e>)> {
    let submatrix = node.submatrix;
    let is_of_use = tuning::has_supersets(node.size(), guesses, submatrix.puzzle.word_length())
        && submatrix.puzzle.reports_each_letter()
        && !submatrix.only_candidates
        && node.beam.is_none()
        && node.left >= GuessesLeft(3)
        && node.cost.uses_merit(node.left.after_guess());
    if !is_of_use {
        return None;
    }
    let shape = Shape { rows: node.rows.len(), ..submatrix.grid.shape() };
    let pool = &worker.engine.submatrix_memory;
    let bytes = tuning::superset_bytes(shape).min(pool.free() / 2);
    let reservation = pool.reserve(bytes)?;
    let facts = Facts::new(submatrix.puzzle, node.candidates());
    let buckets = tuning::superset_buckets(node.size(), guesses);
    Some((SupersetCache::new(facts, buckets, node.legal.len(), bytes), reservation))
}

/// Drops the guesses of a `list` whose large parts, bounded by wide supersets, put them at `beta` or
/// over. Bit sets give those parts in a fraction of the time that a partition takes.
pub fn sift(
    worker: &mut Worker,
    node: &Node,
    list: &mut Shortlist,
    beta: Beta,
) -> Result<(), Stopped> {
    let Node { cost, submatrix, rows, left, .. } = *node;
    // The list's bounds must be those by merit, to which the rise of each part can be added.
    let is_of_use = cost.is_plain() && !node.has_few_replies() && beta != Beta::NONE;
    let Some(cache) = node.supersets.filter(|_| is_of_use) else { return Ok(()) };
    let least = tuning::least_bounded_widely().0;
    let mut large_parts = LargeParts::new(submatrix.puzzle.level(), rows.len(), least);
    let questions = worker.engine.questions();
    let facts = *tuning::facts_of_wide_supersets(node.size()).start();
    let mut live = Vec::new();
    for guess in &mut list.guesses {
        worker.count_work(least)?;
        let word = node.guess(guess.lane).word();
        live.clear();
        let if_live = |&number: &u16| cache.facts.candidates.if_live(number.into(), rows.len());
        live.extend(questions.of(word).iter().filter_map(if_live));
        large_parts.run(&live, &mut |size, first| {
            let stats = SetStats { size: Size(size), weight: Weight(size) };
            let member = submatrix.answers[rows[first] as usize];
            if let Some(superset) = find(worker, node, [word, member], stats.size, facts) {
                // The guess's bound by merit has counted the part as if it had a perfect merit.
                let bound = |merit| cost.by_merit(stats, left.after_guess(), merit);
                let perfect = cost.perfect_merit(stats);
                let rise = bound(perfect.min(Merit(superset.found()))) - bound(perfect);
                guess.at_least = guess.at_least + rise;
            }
            beta.wants(guess.at_least)
        });
    }
    let before = list.guesses.len();
    list.drop_unwanted(beta);
    trace::note(PruningRule::LargeParts, list.guesses.len() < before);
    Ok(())
}

/// Raises the bounds of a guess's largest `parts` by the wide supersets that many guesses share. The
/// parts take turns, since the widest supersets cost least.
#[inline]
pub fn raise_by_wide(
    worker: &mut Worker,
    partition: Partition,
    parts: &mut [Part],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    if partition.node.supersets.is_none() || sum.beta == Beta::NONE {
        return Ok(());
    }
    for facts in tuning::facts_of_wide_supersets(partition.node.size()) {
        for part in parts.iter_mut().take_while(|part| part.size >= tuning::least_bounded_widely())
        {
            raise(worker, partition, part, facts, sum)?;
        }
    }
    Ok(())
}

/// Goes on to the closest supersets of the `parts` that are large enough for a profile, and returns
/// the profile of each one's superset.
#[inline]
pub fn raise_by_close<'a>(
    worker: &mut Worker,
    partition: Partition<'a>,
    parts: &mut [Part],
    sum: &mut RunningSum,
) -> Result<Vec<Option<&'a MeritProfile>>, Cutoff> {
    let is_of_use = partition.node.supersets.is_some() && sum.beta != Beta::NONE;
    let mut profiles = Vec::new();
    for part in parts.iter_mut().take_while(|part| part.size >= tuning::least_profiled()) {
        let is_asked = is_of_use && !part.known.is_exact;
        profiles.push(if is_asked {
            raise(worker, partition, part, usize::MAX, sum)?
        } else {
            None
        });
    }
    Ok(profiles)
}

/// Raises the bound of a part by a superset that has up to so many facts, and returns its profile.
#[inline]
fn raise<'a>(
    worker: &mut Worker,
    partition: Partition<'a>,
    part: &mut Part,
    most_facts: usize,
    sum: &mut RunningSum,
) -> Result<Option<&'a MeritProfile>, Cutoff> {
    let Partition { node, guess, .. } = partition;
    let words = [guess, partition.member(part)];
    let Some(superset) = find(worker, node, words, part.size, most_facts) else { return Ok(None) };
    let merit_bound = MeritBound::at_most(Merit(superset.found()));
    let known = part.known.with_merit_bound(node.cost, part.stats(), partition.left(), merit_bound);
    trace::note(PruningRule::Supersets, known.at_least > part.known.at_least);
    sum.raise(part, known)?;
    Ok(Some(superset))
}

/// The profile of a superset of one part. The part has this `size`, and is known by its guess and
/// one of its members.
#[inline]
fn find<'a>(
    worker: &mut Worker,
    node: &Node<'a>,
    guess_and_member: [WordId; 2],
    size: Size,
    most_facts: usize,
) -> Option<&'a MeritProfile> {
    let (cache, puzzle) = (node.supersets?, node.submatrix.puzzle);
    let [guess, member] = guess_and_member.map(|word| puzzle.letters(word));
    // With a fact for every letter, the superset would be little more than the part itself.
    let facts = cache.facts.shown(guess, member, most_facts.min(puzzle.word_length() - 1));
    closest(worker, node, facts, size)
}

/// The profile of the superset that has these `facts`, if enough parts have asked for it to make its
/// scan worthwhile. Otherwise it is that of a wider one, without the facts that say least.
fn closest<'a>(
    worker: &mut Worker,
    node: &Node<'a>,
    facts: FactSet,
    part: Size,
) -> Option<&'a MeritProfile> {
    let cache = node.supersets.filter(|_| !facts.is_empty())?;
    cache.find(facts).or_else(|| {
        let wider = closest(worker, node, facts.without_commonest(), part);
        let Some(superset) = cache.get(facts) else { return wider };
        let length = node.submatrix.puzzle.word_length();
        let credit = tuning::superset_credit(node.size(), length, Size(superset.size), part);
        cache
            .ask_for_profile(superset, credit, || profile(worker, node, cache, facts, wider))
            .or(wider)
    })
}

/// Finds the highest merit on the superset that has these `facts`, starting from the peaks of a
/// `wider` one.
fn profile(
    worker: &mut Worker,
    node: &Node,
    cache: &SupersetCache,
    facts: FactSet,
    wider: Option<&MeritProfile>,
) -> MeritProfile {
    // Leaving out any one fact gives a wider superset, whose peaks hold here too.
    let mut profile = MeritProfile::new(wider.map_or(node.peaks, MeritProfile::peaks));
    for wider in facts.all_but_one().filter_map(|facts| cache.find(facts)) {
        profile.lower_to(wider);
    }
    let members = cache.facts.members(facts);
    let mut rows = Vec::with_capacity(bits::count(&members));
    bits::all_ones(&members).for_each(|member| rows.push(node.rows[member]));

    // The parts of two first guesses that share most of their letters have many supersets in common.
    let hints = facts.answers().filter(|&(_, is_yes)| is_yes).map(|(question, _)| question);
    let is_shared = !node.fills_submatrix() && !node.cost.is_weighted;
    let table_key = is_shared.then(|| node.table_key_of(&rows, hints)).flatten();
    let recalled =
        table_key.map(|key| (key, worker.recall(key, Bounds::unknown(node.cost, key.stats))));
    if let Some((_, known)) = recalled.filter(|(_, known)| known.merit_bound.is_reached) {
        trace::note(PruningRule::SharedSupersets, true);
        profile.set_highest(known.merit_bound.merit.0);
        return profile;
    }

    let mut lanes = Cow::Borrowed(node.legal);
    for (question, is_yes) in facts.answers() {
        node.submatrix.legality.apply(&mut lanes, question, is_yes);
    }
    // No merit is too low to look for, so the highest that is found is the highest that there is.
    let highest = Merit(profile.tighten(node.submatrix.scan(&rows, &lanes), 0));
    if let Some((key, known)) = recalled {
        worker.remember(key, Bounds { merit_bound: MeritBound::exactly(highest), ..known });
    }
    profile
}
