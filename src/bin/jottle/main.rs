//! The `jottle` command line. It parses the arguments, runs one of the library's commands, shows the
//! result, and turns the outcome into an exit status.

mod arguments;
mod console;
mod drawing;
mod games;
mod idle;
mod interrupt;
mod output;
mod progress;
mod stdin;
mod terminal;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use clap::CommandFactory;
use jottle::commands::{
    ClueOptions, EffortOptions, Hooks, PuzzleOptions, Setup, Stretch, assist, bench, cache, matrix,
    merge, play, rank, review, score, sheet, solve, sweep, verify, words,
};
use jottle::sweep::TimeLimit;
use jottle::{ErrorKind, Result};

use crate::arguments::{CacheAction, Cli, Command, OnPuzzle, ReviewArguments};
use crate::console::Console;
use crate::interrupt::held;
use crate::terminal::Terminal;

/// How a run ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// A true "no": no word fits, no strategy exists, the tree is wrong, shards are missing.
    No = 1,
    BadInput = 2,
    Interrupted = 130,
}

fn main() -> ExitCode {
    interrupt::listen();
    let command = Cli::read().command;
    idle::remark(&command);
    let terminal = Arc::new(Terminal::new(command.format()));
    let outcome = run(command, &terminal);
    progress::clear();

    let exit = match outcome.and_then(|()| output::check()) {
        Ok(()) if terminal.has_said_no() => Exit::No,
        Ok(()) => Exit::Done,
        Err(error) if error.kind() == ErrorKind::Interrupted => Exit::Interrupted,
        Err(error) => {
            output::error(error.message());
            let is_no = matches!(error.kind(), ErrorKind::NothingFits | ErrorKind::WrongTree);
            if is_no { Exit::No } else { Exit::BadInput }
        }
    };
    if interrupt::has_come() {
        interrupt::end(Exit::Interrupted);
    }
    ExitCode::from(exit as u8)
}

/// Runs a command. One that has something to keep after a signal is [`held`].
fn run(command: Command, terminal: &Arc<Terminal>) -> Result<()> {
    let (hooks, format): (&dyn Hooks, _) = (&**terminal, command.format());
    let set_up = |options: PuzzleOptions| {
        options.machine.start_threads()?;
        Setup::new(options, terminal.clone())
    };
    let set_up_game = |options, game: &mut ClueOptions| {
        let setup = set_up(options)?;
        stdin::complete(game, setup.puzzle()).map(|()| setup)
    };
    match command {
        Command::Score(OnPuzzle { request, puzzle, .. }) => {
            terminal.result(&score::run(&puzzle, &request)?);
        }
        Command::Words(OnPuzzle { mut request, puzzle, .. }) => {
            // It has no work for threads, so none are started.
            let setup = Setup::new(puzzle, terminal.clone())?;
            stdin::complete(&mut request.game, setup.puzzle())?;
            terminal.result(&words::run(&setup, &request, hooks)?);
        }
        Command::Rank(OnPuzzle { mut request, puzzle, .. }) => {
            // The time limit is for the search, so no other strategy is held to it.
            let is_search = request.by.as_deref() == Some("optimal");
            let effort =
                if is_search { &mut request.effort } else { &mut EffortOptions::default() };
            let setup = read_in_time(effort, || set_up_game(puzzle, &mut request.game))?;
            terminal.result(&held(|| rank::run(&setup, &request, hooks))?);
        }
        Command::Solve(OnPuzzle { mut request, puzzle, .. }) => {
            let setup =
                read_in_time(&mut request.effort, || set_up_game(puzzle, &mut request.game))?;
            // The result is shown through the hooks, before the files are written.
            held(|| solve::run(&setup, &request, hooks))?;
        }
        Command::Sheet(OnPuzzle { mut request, puzzle, .. }) => {
            let setup = set_up_game(puzzle, &mut request.game)?;
            terminal.result(&sheet::run(&setup, &request, hooks)?);
        }
        Command::Merge { request, .. } => terminal.result(&merge::run(&request)?),
        Command::Sweep(OnPuzzle { request, puzzle, .. }) => {
            let setup = set_up(puzzle)?;
            held(|| sweep::run(&setup, &request, hooks))?;
        }
        Command::Verify(OnPuzzle { request, puzzle, .. }) => {
            let hooks = terminal.clone();
            terminal.result(&verify::run_as_recorded(puzzle, &request, hooks, &stdin::complete)?);
        }
        Command::Assist { mut request, puzzle } => {
            // Stdin is for the prompt, unless `-` says that it has the game so far.
            let setup = set_up(puzzle)?;
            stdin::add_if_asked(&mut request.game)?;
            let mut console = Console::open()?;
            held(|| assist::run(&setup, &request, hooks, &mut console))?;
        }
        Command::Play { request, puzzle } => {
            let (setup, mut console) = (set_up(puzzle)?, Console::open()?);
            if let Some(review) = held(|| play::run(&setup, &request, hooks, &mut console))? {
                terminal.result(&review);
            }
        }
        Command::Review(OnPuzzle { request, puzzle, .. }) if request.many.log.is_some() => {
            let setup = set_up(puzzle)?;
            held(|| games::review(&setup, &request.many, format, terminal))?;
        }
        Command::Review(OnPuzzle {
            request: ReviewArguments { one: mut request, .. },
            puzzle,
            ..
        }) => {
            let setup = set_up_game(puzzle, &mut request.game)?;
            terminal.result(&held(|| review::run(&setup, &request, hooks))?);
        }
        Command::Matrix(OnPuzzle { request, puzzle, .. }) => {
            let setup = set_up(puzzle)?;
            terminal.result(&held(|| matrix::run(&setup, &request, hooks))?);
        }
        Command::Bench(OnPuzzle { request, puzzle, .. }) => {
            terminal.result(&bench::run(&set_up(puzzle)?, &request, hooks)?);
        }
        Command::Cache { action, mut request, .. } => {
            request.clear = action == CacheAction::Clear;
            terminal.result(&cache::run(&request)?);
        }
        Command::Completions { shell } => {
            // The generator panics if its writer fails, as a closed pipe does.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "jottle", &mut script);
            output::write(&script);
        }
    }
    Ok(())
}

/// Reads the input within a time limit that was given, and takes that time off the limit.
fn read_in_time<T>(effort: &mut EffortOptions, read: impl FnOnce() -> T) -> T {
    let Some(TimeLimit::Of(limit)) = &mut effort.time_limit else { return read() };
    let start = Instant::now();
    let deadline = start.checked_add(*limit);
    let input =
        interrupt::guard(Stretch::Abandonable { loss: "the input was not read", deadline }, read);
    *limit = limit.saturating_sub(start.elapsed());
    input
}
