//! `--replies`: a rule of one's own, from a table in numpy's format.

use std::fs;

use crate::common::{Folder, number, run};

const WORDS: [&str; 6] = ["bight", "fight", "light", "might", "night", "sight"];
const OWN: &str = "--answers bight.txt --replies own.npy";

/// Writes `own.npy`, with this type and shape in its header.
fn write(folder: &Folder, kind: &str, order_and_shape: &str, cells: &[u8]) {
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order_and_shape}, }}\n");
    let start = [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..]].concat();
    fs::write(folder.0.path().join("own.npy"), [&start, header.as_bytes(), cells].concat())
        .unwrap();
}

/// A rule for [`WORDS`]: 0 wins, 7 says that the answer is earlier, and 9 that it is later.
fn earlier_or_later() -> Vec<u8> {
    let reply = |cell: usize| [7, 0, 9][((cell % 6).cmp(&(cell / 6)) as i8 + 1) as usize];
    (0..36).map(reply).collect()
}

fn with_rule() -> Folder {
    let folder = Folder::new();
    write(&folder, "|u1", "False, 'shape': (6, 6)", &earlier_or_later());
    folder
}

fn total(folder: &Folder, args: &str) -> u64 {
    number(&folder.jottle(&format!("solve {args} --format json")).json()["guesses"][0]["total"])
}

#[test]
fn wordles_own_matrix_has_wordles_total() {
    let folder = Folder::new();
    folder.jottle("matrix --lists original --out w.npy").ok();
    let own = "--answers w.answers.txt --guesses w.guesses.txt --replies w.npy";
    assert_eq!(total(&folder, &format!("{own} --guess salet")), 7920);
    assert_eq!(total(&folder, "--lists original --replies w.npy crane=0"), 735);
    folder.jottle(&format!("matrix {own} --out again.npy")).ok();
    let read = |name| fs::read(folder.0.path().join(name)).unwrap();
    assert!(read("w.npy") == read("again.npy"));
}

#[test]
fn every_type_of_whole_number_gives_the_same_game() {
    let folder = Folder::new();
    let cells = earlier_or_later();
    let by_column: Vec<_> = (0..36).map(|cell| cells[cell % 6 * 6 + cell / 6]).collect();
    let wide = |bytes: fn(u8) -> Vec<u8>| cells.iter().copied().flat_map(bytes).collect::<Vec<_>>();
    for (kind, order, cells) in [
        ("<i8", "False", wide(|own| i64::from(own).to_le_bytes().into())),
        (">u2", "False", wide(|own| u16::from(own).to_be_bytes().into())),
        ("<i4", "False", wide(|own| i32::from(own).to_le_bytes().into())),
        ("|i1", "True", by_column),
    ] {
        write(&folder, kind, &format!("{order}, 'shape': (6, 6)"), &cells);
        assert_eq!(folder.jottle(&format!("words {OWN} light=7")).ok(), "bight\nfight\n", "{kind}");
        // A search of six by halves takes 1 + 2 × 2 + 3 × 3 guesses.
        assert_eq!(total(&folder, OWN), 14);
    }
}

#[test]
fn a_bad_table_is_refused_with_its_cause() {
    let folder = Folder::new();
    let changed = |cell: usize, reply: u8| {
        let mut cells = earlier_or_later();
        cells[cell] = reply;
        cells
    };
    let square = "False, 'shape': (6, 6)";
    for (kind, shape, cells, phrase) in [
        (
            "|u1",
            square,
            changed(1, 0),
            "\"fight\", the guess \"bight\" gets 0, which is the winning reply",
        ),
        ("|u1", square, changed(7, 9), "there must be one reply that wins"),
        ("|i1", square, changed(2, 255), "gets -1; a reply is a whole number"),
        ("|u1", square, vec![0; 35], "cut short"),
        ("<f8", square, vec![0; 288], "floating-point"),
        ("<U5", square, vec![0; 720], "the type \"<U5\""),
        ("|u1", "False, 'shape': (36,)", vec![0; 36], "1 dimension"),
        ("|u1", "False, 'shape': (4, 9)", vec![0; 36], "4 rows and 9 columns"),
        (
            "<u8",
            "False, 'shape': (18446744073709551615, 18446744073709551615)",
            vec![],
            "cut short",
        ),
    ] {
        write(&folder, kind, shape, &cells);
        folder.jottle(&format!("solve {OWN}")).fails(2, &["own.npy: ", phrase]);
    }
    write(&folder, "|u1", "False, 'shape': (6, 8)", &[0; 48]);
    folder.jottle(&format!("solve {OWN} --guesses films.txt")).fails(2, &["transpose it"]);
    for text in ["", "0,7\n9,0\n"] {
        folder.write("own.npy", text);
        folder.jottle(&format!("solve {OWN}")).fails(2, &["not an array in numpy's format"]);
    }
    folder.jottle("solve --replies none.npy").fails(2, &["cannot read none.npy"]);
    folder.jottle(&format!("solve {OWN} --game jotto")).fails(2, &["cannot be used with --game"]);
}

#[test]
fn what_the_table_does_not_say_is_not_guessed_at() {
    let folder = Folder::new();
    folder.jottle(&format!("matrix {} --out own.npy", Folder::BIGHT)).ok();
    let own = format!("{OWN} --guesses films.txt");
    assert_eq!(total(&folder, &own), 13);
    folder.jottle(&format!("solve {own} --mode strict")).fails(2, &["does not say"]);
    folder.jottle(&format!("solve {own} --mode hard")).fails(2, &["no hard mode"]);
    folder.jottle(&format!("solve {own} films=1")).fails(2, &["never gives the reply 1"]);
    for command in ["review bight films", "review bight --answer films", "play --secret films"] {
        folder.jottle(&format!("{command} {own}")).fails(2, &["has no replies for it"]);
    }
    folder.jottle(&format!("matrix {own} --out own.npy")).fails(2, &["own.npy"]);
}

#[test]
fn it_gets_sweeps_trees_and_advice() {
    let folder = with_rule();
    folder.write("past.txt", &WORDS[..3].join("\n"));
    assert_eq!(total(&folder, &format!("{OWN} --exclude past.txt --mode strict")), 5);
    let swept =
        folder.jottle(&format!("sweep {OWN} --strategy minimax,optimal --format json")).json();
    assert!(swept["results"].as_array().unwrap().iter().all(|result| result["total"] == 14));

    for file in ["t.json", "t.tree", "t.csv"] {
        folder.jottle(&format!("solve {OWN} --tree {file}")).ok();
        assert_eq!(
            folder.jottle(&format!("verify {file} {OWN} --format json")).json()["total"],
            14
        );
    }
    folder.jottle("verify t.json").fails(2, &["give the --replies"]);
    folder.jottle(&format!("solve {OWN} --certificate c.cert")).fails(2, &["no certificates"]);

    let helped = run(&mut folder.command(&format!("assist {OWN}")), "light=9\nnight=7\nwin\n");
    assert!(
        helped.ok().contains("proven best") && helped.ok().contains("Solved in 3"),
        "{helped:?}"
    );
    let review = folder.jottle(&format!("review light night might {OWN} --format json")).json();
    assert!(review["loss"] == 0.0 && review["turns"][2]["reply"] == "0");
}

#[test]
fn what_was_stored_for_one_rule_is_not_taken_for_another() {
    let folder = with_rule();
    folder.jottle(&format!("solve {OWN} --tree t.json --journal j.jsonl")).ok();
    let mut cells = earlier_or_later();
    cells[1] = 8;
    write(&folder, "|u1", "False, 'shape': (6, 6)", &cells);
    for args in ["verify t.json", "solve --journal j.jsonl"] {
        folder
            .jottle(&format!("{args} {OWN}"))
            .fails(2, &["its rule is the table with fingerprint"]);
    }
}
