//! What a claims file holds: a title, definitions, and claims that may use earlier ones.

use std::collections::BTreeMap;

use toml::de::DeTable;

use super::toml_reader::{Placed, TomlReader, TomlValue};
use super::{ClaimsFile, NamedClaim};
use crate::limits;
use crate::syntax::error::quoted;
use crate::syntax::{Glossary, claim_with, definitions, names, unused_definitions};

const NOT_A_CLAIM: &str = "each claim starts with a line `[[claim]]`, in double brackets";

/// For each name, the index and the line of each claim that has it.
type Names = BTreeMap<String, Vec<(usize, usize)>>;

/// The file. It is whole only if the reader has noted no mistake.
pub fn document(reader: &mut TomlReader, table: &DeTable) -> ClaimsFile {
    reader.known_keys(table, &["title", "define", "claim"]);
    let title = reader.string(table, "title").map(|(title, _)| title);

    let (texts, places): (Vec<_>, Vec<_>) = defining_texts(reader, table).into_iter().unzip();
    let (definitions, mistakes) = definitions(&texts);
    for (index, error) in mistakes {
        reader.report(places[index].clone(), error.cause().into(), Some(error));
    }

    let entries = claim_tables(reader, table);
    let (own_names, names) = names_of(reader, &entries);
    let mut claims = Vec::new();
    for (index, (table, name)) in entries.into_iter().zip(own_names).enumerate() {
        let uses = uses(reader, table, index, &names);
        claims.extend(named_claim(reader, table, name, uses, &definitions));
    }

    let typed: Vec<_> = claims.iter().map(|claim| &claim.typed).collect();
    let unused = unused_definitions(&texts, &typed).into_iter();
    let warnings = unused.map(|(index, why)| (reader.line(places[index].start), why)).collect();
    ClaimsFile { title, claims, warnings, text: String::new() }
}

/// Each entry of `[define]` as `NAME = EXPR`, in the file's order.
fn defining_texts(reader: &mut TomlReader, document: &DeTable) -> Vec<Placed> {
    let Some(value) = document.get("define") else { return Vec::new() };
    let Some(table) = value.get_ref().as_table() else {
        let cause = "definitions stand under a line `[define]`, in single brackets";
        reader.report(value.span(), cause.into(), None);
        return Vec::new();
    };
    let mut texts = Vec::new();
    for (key, value) in table {
        let name = key.get_ref();
        if let Some((text, place)) =
            reader.text_of(value, &format!("the value of {}", quoted(name)))
        {
            texts.push((format!("{name} = {text}"), place));
        }
    }
    texts.sort_by_key(|(_, place)| place.start);
    texts
}

fn claim_tables<'t, 'a>(
    reader: &mut TomlReader,
    document: &'t DeTable<'a>,
) -> Vec<&'t DeTable<'a>> {
    let Some(value) = document.get("claim") else { return Vec::new() };
    let Some(entries) = value.get_ref().as_array() else {
        reader.report(value.span(), NOT_A_CLAIM.into(), None);
        return Vec::new();
    };
    entries.iter().filter_map(|entry| claim_table(reader, entry)).collect()
}

fn claim_table<'t, 'a>(
    reader: &mut TomlReader,
    entry: &'t TomlValue<'a>,
) -> Option<&'t DeTable<'a>> {
    let Some(table) = entry.get_ref().as_table() else {
        reader.report(entry.span(), NOT_A_CLAIM.into(), None);
        return None;
    };
    reader.known_keys(table, &["name", "statement", "note", "uses", "have"]);
    for wanted in ["name", "statement"] {
        // A misspelt key has been reported already.
        let is_meant = |key: &str| key != "have" && names::closest(key, &[wanted]).is_some();
        if !table.keys().any(|key| is_meant(key.get_ref())) {
            reader.report(entry.span(), format!("this claim has no `{wanted}`"), None);
        }
    }
    Some(table)
}

/// The name of each claim, and the claims of each name.
fn names_of(reader: &mut TomlReader, entries: &[&DeTable]) -> (Vec<Option<String>>, Names) {
    let mut own_names = vec![None; entries.len()];
    let mut names = Names::new();
    for (index, table) in entries.iter().enumerate() {
        let Some((name, place)) = reader.string(table, "name") else { continue };
        let name = name.trim().to_owned();
        let bearers = names.entry(name.clone()).or_default();
        bearers.push((index, reader.line(place.start)));
        if name.is_empty() {
            reader.report(place, "the name is empty".into(), None);
        } else if let [(_, first), _, ..] = bearers[..] {
            let cause = format!("the name {} is already used on line {first}", quoted(&name));
            reader.report(place, cause, None);
        }
        own_names[index] = Some(name);
    }
    (own_names, names)
}

/// The indices of the claims that the one at `index` uses.
fn uses(reader: &mut TomlReader, table: &DeTable, index: usize, names: &Names) -> Vec<usize> {
    let mut uses = Vec::new();
    for (count, (name, place)) in reader.strings(table, "uses").into_iter().enumerate() {
        if count == limits::HINTS {
            reader.report(place, format!("`uses` is past the limit of {count} claims"), None);
            break;
        }
        match earlier_claim(name.trim(), index, names) {
            Ok(earlier) if uses.contains(&earlier) => {}
            Ok(earlier) => uses.push(earlier),
            Err(why) => reader.report(place, format!("`uses` names {}, {why}", quoted(name)), None),
        }
    }
    uses
}

/// The index of the claim before `index` that has this name, or else what is wrong with the name.
fn earlier_claim(name: &str, index: usize, names: &Names) -> Result<usize, String> {
    /// The most names that are searched for a near miss.
    const SEARCHED: usize = 500;
    // A no-break space cannot be told from a space by looking.
    let looks_alike = |other: &&String| other.split_whitespace().eq(name.split_whitespace());
    let bearers = names.get(name).cloned().unwrap_or_else(|| {
        let alike = names.keys().take(SEARCHED).filter(looks_alike);
        alike.flat_map(|other| names[other].clone()).collect()
    });
    match bearers[..] {
        [(found, _)] if found < index => Ok(found),
        [(found, _)] if found == index => Err("which is this claim itself".into()),
        [(_, line)] => {
            Err(format!("which comes later, on line {line}: a claim can use only earlier ones"))
        }
        [(_, first), (_, second), ..] => {
            Err(format!("which may be the claim on line {first} or that on line {second}"))
        }
        [] => {
            let earlier = names.iter().take(SEARCHED).filter(|(_, bearers)| bearers[0].0 < index);
            let earlier: Vec<_> = earlier.map(|(name, _)| name.as_str()).collect();
            Err(match names::closest(name, &earlier) {
                Some(meant) => {
                    format!("but no claim has that name: did you mean {}?", quoted(meant))
                }
                None => "but no claim has that name".into(),
            })
        }
    }
}

fn named_claim(
    reader: &mut TomlReader,
    table: &DeTable,
    name: Option<String>,
    uses: Vec<usize>,
    definitions: &Glossary,
) -> Option<NamedClaim> {
    let note = reader.string(table, "note").map(|(note, _)| note);
    let steps = reader.strings(table, "have");
    let statement = reader.string(table, "statement")?;
    let mut typed = match claim_with(&statement.0, definitions) {
        Ok(typed) => typed,
        Err(error) => {
            reader.report_within(&statement, error);
            return None;
        }
    };
    for step in steps.iter().take(limits::HINTS + 1) {
        if let Err(error) = typed.add_step(&step.0, definitions) {
            reader.report_within(step, error);
        }
    }
    Some(NamedClaim { name: name?, typed, uses, note, line: reader.line(statement.1.start) })
}
