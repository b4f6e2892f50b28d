//! Textual SFC, read into the same elements and wires as a drawn chart.

use rustc_hash::FxHashMap;

use super::expression::whole_number;
use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::{
    Action, Association, Body, Condition, Diagram, Element, ElementKind, Frame, Ident, Input, Language,
    LocalId, Logic, Name, Qualifier, Wire,
};

struct Transition {
    name: Option<Name>,
    priority: Option<i64>,
    from: Vec<Ident>,
    to: Vec<Ident>,
    condition: Condition,
    span: Span,
}

/// An element's id is its index plus one.
#[derive(Default)]
struct Chart {
    elements: Vec<Element>,
    steps: FxHashMap<Name, usize>,
}

impl Chart {
    fn add(&mut self, kind: ElementKind, span: Span) -> usize {
        let id = LocalId(self.elements.len() as u64 + 1);
        self.elements.push(Element { id, kind, network: 0, order: None, frame: Frame::default(), span });
        self.elements.len() - 1
    }

    fn wire(&self, source: usize, span: Span) -> Wire {
        Wire { source: self.elements[source].id, pin: None, path: Vec::new(), span }
    }

    fn input(&self, sources: &[usize], span: Span) -> Input {
        Input { wires: sources.iter().map(|&source| self.wire(source, span)).collect(), ..Input::default() }
    }

    fn step(&self, name: &Ident) -> Parsed<usize> {
        self.steps.get(&name.name).copied().ok_or_else(|| {
            let names = self.elements.iter().filter_map(|element| match &element.kind {
                ElementKind::Step { name, .. } => Some(name.name.as_str()),
                _ => None,
            });
            Diagnostic::error(Code::UnknownName, format!("there is no step `{name}`"))
                .at(name.span)
                .suggest(name.name.as_str(), names)
        })
    }

    fn add_simultaneous(&mut self, sources: &[usize], span: Span) -> usize {
        self.add(ElementKind::Junction { simultaneous: true, input: self.input(sources, span) }, span)
    }

    fn connect(&mut self, transition: Transition) -> Parsed<()> {
        let Transition { name, priority, from, to, condition, span } = transition;
        let mut sources = from.iter().map(|step| self.step(step)).collect::<Parsed<Vec<_>>>()?;
        if sources.len() > 1 {
            sources = vec![self.add_simultaneous(&sources, span)];
        }
        let input = self.input(&sources, span);
        let mut last =
            self.add(ElementKind::Transition { name, condition, negated: false, priority, input }, span);
        if to.len() > 1 {
            last = self.add_simultaneous(&[last], span);
        }
        for target in &to {
            let (step, wire) = (self.step(target)?, self.wire(last, target.span));
            if let ElementKind::Step { input, .. } = &mut self.elements[step].kind {
                input.wires.push(wire);
            }
        }
        Ok(())
    }
}

impl Parser<'_> {
    pub fn at_chart(&self) -> bool {
        self.at_any(&["INITIAL_STEP", "STEP", "TRANSITION"])
            && self.kind_ahead(1) == Kind::Word
            && self.kind_ahead(2) != Kind::Equal
    }

    /// Reads steps, transitions and the actions between them.
    pub fn chart(&mut self, actions: &mut Vec<Body>) -> Body {
        let start = self.span();
        let logic = match self.chart_elements(actions) {
            Ok(elements) => Logic::Diagram(Diagram { elements }),
            Err(problem) => {
                self.skip_until(|parser| {
                    parser.at_boundary() && !parser.at_any(&["ACTION", "END_ACTION", "END_TRANSITION"])
                });
                Logic::Unreadable(vec![problem])
            }
        };
        Body { name: None, language: Some(Language::Sfc), logic, text: None, span: self.span_from(start) }
    }

    fn chart_elements(&mut self, actions: &mut Vec<Body>) -> Parsed<Vec<Element>> {
        let (mut chart, mut transitions) = (Chart::default(), Vec::new());
        loop {
            self.skip_semicolons();
            if self.at_any(&["INITIAL_STEP", "STEP"]) {
                self.step(&mut chart)?;
            } else if self.at_word("TRANSITION") {
                transitions.push(self.transition()?);
            } else if self.at_word("ACTION") {
                actions.push(self.action()?.1);
            } else if self.at_boundary() {
                transitions.into_iter().try_for_each(|transition| chart.connect(transition))?;
                return Ok(chart.elements);
            } else {
                return Err(self.unexpected("`STEP`, `TRANSITION` or `ACTION`"));
            }
        }
    }

    fn step(&mut self, chart: &mut Chart) -> Parsed<()> {
        let (opened, initial) = (self.span(), self.at_word("INITIAL_STEP"));
        self.advance();
        let name = self.ident("the name of the step")?;
        self.expect(":")?;
        let mut actions = Vec::new();
        while !self.at_word("END_STEP") && !self.at_boundary() && !self.at_chart() {
            actions.push(self.association()?);
        }
        self.expect_closing("END_STEP", opened)?;
        let (key, span) = (name.name.clone(), name.span);
        let step = chart.add(ElementKind::Step { name, initial, input: Input::default() }, span);
        if let Some(earlier) = chart.steps.insert(key.clone(), step) {
            return Err(Diagnostic::error(Code::DuplicateName, format!("there are two steps named `{key}`"))
                .at(span)
                .secondary(chart.elements[earlier].span, "the first"));
        }
        if !actions.is_empty() {
            chart.add(ElementKind::Actions { actions, input: chart.input(&[step], span) }, span);
        }
        Ok(())
    }

    /// `Lamp(L, T#2s);`
    fn association(&mut self) -> Parsed<Association> {
        let start = self.span();
        let action = Action::Named(self.operand()?);
        let (mut qualifier, mut duration) = (Qualifier::N, None);
        if self.eat(Kind::Open) {
            if !self.at(Kind::Close) {
                qualifier = Qualifier::parse(self.text())
                    .ok_or_else(|| self.unexpected("a qualifier such as `N`, `S`, `R` or `P`"))?;
                self.advance();
            }
            if matches!(
                qualifier,
                Qualifier::L | Qualifier::D | Qualifier::Sd | Qualifier::Ds | Qualifier::Sl
            ) {
                self.expect(",").map_err(|problem| problem.help("this qualifier needs a duration"))?;
                duration = Some(self.expression()?);
            }
            // An indicator variable is only there to be shown.
            while self.eat(Kind::Comma) {
                self.operand()?;
            }
            self.expect(")")?;
        }
        self.expect_semicolon()?;
        Ok(Association { qualifier, duration, action, span: self.span_from(start) })
    }

    fn transition(&mut self) -> Parsed<Transition> {
        let opened = self.span();
        self.advance();
        let name = (self.at(Kind::Word) && !self.at_word("FROM")).then(|| self.take_ident().name);
        let priority = if self.eat(Kind::Open) { Some(self.priority()?) } else { None };
        self.expect("FROM")?;
        let from = self.step_names()?;
        self.expect("TO")?;
        let to = self.step_names()?;
        let span = self.span_from(opened);
        let condition = if self.eat(Kind::Colon) {
            Condition::Inline(Box::new(self.body(name.clone())))
        } else {
            self.expect(":=")?;
            Condition::Expression(self.expression()?)
        };
        self.skip_semicolons();
        self.expect_closing("END_TRANSITION", opened)?;
        Ok(Transition { name, priority, from, to, condition, span })
    }

    fn priority(&mut self) -> Parsed<i64> {
        self.expect("PRIORITY")?;
        self.expect(":=")?;
        let refusal = self.unexpected("a whole number");
        let priority =
            whole_number(&self.operand()?).and_then(|number| number.try_into().ok()).ok_or(refusal)?;
        self.expect(")")?;
        Ok(priority)
    }

    fn step_names(&mut self) -> Parsed<Vec<Ident>> {
        let bracketed = self.eat(Kind::Open);
        let names = self.list(|parser| parser.ident("the name of a step"))?;
        if bracketed {
            self.expect(")")?;
        }
        Ok(names)
    }
}
