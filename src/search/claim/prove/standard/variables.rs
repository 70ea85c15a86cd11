//! Variables in which a goal is simpler: the ratio ρ = p/q, u = s^q, and t = 1/x.

use super::change::Change;
use super::phi::has_phi;
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation, Signs};
use crate::search::claim::algebra::{DEGREE, zeros};
use crate::search::claim::context::{Chain, Trial, parts, variables};
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::prove::Prover;
use crate::search::claim::prove::cells::mentioned;
use crate::search::claim::prove::narrow::propagate;
use crate::search::claim::prove::powers::moves_in_exponent;

/// A value that stands for infinity.
const FAR: f64 = 1e6;

impl Prover {
    /// Shows a goal with no φ and no fixed point, in ρ and u where those apply.
    pub(super) fn in_new_variables(
        self,
        facts: &Facts,
        goal: &Atom,
        had_roots: bool,
    ) -> Option<Proof> {
        let mut chain = Chain::new(facts);
        propagate(&mut chain);
        chain.conclude(goal, &|facts, goal| self.with_powers_named(facts, goal, had_roots))
    }

    fn with_powers_named(self, facts: &Facts, goal: &Atom, had_roots: bool) -> Option<Proof> {
        let given: Vec<_> = facts.atoms().iter().filter(|fact| !has_phi(fact)).cloned().collect();
        let attempt = |facts: &Facts, bases: &[(Name, Expr)]| {
            let mut change = Change::default();
            name_ratio(facts, goal, &mut change);
            name_bases(facts, goal, &mut change);
            for (s, k) in bases {
                name_power(facts, goal, &mut change, s, k);
            }
            if change.with.is_empty() && given.len() == facts.atoms().len() {
                return self.on_its_box(facts, goal);
            }
            change.prove(facts, goal, &given, &|facts, goal| self.on_its_box(facts, goal))
        };
        let bases = raised_variables(facts, goal);
        if bases.is_empty() {
            return attempt(facts, &[]);
        }
        let is_always_raised = bases.iter().all(|(s, _)| !stands_bare(facts, goal, s));
        let [first, second] =
            if is_always_raised || had_roots { [&bases[..], &[]] } else { [&[], &bases[..]] };
        facts.all_but(3, |facts| attempt(facts, first)).or_else(|| attempt(facts, second))
    }

    /// Shows a goal from the fact `given`, with a variable in place of each of some positive
    /// numbers. The checker's normal form may take numbers apart in a way that hides an identity.
    pub(in crate::search::claim::prove) fn in_general(
        self,
        facts: &Facts,
        goal: &Atom,
        numbers: &[Expr],
        given: &Atom,
    ) -> Option<Proof> {
        let mut change = Change::default();
        for number in numbers {
            let x = change.introduce(facts, goal, &["x", "y", "z"], number.clone());
            change.bounds.push(Atom::compare(0, Relation::Less, &x));
            change.replacements.push((number.clone(), x));
        }
        change
            .prove(facts, goal, std::slice::from_ref(given), &|facts, goal| self.show(facts, goal))
    }

    /// Shows a goal with a free variable in place of the parameter `x`.
    pub(in crate::search::claim::prove) fn renamed(
        self,
        facts: &Facts,
        goal: &Atom,
        x: &Name,
    ) -> Option<Proof> {
        let mut change = Change::default();
        let y = change.introduce(facts, goal, &["y", "z", "w"], x.clone().into());
        change.bounds.push(Atom::compare(0, Relation::Less, &y));
        change.replacements.push((x.clone().into(), y));
        change.prove(facts, goal, facts.atoms(), &|facts, goal| self.show(facts, goal))
    }

    /// Shows a goal that is tight at infinity, with that end of a range brought to 0.
    pub(in crate::search::claim::prove) fn by_reciprocal(
        self,
        facts: &Facts,
        goal: &Atom,
        samples: &Samples,
    ) -> Option<Proof> {
        let Atom::Compare(a, _, b) = goal else { return None };
        if !self.has_new_steps() || self.has_inverted {
            return None;
        }
        // It is negative where the sides agree to about three places.
        let size = |x: Expr| x.apply(Function::Abs);
        let margin = Expr::from(1000) * size(a.clone() - b) - size(a.clone()) - 1;
        let (x, side) = variables([goal]).into_iter().find_map(|x| {
            let range = facts.range(&x.clone().into()).ok()?;
            let is_free = matches!(x, Name::Free(_) | Name::Lambda) && facts.meaning(&x).is_none();
            let side = Relation::of(range.signs()).filter(|side| side.is_strict())?;
            let far = if side == Relation::Greater { FAR } else { -FAR };
            let is_tight = || samples.at(&x, far).signs(facts, &margin) == Signs::NEGATIVE;
            (is_free && !range.width().is_finite() && is_tight())
                .then(|| (Expr::from(x.clone()), side))
        })?;
        let one = Expr::from(if side == Relation::Greater { 1 } else { -1 });
        let mut change = Change::default();
        let t = change.introduce(facts, goal, &["t", "w"], one.clone() / &x);
        change.bounds.push(Atom::compare(0, Relation::Less, &t));
        change.replacements.extend([(one.clone() / &x, t.clone()), (x, one / t)]);
        let mut inverted = self;
        inverted.has_inverted = true;
        change.prove(facts, goal, facts.atoms(), &|facts, goal| inverted.on_its_box(facts, goal))
    }
}

/// Puts ρ for p/q, if p and q are both free. One of them stays: p if only that is bounded.
fn name_ratio(facts: &Facts, goal: &Atom, change: &mut Change) {
    let [p, q] = [Name::P, Name::Q].map(Expr::from);
    let is_free = |x: Name| facts.meaning(&x).is_none();
    let stated =
        variables(facts.atoms().iter().skip(facts.restarted().atoms().len()).chain([goal]));
    if !is_free(Name::P) || !is_free(Name::Q) || !stated.starts_with(&[Name::P, Name::Q]) {
        return;
    }
    let rho = change.introduce(facts, goal, &["rho"], Name::R.into());
    change.bounds.push(Atom::compare(0, Relation::Less, &rho));
    let is_bounded =
        |x: &Expr| facts.about(x).any(|(_, bound)| facts.is_fixed(bound) && *bound != 0.into());
    let threshold = Expr::from(2).pow(rho.clone() - 1);
    change.replacements.extend([
        (Name::R.into(), rho.clone()),
        (p.clone() / &q, rho.clone()),
        (Name::L.into(), threshold),
    ]);
    change.replacements.push(if is_bounded(&p) && !is_bounded(&q) {
        (q, p / rho)
    } else {
        (p, rho * q)
    });
}

/// Puts a variable for each sum whose power is too high to be multiplied out, in place of one
/// variable that no other such sum has.
fn name_bases(facts: &Facts, goal: &Atom, change: &mut Change) {
    let mut sums = Vec::new();
    for part in parts(facts, goal.expressions()) {
        if let Expr::Binary(Operator::Pow, pair) = part
            && let [sum @ Expr::Binary(Operator::Add | Operator::Sub, _), Expr::Number(n)] = &**pair
            && n.to_u64().is_some_and(|n| n > u64::from(DEGREE))
            && !sums.contains(sum)
        {
            sums.push(sum.clone());
        }
    }
    for sum in &sums {
        let is_own = |x: &Name| {
            matches!(x, Name::Free(_))
                && facts.meaning(x).is_none()
                && sums.iter().all(|other| other == sum || !other.depends_on(x))
        };
        let Some(x) = sum.unknowns().into_iter().rfind(is_own) else { continue };
        let base = change.introduce(facts, goal, &["a", "b", "c"], sum.clone());
        if let [value] = &zeros(facts, &(sum.clone() - &base), &x)[..] {
            change.replacements.extend([(sum.clone(), base), (x.into(), value.clone())]);
        }
    }
}

/// Puts u for s^k, where k is positive.
fn name_power(facts: &Facts, goal: &Atom, change: &mut Change, s: &Name, k: &Expr) {
    let s = Expr::from(s.clone());
    let power = s.clone().pow(k);
    let root = Expr::from(1) / change.forward(k);
    let u = change.introduce(facts, goal, &["u", "v", "w"], power.clone());
    let relation =
        if facts.signs(&s) == Signs::POSITIVE { Relation::Less } else { Relation::AtMost };
    change.bounds.push(Atom::compare(0, relation, &u));
    change.replacements.extend([(power, u.clone()), (s, u.pow(root))]);
}

/// Each variable s that stands as s^k in a sum, with a k that is not one number. Of several k, it
/// takes q.
fn raised_variables(facts: &Facts, goal: &Atom) -> Vec<(Name, Expr)> {
    let mut found: Vec<(Name, Expr)> = Vec::new();
    for sum in mentioned(facts, goal) {
        let Expr::Binary(Operator::Add | Operator::Sub, terms) = sum else { continue };
        for term in terms.iter().filter(|term| moves_in_exponent(facts, term)) {
            let Expr::Binary(Operator::Pow, pair) = term else { continue };
            let [Expr::Name(s @ (Name::Free(_) | Name::Lambda)), k @ Expr::Name(Name::Q | Name::P)] =
                &**pair
            else {
                continue;
            };
            let is_apt =
                facts.meaning(s).is_none() && facts.signs(&pair[0]).within(Signs::NONNEGATIVE);
            match found.iter_mut().find(|(other, _)| other == s) {
                Some((_, old)) if *k == Name::Q.into() => *old = k.clone(),
                None if is_apt => found.push((s.clone(), k.clone())),
                _ => {}
            }
        }
    }
    found
}

/// Whether `s` stands in the goal other than as the base of a power whose exponent moves.
fn stands_bare(facts: &Facts, goal: &Atom, s: &Name) -> bool {
    let s = Expr::from(s.clone());
    let holds_it = |part: &&Expr| part.children().contains(&s) && !moves_in_exponent(facts, part);
    goal.expressions().contains(&&s) || parts(facts, goal.expressions()).iter().any(holds_it)
}
