//! Dropping the guesses that another guess makes needless.
//!
//! In normal mode, splitting a set further never raises its total, since a strategy for a set
//! also serves for each subset. So a guess that cannot win is needless if a kept guess tells
//! apart all that it tells apart, at a node and everywhere below it. In the other modes a guess
//! also changes what may be played later, and nothing is dropped.

use std::collections::HashSet;

use super::frame::{Frame, Node, Rated};
use crate::kernels::uncovered;
use crate::words::MAX_SYMBOLS;
use crate::{Puzzle, WordId, bits};

/// Each word as the yes-or-no questions that it asks as a Wordle guess. A word of n letters asks
/// 2n: for each letter "is it in this place?", and "is there this first (second, …) copy of
/// it?". The reply says exactly that much. As an answer, a word says yes to its own questions.
pub(super) struct Questions {
    asked: Vec<u16>,
    per_word: usize,
}

impl Questions {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let length = puzzle.word_length();
        let mut asked = Vec::with_capacity(2 * length * puzzle.guesses().len());
        for word in puzzle.guesses() {
            let letters = puzzle.letters(word).letters();
            for (place, &letter) in letters.iter().enumerate() {
                let nth = letters[..place].iter().filter(|&&other| other == letter).count();
                asked.extend(
                    [place, length + nth]
                        .map(|kind| (kind * MAX_SYMBOLS) as u16 + u16::from(letter)),
                );
            }
        }
        Self { asked, per_word: 2 * length }
    }

    fn of(&self, word: WordId) -> &[u16] {
        &self.asked[word.index() * self.per_word..][..self.per_word]
    }

    /// Numbers the questions by how they divide the node's candidates, and counts the numbers.
    /// Questions that divide them alike share one; those that do not divide them get 0.
    fn classes(&self, node: Node) -> (Vec<u16>, usize) {
        let (everyone, questions) = (bits::first(node.rows.len()), self.per_word * MAX_SYMBOLS);
        let mut yeses = vec![0; questions * everyone.len()];
        for (i, &row) in node.rows.iter().enumerate() {
            for &question in self.of(node.frame.answers[row as usize]) {
                bits::set(&mut yeses[usize::from(question) * everyone.len()..], i);
            }
        }
        // A question and its opposite divide alike: keep the side without the first candidate.
        for side in yeses.chunks_mut(everyone.len()).filter(|side| bits::has(side, 0)) {
            side.iter_mut().zip(&everyone).for_each(|(side, everyone)| *side ^= everyone);
        }
        let sides = yeses.chunks(everyone.len()).zip(0..);
        let mut live: Vec<_> =
            sides.filter(|(side, _)| side.iter().any(|&bits| bits != 0)).collect();
        live.sort_unstable();
        let (mut classes, mut count) = (vec![0; questions], 1);
        for alike in live.chunk_by(|a, b| a.0 == b.0) {
            alike.iter().for_each(|&(_, question): &(_, usize)| classes[question] = count as u16);
            count += 1;
        }
        (classes, count)
    }

    /// Wordle: drops each guess whose live questions a kept guess asks too.
    fn drop_dominated(&self, puzzle: &Puzzle, node: Node, guesses: &[Rated]) -> Vec<Rated> {
        let (classes, count) = self.classes(node);
        let mut asked = Vec::with_capacity(guesses.len() * self.per_word);
        for rated in guesses {
            let questions = self.of(node.frame.guesses[rated.lane as usize]);
            // A dead question stands in for a live one that the guess asks anyway.
            let class = |&question: &u16| classes[usize::from(question)];
            let live = questions.iter().map(class).max().unwrap_or(0);
            asked.extend(
                questions.iter().map(class).map(|class| if class == 0 { live } else { class }),
            );
        }
        let candidates = node.candidate_lanes();
        let can_win = |i: usize| bits::has(&candidates, guesses[i].lane as usize);
        let kept = uncovered(puzzle.level(), count, asked.chunks_exact(self.per_word), can_win);
        kept.into_iter().map(|i| guesses[i]).collect()
    }
}

/// Jotto adds its questions up, so that asking more can merge parts. There, only a guess that
/// splits the candidates just as a kept guess does is dropped.
fn drop_alike(node: Node, guesses: &[Rated]) -> Vec<Rated> {
    let (candidates, mut splits, mut replies) =
        (node.candidate_lanes(), HashSet::new(), Vec::new());
    let mut is_new = |lane: usize| {
        node.frame.grid.column(lane, node.rows, &mut replies);
        let (mut names, mut named) = ([0_u8; 16], 0);
        let mut name = |&reply: &u32| {
            let name = &mut names[reply as usize];
            named += u8::from(*name == 0);
            *name = if *name == 0 { named } else { *name };
            *name
        };
        splits.insert(replies.iter().map(&mut name).collect::<Vec<_>>())
    };
    let mut keep =
        |rated: &Rated| is_new(rated.lane as usize) || bits::has(&candidates, rated.lane as usize);
    guesses.iter().copied().filter(&mut keep).collect()
}

/// A frame for `node` and all below it, with the legal guesses that are not needless.
pub(super) fn focus(puzzle: &Puzzle, questions: &Questions, node: Node) -> Frame {
    // Sorting by falling merit puts a guess after those that could make it needless.
    let mut guesses = super::contenders::by_falling_merit(puzzle, node, 2);
    guesses = if puzzle.mode().limits_guesses() {
        guesses
    } else if puzzle.game().answers_each_question() {
        questions.drop_dominated(puzzle, node, &guesses)
    } else {
        drop_alike(node, &guesses)
    };
    let answers = node.rows.iter().map(|&row| node.frame.answers[row as usize]);
    let named = guesses.into_iter().map(|rated| (node.frame.guesses[rated.lane as usize], rated));
    let mut frame = Frame::new(puzzle, answers.collect(), named.collect(), Some(node));
    frame.grid.renumber();
    frame
}
