//! Finding the claims on its parts that put a guess at the bound of its own claim.

use std::collections::HashMap;

use super::book::{Book, Claim, Name, Origin, Place, Request};
use crate::search::limits::Stopped;
use crate::search::model::{Beta, Cut, Guess, Known, Left, Node, Part, Split, Sum, Total};
use crate::search::prune::shares::Shares;
use crate::search::prune::{candidates, cap, merit, sizes};
use crate::search::solve::solve_node;
use crate::search::worker::Worker;

/// Why a claim was not justified.
pub enum Failure {
    /// Some guess does better.
    Untrue,
    Stopped,
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The work on one claim. It sees the book as it was when its wave began, and its own requests.
pub struct Prover<'a> {
    pub book: &'a Book,
    pub number: u32,
    pub place: &'a Place,
    pub requests: Vec<Request>,
    requested: HashMap<Name, Total>,
}

/// What the checker will be able to show of a part.
#[derive(Clone, Copy)]
struct Shown {
    /// With the claims that there are already.
    for_free: Total,
    /// With a claim that needs no others.
    by_merit: Total,
}

impl<'a> Prover<'a> {
    pub fn new(book: &'a Book, number: u32, place: &'a Place) -> Self {
        Self { book, number, place, requests: Vec::new(), requested: HashMap::new() }
    }

    /// Wants the totals that would make the claim false.
    pub fn beta(&self) -> Beta {
        Beta::to_beat(self.book.claims[self.number as usize].at_least)
    }

    /// Requests what it takes to dismiss `guess`. The claim's `node` is in the first frame, or
    /// fills one of its own.
    pub fn dismiss(
        &mut self,
        worker: &mut Worker,
        node: &Node,
        guess: Guess,
    ) -> Result<(), Failure> {
        worker.tick(node.size())?;
        worker.one_level_down(|worker, splitter, parts| {
            let total = sizes::of_guess(node.cost, splitter.rate(node, guess), node.left);
            let mut sum = Sum { total, beta: self.beta() };
            if !sum.beta.wants(total) {
                return Ok(());
            }
            let split = sizes::split(node, guess.word(), splitter, parts);
            if self.raise_for_free(split, parts, &mut sum).is_err() {
                return Ok(());
            }

            let as_now = |part: &Part| Shown {
                for_free: part.known.at_least,
                by_merit: part.known.at_least,
            };
            let mut shown: Vec<_> = parts.iter().map(as_now).collect();
            let outcome = raise_by_merit(worker, split, parts, &mut shown, &mut sum)
                .and_then(|()| raise_by_search(worker, split, parts, &mut sum));
            match outcome {
                Ok(()) => return Err(Failure::Untrue),
                Err(Cut::Stopped) => return Err(Failure::Stopped),
                Err(Cut::Beaten) => {}
            }
            // One part that is lost is enough.
            let is_lost = !sum.total.is_possible();
            for (part, shown) in parts.iter().zip(shown) {
                let at_least = part.known.at_least;
                if at_least > shown.for_free && is_lost != at_least.is_possible() {
                    self.request(split, part, at_least > shown.by_merit);
                }
            }
            Ok(())
        })
    }

    fn raise_for_free(&self, split: Split, parts: &mut [Part], sum: &mut Sum) -> Result<(), Cut> {
        for part in parts.iter_mut() {
            let name = self.name(split, part);
            let claimed = self.requested.get(&name).copied().or_else(|| self.book.at_least(&name));
            sum.raise(part, part.known.with_floor(claimed.unwrap_or_default()))?;
        }
        candidates::raise(split, parts, sum)
    }

    fn name(&self, split: Split, part: &Part) -> Name {
        (split.label(part).key, self.place.left.map(|left| left - 1))
    }

    fn request(&mut self, split: Split, part: &Part, needs_others: bool) {
        let member = |row: &u32| split.node.rows.partition_point(|other| other < row);
        let rows = split.rows(part);
        let name = self.name(split, part);
        let place = needs_others.then(|| Place {
            rows: rows.iter().map(|row| self.place.rows[member(row)]).collect(),
            played: [&self.place.played[..], &[split.guess]].concat(),
            left: name.1,
        });
        let origin = Origin::Part {
            parent: self.number,
            guess: split.guess,
            member: member(&rows[0]) as u32,
        };
        let claim = Claim { origin, size: part.size, at_least: part.known.at_least };
        self.requested.insert(name, claim.at_least);
        self.requests.push(Request { name, claim, place });
    }
}

/// Gives the parts their bounds by merit, the largest first, since those gain most by one claim.
fn raise_by_merit(
    worker: &mut Worker,
    split: Split,
    parts: &mut [Part],
    shown: &mut [Shown],
    sum: &mut Sum,
) -> Result<(), Cut> {
    let cost = split.node.cost;
    for (part, shown) in parts.iter_mut().zip(shown) {
        if !part.known.needs_scan() || cost.rules_out(part.size, Left(3)) {
            continue;
        }
        let legal = split.legal_after(part);
        let child = split.child(part, &legal);
        // Of what the table knows, only the highest merit does not depend on timing.
        let mut found = worker.recall(child.label(), part.known);
        if !found.ceiling.is_reached {
            worker.count_work(part.size.0)?;
            found = merit::of_node(worker, &child, found);
        }
        let known = part.known.with_ceiling(cost, part.load(), split.left(), found.ceiling);
        shown.by_merit = known.at_least;
        sum.raise(part, known)?;
    }
    Ok(())
}

/// Asks the search which parts can make up what the sum lacks.
fn raise_by_search(
    worker: &mut Worker,
    split: Split,
    parts: &mut [Part],
    sum: &mut Sum,
) -> Result<(), Cut> {
    // A lost family has the shortest proof.
    for part in parts.iter_mut().filter(|part| !part.known.is_exact) {
        let legal = split.legal_after(part);
        let child = split.child(part, &legal);
        if cap::lost_kin(worker, &child, &cap::kin(worker, &child))?.is_some() {
            sum.raise(part, part.known.with_floor(Total::IMPOSSIBLE))?;
        }
    }
    if sum.beta == Beta::NONE {
        for part in parts.iter_mut().filter(|part| !part.known.is_exact) {
            let legal = split.legal_after(part);
            if is_lost(worker, &split.child(part, &legal), part.known)? {
                sum.raise(part, part.known.with_floor(Total::IMPOSSIBLE))?;
            }
        }
        return Ok(());
    }
    for mut shares in [Shares::weighed(split.node, parts, sum), Shares::All] {
        for part in parts.iter_mut().rev().filter(|part| !part.known.is_exact) {
            let beta = shares.take(part, sum.beta_of(part));
            let legal = split.legal_after(part);
            // How far past beta a search gets depends on timing.
            let total = solve_node(worker, &split.child(part, &legal), part.known, beta)?;
            sum.raise(part, part.known.with_result(total.min(beta.least_unwanted()), beta))?;
        }
    }
    Ok(())
}

fn is_lost(worker: &mut Worker, node: &Node, known: Known) -> Result<bool, Stopped> {
    if node.frame.puzzle.mode().limits_guesses() {
        return Ok(!solve_node(worker, node, known, Beta::NONE)?.is_possible());
    }
    cap::is_lost(worker, node)
}
