//! Equivalent puzzles, and the smallest of them.
