//! `verify`: what a decision tree costs, found by replaying every answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::hooks::Hooks;
use super::options::{Cap, ClueOptions, PuzzleOptions};
use super::report::Column::{Number, Text};
use super::report::{Figure, Histogram, Report, Section, Table};
use super::setup::{Setup, position};
use crate::input::variable;
use crate::puzzle::PuzzleSummary;
use crate::sweep::Statistics;
use crate::tree::{DecisionTree, RecordedPuzzle, TreeFile, TreeFormat};
use crate::wording::{counted, percentage};
use crate::{Error, ErrorKind, Game, Lists, Message, Position, Puzzle, Remark, Result, Weights};

/// What `verify` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct VerifyRequest {
    /// A tree: jottle's JSON, nested JSON, a leaderboard's lines of guesses, or Selby's text
    pub tree: PathBuf,

    /// The tree's text, if it is in memory. `tree` is then only its name.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub text: Option<String>,

    /// The game before the tree's root, in place of the one that it records.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: ClueOptions,

    /// Accept a tree that leaves out some answers
    #[cfg_attr(feature = "cli", arg(long))]
    pub partial: bool,

    /// Accept games that run past the cap, and count them as lost
    #[cfg_attr(feature = "cli", arg(long))]
    pub allow_losses: bool,
}

/// What a tree costs, counted from its root.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct VerifyResult {
    /// The answers that it has a game for.
    pub games: usize,
    /// The guesses of all games, each times its weight.
    pub total: u64,
    /// The guesses of the longest game.
    pub worst: u32,
    /// The guesses in a game, on average.
    pub mean: Figure<4>,
    /// The games of each length.
    #[serde(flatten)]
    pub histogram: Histogram,
    /// The guess at the root.
    pub first_guess: String,
    /// The answers that fit at the root.
    pub candidates: usize,
    /// The puzzle that it was held to.
    pub puzzle: PuzzleSummary,
    /// What the games weigh together, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    /// The games that end within the cap.
    pub wins: usize,
    /// Their share of the weight, from 0 to 1.
    pub win_rate: Figure<6>,
    /// The cap by which the games are won or lost.
    pub won_within: Option<u32>,
    #[serde(skip)]
    clues: Vec<String>,
}

/// Checks the tree on the puzzle of `setup`.
///
/// # Errors
/// As for [`TreeFile::open`] and [`TreeFile::verify`].
pub fn run(setup: &Setup, request: &VerifyRequest, hooks: &dyn Hooks) -> Result<VerifyResult> {
    check(setup, &request.open(&setup.options)?, &request.game, hooks)
        .map_err(|error| setup.options.lists.suggest_migration(error))
}

/// Checks the tree on the puzzle that it records, but for what `options` choose otherwise.
/// `complete` may add to the request's clues, once the puzzle is known.
///
/// # Errors
/// As for [`run`], and if the tree's lists are not built in and none are given.
pub fn run_as_recorded(
    mut options: PuzzleOptions,
    request: &VerifyRequest,
    hooks: Arc<dyn Hooks>,
    complete: &dyn Fn(&mut ClueOptions, &Puzzle) -> Result<()>,
) -> Result<VerifyResult> {
    let file = request.open(&options)?;
    let lists = &mut options.lists;
    if let Some(record) = file.recorded()
        && lists.fold.is_empty()
        && lists.tiles.is_empty()
    {
        (lists.fold, lists.tiles) = (record.identity.fold.clone(), record.identity.tiles.clone());
    }
    let attempt = |options: PuzzleOptions| {
        let setup = match file.recorded() {
            Some(record) => recorded_setup(record, options, Arc::clone(&hooks))
                .map_err(|error| error.within(request.tree.display()))?,
            None => Setup::new(options, Arc::clone(&hooks))?,
        };
        let mut game = request.game.clone();
        complete(&mut game, setup.puzzle())?;
        check(&setup, &file, &game, &*hooks)
    };
    attempt(options.clone()).or_else(|error| {
        // The tree may be of release 0.1, which read some lists differently. Without fingerprints to
        // show which words were meant, only its letters can be told from the tree itself.
        let lists = options.lists.clone().migrated();
        let Some(changes) = lists.changes_from(&options.lists) else { return Err(error) };
        if file.recorded().is_none() && lists.fold == options.lists.fold {
            return Err(options.lists.suggest_migration(error));
        }
        let note = format!("the lists are read again with {changes}, as the tree may need");
        hooks.remark(Remark::Note(Message::naming_options(&note)));
        // If the tree records these very lists, a wrong game is its true flaw.
        let is_flaw = |own: &Error| own.kind() == ErrorKind::WrongTree && file.recorded().is_some();
        let again = attempt(PuzzleOptions { lists, ..options });
        again.map_err(|own| if is_flaw(&own) { own } else { error })
    })
}

/// One of `puzzle`'s trees, which is given in jottle's `json`, in another format.
///
/// # Errors
/// As for [`run`].
pub fn convert(puzzle: &Puzzle, json: String, format: TreeFormat) -> Result<String> {
    let file = TreeFile::parse(Path::new("the tree"), json)?.allow_losses();
    Ok(file.verify(&recorded_position(puzzle, &file))?.render(puzzle, format))
}

impl VerifyRequest {
    fn open(&self, options: &PuzzleOptions) -> Result<TreeFile> {
        let file = match &self.text {
            Some(text) => TreeFile::parse(&self.tree, text.clone())?,
            None => TreeFile::open_encoded(&self.tree, options.lists.encoding.as_deref())?,
        };
        let file = if self.partial { file.allow_partial() } else { file };
        Ok(if self.allow_losses { file.allow_losses() } else { file })
    }
}

/// Replays the tree on the puzzle of `setup` or, failing that, on the one that the same options
/// once gave.
fn check(
    setup: &Setup,
    file: &TreeFile,
    game: &ClueOptions,
    hooks: &dyn Hooks,
) -> Result<VerifyResult> {
    setup.check_one_secret("verify")?;
    let root = root(setup.puzzle(), file, game, hooks);
    let result = match root.clone().and_then(|root| replay(file, &root)) {
        Ok(result) => result,
        Err(error) => match check_on_former_defaults(setup, file, game, hooks)? {
            Some(result) => result,
            None => return Err(file.name_fitting_lists(error, &root?)),
        },
    };
    let VerifyResult { games, candidates, .. } = result;
    if games < candidates {
        let warning = format!("the tree covers only {games} of {candidates} answers");
        hooks.remark(Remark::Warning(Message::new(warning)));
    }
    Ok(result)
}

/// The position that the tree starts from.
fn root<'p>(
    puzzle: &'p Puzzle,
    file: &TreeFile,
    game: &ClueOptions,
    hooks: &'p dyn Hooks,
) -> Result<Position<'p>> {
    let has_clues =
        !game.clues.is_empty() || game.pasted.as_ref().is_some_and(|text| !text.is_empty());
    if has_clues { position(puzzle, game, hooks) } else { Ok(recorded_position(puzzle, file)) }
}

fn replay(file: &TreeFile, root: &Position) -> Result<VerifyResult> {
    Ok(VerifyResult::new(root, &file.verify(root)?, file.recorded()))
}

/// The result for a tree that was stored when the default answers were those of `nyt`, or when an
/// answer with no weight got 1. A note says which. `None` if it is no such tree.
fn check_on_former_defaults(
    setup: &Setup,
    file: &TreeFile,
    game: &ClueOptions,
    hooks: &dyn Hooks,
) -> Result<Option<VerifyResult>> {
    let mut attempts = vec![(setup.builder.clone(), Vec::new())];
    if has_default_answers(setup)? {
        let (former, usual) = (Lists::Nyt, Lists::NytExtended);
        let note = Message::new(format!(
            "the tree is held to the lists {former}, as it does not solve the default, {usual}"
        ));
        let note = note.with_remedy(&format!("--lists={usual} says why"));
        attempts.push((setup.builder.clone().with_answers(former.answers())?, vec![note]));
    }
    let weights = file.recorded().and_then(|record| record.identity.weights_fingerprint.as_deref());
    for (builder, mut notes) in attempts {
        let Ok(mut puzzle) = builder.clone().build() else { continue };
        let if_weighed = puzzle.weights_fingerprint_on(&puzzle, true);
        if weights.is_some()
            && weights != puzzle.weights_fingerprint()
            && weights == if_weighed.as_deref()
        {
            puzzle = builder.weigh_missing(true).build()?;
            notes.push(Message::new("an answer with no weight has 1 here, as the tree records"));
        }
        if notes.is_empty() {
            continue;
        }
        match root(&puzzle, file, game, &()).and_then(|root| replay(file, &root)) {
            Ok(result) => {
                notes.into_iter().for_each(|note| hooks.remark(Remark::Note(note)));
                return Ok(Some(result));
            }
            // The tree records this very puzzle, so this is its true flaw.
            Err(error) if error.kind() == ErrorKind::WrongTree && file.recorded().is_some() => {
                return Err(error);
            }
            Err(_) => {}
        }
    }
    Ok(None)
}

/// Whether the answers are Wordle's default, which nobody has asked for by name.
fn has_default_answers(setup: &Setup) -> Result<bool> {
    let lists = &setup.options.lists;
    Ok(setup.puzzle().game() == Game::Wordle
        && lists.lists.is_none()
        && lists.answers.is_none()
        && variable::<Lists>("JOTTLE_LISTS")?.is_none()
        && lists.usual(setup.puzzle().game())? == Lists::NytExtended)
}

/// The puzzle that a tree records. The user may hold the tree to other rules, or give its lists.
fn recorded_setup(
    record: &RecordedPuzzle,
    mut options: PuzzleOptions,
    hooks: Arc<dyn Hooks>,
) -> Result<Setup> {
    options.game.get_or_insert(record.game);
    options.mode.get_or_insert(record.mode);
    options.max_guesses.get_or_insert(Cap(record.max_guesses));
    let lists = &options.lists;
    let notify = &|remark| hooks.remark(remark);
    if record.game == Game::Custom && options.replies.is_none() {
        let error = Error::bad_input("the tree is for a rule of your own");
        return Err(error.with_remedy("give the --replies and the lists that it was made with"));
    }
    let mut builder = if lists.chooses_words() {
        lists.builder(record.game, notify)?
    } else {
        let (answers, guesses) = record.builtin_lists().ok_or_else(|| {
            Error::bad_input("the tree's word lists are not built in")
                .with_remedy("give the --answers and --guesses that it was made with")
        })?;
        lists.with_numbers(Puzzle::builder(answers).guesses(guesses), notify)?
    };
    // Of all weights, only the built-in ones can be known by their fingerprint.
    let recorded = record.identity.weights_fingerprint.as_deref();
    if recorded.is_some() && lists.weights.is_none() {
        let common = builder.clone().weights(Weights::Common);
        if common.clone().build()?.weights_fingerprint() == recorded {
            builder = common;
        }
    }
    Setup::on_lists(builder, options, None, hooks)
}

/// The position after the clues that a tree records. Clues that make no sense are a sign of other
/// lists, which checking the tree reports better, so they give the start.
fn recorded_position<'p>(puzzle: &'p Puzzle, file: &TreeFile) -> Position<'p> {
    let texts = file.recorded().map_or(&[][..], |record| &record.clues);
    let clues: Result<Vec<_>> = texts.iter().map(|text| puzzle.parse_clues(text)).collect();
    clues.and_then(|clues| puzzle.position(&clues.concat())).unwrap_or_else(|_| puzzle.start())
}

impl VerifyResult {
    /// The figures of `tree`, which starts from `position`. If that has no cap, games are won or
    /// lost by the cap that the tree says it missed.
    fn new(position: &Position, tree: &DecisionTree, record: Option<&RecordedPuzzle>) -> Self {
        let puzzle = position.puzzle();
        let won_within = puzzle.max_guesses().or(record.and_then(|record| record.missed_cap));
        let left = won_within.map(|cap| cap.saturating_sub(position.clues().len() as u32));
        let statistics = Statistics::of(puzzle, tree.games(), left);
        Self {
            games: statistics.games(),
            total: statistics.total(),
            worst: tree.worst(),
            mean: Figure(statistics.mean()),
            histogram: Histogram::new(puzzle, &statistics),
            first_guess: puzzle.spell(tree.first_guess()).to_owned(),
            candidates: position.candidate_count(),
            puzzle: puzzle.into(),
            weight: puzzle.has_weights().then(|| statistics.weight()),
            wins: statistics.wins(),
            win_rate: Figure(statistics.win_rate()),
            won_within,
            clues: puzzle.spell_clues(tree.clues()),
        }
    }

    /// A sentence on the games that are lost, if any are.
    fn losses(&self) -> Option<Message> {
        let Self { wins, games, .. } = self;
        let cap = counted(self.won_within.filter(|_| wins < games)? as usize, "guess");
        let share = percentage(self.win_rate.0);
        let of_what = if self.weight.is_some() { " of the weight" } else { "" };
        Some(Message::new(format!(
            "It wins {wins} of {games} games within {cap}: {share}{of_what}."
        )))
    }
}

impl Report for VerifyResult {
    fn table(&self) -> Table {
        let numbers = ["games", "total", "mean", "worst"].map(Number);
        let mut table = Table::new([Text("guess")].into_iter().chain(numbers));
        table.push([
            self.first_guess.clone(),
            self.games.to_string(),
            self.total.to_string(),
            self.mean.to_string(),
            self.worst.to_string(),
        ]);
        table
    }

    fn sections(&self) -> Vec<Section> {
        let mut sections = vec![Section::Heading(self.puzzle.to_string())];
        if !self.clues.is_empty() {
            sections.push(Section::Heading(format!("after {}", self.clues.join(" "))));
        }
        sections.push(Section::Table(self.table()));
        sections.extend(self.losses().map(Section::Line));
        sections.extend([Section::Gap, Section::Table(self.histogram.table())]);
        sections
    }
}
