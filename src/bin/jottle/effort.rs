//! The options that limit a search.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::Args;
use jottle::sweep::TimeLimit;

use crate::interrupt;

#[derive(Args, Clone, Copy, Default)]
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

    /// Reads some input within a time limit that was given, and takes that time off the limit.
    pub fn read_in_time<T>(&mut self, read: impl FnOnce() -> T) -> T {
        let Some(TimeLimit::Of(limit)) = &mut self.time_limit else { return read() };
        let start = Instant::now();
        let input =
            interrupt::or_give_up(start.checked_add(*limit), "the input was not read", read);
        *limit = limit.saturating_sub(start.elapsed());
        input
    }
}
