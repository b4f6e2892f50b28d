//! The plainest way to run the IR: one test, one instruction and one scan at a time.

use rustc_hash::FxHashMap;

use crate::compile::random::Step;
use crate::iec::Value;
use crate::ir::text::Texts;
use crate::ir::{self, Fault, Kind, Op, Program, Slot, meaning};
use crate::sim::Failure;

/// The outputs after each step that ended, and the fault that ended the test.
pub type Trace = (Vec<Vec<Value>>, Option<Failure>);

pub fn run(program: &Program, test: &[Step], cycle: i64, loop_limit: u32) -> Trace {
    let labels = program.code.iter().enumerate().filter_map(|(at, instruction)| match instruction.op {
        Op::Label(label) => Some((label, at)),
        _ => None,
    });
    let labels: FxHashMap<_, _> = labels.collect();
    let mut held: Vec<i64> = program.slots.iter().map(|slot| slot.initial).collect();
    let (mut texts, mut readings, mut scan) = (Texts::new(&program.texts), Vec::new(), 0);
    for (scans, cells) in test {
        for (input, cell) in program.inputs.iter().zip(cells) {
            held[input.given.index()] = cell.is_some().into();
            held[input.value.index()] =
                cell.as_ref().map_or(0, |it| ir::encode(it, |text| texts.intern(text)));
        }
        for _ in 0..*scans {
            held[Slot::CLOCK.index()] = scan as i64 * cycle;
            let (mut at, mut repeats) = (0, 0);
            while let Some(ir::Instruction { op, element }) = program.code.get(at) {
                let fault = match *op {
                    Op::Jump { when, is, target } if (held[when.index()] != 0) == is => {
                        repeats += u32::from(labels[&target] < at);
                        at = labels[&target];
                        (repeats > loop_limit).then_some(Fault::EndlessLoop)
                    }
                    Op::Trap { when, fault } => (held[when.index()] != 0).then_some(fault),
                    _ => {
                        if let Some((to, value)) = written(program, op, &held, &mut texts) {
                            held[to.index()] = value;
                        }
                        None
                    }
                };
                if let Some(fault) = fault {
                    return (readings, Some(Failure { fault, element: *element, scan }));
                }
                at += 1;
            }
            scan += 1;
        }
        let texts = texts.to_vec();
        readings.push(
            program.outputs.iter().map(|it| ir::decode(held[it.value.index()], &it.ty, &texts)).collect(),
        );
    }
    (readings, None)
}

fn written(program: &Program, op: &Op, held: &[i64], texts: &mut Texts) -> Option<(Slot, i64)> {
    let get = |slot: Slot| held[slot.index()];
    let kind = |slot: Slot| -> Kind { program[slot].kind };
    Some(match *op {
        Op::Copy { to, from } => (to, get(from)),
        Op::Convert { to, from } => (to, meaning::convert(kind(from), kind(to), get(from))),
        Op::Unary { op, to, from } => (to, meaning::unary(op, kind(to), get(from))),
        Op::Binary { op, to, left, right } => (to, meaning::binary(op, kind(to), get(left), get(right))),
        Op::Compare { relation, to, left, right } => {
            (to, meaning::compare(relation, kind(left), get(left), get(right)).into())
        }
        Op::Select { to, when, then, otherwise } => (to, get(if get(when) != 0 { then } else { otherwise })),
        Op::Text { function, to, ref arguments } => {
            (to, texts.apply(function, |at| arguments.get(at).map_or(0, |&slot| get(slot))))
        }
        Op::Load { to, from } => (to, get(from.slot(get(from.offset)))),
        Op::Store { to, from } => (to.slot(get(to.offset)), get(from)),
        Op::Jump { .. } | Op::Label(_) | Op::Trap { .. } | Op::Observe { .. } => return None,
    })
}
