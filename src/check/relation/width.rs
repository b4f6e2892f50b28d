//! Runs the program with integers of 64 bits, to see whether an overflow reaches an output.

use itertools::Itertools;

use super::{Oracles, Parted, judged};
use crate::budget::Stop;
use crate::check::Checked;
use crate::check::finding::{Finding, Kind as FindingKind};
use crate::check::modest::Modest;
use crate::diagnostic::Severity;
use crate::diff::link::{LONG, each_slot};
use crate::diff::search::{Effort, End};
use crate::iec::{Elementary, Scalar};
use crate::ir::{Binary, ElementId, Kind, Op, Patch, Program, Slot, Unary};
use crate::smt::program::Test;

/// So many overflows are followed, one after the other.
const MOST_FOLLOWED: usize = 8;

const SOME_RESULT: &str = "a result does not fit, and wraps";

fn is_narrow(kind: Kind) -> bool {
    matches!(kind, Kind::Int(int) if int.bits < 64)
}

fn can_overflow(program: &Program, op: &Op) -> bool {
    let calculates = matches!(
        op,
        Op::Binary { op: Binary::Add | Binary::Sub | Binary::Mul | Binary::Div, .. }
            | Op::Unary { op: Unary::Neg | Unary::Abs, .. }
    );
    calculates && op.target().is_some_and(|to| is_narrow(program[to].kind))
}

/// Every integer has 64 bits. Only the elements that `wrap` still cut their results to the declared width, so if
/// all do, it behaves as `program` does. Shifts and narrowing conversions always keep to that width.
fn widened(program: &Program, wraps: impl Fn(ElementId) -> bool) -> Program {
    let mut patch = Patch::extending(Program { code: Vec::new(), ..program.clone() });
    patch.program.slots.iter_mut().filter(|slot| is_narrow(slot.kind)).for_each(|slot| slot.kind = LONG);
    for (at, input) in program.inputs.iter().enumerate().filter(|it| is_narrow(program[it.1.value].kind)) {
        let from = patch.slot(program[input.value].kind, 0);
        patch.program.inputs[at].value = from;
        patch.push(Op::Convert { to: input.value, from });
    }
    let narrow_outputs = patch.program.outputs.iter_mut().filter(|it| is_narrow(program[it.value].kind));
    narrow_outputs
        .filter(|it| !matches!(it.ty, Scalar::Enum(_)))
        .for_each(|it| it.ty = Elementary::Lint.into());

    for instruction in &program.code {
        let (mut op, kind) = (instruction.op.clone(), |slot: Slot| program[slot].kind);
        patch.element = instruction.element;
        match op {
            Op::Convert { to, from } if is_narrow(kind(to)) && !holds(kind(to), kind(from)) => {
                let cut = patch.convert(from, kind(to));
                patch.push(Op::Convert { to, from: cut });
            }
            Op::Convert { to, from } if patch.kind(to) == patch.kind(from) => patch.copy(to, from),
            Op::Binary { op: Binary::Shl | Binary::Shr | Binary::Rol | Binary::Ror, to, .. }
            | Op::Unary { op: Unary::Not, to, .. }
            | Op::Text { to, .. } => {
                let result = patch.slot(kind(to), 0);
                let mut position = 0..;
                // The target comes first, except among the arguments of a text function.
                let target = if let Op::Text { arguments, .. } = &op { arguments.len() } else { 0 };
                each_slot(&mut op, |slot| {
                    *slot = if position.next() == Some(target) {
                        result
                    } else {
                        patch.convert(*slot, kind(*slot))
                    };
                });
                patch.push(op);
                patch.push(if is_narrow(kind(to)) {
                    Op::Convert { to, from: result }
                } else {
                    Op::Copy { to, from: result }
                });
            }
            _ => {
                let cut = op.target().filter(|_| can_overflow(program, &op) && wraps(instruction.element));
                patch.push(op);
                if let Some(to) = cut {
                    let from = patch.convert(to, kind(to));
                    patch.push(Op::Convert { to, from });
                }
            }
        }
    }
    patch.finish()
}

/// Whether every value of `inner` is one of `outer`.
fn holds(outer: Kind, inner: Kind) -> bool {
    let (Kind::Int(outer), Kind::Int(inner)) = (outer, inner) else { return false };
    outer.range().0 <= inner.range().0 && inner.range().1 <= outer.range().1
}

impl Oracles<'_> {
    pub(super) fn wider_arithmetic(&self, checked: &mut Checked) -> Result<(), Stop> {
        let overflows = || checked.findings.iter().filter(|it| it.kind == FindingKind::Overflow);
        if overflows().next().is_none() && checked.undecided.iter().all(|it| it.kind != FindingKind::Overflow)
        {
            return Ok(());
        }
        let start = overflows().filter_map(|it| Some(it.witness.as_ref()?.test.clone())).collect_vec();
        let program = &self.bench.original;
        let suspects = program.code.iter().filter(|it| can_overflow(program, &it.op)).map(|it| it.element);
        let (suspects, own) = (suspects.unique().collect_vec(), widened(program, |_| true));
        let against =
            |wrapping: &[ElementId]| self.pair([own.clone(), widened(program, |it| wrapping.contains(&it))]);
        let (mut blamed, mut ends) = (Vec::new(), Vec::new());
        while blamed.len() < suspects.len().min(MOST_FOLLOWED) {
            let pair = against(&blamed);
            ends.push(self.search(&pair, Effort::USUAL, &start)?);
            let Some(End::Parted(test)) = ends.last() else { break };
            let Some(culprit) = self.culprit(&suspects, &blamed, test, &pair.sides[1])? else { break };
            blamed.push(culprit);
            self.follow(culprit, self.parted(&pair, test), checked);
        }
        checked.oracles.extend(judged("wider-arithmetic", &ends));
        Ok(())
    }

    /// The first element whose wrapping alone changes what the test gives in the `wide` program.
    fn culprit(
        &self,
        suspects: &[ElementId],
        blamed: &[ElementId],
        test: &Test,
        wide: &Program,
    ) -> Result<Option<ElementId>, Stop> {
        for &suspect in suspects.iter().filter(|it| !blamed.contains(it)) {
            let narrower = widened(&self.bench.original, |it| it == suspect || blamed.contains(&it));
            if self.pair([narrower, wide.clone()]).parting(
                std::slice::from_ref(test),
                u64::MAX,
                self.budget,
            )?[0]
                .is_some()
            {
                return Ok(Some(suspect));
            }
        }
        Ok(None)
    }

    /// One fault is one finding, so an overflow that is known only gains its effect, and a test that shows that.
    fn follow(&self, culprit: ElementId, parted: Parted, checked: &mut Checked) {
        let element = &self.bench.original[culprit];
        let is_modest = Modest::new(self.bench, self.model).holds(&parted.witness.test);
        let is_known =
            |it: &Finding| it.kind == FindingKind::Overflow && it.element.as_ref() == Some(element);
        let known = checked.findings.iter().position(is_known).unwrap_or_else(|| {
            checked.undecided.retain(|it| it.kind != FindingKind::Overflow || it.element != *element);
            let severity = if is_modest { Severity::Warning } else { Severity::Note };
            let finding = Finding::new(FindingKind::Overflow, severity, "wider", SOME_RESULT);
            checked.findings.push(Finding { element: Some(element.clone()), ..finding });
            checked.findings.len() - 1
        });
        let is_one_of_several = checked.findings.iter().filter(|it| is_known(it)).count() > 1;
        let finding = &mut checked.findings[known];
        if is_modest || finding.severity == Severity::Note {
            if is_one_of_several {
                // The new witness may wrap in another operation of the element.
                finding.message = SOME_RESULT.to_owned();
            }
            finding.message += &format!("; with wider arithmetic, {}", parted.effect);
            finding.witness = Some(parted.witness);
        }
    }
}
