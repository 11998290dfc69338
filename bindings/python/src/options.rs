//! The keyword arguments that several calls share, as the package sends them.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use jottle::sweep::{TimeLimit, Tuning};
use jottle::{
    AnswerChoice, Cache, Error, Frequencies, GuessChoice, ListChoice, PuzzleBuilder, Result,
    Source, Tiling, UsedPaths, WeightChoice, WordList,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::errors::bad_input;

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| bad_input(format!("an argument is not valid: {error}")))
}

/// Looks up a name that may be missing.
pub fn named<T: FromStr<Err = Error>>(name: Option<&String>) -> Result<Option<T>> {
    name.map(|name| name.parse()).transpose()
}

/// A keyword or a path; or the words, or their numbers, themselves.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Given<T> {
    Name(String),
    Path(PathBuf),
    Items(Vec<T>),
    /// A file as it was read in another process: its name, and a character for each byte.
    Contents(String, String),
}

impl<T> Given<T> {
    pub fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Name(name) if name == keyword)
    }

    /// The file that it names, which may be a keyword such as `all`.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Name(path) | Self::Contents(path, _) => Some(path.as_ref()),
            Self::Path(path) => Some(path),
            Self::Items(_) => None,
        }
    }

    fn source<V>(&self, name: &str, make: impl FnOnce(&[T]) -> Result<V>) -> Result<Source<V>> {
        Ok(match self {
            Self::Name(path) => Source::File(path.into()),
            Self::Path(path) => Source::File(path.clone()),
            Self::Contents(name, text) => Source::Bytes {
                name: name.clone(),
                bytes: text.chars().map(|byte| byte as u8).collect(),
            },
            Self::Items(items) => Source::Value {
                name: name.to_owned(),
                value: make(items).map_err(|error| error.within(name))?,
            },
        })
    }
}

impl Given<String> {
    pub fn words(&self, name: &str, tiling: &Tiling) -> Result<Source<WordList>> {
        self.source(name, |words| WordList::tiled(words, tiling))
    }
}

impl Given<(String, f64)> {
    fn numbers(&self, name: &str) -> Result<Source<Frequencies>> {
        self.source(name, |pairs| {
            Frequencies::new(pairs.iter().map(|(word, number)| (word, *number)))
        })
    }
}

#[derive(Deserialize)]
pub struct PuzzleOptions {
    lists: Option<String>,
    usual_lists: Option<String>,
    answers: Option<Given<String>>,
    guesses: Option<Given<String>>,
    exclude: Option<Given<String>>,
    frequencies: Option<Given<(String, f64)>>,
    weights: Option<Given<(String, f64)>>,
    length: Option<usize>,
    encoding: Option<String>,
    keep_capitalized: bool,
    column: Vec<String>,
    fold: Vec<String>,
    tiles: Vec<String>,
    game: String,
    mode: String,
    /// Left out for the game's own, and a list of one otherwise.
    max_guesses: Option<[Option<u32>; 1]>,
    ties: Option<String>,
    pub threads: Option<usize>,
    memory: String,
    simd: String,
    cache_dir: Option<PathBuf>,
    cache_limit: Option<String>,
    no_cache: bool,
}

impl PuzzleOptions {
    pub fn lists(&self) -> Result<ListChoice> {
        let tiling = Tiling::new(&self.fold, &self.tiles)?;
        let usual_lists =
            named(self.usual_lists.as_ref()).map_err(|error| error.within("JOTTLE_LISTS"))?;
        Ok(ListChoice {
            lists: named(self.lists.as_ref())?,
            usual_lists: usual_lists.unwrap_or_default(),
            answers: match &self.answers {
                None => AnswerChoice::Builtin,
                Some(given) if given.is("all") => AnswerChoice::EveryGuess,
                Some(given) => AnswerChoice::From(given.words("answers", &tiling)?),
            },
            guesses: match &self.guesses {
                None => GuessChoice::Usual,
                Some(given) if given.is("answers") => GuessChoice::OnlyAnswers,
                Some(given) => GuessChoice::From(given.words("guesses", &tiling)?),
            },
            excluded: self
                .exclude
                .iter()
                .map(|given| given.words("exclude", &tiling))
                .collect::<Result<_>>()?,
            frequencies: self
                .frequencies
                .as_ref()
                .map(|given| given.numbers("frequencies"))
                .transpose()?,
            weights: match &self.weights {
                None => WeightChoice::Equal,
                Some(given) if given.is("common") => WeightChoice::Common,
                Some(given) => WeightChoice::From(given.numbers("weights")?),
            },
            length: self.length,
            encoding: self.encoding.clone(),
            keep_capitalized: self.keep_capitalized,
            columns: self.column.clone(),
            tiling,
            ..ListChoice::default()
        })
    }

    pub fn used_paths(&self) -> UsedPaths {
        let words = [&self.answers, &self.guesses, &self.exclude].into_iter().flatten();
        let numbers = [&self.frequencies, &self.weights].into_iter().flatten();
        UsedPaths::default()
            .reading(words.filter_map(Given::path))
            .reading(numbers.filter_map(Given::path))
    }

    /// Gives a builder that has its lists the rules and the resources.
    pub fn apply(&self, builder: PuzzleBuilder) -> Result<PuzzleBuilder> {
        let mut builder = (builder.game(self.game.parse()?).mode(self.mode.parse()?))
            .simd(self.simd.parse()?)
            .memory(bytes("memory", &self.memory)?);
        if let Some([cap]) = self.max_guesses {
            builder = builder.max_guesses(cap);
        }
        if let Some(ties) = named(self.ties.as_ref())? {
            builder = builder.ties(ties);
        }
        let cache = self.cache_dir.as_ref().map(Cache::new).or_else(Cache::for_user);
        if let Some(mut cache) = cache.filter(|_| !self.no_cache) {
            if let Some(limit) = &self.cache_limit {
                cache = cache.with_limit(bytes("cache_limit", limit)?);
            }
            builder = builder.cache(cache);
        }
        Ok(builder)
    }
}

fn bytes(name: &str, size: &str) -> Result<u64> {
    let size = size.parse::<ByteSize>();
    Ok(size
        .map_err(|_| {
            bad_input(format!("{name} must be a number of bytes, or a size such as \"2GiB\""))
        })?
        .as_u64())
}

/// How hard to search.
#[derive(Deserialize)]
pub struct Effort {
    pub beam: Option<usize>,
    /// Seconds, a time such as `10m`, or `none`. It is left out for the game's own.
    time_limit: Option<String>,
}

impl Effort {
    pub fn time_limit(&self) -> Result<TimeLimit> {
        let Some(text) = &self.time_limit else { return Ok(TimeLimit::Usual) };
        let seconds =
            text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        match seconds.or_else(|| humantime::parse_duration(text).ok()) {
            Some(limit) => Ok(TimeLimit::Of(limit)),
            None if text == "none" => Ok(TimeLimit::Unlimited),
            None => Err(bad_input(format!(
                "time_limit must be seconds, a time such as \"10m\", or None, not {text}"
            ))),
        }
    }
}

/// The options of the named strategies.
#[derive(Deserialize)]
pub struct TuningOptions {
    seed: u64,
    nth_letter: Option<usize>,
    bands: Option<usize>,
    weight: Option<f64>,
    effort: Effort,
}

impl TuningOptions {
    pub fn tuning(&self) -> Result<Tuning> {
        let usual = Tuning::default();
        Ok(Tuning {
            seed: self.seed,
            nth_letter: self.nth_letter,
            bands: self.bands.unwrap_or(usual.bands),
            weight: self.weight.unwrap_or(usual.weight),
            beam: self.effort.beam,
            time_limit: self.effort.time_limit()?,
        })
    }
}
