//! Writing JSON as text. `serde_json::Value` would add its maps to a page's download.

use serde::Serialize;

/// The JSON of an object with these keys and values.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {{
        let members = [$(concat!('"', $key, "\":").to_owned() + &$crate::json::json(&$value)),*];
        format!("{{{}}}", members.join(","))
    }};
}
pub(crate) use object;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys are strings")
}

/// The JSON of a list, from that of its items.
pub fn list(items: &[String]) -> String {
    format!("[{}]", items.join(","))
}
