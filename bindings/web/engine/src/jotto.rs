//! Jotto, with a person's side, the program's, or both.

use jottle::session::{BoardRow, Ending, Fit, Guesser, Mark, Play, Player, Puzzles, Role, Stage};
use jottle::sweep::Tuning;
use jottle::{Error, ErrorKind, Puzzle, Result};
use serde::{Deserialize, Serialize};

use crate::help::{Board, Faces};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct JottoGame {
    /// It draws the program's word, and all else that is left to chance. It is text, since
    /// JavaScript's numbers have too few bits.
    seed: String,
    /// Whether the person guesses.
    plays: bool,
    /// The strategy that guesses the person's word, if one does.
    opponent: Option<String>,
    /// Each is a verb, and what it acts on. See [`Replay::make`].
    moves: Vec<String>,
}

/// All that there is to see.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct JottoTable {
    stage: JottoStage,
    player: Option<JottoPlayer>,
    opponent: Option<JottoOpponent>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct JottoPlayer {
    rows: Vec<BoardRow>,
    /// Each letter, with its mark.
    paper: Vec<(String, Mark)>,
    /// Once the game is over.
    secret: Option<String>,
    can_reveal: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct JottoOpponent {
    board: Board,
    /// The guess that awaits its score.
    asked: Option<Faces>,
    scores_itself: bool,
}

/// Whose turn it is, or how the game ended for the person.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum JottoStage {
    Yours,
    Theirs,
    Won,
    Drawn,
    Lost,
    Resigned,
}

enum Sides<'p> {
    /// The person guesses, and the program may too.
    Play(Box<Play<'p>>),
    /// Only the program does.
    Guesser(Box<Guesser<'p>>),
}

struct Replay<'p> {
    puzzle: &'p Puzzle,
    sides: Sides<'p>,
    /// Whether this turn has had its letter.
    has_revealed: bool,
}

pub fn table(puzzles: &Puzzles, game: &JottoGame) -> Result<JottoTable> {
    Ok(Replay::of(puzzles, game)?.table())
}

/// The word that the program guesses next.
pub fn guess(puzzles: &Puzzles, game: &JottoGame) -> Result<String> {
    let advice = Replay::of(puzzles, game)?.guesser()?.suggest(&mut |_| {})?;
    Ok(puzzles.given().spell(advice.best().guess).to_owned())
}

impl<'p> Replay<'p> {
    fn of(puzzles: &'p Puzzles, game: &JottoGame) -> Result<Self> {
        let puzzle = puzzles.given();
        let no_seed = |_| bad_input(format!("the seed {:?} is not a whole number", game.seed));
        let seed = game.seed.parse().map_err(no_seed)?;
        let tuning = Tuning { seed, ..Tuning::default() };
        // An assistant can be told which word it guessed, which spares making each search again.
        let guesser =
            |name: &String| Guesser::new(puzzles, Role::Assistant, name.parse()?, &tuning);
        let sides = match game.opponent.as_ref().map(guesser).transpose()? {
            Some(guesser) if !game.plays => Sides::Guesser(Box::new(guesser)),
            opponent => {
                let player = Player::with_drawn_secret(puzzles, seed);
                Sides::Play(Box::new(Play::new(player, opponent)))
            }
        };
        let mut replay = Self { puzzle, sides, has_revealed: false };
        game.moves.iter().try_for_each(|text| replay.make(text))?;
        Ok(replay)
    }

    fn make(&mut self, text: &str) -> Result<()> {
        let puzzle = self.puzzle;
        let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
        match verb {
            // The person's side.
            "guess" => {
                self.play()?.guess(puzzle.word(rest.trim())?)?;
                self.has_revealed = false;
            }
            "in" => self.play()?.player.mark(rest, Mark::In)?,
            "out" => self.play()?.player.mark(rest, Mark::Out)?,
            "open" => self.play()?.player.mark(rest, Mark::Open)?,
            "deduce" => drop(self.play()?.player.deduce()?),
            "reveal" if !self.has_revealed => {
                self.play()?.player.hint()?;
                self.has_revealed = true;
            }
            "resign" => self.play()?.give_up(),
            // The program's side: the word that it is to find, its guess, and a score.
            "mine" => self.play()?.tell_word(puzzle.word(rest.trim())?)?,
            "ask" => {
                self.guesser()?.ask_about(puzzle.word(rest)?)?;
                if let Sides::Play(play) = &mut self.sides {
                    play.score_opponent()?;
                }
            }
            "score" => drop(self.guesser()?.take(&puzzle.parse_clues(rest)?)?),
            _ => return Err(bad_input(format!("{text:?} is not a move here"))),
        }
        Ok(())
    }

    fn play(&mut self) -> Result<&mut Play<'p>> {
        match &mut self.sides {
            Sides::Play(play) => Ok(play),
            Sides::Guesser(_) => Err(bad_input("you are not guessing in this game")),
        }
    }

    fn guesser(&mut self) -> Result<&mut Guesser<'p>> {
        match &mut self.sides {
            Sides::Guesser(guesser) => Ok(guesser),
            Sides::Play(play) => {
                play.opponent.as_mut().ok_or_else(|| bad_input("nobody is guessing your word"))
            }
        }
    }

    fn table(&self) -> JottoTable {
        match &self.sides {
            Sides::Guesser(guesser) => JottoTable {
                stage: if guesser.is_found() { JottoStage::Lost } else { JottoStage::Theirs },
                player: None,
                opponent: Some(self.opponent(guesser, false)),
            },
            Sides::Play(play) => JottoTable {
                stage: stage_of(play.stage()),
                player: Some(self.player(play)),
                opponent: (play.opponent.as_ref())
                    .map(|guesser| self.opponent(guesser, play.knows_players_word())),
            },
        }
    }

    fn player(&self, play: &Play) -> JottoPlayer {
        let (puzzle, player) = (self.puzzle, &play.player);
        let is_over = matches!(play.stage(), Stage::Over(_));
        JottoPlayer {
            rows: player.position().clues().iter().map(|&clue| player.paper().row(clue)).collect(),
            paper: player.paper().marks().collect(),
            secret: is_over.then(|| puzzle.spell(player.secret()).to_owned()),
            can_reveal: !self.has_revealed,
        }
    }

    fn opponent(&self, guesser: &Guesser, scores_itself: bool) -> JottoOpponent {
        let asked = guesser.asked().filter(|_| guesser.fit() != Fit::Nothing);
        let asked = asked.map(|guess| Faces::of(self.puzzle, guess));
        JottoOpponent { board: Board::of(guesser), asked, scores_itself }
    }
}

fn stage_of(stage: Stage) -> JottoStage {
    match stage {
        Stage::PlayersTurn => JottoStage::Yours,
        Stage::OpponentsTurn => JottoStage::Theirs,
        Stage::Over(Ending::Won) => JottoStage::Won,
        Stage::Over(Ending::Drawn) => JottoStage::Drawn,
        Stage::Over(Ending::Lost) => JottoStage::Lost,
        Stage::Over(Ending::OutOfGuesses | Ending::GaveUp | Ending::Left) => JottoStage::Resigned,
    }
}

fn bad_input(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadInput, cause)
}
