//! What the fuzzer does with each input. The tests replay `fuzz/regressions` through the same
//! functions.
//!
//! Besides not panicking, whatever is read must print to a text that reads back the same.

mod questions;

pub use self::questions::{caption, command_line, query};
use crate::checker::format::{Documents, Entry};
use crate::checker::language::{Expr, Name, Statement};
use crate::checker::{self, Effort, Facts, Work};
use crate::report::document::{FragmentStyle, Styling, fragment, html, latex, terminal};
use crate::syntax::{self, SyntaxError, table};
use crate::{digits, fast, report};

/// The least at which the fast path uses its balls.
const EFFORT: Effort = Effort { max_bits: Some(768) };

fn deeply(work: impl FnOnce() + Send) {
    crate::commands::threads::on_deep_stack(|| {
        work();
        Ok(())
    })
    .expect("a thread starts");
}

fn read<T>(result: Result<T, SyntaxError>) -> Option<T> {
    result
        .map_err(|error| assert!(!error.pointed().contains(|c: char| c.is_control() && c != '\n')))
        .ok()
}

/// Fails if the text has an open group, or a command by which TeX would read, write or redefine.
fn assert_harmless_to_tex(tex: &str) {
    let mut code = String::new();
    for line in tex.lines() {
        let line = line.replace(r"\\", "").replace(r"\%", "").replace(r"\{", "").replace(r"\}", "");
        code += line.split('%').next().unwrap_or_default();
    }
    assert_eq!(code.matches('{').count(), code.matches('}').count(), "{tex}");
    assert!(!code.contains("^^") && !code.contains(r"\end{document}"), "{tex}");
    for command in code.split('\\').skip(1) {
        let name = command.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        assert!(!["input", "write", "def", "catcode"].contains(&name), "{tex}");
    }
}

/// A number, a range, a list, a sweep and a list of moves; and the normal form against the
/// intervals.
pub fn number(bytes: &[u8]) {
    let text = &String::from_utf8_lossy(bytes);
    deeply(|| {
        read(syntax::range(text));
        read(syntax::list(text));
        read(syntax::sweep(text, &[Name::L]));
        read(syntax::moves(text, &[Name::Lambda]));
        let Some(expr) = read(syntax::number(text, &[Name::P, Name::Q, Name::R, Name::L])) else {
            return;
        };
        assert_eq!(expr.to_string().parse::<Expr>().as_ref(), Ok(&expr));
        let work = Work::limited(EFFORT, 200_000);
        let game = "p = 3 and q = 2".parse::<Statement>().expect("it parses");
        let facts = Facts::standing(&work).with(game.conclusion);
        if let (Ok(interval), Some(exact)) = (facts.enclose(&expr, 128), facts.at(128).exact(&expr))
        {
            assert!(*interval.lo() <= exact && *interval.hi() >= exact);
        }
        digits::enclose(&facts, &expr, 12);
    });
}

/// A claim as people type it, and a statement in the plain grammar. The lines after the first are
/// definitions, and steps too. The first is also tried as an expression and as a range of `solve`.
pub fn claim(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (text, others) = text.split_once('\n').unwrap_or((&text, ""));
    let others: Vec<_> = others.lines().map(String::from).collect();
    deeply(|| {
        let (definitions, _) = syntax::definitions(&others);
        read(syntax::axis(text, &definitions));
        if let Some(typed) = read(syntax::expression_with(text, &definitions)) {
            assert_eq!(typed.expression.to_string().parse::<Expr>(), Ok(typed.expression));
        }
        let typed = syntax::claim_with(text, &definitions);
        for repair in typed.as_ref().err().map_or(&[][..], SyntaxError::repairs) {
            read(syntax::claim_with(repair, &definitions));
        }
        let typed = read(typed).map(|mut claim| {
            others.iter().for_each(|step| _ = read(claim.add_step(step, &definitions)));
            claim.statement
        });
        for statement in typed.into_iter().chain(text.parse().ok()) {
            syntax::hints(&statement);
            syntax::unconnected(&statement);
            syntax::mistaken_for_rules(&statement);
            assert_eq!(statement.to_string().parse::<Statement>(), Ok(statement));
        }
    });
}

/// A claims file.
pub fn claims_file(bytes: &[u8]) {
    deeply(|| {
        if let Err(mistakes) = syntax::claims_file(bytes) {
            assert!(!mistakes.to_string().is_empty());
        }
    });
}

/// A table, without and with the rules of general games.
pub fn table(bytes: &[u8]) {
    deeply(|| {
        for budgets in [table::Budgets::Copied, table::Budgets::Read] {
            let Ok(mut reader) = table::Reader::open(bytes, budgets) else { continue };
            let (layout, mut chunk, mut cells) =
                (reader.layout().clone(), table::Chunk::default(), table::Cells::default());
            while reader.read(&mut chunk, 7).is_ok_and(|rows| rows > 0) {
                chunk.rows().for_each(|row| _ = layout.parse(row, &mut cells));
            }
        }
    });
}

/// A file of certificates: judged by the fast path and by the checker, and then reported in every
/// form.
pub fn certificate(bytes: &[u8]) {
    deeply(|| {
        let mut documents = Documents::new(bytes).expect("memory can be read");
        while let Ok(Some(document)) = documents.next_document() {
            let Ok(Entry::Certificate(certificate)) = document.read() else { continue };
            let quickly = fast::accept(certificate.clone(), EFFORT);
            match checker::check(certificate, EFFORT) {
                Ok(verified) => {
                    let verified = verified.into();
                    let report = report::of(&verified, &[]);
                    assert!(!terminal(&report, 80, Styling::Plain).contains('\u{1b}'));
                    assert!(
                        !html([&report]).contains("<script")
                            && latex([&report]).ends_with("\\end{document}\n")
                    );
                    for environment in ["lemma", "table", "figure"].map(Some) {
                        let style = FragmentStyle { environment, ..FragmentStyle::default() };
                        if let Ok(tex) = fragment(std::slice::from_ref(&report), &style) {
                            assert_harmless_to_tex(&tex);
                        }
                    }
                    report::sheet(&verified, &[]);
                    report::coq::Script::new([&verified]).to_string();
                }
                Err(rejection) => {
                    assert!(
                        quickly.is_err()
                            || matches!(rejection.failure, checker::Failure::Limit(..))
                    );
                    report::refusal::rejection(&rejection, EFFORT);
                }
            }
        }
    });
}

#[cfg(test)]
mod tests;
