//! What `solve` makes of its solution besides the rows: a tree, a histogram and a certificate.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use jottle::search::{Certifier, Solution};
use jottle::tree::TreeFormat;
use jottle::{ErrorKind, OutputFile, Puzzle};

use crate::{interrupt, output, progress};

fn has_strategy(solution: &Solution) -> bool {
    solution.rows.iter().any(|row| row.has_strategy())
}

/// Says if `what` is made of the solution's tree does not begin with the first row's guess.
fn remark_on_opener(puzzle: &Puzzle, solution: &Solution, what: &str) {
    if let Some(tree) = &solution.tree
        && tree.first_guess() != solution.rows[0].guess
    {
        output::note(format_args!(
            "{what} opens with {}, which has the same total and a shorter longest game ({})",
            puzzle.spell(tree.first_guess()),
            tree.worst()
        ));
    }
}

pub fn remark_on_histogram(puzzle: &Puzzle, solution: &Solution, has_tree_file: bool) {
    if solution.tree.is_none() && has_strategy(solution) {
        output::warning(interrupt::explain("there is no histogram"));
    } else if !has_tree_file {
        remark_on_opener(puzzle, solution, "the histogram's strategy");
    }
}

pub fn write_tree(
    puzzle: &Puzzle,
    solution: &Solution,
    format: TreeFormat,
    file: &OutputFile,
    deadline: Option<Instant>,
) -> Result<()> {
    let loss = format!("the tree was not written to {}", file.path().display());
    let Some(tree) = &solution.tree else {
        if has_strategy(solution) {
            bail!(interrupt::explain(&loss));
        }
        output::note(format_args!("there is no strategy to write to {}", file.path().display()));
        return Ok(());
    };
    remark_on_opener(puzzle, solution, "the tree");
    let text = interrupt::or_give_up(deadline, &loss, || tree.render(puzzle, format));
    Ok(interrupt::write(file, text.as_bytes())?)
}

pub fn write_certificate(
    certifier: Certifier,
    solution: &Solution,
    file: &OutputFile,
    deadline: Option<Instant>,
) -> Result<()> {
    let loss = format!("the certificate was not written to {}", file.path().display());
    let spinner = progress::spinner().with_message("writing the certificate");
    let on_progress =
        |claims| spinner.set_message(format!("writing the certificate: {claims} claims"));
    let mut certifier = certifier.on_progress(&on_progress);
    if let Some(deadline) = deadline {
        certifier = certifier.time_limit(deadline.saturating_duration_since(Instant::now()));
    }
    let contents = match certifier.certify(solution) {
        Err(error) if error.kind() == ErrorKind::Interrupted => bail!(interrupt::explain(&loss)),
        contents => contents.context(loss)?,
    };
    spinner.finish_and_clear();
    Ok(interrupt::write(file, &contents)?)
}
