//! The files that the releases wrote.

use std::fs;
use std::io::Read;
use std::path::Path;

use crate::run::{Sandbox, project};

pub const FIRST: &str = "04826aa";
pub const SECOND: &str = "bea66b9";
pub const THIRD: &str = "2d7e26f";

/// A sandbox with a copy of all that `release` wrote.
pub fn copy_of(release: &str) -> Sandbox {
    fn copy(from: &Path, to: &Path, sandbox: &Sandbox) {
        for entry in fs::read_dir(from).unwrap().flatten() {
            let to = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &to, sandbox);
            } else if !is_index(&to) {
                sandbox.write(to, fs::read(entry.path()).unwrap());
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(&project("tests/release").join(release), Path::new(""), &sandbox);
    sandbox
}

fn is_index(path: &Path) -> bool {
    ["commands.tsv", "read-back.tsv", "seeds.tsv"].iter().any(|name| path == Path::new(name))
}

/// Each line of one of a release's indexes, split at its first tab.
pub fn index(release: &str, name: &str) -> Vec<(String, String)> {
    let text = unpacked(&project("tests/release").join(release).join(name));
    let split = |line: &str| line.split_once('\t').map(|(a, b)| (a.into(), b.into())).unwrap();
    text.lines().map(split).collect()
}

pub fn unpacked(path: &Path) -> String {
    let (mut file, mut text) = (fs::File::open(path).unwrap(), String::new());
    match path.extension().is_some_and(|it| it == "gz") {
        true => flate2::read::MultiGzDecoder::new(file).read_to_string(&mut text),
        false => file.read_to_string(&mut text),
    }
    .unwrap();
    text
}
