//! What Python adds to JSON: `NaN` from its own json module, and the spellings of its source code.

/// `text` as JSON with the same lines, if that is any different.
pub(super) fn to_json(text: &str) -> Option<String> {
    let (mut json, mut rest) = (String::with_capacity(text.len() + text.len() / 4), text);
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        let closes_below = || {
            let next = after.trim_ascii_start();
            next.starts_with([']', '}']) && after[..after.len() - next.len()].contains(['\n', '\r'])
        };
        json += match token {
            "NaN" | "None" | "Infinity" | "-Infinity" => "null",
            "True" => "true",
            "False" => "false",
            "," if closes_below() => "",
            _ => token,
        };
        rest = after;
    }
    (json != text).then_some(json)
}

/// The length of the string, word or other character that starts `text`.
fn token_length(text: &str) -> usize {
    let Some(content) = text.strip_prefix('"') else {
        let word = text.find(|c: char| c != '-' && c.is_ascii() && !c.is_alphabetic());
        return word.unwrap_or(text.len()).max(1);
    };
    let mut is_escaped = false;
    let is_end = |byte: u8| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    content.bytes().position(is_end).map_or(text.len(), |end| end + 2)
}
