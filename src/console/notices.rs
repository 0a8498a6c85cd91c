//! Listing the notices of a run: the first few of each kind, and then only their number.

use std::fmt::Display;
use std::sync::Arc;

use numplace::{Notice, NoticeKind};

use super::say;
use crate::report::Amount;
use crate::sources::SourceName;

/// Notices of one kind tend to have one cause, which this many are enough to show.
const MOST_OF_A_KIND: u64 = 10;

/// This many notices are repeated at the end of a run whose messages have scrolled away.
const MOST_REPEATED: usize = 2;

pub(super) struct NoticeList {
    is_verbose: bool,
    kinds: Vec<KindCount>,
    /// The latest source whose guessed encoding has had its notice.
    guessed: Option<Arc<SourceName>>,
}

struct KindCount {
    kind: NoticeKind,
    count: u64,
    /// The first notice, in words.
    first: String,
    /// The place of the first notice that was not listed.
    first_unlisted: Option<String>,
}

impl NoticeList {
    pub(super) fn new(is_verbose: bool) -> Self {
        Self { is_verbose, kinds: Vec::new(), guessed: None }
    }

    pub(super) fn add(&mut self, source: &Arc<SourceName>, notice: &Notice) {
        if notice.kind() == NoticeKind::GuessedEncoding
            && self.guessed.replace(Arc::clone(source)).is_some_and(|it| Arc::ptr_eq(&it, source))
        {
            return;
        }
        self.add_at(format_args!("{source}:{}", notice.line()), notice.kind(), notice.cause());
    }

    pub(super) fn add_at(&mut self, place: impl Display, kind: NoticeKind, cause: impl Display) {
        let text = || format!("{place}: notice: {cause}");
        let at: usize = self.kinds.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
            self.kinds.push(KindCount { kind, count: 0, first: text(), first_unlisted: None });
            self.kinds.len() - 1
        });
        let KindCount { count, first_unlisted, .. } = &mut self.kinds[at];
        *count += 1;
        if self.is_verbose || *count <= MOST_OF_A_KIND {
            say(text());
        } else {
            first_unlisted.get_or_insert_with(|| place.to_string());
        }
    }

    /// Repeats the first notice of a few kinds, starting with one that explains problems.
    pub(super) fn repeat_first(&mut self) {
        self.kinds.sort_by_key(|it| it.kind != NoticeKind::MayBeShifted);
        self.kinds.iter().take(MOST_REPEATED).for_each(|it| say(&it.first));
    }

    pub(super) fn has(&self, kind: NoticeKind) -> bool {
        self.kinds.iter().any(|it| it.kind == kind)
    }

    /// Sums up the notices that were not listed, and returns the number of all.
    pub(super) fn close(&self) -> u64 {
        for KindCount { kind, count, first_unlisted, .. } in &self.kinds {
            let Some(place) = first_unlisted else { continue };
            let (more, subject) = (Amount(count - MOST_OF_A_KIND, "more notice"), subject(*kind));
            say(format_args!("numplace: {more} of {subject}, from {place} on; -v lists them all"));
        }
        self.kinds.iter().map(|it| it.count).sum()
    }
}

const fn subject(kind: NoticeKind) -> &'static str {
    match kind {
        NoticeKind::PassedOver => "puzzles that were not read",
        NoticeKind::EmptySource => "empty files",
        NoticeKind::GuessedEncoding => "guessed encodings",
        NoticeKind::OtherRules => "records with other rules",
        NoticeKind::DroppedField => "fields that were left out",
        NoticeKind::UnpairedAnswer => "answers with no puzzle",
        NoticeKind::MayBeShifted => "records that may be shifted",
        _ => "other kinds",
    }
}
