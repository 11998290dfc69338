//! The options that commands share.

use std::ffi::OsString;

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use clap::Args;
use clap::builder::RangedU64ValueParser;
use jottle::{Cache, Game, Mode, Puzzle, PuzzleBuilder, SimdLevel, Ties};

use crate::lists::ListOptions;
use crate::{output, remedies};

const MOST_THREADS: u64 = 4096;

/// All that chooses a puzzle, and the resources to spend on it.
#[derive(Args, Clone)]
pub struct PuzzleOptions {
    /// The game: wordle or jotto
    #[arg(long, default_value_t, help_heading = "Rules")]
    pub game: Game,

    /// normal; hard (keep greens, reuse yellows); or strict (a guess must fit every clue)
    #[arg(long, default_value_t, help_heading = "Rules")]
    pub mode: Mode,

    /// The cap for a whole game, clues included [default: 6 in Wordle, none in Jotto]
    #[arg(long, value_name = "N|none", value_parser = parse_cap, help_heading = "Rules")]
    pub max_guesses: Option<Cap>,

    /// The order of equally good guesses, after those that can be the answer [default:
    /// alphabetical, but common in sheet, and once assist or review has widened the answers]
    #[arg(long, value_name = "alphabetical|common", help_heading = "Rules")]
    pub ties: Option<Ties>,

    #[command(flatten)]
    pub lists: ListOptions,

    #[command(flatten)]
    pub machine: MachineOptions,
}

/// A value of `--max-guesses`.
#[derive(Clone, Copy)]
pub struct Cap(pub Option<u32>);

fn parse_cap(text: &str) -> Result<Cap, &'static str> {
    match text.parse() {
        Ok(cap @ 1..) => Ok(Cap(Some(cap))),
        _ if text == "none" => Ok(Cap(None)),
        _ => Err("expected a number from 1 up, or none"),
    }
}

impl PuzzleOptions {
    /// Reads the lists and makes the puzzle.
    pub fn puzzle(&self) -> Result<Puzzle> {
        Ok(self.builder()?.build()?)
    }

    /// As [`Self::puzzle`], for a command that may need a variant of the puzzle as well.
    pub fn builder(&self) -> Result<PuzzleBuilder> {
        let machine = &self.machine;
        let mut builder = (self.lists.builder()?.game(self.game).mode(self.mode))
            .simd(machine.simd)
            .memory(machine.memory.as_u64())
            .on_warning_message(|message| output::warning(remedies::word(message)));
        if let Some(Cap(cap)) = self.max_guesses {
            builder = builder.max_guesses(cap);
        }
        if let Some(ties) = self.ties {
            builder = builder.ties(ties);
        }
        if let Some(cache) = machine.cache.cache().filter(|_| !machine.no_cache) {
            builder = builder.cache(cache);
        }
        Ok(builder)
    }
}

/// The resources to spend. None of them changes a result.
#[derive(Args, Clone)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    threads: Option<usize>,

    /// A ceiling on the memory for replies and the search's tables, which is taken as needed
    #[arg(long, value_name = "SIZE", default_value = "2GiB")]
    memory: ByteSize,

    /// Vector instructions: auto, scalar, sse2, sse4.2, avx2, avx512 or neon
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    pub simd: SimdLevel,

    #[command(flatten)]
    cache: CacheOptions,

    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
}

impl MachineOptions {
    /// Call it once, before any work for threads. Rayon would start them itself, but panic if it
    /// could not.
    pub fn start_threads(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        pool.build_global()
            .map_err(|error| anyhow!("cannot start threads: {error}; --threads asks for fewer"))
    }
}

/// Where the cache is, and how large it may grow.
#[derive(Args, Clone)]
pub struct CacheOptions {
    /// The cache's folder [default: jottle, in the user's cache folder]
    #[arg(long, value_name = "DIR", env = "JOTTLE_CACHE_DIR", hide_env_values = true)]
    cache_dir: Option<OsString>,

    /// The cache's size limit [default: 1GiB]
    #[arg(long, value_name = "SIZE", env = "JOTTLE_CACHE_LIMIT", hide_env_values = true)]
    #[arg(value_parser = parse_cache_limit)]
    cache_limit: Option<CacheLimit>,
}

/// A value of `--cache-limit`. An empty one, as of a variable that is set to nothing, sets none.
#[derive(Clone, Copy)]
struct CacheLimit(Option<ByteSize>);

fn parse_cache_limit(text: &str) -> Result<CacheLimit, String> {
    Ok(CacheLimit(if text.trim().is_empty() { None } else { Some(text.parse()?) }))
}

impl CacheOptions {
    /// The cache, unless no folder is given and the user has no home.
    pub fn cache(&self) -> Option<Cache> {
        let folder = self.cache_dir.as_ref().filter(|folder| !folder.is_empty());
        let cache = folder.map(Cache::new).or_else(Cache::for_user)?;
        Some(match self.cache_limit.and_then(|limit| limit.0) {
            Some(limit) => cache.with_limit(limit.as_u64()),
            None => cache,
        })
    }
}
