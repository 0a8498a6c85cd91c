//! Where the pipeline's work comes from.

/// A series of chunks of work, which one thread at a time takes from.
pub trait Supply: Send {
    type Chunk: Chunk;

    /// Gives the next chunk, unless that might take indefinitely long.
    fn take(&mut self) -> Turn<Self::Chunk>;

    /// Blocks until there may be more, after [`Turn::MustWait`]. This runs outside the pool.
    fn wait(&mut self) {}
}

/// The result of asking a supply for its next chunk.
pub enum Turn<C> {
    Ready(C),
    MustWait,
    Exhausted,
}

/// Raw work, such as a block of bytes. `scan`, `assemble` and `into_batch` turn it into a batch.
pub trait Chunk: Send {
    /// What one chunk leaves for the next.
    type Carry: Default + Send;
    type Batch: Batch;

    /// About how many bytes the chunk and its results will hold until they are delivered. It is
    /// asked again after each step, as the records become known.
    fn weight(&self) -> u64;

    /// Runs on any thread, in any order.
    fn scan(&mut self) {}

    /// Runs in order, so it should do little.
    fn assemble(&mut self, _carry: &mut Self::Carry) {}

    /// Runs on any thread, in any order.
    fn into_batch(self) -> Self::Batch;
}

/// Items of work, which threads share out by ranges of indices.
pub trait Batch: Send + Sync {
    fn items(&self) -> usize;
}
