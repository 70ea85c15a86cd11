//! The commands that make a bundle's certificates again, and the claims files that they read.
//!
//! What a certificate says of its command is the author's text. So each argument is quoted, the
//! program is always ineko, and the flags that save are left out. `commands.sh` turns off their other
//! spellings.

use super::worked_out;
use crate::certified::Certified;
use crate::checker::format::game::Player;
use crate::checker::format::{Certificate, Content, Invocation};
use crate::checker::language::Side;
use crate::commands::naming;
use crate::report::names;
use crate::syntax::{harmless, shell_words};

#[derive(Default)]
pub struct Recipe {
    /// Lines of `commands.sh`.
    pub commands: String,
    /// The name and the text of each.
    pub claims_files: Vec<(String, String)>,
    /// What the author should know of commands that may not give the same.
    pub warnings: Vec<String>,
}

/// The name of the claims file of the certificate with this number.
pub fn claims_file_name(number: usize) -> String {
    format!("claims-{number}.toml")
}

/// Whether a bundle may have a claims file of this name.
pub fn is_claims_file(name: &str) -> bool {
    let number = name.strip_prefix("claims-").and_then(|rest| rest.strip_suffix(".toml"));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}

impl Recipe {
    pub fn of(results: &[Certified]) -> Self {
        let mut recipe = Self::default();
        let mut number = 1;
        // The rows of a table come from one command.
        for rows in results.chunk_by(|a, b| {
            let [a, b] = [a, b].map(Certified::certificate);
            let may_have_rows = a.made_by().is_some() && !matches!(a.content, Content::Audit(_));
            may_have_rows && (a.made_by(), a.name()) == (b.made_by(), b.name())
        }) {
            let certificate = rows[0].certificate();
            let more = match rows.len() - 1 {
                0 => String::new(),
                more => format!(", and {more} more"),
            };
            let subject = harmless(&names::certificate(certificate));
            recipe.commands += &format!("# Certificate {number}: {subject}{more}.\n");
            recipe.add(certificate, number, &format!("again/{number}.jsonl"));
            number += rows.len();
        }
        recipe
    }

    fn add(&mut self, certificate: &Certificate, number: usize, path: &str) {
        // The index names a claims file for each audit.
        let is_audit = matches!(certificate.content, Content::Audit(_));
        let recorded = certificate.made_by().filter(|made| made.claims_file.is_some() == is_audit);
        let Invocation { arguments, claims_file } =
            recorded.cloned().unwrap_or_else(|| worked_out::invocation(certificate));
        let mut arguments = naming::bearing_on_the_answer(&arguments);
        if let Some(text) = claims_file {
            let name = claims_file_name(number);
            arguments.push(name.clone());
            if recorded.is_none() {
                self.warnings.push(format!(
                    "note: {name} is written out from certificate {number}, with no `define` or \
                     `have`. An audit that is saved with --name keeps its own claims file."
                ));
            }
            self.claims_files.push((name, text));
        }

        let name = certificate.name().map(|name| format!("--name={name}"));
        let saving: Vec<_> = name.into_iter().chain(["-o".into(), path.into()]).collect();
        let typed = typed_moves(certificate);
        if !typed.is_empty() {
            self.commands += &format!("printf '%s\\n' {} | ", shell_words(&typed));
        }
        self.commands += &if recorded.is_none() && certificate.name().is_some() {
            // A command that is given a name would record itself.
            format!(
                "{} | ineko check - {}\n\n",
                line(arguments, vec!["--json".into()]),
                shell_words(&saving)
            )
        } else {
            format!("{}\n\n", line(arguments, saving))
        };
    }
}

/// The command with these arguments, and with some more flags before any `--`.
fn line(mut arguments: Vec<String>, flags: Vec<String>) -> String {
    let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    arguments.splice(end..end, flags);
    format!("ineko {}", shell_words(&arguments))
}

/// The moves of a game that a person typed at the prompt.
fn typed_moves(certificate: &Certificate) -> Vec<String> {
    let Content::Game(game) = &certificate.content else { return Vec::new() };
    let query = &game.query;
    let is_typed = |turn: u64| {
        let mover = query.first.unwrap_or(Side::Alice).mover(turn);
        (if mover == Side::Alice { query.alice } else { query.bazza }) == Some(Player::Human)
    };
    let later = game.claim.played.iter().zip(1..).skip(query.moves.len());
    later.filter(|(_, turn)| is_typed(*turn)).map(|(played, _)| played.clone().into()).collect()
}
