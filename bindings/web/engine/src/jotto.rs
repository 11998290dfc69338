//! Jotto, with a person's side, the program's, or both.

use jottle::session::{BoardRow, Ending, Fit, Guesser, Mark, Play, Player, Puzzles, Role, Stage};
use jottle::sweep::Tuning;
use jottle::{Error, ErrorKind, Puzzle, Result};
use serde::{Deserialize, Serialize};

use crate::help::{Board, Guess};

/// A game, as a link has it.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct JottoGame {
    /// It draws the program's word, and all else that is left to chance. It is text, since
    /// JavaScript's numbers have too few bits.
    seed: String,
    /// Whether the person guesses.
    plays: bool,
    /// The strategy that guesses the person's word, if one does. It is empty otherwise.
    opponent: String,
    /// The person's guesses, and the letters that are marked on the paper.
    guesses: Vec<String>,
    letters_in: Vec<String>,
    letters_out: Vec<String>,
    /// Whether this turn has had its letter shown.
    has_revealed: bool,
    has_resigned: bool,
    /// The program's guesses with their scores, and the one that awaits its score, or else nothing.
    rows: Vec<String>,
    asked: String,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct JottoRequest {
    game: JottoGame,
    /// The person's own word, if the program is to score itself. It is no part of the game, and never stored.
    secret: Option<String>,
    /// What to do. Each is a verb, and what it acts on. See [`Replay::make`].
    moves: Vec<String>,
}

/// All that there is to see.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct JottoTable {
    /// The game after the moves.
    game: JottoGame,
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
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct JottoOpponent {
    rows: Vec<BoardRow>,
    board: Board,
    /// The guess that awaits its score.
    asked: Option<Guess>,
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
    has_revealed: bool,
    has_resigned: bool,
}

pub fn table(puzzles: &Puzzles, request: &JottoRequest) -> Result<JottoTable> {
    Replay::of(puzzles, request)?.table(&request.game)
}

/// The word that the program guesses next.
pub fn guess(puzzles: &Puzzles, request: &JottoRequest) -> Result<String> {
    let advice = Replay::of(puzzles, request)?.guesser()?.suggest(&mut |_| {})?;
    Ok(puzzles.given().spell(advice.best().guess).to_owned())
}

/// The person's side of a game, without its opponent.
fn players_side<'p>(puzzles: &'p Puzzles, game: &JottoGame, seed: u64) -> Result<Play<'p>> {
    let mut play = Play::new(Player::with_drawn_secret(puzzles, seed), None);
    for word in &game.guesses {
        play.guess(puzzles.given().word(word)?)?;
    }
    // The guesses have marked some letters, which the person may since have changed.
    for (letter, _) in play.player.paper().marks().collect::<Vec<_>>() {
        let mark = match (game.letters_in.contains(&letter), game.letters_out.contains(&letter)) {
            (true, _) => Mark::In,
            (_, true) => Mark::Out,
            _ => Mark::Open,
        };
        play.player.mark(&letter, mark)?;
    }
    Ok(play)
}

fn opponents_side<'p>(puzzles: &'p Puzzles, game: &JottoGame, seed: u64) -> Result<Guesser<'p>> {
    let (puzzle, tuning) = (puzzles.given(), Tuning { seed, ..Tuning::default() });
    // An assistant can be told which word it guessed, which spares making each search again.
    let mut guesser = Guesser::new(puzzles, Role::Assistant, game.opponent.parse()?, &tuning)?;
    let clues = game.rows.iter().map(|row| puzzle.parse_clues(row));
    guesser.resume(&clues.collect::<Result<Vec<_>>>()?.concat())?;
    if !game.asked.is_empty() {
        guesser.ask_about(puzzle.word(&game.asked)?)?;
    }
    Ok(guesser)
}

impl<'p> Replay<'p> {
    fn of(
        puzzles: &'p Puzzles,
        JottoRequest { game, secret, moves }: &JottoRequest,
    ) -> Result<Self> {
        let puzzle = puzzles.given();
        let no_seed = |_| bad_input(format!("the seed {:?} is not a whole number", game.seed));
        let seed = game.seed.parse().map_err(no_seed)?;
        let has_opponent = !game.opponent.is_empty();
        let sides = match has_opponent.then(|| opponents_side(puzzles, game, seed)).transpose()? {
            Some(guesser) if !game.plays => Sides::Guesser(Box::new(guesser)),
            opponent => {
                let mut play = players_side(puzzles, game, seed)?;
                play.opponent = opponent;
                Sides::Play(Box::new(play))
            }
        };
        let mut replay =
            Self { puzzle, sides, has_revealed: game.has_revealed, has_resigned: false };
        // After an undo, the scores may again be those from before the word was told.
        if let Some(word) = secret.as_ref().and_then(|word| puzzle.word(word).ok())
            && let Ok(guesser) = replay.guesser()
            && guesser.clues().iter().all(|clue| puzzle.reply(clue.guess, word) == clue.reply)
        {
            replay.play()?.tell_word(word)?;
        }
        let resignation = game.has_resigned.then_some("resign");
        let mut moves = resignation.into_iter().chain(moves.iter().map(String::as_str));
        moves.try_for_each(|text| replay.make(text))?;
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
            "resign" => {
                self.play()?.give_up();
                self.has_resigned = true;
            }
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

    /// What there is to see, and `game` as it now stands.
    fn table(&self, game: &JottoGame) -> Result<JottoTable> {
        let (stage, play, guesser) = match &self.sides {
            Sides::Guesser(guesser) if guesser.is_found() => {
                (JottoStage::Lost, None, Some(&**guesser))
            }
            Sides::Guesser(guesser) => (JottoStage::Theirs, None, Some(&**guesser)),
            Sides::Play(play) => (stage_of(play.stage()), Some(&**play), play.opponent.as_ref()),
        };
        let player = play.map(|play| self.player(play));
        let marked = |wanted| {
            let marks =
                player.iter().flat_map(|own| &own.paper).filter(|(_, mark)| *mark == wanted);
            marks.map(|(letter, _)| letter.clone()).collect()
        };
        let clues = guesser.map_or(&[][..], Guesser::clues);
        // While nothing fits, the guess that is asked about has been played.
        let asked = guesser.filter(|own| own.fit() != Fit::Nothing).and_then(Guesser::asked);
        let game = JottoGame {
            guesses: player.iter().flat_map(|own| &own.rows).map(|row| row.word.clone()).collect(),
            letters_in: marked(Mark::In),
            letters_out: marked(Mark::Out),
            has_revealed: self.has_revealed,
            has_resigned: self.has_resigned,
            rows: self.puzzle.spell_clues(clues),
            asked: asked.map_or("", |word| self.puzzle.spell(word)).to_owned(),
            ..game.clone()
        };
        let board = guesser.map(|own| Board::of(own.puzzles(), clues)).transpose()?;
        let opponent = board.map(|board| JottoOpponent {
            rows: clues.iter().map(|&clue| BoardRow::of(self.puzzle, clue)).collect(),
            board,
            asked: asked.map(|guess| Guess::of(self.puzzle, guess)),
            scores_itself: play.is_some_and(Play::knows_players_word),
        });
        Ok(JottoTable { game, stage, player, opponent })
    }

    fn player(&self, play: &Play) -> JottoPlayer {
        let (puzzle, player) = (self.puzzle, &play.player);
        let is_over = matches!(play.stage(), Stage::Over(_));
        JottoPlayer {
            rows: player.position().clues().iter().map(|&clue| player.paper().row(clue)).collect(),
            paper: player.paper().marks().collect(),
            secret: is_over.then(|| puzzle.spell(player.secret()).to_owned()),
        }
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
