//! `reverses completions` and `reverses man`, both made from the definition of the command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::force::ForceArg;
use crate::output::{Mode, Output};

const ENVIRONMENT: [(&str, &str); 3] = [
    (
        "REVERSES_HOME",
        "A folder for saved games and remembered choices, instead of the user's data and settings folders.",
    ),
    ("REVERSES_CPU", "portable, avx2, avx512 or neon: forces a kernel."),
    ("NO_COLOR", "Turns colour off."),
];
const EXIT_STATUS: [(&str, &str); 3] = [
    ("0", "Done."),
    ("1", "The work failed, a record was bad, or a stated score was wrong."),
    ("2", "The call was wrong, an unreadable POSITION included."),
];

/// Print the completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reverses completions bash > ~/.local/share/bash-completion/completions/reverses
  reverses completions zsh > ~/.zfunc/_reverses
  reverses completions fish > ~/.config/fish/completions/reverses.fish")]
pub(super) struct Args {
    /// The shell
    shell: Shell,
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reverses man | man -l -\n  reverses man --out ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// Write reverses.1 into this folder instead
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
}

pub(super) fn run(args: &Args, command: clap::Command) -> anyhow::Result<ExitCode> {
    // `play` may be left out, so its flags complete without it.
    let flags = command.find_subcommand("play").into_iter().flat_map(|play| play.get_arguments().cloned());
    let mut command = command.clone().args(flags);
    // Generate into a buffer: `clap_complete` would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "reverses", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn run_man(args: &ManArgs, command: clap::Command) -> anyhow::Result<ExitCode> {
    let output = match args.out.as_deref().filter(|folder| folder.as_os_str() != "-") {
        Some(folder) => {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("can't make the folder {}; --out names a folder", folder.display()))?;
            args.force.claim(&folder.join("reverses.1"), Mode::Once, false)?
        }
        None => Output::stdout(),
    };
    output.write(manual(command)?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// One page, with a section for each command.
fn manual(command: clap::Command) -> io::Result<String> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (top, mut bytes) = (Man::new(command.clone()), Vec::new());
    top.render_title(&mut bytes)?;
    top.render_name_section(&mut bytes)?;
    top.render_synopsis_section(&mut bytes)?;
    let mut page = String::from_utf8_lossy(&bytes).into_owned();
    page += &examples(&command, "SH");
    for subcommand in command.get_subcommands() {
        describe(subcommand, &mut page)?;
    }
    for (title, entries) in [("ENVIRONMENT", ENVIRONMENT), ("EXIT STATUS", EXIT_STATUS)] {
        let mut roff = Roff::new();
        roff.control("SH", [title]);
        for (name, meaning) in entries {
            roff.control("TP", []).text([roman(name)]).text([roman(meaning)]);
        }
        page += &roff.to_roff();
    }
    Ok(page)
}

fn describe(command: &clap::Command, page: &mut String) -> io::Result<()> {
    let (man, mut bytes) = (Man::new(command.clone()), Vec::new());
    let title = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
    *page += &Roff::new().control("SH", [title.as_str()]).to_roff();
    man.render_description_section(&mut bytes)?;
    if !command.has_subcommands() {
        man.render_options_section(&mut bytes)?;
    }
    *page += &String::from_utf8_lossy(&bytes).replace("\n.SH ", "\n.SS ");
    *page += &examples(command, "SS");
    command.get_subcommands().filter(|inner| inner.get_name() != "help").try_for_each(|inner| describe(inner, page))
}

/// The end of a command's `--help`, with its lines kept as they are.
fn examples(command: &clap::Command, heading: &str) -> String {
    let Some(text) = command.get_after_long_help().or(command.get_after_help()) else { return String::new() };
    let mut roff = Roff::new();
    roff.control(heading, ["EXAMPLES"]).control("nf", []);
    for line in text.to_string().lines().filter(|&line| line != "Examples:") {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_roff()
}
