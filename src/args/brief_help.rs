//! `-h` fits on a screen by leaving out the flags that few runs need. `--help` lists them all.

use clap::{Arg, Command};

/// The headings whose flags `-h` leaves out.
const RARE_HEADINGS: [&str; 2] = ["Timing", "Book"];

/// The other flags that `-h` leaves out.
const RARE_FLAGS: [&str; 6] =
    ["input-format", "answers-follow", "encoding", "excel", "no-header", "top"];

/// `command`, made brief if the arguments ask for that.
pub fn brief_if_asked(mut command: Command) -> Command {
    if !std::env::args_os().take_while(|word| word != "--").any(|word| word == "-h") {
        return command;
    }
    // The flags of the subcommands exist only once they are built.
    command.build();
    hide_rare(command).mut_subcommands(hide_rare)
}

fn hide_rare(command: Command) -> Command {
    command.mut_args(|arg: Arg| {
        let is_rare = arg.get_help_heading().is_some_and(|it| RARE_HEADINGS.contains(&it))
            || arg.get_long().is_some_and(|it| RARE_FLAGS.contains(&it));
        if is_rare { arg.hide(true) } else { arg }
    })
}
