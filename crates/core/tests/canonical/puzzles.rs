//! Canonical forms and scrambling under other rules, and at other sizes.

use std::collections::HashSet;

use numplace_core::{
    Board, DigitSet, Geometry, Grid, NoSymmetries, Puzzle, Regions, Rules, Size, Transform,
};

use crate::any_rules::{images, relabelled, symmetries};
use crate::{PUZZLE, RULES};

fn geometry(side: usize, rules: &str) -> Geometry {
    Geometry::new(Size::new(side).unwrap(), rules.parse().unwrap()).unwrap()
}

fn puzzle(geometry: &Geometry, digits: &[u8]) -> Puzzle {
    Puzzle::new(geometry.clone(), Board::new(geometry.size(), digits).unwrap()).unwrap()
}

/// Each line of `groups.tsv` has a size, rules, the number of their symmetries, a board, and what
/// it becomes as a canonical form and under seed 7. These must never change.
fn groups() -> impl Iterator<Item = (Geometry, usize, [&'static str; 3])> {
    include_str!("groups.tsv").lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split('\t').collect();
        let geometry = geometry(fields[0].parse().unwrap(), fields[1]);
        (geometry, fields[2].parse().unwrap(), [fields[3], fields[4], fields[5]])
    })
}

#[test]
fn a_form_is_the_smallest_of_all_images_and_a_scramble_is_one_of_them() {
    let mut random = fastrand::Rng::with_seed(1);
    for (geometry, count, _) in groups() {
        let (size, symmetries) = (geometry.size(), symmetries(&geometry));
        assert_eq!(symmetries.len(), count, "{geometry:?}");
        for percent in [0, 5, 15, 30, 60, 100] {
            let mut digit =
                |_| random.u8(1..=size.side() as u8) * u8::from(random.u8(..100) < percent);
            let digits: Vec<u8> = (0..size.cells()).map(&mut digit).collect();
            let (puzzle, images) = (puzzle(&geometry, &digits), images(&digits, &symmetries));
            let form = puzzle.canonical().unwrap();
            assert_eq!(form.givens().digits(), images.iter().min().unwrap(), "{puzzle:?}");
            for number in 0..20 {
                let transform = puzzle.random_transform(3, number).unwrap();
                let twin = transform.apply(&puzzle).unwrap();
                assert!(images.contains(&relabelled(twin.givens().digits().iter().copied())));
                assert_eq!(twin.canonical().unwrap(), form);
                assert_eq!(transform.inverse().apply(&twin).unwrap(), puzzle);
            }
        }
    }
}

#[test]
fn forms_and_seeds_stay_as_they_are() {
    for (geometry, _, [board, form, scrambled]) in groups() {
        let puzzle = Puzzle::new(geometry, board.parse().unwrap()).unwrap();
        assert_eq!(puzzle.canonical().unwrap().to_string(), form);
        assert_eq!(puzzle.scrambled(7).unwrap().to_string(), scrambled);
    }
}

/// Every full board that begins with `digits`.
fn completions(geometry: &Geometry, digits: Vec<u8>, found: &mut Vec<Puzzle>) {
    let cells = geometry.size().cells();
    let so_far = puzzle(geometry, &[&digits[..], &vec![0; cells - digits.len()]].concat());
    match so_far.conflict() {
        Some(_) => {}
        None if digits.len() == cells => found.push(so_far),
        None => (1..=geometry.size().side() as u8)
            .for_each(|digit| completions(geometry, [&digits[..], &[digit]].concat(), found)),
    }
}

#[test]
fn the_288_solutions_at_size_4_are_in_2_classes_and_scrambling_reaches_them_all() {
    let mut solutions = Vec::new();
    completions(&geometry(4, "classic"), Vec::new(), &mut solutions);
    let forms: HashSet<Puzzle> = solutions.iter().map(|it| it.canonical().unwrap()).collect();
    assert_eq!((solutions.len(), forms.len()), (288, 2));
    let twins = forms.iter().flat_map(|form| (0..3000).map(|seed| form.scrambled(seed).unwrap()));
    assert_eq!(twins.collect::<HashSet<_>>(), solutions.into_iter().collect());
}

#[test]
fn diagonal_and_classic_puzzles_have_the_transforms_of_their_grids() {
    let grid: Grid = PUZZLE.parse().unwrap();
    for rules in RULES {
        let puzzle = Puzzle::from_grid(grid, rules);
        assert_eq!(puzzle.canonical(), Ok(Puzzle::from_grid(grid.canonical(rules), rules)));
        let scrambled = puzzle.random_transform(5, 9).unwrap().apply(puzzle.givens());
        assert_eq!(scrambled, Some(Transform::random(rules, 5, 9).apply(&grid).into()));
    }
}

#[test]
fn what_has_no_symmetries_is_refused_by_name() {
    let four = geometry(4, "classic");
    let regions = Regions::new(four.size(), b"aaabcabbccdbcddd").unwrap();
    let jigsaw = puzzle(&Geometry::jigsaw(regions, Rules::Classic).unwrap(), &[0; 16]);
    let marks = Puzzle::from_marks(four.clone(), &[DigitSet::all(four.size()); 16]).unwrap();
    let large = puzzle(&geometry(16, "diagonal"), &[0; 256]);
    let transform = puzzle(&four, &[0; 16]).random_transform(0, 0).unwrap();
    for (puzzle, why, name) in [
        (jigsaw, NoSymmetries::Jigsaw, "jigsaw"),
        (marks, NoSymmetries::PencilMarks, "pencil marks"),
        (large, NoSymmetries::Size(Size::MAX), "16x16"),
    ] {
        assert_eq!((puzzle.canonical(), puzzle.scrambled(1)), (Err(why), Err(why)));
        assert!(why.to_string().contains(name));
        assert_eq!(transform.apply(&puzzle), None);
    }
}
