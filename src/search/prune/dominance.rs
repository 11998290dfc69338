//! Dropping the guesses that another guess makes needless.
//!
//! In normal mode, splitting a set further never raises its total, since a strategy for a set
//! also serves for each subset. So a guess that cannot win is needless if a kept guess tells
//! apart all that it tells apart, at a node and everywhere below it. In the other modes a guess
//! also changes what may be played later, and only the wasted ones are dropped.

use xxhash_rust::xxh3::xxh3_128;

use super::trace::{self, PruningRule};
use crate::kernels::{BLOCK, uncovered};
use crate::search::model::{GuessQuestions, Node, Question, QuestionIndex, RatedGuess, Submatrix};
use crate::search::tuning;
use crate::search::worker::Worker;
use crate::{bits, sort};

/// As [`submatrix_for`], if trying this many `guesses` there would save more than the submatrix
/// costs, which is in proportion to the legal guesses.
pub fn submatrix_if_it_pays<'a, 'e: 'a>(
    worker: &Worker<'e>,
    node: &Node<'a>,
    guesses: usize,
) -> Option<Submatrix<'a>> {
    let saving = guesses * tuning::worth_a_submatrix(node.submatrix.puzzle.mode(), node.size());
    if saving >= bits::count(node.legal) { submatrix_for(worker, node) } else { None }
}

/// A submatrix for `node` and all below it, with only the legal guesses that are not needless.
/// There is none if the memory for submatrices is taken, or the search is about to stop. The search
/// then goes on in the submatrix that it has.
pub fn submatrix_for<'a, 'e: 'a>(worker: &Worker<'e>, node: &Node<'a>) -> Option<Submatrix<'a>> {
    let engine = worker.engine;
    let reservation = node.submatrix.reserve(
        &engine.submatrix_memory,
        node.rows.len(),
        bits::count(node.legal),
    )?;
    // Sorting by falling merit puts a guess after those that could make it needless.
    let guesses = node.guesses_by_merit(node.useful_merit());
    let kept = if engine.puzzle.mode().limits_guesses() {
        guesses
    } else if engine.puzzle.game().rule().reports_each_letter {
        drop_dominated(engine.questions(), node, &guesses)
    } else {
        drop_alike(worker, node, guesses)
    };
    worker.check_time().ok()?;
    Some(node.submatrix.narrowed(node.rows, kept, reservation))
}

/// Drops each guess whose live questions are all asked by a guess that is kept. A question is
/// *live* if some candidates say yes to it and others no. This is sound where a reply answers each
/// question separately, as in Wordle.
fn drop_dominated(
    questions: &GuessQuestions,
    node: &Node,
    guesses: &[RatedGuess],
) -> Vec<RatedGuess> {
    let (classes, class_count) = classes(node);
    let class = |&question: &u16| classes[usize::from(question)];
    let mut asked = Vec::with_capacity(guesses.len() * questions.per_word);
    for rated in guesses {
        let own = questions.of(node.guess(rated.lane).word()).iter().map(class);
        // Every guess needs a list of the same length, so a dead question is replaced by a live one
        // that the guess asks anyway.
        let live = own.clone().max().unwrap_or(DEAD);
        asked.extend(own.map(|class| if class == DEAD { live } else { class }));
    }
    let candidates = node.candidate_lanes();
    let can_win = |index: usize| bits::has(&candidates, guesses[index].lane as usize);
    let level = node.submatrix.puzzle.level();
    let kept = uncovered(level, class_count, asked.chunks_exact(questions.per_word), can_win);
    trace::note(PruningRule::Dominated, kept.len() < guesses.len());
    kept.into_iter().map(|index| guesses[index]).collect()
}

/// The class of the questions that all the candidates answer alike.
const DEAD: u16 = 0;

/// Gives each question a class, so that questions which divide the node's candidates in the same
/// way have the same class. Also returns the number of classes.
fn classes(node: &Node) -> (Vec<u16>, usize) {
    let puzzle = node.submatrix.puzzle;
    let everyone = bits::first(node.rows.len());
    let candidates = node.rows.iter().map(|&row| node.submatrix.answers[row as usize]);
    let mut sides: Vec<_> =
        QuestionIndex::new(puzzle, candidates).all().flatten().copied().collect();
    // A question and its opposite divide alike: keep the side without the first candidate.
    for side in sides.chunks_mut(everyone.len()).filter(|side| bits::has(side, 0)) {
        side.iter_mut().zip(&everyone).for_each(|(side, everyone)| *side ^= everyone);
    }
    let sides = sides.chunks(everyone.len()).zip(0_usize..);
    let mut live: Vec<_> = sides.filter(|(side, _)| side.iter().any(|&bits| bits != 0)).collect();
    sort::by_key(&mut live, |&(side, _)| side);

    let mut classes = vec![DEAD; Question::count(puzzle)];
    let mut class = DEAD;
    for alike in live.chunk_by(|a, b| a.0 == b.0) {
        class += 1;
        alike.iter().for_each(|&(_, question)| classes[question] = class);
    }
    (classes, usize::from(class) + 1)
}

/// Drops each guess that partitions the candidates just as a kept guess does. This is sound in any
/// game. It is all that can be done where a reply adds the answers to the questions up, as in
/// Jotto, since asking more can then merge parts.
fn drop_alike(worker: &Worker, node: &Node, mut guesses: Vec<RatedGuess>) -> Vec<RatedGuess> {
    let mut partitions = Vec::with_capacity(guesses.len());
    let mut replies = Vec::new();
    let mut names = vec![0; node.submatrix.grid.shape().win as usize + 1];
    for (index, rated) in guesses.iter().enumerate() {
        if index % BLOCK == 0 && worker.check_time().is_err() {
            return guesses;
        }
        node.guess(rated.lane).read_replies(&mut replies);
        rename_in_order_of_appearance(&mut replies, &mut names);
        // A hash stands for the partition. It is as long as the table's keys, and so as safe.
        partitions.push((xxh3_128(bytemuck::cast_slice(&replies)), index));
    }
    partitions.sort_unstable();
    partitions.dedup_by_key(|&mut (hash, _)| hash);

    let mut kept = node.candidate_lanes();
    partitions.iter().for_each(|&(_, index)| bits::set(&mut kept, guesses[index].lane as usize));
    trace::note(PruningRule::Alike, bits::count(&kept) < guesses.len());
    guesses.retain(|rated| bits::has(&kept, rated.lane as usize));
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
