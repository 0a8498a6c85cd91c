//! `enumerate`.

use crate::run::{feed, lines};
use crate::support::*;

#[test]
fn all_solutions_come_in_ascending_order() {
    let loose = with_cell(&with_cell(EXAMPLE, 4, '.'), 7, '.');
    let all = solutions(&loose, false, usize::MAX);
    assert!(all.len() > 1100);
    let expected = [&all[..], &solutions(CLASSIC, false, 2), &all].concat();
    let input = lines(&[&loose, CLASSIC, &loose]);
    assert_eq!(
        feed("enumerate -r classic --limit 0 -f line -j3", &input).exits(0).lines(),
        expected
    );
    let cut =
        feed("enumerate -r classic -f line", &loose).exits(0).says("<stdin>:1: the list is cut");
    assert_eq!(cut.lines(), all[..1000]);
}

#[test]
fn only_a_list_that_was_cut_is_marked() {
    for (limit, is_cut) in [(233, true), (234, false)] {
        let args = format!("enumerate -r classic --limit {limit}");
        let ran = feed(&format!("{args} -f csv"), EXAMPLE).exits(0);
        assert_eq!(ran.column("number").last(), Some(&limit.to_string()));
        assert_eq!(
            ran.column("cut").iter().position(|it| it == "true"),
            is_cut.then_some(limit - 1)
        );
        assert_eq!(feed(&args, EXAMPLE).stdout.contains("cut after 233 solutions"), is_cut);
    }
}

#[test]
fn a_record_without_solutions_keeps_its_row() {
    let input = lines(&[UNSOLVABLE, EXAMPLE, &EXAMPLE[1..]]);
    let ran = feed("enumerate -f csv", &input).exits(2);
    assert_eq!(ran.column("status"), ["unsolvable", "unique", "malformed"]);
    assert_eq!(feed("enumerate -f line", &input).lines(), [EXAMPLE_SOLUTION]);
    feed("enumerate", UNSOLVABLE).exits(1);
}

#[test]
fn a_timeout_cuts_an_endless_list() {
    let ran = feed("enumerate --limit 0 --timeout 300ms -f line", EMPTY).exits(1).says("--timeout");
    assert!(ran.lines().is_sorted() && !ran.stdout.is_empty());
}
