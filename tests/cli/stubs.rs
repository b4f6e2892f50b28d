use crate::support::Folder;

const GATE: &str = "
FUNCTION_BLOCK Gate
  VAR_INPUT request : BOOL; END_VAR
  VAR_OUTPUT open : BOOL; END_VAR
  VAR link : Radio; END_VAR
  link(Send := request);
  open := request AND link.Granted AND NOT Blocked;
END_FUNCTION_BLOCK";

const SUITE: &str = "\
request,link.Granted,Blocked,expect:open
TRUE,TRUE,FALSE,TRUE
TRUE,FALSE,FALSE,FALSE
TRUE,TRUE,TRUE,FALSE
";

#[test]
fn a_model_with_a_stub_and_a_proposed_declaration_lets_a_program_run() {
    let folder = Folder::new().with("gate.st", GATE).with("gate.csv", SUITE);
    folder.run("run gate.st gate.csv", 2);
    folder.run("run gate.st gate.csv --stub Radio", 2);
    folder.run("model gate.st --stub Radio -o gate.toml", 0);
    assert!(folder.read("gate.toml").contains("[declare]\nBlocked = \"BOOL\"\n"));
    for line in ["run gate.st gate.csv", "generate gate.st -o all.csv", "run gate.st all.csv"] {
        let overrides = &folder.json(&format!("{line} --model gate.toml --stub radio"), 0)["overrides"];
        assert_eq!(overrides["stubs"], serde_json::json!(["Radio"]), "{line}");
    }
}
