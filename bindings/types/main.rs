//! Writes the Python and TypeScript types of the commands, from the JSON Schema of the Rust ones.
//! Its arguments are the two files.

mod python;
mod typescript;

use jottle::commands::{self, PuzzleOptions};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

/// The schema of each named type.
type Definitions = Map<String, Value>;

const NOTICE: &str = "Written by bindings/types/write, from the Rust types. Do not edit it.";

fn main() -> std::io::Result<()> {
    // A field with a default is optional in a request, and one that may be skipped is in a result.
    let mut requests = SchemaSettings::default().for_deserialize().into_generator();
    requests.subschema_for::<PuzzleOptions>();
    requests.subschema_for::<commands::words::WordsRequest>();
    requests.subschema_for::<commands::rank::RankRequest>();
    requests.subschema_for::<commands::solve::SolveRequest>();
    requests.subschema_for::<commands::sheet::SheetRequest>();
    requests.subschema_for::<commands::merge::MergeRequest>();
    requests.subschema_for::<commands::sweep::SweepRequest>();
    requests.subschema_for::<commands::review::ReviewRequest>();
    requests.subschema_for::<commands::verify::VerifyRequest>();
    requests.subschema_for::<commands::review_games::GamesRequest>();
    requests.subschema_for::<commands::assist::AssistRequest>();
    requests.subschema_for::<commands::play::PlayRequest>();
    let mut results = SchemaSettings::default().for_serialize().into_generator();
    results.subschema_for::<commands::rank::RankResult>();
    results.subschema_for::<commands::solve::SolveResult>();
    results.subschema_for::<commands::sheet::SheetResult>();
    results.subschema_for::<commands::sweep::SweepResult>();
    results.subschema_for::<commands::sweep::GameRecord>();
    results.subschema_for::<commands::review::ReviewResult>();
    results.subschema_for::<commands::review_games::GamesResult>();
    results.subschema_for::<commands::review_games::ReviewedGame>();
    results.subschema_for::<commands::verify::VerifyResult>();
    let python = python::module(requests.definitions(), results.definitions());

    let mut requests = SchemaSettings::default().for_deserialize().into_generator();
    requests.subschema_for::<PuzzleOptions>();
    requests.subschema_for::<jottle_web::Request>();
    let mut results = SchemaSettings::default().for_serialize().into_generator();
    results.subschema_for::<jottle_web::Results>();
    let mut definitions = requests.take_definitions(true);
    definitions.extend(results.take_definitions(true));

    let paths = std::env::args_os().skip(1);
    let texts = [python, typescript::module(&definitions)];
    paths.zip(texts).try_for_each(|(path, text)| std::fs::write(path, text))
}

/// The name of the type that a schema refers to, if it is a reference.
fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

/// The alternatives that a schema allows, each with at most one `type`.
fn alternatives(schema: &Value) -> Vec<Value> {
    if let Some(several) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        return several.iter().flat_map(alternatives).collect();
    }
    let with_type = |name: &Value| {
        let mut one = schema.clone();
        one["type"] = name.clone();
        one
    };
    match schema["type"].as_array() {
        Some(names) => names.iter().map(with_type).collect(),
        None => vec![schema.clone()],
    }
}

/// Each field of an object: its name, its schema, and whether it is always there.
fn fields(schema: &Value) -> impl Iterator<Item = (&str, &Value, bool)> {
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties.map(|(name, field)| (name.as_str(), field, required.iter().any(|each| each == name)))
}

/// The doc comment of a type or a field, on one line.
fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

/// The values of a map, if the schema is one's.
fn map_values(schema: &Value) -> Option<&Value> {
    schema["patternProperties"].as_object()?.values().next()
}
