//! The step `cite`. A theorem is told by what it says, and an earlier claim by its author's name.
//!
//! A row of the table needs no words here: it is then told by its instance, as "the theorem that
//! gives this whenever …". The rows below have a phrase that says more to a reader.

use super::atoms::is_of_numerals;
use super::general;
use super::place::{Letter, ProofPlace};
use crate::checker::format::claim::Verdict;
use crate::checker::format::general::is_general;
use crate::checker::format::{Entries, Proof, scaled_statement, theorems};
use crate::checker::instance_of;
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::report::claim::summary::topic;
use crate::report::document::{Text, text};
use crate::report::prose::prose;

/// A theorem or an earlier claim, as one step uses it.
pub struct Citation {
    origin: Origin,
    /// Those of the instance, apart from comparisons of numerals.
    hypotheses: Vec<Atom>,
}

enum Origin {
    /// A row on a function that keeps the order, with the one hypothesis that is no side condition.
    Order { says: Text, manner: Text, premise: Atom },
    /// A row with a clause for what it says.
    Clause(Text),
    /// Any other row, with its topic.
    Row(&'static str),
    /// "*Lemma 2*, with 2x for x".
    Claim(Text),
}

/// What a row says, as a clause.
fn clause(row: &str) -> Option<Text> {
    Some(match row {
        "threshold_below" | "threshold_on" | "threshold_above" => text!("$L = 2^(p/q - 1)$"),
        "phi_hill_rises" => text!("$phi$ rises on $[0, 1]$ for $p < q$"),
        "phi_hill_falls" => text!("$phi$ falls on $[1, 2^(1/q)]$ for $p < q$"),
        "phi_valley_falls" => text!("$phi$ falls on $[0, 1]$ for $p > q$"),
        "phi_valley_rises" => text!("$phi$ rises on $[1, 2^(1/q)]$ for $p > q$"),
        "phi_hill" => text!("$phi$ is then greatest at 1 and least at the ends of its domain"),
        "phi_valley" => text!("$phi$ is then least at 1 and greatest at the ends of its domain"),
        "phi_domain" | "phi_slack" => text!("the domain of $phi$ is $[0, 2^(1/q)]$"),
        "phi_values" | "ends_above" | "ends_on" | "ends_below" | "middle_above" | "middle_on"
        | "middle_below" => text!("$phi$ is 2 at 1, and $2*L$ at both ends of its domain"),
        "s_minus_hill" | "s_minus_valley" | "s_plus_hill" | "s_plus_valley" => {
            text!("$phi$ is then strictly monotone on each side of 1")
        }
        "roots_form" => text!("there the $q$th powers of the two fixed points add up to 2"),
        "evens_apart" | "odds_apart" => {
            text!("distinct whole numbers of one parity differ by at least 2")
        }
        _ => return None,
    })
}

/// For a row on a function that keeps the order: what it says, how it turns a goal into a
/// hypothesis, and the place of that hypothesis in the row.
fn order(row: &str, exponent: Option<Text>) -> Option<(Text, Text, usize)> {
    Some(match row {
        "ln_rises" | "ln_keeps" => (text!("$ln$ is increasing"), text!("taking exponentials"), 1),
        "exp_rises" | "exp_keeps" => (text!("$exp$ is increasing"), text!("taking logarithms"), 0),
        "from_ln_rises" | "from_ln_keeps" => {
            (text!("$exp$ is increasing"), text!("taking logarithms"), 2)
        }
        "exponent_rises" => (
            text!("a power of a number above 1 grows with its exponent"),
            text!("comparing the exponents (as the base exceeds 1)"),
            1,
        ),
        "power_rises" | "power_keeps" => (
            text!("raising to a positive power keeps the order of numbers that are at least 0"),
            text!("comparing the bases (as the exponent is positive)"),
            1,
        ),
        "root_rises" | "root_keeps" => (
            text!("roots keep the order of numbers that are at least 0"),
            match exponent? {
                two if two == Expr::from(2).into() => {
                    text!("squaring both sides (which are at least 0)")
                }
                exponent => {
                    text!("raising both sides (which are at least 0) to the power {}", exponent)
                }
            },
            3,
        ),
        _ => return None,
    })
}

impl ProofPlace<'_> {
    pub fn citation(&self, name: &str, with: Option<&Entries<Name, Expr>>) -> Option<Citation> {
        let none = Entries::default();
        let with = with.unwrap_or(&none);
        let Some(row) = theorems::named(name) else { return self.earlier_claim(name, with) };
        let mut hypotheses =
            instance_of("cite", &row.statement, with, self.facts.work).ok()?.hypotheses;
        if let Some((says, quoted)) = general::row(name) {
            let hypotheses = quoted.iter().filter_map(|&at| hypotheses.get(at)).cloned().collect();
            return Some(Citation { origin: Origin::Clause(says), hypotheses });
        }
        let a = Name::Free("a".into());
        let exponent = self.formula(&self.tidied(with.get(&a).unwrap_or(&a.clone().into())));
        let origin = match order(name, exponent) {
            Some((says, manner, place)) => {
                Origin::Order { says, manner, premise: hypotheses.get(place)?.clone() }
            }
            None => clause(name).map_or_else(|| Origin::Row(topic(&row.statement)), Origin::Clause),
        };
        // A hypothesis that defines a variable of the row has become a = a, and says nothing.
        let defined = defined_in(&row.statement.hypotheses).and_then(|name| with.get(name));
        let is_definition = |atom: &Atom| {
            defined.is_some_and(|value| *atom == Atom::compare(value, Relation::Equal, value))
        };
        hypotheses.retain(|atom| !is_of_numerals(atom) && !is_definition(atom));
        Some(Citation { origin, hypotheses })
    }

    fn earlier_claim(&self, label: &str, with: &Entries<Name, Expr>) -> Option<Citation> {
        let audit = self.telling.audit?;
        let index = label.strip_prefix("claim.")?.parse::<usize>().ok()?.checked_sub(1)?;
        let claim = audit.query.claims.get(index)?;
        if audit.claim.claims.get(index)?.verdict != Verdict::Proved {
            let origin = Origin::Claim(text!("the refutation of *{}*", prose(&claim.name)));
            return Some(Citation { origin, hypotheses: Vec::new() });
        }
        let statement = scaled_statement(&claim.statement).ok()?;
        let mut hypotheses =
            instance_of("cite", &statement, with, self.facts.work).ok()?.hypotheses;
        // What a general claim takes for granted comes first, and is not repeated.
        if is_general(&claim.statement) {
            hypotheses.drain(..Name::rules().len());
        }
        hypotheses.retain(|atom| !is_of_numerals(atom));
        let mut words = prose(&claim.name).cited();
        match (claim.statement.mentions(&Name::mu()), self.telling.is_scaled) {
            (false, false) => {
                if let Some(values) = self.for_variables(with) {
                    words += text!(" with {}", values);
                }
            }
            (false, true) => words += " for the scaled game",
            // Its hypotheses are those of its scaled form, which the reader has not seen.
            (true, _) => hypotheses.clear(),
        }
        Some(Citation { origin: Origin::Claim(words), hypotheses })
    }

    /// The words for the hypotheses of a theorem, but for those that would read as 0 < 1 does.
    fn given(&self, hypotheses: &[Atom]) -> Option<Text> {
        let shown = hypotheses.iter().zip(self.displayed(hypotheses));
        let telling = shown.filter(|(_, shown)| !is_of_numerals(shown));
        self.premises(&telling.map(|(atom, _)| atom.clone()).collect::<Vec<_>>())
    }

    /// The letter that the theorem of a `cite` step has for a number that it defines.
    pub fn named_by(&self, proof: &Proof) -> Option<Letter> {
        let Proof::Cite { theorem, with: Some(with) } = proof else { return None };
        let name = defined_in(&theorems::named(theorem)?.statement.hypotheses)?;
        let value = with.get(name).filter(|value| !value.children().is_empty())?;
        Some((name.clone(), value.clone()))
    }
}

/// The free variable that one of a row's hypotheses defines.
fn defined_in(hypotheses: &[Atom]) -> Option<&Name> {
    hypotheses.iter().find_map(|atom| match atom {
        Atom::Compare(Expr::Name(name @ Name::Free(_)), Relation::Equal, _) => Some(name),
        _ => None,
    })
}

impl Citation {
    /// Whether it reads well as a way to trade its conclusion for this hypothesis.
    pub fn turns_on(&self, lemma: &Atom) -> bool {
        match &self.origin {
            Origin::Order { premise, .. } => premise == lemma,
            Origin::Row(_) | Origin::Claim(_) => self.hypotheses == std::slice::from_ref(lemma),
            Origin::Clause(_) => false,
        }
    }

    /// How it does so, where that conclusion is `goal`.
    pub fn manner(self, place: &ProofPlace, goal: &[Atom]) -> Text {
        match self.origin {
            Origin::Order { manner, .. } => manner,
            Origin::Clause(says) => text!("using that {}", says),
            Origin::Row(topic) => match (place.stated(goal), place.given(&self.hypotheses)) {
                (Some(goal), Some(given)) => {
                    text!("using the theorem that {} whenever {}", goal, given)
                }
                _ => text!("using the theorem on {}", topic),
            },
            Origin::Claim(name) => text!("using {}", name),
        }
    }

    pub fn reason(self, place: &ProofPlace) -> Text {
        let given = match &self.origin {
            Origin::Order { premise, .. } => place.premises(std::slice::from_ref(premise)),
            _ => place.given(&self.hypotheses),
        };
        match (self.origin, given) {
            (Origin::Order { says, .. } | Origin::Clause(says), Some(given)) => {
                text!("since {}, and {}", given, says)
            }
            (Origin::Row(_), Some(given)) => {
                text!("by the theorem that gives this whenever {}", given)
            }
            (Origin::Order { says, .. } | Origin::Clause(says), None) => text!("since {}", says),
            (Origin::Row(topic), None) => text!("by the theorem on {}", topic),
            (Origin::Claim(name), Some(given)) => text!("by {}, since {}", name, given),
            (Origin::Claim(name), None) => text!("by {}", name),
        }
    }
}
