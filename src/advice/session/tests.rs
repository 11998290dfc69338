//! The sessions, driven with no terminal.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::*;
use crate::review::{Advice, Basis, OpeningBook};
use crate::sweep::{StrategyName, Tuning};
use crate::{Clue, ErrorKind, Game, Lists, Mode, Puzzle, PuzzleBuilder, Tile, WordList};

fn few() -> PuzzleBuilder {
    let answers = WordList::new(include_str!("../../../tests/data/few-answers.txt").lines());
    let guesses = WordList::new(include_str!("../../../tests/data/few-guesses.txt").lines());
    Puzzle::builder(answers.unwrap()).guesses(guesses.unwrap())
}

fn puzzles(builder: PuzzleBuilder) -> Puzzles {
    Puzzles::new(builder, &OpeningBook::default()).unwrap()
}

fn clues(puzzle: &Puzzle, text: &str) -> Vec<Clue> {
    text.split(' ').flat_map(|clue| puzzle.parse_clues(clue).unwrap()).collect()
}

fn guesser(puzzles: &Puzzles, role: Role) -> Guesser<'_> {
    Guesser::new(puzzles, role, StrategyName::Optimal, &Tuning::default()).unwrap()
}

fn player<'p>(puzzles: &'p Puzzles, word: &str) -> Player<'p> {
    Player::with_secret(puzzles, word).unwrap()
}

fn suggest(guesser: &mut Guesser) -> crate::Result<Advice> {
    guesser.suggest(&mut |_| {})
}

fn guess(play: &mut Play, word: &str) -> crate::Result<Clue> {
    play.guess(play.player.position().puzzle().word(word)?)
}

/// Lets the opponent guess, and gives it the true reply for `secret`, or else the win.
fn reply(play: &mut Play, secret: Option<&str>) {
    let opponent = play.opponent.as_mut().unwrap();
    let puzzle = opponent.puzzles().given();
    let guess = suggest(opponent).unwrap().best().guess;
    let secret = secret.map_or(guess, |word| puzzle.word(word).unwrap());
    opponent.take(&[Clue { guess, reply: puzzle.reply(guess, secret) }]).unwrap();
}

#[test]
fn true_replies_lead_to_any_legal_word() {
    for &game in Game::ALL {
        let puzzles = puzzles(few().game(game));
        for secret in puzzles.given().guesses() {
            let mut guesser = guesser(&puzzles, Role::Assistant);
            while !guesser.is_found() {
                let guess = suggest(&mut guesser).unwrap().best().guess;
                assert_eq!(guesser.asked(), Some(guess));
                guesser
                    .take(&[Clue { guess, reply: puzzles.given().reply(guess, secret) }])
                    .unwrap();
            }
            assert_eq!(guesser.clues().last().unwrap().guess, secret);
            assert_eq!(guesser.fit() == Fit::Answers, puzzles.given().is_answer(secret));
        }
    }
}

#[test]
fn a_slip_is_kept_until_it_is_corrected_or_undone() {
    let puzzles = puzzles(few());
    let puzzle = puzzles.given();
    let mut guesser = guesser(&puzzles, Role::Assistant);
    assert_eq!(guesser.take(&clues(puzzle, "crane=GGGGB")).unwrap(), Fit::Nothing);
    assert_eq!(guesser.asked(), puzzle.word("crane").ok());
    assert_eq!(suggest(&mut guesser).unwrap_err().kind(), ErrorKind::NothingFits);
    assert!(guesser.take(&clues(puzzle, "moist=BBBBB")).is_err());

    assert_eq!(guesser.take(&clues(puzzle, "crane=BBBBB")).unwrap(), Fit::Answers);
    assert_eq!(guesser.clues(), clues(puzzle, "crane=BBBBB"));
    assert_eq!(guesser.undo(), Some(Fit::Nothing));
    assert_eq!(guesser.undo(), Some(Fit::Answers));
    assert_eq!(guesser.undo(), None);
}

#[test]
fn widening_is_news_once() {
    let puzzles = puzzles(few());
    let mut guesser = guesser(&puzzles, Role::Assistant);
    assert_eq!(guesser.resume(&clues(puzzles.given(), "crane=BYBBB")).unwrap(), Fit::Widened);
    assert_eq!(guesser.take(&clues(puzzles.given(), "moist=BGGGG")).unwrap(), Fit::StillWide);
    let pick = suggest(&mut guesser).unwrap();
    assert_eq!((puzzles.given().spell(pick.best().guess), pick.basis), ("roist", Basis::OnlyWord));
}

#[test]
fn several_clues_are_taken_whole_or_not_at_all() {
    let puzzles = puzzles(few().mode(Mode::Hard));
    let mut guesser = guesser(&puzzles, Role::Assistant);
    let refused = guesser.take(&clues(puzzles.given(), "moist=BGGGG crane=BBBBB")).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::IllegalGuess);
    assert!(guesser.clues().is_empty());
    assert_eq!(guesser.undo(), None);
}

#[test]
fn an_opponent_takes_replies_only_to_its_own_guesses() {
    let puzzles = puzzles(few());
    let mut opponent = guesser(&puzzles, Role::Opponent);
    let own = suggest(&mut opponent).unwrap().best().guess;
    let other = puzzles.given().guesses().find(|&word| word != own).unwrap();
    assert!(opponent.ask_about(other).is_err());
    assert_eq!(opponent.asked(), Some(own));
}

#[test]
fn hints_give_away_more_until_the_next_guess() {
    let puzzles = puzzles(few());
    let mut play = Play::new(player(&puzzles, "joist"), None);
    assert_eq!(play.player.hint().unwrap(), Hint::Letter(Some("J".into())));
    assert!(matches!(play.player.hint().unwrap(), Hint::Guess(_)));
    assert_eq!(play.player.hint().unwrap(), Hint::Candidates(puzzles.given().answers().collect()));
    guess(&mut play, "crane").unwrap();
    assert_eq!(play.player.hint().unwrap(), Hint::Letter(Some("O".into())));

    let mut bare = player(&puzzles, "joist").bare();
    assert!(bare.hint().is_err() && bare.deduce().is_err() && bare.mark("j", Mark::In).is_err());
}

#[test]
fn the_paper_keeps_the_players_marks_until_they_are_deduced() {
    let puzzles = puzzles(few().game(Game::Jotto));
    let mut play = Play::new(player(&puzzles, "moist"), None);
    let clue = guess(&mut play, "crane").unwrap();
    assert!(play.player.mark("m!", Mark::Out).is_err());
    assert_eq!(play.player.paper().letters(Mark::Out).collect::<String>(), "ACENR");
    play.player.mark("c", Mark::In).unwrap();
    let tile = |face: &str, colour| BoardTile { face: face.to_owned(), colour: Some(colour) };
    let row = play.player.paper().row(clue);
    assert_eq!(row.tiles[..2], [tile("C", Tile::Yellow), tile("R", Tile::Grey)]);

    assert!(play.player.deduce().unwrap().contains(&("C".into(), Mark::In)));
    assert_eq!(play.player.paper().letters(Mark::In).collect::<String>(), "IOST");
    assert!(play.player.deduce().unwrap().is_empty());
}

#[test]
fn a_game_alone_ends_in_four_ways() {
    let puzzles = puzzles(few().max_guesses(Some(2)));
    let after = |words: &[&str], stop: fn(&mut Play)| {
        let mut play = Play::new(player(&puzzles, "moist"), None);
        for word in words {
            guess(&mut play, word).unwrap();
        }
        stop(&mut play);
        assert!(guess(&mut play, "moist").is_err());
        play.stage()
    };
    assert_eq!(after(&["crane", "moist"], |_| {}), Stage::Over(Ending::Won));
    assert_eq!(after(&["crane", "joist"], |_| {}), Stage::Over(Ending::OutOfGuesses));
    assert_eq!(after(&["crane"], |play| play.give_up()), Stage::Over(Ending::GaveUp));
    assert_eq!(after(&["crane"], |play| play.leave()), Stage::Over(Ending::Left));
}

#[test]
fn an_opponent_gets_as_many_guesses() {
    let puzzles = puzzles(few());
    let after = |word, finish: fn(&mut Play)| {
        let opponent = guesser(&puzzles, Role::Opponent);
        let mut play = Play::new(player(&puzzles, "moist"), Some(opponent));
        guess(&mut play, word).unwrap();
        assert_eq!(play.stage(), Stage::OpponentsTurn);
        assert!(guess(&mut play, "slate").is_err());
        finish(&mut play);
        play.stage()
    };
    assert_eq!(after("moist", |play| reply(play, None)), Stage::Over(Ending::Drawn));
    assert_eq!(after("moist", |play| reply(play, Some("crane"))), Stage::Over(Ending::Won));
    assert_eq!(after("moist", |play| play.leave()), Stage::Over(Ending::Won));
    assert_eq!(after("joist", |play| reply(play, None)), Stage::Over(Ending::Lost));
    assert_eq!(after("joist", |play| reply(play, Some("crane"))), Stage::PlayersTurn);
}

#[test]
fn a_seed_keeps_its_word() {
    let puzzles = puzzles(Puzzle::builtin(Lists::Nyt));
    let drawn = |seed| puzzles.given().spell(Player::with_drawn_secret(&puzzles, seed).secret());
    assert_eq!([0, 7, u64::MAX].map(drawn), ["stove", "steel", "dwarf"]);
    let refused = Player::with_secret(&puzzles, "salet").err().unwrap();
    assert!(refused.message().has_remedy(crate::puzzle::ALL_ANSWERS));
}

#[test]
fn an_interrupted_step_can_be_taken_again() {
    let puzzles = puzzles(few());
    let flag = AtomicBool::new(true);
    for name in [StrategyName::Optimal, StrategyName::Killer] {
        let guesser = Guesser::new(&puzzles, Role::Assistant, name, &Tuning::default()).unwrap();
        let mut guesser = guesser.interrupt(&flag);
        assert_eq!(suggest(&mut guesser).unwrap_err().kind(), ErrorKind::Interrupted);
        assert_eq!(guesser.asked(), None);
    }

    let mut player = player(&puzzles, "moist").interrupt(&flag);
    player.hint().unwrap();
    assert_eq!(player.hint().unwrap_err().kind(), ErrorKind::Interrupted);
    flag.store(false, Relaxed);
    assert!(matches!(player.hint().unwrap(), Hint::Guess(_)));
}

#[test]
fn a_proven_guess_is_previewed_before_its_runners_up() {
    let puzzles = puzzles(Puzzle::builtin(Lists::Nyt));
    let mut guesser = guesser(&puzzles, Role::Assistant);
    guesser.take(&clues(puzzles.given(), "audio=YBBBB")).unwrap();
    let mut previews = Vec::new();
    let advice = guesser.suggest(&mut |preview| previews.push(preview.clone())).unwrap();
    assert_eq!(
        (puzzles.given().spell(advice.best().guess), advice.basis),
        ("perst", Basis::Proven)
    );
    assert_eq!(advice.suggestions.len(), 4);
    assert_eq!(previews, [Advice { suggestions: vec![advice.best()], familiar: None, ..advice }]);
}
