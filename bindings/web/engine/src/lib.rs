//! The library, as the page's worker calls it. Requests and results are JSON, and
//! `src/engine/protocol.ts` has their types.
//!
//! An [`Engine`] keeps no game. Each request has all the moves so far, which the library's sessions
//! play again. So a game fits in a link, and the page can cancel work by ending the worker.

mod advice;
mod explore;
mod help;
mod jotto;
mod progress;
mod review;
mod rows;
mod setup;

use std::sync::Arc;

use jottle::{Error, ErrorKind, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::setup::{Files, Setup};

/// One choice of lists and rules.
#[wasm_bindgen]
pub struct Engine(Setup);

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Request {
    About,
    Board { clues: Vec<String> },
    Draft { clues: Vec<String>, word: String },
    Advise { clues: Vec<String> },
    Ponder { clues: Vec<String> },
    Prove { clues: Vec<String> },
    Review { guesses: String, grid: String, answer: String },
    Jotto(jotto::Game),
    JottoGuess(jotto::Game),
    Sheet { word: String },
    Sweep { strategies: Vec<String>, opening: Vec<String> },
}

#[wasm_bindgen]
impl Engine {
    /// `openings` is the shelf that the site was built with. The bytes are the user's own lists.
    #[wasm_bindgen(constructor)]
    pub fn new(
        settings: &str,
        openings: &str,
        answers: Option<Vec<u8>>,
        guesses: Option<Vec<u8>>,
    ) -> Result<Engine, String> {
        let files = Files { answers, guesses };
        let setup = || Setup::new(from_json(settings)?, files, Arc::new(from_json(openings)?));
        setup().map(Self).map_err(|error| setup::word(error.message()))
    }

    /// Answers a request. It throws a string for the user, and anything else only for a fault.
    pub fn run(&self, request: &str) -> Result<String, String> {
        let result = from_json(request).and_then(|request| answer(&self.0, request));
        result.map_err(|error| setup::word(error.message()))
    }
}

fn answer(setup: &Setup, request: Request) -> Result<String> {
    let puzzles = &setup.puzzles;
    Ok(match request {
        Request::About => to_json(setup.about()),
        Request::Board { clues } => to_json(help::board(puzzles, &clues)?),
        Request::Draft { clues, word } => to_json(help::draft(puzzles, &clues, &word)?),
        Request::Advise { clues } => to_json(help::advise(puzzles, &clues)?),
        Request::Ponder { clues } => to_json(help::ponder(puzzles, &clues)?),
        Request::Prove { clues } => to_json(help::prove(puzzles, &clues)?),
        Request::Review { guesses, grid, answer } => {
            to_json(review::review(setup.builder.clone(), &guesses, &grid, &answer)?)
        }
        Request::Jotto(game) => to_json(jotto::table(puzzles, &game)?),
        Request::JottoGuess(game) => to_json(jotto::guess(puzzles, &game)?),
        Request::Sheet { word } => to_json(explore::sheet(puzzles.given(), &word)?),
        Request::Sweep { strategies, opening } => {
            to_json(explore::sweep(puzzles.given(), &strategies, &opening)?)
        }
    })
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| bad_input(format!("this cannot be read: {error}")))
}

fn to_json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("strings and numbers always make JSON")
}

fn bad_input(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadInput, cause)
}
