//! `solve` and `merge`.

use std::path::PathBuf;
use std::time::Instant;

use jottle::report::{Doubt, SolveOptions, Standings};
use jottle::search::{Certifier, Journal, Reason};
use jottle::sweep::TimeLimit;
use jottle::tree::TreeFormat;
use jottle::{Message, Position, Remark, Result, UsedPaths};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::job::{self, Job};
use crate::options::{Effort, named};
use crate::outcome::Outcome;

#[derive(Deserialize)]
pub struct Options {
    guess: Vec<String>,
    opening: Vec<String>,
    best_pair: bool,
    top: Option<usize>,
    minimize: String,
    effort: Effort,
    bound: Option<u64>,
    shard: Option<String>,
    wants_tree: bool,
    histogram: bool,
    tree: Option<PathBuf>,
    certificate: Option<PathBuf>,
    journal: Option<PathBuf>,
}

/// The standings, and the tree in jottle's JSON if one was asked for and found.
pub fn solve(
    position: &Position,
    given: Options,
    mut paths: UsedPaths,
    job: &Job,
) -> Result<(Outcome, Option<String>)> {
    let puzzle = position.puzzle();
    let time_limit = given.effort.time_limit()?;
    let options = SolveOptions {
        guess: given.guess,
        opening: given.opening,
        best_pair: given.best_pair,
        top: given.top,
        minimize: given.minimize.parse()?,
        beam: given.effort.beam,
        time_limit: time_limit.in_game(puzzle.game()),
        bound: given.bound,
        shard: named(given.shard.as_ref())?,
        wants_tree: given.wants_tree,
        histogram: given.histogram,
    };
    let (search, asked) = options.search(position, &mut |notice| job.notify(notice))?;
    // All that can be refused is refused before the search.
    let journal = given.journal.as_ref().map(|path| paths.reserve(path)).transpose()?;
    let tree_file = match &given.tree {
        Some(path) => Some((TreeFormat::from_path(path)?, paths.output(path)?)),
        None => None,
    };
    let certificate = given.certificate.map(|path| paths.output(&path)).transpose()?;
    let certifier = certificate.as_ref().map(|_| Certifier::new(&search)).transpose()?;
    let journal = journal.map(Journal::open).transpose()?;

    let started = Instant::now();
    let on_progress = |progress| match options.time_limit {
        Some(limit) => job.set_share(started.elapsed().div_duration_f64(limit)),
        None => job.set_share(options.share_done(progress)),
    };
    let search = match &journal {
        Some(journal) => search.journal(journal),
        None => search,
    };
    let solution = search.on_progress(&on_progress).run()?;
    position.check_interrupt()?;

    if let Some(((format, file), tree)) = tree_file.zip(solution.tree.as_ref()) {
        file.write(tree.render(puzzle, format).as_bytes())?;
    }
    if solution.tree.is_none() && (options.wants_tree || options.histogram) {
        let has_strategy = solution.rows.iter().any(|row| row.has_strategy());
        let cause = if has_strategy { "time_limit= ran out" } else { "no strategy was found" };
        job.notify(&Remark::Warning(Message::new(format!(
            "{cause}, so there is no tree or histogram"
        ))));
    }
    if let Some((mut certifier, file)) = certifier.zip(certificate) {
        if let TimeLimit::Of(limit) = time_limit {
            certifier = certifier.time_limit(limit.saturating_sub(started.elapsed()));
        }
        file.write(&certifier.certify(&solution)?)?;
    }
    let tree = solution.tree.as_ref().filter(|_| options.wants_tree);
    let standings = Standings::of_search(position, &solution, asked);
    Ok((outcome(&standings), tree.map(|tree| tree.render(puzzle, TreeFormat::Json))))
}

/// What some journals say together.
#[pyfunction]
pub fn merge(py: Python, journals: Vec<PathBuf>, top: usize) -> PyResult<Outcome> {
    job::run(py, Some(1), None, |_| {
        Ok(outcome(&Standings::of_merge(&Journal::merge(&journals, top)?)))
    })
}

fn outcome(standings: &Standings) -> Outcome {
    let conclusion = standings.conclusion(|doubt| match doubt {
        Doubt::Search(Reason::TimeLimit) => "time_limit= ran out".to_owned(),
        Doubt::Search(Reason::Bound) => "bound= cut the search short".to_owned(),
        Doubt::Search(Reason::Beam) => "beam= leaves guesses out".to_owned(),
        _ => doubt.to_string(),
    });
    Outcome::new(standings, standings.heading(), [conclusion])
}
