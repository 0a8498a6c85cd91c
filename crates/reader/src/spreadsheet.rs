//! What spreadsheets and data frames do to a board that they take for a number.

use numplace_core::Size;

/// A floating-point number has at most 17 digits, a point and an exponent.
const LONGEST_NUMBER: usize = 32;

/// Whether `word` is like `4.3E+78`: what is left of a number with a digit for each cell. Up to
/// half of those may have been leading zeros.
pub(crate) fn is_scientific(word: &str, size: Size) -> bool {
    word.len() <= LONGEST_NUMBER
        && word.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
            let fits = |exponent: usize| (size.cells() / 2..=size.cells()).contains(&exponent);
            mantissa.parse::<f64>().is_ok()
                && exponent.starts_with('+')
                && exponent.parse().is_ok_and(fits)
        })
}

/// `text` without the `.0` of a floating-point number that has a digit for each cell.
pub(crate) fn without_zero_fraction(text: &str, size: Size) -> &str {
    let is_board = |digits: &&str| digits.len() == size.cells() && !digits.contains('.');
    text.strip_suffix(".0").filter(is_board).unwrap_or(text)
}
