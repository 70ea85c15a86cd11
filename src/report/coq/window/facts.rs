//! What a window's theorem says of exact numbers: that each is defined, and where it lies.

use super::Conjunct;
use crate::checker::format::{Proof, Value};
use crate::checker::language::{Atom, Expr, Function, Name, Statement};
use crate::report::coq::evidence;
use crate::report::coq::rows::Claims;
use crate::report::coq::statement::Sequent;
use crate::report::coq::terms::Gap;

struct Fact {
    statement: String,
    proof: String,
    /// Whether a reader sees at a glance that it is true.
    is_plain: bool,
}

/// Statements with no variable, which are proved before the rest of the theorem.
#[derive(Default)]
pub(super) struct ExactFacts(Vec<Fact>);

/// Whether the atom only compares numerals.
pub(super) fn is_plain(atom: &Atom) -> bool {
    atom.expressions().into_iter().all(|side| match side {
        Expr::Apply(Function::Negate, size) => matches!(**size, Expr::Number(_)),
        _ => matches!(side, Expr::Number(_)),
    })
}

fn name(index: usize) -> String {
    format!("fact_{}", index + 1)
}

impl ExactFacts {
    /// Adds that these atoms hold, and gives the name of that fact.
    pub fn prove(&mut self, atoms: &[Atom]) -> Result<String, Gap> {
        // The checker wants a game, though the atoms say nothing of it.
        let game = [Name::P, Name::Q, Name::Lambda].map(|name| (name, Value::Exactly(1.into())));
        let stated = Statement { hypotheses: Vec::new(), conclusion: atoms.to_vec() };
        let layout = Sequent::new(&game, &stated);
        let statement = Sequent { binders: Vec::new(), ..layout.clone() }.text()?.trim().to_owned();
        if let Some(index) = self.0.iter().position(|fact| fact.statement == statement) {
            return Ok(name(index));
        }
        let script = evidence::script(&layout, &stated, &Proof::Compare, &Claims::new())?;
        let proof = format!("  change (\n{}).\n{}", layout.text()?, script.text);
        self.0.push(Fact { statement, proof, is_plain: atoms.iter().all(is_plain) });
        Ok(name(self.0.len() - 1))
    }

    /// The tactics that prove them all.
    pub fn assertions(&self) -> String {
        let asserted = |(index, Fact { statement, proof, .. }): (usize, &Fact)| {
            format!("  assert ({} : {statement}).\n  {{\n{proof}\n  }}\n", name(index))
        };
        self.0.iter().enumerate().map(asserted).collect()
    }

    pub fn worth_stating(&self) -> Vec<Conjunct> {
        let stated = self.0.iter().enumerate().filter(|(_, fact)| !fact.is_plain);
        let conjunct = |(index, fact): (usize, &Fact)| Conjunct {
            statement: format!("({})", fact.statement),
            proof: format!("  exact {}.", name(index)),
        };
        stated.map(conjunct).collect()
    }
}
