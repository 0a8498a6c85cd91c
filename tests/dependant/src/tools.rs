//! The entry points that take no back end.

use numplace::{Grid, InputFormat, Rater, Reader, Rules, Transform};

use crate::{CLASSIC, EXAMPLE, grid};

pub fn canonical() {
    for (rules, puzzle) in [(Rules::Diagonal, grid(EXAMPLE)), (Rules::Classic, grid(CLASSIC))] {
        let form = puzzle.canonical(rules);
        let disguises = Grid::scrambled_batch(&[puzzle; 3], rules, 7);
        assert_ne!(puzzle.scrambled(rules, 7), puzzle);
        assert_eq!(Grid::canonical_batch(&disguises, rules), [form; 3]);
        assert_eq!(Transform::to_canonical(&puzzle, rules).inverse().apply(&form), puzzle);
    }
}

/// The ratings are those of SukakuExplainer.
pub fn rate() {
    let turbot_fish =
        "...........5.3................75.41....1.278.7..46...2.......4.5.6........1......";
    let forcing_chains =
        "..2..9....6..31....7.65.4...1.3.....5.......7..8.2...9..19......8..7..95......3.4";
    for (rules, puzzle, tenths) in
        [(Rules::Diagonal, grid(turbot_fish), 66), (Rules::Classic, grid(forcing_chains), 90)]
    {
        let rater = Rater::new(rules);
        assert_eq!(rater.rate(&puzzle).unwrap().rating.tenths(), tenths);
        let hardest = rater.explain(&puzzle).unwrap().max_by_key(|step| step.rating()).unwrap();
        assert_eq!(hardest.rating().tenths(), tenths);
        assert!(!hardest.to_string().is_empty());
    }
    let (rater, puzzles) = (Rater::default(), [grid(EXAMPLE), Grid::EMPTY]);
    assert!(matches!(rater.rate_batch(&puzzles)[..], [Ok(_), Err(_)]));
    assert!(matches!(rater.explain_batch(&puzzles)[..], [Ok(_), Err(_)]));
}

pub fn read() {
    let puzzle = grid(EXAMPLE);
    for (format, text) in [
        (InputFormat::Line, format!("{EXAMPLE}\n")),
        (InputFormat::Numplace, puzzle.numplace().to_string()),
        (InputFormat::Grid, puzzle.framed().to_string()),
        (InputFormat::Csv, format!("name,puzzle\nexample,{EXAMPLE}\n")),
        (InputFormat::Jsonl, format!("{{\"puzzle\": \"{EXAMPLE}\"}}\n")),
    ] {
        for reader in [Reader::new(text.as_bytes()), Reader::with_format(text.as_bytes(), format)] {
            let puzzles: Vec<Grid> = reader.map(|record| *record.unwrap().puzzle()).collect();
            assert_eq!(puzzles, [puzzle], "{format:?}");
        }
    }
}
