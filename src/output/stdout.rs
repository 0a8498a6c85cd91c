//! Standard output, written so that a signal never leaves half a row in a pipe.

use std::io;

use crate::console::write_patiently;

/// A write of up to this many bytes to a pipe happens whole or not at all.
const ATOMIC_WRITE: usize = 4096;

#[derive(Default)]
pub struct Stdout {
    #[cfg(target_os = "linux")]
    traffic: crate::pipe_size::PipeTraffic,
}

impl Stdout {
    /// Writes whole rows. A pipe gets only as many at once as cannot stall halfway.
    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        self.traffic.add(io::stdout(), rows.len());
        while rows.len() > ATOMIC_WRITE
            && let Some(room) = room_in_pipe()
            && let Some(fitting) = rows.get(..room.max(ATOMIC_WRITE))
        {
            let end: usize = memchr::memrchr(b'\n', fitting).map_or(fitting.len(), |last| last + 1);
            write_patiently(io::stdout(), &rows[..end])?;
            rows = &rows[end..];
        }
        write_patiently(io::stdout(), rows)
    }
}

/// If standard output is a pipe, a number of bytes that it surely has room for.
#[cfg(target_os = "linux")]
fn room_in_pipe() -> Option<usize> {
    let capacity: usize = rustix::pipe::fcntl_getpipe_size(io::stdout()).ok()?;
    let queued = rustix::io::ioctl_fionread(io::stdout()).ok()? as usize;
    // A pipe holds pages. The first and the last may be nearly empty, and the others half empty.
    Some(capacity.saturating_sub(2 * queued + 2 * ATOMIC_WRITE))
}

/// Other systems do not tell.
#[cfg(not(target_os = "linux"))]
fn room_in_pipe() -> Option<usize> {
    None
}
