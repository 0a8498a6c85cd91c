//! The instruction sets that the lane engine runs on, and the choice between them.

/// Defines operations of [`Instructions`] that return a register, one to a line.
macro_rules! operations {
    ($(fn $name:ident($this:ident $(, $operand:ident)*) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($this $(, $operand: Self::Register)*) -> Self::Register {
            $body
        }
    )*};
}

mod instructions;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::str::FromStr;

pub(super) use instructions::{BLOCK_WORDS, BoxInstructions, LaneSet, WordInstructions};
pub(crate) use instructions::{ByteShuffle, Instructions};

/// Whether this build has no optimisation, which only the build script can tell.
const IS_UNOPTIMISED: bool = option_env!("NUMPLACE_UNOPTIMISED").is_some();

/// Evaluates `$work` in a function of its own, with `$instructions` enabled. Without optimisation
/// that keeps frames small. With it, registers are allotted better, and sooner.
macro_rules! apart {
    ($instructions:expr, $work:expr) => {
        $instructions.enabled_apart(
            #[inline(always)]
            || $work,
        )
    };
}

pub(super) use apart;

/// Work that is written once and compiled for every instruction set.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, so that it is compiled with the instructions enabled.
    fn run<I: Instructions>(self, instructions: I) -> Self::Output;
}

/// An instruction set that this CPU has: holding one proves that it can run.
#[derive(Clone, Copy, Debug)]
pub struct Backend(Token);

#[derive(Clone, Copy, Debug)]
enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Sse2(pulp::x86::V1),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Portable,
    #[cfg(test)]
    Wide,
}

impl Backend {
    #[cfg(test)]
    pub(super) const WIDE: Self = Self(Token::Wide);

    /// The back ends that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Token::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Token::Avx2),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V1::try_new().map(Token::Sse2),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Token::Neon),
            Some(Token::Portable),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// The name under which `NUMPLACE_SIMD` selects this back end.
    pub const fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Token::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
            Token::Portable => "portable",
            #[cfg(test)]
            Token::Wide => "wide",
        }
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        fn enter<I: Instructions, K: Kernel>(instructions: I, kernel: K) -> K::Output {
            instructions.enabled(
                #[inline(always)]
                move || kernel.run(instructions),
            )
        }
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(instructions) => enter(instructions, kernel),
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(instructions) => enter(instructions, kernel),
            #[cfg(target_arch = "x86_64")]
            Token::Sse2(instructions) => enter(instructions, kernel),
            #[cfg(target_arch = "aarch64")]
            Token::Neon(instructions) => enter(instructions, kernel),
            Token::Portable => {
                if IS_UNOPTIMISED {
                    enter(portable::Packed, kernel)
                } else {
                    enter(portable::Portable, kernel)
                }
            }
            #[cfg(test)]
            Token::Wide => enter(portable::Wide, kernel),
        }
    }
}

impl Default for Backend {
    /// The fastest back end that this CPU can run, in this build.
    fn default() -> Self {
        if IS_UNOPTIMISED {
            return Self(Token::Portable);
        }
        Self::available().next().unwrap_or(Self(Token::Portable))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A back end's name is unknown, or this CPU lacks its instructions.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{0:?} is not a back end that this CPU can run; choose from {names}",
    names = Backend::available().map(Backend::name).collect::<Vec<_>>().join(", ")
)]
pub struct UnavailableBackend(String);

impl FromStr for Backend {
    type Err = UnavailableBackend;

    fn from_str(name: &str) -> Result<Self, UnavailableBackend> {
        Self::available()
            .find(|backend| backend.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnavailableBackend(name.to_owned()))
    }
}
