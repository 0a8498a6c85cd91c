//! How a drawing shows the units that rules add.

use numplace::{Cell, Rule, Rules, Size, Unit};

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Marking {
    /// A colour for each unit.
    Colours,
    Shade,
    Line,
    Circle,
    Diamond,
    Frame,
}

/// What some units look like to a reader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Diagonal,
    Window,
    /// The single unit of a rule such as `asterisk`.
    Scattered(Rule),
    BoxPosition,
}

pub(super) struct MarkedUnits {
    pub(super) shape: Shape,
    pub(super) marking: Marking,
    pub(super) units: Vec<Vec<Cell>>,
}

impl Marking {
    /// As in "the shaded cells".
    pub(super) const fn adjective(self) -> &'static str {
        match self {
            Self::Colours => "coloured",
            Self::Shade => "shaded",
            Self::Line => "ruled",
            Self::Circle => "circled",
            Self::Diamond => "diamond",
            Self::Frame => "framed",
        }
    }
}

/// The units that a drawing marks.
///
/// The units of one rule are shaded. Those of several rules overlap, so each shape then has a
/// marking of its own. The units of `disjoint` cover the board, and are marked only if no others are.
pub(super) fn marked_units(size: Size, rules: Rules) -> Vec<MarkedUnits> {
    let others = rules.without(Rule::Disjoint).iter().filter(|rule| !rule.units(size).is_empty());
    let others: Rules = others.collect();
    let drawn: Rules = if others == Rules::Classic { rules } else { others };
    let mut outlines = [Marking::Circle, Marking::Diamond, Marking::Frame].into_iter();
    let mut all: Vec<MarkedUnits> = Vec::new();
    for rule in drawn.iter() {
        let units: Vec<(Unit, Vec<Cell>)> = rule.units(size);
        let is_single: bool = units.len() == 1;
        for (unit, squares) in units {
            let shape = match unit {
                Unit::MainDiagonal | Unit::AntiDiagonal => Shape::Diagonal,
                _ if rule == Rule::Disjoint => Shape::BoxPosition,
                _ if is_single => Shape::Scattered(rule),
                _ => Shape::Window,
            };
            if let Some(known) = all.iter_mut().find(|known| known.shape == shape) {
                known.units.push(squares);
                continue;
            }
            let marking = match shape {
                Shape::BoxPosition => Marking::Colours,
                _ if others == rule.into() => Marking::Shade,
                Shape::Window => Marking::Shade,
                Shape::Diagonal => Marking::Line,
                Shape::Scattered(_) => outlines.next().unwrap_or(Marking::Frame),
            };
            all.push(MarkedUnits { shape, marking, units: vec![squares] });
        }
    }
    all.sort_by_key(|marked| marked.marking);
    all
}
