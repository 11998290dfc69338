//! Setting a search up: its first frame, its engine, and its first guesses in order of promise.

use super::budget::Budget;
use super::ledger::{Entry, Ledger};
use super::scope::{Scope, Then};
use crate::kernels::Stop;
use crate::parallel;
use crate::search::engine::Engine;
use crate::search::limits::Limits;
use crate::search::model::{
    Aim, Answers, Beam, Cost, Families, Floors, Frame, Left, Merit, Node, PartSizes, Size,
    Splitter, Total,
};
use crate::search::objective::Objective;
use crate::search::prune::sizes;
use crate::search::tuning;
use crate::sort;
use crate::{Position, Ties, WordId};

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
    pub frame: Frame<'p>,
    /// Whether the candidates are so alike, or so few, that many guesses tell nothing new.
    pub has_needless_guesses: bool,
    /// The guesses to search, most promising first.
    openers: Vec<Opener>,
    /// The guesses that are left to other shards.
    elsewhere: Vec<Opener>,
    /// The lane of each word, if it is legal.
    lanes: Vec<Option<u32>>,
    pub then: Then,
    ties: Ties,
    first_cap: Left,
    last_cap: Left,
}

impl<'p> Setup<'p> {
    /// There is none if the `limits` stop it.
    pub fn new(scope: Scope<'p>, budget: Budget, limits: Limits) -> Option<Self> {
        let (first_cap, last_cap) = caps(&scope);
        let Scope { position, objective, guesses, then, shard, ties, .. } = scope;
        let puzzle = position.puzzle();
        let stop = &|| limits.check_time().is_err();
        let answers = heaviest_first(position, objective.aim());
        let (cost, mut legal) = rate(position, &answers, stop)?;

        sort::by_numbers(&mut legal, |opener| ((!opener.merit.0).into(), opener.parts.estimate));
        Frame::arrange(puzzle, &answers.words, &mut legal, |opener| opener.guess);
        let merits: Vec<_> = legal.iter().map(|opener| opener.merit).collect();
        let words = legal.iter().map(|opener| opener.guess).collect();
        let mut frame = Frame::first(puzzle, answers, words, &merits, budget.caches, stop)?;
        let mut lanes = vec![None; puzzle.guesses().len()];
        legal.iter().zip(0..).for_each(|(opener, lane)| lanes[opener.guess.index()] = Some(lane));

        let mut is_wanted = vec![guesses.is_none(); puzzle.guesses().len()];
        guesses.into_iter().flatten().for_each(|guess| is_wanted[guess.index()] = true);
        legal.retain(|opener| is_wanted[opener.guess.index()]);
        if !cost.is_plain() {
            rate_again(&Node::whole(&frame, &cost, last_cap, None), &lanes, &mut legal, stop)?;
        }
        let (mut openers, elsewhere): (Vec<_>, Vec<_>) =
            legal.into_iter().partition(|opener| shard.holding(opener.place) == shard);
        sort::by_numbers(&mut openers, |opener| {
            let tie_order = u64::from(!opener.is_candidate) << 32 | u64::from(opener.guess.0);
            (opener.parts.estimate, tie_order)
        });
        if openers.len() > tuning::FEW_OPENERS || then == Then::AnyWord {
            frame.renumber(stop);
        }

        // A family only shows that some game is lost.
        let families = match cost.aim {
            Aim::Guesses => {
                Families::new(puzzle, &frame.answers, tuning::least_in_family(puzzle.mode()))
            }
            Aim::Losses => Families::default(),
        };
        let engine =
            Engine::new(puzzle, cost, families, budget.threads, budget.frames, budget.tables);
        let size = Size::of(&frame.answers);
        // An opening's later words must keep their lanes.
        let has_needless_guesses = size >= sizes::LEAST_UNSETTLED
            && (!position.clues().is_empty() || size <= tuning::MOST_NARROWED_AT_START)
            && then == Then::Free;
        Some(Self {
            engine,
            frame,
            has_needless_guesses,
            openers,
            elsewhere,
            lanes,
            then,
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
            ledger.add(guess, is_candidate, guesses_needed, parts.floor);
        }
        ledger.order_ties(|guess| self.frame.puzzle.rank_by(self.ties, guess));
        ledger
    }

    /// The first position, under a cap.
    pub fn node(&self, cap: Left, beam: Option<Beam>) -> Node<'_> {
        Node::whole(&self.frame, &self.engine.cost, cap, beam)
    }

    /// The lane of an entry's guess.
    pub fn lane(&self, entry: &Entry) -> u32 {
        self.lanes[entry.guess.index()].expect("a first guess is legal")
    }

    /// The lanes of the words that follow an entry's guess. One that is illegal now stays so.
    pub fn lanes_after(&self, entry: &Entry) -> Vec<u32> {
        let lane = |word: &WordId| self.lanes[word.index()];
        match &self.then {
            Then::Words(words) => {
                // A word never fits its own reply. Frames overlook that, as no search would play
                // it.
                let needs_fit = self.frame.puzzle.mode().needs_fit();
                let is_repeat =
                    |at: usize| words[at] == entry.guess || words[..at].contains(&words[at]);
                let end = (0..words.len()).find(|&at| needs_fit && is_repeat(at));
                words[..end.unwrap_or(words.len())].iter().map_while(lane).collect()
            }
            Then::Free | Then::AnyWord => entry.second().iter().filter_map(lane).collect(),
        }
    }

    /// If some guesses are left to other shards, a lower bound on their totals.
    pub fn elsewhere(&self) -> Option<Total> {
        let floor =
            |opener: &Opener| sizes::of_guess(&self.engine.cost, opener.parts, self.last_cap);
        self.elsewhere.iter().map(floor).min()
    }
}

/// The lowest and the highest cap to search under.
fn caps(scope: &Scope) -> (Left, Left) {
    let given = match &scope.then {
        Then::Free => 1,
        Then::Words(words) => 1 + words.len(),
        Then::AnyWord => 2,
    };
    // Even if the given words are all wasted, a guess for each candidate is enough after them.
    let enough = (scope.position.candidate_count() + given) as u32;
    let last = Left(scope.guesses_left.map_or(enough, |left| left.min(enough)));
    (if scope.objective == Objective::Worst { last.min(Left(1)) } else { last }, last)
}

fn heaviest_first(position: &Position, aim: Aim) -> Answers {
    let puzzle = position.puzzle();
    let mut words: Vec<_> = position.candidates().collect();
    sort::by_numbers(&mut words, |&word| ((!puzzle.weight(word)).into(), 0));
    let weights = puzzle.weights_of(words.iter().copied());
    Answers { words, weights, aim }
}

/// Rates `openers` by the arithmetic of `node`, where that is not just a count of guesses.
fn rate_again(
    node: &Node,
    lanes: &[Option<u32>],
    openers: &mut [Opener],
    stop: Stop,
) -> Option<()> {
    parallel::for_each(openers.chunks_mut(256), 1, |batch| {
        let mut splitter = Splitter::new(node.frame.puzzle.win().number());
        for opener in batch.iter_mut().take_while(|_| !stop()) {
            let lane = lanes[opener.guess.index()].expect("a first guess is legal");
            opener.parts = splitter.rate(node, node.guess(lane));
        }
    });
    (!stop()).then_some(())
}

/// The position's arithmetic, and each legal guess with what the sizes of its parts say if each
/// answer counts once.
fn rate(position: &Position, answers: &Answers, stop: Stop) -> Option<(Cost, Vec<Opener>)> {
    // The arithmetic needs the most replies that any guess gets, so the sizes are kept for now.
    let splits =
        position.map_splits_until(None, stop, |guess, sizes| (guess, Sizes::new(sizes)))?;
    let branches =
        |(guess, sizes): &(_, Sizes)| sizes.parts - u32::from(position.is_candidate(*guess));
    let sizes = Floors::new(answers.words.len(), splits.iter().map(branches).max().unwrap_or(1));
    let cost = Cost { aim: answers.aim, is_weighted: answers.weights.is_some(), sizes };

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
/// guesses together take less memory than the frame that comes after them.
struct Sizes {
    parts: u32,
    small: [u32; 16],
    large: Vec<u32>,
}

impl Sizes {
    fn new(sizes: &[u32]) -> Self {
        let mut small = [0; 16];
        let mut large = Vec::new();
        for &size in sizes.iter().filter(|&&size| size > 0) {
            match small.get_mut(size as usize) {
                Some(count) => *count += 1,
                None => large.push(size),
            }
        }
        Self { parts: small.iter().sum::<u32>() + large.len() as u32, small, large }
    }

    /// Each size, with how many parts have it.
    fn counted(&self) -> impl Iterator<Item = (u32, u32)> {
        let small = (0..).zip(self.small).filter(|&(_, count)| count > 0);
        small.chain(self.large.iter().map(|&size| (size, 1)))
    }
}
