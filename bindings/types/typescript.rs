//! A TypeScript type for each definition. Prettier lays them out.

use serde_json::Value;

use crate::{Definitions, NOTICE, alternatives, fields, map_values, reference};

pub fn module(definitions: &Definitions) -> String {
    let export = |(name, schema)| format!("\nexport type {name} = {};\n", annotation(schema));
    format!("/** {NOTICE} */\n") + &definitions.iter().map(export).collect::<String>()
}

fn annotation(schema: &Value) -> String {
    alternatives(schema).iter().map(alternative).collect::<Vec<_>>().join(" | ")
}

fn alternative(schema: &Value) -> String {
    let listed = |key: &str, between, item: fn(&Value) -> String| {
        Some(schema[key].as_array()?.iter().map(item).collect::<Vec<_>>().join(between))
    };
    if let Some(name) = reference(schema) {
        // An enum's variant has its tag beside the type that it wraps.
        return if schema["type"] == "object" {
            format!("({} & {name})", object(schema))
        } else {
            name.into()
        };
    }
    if let Some(values) =
        schema.get("const").map(Value::to_string).or(listed("enum", " | ", Value::to_string))
    {
        return values;
    }
    match schema["type"].as_str().expect("a schema has a type") {
        "integer" => "number".to_owned(),
        "array" => match listed("prefixItems", ", ", annotation) {
            Some(items) => format!("[{items}]"),
            None => format!("({})[]", annotation(&schema["items"])),
        },
        "object" => match map_values(schema) {
            Some(values) => format!("Record<string, {}>", annotation(values)),
            None => object(schema),
        },
        other => other.to_owned(),
    }
}

fn object(schema: &Value) -> String {
    let member = |(name, field, is_required): (&str, _, bool)| {
        format!("{name}{}: {}; ", if is_required { "" } else { "?" }, annotation(field))
    };
    format!("{{ {}}}", fields(schema).map(member).collect::<String>())
}
