//! The reports in which one puzzle can take many lines, and so is written a part at a time.

mod solutions;
mod steps;

pub use solutions::SolutionList;
pub use steps::StepList;

/// The lines of one record.
pub trait Listing: Send {
    /// Appends the next part, of a bounded size. Returns whether another follows.
    fn write_part(&mut self, out: &mut Vec<u8>) -> bool;

    /// After the last part, whether the timeout ended the list early.
    fn has_timed_out(&self) -> bool;

    /// After the last part, whether a limit ended the list early, and its lines do not say so.
    fn is_cut_silently(&self) -> bool {
        false
    }
}
