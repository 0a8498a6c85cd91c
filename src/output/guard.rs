//! Keeping outputs and inputs apart.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use numplace::{Origin, Puzzle, Reader, Size, Symbols, read_all};
use same_file::Handle;

use super::destination::Destination;
use super::staged::{Existing, is_direct, lead_to_one_file};
use crate::failure::Failure;
use crate::own_output::{Kind, OwnFile};
use crate::sources::{STDIN, SourceName, Sources};

/// So many lines of an old report are read to recognise it. Reading a large one whole would take
/// longer than writing it anew.
const SAMPLE_LINES: u64 = 2000;

/// So many bytes of any other file are searched for puzzles.
const SAMPLE_BYTES: u64 = 1 << 20;

/// Refuses an output that would harm an input or other puzzles, and keeps the run from reading its
/// outputs.
pub fn protect(
    path: Option<&Path>,
    existing: Existing,
    sources: &mut Sources,
) -> Result<(), Failure> {
    if path.is_none() {
        protect_from_stdout(sources)?;
    }
    sources
        .outputs
        .extend([Handle::stdout(), Handle::stderr()].into_iter().flatten().filter(is_regular));

    let Some(path) = path.filter(|path| path.is_file()) else { return Ok(()) };
    let (name, output) = (SourceName::new(path), Handle::from_path(path).ok());
    if output.as_ref().is_some_and(|output| named_input(output, sources).is_some()) {
        return Err(Failure::usage(format!("{name} is also an input; refusing to overwrite it")));
    }
    let kind: Option<Kind> = own_kind(path, SAMPLE_LINES);
    let is_walked: bool = is_inside(path, sources) || (kind.is_none() && sources.walks(path));
    if is_walked && own_kind(path, u64::MAX).is_none() {
        return Err(Failure::usage(format!(
            "{name} is also an input, in a folder that is being read, and is not a numplace \
             report; refusing to overwrite it"
        )));
    }
    // `/dev/stdout` and its like are appended to, even if they lead to a regular file.
    let is_replaced = || path.metadata().is_ok_and(|metadata| !is_direct(path, &metadata));
    let has_puzzles =
        || kind.map_or_else(|| holds_puzzles(path, sources), |kind| kind == Kind::Puzzles);
    if existing == Existing::SparePuzzles && is_replaced() && has_puzzles() {
        return Err(Failure::usage(format!(
            "{name} holds puzzles; refusing to overwrite it without --force"
        )));
    }
    sources.outputs.extend(output);
    Ok(())
}

/// Refuses standard output if it is redirected to a file of puzzles that is being read.
/// Appending to any other file, such as a log in the same folder, is allowed.
fn protect_from_stdout(sources: &Sources) -> Result<(), Failure> {
    let Some(stdout) = Handle::stdout().ok().filter(is_regular) else { return Ok(()) };
    let path = Path::new("/dev/stdout");
    let walks_puzzles = || {
        path.metadata().is_ok_and(|it| it.len() > 0)
            && own_kind(path, SAMPLE_LINES).is_none()
            && sources.walks(path)
            && holds_puzzles(path, sources)
    };
    let input = named_input(&stdout, sources).map(|input| SourceName::new(input).to_string());
    match input.or_else(|| walks_puzzles().then(|| "a file of puzzles that is being read".into())) {
        Some(input) => {
            Err(Failure::usage(format!("{input} is also the output; nothing was written")))
        }
        None => Ok(()),
    }
}

/// Keeps a walk out of the folder that is to be filled. Inside an input, that folder must be empty,
/// or its puzzles would go unread.
pub fn protect_folder(path: &Path, sources: &mut Sources) -> Result<(), Failure> {
    protect_from_stdout(sources)?;
    fs::create_dir_all(path).map_err(|cause| Failure::write(Some(path), cause))?;
    if is_inside(path, sources) && fs::read_dir(path).is_ok_and(|mut it| it.next().is_some()) {
        return Err(Failure::usage(format!(
            "{} is also an input, and is not empty; choose another folder",
            SourceName::new(path)
        )));
    }
    sources.outputs.extend(Handle::from_path(path));
    Ok(())
}

/// Checks before the work starts that a plot can be written when it is done.
pub fn check_plot(
    plot: Option<&Path>,
    output: Option<&Path>,
    existing: Existing,
    sources: &mut Sources,
) -> Result<(), Failure> {
    let Some(plot) = plot else { return Ok(()) };
    if plot.metadata().is_ok_and(|metadata| !metadata.is_dir() && is_direct(plot, &metadata)) {
        return Ok(());
    }
    if !plot.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        let name = SourceName::new(plot);
        return Err(Failure::usage(format!("--plot draws SVG, so {name} should end in .svg")));
    }
    let is_stdout = || Handle::stdout().is_ok_and(|stdout| is_file(plot, &stdout));
    if output.map_or_else(is_stdout, |output| lead_to_one_file(output, plot)) {
        return Err(Failure::usage("--plot and --output name the same file"));
    }
    protect(Some(plot), existing, sources)?;
    let opened = Destination::open(Some(plot), Existing::Replace);
    opened.map(drop).map_err(|cause| Failure::write(Some(plot), cause))
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Whether `path` is `file`. Only a regular file is opened, since a FIFO could block for ever.
fn is_file(path: &Path, file: &Handle) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|opened| opened == *file)
}

/// The path by which the user named `file` as an input.
fn named_input<'a>(file: &Handle, sources: &'a Sources) -> Option<&'a PathBuf> {
    sources.paths.iter().find(|input| match input.as_os_str() == STDIN {
        true => Handle::stdin().is_ok_and(|input| input == *file),
        false => is_file(input, file),
    })
}

/// Whether `path` is in a folder that is being read, even if the walk would pass it over.
fn is_inside(path: &Path, sources: &Sources) -> bool {
    let roots = sources.paths.iter().filter(|root| root.is_dir());
    let mut roots = roots.filter_map(|root| root.canonicalize().ok());
    path.canonicalize().is_ok_and(|path| roots.any(|root| path.starts_with(root)))
}

/// What `path` is, if it is ours as far as `most_lines` show.
fn own_kind(path: &Path, most_lines: u64) -> Option<Kind> {
    Some(OwnFile::read(File::open(path).ok()?, most_lines).ok()??.kind)
}

/// Whether `path` has an unsolved puzzle of any size, or else no board that can be read but one
/// that a walk would call damaged.
fn holds_puzzles(path: &Path, sources: &Sources) -> bool {
    let mut puzzles = readings(path, sources.options.symbols).flatten().peekable();
    let has_damage = || {
        let mut sample: Vec<u8> = Vec::new();
        File::open(path).and_then(|file| file.take(SAMPLE_BYTES).read_to_end(&mut sample)).is_ok()
            && read_all(&sample, &Arc::default(), Origin::Walked).is_ok_and(|it| !it.is_empty())
    };
    if puzzles.peek().is_some() { puzzles.any(|it| !it.givens().is_full()) } else { has_damage() }
}

/// For each size, and for any `symbols`, the puzzles at the start of `path`.
pub(super) fn readings(path: &Path, symbols: Option<Symbols>) -> impl Iterator<Item = Vec<Puzzle>> {
    let open = move || Some(Reader::new(File::open(path).ok()?.take(SAMPLE_BYTES)));
    let sizes = (Size::MIN.side()..=Size::MAX.side()).filter_map(Size::new);
    let in_symbols = symbols.and_then(|symbols| Some(open()?.symbols(symbols)));
    let readers = sizes.filter_map(move |size| Some(open()?.size(size))).chain(in_symbols);
    readers.map(|reader| reader.flatten().map(|record| record.as_puzzle().clone()).collect())
}
