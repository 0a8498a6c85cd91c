//! Enlarging a pipe, once enough has gone through it to show that this pays.
//!
//! With Linux's usual 64 KiB, the two ends wake each other so often that a stream of easy puzzles
//! costs up to a fifth more processor time. But every pipe counts against one quota for the user,
//! and past it all the user's new pipes are tiny. So a short run leaves its pipes as they are.

/// Twice the largest block of input. A pipe of 1 MiB measures no faster.
const ENLARGED_BYTES: usize = 256 << 10;

/// Less than this passes through a pipe of the usual size within a few milliseconds.
const BUSY_BYTES: usize = 2 << 20;

/// Counts the bytes that go through one stream.
#[derive(Default)]
pub struct PipeTraffic(usize);

impl PipeTraffic {
    /// Adds `bytes`, and enlarges `stream` if it is a pipe that has now proved busy.
    pub fn add(&mut self, stream: impl std::os::fd::AsFd, bytes: usize) {
        let was_busy = self.0 >= BUSY_BYTES;
        self.0 = self.0.saturating_add(bytes);
        if !was_busy
            && self.0 >= BUSY_BYTES
            && rustix::pipe::fcntl_getpipe_size(&stream).is_ok_and(|size| size < ENLARGED_BYTES)
        {
            // If the quota is used up, the run is only a little slower.
            let _ = rustix::pipe::fcntl_setpipe_size(&stream, ENLARGED_BYTES);
        }
    }
}
