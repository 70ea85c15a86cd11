//! Reads definitions, `NAME = EXPR` and `NAME(x, y) = EXPR`, which may use each other in any order.

use std::collections::{BTreeMap, BTreeSet};

use super::claim::TypedClaim;
use super::definitions::{Definition, Glossary, GlossaryEntry, placeholder};
use super::error::{Result, SyntaxError, quoted};
use super::names::{self, NameScope};
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use crate::checker::language::{Expr, Function, Name, Relation};
use crate::limits;

/// A definition whose left side has been read.
struct Head {
    /// Its place among the definitions, from 0.
    index: usize,
    text: String,
    name: String,
    arguments: Vec<Name>,
    /// The token at which its value starts.
    body: usize,
    /// Each word of its value that is no argument, with the first token that has it.
    words: BTreeMap<String, usize>,
}

/// The definitions, and each mistake after the index of its text.
///
/// A name with a mistake in its value is still defined, so that claims can be read for theirs.
pub fn definitions(texts: &[String]) -> (Glossary, Vec<(usize, SyntaxError)>) {
    let mut mistakes = Vec::new();
    let mut heads: Vec<Head> = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        if index == limits::DEFINED_NAMES {
            let cause = format!("this is past the limit of {index} definitions");
            mistakes.push((index, SyntaxError::new(text, 0..text.len(), cause)));
            break;
        }
        match head(index, text, &heads) {
            Ok(head) => heads.push(head),
            Err(error) => mistakes.push((index, error)),
        }
    }

    let mut reader = DefinitionsReader {
        heads: heads.iter().map(|head| (head.name.as_str(), head)).collect(),
        open: Vec::new(),
        definitions: Glossary::default(),
        mistakes,
    };
    heads.iter().for_each(|head| reader.define(head));
    reader.mistakes.sort_by_key(|(index, _)| *index);
    (reader.definitions, reader.mistakes)
}

/// A warning on each of the definitions that none of the claims uses, after the index of its text.
pub fn unused_definitions(texts: &[String], claims: &[&TypedClaim]) -> Vec<(usize, String)> {
    let used = claims.iter().flat_map(|claim| &claim.definitions);
    let used: BTreeSet<_> = used.map(|definition| &definition.name).collect();
    let heads = texts.iter().enumerate().filter_map(|(index, text)| head(index, text, &[]).ok());
    let unused = heads.filter(|head| !used.contains(&head.name));
    unused
        .map(|head| (head.index, format!("{} is defined but not used.", quoted(head.name))))
        .collect()
}

fn head(index: usize, text: &str, earlier: &[Head]) -> Result<Head> {
    let text = text.replacen(":=", " =", 1).replacen('≔', "=", 1);
    let none = Glossary::default();
    let mut parser = InputParser::new(&text, 0..text.len(), None, NameScope::Claim(&none))?;
    let Some(name) = parser.word(0).map(String::from) else {
        return Err(parser.expected("a name, as in `c = 2^r` or `g(s) = s^p`"));
    };
    if !names::is_unclaimed(&name) {
        return Err(
            parser.here(format!("{} has a meaning already: choose another name", quoted(name)))
        );
    }
    if earlier.iter().any(|head| head.name == name) {
        return Err(parser.here(format!("{} is defined twice", quoted(name))));
    }
    parser.at += 1;
    let arguments = argument_names(&mut parser, &name)?;
    if !parser.eat(&TokenKind::Relation(Relation::Equal)) {
        return Err(parser.expected("`=`, as in `c = 2^r` or `g(s) = s^p`"));
    }

    let body = parser.at;
    let mut words = BTreeMap::new();
    for at in (body..).take_while(|&at| *parser.kind(at) != TokenKind::End) {
        let letters = parser.fraction_letters(at).map(Vec::from);
        for word in letters.unwrap_or_else(|| Vec::from_iter(parser.word(at).map(String::from))) {
            words.entry(word).or_insert(at);
        }
    }
    for argument in &arguments {
        words.remove(&argument.to_string());
    }
    Ok(Head { index, text, name, arguments, body, words })
}

/// `["(" name {"," name} ")"]`
fn argument_names(parser: &mut InputParser, function: &str) -> Result<Vec<Name>> {
    let mut arguments = Vec::new();
    if !parser.eat(&TokenKind::Open(BracketShape::Round)) {
        return Ok(arguments);
    }
    loop {
        let Some(word) = parser.word(parser.at) else {
            return Err(parser.expected("the name of an argument"));
        };
        let may_vary =
            names::is_unclaimed(word) || ["p", "q", "r", "L", "lambda", "mu"].contains(&word);
        let Some(name) = Name::named(word).filter(|_| may_vary && word != function) else {
            return Err(parser.here(format!("{} cannot be the name of an argument", quoted(word))));
        };
        if arguments.contains(&name) {
            return Err(parser.here(format!("the argument {} is named twice", quoted(word))));
        }
        if arguments.len() == limits::ARGUMENTS {
            let limit = limits::ARGUMENTS;
            return Err(parser.here(format!("this is past the limit of {limit} arguments")));
        }
        arguments.push(name);
        parser.at += 1;
        if !parser.eat(&TokenKind::Comma) {
            return parser.close(1).map(|()| arguments);
        }
    }
}

struct DefinitionsReader<'h> {
    heads: BTreeMap<&'h str, &'h Head>,
    /// The definitions that wait for another, each for the next.
    open: Vec<&'h str>,
    definitions: Glossary,
    mistakes: Vec<(usize, SyntaxError)>,
}

impl<'h> DefinitionsReader<'h> {
    /// Defines what `head` uses, and then `head`.
    fn define(&mut self, head: &'h Head) {
        if self.definitions.entries.contains_key(&head.name) {
            return;
        }
        self.open.push(&head.name);
        let entry = self.define_needs(head).and_then(|()| self.entry(head));
        self.open.pop();
        let entry = entry.unwrap_or_else(|error| {
            self.mistakes.push((head.index, error));
            let definition = head.with_value(1.into());
            GlossaryEntry {
                definition,
                body: 1.into(),
                needs: BTreeSet::new(),
                warnings: Vec::new(),
            }
        });
        self.definitions.entries.insert(head.name.clone(), entry);
    }

    fn define_needs(&mut self, head: &Head) -> Result<()> {
        for (word, &token) in &head.words {
            if let Some(first) = self.open.iter().position(|name| name == word) {
                let cycle = quoted(format!("{} -> {word}", self.open[first..].join(" -> ")));
                let cause = format!("{} is defined in terms of itself: {cycle}", quoted(word));
                let parser = head.parser(NameScope::Claim(&self.definitions))?;
                return Err(parser.error(token..token + 1, cause));
            }
            if let Some(needed) = self.heads.get(word.as_str()) {
                self.define(needed);
            }
        }
        Ok(())
    }

    fn entry(&self, head: &Head) -> Result<GlossaryEntry> {
        // The first reading keeps the arguments' names, for the messages and the report.
        let as_typed: Vec<_> = head.arguments.iter().map(|x| (x.to_string(), x.clone())).collect();
        let mut parser = head.parser(NameScope::Definition(&self.definitions, &as_typed))?;
        let value = parser.sum()?.expr;
        parser.finish("an operator or the end of the definition")?;

        let hidden: Vec<_> =
            head.arguments.iter().map(Name::to_string).zip((0..).map(placeholder)).collect();
        let body = head.parser(NameScope::Definition(&self.definitions, &hidden))?.sum()?.expr;

        let mut warnings = std::mem::take(&mut parser.warnings);
        let has = |name: &Name| body.any(&mut |part| *part == name.clone().into());
        for (index, argument) in head.arguments.iter().enumerate() {
            let typed = quoted(argument);
            if !matches!(argument, Name::Free(_)) || *argument == Name::mu() {
                if let Some(part) = part_that_hides(&body, argument) {
                    // The arguments stand at every second token after `NAME (`.
                    let token = 2 + 2 * index;
                    return Err(parser.error(token..token + 1, unclear_argument(argument, &part)));
                }
            } else if has(argument) {
                warnings.push(format!(
                    "{typed} in a definition that this one uses is the claim's variable, and not \
                     the argument."
                ));
            }
            if self.heads.contains_key(argument.to_string().as_str()) {
                warnings.push(format!("{typed} is the argument, and not the defined {typed}."));
            }
            if !has(&placeholder(index)) {
                warnings.push(format!("the argument {typed} is not used."));
            }
        }
        Ok(GlossaryEntry { definition: head.with_value(value), body, needs: parser.used, warnings })
    }
}

impl Head {
    /// A parser at the start of its value.
    fn parser<'a>(&'a self, scope: NameScope<'a>) -> Result<InputParser<'a>> {
        let mut parser = InputParser::new(&self.text, 0..self.text.len(), None, scope)?;
        parser.at = self.body;
        Ok(parser)
    }

    fn with_value(&self, value: Expr) -> Definition {
        Definition { name: self.name.clone(), arguments: self.arguments.clone(), value }
    }
}

/// A part of `body` that depends on the game's own `parameter`, as `L` does on p.
fn part_that_hides(body: &Expr, parameter: &Name) -> Option<Expr> {
    let is_exponent = matches!(parameter, Name::P | Name::Q | Name::R);
    let mut found = None;
    body.any(&mut |part| {
        let hides = match part {
            Expr::Name(name) if name == parameter => true,
            Expr::Name(Name::R | Name::L) | Expr::Apply(Function::Phi, _) => is_exponent,
            Expr::Name(name) => name.is_quantity() && *parameter != Name::L,
            Expr::Apply(Function::SMinus | Function::SPlus, _) => {
                is_exponent || *parameter == Name::mu()
            }
            _ => false,
        };
        found = hides.then(|| part.clone());
        hides
    });
    found
}

fn unclear_argument(argument: &Name, part: &Expr) -> String {
    let typed = quoted(argument);
    let (hidden, advice) = match part {
        Expr::Name(name) if name == argument => {
            ("a definition that this one uses".into(), "give that one an argument too".into())
        }
        Expr::Name(name)
            if *argument == Name::Lambda && Function::named(&name.to_string()).is_some() =>
        {
            (quoted(name), format!("write `{name}(lambda)`"))
        }
        Expr::Apply(function, _) => (quoted(function), "write it out".into()),
        _ => (quoted(part), "write it out".to_owned()),
    };
    format!(
        "the argument {typed} is ambiguous, since {hidden} depends on the game's own {typed}: \
         {advice}, or give the argument another name"
    )
}
