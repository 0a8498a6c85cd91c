//! Numbering digits in the order in which they appear.

/// Stands for the label of a digit that has not appeared. Like that label, it exceeds all others.
pub(super) const UNSEEN: u8 = 0xf;

/// The labels of the digits that have appeared so far. A blank's is 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Labels {
    /// It has room for any four bits, which spares a bounds check.
    by_digit: [u8; 16],
    next: u8,
}

impl Labels {
    pub(super) const NONE: Self = {
        let mut by_digit = [UNSEEN; 16];
        by_digit[0] = 0;
        Self { by_digit, next: 1 }
    };

    /// The label of `digit`, or [`UNSEEN`].
    #[inline]
    pub(super) fn get(&self, digit: u8) -> u8 {
        self.by_digit[usize::from(digit & 0xf)]
    }

    /// The label of `digit`, which is the next one if it had none.
    #[inline]
    pub(super) fn assign(&mut self, digit: u8) -> u8 {
        let label = self.get(digit).min(self.next);
        self.next += u8::from(label == self.next);
        self.by_digit[usize::from(digit & 0xf)] = label;
        label
    }

    /// What each digit becomes. Those that never appeared take the labels that are left.
    pub(super) fn complete(mut self) -> [u8; 10] {
        std::array::from_fn(|digit| self.assign(digit as u8))
    }
}
