//! Drawing an empty board: its lines, its regions and the units that its rules add.

use numplace::{Cell, Geometry};

use super::marking::{Marking, marked_units};
use super::{CELL, path};

pub(super) fn draw_board(geometry: &Geometry, out: &mut Vec<u8>) {
    for marked in marked_units(geometry.size(), geometry.rules()) {
        draw_marking(marked.marking, &marked.units, out);
    }
    let width: usize = geometry.size().side() * CELL;
    let lines = (CELL..width).step_by(CELL).map(|at| format!("M{at} 0v{width}M0 {at}h{width}"));
    let borders = format!("M0 0h{width}v{width}h-{width}z{}", inner_borders(geometry));
    append!(out, "<g fill=\"none\" stroke=\"#000\" stroke-linecap=\"square\">");
    append!(
        out,
        "<path class=\"cells\" stroke=\"#666\" stroke-width=\".2\" d=\"{}\"/>",
        lines.collect::<String>()
    );
    append!(out, "<path class=\"regions\" stroke-width=\".8\" d=\"{borders}\"/></g>");
}

/// The path of the lines between boxes, or between a jigsaw's regions.
fn inner_borders(geometry: &Geometry) -> String {
    let borders = |rows: u8, columns: u8| {
        geometry.size().all_cells().filter(move |&square| {
            let neighbour = Cell::new(square.row() - rows, square.column() - columns);
            neighbour.is_some_and(|it| geometry.region_of(it) != geometry.region_of(square))
        })
    };
    path(borders(1, 0), "h10") + &path(borders(0, 1), "v10")
}

fn draw_marking(marking: Marking, units: &[Vec<Cell>], out: &mut Vec<u8>) {
    const WHOLE_CELL: &str = "h10v10h-10z";
    const OUTLINE: &str = "fill=\"none\" stroke=\"#777\" stroke-width=\".3\"";
    let in_each_cell = |shape: &str| path(units.iter().flatten().copied(), shape);
    let (style, shape): (&str, String) = match marking {
        Marking::Shade => ("fill=\"#d9d9d9\"", in_each_cell(WHOLE_CELL)),
        Marking::Circle => (OUTLINE, in_each_cell("m.8 5a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0")),
        Marking::Diamond => (OUTLINE, in_each_cell("m5 0l5 5l-5 5l-5-5z")),
        Marking::Frame => (OUTLINE, in_each_cell("m1.1 1.1h7.8v7.8h-7.8z")),
        Marking::Line => {
            let line = |unit: &Vec<Cell>| match unit[0].column() {
                1 => path(unit.iter().copied(), "l10 10"),
                _ => path(unit.iter().copied(), "m10 0l-10 10"),
            };
            ("stroke=\"#aaa\" stroke-width=\".5\"", units.iter().map(line).collect())
        }
        Marking::Colours => {
            for (index, unit) in units.iter().enumerate() {
                let cells: String = path(unit.iter().copied(), WHOLE_CELL);
                append!(out, "<path class=\"colour\" fill=\"{}\" d=\"{cells}\"/>", COLOURS[index]);
            }
            return;
        }
    };
    append!(out, "<path class=\"{}\" {style} d=\"{shape}\"/>", marking.adjective());
}

/// A pale colour for each position in the largest box. Neighbours in the list differ the most.
const COLOURS: [&str; 16] = [
    "#ffc9c9", "#c5e3ff", "#fff3b0", "#c8efc8", "#ffffff", "#e3cdfa", "#ffd9ad", "#d9d9d9",
    "#b8f0ea", "#ffd6f0", "#dfe8a8", "#c9ccff", "#e6d3c0", "#e9fbe0", "#f2b8d0", "#e2f3ff",
];
