//! Reports, as rows of text.

use fastrand::Rng;
use numplace_reader::RowReader;

use crate::reading::Trickle;

#[test]
fn joined_reports_keep_their_line_numbers_in_any_encoding() {
    let text = "\u{feff}a,b\n1,\"x\ny\"\n\n\u{feff}a\tb\n2\t\n{\"a\":3,\"b\":null}";
    let expected = ["1 a|b", "2 1|x\ny", "5 a|b", "6 2|", "7 3| under a|b"];
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            let mut reader = RowReader::new(Trickle(bytes, Rng::with_seed(1)));
            let rows = std::iter::from_fn(|| reader.next_row().unwrap()).map(|row| {
                let keys = row.keys.map(|keys| format!(" under {}", keys.join("|")));
                format!("{} {}{}", row.line, row.values.join("|"), keys.unwrap_or_default())
            });
            assert_eq!(rows.collect::<Vec<_>>(), expected.map(|row| row.replace('\n', line_end)));
        }
    }
}
