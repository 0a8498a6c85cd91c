//! Writers for the layouts that the reader must know.

use fastrand::Rng;

const SOLUTION: &str =
    "978254361541369728236871495692145873485736912713982654127498536364527189859613247";

pub struct Layout {
    pub name: &'static str,
    pub heading: &'static str,
    pub footer: &'static str,
    /// Writes one puzzle, given its number.
    pub write: fn(&str, usize) -> String,
    /// What may stand between two puzzles.
    pub separators: &'static [&'static str],
}

impl Layout {
    pub fn join(&self, records: &[String], separator: &str) -> String {
        format!("{}{}{}", self.heading, records.join(separator), self.footer)
    }

    /// Whether it is neither a table nor JSON, so that it can be joined to other text.
    pub fn is_text(&self) -> bool {
        !self.name.contains("json")
            && !["csv", "unnamed csv", "hashed ids", "tsv", "notes on two lines"]
                .contains(&self.name)
    }

    pub fn records(&self, puzzles: &[String]) -> Vec<String> {
        puzzles.iter().enumerate().map(|(at, puzzle)| (self.write)(puzzle, at + 1)).collect()
    }
}

/// Sparse puzzles and grids of any density. One in eight starts or ends with a blank row.
pub fn random_puzzles(rng: &mut Rng, count: usize) -> Vec<String> {
    let sparse = include_str!("../../../../data/minimal.txt").lines().collect::<Vec<_>>();
    let mut puzzle = || match rng.u8(25..=120) {
        kept @ ..75 => {
            SOLUTION.chars().map(|c| if rng.u8(..100) < kept { c } else { '.' }).collect()
        }
        _ => sparse[rng.usize(..1000)].to_owned(),
    };
    (0..count).map(|_| puzzle()).collect()
}

/// Puzzles of which a third start with a blank row, and a third end with one.
pub fn puzzles_with_blank_edges(rng: &mut Rng, count: usize) -> Vec<String> {
    let mut puzzles = random_puzzles(rng, count);
    for puzzle in &mut puzzles {
        for edge in [0..9, 72..81].into_iter().filter(|_| rng.u8(..3) == 0) {
            puzzle.replace_range(edge, ".........");
        }
    }
    puzzles
}

/// The layout of nine rows that has this name.
pub fn named(name: &str) -> &'static Layout {
    GRIDS.iter().find(|layout| layout.name == name).unwrap()
}

fn rows(puzzle: &str) -> impl Iterator<Item = &str> {
    (0..9).map(move |row| &puzzle[row * 9..][..9])
}

fn numplace(puzzle: &str) -> String {
    each_row(puzzle, " ", |row| format!("{row};"))
}

/// `shape` is what stands before the first row, before the others, and after all but the last.
fn listed(rows: String, [first, indent, comma]: [&str; 3], end: &str) -> String {
    let rows: Vec<&str> = rows.lines().collect();
    format!("{first}{}{end}\n", rows.join(&format!("{comma}\n{indent}")))
}

fn each_row(puzzle: &str, blank: &str, write: impl Fn(&str) -> String) -> String {
    rows(puzzle).map(|row| write(&row.replace('.', blank)) + "\n").collect()
}

fn joined(cells: &str, separator: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

fn sheet(puzzle: &str, delimiter: &str) -> String {
    each_row(puzzle, ".", |row| joined(row, delimiter).replace('.', ""))
}

/// `shape` is the left edge, the space between cells, the bar between boxes and the right edge.
fn framed(puzzle: &str, blank: &str, [left, space, bar, right]: [&str; 4]) -> String {
    each_row(puzzle, blank, |row| {
        let boxes = [&row[..3], &row[3..6], &row[6..]].map(|cells| joined(cells, space));
        format!("{left}{}{right}", boxes.join(bar))
    })
}

fn banded(grid: &str, [top, middle, bottom]: [&str; 3]) -> String {
    let lines: Vec<&str> = grid.split_inclusive('\n').collect();
    let bands: Vec<String> = lines.chunks(3).map(<[&str]>::concat).collect();
    format!("{top}{}{bottom}", bands.join(middle))
}

fn full_width(text: &str) -> String {
    let widen = |c: char| match c {
        '\n' => c,
        ' ' => '\u{3000}',
        _ => char::from_u32(c as u32 + 0xfee0).unwrap(),
    };
    text.chars().map(widen).collect()
}

const ANY: &[&str] = &["", "\n", "\n\n", "# 123456789\n"];
const RULE: &str = "+---------+---------+---------+\n";

pub const fn grid(name: &'static str, write: fn(&str, usize) -> String) -> Layout {
    Layout { name, heading: "", footer: "", write, separators: ANY }
}

pub const fn table(
    name: &'static str,
    heading: &'static str,
    write: fn(&str, usize) -> String,
) -> Layout {
    Layout { name, heading, footer: "", write, separators: &["", "\n"] }
}

pub const GRIDS: &[Layout] = &[
    Layout {
        separators: &["", "\n", ";\n", "; 12345\n", ";;;;;;;;\n", "   ; note\n"],
        ..grid("numplace", |p, _| numplace(p))
    },
    grid("no semicolons", |p, _| each_row(p, " ", str::to_owned)),
    grid("aligned comments", |p, _| each_row(p, " ", |row| format!("{row}    ; 61 digits"))),
    grid("tabbed comments", |p, _| each_row(p, " ", |row| format!("{row}\t; note"))),
    grid("comments between bands", |p, _| banded(&numplace(p), ["", ";\n", ""])),
    grid("gaps between bands", |p, _| banded(&numplace(p), ["", "\n", ""])),
    grid("full width", |p, _| full_width(&numplace(p))),
    grid("dots", |p, _| each_row(p, ".", str::to_owned)),
    Layout {
        separators: &["", "\n", "# 123456789\n", "---------\n"],
        ..grid("dashes", |p, _| each_row(p, "-", str::to_owned))
    },
    grid("ruled dashes", |p, _| banded(&each_row(p, "-", str::to_owned), ["", "---------\n", ""])),
    grid("numbered dashes", |p, n| format!("{n}\n{}", each_row(p, "-", str::to_owned))),
    grid("numbered spaces", |p, n| format!("{n}\n{}", each_row(p, " ", str::to_owned))),
    grid("numbered comments", |p, n| format!("{n}\n{}", numplace(p).replace(';', "; c"))),
    grid("numbered bands", |p, n| {
        banded(&framed(p, ".", ["", "", " ", ""]), [&format!("{n}\n"), "\n", ""])
    }),
    grid("python", |p, _| {
        let rows = each_row(p, ".", |row| format!("[{}]", joined(row, ", ").replace('.', "None")));
        listed(rows, ["board = [", "         ", ","], "]")
    }),
    grid("numpy", |p, _| {
        listed(each_row(p, "0", |row| format!("[{}.]", joined(row, ". "))), ["[", " ", ""], "]")
    }),
    grid("c", |p, _| {
        let rows = each_row(p, "0", |row| format!("{{{}}}", joined(row, ",")));
        listed(rows, ["int g[][N] = {\n\t", "\t", ","], "\n};")
    }),
    grid("strings", |p, _| {
        listed(each_row(p, " ", |row| format!("'{row}'")), ["[", " ", ","], "]")
    }),
    grid("yaml strings", |p, _| {
        "- grid:\n".to_owned() + &each_row(p, ".", |row| format!("  - {row}"))
    }),
    grid("yaml", |p, _| {
        "board:\n".to_owned() + &each_row(p, "0", |row| format!("- [{}]", joined(row, ", ")))
    }),
    Layout {
        separators: &["\n"],
        ..grid("markdown", |p, _| {
            "| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n".to_owned()
                + &framed(p, " ", ["| ", " | ", " | ", " |"])
        })
    },
    grid("latex", |p, _| {
        let rows = framed(p, " ", ["|", "|", "|", "|."]).replace(' ', "");
        format!("\\begin{{sudoku}}\n{rows}\\end{{sudoku}}\n")
    }),
    grid("indented", |p, _| each_row(p, ".", |row| format!("    {row}"))),
    grid("titled", |p, n| format!("Grid {n:02}\n{}", each_row(p, "0", str::to_owned))),
    grid("numbered", |p, n| format!("{n}\n{}", each_row(p, ".", str::to_owned))),
    grid("decorated", |p, n| format!("--- {n} ---\n{}", numplace(p))),
    grid("dated sheet", |p, _| format!("2024-01-01\n{}", sheet(p, ","))),
    grid("titled sheet", |p, n| format!("Puzzle {n};;;;;;;;\n{}", sheet(p, ";"))),
    grid("section", |p, _| format!("[Puzzle]\n{}", each_row(p, ".", str::to_owned))),
    grid("ruled", |p, _| banded(&each_row(p, ".", str::to_owned), ["", "---------\n", ""])),
    grid("spaced", |p, _| each_row(p, "0", |row| joined(row, " "))),
    grid("spaced dashes", |p, n| {
        format!("No.{n}   H 18\n{}", each_row(p, "-", |row| joined(row, " ") + " "))
    }),
    grid("threes", |p, _| banded(&framed(p, ".", ["", "", " ", ""]), ["", "\n", ""])),
    grid("simple sudoku", |p, _| {
        banded(&framed(p, ".", ["", "", "|", ""]), ["", "-----------\n", ""])
    }),
    grid("bar rules", |p, _| banded(&framed(p, ".", ["", "", "|", ""]), ["", "---|---|---\n", ""])),
    grid("readable", |p, _| {
        banded(&framed(p, ".", [" ", " ", " | ", ""]), ["", "-------|-------|-------\n", ""])
    }),
    grid("boxed spaces", |p, _| {
        banded(&framed(p, " ", ["| ", " ", " | ", " |"]), ["+-------+-------+-------+\n"; 3])
    }),
    grid("every cell boxed", |p, _| framed(p, " ", ["| ", " | ", " | ", " |"])),
    grid("box drawing", |p, _| {
        let rules = [
            "┌───────┬───────┬───────┐\n",
            "├───────┼───────┼───────┤\n",
            "└───────┴───────┴───────┘\n",
        ];
        banded(&framed(p, ".", ["│ ", " ", " │ ", " │"]).replace('.', "·"), rules)
    }),
    grid("own frames", |p, _| banded(&framed(p, " ", ["| ", "  ", " | ", " |"]), [RULE; 3])),
    Layout { separators: &["", "\n", ",,,,,,,,\n"], ..grid("comma sheet", |p, _| sheet(p, ",")) },
    grid("terminated sheet", |p, _| sheet(p, ",").replace('\n', ",\n")),
    Layout {
        separators: &["", "\n", "\t\t\t\t\t\t\t\t\n"],
        ..grid("tab sheet", |p, _| sheet(p, "\t"))
    },
    Layout {
        separators: &["", "\n", ";;;;;;;;\n"],
        ..grid("semicolon sheet", |p, _| sheet(p, ";"))
    },
    grid("quoted sheet", |p, _| {
        each_row(p, ".", |row| format!("\"{}\"", joined(row, "\",\"")).replace('.', ""))
    }),
    Layout {
        separators: &["", "\n", ",,,,,,,,\n"],
        ..grid("zero sheet", |p, _| each_row(p, "0", |row| joined(row, ",")))
    },
];

pub const LINES: &[Layout] = &[
    grid("dots", |p, _| format!("{p}\n")),
    grid("zeros", |p, _| p.replace('.', "0") + "\n"),
    grid("dashes", |p, _| p.replace('.', "-") + "\n"),
    grid("underscores", |p, _| p.replace('.', "_") + "\n"),
    grid("stars", |p, _| p.replace('.', "*") + "\n"),
    grid("crosses", |p, _| p.replace('.', "x") + "\n"),
    grid("spaces", |p, _| p.replace('.', " ") + ";\n"),
    grid("id and rating", |p, n| format!("{n} {p}  7.2 ED=9.8/1.2/1.2\n")),
    grid("hash", |p, n| {
        format!(
            "{:032x}\t{p}\n",
            (n as u128).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835)
        )
    }),
    grid("count and solution", |p, _| format!("{p}:1:{SOLUTION}\n")),
    grid("nine groups", |p, _| rows(p).collect::<Vec<_>>().join(" ") + "\n"),
    grid("81 fields", |p, _| joined(&p.replace('.', "0"), ",") + "\n"),
    grid("pairs", |p, _| format!("{p},{SOLUTION}\n")),
    grid("solution first", |p, _| format!("{SOLUTION},{p}\n")),
    grid("semicolon fields", |p, n| format!("{n};{p};{SOLUTION}\n")),
    grid("json", |p, n| format!("{{\"id\":{n},\"Solution\":\"{SOLUTION}\",\"Puzzle\":\"{p}\"}}\n")),
    grid("spaces in a field", |p, n| format!("{n},{},{SOLUTION}\n", p.replace('.', " "))),
    Layout {
        footer: "]\n",
        separators: &[",", ",\n"],
        ..table("pretty json", "[\n", |p, _| {
            format!("  {{\n    \"puzzle\": \"{p}\",\n    \"solution\": \"{SOLUTION}\"\n  }}\n")
        })
    },
    grid("numbered lines", |p, n| format!("{}\n{p}\n", n + 8)),
    grid("quoted spaces", |p, _| format!("  '{}',\n", p.replace('.', " "))),
    grid("json array", |p, _| format!("{{\"board\": [{}]}}\n", joined(&p.replace('.', "0"), ", "))),
    table("counted", "49151\n", |p, _| format!("{p}\n")),
    table("prose heading", "The 50 best puzzles of 2024\n", |p, _| format!("{p}\n")),
    table("xml", "<?xml version=\"1.0\"?>\n<opensudoku>\n", |p, _| {
        format!("  <game data=\"{}\" />\n", p.replace('.', "0"))
    }),
    table("csv", "My set\nid,ANSWER,Quizzes,note\n", |p, n| {
        format!("{n},{SOLUTION},\"{p}\",\"a, b\"\n")
    }),
    table("unnamed csv", "id,x,y\n", |p, n| format!("{n},{p},{SOLUTION}\n")),
    table("hashed ids", "id,puzzle\n", |p, n| format!("#{n},{p}\n")),
    table("tsv", "puzzle\tsolution\n", |p, _| format!("{p}\t{SOLUTION}\n")),
    table("notes on two lines", "note,puzzle\n", |p, _| format!("\"first, and\nsecond\",{p}\n")),
];
