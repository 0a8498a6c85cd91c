//! The values that flags take.

use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use numplace::Rules;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum RulesArg {
    #[value(alias = "x")]
    Diagonal,
    Classic,
    Auto,
}

impl RulesArg {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Classic => "classic",
            Self::Auto => "auto",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BenchFormat {
    #[value(alias = "table")]
    Text,
    Csv,
}

/// The rules without `auto`.
pub fn fixed_rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new([
        PossibleValue::new("diagonal").alias("x"),
        PossibleValue::new("classic"),
    ])
    .map(|name| if name == "classic" { Rules::Classic } else { Rules::Diagonal })
}

/// A time such as `250ms`, or a number of seconds. Zero means no limit.
pub fn duration(text: &str) -> Result<Duration, String> {
    let time: Duration = match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds < 1e-9 => Duration::from_nanos(1),
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())?,
        Err(_) => {
            humantime::parse_duration(text).map_err(|_| "write a time such as 250ms, 10s or 2m")?
        }
    };
    Ok(if time.is_zero() { Duration::MAX } else { time })
}

/// A number of threads. Zero means all cores.
pub fn thread_count(text: &str) -> Result<usize, String> {
    const MOST: usize = 1024;
    match text.parse::<usize>() {
        Ok(0) => Ok(all_cores()),
        Ok(count @ ..=MOST) => Ok(count),
        _ => Err(format!("write a number from 1 to {MOST}, or 0 for all cores")),
    }
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
