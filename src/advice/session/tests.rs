//! The sessions, driven with no terminal.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::lines::{AssistDialogue, Dialogue, Need, PlayDialogue, Speech};
use super::*;
use crate::input::pasted::WrittenGame;
use crate::sweep::{StrategyName, Tuning};
use crate::{Clue, ErrorKind, Game, Lists, Mode, Puzzle, PuzzleBuilder, Tile, WordList};

fn few() -> PuzzleBuilder {
    let answers = WordList::new(include_str!("../../../tests/data/few-answers.txt").lines());
    let guesses = WordList::new(include_str!("../../../tests/data/few-guesses.txt").lines());
    Puzzle::builder(answers.unwrap()).guesses(guesses.unwrap())
}

fn clues(puzzle: &Puzzle, text: &str) -> Vec<Clue> {
    text.split(' ').flat_map(|clue| puzzle.parse_clues(clue).unwrap()).collect()
}

fn guesser(puzzles: &Puzzles, role: Role) -> Guesser<'_> {
    Guesser::new(puzzles, role, StrategyName::Optimal, &Tuning::default()).unwrap()
}

fn player<'p>(puzzle: &'p Puzzle, word: &str) -> Player<'p> {
    Player::new(puzzle, puzzle.word(word).unwrap())
}

fn guess(play: &mut Play, word: &str) -> crate::Result<Clue> {
    play.guess(play.player.position().puzzle().word(word)?)
}

/// Lets the opponent guess, and gives it the true reply for `secret`, or else the win.
fn reply(play: &mut Play, secret: Option<&str>) {
    let opponent = play.opponent.as_mut().unwrap();
    let puzzle = opponent.puzzles().given();
    let guess = opponent.suggest().unwrap().guess;
    let secret = secret.map_or(guess, |word| puzzle.word(word).unwrap());
    opponent.take(&[Clue { guess, reply: puzzle.reply(guess, secret) }]).unwrap();
}

/// All that is said to `lines`, and to the end of input after them.
fn converse(dialogue: &mut impl Dialogue, lines: &[&str]) -> Vec<Speech> {
    let mut lines = lines.iter();
    loop {
        match dialogue.need() {
            Need::Thought(_) => dialogue.think().unwrap(),
            Need::Line(_) => match lines.next() {
                Some(line) => dialogue.hear(line),
                None => dialogue.leave(),
            },
            Need::Nothing => return dialogue.take_speech(),
        }
    }
}

fn says(speech: &[Speech], line: &str) -> bool {
    speech.iter().any(|said| matches!(said, Speech::Text(text) if text.to_string() == line))
}

#[test]
fn true_replies_lead_to_any_legal_word() {
    for &game in Game::ALL {
        let puzzles = Puzzles::new(few().game(game)).unwrap();
        for secret in puzzles.given().guesses() {
            let mut guesser = guesser(&puzzles, Role::Assistant);
            while !guesser.is_found() {
                let guess = guesser.suggest().unwrap().guess;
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
    let puzzles = Puzzles::new(few()).unwrap();
    let puzzle = puzzles.given();
    let mut guesser = guesser(&puzzles, Role::Assistant);
    assert_eq!(guesser.take(&clues(puzzle, "crane=GGGGB")).unwrap(), Fit::Nothing);
    assert_eq!(guesser.asked(), puzzle.word("crane").ok());
    assert_eq!(guesser.suggest().unwrap_err().kind(), ErrorKind::NothingFits);
    assert!(guesser.take(&clues(puzzle, "moist=BBBBB")).is_err());

    assert_eq!(guesser.take(&clues(puzzle, "crane=BBBBB")).unwrap(), Fit::Answers);
    assert_eq!(guesser.clues(), clues(puzzle, "crane=BBBBB"));
    assert_eq!(guesser.undo(), Some(Fit::Nothing));
    assert_eq!(guesser.undo(), Some(Fit::Answers));
    assert_eq!(guesser.undo(), None);
}

#[test]
fn widening_is_news_once() {
    let puzzles = Puzzles::new(few()).unwrap();
    let mut guesser = guesser(&puzzles, Role::Assistant);
    assert_eq!(guesser.resume(&clues(puzzles.given(), "crane=BYBBB")).unwrap(), Fit::Widened);
    assert_eq!(guesser.take(&clues(puzzles.given(), "moist=BGGGG")).unwrap(), Fit::StillWide);
    let pick = guesser.suggest().unwrap();
    assert_eq!((puzzles.given().spell(pick.guess), pick.reason), ("roist", Reason::OnlyWord));
}

#[test]
fn several_clues_are_taken_whole_or_not_at_all() {
    let puzzles = Puzzles::new(few().mode(Mode::Hard)).unwrap();
    let mut guesser = guesser(&puzzles, Role::Assistant);
    let refused = guesser.take(&clues(puzzles.given(), "moist=BGGGG crane=BBBBB")).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::IllegalGuess);
    assert!(guesser.clues().is_empty());
    assert_eq!(guesser.undo(), None);
}

#[test]
fn an_opponent_takes_replies_only_to_its_own_guesses() {
    let puzzles = Puzzles::new(few()).unwrap();
    let mut opponent = guesser(&puzzles, Role::Opponent);
    let own = opponent.suggest().unwrap().guess;
    let other = puzzles.given().guesses().find(|&word| word != own).unwrap();
    assert!(opponent.ask_about(other).is_err());
    assert_eq!(opponent.asked(), Some(own));
}

#[test]
fn hints_give_away_more_until_the_next_guess() {
    let puzzle = few().build().unwrap();
    let mut play = Play::new(player(&puzzle, "joist"), None);
    assert_eq!(play.player.hint().unwrap(), Hint::Letter(Some("J".into())));
    assert_eq!(play.player.hint_wait(), Wait::Search);
    assert!(matches!(play.player.hint().unwrap(), Hint::Guess(_)));
    assert_eq!(play.player.hint().unwrap(), Hint::Candidates(puzzle.answers().collect()));
    guess(&mut play, "crane").unwrap();
    assert_eq!(play.player.hint().unwrap(), Hint::Letter(Some("O".into())));

    let mut bare = player(&puzzle, "joist").bare();
    assert!(bare.hint().is_err() && bare.deduce().is_err() && bare.mark("j", Mark::In).is_err());
}

#[test]
fn the_paper_keeps_the_players_marks_until_they_are_deduced() {
    let puzzle = few().game(Game::Jotto).build().unwrap();
    let mut play = Play::new(player(&puzzle, "moist"), None);
    let clue = guess(&mut play, "crane").unwrap();
    assert!(play.player.mark("m!", Mark::Out).is_err());
    assert_eq!(play.player.paper().letters(Mark::Out).collect::<String>(), "ACENR");
    play.player.mark("c", Mark::In).unwrap();
    assert_eq!(
        play.player.paper().row(clue).letters[..2],
        [("C".into(), Some(Tile::Yellow)), ("R".into(), Some(Tile::Grey))]
    );

    assert!(play.player.deduce().unwrap().contains(&("C".into(), Mark::In)));
    assert_eq!(play.player.paper().letters(Mark::In).collect::<String>(), "IOST");
    assert!(play.player.deduce().unwrap().is_empty());
}

#[test]
fn a_game_alone_ends_in_four_ways() {
    let puzzle = few().max_guesses(Some(2)).build().unwrap();
    let after = |words: &[&str], stop: fn(&mut Play)| {
        let mut play = Play::new(player(&puzzle, "moist"), None);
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
    let puzzles = Puzzles::new(few()).unwrap();
    let after = |word, finish: fn(&mut Play)| {
        let opponent = guesser(&puzzles, Role::Opponent);
        let mut play = Play::new(player(puzzles.given(), "moist"), Some(opponent));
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
    let puzzle = Puzzle::builtin(Lists::default()).build().unwrap();
    let words = [0, 7, u64::MAX].map(|seed| puzzle.spell(secret::draw(&puzzle, seed)));
    assert_eq!(words, ["stove", "steel", "dwarf"]);
    let refused =
        secret::named(&Puzzles::new(Puzzle::builtin(Lists::Nyt)).unwrap(), "salet").unwrap_err();
    assert!(refused.message().has_remedy(crate::puzzle::ALL_ANSWERS));
}

#[test]
fn an_interrupted_step_can_be_taken_again() {
    let puzzles = Puzzles::new(few()).unwrap();
    let flag = AtomicBool::new(true);
    for name in [StrategyName::Optimal, StrategyName::Killer] {
        let guesser = Guesser::new(&puzzles, Role::Assistant, name, &Tuning::default()).unwrap();
        let mut guesser = guesser.interrupt(&flag);
        assert_eq!(guesser.suggest().unwrap_err().kind(), ErrorKind::Interrupted);
        assert_eq!(guesser.asked(), None);
    }

    let player = player(puzzles.given(), "moist").interrupt(&flag);
    let mut dialogue = PlayDialogue::new(Play::new(player, None));
    dialogue.hear("hint");
    dialogue.think().unwrap();
    dialogue.hear("hint");
    assert_eq!(dialogue.think().unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(dialogue.need(), Need::Thought(Wait::Search));
    flag.store(false, Relaxed);
    assert!(says(&converse(&mut dialogue, &[]), "Another hint lists the words left."));
}

#[test]
fn assist_takes_lines() {
    let puzzles = Puzzles::new(few()).unwrap();
    let mut dialogue = AssistDialogue::new(guesser(&puzzles, Role::Assistant));
    let lines =
        ["what", "crane", "bbbbb", "moist BGGGG", "undo", "/words", "hoist=GGGGG", "unread"];
    let speech = converse(&mut dialogue, &lines);
    assert_eq!(speech.iter().filter(|said| matches!(said, Speech::Refusal(_))).count(), 1);
    assert!(says(&speech, "3 words left: foist hoist joist"));
    assert!(says(&speech, "Undone."));
    assert!(says(&speech[speech.len() - 1..], "Solved in 2 guesses."));
}

#[test]
fn play_takes_lines() {
    let puzzle = few().game(Game::Jotto).build().unwrap();
    let mut dialogue = PlayDialogue::new(Play::new(player(&puzzle, "slate").bare(), None));
    assert_eq!(dialogue.need(), Need::Line("guess 1> ".to_owned()));
    let speech = converse(&mut dialogue, &["hint", "least", "SLATE"]);
    assert!(speech.contains(&Speech::HelpIsHidden));
    assert!(says(&speech, "The right letters, in another order."));
    assert!(says(&speech[speech.len() - 1..], "You win in 2 guesses."));
}

#[test]
fn a_past_game_is_judged_in_the_puzzle_that_has_its_word() {
    let read = |text, answer| PastGame::new(few(), &WrittenGame::from_text(text), answer);
    let starred =
        read("crane moist\nWordle 1,000 2/6*\n\n⬛ ⬛ ⬛ ⬛ ⬛\n🟩🟩🟩🟩🟩", None).unwrap();
    let position = starred.position().unwrap();
    assert!(position.is_won() && starred.notes(&position).is_empty());
    assert_eq!(position.puzzle().mode(), Mode::Hard);

    let outside = read("crane moist", Some("roist")).unwrap();
    let position = outside.position().unwrap();
    assert_eq!(position.puzzle().answers().len(), 13);
    assert_eq!(outside.notes(&position).len(), 1);

    assert_eq!(read("crane=BBBBY", Some("moist")).unwrap_err().kind(), ErrorKind::NothingFits);
    assert_eq!(read("", None).unwrap_err().kind(), ErrorKind::BadInput);
}

#[test]
fn a_proven_guess_is_previewed_before_its_runners_up() {
    let puzzles = Puzzles::new(Puzzle::builtin(Lists::Nyt)).unwrap();
    let mut guesser = guesser(&puzzles, Role::Assistant);
    guesser.take(&clues(puzzles.given(), "audio=YBBBB")).unwrap();
    let mut previews = Vec::new();
    let pick = guesser.suggest_with_preview(&mut |preview| previews.push(preview)).unwrap();
    assert_eq!(puzzles.given().spell(pick.guess), "perst");
    assert!(matches!(pick.reason, Reason::Best { proven: true, .. }));
    assert_eq!(pick.runners_up.len(), 3);
    assert_eq!(previews, [Pick::plain(pick.guess, pick.reason)]);
}
