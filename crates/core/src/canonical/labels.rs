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

    /// The label of each digit, or [`UNSEEN`].
    #[inline(always)]
    pub(super) fn by_digit(&self) -> [u8; 16] {
        self.by_digit
    }

    #[inline]
    fn get(&self, digit: u8) -> u8 {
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

    /// Does what [`assign`](Self::assign) does, to the whole table at once. A store of one byte would
    /// stall the next load of [`by_digit`](Self::by_digit).
    #[inline(always)]
    pub(super) fn introduce(&mut self, digit: u8) {
        for (other, label) in (0..).zip(&mut self.by_digit) {
            *label = (*label).min(if other == digit { self.next } else { UNSEEN });
        }
        self.next += u8::from(self.by_digit.iter().fold(false, |any, &it| any | (it == self.next)));
    }

    /// What each digit becomes. Those that never appeared take the labels that are left.
    pub(super) fn complete(mut self) -> [u8; 10] {
        std::array::from_fn(|digit| self.assign(digit as u8))
    }
}
