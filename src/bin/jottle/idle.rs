//! Remarks on options that were typed and have no effect.

use clap::ArgMatches;
use clap::parser::ValueSource;
use jottle::Ties;
use jottle::sweep::{SecretSet, Secrets, StrategyName};

use crate::output::{self, Format};

/// Options that have no effect on some commands, when a condition holds.
struct Rule {
    /// Their flags, less the dashes and between spaces.
    options: &'static str,
    /// Their names, between spaces.
    commands: &'static str,
    when: fn(&Line) -> bool,
    why: &'static str,
}

const WITH_LISTS: &str = "score words rank solve sheet sweep verify assist play review";
const WITH_STRATEGY: &str = "rank sweep assist play";

/// An option gets the remark of the first rule that applies to it.
const RULES: &[Rule] = &[
    // The puzzle
    Rule {
        options: "mode max-guesses lists answers guesses exclude length encoding keep-capitalized \
                  column weights",
        commands: "score",
        when: |line| line.value("format") != Some(&Format::Json),
        why: "a reply depends only on the game and the two words",
    },
    Rule {
        options: "ties",
        commands: "score words verify",
        when: |_| true,
        why: "it chooses no guess",
    },
    Rule {
        options: "ties",
        commands: "sweep",
        when: |line| !line.plays(|name| !name.draws_lots()),
        why: "guesses that tie are drawn by lot",
    },
    Rule {
        options: "encoding keep-capitalized column",
        commands: WITH_LISTS,
        when: |line| !line.reads_words(),
        why: "no file of words is read",
    },
    Rule {
        options: "length",
        commands: WITH_LISTS,
        when: |line| !line.reads_words() && line.value("length") == Some(&5_usize),
        why: "no file of words is read",
    },
    Rule {
        options: "lists",
        commands: WITH_LISTS,
        when: |line| line.has_own_answers() && line.text("guesses") == Some("answers"),
        why: "your answers are the only words",
    },
    Rule {
        options: "max-guesses",
        commands: "words",
        when: |_| true,
        why: "the same words fit under any cap",
    },
    Rule {
        options: "max-guesses",
        commands: "rank",
        when: |line| !line.plays(looks_ahead),
        why: "only optimal and weighted-entropy look past the next guess",
    },
    Rule {
        options: "mode",
        commands: "words rank",
        when: |line| !line.has("clues") && !line.plays(looks_ahead),
        why: "every guess is legal before the first clue",
    },
    Rule {
        options: "mode",
        commands: "sweep",
        when: |line| {
            !line.has("opening")
                && !line.has("openers")
                && !line.plays(StrategyName::scores_every_guess)
        },
        why: "only candidates are played, and they are legal in every mode",
    },
    // How likely and how common words are
    Rule {
        options: "weights",
        commands: "words",
        when: |_| true,
        why: "the same words fit, however likely they are",
    },
    Rule {
        options: "frequencies",
        commands: "words",
        when: |line| !line.has("ranks"),
        why: "only --ranks shows how common words are",
    },
    // `verify` is left out, since a tree may have been made with `--weights common`.
    Rule {
        options: "frequencies",
        commands: "score solve rank sweep",
        when: |line| !line.uses_counts() && !line.picks_by_rank() && !line.has("report"),
        why: "only --weights makes some answers count for more; frequencies count in --weights \
              common and --ties common, in the strategies weighted-entropy, word-frequency, blend \
              and killer, and in frequency ranks",
    },
    // Strategies
    Rule {
        options: "nth-letter bands",
        commands: WITH_STRATEGY,
        when: |line| !line.plays(|name| name == StrategyName::Killer),
        why: "it is for the strategy killer",
    },
    Rule {
        options: "weight",
        commands: WITH_STRATEGY,
        when: |line| !line.plays(|name| name == StrategyName::Blend),
        why: "it is for the strategy blend",
    },
    Rule {
        options: "beam time-limit",
        commands: "rank sweep",
        when: |line| !line.plays(|name| name == StrategyName::Optimal),
        why: "it is for the strategy optimal",
    },
    Rule {
        options: "beam time-limit",
        commands: "assist play",
        when: |_| true,
        why: "the search behind a prompt has a fixed effort; jottle solve takes a limit",
    },
    Rule {
        options: "seed",
        commands: WITH_STRATEGY,
        when: |line| !line.has_chance(),
        why: "nothing is left to chance",
    },
    Rule {
        options: "runs",
        commands: "sweep",
        when: |line| !line.has_chance(),
        why: "nothing is left to chance, so every run counts the same games again",
    },
    // The machine
    Rule {
        options: "threads",
        commands: "score words rank verify assist play",
        when: |line| !line.searches() && !line.plays(StrategyName::scores_every_guess),
        why: "its work is for one thread",
    },
    Rule {
        options: "memory cache-dir cache-limit no-cache",
        commands: WITH_LISTS,
        when: |line| !line.searches() && !line.plays(StrategyName::scores_every_guess),
        why: "it needs no matrix and no search",
    },
    Rule {
        options: "simd",
        commands: "score verify",
        when: |_| true,
        why: "it scores by the plain rules",
    },
    Rule {
        options: "cache-dir cache-limit no-cache",
        commands: "bench",
        when: |_| true,
        why: "its jobs use no cache",
    },
    Rule {
        options: "mode max-guesses ties weights frequencies",
        commands: "matrix",
        when: |_| true,
        why: "the replies depend only on the game and the lists",
    },
    Rule {
        options: "cache-dir cache-limit no-cache",
        commands: "solve sheet rank sweep",
        when: |line| !line.plays(|name| name.scores_every_guess() && name != StrategyName::Optimal),
        why: "the search uses no cache",
    },
    Rule {
        options: "cache-dir cache-limit",
        commands: WITH_LISTS,
        when: |line| line.has("no-cache"),
        why: "--no-cache is given too",
    },
    Rule {
        options: "cache-limit",
        commands: "cache",
        when: |line| line.has("clear") || line.raw("action") == "clear",
        why: "every file is removed",
    },
];

/// Prints a note for each option of the command line that will have no effect.
pub fn remark(matches: &ArgMatches) {
    let Some((command, matches)) = matches.subcommand() else { return };
    let line = Line { command, matches };
    let mut remarked = Vec::new();
    for rule in RULES {
        if !rule.commands.split(' ').any(|name| name == command) {
            continue;
        }
        for option in rule.options.split(' ') {
            if line.has(option) && !remarked.contains(&option) && (rule.when)(&line) {
                remarked.push(option);
                output::note(format_args!(
                    "--{option} has no effect on this {command}: {}",
                    rule.why
                ));
            }
        }
    }
}

fn looks_ahead(name: StrategyName) -> bool {
    matches!(name, StrategyName::Optimal | StrategyName::WeightedEntropy)
}

/// A command line. An option that its command lacks reads as not given.
struct Line<'a> {
    command: &'a str,
    matches: &'a ArgMatches,
}

impl Line<'_> {
    /// Whether the option was typed, and does not come from a default or the environment.
    fn has(&self, option: &str) -> bool {
        let id = option.replace('-', "_");
        self.matches.ids().any(|known| known == id.as_str())
            && self.matches.value_source(&id) == Some(ValueSource::CommandLine)
    }

    fn values<T: Clone + Send + Sync + 'static>(&self, id: &str) -> impl Iterator<Item = &T> {
        self.matches.try_get_many(id).ok().flatten().into_iter().flatten()
    }

    fn value<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Option<&T> {
        self.values(id).next()
    }

    fn text(&self, id: &str) -> Option<&str> {
        self.value(id).map(String::as_str)
    }

    /// The value of one of the command's own options, as it was typed.
    fn raw(&self, id: &str) -> &std::ffi::OsStr {
        self.matches.get_raw(id).into_iter().flatten().next().unwrap_or_default()
    }

    /// Whether any of its strategies passes `test`.
    fn plays(&self, test: impl Fn(StrategyName) -> bool) -> bool {
        ["by", "strategy", "versus"].into_iter().flat_map(|id| self.values(id)).copied().any(test)
    }

    fn uses_counts(&self) -> bool {
        self.text("weights") == Some("common")
            || self.value("ties") == Some(&Ties::Common)
            || self.plays(|name| match name {
                StrategyName::WeightedEntropy => !self.has("weights"),
                StrategyName::WordFrequency => true,
                StrategyName::Blend => self.value("weight") != Some(&0.0),
                StrategyName::Killer => self.value("bands") != Some(&1_usize),
                _ => false,
            })
    }

    /// Whether it may search, apart from what its strategies do.
    fn searches(&self) -> bool {
        match self.command {
            "solve" | "sheet" | "review" => true,
            "play" => !self.has("bare") || !self.has("no-review"),
            _ => false,
        }
    }

    /// The rule of each set of secrets, or `None` for a file.
    fn secrets(&self) -> impl Iterator<Item = Option<Secrets>> {
        let rule = |name: &String| Some(SecretSet::named(name).ok()??.rule);
        self.values("secrets").map(rule)
    }

    fn picks_by_rank(&self) -> bool {
        self.secrets().any(|rule| matches!(rule, Some(Secrets::Ranks(_))))
    }

    fn has_chance(&self) -> bool {
        let draws_letter =
            self.plays(|name| name == StrategyName::Killer) && !self.has("nth-letter");
        // A ranking lists the guesses that tie, and draws none.
        let draws_guesses = self.plays(StrategyName::draws_lots) && self.command != "rank";
        let draws_secrets = (self.command == "play" && !self.has("secret"))
            || self.secrets().any(|rule| matches!(rule, Some(Secrets::Random(_))));
        draws_letter || draws_guesses || draws_secrets
    }

    fn has_own_answers(&self) -> bool {
        self.text("answers").is_some_and(|answers| answers != "all")
    }

    fn reads_words(&self) -> bool {
        self.has_own_answers()
            || self.text("guesses").is_some_and(|guesses| guesses != "answers")
            || self.has("frequencies")
            || self.has("exclude")
            || self.text("weights").is_some_and(|weights| weights != "common")
            || self.secrets().any(|rule| rule.is_none())
    }
}
