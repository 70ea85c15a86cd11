//! Claims that have one reading, which may not be the one that was meant.
//!
//! Each warning says how the text is read, and how to write what else may have been meant.

use std::collections::{BTreeMap, BTreeSet};

use super::error::quoted;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation, Signs, Statement};

/// The most variables that one warning lists.
const LISTED: usize = 6;

/// For `head(factor)`, typed as `source`, if that looks more like a function's value than like a
/// product. The names in `unbracketed` stand somewhere in the text with no bracket after them.
pub(super) fn call_like(
    source: &str,
    head: &Expr,
    factor: &Expr,
    unbracketed: &BTreeSet<Name>,
) -> Option<String> {
    let Expr::Name(name) = base(head) else { return None };
    // A sum needs its parentheses, as in x(1 - x). But L, F and s₊ are written for functions as
    // often as for numbers, and s(n + 1) is more likely a sequence if s never stands alone.
    let may_be_function = name.is_quantity()
        || name.to_string().starts_with(char::is_uppercase)
        || (matches!(name, Name::Free(_)) && !name.is_rule() && !unbracketed.contains(name));
    if base(factor).precedence() == 1 && !may_be_function {
        return None;
    }
    let (source, product) = (quoted(source), quoted(head.clone() * factor));
    let other = if *head == Name::L.into() && base(factor) == factor {
        format!(
            " For its value at that r, write {}.",
            quoted(Expr::from(2).pow(factor.clone() - 1))
        )
    } else if Function::named(&name.to_string()).is_some() {
        format!(" For its value at another λ, put the bracket first, as in `{name}(x)^2`.")
    } else {
        String::new()
    };
    Some(format!(
        "{source} is read as the product {product}, since {} is a number.{other}",
        quoted(name)
    ))
}

/// For a fixed point at λ = `budget`, typed as `source`, if that looks more like a product, as
/// `s_plus(2 - s_plus)` and `s_plus(p - q)` do.
pub(super) fn product_like(source: &str, function: Function, budget: &Expr) -> Option<String> {
    let names = budget.unknowns();
    let is_exponents = budget.precedence() == 1
        && !names.is_empty()
        && names.iter().all(|name| matches!(name, Name::P | Name::Q))
        && !budget
            .any(&mut |part| matches!(part, Expr::Name(Name::L) | Expr::Binary(Operator::Pow, _)));
    if !is_exponents && !names.iter().any(Name::is_quantity) {
        return None;
    }
    Some(format!(
        "{} is read as the fixed point for λ = {}. For a product, write {}.",
        quoted(source),
        quoted(budget),
        quoted(format!("{function}*({budget})")),
    ))
}

/// A factor without its sign and its exponent.
fn base(factor: &Expr) -> &Expr {
    match factor {
        Expr::Apply(Function::Negate, x) => base(x),
        Expr::Binary(Operator::Pow, pair) => &pair[0],
        _ => factor,
    }
}

/// For a chain, typed as `source`, that runs both ways. In `L > 1 <= p > q` the sign in the middle
/// may be an arrow.
pub(super) fn turning_chain(source: &str, chain: &[Atom]) -> Option<String> {
    let relations = chain.iter().filter_map(|atom| match atom {
        Atom::Compare(_, relation, _) => Some(relation.weakened()),
        _ => None,
    });
    let relations: Vec<_> = relations.collect();
    let turns = [Relation::AtMost, Relation::AtLeast].iter().all(|way| relations.contains(way));
    (turns && chain.len() > 2).then(|| {
        format!(
            "{} is read as one chain of comparisons. For \"A follows from B\", write `B => A`.",
            quoted(source)
        )
    })
}

/// For two comparisons with a comma between them, if they look like `0 < x, y < 1`: two bounds on
/// both x and y.
pub(super) fn shared_bounds(first: &Atom, second: &Atom) -> Option<String> {
    let (Atom::Compare(start, before, x), Atom::Compare(y, after, end)) = (first, second) else {
        return None;
    };
    let both_within = |signs| before.signs().within(signs) && after.signs().within(signs);
    let is_equation = [before, after].contains(&&Relation::Equal);
    let runs_one_way =
        !is_equation && (both_within(Signs::NONPOSITIVE) || both_within(Signs::NONNEGATIVE));
    if !runs_one_way || x == y || is_constant(x) || is_constant(y) || !have_one_shape(x, y) {
        return None;
    }
    if !is_range(start, *before, end, [x, y]) {
        return None;
    }
    let [on_x, on_y] =
        [x, y].map(|middle| quoted(format!("{start} {before} {middle} {after} {end}")));
    Some(format!(
        "{} is read as {} and {}. To give both bounds to each, write {on_x}, {on_y}. To keep this \
         reading, put `and` in place of the comma.",
        quoted(format!("{first}, {second}")),
        quoted(first),
        quoted(second),
    ))
}

/// Whether `start` and `end` look like the ends of a range for the `pair`.
fn is_range(start: &Expr, way: Relation, end: &Expr, pair: [&Expr; 2]) -> bool {
    let is_free = |side: &&Expr| matches!(side, Expr::Name(Name::Free(_)));
    match (start, end) {
        _ if start == end || pair.contains(&start) || pair.contains(&end) => false,
        (Expr::Number(a), Expr::Number(b)) => Signs::from(a.cmp(b)).within(way.signs()),
        _ if is_constant(start) => true,
        // Ends are named from earlier in the alphabet, as in `a < x, y < b`. Nobody misreads
        // `a < b, c < d`.
        _ if is_free(&start) => {
            is_free(&end) && pair.iter().all(|x| is_free(x) && start < *x && end < *x)
        }
        // Nobody takes q and λ for a pair in `p < q, lambda < 1`.
        _ => pair.iter().all(is_free),
    }
}

fn is_constant(expr: &Expr) -> bool {
    expr.unknowns().is_empty()
}

/// Whether the two differ in their names at most.
fn have_one_shape(a: &Expr, b: &Expr) -> bool {
    let blank = |expr: &Expr| expr.substitute(&|_| Some(Name::E.into()));
    blank(a) == blank(b)
}

/// For the variables that no chain of hypotheses links to the conclusion, if there are any.
pub fn unconnected(statement: &Statement) -> Option<String> {
    let hypotheses: Vec<_> = statement.hypotheses.iter().map(variables).collect();
    let mut occurrences = BTreeMap::<&Name, Vec<usize>>::new();
    for (index, names) in hypotheses.iter().enumerate() {
        for name in names {
            occurrences.entry(name).or_default().push(index);
        }
    }
    let mut pending: Vec<_> = statement.conclusion.iter().flat_map(variables).collect();
    // A conclusion such as 0 > 1 says that the hypotheses cannot be met, which is about all of
    // them.
    if pending.is_empty() {
        return None;
    }
    let mut followed = BTreeSet::new();
    while let Some(name) = pending.pop() {
        for index in occurrences.remove(&name).unwrap_or_default() {
            if followed.insert(index) {
                pending.extend(hypotheses[index].iter().cloned());
            }
        }
    }
    // No typed claim can name the start of the orbit.
    occurrences.remove(&Name::Start);
    occurrences.retain(|name, _| !has_default(name) || statement.mentions(name));
    if occurrences.is_empty() {
        return None;
    }
    let mut names: Vec<_> = occurrences.keys().take(LISTED).map(quoted).collect();
    if occurrences.len() > LISTED {
        names.push(format!("{} more", occurrences.len() - LISTED));
    }
    let values = if occurrences.len() == 1 { "its value has" } else { "their values have" };
    Some(format!(
        "Nothing connects {} with the conclusion, so {values} no bearing on whether that holds.",
        names.join(", ")
    ))
}

/// The variables of a typed claim, those that it speaks of without writing them included.
pub(super) fn all_variables(claim: &Statement) -> BTreeSet<Name> {
    let mut names: BTreeSet<_> = claim.atoms().flat_map(variables).collect();
    names.retain(|name| (*name != Name::Start && !has_default(name)) || claim.mentions(name));
    names
}

/// Whether a claim that does not mention this part of the game takes it to be the original game's.
fn has_default(name: &Name) -> bool {
    *name == Name::mu() || name.is_rule()
}

/// The variables that an atom speaks of. An outcome or a fixed point speaks of the whole game, and
/// `s_plus(x)` of all of it but λ.
fn variables(atom: &Atom) -> BTreeSet<Name> {
    let sides = atom.expressions();
    let mut names: BTreeSet<_> = sides.iter().copied().flat_map(Expr::unknowns).collect();
    let has_outcome =
        atom.leaves().iter().any(|leaf| matches!(leaf, Atom::Is(..) | Atom::IsNot(..)));
    let mut is_quantity = |part: &Expr| matches!(part, Expr::Name(name) if name.is_quantity());
    if has_outcome || sides.iter().any(|side| side.any(&mut is_quantity)) {
        names.extend([Name::P, Name::Q, Name::Lambda, Name::Start, Name::mu()]);
        names.extend(Name::rules());
    } else if names.iter().any(Name::is_quantity) {
        names.insert(Name::mu());
    }
    names.retain(Name::is_variable);
    names
}
