//! The list of commands in `--help`.

use clap::Command;

/// The commands that train, tune or measure the engine itself.
const FOR_DEVELOPERS: [&str; 5] = ["perft", "bench", "train", "book", "tune"];

/// Lists the developers' commands under a heading of their own, for which clap has no setting.
///
/// This hides them from clap's own list, so generate completions and the manual from the unmodified command.
pub(super) fn with_developers_apart(command: Command) -> Command {
    let (header, literal) = (*command.get_styles().get_header(), *command.get_styles().get_literal());
    let width = command.get_subcommands().map(|inner| inner.get_name().len()).max().unwrap_or_default();
    let row = |inner: &Command| {
        format!(
            "  {literal}{:width$}{literal:#}  {}\n",
            inner.get_name(),
            inner.get_about().cloned().unwrap_or_default()
        )
    };
    let rows: String = FOR_DEVELOPERS.iter().filter_map(|name| command.find_subcommand(name)).map(row).collect();
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n\
         {header}Commands:{header:#}\n{{subcommands}}\n\n\
         {header}For developers:{header:#}\n{rows}\n\
         {header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    let hide = |inner: Command| {
        let is_apart = FOR_DEVELOPERS.contains(&inner.get_name());
        if is_apart { inner.hide(true) } else { inner }
    };
    command.help_template(template).mut_subcommands(hide)
}
