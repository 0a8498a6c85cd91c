//! Writing puzzles, rather than results.

use crate::puzzle::Grid;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum PuzzleFormat {
    /// Nine rows that end in `;`, with a space for a blank
    #[default]
    Numplace,
    /// 81 characters, with `.` for a blank
    Line,
}

impl PuzzleFormat {
    /// What stands between two puzzles. An empty line keeps damage to one from shifting the next.
    pub fn separator(self) -> &'static [u8] {
        match self {
            Self::Numplace => b"\n",
            Self::Line => b"",
        }
    }

    pub fn write(self, puzzle: &Grid, out: &mut Vec<u8>) {
        let text = puzzle.to_ascii();
        match self {
            Self::Numplace => {
                for row in text.chunks(9) {
                    out.extend(row.iter().map(|&cell| if cell == b'.' { b' ' } else { cell }));
                    out.extend_from_slice(b";\n");
                }
            }
            Self::Line => {
                out.extend_from_slice(&text);
                out.push(b'\n');
            }
        }
    }
}
