//! KW's conversions to a string, which take a format as their second input.

use super::{Function, Operation};
use crate::compile::invoke::{Actual, Source};
use crate::compile::place::Term;
use crate::compile::typing::Operand;
use crate::compile::{Compiler, Lowered, error};
use crate::diagnostic::{Code, Span};
use crate::iec::Elementary;
use crate::ir::Kind;
use crate::ir::printf::Format;
use crate::ir::text::TextFunction;

/// The value and the format, if this is such a call.
pub fn with_format<'a, 'b>(function: Function, actuals: &'a [Actual<'b>]) -> Option<[&'a Actual<'b>; 2]> {
    let ([first, second], Operation::Convert(Elementary::String)) = (actuals, function.operation) else {
        return None;
    };
    let is_format = |actual: &Actual<'_>| actual.pin.is_some_and(|pin| pin.name.is("FORMAT"));
    let [value, format] = if is_format(first) { [second, first] } else { [first, second] };
    let is_given = !matches!(format.source, Source::Open);
    (is_given && (is_format(format) || format.pin.is_none() || format.drawn)).then_some([value, format])
}

impl Compiler<'_> {
    pub(super) fn printed(
        &mut self,
        function: Function,
        [value, format]: [&Actual<'_>; 2],
        span: Span,
    ) -> Lowered<Term> {
        let given = self.arguments(function, std::slice::from_ref(value), None, span)?;
        self.probe_function(function.operation, &[Some(value)], &given);
        let value = self.read(&given[0].0, given[0].1)?;
        let text = self.actual(format, Some(&Elementary::String.into()))?;
        let text = text.map(|term| self.read(&term, format.span)).transpose()?;
        let ty = value.ty.base();
        let is_known =
            |text: &Operand| self.emit.stated_text(text.slot).and_then(|it| Format::parse(it, ty)).is_some();
        let Some(text) = text.filter(is_known) else {
            let help = format!(
                "a constant with one %d, %u, %x or %c for an integer, or one %f for a REAL, can; \
                 or test the POU that calls `{0}`, with `--stub {0}`",
                self.frame.unit.name
            );
            let message = format!("this format of `{function}` cannot be run");
            return Err(error(Code::Unsupported, message, format.span).help(help));
        };
        let slot = self.emit.text(TextFunction::Print(ty), Kind::Text, &[value.slot, text.slot]);
        Ok(Term::Value(Operand::new(slot, Elementary::String)))
    }
}
