//! What goes wrong at a counterexample, with the values there.

use super::endings;
use crate::checker::format::claim::{Counterexample, Verdict, asserted};
use crate::checker::format::general::is_general;
use crate::checker::format::{Bracket, Proof, scaled_statement};
use crate::checker::language::{
    Atom, Expr, Function, Name, Operator, Relation, Signs, Statement, Subject, Word,
};
use crate::checker::{Facts, Truth, Work};
use crate::digits;
use crate::report::document::{Text, text};
use crate::report::phrases::{lies_in, valued};
use crate::report::refusal::undefined_part;

const DIGITS: u32 = 12;
/// The most sentences on the parts of a compound atom.
const PARTS: usize = 4;

/// What is known at a counterexample.
///
/// The facts are about the game with μ = 1. What is said is in the claim's own terms.
struct Scene<'a> {
    facts: Facts<'a>,
    has_mu: bool,
    is_general: bool,
}

pub fn explained(
    statement: &Statement,
    values: &Counterexample,
    proof: &Proof,
    work: &Work,
) -> Vec<Text> {
    let group = asserted("claim".into(), statement, Verdict::Refuted, Some(values));
    let Some(mut facts) = group.ok().and_then(|group| Facts::of_setting(&group.setting, work).ok())
    else {
        return Vec::new();
    };
    let is_general = is_general(statement);
    if is_general {
        facts.extend(endings::lemmas_of(proof));
    } else if let Proof::Have { lemmas, .. } = proof {
        facts.extend(lemmas.iter().flat_map(|lemma| lemma.that.0.iter().cloned()));
    }
    let scene = Scene { facts, has_mu: statement.mentions(&Name::mu()), is_general };
    let plays =
        [Subject::GeneralOptimal, Subject::GeneralGreedy].into_iter().filter(|_| is_general);
    let mut reasons: Vec<_> =
        plays.filter_map(|play| endings::ending(play, &scene.facts)).collect();
    let Some(atom) = statement.conclusion.iter().find(|atom| scene.truth(atom) == Truth::False)
    else {
        return reasons;
    };

    let mut sentences = Vec::new();
    if !statement.hypotheses.is_empty() {
        sentences.push(text!("The hypotheses hold there."));
    }
    let assumed = statement.hypotheses.iter().flat_map(Atom::leaves);
    let outcomes = assumed.filter(|leaf| matches!(leaf, Atom::Is(..) | Atom::IsNot(..)));
    let leaves: Vec<_> = outcomes.chain(atom.leaves()).collect();
    for leaf in leaves {
        reasons.extend(scene.sentence(leaf).filter(|reason| !reasons.contains(reason)));
        if reasons.len() == PARTS {
            break;
        }
    }
    sentences.append(&mut reasons);
    if atom.is_compound() {
        sentences.push(text!("Thus {} is false.", atom));
    }
    vec![Text::join(sentences, " ")]
}

impl Scene<'_> {
    /// What an atom of the claim says of the game with μ = 1.
    fn scaled(&self, atom: &Atom) -> Atom {
        let mut scaled = atom.clone();
        if self.has_mu {
            let hypotheses = vec![Atom::compare(0, Relation::Less, Name::mu())];
            let alone = Statement { hypotheses, conclusion: vec![scaled] };
            let alone = scaled_statement(&alone).expect("the whole claim was scaled");
            scaled = alone.conclusion[0].clone();
        }
        if self.is_general { scaled.in_general_game() } else { scaled }
    }

    fn truth(&self, atom: &Atom) -> Truth {
        let scaled = self.scaled(atom);
        let of_all = |atoms: &[Atom]| Truth::all(atoms.iter().map(|atom| self.truth(atom)));
        match self.facts.compare(&scaled) {
            Truth::Unknown if atom.is_compound() => Truth::of_compound(atom, of_all),
            Truth::Unknown if self.has_missing_part(&scaled) => Truth::False,
            truth => truth,
        }
    }

    /// Whether `not(x = x)` is a fact for some part x of an atom, which is then undefined.
    fn has_missing_part(&self, scaled: &Atom) -> bool {
        let mut is_missing = |x: &Expr| {
            self.facts.atoms().contains(&Atom::Not(vec![Atom::compare(x, Relation::Equal, x)]))
        };
        scaled.expressions().iter().any(|side| side.any(&mut is_missing))
    }

    /// Whether an atom that is not compound holds, and why.
    fn sentence(&self, atom: &Atom) -> Option<Text> {
        if let Atom::Is(subject, _) | Atom::IsNot(subject, _) = atom {
            // The outcomes of a general game have been told, with its last turns.
            return self.outcome(*subject).filter(|_| !self.is_general);
        }
        if atom.on_first().is_some() {
            // The counterexample itself says who starts.
            return None;
        }
        let scaled = self.scaled(atom);
        if let Some((part, cause)) = undefined_part(&self.facts, &scaled) {
            if self.has_mu && scaled != *atom {
                return Some(text!("{} is false, since a part of it is undefined.", atom));
            }
            let cause = cause.to_string();
            return Some(text!("{} is undefined: it is {}. So {} is false.", part, cause, atom));
        }
        if self.has_missing_part(&scaled) {
            return Some(text!("{} is false, since a quantity in it does not exist there.", atom));
        }
        let word = match self.facts.compare(&scaled) {
            Truth::True => "true",
            Truth::False => "false",
            Truth::Unknown => return None,
        };
        let (Atom::Compare(a, _, b), Atom::Compare(x, _, y)) = (atom, &scaled) else { return None };
        Some(text!("{} is {}{}.", atom, word, self.values([a, b], [x, y])))
    }

    /// The values of two `sides`, which are those of `x` and `y` in the facts.
    fn values(&self, sides: [&Expr; 2], [x, y]: [&Expr; 2]) -> Text {
        let facts = &self.facts;
        let signs = facts.difference(x, y, |signs| signs.certain().is_some()).unwrap_or(Signs::ANY);
        let brackets = [x, y].map(|scaled| match facts.is_fixed(scaled) {
            true => digits::enclose(facts, scaled, DIGITS),
            false => digits::outward(&facts.enclose(scaled, 128).ok()?, DIGITS),
        });
        let value = |(side, bracket): (&Expr, &Option<Bracket>)| {
            if is_numeral(side) || matches!(side, Expr::Name(name) if name.is_variable()) {
                return None;
            }
            Some(lies_in(side, bracket.as_ref()?))
        };
        let mut values: Vec<_> = sides.into_iter().zip(&brackets).filter_map(value).collect();
        // Twelve digits may not tell the two sides apart, and their difference may not either.
        let are_apart = matches!(&brackets, [Some(a), Some(b)] if a.hi < b.lo || b.hi < a.lo);
        if signs != Signs::ZERO && !are_apart {
            let gap = digits::enclose(facts, &(x.clone() - y), 3);
            match (gap.filter(|gap| signs_in(gap).within(signs)), Relation::of(signs)) {
                (Some(gap), _) => values.push(lies_in(sides[0].clone() - sides[1], &gap)),
                (None, Some(relation)) => {
                    let shown = Atom::compare(sides[0], relation, sides[1]);
                    return text!(": the proof shows that {} there", shown);
                }
                (None, None) => {}
            }
        }
        let how = if signs == Signs::ZERO { ", since the two sides are exactly equal" } else { "" };
        if values.is_empty() { how.into() } else { text!("{}: {}", how, Text::join(values, ", ")) }
    }

    fn outcome(&self, subject: Subject) -> Option<Text> {
        let is_known = |word: &&Word| self.facts.atoms().contains(&Atom::Is(subject, **word));
        let word = subject.words().iter().find(is_known)?;
        let x = if self.has_mu { text!("$lambda/mu^r$") } else { text!("$lambda$") };
        let reason = match (subject, word) {
            (Subject::Optimal, Word::Alice) => {
                text!("Alice wins under optimal play, since ${} > L$", x)
            }
            (Subject::Optimal, Word::Bazza) => {
                text!("Bazza wins under optimal play, since ${} < L$", x)
            }
            (Subject::Optimal, Word::Draw) => text!("Optimal play is a draw, since ${} = L$", x),
            (Subject::Greedy, Word::Alice) => {
                text!("Alice wins greedy against greedy, since ${} > max(1, L)$", x)
            }
            (Subject::Greedy, Word::Bazza) => {
                text!("Bazza wins greedy against greedy, since ${} < min(1, L)$", x)
            }
            (Subject::Greedy, Word::Draw) => {
                text!("Greedy against greedy is a draw, since $min(1, L) <= {} <= max(1, L)$", x)
            }
            _ => return None,
        };
        Some(text!("{}, where {}.", reason, valued(Name::L, &self.facts, &Name::L.into(), DIGITS)))
    }
}

/// The signs of the numbers in a bracket.
fn signs_in(bracket: &Bracket) -> Signs {
    let ends = [&bracket.lo, &bracket.hi].map(|end| Signs::from(end.cmp(&0.into())));
    if ends == [Signs::NEGATIVE, Signs::POSITIVE] { Signs::ANY } else { ends[0] | ends[1] }
}

/// Whether it is a number whose value needs no telling, as −1 and 1/2 are.
fn is_numeral(expr: &Expr) -> bool {
    match expr {
        Expr::Number(_) => true,
        Expr::Apply(Function::Negate, x) => is_numeral(x),
        Expr::Binary(Operator::Div, pair) => pair.iter().all(is_numeral),
        _ => false,
    }
}
