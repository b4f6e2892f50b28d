//! The oracles of `check` that compare two runs. Each finds a planted fault, and is silent on its mended twin.

use serde_json::Value;

use crate::support::{Folder, rows};

fn block(variables: &str, body: &str) -> String {
    format!("FUNCTION_BLOCK Main\n{variables}\n{body}\nEND_FUNCTION_BLOCK\n")
}

const FLAGS: &str = "--model m.toml --cycle 100ms";

/// Gives the one finding of `faulty`, whose witness must fail there. `mended` must have none, not even a note.
#[track_caller]
fn planted(kind: &str, model: &str, faulty: &str, mended: &str) -> (Value, Folder) {
    let extension = if faulty.starts_with('<') { "xml" } else { "st" };
    let [bad, good] = ["faulty", "mended"].map(|name| format!("{name}.{extension}"));
    let folder = Folder::new().with("m.toml", model).with(&bad, faulty).with(&good, mended);
    let silent = folder.json(&format!("check {good} {FLAGS}"), 0);
    assert_eq!(silent["findings"], serde_json::json!([]));
    let found = folder.json(&format!("check {bad} {FLAGS} -o witness.csv"), 1);
    let kinds =
        Vec::from_iter(found["findings"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()));
    assert_eq!(kinds, [kind], "{found:#}");
    folder.run(&format!("run {bad} witness.csv {FLAGS}"), 1);
    (found["findings"][0].clone(), folder)
}

#[track_caller]
fn says(finding: &Value, words: &str) {
    assert!(finding["message"].as_str().unwrap().contains(words), "{finding:#}");
}

/// Each of `copies` is `source`, `target`, how far down they are drawn, and further attributes of the target.
fn diagram(copies: &[(&str, &str, u32, &str)]) -> String {
    let variables = |section: &str, names: &[&str]| {
        let each =
            names.iter().map(|name| format!("<variable name='{name}'><type><BOOL/></type></variable>"));
        format!("<{section}>{}</{section}>", each.collect::<String>())
    };
    let elements = (1..).zip(copies).map(|(id, (source, target, y, attributes))| {
        format!(
            "<inVariable localId='{id}0'><position x='0' y='{y}'/><expression>{source}</expression></inVariable>
             <outVariable localId='{id}1' {attributes}><position x='90' y='{y}'/>
             <connectionPointIn><connection refLocalId='{id}0'/></connectionPointIn>
             <expression>{target}</expression></outVariable>"
        )
    });
    format!(
        "<project xmlns='http://www.plcopen.org/xml/tc6_0201'><types><pous><pou name='Main' pouType='functionBlock'>
         <interface>{}{}{}</interface><body><FBD>{}</FBD></body></pou></pous></types></project>",
        variables("inputVars", &["Locked", "Bypass"]),
        variables("outputVars", &["Traction"]),
        variables("localVars", &["Safe"]),
        elements.collect::<String>()
    )
}

#[test]
fn a_variable_that_is_read_above_its_writer_depends_on_the_order() {
    let mended = diagram(&[("Locked", "Safe", 0, ""), ("Safe", "Traction", 100, "")]);
    let faulty = diagram(&[("Safe", "Traction", 0, ""), ("Locked", "Safe", 100, "")]);
    let (finding, _) = planted("block-order", "", &faulty, &mended);
    says(&finding, "`Safe` is used");
    says(&finding, "`Traction` is TRUE instead of FALSE");
    assert_eq!((&finding["element"]["local_id"], &finding["witness"]["scans"]), (&11.into(), &1.into()));
}

#[test]
fn a_file_that_lists_its_boxes_in_another_order_than_it_draws_them_depends_on_it() {
    let with = |orders: [&str; 2]| {
        diagram(&[("Safe", "Traction", 100, orders[1]), ("Locked", "Safe", 0, orders[0])])
    };
    let (finding, folder) =
        planted("block-order", "", &with(["", ""]), &with(["executionOrderId='1'", "executionOrderId='2'"]));
    says(&finding, "in the order of the file");
    let folder = folder.with("m.toml", "[semantics]\nblock-order = \"position\"");
    folder.run(&format!("check faulty.xml {FLAGS}"), 0);
}

#[test]
fn two_writers_of_one_output_depend_on_the_order() {
    let faulty = diagram(&[("Locked", "Traction", 0, ""), ("Bypass", "Traction", 100, "")]);
    let (finding, _) =
        planted("block-order", "", &faulty, &diagram(&[("Locked OR Bypass", "Traction", 0, "")]));
    says(&finding, "if its other writer runs last");
}

#[test]
fn an_overflow_is_followed_to_an_output() {
    let with = |body| block("VAR_INPUT Load : INT; END_VAR VAR_OUTPUT Share : INT; END_VAR", body);
    let model = "[parameters.Load]\nvalues = [0, 400]";
    let faulty = with("Share := Load * 100 / 400;");
    let (finding, folder) =
        planted("overflow", model, &faulty, &with("Share := DINT_TO_INT(INT_TO_DINT(Load) * 100 / 400);"));
    // 40,000 wraps to -25,536.
    says(&finding, "with wider arithmetic, `Share` is 100 instead of -63");
    folder.run(&format!("run mended.st witness.csv {FLAGS}"), 0);
    let cancelled = folder.with("cancelled.st", with("Share := Load * 100 - Load * 99;"));
    let found = cancelled.json(&format!("check cancelled.st {FLAGS}"), 1);
    assert_eq!(
        [&found["oracles"][0]["name"], &found["oracles"][0]["verdict"]],
        ["wider-arithmetic", "proved"]
    );
}

#[test]
fn a_falling_edge_at_the_start_depends_on_the_runtime() {
    let with = |body| {
        block(
            "VAR_INPUT Pedal : BOOL; END_VAR VAR_OUTPUT Horn : BOOL; END_VAR VAR Up : F_TRIG; Seen : BOOL; END_VAR",
            body,
        )
    };
    let faulty = with("Up(CLK := Pedal);\nHorn := Up.Q;");
    let (finding, folder) = planted(
        "runtime-choice",
        "",
        &faulty,
        &with("Up(CLK := Pedal); Horn := Up.Q AND Seen; Seen := TRUE;"),
    );
    says(&finding, "`falling-edge = \"silent-at-start\"`), `Horn` is FALSE instead of TRUE");
    assert_eq!(finding["element"]["line"], 3);
    let folder = folder.with("m.toml", "[semantics]\nfalling-edge = \"fires-at-start\"");
    folder.run(&format!("check faulty.st {FLAGS}"), 0);
}

#[test]
fn a_delay_that_counts_scans_depends_on_the_cycle() {
    let with = |body| {
        block(
            "VAR_INPUT Hot : BOOL; END_VAR VAR_OUTPUT Trip : BOOL; END_VAR VAR Scans : INT; Wait : TON; END_VAR",
            body,
        )
    };
    let counted = with(
        "IF Hot THEN Scans := MIN(Scans, 29) + 1; ELSE Scans := 0; END_IF; Trip := Trip OR Scans >= 30;",
    );
    let (finding, _) =
        planted("cycle-time", "", &counted, &with("Wait(IN := Hot, PT := T#3s); Trip := Trip OR Wait.Q;"));
    says(&finding, "at 50ms in place of 100ms, `Trip` is TRUE instead of FALSE");
    assert_eq!(finding["element"]["line"], 3);
}

/// The severity and the remark of the finding about the cycle, and the line that it blames.
fn about_the_cycle(program: &str, status: i32) -> (String, Value) {
    let report = Folder::new().with("p.st", program).json("check p.st --cycle 100ms", status);
    let mut findings = report["findings"].as_array().unwrap().iter();
    let finding = findings.find(|it| it["kind"] == "cycle-time").unwrap_or_else(|| panic!("{report:#}"));
    let words = ["severity", "remark"].map(|key| finding[key].as_str().unwrap()).join(": ");
    (words, finding["element"]["line"].clone())
}

#[test]
fn a_block_that_measures_time_is_a_note_and_hides_no_count_of_scans() {
    let variables = "VAR_INPUT Hot : BOOL; END_VAR VAR_OUTPUT Period : TIME; Trip : BOOL; END_VAR \
        VAR last : TIME; Scans : INT; END_VAR";
    let with = |trip| block(variables, &format!("Period := TIME() - last; last := TIME();\n{trip}"));
    assert!(about_the_cycle(&with("Trip := Hot;"), 0).0.starts_with("note: it depends on the clock"));
    let counted = with("IF Hot THEN Scans := MIN(Scans, 29) + 1; END_IF;\nTrip := Scans >= 30;");
    let (words, line) = about_the_cycle(&counted, 1);
    assert!(words.starts_with("warning: this takes a step in each scan"), "{words}");
    assert_eq!(line, 4);
}

#[test]
fn a_range_of_times_can_lie_between_two_scans() {
    // Scans of 130 ms fall on 1,950 ms and 2,080 ms.
    for test in [
        "Go AND Wait.ET >= T#2s AND Wait.ET < T#2.05s",
        "TIME_TO_DINT(Wait.ET) >= 2000 AND TIME_TO_DINT(Wait.ET) < 2050",
        "Go AND TIME() = Start + T#2s",
    ] {
        let program = block(
            "VAR_INPUT Go : BOOL; END_VAR VAR_OUTPUT Half : BOOL; END_VAR VAR Wait : TON; Start : TIME; END_VAR",
            &format!(
                "Wait(IN := Go, PT := T#4s); IF NOT Go THEN Start := TIME(); END_IF;\nIF {test} THEN Half := TRUE; END_IF;"
            ),
        );
        assert_eq!(
            about_the_cycle(&program, 1),
            ("warning: this needs a time to fall on a scan".into(), 4.into())
        );
    }
}

#[test]
fn a_ramp_counts_scans_whatever_it_starts_from_and_whatever_else_moves_it() {
    let program = block(
        "VAR_INPUT Up, Down, ClockOk : BOOL; END_VAR VAR_OUTPUT Out : REAL := 1000.0; Lamp : BOOL; END_VAR VAR Wait : TON; END_VAR",
        "Wait(IN := Down, PT := T#1s); Lamp := ClockOk;
         IF Up THEN Out := MIN(Out + 0.5, 1030.0);
         ELSIF Down THEN Out := 1000.0 - TIME_TO_REAL(Wait.ET) / 1000.0; END_IF;",
    );
    assert_eq!(about_the_cycle(&program, 1).1, 4);
}

#[test]
fn neither_a_simulator_nor_a_justification_hides_another_count_of_scans() {
    let ramp = block(
        "VAR_INPUT Fill : BOOL; END_VAR VAR_OUTPUT Level : INT; END_VAR",
        "IF Fill THEN Level := MIN(Level, 99) + 1; END_IF;",
    );
    let program = ramp.replace("Main", "TankSim")
        + &block(
            "VAR_INPUT Fill, Hot : BOOL; END_VAR VAR_OUTPUT Level : INT; Trip : BOOL; END_VAR VAR Tank : TankSim; Scans : INT; END_VAR",
            "Tank(Fill := Fill, Level => Level);\nIF Hot THEN Scans := MIN(Scans, 29) + 1; END_IF; Trip := Scans >= 30;",
        );
    assert_eq!(about_the_cycle(&program, 1).1, 8);
    about_the_cycle(&program.replace("TankSim", "Ramp").replace("Main", "Simulator"), 0);

    let folder = Folder::new().with("p.st", program.replace("TankSim", "Ramp"));
    let first = folder.json("check p.st --cycle 100ms", 1)["findings"][0].clone();
    let folder = folder.with("m.toml", format!("[justifications]\n{} = 'Meant.'", first["id"]));
    let report = folder.json(&format!("check p.st {FLAGS}"), 1);
    assert_eq!([&report["totals"]["warnings"], &report["totals"]["justified"]], [1, 1]);
}

#[test]
fn a_model_of_the_plant_and_a_block_with_a_clock_input_may_go_by_scans() {
    let program = block(
        "VAR_INPUT Fill : BOOL; END_VAR VAR_OUTPUT Level : INT; END_VAR",
        "IF Fill THEN Level := MIN(Level, 99) + 1; END_IF;",
    );
    for (old, new, status) in
        [("Main", "TankSim", 0), ("Main", "Similar", 1), ("Fill", "xClk", 0), ("Fill", "Ticket", 1)]
    {
        let (words, _) = about_the_cycle(&program.replace(old, new), status);
        assert_eq!(words.starts_with("note"), status == 0, "{new}: {words}");
    }
}

#[test]
fn a_counter_that_passes_its_preset_counts_once_it_changes_a_decision() {
    let with = |alarm| {
        let variables =
            "VAR_INPUT Axle : BOOL; END_VAR VAR_OUTPUT Count, Speed : INT; END_VAR VAR Up : CTU; END_VAR";
        block(variables, &format!("Up(CU := Axle, PV := 2); Count := Up.CV; Speed := SEL({alarm}, 1500, 0);"))
    };
    for (alarm, severity) in [("Up.Q", "note"), ("Up.CV > 3", "warning")] {
        let report =
            Folder::new().with("p.st", with(alarm)).json("check p.st", i32::from(severity != "note"));
        assert_eq!(
            [&report["findings"][0]["kind"], &report["findings"][0]["severity"]],
            ["runtime-choice", severity]
        );
    }
}

#[test]
fn a_time_that_must_fall_on_a_scan_depends_on_the_cycle_and_a_blinker_does_not() {
    let with = |test: &str| {
        let variables = "VAR_INPUT Go : BOOL; END_VAR VAR_OUTPUT Half, Lamp : BOOL; END_VAR VAR Wait, Blink : TON; END_VAR";
        let blinker = "Blink(IN := Go AND NOT Blink.Q, PT := T#1s); Lamp := Go AND Blink.ET > T#500ms;";
        block(
            variables,
            &format!("{blinker} Wait(IN := Go, PT := T#4s); Half := Go AND (Half OR Wait.ET {test} T#2s);"),
        )
    };
    says(
        &planted("cycle-time", "", &with("="), &with(">=")).0,
        "at 130ms in place of 100ms, `Half` is FALSE instead of TRUE",
    );
}

fn doors(right: &str) -> String {
    let variables = "VAR_INPUT Left, Right, Still : BOOL; END_VAR VAR_OUTPUT OpenLeft, OpenRight : BOOL; END_VAR VAR L, R : TON; END_VAR";
    block(
        variables,
        &format!(
            "L(IN := Left AND Still, PT := T#2s); R(IN := {right}, PT := T#2s); OpenLeft := L.Q; OpenRight := R.Q;"
        ),
    )
}

#[test]
fn swapping_left_and_right_swaps_the_outputs() {
    let model = "[relations.mirror]\nswap = [['Left', 'Right'], ['OpenLeft', 'OpenRight']]";
    let (finding, folder) = planted("broken-relation", model, &doors("Right"), &doors("Still AND Right"));
    assert_eq!(finding["witness"]["scans"], 21);
    let suite = rows(&folder.read("witness.csv"));
    assert_eq!([&suite[0]["Left"], &suite[0]["Right"]], [&suite[1]["Right"], &suite[1]["Left"]]);
    assert_eq!(suite[1]["test-id"], format!("{}-other", suite[0]["test-id"]));
    assert_eq!(folder.json(&format!("check mended.st {FLAGS}"), 0)["properties"][0]["verdict"], "proved");
}

fn brake(body: &str) -> String {
    block(
        "VAR_INPUT Speed : INT; Test : BOOL; END_VAR VAR_OUTPUT Demand : INT; Lamp : BOOL; END_VAR",
        &format!("Lamp := Test; {body}"),
    )
}

const SPEED: &str = "[parameters.Speed]\nrange = [0, 160]\n";

#[test]
fn a_higher_speed_never_lowers_the_demand() {
    let model = format!("{SPEED}[relations.rises]\nraise = ['Speed']\nexpect = 'OTHER(Demand) >= Demand'");
    let with = |high: u32| {
        brake(&format!("IF Speed <= 100 THEN Demand := Speed / 2; ELSE Demand := Speed - {high}; END_IF;"))
    };
    let (finding, folder) = planted("broken-relation", &model, &with(52), &with(51));
    says(&finding, "`Demand` is 50 in the first run, and 49 in the second, which ends with Speed = 101");
    assert_eq!(folder.json(&format!("check mended.st {FLAGS}"), 0)["properties"][0]["verdict"], "proved");
}

#[test]
fn a_varied_input_keeps_to_the_constraints_in_both_runs() {
    let model = format!(
        "constraints = ['Test => Speed = 0']\n{SPEED}[relations.apart]\nvary = ['Test']\nexpect = 'OTHER(Demand) = Demand'"
    );
    let (_, folder) = planted(
        "broken-relation",
        &model,
        &brake("Demand := SEL(Test, Speed, 1);"),
        &brake("Demand := SEL(Test, Speed, 0);"),
    );
    assert_eq!(folder.json(&format!("check mended.st {FLAGS}"), 0)["properties"][0]["verdict"], "proved");
}

#[test]
fn with_a_longer_delay_the_door_never_opens_earlier() {
    let with = |open: &str| {
        let variables = "VAR_INPUT Go : BOOL; END_VAR VAR_OUTPUT Open : BOOL; END_VAR VAR Wait : TON; END_VAR VAR CONSTANT Delay : TIME := T#2s; END_VAR";
        block(variables, &format!("Wait(IN := Go, PT := Delay); Open := {open};"))
    };
    for replacement in ["Delay = 'T#3s'", "'Wait.PT' = 'Delay * 2'"] {
        let model =
            format!("[relations.later]\nreplace = {{ {replacement} }}\nexpect = 'OTHER(Open) => Open'");
        let (finding, _) = planted("broken-relation", &model, &with("Go AND NOT Wait.Q"), &with("Wait.Q"));
        says(&finding, "`Open` is FALSE in the first run, and TRUE in the second");
    }
}

#[test]
fn blocks_and_literals_of_a_diagram_can_be_replaced() {
    let model = "[relations.pulse]\nreplace = { Settle = 'TOF' }\nexpect = 'AtRest => OTHER(AtRest)'\n\
        [relations.strict]\nreplace = { LE = 'LT' }\nexpect = 'OTHER(AtRest) => AtRest'\n\
        [relations.same]\nreplace = { '3' = 4 }\nin = 'StandstillDetector'\n";
    let folder =
        Folder::new().with("m.toml", model).with("door.xml", include_str!("../../plc-samples/door.xml"));
    let found = folder.json("check door.xml --pou StandstillDetector --model m.toml", 1);
    let broken = [0, 1, 2].map(|at| found["properties"][at]["verdict"] == "broken");
    assert_eq!(broken, [false, false, true], "{found:#}");
    assert_eq!(found["findings"][0]["witness"]["steps"][0]["inputs"][0]["value"], "4");
}

#[test]
fn a_relation_that_nothing_puts_to_the_test_is_empty() {
    let cases = [
        (
            "relations.r = { vary = ['Right'], expect = 'OTHER(OpenLeft) AND NOT Left => OpenLeft' }",
            "`OTHER(OpenLeft) AND NOT Left`",
        ),
        ("assumptions.one = 'Left AND NOT Right'\nrelations.r.swap = [['Left', 'Right']]", "second run"),
    ];
    for (model, words) in cases {
        let folder = Folder::new().with("m.toml", model).with("p.st", doors("Right"));
        let relation = &folder.json(&format!("check p.st {FLAGS}"), 1)["properties"][0];
        assert_eq!(relation["verdict"], "empty");
        assert!(relation["detail"].as_str().unwrap().contains(words), "{relation:#}");
    }
}

#[test]
fn a_relation_that_does_not_fit_is_shown_at_its_place() {
    let cases = [
        ("expect = 'OTHER(Demand) >= Demand'", "1:12", "changes nothing"),
        ("raise = ['Sped']", "2:11", "did you mean `Speed`?"),
        ("swap = [['Speed', 'Test']]", "2:20", "cannot change places"),
        ("swap = [['Speed']]", "2:9", "two names"),
        ("replace = { Limit = 5 }", "2:13", "no `Limit` to replace"),
        ("replace = { Speed = 5 }", "2:13", "is an input"),
        ("replace = { '7' = 'TRUE +' }", "2:26", "expected"),
        ("vary = ['Test']\nexpect = 'OTHER(Demand) >='", "3:27", "expected"),
        ("vary = ['Test']\nexpect = 'OTHER(Demnd) = 1'", "3:17", "`Demnd`"),
        ("vary = ['Test']\nexpect = 'OTHER(Demand) + 1'", "3:11", "BOOL"),
        ("vary = ['Test']\nexpect = 'Demand > 0'", "3:11", "nothing of the second run"),
    ];
    for (keys, place, words) in cases {
        let folder = Folder::new()
            .with("m.toml", format!("[relations.r]\n{keys}"))
            .with("p.st", brake("Demand := Speed / 7;"));
        let shown = folder.run(&format!("check p.st {FLAGS}"), 2).stderr;
        assert!(shown.contains(&format!("m.toml:{place}")) && shown.contains(words), "{keys}\n{shown}");
    }
}

#[test]
fn a_written_model_keeps_its_relations() {
    let relation = "[semantics]\nrounding = \"ties-to-even\"\n\n[relations.\"no test\"]\nswap = [[\"A\", \"B\"]]\nvary = [\"Test\"]\n\
        replace = { \"T.PT\" = \"T#5s\" }\nin = \"Main\"\nexpect = \"OTHER(Lamp) => Lamp\"\n";
    let written = Folder::new()
        .with("m.toml", relation)
        .with("p.st", brake(""))
        .run("model p.st --model m.toml", 0)
        .stdout;
    assert!(written.contains(relation), "{written}");
}

#[test]
fn a_count_of_timer_pulses_drifts_with_the_cycle_and_is_a_note() {
    let program = block(
        "VAR_INPUT Jog : BOOL; END_VAR VAR_OUTPUT Steps : INT; END_VAR VAR last : TIME; END_VAR",
        "IF NOT Jog THEN last := TIME();
         ELSIF TIME() - last >= T#400ms THEN last := TIME(); Steps := MIN(Steps, 99) + 1; END_IF;",
    );
    // At a cycle of 130 ms, both 400 ms and 500 ms become 520 ms.
    let folder = Folder::new().with("far.st", &program).with("near.st", program.replace("400ms", "500ms"));
    assert_eq!(folder.json("check far.st --cycle 100ms", 1)["findings"][0]["kind"], "cycle-time");
    let near = folder.json("check near.st --cycle 100ms", 0);
    assert_eq!([&near["findings"][0]["kind"], &near["findings"][0]["severity"]], ["cycle-time", "note"]);
}
