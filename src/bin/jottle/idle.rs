//! Notes on options that a command can use, but that have no effect beside the others that were typed.

use jottle::commands::rank::RankRequest;
use jottle::commands::sweep::SweepRequest;
use jottle::commands::{EffortOptions, PuzzleOptions, StrategyOptions};
use jottle::sweep::{Secrets, StrategyName};
use jottle::{Message, Ties};

use crate::arguments::{Command, OnPuzzle};
use crate::output;

const ALL_LEGAL_AT_FIRST: &str = "every guess is legal before the first clue";

/// Prints a note for each such option.
pub fn remark(command: &Command) {
    match command {
        // Their strategies have no options, look past the next guess, and may draw their secrets.
        Command::Rank(OnPuzzle { request: RankRequest { effort, .. }, puzzle, .. })
        | Command::Sweep(OnPuzzle { request: SweepRequest { effort, .. }, puzzle, .. })
            if puzzle.boards.is_some_and(|count| count > 1) =>
        {
            on_puzzle(puzzle, false);
            on_effort(effort, &[]);
        }
        Command::Words(OnPuzzle { request, puzzle, .. }) => {
            on_puzzle(puzzle, false);
            note(
                "mode",
                puzzle.mode.is_some() && request.game.clues.is_empty(),
                ALL_LEGAL_AT_FIRST,
            );
            let is_idle = puzzle.lists.frequencies.is_some() && !request.ranks;
            note("frequencies", is_idle, "only --ranks shows how common words are");
        }
        Command::Rank(OnPuzzle { request, puzzle, .. }) => {
            let strategies = named([request.by.as_deref().unwrap_or("entropy")]);
            on_puzzle(puzzle, false);
            on_counts(puzzle, &strategies, &request.tuning);
            // A ranking lists the guesses that tie, and draws none.
            on_tuning(&request.tuning, &strategies, false);
            on_effort(&request.effort, &strategies);
            if !matches!(strategies[..], [StrategyName::Optimal | StrategyName::WeightedEntropy]) {
                let why = "only optimal and weighted-entropy look past the next guess";
                note("max-guesses", puzzle.max_guesses.is_some(), why);
                let is_idle = puzzle.mode.is_some() && request.game.clues.is_empty();
                note("mode", is_idle, ALL_LEGAL_AT_FIRST);
            }
        }
        Command::Solve(OnPuzzle { puzzle, .. }) => {
            on_puzzle(puzzle, false);
            on_counts(puzzle, &[], &StrategyOptions::default());
        }
        Command::Sweep(OnPuzzle { request, puzzle, .. }) => on_sweep(request, puzzle),
        Command::Assist { request, puzzle } => {
            let strategies = named(request.strategy.as_deref());
            on_puzzle(puzzle, false);
            on_tuning(&request.tuning, &strategies, draws_lots(&strategies));
        }
        Command::Play { request, puzzle } => {
            let strategies = named(request.versus.as_deref());
            on_puzzle(puzzle, false);
            on_tuning(
                &request.tuning,
                &strategies,
                request.secret.is_none() || draws_lots(&strategies),
            );
        }
        Command::Sheet(OnPuzzle { puzzle, .. }) => on_puzzle(puzzle, false),
        Command::Review(OnPuzzle { request, puzzle, .. }) => {
            on_puzzle(puzzle, request.many.log.is_some())
        }
        Command::Verify(OnPuzzle { puzzle, .. }) => on_puzzle(puzzle, true),
        _ => {}
    }
}

fn note(option: &str, is_idle: bool, why: &str) {
    if is_idle {
        output::note(&Message::new(format!("--{option} has no effect here: {why}")));
    }
}

/// The command may read `another_file` than the puzzle's own.
fn on_puzzle(PuzzleOptions { game, lists, machine, .. }: &PuzzleOptions, another_file: bool) {
    let has_codes = game.is_some_and(|game| game.usual_codes().is_some()) || lists.colors.is_some();
    let reads_file = another_file
        || lists.own_answers().is_some()
        || lists.own_guesses().is_some()
        || !lists.exclude.is_empty()
        || lists.frequencies.is_some()
        || lists.weights.as_ref().is_some_and(|weights| !weights.is("common"));
    for (option, is_given) in [
        ("encoding", lists.encoding.is_some()),
        ("keep-capitalized", lists.keep_capitalized),
        ("column", !lists.column.is_empty()),
        // Any other length is refused.
        ("length", lists.length == Some(5) && !has_codes),
    ] {
        note(option, is_given && !reads_file, "no file of words is read");
    }
    let has_only_own = lists.own_answers().is_some() && lists.guesses_only_answers();
    note("lists", lists.lists.is_some() && has_only_own, "your answers are the only words");
    let cache = &machine.cache;
    note("cache-dir", machine.no_cache && cache.cache_dir.is_some(), "--no-cache is given too");
    note("cache-limit", machine.no_cache && cache.cache_limit.is_some(), "--no-cache is given too");
}

/// People take `--frequencies` for `--weights`.
fn on_counts(puzzle: &PuzzleOptions, strategies: &[StrategyName], tuning: &StrategyOptions) {
    let weights = puzzle.lists.weights.as_ref();
    let uses_counts = weights.is_some_and(|weights| weights.is("common"))
        || strategies.iter().any(|strategy| match strategy {
            StrategyName::WeightedEntropy => weights.is_none(),
            StrategyName::WordFrequency => true,
            StrategyName::Blend => tuning.weight != Some(0.0),
            StrategyName::Killer => tuning.bands != Some(1),
            _ => false,
        });
    if puzzle.lists.frequencies.is_none() || uses_counts {
        return;
    }
    let why = "only --weights makes some answers count for more";
    if puzzle.ties == Some(Ties::Alphabetical) {
        note("frequencies", true, why);
    } else {
        output::note(&Message::new(format!("--frequencies can only break ties here: {why}")));
    }
}

/// Says whether anything is left to chance, given whether the command itself `has_chance`.
fn on_tuning(tuning: &StrategyOptions, strategies: &[StrategyName], has_chance: bool) -> bool {
    let has_killer = strategies.contains(&StrategyName::Killer);
    note("nth-letter", tuning.nth_letter.is_some() && !has_killer, "it is for the strategy killer");
    note("bands", tuning.bands.is_some() && !has_killer, "it is for the strategy killer");
    let has_blend = strategies.contains(&StrategyName::Blend);
    note("weight", tuning.weight.is_some() && !has_blend, "it is for the strategy blend");
    let has_chance = has_chance || has_killer && tuning.nth_letter.is_none();
    note("seed", tuning.seed.is_some() && !has_chance, "nothing is left to chance");
    has_chance
}

fn on_effort(effort: &EffortOptions, strategies: &[StrategyName]) {
    let searches = strategies.contains(&StrategyName::Optimal);
    note("beam", effort.beam.is_some() && !searches, "it is for the strategy optimal");
    note("time-limit", effort.time_limit.is_some() && !searches, "it is for the strategy optimal");
}

fn on_sweep(request: &SweepRequest, puzzle: &PuzzleOptions) {
    let usual = request.strategy.is_empty().then_some("entropy");
    let strategies = named(request.strategy.iter().map(String::as_str).chain(usual));
    // A set without a rule is a file.
    let rules: Vec<_> = request.secrets.iter().map(|set| set.rule().ok().flatten()).collect();
    let has_rule = |test: fn(&Secrets) -> bool| rules.iter().flatten().any(test);

    on_puzzle(puzzle, rules.contains(&None));
    if request.report.is_none() && !has_rule(|rule| matches!(rule, Secrets::Ranks(_))) {
        on_counts(puzzle, &strategies, &request.tuning);
    }
    let is_random = draws_lots(&strategies) || has_rule(|rule| matches!(rule, Secrets::Random(_)));
    let has_chance = on_tuning(&request.tuning, &strategies, is_random);
    let why = "nothing is left to chance, so every run counts the same games again";
    note("runs", request.runs.is_some() && !has_chance, why);
    on_effort(&request.effort, &strategies);

    let all_draw_lots = strategies.iter().all(|strategy| strategy.draws_lots());
    note("ties", puzzle.ties.is_some() && all_draw_lots, "guesses that tie are drawn by lot");
    let plays_others = !request.opening.is_empty()
        || !request.openers.is_empty()
        || strategies.iter().any(|strategy| strategy.scores_every_guess());
    let why = "only candidates are played, and they are legal in every mode";
    note("mode", puzzle.mode.is_some() && !plays_others, why);
}

fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<StrategyName> {
    names.into_iter().filter_map(|name| name.parse().ok()).collect()
}

fn draws_lots(strategies: &[StrategyName]) -> bool {
    strategies.iter().any(|strategy| strategy.draws_lots())
}
