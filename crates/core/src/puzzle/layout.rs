//! A grid on several lines: in frames, or in the NumPlace format.

use std::fmt;

use super::grid::Grid;

/// The line above and below each band of a framed grid.
const FRAME_RULE: &str = "+---------+---------+---------+\n";

impl Grid {
    /// Displays the grid in frames, with a space for a blank. Every line ends in a newline.
    pub fn framed(&self) -> impl fmt::Display + use<> {
        Text(*self, Self::write_framed)
    }

    /// Displays the grid in the NumPlace format: nine lines that end in `;`, with a space for a
    /// blank.
    pub fn numplace(&self) -> impl fmt::Display + use<> {
        Text(*self, Self::write_numplace)
    }

    fn write_framed(&self, out: &mut Vec<u8>) {
        for (index, &digit) in self.0.iter().enumerate() {
            if index % 27 == 0 {
                out.extend_from_slice(FRAME_RULE.as_bytes());
            }
            if index % 3 == 0 {
                out.push(b'|');
            }
            out.extend([b' ', digit_or_space(digit), b' ']);
            if index % 9 == 8 {
                out.extend_from_slice(b"|\n");
            }
        }
        out.extend_from_slice(FRAME_RULE.as_bytes());
    }

    fn write_numplace(&self, out: &mut Vec<u8>) {
        for row in self.0.as_chunks::<9>().0 {
            out.extend_from_slice(&row.map(digit_or_space));
            out.extend_from_slice(b";\n");
        }
    }
}

const fn digit_or_space(digit: u8) -> u8 {
    if digit == 0 { b' ' } else { b'0' + digit }
}

/// A grid, and the function that writes it.
struct Text(Grid, fn(&Grid, &mut Vec<u8>));

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: Vec<u8> = Vec::new();
        self.1(&self.0, &mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
