//! JSON values, parsed one level at a time so that each keeps its place in the source.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The source text of a valid JSON value.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(&'a str);

/// A key of an object, and its value.
pub(super) type Member<'a> = (Cow<'a, str>, Node<'a>);

impl<'a> Node<'a> {
    pub(super) const NULL: Self = Self("null");

    pub(super) fn parse(text: &'a str) -> Option<Self> {
        serde_json::from_str::<&RawValue>(text).ok().map(|raw| Self(raw.get()))
    }

    pub(super) fn source(self) -> &'a str {
        self.0
    }

    /// Where it starts in `document`, which holds it.
    pub(super) fn offset_in(self, document: &str) -> usize {
        self.0.as_ptr().addr().saturating_sub(document.as_ptr().addr())
    }

    pub(super) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(super) fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    /// The content, if it is a string.
    pub(super) fn string(self) -> Option<Cow<'a, str>> {
        let content = self.0.strip_prefix('"')?.strip_suffix('"')?;
        let unescaped = content.contains('\\').then(|| serde_json::from_str(self.0).ok());
        Some(unescaped.flatten().map_or(Cow::Borrowed(content), Cow::Owned))
    }

    /// A string's content, or any other value's source.
    pub(super) fn text(self) -> Cow<'a, str> {
        self.string().unwrap_or(Cow::Borrowed(self.0))
    }

    /// The items, if it is an array.
    pub(super) fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = self.is_array().then(|| serde_json::from_str(self.0))?.ok()?;
        Some(items.into_iter().map(|raw| Self(raw.get())).collect())
    }

    /// The members in the source's order, if it is an object.
    pub(super) fn members(self) -> Option<Vec<Member<'a>>> {
        self.is_object().then(|| serde_json::from_str(self.0))?.ok().map(|Members(all)| all)
    }
}

#[derive(Default)]
struct Members<'a>(Vec<Member<'a>>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((Node(key.get()).text(), Node(value.get())));
        }
        Ok(self)
    }
}
