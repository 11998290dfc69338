//! The library has three layers, and no module imports from a layer above its own.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const TOP: [&str; 3] = ["advice", "commands", "input"];
const MIDDLE: [&str; 7] = ["absurdle", "bench", "boards", "search", "strategy", "sweep", "tree"];

/// The layer of a module of the crate's root. Any that is not listed is at the bottom.
fn layer(module: &str) -> u8 {
    match module {
        _ if TOP.contains(&module) => 2,
        _ if MIDDLE.contains(&module) => 1,
        _ => 0,
    }
}

/// The names and punctuation marks of some source code, without its comments and its unit tests.
fn tokens(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_mark = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
    let mut tokens = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let mut start = 0;
        for (at, mark) in line.match_indices(is_mark) {
            tokens.extend([&line[start..at], mark]);
            start = at + mark.len();
        }
        tokens.push(&line[start..]);
    }
    tokens.retain(|token| !token.trim().is_empty());
    tokens
}

/// The names that follow `crate::`. In `crate::{Reader, search::{Search, Shard}}`, they are
/// `Reader` and `search`.
fn names_from_root(source: &str) -> Vec<&str> {
    let tokens = tokens(source);
    let mut names = Vec::new();
    for start in (0..tokens.len()).filter(|&at| tokens[at..].starts_with(&["crate", ":", ":"])) {
        let mut depth = 0;
        for pair in tokens[start + 2..].windows(2) {
            match (pair[0], pair[1]) {
                (_, "{") => depth += 1,
                (_, "}") => depth -= 1,
                (_, name) if depth == 0 => names.push(name),
                ("{" | ",", name) if depth == 1 => names.push(name),
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    names
}

/// For each name that the crate's root imports, the module that it comes from.
fn homes(root: &str) -> HashMap<&str, &str> {
    let mut homes = HashMap::new();
    for statement in tokens(root).split(|&token| token == ";") {
        let Some(at) = statement.iter().position(|&token| token == "use") else { continue };
        let module = statement[at + 1];
        homes.extend(statement[at + 2..].iter().map(|&name| (name, module)));
    }
    homes
}

/// What the `source` of a file of `module` imports from the layers above it.
fn upward_imports<'a>(root: &str, module: &str, source: &'a str) -> Vec<&'a str> {
    let homes = homes(root);
    let mut names = names_from_root(source);
    names.retain(|name| layer(homes.get(name).unwrap_or(name)) > layer(module));
    names
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| rust_files(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        vec![path.to_owned()]
    } else {
        Vec::new()
    }
}

#[test]
fn imports_only_go_down() {
    let root = fs::read_to_string("src/lib.rs").unwrap();
    let mut faults = Vec::new();
    for file in rust_files(Path::new("src")) {
        let stem = file.with_extension("");
        let path: Vec<_> = stem.iter().skip(1).map(|name| name.to_str().unwrap()).collect();
        if path.iter().any(|name| ["bin", "lib", "testing", "tests"].contains(name)) {
            continue;
        }
        // Enough steps of `super` also lead to the root.
        let to_root = "super::".repeat(path.iter().filter(|&&name| name != "mod").count());
        let source = fs::read_to_string(&file).unwrap().replace(&to_root, "crate::");
        for name in upward_imports(&root, path[0], &source) {
            faults.push(format!("{} imports {name} from a layer above it", file.display()));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    let root = "pub use input::{Reader, Reading as Read};\npub use words::WordList;";
    let upward = |source| upward_imports(root, "search", source);
    assert_eq!(upward("use crate::input::Reader;"), ["input"]);
    assert_eq!(upward("use crate::{WordList, tree::{A, Reader},\n Read};"), ["Read"]);
    assert_eq!(upward("fn f() -> Vec<crate::Reader> { crate::advice::g() }"), ["Reader", "advice"]);
    assert!(upward("/// See [`crate::Reader`].\npub(crate) use crate::sweep::Sweep;").is_empty());
    assert!(upward("#[cfg(test)]\nmod tests {\n    use crate::Reader;\n}").is_empty());
}
