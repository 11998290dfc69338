//! The commands and their help. The options are the fields of the library's requests.

use clap::builder::UnknownArgumentValueParser;
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use jottle::commands::PuzzleOptions;
use jottle::commands::assist::AssistRequest;
use jottle::commands::bench::BenchRequest;
use jottle::commands::cache::CacheRequest;
use jottle::commands::matrix::MatrixRequest;
use jottle::commands::merge::MergeRequest;
use jottle::commands::play::PlayRequest;
use jottle::commands::rank::RankRequest;
use jottle::commands::review::ReviewRequest;
use jottle::commands::review_games::GamesRequest;
use jottle::commands::score::ScoreRequest;
use jottle::commands::sheet::SheetRequest;
use jottle::commands::solve::SolveRequest;
use jottle::commands::sweep::SweepRequest;
use jottle::commands::verify::VerifyRequest;
use jottle::commands::words::WordsRequest;
use jottle::{Game, Lists, Mode};

/// A fast, exact solver for Wordle, Jotto, Mastermind and their kin
#[derive(Parser)]
#[command(
    name = "jottle",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  jottle solve                    prove the best first guess
  jottle solve tarse=BBYBG        the best second guess (B grey, Y yellow, G green)
  jottle assist                   get help with the game in front of you
  jottle help solve               more on one command

Exit status: 0 done, 1 a true \"no\", 2 bad usage or input, 130 interrupted."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Reads the arguments, or ends the process with the help or an error.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| with_option_for_value(error).exit())
    }
}

/// People type a value as if it were a switch. For `--hard`, clap would suggest `--threads`, which is
/// spelt much like it. This suggests `--mode hard`.
fn with_option_for_value(mut error: clap::Error) -> clap::Error {
    let Some(ContextValue::String(typed)) = error.get(ContextKind::InvalidArg) else {
        return error;
    };
    let Some(value) = typed.strip_prefix("--") else { return error };
    let value = value.trim_end_matches("mode").trim_end_matches(['-', '_']);
    let meant = (value.parse::<Mode>().map(|mode| format!("--mode {mode}")))
        .or_else(|_| value.parse::<Game>().map(|game| format!("--game {game}")))
        .or_else(|_| value.parse::<Lists>().map(|lists| format!("--lists {lists}")))
        .ok()
        .or_else(|| Format::from_str(value, false).ok().map(|_| format!("--format {value}")));
    if let Some(meant) = meant {
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![format!("write '{meant}'").into()]),
        );
        // The usage line repeats clap's own suggestion.
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::Usage);
    }
    error
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the reply that a guess gets
    #[command(mut_args = without(NOT_FOR_SCORE, "a reply depends only on the game and the words"))]
    #[command(after_help = "\
Examples:
  jottle score error elder               prints GBBBG
  jottle score geese eerie --game jotto  prints 3
  jottle score 1122 1213 --game mastermind    prints 1,2")]
    Score(OnPuzzle<ScoreRequest>),

    /// List the answers that fit the clues
    #[command(mut_args = without(&["target", "max_guesses", "ties", "weights", "weigh_missing"], "the same words fit without it"))]
    #[command(after_help = "\
Examples:
  jottle words crane=BBBGB moist=BGGBG
  jottle words crane=BBBGB --answers all --ranks
  jottle words --ranks --answers all tapir siege     where these stand among all words
  jottle words slate=2 round=3 --game jotto
  jottle words --boards 2 crane=BBBGB/YBBBG moist=BGGBG/BBBBB")]
    Words(OnPuzzle<WordsRequest>),

    /// List the best guesses by a strategy's score
    #[command(after_help = "\
Examples:
  jottle rank
  jottle rank tarse=BBYBG --by minimax --top 3
  jottle rank slate=2 --game jotto --by killer --nth-letter 3")]
    Rank(OnPuzzle<RankRequest>),

    /// Find the guess that needs the fewest guesses over all answers, and prove it
    #[command(after_help = "\
Examples:
  jottle solve                              the best first guess
  jottle solve --guess crane,adieu          how good are these openers?
  jottle solve tarse=BBYBB --mode hard      the best second guess in hard mode
  jottle solve --weights common             if common words are likelier
  jottle solve --minimize losses --max-guesses 3    how often can I win in three?
  jottle solve --opening crane,spilt --histogram    how good is this habit?
  jottle solve --fixed 2                    the best two words, whatever the replies
  jottle solve --tree best.html             the whole strategy, as a page
  jottle solve --all --journal all.jsonl    every opener, in a run that resumes
  jottle solve --game jotto --lists isograms --time-limit 10s
  jottle solve --game mastermind --length 5 --colors 5
  jottle solve --game absurdle              the shortest win
  jottle solve --answers words.txt --replies rule.npy    a rule of your own

Ctrl-C prints the best guess so far.")]
    Solve(OnPuzzle<SolveRequest>),

    /// Print a cheat sheet: the best next guess for each reply to a word
    #[command(after_help = "\
Examples:
  jottle sheet crane                     the second guess, for each reply to crane
  jottle sheet crane --mode hard --format csv > crane.csv
  jottle sheet sloth crane=BBBBB         the third guess, in a game under way")]
    Sheet(OnPuzzle<SheetRequest>),

    /// Put the journals of a search's shards together
    #[command(after_help = "\
Examples:
  jottle solve --shard 1/2 --journal one.jsonl
  jottle solve --shard 2/2 --journal two.jsonl
  jottle merge one.jsonl two.jsonl")]
    Merge {
        #[command(flatten)]
        output: FormatOption,
        #[command(flatten)]
        request: MergeRequest,
    },

    /// Play every secret with each strategy, and compare them
    #[command(after_help = "\
Examples:
  jottle sweep --strategy entropy,minimax,optimal
  jottle sweep --strategy optimal --openers crane,adieu --report openers.html
  jottle sweep --strategy random --runs 10 --report random.html
  jottle sweep --strategy word-frequency --answers all --secrets common
  jottle sweep --strategy killer --game jotto --games games.csv
  jottle sweep --boards 4 --secrets random:10000

Ctrl-C keeps the results of the strategies that are finished.")]
    Sweep(OnPuzzle<SweepRequest>),

    /// Check a decision tree by replaying every answer
    ///
    /// This proves what the tree costs, not that it is the best. jottle's JSON knows its rules,
    /// clues and built-in lists; for the other forms, give them.
    #[command(mut_args = without(&["ties"], "verify chooses no guess"))]
    #[command(after_help = "\
Examples:
  jottle verify best.json
  jottle verify best.json --mode hard        does it keep the hard rule too?
  jottle verify best.json --weights common   what is its mean on common words?
  jottle verify salet.tree --lists original
  jottle verify rest.csv tarse=BBYBG         a tree that starts from a clue")]
    Verify(OnPuzzle<VerifyRequest>),

    /// Get help with a game: it suggests guesses, and you type the replies
    #[command(after_help = "\
At the prompt, type the reply; or WORD=REPLY if you played another word, or to
correct an earlier reply; or undo, words, help or quit.

Examples:
  jottle assist                                 from the first guess
  jottle assist crane=BBYBG --mode hard         from a game under way
  jottle assist --opening crane --exclude past.txt    my opener, and no repeats
  jottle assist --game jotto --strategy killer  every guess could be your word
  jottle assist --game mastermind --colors RGBYOP
  jottle assist --boards 4                      Quordle")]
    Assist {
        #[command(flatten)]
        request: AssistRequest,
        #[command(flatten)]
        puzzle: PuzzleOptions,
    },

    /// Play a game: you guess its word
    #[command(after_help = "\
At the prompt, type a guess, or hint, give up, help or quit. In Jotto, mark
letters with \"in abc\" and \"out xyz\", or let \"deduce\" do it.

Examples:
  jottle play                               Wordle
  jottle play --seed 7 --mode hard          the same word for all who use seed 7
  jottle play --game jotto --bare           Jotto, with no help at all
  jottle play --game jotto --versus killer  it guesses your word too, in turns
  jottle play --game bulls-and-cows
  jottle play --boards 4                    Quordle
  jottle play --game absurdle               a host that dodges")]
    Play {
        #[command(flatten)]
        request: PlayRequest,
        #[command(flatten)]
        puzzle: PuzzleOptions,
    },

    /// Judge a game: the skill and the luck of each turn
    #[command(mut_arg("clues", reviewed_turns))]
    #[command(after_help = "\
A turn's loss is the guesses that it costs on average against the best guess.
Its luck is the guesses that its reply saved against the average reply.
Each is also given as a score from 0 to 99.

Examples:
  jottle review crane moist foist              the last guess is the answer
  jottle review crane moist --answer joist     a game that was not won
  jottle review crane=BBBBB moist=BGGGG        a game under way
  jottle review crane moist foist < share.txt  replies from a share grid
  jottle review --games month.txt --report month.html    many games, and their summary
  jottle review --games log.jsonl --format csv           a row for each turn")]
    Review(OnPuzzle<ReviewArguments>),

    /// Write the reply of every guess for every answer, as a numpy array
    #[command(mut_args = without(NOT_FOR_MATRIX, "replies depend only on the game and lists"))]
    #[command(after_help = "\
There is a row for each guess and a column for each answer. In Wordle a cell has
the tiles in base 3, the first highest: 0 grey, 1 yellow, 2 green. In Jotto it is
the shared letters, and one more for the win. In Mastermind, with b in place and
s shared in all, it is s(s + 1)/2 + b, and one less for the win.

Examples:
  jottle matrix --out all.npy    and all.guesses.txt and all.answers.txt beside it")]
    Matrix(OnPuzzle<MatrixRequest>),

    /// Time the kernels and the search on this machine
    #[command(mut_arg("lists", |arg| arg.help("A built-in pair [default: original]")))]
    #[command(after_help = "\
Examples:
  jottle bench
  jottle bench --simd avx2 --format json
  jottle bench --lists nerdle --filter \"score wordle\" --repeats 5

Every job but the matrix build runs on one thread. The search's node count is
the same on every machine and at every vector level. Jobs differ in the pairs
that they score, so compare their rates, not their times.")]
    Bench(OnPuzzle<BenchRequest>),

    /// Show the cache, or clear it
    #[command(after_help = "\
Examples:
  jottle cache          where it is and what it holds
  jottle cache clear    remove the files that jottle wrote there, and no others")]
    Cache {
        /// What to do
        #[arg(value_enum, default_value = "show")]
        action: CacheAction,
        #[command(flatten)]
        output: FormatOption,
        #[command(flatten)]
        request: CacheRequest,
    },

    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  source <(jottle completions bash)
  jottle completions fish > ~/.config/fish/completions/jottle.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// The arguments of a command that runs on a puzzle and prints a result.
#[derive(Args)]
pub struct OnPuzzle<R: Args> {
    #[command(flatten)]
    pub output: FormatOption,
    #[command(flatten)]
    pub request: R,
    #[command(flatten)]
    pub puzzle: PuzzleOptions,
}

/// One game, or many.
#[derive(Args)]
pub struct ReviewArguments {
    #[command(flatten)]
    pub one: ReviewRequest,
    #[command(flatten)]
    pub many: GamesRequest,
}

#[derive(Args, Clone, Copy)]
pub struct FormatOption {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum CacheAction {
    Show,
    Clear,
}

impl Command {
    /// How its result is to be printed.
    pub fn format(&self) -> Format {
        match self {
            Self::Score(OnPuzzle { output, .. })
            | Self::Words(OnPuzzle { output, .. })
            | Self::Rank(OnPuzzle { output, .. })
            | Self::Solve(OnPuzzle { output, .. })
            | Self::Sheet(OnPuzzle { output, .. })
            | Self::Merge { output, .. }
            | Self::Sweep(OnPuzzle { output, .. })
            | Self::Verify(OnPuzzle { output, .. })
            | Self::Review(OnPuzzle { output, .. })
            | Self::Matrix(OnPuzzle { output, .. })
            | Self::Bench(OnPuzzle { output, .. })
            | Self::Cache { output, .. } => output.format,
            Self::Assist { .. } | Self::Play { .. } | Self::Completions { .. } => Format::Table,
        }
    }
}

const NOT_FOR_SCORE: &[&str] = &[
    "boards",
    "target",
    "replies",
    "mode",
    "max_guesses",
    "ties",
    "lists",
    "answers",
    "guesses",
    "exclude",
    "frequencies",
    "weights",
    "weigh_missing",
    "length",
    "column",
    "encoding",
    "keep_capitalized",
];

const NOT_FOR_MATRIX: &[&str] =
    &["boards", "target", "mode", "max_guesses", "ties", "frequencies", "weights", "weigh_missing"];

/// Takes from a command the puzzle's options that it cannot use. Clap then refuses them as unknown,
/// with `why` as its tip.
fn without(ids: &'static [&str], why: &'static str) -> impl FnMut(Arg) -> Arg {
    move |arg| {
        if !ids.contains(&arg.get_id().as_str()) {
            return arg;
        }
        // A switch needs its own parser for its default, so it is only hidden.
        if !arg.get_action().takes_values() {
            return arg.hide(true);
        }
        arg.hide(true).value_parser(UnknownArgumentValueParser::suggest(why))
    }
}

fn reviewed_turns(clues: Arg) -> Arg {
    let help =
        "The guesses, or clues such as crane=BBYBG. A share grid may follow, or - to read one";
    clues.required_unless_present("log").value_name("GUESS").help(help)
}
