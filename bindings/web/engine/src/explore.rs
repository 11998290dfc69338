//! An opener's cheat sheet, and strategies side by side.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use jottle::report::{SheetEffort, SheetReport, SweepReport};
use jottle::sweep::{Experiment, Progress, SecretSet, Secrets, StrategyName, Tuning};
use jottle::{Puzzle, Result};
use serde::Serialize;

use crate::progress;
use crate::rows::ShownRow;

#[derive(Serialize)]
pub struct Sheet {
    report: SheetReport,
    /// One for each of its replies.
    rows: Vec<ShownRow>,
}

pub fn sheet(puzzle: &Puzzle, word: &str) -> Result<Sheet> {
    // A part's search takes longer than in step with its size.
    let work = |candidates: usize| (candidates as f64).powi(2);
    let (start, guess) = (puzzle.start(), puzzle.word(word.trim())?);
    let whole: f64 = start.split(guess).iter().map(|(_, part)| work(part.candidate_count())).sum();
    let done = Cell::new(0.0);
    let on_progress = |candidates| {
        done.set(done.get() + work(candidates));
        progress::report(done.get() / whole);
    };
    let report = SheetReport::new(&start, guess, SheetEffort::default(), &on_progress)?;
    let rows = report.replies.iter().map(|row| ShownRow::of_text(puzzle, &report.word, &row.reply));
    Ok(Sheet { rows: rows.collect::<Result<_>>()?, report })
}

pub fn sweep(puzzle: &Puzzle, strategies: &[String], opening: &[String]) -> Result<SweepReport> {
    let names =
        strategies.iter().map(|name| name.parse()).collect::<Result<Vec<StrategyName>>>()?;
    let experiment = Experiment {
        puzzle,
        tuning: Tuning::default(),
        opening: opening.iter().map(|word| puzzle.word(word.trim())).collect::<Result<_>>()?,
        openers: Vec::new(),
        sets: vec![SecretSet { name: "answers".to_owned(), rule: Secrets::Answers }],
        runs: 1,
        interrupt: None,
    };
    let (played, games) = (AtomicUsize::new(0), names.len() * puzzle.answers().len());
    let trials = experiment.run(&names, &|step| {
        if let Progress::Played(more) = step {
            progress::report((played.fetch_add(more, Relaxed) + more) as f64 / games as f64);
        }
    })?;
    Ok(SweepReport::new(&experiment, &names, &trials))
}
