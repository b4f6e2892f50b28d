use super::*;
use crate::diagnostic::Code;

impl Project {
    /// A project of ST or XML texts, as `a.st`, `b.st` and so on in one folder.
    pub fn of(texts: &[&str]) -> (Self, Sources) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in ('a'..).zip(texts) {
            std::fs::write(folder.path().join(format!("{name}.st")), text).unwrap();
        }
        let mut sources = Sources::default();
        (Self::load(folder.path(), &[], &mut sources).unwrap(), sources)
    }
}

/// The type and first value of `x` in `Main`, or of the part of it that `path` names.
fn first_value(texts: &[&str], path: &[&str]) -> Result<String, Code> {
    let (project, _) = Project::of(texts);
    let main = project.select(Some("Main")).unwrap();
    let mut declared = project.declared(Some(main), project.variable(main, &"x".into()).unwrap());
    for &step in path {
        declared = match &declared.ty {
            Type::Array(array) => declared.element(array, array.position(&[step.parse().unwrap()]).unwrap()),
            _ => project.member(&declared, &step.into()).unwrap(),
        };
    }
    match &declared.ty {
        Type::Scalar(ty) => {
            declared.value(ty).map(|value| format!("{ty} {}", ty.format(&value))).map_err(|e| e.code)
        }
        Type::Unusable(problem) => Err(problem.code),
        other => Ok(project.type_name(other)),
    }
}

#[track_caller]
fn check(declaration: &str, path: &[&str], expected: Result<&str, Code>) {
    let library = "TYPE Mode : (Off, Shunt := 5, Run) := Shunt; END_TYPE
        TYPE Door : STRUCT open : BOOL := TRUE; width : INT := 90; END_STRUCT END_TYPE
        TYPE Ring : STRUCT next : Ring; END_STRUCT END_TYPE
        VAR_GLOBAL CONSTANT Cars : INT := 4; Axles : INT := Cars * 4; Self : INT := Self; END_VAR";
    let main = format!("PROGRAM Main VAR x : {declaration}; END_VAR END_PROGRAM");
    assert_eq!(first_value(&[&main, library], path), expected.map(str::to_owned));
}

#[test]
fn bounds_and_initial_values_use_constants() {
    check("ARRAY[0..Axles - 1] OF BOOL", &[], Ok("ARRAY[0..15] OF BOOL"));
    check("REAL := Cars / 8.0", &[], Ok("REAL 0.5"));
    check("TIME := T#1s * Cars", &[], Ok("TIME T#4000ms"));
    check("INT := 16#FFFF", &[], Ok("INT -1"));
    check("INT(2..Cars)", &[], Ok("INT(2..4) 2"));
}

#[test]
fn an_outer_initial_value_wins_over_the_inner_one() {
    check("Mode", &[], Ok("Mode Shunt"));
    check("INT := Run", &[], Ok("INT 6"));
    check("Door := (width := 120)", &["width"], Ok("INT 120"));
    check("Door := (width := 120)", &["open"], Ok("BOOL TRUE"));
    check("ARRAY[1..4] OF INT := [2(7), 8]", &["2"], Ok("INT 7"));
    check("ARRAY[1..4] OF INT := [2(7), 8]", &["4"], Ok("INT 0"));
    check("TON := (PT := T#2s)", &["PT"], Ok("TIME T#2000ms"));
    check("CTU := (RESET := TRUE)", &["R"], Ok("BOOL TRUE"));
}

#[test]
fn what_cannot_be_resolved_is_named() {
    check("Wheel", &[], Err(Code::UnknownType));
    check("POINTER TO INT", &[], Err(Code::Unsupported));
    check("Ring", &["next"], Err(Code::Recursion));
    check("INT := Self", &[], Err(Code::Recursion));
    check("ARRAY[0..Missing] OF INT", &[], Err(Code::UnknownName));
    check("SINT := 300", &[], Err(Code::BadValue));
}

#[test]
fn a_name_resolves_in_its_file_then_the_standard_library_then_the_project() {
    let main = "PROGRAM Main VAR x : TON; END_VAR END_PROGRAM";
    let own = "FUNCTION_BLOCK TON VAR_INPUT PT : INT; END_VAR END_FUNCTION_BLOCK";
    assert_eq!(first_value(&[&format!("{main} {own}")], &["PT"]).unwrap(), "INT 0");
    assert_eq!(first_value(&[main, own], &["PT"]).unwrap(), "TIME T#0ms");
    let (main, twice) = (main.replace("TON", "Delay"), own.replace("TON", "Delay"));
    assert_eq!(first_value(&[&main, &twice, &twice], &[]), Err(Code::AmbiguousName));
}

#[test]
fn the_pou_that_no_other_uses_needs_no_name() {
    let used = "FUNCTION Twice : INT VAR_INPUT n : INT; END_VAR Twice := n * 2; END_FUNCTION";
    let main = "PROGRAM Main VAR x : INT; END_VAR x := Twice(x); END_PROGRAM";
    let (project, _) = Project::of(&[used, main]);
    assert!(project[project.select(None).unwrap()].name.name.is("Main"));
    assert_eq!(project.select(Some("Twise")).unwrap_err().help.as_deref(), Some("did you mean `Twice`?"));

    let (project, _) = Project::of(&[main, main]);
    assert_eq!(project.select(Some("Main")).unwrap_err().code, Code::AmbiguousName);
    assert_eq!(project.select(Some("b.st:Main")), Ok(PouId(1)));
}

#[test]
fn the_standard_library_is_read_without_a_problem() {
    let (project, _) = Project::of(&["PROGRAM Main END_PROGRAM"]);
    assert_eq!(project.problems(), []);
    for (pou, _) in &project.pous[1..] {
        assert_eq!(pou.problems, []);
        assert!(matches!(pou.bodies[0].logic, crate::syntax::Logic::Statements(_)), "{}", pou.name);
    }
}
