//! The values of the key `format`.

use crate::checker::language::spelled;

spelled! {
    /// A value of the key `format`. Each can hold all that those before it can.
    Format { First = "ineko/1", Second = "ineko/2" }
}

impl Format {
    pub const NEWEST: Self = Self::Second;
}
