//! Recognising the reports of earlier runs, which a walk skips.

/// Every status that a report has ever had. Old reports must stay recognisable.
const STATUSES: [&str; 10] = [
    "unique",
    "multiple",
    "solved",
    "unsolvable",
    "conflict",
    "timeout",
    "malformed",
    "unreadable",
    "wrong-answer",
    "not-minimal",
];

/// Whether the file that starts with `head` is a CSV, JSON Lines, text or grid report, or a plot.
pub fn is_own_report(head: &[u8]) -> bool {
    let first_line: &[u8] = &head[..memchr::memchr(b'\n', head).unwrap_or(head.len())];
    // Every kind of report has one of these, and few files of puzzles do.
    if memchr::memchr3(b',', b':', b'<', first_line).is_none() {
        return false;
    }
    let line = String::from_utf8_lossy(first_line);
    let line: &str = line.trim_start_matches('\u{feff}');
    let has_status_field =
        |rules: &str| line.split_once(rules).is_some_and(|(_, rest)| starts_with_status(rest));
    line.starts_with("source,line,index,puzzle,clues,rules,status,")
        || line.starts_with("source,engine,threads,")
        || (line.starts_with(r#"{"source":"#)
            && line.contains(r#","index":"#)
            && line.contains(r#","timing":"#))
        || (line.starts_with("<svg") && line.contains("numplace"))
        || [",diagonal,", ",classic,"].into_iter().any(has_status_field)
            && line.split(',').count() >= 13
        || is_text_row(line)
}

/// Whether `line` starts as `source:line  status` does.
fn is_text_row(line: &str) -> bool {
    line.match_indices("  ").any(|(at, _)| {
        let place: &str = line[..at].trim_end_matches(|c: char| c.is_ascii_digit());
        starts_with_status(&line[at + 2..])
            && (place.ends_with(':') || line[at + 2..].starts_with("unreadable"))
    })
}

fn starts_with_status(text: &str) -> bool {
    text.split([' ', ',']).next().is_some_and(|word| STATUSES.contains(&word))
}
