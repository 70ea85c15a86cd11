//! The walk through an expression, from the inside out.
//!
//! Each part gets a *form*: the same part, with its value in place of each quantity or tie whose
//! value is known. The equations among the facts turn the one into the other.

use super::lemmas::{Absence, NoValue, ProvedLemmas, Uncertainty, carried, equation};
use super::roots::{Location, locate};
use super::ties::RootTies;
use crate::checker::format::Proof;
use crate::checker::interval::Undefined;
use crate::checker::language::{Expr, Name, Quantity, Relation};
use crate::checker::logic::Scope;
use crate::search::claim::context::Trial;
use crate::search::claim::prove::RootLevel;

/// The work after which no more ties are looked for in the parts of an expression. Each try reads a
/// whole part, so a long sum would else take all the work that there is.
const INNER_WORK: u64 = 1_000_000;

/// An expression that is defined, its form, and the lemmas that tie the two together.
pub struct Reduced<'a> {
    pub lemmas: ProvedLemmas<'a>,
    pub expression: Expr,
    pub form: Expr,
    ties: RootTies,
    work_on_ties: u64,
    /// Each part so far with its form, inner parts first.
    parts: Vec<(Expr, Expr)>,
}

impl<'a> Reduced<'a> {
    /// `lemmas` has the lemmas on play already. Those on fixed points are made for this precision.
    pub fn new(lemmas: ProvedLemmas<'a>, expression: &Expr, bits: u32) -> Result<Self, NoValue> {
        let (expression, form) = (expression.clone(), expression.clone());
        let mut reduced = Self {
            lemmas,
            expression,
            form,
            ties: RootTies::default(),
            work_on_ties: 0,
            parts: Vec::new(),
        };
        let form = reduced.reduce(&reduced.expression.clone(), bits)?;
        reduced.require_defined(&form, bits)?;
        Ok(Self { form, ..reduced })
    }

    /// The fraction that the expression equals, if one is found, and the proof of that.
    pub fn exact(&self, bits: u32) -> Option<(Expr, Proof)> {
        let (value, by) = self.ties.fraction(&self.lemmas, &self.form, bits)?;
        let goal = equation(&value, &self.expression);
        if self.lemmas.facts.atoms().contains(&goal) {
            return Some((value, self.lemmas.concluded(Proof::Compare)));
        }
        let by = carried(&goal, &equation(&value, &self.form), by);
        Some((value, self.lemmas.concluded(by)))
    }

    /// The form of a part.
    fn reduce(&mut self, part: &Expr, bits: u32) -> Result<Expr, NoValue> {
        let rebuilt = match part {
            Expr::Number(_) => return Ok(part.clone()),
            Expr::Name(Name::Quantity(Quantity::GreedyLimit)) => self
                .lemmas
                .facts
                .meaning(&Name::Quantity(Quantity::GreedyLimit))
                .unwrap_or(part.clone()),
            Expr::Name(_) => part.clone(),
            Expr::Apply(function, x) => self.reduce(x, bits)?.apply(*function),
            Expr::Binary(operator, pair) => {
                let left = self.reduce(&pair[0], bits)?;
                left.binary(*operator, self.reduce(&pair[1], bits)?)
            }
        };
        let form = match self.known_value(part, &rebuilt, bits)? {
            Some((value, by)) => {
                let goal = equation(&value, part);
                let by = carried(&goal, &equation(&value, &rebuilt), by);
                // The algebra speaks only of parts that are defined, and the checker sees to that.
                if self.lemmas.add([goal], by).is_ok() { value } else { rebuilt }
            }
            None => rebuilt,
        };
        self.parts.push((part.clone(), form.clone()));
        Ok(form)
    }

    /// A value of `rebuilt` that has no quantity in it, and the proof of that. `rebuilt` is `part`
    /// with the forms of its own parts.
    fn known_value(
        &mut self,
        part: &Expr,
        rebuilt: &Expr,
        bits: u32,
    ) -> Result<Option<(Expr, Proof)>, NoValue> {
        if !rebuilt.unknowns().iter().any(Name::is_quantity) {
            return Ok(None);
        }
        if let Some(level) = RootLevel::of(rebuilt) {
            if self.ties.knows(rebuilt) {
                return Ok(None);
            }
            self.require_defined(&level.value(), bits)?;
            return match locate(&mut self.lemmas, rebuilt, &level, bits) {
                Ok(Location::Exactly(value)) => Ok(Some((value, Proof::Compare))),
                Ok(Location::Inside(regime)) => {
                    self.ties.note(rebuilt, level, regime);
                    Ok(None)
                }
                Err(NoValue::Undefined(_, why)) => Err(NoValue::Undefined(part.clone(), why)),
                Err(NoValue::InDoubt(_, why)) => Err(NoValue::InDoubt(part.clone(), why)),
                Err(failed) => Err(failed),
            };
        }
        if let Expr::Name(_) = rebuilt {
            let mut facts = self.lemmas.facts.about(rebuilt);
            let turn = facts.find(|(relation, _)| *relation == Relation::Equal);
            return Ok(turn.map(|(_, turn)| (turn.clone(), Proof::Compare)));
        }
        if self.work_on_ties > INNER_WORK {
            return Ok(None);
        }
        let before = self.lemmas.facts.work.left();
        let found = self.ties.fraction(&self.lemmas, rebuilt, bits);
        self.work_on_ties += before - self.lemmas.facts.work.left();
        Ok(found)
    }

    /// Fails with the innermost part that is to blame, unless intervals show `form` to be defined.
    fn require_defined(&self, form: &Expr, bits: u32) -> Result<(), NoValue> {
        let view = self.lemmas.facts.at(bits);
        let trouble = |form: &Expr| view.enclose(form).err();
        let Some(worst) = trouble(form) else { return Ok(()) };
        let mut parts = self.parts.iter().filter(|(_, inner)| form.any(&mut |part| part == inner));
        // If a part is certainly undefined, those that are in doubt do not matter.
        let culprit = parts.find(|(_, inner)| trouble(inner) == Some(worst));
        let part = culprit.map_or(form, |(part, _)| part);
        Err(match worst {
            Undefined::Certainly(cause) => NoValue::Undefined(part.clone(), Absence::Domain(cause)),
            Undefined::Perhaps => NoValue::InDoubt(part.clone(), Uncertainty::Domain(bits)),
        })
    }
}
