//! Every kernel against the plain scorer, at each vector level that the machine has.

use std::cmp::Reverse;

use fnv::FnvHashMap;
use rand::{RngExt, seq::IndexedRandom};

use super::*;
use crate::games::{Game, Mode, Reply};
use crate::words::Word;
use crate::{bits, testing};

/// Random guesses, of which the first few are the answers, scored at one level.
struct Case {
    level: SimdLevel,
    game: Game,
    guesses: Vec<Word>,
    columns: Columns,
    grid: Grid,
    /// A random set of answers, and one of guesses.
    rows: Vec<u32>,
    lanes: Vec<u64>,
}

impl Case {
    fn reply(&self, lane: usize, row: u32) -> Reply {
        self.game.reply(&self.guesses[lane], &self.guesses[row as usize])
    }

    fn parts(&self, lane: usize, weight: impl Fn(u32) -> u32) -> FnvHashMap<Reply, u32> {
        let mut parts = FnvHashMap::default();
        for &row in &self.rows {
            *parts.entry(self.reply(lane, row)).or_default() += weight(row);
        }
        parts
    }
}

/// Covers every length, both games, sets of each size up to 70 and of more than a byte counts,
/// and alphabets from two symbols, where letters repeat most, to 64.
/// In the last cases the guesses of a block share letters, as they do in a search.
fn for_each_case(check: impl Fn(&Case)) {
    for seed in 0..139 {
        let rng = &mut testing::rng(seed);
        let (length, game) = match seed {
            ..120 => (2 + seed as usize % 10, Game::ALL[seed as usize / 10 % 2]),
            120..136 => (4 + seed as usize % 2, Game::Wordle),
            _ => (6, Game::Wordle),
        };
        let (size, count) = match seed {
            ..70 => (1 + seed as usize, rng.random_range(70..200)),
            70..116 => (rng.random_range(70..700), rng.random_range(300..700)),
            116..120 => (20, 2200),
            120..136 => (rng.random_range(33..900), 1000),
            // Enough rows for cells of two bytes to be counted in groups.
            _ => (rng.random_range(300..900), 1000),
        };
        let symbols = *[2, 3, 6, 12, 26, 64].choose(rng).unwrap();
        let mut guesses = testing::words(rng, count, length, symbols);
        if seed >= 120 {
            guesses = testing::words(rng, count, length, 6 + seed as u8 % 7);
            guesses.sort_by_key(|word| word.mask().reverse_bits().rotate_left(seed as u32 % 3));
            guesses.reverse();
        }
        let answers = guesses.len().min(size + 9);
        let rows: Vec<u32> = (0..answers as u32).collect();
        let rows: Vec<u32> = rows.sample(rng, size).copied().collect();
        let mut lanes = bits::first(guesses.len());
        lanes
            .iter_mut()
            .for_each(|bits| *bits &= [u64::MAX, rng.random(), 0][rng.random_range(0..3)]);
        for level in SimdLevel::available() {
            let columns = Columns::new(length, guesses.iter());
            let win = Reply::win(game, length).number();
            let mut grid = Grid::zeroed(Shape { rows: answers, lanes: guesses.len(), win });
            Scorer::new(level, game, guesses.iter().zip(0..answers))
                .fill(&columns, 0, &mut grid, NEVER);
            let (guesses, rows, lanes) = (guesses.clone(), rows.clone(), lanes.clone());
            check(&Case { level, game, guesses, columns, grid, rows, lanes });
        }
    }
}

#[test]
fn scoring_matches_the_plain_scorer() {
    for_each_case(|case| {
        let mut replies = Vec::new();
        for lane in 0..case.guesses.len() {
            case.grid.column(lane, &case.rows, &mut replies);
            let plain: Vec<_> =
                case.rows.iter().map(|&row| case.reply(lane, row).number()).collect();
            assert_eq!(replies, plain, "{} at {}", case.game, case.level);
            assert_eq!(case.grid.reply(lane, case.rows[0]), plain[0]);
        }
    });
}

#[test]
fn a_selection_keeps_its_replies() {
    for_each_case(|case| {
        let lanes: Vec<u32> = (0..case.guesses.len() as u32).rev().step_by(3).collect();
        let copy = case.grid.select(&case.rows, &lanes);
        let rows: Vec<u32> = (0..case.rows.len() as u32).collect();
        let (mut copied, mut original) = (Vec::new(), Vec::new());
        for (new, &old) in lanes.iter().enumerate() {
            copy.column(new, &rows, &mut copied);
            case.grid.column(old as usize, &case.rows, &mut original);
            assert_eq!(copied, original);
            let apart = case.parts(old as usize, |_| 1).len() == rows.len();
            assert_eq!(copy.tells_apart(new, &rows), apart);
        }
    });
}

#[test]
fn agreeing_lanes_match_the_plain_scorer() {
    for_each_case(|case| {
        for size in [1, 2, 3, case.rows.len()] {
            let rows = &case.rows[..size.min(case.rows.len())];
            let agrees = |&lane: &usize| {
                rows.iter().all(|&row| case.reply(lane, row) == case.reply(lane, rows[0]))
            };
            let mut lanes = case.lanes.clone();
            keep_agreeing(case.level, &case.grid, rows, &mut lanes);
            assert!(bits::all_ones(&lanes).eq(bits::all_ones(&case.lanes).filter(agrees)));
        }
    });
}

/// The case's grid, the same renumbered, and a copy of that.
fn grids(case: &Case) -> [Grid; 3] {
    let shape = case.grid.shape();
    let every = |count: usize| (0..count as u32).collect::<Vec<_>>();
    let copy = |grid: &Grid| grid.select(&every(shape.rows), &every(shape.lanes));
    let traits = case.guesses[..shape.rows].iter().map(Word::mask).collect();
    let shared = |block: &[Word]| {
        let common = block.iter().fold(u64::MAX, |all, word| all & word.mask());
        let mut letters = bits::ones(common).filter(|_| case.game == Game::Wordle);
        Shared([(); 2].map(|()| letters.next().map_or(0, |letter| 1 << letter)))
    };
    let shared: Vec<_> = case.guesses.chunks(BLOCK).map(shared).collect();
    let mut renumbered = copy(&case.grid);
    renumbered.renumber(case.level, traits, &shared, NEVER);
    [copy(&case.grid), copy(&renumbered), renumbered]
}

/// Each lane that is looked at, with its merit by the plain scorer.
fn plain_merits(case: &Case, doubles_win: bool, weight: impl Fn(u32) -> u32) -> Vec<(usize, u32)> {
    let merit = |lane| {
        let mut heaviest = FnvHashMap::default();
        for &row in &case.rows {
            let most = heaviest.entry(case.reply(lane, row)).or_insert(0);
            *most = weight(row).max(*most);
        }
        let times = |reply: Reply| 1 + u32::from(doubles_win && reply.is_win());
        heaviest.into_iter().map(|(reply, weight)| times(reply) * weight).sum()
    };
    bits::all_ones(&case.lanes).map(|lane| (lane, merit(lane))).collect()
}

/// Holds every kind of scan to the `plain` merits.
fn check_scan(scan: Scan, plain: &[(usize, u32)]) {
    let Scan { level, rows, lanes, .. } = scan;
    let unknown = vec![Peak::MAX; lanes.len()];
    let mut seen = Vec::new();
    scan.run(&unknown, 0, &mut |lane, merit| {
        seen.push((lane, merit));
        0
    });
    assert_eq!(seen, plain, "{} rows at {level}", rows.len());
    let best = plain.iter().map(|&(_, merit)| merit).max().unwrap_or(0);
    assert_eq!(scan.best(&unknown, 0, u32::MAX), best);
    assert_eq!(scan.best(&unknown, best + 300, u32::MAX), best + 300);

    let mut sums = vec![7; lanes.len() * BLOCK];
    scan.add_to(&mut sums);
    assert!(plain.iter().all(|&(lane, merit)| sums[lane] == 7 + merit));

    let mut profile = Profile::new(&unknown);
    assert_eq!(profile.wear_down(scan, best + 1), best + 1);
    let mut peaks = vec![0; lanes.len()];
    for &(lane, merit) in plain {
        peaks[lane / BLOCK] = peak(merit).max(peaks[lane / BLOCK]);
    }
    // A scan for more than any guess could have looks at nothing.
    let may_be_unseen = best >= rows.len() as u32 || scan.worth.weights.is_some();
    for (block, &own) in profile.peaks().iter().enumerate().filter(|&(block, _)| lanes[block] != 0)
    {
        assert!(own == peaks[block] || may_be_unseen && own == Peak::MAX);
    }
    assert_eq!((profile.wear_down(scan, 0), profile.found()), (best, best));
}

#[test]
fn merits_match_the_plain_scorer() {
    for_each_case(|case| {
        let Case { level, rows, lanes, .. } = case;
        let grids = grids(case);
        for doubles_win in [true, false] {
            let plain = plain_merits(case, doubles_win, |_| 1);
            let worth = Worth { weights: None, doubles_win };
            for grid in &grids {
                check_scan(Scan { level: *level, grid, rows, lanes, worth }, &plain);
            }
        }
    });
}

#[test]
fn weighted_merits_match_the_plain_scorer() {
    for_each_case(|case| {
        let Case { level, grid, lanes, .. } = case;
        let rng = &mut testing::rng(case.rows.len() as u64);
        let grids = grids(case);
        for (bits, doubles_win) in [(7, true), (21, case.rows.len() % 2 == 0)] {
            let mut weight = || rng.random::<u32>() >> rng.random_range(32 - bits..32);
            let weights: Vec<_> = (0..grid.shape().rows).map(|_| weight()).collect();
            let mut rows = case.rows.clone();
            rows.sort_by_key(|&row| Reverse(weights[row as usize]));

            let unit = 1 << worth::Units::new(&weights, grid.shape(), &rows).shift;
            assert!(unit == 1 || 128 * unit <= weights[rows[0] as usize], "it is not coarse");
            let rounded = |row: u32| weights[row as usize].max(1).next_multiple_of(unit);
            let plain = plain_merits(case, doubles_win, rounded);
            let worth = Worth { weights: Some(&weights), doubles_win };
            for grid in &grids {
                let scan = Scan { level: *level, grid, rows: &rows, lanes, worth };
                assert_eq!(scan.merit_of_waste(), rounded(rows[0]));
                check_scan(scan, &plain);
            }
        }
    });
}

#[test]
fn part_sizes_match_the_plain_scorer() {
    for_each_case(|case| {
        let weights: Vec<u32> = case.rows.iter().map(|row| 1 + row * row).collect();
        for weights in [None, Some(&weights[..])] {
            let mut lanes = bits::all_ones(&case.lanes);
            let histogram =
                Histogram { level: case.level, grid: &case.grid, rows: &case.rows, weights };
            histogram.run(0, &case.lanes, |lane, sizes| {
                let weight = |row| weights.map_or(1, |_| 1 + row * row);
                let mut plain: Vec<_> = case.parts(lane, weight).into_values().collect();
                let mut sizes: Vec<_> = sizes.iter().copied().filter(|&size| size > 0).collect();
                plain.sort();
                sizes.sort();
                assert_eq!((Some(lane), sizes), (lanes.next(), plain), "at {}", case.level);
            });
            assert_eq!(lanes.next(), None);
        }
    });
}

#[test]
fn narrowing_matches_the_plain_rules() {
    for_each_case(|case| {
        for (lane, &row) in (0..case.guesses.len()).rev().zip(&case.rows).take(12) {
            let (guess, reply) = (&case.guesses[lane], case.reply(lane, row));
            let mut filters = vec![(Mode::Strict, case.game.filter(guess, reply))];
            if case.game == Game::Wordle {
                filters.push((Mode::Hard, Mode::Hard.filter(case.game, guess, reply).unwrap()));
            }
            for (mode, filter) in filters.into_iter().filter(|_| !reply.is_win()) {
                let mut set = case.lanes.clone();
                filter.narrow(case.level, &case.columns, &mut set);
                let allowed = |&next: &usize| {
                    mode.breach(case.game, guess, reply, &case.guesses[next]).is_none()
                };
                let other = |&next: &usize| next != lane;
                let plain: Vec<_> =
                    bits::all_ones(&case.lanes).filter(other).filter(allowed).collect();
                assert_eq!(bits::all_ones(&set).filter(other).collect::<Vec<_>>(), plain);
            }
        }
    });
}

#[test]
fn large_parts_match_a_plain_grouping() {
    for seed in 0..200 {
        let rng = &mut testing::rng(seed);
        let mut random_set = |width| (0..width).map(|_| rng.random()).collect::<Vec<u64>>();
        let width = 1 + seed as usize % 13;
        let set = random_set(width);
        let questions: Vec<_> = (0..seed % 7).map(|_| random_set(width)).collect();
        let questions: Vec<_> = questions.iter().map(Vec::as_slice).collect();
        let least = 1 + seed as u32 % 9;
        let squares: Vec<_> = (0..64 * width as u32).map(|member| member * member).collect();
        let weights = (seed % 2 == 0).then_some(&squares[..]);

        let mut plain = FnvHashMap::default();
        for member in bits::all_ones(&set) {
            let answers: Vec<_> = questions.iter().map(|yeses| bits::has(yeses, member)).collect();
            let class = plain.entry(answers).or_insert(LargePart {
                size: 0,
                first: member as u32,
                weight: 0,
            });
            class.size += 1;
            class.weight += weights.map_or(1, |weights| weights[member]);
        }
        let mut plain: Vec<_> = plain.into_values().filter(|class| class.size >= least).collect();
        plain.sort_by_key(|class| class.first);
        for level in SimdLevel::available() {
            let mut parts = large_parts(level, &set, &questions, least, weights);
            parts.sort_by_key(|class| class.first);
            assert_eq!(parts, plain, "at {level}");
        }
    }
}

#[test]
fn covering_matches_a_plain_subset_test() {
    let rng = &mut testing::rng(0);
    let items: Vec<u16> = (0..4 * 3000).map(|_| rng.random_range(0..18)).collect();
    let sets: Vec<_> = items.chunks(4).collect();
    let needed = |index: usize| index.is_multiple_of(50);
    let mut plain: Vec<usize> = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        let contains = |&kept: &usize| set.iter().all(|item| sets[kept].contains(item));
        if needed(index) || !plain.iter().any(contains) {
            plain.push(index);
        }
    }
    assert!((1000..2000).contains(&plain.len()), "the kept sets should fill several vectors");
    for level in SimdLevel::available() {
        assert_eq!(uncovered(level, 18, items.chunks_exact(4), needed), plain);
    }
}
