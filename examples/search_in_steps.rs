//! A small exact solver that gains one rule at a time, and a table of the work that each rule saves.
//! docs/search.md explains the rules. jottle's own search has the same ones, and more.
//!
//! ```sh
//! cargo run --release --example search_in_steps
//! ```

use jottle::{Lists, Puzzle, WordList};

/// A solver has the rule of its step, and those of all the steps before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Step {
    Recursion,
    Limit,
    Sizes,
    Order,
    Candidates,
}

pub(crate) const STEPS: [(Step, &str); 5] = [
    (Step::Recursion, "The recursion alone"),
    (Step::Limit, "1. Stop at the limit"),
    (Step::Sizes, "2. Bound each part by its size"),
    (Step::Order, "3. Try the best guesses first"),
    (Step::Candidates, "4. Ask the candidates"),
];

/// The puzzles, by their numbers of answers and of other guesses.
pub(crate) const SIZES: [(usize, usize); 4] = [(12, 0), (40, 0), (100, 2000), (300, 2000)];

/// A solver gives up when it has looked up this many replies.
const MOST_WORK: u64 = 100_000_000;

/// The reply that wins, which is five greens.
const WIN: usize = 242;

/// A puzzle with no cap, of words that are evenly spaced in Wordle's original lists.
pub(crate) fn puzzle((answers, others): (usize, usize)) -> jottle::Result<Puzzle> {
    let some = |list: WordList, count: usize| {
        WordList::new(list.iter().step_by(list.len() / count).take(count))
    };
    let mut builder = Puzzle::builder(some(Lists::Original.answers(), answers)?);
    if others > 0 {
        builder = builder.guesses(some(Lists::Original.guesses(), others)?);
    }
    builder.max_guesses(None).build()
}

/// The least total of a puzzle and the replies that were looked up to find it, unless that took too many.
pub(crate) fn solve(puzzle: &Puzzle, step: Step) -> Option<(u64, u64)> {
    let replies_to = |guess| puzzle.answers().map(move |word| puzzle.reply(guess, word).number());
    // The answers come first among the guesses, so that each has one number for both.
    let others = puzzle.guesses().filter(|&word| !puzzle.is_answer(word));
    let replies = puzzle.answers().chain(others).map(|guess| replies_to(guess).collect()).collect();
    let everyone: Vec<_> = (0..puzzle.answers().len()).collect();
    let mut solver = Solver { step, replies, work: 0 };
    Some((solver.total(&everyone, u64::MAX)?, solver.work))
}

struct Solver {
    step: Step,
    /// By guess and then by answer.
    replies: Vec<Vec<u32>>,
    work: u64,
}

impl Solver {
    /// The least total of a set if that is under `limit`, and otherwise a lower bound that is not.
    fn total(&mut self, set: &[usize], limit: u64) -> Option<u64> {
        if set.len() == 1 {
            return Some(1);
        }
        let mut guesses: Vec<_> = (0..self.replies.len()).map(|guess| (0, guess)).collect();
        if self.step >= Step::Order {
            guesses.iter_mut().for_each(|(least, guess)| *least = self.least(set, *guess));
            guesses.sort_unstable();
        }
        let mut best = u64::MAX;
        for (least, guess) in guesses {
            let limit = if self.step >= Step::Limit { limit.min(best) } else { u64::MAX };
            let total = if least >= limit { least } else { self.total_after(set, guess, limit)? };
            best = best.min(total);
        }
        Some(best)
    }

    /// The same, if the next guess is given.
    fn total_after(&mut self, set: &[usize], guess: usize, limit: u64) -> Option<u64> {
        if self.work > MOST_WORK {
            return None;
        }
        let parts = self.parts(set, guess);
        if parts.iter().any(|part| part.len() == set.len()) {
            return Some(u64::MAX);
        }

        // The sum starts with a lower bound for each part, and the search makes those exact in turn.
        let bounds: Vec<_> = parts.iter().map(|part| self.lower_bound(part)).collect();
        let mut sum = set.len() as u64 + bounds.iter().map(|&(bound, _)| bound).sum::<u64>();
        for (part, (bound, is_exact)) in parts.iter().zip(bounds) {
            if sum < limit && !is_exact {
                sum += self.total(part, limit - (sum - bound))?.saturating_sub(bound);
            }
        }
        Some(sum)
    }

    /// A lower bound on the total of a set, and whether it is known to be the total itself.
    fn lower_bound(&mut self, set: &[usize]) -> (u64, bool) {
        let by_size = 2 * set.len() as u64 - 1;
        if self.step < Step::Candidates {
            return (if self.step >= Step::Sizes { by_size } else { 0 }, false);
        }
        let is_reached = set.iter().any(|&guess| self.least(set, guess) == by_size);
        (by_size + u64::from(!is_reached), is_reached)
    }

    /// The parts that do not win.
    fn parts(&mut self, set: &[usize], guess: usize) -> Vec<Vec<usize>> {
        self.work += set.len() as u64;
        let replies = &self.replies[guess];
        let mut rest: Vec<_> = set.iter().copied().filter(|&word| word != guess).collect();
        rest.sort_by_key(|&word| replies[word]);
        rest.chunk_by(|&a, &b| replies[a] == replies[b]).map(<[usize]>::to_vec).collect()
    }

    /// The least that a guess can cost: three turns for each candidate, less the guess's merit.
    fn least(&mut self, set: &[usize], guess: usize) -> u64 {
        self.work += set.len() as u64;
        let mut is_met = [false; WIN + 1];
        set.iter().for_each(|&word| is_met[self.replies[guess][word] as usize] = true);
        let merit = is_met.iter().filter(|&&is_met| is_met).count() + usize::from(is_met[WIN]);
        (3 * set.len() - merit) as u64
    }
}

/// A row for each step, in Markdown.
pub(crate) fn table() -> jottle::Result<String> {
    let puzzles = SIZES.into_iter().map(puzzle).collect::<jottle::Result<Vec<_>>>()?;
    let mut table = String::new();
    for (step, name) in STEPS {
        // A solver that gives up on one puzzle is spared the larger ones.
        let mut solutions = puzzles.iter().map_while(|puzzle| solve(puzzle, step)).fuse();
        let work = |_| solutions.next().map_or("-".to_owned(), |(_, work)| work.to_string());
        table += &format!("| {name} | {} |\n", SIZES.map(work).join(" | "));
    }
    Ok(table)
}

fn main() -> jottle::Result<()> {
    print!("{}", table()?);
    Ok(())
}
