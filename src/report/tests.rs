use super::*;

#[track_caller]
fn check<T: JsonSchema>(command: &str) {
    let title = format!("plctest {command} --json");
    crate::schema_tests::check_written::<Document<T>>(&format!("{command}-result"), &title);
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
