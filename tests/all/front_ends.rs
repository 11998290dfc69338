//! What the library offers to front ends: experiments, reports and interrupts.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use jottle::report::{Asked, Doubt, GamesReport, RankReport, Report, Standings, Verdict};
use jottle::review::Coach;
use jottle::search::{Reason, Search, Shard};
use jottle::strategy::{OneStep, Strategy};
use jottle::sweep::{Experiment, Progress, SecretSet, StrategyName, Sweep, TimeLimit, Tuning};
use jottle::{Cache, ErrorKind, Game, Lists, Mode, Puzzle, PuzzleBuilder, WordList, misfit};

fn few() -> PuzzleBuilder {
    let answers = WordList::new(include_str!("../data/few-answers.txt").lines()).unwrap();
    Puzzle::builder(answers).guesses(WordList::new(["fjord", "roist"]).unwrap())
}

fn experiment<'p>(puzzle: &'p Puzzle, set: &str, runs: u32) -> Experiment<'p> {
    let sets = vec![SecretSet::named(set).unwrap().unwrap()];
    Experiment {
        puzzle,
        tuning: Tuning::default(),
        opening: Vec::new(),
        openers: Vec::new(),
        sets,
        runs,
        interrupt: None,
    }
}

#[test]
fn every_name_is_read_back_and_wins() {
    let puzzle = few().build().unwrap();
    for name in StrategyName::ALL {
        assert_eq!(name.to_string().parse::<StrategyName>().unwrap(), *name);
    }
    assert!("entorpy".parse::<StrategyName>().unwrap_err().to_string().contains("mean entropy?"));

    // The trials come back from another thread, as they do for a caller that stays responsive.
    let run = || experiment(&puzzle, "answers", 1).run(StrategyName::ALL, &|_| {}).unwrap();
    let trials = thread::scope(|scope| scope.spawn(run).join().unwrap());
    assert_eq!(trials.len(), StrategyName::ALL.len());
    assert!(trials.iter().all(|trial| trial.statistics.wins() == 10));
}

#[test]
fn only_a_game_that_is_slow_to_prove_has_a_usual_time_limit() {
    assert_eq!(TimeLimit::Usual.in_game(Game::Wordle), None);
    assert_eq!(TimeLimit::Usual.in_game(Game::Jotto), Some(Duration::from_secs(30)));
    assert_eq!(TimeLimit::Unlimited.in_game(Game::Jotto), None);
}

#[test]
fn seeds_that_a_strategy_cannot_tell_apart_share_their_games() {
    let puzzle = few().build().unwrap();
    let steps = Mutex::new(Vec::new());
    let names = [StrategyName::Entropy, StrategyName::Random];
    let on_progress = |step: Progress| steps.lock().unwrap().push(format!("{step:?}"));
    let trials = experiment(&puzzle, "answers", 3).run(&names, &on_progress).unwrap();
    assert!(trials.iter().all(|trial| trial.statistics.games() == 30));

    let mut expected = vec![Progress::Began("entropy", 10)];
    expected.extend([Progress::Played(1); 10]);
    expected.push(Progress::Began("random", 30));
    expected.extend([Progress::Played(1); 30]);
    let expected: Vec<_> = expected.iter().map(|step| format!("{step:?}")).collect();
    assert_eq!(*steps.lock().unwrap(), expected);
}

#[test]
fn errors_carry_remedies_and_name_no_flag() {
    let puzzle = few().build().unwrap();
    let run = |set, runs| experiment(&puzzle, set, runs).run(&[StrategyName::Entropy], &|_| {});
    let too_many = run("random:12", 1).unwrap_err();
    assert!(too_many.to_string().contains("`answers: all`"));
    let outside =
        misfit::position(&puzzle, &puzzle.parse_clues("roist=GGGGG").unwrap()).unwrap_err();
    assert!(outside.to_string().contains("leaves roist; `answers: all`"));

    let no_runs = run("answers", 0).unwrap_err();
    let malformed = SecretSet::named("ranks:9").unwrap_err();
    for error in [too_many, outside, no_runs, malformed] {
        assert!(!error.to_string().contains("--"), "{error}");
    }
    assert_eq!(SecretSet::named("words.txt").unwrap(), None);
}

#[test]
fn the_verdict_says_what_is_proven() {
    let puzzle = few().build().unwrap();
    let start = puzzle.start();
    let verdict =
        |search: Search, asked| Standings::of_search(&start, &search.run().unwrap(), asked).verdict;
    let search = || Search::new(&start);
    let plain = Asked::default;
    assert_eq!(verdict(search(), plain()), Verdict::Optimal);
    let named = search().guesses([puzzle.word("fjord").unwrap()]);
    assert_eq!(verdict(named, Asked { named_guesses: true, ..plain() }), Verdict::RowsProven);
    assert_eq!(
        verdict(search().bound(12), plain()),
        Verdict::NotProven(Doubt::Search(Reason::Bound))
    );
    let shard = Shard::new(1, 2).unwrap();
    let of_shard = verdict(search().shard(shard), Asked { shard: Some(shard), ..plain() });
    assert_eq!(of_shard, Verdict::NotProven(Doubt::Shard(shard)));

    let flag = AtomicBool::new(true);
    let large = Puzzle::builtin(Lists::Original).build().unwrap();
    let stopped = large.start().interrupt(&flag);
    let standings = Standings::of_search(&stopped, &Search::new(&stopped).run().unwrap(), plain());
    assert_eq!(standings.verdict, Verdict::NotProven(Doubt::Search(Reason::Interrupted)));
}

#[test]
fn json_keeps_the_order_of_its_fields() {
    let puzzle = few().build().unwrap();
    let report = RankReport::new(&puzzle.start(), StrategyName::Minimax, &Tuning::default(), 1);
    let json = report.unwrap().json();
    let fields: Vec<_> = json.lines().filter_map(|line| line.split('"').nth(1)).collect();
    assert_eq!(
        fields.join(" "),
        "candidates strategy guesses word score candidate entropy minimax expected_size \
         most_parts puzzle game mode max_guesses answers guesses"
    );
}

#[test]
fn games_have_a_line_each_and_stay_text() {
    let puzzle = Puzzle::builder(WordList::new(["+1=1", "-1=1"]).unwrap()).build().unwrap();
    let experiment = experiment(&puzzle, "answers", 1);
    let trials = experiment.run(&[StrategyName::Entropy], &|_| {}).unwrap();
    let games = GamesReport::new(&experiment, &trials);
    assert_eq!(games.csv().lines().nth(2), Some("'-1=1,2,'+1=1 -1=1,entropy,answers,0"));
    let json = games.json();
    assert_eq!(json.lines().count(), 4);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()[1]["guesses"][1], "-1=1");
}

#[test]
fn a_sweep_stops_soon_after_its_interrupt() {
    let puzzle = Puzzle::builtin(Lists::Original).build().unwrap();
    let flag = AtomicBool::new(false);
    let start = puzzle.start().interrupt(&flag);
    let played = AtomicUsize::new(0);
    let on_games = |games| {
        played.fetch_add(games, Relaxed);
        flag.store(true, Relaxed);
    };
    let stopped = Sweep::new(&start).on_progress(&on_games).run(&OneStep::MostParts);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
    assert!(played.load(Relaxed) < puzzle.answers().len() / 2);
}

#[test]
fn an_experiment_stops_between_its_runs() {
    let puzzle = few().build().unwrap();
    let flag = AtomicBool::new(false);
    let experiment = Experiment { interrupt: Some(&flag), ..experiment(&puzzle, "random:1", 5) };
    let on_progress = |step: Progress| flag.store(step == Progress::Played(1), Relaxed);
    let stopped = experiment.run(&[StrategyName::Random], &on_progress);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn an_experiment_keeps_the_strategies_that_it_has_finished() {
    let puzzle = few().build().unwrap();
    let flag = AtomicBool::new(false);
    let experiment = Experiment { interrupt: Some(&flag), ..experiment(&puzzle, "answers", 1) };
    let names = [StrategyName::Random, StrategyName::Optimal, StrategyName::Entropy];
    let on_progress = |step: Progress| flag.store(step == Progress::Began("optimal", 10), Relaxed);
    let trials = experiment.run(&names, &on_progress).unwrap();
    assert_eq!(trials.iter().map(|trial| &trial.strategy).collect::<Vec<_>>(), ["random"]);
}

#[test]
fn an_interrupted_matrix_is_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let puzzle = Puzzle::builtin(Lists::Isograms).cache(cache.clone()).build().unwrap();
    let flag = AtomicBool::new(true);
    let rank = || OneStep::Entropy.rank(&puzzle.start().interrupt(&flag), 1);
    assert_eq!(rank().unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(cache.files().unwrap().len(), 0);
    flag.store(false, Relaxed);
    assert_eq!((rank().unwrap().guesses.len(), cache.files().unwrap().len()), (1, 1));
}

#[test]
fn a_coach_uses_a_proof_that_another_has_stored_since_it_began() {
    let folder = tempfile::tempdir().unwrap();
    let builder = few().cache(Cache::new(folder.path()));
    // With no memory, this one can only know what it reads.
    let starved = builder.clone().memory(0).build().unwrap();
    let mut waiting = Coach::new(&starved);
    let puzzle = builder.build().unwrap();
    let advice = Coach::new(&puzzle).advise(&puzzle.start()).unwrap();
    assert_eq!(waiting.advise(&starved.start()).unwrap(), advice);
}

#[test]
fn the_coach_heeds_its_own_flag_and_that_of_a_position() {
    let puzzle = few().build().unwrap();
    let clues = puzzle.parse_clues("crane=BBBBB").unwrap();
    let position = puzzle.position(&clues).unwrap();
    let flag = AtomicBool::new(true);
    let mut coach = Coach::new(&puzzle).interrupt(&flag);
    assert_eq!(coach.advise(&position).unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(coach.review(&clues).unwrap_err().kind(), ErrorKind::Interrupted);
    let stopped = Coach::new(&puzzle).advise(&position.interrupt(&flag));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);

    flag.store(false, Relaxed);
    assert_eq!(coach.review(&clues).unwrap(), Coach::new(&puzzle).review(&clues).unwrap());
}

#[test]
fn an_interrupted_opening_is_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let builder = Puzzle::builtin(Lists::Original).mode(Mode::Hard);
    let puzzle = builder.cache(Cache::new(folder.path())).build().unwrap();
    let flag = AtomicBool::new(false);
    let mut coach = Coach::new(&puzzle).interrupt(&flag);
    let stopped = thread::scope(|scope| {
        // The proof takes far longer than this, so the flag is set while it runs.
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(100));
            flag.store(true, Relaxed);
        });
        coach.advise(&puzzle.start())
    });
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
    assert!(!coach.knows_opening());
    assert!(!Coach::new(&puzzle).knows_opening());
}
