//! Released command lines keep their exit statuses, JSON fields and CSV columns.
//!
//! A later release may add fields and columns, so only those of `data/contract.txt` are looked at.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::common;

const FEW: &str = "--answers tests/data/few-answers.txt --guesses tests/data/few-guesses.txt";

/// How closely an output must agree with the released one.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Values,
    Types,
}

/// A line that starts with `$`, `~` or `<`, and the output below it.
struct Case {
    line: &'static str,
    released: String,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::<Case>::new();
    for line in include_str!("../data/contract.txt").lines() {
        if line.starts_with(['$', '~', '<']) {
            cases.push(Case { line, released: String::new() });
        } else if !line.is_empty() && !line.starts_with('#') {
            cases.last_mut().unwrap().released += &format!("{line}\n");
        }
    }
    cases
}

fn check(case: &Case, folder: &Path) -> Result<(), String> {
    let in_folder = |text: &str| text.replace("TMP", folder.to_str().unwrap());
    let (sign, rest) = case.line.split_once(' ').unwrap();
    let output = if sign == "<" {
        fs::read_to_string(in_folder(rest)).map_err(|error| error.to_string())?
    } else {
        let (arguments, status) = rest.rsplit_once(" -> ").unwrap();
        let mut command = common::command("");
        command.args(arguments.replace("FEW", FEW).split(' ').map(in_folder));
        let run = common::run(command.env("JOTTLE_CACHE_DIR", folder.join("cache")), "");
        if run.status != status.parse().ok() {
            return Err(format!("{run:?}"));
        }
        run.stdout
    };

    let held = if sign == "~" { Held::Types } else { Held::Values };
    if case.released.starts_with(['{', '[']) {
        let now = serde_json::from_str(&output).map_err(|error| error.to_string())?;
        check_json("", &serde_json::from_str(&case.released).unwrap(), &now, held)
    } else if case.released.is_empty() {
        Ok(())
    } else {
        check_csv(&case.released, &output, held)
    }
}

fn check_json(path: &str, released: &Value, now: &Value, held: Held) -> Result<(), String> {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => {
            for (name, value) in released {
                let path = format!("{path}.{name}");
                let field = now.get(name).ok_or_else(|| format!("{path} is gone"))?;
                check_json(&path, value, field, held)?;
            }
            Ok(())
        }
        (Value::Array(released), Value::Array(now)) => {
            let may_be_longer = held == Held::Types;
            if now.len() < released.len() || (now.len() > released.len() && !may_be_longer) {
                return Err(format!("{path} has {} items, not {}", now.len(), released.len()));
            }
            for (index, (released, now)) in released.iter().zip(now).enumerate() {
                check_json(&format!("{path}[{index}]"), released, now, held)?;
            }
            Ok(())
        }
        _ if released == now => Ok(()),
        _ if held == Held::Types && type_of(released) == type_of(now) => Ok(()),
        _ => Err(format!("{path} is {now}, not {released}")),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "decimal",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// The released columns must come first, since scripts count them.
fn check_csv(released: &str, now: &str, held: Held) -> Result<(), String> {
    let released = rows(released);
    let mut now = rows(now);
    for row in &mut now {
        row.truncate(released[0].len());
    }
    if held == Held::Types {
        now.truncate(1);
    }
    if now == released { Ok(()) } else { Err(format!("the rows are {now:?}, not {released:?}")) }
}

fn rows(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

/// Runs the cases that are, or are not, of `bench`, which is slow enough to run beside the rest.
fn check_all(of_bench: bool) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let mut cases = cases();
    cases.retain(|case| case.line.starts_with("~ bench") == of_bench);
    let mut breaches = Vec::new();
    for case in &cases {
        if let Err(breach) = check(case, folder.path()) {
            breaches.push(format!("{}\n    {breach}", case.line));
        }
    }
    assert!(breaches.is_empty(), "\n{}", breaches.join("\n"));
    cases.len()
}

#[test]
fn released_command_lines_give_what_they_gave() {
    assert!(check_all(false) > 100);
}

#[test]
fn bench_keeps_its_fields_and_columns() {
    assert_eq!(check_all(true), 2);
}

#[test]
fn only_additions_pass() {
    let passes = |now: &str, held| {
        let released = serde_json::json!({ "rows": [{ "total": 2 }] });
        check_json("", &released, &serde_json::from_str(now).unwrap(), held).is_ok()
    };
    assert!(passes(r#"{ "rows": [{ "total": 2, "new": 1 }] }"#, Held::Values));
    assert!(passes(r#"{ "rows": [{ "total": 3 }] }"#, Held::Types));
    assert!(!passes(r#"{ "rows": [{ "total": 3 }] }"#, Held::Values));
    assert!(!passes(r#"{ "rows": [{ "total": 2.0 }] }"#, Held::Types));
    assert!(!passes(r#"{ "rows": [{}] }"#, Held::Types));
    assert!(!passes(r#"{ "rows": [] }"#, Held::Types));

    assert!(check_csv("a,b\n1,2\n", "a,b,c\n1,2,3\n", Held::Values).is_ok());
    assert!(check_csv("a,b\n1,2\n", "a,b\n1,3\n", Held::Values).is_err());
    assert!(check_csv("a,b\n", "b,a\n2,1\n", Held::Types).is_err());
}
