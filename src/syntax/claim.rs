//! A whole claim, `HYPOTHESIS, … => CONCLUSION`, and the steps on the way to it.

use std::collections::BTreeSet;

use super::definitions::{Definition, Glossary};
use super::error::{Result, quoted};
use super::formula::as_formula;
use super::names;
use super::parser::InputParser;
use super::sentence::has_outcome;
use super::token::TokenKind;
use crate::checker::language::{Atom, Expr, Function, Name, Statement};

const PHI_WITH_MU: &str = "`phi` belongs to the game with μ = 1, and this claim mentions `mu`: \
    write the function out, as in `s^p + (2*mu - s^q)^r`";

/// A claim as it was read, with its definitions written out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedClaim {
    pub statement: Statement,
    /// What is to be proved on the way, in order, from the statement's hypotheses.
    pub steps: Vec<Vec<Atom>>,
    /// Those that the statement and the steps use.
    pub definitions: Vec<Definition>,
    /// On the spellings in it that may have been meant otherwise.
    pub warnings: Vec<String>,
}

/// Reads a claim that uses no definitions.
#[cfg(test)]
pub fn claim(text: &str) -> Result<TypedClaim> {
    claim_with(text, &Glossary::default())
}

/// Reads a claim. It has no parities, and does not speak of the orbit.
pub fn claim_with(text: &str, definitions: &Glossary) -> Result<TypedClaim> {
    let mut parser = InputParser::for_sentence(text, definitions)?;
    if *parser.peek() == TokenKind::End {
        return Err(parser.here("the claim is empty"));
    }
    let (statement, comma) = parser.sentence()?;
    if let Some(comma) = comma
        && (matches!(parser.peek(), TokenKind::End | TokenKind::Stop) || parser.opener_follows())
    {
        let cause = "this claim has hypotheses but no `=>`: add a conclusion, or join conclusions \
             with `and`";
        // `p = 3, q = 2` has no conclusion at all, but `p = 3, q = 2, Alice wins` has.
        let ends_in_outcome = statement.conclusion.last().is_some_and(has_outcome);
        let repair = match &statement.conclusion[..] {
            _ if ends_in_outcome => Some(parser.replaced(comma..comma + 1, " =>")),
            // `x + 1/x >= 2, x > 0`.
            [first, rest @ ..] if !is_bound(first) && rest.iter().all(is_bound) => {
                let comma = parser.first_comma().unwrap_or(comma);
                let [first, rest] = [0..comma, comma + 1..parser.at].map(|at| parser.source(at));
                Some(format!("{rest} => {first}"))
            }
            _ => None,
        };
        return Err(parser.error(comma..comma + 1, cause).offering(repair));
    }
    parser.eat(&TokenKind::Stop);
    parser.finish("`,`, `and`, `or`, `=>` or the end of the claim")?;
    parser.refuse_original(&statement, &statement)?;
    if statement.mentions(&Name::mu()) {
        parser.refuse_phi(&statement)?;
    }
    let mut claim = TypedClaim {
        statement: parser.printable(statement)?,
        steps: Vec::new(),
        definitions: Vec::new(),
        warnings: Vec::new(),
    };
    for warning in near_misses(definitions, &unknowns(&claim.statement)) {
        parser.warn(Some(warning));
    }
    claim.take_notes(parser, definitions);
    Ok(claim)
}

/// Whether it only compares a variable with a constant.
pub fn is_bound(atom: &Atom) -> bool {
    let Atom::Compare(a, _, b) = atom else { return false };
    [[a, b], [b, a]].iter().any(|[x, constant]| {
        matches!(x, Expr::Name(name) if name.is_variable()) && constant.unknowns().is_empty()
    })
}

fn unknowns(statement: &Statement) -> BTreeSet<Name> {
    statement.atoms().flat_map(Atom::expressions).flat_map(Expr::unknowns).collect()
}

/// A warning on each free variable that is nearly the name of a definition.
pub(super) fn near_misses(definitions: &Glossary, variables: &BTreeSet<Name>) -> Vec<String> {
    let known: Vec<_> = definitions.entries.keys().map(String::as_str).collect();
    let warning = |variable: &Name| {
        let word = variable.to_string();
        // `x` and `X` are often two things, and so are `lambda_1` and `lambda_2`.
        let meant = names::closest(&word, &known).filter(|meant| {
            let index = |name: &str| Some(name.split_once('_')?.1.to_lowercase());
            word.len() > 2 && (index(&word).is_none() || index(&word) == index(meant))
        })?;
        Some(format!(
            "{} is read as a free variable: did you mean the defined {}?",
            quoted(&word),
            quoted(meant)
        ))
    };
    let free = variables.iter().filter(|name| matches!(name, Name::Free(_)) && !name.is_rule());
    free.filter_map(warning).collect()
}

impl TypedClaim {
    /// Reads one more step.
    pub fn add_step(&mut self, text: &str, definitions: &Glossary) -> Result<()> {
        let mut parser = InputParser::for_sentence(text, definitions)?;
        if *parser.peek() == TokenKind::End {
            return Err(parser.here("the step is empty"));
        }
        if self.steps.len() == crate::limits::HINTS {
            return Err(
                parser.here(format!("this is past the limit of {} steps", self.steps.len()))
            );
        }
        let (step, _) = parser.sentence()?;
        parser.eat(&TokenKind::Stop);
        parser.finish("`and`, `or` or the end of the step")?;
        parser.refuse_new_rule(&step, &self.statement)?;
        parser.refuse_original(&step, &self.statement)?;
        if self.statement.mentions(&Name::mu()) {
            parser.refuse_phi(&step)?;
        } else if step.mentions(&Name::mu()) {
            let cause = "this step has `mu`, but the claim does not, and so is about μ = 1";
            return Err(parser.error(0..parser.at, cause));
        }
        let step = Statement { hypotheses: Vec::new(), conclusion: as_formula(step) };
        let step = parser.printable(step)?;
        for name in &unknowns(&step) - &unknowns(&self.statement) {
            if matches!(name, Name::Free(_)) {
                parser.warn(Some(format!(
                    "The step {} has {}, which the claim lacks, and so speaks of all its real \
                     values. To name an expression, define it.",
                    quoted(text),
                    quoted(name)
                )));
            }
        }
        self.steps.push(step.conclusion);
        self.take_notes(parser, definitions);
        Ok(())
    }

    /// Keeps the warnings of a parser that has finished, and the definitions that it used.
    pub(super) fn take_notes(&mut self, mut parser: InputParser, definitions: &Glossary) {
        for name in std::mem::take(&mut parser.used) {
            if self.definitions.iter().any(|definition| definition.name == name) {
                continue;
            }
            let entry = &definitions.entries[&name];
            self.definitions.push(entry.definition.clone());
            for warning in &entry.warnings {
                parser.warn(Some(format!("In the definition of {}, {warning}", quoted(&name))));
            }
        }
        parser.warnings.retain(|warning| !self.warnings.contains(warning));
        self.warnings.append(&mut parser.warnings);
    }
}

impl InputParser<'_> {
    /// The first comma that stands in no brackets.
    fn first_comma(&self) -> Option<usize> {
        let mut depth = 0;
        (0..self.at).find(|&index| {
            match self.kind(index) {
                TokenKind::Open(_) => depth += 1,
                TokenKind::Close(_) => depth -= 1,
                _ => {}
            }
            depth == 0 && *self.kind(index) == TokenKind::Comma
        })
    }

    /// Refuses `phi` in what has been read, which belongs to a claim with `mu`.
    fn refuse_phi(&self, read: &Statement) -> Result<()> {
        let has_phi = read.has_part(|part| matches!(part, Expr::Apply(Function::Phi, _)));
        match self.first_phi {
            Some(phi) if has_phi => Err(self.error(phi..phi + 1, PHI_WITH_MU)),
            _ => Ok(()),
        }
    }
}
