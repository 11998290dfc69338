//! Telling the page how far long work has come. The worker defines these.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The share is from 0 to 1.
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report(share: f64);

    /// A result to show until the whole one comes.
    #[wasm_bindgen(js_name = reportPreview)]
    pub fn preview(json: &str);
}
