//! The kind `boundary`: the outcomes along the whole range of one parameter, and where they change.

use serde::{Deserialize, Serialize};

use super::json::Choice;
use super::parts::with_positive_mu;
use super::{Assertion, Bracket, Group, Malformed, Obligation, Outcome, Value};
use crate::exact::{Atom, Decimal, Expr, Name, Relation, Statement, Subject, spelled};

pub type Boundary = Assertion<Line, BoundaryClaim>;

spelled! {
    /// The parameter that varies.
    Unknown { Lambda = "lambda", P = "p", Q = "q" }
}

/// All the games that differ in one parameter, which has no value here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub solve_for: Unknown,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p: Option<Expr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub q: Option<Expr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lambda: Option<Expr>,
    pub mu: Expr,
}

/// What a `boundary` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoundaryClaim {
    #[serde(deserialize_with = "Finding::deserialize")]
    pub optimal: Finding<Optimal>,
    #[serde(deserialize_with = "Finding::deserialize")]
    pub greedy: Finding<Greedy>,
}

/// All about one way of playing, or nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Choice<T>", rename_all = "snake_case")]
pub enum Finding<T> {
    Undecided,
    #[serde(untagged)]
    Decided(T),
}

/// The one threshold of optimal play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Optimal {
    #[serde(deserialize_with = "Option::deserialize")]
    pub threshold: Option<Threshold>,
    /// The outcomes below the first cut, at it, above it, at the next, and so on.
    pub regimes: Vec<Outcome>,
}

/// `lower` is the first edge of Bazza's region, and `upper` that of Alice's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Greedy {
    #[serde(deserialize_with = "Option::deserialize")]
    pub lower: Option<Threshold>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub upper: Option<Threshold>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_lower: Option<Threshold>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_upper: Option<Threshold>,
    pub regimes: Vec<Outcome>,
}

/// A bracket, and the closed form that it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Threshold {
    pub lo: Decimal,
    pub hi: Decimal,
    pub exact: Expr,
}

/// One way of playing, along the line.
pub struct Profile<'a> {
    pub subject: Subject,
    pub regimes: &'a [Outcome],
    /// For each cut in turn, the one or two thresholds that lie on it, with their keys.
    pub cuts: Vec<Vec<(&'static str, &'a Threshold)>>,
}

impl<T> TryFrom<Choice<T>> for Finding<T> {
    type Error = &'static str;

    fn try_from(choice: Choice<T>) -> Result<Self, Self::Error> {
        match choice {
            Choice::Object(found) => Ok(Self::Decided(found)),
            Choice::Word(word) if word == "undecided" => Ok(Self::Undecided),
            _ => Err(r#"`optimal` and `greedy` must each be an object or "undecided""#),
        }
    }
}

impl Unknown {
    pub fn name(self) -> Name {
        match self {
            Self::Lambda => Name::Lambda,
            Self::P => Name::P,
            Self::Q => Name::Q,
        }
    }
}

impl Threshold {
    pub fn bracket(&self) -> Bracket {
        Bracket { lo: self.lo.clone(), hi: self.hi.clone() }
    }
}

impl Line {
    /// The parameters that have a value.
    pub fn given(&self) -> impl Iterator<Item = (Name, &Expr)> {
        let values = [(Name::P, &self.p), (Name::Q, &self.q), (Name::Lambda, &self.lambda)];
        values.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)))
    }

    /// The given exponents. λ is no binding, since scaling makes it depend on the other exponent.
    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        let exponents = self.given().filter(|(name, _)| *name != Name::Lambda);
        exponents.map(|(name, value)| (name, Value::Exactly(value.clone()))).collect()
    }

    /// A value of the user's λ, in the game with μ = 1.
    pub fn scaled(&self, lambda: &Expr) -> Expr {
        if self.mu == 1.into() { lambda.clone() } else { lambda.clone() / self.mu.clone().pow(Name::R) }
    }

    /// What picks out regime number `index`, from 0, among those that `cuts` make.
    pub fn hypotheses(&self, cuts: &[&Expr], index: usize) -> Vec<Atom> {
        let x = self.solve_for.name();
        let bound = |relation, cut: &&Expr| {
            Atom::compare(x.clone(), relation, if x == Name::Lambda { self.scaled(cut) } else { Expr::clone(cut) })
        };
        let below = index.checked_sub(2).filter(|i| i % 2 == 0).map(|i| bound(Relation::Greater, &cuts[i / 2]));
        let next = cuts.get(index / 2).map(|cut| bound([Relation::Less, Relation::Equal][index % 2], cut));
        let lambda = self.lambda.iter().map(|lambda| Atom::compare(Name::Lambda, Relation::Equal, self.scaled(lambda)));
        below.into_iter().chain(next).chain(lambda).collect()
    }
}

/// Thresholds, in the order in which they serve as edges of this winner's region.
type Edges<'a> = (Outcome, Vec<(&'static str, &'a Option<Threshold>)>);

impl<'a> Profile<'a> {
    /// Puts each threshold on its cut. No cut may lack one, and none may be left over.
    fn new(subject: Subject, regimes: &'a [Outcome], mut edges: Vec<Edges<'a>>) -> Result<Self, Malformed> {
        let refuse = |why: &str| Malformed::Inconsistent(format!("in `{subject}`, {why}"));
        if regimes.len().is_multiple_of(2) || regimes.contains(&Outcome::Undecided) {
            return Err(refuse("`regimes` must be an odd number of decided outcomes"));
        }
        let mut cuts = Vec::new();
        for around in regimes.windows(3).step_by(2) {
            let bounded = edges.iter_mut().filter(|(winner, _)| (around[0] == *winner) != (around[2] == *winner));
            let on_cut = bounded.map(|(_, unused)| {
                let (key, threshold) = (!unused.is_empty()).then(|| unused.remove(0))?;
                Some((key, threshold.as_ref()?))
            });
            let on_cut = on_cut.collect::<Option<Vec<_>>>().filter(|on_cut| !on_cut.is_empty());
            cuts.push(on_cut.ok_or_else(|| refuse("`regimes` has a cut for which there is no threshold"))?);
        }
        match edges.iter().flat_map(|(_, unused)| unused).find(|(_, threshold)| threshold.is_some()) {
            Some((key, _)) => Err(refuse(&format!("`regimes` has no cut for `{key}`"))),
            None => Ok(Self { subject, regimes, cuts }),
        }
    }

    /// The closed form of each cut.
    pub fn places(&self) -> Vec<&'a Expr> {
        self.cuts.iter().map(|on_cut| &on_cut[0].1.exact).collect()
    }

    fn obligations(&self, line: &Line) -> Vec<Obligation<'static>> {
        let label = |part: &dyn std::fmt::Display| Some(format!("{}.{part}", self.subject).into());
        let (mut obligations, mut previous, places) = (Vec::new(), Expr::from(0), self.places());
        for (on_cut, &place) in self.cuts.iter().zip(&places) {
            for (index, (key, Threshold { lo, hi, exact })) in on_cut.iter().enumerate() {
                let mut conclusion = Vec::from(Atom::between(lo.clone(), exact.clone(), hi.clone()));
                conclusion.push(Atom::compare(&previous, [Relation::Less, Relation::Equal][index], exact));
                obligations.push(Obligation::concluding(label(key), conclusion));
                previous = place.clone();
            }
        }
        for (index, outcome) in self.regimes.iter().enumerate() {
            let conclusion = outcome.statement(self.subject).iter().flat_map(|said| said.conclusion.clone()).collect();
            let statement =
                std::borrow::Cow::Owned(Statement { hypotheses: line.hypotheses(&places, index), conclusion });
            obligations.push(Obligation { label: label(&(index + 1)), bounds: None, statement });
        }
        obligations
    }
}

impl BoundaryClaim {
    /// The ways of playing that are decided.
    pub fn profiles(&self) -> Result<Vec<Profile<'_>>, Malformed> {
        let mut profiles = Vec::new();
        if let Finding::Decided(Optimal { threshold, regimes }) = &self.optimal {
            let edges = vec![(Outcome::Bazza, vec![("threshold", threshold)])];
            profiles.push(Profile::new(Subject::Optimal, regimes, edges)?);
        }
        if let Finding::Decided(greedy) = &self.greedy {
            let edges = vec![
                (Outcome::Bazza, vec![("lower", &greedy.lower), ("second_lower", &greedy.second_lower)]),
                (Outcome::Alice, vec![("upper", &greedy.upper), ("second_upper", &greedy.second_upper)]),
            ];
            profiles.push(Profile::new(Subject::Greedy, &greedy.regimes, edges)?);
        }
        Ok(profiles)
    }
}

impl Boundary {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let (line, x) = (&self.query, self.query.solve_for);
        if line.given().count() != 2 || line.given().any(|(name, _)| name == x.name()) {
            return Err(Malformed::OffSchema(format!("`query` must give the two parameters other than {x}")));
        }
        let profiles = self.claim.profiles()?;
        let closed_forms = profiles.iter().flat_map(|profile| profile.cuts.iter().flatten()).map(|on| &on.1.exact);
        let mut constants = line.given().map(|(_, value)| value).chain(closed_forms);
        if let Some(unknown) = constants.find_map(|constant| constant.unknowns().pop_first()) {
            return Err(Malformed::OffSchema(format!("no parameter or closed form may depend on {unknown}")));
        }
        let positive = line.lambda.iter().map(|lambda| vec![Atom::compare(lambda, Relation::Greater, 0)]);
        let positive = positive.map(|conclusion| Obligation::concluding(None, conclusion));
        let obligations = positive.chain(profiles.iter().flat_map(|profile| profile.obligations(line))).collect();
        with_positive_mu(&line.mu, [Group { setting: line.setting(), obligations }])
    }
}
