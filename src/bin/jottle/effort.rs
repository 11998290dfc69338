//! The options that limit a search, and stopping one with Ctrl-C.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::Args;
use jottle::sweep::TimeLimit;

use crate::exit::Exit;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Effort")]
pub struct EffortOptions {
    /// Try only the K most promising guesses at each position: a strategy, not a proof
    #[arg(long, value_name = "K")]
    beam: Option<NonZeroUsize>,

    /// Widen the beam until this time is up, as in 50s or 2h [default: 30s in Jotto, else none]
    #[arg(long, value_name = "TIME|none", value_parser = parse_limit)]
    time_limit: Option<TimeLimit>,
}

fn parse_limit(text: &str) -> Result<TimeLimit, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match seconds.or_else(|| humantime::parse_duration(text).ok()) {
        Some(limit) => Ok(TimeLimit::Of(limit)),
        None if text == "none" => Ok(TimeLimit::Unlimited),
        None => Err("expected a time such as 50s, 10m or 2h, or none"),
    }
}

impl EffortOptions {
    pub fn beam(&self) -> Option<usize> {
        self.beam.map(NonZeroUsize::get)
    }

    pub fn time_limit(&self) -> TimeLimit {
        self.time_limit.unwrap_or_default()
    }
}

/// A flag that the first Ctrl-C sets. A second ends the process at once.
pub fn catch_ctrl_c() -> &'static AtomicBool {
    static PRESSED: AtomicBool = AtomicBool::new(false);
    // Without a handler, Ctrl-C just ends the process.
    let _ = ctrlc::set_handler(|| {
        if PRESSED.swap(true, Ordering::Relaxed) {
            std::process::exit(Exit::Interrupted as i32);
        }
    });
    &PRESSED
}
