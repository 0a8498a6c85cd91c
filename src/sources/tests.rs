//! A file reads the same through the feed as through a plain reader, in whatever order it is
//! scanned.

use std::fs;
use std::path::Path;

use numplace::Reader;
use numplace_reader::stages::Entry;

use super::{Feed, RecordBatch, Skip, Sources};
use crate::pipeline::{Chunk, Supply, Turn};

/// Reads `path`, scanning so many chunks `ahead` of those that are assembled.
fn batches(path: &Path, ahead: usize) -> Vec<RecordBatch> {
    let paths = vec![path.to_owned()];
    let sources = Sources { paths, keeps_fields: true, awaits_answers: true, ..Sources::default() };
    let (mut feed, mut batches) = (Feed::new(&sources), Vec::new());
    loop {
        let take = || if let Turn::Ready(chunk) = feed.take() { Some(chunk) } else { None };
        let mut chunks: Vec<_> = std::iter::from_fn(take).take(ahead).collect();
        if chunks.is_empty() {
            return batches;
        }
        chunks.iter_mut().rev().for_each(Chunk::scan);
        for mut chunk in chunks {
            chunk.assemble(&mut ());
            batches.push(chunk.into_batch());
        }
    }
}

#[test]
fn spans_read_as_the_whole_file_does() {
    let puzzles = || include_str!("../../data/minimal.txt").lines().cycle().take(4000);
    let each = |write: fn(&str) -> String| puzzles().map(write).collect::<String>();
    let rows = |p: &str| (0..9).map(|row| format!("{};\n", &p[9 * row..][..9])).collect();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let lines = each(|puzzle| format!("{puzzle}\r\n"));
    let files = [
        lines.clone().into_bytes(),
        lines.replace('\n', "").into_bytes(),
        each(str::to_owned).into_bytes(),
        each(rows).into_bytes(),
        format!("id,puzzle\n{}", each(|puzzle| format!("\"a\nb\",{puzzle}\n"))).into_bytes(),
        format!("[{}]", each(|puzzle| format!("{{\"puzzle\":\n\"{puzzle}\"}},"))).into_bytes(),
        [lines.as_bytes(), &utf16(&format!("\u{feff}{lines}")), lines.as_bytes()].concat(),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles");
    for (number, bytes) in files.iter().enumerate() {
        fs::write(&path, bytes).unwrap();
        let expected: Vec<_> = Reader::new(&bytes[..]).map(Entry::unwrap).collect();
        assert_eq!(expected.len() % 4000, 0);
        for ahead in [1, 5] {
            let batches = batches(&path, ahead);
            assert_eq!(batches.iter().map(|batch| batch.bytes).sum::<u64>(), bytes.len() as u64);
            let records = batches.into_iter().flat_map(|batch| batch.entries).map(Entry::unwrap);
            assert!(records.eq(expected.iter().cloned()), "file {number}, {ahead} ahead");
        }
    }
}

#[test]
fn short_records_come_in_small_batches() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows.csv");
    fs::write(&path, format!("id,puzzle\n{}", "1,\n".repeat(50_000))).unwrap();
    let sizes: Vec<_> = batches(&path, 5).iter().map(|batch| batch.entries.len()).collect();
    assert_eq!(sizes.iter().sum::<usize>(), 50_000);
    assert!(sizes.iter().all(|&size| size < 3000), "{sizes:?}");
}

#[test]
fn a_walk_tells_what_it_cannot_open_from_what_has_no_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), [&b"\xfd7zXZ\0"[..], &[7; 100_000]].concat()).unwrap();
    fs::write(folder.path().join("b"), b"PAR1\x15\0").unwrap();
    fs::write(folder.path().join("c"), r#"{"name": "a package", "sizes": [1, 2, 3]}"#).unwrap();
    let skipped = batches(folder.path(), 1).into_iter().flat_map(|batch| batch.skipped);
    let reasons: Vec<Skip> = skipped.map(|(_, reason)| reason).collect();
    assert!(matches!(reasons[..], [Skip::Unopenable(_), Skip::Unopenable(_), Skip::NoPuzzle]));
    assert!(reasons[0].to_string().contains("unxz"));
}

#[cfg(unix)]
#[test]
fn a_link_to_an_unreadable_folder_is_named_itself() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (root, locked) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    symlink(locked.path(), root.path().join("link")).unwrap();
    fs::set_permissions(locked.path(), fs::Permissions::from_mode(0o000)).unwrap();
    // Permissions do not bind the superuser.
    let is_locked = fs::read_dir(locked.path()).is_err();
    let batches = batches(root.path(), 1);
    fs::set_permissions(locked.path(), fs::Permissions::from_mode(0o700)).unwrap();
    let sources = batches.iter().flat_map(|batch| batch.by_source(0..batch.entries.len()));
    let blames_link: Vec<_> =
        sources.map(|(name, ..)| name.unescaped().ends_with("link")).collect();
    assert_eq!(blames_link, vec![true; usize::from(is_locked)]);
}
