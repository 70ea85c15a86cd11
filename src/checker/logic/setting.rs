//! The setting of an obligation: `docs/format.md#obligations`.
//!
//! Anything follows from impossible facts. So a certificate that says "for p = …" must show that
//! some point meets its setting, or it could certify any outcome.

use super::facts::Facts;
use super::failure::{Failure, Shown};
use super::work::Work;
use crate::checker::format::Value;
use crate::checker::language::{Atom, Name, Relation};

impl<'a> Facts<'a> {
    /// The standing facts and a setting, once it is shown that some point meets them all.
    pub fn of_setting(setting: &[(Name, Value)], work: &'a Work) -> Result<Self, Failure> {
        let mut facts = Self::standing(work);
        for (name, value) in setting {
            facts.bind(name, value)?;
        }
        Ok(facts)
    }

    /// Gives a value to a variable, such that a point is still in view if one was before.
    ///
    /// Only a standing fact may mention the variable so far. Then its least value serves, if that
    /// is defined, lies in the range, and meets the standing fact. `format` refuses a setting that
    /// binds a name twice or uses it earlier, and no kind that binds `lo` and `hi` has them in its
    /// setting.
    pub fn bind(&mut self, name: &Name, value: &Value) -> Shown {
        let [least, greatest] = match value {
            Value::Exactly(value) => [value.clone(), value.clone()],
            Value::Within(range) => range.bounds(),
        };
        // For an exact value this only shows that it is defined.
        self.require(&Atom::compare(&least, Relation::AtMost, greatest))?;
        match name {
            Name::Start => self.require(&Atom::compare(least, Relation::AtLeast, 0))?,
            Name::P | Name::Q | Name::Lambda => {
                self.require(&Atom::compare(least, Relation::Greater, 0))?;
            }
            _ => {}
        }
        self.extend(value.atoms(name));
        Ok(())
    }
}
