//! Along p or q, with the user's λ fixed.
//!
//! The scaled λ over L is 2λ/(2μ)^r, and over 1 it is λ/μ^r. Each has the form V/B^r, so its
//! logarithm is linear in r and changes sign once at most: at r = ln V / ln B, if V and B lie on
//! the same side of 1.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::proofs::{band_edge, conclude, lemma, relation, term, theorem, tie, transfer};
use super::{Survey, closed_form, given, order};
use crate::checker::format::boundary::{Line, Unknown};
use crate::checker::format::{Entries, Lemma, Outcome, Proof, Summand};
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation, Subject};
use crate::checker::{Facts, Failure};

/// λ/`level` = V/B^r.
struct Ratio {
    level: Expr,
    /// ln V and ln B, with their signs.
    value: (Expr, Ordering),
    base: (Expr, Ordering),
    /// The exponent at which the ratio passes through 1.
    root: Option<Expr>,
}

/// The open stretch of the unknown exponent that lies between `cuts[index - 1]` and `cuts[index]`.
struct ExponentStretch<'a> {
    line: &'a Line,
    cuts: &'a [Expr],
    index: usize,
}

pub fn survey(facts: &Facts, line: &Line, subject: Subject) -> Result<Survey, Failure> {
    let lambda = given(&line.lambda);
    let scaling = line.scaling();
    let twice_lambda = if *lambda == 1.into() { 2.into() } else { Expr::from(2) * lambda };
    let twice_mu = if scaling.is_identity() { 2.into() } else { scaling.round_income() };
    let mut ratios = vec![Ratio::new(facts, line, Name::L.into(), twice_lambda, twice_mu)?];
    if subject == Subject::Greedy {
        ratios.push(Ratio::new(facts, line, 1.into(), lambda.clone(), scaling.mu_factor())?);
    }
    let mut cuts: Vec<_> = ratios.iter().filter_map(|ratio| ratio.root.clone()).collect();
    if let [first, second] = &cuts[..] {
        match order(facts, first, second)? {
            Less => {}
            Equal => {
                ratios[1].root = Some(first.clone());
                cuts.truncate(1);
            }
            Greater => cuts.reverse(),
        }
    }
    let mut regimes = Vec::new();
    for index in 0..=cuts.len() {
        regimes.extend((index > 0).then(|| (Outcome::Draw, tie(subject))));
        regimes.push(ExponentStretch { line, cuts: &cuts, index }.regime(facts, subject, &ratios)?);
    }
    // With λ = μ in [1/2, 1], λ touches an edge of the band at p = q and does not leave the band.
    if let [(Outcome::Draw, less), (_, equal), (Outcome::Draw, greater)] = &regimes[..] {
        let [less, equal, greater] = [less, equal, greater].map(|proof| Box::new(proof.clone()));
        let cases = Proof::Cases {
            left: line.solve_for.name().into(),
            right: cuts.remove(0),
            less,
            equal,
            greater,
        };
        regimes = vec![(Outcome::Draw, cases)];
    }
    Ok(Survey { cuts, regimes })
}

fn ln(x: impl Into<Expr>) -> Expr {
    x.into().apply(Function::Ln)
}

fn signed(sign: Ordering, x: impl Into<Expr>) -> Expr {
    if sign == Less { -x.into() } else { x.into() }
}

impl Ratio {
    fn new(
        facts: &Facts,
        line: &Line,
        level: Expr,
        value: Expr,
        base: Expr,
    ) -> Result<Self, Failure> {
        let (above, rising) = (order(facts, &value, &1.into())?, order(facts, &base, &1.into())?);
        let root = (above == rising && above != Equal).then(|| match line.solve_for {
            Unknown::P => closed_form::logarithm(facts, given(&line.q), [&value, &base], above),
            _ => closed_form::logarithm(facts, given(&line.p), [&base, &value], above),
        });
        Ok(Self { level, value: (ln(value), above), base: (ln(base), rising), root })
    }
}

impl ExponentStretch<'_> {
    fn regime(
        &self,
        facts: &Facts,
        subject: Subject,
        ratios: &[Ratio],
    ) -> Result<(Outcome, Proof), Failure> {
        let signs: Vec<_> = ratios.iter().map(|ratio| self.sign(ratio)).collect();
        let outcome = match signs[..] {
            [Greater] | [Greater, Greater] => Outcome::Alice,
            [Less] | [Less, Less] => Outcome::Bazza,
            _ => Outcome::Draw,
        };
        let mut lemmas: Vec<_> =
            ratios.iter().zip(signs).flat_map(|(ratio, sign)| self.lemmas(ratio, sign)).collect();
        let then = if subject == Subject::Optimal {
            Proof::cite(theorem(subject, outcome))
        } else {
            let (l_to_one, shown) = self.beside_the_diagonal(facts)?.unzip();
            lemmas.extend(shown.into_iter().flatten());
            conclude(subject, outcome, |relation, edge| against_edge(relation, edge, l_to_one))
        };
        Ok((outcome, Proof::Have { lemmas, then: Box::new(then) }))
    }

    /// How L compares with 1, with the lemmas that show it, unless the stretch holds the point
    /// p = q.
    fn beside_the_diagonal(
        &self,
        facts: &Facts,
    ) -> Result<Option<(Ordering, [Lemma; 2])>, Failure> {
        let (x, other) =
            if self.line.solve_for == Unknown::P { (Name::P, Name::Q) } else { (Name::Q, Name::P) };
        let below = self.index.checked_sub(1).map(|index| (&self.cuts[index], Greater));
        for (cut, side) in below.into_iter().chain(self.cuts.get(self.index).map(|cut| (cut, Less)))
        {
            if order(facts, cut, &other.clone().into())? != side.reverse() {
                let p_to_q = if x == Name::P { side } else { side.reverse() };
                let terms = vec![
                    term(x, relation(side), cut, 1),
                    term(cut, relation(side).weakened(), other, 1),
                ];
                let theorem = if p_to_q == Less { "threshold_below" } else { "threshold_above" };
                let exponents =
                    lemma(Atom::compare(Name::P, relation(p_to_q), Name::Q), Proof::Combine(terms));
                let level =
                    lemma(Atom::compare(Name::L, relation(p_to_q), 1), Proof::cite(theorem));
                return Ok(Some((p_to_q, [exponents, level])));
            }
        }
        Ok(None)
    }

    /// The side of a cut on which the stretch lies.
    fn side(&self, cut: &Expr) -> Ordering {
        if self.cuts[..self.index].contains(cut) { Greater } else { Less }
    }

    /// The sign of ln V − r ln B.
    fn sign(&self, ratio: &Ratio) -> Ordering {
        let (value, base) = (ratio.value.1, ratio.base.1);
        match &ratio.root {
            // r rises with p and falls with q, and ln V prevails where r is small.
            Some(root) if (self.side(root) == Less) == (self.line.solve_for == Unknown::P) => value,
            _ => base.reverse().then(value),
        }
    }

    /// Lemmas that end in `lambda R level`, where R is the relation for `sign`.
    fn lemmas(&self, ratio: &Ratio, sign: Ordering) -> Vec<Lemma> {
        let (lambda, level) = (Expr::from(Name::Lambda), &ratio.level);
        let goal = Atom::compare(&lambda, relation(sign), level);
        if sign == Equal || (*level == 1.into() && self.line.scaling().is_identity()) {
            return vec![lemma(goal, Proof::Compare)];
        }
        let mut lemmas =
            Vec::from_iter(ratio.root.as_ref().and_then(|root| self.beyond_a_nearer_cut(root)));
        let mut terms = self.linear_terms(ratio, sign);
        let linear = ratio.value.0.clone() - Expr::from(Name::R) * &ratio.base.0;
        terms.push(term(ln(&lambda) - ln(level), Relation::Equal, linear, signed(sign, 1)));

        let [small, large] = if sign == Less { [&lambda, level] } else { [level, &lambda] };
        let back = |x| ln(x).apply(Function::Exp);
        let with = Entries(
            [("x", small), ("y", large)].map(|(name, x)| (Name::Free(name.into()), ln(x))).into(),
        );
        let undone = vec![
            term(back(small), Relation::Less, back(large), 1),
            term(back(small), Relation::Equal, small, 1),
            term(back(large), Relation::Equal, large, -1),
        ];
        lemmas.extend([
            lemma(Atom::compare(ln(small), Relation::Less, ln(large)), Proof::Combine(terms)),
            lemma(
                undone[0].fact.clone(),
                Proof::Cite { theorem: "exp_rises".into(), with: Some(with) },
            ),
            lemma(goal, Proof::Combine(undone)),
        ]);
        lemmas
    }

    /// The side of `root` on which the stretch lies, unless that is a hypothesis.
    fn beyond_a_nearer_cut(&self, root: &Expr) -> Option<Lemma> {
        let (x, side) = (self.line.solve_for.name(), self.side(root));
        let nearest = &self.cuts[if side == Less { self.index } else { self.index - 1 }];
        let terms = vec![
            term(x.clone(), relation(side), nearest, 1),
            term(nearest, relation(side), root, 1),
        ];
        (nearest != root)
            .then(|| lemma(Atom::compare(x, relation(side), root), Proof::Combine(terms)))
    }

    /// Terms that add up to ±(ln V − r ln B), the first of them positive.
    fn linear_terms(&self, ratio: &Ratio, sign: Ordering) -> Vec<Summand> {
        let Ratio { value: (value, above), base: (base, rising), .. } = ratio;
        let slope = |log: &Expr, sign| signed(sign, log) / Name::Q;
        let of_value = term(
            value,
            relation(*above),
            0,
            if *above == Equal { signed(sign, 1) } else { 1.into() },
        );
        match &ratio.root {
            Some(root) if self.line.solve_for == Unknown::P => vec![
                term(Name::P, relation(self.side(root)), root, slope(base, *rising)),
                term(value, Relation::Equal, root.clone() * base / Name::Q, signed(sign, 1)),
            ],
            Some(root) => vec![
                term(Name::Q, relation(self.side(root)), root, slope(value, *above)),
                term(
                    root.clone() * value,
                    Relation::Equal,
                    Expr::from(Name::P) * base,
                    slope(&1.into(), sign),
                ),
            ],
            None if *rising == Equal => {
                vec![of_value, term(base, Relation::Equal, 0, signed(sign.reverse(), Name::R))]
            }
            None => vec![term(0, Relation::Less, Name::P, slope(base, *rising)), of_value],
        }
    }
}

/// Shows `lambda R edge` for min(1, L) or max(1, L), from how λ compares with 1 and with L.
/// `l_to_one` is how L compares with 1 on the whole stretch, if that is one way.
fn against_edge(wanted: Relation, edge: &Expr, l_to_one: Option<Ordering>) -> Proof {
    let part = |l_to_one: Ordering| {
        let is_l = l_to_one.is_gt() == (*edge == band_edge(Operator::Max));
        Proof::Combine(transfer(wanted, &if is_l { Name::L.into() } else { 1.into() }, edge))
    };
    let both = || Proof::Split {
        term: Name::L.into(),
        at: vec![1.into()],
        parts: vec![part(Less), part(Greater)],
    };
    l_to_one.map_or_else(both, part)
}
