use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::Result;
use clap::Args;
use jottle::search::{Journal, Objective, Row, Search, Shard, Solution, Status};
use jottle::tree::TreeFormat;
use jottle::{OutputFile, Position, Puzzle};

use crate::Exit;
use crate::clues::ClueOptions;
use crate::effort::{self, EffortOptions};
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::paths::Claims;
use crate::standings::{self, RowOptions, Standing, Standings};
use crate::watcher::Watcher;

/// Find the guess that needs the fewest guesses over all answers, and prove it
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle solve                              the best first guess
  jottle solve --guess crane,adieu          how good are these openers?
  jottle solve tarse=BBYBB --mode hard      the best second guess in hard mode
  jottle solve --tree best.html             the whole strategy, as a page
  jottle solve --all --journal all.jsonl    every opener, in a run that resumes
  jottle solve --game jotto --lists isograms --time-limit 10s

Ctrl-C prints the best guess so far.")]
pub struct Solve {
    #[command(flatten)]
    clues: ClueOptions,

    /// Value just these guesses, each as an alternative
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    guess: Vec<String>,

    #[command(flatten)]
    rows: RowOptions,

    /// The total of guesses, or the worst game first and then the total
    #[arg(long, value_name = "total|worst", default_value_t)]
    minimize: Objective,

    /// Write the strategy as .json, .csv, .tree, .dot or .html
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,

    #[command(flatten)]
    output: FormatOption,

    #[command(flatten)]
    effort: EffortOptions,

    /// Record each settled guess here, and resume from what it holds
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    journal: Option<PathBuf>,

    /// Search only share I of N; `jottle merge` joins the shares' journals
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Dismiss the guesses that cannot do as well as this total
    #[arg(long, value_name = "TOTAL", help_heading = "Long runs")]
    bound: Option<u32>,

    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Solve {
    pub fn run(self) -> Result<Exit> {
        let interrupt = effort::catch_ctrl_c();
        let puzzle = self.puzzle.puzzle()?;
        let position = self.clues.position(&puzzle)?;
        let guesses =
            self.guess.iter().map(|word| puzzle.word(word)).collect::<Result<Vec<_>, _>>()?;
        let mut claims = Claims::new(self.puzzle.lists.files());
        let journal = self.journal.as_ref().map(|path| claims.claim(path)).transpose()?;
        let tree_file = match &self.tree {
            Some(path) => {
                Some((TreeFormat::from_path(path)?, OutputFile::new(claims.claim(path)?)?))
            }
            None => None,
        };
        let journal = journal.map(Journal::open).transpose()?;

        let time_limit = self.effort.time_limit(&puzzle);
        let watcher = Watcher::new(&position, time_limit, self.valued());
        let on_progress = |progress| watcher.show(progress);
        let mut search = Search::new(&position).minimize(self.minimize).interrupt(interrupt);
        search = apply(search, (!guesses.is_empty()).then_some(guesses), Search::guesses);
        search = apply(search, self.rows.top(), Search::top);
        search = apply(search, self.effort.beam(), Search::beam);
        search = apply(search, time_limit, Search::time_limit);
        search = apply(search, self.bound, Search::bound);
        search = apply(search, self.shard, Search::shard);
        search = apply(search, journal.as_ref(), Search::journal);
        search = apply(search, tree_file.as_ref(), |search, _| search.with_tree());
        search =
            apply(search, watcher.is_visible().then_some(&on_progress as _), Search::on_progress);
        let solution = search.run();
        watcher.clear();
        let (solution, interrupted) = (solution?, interrupt.load(Ordering::Relaxed));

        // Neither result may be lost to a failure in writing the other.
        let written = tree_file
            .map_or(Ok(()), |(format, file)| write_tree(&puzzle, &solution, format, &file));
        let printed = self.print(&position, &solution, interrupted);
        written.and(printed)?;
        Ok(match solution.lower_bound {
            _ if interrupted && solution.stopped => Exit::Interrupted,
            None if solution.proven => Exit::No,
            _ => Exit::Done,
        })
    }

    /// About how many guesses the search must value exactly. It only has to dismiss the others.
    fn valued(&self) -> usize {
        if self.bound.is_some() { 1 } else { self.rows.top().unwrap_or(self.guess.len().max(1)) }
    }

    fn print(&self, position: &Position, solution: &Solution, interrupted: bool) -> Result<()> {
        let puzzle = position.puzzle();
        let standing = |&Row { guess, total, status, worst, .. }| Standing {
            word: puzzle.spell(guess),
            total,
            status,
            worst,
        };
        let standings = Standings {
            puzzle: puzzle.into(),
            candidates: position.candidate_count(),
            rows: solution.rows.iter().map(standing).collect(),
            proven: solution.proven,
            lower_bound: solution.lower_bound,
            with_worst: self.minimize == Objective::Worst,
        };
        let has = |status| solution.rows.iter().any(|row| row.status == status);
        let verdict = match self.shard {
            _ if solution.proven && solution.rows.is_empty() => {
                standings::no_strategy(puzzle.max_guesses())
            }
            _ if solution.proven && self.guess.is_empty() => standings::NONE_BETTER.to_owned(),
            _ if solution.proven => {
                "Each row is proven; other guesses were not searched.".to_owned()
            }
            _ if solution.stopped && interrupted => {
                standings.not_proven("the search was interrupted")
            }
            _ if solution.stopped => standings.not_proven("--time-limit ran out"),
            Some(shard) => standings
                .not_proven(format_args!("shard {shard} is done; merge it with the others")),
            None if has(Status::AtLeast) => standings.not_proven("--bound cut the search short"),
            None => standings.not_proven("--beam leaves guesses out"),
        };
        standings.print(self.output.format, verdict)
    }
}

/// Sets an option of the search, if it was given.
fn apply<'a, T>(
    search: Search<'a>,
    option: Option<T>,
    set: impl FnOnce(Search<'a>, T) -> Search<'a>,
) -> Search<'a> {
    match option {
        Some(value) => set(search, value),
        None => search,
    }
}

fn write_tree(
    puzzle: &Puzzle,
    solution: &Solution,
    format: TreeFormat,
    file: &OutputFile,
) -> Result<()> {
    let Some(tree) = &solution.tree else {
        output::note(format_args!("there is no strategy to write to {}", file.path().display()));
        return Ok(());
    };
    if tree.first_guess() != solution.rows[0].guess {
        output::note(format_args!(
            "the tree opens with {}, which has the same total and a shorter longest game ({})",
            puzzle.spell(tree.first_guess()),
            tree.worst()
        ));
    }
    Ok(file.write(tree.render(puzzle, format).as_bytes())?)
}
