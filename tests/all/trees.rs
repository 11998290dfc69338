//! Writing trees, reading them back, and catching wrong ones.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use jottle::tree::{DecisionTree, TreeFile, TreeFormat};
use jottle::{Clue, ErrorKind, Game, Lists, Mode, Position, Puzzle, WordId, WordList};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Run, command, jottle, run};

const READABLE: [TreeFormat; 3] = [TreeFormat::Json, TreeFormat::Csv, TreeFormat::Selby];

/// The clue after which joint and point are the original lists' only candidates.
const TWO_LEFT: &str = "--lists original crane=BBBGB moist=BGGBG";

/// The tree of the strategy `pick`.
fn grow(root: &Position<'_>, mut pick: impl FnMut(&Position<'_>) -> WordId) -> DecisionTree {
    let (mut games, mut open) = (Vec::new(), vec![root.clone()]);
    while let Some(position) = open.pop() {
        if position.is_won() {
            games.push(position.clues()[root.clues().len()..].iter().map(|c| c.guess).collect());
        } else {
            open.extend(position.split(pick(&position)).into_iter().map(|(_, part)| part));
        }
    }
    DecisionTree::from_games(root, games).unwrap()
}

fn first_candidate(position: &Position<'_>) -> WordId {
    position.candidates().next().unwrap()
}

fn small_puzzle(game: Game, words: &str) -> Puzzle {
    Puzzle::builder(WordList::new(words.split(' ')).unwrap()).game(game).build().unwrap()
}

fn save(extension: &str, contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(format!("t.{extension}"));
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn read(root: &Position<'_>, format: TreeFormat, bytes: &[u8]) -> jottle::Result<DecisionTree> {
    let (_folder, path) = save(format.extension(), bytes);
    TreeFile::open(path)?.verify(root)
}

fn verify(extension: &str, contents: impl AsRef<[u8]>, args: &str) -> Run {
    let (_folder, path) = save(extension, contents);
    run(command("verify").arg(path).args(args.split_whitespace()), "")
}

/// A puzzle whose symbols are those that the formats have to take care with.
fn random_puzzle(rng: &mut Pcg64) -> Puzzle {
    let pool: Vec<_> = "ab01ñї\"',;:#=+<{\\".chars().collect();
    let (count, length) = (rng.random_range(2..6), rng.random_range(2..12));
    let symbols: Vec<_> = pool.sample(rng, count).copied().collect();
    let mut list = |count| {
        let mut word = || (0..length).map(|_| symbols.choose(rng).unwrap()).collect::<String>();
        WordList::new((0..count).map(|_| word())).unwrap()
    };
    let builder = Puzzle::builder(list(25)).guesses(list(10)).max_guesses(None);
    let game = *Game::ALL.choose(rng).unwrap();
    let modes = Mode::ALL.iter().filter(|&&mode| game == Game::Wordle || mode != Mode::Hard);
    builder.game(game).mode(*modes.choose(rng).unwrap()).build().unwrap()
}

/// A position after up to two clues, and a tree of random legal guesses from it.
fn random_tree<'p>(puzzle: &'p Puzzle, rng: &mut Pcg64) -> (Position<'p>, DecisionTree) {
    let mut root = puzzle.start();
    for _ in 0..rng.random_range(0..3) {
        let guess = root.legal_guesses().choose(rng).unwrap();
        let parts = root.split(guess).into_iter().filter(|(reply, _)| !reply.is_win());
        root = parts.choose(rng).map_or(root, |(_, part)| part);
    }
    let tree = grow(&root, |position| match position.clues().choose(rng) {
        Some(clue) if puzzle.mode() == Mode::Normal && rng.random_ratio(1, 8) => clue.guess,
        _ if rng.random_ratio(1, 3) => position.legal_guesses().choose(rng).unwrap(),
        _ => position.candidates().choose(rng).unwrap(),
    });
    (root, tree)
}

#[test]
fn every_written_tree_reads_back_the_same() {
    for seed in 0..300 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let puzzle = random_puzzle(rng);
        let (root, tree) = random_tree(&puzzle, rng);
        for format in READABLE {
            let text = tree.render(&puzzle, format);
            let back = read(&root, format, text.as_bytes());
            assert_eq!(back.map_err(|e| e.to_string()), Ok(tree.clone()), "seed {seed}:\n{text}");
        }
    }
}

/// A tree as other solvers nest it, with or without the branches that win.
fn nested(puzzle: &Puzzle, games: &[&[WordId]], shape: usize, has_wins: bool) -> Value {
    let guess = games[0][0];
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for game in games.iter().filter(|game| game.len() > 1) {
        parts.entry(puzzle.reply(guess, game[game.len() - 1])).or_default().push(&game[1..]);
    }
    let word = puzzle.spell(guess);
    if parts.is_empty() && !has_wins {
        return json!(word);
    }
    let mut map = json!({});
    for (reply, part) in parts {
        map[reply.spell()] = nested(puzzle, &part, shape, has_wins);
    }
    if has_wins && games.iter().any(|game| game.len() == 1) {
        map[puzzle.reply(guess, guess).spell()] = json!(word);
    }
    match shape {
        0 => json!({ "guess": word, "size": games.len(), "map": map }),
        1 => json!({ word: map }),
        _ => {
            map["word"] = json!(word);
            map
        }
    }
}

#[test]
fn nested_json_reads_back_the_same() {
    for seed in 0..300 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let puzzle = random_puzzle(rng);
        let (root, tree) = random_tree(&puzzle, rng);
        let games: Vec<_> = tree.games().collect();
        // A game that opens with the starting clues' guesses is read as spelling those out.
        let opening: Vec<_> = root.clues().iter().map(|clue| clue.guess).collect();
        if !opening.is_empty() && games.iter().any(|game| game.starts_with(&opening)) {
            continue;
        }
        let text =
            nested(&puzzle, &games, rng.random_range(0..3), games.len() == 1 || rng.random());
        let back = read(&root, TreeFormat::Json, text.to_string().as_bytes());
        assert_eq!(back.map_err(|e| e.to_string()), Ok(tree), "seed {seed}:\n{text}");
    }
}

#[test]
fn the_content_tells_the_form() {
    let three = "--answers tests/inputs/three.txt --format json";
    for name in ["tree-leaderboard.txt", "tree-selby.txt", "tree-nested.json"] {
        let text = fs::read_to_string(format!("tests/inputs/{name}")).unwrap();
        for extension in ["txt", "json", "csv", "tree", "html"] {
            let json = verify(extension, &text, three).json();
            assert_eq!([&json["games"], &json["total"]], [3, 6], "{name} as {extension}");
        }
    }
    verify("txt", include_str!("../formats/tree-v1.json"), "").ok();
    let nested = include_str!("../inputs/tree-nested.json");
    verify("js", format!("export default {nested};"), three).ok();
    let listed = r#"{"guess": "bumpy", "children": [
        {"pattern": "BGGGG", "guess": "dumpy", "children": [{"guess": "jumpy"}]}]}"#;
    assert_eq!(verify("json", listed, three).ok(), verify("json", nested, three).ok());
    verify("json", nested.replacen("02222", "12222", 1), three).fails(1, &["inconsistent branch"]);
    verify("json", nested.replace("\"jumpy\"", "7"), three)
        .fails(2, &["\"02222\" to dumpy has no"]);
    verify("json", r#"{"guess": "bumpy", "02222": "dumpy"}"#, three).fails(1, &["\"jumpy\""]);
}

#[test]
fn lines_may_have_more_than_their_guesses() {
    let games = "bumpy\nbumpy,dumpy\nbumpy,dumpy,jumpy\n";
    let selby = include_str!("../inputs/tree-selby.txt");
    let three = "--answers tests/inputs/three.txt --guesses tests/data/few-guesses.txt";
    for text in [
        include_str!("../inputs/tree-header.csv").to_owned(),
        include_str!("../inputs/tree-squares.txt").to_owned(),
        format!("sep=,\nMy best tree,,\n,,\n\"Guess 1\",\"Guess 2\",\"Guess 3\"\n{games}"),
        format!("bumpy strategy, total 6\nguess\n{games}"),
        format!("first,second,third\n{games}"),
        format!("1,2,3\n{games}"),
        format!("Tree v2\n\n{selby}"),
        games.replace(',', " -> "),
        format!("```csv\n{games}```"),
        "Guess 2;note;Guess 1;Guess 3\n;\"easy; lucky\";bumpy\ndumpy;;bumpy\ndumpy;;bumpy;jumpy"
            .into(),
        "|turn_1|turn_2|turn_3|n|\n|-|-|-|-|\n|bumpy|||1|\n|bumpy|dumpy||2|\n|bumpy|dumpy|jumpy|3|"
            .into(),
        "n,a,b,c\n0,bumpy\n1,bumpy,dumpy\n2,bumpy,dumpy,jumpy".to_owned(),
        "bumpy: bumpy\ndumpy: bumpy, dumpy\njumpy: bumpy, dumpy, jumpy".to_owned(),
        "bumpy 22222\nbumpy 02222 dumpy 22222\nbumpy 02222 dumpy 02222 jumpy 22222".to_owned(),
    ] {
        let run = verify("txt", &text, &format!("{three} --format json"));
        assert_eq!(run.status, Some(0), "{text}: {run:?}");
        assert_eq!([&run.json()["games"], &run.json()["total"]], [3, 6], "{text}");
    }
    // The first two lines are only steps, since crane and moist cannot win.
    let steps = "crane\ncrane BBBBB moist\ncrane BBBBB moist YBBBB bumpy";
    verify("txt", steps, "--answers tests/inputs/three.txt --lists nyt --partial").ok();

    for (text, status, phrase) in [
        (format!("bumpy,dump\n{games}"), 2, "line 1: expected a word"),
        (games.replacen('\n', ".\n", 1), 2, "line 1: expected a word"),
        ("guess1,guess2\n".to_owned(), 2, "has no games"),
        (format!("{games}total,6"), 2, "line 4: expected a word"),
        ("bumpy\n  dumpy\n    jumpy".to_owned(), 2, "begin with different words"),
        ("bumpy\n  BGGGG dumpy\n    BGGGG jumpy".to_owned(), 2, "does not follow its guess"),
        ("bumpy\nbumpy 🍎🍏🍏🍏🍏 dumpy".to_owned(), 2, "line 2: expected a word"),
        (games.replace(",dumpy,", ",YGGGG,dumpy,"), 1, "line 3: inconsistent branch"),
    ] {
        verify("txt", &text, three).fails(status, &[phrase]);
    }
}

#[test]
fn a_tree_of_the_former_default_lists_needs_no_options() {
    for name in ["tree-nyt.csv", "tree-nyt.tree"] {
        let text = fs::read_to_string(format!("tests/formats/{name}")).unwrap();
        let run = verify("txt", &text, "stage=GBGBG --format json");
        assert!(run.stderr.contains("held to the lists nyt,"), "{run:?}");
        let json = run.json();
        assert_eq!([&json["games"], &json["total"], &json["puzzle"]["answers"]], [15, 37, 2309]);
        verify("txt", &text, "stage=GBGBG --lists nyt-extended").fails(1, &["missing answer"]);
        let cut = text.trim_end().rsplit_once('\n').unwrap().0;
        verify("txt", cut, "stage=GBGBG").fails(1, &["missing answer"]);
    }
    assert!(jottle("verify tests/formats/tree-v2-nyt.json").ok().contains("2309 answers"));

    let whole = |lists| {
        let puzzle = Puzzle::builtin(lists).build().unwrap();
        grow(&puzzle.start(), first_candidate).render(&puzzle, TreeFormat::Csv)
    };
    assert!(verify("csv", whole(Lists::Nyt), "--allow-losses").ok().contains("2309 answers"));
    let (newer, older) = (whole(Lists::NytExtended), Lists::Nyt.answers());
    let is_older = |line: &&str| older.iter().any(|word| line.ends_with(word));
    let dropped = newer.lines().find(|line| !is_older(line)).unwrap();
    verify("csv", newer.replacen(&format!("\n{dropped}\n"), "\n", 1), "--allow-losses")
        .fails(1, &["missing answer"]);
}

#[test]
fn a_puzzle_with_the_default_lists_verifies_a_tree_of_the_former_ones() {
    use jottle::commands::{PuzzleOptions, Setup, verify};

    let setup = Setup::new(PuzzleOptions::default(), std::sync::Arc::new(())).unwrap();
    for name in ["tree-nyt.csv", "tree-v2-nyt.json"] {
        let tree = format!("tests/formats/{name}").into();
        let mut request = verify::VerifyRequest { tree, ..Default::default() };
        request.game.pasted = Some("stage=GBGBG".to_owned());
        let result = verify::run(&setup, &request, &()).unwrap();
        assert_eq!((result.total, result.puzzle.answers), (37, 2309));
    }
}

#[test]
fn the_builtin_lists_that_a_tree_fits_are_named() {
    for (builder, options) in [
        (Puzzle::builtin(Lists::Original), "fits --lists original\n"),
        (Puzzle::builtin(Lists::MiniNerdle), "fits --lists mini-nerdle\n"),
        (Puzzle::builtin(Lists::Original).all_answers(), "fits --lists original --answers all\n"),
    ] {
        let puzzle = builder.max_guesses(None).build().unwrap();
        let text = grow(&puzzle.start(), first_candidate).render(&puzzle, TreeFormat::Selby);
        assert!(verify("txt", text, "--max-guesses none").stderr.ends_with(options), "{options}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_is_still_a_strategy() {
    let mut refused = 0;
    for seed in 0..900 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let puzzle = random_puzzle(rng);
        let (root, tree) = random_tree(&puzzle, rng);
        let format = *READABLE.choose(rng).unwrap();
        let mut bytes = tree.render(&puzzle, format).into_bytes();
        let (at, from) = (rng.random_range(0..bytes.len()), rng.random_range(0..bytes.len()));
        match rng.random_range(0..4) {
            0 => bytes.truncate(at),
            1 => bytes[at] = rng.random(),
            2 => bytes[at] = bytes[from],
            _ => drop(bytes.drain(at.min(from)..at.max(from))),
        }
        match read(&root, format, &bytes) {
            Ok(tree) => assert_is_a_strategy(&root, &tree),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 600, "{refused}");
}

/// Checks a tree by other means than the library's: every pair of games, and positions.
fn assert_is_a_strategy(root: &Position<'_>, tree: &DecisionTree) {
    let puzzle = root.puzzle();
    assert!(tree.games().map(|game| game[game.len() - 1]).eq(root.candidates()));
    let clues = |game: &[WordId]| -> Vec<Clue> {
        let clue = |&guess| Clue { guess, reply: puzzle.reply(guess, game[game.len() - 1]) };
        game.iter().map(clue).collect()
    };
    for a in tree.games().map(clues) {
        assert!(puzzle.position(&[root.clues(), &a].concat()).unwrap().is_won());
        for b in tree.games().map(clues) {
            let fork = a.iter().zip(&b).find(|(a, b)| a != b);
            assert!(fork.is_none_or(|(a, b)| a.guess == b.guess));
        }
    }
}

#[test]
fn the_text_forms_have_their_layout() {
    let puzzle = small_puzzle(Game::Wordle, "bumpy crane crate dumpy trace");
    let tree = grow(&puzzle.start(), first_candidate);
    let selby = "\
bumpy BBBBB1 crane GGGBG2 crate GGGGG3
                   GGGGG2
                   YGGBG2 trace GGGGG3
      BGGGG1 dumpy GGGGG2
      GGGGG1
";
    assert_eq!(tree.render(&puzzle, TreeFormat::Selby), selby);
    let csv = "bumpy\nbumpy,crane\nbumpy,crane,crate\nbumpy,dumpy\nbumpy,crane,trace\n";
    assert_eq!(tree.render(&puzzle, TreeFormat::Csv), csv);
    let dot = tree.render(&puzzle, TreeFormat::Dot);
    assert!(dot.contains("n1 [label=\"crane\"];\n  n0 -> n1 [label=\"BBBBB\"];"), "{dot}");
    assert_eq!((dot.matches("->").count(), dot.matches("palegreen").count()), (4, 5));

    let later = puzzle.position(&puzzle.parse_clues("crane=BBBBB").unwrap()).unwrap();
    let selby = "crane BBBBB1 bumpy BGGGG2 dumpy GGGGG3\n                   GGGGG2\n";
    assert_eq!(grow(&later, first_candidate).render(&puzzle, TreeFormat::Selby), selby);
}

#[test]
fn a_jotto_anagram_is_not_the_win() {
    let puzzle = small_puzzle(Game::Jotto, "least stale");
    let tree = grow(&puzzle.start(), first_candidate);
    assert_eq!(tree.render(&puzzle, TreeFormat::Selby), "least 5:1 stale win:2\n      win:1\n");
    let error = read(&puzzle.start(), TreeFormat::Selby, b"least 5:1").unwrap_err();
    assert!(error.to_string().contains("does not end in a win"), "{error}");
}

#[test]
fn words_stay_text() {
    let puzzle = small_puzzle(Game::Wordle, "</script> =1+2+3+45 a\"\\n&lt;b");
    let tree = grow(&puzzle.start(), first_candidate);
    let page = tree.render(&puzzle, TreeFormat::Html);
    assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
    assert!(page.contains(r"\u003c/script>") && !page.contains("innerHTML"));
    assert!(tree.render(&puzzle, TreeFormat::Csv).contains(",'=1+2+3+45\n"));
    assert!(tree.render(&puzzle, TreeFormat::Dot).contains(r#""a\"\\n&amp;lt;b""#));
}

#[test]
fn depth_is_no_obstacle() {
    let puzzle = small_puzzle(Game::Jotto, "ab cd");
    let (ab, cd) = (puzzle.word("ab").unwrap(), puzzle.word("cd").unwrap());
    let games = [vec![ab], [vec![ab; 50_000], vec![cd]].concat()];
    let tree = DecisionTree::from_games(&puzzle.start(), games).unwrap();
    for &format in TreeFormat::ALL {
        let text = tree.render(&puzzle, format);
        if READABLE.contains(&format) {
            assert_eq!(read(&puzzle.start(), format, text.as_bytes()).unwrap().worst(), 50_001);
        }
    }
    for start in ["", "{\"x\":"] {
        verify("json", start.to_owned() + &"[".repeat(500_000), "").fails(2, &["not a tree"]);
    }
}

#[test]
fn games_must_make_one_tree() {
    let puzzle = small_puzzle(Game::Wordle, "crane crate");
    let games = puzzle.answers().map(|answer| vec![answer]).collect();
    for games in [games, vec![], vec![vec![]]] {
        let error = DecisionTree::from_games(&puzzle.start(), games).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::WrongTree);
    }
}

#[test]
fn verify_takes_files_as_people_save_them() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (extension, contents) in [
        ("csv", "joint\njoint,point\n".into()),
        ("CSV", "\u{feff}JOINT, Point\r\n\r\nJOINT,\r\n,".into()),
        ("csv", "# mine\n\"joint\";\"\"\r\"joint\";\"point\"".into()),
        ("csv", "crane,moist,joint\ncrane,moist,joint,point\n".into()),
        ("csv", utf16("\u{feff}joint\r\njoint\tpoint\r\n")),
        ("tree", "joint BGGGG1 point GGGGG2\nGGGGG1".into()),
        ("tree", "CRANE bbbgb1 MOIST bggbg2 JOINT ggggg3\r\n\tbgggg3  POINT ggggg4 \r\n".into()),
    ] {
        let contents: Vec<u8> = contents;
        let run = verify(extension, contents, &format!("{TWO_LEFT} --format json"));
        run.ok();
        let json = run.json();
        assert_eq!([&json["games"], &json["total"], &json["worst"]], [2, 3, 2]);
        assert_eq!(json["histogram"], json!({ "1": 1, "2": 1 }));
    }
}

#[test]
fn verify_names_the_first_flaw_and_its_line() {
    for (extension, text, options, status, phrase) in [
        ("csv", "joint", "", 1, "no game for \"point\""),
        ("csv", "joint\npoint", "", 1, "line 2: inconsistent branch"),
        ("csv", "joint\n\njoint,xxxxx,point", "", 1, "line 3: illegal guess"),
        ("csv", "joint\njoint,jumpy,point", "--mode strict", 1, "line 2: strict mode forbids"),
        (
            "csv",
            "joint\njoint,point",
            "--max-guesses 3",
            1,
            "line 2: the game for \"point\" takes 4",
        ),
        ("csv", "joint,point,joint", "", 1, "line 1: the game for \"joint\" goes on"),
        ("csv", "joint\njoint,aahed", "", 1, "line 2: a game ends in \"aahed\", which is not in"),
        ("csv", "joint\njoint,jumpy", "", 1, "does not fit crane=BBBGB"),
        ("tree", "joint GGGGG1\nYGGGG1 point GGGGG2", "", 1, "line 2: inconsistent branch"),
        ("tree", "joint GGGGG1\nBGGGG1 point", "", 2, "line 2: the line does not end in a win"),
        (
            "tree",
            "joint GGGGG1\nBGGGG7 point GGGGG8",
            "",
            2,
            "line 2: \"BGGGG7\" replies to turn 7",
        ),
        ("tree", "joint GGG1", "", 2, "line 1: expected a wordle reply"),
        ("csv", "joint\njoint,poin", "", 2, "line 2: expected a word of 5 letters"),
        ("csv", "\n", "", 2, "t.csv"),
        ("json", "{\n\"format\": ", "", 2, "line 2"),
        ("json", r#"{"format": "jottle-tree", "version": 2}"#, "", 2, "version 2"),
        ("json", r#"{"format": "jottle-tree", "version": 3}"#, "", 2, "upgrade it"),
        ("dot", "digraph {}", "", 2, ".json, .csv or .tree"),
    ] {
        // The starting clues themselves break the strict rule.
        let clues =
            if options.contains("strict") { "--lists original moist=BGGBG" } else { TWO_LEFT };
        verify(extension, text, &format!("{clues} {options}")).fails(status, &[phrase]);
    }
    jottle("verify absent.csv").fails(2, &["absent.csv"]);
    verify("csv", "moist,joint\nmoist,joint,point", "").fails(1, &["starts after moist=BGGBG"]);
}

#[test]
fn a_version_1_file_opens() {
    let text = include_str!("../formats/tree-v1.json");
    let json = verify("json", text, "--format json").json();
    assert_eq!([&json["games"], &json["total"]], [15, 38]);
    assert_eq!(
        [&json["puzzle"]["mode"], &json["puzzle"]["answers"]],
        [&json!("hard"), &json!(2315)]
    );

    verify("json", text, "moist=BBBGG --lists original --mode normal").ok();
    verify("json", text, "--lists nyt").fails(2, &["its answer list is 2315 words", "not 2309"]);
    verify("json", text, "--game jotto --mode normal").fails(2, &["its game is wordle"]);
    verify("json", text, "stage=BBBBB").fails(2, &["its position is moist=BBBGG"]);
    verify("json", text, "--max-guesses 2").fails(1, &["line 20:", "the cap is 2"]);
    verify("json", text.replace("\"total\": ", "\"total\": 1"), "").fails(1, &["\"total\" says"]);
}

#[test]
fn a_json_tree_finds_its_builtin_lists() {
    let own_guesses = Puzzle::builder(Lists::Original.answers()).game(Game::Jotto);
    let all_answers = Puzzle::builtin(Lists::Nyt).all_answers().max_guesses(Some(20));
    for (builder, clue) in [(own_guesses, "least=5"), (all_answers, "stage=GBGBG")] {
        let puzzle = builder.build().unwrap();
        let tree =
            grow(&puzzle.position(&puzzle.parse_clues(clue).unwrap()).unwrap(), first_candidate);
        let run = verify("json", tree.render(&puzzle, TreeFormat::Json), "");
        assert!(run.ok().starts_with(&format!("{puzzle}\nafter {clue}\n")), "{run:?}");
    }
    let puzzle = small_puzzle(Game::Wordle, "crane crate");
    let text = grow(&puzzle.start(), first_candidate).render(&puzzle, TreeFormat::Json);
    verify("json", text, "").fails(2, &["not built in", "--answers"]);
}

#[test]
fn a_sweeps_tree_may_be_partial_and_pass_the_cap() {
    let puzzle = Puzzle::builtin(Lists::Nyt).max_guesses(Some(1)).build().unwrap();
    let game = ["crane", "point"].map(|word| puzzle.word(word).unwrap()).to_vec();
    let tree = DecisionTree::from_games(&puzzle.start(), [game]).unwrap();
    let run = verify("json", tree.render(&puzzle, TreeFormat::Json), "");
    assert!(run.ok().contains("no cap") && run.stderr.contains("only 1 of 2309"), "{run:?}");
    let csv = tree.render(&puzzle, TreeFormat::Csv);
    verify("csv", &csv, "").fails(1, &["missing answer"]);
    verify("csv", &csv, "--partial").ok();
}

#[cfg(unix)]
#[test]
fn an_output_goes_where_its_links_lead_even_if_nothing_is_there_yet() {
    use std::fs;
    use std::os::unix::fs::symlink;

    use jottle::commands::{PuzzleOptions, Setup};

    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("inner")).unwrap();
    let links = [
        ("first", "inner/second"),
        ("inner/second", "../tree"),
        ("circle", "circle"),
        ("lost", "no/tree"),
    ];
    for (link, target) in links {
        symlink(target, path(link)).unwrap();
    }
    let setup = Setup::new(PuzzleOptions::default(), std::sync::Arc::new(())).unwrap();
    for contents in ["made", "replaced"] {
        setup.write(&path("first"), contents.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(path("tree")).unwrap(), contents);
    }
    assert!(setup.write(&path("circle"), b"").is_err() && setup.write(&path("lost"), b"").is_err());
    assert!(links.iter().all(|(link, _)| path(link).is_symlink()));
}
