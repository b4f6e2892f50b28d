use itertools::Itertools;

use super::*;
use crate::diagnostic::Sources;

fn interface_of(file_name: &str, source: &str) -> Interface {
    let mut sources = Sources::default();
    let file = sources.add(file_name, source);
    let project = Project::from_file(&file, &[], &mut sources).unwrap();
    assert_eq!(project.problems(), []);
    of(&project, project.select(Some("Top")).unwrap())
}

/// `expected` is `inputs -> outputs`, then `! undriven` if there are any. The source is the file `GVL.st`.
#[track_caller]
fn check(source: &str, expected: &str) {
    let interface = interface_of("GVL.st", source);
    let paths = |signals: &[Signal]| signals.iter().map(|signal| &signal.path).join(" ");
    let undriven = interface.undriven.iter().map(|one| &one.path).join(" ");
    let found = format!("{} -> {} ! {undriven}", paths(&interface.inputs), paths(&interface.outputs));
    assert_eq!(found.trim_end_matches([' ', '!']).trim(), expected);
}

#[test]
fn declarations_give_inputs_and_outputs_whether_used_or_not() {
    check(
        "FUNCTION Top : INT VAR_INPUT a : INT; END_VAR VAR_IN_OUT b : INT; END_VAR VAR_OUTPUT c : INT; END_VAR
         Top := 1; END_FUNCTION",
        "a b -> b c Top",
    );
    check(
        "PROGRAM Top VAR i AT %IX0.0 : BOOL; q AT %QX0.0 : BOOL; m AT %MW0 : INT; END_VAR m := 1; END_PROGRAM",
        "i -> q",
    );
}

#[test]
fn a_global_is_an_input_only_if_nothing_writes_it() {
    check(
        "VAR_GLOBAL speed, count, unused, deep, result : INT; END_VAR VAR_GLOBAL CONSTANT top_speed : INT := 9; END_VAR
         FUNCTION F : INT result := deep; END_FUNCTION
         FUNCTION_BLOCK B VAR_EXTERNAL count : INT; END_VAR count := F(); END_FUNCTION_BLOCK
         PROGRAM Top VAR b : B; END_VAR IF GVL.speed > top_speed + count THEN b(); END_IF; END_PROGRAM",
        "GVL.speed deep -> count result",
    );
}

#[test]
fn externals_of_one_name_are_one_variable_even_with_no_global() {
    check(
        "FUNCTION_BLOCK B VAR_EXTERNAL x, z : INT; END_VAR x := z; END_FUNCTION_BLOCK
         PROGRAM Top VAR_EXTERNAL y, x : INT; END_VAR VAR b : B; END_VAR b(); y := x; END_PROGRAM",
        "z -> y x",
    );
}

#[test]
fn a_shadowed_global_is_named_through_its_list() {
    check(
        "VAR_GLOBAL x : INT; END_VAR FUNCTION F : INT F := x; END_FUNCTION
         PROGRAM Top VAR_OUTPUT x : INT; END_VAR x := F(); END_PROGRAM",
        "GVL.x -> x",
    );
}

#[test]
fn the_parts_of_a_global_that_are_only_read_are_inputs() {
    check(
        "TYPE Door : STRUCT open, opened : BOOL; END_STRUCT; END_TYPE
         VAR_GLOBAL door : Door; io, row : ARRAY[0..3] OF INT; i : INT; END_VAR
         PROGRAM Top door.open := NOT DOOR.OPENED; io[0] := io[1]; row[i] := row[2]; END_PROGRAM",
        "door.opened io[1] i -> door io row",
    );
}

#[test]
fn a_reference_is_written_only_if_the_callee_writes_it() {
    check(
        "VAR_GLOBAL a, b, c : INT; END_VAR
         FUNCTION Copy : BOOL VAR_IN_OUT source, target : INT; END_VAR target := source; END_FUNCTION
         FUNCTION_BLOCK B VAR_IN_OUT p, q : INT; END_VAR VAR_OUTPUT o : INT; END_VAR Copy(p, q); END_FUNCTION_BLOCK
         PROGRAM Top VAR fb : B; END_VAR fb(q := b, p := a, o => c); END_PROGRAM",
        "a -> b c",
    );
}

#[test]
fn located_variables_are_found_in_all_instances() {
    check(
        "FUNCTION_BLOCK Io VAR lamp AT %Q* : BOOL; END_VAR END_FUNCTION_BLOCK
         FUNCTION_BLOCK Door VAR shut AT %I* : BOOL; io : Io; END_VAR END_FUNCTION_BLOCK
         FUNCTION_BLOCK Car VAR doors : ARRAY[1..2] OF Door; END_VAR END_FUNCTION_BLOCK
         PROGRAM Top VAR car : Car; END_VAR car(); END_PROGRAM",
        "car.doors[1].shut car.doors[2].shut -> car.doors[1].io.lamp car.doors[2].io.lamp",
    );
}

#[test]
fn a_bare_address_stands_for_itself_or_for_the_variable_at_it() {
    let source =
        "PROGRAM Top VAR key AT %IX0.1 : BOOL; END_VAR %QX1.0 := %IX0.1 AND %IW2 > %MW4; END_PROGRAM";
    check(source, "key %IW2 %MW4 -> %QX1.0");
    let word = &interface_of("a.st", source).inputs[1];
    assert_eq!(word.declared.ty, crate::project::Type::Scalar(crate::iec::Elementary::Word.into()));
}

#[test]
fn another_program_is_shared_unless_it_is_called() {
    let other = "PROGRAM Other VAR_OUTPUT y : INT; END_VAR VAR i AT %IW0 : INT; END_VAR y := i; END_PROGRAM";
    check(&format!("{other} PROGRAM Top VAR x : INT; END_VAR x := Other.y; END_PROGRAM"), "Other.y -> x");
    check(
        &format!("{other} PROGRAM Top VAR x : INT; END_VAR Other(); x := Other.y; END_PROGRAM"),
        "Other.i -> x",
    );
}

#[test]
fn locals_stand_in_where_there_is_nothing_else() {
    let locals = "VAR a, b, idle : BOOL; t : TON; END_VAR VAR CONSTANT d : TIME := T#1s; END_VAR";
    let body = "t(IN := a, PT := d); b := t.Q; END_PROGRAM";
    check(&format!("PROGRAM Top {locals} {body}"), "a -> b");
    check(&format!("PROGRAM Top VAR_INPUT i : BOOL; END_VAR {locals} {body}"), "i -> b ! a");
}

#[test]
fn an_input_of_block_type_is_left_out_with_a_notice() {
    let interface =
        interface_of("a.st", "FUNCTION_BLOCK Top VAR_INPUT t : TON; x : BOOL; END_VAR END_FUNCTION_BLOCK");
    assert_eq!(interface.inputs.iter().map(|input| &input.path).join(" "), "x");
    assert!(matches!(&interface.notices[..], [notice] if notice.message.contains("`t`")));
}

#[test]
fn undeclared_names_are_undriven_but_values_and_functions_are_not() {
    check(
        "TYPE Mode : (Off, Shunt); END_TYPE
         PROGRAM Top VAR_INPUT m : Mode; END_VAR VAR_OUTPUT q : BOOL; END_VAR VAR t : TON; END_VAR
         kept := m = Off OR m = Mode.Shunt; q := kept AND ABS(level) > Limits.high AND t.Q; END_PROGRAM",
        "m -> q ! level Limits.high t.Q",
    );
}

#[test]
fn instruction_lists_and_charts_count_too() {
    check(
        "PROGRAM Top VAR a, b, c, d : BOOL; END_VAR\nLD a\nAND( b\n)\nST c\nS d\nEND_PROGRAM",
        "a b -> c d",
    );
    check(
        "PROGRAM Top VAR go, lamp : BOOL; n : INT; wait : TIME; END_VAR
         INITIAL_STEP Idle: END_STEP STEP Busy: lamp(D, wait); Count(N); END_STEP
         TRANSITION FROM Idle TO Busy := go AND Idle.T > T#1s; END_TRANSITION
         ACTION Count: n := n + 1; END_ACTION END_PROGRAM",
        "go wait -> lamp n",
    );
}

#[test]
fn a_diagram_passes_references_through_its_wires() {
    check(
        r#"<pou name="Top" pouType="program"><interface><localVars>
           <variable name="a"><type><INT/></type></variable><variable name="b"><type><INT/></type></variable>
           <variable name="loose"><type><INT/></type></variable>
           <variable name="limit" group="Parameters"><type><INT/></type></variable>
         </localVars></interface><body><FBD>
           <inVariable localId="1"><expression>a + limit</expression></inVariable>
           <inVariable localId="2"><expression>b</expression></inVariable>
           <inVariable localId="3"><expression>loose</expression></inVariable>
           <connector localId="4" name="c"><connection refLocalId="2"/></connector>
           <continuation localId="5" name="c"/>
           <block localId="6" typeName="Vendor">
             <inputVariables><variable formalParameter="x"><connection refLocalId="1"/></variable></inputVariables>
             <inOutVariables><variable formalParameter="y"><connection refLocalId="5"/></variable></inOutVariables>
           </block></FBD></body></pou>"#,
        "a -> b",
    );
}

#[test]
fn methods_and_bases_count_too() {
    check(
        "VAR_GLOBAL g, h : INT; END_VAR
         FUNCTION_BLOCK Base VAR_INPUT a : INT; END_VAR
           METHOD Work VAR g : INT; END_VAR g := 1; h := THIS^.a; END_METHOD END_FUNCTION_BLOCK
         FUNCTION_BLOCK Top EXTENDS Base VAR_OUTPUT q : INT; END_VAR Work(); q := g; END_FUNCTION_BLOCK",
        "a g -> q h",
    );
}

#[test]
fn recursion_and_huge_trees_come_to_an_end() {
    check(
        "FUNCTION F : INT F := F(); END_FUNCTION
         FUNCTION_BLOCK Top EXTENDS Top VAR a, b : Top; i AT %IW0 : INT; END_VAR a(); F(); END_FUNCTION_BLOCK",
        "a.i b.i i ->",
    );
    let level =
        |n: u32| format!("FUNCTION_BLOCK B{n} VAR a, b, c : B{}; END_VAR a(); END_FUNCTION_BLOCK ", n + 1);
    let tree =
        (0..30).map(level).join("") + "PROGRAM Top VAR b : B0; END_VAR b(); END_PROGRAM FUNCTION_BLOCK B30";
    check(&format!("{tree} END_FUNCTION_BLOCK"), "->");
    let interface = interface_of("a.st", &format!("{tree} VAR i AT %I* : BOOL; END_VAR END_FUNCTION_BLOCK"));
    assert!(interface.notices[0].message.contains("left out"));
}

#[test]
fn unreadable_logic_is_reported() {
    let interface = interface_of("a.xml", r#"<pou name="Top" pouType="program"><body><UML/></body></pou>"#);
    assert!(interface.notices[0].message.contains("cannot be read"));
    assert!(interface.notices[0].labels[0].text.contains("`<UML>`"));
}

#[test]
fn any_variable_is_found_by_its_path() {
    let (project, _) = Project::of(&["VAR_GLOBAL g : ARRAY[1..2] OF INT := [5, 6]; END_VAR
        PROGRAM Top VAR t : TON; i : INT; END_VAR VAR CONSTANT c : INT; END_VAR END_PROGRAM"]);
    let top = project.select(None).unwrap();
    let path_of = |path| of(&project, top).find(&project, path).map(|signal| signal.path);
    assert_eq!(["T.et", "G[2]", "%ix0.0"].map(path_of).map(Option::unwrap), ["t.ET", "g[2]", "%IX0.0"]);
    assert_eq!(["c", "g[3]", "g[i]", "t.nothing", "nothing", "i + 1", ""].map(path_of), [const { None }; 7]);
}
