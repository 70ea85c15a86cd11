//! The shapes of JSON that a certificate is made of, read strictly: `docs/format.md#files`.
//!
//! No two readers may take one file to say different things. So a value is read only from its own
//! shape, and no key is passed over or overwritten. Each value in a certificate is one of these:
//!
//! | In Rust                  | In JSON                                           |
//! |--------------------------|---------------------------------------------------|
//! | text, a word, a formula  | a string                                          |
//! | `Vec`                    | a list                                            |
//! | `Option`                 | its content, or `null`, or a key that is left out |
//! | a [`json_object`]        | an object with fixed keys, none twice or unknown  |
//! | [`Entries`]              | an object with any keys, none twice               |
//! | a [`Choice`]             | an object or a string, or `null`                  |
//! | [`AnyJson`]              | anything in which no object has a key twice       |
//!
//! The key of an `Option` that is marked [`required`] may not be left out, and the value of one
//! that is marked [`present`] may not be `null`.
//!
//! The limit on keys is kept by [`Entries`], and those on bytes and nesting by `documents`.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::checker::limits;

/// Gives structs their JSON form: an object with just their fields as keys.
///
/// Each must be marked `#[serde(remote = "Self", deny_unknown_fields)]`. The code that serde then
/// derives refuses a key that is unknown, repeated or missing. But it would also take a list of the
/// fields' values. `remote` keeps that code out of the trait `Deserialize`, in a plain function of
/// the same name, and the trait calls it through [`ObjectOnly`].
macro_rules! json_object {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                <$name>::serialize(self, out)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                <$name>::deserialize($crate::checker::format::json::ObjectOnly(input))
            }
        }
    )+};
}
pub(super) use json_object;

/// An input that gives an object, or else an error, whatever it is asked for.
pub(super) struct ObjectOnly<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ObjectOnly<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(ObjectVisitor(visitor))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier
        ignored_any
    }
}

/// Passes an object on to the visitor inside. A visitor refuses any shape that it has no method
/// for, so the method for lists is there only for its message.
struct ObjectVisitor<V>(V);

impl<'de, V: Visitor<'de>> Visitor<'de> for ObjectVisitor<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<V::Value, M::Error> {
        self.0.visit_map(map)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, _: S) -> Result<V::Value, S::Error> {
        Err(Error::custom("it has a list or a string where an object belongs, or the reverse"))
    }
}

/// Reads the value of a key that may be `null` but must be there. Unless a field names a function
/// such as this, serde takes a missing `Option` for `null`.
pub(super) fn required<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    Option::deserialize(input)
}

/// Reads the value of a key that may be left out, but may not be `null`.
pub(super) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

/// A JSON object with keys of its own choosing, none of them twice, in the file's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Entries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> Entries<K, V> {
    pub fn get<Key: ?Sized>(&self, key: &Key) -> Option<&V>
    where
        K: PartialEq<Key>,
    {
        self.0.iter().find(|(other, _)| other == key).map(|(_, value)| value)
    }
}

impl<K: Serialize, V: Serialize> Serialize for Entries<K, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K, V> Deserialize<'de> for Entries<K, V>
where
    K: Deserialize<'de> + Ord + Clone + Display,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K, V> Visitor<'de> for EntriesVisitor<K, V>
where
    K: Deserialize<'de> + Ord + Clone + Display,
    V: Deserialize<'de>,
{
    type Value = Entries<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut entries = Vec::new();
        // Keys are compared once they are parsed, so two spellings of a name are one key.
        let mut seen = BTreeSet::new();
        while let Some(key) = map.next_key::<K>()? {
            if !seen.insert(key.clone()) {
                return Err(Error::custom(format!("duplicate key `{key:.40}`")));
            }
            if seen.len() > limits::KEYS {
                let limit = limits::KEYS;
                return Err(Error::custom(format!("an object is past the limit of {limit} keys")));
            }
            entries.push((key, map.next_value()?));
        }
        Ok(Entries(entries))
    }
}

/// A value that is an object, a string or `null`. A type that is read through it says which strings
/// it knows, and whether it takes `null`. A missing key is an error, and is not taken for `null`.
pub(super) enum Choice<Object> {
    Object(Object),
    Word(String),
    Null,
}

impl<'de, Object: Deserialize<'de>> Deserialize<'de> for Choice<Object> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(ChoiceVisitor(PhantomData))
    }
}

struct ChoiceVisitor<Object>(PhantomData<Object>);

impl<'de, Object: Deserialize<'de>> Visitor<'de> for ChoiceVisitor<Object> {
    type Value = Choice<Object>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a word")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Choice::Null)
    }

    fn visit_str<E>(self, word: &str) -> Result<Self::Value, E> {
        Ok(Choice::Word(word.into()))
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error> {
        Object::deserialize(MapAccessDeserializer::new(map)).map(Choice::Object)
    }
}

/// Any value, whose objects are all read as [`Entries`]. By itself, a `serde_json::Value` would
/// keep the last value of a repeated key.
pub(super) struct AnyJson(pub serde_json::Value);

impl<'de> Deserialize<'de> for AnyJson {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(AnyJsonVisitor).map(Self)
    }
}

struct AnyJsonVisitor;

impl<'de> Visitor<'de> for AnyJsonVisitor {
    type Value = serde_json::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(serde_json::Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Self::Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(text.into())
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Self::Value, S::Error> {
        let mut values = Vec::new();
        while let Some(AnyJson(value)) = list.next_element()? {
            values.push(value);
        }
        Ok(values.into())
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error> {
        let Entries(entries) = EntriesVisitor::<String, AnyJson>(PhantomData).visit_map(map)?;
        Ok(entries.into_iter().map(|(key, AnyJson(value))| (key, value)).collect())
    }
}
