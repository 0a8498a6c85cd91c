//! The kinds of puzzle, and their rules in words that match their drawings.

use numplace::{Puzzle, Rule, Rules, Size};
use numplace_core::notation::symbol;

use super::marking::{Shape, marked_units};

const HIDDEN_WINDOWS: &str = " A hint: five more sets of nine cells then hold each digit once. \
    They are where rows 1, 5 and 9 cross the columns of a window, where columns 1, 5 and 9 cross \
    the rows of a window, and where those rows and columns cross each other.";

/// What a reader must be told in order to solve a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    pub size: Size,
    rules: Rules,
    has_pencil_marks: bool,
}

impl Kind {
    pub fn of(puzzle: &Puzzle) -> Self {
        let has_pencil_marks: bool = puzzle.marks().is_some();
        Self { size: puzzle.size(), rules: puzzle.rules(), has_pencil_marks }
    }

    /// Such as `Diagonal + Windoku`, or `Classic 6×6`.
    pub fn name(self) -> String {
        let capitalised = |name: &str| name[..1].to_uppercase() + &name[1..];
        let rules: Vec<String> = self.rules.name().split('+').map(capitalised).collect();
        let size = if self.size == Size::NINE { "" } else { &format!(" {0}×{0}", self.size) };
        let marks = if self.has_pencil_marks { " with pencil marks" } else { "" };
        format!("{}{size}{marks}", rules.join(" + "))
    }

    /// Whether a drawing leaves some rule unseen, so that it needs a caption.
    pub(super) fn has_unseen_rule(self) -> bool {
        let marked = marked_units(self.size, self.rules);
        let shows_positions: bool = marked.iter().any(|it| it.shape == Shape::BoxPosition);
        self.has_pairs() || (self.rules.contains(Rule::Disjoint) && !shows_positions)
    }

    fn has_pairs(self) -> bool {
        self.rules.iter().any(|rule| rule.relation().is_some())
    }

    /// The rules, for the top of a page of puzzles.
    pub fn rules_in_brief(self) -> String {
        let region = if self.rules.contains(Rule::Jigsaw) { "outlined region" } else { "box" };
        let mut units: Vec<String> = ["row", "column", region].map(str::to_owned).into();
        let mut further: Vec<String> = Vec::new();
        for marked in marked_units(self.size, self.rules) {
            let adjective: &str = marked.marking.adjective();
            match marked.shape {
                Shape::Diagonal => units.push(format!("{adjective} diagonal")),
                Shape::Window => units.push(format!("{adjective} window")),
                Shape::Scattered(_) => further.push(format!(" So do the {adjective} cells.")),
                Shape::BoxPosition => {}
            }
        }
        if self.rules.contains(Rule::Disjoint) {
            let boxes: String = match self.size.box_shape() {
                Some((rows, columns)) if region != "box" => format!("{rows}×{columns} blocks"),
                _ => "boxes".to_owned(),
            };
            further.push(format!(" So do the cells that have the same place in their {boxes}."));
        }
        let relations = self.rules.iter().filter_map(Rule::relation);
        further.extend(relations.map(|relation| format!(" Cells {relation} must differ.")));
        if self.has_pencil_marks {
            further.push(" A cell may only take one of its small digits.".to_owned());
        }
        let last: String = units.pop().unwrap_or_default();
        let (units, digits) = (units.join(", "), self.digits());
        format!("Each {units} and {last} holds {digits} once.{}", further.concat())
    }

    /// The rules, to stand beside the picture of [`draw_rules`](super::draw_rules).
    pub fn how_to_play(self) -> String {
        let pairs =
            if self.has_pairs() { " In the picture, no cross may repeat the dot." } else { "" };
        // The rules imply these units, and an easy rating counts on the reader's knowing them.
        let hint = if self.rules.contains(Rule::Windoku) { HIDDEN_WINDOWS } else { "" };
        format!("Write one digit in every empty cell. {}{pairs}{hint}", self.rules_in_brief())
    }

    fn digits(self) -> String {
        match char::from(symbol(self.size.side() as u8)) {
            'A' => "1 to 9 and A".to_owned(),
            last @ 'B'.. => format!("1 to 9 and A to {last}"),
            last => format!("1 to {last}"),
        }
    }
}
