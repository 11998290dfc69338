//! The options that several commands share.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;

use bytesize::ByteSize;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::memory::default_ceiling;
use crate::boards::usual_cap;
use crate::input::pasted::{ShareGrid, WrittenGame};
use crate::input::{ListOptions, variable};
use crate::sweep::{TimeLimit, Tuning};
use crate::{Cache, Error, ErrorKind, Game, Mode, Puzzle, PuzzleBuilder, Result, SimdLevel, Ties};

const MOST_THREADS: usize = 4096;

/// Reads options or a request from a JSON object, whose keys are the names of its fields.
///
/// # Errors
/// If a value does not suit its option, which the message then names.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    let malformed = |error: serde_json::Error| Error::bad_input(error.to_string());
    let fields: Map<String, Value> = serde_json::from_str(json).map_err(malformed)?;
    let read = |fields: Map<String, Value>| serde_json::from_value::<T>(Value::Object(fields));
    read(fields.clone()).map_err(|error| {
        // Serde does not say where the error is, but that option gives the same one by itself.
        let is_to_blame = |(name, value): &(String, Value)| {
            let alone = read(Map::from_iter([(name.clone(), value.clone())]));
            alone.is_err_and(|own| own.to_string() == error.to_string())
        };
        match fields.into_iter().find(is_to_blame) {
            Some((name, _)) => malformed(error).within_option(&name.replace('_', "-"), None),
            None => malformed(error),
        }
    })
}

/// All that chooses a puzzle, and the resources to spend on it.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[cfg_attr(feature = "cli", command(next_help_heading = "Rules"))]
pub struct PuzzleOptions {
    /// The game: wordle, jotto, mastermind, bulls-and-cows, word500 or absurdle [default: wordle]
    #[cfg_attr(feature = "cli", arg(long))]
    pub game: Option<Game>,

    /// Play Wordle on this many boards at once, from 2 to 32: 2 is Dordle and 4 Quordle
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub boards: Option<usize>,

    /// In Absurdle, the word that the host must be forced to
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD"))]
    pub target: Option<String>,

    /// A rule of your own, in place of a game: a numpy array of reply numbers, with a row for each
    /// guess and a column for each answer, both in alphabetical order
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE.npy"))]
    pub replies: Option<PathBuf>,

    /// normal; hard (keep greens, reuse yellows); or strict (a guess must fit every clue)
    /// [default: normal]
    #[cfg_attr(feature = "cli", arg(long))]
    pub mode: Option<Mode>,

    /// The cap for a whole game, clues included [default: 6 in Wordle, 8 in Word500, 5 more than
    /// --boards, else none]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|none"))]
    pub max_guesses: Option<Cap>,

    /// The order of equally good guesses, after those that can be the answer [default: common]
    #[cfg_attr(feature = "cli", arg(long, value_name = "common|alphabetical"))]
    pub ties: Option<Ties>,

    /// The word lists.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub lists: ListOptions,

    /// The resources.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub machine: MachineOptions,
}

impl PuzzleOptions {
    /// The game that they choose, which is custom if there are `replies`.
    pub(super) fn chosen_game(&self) -> Result<Game> {
        let is_built_in = self.game.is_some_and(|game| game != Game::Custom);
        refuse_together(("replies", self.replies.is_some()), &[("game", is_built_in)])?;
        Ok(if self.replies.is_some() { Game::Custom } else { self.game.unwrap_or_default() })
    }

    /// The number of boards, unless it is one.
    pub(super) fn boards(&self) -> Option<usize> {
        self.boards.filter(|&count| count != 1)
    }

    /// Gives the rules and the resources to a `builder` that has its lists.
    pub(super) fn apply(&self, builder: PuzzleBuilder) -> Result<PuzzleBuilder> {
        let machine = &self.machine;
        let mut builder = (builder.game(self.chosen_game()?))
            .mode(self.mode.unwrap_or_default())
            .simd(machine.simd.unwrap_or_default());
        if let Some(Cap(cap)) =
            self.max_guesses.or(self.boards().map(|count| Cap(Some(usual_cap(count)))))
        {
            builder = builder.max_guesses(cap);
        }
        if let Some(ties) = self.ties {
            builder = builder.ties(ties);
        }
        builder = builder.memory(machine.memory.map_or_else(default_ceiling, |Size(bytes)| bytes));
        if !machine.no_cache
            && let Some(cache) = machine.cache.cache()?
        {
            builder = builder.cache(cache);
        }
        Ok(builder)
    }
}

/// The resources to spend. None of them changes a result.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[cfg_attr(feature = "cli", command(next_help_heading = "Machine"))]
pub struct MachineOptions {
    /// Threads to use [default: one for each core]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub threads: Option<NonZeroUsize>,

    /// A ceiling on the memory for replies and the search's tables, which is taken as needed
    /// [default: 2GiB, or half of what the machine or its container has if that is less]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE"))]
    pub memory: Option<Size>,

    /// Vector instructions: auto, scalar, sse2, sse4.2, avx2, avx512 or neon [default: auto]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LEVEL"))]
    pub simd: Option<SimdLevel>,

    /// Where the cache is.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub cache: CacheOptions,

    /// Neither read nor write the cache
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_cache: bool,
}

impl MachineOptions {
    /// Starts the threads of rayon's global pool. Rayon would start them itself, but panic if it
    /// could not.
    ///
    /// # Errors
    /// If they are too many, or have been started before.
    pub fn start_threads(&self) -> Result<()> {
        self.pool_builder()?.build_global().map_err(no_threads)
    }

    /// A pool of threads to run one command in.
    ///
    /// # Errors
    /// If they are too many.
    pub fn thread_pool(&self) -> Result<ThreadPool> {
        self.pool_builder()?.build().map_err(no_threads)
    }

    pub(super) fn pool_builder(&self) -> Result<ThreadPoolBuilder> {
        match self.threads.map_or(0, NonZeroUsize::get) {
            threads @ ..=MOST_THREADS => Ok(ThreadPoolBuilder::new().num_threads(threads)),
            _ => Err(Error::bad_options(&format!("--threads must be from 1 to {MOST_THREADS}"))),
        }
    }
}

fn no_threads(error: ThreadPoolBuildError) -> Error {
    Error::new(ErrorKind::Other, format!("cannot start threads: {error}"))
        .with_remedy("--threads asks for fewer")
}

/// Where the cache is, and how large it may grow.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct CacheOptions {
    /// The cache's folder [default: $JOTTLE_CACHE_DIR, or jottle in the user's cache folder]
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR"))]
    pub cache_dir: Option<PathBuf>,

    /// The cache's size limit [default: $JOTTLE_CACHE_LIMIT, or 1GiB]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE"))]
    pub cache_limit: Option<Size>,
}

impl CacheOptions {
    /// The cache, unless no folder is given and the user has no home.
    pub(super) fn cache(&self) -> Result<Option<Cache>> {
        let folder =
            self.cache_dir.clone().or(std::env::var_os("JOTTLE_CACHE_DIR").map(Into::into));
        let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
        let cache = folder.map(Cache::new).or_else(Cache::for_user);
        let limit =
            self.cache_limit.map_or_else(|| variable("JOTTLE_CACHE_LIMIT"), |own| Ok(Some(own)))?;
        Ok(match limit {
            Some(Size(bytes)) => cache.map(|cache| cache.with_limit(bytes)),
            None => cache,
        })
    }
}

/// The game so far.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct ClueOptions {
    /// A guess and its reply: salet=BBYBG (B grey, Y yellow, G green), slate=2 in Jotto, or
    /// 1123=1,2 in Mastermind; with --boards, salet=BBYBG/YBBBB. Or bare guesses, with a share grid. "-" reads clues or a grid from stdin
    #[cfg_attr(feature = "cli", arg(value_name = "CLUE"))]
    pub clues: Vec<String>,

    /// Text that came apart from those: a share grid, or more clues between spaces.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub pasted: Option<String>,
}

impl ClueOptions {
    /// Whether the clues are bare guesses, to which a share grid would add the replies.
    pub fn could_take_grid(&self, puzzle: &Puzzle) -> bool {
        self.written().could_take_grid(puzzle)
    }

    /// Takes `text` as what was pasted if it has a share grid, and says whether it has.
    pub fn paste_grid(&mut self, text: &str) -> bool {
        self.pasted = ShareGrid::find(text).map(|_| text.to_owned());
        self.pasted.is_some()
    }

    pub(super) fn written(&self) -> WrittenGame {
        let mut game = WrittenGame::from_arguments(self.clues.iter().map(String::as_str));
        match &self.pasted {
            Some(text) if !game.paste(text) => {
                WrittenGame::from_text(&format!("{}\n{text}", self.clues.join(" ")))
            }
            _ => game,
        }
    }
}

/// How many rows a result has.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct RowOptions {
    /// Give the best N guesses [default: 1, but 10 in rank]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub top: Option<NonZeroUsize>,

    /// Give every guess
    #[cfg_attr(feature = "cli", arg(long))]
    pub all: bool,
}

impl RowOptions {
    /// The number of rows, if one was asked for.
    pub(super) fn count(&self) -> Result<Option<usize>> {
        refuse_together(("all", self.all), &[("top", self.top.is_some())])?;
        Ok(if self.all { Some(usize::MAX) } else { self.top.map(NonZeroUsize::get) })
    }
}

/// The limits on a search.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[cfg_attr(feature = "cli", command(next_help_heading = "Effort"))]
pub struct EffortOptions {
    /// Try only the K most promising guesses at each position: a strategy, not a proof
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub beam: Option<NonZeroUsize>,

    /// Widen the beam until this time is up, as in 50s or 2h [default: none on one Wordle board,
    /// else 30s]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TIME|none"))]
    pub time_limit: Option<TimeLimit>,
}

impl EffortOptions {
    pub(super) fn beam(&self) -> Option<usize> {
        self.beam.map(NonZeroUsize::get)
    }

    pub(super) fn time_limit(&self) -> TimeLimit {
        self.time_limit.unwrap_or_default()
    }
}

/// What tunes the built-in strategies.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[cfg_attr(feature = "cli", command(next_help_heading = "Strategy"))]
pub struct StrategyOptions {
    /// Decides all that is left to chance [default: 0, but new for each game of play]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// killer: the letter to sort by, from 1 [default: drawn by the seed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub nth_letter: Option<usize>,

    /// killer: the bands of commonness; with 1, all words are alike [default: 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub bands: Option<usize>,

    /// blend: the weight of word frequency, from 0 to 1 [default: 0.5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "W"))]
    pub weight: Option<f64>,
}

impl StrategyOptions {
    pub(super) fn tuning(&self, effort: &EffortOptions) -> Tuning {
        let usual = Tuning::default();
        Tuning {
            seed: self.seed.unwrap_or(usual.seed),
            nth_letter: self.nth_letter,
            bands: self.bands.unwrap_or(usual.bands),
            weight: self.weight.unwrap_or(usual.weight),
            beam: effort.beam(),
            time_limit: effort.time_limit(),
        }
    }
}

/// Reads a strategy's name, and gives clap the names for its help, suggestions and completions.
#[cfg(feature = "cli")]
pub(super) fn strategy_names() -> clap::builder::PossibleValuesParser {
    let value = |name: &crate::sweep::StrategyName| {
        clap::builder::PossibleValue::new(name.name()).help(name.rule())
    };
    let on_boards = clap::builder::PossibleValue::new(crate::boards::Strategy::Lookahead.name())
        .help("With --boards, the guess with the fewest misses to come");
    crate::sweep::StrategyName::ALL.iter().map(value).chain([on_boards]).into()
}

/// Refuses an option along with any of the `others`. Each is a name, and whether it was given.
pub(super) fn refuse_together(
    (name, is_given): (&str, bool),
    others: &[(&str, bool)],
) -> Result<()> {
    match others.iter().find(|&&(_, is_other_given)| is_given && is_other_given) {
        Some((other, _)) => {
            Err(Error::bad_options(&format!("--{name} cannot be used with --{other}")))
        }
        None => Ok(()),
    }
}

/// Where a strategy's tree goes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TreeOutput {
    /// Only into the result.
    Result,
    /// Also into this file, whose extension names the format.
    File(PathBuf),
}

impl From<OsString> for TreeOutput {
    fn from(path: OsString) -> Self {
        Self::File(path.into())
    }
}

/// The most guesses that a game may take, or `None` for no cap.
#[derive(Clone, Copy, Debug)]
pub struct Cap(pub Option<u32>);

impl FromStr for Cap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse::<NonZeroU32>() {
            Ok(cap) => Ok(Self(Some(cap.get()))),
            Err(_) if text == "none" => Ok(Self(None)),
            Err(_) => Err(Error::bad_input("expected a number from 1 up, or none")),
        }
    }
}

/// A number of bytes.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub u64);

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let size = text.parse::<ByteSize>().map(|size| Self(size.as_u64()));
        size.map_err(|_| Error::bad_input("expected a number of bytes, or a size such as 2GiB"))
    }
}

crate::names::from_text!(Cap);
crate::names::from_text!(Size);
crate::names::from_text!(SimdLevel);
