//! Absurdle: Wordle against a host that has no secret, and keeps as many words as it can.
//!
//! The host's reply follows from the guess, so a strategy is just a line of guesses.
//!
//! ```
//! use jottle::absurdle::{self, Shortest};
//! use jottle::{Game, Lists, Puzzle};
//!
//! let puzzle = Puzzle::builtin(Lists::Original).game(Game::Absurdle).build()?;
//! let start = puzzle.start();
//! let position = start.after(absurdle::clue(&start, puzzle.word("terns")?))?;
//! assert_eq!(position.candidate_count(), 256);
//!
//! let solution = Shortest::new(&position).run()?;
//! assert!(solution.proven);
//! assert_eq!(solution.line.map(|line| line.len()), Some(4));
//! # Ok::<(), jottle::Error>(())
//! ```

use std::sync::Mutex;
use std::time::Duration;

use crate::kernels::{BLOCK, Grid, Histogram, MeritRule, Peak, Scan, Stop};
use crate::lock::lock;
use crate::memo::{self, Memo};
use crate::strategy::{OneStep, Strategy};
use crate::wording::quoted;
use crate::{Clue, Error, Position, Reply, Result, Tile, WordId, bits, parallel, sort};

/// What the host tells `guess`.
pub fn clue(position: &Position, guess: WordId) -> Clue {
    let puzzle = position.puzzle();
    let mut replies: Vec<_> =
        position.candidates().map(|word| puzzle.reply(guess, word).number()).collect();
    Clue { guess, reply: choose(position, &mut replies) }
}

/// The host's choice among the `replies` of all the candidates. It keeps the largest part. Ties go to the
/// fewest greens, then the fewest yellows, and then the lowest reply from the left.
fn choose(position: &Position, replies: &mut [u32]) -> Reply {
    replies.sort_unstable();
    let parts = || replies.chunk_by(u32::eq);
    let largest = parts().map(<[u32]>::len).max();
    let tied = parts().filter(|part| Some(part.len()) == largest);
    let count = |reply: Reply, colour| reply.tiles().filter(|&tile| tile == colour).count();
    (tied.map(|part| position.puzzle().reply_numbered(part[0])))
        .min_by_key(|&reply| {
            (count(reply, Tile::Green), count(reply, Tile::Yellow), reply.number())
        })
        .expect("a position has a candidate")
}

/// A search for the shortest win.
#[must_use]
pub struct Shortest<'a> {
    position: &'a Position<'a>,
    target: Option<WordId>,
    time_limit: Option<Duration>,
}

/// The result of a search for the [`Shortest`] win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The guesses of the shortest win that was found within the cap, each with the host's reply.
    pub line: Option<Vec<Clue>>,
    /// Whether no win is shorter. Without a line, whether there is no win.
    pub proven: bool,
}

impl<'a> Shortest<'a> {
    /// A search for any win from `position`, with no limit on its time.
    pub fn new(position: &'a Position) -> Self {
        Self { position, target: None, time_limit: None }
    }

    /// Takes only a win with this word, as in the game's challenge mode.
    pub fn target(self, word: WordId) -> Self {
        Self { target: Some(word), ..self }
    }

    /// Stops after this long, with the shortest win that it has found.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Searches. After an interrupt, the result is the best that was found.
    ///
    /// # Errors
    /// If the game is over, the target is not a candidate, or the matrix does not fit the memory
    /// ceiling.
    pub fn run(&self) -> Result<Solution> {
        let (position, puzzle) = (self.position, self.position.puzzle());
        position.check_unfinished()?;
        if let Some(word) = self.target.filter(|&word| !position.is_candidate(word)) {
            let why =
                if puzzle.is_answer(word) { "the clues rule it out" } else { "it is no answer" };
            let target = quoted(puzzle.spell(word));
            return Err(Error::bad_input(format!("{target} cannot be forced: {why}")));
        }
        let stop = &position.stop_after(self.time_limit);
        let search = Search {
            grid: position.matrix()?.grid(),
            target: self.target.and_then(|word| puzzle.row(word)).map(|row| row as u32),
            too_few: Memo::new(puzzle.memory() / 4, 0),
        };

        // Any win is quickly found. Each is then bettered, and the search that fails is the proof.
        let (mut line, mut most) = (None, position.guesses_left().unwrap_or(u32::MAX));
        while let Some(mut shorter) = search.win(position, most, stop, true) {
            shorter.reverse();
            most = shorter.len() as u32 - 1;
            line = Some(shorter);
        }
        Ok(Solution { line, proven: !stop() })
    }
}

/// What to play now, found within a few seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The guess. If no win within the cap was found, it is the one that leaves the fewest words.
    pub guess: WordId,
    /// The win that it begins.
    pub solution: Solution,
    /// If the target had to be given up for any win, a sentence that says so.
    pub apology: Option<String>,
}

impl Advice {
    /// How long it seeks a shorter line.
    const TIME: Duration = Duration::from_secs(3);

    /// The advice for forcing `target` or, without one, for any win.
    ///
    /// # Errors
    /// If the game is over, the matrix does not fit the memory ceiling, or it is interrupted.
    pub fn new(position: &Position, target: Option<WordId>) -> Result<Self> {
        let search = target.into_iter().fold(Shortest::new(position), Shortest::target);
        let solution = match target.is_none_or(|word| position.is_candidate(word)) {
            true => search.time_limit(Self::TIME).run()?,
            false => Solution { line: None, proven: true },
        };
        position.check_interrupt()?;
        let guess = match (&solution.line, target) {
            (Some(line), _) => line[0].guess,
            (None, None) => OneStep::Minimax.rank(position, 1)?.guesses[0].guess,
            (None, Some(word)) => {
                let how = if solution.proven { "There is no way" } else { "I found no way" };
                let word = position.puzzle().spell(word);
                let apology = format!("{how} to force {word} from here, so this is for any win.");
                return Ok(Self { apology: Some(apology), ..Self::new(position, None)? });
            }
        };
        Ok(Self { guess, solution, apology: None })
    }
}

struct Search<'a> {
    grid: &'a Grid,
    /// The target's row.
    target: Option<u32>,
    /// For a position, a number of guesses that is proven not to be enough.
    too_few: Memo<u32>,
}

impl Search<'_> {
    /// A win in at `most` so many guesses, from the last back to the first. If there is none and it was
    /// not told to `stop`, that is proven. With `on_all_threads` the result is the same.
    fn win(
        &self,
        position: &Position,
        most: u32,
        stop: Stop,
        on_all_threads: bool,
    ) -> Option<Vec<Clue>> {
        let (puzzle, rows) = (position.puzzle(), &position.rows()[..]);
        if let (&[only], 1..) = (rows, most) {
            return Some(vec![Clue { guess: puzzle.answer(only), reply: puzzle.win() }]);
        }
        // A guess that rules nothing out is never needed, so no win takes more guesses than there are words.
        let most = most.min(rows.len() as u32);
        let legal: &[u64] =
            if puzzle.mode().limits_guesses() { position.legal_lanes() } else { &[] };
        let key = memo::key(rows, 0).wrapping_add(memo::key(bytemuck::cast_slice(legal), 1));
        if most < 2 || stop() || self.too_few.get(key).is_some_and(|too_few| most <= too_few) {
            return None;
        }

        let guesses = self.contenders(position, rows, most);
        let line_from = |guess: WordId, stop: Stop| {
            let mut replies = Vec::new();
            self.grid.column(guess.index(), rows, &mut replies);
            let clue = Clue { guess, reply: choose(position, &mut replies) };
            if self
                .target
                .is_some_and(|row| self.grid.reply(guess.index(), row) != clue.reply.number())
            {
                return None;
            }
            let next =
                position.after(clue).expect("the guess is legal, and a candidate gave the reply");
            let mut line = self.win(&next, most - 1, stop, false)?;
            line.push(clue);
            Some(line)
        };
        let line = match on_all_threads {
            true => find_first(&guesses, stop, &line_from),
            false => {
                guesses.iter().take_while(|_| !stop()).find_map(|&guess| line_from(guess, stop))
            }
        };
        if line.is_none() && !stop() {
            self.too_few.insert(key, most);
        }
        line
    }

    /// The guesses that may begin a win in at `most` so many. Those that leave the fewest words come first.
    fn contenders(&self, position: &Position, rows: &[u32], most: u32) -> Vec<WordId> {
        let (puzzle, mut lanes) = (position.puzzle(), position.legal_lanes().to_vec());
        let (level, grid, size) = (puzzle.level(), self.grid, rows.len() as u32);
        let merit_rule = MeritRule { weights: None, doubles_win: false };
        let scan = Scan { level, grid, rows, lanes: &lanes, merit_rule };
        let peaks = vec![Peak::MAX; lanes.len()];
        let mut found = Vec::new();
        if most == 2 {
            // The host keeps two words if it can, so the guess must tell them all apart.
            scan.run(&peaks, size, &mut |lane, _| {
                found.push((1, WordId(lane as u32)));
                size
            });
        } else {
            // No later guess has more parts than the most that one has now, and the host keeps at least
            // the average. So a part that is too large cannot be brought down to one word in time.
            let most_kept = scan.best(&peaks, 0, size).saturating_pow(most - 2).min(size - 1);
            let histogram = Histogram { level, grid, rows, weights: None };
            // The host must keep the target, so its part must be the largest.
            let with_target = self.target.map(|row| histogram.count_agreeing(row));
            for (lane, &kept) in with_target.iter().flatten().enumerate().take(lanes.len() * BLOCK)
            {
                if kept > most_kept {
                    bits::clear(&mut lanes, lane);
                }
            }
            histogram.run(0, &lanes, |lane, sizes| {
                let kept = sizes.iter().copied().fold(0, u32::max);
                if kept <= most_kept && with_target.as_ref().is_none_or(|own| own[lane] == kept) {
                    found.push((kept, WordId(lane as u32)));
                }
            });
        }
        let order =
            |&(kept, guess): &(u32, WordId)| (u64::from(kept), u64::from(puzzle.tie_rank(guess)));
        sort::by_numbers(&mut found, order);
        found.into_iter().map(|(_, guess)| guess).collect()
    }
}

/// The line of the first of `guesses` that has one, sought on all threads.
fn find_first(
    guesses: &[WordId],
    stop: Stop,
    line_from: &(dyn Fn(WordId, Stop) -> Option<Vec<Clue>> + Sync),
) -> Option<Vec<Clue>> {
    let first = Mutex::new(None::<(usize, Vec<Clue>)>);
    parallel::for_each(guesses.iter().enumerate(), 1, |(index, &guess)| {
        let is_beaten = || lock(&first).as_ref().is_some_and(|(other, _)| *other < index);
        let stop = &|| stop() || is_beaten();
        if let Some(line) = (!stop()).then(|| line_from(guess, stop)).flatten() {
            let mut first = lock(&first);
            *first =
                first.take().into_iter().chain([(index, line)]).min_by_key(|(index, _)| *index);
        }
    });
    lock(&first).take().map(|(_, line)| line)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{Game, Mode, testing};

    /// The host's rule, as it is published.
    fn plain_answer<'p>(position: &Position<'p>, guess: WordId) -> Position<'p> {
        let preference = |(reply, part): &(Reply, Position)| {
            let text = reply.to_string();
            let (greens, yellows) = (text.matches('G').count(), text.matches('Y').count());
            (!part.candidate_count(), greens, yellows, text.replace('G', "Z"))
        };
        position.split(guess).into_iter().min_by_key(preference).unwrap().1
    }

    /// For each answer, the fewest guesses that force it, found breadth first.
    fn brute_force(start: &Position) -> Vec<Option<usize>> {
        let mut fewest = vec![None; start.candidate_count()];
        let (mut level, mut seen) = (vec![start.clone()], BTreeSet::new());
        while level.first().is_some_and(|first| first.guesses_left() != Some(0)) {
            let next = level
                .iter()
                .flat_map(|own| own.legal_guesses().map(|guess| plain_answer(own, guess)));
            let (won, open): (Vec<_>, Vec<_>) = next.partition(Position::is_won);
            for position in won {
                fewest[position.rows()[0] as usize].get_or_insert(position.clues().len());
            }
            level = open;
            level.retain(|own| seen.insert((own.rows(), own.legal_lanes().to_vec())));
        }
        fewest
    }

    #[test]
    fn the_shortest_lines_are_those_of_brute_force() {
        let (mut long, mut impossible) = (0, 0);
        for seed in 0..150 {
            let mode = [Mode::Normal, Mode::Hard, Mode::Strict][seed as usize % 3];
            let builder = testing::puzzle(5 * seed).game(Game::Absurdle).mode(mode);
            let puzzle = builder.memory(1 << 20).build().unwrap();
            let (start, mut expected) = (puzzle.start(), brute_force(&puzzle.start()));
            expected.push(expected.iter().flatten().min().copied());
            for (target, expected) in puzzle.answers().map(Some).chain([None]).zip(expected) {
                let search = target.into_iter().fold(Shortest::new(&start), Shortest::target);
                let Solution { line, proven } = search.run().unwrap();
                assert!(proven && line.as_ref().map(Vec::len) == expected, "{seed} {target:?}");
                impossible += usize::from(line.is_none());
                let Some(line) = line else { continue };
                long += usize::from(line.len() > 3);
                let end = line.iter().fold(start.clone(), |position, step| {
                    assert_eq!(clue(&position, step.guess), *step);
                    position.check_guess(step.guess).unwrap();
                    plain_answer(&position, step.guess)
                });
                assert!(end.is_won() && end.clues() == line);
                assert!(target.is_none_or(|word| end.is_candidate(word)));
            }
        }
        assert!(long > 50 && impossible > 50);
    }
}
