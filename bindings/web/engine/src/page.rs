//! How the engine reaches the page: progress, previews, notes and refusals.

use std::sync::Mutex;

use jottle::commands::{Hooks, Update};
use jottle::{Error, Message, Remark, Setting};
use wasm_bindgen::prelude::*;

// The worker defines these.
#[wasm_bindgen]
extern "C" {
    /// The share is from 0 to 1.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64);

    /// A result to show until the whole one comes.
    #[wasm_bindgen(js_name = reportPreview)]
    pub fn report_preview(json: &str);
}

/// Hooks that pass progress on, and keep the remarks.
#[derive(Default)]
pub struct Page(Mutex<Vec<String>>);

impl Page {
    pub fn notes(&self) -> Vec<String> {
        self.0.lock().map_or(Vec::new(), |notes| notes.clone())
    }
}

impl Hooks for Page {
    fn remark(&self, remark: Remark) {
        if let Ok(mut notes) = self.0.lock() {
            notes.push(spelt(remark.message()));
        }
    }

    fn shows_updates(&self) -> bool {
        true
    }

    fn update(&self, update: Update) {
        if let Update::Advanced { share, .. } = update {
            report_progress(share);
        }
    }
}

/// An error, for the user.
pub fn refusal(error: Error) -> String {
    // The page sets the memory ceiling itself.
    if error.message().names_option("memory") {
        return "this is too large for a browser, though not for jottle's command line".to_owned();
    }
    spelt(error.message())
}

/// A message, with its options spelt as the fields of the page's forms.
fn spelt(message: &Message) -> String {
    message.spelt(|Setting { name, value }| {
        let field = match name.as_str() {
            "answer" => "The answer",
            "guesses" => "Other legal guesses",
            "lists" => "Wordle’s guesses",
            "length" => "Word length",
            "column" => "Column or list",
            "fold" => "Spellings to fold",
            "tiles" => "Spellings or signs that take one tile",
            "target" => "Word to force",
            "encoding" => "Encoding",
            "keep-capitalized" => "Keep capitalized words",
            _ => return None,
        };
        Some(match value.as_deref() {
            None | Some("true") => format!("“{field}”"),
            Some(value) => format!("{value} in “{field}”"),
        })
    })
}
