//! `completions` and `man`.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Cli;
use crate::console::write_patiently;
use crate::failure::{Exit, Failure};

pub fn completions(shell: Shell) -> Result<Exit, Failure> {
    // The generator panics if a write fails, so it gets memory to write to.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "numplace", &mut script);
    print(Ok(script))
}

pub fn man() -> Result<Exit, Failure> {
    print(man_page())
}

/// One page, in which each command has a section for the options that `solve` lacks.
fn man_page() -> io::Result<Vec<u8>> {
    let (mut top, mut page) = (Cli::command(), Vec::new());
    top.build();
    let man = Man::new(top.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in top.get_subcommands() {
        let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
        writeln!(page, ".SH \"NUMPLACE {}\"\n{about}.", name.to_uppercase())?;
        let is_shared =
            |arg: &clap::Arg| top.get_arguments().any(|shared| shared.get_help() == arg.get_help());
        let own = command
            .get_arguments()
            .filter(|arg| !is_shared(arg))
            .map(|arg| arg.clone().help_heading(None));
        let mut options: Vec<u8> = Vec::new();
        Man::new(Command::new("").disable_help_flag(true).args(own))
            .render_options_section(&mut options)?;
        let lines = options.split_inclusive(|&byte| byte == b'\n');
        page.extend(lines.filter(|line| !line.starts_with(b".SH")).flatten());
    }
    let closing: String = top.get_after_help().unwrap_or_default().to_string();
    writeln!(page, ".SH \"EXIT STATUS AND EXAMPLES\"\n.nf\n{}\n.fi", closing.replace('-', "\\-"))?;
    writeln!(
        page,
        ".SH ENVIRONMENT\n.TP\nNUMPLACE_SIMD\nForces a back end: avx512, avx2, sse2, neon or portable."
    )?;
    writeln!(page, ".TP\nNO_COLOR, CLICOLOR=0\nTurn off colour.")?;
    writeln!(page, ".TP\nCLICOLOR_FORCE\nTurns on colour, even into a pipe.")?;
    Ok(page)
}

fn print(text: io::Result<Vec<u8>>) -> Result<Exit, Failure> {
    let written = text.and_then(|text| write_patiently(io::stdout(), &text));
    written.map(|()| Exit::Success).map_err(|cause| Failure::write(None, cause))
}
