use schemars::generate::SchemaSettings;

use super::*;

#[track_caller]
fn check<T: JsonSchema>(command: &str) {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let mut schema = generator.into_root_schema_for::<Document<T>>();
    schema.insert("title".into(), format!("plctest {command} --json").into());
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = format!("{}/schemas/{command}-result.schema.json", env!("CARGO_MANIFEST_DIR"));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(&path, &text).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(stored.lines().eq(text.lines()), "{path} is out of date; INSTA_UPDATE=always rewrites it");
}

#[test]
fn the_stored_schemas_describe_the_documents() {
    check::<inspect::Inspection>("inspect");
    check::<model::Modelling>("model");
    check::<generate::Generation>("generate");
    check::<coverage::Coverage>("coverage");
    check::<run::Run>("run");
    check::<localize::Localization>("localize");
    check::<evolve::Evolution>("evolve");
    check::<mutate::Mutation>("mutate");
    check::<explain::Explanations>("explain");
    check::<check::Check>("check");
    check::<diff::Comparison>("diff");
    check::<export::Export>("export");
    check::<generate::ActsRun>("acts");
    check::<batch::Batch>("batch");
    check::<batch::Batch>("merge");
    check::<Written>("completions");
    check::<Written>("man");
}
