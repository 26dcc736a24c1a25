use aura::Status;
use aura::save::{Field, Kind, Schema, UnknownFields};

use crate::refused;

const PLAYER: &str = r#"{"name": "player", "version": 2, "fields": [
  {"name": "name", "kind": "string", "required": true},
  {"name": "pet", "kind": "string", "nullable": true},
  {"name": "grid", "kind": "array", "element": "boolean", "dimensions": 2},
  {"name": "options", "kind": "object", "default": {}, "schema": {"fields": [
    {"name": "volume", "kind": "float32", "default": 0.5}]}},
  {"name": "inventory", "kind": "array", "default": [], "schema": {"fields": [
    {"name": "count", "kind": "uint32", "default": 1}]}}]}"#;

fn with_field(field: Field) -> aura::Result<Schema> {
    let mut schema = Schema::new("one", 1)?;
    schema.add_field(field).map(|()| schema)
}

#[test]
fn every_problem_has_its_path() {
    let schema = Schema::from_json(PLAYER).unwrap();
    let data = r#"{"pet":null,"grid":[[true,0]],"options":null,"inventory":[{},[1],{},{"count":"x"}]}"#;
    let problems: Vec<_> = schema.problems(data).unwrap().iter().map(ToString::to_string).collect();
    let expected = [
        "grid[0][1]: expected boolean, found 0",
        "options: expected object, found null",
        "inventory[1]: expected object, found an array",
        "inventory[3].count: expected uint32, found \"x\"",
        "name: expected string, found nothing",
    ];
    assert_eq!(problems, expected);
    refused(schema.validate(data), Status::SCHEMA_MISMATCH, &expected.join("; "));
    refused(schema.validate("[]"), Status::SCHEMA_MISMATCH, "$: expected object");
    let many = format!(r#"{{"name":"","grid":[{}0]}}"#, "0,".repeat(99));
    assert_eq!(schema.problems(&many).unwrap().len(), 100);
    refused(schema.validate(&many), Status::SCHEMA_MISMATCH, "and 80 more");
}

#[test]
fn numbers_are_judged_by_their_exact_value() {
    for (kind, good, bad) in [
        (
            Kind::Int32,
            "3.0 -2147483648 2147483647 30e-1 0.03E+2 -0 0e999999999999999999999",
            "3.5 2147483648 1e-400 \"3\"",
        ),
        (Kind::Uint32, "4294967295 -0.0", "-1 4294967296 3.0000000000000000001 1e9223372036854775807"),
        (Kind::Int64, "-9223372036854775808 9223372036854775807.0", "9223372036854775808 -9223372036854775809"),
        (Kind::Uint64, "18446744073709551615 1.8446744073709551615e19", "18446744073709551616 1e40 true"),
        (Kind::Float32, "3.4028235e38 1 1e-60", "3.5e38 null"),
        (Kind::Float64, "1.7976931348623157e308", "1e309 \"1\""),
    ] {
        let schema = with_field(Field::new("n", kind)).unwrap();
        let fits = |number: &str| schema.problems(format!(r#"{{"n":{number}}}"#)).unwrap().is_empty();
        good.split(' ').for_each(|number| assert!(fits(number), "{number}"));
        bad.split(' ').for_each(|number| assert!(!fits(number), "{number}"));
    }
}

#[test]
fn normalizing_fills_every_depth_and_keeps_unknown_fields_unless_asked() {
    let schema = Schema::from_json(PLAYER).unwrap();
    let data = r#"{"mod": {"a": [1]}, "inventory": [{"x": 1.0}, {"count": 2.50e1}], "name": "A"}"#;
    let kept =
        r#"{"mod":{"a":[1]},"inventory":[{"x":1.0,"count":1},{"count":25}],"name":"A","options":{"volume":0.5}}"#;
    assert_eq!(schema.normalize(data, UnknownFields::Keep).unwrap(), kept);
    assert_eq!(schema.normalize(kept, UnknownFields::Keep).unwrap(), kept);
    let dropped = r#"{"inventory":[{"count":1},{"count":25}],"name":"A","options":{"volume":0.5}}"#;
    assert_eq!(schema.normalize(data, UnknownFields::Drop).unwrap(), dropped);
}

#[test]
fn bad_schemas_are_refused() {
    refused(Schema::new("", 1), Status::INVALID_ARGUMENT, "empty");
    let described = |fields: &str| Schema::from_json(format!(r#"{{"name":"s","version":1,"fields":[{fields}]}}"#));
    for (field, part) in [
        (r#"{"name":"","kind":"int32"}"#, "empty"),
        (r#"{"name":"a","kind":"array"}"#, "no element kind"),
        (r#"{"name":"a","kind":"int"}"#, "use one of boolean"),
        (r#"{"name":"a"}"#, "\"kind\" in fields[0] of the schema 's' is missing"),
        (r#"{"name":"a","kind":"int32","default":"3"}"#, "expected int32, found \"3\""),
        (r#"{"name":"a","kind":"array","element":"uint32","default":[-1]}"#, "a[0]"),
        (r#"{"name":"a","kind":"int32","requried":true}"#, "unknown key \"requried\""),
        (r#"{"name":"a","kind":"string","schema":{"fields":[]}}"#, "only an object"),
    ] {
        refused(described(field), Status::INVALID_ARGUMENT, part);
    }
    refused(described(r#"{"name":"a","kind":"int32"},{"name":"a","kind":"string"}"#), Status::DUPLICATE, "'a'");
}

#[test]
fn nesting_and_defaults_respect_the_depth_limit() {
    let wrap = |inner| with_field(Field::new("a", Kind::Object(Some(inner))).default_json("{}"));
    let deepest = (1..128).try_fold(Schema::new("leaf", 1).unwrap(), |inner, _| wrap(inner)).unwrap();
    assert_eq!(deepest.normalize("{}", UnknownFields::Keep).unwrap().matches('{').count(), 128);
    refused(wrap(deepest), Status::LIMIT, "129");
    let default = format!(r#"{{"a":{}{}}}"#, "[".repeat(127), "]".repeat(127));
    let schema = with_field(Field::new("a", Kind::Object(None)).default_json(&default)).unwrap();
    refused(schema.normalize("{}", UnknownFields::Keep), Status::LIMIT, "with its defaults");
}

/// Visiting every field of every element would take 400 million steps.
#[test]
fn many_fields_and_many_elements_are_counted_without_multiplying() {
    let mut item = Schema::new("item", 1).unwrap();
    (0..20_000).for_each(|n| item.add_field(Field::new(&format!("f{n}"), Kind::Int32).required()).unwrap());
    let schema = with_field(Field::new("a", Kind::array(Kind::Object(Some(item))))).unwrap();
    let data = format!(r#"{{"a":[{}{{}}]}}"#, r#"{"f1":1},"#.repeat(19_999));
    let counted = format!("a[0].f20: expected int32, found nothing; and {} more", 20_000 * 20_000 - 19_999 - 20);
    refused(schema.validate(&data), Status::SCHEMA_MISMATCH, &counted);
    assert_eq!(schema.normalize(&data, UnknownFields::Keep).unwrap(), data);
}
