//! The options that name a strategy and tune it.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use jottle::strategy::{Blend, Killer};
use jottle::sweep::{StrategyName, Tuning};

use crate::effort::EffortOptions;

/// Reads a strategy's name, and gives clap the names for its help, suggestions and completions.
pub fn name_parser() -> impl TypedValueParser<Value = StrategyName> {
    let values =
        StrategyName::ALL.iter().map(|name| PossibleValue::new(name.name()).help(name.rule()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<StrategyName>())
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Strategy")]
pub struct StrategyOptions {
    /// Decides all that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// killer: the letter to sort by, from 1 [default: drawn by the seed]
    #[arg(long, value_name = "N")]
    nth_letter: Option<usize>,

    /// killer: the bands of commonness; with 1, all words are alike
    #[arg(long, value_name = "N", default_value_t = Killer::DEFAULT_BANDS)]
    bands: usize,

    /// blend: the weight of word frequency, from 0 to 1
    #[arg(long, value_name = "W", default_value_t = Blend::DEFAULT_WEIGHT)]
    weight: f64,

    #[command(flatten)]
    pub effort: EffortOptions,
}

impl StrategyOptions {
    pub fn tuning(&self) -> Tuning {
        let &Self { seed, nth_letter, bands, weight, effort } = self;
        Tuning {
            seed,
            nth_letter,
            bands,
            weight,
            beam: effort.beam(),
            time_limit: effort.time_limit(),
        }
    }
}
