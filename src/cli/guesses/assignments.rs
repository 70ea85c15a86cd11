//! Values with names or in brackets: `p=3 q=2`, `'(3, 2, 1.2)'`, `'(λ, p, q) = (1.2, 3, 2)'`.
//!
//! Those with names become flags, and the others become one value each.

use super::catalogue;
use super::line::{CommandLine, Misstep, cited};
use super::lists::{CommaList, comma_list, pieces, unbracketed};
use super::subject::{self, is_number, is_parameter};
use crate::checker::language::Name;
use crate::limits::GUESSED_WORDS;
use crate::syntax;

/// What a line that is pasted from a document has round a word, and no shell removes.
const QUOTES: [char; 5] = ['‘', '’', '“', '”', '$'];

pub fn read(line: &mut CommandLine) -> Result<(), Misstep> {
    if line.is(&["audit", "check"]) || line.values.iter().any(|word| is_input_file(line, word)) {
        return Ok(());
    }
    for flag in line.flags.iter_mut().filter(|flag| is_parameter(&flag.name)) {
        flag.value = flag.value.take().map(|value| value.trim_end_matches(',').to_owned());
    }
    let mut words = std::mem::take(&mut line.values);
    if line.is(&["prove", "solve", "eval"]) {
        let Some(index) = formula_among(line, &words) else {
            // Words that are all values are a question for another command.
            let are_values = words.len() > 1 && are_all_values(line, &words);
            let asked = line.with_values(words);
            return if are_values { Err(no_formula(&asked)) } else { refuse_unquoted(&asked) };
        };
        line.values.push(words.remove(index));
    }
    let texts = glued(&words);
    let is_alone = texts.len() == 1 && !line.flags.iter().any(|flag| is_parameter(&flag.name));
    for (index, text) in texts.iter().enumerate() {
        if let Some(pairs) = pairs(line, text) {
            pairs.into_iter().for_each(|(name, value)| assign(line, &name, value));
            continue;
        }
        let others = &texts[index + 1..];
        line.values.extend(tuple(line, text, is_alone, others)?);
    }
    Ok(())
}

fn is_input_file(line: &CommandLine, word: &str) -> bool {
    line.command == "batch" && (subject::exists(word) || subject::reader_of(word).is_some())
}

/// The place of the claim or expression, if all the other words give values.
fn formula_among(line: &CommandLine, words: &[String]) -> Option<usize> {
    let last = words.len().checked_sub(1)?;
    [0, last].into_iter().find(|&index| {
        let others = [&words[..index], &words[index + 1..]].concat();
        let word = &words[index];
        let is_formula = || match line.command {
            // Among bare numbers, a constant is one of them.
            "eval" if syntax::number(word, &[]).is_ok() => {
                others.iter().all(|word| word.contains('='))
            }
            "eval" => pairs(line, word).is_none() && !word.ends_with(','),
            _ => {
                pairs(line, word).is_none()
                    && (subject::claim(word, line).is_ok() || subject::is_claim(word))
            }
        };
        others.is_empty() || (is_formula() && are_all_values(line, &others))
    })
}

fn are_all_values(line: &CommandLine, words: &[String]) -> bool {
    let is_value = |text: &String| {
        let entries = pieces(unbracketed(text).unwrap_or(text), ',');
        pairs(line, text).is_some() || entries.iter().all(|entry| is_number(entry.trim()))
    };
    glued(words).iter().all(is_value)
}

/// The refusal of `solve p=1 q=2` and `prove 3 2 1.2`.
fn no_formula(line: &CommandLine) -> Misstep {
    let (what, other) = match line.command {
        "eval" => ("an expression", "certify"),
        "solve" => ("a claim", "boundary"),
        _ => ("a claim", "certify"),
    };
    let cause = format!("{} needs {what}, and these are only values", line.command);
    Misstep::new(cause, [line.asking(other)])
}

/// Refuses a claim or an expression that the shell has cut into words. It may have taken `<`, `>`
/// or `*` for its own, so the words are not simply joined.
fn refuse_unquoted(line: &CommandLine) -> Result<(), Misstep> {
    if line.values.is_empty() {
        let has_values = line.flags.iter().any(|flag| is_parameter(&flag.name));
        return if has_values { Err(no_formula(line)) } else { Ok(()) };
    }
    let cause = "a claim or an expression is one argument: put it between single quotes";
    let words = &line.values;
    let is_value = |word: &&String| pairs(line, word).is_some();
    let values = words.iter().rev().take_while(is_value).count();
    let end = if words.len() - values > 1 { words.len() - values } else { words.len() };
    // Side by side, the end of a whole claim and the start of the next word would be a product.
    let is_whole = |word: &String| subject::claim(word, line).is_ok();
    let runs_on = |pair: &[String]| {
        let is_operand = Name::named(&pair[1]).is_some() && is_whole(&pair.join(" "));
        is_whole(&pair[0]) && (is_whole(&pair[1]) || is_operand)
    };
    let with =
        |claim: String| line.with_values([claim].into_iter().chain(words[end..].iter().cloned()));
    let lines = match &words[..end] {
        [a, b] if is_whole(a) && is_whole(b) => {
            vec![with(format!("{a} => {b}")), with(format!("({a}) and ({b})"))]
        }
        [claim, name]
            if is_whole(claim) && line.command == "solve" && Name::named(name).is_some() =>
        {
            vec![with(claim.clone()).with("--for", name)]
        }
        parts if parts.windows(2).any(runs_on) => Vec::new(),
        parts => vec![with(parts.join(" "))],
    };
    Err(Misstep::new(cause, lines))
}

/// The words, with those joined that the shell has cut at the spaces round `=`, after a comma or
/// inside brackets. In `p 3 q 2` each name is joined to its value.
fn glued(words: &[String]) -> Vec<String> {
    let is_pair = |pair: &[String]| pair.len() == 2 && is_parameter(&pair[0]) && pair[1] != "=";
    if words.len() >= 4 && words.chunks(2).all(is_pair) {
        return words.chunks(2).map(|pair| pair.join("=")).collect();
    }
    let mut texts: Vec<String> = Vec::new();
    for word in words {
        let continues = |last: &&mut String| {
            let is_open = last.matches(['(', '[']).count() > last.matches([')', ']']).count();
            (is_open
                && words.iter().any(|word| word.trim_end_matches(QUOTES).ends_with([')', ']'])))
                || last.ends_with(['=', ','])
                || last.ends_with(" to")
                || word.starts_with('=')
                || [",", "to"].contains(&word.as_str())
        };
        match texts.last_mut().filter(continues) {
            Some(last) => *last += &format!(" {word}"),
            None => texts.push(word.clone()),
        }
    }
    texts
}

/// The names and values of a text such as `p=3, q=2`, `p=q=2` or `(p, q) = (3, 2)`, if the command
/// can use each of the names.
fn pairs(line: &CommandLine, text: &str) -> Option<Vec<(String, String)>> {
    let text = text.replace(['$', '"'], "");
    // As in `p:3` and `{"p": 3, "q": 2}`.
    let text = if text.contains('=') { text } else { text.replace(':', "=") };
    let text = text.trim_matches(QUOTES).trim();
    let parts: Vec<_> = unbracketed(text).unwrap_or(text).split('=').collect();
    let (first, rest) = parts.split_first().filter(|(_, rest)| !rest.is_empty())?;
    if parts.len() > GUESSED_WORDS || text.contains(['<', '>', '!', '⇒', '≤', '≥']) {
        return None;
    }
    let mut names: Vec<_> = pieces(unbracketed(first.trim()).unwrap_or(first), ',');
    let mut values = Vec::new();
    if let ([_, _, ..], [listed]) = (&names[..], rest) {
        let listed = unbracketed(listed.trim()).unwrap_or(listed);
        match comma_list(listed) {
            _ if listed.contains(';') => values = pieces(listed, ';'),
            CommaList::Plain(entries) => values = entries,
            CommaList::Mixed { .. } => return None,
        }
    } else if names.len() == 1 {
        let (last, middle) = rest.split_last()?;
        for part in middle {
            // Each holds the value of one name, and then the next name.
            let part = part.trim_end();
            let (value, name) = part.rsplit_once([' ', ',', ';']).unwrap_or(("", part));
            values
                .push(value.trim_end().trim_end_matches(" and").trim_end_matches([',', ';', ' ']));
            names.push(name);
        }
        values.push(last.trim_end_matches([',', ' ']));
        // In `p = q = 2` a name has the value of the next.
        for index in (1..values.len()).rev() {
            if values[index - 1].is_empty() {
                values[index - 1] = values[index];
            }
        }
    }
    let is_usable = |name: &&str| flag_for(line, name.trim()).is_some();
    if names.len() != values.len() || !names.iter().all(is_usable) {
        return None;
    }
    let pair = |(name, value): (&str, &str)| (name.trim().to_owned(), value.trim().to_owned());
    Some(names.into_iter().zip(values).map(pair).collect())
}

/// The flag that gives this name its value.
fn flag_for(line: &CommandLine, name: &str) -> Option<String> {
    let own = catalogue::flag(line.command, name).filter(|(_, takes_value)| *takes_value);
    let own = own.map(|(flag, _)| flag).filter(|flag| flag != "--input" && !name.starts_with('-'));
    // A name that the formula has is its variable, even if a flag goes by that name too.
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let has_name = |formula: &String| {
        formula.replace("game.", "_").split(|c| !is_in_name(c)).any(|word| word == name)
    };
    let is_free = matches!(Name::named(name), Some(free @ Name::Free(_)) if free != Name::mu());
    let is_variable = is_free && (own.is_none() || line.values.first().is_some_and(has_name));
    match line.command {
        "eval" if is_variable => Some("--define".into()),
        "prove" | "solve" if is_variable => Some("--assume".into()),
        _ => own,
    }
}

fn assign(line: &mut CommandLine, name: &str, value: String) {
    match flag_for(line, name) {
        Some(flag) if flag == "--define" || flag == "--assume" => {
            line.add(&flag, format!("{name}={value}"))
        }
        Some(flag) => line.add(&flag, value),
        None => {}
    }
}

/// The values that a text without names holds. Beside `others`, or beside flags for parameters, a
/// text with commas is a single value: a list, or a number with a decimal comma.
fn tuple(
    line: &CommandLine,
    text: &str,
    is_alone: bool,
    others: &[String],
) -> Result<Vec<String>, Misstep> {
    let whole = || Ok(vec![text.to_owned()]);
    let inside = unbracketed(text.trim_matches(QUOTES)).unwrap_or(text);
    let is_entry = |entry: &&str| is_number(entry) || entry.contains("..") || *entry == "_";
    let owned = |entries: Vec<&str>| entries.into_iter().map(String::from).collect::<Vec<_>>();
    let takes_lists = line.is(&["boundary", "batch", "map"]);
    if !is_alone && (takes_lists || !text.contains([' ', '(', '['])) {
        return whole();
    }
    let asking =
        |entries: Vec<&str>| line.with_values([&line.values[..], &owned(entries), others].concat());
    let separated = pieces(inside, ';');
    if separated.len() > 1 {
        return if separated.iter().all(is_entry) { Ok(owned(separated)) } else { whole() };
    }
    match comma_list(inside) {
        CommaList::Plain(entries) if entries.len() == 1 => {
            // `'3 2 1.2'`. A text that is a number is none such: `2 sqrt(2)` is a product.
            let words: Vec<_> = inside.split_whitespace().collect();
            let is_tuple = is_alone && !is_number(text) && words.iter().all(is_entry);
            if is_tuple && words.len() > 1 { Ok(owned(words)) } else { whole() }
        }
        CommaList::Plain(entries) if !entries.iter().all(is_entry) => whole(),
        CommaList::Plain(entries) if is_number(text) => {
            let cause =
                format!("{} is one number, with a decimal comma, and more are needed", cited(text));
            Err(Misstep::new(cause, [asking(entries)]))
        }
        CommaList::Plain(entries) if entries.len() > 3 => {
            let cause = format!(
                "{} has {} parts, and a game has p, q and λ. Give each as an argument of its own",
                cited(text),
                entries.len()
            );
            Err(Misstep::new(cause, []))
        }
        CommaList::Plain(entries) => Ok(owned(entries)),
        CommaList::Mixed { at_every_comma, at_spaces } if at_every_comma.iter().all(is_entry) => {
            let cause =
                format!("in {}, a comma between digits may be a decimal comma", cited(text));
            let fitting =
                [at_spaces, at_every_comma].into_iter().filter(|entries| entries.len() <= 3);
            Err(Misstep::new(cause, fitting.map(asking)))
        }
        CommaList::Mixed { .. } => whole(),
    }
}
