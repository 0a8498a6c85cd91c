//! Keeping outputs and inputs apart.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use numplace::Reader;
use same_file::Handle;

use super::destination::Destination;
use super::links::{self, is_direct};
use super::staged::Existing;
use crate::failure::Failure;
use crate::report::is_own_output;
use crate::sources::{STDIN, SourceName, Sources};

/// Refuses an output that would harm an input, and keeps the run from reading its outputs.
pub fn protect(path: Option<&Path>, sources: &mut Sources) -> Result<(), Failure> {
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
    if (is_inside(path, sources) || sources.walks(path)) && !is_ours(path) {
        return Err(Failure::usage(format!(
            "{name} is also an input, in a folder that is being read, and is not a numplace \
             report; refusing to overwrite it"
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
    let has_puzzle = |file: File| {
        Reader::new(file).variants().flatten().any(|it| !it.as_puzzle().givens().is_full())
    };
    let walks_puzzles = || {
        path.metadata().is_ok_and(|it| it.len() > 0)
            && sources.walks(path)
            && !is_ours(path)
            && File::open(path).is_ok_and(has_puzzle)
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
    if output.map_or_else(is_stdout, |output| links::lead_to_one_file(output, plot)) {
        return Err(Failure::usage("--plot and --output name the same file"));
    }
    protect(Some(plot), sources)?;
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

fn is_ours(path: &Path) -> bool {
    File::open(path).and_then(is_own_output).unwrap_or(false)
}
