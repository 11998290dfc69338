//! A `TypedDict` of keyword arguments for each request, and a dataclass for each result.

use serde_json::Value;

use crate::{Definitions, NOTICE, alternatives, description, fields, map_values, reference};

/// The fields that a method takes by position, or fills in itself.
const NOT_KEYWORDS: &[&str] = &[
    "clues",
    "pasted",
    "word",
    "journals",
    "strategy",
    "aliases",
    "by",
    "text",
    "log",
    "lists",
    "usual_lists",
];

/// The alias in `_arguments.py` for each option that takes more in Python than its schema shows.
const ALIASES: &[(&str, &[&str])] = &[
    ("WordSource", &["answers", "guesses"]),
    ("NumberSource", &["frequencies", "weights"]),
    ("Exclusions", &["exclude"]),
    ("Columns", &["column"]),
    ("Colors", &["colors"]),
    ("SecretSets", &["secrets"]),
    ("File", &["cache_dir", "certificate", "journal", "games", "replies", "report"]),
];

/// The types that have an alias of the same name.
const NAMED_ALIASES: &[&str] = &["Cap", "Shard", "Size", "TimeLimit", "TreeOutput"];

/// The columns for a line of text, inside its indentation and quotes.
const WIDTH: usize = 88;

pub fn module(requests: &Definitions, results: &Definitions) -> String {
    let mut text = format!(
        "\"\"\"{NOTICE}\"\"\"\n\nfrom dataclasses import dataclass, field\n\
         from typing import Annotated, TypedDict\n\nfrom . import _arguments as check\n"
    );
    for (name, schema) in requests {
        if name.ends_with("Request") || name == "PuzzleOptions" {
            text += &options(name, schema);
        }
    }
    let mut written = Vec::new();
    for name in results.keys() {
        dataclass(name, results, &mut written, &mut text);
    }
    text
}

fn options(name: &str, schema: &Value) -> String {
    let mut text =
        format!("\nclass {}(TypedDict, total=False):\n", name.replace("Request", "Options"));
    for (option, field, _) in fields(schema) {
        let is_verified_tree = (name, option) == ("VerifyRequest", "tree");
        if !NOT_KEYWORDS.contains(&option) && !is_verified_tree {
            let help = as_keywords(&description(field));
            let lines: Vec<_> = textwrap::wrap(&help, WIDTH - 4);
            let literal = format!("{:?}", lines.join(" \n")).replace("\\n", "\"\n\"");
            text +=
                &format!("    {option}: Annotated[check.{}, {literal}]\n", alias(option, field));
        }
    }
    text
}

/// Help that names options as on the command line, with them as keywords.
fn as_keywords(help: &str) -> String {
    let word = |word: &str| match word.strip_prefix("--") {
        Some(option) => option.replace('-', "_"),
        None => word.to_owned(),
    };
    help.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn alias<'a>(option: &str, field: &Value) -> &'a str {
    if let Some((alias, _)) = ALIASES.iter().find(|(_, options)| options.contains(&option)) {
        return alias;
    }
    let schema = &alternatives(field)[0];
    if let Some(name) = reference(schema) {
        return NAMED_ALIASES.iter().find(|&&alias| alias == name).unwrap_or(&"Text");
    }
    match schema["type"].as_str() {
        Some("boolean") => "Switch",
        Some("integer") if schema["minimum"] == 1 => "Count",
        Some("integer") => "Whole",
        Some("number") => "Real",
        Some("string") => "Text",
        Some("array") if schema["items"]["type"] == "string" => "Names",
        _ => panic!("the option {option} needs an entry in ALIASES"),
    }
}

/// Adds the class of this `name` to `text`, after those that it refers to.
fn dataclass<'a>(
    name: &'a str,
    all: &'a Definitions,
    written: &mut Vec<&'a str>,
    text: &mut String,
) {
    let schema = &all[name];
    if schema["type"] != "object" || written.contains(&name) {
        return;
    }
    written.push(name);
    let mut members: Vec<_> = fields(schema).collect();
    // A field called `list` hides that type from those after it.
    members.sort_by_key(|&(name, ..)| name == "list");
    let mut class =
        format!("\n@dataclass(frozen=True, kw_only=True)\nclass {name}:\n{}\n", docstring(schema));
    for (name, field, is_required) in members {
        for kind in alternatives(field) {
            let part = reference(&kind).or(reference(&kind["items"]));
            if let Some((part, _)) = part.and_then(|part| all.get_key_value(part)) {
                dataclass(part, all, written, text);
            }
        }
        let kind = annotation(field, all);
        let rest = match (is_required, kind.ends_with("None")) {
            (true, _) => "",
            (false, true) => " = None",
            (false, false) if kind.starts_with("list") => " = field(default_factory=list)",
            (false, false) => " | None = None",
        };
        class += &format!("    {name}: {kind}{rest}\n{}", docstring(field));
    }
    *text += &class;
}

fn docstring(schema: &Value) -> String {
    format!(
        "    \"\"\"{}\"\"\"\n",
        textwrap::fill(&description(schema), WIDTH).replace('\n', "\n    ")
    )
}

fn annotation(schema: &Value, all: &Definitions) -> String {
    let one = |schema: &Value| match (reference(schema), schema["type"].as_str()) {
        (Some(name), _) if all[name]["type"] == "object" => name.to_owned(),
        (Some(_), _) | (_, Some("string")) => "str".to_owned(),
        (_, Some("null")) => "None".to_owned(),
        (_, Some("boolean")) => "bool".to_owned(),
        (_, Some("integer")) => "int".to_owned(),
        (_, Some("number")) => "float".to_owned(),
        (_, Some("array")) => format!("list[{}]", annotation(&schema["items"], all)),
        _ if schema["additionalProperties"] == true => "dict[str, object]".to_owned(),
        _ => format!("dict[int, {}]", annotation(map_values(schema).expect("it is a map"), all)),
    };
    alternatives(schema).iter().map(one).collect::<Vec<_>>().join(" | ")
}
