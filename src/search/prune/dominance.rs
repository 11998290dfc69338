//! Dropping the guesses that another guess makes needless.
//!
//! In normal mode, splitting a set further never raises its total, since a strategy for a set
//! also serves for each subset. So a guess that cannot win is needless if a kept guess tells
//! apart all that it tells apart, at a node and everywhere below it.
//!
//! In the other modes a guess also changes what may be played later. In hard mode the kept guess
//! must therefore reveal the same hints, and in strict mode only the wasted guesses are dropped.

use std::collections::HashMap;
use std::iter::successors;

use fnv::FnvHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::sizes;
use super::trace::{self, PruningRule};
use crate::kernels::{BLOCK, uncovered};
use crate::search::model::{
    GuessQuestions, Key, KeyHasher, KeyTerm, Node, QuestionIndex, Size, Submatrix,
};
use crate::search::tuning;
use crate::search::worker::Worker;
use crate::{Mode, bits, sort};

/// As [`submatrix_for`], if trying this many `guesses` there would save more than the submatrix
/// costs, which is in proportion to the legal guesses.
pub fn submatrix_if_it_pays<'a, 'e: 'a>(
    worker: &Worker<'e>,
    node: &Node<'a>,
    guesses: usize,
) -> Option<Submatrix<'a>> {
    let saving = guesses * tuning::worth_a_submatrix(node);
    if saving >= bits::count(node.legal) { submatrix_for(worker, node) } else { None }
}

/// A submatrix for `node` and all below it, with only the legal guesses that are not needless.
/// There is none if the memory for submatrices is taken, or the search is about to stop. The search
/// then goes on in the submatrix that it has.
pub fn submatrix_for<'a, 'e: 'a>(worker: &Worker<'e>, node: &Node<'a>) -> Option<Submatrix<'a>> {
    let engine = worker.engine;
    let reservation = node.reserve_submatrix(&engine.submatrix_memory)?;
    let mut kept = match engine.puzzle.mode() {
        _ if !engine.puzzle.reports_each_letter() => by_merit(worker, node),
        Mode::Normal => drop_dominated(engine.questions(), node),
        Mode::Hard => drop_dominated_with_same_hints(engine.questions(), node),
        Mode::Strict => by_merit(worker, node),
    };
    worker.check_time().ok()?;
    let candidates: Vec<_> = node.candidates().collect();
    Submatrix::arrange(engine.puzzle, &candidates, &mut kept, |&lane| node.guess(lane).word());
    Some(node.submatrix.narrowed(node.rows, &kept, reservation))
}

/// The lanes that are not wasted, the highest merit first. In normal mode, those that partition the
/// candidates alike count once.
fn by_merit(worker: &Worker, node: &Node) -> Vec<u32> {
    let guesses = node.guesses_by_merit(node.useful_merit());
    let lanes = guesses.into_iter().map(|rated| rated.lane).collect();
    if node.submatrix.puzzle.mode().limits_guesses() {
        lanes
    } else {
        drop_alike(worker, node, lanes)
    }
}

/// Drops each guess whose live questions are all asked by a guess that is kept. This is sound where
/// a reply answers each question separately, as in Wordle.
fn drop_dominated(questions: &GuessQuestions, node: &Node) -> Vec<u32> {
    let classes = QuestionClasses::new(node);
    let lanes = classes.strongest_first(questions, node);
    let candidates = node.candidate_lanes();
    let guess = |&lane: &u32| {
        let asked = questions.of(node.guess(lane).word());
        (asked, bits::has(&candidates, lane as usize))
    };
    let kept =
        uncovered(node.submatrix.puzzle.level(), &classes.of_question, lanes.iter().map(guess));
    trace::note(PruningRule::Dominated, kept.len() < lanes.len());
    kept.into_iter().map(|index| lanes[index]).collect()
}

/// As [`drop_dominated`] in hard mode, where the two guesses must also reveal the same hints.
///
/// On the 19 words of ?ILLS, `thumb` splits off all that `bothy` does, and neither reveals the i, an
/// l or the s. Its m could become a hint too, but only if the answer is mills, which is then found
/// whatever the hints are. So a question *binds* only if it is true of at least three candidates,
/// since fewer are best guessed in turn. Two guesses that ask the same binding questions are legal in
/// the same positions, and leave the same guesses legal.
fn drop_dominated_with_same_hints(questions: &GuessQuestions, node: &Node) -> Vec<u32> {
    let classes = QuestionClasses::new(node);
    // A question that binds adds to a guess's key, and one that does not to its bit set of classes.
    // If there are too many classes for that, the rest count as binding, which only drops less.
    let mut bit_of_class = FnvHashMap::default();
    let mut terms = Vec::with_capacity(classes.of_question.len());
    for (number, (&class, &yeses)) in classes.of_question.iter().zip(&classes.yeses).enumerate() {
        let binds = (KeyTerm::Question(number).into(), 0);
        terms.push(if Size(yeses) >= sizes::LEAST_UNSETTLED {
            binds
        } else if class == DEAD {
            (Key::default(), 0)
        } else {
            let next = bit_of_class.len() as u32;
            let bit = 1_u128.checked_shl(*bit_of_class.entry(class).or_insert(next));
            bit.map_or(binds, |bit| (Key::default(), bit))
        });
    }

    let candidates = node.candidate_lanes();
    let mut lanes = classes.strongest_first(questions, node);
    let before = lanes.len();
    // The kept guesses that have one key form a linked list, the latest first.
    let mut latest = HashMap::with_capacity_and_hasher(lanes.len(), KeyHasher::default());
    let mut kept: Vec<(u128, Option<u32>)> = Vec::with_capacity(lanes.len());
    lanes.retain(|&lane| {
        let asked = questions.of(node.guess(lane).word()).iter();
        let (key, own) = asked
            .map(|&number| terms[usize::from(number)])
            .fold((Key::default(), 0), |(key, bits), (term, bit)| (key + term, bits | bit));
        let head: &mut Option<u32> = latest.entry(key).or_default();
        let mut alike = successors(*head, |&index| kept[index as usize].1);
        let is_kept = bits::has(&candidates, lane as usize)
            || alike.all(|index| own & !kept[index as usize].0 != 0);
        if is_kept {
            kept.push((own, head.replace(kept.len() as u32)));
        }
        is_kept
    });
    trace::note(PruningRule::SameHints, lanes.len() < before);
    lanes
}

/// The class of the questions that all the candidates answer alike. Any other question is *live*.
const DEAD: u16 = 0;

/// The questions that divide a node's candidates in the same way form a class. Each field has an
/// item for each question.
struct QuestionClasses {
    of_question: Vec<u16>,
    /// How many candidates say yes.
    yeses: Vec<u32>,
}

impl QuestionClasses {
    fn new(node: &Node) -> Self {
        let everyone = bits::first(node.rows.len());
        let index = QuestionIndex::new(node.submatrix.puzzle, node.candidates());
        let yeses = index.all().map(|yes| bits::count(yes) as u32).collect();

        // A question and its opposite divide alike, so each is known by its side that lacks the first
        // candidate.
        let mut sides: Vec<_> = index.all().flatten().copied().collect();
        for side in sides.chunks_mut(everyone.len()).filter(|side| bits::has(side, 0)) {
            side.iter_mut().zip(&everyone).for_each(|(side, everyone)| *side ^= everyone);
        }
        let nobody = vec![0; everyone.len()];
        let mut classes = FnvHashMap::from_iter([(&nobody[..], DEAD)]);
        let class = |side| {
            let next = classes.len() as u16;
            *classes.entry(side).or_insert(next)
        };
        Self { of_question: sides.chunks(everyone.len()).map(class).collect(), yeses }
    }

    /// The legal lanes that are not wasted, ordered by the sum of what their questions tell. That
    /// puts a guess after those that could make it needless.
    fn strongest_first(&self, questions: &GuessQuestions, node: &Node) -> Vec<u32> {
        let size = node.rows.len() as f32;
        let tells = |&yeses: &u32| {
            let share = yeses as f32 / size;
            (48.0 * (share * (1.0 - share)).sqrt()).ceil() as u32
        };
        let tells: Vec<_> = self.yeses.iter().map(tells).collect();
        let mut rated = Vec::with_capacity(bits::count(node.legal));
        bits::all_ones(node.legal).for_each(|lane| {
            let asked = questions.of(node.guess(lane as u32).word());
            let strength: u32 = asked.iter().map(|&number| tells[usize::from(number)]).sum();
            rated.push((lane as u32, strength));
        });
        let rated = sort::by_falling_count(&rated, |&(_, strength)| strength);
        let useful = rated.partition_point(|&(_, strength)| strength > 0);
        rated[..useful].iter().map(|&(lane, _)| lane).collect()
    }
}

/// Drops each guess that partitions the candidates just as a kept guess does. This is sound in any
/// game. It is all that can be done where a reply adds the answers to the questions up, as in
/// Jotto, since asking more can then merge parts.
fn drop_alike(worker: &Worker, node: &Node, mut guesses: Vec<u32>) -> Vec<u32> {
    let mut partitions = Vec::with_capacity(guesses.len());
    let mut replies = Vec::new();
    let mut names = vec![0; node.submatrix.grid.shape().win as usize + 1];
    for (index, &lane) in guesses.iter().enumerate() {
        if index % BLOCK == 0 && worker.check_time().is_err() {
            return guesses;
        }
        node.guess(lane).read_replies(&mut replies);
        rename_in_order_of_appearance(&mut replies, &mut names);
        // A hash stands for the partition. It is as long as the table's keys, and so as safe.
        partitions.push((xxh3_128(bytemuck::cast_slice(&replies)), index));
    }
    partitions.sort_unstable();
    partitions.dedup_by_key(|&mut (hash, _)| hash);

    let mut kept = node.candidate_lanes();
    partitions.iter().for_each(|&(_, index)| bits::set(&mut kept, guesses[index] as usize));
    trace::note(PruningRule::Alike, bits::count(&kept) < guesses.len());
    guesses.retain(|&lane| bits::has(&kept, lane as usize));
    guesses
}

/// Renumbers replies from 1 up, so that guesses with the same parts get the same list. `names` is a
/// buffer with a place for each reply.
fn rename_in_order_of_appearance(replies: &mut [u32], names: &mut [u32]) {
    names.fill(0);
    let mut named = 0;
    for reply in replies {
        let name = &mut names[*reply as usize];
        named += u32::from(*name == 0);
        *name = if *name == 0 { named } else { *name };
        *reply = *name;
    }
}
