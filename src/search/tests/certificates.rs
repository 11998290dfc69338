//! Certificates of random puzzles. The checker accepts the real ones, which say what brute force
//! does, and accepts no forgery of a false statement.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::brute_force::BruteForce;
use super::checker::{self, Conclusion, Refusal, Statement};
use super::checks::{SearchKind, for_each_position, truth};
use crate::search::{Certifier, Objective, Search, Shard};
use crate::{Clue, Game, Lists, Mode, Position, Puzzle, WordId, WordList, testing};

pub fn certify(search: Search) -> Vec<u8> {
    Certifier::new(&search).unwrap().certify(&search.run().unwrap()).unwrap()
}

pub fn check(file: &[u8]) -> Result<Statement, Refusal> {
    checker::check(file, &|_, _| {})
}

/// Whether a statement is true, by brute force on a puzzle that is built anew from it.
pub fn is_true(statement: &Statement) -> bool {
    let given = &statement.puzzle;
    // A forgery may give its letters any names.
    let rename = |&letter: &u8| ('一'..).nth(letter.into()).unwrap();
    let spell = |word: usize| given.words[word].iter().map(rename).collect::<String>();
    let puzzle = Puzzle::builder(WordList::new(given.answers.iter().copied().map(spell)).unwrap())
        .guesses(WordList::new((0..given.words.len()).map(spell)).unwrap())
        .game(given.game.replace(' ', "-").parse().unwrap())
        .mode([Mode::Normal, Mode::Hard, Mode::Strict][given.mode as usize])
        .max_guesses(Some(given.cap.min(100)))
        .build()
        .unwrap();
    let clue = |&(guess, reply): &(usize, u32)| Clue {
        guess: WordId(guess as u32),
        reply: puzzle.reply_numbered(reply),
    };
    let position = puzzle.position(&given.clues.iter().map(clue).collect::<Vec<_>>()).unwrap();

    let objective = if statement.is_shortest { Objective::Worst } else { Objective::Total };
    let is_named =
        |guess: &WordId| statement.named.is_empty() || statement.named.contains(&guess.index());
    let rows =
        BruteForce::quick(&position, objective).rows(position.legal_guesses().filter(is_named));
    let Some((opener, total, longest)) = statement.best else {
        return rows.iter().all(|row| row.1 >= statement.bound);
    };
    let claimed = (statement.is_shortest.then_some(longest), total);
    let mut best = rows.iter().take_while(|row| (row.0, row.1) == claimed);
    best.any(|row| row.3.index() == opener)
}

#[test]
fn certificates_hold_and_say_what_brute_force_does() {
    for (seeds, kind) in [(9000..9500, SearchKind::TOTAL), (9500..9700, SearchKind::WORST)] {
        for_each_position(seeds, kind, |position, truth| {
            let search = Search::new(position).minimize(kind.objective);
            if position.puzzle().has_own_rule() || position.puzzle().symbols().len() > 64 {
                return assert!(Certifier::new(&search).is_err());
            }
            let statement = check(&certify(search.clone())).unwrap();
            assert_eq!(statement.best.map(|best| best.1), truth.first().map(|row| row.1));
            assert_eq!(statement.best.map(|best| best.0), truth.first().map(|row| row.3.index()));
            assert!(is_true(&statement));

            // These are often wasted, or cannot win within the cap.
            let named: Vec<_> = position.legal_guesses().step_by(9).take(2).collect();
            let statement = check(&certify(search.guesses(named.clone()))).unwrap();
            assert!(statement.named.iter().copied().eq(named.iter().map(|word| word.index())));
            assert!(is_true(&statement));
        });
    }
}

/// What these statements say together.
fn together(statements: impl IntoIterator<Item = Statement>) -> Result<Conclusion, Refusal> {
    let add = |earlier, statement| Conclusion::with(earlier, statement).map(Some);
    Ok(statements.into_iter().try_fold(None, add)?.unwrap())
}

#[test]
fn shards_prove_the_whole_together_and_not_with_one_missing() {
    for_each_position(9700..9820, SearchKind::TOTAL, |position, truth| {
        let guesses = position.legal_guesses().count();
        if Certifier::new(&Search::new(position)).is_err() || guesses < 3 {
            return;
        }
        let best = truth.first().map(|row| row.1);
        for bound in [None, best, best.map(|best| best - 1)] {
            let of_shard = |number| {
                let search = Search::new(position).shard(Shard::new(number, 3).unwrap());
                let statement = check(&certify(bound.into_iter().fold(search, Search::bound)));
                statement.inspect(|statement| assert!(is_true(statement))).unwrap()
            };
            let whole = together([1, 2, 3, 2].map(of_shard)).unwrap();
            let verdict = match best {
                None => "wins every game within the cap".to_owned(),
                Some(best) if bound == Some(best - 1) => {
                    format!("takes fewer than {best} guesses in all")
                }
                Some(_) => "takes fewer".to_owned(),
            };
            assert!(whole.describe("So").ends_with(&format!("So: no strategy {verdict}.\n")));
            let found = best.filter(|&best| bound.is_none_or(|bound| best <= bound));
            assert_eq!(whole.leading.best.map(|best| best.1), found);

            let gapped = together([1, 3].map(of_shard)).unwrap();
            assert_eq!(gapped.bounds.len(), guesses - (guesses + 1) / 3);
            assert!(gapped.describe("So").contains("So: no strategy that begins with"));
        }
    });
}

#[test]
fn certificates_of_different_questions_are_not_put_together() {
    let builder = Puzzle::builder(WordList::new(["bight", "fight", "light", "films"]).unwrap());
    let puzzle = builder.clone().build().unwrap();
    let of = |search: Search| check(&certify(search)).unwrap();
    let with_start = |other| together([of(Search::new(&puzzle.start())), other]);
    assert!(with_start(of(Search::new(&puzzle.start()))).is_ok());
    assert!(with_start(of(Search::new(&puzzle.start()).minimize(Objective::Worst))).is_err());
    let later = puzzle.position(&puzzle.parse_clues("bight=BGGGG").unwrap()).unwrap();
    assert!(with_start(of(Search::new(&later))).is_err());
    let guesses = WordList::new(["zzzzz"]).unwrap();
    for other in [
        builder.clone().mode(Mode::Hard),
        builder.clone().max_guesses(None),
        builder.guesses(guesses),
    ] {
        assert!(with_start(of(Search::new(&other.build().unwrap().start()))).is_err());
    }
}

/// Positions of real words that need claims several guesses deep, and cores.
fn for_each_real_position(check: impl Fn(&Position)) {
    let rhymes = Lists::Original.guesses();
    let rhymes =
        WordList::new(rhymes.iter().filter(|word| word.ends_with("er")).step_by(3)).unwrap();
    let wordle = Puzzle::builtin(Lists::Original).guesses(Lists::Original.answers());
    let jotto = Puzzle::builtin(Lists::Isograms).game(Game::Jotto);
    for (builder, clues) in [
        (wordle.clone(), "fjord.BBBBB"),
        (wordle.clone().mode(Mode::Hard).max_guesses(Some(5)), "fjord.BBBBB"),
        (wordle.mode(Mode::Strict), "fjord.BBBBB"),
        (Puzzle::builder(rhymes.clone()).max_guesses(Some(4)), ""),
        (Puzzle::builder(rhymes).mode(Mode::Hard).max_guesses(Some(5)), ""),
        (jotto.clone(), "beast.4.round.0"),
        (jotto.mode(Mode::Strict), "beast.3.stone.3"),
        (Puzzle::builtin(Lists::MiniNerdle), ""),
    ] {
        let puzzle = builder.build().unwrap();
        println!("{puzzle}");
        let clues = if clues.is_empty() { Vec::new() } else { puzzle.parse_clues(clues).unwrap() };
        check(&puzzle.position(&clues).unwrap());
    }
}

#[test]
fn a_certificate_is_the_same_at_any_thread_count() {
    for_each_real_position(|position| {
        let search = Search::new(position);
        let solution = search.run().unwrap();
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Certifier::new(&search).unwrap().certify(&solution).unwrap())
        };
        let alone = on(1);
        assert!(on(2) == alone && on(5) == alone);
        assert_eq!(check(&alone).unwrap().best.map(|best| best.1), solution.lower_bound);
    });
}

const MAGIC: &[u8] = b"jottle certificate 2\n";

/// A certificate's numbers, read as docs/certificates.md says.
#[derive(Clone)]
struct Forgery {
    /// The game, the mode, the cap, the word length and the number of words.
    rules: Vec<u32>,
    /// It stands after the cap.
    alphabet: Vec<u32>,
    letters: Vec<u32>,
    answers_and_clues: Vec<u32>,
    named: Vec<u32>,
    /// With the two flags before it.
    strategy: Vec<u32>,
    cores: Vec<u32>,
    /// Each parent's step, and the numbers of its claims.
    claims: Vec<(u32, Vec<Vec<u32>>)>,
}

impl Forgery {
    fn of(search: Search) -> Self {
        let best = search.run().unwrap().rows.first().map(|row| row.guess);
        let tree =
            best.and_then(|best| search.clone().guesses([best]).with_tree().run().unwrap().tree);
        let puzzle = search.position.puzzle();
        let mut positions = HashSet::new();
        for game in tree.iter().flat_map(|tree| tree.games()) {
            let replies: Vec<_> =
                game.iter().map(|&guess| puzzle.reply(guess, game[game.len() - 1])).collect();
            positions.extend((0..game.len()).map(|turn| replies[..turn].to_vec()));
        }

        let file = certify(search);
        let mut bytes = &file[MAGIC.len()..file.len() - 8];
        let numbers =
            &mut std::iter::from_fn(|| Some(leb128::read::unsigned(&mut bytes).ok()? as u32));
        let mut take = |count: u32| numbers.take(count as usize).collect::<Vec<_>>();
        let counted = |take: &mut dyn FnMut(u32) -> Vec<u32>, each: u32| {
            let count = take(1);
            [&count[..], &take(each * count[0])].concat()
        };
        let mut rules = take(3);
        let mut alphabet = take(1);
        for _ in 0..alphabet[0] {
            alphabet.extend(counted(&mut take, 1));
        }
        rules.extend(take(2));
        let letters = take(rules[3] * rules[4]);
        let answers_and_clues = [counted(&mut take, 1), counted(&mut take, 2)].concat();
        let named = counted(&mut take, 1);
        let strategy = take(2 + positions.len() as u32);
        let mut cores = take(1);
        for _ in 0..cores[0] {
            cores.extend([take(1), counted(&mut take, 1)].concat());
        }
        let mut claims = Vec::new();
        while let [step] = take(1)[..] {
            let mut own = Vec::new();
            let mut guess = 0;
            for _ in 0..take(1)[0] {
                let step = take(1);
                guess += step[0];
                let members = if guess == rules[4] { counted(&mut take, 1) } else { take(1) };
                own.push([step, members, take(1)].concat());
            }
            claims.push((step, own));
        }
        let forgery =
            Self { rules, alphabet, letters, answers_and_clues, named, strategy, cores, claims };
        assert_eq!(seal(&forgery.numbers()), file);
        forgery
    }

    fn numbers(&self) -> Vec<u32> {
        let Self { rules, alphabet, letters, answers_and_clues, named, strategy, cores, claims } =
            self;
        let lists = [&rules[..3], alphabet, &rules[3..], letters, answers_and_clues].concat();
        let mut numbers = [&lists, named, strategy, cores].map(Vec::as_slice).concat();
        for (step, claims) in claims {
            numbers.extend([*step, claims.len() as u32].iter().chain(claims.iter().flatten()));
        }
        numbers
    }

    fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    fn is_accepted(&self) -> bool {
        is_accepted(&self.numbers())
    }
}

fn raise(claim: &mut [u32], by: u32) {
    claim[claim.len() - 1] += by;
}

fn seal(numbers: &[u32]) -> Vec<u8> {
    let mut file = MAGIC.to_vec();
    for &number in numbers {
        leb128::write::unsigned(&mut file, number.into()).unwrap();
    }
    file.extend(checker::checksum(&file));
    file
}

/// Whether the checker accepts these numbers, which it may only if what they state is true.
fn is_accepted(numbers: &[u32]) -> bool {
    let Ok(statement) = check(&seal(numbers)) else { return false };
    assert!(is_true(&statement), "a false statement was accepted: {numbers:?}");
    true
}

/// A true certificate, and if some guess is worse than the best, one that calls it best.
fn true_and_false(position: &Position) -> (Forgery, Option<Forgery>) {
    let truth = truth(position, Objective::Total);
    let poorer = truth.iter().find(|row| row.1 > truth[0].1).map(|row| row.1);
    // It is true of all guesses but the best, and so has all the claims that it can have.
    let but_the_best = |total| {
        let is_kept = |guess: &WordId| truth.iter().all(|row| row.3 != *guess || row.1 >= total);
        Forgery::of(Search::new(position).guesses(position.legal_guesses().filter(is_kept)))
    };
    let called_best = poorer.map(|total| but_the_best(total).with(|file| file.named = vec![0]));
    (Forgery::of(Search::new(position)), called_best)
}

/// A claim with this `excess` on every part of every guess at the first position.
fn on_every_part(position: &Position, excess: u32) -> Vec<Vec<u32>> {
    let members = position.candidate_count() as u32;
    let of_guess = |guess: WordId| {
        (0..members).map(move |member| vec![u32::from(member == 0 && guess.0 > 0), member, excess])
    };
    position.puzzle().guesses().flat_map(of_guess).collect()
}

#[test]
fn a_poorer_opener_is_never_accepted_as_best() {
    let mut tried = 0;
    for seed in 0..250 {
        let puzzle = testing::puzzle(seed).build().unwrap();
        let start = puzzle.start();
        let (honest, Some(false_one)) = true_and_false(&start) else { continue };
        tried += 1;
        let everyone = vec![0; start.candidate_count()];
        let subset =
            |size: usize| [&[honest.rules[4], size as u32], &everyone[..size], &[0]].concat();
        let forgeries = [
            false_one.clone(),
            honest.with(|file| file.strategy = false_one.strategy.clone()),
            // Nothing wins, it says.
            false_one.with(|file| file.strategy = vec![0, 0]),
            // Raised bounds.
            false_one.with(|file| {
                file.claims.iter_mut().flat_map(|own| &mut own.1).for_each(|claim| raise(claim, 1))
            }),
            false_one.with(|file| file.claims = vec![(0, on_every_part(&start, 1))]),
            // Claims that every part is lost. Without a cap, that of a wasted guess is the very
            // position of its parent, and so would rest on itself.
            false_one.with(|file| file.claims = vec![(0, on_every_part(&start, 0))]),
            // The first position as its own subset, and a subset that is not lost.
            false_one.with(|file| file.claims = vec![(0, vec![subset(everyone.len())])]),
            false_one.with(|file| file.claims = vec![(0, vec![subset(everyone.len() - 1)])]),
            // The first position as its own core.
            false_one.with(|file| {
                let left = file.rules[2].saturating_sub(1);
                file.cores = [&[1, left, everyone.len() as u32], &everyone[..]].concat();
                file.claims.clear();
            }),
        ];
        for (number, forgery) in forgeries.iter().enumerate() {
            assert!(!forgery.is_accepted(), "forgery {number} of seed {seed}");
        }
    }
    assert!(tried > 100);
}

#[test]
fn a_claim_cannot_rest_on_itself() {
    // zzzzz is wasted, so its one part is the first position again.
    let words = crate::WordList::new(["bight", "fight", "light"]).unwrap();
    let puzzle = crate::Puzzle::builder(words).guesses(crate::WordList::new(["zzzzz"]).unwrap());
    let puzzle = puzzle.max_guesses(None).build().unwrap();
    let start = puzzle.start();
    let honest = Forgery::of(Search::new(&start).guesses([puzzle.word("zzzzz").unwrap()]));
    assert!(honest.is_accepted());
    let lost = honest.with(|file| {
        file.strategy = vec![0, 0];
        file.claims = vec![(0, vec![vec![3, 0, 0]]), (1, vec![vec![3, 0, 0]])];
    });
    let Err(checker::Refusal::False(why)) = check(&seal(&lost.numbers())) else { panic!() };
    assert!(why.starts_with("claim 1 says that 3 words"), "{why}");
}

#[test]
fn a_bound_is_accepted_only_up_to_the_least_total() {
    for seed in 0..100 {
        let puzzle = testing::puzzle(seed).build().unwrap();
        let start = puzzle.start();
        let Some(best) = truth(&start, Objective::Total).first().map(|row| row.1 as u32) else {
            continue;
        };
        let honest = Forgery::of(Search::new(&start));
        let bounded = |strategy: [u32; 3]| honest.with(|file| file.strategy = strategy.to_vec());
        assert!(bounded([0, 2, best]).is_accepted() && !bounded([0, 2, best + 1]).is_accepted());
        assert!(!bounded([1, 2, best]).is_accepted(), "a bound says nothing of the longest game");
    }
}

#[test]
fn a_family_is_accepted_as_lost_only_if_it_is() {
    let words = Lists::Original.guesses();
    let words: Vec<_> = words.iter().collect();
    // For each mode, how often a file with no claims was accepted, and how often refused.
    let mut verdicts = [[0; 2]; 3];
    for seed in 0..240 {
        let rng = &mut testing::rng(seed);
        let ending = ["ills", "atch", "ight", "ares"][seed as usize % 4];
        let family: Vec<_> = words.iter().filter(|word| word.ends_with(ending)).collect();
        let size = rng.random_range(5..9);
        let answers = WordList::new(family.sample(rng, size)).unwrap();
        let guesses = WordList::new(words.sample(rng, 14)).unwrap();
        let puzzle = Puzzle::builder(answers).guesses(guesses).build().unwrap();
        let bare = Forgery::of(Search::new(&puzzle.start())).with(|file| {
            (file.strategy, file.cores, file.claims) = (vec![0, 0], vec![0], Vec::new());
        });
        // With four guesses left, no other rule shows that so few words are lost.
        for (mode, verdicts) in (0..).zip(&mut verdicts) {
            let lost = bare.with(|file| file.rules[1..3].copy_from_slice(&[mode, 4]));
            verdicts[usize::from(lost.is_accepted())] += 1;
            // The rule is not for the other games, and `is_accepted` fails if they take a false file.
            lost.with(|file| file.rules[0] = [1, 4][seed as usize % 2]).is_accepted();
        }
    }
    let [normal, hard, _] = verdicts;
    assert!(normal[0] > 20 && normal[1] > 20 && hard[0] > 5, "{verdicts:?}");
    assert!(hard[1] > normal[1] + 3, "the hints must make a difference: {verdicts:?}");
}

#[test]
fn a_false_claim_is_found_wherever_it_stands_among_thousands() {
    let puzzle =
        Puzzle::builtin(Lists::Original).guesses(Lists::Original.answers()).build().unwrap();
    let honest = Forgery::of(Search::new(
        &puzzle.position(&puzzle.parse_clues("fuzzy=BBBBB").unwrap()).unwrap(),
    ));
    let places =
        |(group, own): (usize, &(u32, Vec<_>))| (0..own.1.len()).map(move |at| (group, at));
    let places: Vec<_> = honest.claims.iter().enumerate().flat_map(places).collect();
    assert!(places.len() > 2500 && honest.cores == [0]);
    // The checker takes claims 64, 512 and 2,048 at a time. Claim 0 is the goal.
    for number in [63, 64, 512, 2047, 2048, places.len()] {
        let (group, at) = places[number - 1];
        let forgery = honest.with(|file| raise(&mut file.claims[group].1[at], 1000));
        let Err(Refusal::False(why)) = check(&seal(&forgery.numbers())) else { panic!("{number}") };
        assert!(why.starts_with(&format!("claim {number} ")), "{why}");
    }
}

#[test]
fn a_change_is_accepted_only_where_the_statement_stays_true() {
    // How often each kind of change was refused.
    let mut refused = [0; 5];
    for seed in 250..500 {
        let puzzle = testing::puzzle(seed).build().unwrap();
        let rng = &mut testing::rng(seed);
        let honest = Forgery::of(Search::new(&puzzle.start()));
        assert!(honest.is_accepted());
        let changed = [
            honest.with(|file| file.rules[1] = (file.rules[1] + rng.random_range(1..3)) % 3),
            honest.with(|file| file.rules[2] = rng.random_range(0..7)),
            honest.with(|file| {
                let place = rng.random_range(0..file.letters.len());
                file.letters[place] += 1;
            }),
            honest.with(|file| {
                let _dropped = file.claims.last_mut().and_then(|last| last.1.pop());
            }),
            honest.with(|file| file.claims.iter_mut().for_each(|own| raise(&mut own.1[0], 3))),
        ];
        for (refused, forgery) in refused.iter_mut().zip(changed) {
            *refused += u32::from(!forgery.is_accepted());
        }
    }
    assert!(refused.iter().all(|&count| count > 10), "{refused:?}");
}

/// Changes a few numbers at random. Most changes go to the rules, or to what follows the lists.
fn mutate(rng: &mut Pcg64, forgery: &Forgery) -> Vec<u32> {
    let mut numbers = forgery.numbers();
    let lists_end = forgery.rules.len() + forgery.alphabet.len() + forgery.letters.len();
    for _ in 0..*[1, 1, 1, 2, 2, 5].choose(rng).unwrap() {
        let ranges = [0..3, 0..numbers.len(), lists_end.min(numbers.len() - 1)..numbers.len()];
        let range = ranges[[0, 1, 2, 2, 2][rng.random_range(0..5)]].clone();
        let at = rng.random_range(range);
        match rng.random_range(0..7) {
            0 | 1 => numbers[at] = numbers[at].saturating_add(1),
            2 => numbers[at] = numbers[at].saturating_sub(1),
            3 => numbers[at] = rng.random_range(0..8),
            4 => numbers[at] = rng.random::<u32>() >> rng.random_range(0..32),
            5 => drop(numbers.drain(at..numbers.len().min(at + 3).min(numbers.len() - 1).max(at))),
            _ => numbers.extend(
                [rng.random_range(0..3), 1]
                    .into_iter()
                    .chain([9, 4, 4].map(|most| rng.random_range(0..most))),
            ),
        }
    }
    numbers
}

/// Fuzzes the certificates of one puzzle after another, while `goes_on` with its seed.
fn fuzz(first_seed: u64, goes_on: impl Fn(u64) -> bool) {
    let (mut tried, mut accepted) = (0, 0);
    for seed in (first_seed..).take_while(|&seed| goes_on(seed)) {
        let puzzle = testing::puzzle(seed).build().unwrap();
        let rng = &mut testing::rng(seed);
        let (honest, false_one) = true_and_false(&puzzle.start());
        for forgery in [Some(honest), false_one].iter().flatten().flat_map(|one| [one; 100]) {
            tried += 1;
            accepted += u32::from(is_accepted(&mutate(rng, forgery)));
        }
    }
    println!("{tried} files were tried, and the {accepted} that were accepted are true");
    assert!(accepted > 0 && accepted < tried / 2);
}

#[test]
fn fuzzing_finds_no_false_statement_that_is_accepted() {
    fuzz(500, |seed| seed < 600);
}

#[test]
#[ignore = "it takes ten minutes"]
fn nor_do_ten_minutes_of_fuzzing() {
    let start = Instant::now();
    fuzz(1000, |_| start.elapsed() < Duration::from_secs(600));
}
