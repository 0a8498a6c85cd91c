//! Numbers for people to read.

use std::fmt;
use std::io::Write;

use tabwriter::{Alignment, TabWriter};

/// A time, shown to three digits in the unit that suits it.
#[derive(Clone, Copy, Debug)]
pub struct Nanos(pub u64);

impl Nanos {
    const UNITS: [(u64, &'static str); 4] =
        [(1, "ns"), (1_000, "µs"), (1_000_000, "ms"), (1_000_000_000, "s")];

    /// The time with no trailing zeros, for the round numbers of an axis.
    pub fn round(self) -> String {
        let (scale, unit) = self.unit();
        format!("{} {unit}", self.0 as f64 / scale as f64)
    }

    /// The first unit in which the time rounds to less than 1000.
    fn unit(self) -> (u64, &'static str) {
        let suits = |&(scale, _): &(u64, &str)| self.0 < 1000 * scale - scale / 2;
        Self::UNITS.into_iter().find(suits).unwrap_or(Self::UNITS[3])
    }

    /// Appends the time. Every row of a text report has one, and a float would be slow to format.
    pub(super) fn write(self, out: &mut Vec<u8>) {
        let (scale, unit) = self.unit();
        let in_parts =
            |parts: u64| (self.0.saturating_mul(parts).saturating_add(scale / 2)) / scale;
        let decimals: u32 = if scale == 1 {
            0
        } else {
            u32::from(in_parts(10) < 1000) + u32::from(in_parts(100) < 1000)
        };
        out.extend_from_slice(
            itoa::Buffer::new().format(in_parts(10_u64.pow(decimals))).as_bytes(),
        );
        if decimals > 0 {
            out.insert(out.len() - decimals as usize, b'.');
        }
        out.push(b' ');
        out.extend_from_slice(unit.as_bytes());
    }
}

impl From<std::time::Duration> for Nanos {
    fn from(time: std::time::Duration) -> Self {
        Self(time.as_nanos().try_into().unwrap_or(u64::MAX))
    }
}

impl fmt::Display for Nanos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text: Vec<u8> = Vec::new();
        self.write(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

/// A whole number with its thousands set off.
#[derive(Clone, Copy, Debug)]
pub struct Grouped(pub u64);

impl fmt::Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&indicatif::HumanCount(self.0).to_string())
    }
}

/// A number of things, given their name in the singular.
#[derive(Clone, Copy, Debug)]
pub struct Amount(pub u64, pub &'static str);

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending: &str = match self {
            Self(1, _) => "",
            Self(_, noun) if noun.ends_with('s') => "es",
            Self(..) => "s",
        };
        write!(f, "{} {}{ending}", Grouped(self.0), self.1)
    }
}

/// Lines up cells: the first column to the left, and the rest to the right.
pub fn align(lines: &[Vec<String>]) -> String {
    // `tabwriter` aligns all columns alike, so the first is made even beforehand.
    let width: usize = lines.iter().map(|line| line[0].chars().count()).max().unwrap_or(0);
    let mut table = TabWriter::new(Vec::new()).padding(0).alignment(Alignment::Right);
    for line in lines {
        let _ = writeln!(table, "{:width$}\t  {}\t", line[0], line[1..].join("\t  "));
    }
    String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_three_digits() {
        let shown =
            [7, 999, 1_000, 9_996, 999_499, 999_500, 61_000_000_000].map(|n| Nanos(n).to_string());
        assert_eq!(shown, ["7 ns", "999 ns", "1.00 µs", "10.0 µs", "999 µs", "1.00 ms", "61.0 s"]);
    }
}
