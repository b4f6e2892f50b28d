//! Random ST programs and tests for them, to compare one meaning of the IR with another.
//!
//! Invariant: a seed gives the same program on every machine, and every program compiles.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Request, compile};
use crate::diagnostic::FileId;
use crate::iec::Value;
use crate::ir::Program;
use crate::project::Project;
use crate::st;
use crate::syntax::Excerpt;

/// What a program may hold beyond branches, timers, counters and integer arithmetic.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub reals: bool,
    pub texts: bool,
    /// `WHILE` and `REPEAT`, which may not end. `FOR` is always there.
    pub open_loops: bool,
    /// Divisors, indices and selectors that may be out of range.
    pub faults: bool,
    /// Counts of scans and readings of the clock, with the comparisons that they pass sooner or later.
    pub ramps: bool,
    pub statements: usize,
}

impl Features {
    pub const ALL: Self =
        Self { reals: true, texts: true, open_loops: true, faults: true, ramps: true, statements: 12 };
}

/// The inputs of one step, and for how many scans they are held.
pub type Step = (u64, Vec<Option<Value>>);

pub struct RandomProgram {
    pub source: String,
    /// It drives each input, and watches each other variable of an elementary type.
    pub program: Program,
    writer: Writer,
}

const INTEGERS: [&str; 7] = ["SINT", "INT", "DINT", "LINT", "USINT", "UINT", "ULINT"];
const REALS: [&str; 2] = ["REAL", "LREAL"];

const PRELUDE: &str = "\
FUNCTION Clip : INT VAR_INPUT x, most : INT; END_VAR
  Clip := most; IF x > most THEN RETURN; END_IF; Clip := x;
END_FUNCTION
FUNCTION_BLOCK Main
VAR on : TON; off : TOF; pulse : TP; many : ARRAY[0..3] OF TON; count : CTUD; rise : R_TRIG; END_VAR
VAR numbers : ARRAY[0..3] OF INT := [1, 2, 3, 4]; flags : ARRAY[0..3] OF BOOL; k0, k1, k2, k3 : INT; END_VAR
";

impl RandomProgram {
    pub fn new(seed: u64, features: Features) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut types = vec!["BOOL", "INT", "TIME", "WORD"];
        types.extend(INTEGERS.choose(&mut random).filter(|&&ty| ty != "INT"));
        types.extend(REALS.choose(&mut random).filter(|_| features.reals));
        types.extend(features.texts.then_some("STRING"));
        let mut writer = Writer { random, features, types: types.clone(), loops: 0 };

        let names = |prefixes: [&str; 2]| -> Vec<String> {
            types.iter().flat_map(|ty| prefixes.map(|prefix| format!("{prefix}_{ty}"))).collect()
        };
        let declare =
            |names: &[String]| names.iter().map(|name| format!("{name} : {};", &name[2..])).join(" ");
        let (inputs, mut outputs) = (names(["a", "b"]), names(["x", "y"]));
        let source = format!(
            "{PRELUDE}VAR_INPUT {} END_VAR\nVAR_OUTPUT {} END_VAR\n{}END_FUNCTION_BLOCK\n",
            declare(&inputs),
            declare(&outputs),
            (0..features.statements).map(|_| writer.statement(3)).join(""),
        );
        outputs.extend(["on.ET", "off.ET", "pulse.ET", "count.CV"].map(String::from));
        outputs.extend(
            (0..4)
                .flat_map(|at| [format!("numbers[{at}]"), format!("flags[{at}]"), format!("many[{at}].ET")]),
        );

        let paths = |names: Vec<String>| {
            names
                .iter()
                .map(|name| st::parse_expression(&Excerpt::new(FileId::default(), 0, name)).unwrap())
                .collect()
        };
        let request = Request { driven: paths(inputs), watched: paths(outputs), ..Request::default() };
        let (project, _) = Project::of(&[&source]);
        let program = compile(&project, project.select(Some("Main")).unwrap(), &request)
            .unwrap_or_else(|problems| panic!("{problems:?}\n{source}"));
        Self { source, program, writer }
    }

    /// Up to `steps` steps, each held for one of `holds`. Some cells are empty.
    pub fn test(&mut self, steps: usize, holds: &[u64]) -> Vec<Step> {
        let writer = &mut self.writer;
        let step = |writer: &mut Writer| {
            let cells = self.program.inputs.iter().map(|input| {
                let text = writer.literal(input.ty.base().name());
                writer.chance(0.9).then(|| input.ty.parse(&text).unwrap())
            });
            let cells = cells.collect();
            (writer.pick(holds), cells)
        };
        (0..writer.random.random_range(1..=steps)).map(|_| step(writer)).collect()
    }
}

struct Writer {
    random: ChaCha8Rng,
    features: Features,
    types: Vec<&'static str>,
    /// How many loops are open.
    loops: usize,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.random.random_bool(probability)
    }

    fn any_type(&mut self) -> &'static str {
        self.pick(&self.types.clone())
    }

    fn number_type(&mut self) -> &'static str {
        let numbers = self.types.iter().copied().filter(|ty| INTEGERS.contains(ty) || REALS.contains(ty));
        self.pick(&numbers.collect_vec())
    }

    fn literal(&mut self, ty: &str) -> String {
        let text = match ty {
            "BOOL" => return self.pick(&["TRUE", "FALSE"]).into(),
            "STRING" => return self.pick(&["''", "'a'", "'ab'", "'door'"]).into(),
            "TIME" => self.pick(&["0ms", "10ms", "25ms", "700ms", "1s", "2s", "3s5ms"]),
            "WORD" => self.pick(&["0", "1", "16#00F0", "16#8001", "16#FFFF"]),
            "REAL" | "LREAL" => self.pick(&["0.0", "0.1", "1.0", "-2.5", "3.5", "1000.25"]),
            _ if self.chance(0.7) => self.pick(&["0", "1", "2", "3", "5", "7", "100", "127"]),
            "SINT" => self.pick(&["-128", "-1", "-7"]),
            "INT" => self.pick(&["-32768", "-1", "-300", "300", "32767"]),
            "DINT" => self.pick(&["-2147483648", "-1", "70000", "2147483647"]),
            "LINT" => self.pick(&["-9223372036854775808", "-1", "9223372036854775807"]),
            "USINT" => self.pick(&["128", "255"]),
            "UINT" => self.pick(&["32768", "65535"]),
            _ => self.pick(&["9223372036854775808", "18446744073709551615"]),
        };
        format!("{ty}#{text}")
    }

    /// From 0 to 3, unless it is one of the few that may fault.
    fn index(&mut self, depth: usize) -> String {
        if self.features.faults && self.chance(0.2) {
            return format!("MIN({}_INT, 4)", self.pick(&["a", "b", "x"]));
        }
        format!("LIMIT(0, {}, 3)", self.value("INT", depth))
    }

    fn target(&mut self, ty: &str) -> String {
        match ty {
            "INT" if self.chance(0.3) => format!("numbers[{}]", self.index(1)),
            "BOOL" if self.chance(0.2) => format!("flags[{}]", self.index(1)),
            "BOOL" if self.chance(0.1) => format!("x_WORD.{}", self.pick(&[0, 4, 15])),
            _ => format!("{}_{ty}", self.pick(&["x", "y"])),
        }
    }

    fn leaf(&mut self, ty: &str) -> String {
        match (self.random.random_range(0..8), ty) {
            (0, _) => self.literal(ty),
            (1..=2, "BOOL") => {
                self.pick(&["on.Q", "off.Q", "pulse.Q", "many[1].Q", "count.QU", "rise.Q", "a_WORD.0"]).into()
            }
            (1, "INT") => self.pick(&["count.CV", "k0", "numbers[2]"]).into(),
            (1..=2, "TIME") => self.pick(&["on.ET", "off.ET", "pulse.ET"]).into(),
            (3, "TIME") if self.features.ramps => "TIME()".into(),
            _ => format!("{}_{ty}", self.pick(&["a", "b", "x", "y"])),
        }
    }

    fn value(&mut self, ty: &str, depth: usize) -> String {
        if depth == 0 || self.chance(0.25) {
            return self.leaf(ty);
        }
        let depth = depth - 1;
        let (a, b) = (self.value(ty, depth), self.value(ty, depth));
        match (self.random.random_range(0..12), ty) {
            (0, _) => format!("SEL({}, {a}, {b})", self.value("BOOL", depth)),
            (1, _) if self.chance(0.7) => {
                format!("MUX({}, {a}, {b}, {}, {a})", self.index(depth), self.leaf(ty))
            }
            (1..=2, "INT") if self.chance(0.6) => format!("numbers[{}]", self.index(depth)),
            (1, "BOOL") => format!("flags[{}]", self.index(depth)),
            (2..=7, "BOOL") => {
                let of = self.any_type();
                let relation = self.pick(&["=", "<>", "<", "<=", ">", ">="]);
                format!("({} {relation} {})", self.value(of, depth), self.value(of, depth))
            }
            (8, "BOOL" | "WORD") => format!("(NOT {a})"),
            (2..=5, "WORD") => {
                let function = self.pick(&["SHL", "SHR", "ROL", "ROR"]);
                format!("{function}({a}, LIMIT(0, {}, 20))", self.value("INT", depth))
            }
            (_, "BOOL" | "WORD") => format!("({a} {} {b})", self.pick(&["AND", "OR", "XOR"])),
            (..=6, "STRING") => format!("LEFT(CONCAT({a}, {b}), 6)"),
            (_, "STRING") => format!("INT_TO_STRING({})", self.value("INT", depth)),
            (3, _) => format!("{}({a}, {b})", self.pick(&["MIN", "MAX"])),
            (4, "TIME") => format!("({a} {} {})", self.pick(&["*", "/"]), self.pick(&[2, 3, 10])),
            (_, "TIME") => format!("({a} {} {b})", self.pick(&["+", "-"])),
            (4, "INT") => match self.random.random_range(0..4) {
                0 => format!("Clip({a}, {b})"),
                1 => format!("TIME_TO_INT({})", self.value("TIME", depth)),
                2 if self.features.texts => format!("LEN({})", self.value("STRING", depth)),
                _ => format!("BOOL_TO_INT({})", self.value("BOOL", depth)),
            },
            (5, _) => match self.number_type() {
                from if REALS.contains(&from) && !(self.features.faults && self.chance(0.5)) => {
                    format!("TO_{ty}(LIMIT(0.0, {}, 100.0))", self.leaf(from))
                }
                from => format!("TO_{ty}({})", self.value(from, depth)),
            },
            (6, _) if self.features.faults && self.chance(0.2) => {
                format!("({a} / {}_{ty})", self.pick(&["a", "b"]))
            }
            (6, _) => format!("({a} / {})", self.pick(&[2, 3, 10])),
            (7, _) if INTEGERS.contains(&ty) => format!("({a} MOD {b})"),
            (8, _) if !ty.starts_with('U') => format!("{}({a})", self.pick(&["ABS", "-"])),
            _ => format!("({a} {} {b})", self.pick(&["+", "-", "*"])),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        (0..self.random.random_range(1..=2)).map(|_| self.statement(depth)).join("")
    }

    fn loop_body(&mut self, depth: usize) -> String {
        self.loops += 1;
        let body = self.block(depth);
        self.loops -= 1;
        body
    }

    fn statement(&mut self, depth: usize) -> String {
        let (test, counter) = (self.value("BOOL", 2), format!("k{}", self.loops));
        let inner = depth.saturating_sub(1);
        match self.random.random_range(if depth == 0 { 7..20 } else { 0..20 }) {
            0 | 1 => format!("IF {test} THEN\n{}END_IF;\n", self.block(inner)),
            2 | 3 => {
                let (other, [a, b, c]) = (self.value("BOOL", 1), [(); 3].map(|()| self.block(inner)));
                format!("IF {test} THEN\n{a}ELSIF {other} THEN\n{b}ELSE\n{c}END_IF;\n")
            }
            4 => {
                let (selector, [a, b, c]) = (self.value("INT", 1), [(); 3].map(|()| self.block(inner)));
                format!("CASE {selector} OF\n0, 2:\n{a}3..100:\n{b}ELSE\n{c}END_CASE;\n")
            }
            5 => {
                let end = format!("LIMIT(-1, {}, 3)", self.value("INT", 1));
                let head = if self.chance(0.7) { format!("0 TO {end}") } else { format!("3 TO {end} BY -2") };
                format!("FOR {counter} := {head} DO\n{}END_FOR;\n", self.loop_body(inner))
            }
            6 if self.features.open_loops => {
                let (end, body) = (self.pick(&["< 2", "< 3", "< 4", "<> a_INT"]), self.loop_body(inner));
                let body = format!("{counter} := {counter} + 1;\n{body}");
                if self.chance(0.5) {
                    format!("{counter} := 0;\nWHILE {test} AND {counter} {end} DO\n{body}END_WHILE;\n")
                } else {
                    format!(
                        "{counter} := 0;\nREPEAT\n{body}UNTIL {test} OR NOT ({counter} {end}) END_REPEAT;\n"
                    )
                }
            }
            7 | 8 if self.loops > 0 => {
                format!("IF {test} THEN {}; END_IF;\n", self.pick(&["EXIT", "CONTINUE"]))
            }
            7 if depth < 2 => format!("IF {test} THEN RETURN; END_IF;\n"),
            8..=10 => {
                let timer = match self.pick(&["on", "off", "pulse", "many"]) {
                    "many" => format!("many[{}]", self.index(0)),
                    timer => timer.into(),
                };
                format!("{timer}(IN := {test}, PT := {});\n", self.value("TIME", 0))
            }
            11 => {
                let [down, reset] = [(); 2].map(|()| self.value("BOOL", 1));
                format!("rise(CLK := {down});\ncount(CU := {test}, CD := rise.Q, R := {reset}, PV := 2);\n")
            }
            12..=14 if self.features.ramps => {
                let ty = if self.chance(0.2) { "TIME" } else { self.number_type() };
                let (target, sign) = (self.target(ty), self.pick(&["+", "+", "-"]));
                format!("{target} := {target} {sign} {};\n", self.literal(ty))
            }
            _ => {
                let ty = self.any_type();
                format!("{} := {};\n", self.target(ty), self.value(ty, 3))
            }
        }
    }
}
