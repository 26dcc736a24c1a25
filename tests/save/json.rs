use aura::Status;
use aura::save::{Schema, Slot, UnknownFields};
use proptest::prelude::*;
use serde_json::Value;

use crate::{refused, seeded, slot};

fn set(json: impl AsRef<[u8]>) -> aura::Result {
    Slot::new("slot")?.set_json(json)
}

fn normalized(json: &str) -> aura::Result<String> {
    Schema::new("any", 1)?.normalize(json, UnknownFields::Keep)
}

#[test]
fn key_order_and_every_digit_are_kept() {
    let text = r#"{"z":18446744073709551615,"a":[-9223372036854775808,123456789012345678901234567890,0.10,-0.0,5e-324,1E999],"m":"\ud83d \" ,"}"#;
    assert_eq!(normalized(text).unwrap(), text);
    assert_eq!(Slot::from_snapshot(slot(1, text).to_snapshot()).unwrap().json(), Some(text));
}

#[test]
fn a_byte_order_mark_and_crlf_read_as_clean_text() {
    let clean = "{\n  \"имя\": \"勇者 🗡\\r\\n\"\n}\n";
    assert_eq!(slot(1, &format!("\u{feff}{}", clean.replace('\n', "\r\n"))).json(), Some(clean));
}

#[test]
fn escaped_characters_normalize_as_plain_ones() {
    assert_eq!(normalized(r#"{"\u00e9":["\ud83d\udde1\u0000\/"]}"#).unwrap(), r#"{"é":["🗡\u0000/"]}"#);
}

#[test]
fn invalid_json_is_refused_with_its_place() {
    for (text, part) in [
        ("", "line 1, column 1; the text is empty"),
        ("{\r\n\"勇者\": x}", "line 2, column 7"),
        ("\u{feff}[1,]", "line 1, column 4; remove the comma"),
        ("[\"a\nb\"]", "line 1, column 4"),
        ("{\"a\":1", "line 1, column 7"),
        ("{} {}", "line 1, column 4"),
        ("[NaN]", "line 1, column 2; JSON has no NaN"),
        ("[-Infinity]", "JSON has no NaN or Infinity"),
        ("```json\n{}\n```", "Markdown"),
        ("{}\0", "NUL"),
        ("// hi\n{}", "no comments"),
        ("{\"a\":{\"a\":1},\n \"\\u0061\":2}", "repeats the key \"\\u0061\" at line 2, column 2"),
    ] {
        refused(set(text), Status::INVALID_ARGUMENT, part);
    }
    refused(set(b"[\n\"caf\xe9\"]"), Status::INVALID_ARGUMENT, "not UTF-8 at line 2, column 5");
}

#[test]
fn utf16_is_named() {
    for text in ["\u{feff}{}", "{}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            refused(set(text.encode_utf16().flat_map(order).collect::<Vec<_>>()), Status::INVALID_ARGUMENT, "UTF-16");
        }
    }
}

#[test]
fn the_depth_limit_is_exactly_128() {
    let nested = |depth| format!("{}1{}", r#"{"a":"#.repeat(depth), "}".repeat(depth));
    let mut deepest = slot(1, &nested(128));
    deepest.metadata_mut().merge(nested(128)).unwrap();
    assert_eq!(Slot::from_bytes(&deepest.to_bytes()).unwrap().header(), deepest.header());
    assert_eq!(Slot::from_snapshot(deepest.to_snapshot()).unwrap().header(), deepest.header());
    refused(set(nested(129)), Status::LIMIT, "128");
    refused(set("[".repeat(1_000_000)), Status::LIMIT, "column 129");
}

fn values() -> impl Strategy<Value = Value> {
    let text = r#"[a\\"\[\]{},: é\n]{0,5}"#;
    let leaf =
        prop_oneof![any::<i64>().prop_map(Value::from), any::<f64>().prop_map(Value::from), text.prop_map(Value::from)];
    leaf.prop_recursive(4, 32, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn walking_agrees_with_a_parser(value in values()) {
        let object = Value::from_iter([("v", value)]);
        prop_assert_eq!(normalized(&format!("{object:#}")).unwrap(), object.to_string());
    }

    #[test]
    fn any_spelling_of_a_string_reads_as_a_parser_reads_it(text in r#"[\x00-\x20"\\/a\x7fé勇🗡]{0,6}"#) {
        let escaped: String = text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect();
        let plain = Value::from(text.clone());
        let expected = format!("{{{plain}:{plain}}}");
        prop_assert_eq!(normalized(&format!(r#"{{"{escaped}":{plain}}}"#)).unwrap(), expected);
        refused(set(format!(r#"{{"{escaped}":1,{plain}:2}}"#)), Status::INVALID_ARGUMENT, "repeats");
    }

    #[test]
    fn noise_is_accepted_only_if_it_is_json(text in r#"[\\"\[\]{},:1é \n]{0,10}"#) {
        prop_assert_eq!(normalized(&text).is_ok(), serde_json::from_str::<Value>(&text).is_ok());
    }
}
