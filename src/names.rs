//! Values that users give by name or as text, with a suggestion when a name is misspelt.

use crate::{Error, Result};

/// The name that `typed` is most likely a slip for, if any is close.
pub(crate) fn closest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let slips_allowed = (typed.chars().count() / 3).max(1);
    // One slip spares the first or the last letter of any but the shortest word, which is quick to test.
    let ends = |text: &str| (text.chars().next(), text.chars().last());
    let (first, last) = ends(typed);
    let shares_an_end =
        |name: &str| typed.chars().count() < 3 || ends(name).0 == first || ends(name).1 == last;
    names
        .into_iter()
        .filter(|name| slips_allowed > 1 || shares_an_end(name))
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

/// Lets an enum with an `ALL` list and a `name` method be printed, parsed and sent as JSON by name.
macro_rules! by_name {
    ($type:ident, $what:literal) => {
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

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                to.serialize_str(self.name())
            }
        }

        $crate::names::from_text!($type, "enum": Self::ALL.iter().map(|each| each.name()).collect::<Vec<_>>());
    };
}

/// Lets a type that is parsed from the command line's text be read from a JSON string in the same way.
macro_rules! from_text {
    ($type:ident $(, $($schema:tt)*)?) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string" $(, $($schema)*)? })
            }
        }
    };
}

pub(crate) use {by_name, from_text};
