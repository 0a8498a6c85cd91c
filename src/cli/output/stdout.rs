//! Standard output, written so that a signal never leaves half a row in a pipe.

use std::io;

use crate::cli::console::write_patiently;

/// A write of up to this many bytes to a pipe happens whole or not at all.
const ATOMIC_WRITE: usize = 4096;

pub struct Stdout {
    /// The capacity, if it is a pipe whose capacity is known.
    pipe: Option<u64>,
}

impl Stdout {
    pub fn open() -> Self {
        Self { pipe: pipe::enlarge() }
    }

    /// Writes whole rows: at once if that cannot stall, and else a few rows at a time.
    pub fn write(&self, mut rows: &[u8]) -> io::Result<()> {
        // A pipe holds pages, which need not be full.
        let may_stall = |length: usize| {
            self.pipe.is_some_and(|capacity| pipe::queued() + length as u64 > capacity / 2)
        };
        while rows.len() > ATOMIC_WRITE && may_stall(rows.len()) {
            let end: usize =
                memchr::memrchr(b'\n', &rows[..ATOMIC_WRITE]).map_or(ATOMIC_WRITE, |last| last + 1);
            write_patiently(io::stdout(), &rows[..end])?;
            rows = &rows[end..];
        }
        write_patiently(io::stdout(), rows)
    }
}

#[cfg(target_os = "linux")]
mod pipe {
    use std::io::stdout;

    pub fn enlarge() -> Option<u64> {
        let _ = rustix::pipe::fcntl_setpipe_size(stdout(), 1 << 20);
        rustix::pipe::fcntl_getpipe_size(stdout()).ok().map(|capacity| capacity as u64)
    }

    pub fn queued() -> u64 {
        rustix::io::ioctl_fionread(stdout()).unwrap_or(0)
    }
}

#[cfg(not(target_os = "linux"))]
mod pipe {
    pub fn enlarge() -> Option<u64> {
        None
    }

    pub fn queued() -> u64 {
        0
    }
}
