//! Every kernel against the plain scorer, at each vector level that the machine has.

use std::cmp::Reverse;
use std::sync::LazyLock;

use fnv::FnvHashMap;
use rand::{RngExt, seq::IndexedRandom};

use super::*;
use crate::games::{Game, Mode, Reply};
use crate::words::{Letter, MAX_LENGTH, Word};
use crate::{bits, testing};

/// Random guesses, of which the first few are the answers.
struct Case {
    game: Game,
    guesses: Vec<Word>,
    columns: Columns,
    shape: Shape,
    /// A random set of answers, and one of guesses.
    rows: Vec<u32>,
    lanes: Vec<u64>,
    /// For each guess, the number of the reply that the plain scorer gives it from each of `rows`.
    replies: Vec<Vec<u32>>,
    /// The grid that each level has scored.
    scored: Vec<(SimdLevel, Grid)>,
}

/// The cases cover every length, every game, sets of each size up to 70 and of more than a byte can
/// count, and alphabets from two symbols, where letters repeat most, to thousands. In the last cases the
/// guesses of a block share letters, as they do in a search.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| (0..139).map(Case::new).collect());

/// A game for each scoring kernel.
const GAMES: [Game; 3] = [Game::Wordle, Game::Jotto, Game::Mastermind];

impl Case {
    fn new(seed: u64) -> Self {
        let rng = &mut testing::rng(seed);
        let (length, game) = match seed {
            ..120 => (2 + seed as usize % 10, GAMES[seed as usize / 10 % GAMES.len()]),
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
        let is_wide = seed < 120 && seed.is_multiple_of(7);
        if is_wide {
            // Letters that differ only in their high byte, or only in their low one.
            let spread = |&letter: &Letter| letter % 2 * 256 + letter / 2 * 85;
            guesses
                .iter_mut()
                .for_each(|word| *word = Word::new(word.letters().iter().map(spread)));
        }
        if seed >= 120 {
            guesses = testing::words(rng, count, length, 6 + seed as Letter % 7);
            guesses.sort_by_key(|word| word.mask().reverse_bits().rotate_left(seed as u32 % 3));
            guesses.reverse();
        }
        let answers = guesses.len().min(size + 9);
        let rows: Vec<u32> = (0..answers as u32).collect();
        let rows: Vec<u32> = rows.sample(rng, size).copied().collect();
        let mut lanes = bits::first(guesses.len());
        for bits in &mut lanes {
            *bits &= [u64::MAX, rng.random(), 0][rng.random_range(0..3)];
        }

        let indices = (0..guesses.len() as u32).collect();
        let columns = Columns::new(&guesses, if is_wide { 3000 } else { 64 }, indices);
        let win = Reply::win(game, length).number();
        let shape = Shape { rows: answers, lanes: guesses.len(), win };
        let score = |level| {
            let mut grid = Grid::zeroed(shape);
            let scorer = Scorer::new(level, game, guesses.iter().zip(0..answers));
            scorer.fill(&columns, 0, &mut grid, NEVER);
            (level, grid)
        };
        let scored = SimdLevel::available().into_iter().map(score).collect();
        let replies_to = |guess| {
            rows.iter().map(|&row| game.reply(guess, &guesses[row as usize]).number()).collect()
        };
        let replies = guesses.iter().map(replies_to).collect();
        Self { game, guesses, columns, shape, rows, lanes, replies, scored }
    }

    /// The parts of one guess by their replies, each with its rows' weights put together by `join`.
    fn parts(
        &self,
        lane: usize,
        weight: impl Fn(u32) -> u32,
        join: fn(u32, u32) -> u32,
    ) -> FnvHashMap<u32, u32> {
        let mut parts = FnvHashMap::default();
        for (&row, &reply) in self.rows.iter().zip(&self.replies[lane]) {
            let part = parts.entry(reply).or_default();
            *part = join(*part, weight(row));
        }
        parts
    }

    /// Each lane that is looked at, with its merit by the plain scorer.
    fn merits(&self, doubles_win: bool, weight: impl Fn(u32) -> u32) -> Vec<(usize, u32)> {
        let times = |reply| 1 + u32::from(doubles_win && reply == self.shape.win);
        let merit = |lane| {
            let heaviest = self.parts(lane, &weight, u32::max);
            heaviest.into_iter().map(|(reply, weight)| times(reply) * weight).sum()
        };
        bits::all_ones(&self.lanes).map(|lane| (lane, merit(lane))).collect()
    }

    /// The grid without its cells, at the fastest level.
    fn unstored(&self) -> (SimdLevel, Grid) {
        let (level, game) = (SimdLevel::default(), self.game);
        let answers = self.guesses.iter().copied().zip(0..self.shape.rows).collect();
        let (guesses, columns) = (self.guesses.clone(), self.columns.clone());
        (level, Grid::unstored(self.shape, Unstored { level, game, answers, guesses, columns }))
    }

    /// The grid without its cells, and for each level its grid, the same renumbered, and a copy of that.
    fn grids(&self) -> Vec<(SimdLevel, Grid)> {
        let every = |count: usize| (0..count as u32).collect::<Vec<_>>();
        let copy = |grid: &Grid| grid.select(&every(self.shape.rows), &every(self.shape.lanes));
        let mask = |word: &Word| word.mask() as u32;
        let masks: Vec<_> = self.guesses[..self.shape.rows].iter().map(mask).collect();
        let shared = |block: &[Word]| {
            let letters = if self.game.rule().reports_each_letter { u32::MAX } else { 0 };
            SharedLetters::first_two_of(block.iter().fold(letters, |all, word| all & mask(word)))
        };
        let shared: Vec<_> = self.guesses.chunks(BLOCK).map(shared).collect();
        let mut grids = vec![self.unstored()];
        for &(level, ref grid) in &self.scored {
            let mut renumbered = copy(grid);
            renumbered.renumber(level, masks.clone(), &shared, NEVER);
            grids.extend([copy(grid), copy(&renumbered), renumbered].map(|grid| (level, grid)));
        }
        grids
    }
}

#[test]
fn every_games_replies_fit_beside_a_weight() {
    for game in Game::ALL {
        assert!(game.reply_count(MAX_LENGTH) <= 1 << (u32::BITS - counter::PACKED_BITS), "{game}");
    }
}

#[test]
fn scoring_matches_the_plain_scorer() {
    let mut replies = Vec::new();
    for case in CASES.iter() {
        for (level, grid) in case.scored.iter().chain([&case.unstored()]) {
            for (lane, plain) in case.replies.iter().enumerate() {
                grid.column(lane, &case.rows, &mut replies);
                assert_eq!(&replies, plain, "{} at {level}", case.game);
                assert_eq!(grid.reply(lane, case.rows[0]), plain[0]);
            }
        }
    }
}

/// A selection uses no vectors, so one level's grid stands for all.
#[test]
fn a_selection_keeps_its_replies() {
    let mut copied = Vec::new();
    for case in CASES.iter() {
        let lanes: Vec<u32> = (0..case.guesses.len() as u32).rev().step_by(3).collect();
        let copy = case.scored[0].1.select(&case.rows, &lanes);
        let rows: Vec<u32> = (0..case.rows.len() as u32).collect();
        for (new, &old) in lanes.iter().enumerate() {
            copy.column(new, &rows, &mut copied);
            assert_eq!(copied, case.replies[old as usize]);
            let apart = case.parts(old as usize, |_| 1, u32::max).len() == rows.len();
            assert_eq!(copy.tells_apart(new, &rows), apart);
        }
    }
}

#[test]
fn agreeing_lanes_match_the_plain_scorer() {
    for case in CASES.iter() {
        for size in [1, 2, 3, usize::MAX].map(|size| size.min(case.rows.len())) {
            let agrees = |&lane: &usize| {
                case.replies[lane][..size].iter().all(|&reply| reply == case.replies[lane][0])
            };
            for (level, grid) in case.scored.iter().chain([&case.unstored()]) {
                let mut lanes = case.lanes.clone();
                keep_agreeing(*level, grid, &case.rows[..size], &mut lanes);
                assert!(bits::all_ones(&lanes).eq(bits::all_ones(&case.lanes).filter(agrees)));
            }
        }
    }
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

    let mut profile = MeritProfile::new(&unknown);
    assert_eq!(profile.tighten(scan, best + 1), best + 1);
    let mut peaks = vec![0; lanes.len()];
    for &(lane, merit) in plain {
        peaks[lane / BLOCK] = peak(merit).max(peaks[lane / BLOCK]);
    }
    // A scan for more than any guess could have looks at nothing.
    let may_be_unseen = best >= rows.len() as u32 || scan.merit_rule.weights.is_some();
    for (block, &own) in profile.peaks().iter().enumerate().filter(|&(block, _)| lanes[block] != 0)
    {
        assert!(own == peaks[block] || may_be_unseen && own == Peak::MAX, "at {level}");
    }
    assert_eq!((profile.tighten(scan, 0), profile.found()), (best, best));
}

#[test]
fn merits_match_the_plain_scorer() {
    for case @ Case { rows, lanes, .. } in CASES.iter() {
        let grids = case.grids();
        for doubles_win in [true, false] {
            let plain = case.merits(doubles_win, |_| 1);
            let merit_rule = MeritRule { weights: None, doubles_win };
            for &(level, ref grid) in &grids {
                check_scan(Scan { level, grid, rows, lanes, merit_rule }, &plain);
            }
        }
    }
}

#[test]
fn weighted_merits_match_the_plain_scorer() {
    for case in CASES.iter() {
        let rng = &mut testing::rng(case.rows.len() as u64);
        let grids = case.grids();
        for (bits, doubles_win) in [(7, true), (21, case.rows.len() % 2 == 0)] {
            let mut weight = || rng.random::<u32>() >> rng.random_range(32 - bits..32);
            let weights: Vec<_> = (0..case.shape.rows).map(|_| weight()).collect();
            let mut rows = case.rows.clone();
            rows.sort_by_key(|&row| Reverse(weights[row as usize]));

            let unit = 1 << counter::Units::new(&weights, case.shape, &rows).shift;
            assert!(unit == 1 || 128 * unit <= weights[rows[0] as usize], "it is not coarse");
            let rounded = |row: u32| weights[row as usize].max(1).next_multiple_of(unit);
            let plain = case.merits(doubles_win, rounded);
            let merit_rule = MeritRule { weights: Some(&weights), doubles_win };
            for &(level, ref grid) in &grids {
                let scan = Scan { level, grid, rows: &rows, lanes: &case.lanes, merit_rule };
                assert_eq!(scan.wasted_merit(), rounded(rows[0]));
                check_scan(scan, &plain);
            }
        }
    }
}

#[test]
fn part_sizes_match_the_plain_scorer() {
    let sorted = |mut sizes: Vec<u32>| {
        sizes.retain(|&size| size > 0);
        sizes.sort_unstable();
        sizes
    };
    for case in CASES.iter() {
        let weights: Vec<u32> = case.rows.iter().map(|row| 1 + row * row).collect();
        for weights in [None, Some(&weights[..])] {
            let weight = |row| weights.map_or(1, |_| 1 + row * row);
            let sizes = |lane| case.parts(lane, weight, |a, b| a + b).into_values().collect();
            let plain: Vec<_> =
                bits::all_ones(&case.lanes).map(|lane| (lane, sorted(sizes(lane)))).collect();
            for &(level, ref grid) in case.scored.iter().chain([&case.unstored()]) {
                let mut found = Vec::new();
                let histogram = Histogram { level, grid, rows: &case.rows, weights };
                histogram
                    .run(0, &case.lanes, |lane, sizes| found.push((lane, sorted(sizes.into()))));
                assert_eq!(found, plain, "at {level}");
            }
        }
    }
}

#[test]
fn narrowing_matches_the_plain_rules() {
    for Case { game, guesses, columns, rows, lanes, .. } in CASES.iter() {
        for (lane, &row) in (0..guesses.len()).rev().zip(rows).take(12) {
            let guess = &guesses[lane];
            let reply = game.reply(guess, &guesses[row as usize]);
            for mode in Mode::ALL.iter().filter(|mode| mode.suits(*game) && !reply.is_win()) {
                let Some(filter) = mode.filter(*game, guess, reply) else { continue };
                let allowed = |&next: &usize| {
                    mode.breach(guess, reply, &guesses[next], || game.reply(guess, &guesses[next]))
                        .is_none()
                };
                let other = |&next: &usize| next != lane;
                let plain: Vec<_> = bits::all_ones(lanes).filter(other).filter(allowed).collect();
                for level in SimdLevel::available() {
                    let mut set = lanes.clone();
                    filter.narrow(level, columns, &mut set);
                    assert_eq!(bits::all_ones(&set).filter(other).collect::<Vec<_>>(), plain);
                }
            }
        }
    }
}

#[test]
fn ratings_match_the_plain_scorer() {
    let excesses = std::array::from_fn(|size| (size * size / 9).min(255) as u8);
    let estimate = |size: u32| 17 * size * size;
    let byte =
        |shift: u32| std::array::from_fn(|size| (estimate(size as u32).min(60_000) >> shift) as u8);
    let rates = PartRates { excesses, estimates: [byte(0), byte(8)] };
    let mut kinds = [0; 2];
    for case in CASES.iter().filter(|case| case.shape.win < 30 && case.rows.len() < 256) {
        // Each lane's excess, its largest part, and the size for each reply.
        let plain = |lane| {
            let parts = case.parts(lane, |_| 1, |a, b| a + b);
            let sizes: Vec<_> =
                (0..=case.shape.win).map(|reply| *parts.get(&reply).unwrap_or(&0)).collect();
            let (win, others) = sizes.split_last().unwrap();
            let excess: u32 =
                others.iter().map(|&size| u32::from(excesses[size.min(63) as usize])).sum();
            (lane, (excess + 1 - win).min(255) as u8, *others.iter().max().unwrap() as u8, sizes)
        };
        let plain: Vec<_> = bits::all_ones(&case.lanes).map(plain).collect();
        let first = plain.first().map_or((9, 9), |own| (own.1, own.2));
        for &(level, ref grid) in &case.scored {
            for limits @ (most, most_in_part) in [(0, u8::MAX), first, (u8::MAX, u8::MAX)] {
                let allowed = plain.iter().filter(|own| own.2 <= most_in_part);
                let mut within = allowed.clone().filter(|own| own.1 <= most);
                let histogram = Histogram { level, grid, rows: &case.rows, weights: None };
                let least = histogram.rate(&case.lanes, &rates, limits, &mut |lane, rating| {
                    let &(own, excess, _, ref sizes) = within.next().unwrap();
                    let sum: u32 = sizes[..sizes.len() - 1].iter().copied().map(estimate).sum();
                    let summed = Rating::Summed { excess, estimate: sum as u16 };
                    assert!(
                        lane == own && [summed, Rating::Sizes(sizes)].contains(&rating),
                        "at {level}"
                    );
                    kinds[usize::from(matches!(rating, Rating::Sizes(_)))] += 1;
                });
                assert_eq!(within.next(), None);
                assert_eq!(least, allowed.map(|own| own.1).filter(|&own| own > most).min());
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 100), "{kinds:?}");
}

#[test]
fn large_parts_match_a_plain_grouping() {
    for seed in 0..200 {
        let rng = &mut testing::rng(seed);
        let members = rng.random_range(1..800_usize);
        let mut random_set =
            || (0..members.div_ceil(64)).map(|_| rng.random()).collect::<Vec<u64>>();
        let questions: Vec<_> = (0..seed % 7).map(|_| random_set()).collect();
        let questions: Vec<_> = questions.iter().map(Vec::as_slice).collect();
        let least = 1 + seed as u32 % 9;

        let mut plain = FnvHashMap::default();
        for member in 0..members {
            let answers: Vec<_> = questions.iter().map(|yes| bits::has(yes, member)).collect();
            plain.entry(answers).or_insert((member, 0)).1 += 1;
        }
        let mut plain: Vec<_> = plain.into_values().filter(|&(_, size)| size >= least).collect();
        plain.sort_unstable();
        for level in SimdLevel::available() {
            let mut large_parts = LargeParts::new(level, members, least);
            for wanted in [1, usize::MAX] {
                let mut parts = Vec::new();
                large_parts.run(&questions, &mut |size, first| {
                    parts.push((first, size));
                    parts.len() < wanted
                });
                assert_eq!(parts.len(), wanted.min(plain.len()), "at {level}");
                assert!(plain.iter().filter(|part| parts.contains(part)).count() == parts.len());
            }
        }
    }
}

#[test]
fn covering_matches_a_plain_subset_test() {
    let rng = &mut testing::rng(0);
    let items: Vec<u16> = (0..4 * 3000).map(|_| rng.random_range(0..40)).collect();
    let classes: Vec<u16> = (0..40).map(|item| item % 19).collect();
    let sets: Vec<_> = items.chunks(4).collect();
    let needed = |index: usize| index.is_multiple_of(50);
    let mut plain: Vec<usize> = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        let class = |item: &u16| classes[usize::from(*item)];
        let has =
            |kept: usize, own| own == 0 || sets[kept].iter().map(class).any(|other| other == own);
        let contains = |&kept: &usize| set.iter().all(|item| has(kept, class(item)));
        if needed(index) || !plain.iter().any(contains) {
            plain.push(index);
        }
    }
    assert!((1000..2000).contains(&plain.len()), "the kept sets should fill several vectors");
    for level in SimdLevel::available() {
        assert_eq!(
            uncovered(
                level,
                &classes,
                sets.iter().zip(0..).map(|(&set, index)| (set, needed(index)))
            ),
            plain
        );
    }
}

#[test]
fn repeats_are_counted_as_the_plain_scorer_gives_them() {
    let steps = [std::array::from_fn(|n| 255 - 13 * n as u8), std::array::from_fn(|n| n as u8)];
    for case in &*CASES {
        for &(level, ref grid) in &case.scored {
            let histogram = Histogram { level, grid, rows: &case.rows, weights: None };
            let agreeing = histogram.count_agreeing(case.rows[0]);
            let sums = histogram.can_sum_steps().then(|| histogram.sum_steps(&steps, 0.5));
            for (lane, replies) in case.replies.iter().enumerate() {
                let parts = case.parts(lane, |_| 1, |a, b| a + b);
                assert_eq!(agreeing[lane], parts[&replies[0]], "{level}");
                for (sums, steps) in sums.iter().flatten().zip(&steps) {
                    let each = parts.values().flat_map(|&size| 0..size as usize);
                    let sum: f32 = each.map(|earlier| f32::from(steps[earlier.min(15)])).sum();
                    assert_eq!(sums[lane], sum / 2.0, "{level}");
                }
            }
        }
    }
}

#[test]
fn the_lowest_scores_are_those_of_a_sort() {
    let rng = &mut testing::rng(0);
    for length in [1, 7, 64, 1000] {
        let scores: Vec<_> = (0..length).map(|_| rng.random_range(0..50) as f32 / 7.0).collect();
        let ranks: Vec<u32> = (0..length).map(|_| rng.random_range(0..5000)).collect();
        let mut sorted: Vec<_> = scores.iter().copied().zip(ranks.iter().copied()).collect();
        sorted.sort_by(|a, b| a.partial_cmp(b).unwrap());
        sorted.dedup_by_key(|&mut (score, _)| score);
        sorted.truncate(9);
        for level in SimdLevel::available() {
            assert_eq!(lowest_scores(level, &scores, &ranks, 9), sorted, "{level}");
        }
    }
}

#[test]
fn guesses_have_the_same_partition_just_if_they_split_alike() {
    for case in CASES.iter().filter(|case| case.rows.len() <= 24) {
        let lanes: Vec<_> = (0..case.shape.lanes as u32).collect();
        let plain = |replies: &Vec<u32>| -> Vec<_> {
            let first = |own| replies.iter().position(|other| other == own);
            replies.iter().chain([&case.shape.win]).map(first).collect()
        };
        for (level, grid) in &case.scored {
            let (mut by_number, mut by_parts) = (FnvHashMap::default(), FnvHashMap::default());
            let numbers = grid.select(&case.rows, &lanes).partitions(*level);
            for (number, parts) in numbers.into_iter().zip(case.replies.iter().map(plain)) {
                assert_eq!(*by_parts.entry(parts.clone()).or_insert(number), number, "{level}");
                assert_eq!(*by_number.entry(number).or_insert(parts.clone()), parts, "{level}");
            }
        }
    }
}
