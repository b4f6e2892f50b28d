//! `export`: each layout as its maker documents it, with values worked out from `gate.st` and `gate.csv`.

use itertools::Itertools;

use crate::support::Folder;

pub const GATE: &str = include_str!("../readback/gate.st");
const SUITE: &str = include_str!("../readback/gate.csv");
const EXPORT: &str = "export gate.st gate.csv --cycle 100ms --no-score";

pub fn folder() -> Folder {
    Folder::new().with("gate.st", GATE).with("gate.csv", SUITE)
}

#[track_caller]
fn check_file(folder: &Folder, flags: &str, name: &str, lines: &[&str]) {
    folder.json(&format!("{EXPORT} -o out {flags}"), 0);
    assert_eq!(folder.read(&format!("out/{name}")), lines.join("\n") + "\n");
}

#[track_caller]
fn check_refusal(folder: &Folder, flags: &str, words: &str) {
    let shown = folder.run(&format!("{EXPORT} -o out {flags}"), 2).stderr;
    assert!(shown.contains(words), "{shown}");
    assert!(!folder.path().join("out").exists());
}

/// A block that copies an input of one type to its output.
fn copy(ty: &str, value: &str) -> Folder {
    let program = format!(
        "FUNCTION_BLOCK Gate VAR_INPUT A : {ty}; END_VAR VAR_OUTPUT B : {ty}; END_VAR B := A; END_FUNCTION_BLOCK"
    );
    Folder::new().with("gate.st", program).with("gate.csv", format!("A,expect:B\n{value},{value}\n"))
}

#[test]
fn veristand_counts_milliseconds_fills_every_cell_and_closes() {
    let lines = [
        "timestamp,Req,Speed,#EXP(0;0;50)#Open,#EXP(0.000015;0.000015;50)#Level,#EXP(0;0;50)#Status",
        "0,1,3,0,1.5,1",
        "300,1,3,0,1.5,1",
        "500,1,3,1,1.5,3",
        "800,0,-4,0,-2,0",
        "1000,0,-4,0,-2,0",
    ];
    check_file(&folder(), "--format veristand", "Gate_opens.csv", &lines);
    let summary = folder().run(&format!("{EXPORT} --format veristand"), 0).stderr;
    assert!(summary.contains("AlwaysPass") && summary.contains("the simulator's values are expected"));
}

#[test]
fn canoe_has_stimuli_only_and_a_point_in_each_time() {
    let lines = ["Time,Req,Speed", "0.000000,1.000000,5.000000", "0.800000,1.000000,5.000000"];
    check_file(&folder(), "--format canoe", "Gate_moving.csv", &lines);
}

#[test]
fn simulink_has_types_and_holds_each_value() {
    let zoh = ",Interp: zoh,Interp: zoh";
    let inputs = ["time,Req,Speed", ",Type: boolean,Type: int16", zoh, "0.0,1,5", "0.8,1,5"];
    check_file(&folder(), "--format simulink", "Gate_moving.csv", &inputs);
    let outputs = ["time,Open,Level", ",Type: boolean,Type: single", zoh, "0.0,0,2.5", "0.8,0,2.5"];
    check_file(&folder(), "--format simulink", "Gate_moving.expected.csv", &outputs);
}

#[test]
fn a_workbook_has_the_same_bytes_each_time() {
    let folder = folder();
    let bytes = |name: &str| {
        folder.run(&format!("{EXPORT} --format simulink-xlsx -o {name}"), 0);
        std::fs::read(folder.path().join(name)).unwrap()
    };
    assert_eq!(bytes("one.xlsx"), bytes("other.xlsx"));
}

#[test]
fn fmi_has_quoted_names_and_two_rows_for_a_step() {
    let inputs = [r#""time","Req","Speed""#, "0.0,1,3", "0.3,1,3", "0.8,1,3", "0.8,0,-4", "1.0,0,-4"];
    check_file(&folder(), "--format fmi", "Gate_opens/Gate_in.csv", &inputs);
    let outputs = [r#""time","Open","Level""#, "0.0,0,2.5", "0.8,0,2.5"];
    check_file(&folder(), "--format fmi", "Gate_moving/Gate_ref.csv", &outputs);
    let options = ["StartTime, 0.0", "StopTime, 1.0", "StepSize, 0.1", "RelTol, 0.00001"];
    check_file(&folder(), "--format fmi", "Gate_opens/Gate_ref.opt", &options);
}

#[test]
fn vcd_declares_its_variables_and_then_has_only_changes() {
    let folder = folder();
    folder.run(&format!("{EXPORT} --format vcd -o out"), 0);
    let tokens = r#"$timescale 1 ms $end $scope module Gate $end $var wire 1 ! Req $end
        $var integer 16 " Speed $end $scope module expected $end $var wire 1 # Open $end $var real 64 $ Level $end
        $upscope $end $upscope $end $scope module suite $end $var string 1 % test $end $var wire 1 & check $end
        $upscope $end $enddefinitions $end
        #0 $dumpvars smoving % 0& 1! b0000000000000101 " 0# r2.5 $ $end #700 1& #800"#;
    itertools::assert_equal(folder.read("out/Gate_moving.vcd").split_whitespace(), tokens.split_whitespace());
}

#[test]
fn plain_csv_has_the_chosen_marks_and_only_the_checks_of_the_suite() {
    let lines = [
        "time_ms;Req;Speed;expect:Open;expect:Level;expect:Status;test-id",
        "0;1;3;0;1,5;1;opens",
        "300;1;3;1;;3;opens",
        "800;0;-4;0;-2;0;opens",
        "1000;0;-4;;;;opens",
    ];
    check_file(&folder(), "--format csv --decimal-mark comma --time-unit ms", "Gate_opens.csv", &lines);
    check_refusal(&folder(), "--format csv --decimal-mark comma --delimiter ,", "both cells and decimals");
    check_refusal(&folder(), "--format canoe --time-unit ms", "no use for `--time-unit`");
}

#[test]
fn the_st_harness_passes_the_program_and_fails_a_faulty_one() {
    let header = "hold-scans,expect:done,expect:passed,expect:failures,expect:first_failure";
    let folder = folder()
        .with("slow.st", GATE.replace("500ms", "900ms"))
        .with("good.csv", format!("{header}\n17,FALSE,FALSE,0,\n18,TRUE,TRUE,0,\n"))
        .with("bad.csv", format!("{header}\n18,TRUE,FALSE,2,\"'Gate_opens, step 2: Open'\"\n"));
    folder.run(&format!("{EXPORT} --format st -o harness.st"), 0);
    insta::assert_snapshot!(folder.read("harness.st"));
    folder.run("run harness.st good.csv --lib gate.st --pou Run_Gate --cycle 100ms", 0);
    folder.run("run harness.st bad.csv --lib slow.st --pou Run_Gate --cycle 100ms", 0);
}

/// The simulator has no inheritance and no VAR_INST, so the base block is pasted in, and the variables move out.
#[test]
fn a_tcunit_suite_passes_the_program_and_fails_a_faulty_one() {
    let folder = folder().with("slow.st", GATE.replace("500ms", "900ms"));
    let text = folder.run(&format!("{EXPORT} --format tcunit"), 0).stdout;
    insta::assert_snapshot!(text);
    let assertion = |ty: &str, delta: &str| {
        format!(
            "METHOD AssertEquals_{ty} VAR_INPUT Expected, Actual{delta} : {ty}; Message : STRING; END_VAR
             IF Expected = Actual THEN Met := Met + 1; ELSE Missed := Missed + 1; END_IF; END_METHOD"
        )
    };
    let base = format!(
        "\nVAR_OUTPUT Met, Missed, Finished : INT; END_VAR
         VAR dut, dut2 : Gate; scan, scan2 : UDINT; END_VAR {} {} {}
         METHOD TEST VAR_INPUT Name : STRING; END_VAR END_METHOD
         METHOD TEST_FINISHED Finished := Finished + 1; END_METHOD",
        assertion("BOOL", ""),
        assertion("WORD", ""),
        assertion("REAL", ", Delta"),
    );
    let parts = text.split("VAR_INST\n    dut : Gate;\n    scan : UDINT;\nEND_VAR").collect_vec();
    let text = [parts[0], parts[1], &parts[2].replace("dut", "dut2").replace("scan", "scan2")].concat();
    let header = "hold-scans,expect:Met,expect:Missed,expect:Finished";
    let folder = folder
        .with("suite.st", text.replace(" EXTENDS TcUnit.FB_TestSuite", &base))
        .with("good.csv", format!("{header}\n20,10,0,2\n"))
        .with("bad.csv", format!("{header}\n20,8,2,2\n"));
    folder.run("run suite.st good.csv --lib gate.st --pou Suite1_Gate --cycle 100ms", 0);
    folder.run("run suite.st bad.csv --lib slow.st --pou Suite1_Gate --cycle 100ms", 0);
}

#[test]
fn tcunit_suites_keep_within_100_tests_and_1000_asserts() {
    let suites = |rows: String| {
        let folder = folder().with("gate.csv", format!("test-id,Req,Speed,expect:Open\n{rows}"));
        let text = folder.run(&format!("{EXPORT} --format tcunit"), 0).stdout;
        text.split("EXTENDS").skip(1).map(|suite| suite.matches("AssertEquals").count()).collect_vec()
    };
    assert_eq!(suites((0..101).map(|test| format!("t{test},0,0,0\n")).collect()), [100, 1]);
    assert_eq!(suites("a,0,0,0\n".repeat(600) + &"b,0,0,0\n".repeat(401)), [600, 401]);
    let long = folder().with("gate.csv", "test-id,Req,expect:Open\n".to_owned() + &"a,0,0\n".repeat(1001));
    check_refusal(&long, "--format tcunit", "a suite has 1000");
}

#[test]
fn a_map_renames_scales_inverts_and_splits_words() {
    let map =
        "variable,signal,scale,offset\nReq,nReq,-1,1\nSpeed,Can::V,0.1,\nStatus.0,S0,,\nStatus.1,S1,,\n";
    let lines = [
        "time_s,nReq,Can::V,expect:Open,expect:Level,expect:S0,expect:S1,test-id",
        "0,0,0.3,0,1.5,1,0,opens",
        "0.3,0,0.3,1,,1,1,opens",
        "0.8,1,-0.4,0,-2,0,0,opens",
        "1,1,-0.4,,,,,opens",
    ];
    let saved = "\u{feff}Signals\r\n\r\n Variable ;SIGNAL;Scale;Offset\r\nreq; nReq ;-1;1\r\n;;;\r\n\
                 SPEED;Can::V;0,1;\r\nStatus.0;S0\r\nStatus.1;S1";
    for map in [map, saved] {
        let folder = folder().with("map.csv", map);
        check_file(&folder, "--format csv --map map.csv", "Gate_opens.csv", &lines);
        let shown = folder.run(&format!("{EXPORT} --format csv --map map.csv"), 0).stderr;
        assert!(shown.contains("leaves these bits of `Status` unchecked: 2, 3,"), "{shown}");
    }
}

#[test]
fn a_map_that_would_lose_or_confuse_a_signal_is_refused() {
    for (rows, words) in [
        ("", "has no rows"),
        ("Sped,V,", "Speed"),
        ("Req,X,\nOpen,x,", "is the signal of both"),
        ("Req,Speed,", "is the signal of both"),
        ("Req,A,\nreq,B,", "twice"),
        ("Speed,V,0", "a scale cannot be 0"),
        ("Status.0,S0,", "needs `Status.1`"),
        ("Req,=1+1,", "formula"),
        ("Req,timestamp,", "cannot hold the name"),
    ] {
        let folder = folder().with("map.csv", format!("variable,signal,scale\n{rows}\n"));
        check_refusal(&folder, "--format veristand --map map.csv", words);
    }
    let folder = folder().with("map.csv", "variable,signal,scael\nSpeed,V,2\n");
    check_refusal(&folder, "--format csv --map map.csv", "no column `scael`");
}

#[test]
fn a_value_that_the_format_cannot_hold_is_refused() {
    check_refusal(&copy("LINT", "9007199254740993"), "--format veristand", "beyond 2^53");
    check_refusal(&copy("STRING", "'x'"), "--format fmi", "it is text");
    check_refusal(&copy("REAL", "inf"), "--format simulink", "not a finite number");
    let scaled = copy("LINT", "9007199254740993").with("map.csv", "variable,signal,scale\nA,A,0.5\n");
    check_refusal(&scaled, "--format csv --map map.csv", "would round it");
    let text = copy("LINT", "9007199254740993").run(&format!("{EXPORT} --format csv"), 0).stdout;
    assert!(text.contains("\n0,9007199254740993,9007199254740993,"), "{text}");
}

#[test]
fn a_harness_is_refused_if_it_cannot_declare_an_argument() {
    let program = GATE.replace("VAR Delay", "VAR_IN_OUT Bus : Vendor; END_VAR VAR Delay");
    check_refusal(&folder().with("gate.st", program), "--format st", "`Bus`, whose type is not known");
}

#[test]
fn a_tiny_real_has_an_exponent_in_a_dump_so_that_it_reads_back() {
    let folder = copy("LREAL", "1.5E-300");
    assert!(folder.run(&format!("{EXPORT} --format vcd"), 0).stdout.contains("\nr1.5e-300 !\n"));
    folder.run("run gate.st gate.csv --vcd waves.vcd", 0);
    folder.run("run gate.st gate.csv --log waves.vcd", 0);
}

#[test]
fn ids_become_safe_distinct_names_and_never_formulas() {
    let folder = folder().with("gate.csv", "test-id,Req,expect:Open\n../a,0,0\nA,0,0\n=B1,0,0\n");
    let document = folder.json(&format!("{EXPORT} --format csv -o out"), 0);
    let paths = document["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap());
    itertools::assert_equal(paths, ["out/Gate_a.csv", "out/Gate_A_2.csv", "out/Gate_B1.csv"]);
    assert!(folder.read("out/Gate_B1.csv").ends_with(",'=B1\n"));
}

#[test]
fn the_cycle_is_never_guessed_and_no_input_is_overwritten() {
    let folder = folder().with("gate.csv", "Req,expect:Open\n0,0\n");
    assert!(folder.run("export gate.st gate.csv --format csv", 2).stderr.contains("--cycle"));
    folder.run(&format!("{EXPORT} --format csv -o gate.csv"), 2);
    assert_eq!(folder.read("gate.csv"), "Req,expect:Open\n0,0\n");
}

#[test]
fn stimuli_alone_go_only_to_a_target_that_gives_no_verdict() {
    let folder = folder().with("gate.csv", "Req,Speed\n1,2\n");
    assert!(folder.run(&format!("{EXPORT} --format canoe"), 0).stderr.contains("only stimuli are written"));
    for format in ["veristand", "st", "tcunit"] {
        check_refusal(&folder, &format!("--format {format}"), "nothing-checked");
    }
}

#[test]
fn files_of_an_earlier_export_are_named() {
    let (folder, line) = (folder(), format!("{EXPORT} --format canoe -o out"));
    assert!(!folder.run(&line, 0).stderr.contains("also holds"));
    let folder = folder.with("gate.csv", SUITE.replace("moving", "rolling"));
    assert!(folder.run(&line, 0).stderr.contains("also holds Gate_moving.csv,"));
}
