//! Fields as a plain JSON object.

use std::fmt;
use std::sync::Arc;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Fields, Value};

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Pairs)
    }
}

struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Fields;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("named values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        let pairs = std::iter::from_fn(|| map.next_entry().transpose());
        let mut pairs: Vec<(String, Value)> = pairs.collect::<Result<_, _>>()?;
        pairs.sort_by(|(one, _), (other, _)| one.cmp(other));
        pairs.dedup_by(|(one, _), (other, _)| one == other);
        Ok(Fields(Arc::new(pairs)))
    }
}

/// Not derived: serde would try each variant in turn and word an error for each miss, and every
/// command reads hundreds of values.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ByShape)
    }
}

struct ByShape;

impl<'de> Visitor<'de> for ByShape {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a flag, a whole number, text or a list")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        i64::try_from(number).map(Value::Number).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Value, A::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum List {
            Names(Vec<String>),
            Amounts(Vec<(i64, String)>),
        }
        Ok(match List::deserialize(SeqAccessDeserializer::new(list))? {
            List::Names(names) => names.into(),
            List::Amounts(amounts) => amounts.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_keys_does_not_matter_and_each_is_kept_once() {
        let read: Fields = serde_json::from_str(r#"{"wood": 2, "metal": 1, "wood": 2}"#).unwrap();
        assert_eq!(read, Fields::default().with("wood", 0).with("metal", 1).with("wood", 2));
        assert_eq!(serde_json::to_string(&read).unwrap(), r#"{"metal":1,"wood":2}"#);
    }

    #[test]
    fn each_shape_of_json_is_one_kind_of_value() {
        let read = |json| serde_json::from_str::<Value>(json).ok();
        assert_eq!(read("true"), Some(Value::Flag(true)));
        assert_eq!([read("7"), read("-7")], [Some(Value::Number(7)), Some(Value::Number(-7))]);
        assert_eq!(read(r#""7""#), Some(Value::Text("7".into())));
        assert_eq!(read(r#"["Oak"]"#), Some(Value::List(vec!["Oak".into()])));
        assert_eq!(read(r#"[[2, "Oak"]]"#), Some(Value::Amounts(vec![(2, "Oak".into())])));
        for other in ["null", "1.5", "9223372036854775808", "{}", "[1]", r#"["Oak", [2, "Oak"]]"#] {
            assert_eq!(read(other), None, "{other}");
        }
    }
}
