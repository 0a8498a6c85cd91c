//! Difficulty on the Sudoku Explainer scale.
