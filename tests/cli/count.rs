//! `count`.

use crate::run::{feed, lines};
use crate::support::*;

#[test]
fn known_counts() {
    assert_eq!(feed("count -f line", EXAMPLE).exits(0).lines(), ["1"]);
    for engine in ["simd", "singles", "backtrack"] {
        assert_eq!(
            feed(&format!("count -f line --rules classic --engine {engine}"), EXAMPLE).lines(),
            ["234"]
        );
    }
    let ran = feed("count -f line", &lines(&[UNSOLVABLE, CLASSIC, &EXAMPLE[1..]])).exits(2);
    assert_eq!(ran.lines(), ["0", "0", "malformed"]);
}

#[test]
fn lower_bounds_are_marked() {
    let input = lines(&[EXAMPLE, EMPTY]);
    assert_eq!(feed("count -f line --limit 50000", &input).exits(0).lines(), ["1", "50000+"]);
    let ran = feed("count -f csv --limit 2", &input);
    assert_eq!([ran.column("count"), ran.column("exact")], [["1", "2"], ["true", "false"]]);
    let ran = feed("count -f csv --limit 0 --timeout 50ms", EMPTY).exits(1);
    assert_eq!([ran.column("status"), ran.column("exact")], [["timeout"], ["false"]]);
}
