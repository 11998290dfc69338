//! Telling the page how far long work has come.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it. The share is from 0 to 1.
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report(share: f64);
}
