//! The words that were taken, and what to say of how they are spelt.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::log::{Flawed, Log, Place};
use crate::wording::quoted;
use crate::words::first_final;
use crate::{Result, Tiling, WordList};

#[derive(Default)]
pub(super) struct Spellings {
    /// By key. Of several spellings it has the first by code point, whatever the order of the
    /// lines.
    spellings: HashMap<String, String>,
    /// Entries that have the key of an earlier one but not its spelling, and the first such twin.
    merged: Flawed,
    twin: Option<String>,
    /// Whether some word has a capital I.
    has_capital_i: bool,
}

impl Spellings {
    pub fn len(&self) -> usize {
        self.spellings.len()
    }

    /// Adds an entry, and says whether it is a new word.
    pub fn insert(&mut self, place: Place, entry: &str, tiling: &Tiling) -> bool {
        let spelling = tiling.spelling(entry);
        self.has_capital_i |= entry.contains('I');
        let mut earlier = match self.spellings.entry(tiling.key_of_spelling(&spelling)) {
            Entry::Occupied(earlier) => earlier,
            Entry::Vacant(slot) => {
                slot.insert(spelling);
                return true;
            }
        };
        if *earlier.get() != spelling {
            self.merged.add(place, entry);
            self.twin.get_or_insert_with(|| earlier.get().clone());
        }
        if *earlier.get() > spelling {
            earlier.insert(spelling);
        }
        false
    }

    pub fn into_list(self, tiling: &Tiling, log: &mut Log) -> Result<WordList> {
        let twin = quoted(&self.twin.unwrap_or_default());
        if let Some((place, text)) = self.merged.describe(format_args!("is one word with {twin}")) {
            log.note(place, text);
        }
        if tiling.is_turkish() && self.has_capital_i {
            log.note(Place::File, "it has İ or ı, so I is the capital of ı, as in Turkish");
        }
        let mut words: Vec<_> = self.spellings.into_values().collect();
        // The word that an error names must not depend on the hasher.
        words.sort_unstable();
        let list = WordList::tiled(words, tiling).map_err(|error| log.adopt(error))?;
        if let Some(letter) = list.keys().find_map(first_final) {
            let text = format!("final letters, such as {letter}, count as letters of their own");
            log.note_with_remedy(
                Place::File,
                text,
                "--fold=finals counts them as their plain forms",
            );
        }
        Ok(list)
    }
}
