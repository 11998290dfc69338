//! Every example in the README and docs/ runs. The language of its code block says how.
//!
//! | Language | What is done with the block |
//! |---|---|
//! | `console` | Each `$` line runs in a shell, and must print the lines under it. A line of `...` stands for any lines. What follows a prompt such as `guess 1 of 6> ` is typed in. |
//! | `sh` | It runs in a scratch folder that has the files which it names, and must succeed. [`EXCEPTIONS`] has the commands that are slow or cannot run as they stand. |
//! | `rust` | src/lib.rs makes it a doctest. |
//! | `pycon` | The Python package's tests run it. |
//! | `text` | It is a sample of a file, or a drawing. The trees of docs/trees.md are verified. |

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::common::{self, Folder, Run};

/// What is done with a command that `cargo test` cannot simply run.
#[derive(Clone, Copy)]
enum Exception {
    /// It takes seconds even in a release build, so its block is left to the ignored test.
    Slow,
    /// It takes many minutes. The ignored test interrupts it, and it must not have failed by then.
    Interrupted,
    /// It runs with this in place of the text that was looked for.
    Replaced(&'static str),
    /// It builds, installs or serves something. This line of .ci/run does the same.
    InCi(&'static str),
}

use Exception::{InCi, Interrupted, Replaced, Slow};

/// Each exception applies to the commands that contain its text.
const EXCEPTIONS: &[(&str, Exception)] = &[
    ("--bound 7900", Slow),
    ("--lists nyt-extended --beam 10", Slow),
    ("--strategy S --answers all", Slow),
    ("--answers all --strategy weighted-entropy", Slow),
    ("$SLURM_ARRAY_TASK_ID", Slow),
    ("--all --journal", Interrupted),
    ("--minimize losses --max-guesses 4", Interrupted),
    ("--answers all --weights common", Interrupted),
    ("--only every-opener", Interrupted),
    ("benches/compare.py", Interrupted),
    ("--strategy S", Replaced("--strategy most-parts")),
    ("/usr/share/dict/spanish", Replaced("spanish.txt")),
    ("cargo run --release -- solve", Slow),
    ("cargo run --release --", Replaced("jottle")),
    // The only host is this machine, and a clue keeps the puzzle small. tools/tests has runs over ssh.
    ("tools/solve-on-many.sh", Slow),
    ("--work run --", Replaced("--work run --shards 2 -- tarse=BBYBB")),
    ("--all --format csv > openers.csv", Replaced("--all --format csv --shards 2 -- tarse=BBYBG")),
    // Each peer would have to be fetched and built. tools/tests has runs with stand-ins for them.
    ("--chart docs/speed.svg", Slow),
    (
        "--alex1770 PATH --gandalf013 PATH --wordle-simd PATH --mmstrat PATH --doddle PATH",
        Replaced("--only tarse --runs 1"),
    ),
    ("--earlier PATH", Slow),
    ("--earlier PATH", Replaced("--earlier jottle --only tarse --runs 1")),
    ("cargo test", InCi("cargo test --locked")),
    ("pip install .", InCi("step install_wheel")),
    ("pip install '.[pandas]'", InCi("step install_wheel")),
    ("bindings/web/build", InCi("bindings/web/build")),
    ("python3 -m http.server", InCi("npm --prefix bindings/web test")),
];

/// The files that examples name, and a command that makes each. `$ROOT` is the repository.
const FILES: &[(&str, &str)] = &[
    ("mine.txt", "head -n 60 \"$ROOT/data/nyt-answers.txt\" > mine.txt"),
    ("my-answers.txt", "sort \"$ROOT/data/original-answers.txt\" > my-answers.txt"),
    ("spanish.txt", "printf 'camino\\nciudad\\nmañana\\nniño\\n' > spanish.txt"),
    ("subtitles.csv", "printf 'word,films,books\\ncrane,9,2\\nslate,4,7\\n' > subtitles.csv"),
    (
        "words.ts",
        "echo 'const answers = [\"crane\", \"slate\"]; const allowed = [\"salet\", \"tarse\"];' > words.ts",
    ),
    ("salet.tree", "jottle solve --lists original --mode hard --guess salet --tree salet.tree"),
    ("rest.csv", "jottle solve tarse=BBYBG --tree rest.csv"),
    ("hosts.txt", "echo : > hosts.txt"),
    ("docs/speed.svg", "mkdir docs"),
    ("data/", "ln -s \"$ROOT/data\" data"),
    ("tools/", "ln -s \"$ROOT/tools\" tools"),
    ("bindings/", "ln -s \"$ROOT/bindings\" bindings"),
    ("target/release/", "mkdir -p target/release && ln -s \"$(command -v jottle)\" target/release"),
    // This is what `sbatch shards.sh 11219` gives to one of its tasks.
    ("$SLURM_", "set -- 11219; SLURM_ARRAY_TASK_ID=7 SLURM_CPUS_PER_TASK=2"),
];

/// The programs that an example may run without being among the [`EXCEPTIONS`].
const PROGRAMS: [&str; 5] = ["export", "grep", "jottle", "jottle-check", "printf"];

struct Block {
    page: String,
    line: usize,
    language: String,
    text: String,
}

impl Block {
    fn place(&self) -> String {
        format!("{}, line {}", self.page, self.line)
    }
}

/// The code blocks of the README and docs/.
fn all_blocks() -> Vec<Block> {
    let docs = fs::read_dir("docs").unwrap().map(|file| file.unwrap().path().display().to_string());
    let mut pages: Vec<_> = docs.filter(|page| page.ends_with(".md")).collect();
    pages.push("README.md".to_owned());
    pages.sort();

    let mut blocks = Vec::new();
    for page in pages {
        let contents = fs::read_to_string(&page).unwrap();
        let mut lines = contents.lines().zip(1..);
        while let Some((opening, line)) = lines.next() {
            let Some(language) = opening.trim_start().strip_prefix("```") else { continue };
            let inside = lines.by_ref().take_while(|(text, _)| text.trim() != "```");
            let text = inside.map(|(text, _)| format!("{text}\n")).collect();
            blocks.push(Block { page: page.clone(), line, language: language.to_owned(), text });
        }
    }
    blocks
}

fn blocks_in(language: &str) -> Vec<Block> {
    let mut blocks = all_blocks();
    blocks.retain(|block| block.language == language);
    assert!(!blocks.is_empty(), "there is no {language} block");
    blocks
}

/// Runs `script` in `folder`, with this build of jottle on the PATH. It stops at the first failure.
fn bash(folder: &Folder, script: &str, input: &str) -> Run {
    let path = format!("{}:{}", common::programs().display(), env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-e", "-o", "pipefail", "-c", script]).current_dir(&folder.0);
    common::isolate(&mut shell).env("PATH", path).env("ROOT", env!("CARGO_MANIFEST_DIR"));
    shell.env("HOME", folder.0.path()).env("JOTTLE_CACHE_DIR", folder.0.path().join("cache"));
    common::run(shell.env("NO_COLOR", "1").env("LC_COLLATE", "C"), input)
}

/// Whether the `printed` lines are the `shown` ones, where a line of `...` stands for any lines.
fn is_shown_by(printed: &[&str], shown: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|at| is_shown_by(&printed[at..], rest)),
        [first, rest @ ..] => printed.first() == Some(first) && is_shown_by(&printed[1..], rest),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim().lines().map(str::trim_end).collect()
}

#[test]
fn console_blocks_print_what_they_show() {
    for block in blocks_in("console") {
        let (folder, place) = (Folder::new(), block.place());
        let text = block.text.strip_prefix("$ ").unwrap_or_else(|| panic!("{place}: no command"));
        for example in text.split("\n$ ") {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let prompts = shown.lines().filter_map(|line| line.split_once("> "));
            let typed: String = prompts.map(|(_, typed)| format!("{typed}\n")).collect();
            let run = bash(&folder, command, &typed);

            // An example shows either a result or an error. It leaves out the notes on stderr.
            let is_error = shown.starts_with("error:");
            let is_no = shown.contains("No strategy wins every game");
            assert_eq!(run.status != Some(0), is_error || is_no, "{place}: {command}: {run:?}");
            let printed = if is_error { &run.stderr } else { &run.stdout };
            let is_right = is_shown_by(&lines(printed), &lines(shown));
            assert!(is_right, "{place}: {command} printed\n{printed}\nand not\n{shown}");
        }
    }
}

#[test]
fn dots_stand_for_any_lines_and_nothing_else_may_differ() {
    let printed = ["a", "b", "c", "d"];
    assert!(is_shown_by(&printed, &["a", "...", "d"]) && is_shown_by(&printed, &["a", "..."]));
    assert!(!is_shown_by(&printed, &["a", "...", "c"]) && !is_shown_by(&printed, &["a", "b", "c"]));
    assert!(!is_shown_by(&printed, &["b", "..."]) && !is_shown_by(&[], &["a"]));
}

/// The commands of an `sh` block, each on one line and without its comment.
fn commands(block: &Block) -> Vec<String> {
    let text = block.text.replace("\\\n", "");
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(" # ").next().unwrap().trim().to_owned()).collect()
}

fn exceptions(command: &str) -> Vec<(&'static str, Exception)> {
    EXCEPTIONS.iter().copied().filter(|(text, _)| command.contains(text)).collect()
}

fn is_slow(block: &Block) -> bool {
    let mut exceptions = commands(block).into_iter().flat_map(|command| exceptions(&command));
    exceptions.any(|(_, exception)| matches!(exception, Slow | Interrupted))
}

/// The line of shell that stands for an example's `command`.
fn to_run(command: &str) -> String {
    let mut line = command.to_owned();
    for (text, exception) in exceptions(command) {
        line = match exception {
            Slow => line,
            Interrupted => {
                format!("timeout --preserve-status --signal INT 3 {line} || test $? = 130")
            }
            Replaced(replacement) => line.replace(text, replacement),
            InCi(_) => return "true".to_owned(),
        };
    }
    line
}

fn run_sh_block(block: &Block) {
    let script: Vec<_> = commands(block).iter().map(|command| to_run(command)).collect();
    let script = script.join("\n");
    let files = FILES.iter().filter(|(name, _)| script.contains(name));
    let preparation: String = files.map(|(_, command)| format!("{command}\n")).collect();
    let run = bash(&Folder::new(), &format!("{preparation}{script}"), "");
    assert_eq!(run.status, Some(0), "{}:\n{script}\n{}", block.place(), run.stderr);
}

#[test]
fn quick_sh_blocks_succeed() {
    blocks_in("sh").iter().filter(|block| !is_slow(block)).for_each(run_sh_block);
}

#[test]
#[ignore = "it takes two minutes in a release build, and needs the programs that .ci/run installs"]
fn slow_sh_blocks_succeed() {
    blocks_in("sh").iter().filter(|block| is_slow(block)).for_each(run_sh_block);
}

#[test]
fn every_command_of_an_sh_block_is_run_here_or_in_ci() {
    let mut all_commands = Vec::new();
    for block in blocks_in("sh") {
        for command in commands(&block) {
            let is_known = PROGRAMS.contains(&command.split(' ').next().unwrap())
                || !exceptions(&command).is_empty();
            assert!(is_known, "{}: add `{command}` to EXCEPTIONS", block.place());
            all_commands.push(command);
        }
    }
    let ci = fs::read_to_string(".ci/run").unwrap();
    for (text, exception) in EXCEPTIONS {
        let is_used = all_commands.iter().any(|command| command.contains(text));
        assert!(is_used, "no example has `{text}`, so remove it from EXCEPTIONS");
        if let InCi(step) = exception {
            assert!(ci.contains(step), ".ci/run no longer has `{step}`, which stood for `{text}`");
        }
    }
}

#[test]
fn no_block_is_of_a_kind_that_nothing_runs() {
    let library = fs::read_to_string("src/lib.rs").unwrap();
    let python_files =
        fs::read_dir("bindings/python/tests").unwrap().map(|file| file.unwrap().path());
    let python_tests: String = python_files
        .filter(|file| file.extension() == Some("py".as_ref()))
        .map(|file| fs::read_to_string(file).unwrap())
        .filter(|source| source.contains("import doctest"))
        .collect();

    for block in all_blocks() {
        let Block { page, text, .. } = &block;
        let is_run = match block.language.as_str() {
            "console" | "sh" => true,
            "rust" => library.contains(&format!("#[doc = include_str!(\"../{page}\")]")),
            "pycon" => python_tests.contains(&format!("\"{page}\"")),
            "text" => !text.lines().any(|line| line.starts_with("$ ") || line.starts_with(">>> ")),
            _ => false,
        };
        assert!(is_run, "{}: nothing runs this `{}` block", block.place(), block.language);
    }
}

#[test]
fn the_sample_trees_are_sound() {
    let blocks =
        blocks_in("text").into_iter().filter(|block| Path::new(&block.page).ends_with("trees.md"));
    let samples: Vec<_> = blocks.map(|block| block.text).collect();
    let [csv, wordle, jotto, nested] = &samples[..] else { panic!("a sample is new, or gone") };

    // Each tree finds its first answer with one guess, the next with two, and so on.
    let check = |tree: &str, answers: &str, game: &str, total: u64| {
        let folder = Folder::new();
        folder.write("tree", tree);
        folder.write("answers.txt", &answers.replace(' ', "\n"));
        let run = folder
            .jottle(&format!("verify tree --answers answers.txt --game {game} --format json"));
        run.ok();
        assert_eq!(common::number(&run.json()["total"]), total, "{tree}");
    };
    check(csv, "bumpy crane crate", "wordle", 6);
    check(wordle, "bumpy crane crate", "wordle", 6);
    check(jotto, "least stale", "jotto", 3);
    for tree in nested.lines() {
        check(tree, "bumpy dumpy jumpy", "wordle", 6);
    }
}
