//! Dropping the guesses that another guess makes needless.
//!
//! In normal mode, splitting a set further never raises its total, since a strategy for a set
//! also serves for each subset. So a guess that cannot win is needless if a kept guess tells
//! apart all that it tells apart, at a node and everywhere below it. In the other modes a guess
//! also changes what may be played later, and only the wasted ones are dropped.

use xxhash_rust::xxh3::xxh3_128;

use super::trace::{self, Rule};
use crate::bits;
use crate::kernels::{BLOCK, uncovered};
use crate::search::model::{Frame, Node, Question, Questions, Rated, Yeses};
use crate::search::tuning;
use crate::search::worker::Worker;
use crate::sort;

/// As [`frame_for`], if trying this many `guesses` there would save more than the frame costs,
/// which is in proportion to the legal guesses.
pub fn frame_if_it_pays<'a, 'e: 'a>(
    worker: &Worker<'e>,
    node: &Node<'a>,
    guesses: usize,
) -> Option<Frame<'a>> {
    let saving = guesses * tuning::worth_a_frame(node.frame.puzzle.mode(), node.size());
    if saving >= bits::count(node.legal) { frame_for(worker, node) } else { None }
}

/// A frame for `node` and all below it, with the legal guesses that are not needless. There
/// is none if the memory for frames is taken, or the search is about to stop. It then goes on
/// without.
pub fn frame_for<'a, 'e: 'a>(worker: &Worker<'e>, node: &Node<'a>) -> Option<Frame<'a>> {
    let engine = worker.engine;
    let loan = node.frame.borrow(&engine.frame_memory, node.rows.len(), bits::count(node.legal))?;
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
    Some(node.frame.narrowed(node.rows, kept, loan))
}

/// Wordle: drops each guess whose live questions a kept guess asks too.
fn drop_dominated(questions: &Questions, node: &Node, guesses: &[Rated]) -> Vec<Rated> {
    let (classes, class_count) = classes(node);
    let class = |&question: &u16| classes[usize::from(question)];
    let mut asked = Vec::with_capacity(guesses.len() * questions.per_word);
    for rated in guesses {
        let own = questions.of(node.guess(rated.lane).word()).iter().map(class);
        // A dead question stands in for a live one that the guess asks anyway.
        let live = own.clone().max().unwrap_or(DEAD);
        asked.extend(own.map(|class| if class == DEAD { live } else { class }));
    }
    let candidates = node.candidate_lanes();
    let can_win = |index: usize| bits::has(&candidates, guesses[index].lane as usize);
    let level = node.frame.puzzle.level();
    let kept = uncovered(level, class_count, asked.chunks_exact(questions.per_word), can_win);
    trace::note(Rule::Dominated, kept.len() < guesses.len());
    kept.into_iter().map(|index| guesses[index]).collect()
}

/// The class of the questions that all the candidates answer alike.
const DEAD: u16 = 0;

/// Gives each question a class, by how it divides the node's candidates, and counts the classes.
fn classes(node: &Node) -> (Vec<u16>, usize) {
    let puzzle = node.frame.puzzle;
    let everyone = bits::first(node.rows.len());
    let candidates = node.rows.iter().map(|&row| node.frame.answers[row as usize]);
    let mut yeses: Vec<_> = Yeses::new(puzzle, candidates).all().flatten().copied().collect();
    // A question and its opposite divide alike: keep the side without the first candidate.
    for side in yeses.chunks_mut(everyone.len()).filter(|side| bits::has(side, 0)) {
        side.iter_mut().zip(&everyone).for_each(|(side, everyone)| *side ^= everyone);
    }
    let sides = yeses.chunks(everyone.len()).zip(0_usize..);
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

/// Jotto adds its questions up, so that asking more can merge parts. There, only a guess that
/// splits the candidates just as a kept guess does is dropped.
fn drop_alike(worker: &Worker, node: &Node, mut guesses: Vec<Rated>) -> Vec<Rated> {
    let mut splits = Vec::with_capacity(guesses.len());
    let mut replies = Vec::new();
    let mut names = vec![0; node.frame.grid.shape().win as usize + 1];
    for (index, rated) in guesses.iter().enumerate() {
        if index % BLOCK == 0 && worker.check_time().is_err() {
            return guesses;
        }
        node.guess(rated.lane).read_replies(&mut replies);
        rename_in_order_of_appearance(&mut replies, &mut names);
        // A hash as long as the table's keys stands for the split.
        splits.push((xxh3_128(bytemuck::cast_slice(&replies)), index));
    }
    splits.sort_unstable();
    splits.dedup_by_key(|&mut (split, _)| split);

    let mut kept = node.candidate_lanes();
    splits.iter().for_each(|&(_, index)| bits::set(&mut kept, guesses[index].lane as usize));
    trace::note(Rule::Alike, bits::count(&kept) < guesses.len());
    guesses.retain(|rated| bits::has(&kept, rated.lane as usize));
    guesses
}

/// Renames Jotto's replies from 1 up, so that guesses with the same parts get the same list.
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
