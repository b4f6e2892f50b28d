use itertools::Itertools;

use super::evolve::{Case, evolve, figures};
use super::*;
use crate::compile::tests::xml::{call, diagram, read, write};
use crate::diagnostic::Sources;
use crate::harness::Subject;
use crate::iec::MILLISECOND;
use crate::ir::Locator;
use crate::project::Project;
use crate::suite::Suite;

fn spectrum([ef, ep, nf, np]: [u64; 4]) -> Spectrum {
    Spectrum { ef, ep, nf, np }
}

fn typed(text: &str) -> Formula {
    Formula::Typed(Term::parse(&Sources::default().add("formula", text)).unwrap())
}

fn plain(formula: Formula) -> Options {
    Options { formula, mends: false, ..Options::default() }
}

#[test]
fn the_known_formulae_give_the_reference_values() {
    let spectra = [[2, 1, 0, 0], [0, 1, 2, 0], [1, 1, 1, 0], [2, 0, 0, 1], [3, 2, 1, 7]].map(spectrum);
    let expected = [
        ("Tarantula", [0.5, 0.0, 0.3333, 1.0, 0.7714]),
        ("Ochiai", [0.8165, 0.0, 0.5, 1.0, 0.6708]),
        ("Jaccard", [0.6667, 0.0, 0.3333, 1.0, 0.5]),
        ("AMPLE", [0.0, 1.0, 0.5, 1.0, 0.5278]),
        ("DStar", [4.0, 0.0, 0.5, f64::MAX, 3.0]),
        ("Barinel", [0.6667, 0.0, 0.5, 1.0, 0.6]),
        ("Naish1", [0.0, -1.0, -1.0, 1.0, -1.0]),
        ("Naish2", [1.5, -0.5, 0.5, 2.0, 2.8]),
        ("GP13", [2.5, 0.0, 1.3333, 3.0, 3.4286]),
        ("Wong1", [2.0, 0.0, 1.0, 2.0, 3.0]),
        ("Russell-Rao", [0.6667, 0.0, 0.3333, 0.6667, 0.2308]),
        ("Binary", [1.0, 0.0, 0.0, 1.0, 0.0]),
        ("GP02", [5.0, 1.0, 3.0, 6.0, 12.7057]),
        ("GP03", [1.7321, 1.0, 0.0, 2.0, 2.7542]),
        ("GP19", [2.0, 0.0, 1.0, 3.4641, 7.9373]),
    ];
    assert_eq!(expected.len(), Formula::known().count());
    for (name, values) in expected {
        for (spectrum, value) in spectra.into_iter().zip(values) {
            let score = Formula::named(name).unwrap().score(spectrum);
            assert!((score - value).abs() < 1e-4, "{name} of {spectrum:?} is {score}");
        }
    }
}

#[test]
fn table_one_of_the_paper_comes_in_its_corrected_order() {
    let (all, passing, some, faulty) = ([2, 1, 0, 0], [0, 1, 2, 0], [1, 1, 1, 0], [2, 0, 0, 1]);
    let spectra = [all, all, passing, passing, passing, some, faulty, some, all].map(spectrum);
    let tarantula = Formula::named("tarantula").unwrap();
    assert_eq!(figures(&tarantula, &[Case::new(&spectra, 6)]).expense, 1.0 / 9.0);
    let ranking = rank::rank(&spectra, &[], &plain(tarantula));
    assert_eq!(ranking.iter().map(|it| it.element + 1).collect_vec(), [7, 1, 2, 9, 6, 8, 3, 4, 5]);
    assert_eq!(
        ranking.iter().map(|it| (it.rank, it.tied)).dedup().collect_vec(),
        [(1, 1), (2, 3), (5, 2), (7, 3)]
    );
}

#[test]
fn six_formulae_are_maximal_and_the_others_can_be_made_so() {
    let maximal = Formula::known().filter(Formula::is_maximal).map(|it| it.to_string()).collect_vec();
    assert_eq!(maximal, ["naish1", "naish2", "gp13", "wong1", "russell-rao", "binary"]);
    let pairs = [
        ("gp02", [2, 9, 0, 0], [1, 4, 1, 5]),
        ("gp03", [2, 25, 0, 5], [1, 25, 1, 5]),
        ("gp19", [5, 25, 0, 25], [4, 49, 1, 1]),
    ];
    for (name, faulty, other) in pairs {
        let options = |maximal| Options { maximal, ..plain(Formula::named(name).unwrap()) };
        let first = |maximal| rank::rank(&[faulty, other].map(spectrum), &[], &options(maximal))[0].element;
        assert_eq!([first(false), first(true)], [1, 0], "{name}");
    }
}

#[test]
fn a_typed_formula_follows_the_usual_rules_and_is_always_finite() {
    let score = |text| typed(text).score(spectrum([3, 0, 1, 7]));
    let texts = [
        "np - ef - nf",
        "-ef ^ 2",
        "2 ^ ef ^ 2",
        "nf + ef * (np - 5) / 4",
        "div(ef, ep) + root(-4)",
        "ep / ep",
        "MAX(EF, 0.5)",
    ];
    assert_eq!(texts.map(score), [3.0, -9.0, 512.0, 2.5, 3.0, 0.0, 3.0]);
    assert_eq!(
        texts.map(|text| typed(&typed(text).to_string()).score(spectrum([3, 0, 1, 7]))),
        texts.map(score)
    );
    let odd = ["sqrt(-1)", "-ef / ep", "ef", "ef / ep"].map(score);
    assert!(odd.iter().all(|it| it.is_finite()) && odd.is_sorted_by(|a, b| a < b), "{odd:?}");
}

#[test]
fn a_bad_formula_is_refused_at_its_place() {
    let place = |text: &str| {
        Term::parse(&Sources::default().add("formula", text)).unwrap_err().span().unwrap().range()
    };
    assert_eq!(
        ["ef + * 2", "ef / (ep + xy)", "sqrt(ef", "ef ep", "", "ef × 2"].map(place),
        [5..6, 11..13, 7..7, 3..4, 0..0, 3..5]
    );
    assert_eq!(place(&"ef+".repeat(5_000)), 3_000..3_000);
}

#[test]
fn evolution_learns_what_marks_the_faults_and_repeats_itself() {
    // The fault is what all failures and the fewest passes reach, which no single count tells.
    let case = |n: u64| {
        Case::new(&[[n, 5, 0, 15], [n, 9, 0, 11], [n - 1, 0, 1, 20], [0, 2, n, 18]].map(spectrum), 0)
    };
    let cases = (2..8).map(case).collect_vec();
    let [first, again] = [(); 2].map(|()| evolve(&cases, 20, 1, &Budget::unlimited()).formula.to_string());
    assert_eq!(first, again);
    assert_eq!(figures(&typed(&first), &cases).top_1, 1.0, "{first}");
}

fn findings(project: Project, suite: &str) -> Findings {
    let (subject, file) =
        (Subject::of(project, None, 100 * MILLISECOND).0, Sources::default().add("suite.csv", suite));
    let mut suite = Suite::read(&file, &[], &mut Vec::new()).unwrap();
    let (job, budget) = (Job::new(&subject, &mut suite, None, &mut Vec::new()).unwrap(), Budget::unlimited());
    localize(&job, &Run::new(&job, &job.program, &budget).unwrap(), &Options::default(), &budget).unwrap()
}

fn place(findings: &Findings, element: usize) -> u64 {
    match findings.elements[element].locator {
        Locator::LocalId(id) => id.0,
        Locator::Line(line) => line.into(),
        Locator::Declaration => 0,
    }
}

/// The first suspect, which must stand alone and have a whole mend.
#[track_caller]
fn first_mend(findings: &Findings, ranking: &[Entry]) -> String {
    assert_eq!((ranking[0].tied, ranking[0].evidence()), (1, Evidence::Mend), "{ranking:#?}");
    format!(
        "{}: {}",
        place(findings, ranking[0].element),
        ranking[0].mend.as_ref().unwrap().mutant.edit.description
    )
}

/// Should brake 3 s after the speed has passed 80, unless `off`. `from` feeds the AND.
fn brake(compare: &str, limit: &str, timer: &str, preset: &str, from: &str) -> String {
    let elements = [
        read(1, "speed"),
        read(2, limit),
        call(3, compare, &["IN1=1", "IN2=2"], "OUT"),
        read(4, preset),
        call(5, &format!("timer:{timer}"), &["IN=3", "PT=4"], "Q"),
        read(6, "off"),
        call(7, "AND", &["IN1=5.Q", from], "OUT"),
        write(8, "brake", "7"),
    ];
    let project =
        diagram("FBD", &format!("speed:INT off:BOOL brake:BOOL timer:{timer}"), &elements, "").project;
    let suite = "hold-scans,speed,off,expect:brake\n50,80,FALSE,FALSE\n50,81,FALSE,TRUE\n30,200,FALSE,FALSE\n\
                 31,200,FALSE,TRUE\n50,200,TRUE,FALSE\n50,0,FALSE,FALSE\n50,0,TRUE,FALSE\n";
    let findings = findings(project, suite);
    first_mend(&findings, &findings.ranking)
}

#[test]
fn each_kind_of_slip_is_found_with_its_mend() {
    assert_eq!(brake("LT", "80", "TON", "T#3s", "!IN2=6"), "3: LT to GT");
    assert_eq!(brake("GT", "80", "TP", "T#3s", "!IN2=6"), "5: TP to TON");
    assert_eq!(brake("GT", "80", "TON", "T#3s", "IN2=6"), "7: negation added at IN2");
    assert_eq!(brake("GT", "80", "TON", "T#3s", "!IN2=3"), "7: wire from block 3 to one from off at IN2");
}

#[test]
fn a_constant_is_found_however_far_off_it_is() {
    assert_eq!(brake("GT", "1370", "TON", "T#3s", "!IN2=6"), "2: 1370 to 80");
    assert_eq!(brake("GT", "80", "TON", "T#700ms", "!IN2=6"), "4: T#700ms to T#3000ms");
    let source = "FUNCTION_BLOCK Main VAR_INPUT x : REAL; END_VAR VAR_OUTPUT y : REAL; END_VAR\ny := x * 19.0;\nEND_FUNCTION_BLOCK";
    let findings = findings(Project::of(&[source]).0, "x,expect:y\n0,0\n2,7.25\n-4,-14.5\n");
    assert_eq!(first_mend(&findings, &findings.ranking), "2: 19.0 to 3.625");
}

#[test]
fn of_two_edits_that_mend_alike_the_one_that_leaves_a_round_number_leads() {
    assert_eq!(brake("GE", "80", "TON", "T#3s", "!IN2=6"), "3: GE to GT");
    assert_eq!(brake("GT", "81", "TON", "T#3s", "!IN2=6"), "2: 81 to 80");
}

const LOGIC: &str = "FUNCTION_BLOCK Main VAR_INPUT a, b, c : BOOL; END_VAR VAR_OUTPUT x, y : BOOL; END_VAR VAR m : BOOL; END_VAR";

#[test]
fn two_faults_make_two_groups_each_with_its_inputs() {
    let source = format!("{LOGIC}\nx := a XOR b;\ny := b OR c;\nEND_FUNCTION_BLOCK");
    let row = |n: u8| {
        let [a, b, c] = [4, 2, 1].map(|bit| n & bit != 0);
        [a, b, c, a || b, b != c].iter().join(",").to_uppercase()
    };
    let findings = findings(
        Project::of(&[&source]).0,
        &format!("a,b,c,expect:x,expect:y\n{}\n", (0..8).map(row).join("\n")),
    );
    let describe = |group: &Group| {
        (
            first_mend(&findings, &group.ranking),
            group.shared.iter().map(|it| it.0).collect_vec(),
            group.passing_steps,
        )
    };
    let expected = [
        ("2: XOR to OR in a XOR b".to_owned(), vec![0, 1], 0),
        ("3: OR to XOR in b OR c".to_owned(), vec![1, 2], 0),
    ];
    assert_eq!(findings.groups.iter().map(describe).sorted().collect_vec(), expected);
}

#[test]
fn suspects_that_no_output_tells_apart_get_an_inner_signal() {
    let source = format!("{LOGIC}\nm := a;\ny := m;\nEND_FUNCTION_BLOCK");
    let findings = findings(Project::of(&[&source]).0, "a,expect:y\nTRUE,FALSE\nFALSE,TRUE\n");
    assert_eq!(findings.ranking[0].tied, 2);
    let Some(TieBreak::Signal { element, behind, .. }) = &findings.tie_break else {
        panic!("no signal is proposed")
    };
    assert_eq!((place(&findings, *element), behind), (2, &vec![*element]));
}

#[test]
fn mends_that_an_output_can_tell_apart_get_a_test() {
    let source = format!("{LOGIC}\nx := a;\ny := x;\nEND_FUNCTION_BLOCK");
    let findings = findings(Project::of(&[&source]).0, "a,expect:x,expect:y\nTRUE,,FALSE\nFALSE,,TRUE\n");
    let Some(TieBreak::Test { steps, output, .. }) = &findings.tie_break else {
        panic!("no test is proposed")
    };
    assert_eq!((steps.len(), *output), (1, 0));
}
