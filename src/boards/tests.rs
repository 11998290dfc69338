//! The search and the sweeps on several boards, against plain play of every set of secrets.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::{Game, Mode, Position, Puzzle, Reply, WordId, testing};

/// The secrets of the open boards in one game.
type Secrets = Vec<WordId>;

/// The games lost, and the guesses of all games.
type Value = (u64, u64);

/// Every way to give the open boards different secrets.
fn all_secrets(boards: &Boards) -> Vec<Secrets> {
    let extend = |games: Vec<Secrets>, position: &Position| {
        let with_each = |game: Secrets| {
            let free: Vec<_> = position.candidates().filter(|word| !game.contains(word)).collect();
            free.into_iter().map(move |word| [&game[..], &[word]].concat())
        };
        games.into_iter().flat_map(with_each).collect()
    };
    boards.open().fold(vec![Vec::new()], extend)
}

/// Tries every guess on every set of games, and knows nothing of groups, sure words or bounds.
struct BruteForce<'p> {
    puzzle: &'p Puzzle,
    known: BTreeMap<(Vec<Secrets>, Option<u32>), Value>,
}

impl BruteForce<'_> {
    fn best(&mut self, games: Vec<Secrets>, left: Option<u32>) -> Value {
        if games[0].is_empty() {
            return (0, 0);
        }
        if left == Some(0) {
            return (games.len() as u64, self.best(games, None).1);
        }
        let key = (games, left);
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let games = &key.0;
        let mut best = (u64::MAX, 0);
        for guess in self.puzzle.guesses() {
            if self.parts(games, guess) != [games.clone()] {
                best = best.min(self.after(games, left, guess));
            }
        }
        self.known.insert(key, best);
        best
    }

    fn after(&mut self, games: &[Secrets], left: Option<u32>, guess: WordId) -> Value {
        let left = left.map(|left| left.saturating_sub(1));
        self.parts(games, guess).into_iter().fold((0, games.len() as u64), |sum, part| {
            let value = self.best(part, left);
            (sum.0 + value.0, sum.1 + value.1)
        })
    }

    fn parts(&self, games: &[Secrets], guess: WordId) -> Vec<Vec<Secrets>> {
        let mut parts = BTreeMap::<Vec<Reply>, Vec<Secrets>>::new();
        for game in games {
            let replies = game.iter().map(|&secret| self.puzzle.reply(guess, secret)).collect();
            let open = game.iter().copied().filter(|&secret| secret != guess).collect();
            parts.entry(replies).or_default().push(open);
        }
        parts.into_values().collect()
    }
}

fn turn(boards: &Boards, secrets: &[WordId], guess: WordId) -> Vec<Turn> {
    let reply = |(position, &secret): (&Position, _)| {
        (!position.is_won()).then(|| boards.puzzle().reply(guess, secret))
    };
    let replies = boards.positions().iter().zip(secrets).map(reply).collect();
    [boards.turns(), &[Turn { guess, replies }]].concat()
}

/// A small puzzle for so many boards, with a cap that often bites.
fn puzzle(seed: u64) -> Option<(Puzzle, usize)> {
    let rng = &mut testing::rng(seed);
    let count = *[2, 2, 2, 3, 3, 4, 6].choose(rng).unwrap();
    let spare = *[None, Some(0), Some(1), Some(2), Some(2), Some(3), Some(4)].choose(rng).unwrap();
    let builder = testing::puzzle(seed).game(Game::Wordle).mode(Mode::Normal);
    let puzzle = builder.max_guesses(spare.map(|spare| count as u32 + spare)).build().unwrap();
    Some((puzzle, count)).filter(|(puzzle, _)| puzzle.answers().len() >= count)
}

/// The boards after random guesses have left at most so many `ways`, unless those won the game.
fn position(puzzle: &Puzzle, count: usize, seed: u64, ways: usize) -> Option<Boards<'_>> {
    let rng = &mut testing::rng(seed + 1);
    let answers: Vec<_> = puzzle.answers().collect();
    let secrets: Vec<_> = answers.sample(rng, count).copied().collect();
    let mut boards = Boards::new(puzzle, count, &[]).unwrap();
    while boards.open().map(Position::candidate_count).product::<usize>() > ways {
        let guess = WordId(rng.random_range(0..puzzle.guesses().len() as u32));
        boards = Boards::new(puzzle, count, &turn(&boards, &secrets, guess)).unwrap();
    }
    (!boards.is_won()).then_some(boards)
}

#[test]
fn the_endgame_equals_brute_force() {
    let (mut with_losses, mut with_twins, mut with_outsiders) = (0, 0, 0);
    for seed in 0..400 {
        let Some((puzzle, count)) = puzzle(seed) else { continue };
        let Some(boards) = position(&puzzle, count, seed, 150) else { continue };
        let (games, left) = (all_secrets(&boards), boards.guesses_left());
        let mut brute = BruteForce { puzzle: &puzzle, known: BTreeMap::new() };
        let order = |guess| (!boards.is_candidate(guess), puzzle.tie_rank(guess));
        let mut all: Vec<_> =
            puzzle.guesses().map(|own| (brute.after(&games, left, own), order(own), own)).collect();
        all.sort_unstable();
        let value = |row: &Row| (row.losses.unwrap(), row.total.unwrap());

        for top in [2, usize::MAX] {
            let solution = Endgame::new(&boards).top(top).run().unwrap();
            assert!(solution.proven && solution.rows.iter().all(|row| row.is_exact), "{seed}");
            assert_eq!(solution.ways, Some(games.len() as u64), "{seed}");
            let rows = solution.rows.iter().map(|row| (value(row), order(row.guess), row.guess));
            assert_eq!(rows.collect::<Vec<_>>(), all[..top.min(all.len())], "{seed}");
        }
        // With one row, a sure word is played without a look at the others.
        let best = Endgame::new(&boards).run().unwrap().rows[0];
        assert_eq!(value(&best), all[0].0, "{seed}");
        let safest = Endgame::new(&boards).losses_only().run().unwrap();
        assert!(safest.proven && safest.rows[0].losses == best.losses, "{seed}");
        assert_eq!(brute.after(&games, left, safest.rows[0].guess).0, all[0].0.0, "{seed}");
        let narrow = Endgame::new(&boards).beam(1).run().unwrap().rows[0];
        assert!(value(&narrow) >= brute.after(&games, left, narrow.guess), "{seed}");
        let advice = Advice::new(&boards).unwrap();
        assert!(!advice.proven || brute.after(&games, left, advice.guess) == all[0].0, "{seed}");

        let open: Vec<_> = boards.open().map(Position::clues).collect();
        with_twins += usize::from(open[1..].contains(&open[0]));
        with_losses += usize::from((1..games.len() as u64).contains(&all[0].0.0));
        with_outsiders += usize::from(!boards.is_candidate(best.guess));
    }
    assert!(with_losses > 20 && with_twins > 20 && with_outsiders > 3);
}

#[test]
fn a_walk_adds_up_the_games_as_they_are_played_one_by_one() {
    let mut walked = 0;
    for seed in 0..120 {
        let Some((puzzle, count)) = puzzle(seed) else { continue };
        if puzzle.answers().len().pow(count as u32) > 700 {
            continue;
        }
        let (start, strategy) =
            (Boards::new(&puzzle, count, &[]).unwrap(), Strategy::ALL[seed as usize % 2]);
        let (mut lengths, mut board_total, mut choices) = (BTreeMap::new(), 0, BTreeMap::new());
        for secrets in all_secrets(&start) {
            let mut boards = start.clone();
            while !boards.is_won() {
                let key: Vec<_> = boards.turns().iter().map(|turn| turn.replies.clone()).collect();
                let guess =
                    *choices.entry(key).or_insert_with(|| strategy.choose(&boards).unwrap());
                boards = Boards::new(&puzzle, count, &turn(&boards, &secrets, guess)).unwrap();
            }
            *lengths.entry(boards.turns().len()).or_default() += 1;
            board_total += boards.positions().iter().map(|own| own.clues().len()).sum::<usize>();
        }
        let sweep = Sweep::new(&start, strategy, &[]);
        let Tally { statistics, board_mean, standard_error } =
            sweep.run(Games::All, &|_, _| {}).unwrap();
        assert_eq!(statistics.histogram().collect::<BTreeMap<_, _>>(), lengths, "{seed}");
        assert!(
            (board_mean * (statistics.games() * count) as f64 - board_total as f64).abs() < 1e-6
        );
        assert_eq!(standard_error, None);

        let sample = sweep.run(Games::Random { count: 300, seed }, &|_, _| {}).unwrap();
        let error = (sample.statistics.mean() - statistics.mean()).abs();
        assert!(error <= 4.0 * sample.standard_error.unwrap() + 0.01, "{seed}");
        walked += 1;
    }
    assert!(walked > 30);
}

#[test]
fn threads_change_no_result() {
    let words = crate::Lists::Original.answers().filtered(|word| word.starts_with('c')).unwrap();
    let puzzle = Puzzle::builder(words).max_guesses(Some(6)).build().unwrap();
    let start = Boards::new(&puzzle, 2, &[]).unwrap();
    let results = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let sweep = Sweep::new(&start, Strategy::Lookahead, &[]);
            let games = [Games::All, Games::Random { count: 100, seed: 1 }];
            let row = Endgame::new(&start).beam(1).run().unwrap().rows[0];
            (games.map(|games| sweep.run(games, &|_, _| {}).unwrap()), row)
        })
    });
    assert_eq!(results[0], results[1]);
    assert_eq!(results[0].0[0].statistics.games(), 198 * 197);
}
