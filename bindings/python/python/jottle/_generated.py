"""Written by bindings/types/write, from the Rust types. Do not edit it."""

from dataclasses import dataclass, field
from typing import Annotated, TypedDict

from . import _arguments as check


class PuzzleOptions(TypedDict, total=False):
    game: Annotated[
        check.Text,
        "The game: wordle, jotto, mastermind, bulls-and-cows, word500 or absurdle [default: "
        "wordle]",
    ]
    boards: Annotated[
        check.Whole,
        "Play Wordle on this many boards at once, from 2 to 32: 2 is Dordle and 4 Quordle",
    ]
    target: Annotated[check.Text, "In Absurdle, the word that the host must be forced to"]
    replies: Annotated[
        check.File,
        "A rule of your own, in place of a game: a numpy array of reply numbers, with a row "
        "for each guess and a column for each answer, both in alphabetical order",
    ]
    mode: Annotated[
        check.Text,
        "normal; hard (keep greens, reuse yellows); or strict (a guess must fit every clue) "
        "[default: normal]",
    ]
    max_guesses: Annotated[
        check.Cap,
        "The cap for a whole game, clues included [default: 6 in Wordle, 8 in Word500, 5 more "
        "than boards, else none]",
    ]
    ties: Annotated[
        check.Text,
        "The order of equally good guesses, after those that can be the answer [default: common]",
    ]
    answers: Annotated[
        check.WordSource,
        'The possible answers: text, CSV, JSON or source code, "-" for stdin, or "all" for '
        "every legal guess",
    ]
    guesses: Annotated[
        check.WordSource, 'The legal guesses besides the answers, or "answers" for no others'
    ]
    exclude: Annotated[
        check.Exclusions,
        "Words that are no longer answers, such as past ones, but can still be guessed",
    ]
    frequencies: Annotated[
        check.NumberSource,
        "Words with counts of how common they are, or in that order [default: counts from the web]",
    ]
    weights: Annotated[
        check.NumberSource,
        'How likely each answer is: words with weights, or "common" to favour common words '
        "[default: all alike]",
    ]
    weigh_missing: Annotated[
        check.Switch,
        "Give a weight of 1, in place of 0, to each answer that a file of weights leaves out",
    ]
    length: Annotated[
        check.Whole,
        "The word length to take from files, or the pegs in a code: 2 to 11 [default: the "
        "list's own, or 5; for codes, 4]",
    ]
    colors: Annotated[
        check.Colors,
        "The colours of codes: the first N of 1234567890, or symbols such as RGBYOP [default: "
        "6 in Mastermind, 10 in Bulls and Cows]",
    ]
    distinct: Annotated[check.Switch, "No code repeats a colour"]
    column: Annotated[
        check.Columns,
        "The list or column to take from a file that has several, by name or number; a+b "
        "joins two. With a,b the first is for the answers and the second for other files",
    ]
    fold: Annotated[
        check.Names,
        "Spellings that are one letter: accents, finals (Hebrew's), or pairs such as ё=е. "
        "With accents, ñ=ñ keeps ñ apart. code-points makes a letter of each mark",
    ]
    tiles: Annotated[
        check.Names,
        "Spellings that take one tile, such as ll,ch, and signs that are letters, such as '",
    ]
    encoding: Annotated[
        check.Text, "The encoding of files that are not UTF-8, such as windows-1252 or koi8-r"
    ]
    keep_capitalized: Annotated[
        check.Switch, "Keep a dictionary's capitalized words, such as names and German nouns"
    ]
    threads: Annotated[check.Count, "Threads to use [default: one for each core]"]
    memory: Annotated[
        check.Size,
        "A ceiling on the memory for replies and the search's tables, which is taken as "
        "needed [default: 2GiB, or half of what the machine or its container has if that is "
        "less]",
    ]
    simd: Annotated[
        check.Text,
        "Vector instructions: auto, scalar, sse2, sse4.2, avx2, avx512 or neon [default: auto]",
    ]
    cache_dir: Annotated[
        check.File,
        "The cache's folder [default: $JOTTLE_CACHE_DIR, or jottle in the user's cache folder]",
    ]
    cache_limit: Annotated[
        check.Size, "The cache's size limit [default: $JOTTLE_CACHE_LIMIT, or 1GiB]"
    ]
    no_cache: Annotated[check.Switch, "Neither read nor write the cache"]


class WordsOptions(TypedDict, total=False):
    ranks: Annotated[
        check.Switch,
        "Add each word's frequency rank among the answers, and its percentile (5: in the "
        "commonest 5%). Words without replies are ranked themselves",
    ]


class RankOptions(TypedDict, total=False):
    top: Annotated[check.Count, "Give the best N guesses [default: 1, but 10 in rank]"]
    all: Annotated[check.Switch, "Give every guess"]
    seed: Annotated[
        check.Whole,
        "Decides all that is left to chance [default: 0, but new for each game of play]",
    ]
    nth_letter: Annotated[
        check.Whole, "killer: the letter to sort by, from 1 [default: drawn by the seed]"
    ]
    bands: Annotated[
        check.Whole, "killer: the bands of commonness; with 1, all words are alike [default: 3]"
    ]
    weight: Annotated[check.Real, "blend: the weight of word frequency, from 0 to 1 [default: 0.5]"]
    beam: Annotated[
        check.Count,
        "Try only the K most promising guesses at each position: a strategy, not a proof",
    ]
    time_limit: Annotated[
        check.TimeLimit,
        "Widen the beam until this time is up, as in 50s or 2h [default: none on one Wordle "
        "board, else 30s]",
    ]


class SolveOptions(TypedDict, total=False):
    guess: Annotated[check.Names, "Value just these guesses, each as an alternative"]
    opening: Annotated[
        check.Names,
        "Play these words in turn, while they are legal and several candidates are left",
    ]
    fixed: Annotated[
        check.Whole,
        "Find the best opening of two words, in normal mode. guess names its first word",
    ]
    top: Annotated[check.Count, "Give the best N guesses [default: 1, but 10 in rank]"]
    all: Annotated[check.Switch, "Give every guess"]
    minimize: Annotated[
        check.Text,
        "The total of guesses; the worst game first and then the total; or the games not won "
        "within max_guesses",
    ]
    tree: Annotated[check.TreeOutput, "Write the strategy as .json, .csv, .tree, .dot or .html"]
    certificate: Annotated[
        check.File,
        "Write a proof of the first row that `jottle-check FILE` checks without trusting jottle",
    ]
    histogram: Annotated[
        check.Switch, "Add how many games the strategy wins in each number of guesses"
    ]
    beam: Annotated[
        check.Count,
        "Try only the K most promising guesses at each position: a strategy, not a proof",
    ]
    time_limit: Annotated[
        check.TimeLimit,
        "Widen the beam until this time is up, as in 50s or 2h [default: none on one Wordle "
        "board, else 30s]",
    ]
    journal: Annotated[check.File, "Record each settled guess here, and resume from what it holds"]
    shard: Annotated[
        check.Shard, "Search only share I of N; `jottle merge` joins the shares' journals"
    ]
    bound: Annotated[
        check.Whole, "Dismiss the guesses that cannot do as well as this total, or these losses"
    ]


class SheetOptions(TypedDict, total=False):
    beam: Annotated[
        check.Count,
        "Try only the K most promising guesses at each position: a strategy, not a proof",
    ]
    time_limit: Annotated[
        check.TimeLimit,
        "Widen the beam until this time is up, as in 50s or 2h [default: none on one Wordle "
        "board, else 30s]",
    ]


class MergeOptions(TypedDict, total=False):
    top: Annotated[check.Count, "Give the best N guesses [default: 1, but 10 in rank]"]
    all: Annotated[check.Switch, "Give every guess"]
    ties: Annotated[
        check.Text,
        "The order of equally good guesses [default: the one that the journals were searched in]",
    ]


class SweepOptions(TypedDict, total=False):
    secrets: Annotated[
        check.SecretSets,
        "The words to play: answers, common (frequency ranks 501 to 3000), ranks:A-B, "
        "random:N, or a file. The strategy is not told which [default: answers, but "
        "random:1000 on over 2 boards]",
    ]
    opening: Annotated[
        check.Names,
        "Words to play first, in turn, while they are legal and several candidates are left",
    ]
    openers: Annotated[check.Names, "First guesses to compare: each strategy is tried with each"]
    runs: Annotated[
        check.Whole,
        "Repeat with this many seeds, counting up from seed, and show the spread [default: 1]",
    ]
    games: Annotated[check.File, "Write every game to a .csv or .json file"]
    tree: Annotated[
        check.TreeOutput, "Write the strategy's tree to a .json, .csv, .tree, .dot or .html file"
    ]
    report: Annotated[check.File, "Write a page of charts, which works offline"]
    seed: Annotated[
        check.Whole,
        "Decides all that is left to chance [default: 0, but new for each game of play]",
    ]
    nth_letter: Annotated[
        check.Whole, "killer: the letter to sort by, from 1 [default: drawn by the seed]"
    ]
    bands: Annotated[
        check.Whole, "killer: the bands of commonness; with 1, all words are alike [default: 3]"
    ]
    weight: Annotated[check.Real, "blend: the weight of word frequency, from 0 to 1 [default: 0.5]"]
    beam: Annotated[
        check.Count,
        "Try only the K most promising guesses at each position: a strategy, not a proof",
    ]
    time_limit: Annotated[
        check.TimeLimit,
        "Widen the beam until this time is up, as in 50s or 2h [default: none on one Wordle "
        "board, else 30s]",
    ]


class ReviewOptions(TypedDict, total=False):
    answer: Annotated[
        check.Text,
        "The word that was to be found [default: the last guess, unless the guesses ran out]",
    ]


class VerifyOptions(TypedDict, total=False):
    partial: Annotated[check.Switch, "Accept a tree that leaves out some answers"]
    allow_losses: Annotated[
        check.Switch, "Accept games that run past the cap, and count them as lost"
    ]


class GamesOptions(TypedDict, total=False):
    invalid: Annotated[
        check.Text, "Whether a guess that the game would refuse costs a turn [default: free]"
    ]
    report: Annotated[check.File, "Write a page of charts, which works offline"]


class AssistOptions(TypedDict, total=False):
    opening: Annotated[
        check.Names,
        "Words to play first, in turn, while they are legal and several candidates are left",
    ]
    seed: Annotated[
        check.Whole,
        "Decides all that is left to chance [default: 0, but new for each game of play]",
    ]
    nth_letter: Annotated[
        check.Whole, "killer: the letter to sort by, from 1 [default: drawn by the seed]"
    ]
    bands: Annotated[
        check.Whole, "killer: the bands of commonness; with 1, all words are alike [default: 3]"
    ]
    weight: Annotated[check.Real, "blend: the weight of word frequency, from 0 to 1 [default: 0.5]"]


class PlayOptions(TypedDict, total=False):
    secret: Annotated[
        check.Text,
        "The word to find, or one for each board with commas between [default: one of the "
        "commoner answers, drawn by the seed]",
    ]
    versus: Annotated[
        check.Text, "Play head to head against a strategy, such as killer, random or optimal"
    ]
    my_word: Annotated[
        check.Text, "Your own word, by which versus scores its guesses. It has no say in them"
    ]
    bare: Annotated[check.Switch, "Hide all help: no board, alphabet or hints"]
    no_review: Annotated[check.Switch, "Skip the review at the end"]
    seed: Annotated[
        check.Whole,
        "Decides all that is left to chance [default: 0, but new for each game of play]",
    ]
    nth_letter: Annotated[
        check.Whole, "killer: the letter to sort by, from 1 [default: drawn by the seed]"
    ]
    bands: Annotated[
        check.Whole, "killer: the bands of commonness; with 1, all words are alike [default: 3]"
    ]
    weight: Annotated[check.Real, "blend: the weight of word frequency, from 0 to 1 [default: 0.5]"]


@dataclass(frozen=True, kw_only=True)
class RankedGuess:
    """A guess with its score."""

    word: str
    """The guess."""
    score: float
    """The strategy's score for it."""
    candidate: bool
    """Whether it can be the answer."""
    entropy: float | None = None
    """The bits that its reply tells."""
    minimax: float | None = None
    """The size of its largest part."""
    expected_size: float | None = None
    """The candidates that it leaves on average."""
    most_parts: float | None = None
    """The number of its parts."""


@dataclass(frozen=True, kw_only=True)
class PuzzleSummary:
    """The rules, and the sizes of the lists."""

    game: str
    """The game."""
    mode: str
    """The mode."""
    max_guesses: int | None
    """The cap for a whole game, if there is one."""
    answers: int
    """The number of answers."""
    guesses: int
    """The number of legal guesses, the answers among them."""
    weights_fingerprint: str | None = None
    """A hash of the weights, if there are any."""
    boards: int | None = None
    """The number of boards, if there are several."""
    target: str | None = None
    """The word that is to be forced, in Absurdle's challenge mode."""


@dataclass(frozen=True, kw_only=True)
class RankResult:
    """The best guesses by a strategy's score."""

    candidates: int | list[int]
    """The answers that fit the clues. On several boards, a list with a number for each."""
    strategy: str
    """The strategy that scored the guesses."""
    guesses: list[RankedGuess]
    """The guesses, best first. There is at least one."""
    nth_letter: int | None = None
    """The letter that killer sorted by."""
    proven: bool | None = None
    """For `optimal`, whether the ranking is proven."""
    puzzle: PuzzleSummary
    """The puzzle."""
    reason: str | None = None
    """Why it is not proven, if it is not."""
    conditions: list[str] = field(default_factory=list)
    """The ways in which "proven" is about less than the whole puzzle."""
    weight: int | None = None
    """What the candidates weigh together, if the puzzle has weights."""


@dataclass(frozen=True, kw_only=True)
class SolvedGuess:
    """A guess with its total."""

    word: str
    """The guess."""
    total: int | None
    """The guesses from here on, added up over the candidates with their weights."""
    mean: float | None
    """The total over what the candidates weigh."""
    status: str
    """How to read the total."""
    worst: int | None = None
    """The longest game, if that was minimized."""
    losses: int | None = None
    """What the candidates weigh that are not won within the cap."""
    win_rate: float | None = None
    """The share of the weight that is won, from 0 to 1."""
    opening: list[str] | None = None
    """The words that are played whatever the replies, if the row is for an opening."""


@dataclass(frozen=True, kw_only=True)
class FallbackGuess:
    """The first guess of the strategy with the fewest losses that was found."""

    word: str
    """The guess."""
    losses: int
    """What the candidates weigh that the strategy does not win within the cap."""
    win_rate: float
    """The share of the weight that it wins, from 0 to 1."""


@dataclass(frozen=True, kw_only=True)
class ForcedWord:
    """How to make Absurdle's host end with one word."""

    word: str
    """The word."""
    status: str
    """How to read the line's length."""
    line: list[str]
    """The guesses of the shortest line that was found, the word included. There are none if no
    line was."""


@dataclass(frozen=True, kw_only=True)
class SolveResult:
    """The best guesses, and how much of that is proven."""

    candidates: int | list[int]
    """The answers that fit the clues. On several boards, a list with a number for each."""
    proven: bool
    """Whether every row is settled, and no guess that was to be searched is better."""
    lower_bound: int | None
    """No guess that was to be searched does better than this. There is none if no guess can
    win."""
    guesses: list[SolvedGuess]
    """The guesses, best first. There are none if no guess wins every game within the cap."""
    puzzle: PuzzleSummary
    """The puzzle."""
    reason: str | None = None
    """Why it is not proven, if it is not."""
    conditions: list[str] = field(default_factory=list)
    """The ways in which "proven" is about less than the whole puzzle."""
    weight: int | None = None
    """What the candidates weigh together, if the puzzle has weights."""
    fallback: FallbackGuess | None = None
    """Something to play, if no way to win every game was found, and none was ruled out."""
    lost: list[str] = field(default_factory=list)
    """If no strategy wins every game, a few candidates that cannot all be won even by
    themselves."""
    histogram: dict[int, int] | None = None
    """The number of games of each length."""
    weighted_histogram: dict[int, int] | None = None
    """What those games weigh, if the puzzle has weights."""
    rerun: list[str] = field(default_factory=list)
    """The shards that would complete a merge, such as `7/64`."""
    ways: int | None = None
    """On several boards, the ways to give them different secrets, by which a total is divided."""
    line: list[str] | None = None
    """In Absurdle, the guesses of a shortest win. There are none if no win was found."""
    replies: list[str] | None = None
    """The host's reply to each of those."""
    targets: list[ForcedWord] = field(default_factory=list)
    """In Absurdle with `all`, each candidate and how to force it. The shortest lines come
    first."""


@dataclass(frozen=True, kw_only=True)
class SheetRow:
    """One reply. Its figures are those of `solve` after that clue."""

    reply: str
    """The reply."""
    candidates: int
    """The answers that give it."""
    best: str | None
    """The guess to play after it, unless it is the win."""
    total: int | None
    """The total from that guess on, if a sure win was found."""
    mean: float | None
    """The mean from that guess on."""
    status: str
    """How to read the total."""
    words: list[str] | None = None
    """The candidates, if they are few."""


@dataclass(frozen=True, kw_only=True)
class SheetResult:
    """A cheat sheet."""

    word: str
    """The word that is played next."""
    candidates: int
    """The answers that fit the clues."""
    total: int | None
    """The total with that word, unless some reply leaves no sure win."""
    mean: float | None
    """The mean with it."""
    proven: bool
    """Whether every row is proven."""
    replies: list[SheetRow]
    """A row for each reply that the word can get."""
    puzzle: PuzzleSummary
    """The puzzle."""
    reason: str | None = None
    """Why it is not proven, if it is not."""
    conditions: list[str] = field(default_factory=list)
    """The ways in which "proven" is about less than the whole puzzle."""
    weight: int | None = None
    """What the candidates weigh together, if the puzzle has weights."""


@dataclass(frozen=True, kw_only=True)
class Run:
    """The games under one seed."""

    seed: int
    """The seed."""
    nth_letter: int | None = None
    """The letter that killer sorted by."""
    games: int
    """The number of games."""
    wins: int
    """Those that ended within the cap."""
    total: int
    """The guesses of all games, each times its weight."""
    mean: float
    """The guesses in a game, on average."""
    worst: int
    """The guesses of the longest game."""
    histogram: dict[int, int]
    """The number of games of each length."""
    weighted_histogram: dict[int, int] | None = None
    """What those games weigh, if the puzzle has weights."""
    weight: int | None = None
    """What the games weigh together, if the puzzle has weights."""
    win_rate: float
    """The share of the weight that is won, from 0 to 1."""


@dataclass(frozen=True, kw_only=True)
class Trial:
    """One strategy on one set of secrets."""

    strategy: str
    """The strategy."""
    secrets: str
    """The set of secrets."""
    games: int
    """The number of games."""
    wins: int
    """Those that ended within the cap."""
    total: int
    """The guesses of all games, each times its weight."""
    mean: float
    """The guesses in a game, on average."""
    worst: int
    """The guesses of the longest game."""
    histogram: dict[int, int]
    """The number of games of each length."""
    weighted_histogram: dict[int, int] | None = None
    """What those games weigh, if the puzzle has weights."""
    weight: int | None = None
    """What the games weigh together, if the puzzle has weights."""
    win_rate: float
    """The share of the weight that is won, from 0 to 1."""
    proven: bool | None = None
    """For `optimal`, whether its play is proven best."""
    nth_letter: int | None = None
    """The letter that killer sorted by, if there is one run."""
    win_rate_sd: float | None = None
    """The standard deviation of the win rate between the runs."""
    mean_sd: float | None = None
    """That of the mean."""
    runs: list[Run] = field(default_factory=list)
    """The figures of each run."""
    reason: str | None = None
    """Why it is not proven, if it is not."""
    conditions: list[str] = field(default_factory=list)
    """The ways in which "proven" is about less than the whole puzzle."""
    opener: str | None = None
    """The first guess, if several are compared."""
    board_mean: float | None = None
    """On several boards, the mean turn on which a board is won."""
    standard_error: float | None = None
    """The standard error of the mean, if the games on several boards are a sample."""


@dataclass(frozen=True, kw_only=True)
class SweepResult:
    """How each strategy did."""

    results: list[Trial]
    """One for each strategy, opener and set of secrets."""
    opening: list[str]
    """The words that were played first."""
    seed: int
    """The first seed."""
    puzzle: PuzzleSummary
    """The puzzle."""
    unfinished: list[str] = field(default_factory=list)
    """The strategies that an interrupt left without results."""
    weight: int | None = None
    """What all the answers weigh together, if the puzzle has weights."""


@dataclass(frozen=True, kw_only=True)
class Game:
    """One game."""

    secret: str
    """The word that was to be found."""
    count: int
    """The number of guesses."""
    guesses: list[str]
    """The guesses."""
    strategy: str
    """The strategy that played."""
    secrets: str
    """The set that the secret is from."""
    seed: int
    """The seed."""
    opener: str | None = None
    """The first guess that the strategy was given, if several are compared."""


@dataclass(frozen=True, kw_only=True)
class Turn:
    """The skill and the luck of one guess."""

    word: str
    """The guess."""
    reply: str
    """Its reply."""
    candidates: int
    """The answers that fit before it."""
    best: str | None
    """The guess with the lowest mean."""
    loss: float | None
    """The guesses that it costs on average against the best."""
    luck: float | None
    """The guesses that its reply saved against the average reply."""
    risk: float
    """How much it lowered the best chance of winning within the cap, from 0 to 1."""
    safest: str | None
    """If it has a risk, the guess with the best chance. That is one that keeps a sure win, if
    any does."""
    verdict: str
    """Sentences on the guess, and on its reply."""
    exact: bool
    """Whether these figures are proven."""
    left: int
    """The answers that fit after it."""
    words_left: list[str] | None
    """Those answers, if there are up to ten."""
    skill_score: int | None
    """From 0, for a wasted turn, to 99, for a best guess."""
    luck_score: int | None
    """From 0, through 50 for an average reply, to 99."""
    cap_lifted: bool
    """Whether it was judged as if there were no cap."""
    invalid: str | None = None
    """Why the game would refuse the guess, if it would. It then has no reply."""


@dataclass(frozen=True, kw_only=True)
class ReviewResult:
    """A game, judged."""

    turns: list[Turn]
    """The turns, in order."""
    solved: bool
    """Whether the word was found within the cap."""
    outcome: str
    """How the game ended, if it has."""
    guesses: int
    """The guesses that were made. That is one more than the turns if a share grid shows a win
    whose word was not given."""
    optimal_mean: float | None
    """The mean length of a perfectly played game."""
    loss: float | None
    """The sum of the turns' losses."""
    luck: float | None
    """The sum of their luck."""
    exact: bool
    """Whether every turn is proven."""
    puzzle: PuzzleSummary
    """The puzzle that it was judged in."""
    weight: int | None = None
    """What all the answers weigh together, if the puzzle has weights."""
    cap_lifted: bool
    """Whether some turn was judged as if there were no cap."""
    risky_turn: int | None
    """The first turn, from 1, that is proven to have given up a sure win."""
    skill_score: int | None
    """The mean of the turns' skill scores, rounded down."""
    luck_score: int | None
    """The same for luck."""
    perfect_game: list[str] | None
    """The guesses of perfect play against the same answer, if that is known."""
    share: str
    """A grid to share, with the words left after each row."""
    summary: list[str]
    """Sentences on the game as a whole, and on what the marks mean."""
    list: str
    """The answers that it was judged against: `answers`, or the name of a wider list."""


@dataclass(frozen=True, kw_only=True)
class TurnSummary:
    """The guesses that were made on one turn, in all the games. Invalid ones that were free do
    not count."""

    turn: int
    """The turn, from 1."""
    games: int
    """The games that reached it."""
    loss: float | None
    """The mean loss."""
    luck: float | None
    """The mean luck."""
    skill_score: float | None
    """The mean of the scores for skill, from 0 to 99."""


@dataclass(frozen=True, kw_only=True)
class OpenerSummary:
    """A first guess."""

    word: str
    """The guess."""
    games: int
    """The games that began with it."""
    loss: float | None
    """The guesses that it costs against the best opener."""


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A guess that cost much."""

    line: int
    """The line of its game."""
    turn: int
    """Its place among that game's `turns`, from 1."""
    word: str
    """The guess."""
    candidates: int
    """The answers that fit before it."""
    better: str | None
    """The safest guess if this one took a risk, and otherwise the best."""
    loss: float
    """The guesses that it cost on average."""
    risk: float
    """How much it lowered the chance of winning, from 0 to 1."""


@dataclass(frozen=True, kw_only=True)
class GamesSummary:
    """What some games add up to."""

    games: int
    """The games that were reviewed."""
    wins: int
    """Those that were won within the cap."""
    unfinished: int
    """Those that ended with guesses in hand, and no win."""
    win_rate: float
    """The share of all the games that were won, from 0 to 1."""
    mean: float | None
    """The guesses in a game that was won, on average."""
    histogram: dict[int, int]
    """The number of those games of each length."""
    optimal_mean: float | None
    """The mean length of a perfectly played game."""
    loss: float | None
    """The guesses that a game's choices cost, on average."""
    luck: float | None
    """The guesses that a game's luck saved, on average."""
    opener_loss: float | None
    """The part of the loss that is the opener's."""
    invalid: int
    """The guesses that the game would refuse."""
    exact: bool
    """Whether every turn is proven."""
    turns: list[TurnSummary]
    """The figures of each turn."""
    openers: list[OpenerSummary]
    """The commonest openers."""
    mistakes: list[Mistake]
    """The guesses that cost the most."""


@dataclass(frozen=True, kw_only=True)
class Unread:
    """A record that could not be read."""

    line: int
    """The line on which it starts, from 1."""
    reason: str
    """What is wrong with it."""


@dataclass(frozen=True, kw_only=True)
class GamesResult:
    """The result of `review --games`, but for the games themselves."""

    summary: GamesSummary
    """What the games add up to."""
    unread: list[Unread]
    """The records that could not be read."""
    puzzle: PuzzleSummary
    """The puzzle that every game was judged in."""


@dataclass(frozen=True, kw_only=True)
class ReviewedGame:
    """One game of a log, judged."""

    line: int
    """The line on which its record starts, from 1."""
    record: dict[str, object]
    """The record's other fields."""
    turns: list[Turn]
    """The turns, in order."""
    solved: bool
    """Whether the word was found within the cap."""
    outcome: str
    """How the game ended, if it has."""
    guesses: int
    """The guesses that were made. That is one more than the turns if a share grid shows a win
    whose word was not given."""
    optimal_mean: float | None
    """The mean length of a perfectly played game."""
    loss: float | None
    """The sum of the turns' losses."""
    luck: float | None
    """The sum of their luck."""
    exact: bool
    """Whether every turn is proven."""
    puzzle: PuzzleSummary
    """The puzzle that it was judged in."""
    weight: int | None = None
    """What all the answers weigh together, if the puzzle has weights."""
    cap_lifted: bool
    """Whether some turn was judged as if there were no cap."""
    risky_turn: int | None
    """The first turn, from 1, that is proven to have given up a sure win."""
    skill_score: int | None
    """The mean of the turns' skill scores, rounded down."""
    luck_score: int | None
    """The same for luck."""
    perfect_game: list[str] | None
    """The guesses of perfect play against the same answer, if that is known."""
    share: str
    """A grid to share, with the words left after each row."""
    summary: list[str]
    """Sentences on the game as a whole, and on what the marks mean."""
    list: str
    """The answers that it was judged against: `answers`, or the name of a wider list."""


@dataclass(frozen=True, kw_only=True)
class VerifyResult:
    """What a tree costs, counted from its root."""

    games: int
    """The answers that it has a game for."""
    total: int
    """The guesses of all games, each times its weight."""
    worst: int
    """The guesses of the longest game."""
    mean: float
    """The guesses in a game, on average."""
    histogram: dict[int, int]
    """The number of games of each length."""
    weighted_histogram: dict[int, int] | None = None
    """What those games weigh, if the puzzle has weights."""
    first_guess: str
    """The guess at the root."""
    candidates: int
    """The answers that fit at the root."""
    puzzle: PuzzleSummary
    """The puzzle that it was held to."""
    weight: int | None = None
    """What the games weigh together, if the puzzle has weights."""
    wins: int
    """The games that end within the cap."""
    win_rate: float
    """Their share of the weight, from 0 to 1."""
    won_within: int | None
    """The cap by which the games are won or lost."""
