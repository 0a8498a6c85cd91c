//! A folder that gets a file for each puzzle.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// New files are `q1.txt`, `q2.txt` and so on, numbered on from the highest already there.
pub struct Folder {
    path: PathBuf,
    extension: &'static str,
    last_number: u64,
}

impl Folder {
    pub fn open(path: &Path, extension: &'static str) -> io::Result<Self> {
        let number = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_prefix('q')?.split_once('.')?.0.parse::<u32>().ok()
        };
        fs::create_dir_all(path)?;
        let highest = fs::read_dir(path)?.flatten().filter_map(number).max();
        Ok(Self { path: path.to_owned(), extension, last_number: highest.map_or(0, u64::from) })
    }

    pub fn add(&mut self, text: &[u8]) -> io::Result<()> {
        loop {
            self.last_number += 1;
            let path = self.path.join(format!("q{}.{}", self.last_number, self.extension));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => {
                    let written = created?.write_all(text);
                    // Half a puzzle is worse than none.
                    return written.inspect_err(|_| drop(fs::remove_file(&path)));
                }
            }
        }
    }
}
