//! A source that must be read in order, and may have nothing to give for a while.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use pipe::Pipe;

/// A read never waits for a writer. It fails with `WouldBlock` instead.
pub(super) struct Stream {
    channel: Channel,
    /// The bytes read since they were last asked for.
    count: u64,
}

enum Channel {
    File(File),
    /// A pipe, a terminal or the like.
    Pipe(Pipe),
    Typed(io::Cursor<Vec<u8>>),
}

impl Stream {
    pub(super) fn new(file: File) -> io::Result<Self> {
        let is_regular = file.metadata().is_ok_and(|metadata| metadata.is_file());
        let channel =
            if is_regular { Channel::File(file) } else { Channel::Pipe(Pipe::new(file)?) };
        Ok(Self { channel, count: 0 })
    }

    pub(super) fn typed(text: Vec<u8>) -> Self {
        Self { channel: Channel::Typed(io::Cursor::new(text)), count: 0 }
    }

    /// The number of bytes read since the last call.
    pub(super) fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count)
    }

    /// Waits up to `patience` for something to read. Returns whether there is.
    pub(super) fn wait(&mut self, patience: Duration) -> bool {
        match &mut self.channel {
            Channel::Pipe(pipe) => pipe.wait(patience),
            Channel::File(_) | Channel::Typed(_) => true,
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.wait(Duration::ZERO) {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let count = match &mut self.channel {
            Channel::File(file) => file.read(buffer),
            Channel::Pipe(pipe) => pipe.read(buffer),
            Channel::Typed(text) => text.read(buffer),
        }?;
        self.count += count as u64;
        Ok(count)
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
mod pipe {
    use std::fs::File;
    use std::io::{self, Read};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};

    pub(super) struct Pipe {
        file: File,
        #[cfg(target_os = "linux")]
        traffic: crate::pipe_size::PipeTraffic,
    }

    impl Pipe {
        pub(super) fn new(file: File) -> io::Result<Self> {
            Ok(Self {
                file,
                #[cfg(target_os = "linux")]
                traffic: Default::default(),
            })
        }

        pub(super) fn wait(&mut self, patience: Duration) -> bool {
            let timeout = patience.try_into().unwrap_or_default();
            let ready = poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&timeout));
            // After any other error, it is for the read to say what is wrong.
            !matches!(ready, Ok(0) | Err(rustix::io::Errno::INTR))
        }

        pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.file.read(buffer)?;
            #[cfg(target_os = "linux")]
            self.traffic.add(&self.file, count);
            Ok(count)
        }
    }
}

/// With no `poll`, a thread does the reading, and its channel can be waited on.
#[cfg(not(unix))]
mod pipe {
    use std::fs::File;
    use std::io::{self, Cursor, Read};
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
    use std::time::Duration;

    use numplace_reader::stages::BLOCK_SIZE;

    /// How many reads the thread may be ahead.
    const READS_AHEAD: usize = 16;

    pub(super) struct Pipe {
        reads: Receiver<io::Result<Vec<u8>>>,
        /// The read that has been received. An empty one is the end.
        current: Option<io::Result<Cursor<Vec<u8>>>>,
    }

    impl Pipe {
        pub(super) fn new(mut file: File) -> io::Result<Self> {
            let (sender, reads) = mpsc::sync_channel(READS_AHEAD);
            let mut buffer = vec![0; BLOCK_SIZE];
            std::thread::Builder::new().spawn(move || {
                loop {
                    let read = file.read(&mut buffer).map(|count| buffer[..count].to_vec());
                    let is_last = !read.as_ref().is_ok_and(|bytes| !bytes.is_empty());
                    if sender.send(read).is_err() || is_last {
                        break;
                    }
                }
            })?;
            Ok(Self { reads, current: None })
        }

        pub(super) fn wait(&mut self, patience: Duration) -> bool {
            if self.current.is_none() {
                self.current = match self.reads.recv_timeout(patience) {
                    Ok(read) => Some(read.map(Cursor::new)),
                    Err(RecvTimeoutError::Disconnected) => Some(Ok(Cursor::default())),
                    Err(RecvTimeoutError::Timeout) => None,
                };
            }
            self.current.is_some()
        }

        pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let mut bytes = self.current.take().ok_or(io::ErrorKind::WouldBlock)??;
            let count = bytes.read(buffer)?;
            if bytes.position() < bytes.get_ref().len() as u64 {
                self.current = Some(Ok(bytes));
            }
            Ok(count)
        }
    }
}
