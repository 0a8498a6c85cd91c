//! Keeping outputs and inputs apart.

use std::path::Path;

use numplace::internal::{STDIN, SourceName, Sources};
use same_file::Handle;

use super::destination::{Destination, Existing, is_direct};
use crate::failure::Failure;

/// Refuses an output `path` that is also an input, and keeps the run from reading its outputs.
pub fn protect(path: Option<&Path>, sources: &mut Sources) -> Result<(), Failure> {
    let is_regular =
        |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
    sources
        .outputs
        .extend([Handle::stdout(), Handle::stderr()].into_iter().flatten().filter(is_regular));

    let Some(path) = path.filter(|path| path.is_file()) else { return Ok(()) };
    let Ok(output) = Handle::from_path(path) else { return Ok(()) };
    // Opening anything but a regular file could wait for ever.
    let is_output = |input: &Path| match input.as_os_str() == STDIN {
        true => Handle::stdin().is_ok_and(|input| input == output),
        false => input.is_file() && Handle::from_path(input).is_ok_and(|input| input == output),
    };
    if sources.paths.iter().any(|input| is_output(input)) || sources.walks_puzzles_in(path) {
        let name = SourceName::new(path);
        return Err(Failure::usage(format!("{name} is also an input; refusing to overwrite it")));
    }
    sources.outputs.push(output);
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
        return Err(Failure::usage(format!(
            "--plot draws SVG, so {} should end in .svg",
            SourceName::new(plot)
        )));
    }
    let absolute = |path: &Path| std::path::absolute(path).ok();
    if output.is_some_and(|output| absolute(output) == absolute(plot)) {
        return Err(Failure::usage("--plot and --output name the same file"));
    }
    protect(Some(plot), sources)?;
    Destination::open(Some(plot), Existing::Replace)
        .map(drop)
        .map_err(|cause| Failure::write(Some(plot), cause))
}
