//! `ineko completions` and `ineko man`: files for the shell and for `man`, made from the
//! help texts.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, terminal};
use crate::commands::{Error, Status};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ineko completions bash > ~/.local/share/bash-completion/completions/ineko")]
pub struct Completions {
    shell: Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ineko man > ~/.local/share/man/man1/ineko.1")]
pub struct Man {}

pub fn completions(args: &Completions) -> Result<Status, Error> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ineko", &mut script);
    terminal::print(script).map(|()| Status::Decided)
}

/// One page, with a section for each command.
pub fn man() -> Result<Status, Error> {
    let write = |page: &mut Vec<u8>| {
        let mut ineko = Cli::command().disable_help_subcommand(true);
        ineko.build();
        let head = clap_mangen::Man::new(ineko.clone());
        head.render_title(page)?;
        head.render_name_section(page)?;
        head.render_synopsis_section(page)?;
        head.render_description_section(page)?;
        let overview = ineko.get_after_help().map(ToString::to_string);
        section(page, "EXAMPLES AND EXIT STATUS", &overview.unwrap_or_default());
        for command in ineko.get_subcommands_mut() {
            let help = command.clone().term_width(72).render_long_help().to_string();
            section(page, &format!("INEKO {}", command.get_name().to_uppercase()), &help);
        }
        std::io::Result::Ok(())
    };
    let mut page = Vec::new();
    write(&mut page).map_err(|error| Error::input(format!("cannot make the man page: {error}")))?;
    terminal::print(page).map(|()| Status::Decided)
}

/// Text that keeps its own line breaks.
fn section(page: &mut Vec<u8>, title: &str, text: &str) {
    let escaped = |line: &str| {
        format!(
            "\\&{}\n",
            line.replace('\\', "\\e")
                .replace('-', "\\-")
                .replace('\'', "\\(aq")
                .replace('^', "\\(ha")
        )
    };
    page.extend(
        format!(".SH \"{title}\"\n.nf\n{}.fi\n", text.lines().map(escaped).collect::<String>())
            .bytes(),
    );
}
