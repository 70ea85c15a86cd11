//! Which names a text may use, and what was meant by one that it may not.

use std::collections::BTreeSet;

use super::definitions::Glossary;
use super::error::quoted;
use super::spellings::greek_name;
use crate::checker::language::{
    Atom, Expr, Function, Name, Operator, Quantity, Statement, Subject, Word,
};

/// Where an expression stands.
#[derive(Clone, Copy)]
pub(super) enum NameScope<'a> {
    /// In a number, which may use `pi`, `e` and these.
    Number(&'a [Name]),
    Claim(&'a Glossary),
    /// In the value of a definition, with the name that stands for each of its arguments.
    Definition(&'a Glossary, &'a [(String, Name)]),
}

pub(super) const FIRST_IS_NO_NUMBER: &str = "`game.first` is a player, and not a number: write \
    `game.first = alice`, `game.first = bazza` or `game.first in {alice, bazza}`";

/// The most hints on one claim.
const HINTS: usize = 10;
const FUNCTIONS: [&str; 8] = ["sqrt", "cbrt", "exp", "ln", "abs", "min", "max", "phi"];
const CLAIM_NAMES: [&str; 10] =
    ["lambda", "p", "q", "r", "L", "s_minus", "s_plus", "pi", "e", "mu"];

const DOTTED: [&str; 6] =
    ["optimal.end", "greedy.end", "greedy.limit", "game.alpha", "game.beta", "game.first"];

impl<'a> NameScope<'a> {
    pub fn definitions(self) -> Option<&'a Glossary> {
        match self {
            Self::Number(_) => None,
            Self::Claim(definitions) | Self::Definition(definitions, _) => Some(definitions),
        }
    }

    /// What stands for `word`, if that is an argument of the definition that is being read.
    pub fn argument(self, word: &str) -> Option<Name> {
        let Self::Definition(_, arguments) = self else { return None };
        arguments.iter().find(|(typed, _)| typed == word).map(|(_, name)| name.clone())
    }

    /// The name that `word` is, or why it cannot stand here.
    pub fn name(self, word: &str) -> Result<Name, String> {
        let name = self.argument(word).or_else(|| Name::named(word));
        let Self::Number(allowed) = self else {
            if name == Some(Name::first()) {
                return Err(FIRST_IS_NO_NUMBER.into());
            }
            return name.ok_or_else(|| reserved(word));
        };
        if let Some(name) =
            name.filter(|name| matches!(name, Name::Pi | Name::E) || allowed.contains(name))
        {
            return Ok(name);
        }
        let names: Vec<_> =
            allowed.iter().chain(&[Name::Pi, Name::E]).map(Name::to_string).collect();
        let known: Vec<_> = names.iter().map(String::as_str).collect();
        let list = known.join(", ");
        Err(if CLAIM_NAMES.contains(&word) {
            format!("{} cannot be used in this number, whose only names are {list}", quoted(word))
        } else if is_infinity(word) || word.eq_ignore_ascii_case("nan") {
            format!("{} is not a real number", quoted(word))
        } else if let Some(meant) = meant(word, &known).or_else(|| meant(word, &FUNCTIONS)) {
            format!("{} is unknown: did you mean {}?", quoted(word), quoted(meant))
        } else {
            format!("{} is not a number, and the only names here are {list}", quoted(word))
        })
    }

    /// Why `word` is no name here, if that is for its dots.
    pub fn dotted_refusal(self, word: &str) -> Option<String> {
        let why = match self {
            _ if !word.contains('.') => return None,
            Self::Number(_) => "is not a name: names have no dots".into(),
            _ if DOTTED.contains(&word) => return None,
            _ => format!("is not a name: {}", advice_on_dotted(word)),
        };
        Some(format!("{} {why}", quoted(word)))
    }

    /// Whether this is a claim or a value of λ: `phi` needs p and q, and its values are no moves.
    pub fn has_phi(self) -> bool {
        match self {
            Self::Number(allowed) => allowed.contains(&Name::R) && !allowed.contains(&Name::Lambda),
            Self::Claim(_) | Self::Definition(..) => true,
        }
    }
}

/// What to write in place of a word with a dot that is no name.
fn advice_on_dotted(word: &str) -> String {
    let (owner, rest) = word.split_once('.').unwrap_or_default();
    if owner.eq_ignore_ascii_case("general") {
        return "`general.` belongs to certificates. In a claim, `optimal` and `greedy` are those \
                of the general game once it mentions `game.alpha`, `game.beta` or `game.first`"
            .into();
    }
    if owner == "game" && ["p", "q", "lambda", "mu"].contains(&rest) {
        return format!("write {}", quoted(rest));
    }
    let rule = closest(rest, &["alpha", "beta", "first"]).or((rest == "alfa").then_some("alpha"));
    match rule.filter(|_| closest(owner, &["game"]).is_some()) {
        Some(rule) => format!("did you mean `game.{rule}`?"),
        None => format!("the only names with a dot are `{}`", DOTTED.join("`, `")),
    }
}

fn reserved(word: &str) -> String {
    match (Subject::named(word), Word::named(word)) {
        (None, None) => format!("expected a number, a name or `(`, found {}", quoted(word)),
        _ => format!(
            "{} is not a number: it belongs in an outcome such as `optimal = alice` or \
             `greedy in {{alice, draw}}`",
            quoted(word)
        ),
    }
}

/// Whether `word` has no meaning of its own, in any place of a claim.
pub(super) fn is_unclaimed(word: &str) -> bool {
    const KEYWORDS: [&str; 13] = [
        "and", "or", "not", "in", "iff", "implies", "if", "then", "optimal", "greedy", "alice",
        "bazza", "draw",
    ];
    matches!(Name::named(word), Some(name @ Name::Free(_)) if !name.is_rule())
        && word != "mu"
        && !is_infinity(word)
        && !KEYWORDS.contains(&word.to_ascii_lowercase().as_str())
}

pub(super) fn is_infinity(word: &str) -> bool {
    ["inf", "infty", "infinity", "oo"].contains(&word.to_ascii_lowercase().as_str())
}

/// Whether `word` reads as one symbol, like `x`, `x_1` or `alpha`, and not as a word like `sin` or
/// `then`.
pub(super) fn is_symbol(word: &str) -> bool {
    let stem = word.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or(word);
    stem.len() == 1 || greek_name(stem).is_some() || word.starts_with("game.")
}

/// Why `word(…)` has no meaning.
pub(super) fn unknown_function(word: &str) -> String {
    let advice = match word {
        "even" | "odd" => "claims are about real numbers, and cannot speak of parity".into(),
        "pow" | "power" => "write `x^y`".into(),
        _ if is_symbol(word) => {
            format!("define it, or for a product write {}", quoted(format!("{word}*(…)")))
        }
        _ => match closest(word, &FUNCTIONS).or_else(|| closest(word, &CLAIM_NAMES)) {
            Some(meant) if word.len() > 3 || word == "sqr" => format!("did you mean `{meant}`?"),
            _ => format!("the functions are {}", FUNCTIONS.join(", ")),
        },
    };
    format!("{} is not a function: {advice}", quoted(word))
}

/// The one of `known` that `word` is a slip of the hand away from.
pub(super) fn closest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let bare = |text: &str| text.to_lowercase().replace('_', "");
    let word = Some(bare(word)).filter(|word| word.len() < 20)?;
    let near = |name: &&'a str| {
        let slips = strsim::damerau_levenshtein(&word, &bare(name));
        let allowed = [0, 0, 0, 0, 1, 1].get(name.len()).unwrap_or(&2);
        (slips <= *allowed || (word.len() >= 3 && name.starts_with(&word)))
            .then_some((slips, *name))
    };
    known.iter().filter_map(near).min().map(|(_, name)| name)
}

/// `sqrt(2)` for `sqrt2`. The argument is a whole number or one of `known`.
pub(super) fn as_call(word: &str, known: &[&str]) -> Option<String> {
    FUNCTIONS.iter().find_map(|function| {
        let argument = word.strip_prefix(function)?;
        (argument.parse::<u32>().is_ok() || known.contains(&argument))
            .then(|| format!("{function}({argument})"))
    })
}

/// What `word` was probably meant to be: one of `known`, a product of them, or a function without
/// parentheses.
fn meant(word: &str, known: &[&str]) -> Option<String> {
    let call = as_call(word, known);
    let product = || {
        let mut splits = known.iter().filter_map(|first| Some((first, word.strip_prefix(first)?)));
        splits
            .find(|(_, second)| known.contains(second))
            .map(|(first, second)| format!("{first}*{second}"))
    };
    let same =
        known.iter().find(|name| name.eq_ignore_ascii_case(word)).map(|name| name.to_string());
    same.or(call).or_else(product).or_else(|| closest(word, known).map(String::from))
}

/// A sentence for each free variable that looks like a slip.
pub fn hints(statement: &Statement) -> Vec<String> {
    let names = statement.atoms().flat_map(Atom::expressions).flat_map(Expr::unknowns);
    let free = names.filter(|name| matches!(name, Name::Free(_)) && *name != Name::mu());
    let free = free.filter(|name| !name.is_rule());
    let all: BTreeSet<_> = free.map(|name| name.to_string()).collect();
    let letters: Vec<_> = all.iter().map(String::as_str).filter(|word| word.len() == 1).collect();
    let hint = |word: &String| {
        if word
            .split(|c: char| !c.is_ascii_alphabetic())
            .next()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("mu"))
        {
            return Some(format!(
                "{} is read as a free variable, not as Bazza's budget, which is `mu`.",
                quoted(word)
            ));
        }
        let guess = match word.as_str() {
            "l" => "`lambda` or `L`".into(),
            "sm" | "s_m" | "s_min" => quoted(Quantity::SMinus),
            "sp" | "s_p" | "s_max" => quoted(Quantity::SPlus),
            "NOT" | "Not" => "`not`".into(),
            "iff" => "`<=>`".into(),
            "optimal_end" | "greedy_end" | "greedy_limit" => quoted(word.replace('_', ".")),
            _ if is_infinity(word) => "to leave this bound out".into(),
            _ if greek_name(word).is_some() && word.starts_with(char::is_lowercase) => return None,
            "eps" => return None,
            _ => {
                let others =
                    letters.iter().copied().filter(|letter| !letter.eq_ignore_ascii_case(word));
                let known: Vec<_> = CLAIM_NAMES.into_iter().chain(others).collect();
                quoted(
                    meant(word, &known)
                        .or_else(|| Some(closest(word, &["optimal", "greedy"])?.into()))?,
                )
            }
        };
        Some(format!("{} is read as a free variable: did you mean {guess}?", quoted(word)))
    };
    all.iter().filter_map(hint).take(HINTS).collect()
}

/// What a word can be applied as.
#[derive(Clone, Copy)]
pub(super) enum Callable {
    One(Function),
    Several(Operator),
}

impl Callable {
    pub fn named(word: &str) -> Option<Self> {
        Function::named(word)
            .filter(|f| f.fixed_point().is_none())
            .map(Self::One)
            .or_else(|| Operator::named(word).map(Self::Several))
    }
}
