//! Values that users give by name or as text, with a suggestion when a name is misspelt.

use crate::{Error, Result};

/// The name that `typed` is most likely a slip for, if any is close.
pub(crate) fn closest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let slips_allowed = (typed.chars().count() / 3).max(1);
    names
        .into_iter()
        .map(|name| (strsim::osa_distance(typed, name), name))
        .filter(|&(slips, _)| slips <= slips_allowed)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, name)| name)
}

/// The one of `all` that is called `typed`. `what` says what they are, for the error.
pub(crate) fn find<T: Copy>(
    what: &str,
    typed: &str,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T> {
    all.iter().copied().find(|&item| name(item).eq_ignore_ascii_case(typed)).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&item| name(item)).collect();
        let guess = closest(typed, names.iter().copied())
            .map_or(String::new(), |name| format!(" Did you mean {name}?"));
        let names = names.join(", ");
        Error::bad_input(format!("there is no {what} \"{typed}\"; choose from {names}.{guess}"))
    })
}

/// Implements `Display` and `FromStr` for an enum with an `ALL` list and a `name` method.
macro_rules! by_name {
    ($type:ty, $what:literal) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                $crate::names::find($what, name, Self::ALL, Self::name)
            }
        }
    };
}
pub(crate) use by_name;
