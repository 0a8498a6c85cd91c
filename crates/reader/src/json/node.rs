//! JSON values, parsed one level at a time so that each keeps its place in the document.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

/// The source text of a valid JSON value.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a str,
    /// Where it starts in its document.
    pub(super) offset: usize,
}

/// A key of an object, and its value.
#[derive(Clone)]
pub(super) struct Member<'a> {
    pub(super) key: Cow<'a, str>,
    pub(super) value: Node<'a>,
}

impl<'a> Node<'a> {
    pub(super) const NULL: Self = Self { source: "null", offset: 0 };

    /// The value that is all of `document`.
    pub(super) fn parse(document: &'a str) -> Option<Self> {
        let source: &str = serde_json::from_str::<&RawValue>(document).ok()?.get();
        Some(Self { source, offset: document.len() - document.trim_ascii_start().len() })
    }

    pub(super) fn source(self) -> &'a str {
        self.source
    }

    pub(super) fn is_object(self) -> bool {
        self.source.starts_with('{')
    }

    pub(super) fn is_array(self) -> bool {
        self.source.starts_with('[')
    }

    pub(super) fn is_null(self) -> bool {
        self.source == "null"
    }

    /// The content, if it is a string. It is `None` for a lone surrogate, which UTF-8 cannot hold.
    pub(super) fn string(self) -> Option<Cow<'a, str>> {
        let content: &str = self.source.strip_prefix('"')?.strip_suffix('"')?;
        match content.contains('\\') {
            true => serde_json::from_str(self.source).ok().map(Cow::Owned),
            false => Some(Cow::Borrowed(content)),
        }
    }

    /// A string's content, or any other value's source.
    pub(super) fn text(self) -> Cow<'a, str> {
        self.string().unwrap_or_else(|| Cow::Borrowed(self.source.trim_matches('"')))
    }

    /// The items of an array or the values of an object. Any other value has none.
    pub(super) fn children(self) -> Children<'a> {
        let rest: &str = self.source.strip_prefix(['[', '{']).unwrap_or_default();
        let place = Bookmark { offset: self.offset + 1, index: 0, has_keys: self.is_object() };
        Children { rest, place }
    }

    /// The children with their keys. An array's keys are `0`, `1` and so on.
    pub(super) fn members(self) -> impl Iterator<Item = Member<'a>> {
        let mut children: Children<'a> = self.children();
        std::iter::from_fn(move || children.next_member())
    }

    /// The value at a dotted path, such as `input.1.content`. A key may have dots of its own.
    pub(super) fn at_path(self, path: &str) -> Option<Self> {
        self.members().find_map(|member| member.at_path(path))
    }
}

impl<'a> Member<'a> {
    /// The value at a dotted path that starts with this member's key.
    pub(super) fn at_path(&self, path: &str) -> Option<Node<'a>> {
        match path.strip_prefix(&*self.key)? {
            "" => Some(self.value),
            rest => self.value.at_path(rest.strip_prefix('.')?),
        }
    }
}

/// The children of a value, parsed one by one, so that a long list takes no memory.
#[derive(Clone)]
pub(super) struct Children<'a> {
    rest: &'a str,
    place: Bookmark,
}

/// A place among the children of a value. It borrows nothing, so reading can stop and go on later.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bookmark {
    pub(super) offset: usize,
    index: usize,
    pub(super) has_keys: bool,
}

impl Bookmark {
    /// The member at this place of `document`. The bookmark moves past it.
    pub(super) fn next<'a>(&mut self, document: &'a str) -> Option<Member<'a>> {
        let mut children = Children { rest: document.get(self.offset..)?, place: *self };
        let member: Member<'a> = children.next_member()?;
        *self = children.place;
        Some(member)
    }

    /// As [`next`](Self::next), without the key.
    pub(super) fn next_value<'a>(&mut self, document: &'a str) -> Option<Node<'a>> {
        let mut children = Children { rest: document.get(self.offset..)?, place: *self };
        let value: Node<'a> = children.next()?;
        *self = children.place;
        Some(value)
    }
}

impl<'a> Children<'a> {
    pub(super) fn bookmark(&self) -> Bookmark {
        self.place
    }

    fn next_member(&mut self) -> Option<Member<'a>> {
        let key: Cow<'a, str> = match self.place.has_keys {
            true => self.next_node()?.text(),
            false => self.place.index.to_string().into(),
        };
        self.place.index += 1;
        Some(Member { key, value: self.next_node()? })
    }

    /// The next key or value. The text is valid, so the punctuation before it needs no check.
    fn next_node(&mut self) -> Option<Node<'a>> {
        let gap: usize = self.rest.bytes().position(|byte| !b",: \t\r\n".contains(&byte))?;
        let text: &str = Some(&self.rest[gap..]).filter(|text| !text.starts_with([']', '}']))?;
        let source: &str =
            <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).ok()?.get();
        let offset: usize = self.place.offset + gap;
        (self.rest, self.place.offset) = (&text[source.len()..], offset + source.len());
        Some(Node { source, offset })
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        if self.place.has_keys {
            self.next_node()?;
        }
        self.place.index += 1;
        self.next_node()
    }
}
