//! Holds the files in `schemas/` to the types that they are made from.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};

#[track_caller]
pub fn check_stored(name: &str, schema: &Schema) {
    let text = serde_json::to_string_pretty(schema).unwrap() + "\n";
    let path = format!("{}/schemas/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(&path, &text).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(stored.lines().eq(text.lines()), "{path} is out of date; INSTA_UPDATE=always rewrites it");
}

/// Of a JSON document that plctest writes.
#[track_caller]
pub fn check_written<T: JsonSchema>(name: &str, title: &str) {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let mut schema = generator.into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    check_stored(name, &schema);
}

#[test]
fn the_stored_schemas_describe_a_batch_folder() {
    check_written::<crate::batch::list::WorkList>("work-list", "work-list.json of a plctest batch");
    check_written::<crate::batch::folder::Record>("job-record", "NAME.result.json of a plctest batch");
}
