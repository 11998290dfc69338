//! `solve`, `assist` and `play` in Absurdle.

use super::hooks::{Hooks, Update};
use super::host::{self, Host};
use super::options::refuse_together;
use super::play::PlayRequest;
use super::prompt::{Speech, Talk};
use super::report::Column::{Number, Text};
use super::report::{Candidates, Figure, Table};
use super::setup::{Setup, position};
use super::solve::{ForcedWord, SolveRequest, SolveResult, SolvedGuess};
use super::solve_result::OwnWording;
use crate::absurdle::{self, Advice, Shortest, Solution};
use crate::search::{Objective, Reason, Status};
use crate::session::{BoardRow, Guesser};
use crate::sweep::{TimeLimit, why};
use crate::wording::counted;
use crate::{Clue, Position, Result, WordId, sort};

pub(super) fn solve(
    setup: &Setup,
    request: &SolveRequest,
    hooks: &dyn Hooks,
) -> Result<SolveResult> {
    let others = [
        ("guess", !request.guess.is_empty()),
        ("top", request.rows.top.is_some()),
        ("beam", request.effort.beam.is_some()),
        ("minimize=losses", request.minimize == Objective::Losses),
    ];
    request.refuse_for_variant("game=absurdle", &others)?;
    let (puzzle, target) = (setup.puzzle(), setup.target()?);
    refuse_together(("all", request.rows.all), &[("target", target.is_some())])?;
    let start = position(puzzle, &request.game, hooks)?;
    let time_limit = request.effort.time_limit().or(TimeLimit::HALF_A_MINUTE);
    hooks.update(Update::Began { task: "searching", time_limit });
    let search = target.into_iter().fold(Shortest::new(&start), Shortest::target);
    let search = time_limit.into_iter().fold(search, Shortest::time_limit);
    if request.rows.all {
        return Ok(result_for_each_target(setup, &start, search.run_for_each_target()?, hooks));
    }
    let Solution { line, proven } = search.run()?;
    let line = line.unwrap_or_default();

    let mut table = Table::new([Number("turn"), Text("word"), Text("reply"), Number("left")]);
    let mut position = start.clone();
    for &clue in &line {
        position = position.after(clue)?;
        let left = if position.is_won() { 0 } else { position.candidate_count() };
        let (turn, word) =
            (position.clues().len().to_string(), puzzle.spell(clue.guess).to_owned());
        table.push([turn, word, clue.reply.spell(), left.to_string()]);
    }
    let reason = (!proven).then(|| why_stopped(hooks));
    let goal = if target.is_some() { "forces the target" } else { "wins" };
    let within = |cap| format!(" within {}", counted(cap as usize, "guess"));
    let conclusion = match (reason, line.len()) {
        (Some(reason), _) => format!("Not proven: {}.", why(reason)),
        (None, 0) => format!(
            "No line {goal}{}: proven.",
            puzzle.max_guesses().map(within).unwrap_or_default()
        ),
        (None, guesses) => {
            format!("Shortest, proven: no line {goal} in under {}.", counted(guesses, "guess"))
        }
    };
    let first = line.first().map(|clue| SolvedGuess {
        word: puzzle.spell(clue.guess).to_owned(),
        total: Some(line.len() as u64),
        mean: Some(Figure(line.len() as f64)),
        status: if proven { Status::Exact } else { Status::AtMost },
        worst: None,
        losses: None,
        opening: None,
    });
    let wording = OwnWording { table, conclusion, is_no: proven && line.is_empty() };
    let left = Candidates::OfOneBoard(start.candidate_count());
    let mut result =
        SolveResult::of_variant(setup, left, first.into_iter().collect(), reason, wording);
    result.line = Some(line.iter().map(|clue| puzzle.spell(clue.guess).to_owned()).collect());
    result.replies = Some(line.iter().map(|clue| clue.reply.spell()).collect());
    Ok(result)
}

fn why_stopped(hooks: &dyn Hooks) -> Reason {
    if hooks.is_interrupted() { Reason::Interrupted } else { Reason::TimeLimit }
}

fn result_for_each_target(
    setup: &Setup,
    start: &Position,
    solutions: Vec<(WordId, Solution)>,
    hooks: &dyn Hooks,
) -> SolveResult {
    let spell = |word| start.puzzle().spell(word).to_owned();
    let reason = solutions.iter().any(|(_, own)| !own.proven).then(|| why_stopped(hooks));
    let forced = |(word, Solution { line, proven })| ForcedWord {
        word: spell(word),
        status: match (proven, line.is_some()) {
            (true, true) => Status::Exact,
            (true, false) => Status::Impossible,
            (false, true) => Status::AtMost,
            (false, false) => Status::Unknown,
        },
        line: line.into_iter().flatten().map(|clue| spell(clue.guess)).collect(),
    };
    let mut targets: Vec<_> = solutions.into_iter().map(forced).collect();
    sort::by_key(&mut targets, |target| (target.line.is_empty(), target.line.len()));

    let mut table = Table::new([Text("target"), Number("guesses"), Text("status"), Text("line")]);
    for ForcedWord { word, status, line } in &targets {
        let guesses = if line.is_empty() { String::new() } else { line.len().to_string() };
        table.push([word.clone(), guesses, status.to_string(), line.join(" ")]);
    }
    let tally = |alike: &[ForcedWord]| match alike[0].line.len() {
        0 => format!("no line for {}", alike.len()),
        guesses => format!("{} for {}", counted(guesses, "guess"), alike.len()),
    };
    let tallies: Vec<_> =
        targets.chunk_by(|a, b| a.line.len() == b.line.len()).map(tally).collect();
    let conclusion = match reason {
        Some(reason) => format!("Not proven: {}.", why(reason)),
        None => format!("Shortest, proven: {}.", tallies.join(", ")),
    };
    let is_no = reason.is_none() && targets[0].line.is_empty();
    let left = Candidates::OfOneBoard(start.candidate_count());
    let wording = OwnWording { table, conclusion, is_no };
    let mut result = SolveResult::of_variant(setup, left, Vec::new(), reason, wording);
    result.line = Some(targets[0].line.clone());
    result.targets = targets;
    result
}

/// Says what to play, and gives the first word of it.
fn advise(position: &Position, target: Option<WordId>, talk: &mut Talk) -> Result<WordId> {
    talk.hooks.begin("thinking");
    let Advice { guess, solution, apology } =
        Advice::new(&talk.hooks.watch(position.clone()), target)?;
    apology.into_iter().for_each(|apology| talk.say(apology));
    let (puzzle, turn) = (position.puzzle(), position.clues().len() + 1);
    let word = puzzle.spell(guess);
    if let Some(line) = solution.line {
        let how = if solution.proven { "proven shortest" } else { "the shortest found" };
        talk.say(format!("Guess {turn}: {word} (wins in {}, {how})", counted(line.len(), "guess")));
        talk.say(format!("The line: {}", puzzle.spell_clues(&line).join(" ")));
    } else {
        talk.say(format!(
            "Guess {turn}: {word} (it leaves the fewest; no win within the cap was found)"
        ));
    }
    Ok(guess)
}

/// Makes the assistant's next guess. It goes by the replies that were typed, whatever the host should
/// have said.
pub(super) fn suggest(setup: &Setup, guesser: &mut Guesser, talk: &mut Talk) -> Result<()> {
    let position = guesser.position().expect("a guess is due only if some word fits").clone();
    talk.say("");
    if let Some((&last, earlier)) = position.clues().split_last()
        && let Ok(before) = position.puzzle().position(earlier)
        && absurdle::clue(&before, last.guess) != last
    {
        talk.say("This host does not answer as I expected, so the line may change again.");
    }
    talk.say_what_is_left(&position);
    guesser.ask_about(advise(&position, setup.target()?, talk)?)
}

pub(super) fn play(setup: &Setup, request: &PlayRequest, talk: Talk) -> Result<()> {
    refuse_together(("game=absurdle", true), &[("secret", request.secret.is_some())])?;
    let mut host = Dodger { position: setup.puzzle().start(), target: setup.target()? };
    host::play(setup, request, &mut host, talk)
}

struct Dodger<'p> {
    position: Position<'p>,
    target: Option<WordId>,
}

impl Dodger<'_> {
    fn lost_target(&self) -> Option<WordId> {
        self.target.filter(|&word| !self.position.is_candidate(word))
    }
}

impl Host for Dodger<'_> {
    fn greeting(&self) -> String {
        let puzzle = self.position.puzzle();
        let goal = self.target.map_or("Corner me.".to_owned(), |word| {
            format!("Corner me with {}. If I rule it out, you lose.", puzzle.spell(word))
        });
        let length = puzzle.word_length();
        format!("I have no secret: I keep as many words of {length} letters as I can. {goal}")
    }

    fn guesses(&self) -> Vec<WordId> {
        self.position.clues().iter().map(|clue| clue.guess).collect()
    }

    fn guess(&mut self, guess: WordId, shows_all: bool, talk: &mut Talk) -> Result<()> {
        let first = if shows_all { 0 } else { self.position.clues().len() };
        self.position = self.position.after(absurdle::clue(&self.position, guess))?;
        let row = |&clue: &Clue| Speech::Row(BoardRow::of(self.position.puzzle(), clue));
        self.position.clues()[first..].iter().for_each(|clue| talk.prompt.show(row(clue)));
        Ok(())
    }

    fn has_ended(&self) -> Option<bool> {
        let is_won = self.position.is_won();
        (is_won || self.lost_target().is_some() || self.position.guesses_left() == Some(0))
            .then_some(is_won)
    }

    fn hint(&self, talk: &mut Talk) -> Result<()> {
        advise(&self.position, self.target, talk).map(drop)
    }

    fn list_candidates(&self, talk: &mut Talk) {
        talk.list(self.position.puzzle(), self.position.candidates());
    }

    fn reveal(&self) -> String {
        let (puzzle, left) =
            (self.position.puzzle(), counted(self.position.candidate_count(), "word"));
        let example = self.position.candidates().min_by_key(|&word| puzzle.tie_rank(word));
        match self.lost_target() {
            Some(word) => format!("That rules out {}.", puzzle.spell(word)),
            None => format!(
                "I still had {left}, such as {}.",
                example.map_or("", |word| puzzle.spell(word))
            ),
        }
    }
}
