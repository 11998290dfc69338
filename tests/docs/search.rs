//! The figures of docs/search.md are those of the solver in `examples/search_in_steps.rs`.

use jottle::search::Search;

#[allow(dead_code)]
#[path = "../../examples/search_in_steps.rs"]
mod steps;

#[test]
fn each_step_finds_jottles_total_with_the_work_that_the_page_says() {
    let page = std::fs::read_to_string("docs/search.md").unwrap().replace(',', "");
    let puzzle = steps::puzzle(steps::SIZES[0]).unwrap();
    let best = Search::new(&puzzle.start()).run().unwrap().rows[0].total;
    for (step, name) in steps::STEPS {
        let (total, work) = steps::solve(&puzzle, step).unwrap();
        assert_eq!(Some(total), best, "{name}");
        assert!(page.contains(&format!("| {name} | {work} |")), "{name}: {work}");
    }
}

mod long {
    #[test]
    #[ignore = "it takes minutes"]
    fn the_page_has_the_whole_table() {
        let page = std::fs::read_to_string("docs/search.md").unwrap().replace(',', "");
        assert!(page.contains(&super::steps::table().unwrap()));
    }
}
