//! In JSON, a number, an expression or a statement is a string: the one that it prints as and
//! parses from. So no JSON reader ever rounds a number.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Atom, Conjunction, Decimal, Expr, Name, Statement};

macro_rules! string_in_json {
    ($type:ty) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = String::deserialize(input)?;
                text.parse().map_err(de::Error::custom)
            }
        }
    };
}

string_in_json!(Decimal);
string_in_json!(Name);
string_in_json!(Expr);
string_in_json!(Atom);
string_in_json!(Conjunction);
string_in_json!(Statement);
