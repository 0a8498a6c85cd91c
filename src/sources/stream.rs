//! An open source that is read block by block, and may make its reader wait.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use super::{Found, Kind};

pub(crate) struct Stream {
    file: File,
    /// Whether it is a pipe, a terminal or the like, rather than a regular file.
    can_stall: bool,
}

impl Stream {
    /// Opening a FIFO waits for its writer.
    pub(crate) fn open(found: &Found) -> io::Result<Self> {
        let file: File = match found.kind {
            Kind::Stdin => stdin()?,
            _ => File::open(&found.path)?,
        };
        let can_stall: bool = !file.metadata().is_ok_and(|metadata| metadata.is_file());
        // With the usual 64 KiB, the writer stalls whenever every thread is busy solving.
        #[cfg(target_os = "linux")]
        if can_stall {
            let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
        }
        Ok(Self { file, can_stall })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Whether a read would return at once, waiting up to `patience` for that.
    pub(crate) fn is_ready(&self, patience: Duration) -> bool {
        !self.can_stall || has_data(&self.file, patience)
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.file.read(buffer) {
                // Another process that shares the pipe may have made it non-blocking.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    has_data(&self.file, Duration::from_secs(1));
                }
                result => return result,
            }
        }
    }
}

/// Standard input without the buffer of `std`, whose content `poll` could not see.
pub(super) fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

#[cfg(unix)]
fn has_data(file: &File, patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let timeout = patience.try_into().unwrap_or_default();
    poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&timeout)).is_ok_and(|ready| ready > 0)
}

/// With no way to ask, every read is taken to stall.
#[cfg(not(unix))]
fn has_data(_: &File, _: Duration) -> bool {
    false
}
