//! Where the solution file of each source goes, and what it calls that source.
//!
//! A name depends only on the files in the source's folder, and never on the order of the work.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::staged::folder_of;
use crate::sources::SourceName;
use crate::sync::lock;

/// What stands between a source's name and the extension of its solution file.
const INFIX: &str = "solution";

/// Of `q1.txt` and `q1.sdk`, the file with this extension gets the short name `q1.solution.txt`.
const USUAL_EXTENSION: &str = "txt";

pub(super) struct Names {
    extension: &'static str,
    /// The folder that holds the whole mirror.
    home: PathBuf,
    /// For each folder that was named, or holds a file that was named: the folder that mirrors it,
    /// and its own real path.
    roots: HashMap<PathBuf, (PathBuf, PathBuf)>,
    /// The folders that have been looked at, by their own path.
    folders: Mutex<HashMap<PathBuf, Arc<OnceLock<Option<Folder>>>>>,
}

/// The names for one source.
pub(super) struct Target {
    pub(super) path: PathBuf,
    /// The name that an earlier run would have chosen, had the source had other neighbours.
    pub(super) former: Option<PathBuf>,
    /// The source's path from the folder that holds the mirror. It is the same wherever the command
    /// is run, so a later run can tell whose solution file this is.
    pub(super) label: Arc<SourceName>,
}

/// What decides the names for the sources in one folder.
struct Folder {
    mirror: PathBuf,
    label: PathBuf,
    /// Whether the mirror may hold the files of an earlier run.
    is_old: bool,
    /// The files that must keep their extension, and whether another then has their short name.
    long_named: HashMap<OsString, bool>,
}

impl Names {
    /// Names under the existing folder `into` that mirror the deepest folder that holds all the `inputs`.
    pub(super) fn new(
        into: &Path,
        inputs: &[PathBuf],
        extension: &'static str,
    ) -> io::Result<Self> {
        let mut roots: HashMap<PathBuf, Option<PathBuf>> = HashMap::new();
        // A mistyped name must not move the files of the other inputs.
        for input in inputs.iter().filter(|input| input.symlink_metadata().is_ok()) {
            let root: &Path = if input.is_dir() { input } else { folder_of(input) };
            roots.entry(root.to_owned()).or_insert_with(|| root.canonicalize().ok());
        }
        let real_roots = || roots.iter().filter_map(|(root, real)| Some((root, real.as_deref()?)));
        let holds_all = |base: &&Path| real_roots().all(|(_, real)| real.starts_with(base));
        let base = real_roots().next().and_then(|(_, real)| real.ancestors().find(holds_all));
        let mirror = |(root, real): (&PathBuf, &Path)| {
            let within = base.and_then(|base| real.strip_prefix(base).ok());
            let within = within.ok_or(io::Error::other("no one folder holds all the inputs"))?;
            Ok((root.clone(), (into.join(within), real.to_owned())))
        };
        let roots = real_roots().map(mirror).collect::<io::Result<_>>()?;
        let mut home: PathBuf = into.canonicalize()?;
        home.pop();
        Ok(Self { extension, home, roots, folders: Mutex::default() })
    }

    /// Whether a solution file that calls its source `label` is that of `source`.
    pub(super) fn refers_to(&self, label: &str, source: &Path, target: &Target) -> bool {
        label == target.label.to_string()
            || same_file::is_same_file(self.home.join(label), source).unwrap_or(false)
    }

    /// `None` for a path outside the inputs.
    pub(super) fn target(&self, source: &Path) -> Option<Target> {
        let (parent, long, short) = (folder_of(source), source.file_name()?, source.file_stem()?);
        let known = Arc::clone(lock(&self.folders).entry(parent.to_owned()).or_default());
        let folder: &Folder = known.get_or_init(|| self.look_at(parent)).as_ref()?;
        let path = |name: &OsStr| {
            let mut name: OsString = name.to_owned();
            name.extend([".", INFIX, ".", self.extension].map(OsStr::new));
            folder.mirror.join(name)
        };
        let (own, former) = match folder.long_named.get(long) {
            Some(&is_short_taken) => (long, (!is_short_taken).then_some(short)),
            None => (short, (long != short).then_some(long)),
        };
        Some(Target {
            path: path(own),
            former: former.filter(|_| folder.is_old).map(path),
            label: Arc::new(SourceName::new(&folder.label.join(long))),
        })
    }

    fn look_at(&self, folder: &Path) -> Option<Folder> {
        let below = |root: &Path| Some((self.roots.get(root)?, folder.strip_prefix(root).ok()?));
        let ((mirror, real), rest) = folder.ancestors().find_map(below)?;
        let mirror: PathBuf = mirror.join(rest);
        Some(Folder {
            is_old: fs::read_dir(&mirror).is_ok_and(|mut entries| entries.next().is_some()),
            mirror,
            label: path_from(&self.home, &real.join(rest)),
            long_named: long_named(folder),
        })
    }
}

/// The way from one real folder to another. If they share only a root, that is the whole path.
fn path_from(start: &Path, end: &Path) -> PathBuf {
    let shared = start.ancestors().find(|it| end.starts_with(it) && it.parent().is_some());
    let Some(shared) = shared else { return end.to_owned() };
    let depth: usize = shared.components().count();
    let ups = start.components().skip(depth).map(|_| Component::ParentDir);
    ups.chain(end.components().skip(depth)).collect()
}

/// Whether `path` has the name of a solution file.
pub(super) fn is_solution_name(path: &Path) -> bool {
    path.file_stem().map(Path::new).and_then(Path::extension).is_some_and(|it| it == INFIX)
}

/// The files in `folder` whose names would clash without their extensions.
///
/// Beside `q1.txt`, `q1.sdk` keeps its extension. Beside a file called `q1`, both do.
fn long_named(folder: &Path) -> HashMap<OsString, bool> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter(|entry| !entry.file_type().is_ok_and(|it| it.is_dir()));
    let files: Vec<PathBuf> = files.map(|entry| entry.file_name().into()).collect();
    // Many file systems ignore case.
    let key = |name: Option<&OsStr>| name.unwrap_or_default().to_ascii_lowercase();
    let is_usual = |file: &Path| file.extension().is_some_and(|it| it == USUAL_EXTENSION);

    let mut claims: HashMap<OsString, Claims> = HashMap::with_capacity(2 * files.len());
    for file in &files {
        claims.entry(key(file.file_name())).or_default().by_whole_name = true;
        let claim: &mut Claims = claims.entry(key(file.file_stem())).or_default();
        claim.by_stem += 1;
        claim.by_usual_stem |= is_usual(file);
    }
    let clash = |file: PathBuf| {
        let claim: &Claims = &claims[&key(file.file_stem())];
        let clashes = claim.by_whole_name || (claim.by_stem > 1 && !is_usual(&file));
        let is_short_taken = claim.by_whole_name || claim.by_usual_stem;
        clashes.then(|| (file.into_os_string(), is_short_taken))
    };
    files.into_iter().filter_map(clash).collect()
}

/// The files that could give their solution file one and the same name.
#[derive(Default)]
struct Claims {
    by_whole_name: bool,
    by_stem: usize,
    /// Whether one of the files with this stem has the usual extension.
    by_usual_stem: bool,
}
