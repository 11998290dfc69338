//! The strategies through the library: reference figures, and agreement with plain replays.

use std::collections::HashMap;

use jottle::strategy::{
    Blend, Killer, Letters, OneStep, Opening, Plan, Random, Ranking, Strategy, WeightedEntropy,
    WordFrequency,
};
use jottle::sweep::{Secrets, Statistics, Sweep};
use jottle::{
    Clue, ErrorKind, Frequencies, FrequencyRanks, Game, Lists, Mode, Position, Puzzle,
    PuzzleBuilder, Result, Ties, WordId, WordList,
};

fn original() -> PuzzleBuilder {
    Puzzle::builtin(Lists::Original)
}

fn sweep(puzzle: &Puzzle, strategy: &dyn Strategy) -> Statistics {
    Sweep::new(&puzzle.start()).run(strategy).unwrap().statistics()
}

/// The figures on the common secrets and on all of them.
fn common_and_all(puzzle: &Puzzle, strategy: &dyn Strategy, seed: u64) -> [Statistics; 2] {
    let outcome = Sweep::new(&puzzle.start()).seed(seed).run(strategy).unwrap();
    let common = Secrets::COMMON.pick(puzzle, 0).unwrap();
    let games = common.iter().map(|&secret| outcome.game(secret).unwrap());
    [Statistics::new(games, puzzle.max_guesses()), outcome.statistics()]
}

fn best<'p>(puzzle: &'p Puzzle, strategy: &dyn Strategy) -> (&'p str, f64) {
    let best = strategy.rank(&puzzle.start(), 1).unwrap().guesses[0];
    (puzzle.spell(best.guess), best.score)
}

/// Small puzzles in every game and mode.
fn small_puzzles() -> impl Iterator<Item = PuzzleBuilder> {
    let every = |step, list: WordList| WordList::new(list.iter().step_by(step)).unwrap();
    let small = Puzzle::builder(every(13, Lists::Original.answers()))
        .guesses(every(41, Lists::Original.guesses()));
    let rules = Game::ALL.iter().flat_map(|&game| Mode::ALL.iter().map(move |&mode| (game, mode)));
    let rules = rules.filter(|&(game, mode)| game == Game::Wordle || mode != Mode::Hard);
    rules.map(move |(game, mode)| small.clone().game(game).mode(mode))
}

fn without_lots(puzzle: &Puzzle) -> Vec<Box<dyn Strategy>> {
    let mut all: Vec<Box<dyn Strategy>> = vec![
        Box::new(WordFrequency),
        Box::new(WeightedEntropy::new(puzzle)),
        Box::new(Blend::new(puzzle, 0.5).unwrap()),
        Box::new(Killer::new(puzzle, 2, 3).unwrap()),
    ];
    all.extend(OneStep::ALL.iter().map(|&one| Box::new(one) as _));
    all
}

#[test]
fn one_step_strategies_reach_the_reference_figures_in_wordle() {
    let puzzle = original().ties(Ties::Alphabetical).build().unwrap();
    for (strategy, opener, score, total) in [
        (OneStep::Entropy, "soare", 5.88596, 8020),
        (OneStep::Minimax, "arise", 168.0, 8272),
        (OneStep::ExpectedSize, "roate", 60.425, 8059),
        (OneStep::MostParts, "trace", 150.0, 7949),
    ] {
        let best = best(&puzzle, &strategy);
        assert!(best.0 == opener && (best.1 - score).abs() < score * 1e-5, "{best:?}");
        assert_eq!(sweep(&puzzle, &strategy).total(), total);
    }
}

#[test]
fn one_step_strategies_reach_the_reference_figures_in_jotto() {
    let jotto = Puzzle::builtin(Lists::Isograms).game(Game::Jotto).ties(Ties::Alphabetical);
    let puzzles =
        [Mode::Strict, Mode::Normal].map(|mode| jotto.clone().mode(mode).build().unwrap());
    for (strategy, opener, expected) in [
        (OneStep::Entropy, "stare", [(8773, 15), (8475, 9)]),
        (OneStep::Minimax, "drape", [(8772, 16), (8664, 9)]),
        (OneStep::ExpectedSize, "south", [(8505, 14), (8432, 9)]),
    ] {
        assert_eq!(best(&puzzles[0], &strategy).0, opener);
        let figures = puzzles.each_ref().map(|puzzle| sweep(puzzle, &strategy));
        assert_eq!(figures.map(|figures| (figures.total(), figures.worst())), expected);
    }
}

#[test]
fn word_frequency_repeats_the_notebook() {
    let puzzle = original().all_answers().build().unwrap();
    let figures = |strategy: &dyn Strategy| {
        common_and_all(&puzzle, strategy, 0).map(|figures| (figures.wins(), figures.total()))
    };
    assert_eq!(best(&puzzle, &WordFrequency).0, "about");
    assert_eq!(figures(&WordFrequency), [(2414, 10887), (11274, 64983)]);
    let which = Opening::new([puzzle.word("which").unwrap()], &WordFrequency);
    assert_eq!(figures(&which), [(2408, 11349), (10948, 67871)]);

    let early_2022 = "rebus boost truss siege tiger banal slump crank gorge query drink favor \
        abbey tangy panic solar shire proxy point robot prick wince crimp knoll sugar whack mount \
        perky could wrung light those moist shard pleat aloft skill elder frame";
    let secrets = early_2022.split(' ').map(|word| puzzle.word(word).unwrap());
    let outcome = Sweep::new(&puzzle.start()).secrets(secrets).run(&WordFrequency).unwrap();
    assert_eq!((outcome.statistics().wins(), outcome.games().len()), (38, 39));
}

#[test]
fn strategies_that_draw_lots_win_as_often_as_the_reference() {
    let puzzle = original().all_answers().build().unwrap();
    // Percentages of wins with their standard deviations, on the common secrets and on all.
    let cases: [(&dyn Strategy, &[&str], _); 4] = [
        (&Letters::Position, &["sores"], [(84.4, 0.6), (86.0, 0.3)]),
        (&Letters::Frequency, &["esses"], [(69.3, 0.5), (71.4, 0.2)]),
        (&Letters::Distinct, &["aeros", "arose", "soare"], [(85.7, 0.6), (87.7, 0.3)]),
        (&Random, &[], [(83.0, 0.8), (84.4, 0.2)]),
    ];
    for (strategy, openers, expected) in cases {
        let choices = strategy.choices(&puzzle.start()).unwrap();
        let choices: Vec<_> = choices.iter().map(|&word| puzzle.spell(word)).collect();
        assert!(choices == openers || openers.is_empty() && choices.len() == 12972);
        let runs = [0, 1, 2].map(|seed| common_and_all(&puzzle, strategy, seed));
        assert_ne!(runs[0], runs[1]);
        for (set, (mean, deviation)) in expected.into_iter().enumerate() {
            let won = runs.iter().map(|run| 100.0 * run[set].win_rate() / 3.0).sum::<f64>();
            assert!((won - mean).abs() < 2.0 * deviation, "{openers:?}: {won}");
        }
    }
    assert_eq!(best(&puzzle, &Letters::Position), ("sores", 11144.0));
}

#[test]
fn letter_position_plays_both_of_the_notebooks_games_for_boost() {
    let puzzle = original().all_answers().build().unwrap();
    let (start, boost) = (puzzle.start(), puzzle.word("boost").unwrap());
    let game = |seed| {
        let outcome = Sweep::new(&start).secrets([boost]).seed(seed).run(&Letters::Position);
        let outcome = outcome.unwrap();
        outcome.game(boost).unwrap().iter().map(|&w| puzzle.spell(w)).collect::<Vec<_>>().join(" ")
    };
    let games: Vec<_> = (0..60).map(game).collect();
    for expected in ["sores boost", "sores bousy boast boost"] {
        assert!(games.iter().any(|game| game == expected), "{games:?}");
    }
}

#[test]
fn killer_reaches_the_reference_totals_when_words_are_equally_common() {
    let jotto = Puzzle::builder(Lists::Original.answers()).game(Game::Jotto);
    let alike = jotto.clone().frequencies(Frequencies::default()).build().unwrap();
    for (puzzle, bands) in [(jotto.build().unwrap(), 1), (alike, 3)] {
        let total = |n| sweep(&puzzle, &Killer::new(&puzzle, n, bands).unwrap()).total();
        assert_eq!([1, 2, 3, 4, 5].map(total), [16670, 16542, 16532, 16765, 16858]);
    }
}

#[test]
fn killer_plays_the_commonest_band_first() {
    let puzzle = original().build().unwrap();
    let ranks = FrequencyRanks::new(&puzzle);
    let order = Killer::new(&puzzle, 2, 5).unwrap().rank(&puzzle.start(), 2315 / 5).unwrap();
    assert!(order.words().all(|word| ranks.rank(word).unwrap() <= 2315 / 5));
    assert!(order.words().is_sorted_by_key(|word| puzzle.spell(word).as_bytes()[1]));
}

#[test]
fn a_blend_at_either_end_is_the_plain_strategy() {
    let puzzle = original().build().unwrap();
    let order = |strategy: &dyn Strategy| -> Vec<_> {
        strategy.rank(&puzzle.start(), 500).unwrap().words().collect()
    };
    assert_eq!(order(&Blend::new(&puzzle, 1.0).unwrap()), order(&WordFrequency));
    assert_eq!(order(&Blend::new(&puzzle, 0.0).unwrap()), order(&Letters::Position));
}

#[test]
fn weighted_entropy_wins_without_knowing_the_answers() {
    let puzzle = original().all_answers().build().unwrap();
    let sets = [Secrets::COMMON, Secrets::List(Lists::Original.answers())];
    let sets = sets.map(|set| set.pick(&puzzle, 0).unwrap());
    let start = puzzle.start();
    let outcome = Sweep::new(&start).secrets(sets.concat()).run(&WeightedEntropy::new(&puzzle));
    let outcome = outcome.unwrap();
    let [common, real] =
        sets.map(|set| Statistics::new(set.iter().map(|&w| outcome.game(w).unwrap()), Some(6)));
    assert!(common.wins() == 2500 && common.mean() <= 3.60, "{common:?}");
    assert!(real.win_rate() >= 0.999 && real.mean() <= 3.621, "{real:?}");
}

/// One game, by the head of a full ranking at each turn: no tree, and no shortcut.
fn replay(
    puzzle: &Puzzle,
    strategy: &dyn Strategy,
    secret: WordId,
    ranked: &mut HashMap<Vec<Clue>, WordId>,
) -> Vec<WordId> {
    let mut position = puzzle.start();
    while !position.is_won() {
        // Many games pass through one position, and its guesses are ranked only for the first.
        let rank = || strategy.rank(&position, usize::MAX).unwrap().guesses[0].guess;
        let guess = *ranked.entry(position.clues().to_vec()).or_insert_with(rank);
        position = position.after(Clue { guess, reply: puzzle.reply(guess, secret) }).unwrap();
    }
    position.clues().iter().map(|clue| clue.guess).collect()
}

#[test]
fn a_sweep_agrees_with_replaying_each_game_even_without_the_matrix() {
    for builder in small_puzzles() {
        let (puzzle, cramped) = (builder.clone().build(), builder.memory(1).build());
        let (puzzle, cramped) = (puzzle.unwrap(), cramped.unwrap());
        for strategy in without_lots(&puzzle) {
            let outcome = Sweep::new(&cramped.start()).run(&*strategy).unwrap();
            let mut ranked = HashMap::new();
            for secret in puzzle.answers() {
                let replayed = replay(&puzzle, &*strategy, secret, &mut ranked);
                assert_eq!(outcome.game(secret).unwrap(), replayed);
            }
        }
    }
}

#[test]
fn a_seeded_game_is_the_same_at_any_thread_count_and_in_any_company() {
    for puzzle in small_puzzles().map(|builder| builder.build().unwrap()) {
        let start = puzzle.start();
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Sweep::new(&start).seed(7).run(&Random).unwrap())
        });
        assert_eq!(one, five);
        let few = Sweep::new(&start).secrets(puzzle.answers().step_by(9)).seed(7).run(&Random);
        assert!(few.unwrap().games().eq(one.games().step_by(9)));
    }
}

#[test]
fn an_opening_hands_over_when_its_word_is_illegal_or_the_answer_is_known() {
    for puzzle in small_puzzles().map(|builder| builder.build().unwrap()) {
        let words: Vec<_> = puzzle.answers().step_by(60).collect();
        let opening = Opening::new(words.clone(), &WordFrequency);
        for game in Sweep::new(&puzzle.start()).run(&opening).unwrap().games() {
            let (mut position, mut open) = (puzzle.start(), true);
            for (&guess, &due) in game.iter().zip(&words) {
                open &= position.candidate_count() > 1 && position.check_guess(due).is_ok();
                let own = WordFrequency.choose(&position, 0).unwrap();
                assert_eq!(guess, if open { due } else { own });
                let reply = puzzle.reply(guess, game[game.len() - 1]);
                position = position.after(Clue { guess, reply }).unwrap();
            }
        }
    }
}

#[test]
fn a_game_among_anagrams_can_take_hundreds_of_guesses() {
    let spell = |bits: u32| format!("{bits:011b}");
    let words = (0..1 << 11).filter(|bits: &u32| bits.count_ones() == 5).map(spell);
    let puzzle = Puzzle::builder(WordList::new(words).unwrap()).game(Game::Jotto).build().unwrap();
    assert_eq!(sweep(&puzzle, &WordFrequency).worst(), 462);
}

/// Always offers the same words, and perhaps a plan.
struct Stubborn(Vec<WordId>, Option<Plan>);

impl Strategy for Stubborn {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        Ranking::highest(position, self.0.iter().map(|&word| (word, 0.0)), top)
    }

    fn plan(&self, _: &Position) -> Result<Option<Plan>> {
        Ok(self.1.clone())
    }
}

#[test]
fn a_faulty_strategy_is_an_error() {
    let builder = Puzzle::builder(WordList::new(["crane", "crate", "moist"]).unwrap());
    let failure = |mode, words: &[&str], plan: bool| {
        let puzzle = builder.clone().mode(mode).build().unwrap();
        let words: Vec<_> = words.iter().map(|word| puzzle.word(word).unwrap()).collect();
        let plan = plan.then(|| Plan::new([words.clone()], true));
        Sweep::new(&puzzle.start()).run(&Stubborn(words, plan)).unwrap_err()
    };
    assert!(failure(Mode::Normal, &["crane"], false).to_string().contains("never finds \"crate\""));
    assert!(failure(Mode::Normal, &[], false).to_string().contains("no guess"));
    assert!(failure(Mode::Normal, &["crane"], true).to_string().contains("no game for \"crate\""));
    assert_eq!(failure(Mode::Strict, &["crane"], false).kind(), ErrorKind::IllegalGuess);
}
