//! `words`, `rank`, `solve` and `sweep` on several boards.

use crate::boards::{Boards, Endgame, Games, MOST_WAYS, Row, Strategy, Sweep};
use crate::commands::hooks::{Hooks, Update};
use crate::commands::options::{ClueOptions, refuse_together};
use crate::commands::rank::{RankRequest, RankResult, RankedGuess, Score};
use crate::commands::report::Column::{Number, Text};
use crate::commands::report::{Candidates, Figure, Table};
use crate::commands::setup::{Setup, words_of};
use crate::commands::solve::{Losses, SolveRequest, SolveResult, SolvedGuess};
use crate::commands::solve_result::OwnWording;
use crate::commands::sweep::{SweepRequest, SweepResult, TrialResult, distinct};
use crate::commands::words::{ListedWord, WordsRequest, WordsResult};
use crate::search::{Objective, Reason, Status};
use crate::sweep::{Condition, Secrets, StrategyName, TimeLimit, why};
use crate::wording::counted;
use crate::{Error, ErrorKind, FrequencyRanks, Position, Result};

/// The games of a sweep that is not told which to play, unless there are just two boards.
const USUAL_GAMES: u32 = 1000;

/// The boards that a game has reached. Work on them heeds the interrupt of `hooks`.
fn reached<'p>(
    setup: &'p Setup,
    count: usize,
    game: &ClueOptions,
    hooks: &'p dyn Hooks,
) -> Result<Boards<'p>> {
    let puzzle = setup.puzzle();
    Ok(hooks.watch_boards(Boards::new(puzzle, count, &game.written().turns(puzzle, count)?)?))
}

impl From<&Boards<'_>> for Candidates {
    fn from(boards: &Boards) -> Self {
        let count = |own: &Position| if own.is_won() { 0 } else { own.candidate_count() };
        Self::OfEachBoard(boards.positions().iter().map(count).collect())
    }
}

pub fn words(
    setup: &Setup,
    count: usize,
    request: &WordsRequest,
    hooks: &dyn Hooks,
) -> Result<WordsResult> {
    let (puzzle, boards) = (setup.puzzle(), reached(setup, count, &request.game, hooks)?);
    let ranks = request.ranks.then(|| FrequencyRanks::new(puzzle));
    let mut words = Vec::new();
    for (position, board) in boards.positions().iter().zip(1..).filter(|(own, _)| !own.is_won()) {
        let listed = |word| ListedWord {
            board: Some(board),
            ..ListedWord::new(puzzle, word, ranks.as_ref())
        };
        words.extend(position.candidates().map(listed));
    }
    let (left, puzzle) = ((&boards).into(), setup.summary());
    Ok(WordsResult { candidates: words.len(), left, words, puzzle, were_named: false })
}

pub fn rank(
    setup: &Setup,
    count: usize,
    request: &RankRequest,
    hooks: &dyn Hooks,
) -> Result<RankResult> {
    let strategy: Strategy = request.by.as_deref().map_or(Ok(Strategy::default()), str::parse)?;
    let boards = reached(setup, count, &request.game, hooks)?;
    // Lookahead's score is in guesses, so it is shown as the exact search's is.
    let by = Some(if strategy == Strategy::Entropy {
        StrategyName::Entropy
    } else {
        StrategyName::Optimal
    });
    let ranked = |(guess, value)| RankedGuess {
        word: setup.puzzle().spell(guess).to_owned(),
        score: Score { by, value },
        candidate: boards.is_candidate(guess),
        one_step: None,
    };
    let left = Candidates::from(&boards);
    Ok(RankResult {
        candidates: left.sum(),
        left,
        strategy: strategy.name().to_owned(),
        guesses: strategy
            .rank(&boards, request.rows.count()?.unwrap_or(10))?
            .into_iter()
            .map(ranked)
            .collect(),
        nth_letter: None,
        proven: None,
        puzzle: setup.summary(),
        reason: None,
        conditions: Vec::new(),
        weight: None,
    })
}

pub fn solve(
    setup: &Setup,
    count: usize,
    request: &SolveRequest,
    hooks: &dyn Hooks,
) -> Result<SolveResult> {
    request.refuse_for_variant(
        "boards",
        &[("minimize=worst", request.minimize == Objective::Worst)],
    )?;
    let (puzzle, counts_losses) = (setup.puzzle(), request.minimize == Objective::Losses);
    if counts_losses && puzzle.max_guesses().is_none() {
        return Err(Error::bad_options("--minimize=losses needs a cap, from --max-guesses"));
    }
    let boards = reached(setup, count, &request.game, hooks)?;
    let named = words_of("guess", &request.guess, puzzle)?;
    let mut endgame = Endgame::new(&boards).guesses(named.iter().copied());
    if counts_losses {
        endgame = endgame.losses_only();
    }
    if let Some(rows) = request.rows.count()? {
        endgame = endgame.top(rows);
    }
    if let Some(width) = request.effort.beam() {
        endgame = endgame.beam(width);
    }
    let time_limit = request.effort.time_limit().or(TimeLimit::HALF_A_MINUTE);
    if let Some(limit) = time_limit {
        endgame = endgame.time_limit(limit);
    }
    hooks.update(Update::Began { task: "searching", time_limit });
    let solution = endgame.run()?;

    let (proven, ways) = (solution.proven, solution.ways.unwrap_or(1) as f64);
    let solved = |row: &Row| {
        let loses = row.losses.is_some_and(|losses| losses > 0);
        let total = row.total.filter(|_| !loses);
        let win_rate = row.losses.map(|losses| Figure(1.0 - losses as f64 / ways));
        SolvedGuess {
            word: puzzle.spell(row.guess).to_owned(),
            total,
            mean: total.map(|total| Figure(total as f64 / ways)),
            status: match (row.losses, loses && !counts_losses, row.is_exact) {
                (None, ..) | (_, true, false) => Status::Unknown,
                (_, true, true) => Status::Impossible,
                (_, false, true) => Status::Exact,
                (_, false, false) => Status::AtMost,
            },
            worst: None,
            losses: (loses || counts_losses).then_some(Losses { losses: row.losses, win_rate }),
            opening: None,
        }
    };
    let guesses: Vec<_> = solution.rows.iter().map(solved).collect();
    let reason = match request.effort.beam() {
        _ if proven => None,
        _ if solution.ways.is_none() => Some(Reason::NodeLimit),
        _ if hooks.is_interrupted() => Some(Reason::Interrupted),
        Some(_) if guesses[0].status != Status::Unknown => Some(Reason::Beam),
        _ => Some(Reason::TimeLimit),
    };
    let is_no = proven && guesses[0].status == Status::Impossible;
    let cap = counted(puzzle.max_guesses().unwrap_or(0) as usize, "guess");
    let conclusion = match reason {
        Some(_) if solution.is_sure => {
            "This word is sure to win a board, so no guess is better. Its total is not proven."
                .to_owned()
        }
        Some(Reason::NodeLimit) => format!(
            "Not proven: there are over {MOST_WAYS} sets of secrets, too many to search.\n\
             `assist` and `rank` still give a strong guess."
        ),
        Some(reason) => format!("Not proven: {}.", why(reason)),
        None if !named.is_empty() => {
            "Each row is proven; other guesses were not searched.".to_owned()
        }
        None if is_no => {
            format!("No strategy wins every game within {cap}: proven. No other guess wins more.")
        }
        None if counts_losses => format!("Optimal, proven: no other guess wins more within {cap}."),
        None => "Optimal, proven: no other guess does better.".to_owned(),
    };
    let wording = OwnWording { table: table_of(&guesses, counts_losses), conclusion, is_no };
    let mut result = SolveResult::of_variant(setup, (&boards).into(), guesses, reason, wording);
    result.conditions.splice(..0, (!named.is_empty()).then_some(Condition::NamedGuesses));
    result.ways = solution.ways;
    Ok(result)
}

/// The rows of `solve`. They show their losses if any has some.
fn table_of(guesses: &[SolvedGuess], counts_losses: bool) -> Table {
    let mut columns = vec![Text("word")];
    if !counts_losses {
        columns.extend([Number("total"), Number("mean")]);
    }
    if guesses.iter().any(|guess| guess.losses.is_some()) {
        columns.extend([Number("losses"), Number("won")]);
    }
    columns.push(Text("status"));
    let mut table = Table::new(columns.iter().copied());
    for guess in guesses {
        table.push(columns.iter().map(|column| guess.cell(column.name(), false)));
    }
    table
}

pub fn sweep(
    setup: &Setup,
    count: usize,
    request: &SweepRequest,
    hooks: &dyn Hooks,
) -> Result<SweepResult> {
    let others = [
        ("runs", request.runs.is_some()),
        ("games", request.games.is_some()),
        ("tree", request.tree.is_some()),
        ("report", request.report.is_some()),
    ];
    refuse_together(("boards", true), &others)?;
    let (puzzle, seed) = (setup.puzzle(), request.tuning.seed.unwrap_or(0));
    let boards = reached(setup, count, &ClueOptions::default(), hooks)?;
    let sets = sets_of_games(request, count, seed)?;
    let opening = words_of("opening", &request.opening, puzzle)?;
    let mut openers: Vec<_> =
        distinct(&words_of("openers", &request.openers, puzzle)?).map(|&word| Some(word)).collect();
    if openers.is_empty() {
        openers.push(None);
    }
    let mut strategies = Vec::new();
    for name in distinct(&request.strategy) {
        let alias = request.aliases.iter().find(|(alias, _)| alias == name);
        strategies.push((name.as_str(), alias.map_or(name, |(_, builtin)| builtin).parse()?));
    }
    if strategies.is_empty() {
        strategies.push((Strategy::default().name(), Strategy::default()));
    }

    hooks.begin("playing");
    let (mut results, mut unfinished) = (Vec::new(), Vec::new());
    let trials = strategies.len() * openers.len() * sets.len();
    for (name, strategy) in strategies {
        hooks.update(Update::Status(name));
        for (opener, (secrets, games)) in
            openers.iter().flat_map(|opener| sets.iter().map(move |set| (opener, set)))
        {
            let on_progress = |done: usize, of: usize| {
                let share = (results.len() as f64 + done as f64 / of as f64) / trials as f64;
                hooks.update(Update::Advanced { done, of, share });
            };
            let opening = if opener.is_some() { opener.as_slice() } else { &opening };
            match Sweep::new(&boards, strategy, opening).run(*games, &on_progress) {
                Ok(tally) => {
                    let opener = opener.map(|word| puzzle.spell(word));
                    results.push(TrialResult::of_boards(puzzle, (name, opener), secrets, &tally));
                }
                Err(error) if error.kind() == ErrorKind::Interrupted && !results.is_empty() => {
                    unfinished.push(name.to_owned());
                    break;
                }
                Err(error) => return Err(error),
            }
        }
    }
    let opening = opening.iter().map(|&word| puzzle.spell(word).to_owned()).collect();
    Ok(SweepResult::of_boards(setup.summary(), results, opening, seed, unfinished))
}

/// The sets of games that a sweep is to play, each with its name.
fn sets_of_games(request: &SweepRequest, boards: usize, seed: u64) -> Result<Vec<(String, Games)>> {
    let mut sets = Vec::new();
    for secrets in distinct(&request.secrets) {
        let games = match secrets.rule()? {
            Some(Secrets::Answers) => Some(Games::All),
            Some(Secrets::Random(count)) => {
                count.try_into().ok().map(|count| Games::Random { count, seed })
            }
            _ => None,
        };
        let cause = "with --boards, --secrets takes answers or random:N, with N under 2³²";
        sets.push((secrets.name.clone(), games.ok_or_else(|| Error::bad_options(cause))?));
    }
    if sets.is_empty() {
        sets.push(match boards {
            2 => ("answers".to_owned(), Games::All),
            _ => (format!("random:{USUAL_GAMES}"), Games::Random { count: USUAL_GAMES, seed }),
        });
    }
    Ok(sets)
}
