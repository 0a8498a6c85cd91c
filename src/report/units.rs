//! Numbers for people to read.

use std::fmt;

/// A time, shown to three digits in the unit that suits it.
#[derive(Clone, Copy, Debug)]
pub struct Nanos(pub u64);

impl Nanos {
    /// The time with no trailing zeros, for the round numbers of an axis.
    pub(super) fn round(self) -> String {
        let (scale, unit) = self.unit();
        format!("{} {unit}", self.0 as f64 / scale)
    }

    fn unit(self) -> (f64, &'static str) {
        match self.0 {
            ..1_000 => (1.0, "ns"),
            1_000..999_500 => (1e3, "µs"),
            999_500..999_500_000 => (1e6, "ms"),
            _ => (1e9, "s"),
        }
    }
}

impl From<std::time::Duration> for Nanos {
    fn from(time: std::time::Duration) -> Self {
        Self(time.as_nanos().try_into().unwrap_or(u64::MAX))
    }
}

impl fmt::Display for Nanos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, unit) = self.unit();
        let value: f64 = self.0 as f64 / scale;
        let decimals: usize =
            if scale > 1.0 { usize::from(value < 99.95) + usize::from(value < 9.995) } else { 0 };
        f.pad(&format!("{value:.decimals$} {unit}"))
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
