//! Running the binary in a folder of its own.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_numplace");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> =
            fs::read_dir(self.path(folder)).unwrap().flatten().map(name).collect();
        names.sort();
        names
    }

    /// `args` are split at spaces. `NUMPLACE_TEST_RUNNER` may name an emulator.
    pub fn command(&self, args: &str) -> Command {
        let runner = std::env::var("NUMPLACE_TEST_RUNNER").unwrap_or_default();
        let mut words = runner.split_whitespace().chain([BINARY]).chain(args.split_whitespace());
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &str, stdin: &str) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || pipe.write_all(stdin.as_bytes()));
            Ran::wait_for(child)
        })
    }

    /// Runs the binary with `args` split at spaces, and then `more` as they are.
    pub fn run_with(&self, args: &str, more: &[&str]) -> Ran {
        Ran::wait_for(self.command(args).args(more).stdin(Stdio::null()).spawn().unwrap())
    }

    /// Runs a shell script in which `numplace` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let script = format!("numplace() {{ $NUMPLACE_TEST_RUNNER '{BINARY}' \"$@\"; }}\n{script}");
        let mut shell = Command::new("bash");
        shell.args(["-c", &script]).current_dir(&self.0).stdin(Stdio::null());
        Ran::wait_for(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }
}

pub fn feed(args: &str, stdin: &str) -> Ran {
    Sandbox::new().feed(args, stdin)
}

pub fn lines(puzzles: &[&str]) -> String {
    puzzles.join("\n") + "\n"
}

impl Ran {
    /// A death by signal gives the code -1.
    pub fn wait_for(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }

    /// The JSON Lines on standard output.
    pub fn objects(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One column of the CSV on standard output.
    pub fn column(&self, name: &str) -> Vec<String> {
        table(&self.stdout).into_iter().map(|row| row[name].clone()).collect()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        let unwrapped = self.stderr.replace("\n  ", " ");
        assert!(unwrapped.contains(message), "no {message:?} in {self:#?}");
        self
    }
}

pub fn table(text: &str) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let row = |row: csv::StringRecord| {
        header.iter().zip(&row).map(|(k, v)| (k.to_owned(), v.to_owned())).collect()
    };
    reader.records().map(Result::unwrap).map(row).collect()
}
