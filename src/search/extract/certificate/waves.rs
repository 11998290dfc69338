//! Justifying claims in waves, so that threads can help and yet change nothing.
//!
//! The tasks of a wave all see the book as it was before, and their requests are granted in order
//! once they are all done.

use std::sync::OnceLock;

use super::book::{Book, Place, Request};
use super::lost;
use super::prover::{Failure, Prover};
use crate::search::model::{Left, Node};
use crate::search::prune::{dominance, order};
use crate::search::worker::Worker;

/// The tasks in a wave. More leave threads idle less often, and repeat each other's work more.
const WAVE: usize = 128;

/// Requests what the goal with this `number` needs to dismiss the guesses in `lanes`. After each
/// wave, `go_on` may end the work.
pub fn dismiss_openers<E: From<Failure>>(
    worker: &mut Worker,
    book: &mut Book,
    (number, place): (u32, &Place),
    node: &Node,
    lanes: &[u32],
    go_on: impl Fn(&Book) -> Result<(), E>,
) -> Result<(), E> {
    for wave in lanes.chunks(WAVE) {
        run(worker, book, wave, |worker, book, &lane| {
            let mut prover = Prover::new(book, number, place);
            prover.dismiss(worker, node, node.guess(lane))?;
            Ok(prover.requests)
        })?;
        go_on(book)?;
    }
    Ok(())
}

/// Justifies every claim that needs others. `whole` is the first position, under any cap.
pub fn justify_all<E: From<Failure>>(
    worker: &mut Worker,
    book: &mut Book,
    whole: &Node,
    go_on: impl Fn(&Book) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let wave = book.take_unjustified(WAVE);
        if wave.is_empty() {
            return Ok(());
        }
        run(worker, book, &wave, |worker, book, (number, place)| {
            justify(worker, Prover::new(book, *number, place), whole)
        })?;
        go_on(book)?;
    }
}

fn justify(worker: &mut Worker, mut prover: Prover, whole: &Node) -> Result<Vec<Request>, Failure> {
    let Place { rows, played, left } = prover.place;
    let legal = whole.legal_after(played, rows[0]);
    let node = &whole.subset(rows, played, &legal, Left(left.unwrap_or(u32::MAX)));
    worker.count_work(node.size().0)?;
    if lost::by_family(worker, &mut prover, node)? {
        return Ok(prover.requests);
    }
    if lost::takes_cores(&prover, node) {
        lost::strike_all(worker, &mut prover, node)?;
        return Ok(prover.requests);
    }

    // The checker knows nothing of dominance, so every guess is dismissed, though from a frame
    // that may lack it.
    let guesses = order::contenders(worker, node, prover.beta())?.guesses;
    let frame = dominance::frame_if_it_pays(worker, node, guesses.len());
    let below = frame.as_ref().map_or(*node, |frame| node.moved_to(frame));
    for guess in guesses {
        prover.dismiss(worker, &below, node.guess(guess.lane))?;
    }
    Ok(prover.requests)
}

fn run<T: Sync>(
    worker: &mut Worker,
    book: &mut Book,
    tasks: &[T],
    work: impl Fn(&mut Worker, &Book, &T) -> Result<Vec<Request>, Failure> + Sync,
) -> Result<(), Failure> {
    let tasks: Vec<_> = tasks.iter().map(|task| (task, OnceLock::new())).collect();
    worker.for_each(&tasks, true, |worker, (task, outcome)| {
        outcome.get_or_init(|| work(worker, book, task));
        Ok(())
    })?;
    for (_, outcome) in tasks {
        let requests = outcome.into_inner().expect("every task has run")?;
        requests.into_iter().for_each(|request| book.grant(request));
    }
    Ok(())
}
