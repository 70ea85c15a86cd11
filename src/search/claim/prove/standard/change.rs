//! A change of variables, with its proof.
//!
//! The goal and the hypotheses in the new variables make a lemma of their own. Its `instance` puts
//! the old expressions back, and `substitute` leads from there to what was asked.

use crate::checker::Facts;
use crate::checker::format::{Entries, Proof};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::search::claim::context::{Chain, Tactic, variables};
use crate::search::claim::numeric::sample::is_standing;
use crate::search::claim::prove::quick;
use crate::search::claim::writing::paid;

#[derive(Default)]
pub struct Change {
    /// Each old part, and what takes its place.
    pub replacements: Vec<(Expr, Expr)>,
    /// Each new variable, and what it stands for.
    pub with: Vec<(Name, Expr)>,
    /// What is known of the new variables.
    pub bounds: Vec<Atom>,
}

impl Change {
    /// A new variable that stands for `value`, with the first of `names` that is not in use.
    pub fn introduce(&mut self, facts: &Facts, goal: &Atom, names: &[&str], value: Expr) -> Expr {
        let mut taken = variables(facts.atoms().iter().chain([goal]));
        taken.extend(self.with.iter().map(|(name, _)| name.clone()));
        let numbered = (1..=taken.len() + 1).map(|number| format!("{}_{number}", names[0]));
        let name = (names.iter().map(|name| name.to_string()).chain(numbered))
            .map(|name| Name::Free(name.into()))
            .find(|name| !taken.contains(name))
            .expect("there are more names than variables");
        self.with.push((name.clone(), value));
        name.into()
    }

    /// `expr` in the new variables. An outer part goes before those inside it.
    pub fn forward(&self, expr: &Expr) -> Expr {
        if let Some((_, new)) = self.replacements.iter().find(|(old, _)| old == expr) {
            return new.clone();
        }
        match expr {
            Expr::Apply(function, x) => self.forward(x).apply(*function),
            Expr::Binary(operator, pair) => {
                self.forward(&pair[0]).binary(*operator, self.forward(&pair[1]))
            }
            _ => expr.clone(),
        }
    }

    /// `expr` with what each new variable stands for in its place.
    fn backward(&self, expr: &Expr) -> Expr {
        expr.substitute(&|name| {
            self.with.iter().find(|(new, _)| new == name).map(|(_, value)| value.clone())
        })
    }

    /// Shows `goal`, with `tactic` for the lemma. Its hypotheses are the facts that are `given`.
    pub fn prove(
        &self,
        facts: &Facts,
        goal: &Atom,
        given: &[Atom],
        tactic: Tactic,
    ) -> Option<Proof> {
        let forward = |atom: &Atom| {
            let new = atom.map(&|side| self.forward(side));
            let is_paid =
                new.expressions().into_iter().all(|side| paid(facts, side.clone()).is_some());
            is_paid.then_some(new)
        };
        let backward = |atom: &Atom| atom.map(&|side| self.backward(side));
        let mut chain = Chain::new(facts);
        for (old, new) in &self.replacements {
            let same = self.backward(new);
            if same != *old {
                chain.show(&Atom::compare(old, Relation::Equal, same), &quick)?;
            }
        }
        let mut hypotheses = self.bounds.clone();
        for bound in &self.bounds {
            chain.need(&backward(bound), &quick)?;
        }
        for fact in
            given.iter().filter(|fact| matches!(fact, Atom::Compare(..)) && !is_standing(fact))
        {
            let new = forward(fact)?;
            if !hypotheses.contains(&new) {
                chain.add([backward(&new)], Proof::Substitute(fact.clone()));
                hypotheses.push(new);
            }
        }
        let new_goal = forward(goal)?;
        let by = tactic(&facts.restarted().with(hypotheses.iter().cloned()), &new_goal)?;
        let shown = backward(&new_goal);
        let of = Statement { hypotheses, conclusion: vec![new_goal] };
        let step = Proof::Instance { of, by: Box::new(by), with: Entries(self.with.clone()) };
        if shown == *goal {
            return Some(chain.close(&[], step));
        }
        chain.add([shown.clone()], step);
        Some(chain.close(&[], Proof::Substitute(shown)))
    }
}
