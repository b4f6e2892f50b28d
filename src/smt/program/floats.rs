//! What IEEE 754 says of the result of an operation on reals, as facts about bit-vectors.
//!
//! The bindings cannot turn a bit-vector into a float, so the facts are written in SMT-LIB.

use z3::ast::{BV, Bool};
use z3::{Goal, Tactic};

use super::circuit::{constant, resized};
use super::function::{Function, format, is_real};
use crate::iec::semantics::Rounding;
use crate::ir::{Binary, IntKind, Kind, Math, Unary};

/// `sides` are the operands and then the result, each with its number if that is known. `id` is unlike that
/// of any other call. There are no facts about a function that Z3 lacks.
pub fn definition(function: Function, id: usize, sides: &[(BV, Option<i128>)]) -> Vec<Bool> {
    let kinds = match function {
        Function::Convert(from, Kind::Int(to)) => {
            return vec![truncation(from, to, &sides[0].0, &sides[1].0)];
        }
        Function::Convert(from, to) => [from, to, to],
        Function::Unary(_, kind) | Function::Binary(_, kind) => [kind; 3],
        Function::Text(..) => return Vec::new(),
    };
    let (mut facts, mut script, mut spelt) = (Vec::new(), String::new(), Vec::new());
    for (at, ((number, known), kind)) in sides.iter().zip(kinds).enumerate() {
        let bits =
            if is_real(kind) { pattern(kind, number) } else { resized(number, number.get_size().max(8)) };
        let (mut name, width) = (format!("call{id}_{at}"), bits.get_size());
        match known.filter(|_| is_real(kind)) {
            Some(rank) => {
                name = format!("(_ bv{} {width})", if rank < 0 { !rank | 1 << (width - 1) } else { rank })
            }
            None => {
                script += &format!("(declare-const {name} (_ BitVec {width}))");
                facts.push(BV::new_const(name.as_str(), width).eq(bits));
            }
        }
        spelt.push(if is_real(kind) { format!("({} {name})", to_float(kind)) } else { name });
    }
    let operator = match function {
        Function::Convert(_, to) => &format!("{} RNE", to_float(to)),
        Function::Unary(Unary::Round(Rounding::TiesToEven), _) => "fp.roundToIntegral RNE",
        Function::Unary(Unary::Round(Rounding::TiesAway), _) => "fp.roundToIntegral RNA",
        Function::Unary(Unary::Round(Rounding::Truncate), _) => "fp.roundToIntegral RTZ",
        Function::Unary(Unary::Math(Math::Sqrt), _) => "fp.sqrt RNE",
        Function::Binary(Binary::Add, _) => "fp.add RNE",
        Function::Binary(Binary::Sub, _) => {
            spelt[1] = format!("(fp.neg {})", spelt[1]);
            "fp.add RNE"
        }
        Function::Binary(Binary::Mul, _) => "fp.mul RNE",
        Function::Binary(Binary::Div, _) => "fp.div RNE",
        _ => return Vec::new(),
    };
    let result = spelt.pop().unwrap_or_default();
    let (parser, goal) = (z3::Solver::new(), Goal::new(false, false, false));
    parser.from_string(format!("{script}(assert (= {result} ({operator} {})))", spelt.join(" ")));
    parser.get_assertions().iter().for_each(|fact| goal.assert(fact));
    let mut lowered = Tactic::new("fpa2bv").apply(&goal, None).into_iter().flat_map(|it| it.list_subgoals());
    facts.extend(lowered.next().iter().flat_map(Goal::get_formulas));
    facts
}

fn to_float(kind: Kind) -> String {
    let (exponent, fraction) = format(kind);
    format!("(_ to_fp {exponent} {})", fraction + 1)
}

/// The sign, exponent and fraction of the real with this rank.
fn pattern(kind: Kind, rank: &BV) -> BV {
    let (exponent, fraction) = format(kind);
    let top = exponent + fraction;
    let rank = resized(rank, top + 1);
    let sign = rank.extract(top, top);
    sign.concat(rank.extract(top - 1, 0).bvxor(sign.sign_ext(top - 1)))
}

/// Says nothing of a real beyond 64 bits.
fn truncation(from: Kind, to: IntKind, rank: &BV, result: &BV) -> Bool {
    let (bits, (exponent, fraction)) = (pattern(from, rank), format(from));
    let top = exponent + fraction;
    let whole = constant((1 << (exponent - 1)) - 1 + 63, 64);
    let power = bits.extract(top - 1, fraction).zero_ext(64 - exponent);
    let digits =
        BV::from_u64(1, 1).concat(bits.extract(fraction - 1, 0)).concat(BV::from_u64(0, 63 - fraction));
    let magnitude = digits.bvlshr(whole.bvsub(&power));
    let signed = bits.extract(top, top).eq(BV::from_u64(1, 1)).ite(&magnitude.bvneg(), &magnitude);
    power.bvule(&whole).implies(resized(result, to.bits.into()).eq(resized(&signed, to.bits.into())))
}
