//! What is timed.

use std::fmt;

use numplace_core::engine::Algorithm;
use rayon::ThreadPool;

use super::peer::Peer;

pub enum Contender<'a> {
    /// One of our engines, on some number of threads.
    Own {
        algorithm: Algorithm,
        pool: &'a ThreadPool,
    },
    Peer(&'a Peer),
}

impl Contender<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Own { algorithm, .. } => algorithm.name(),
            Self::Peer(peer) => &peer.name,
        }
    }

    /// The number of threads, which for a peer is not known.
    pub fn threads(&self) -> Option<usize> {
        match self {
            Self::Own { pool, .. } => Some(pool.current_num_threads()),
            Self::Peer(_) => None,
        }
    }
}

impl fmt::Display for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.threads() {
            None => f.write_str(self.name()),
            Some(1) => write!(f, "{}, 1 thread", self.name()),
            Some(threads) => write!(f, "{}, {threads} threads", self.name()),
        }
    }
}
