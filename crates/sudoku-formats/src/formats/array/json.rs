//! JSON, as serde_json parses it.
//!
//! Values are taken raw, a level at a time. That keeps their lines, and the digits of a puzzle that
//! was written as one long number.

use std::borrow::Cow;
use std::fmt;

use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::node::{Document, Value};

pub fn parse<'a>(document: &Document<'a>) -> serde_json::Result<Value<'a>> {
    node(document.text, document)
}

fn node<'a>(text: &'a str, document: &Document<'a>) -> serde_json::Result<Value<'a>> {
    let line = document.line_of(text);
    let children: serde_json::Result<_> = match text.as_bytes().first() {
        Some(b'[' | b'(') => {
            let elements: Vec<&RawValue> = serde_json::from_str(text)?;
            elements.iter().map(|it| node(it.get(), document)).collect()
        }
        Some(b'{') => {
            let members = serde_json::Deserializer::from_str(text).deserialize_map(Members)?;
            let member = |(key, value): (&'a RawValue, &'a RawValue)| {
                let (key, value) = (string(key.get())?, node(value.get(), document)?);
                Ok(Value { key, ..value })
            };
            members.into_iter().map(member).collect()
        }
        Some(b'"') => return Ok(Value::scalar(string(text)?, line)),
        _ => {
            return Ok(Value {
                is_json: true,
                ..Value::scalar(text, line)
            });
        }
    };
    Ok(Value {
        is_json: true,
        ..Value::container(text, children?, text.starts_with('{'), line)
    })
}

fn string(quoted: &str) -> serde_json::Result<Cow<'_, str>> {
    if quoted.contains('\\') {
        serde_json::from_str(quoted).map(Cow::Owned)
    } else {
        // Even an empty string keeps its place in the line, which the fast path goes by.
        Ok(quoted[1..quoted.len() - 1].into())
    }
}

/// Collects the members of an object in their order, which a map would lose.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
