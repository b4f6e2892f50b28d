//! A POU's logic as units that say nothing of ids, lines, layout or comments.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::diagnostic::Span;
use crate::syntax::{
    Action, Argument, AssignMode, Body, Call, Condition, Edge, Element, ElementKind, Expr, ExprKind, Input,
    Instruction, InstructionKind, LocalId, Logic, Modifiers, Name, Node, Pou, Statement, StatementKind,
    Storage, When,
};

/// What every jump writes and every unit reads, since it may decide whether that runs.
const FLOW: &str = "<flow>";

/// A statement without those within it, a line of IL, or an element of a diagram.
pub struct Unit {
    pub span: Span,
    pub body: Option<Name>,
    pub id: Option<LocalId>,
    pub text: String,
    /// The units that feed it or hold it, each with the way in which it does.
    pub sources: Vec<(usize, String)>,
    /// The first name of each path. Those of functions and types of blocks count as read.
    pub reads: Vec<Name>,
    pub writes: Vec<Name>,
    /// Of its expressions and all their parts.
    pub parts: Vec<Span>,
}

pub fn units(pou: &Pou) -> Vec<Unit> {
    let mut reader = Reader { units: Vec::new(), body: None };
    let own =
        pou.bodies.iter().chain(&pou.actions).chain(&pou.transitions).map(|body| (body.name.clone(), body));
    let of_methods =
        pou.methods.iter().flat_map(|it| it.bodies.iter().map(|body| (Some(it.name.name.clone()), body)));
    for (name, body) in own.chain(of_methods) {
        reader.body = name;
        reader.body(body, None);
    }
    reader.units
}

fn root(path: &Expr) -> Option<&Name> {
    match &path.kind {
        ExprKind::Name(name) | ExprKind::Address(name) => Some(name),
        ExprKind::Member(of, _)
        | ExprKind::Part { of, .. }
        | ExprKind::Index(of, _)
        | ExprKind::Deref(of) => root(of),
        _ => None,
    }
}

impl Unit {
    fn say(&mut self, word: impl std::fmt::Display) -> &mut Self {
        self.text += &format!("{word};").to_uppercase();
        self
    }

    fn read(&mut self, expr: &Expr) -> &mut Self {
        self.note(Node::Expr(expr));
        self.say(expr)
    }

    fn write(&mut self, target: &Expr) -> &mut Self {
        self.writes.extend(root(target).cloned());
        // Other writes to a variable have no bearing on this one, but its indices do.
        let known = self.reads.len();
        self.read(target);
        if let Some(at) = self.reads[known..].iter().position(|name| Some(name) == root(target)) {
            self.reads.remove(known + at);
        }
        self
    }

    fn call(&mut self, call: &Call) -> &mut Self {
        self.note(Node::Call(call));
        self.say(call)
    }

    fn jump(&mut self, how: impl std::fmt::Display) -> &mut Self {
        self.writes.push(FLOW.into());
        self.say(how)
    }

    fn note(&mut self, node: Node<'_>) {
        node.walk(&mut |node| match node {
            Node::Expr(expr) => {
                self.parts.push(expr.span);
                match &expr.kind {
                    ExprKind::Name(name) | ExprKind::Address(name) => self.reads.push(name.clone()),
                    ExprKind::Assign(target, _) => self.writes.extend(root(target).cloned()),
                    _ => {}
                }
            }
            Node::Call(call) => {
                let outputs = call.arguments.iter().filter_map(|argument| match argument {
                    Argument::Output { target, .. } => root(target),
                    _ => None,
                });
                self.writes.extend(outputs.chain(root(&call.callee)).cloned());
            }
            _ => {}
        });
    }

    fn modify(&mut self, Modifiers { negated, edge, storage }: Modifiers) -> &mut Self {
        let edge = edge.map_or("", |edge| if edge == Edge::Rising { "P" } else { "F" });
        let storage = storage.map_or("", |storage| if storage == Storage::Set { "S" } else { "R" });
        self.say(format_args!("{}{edge}{storage}", if negated { "N" } else { "" }))
    }
}

struct Reader {
    units: Vec<Unit>,
    body: Option<Name>,
}

type Holder = Option<(usize, String)>;

impl Reader {
    fn add(&mut self, span: Span, holder: &Holder) -> &mut Unit {
        let (text, parts, body) = (String::new(), Vec::new(), self.body.clone());
        // An action runs when something names it.
        let reads = body.iter().cloned().chain([FLOW.into()]).collect();
        let sources = holder.iter().cloned().collect();
        self.units.push(Unit { span, body, id: None, text, sources, reads, writes: Vec::new(), parts });
        self.units.last_mut().expect("pushed above")
    }

    fn body(&mut self, body: &Body, holder: Holder) {
        match &body.logic {
            Logic::Statements(statements) => self.statements(statements, &holder),
            Logic::Instructions(lines) => self.lines(lines, &holder),
            Logic::Diagram(diagram) => {
                let first = self.units.len();
                let places =
                    diagram.elements.iter().enumerate().map(|(at, it)| (it.id, first + at)).collect();
                for element in &diagram.elements {
                    let unit = self.add(element.span, &holder);
                    unit.id = Some(element.id);
                    describe(&element.kind, unit);
                    element
                        .kind
                        .inputs()
                        .into_iter()
                        .enumerate()
                        .for_each(|(at, it)| connect(unit, at, it, &places));
                }
                diagram
                    .elements
                    .iter()
                    .enumerate()
                    .for_each(|(at, element)| self.within(element, first + at));
            }
            Logic::Unreadable(_) => {}
        }
    }

    fn within(&mut self, element: &Element, unit: usize) {
        let holder = |at: usize| Some((unit, at.to_string()));
        match &element.kind {
            ElementKind::Execute { statements, .. } => self.statements(statements, &holder(0)),
            ElementKind::Transition { condition: Condition::Inline(body), .. } => {
                let first = self.units.len();
                self.body(body, None);
                let inner = (first..self.units.len()).map(|at| (at, "if".to_owned())).collect_vec();
                self.units[unit].sources.extend(inner);
            }
            ElementKind::Actions { actions, .. } => {
                for (at, association) in actions.iter().enumerate() {
                    if let Action::Inline(body) = &association.action {
                        self.body(body, holder(at));
                    }
                }
            }
            _ => {}
        }
    }

    fn statements(&mut self, statements: &[Statement], holder: &Holder) {
        for statement in statements {
            let own = self.units.len();
            let blocks = head(&statement.kind, self.add(statement.span, holder));
            for (at, block) in blocks.into_iter().enumerate() {
                self.statements(block, &Some((own, at.to_string())));
            }
        }
    }

    fn lines(&mut self, lines: &[Instruction], holder: &Holder) {
        let mut before = None;
        for line in lines {
            let first = self.units.len();
            if let InstructionKind::Nested { inner, .. } = &line.kind {
                self.lines(inner, holder);
            }
            let own = self.units.len();
            let unit = self.add(line.span, holder);
            let result = before.replace(own).filter(|_| !matches!(line.kind, InstructionKind::Load { .. }));
            let bracketed = (own > first).then(|| (own - 1, "(".to_owned()));
            unit.sources.extend(result.map(|line| (line, String::new())).into_iter().chain(bracketed));
            spell(&line.kind, unit);
        }
    }
}

/// Describes a statement, and gives the blocks of statements within it.
fn head<'a>(kind: &'a StatementKind, unit: &mut Unit) -> Vec<&'a [Statement]> {
    let mut blocks: Vec<&[Statement]> = Vec::new();
    match kind {
        StatementKind::Assign { target, mode, value } => {
            let sign = match mode {
                AssignMode::Value => ":=",
                AssignMode::Set => "S=",
                AssignMode::Reset => "R=",
                AssignMode::Reference => "REF=",
            };
            unit.write(target).say(sign).read(value);
        }
        StatementKind::Call(call) => _ = unit.call(call),
        StatementKind::Evaluate(value) => _ = unit.read(value),
        StatementKind::If { branches, otherwise } => {
            branches.iter().for_each(|branch| _ = unit.say("IF").read(&branch.condition));
            blocks.extend(branches.iter().map(|branch| &branch.body[..]).chain([&otherwise[..]]));
        }
        StatementKind::Case { selector, arms, otherwise } => {
            unit.say("CASE").read(selector);
            for label in arms.iter().flat_map(|arm| &arm.labels) {
                unit.read(&label.low);
                label.high.iter().for_each(|high| _ = unit.say("..").read(high));
            }
            blocks.extend(arms.iter().map(|arm| &arm.body[..]).chain([&otherwise[..]]));
        }
        StatementKind::For(it) => {
            unit.say("FOR").write(&it.counter);
            [&it.from, &it.to].into_iter().chain(&it.step).for_each(|bound| _ = unit.read(bound));
            blocks.push(&it.body);
        }
        StatementKind::While(branch) | StatementKind::Repeat(branch) => {
            unit.say(if matches!(kind, StatementKind::While(_)) { "WHILE" } else { "UNTIL" })
                .read(&branch.condition);
            blocks.push(&branch.body);
        }
        StatementKind::Exit => _ = unit.jump("EXIT"),
        StatementKind::Continue => _ = unit.jump("CONTINUE"),
        StatementKind::Return => _ = unit.jump("RETURN"),
        StatementKind::Label(name) => _ = unit.jump(format_args!("{name}:")),
        StatementKind::Jump(name) => _ = unit.jump("JMP").say(name),
        StatementKind::Foreign => {}
    }
    blocks
}

fn spell(kind: &InstructionKind, unit: &mut Unit) {
    let condition = |when: &When| match when {
        When::Always => "",
        When::IfTrue => "C",
        When::IfFalse => "CN",
    };
    match kind {
        InstructionKind::Label(name) => unit.jump(format_args!("{name}:")),
        InstructionKind::Load { operand, negated } => unit.say("LD").say(negated).read(operand),
        InstructionKind::Store { target, negated } => unit.say("ST").say(negated).write(target),
        InstructionKind::Set(target) => unit.say("S").write(target),
        InstructionKind::Reset(target) => unit.say("R").write(target),
        InstructionKind::Not => unit.say("NOT"),
        InstructionKind::Apply { operator, negated, operand } => {
            unit.say(operator).say(negated).read(operand)
        }
        InstructionKind::Nested { operator, negated, .. } => unit.say(operator).say(negated),
        InstructionKind::Function { name, operands } => {
            unit.reads.push(name.name.clone());
            operands.iter().fold(unit.say(name), Unit::read)
        }
        InstructionKind::FormalFunction(call) => unit.call(call),
        InstructionKind::Drive { pin, instance } => unit.say(pin).read(instance).write(instance),
        InstructionKind::Call { when, call } => unit.say("CAL").say(condition(when)).call(call),
        InstructionKind::Jump { when, label } => unit.jump("JMP").say(condition(when)).say(label),
        InstructionKind::Return { when } => unit.jump("RET").say(condition(when)),
    };
}

fn connect(unit: &mut Unit, position: usize, input: &Input, places: &FxHashMap<LocalId, usize>) {
    input.value.iter().fold(unit.modify(input.modifiers), Unit::read);
    for wire in &input.wires {
        let way = format!("{position}:{}", wire.pin.as_ref().map_or("", Name::as_str)).to_uppercase();
        unit.sources.extend(places.get(&wire.source).map(|&source| (source, way)));
    }
}

fn describe(kind: &ElementKind, unit: &mut Unit) {
    match kind {
        ElementKind::Block(block) => {
            unit.reads.push(block.type_name.name.clone());
            block.instance.iter().fold(unit.say(&block.type_name), |unit, it| unit.read(it).write(it));
            block.inputs.iter().chain(&block.in_outs).for_each(|pin| _ = unit.say(&pin.name));
            block
                .outputs
                .iter()
                .for_each(|pin| _ = pin.target.iter().fold(unit.modify(pin.modifiers), Unit::write));
        }
        ElementKind::Read { value, modifiers } => _ = unit.say("READ").read(value).modify(*modifiers),
        ElementKind::Write { target, .. } => _ = unit.say("WRITE").write(target),
        ElementKind::ReadWrite { target, output, .. } => _ = unit.read(target).write(target).modify(*output),
        ElementKind::Contact { value, modifiers, .. } => {
            _ = unit.say("CONTACT").read(value).modify(*modifiers)
        }
        ElementKind::Connector { name, .. } => unit.say("CONNECTOR").writes.push(name.clone()),
        ElementKind::Continuation(name) => unit.say("CONTINUATION").reads.push(name.clone()),
        ElementKind::Label(name) => _ = unit.jump(format_args!("{name}:")),
        ElementKind::Jump { label, .. } => _ = unit.jump("JMP").say(label),
        ElementKind::Return(_) => _ = unit.jump("RETURN"),
        ElementKind::Step { name, initial, .. } => {
            unit.say("STEP").say(name).say(initial).reads.push(name.name.clone());
            unit.writes.push(name.name.clone());
        }
        ElementKind::JumpStep { target, .. } => unit.say("GOTO").say(target).writes.push(target.name.clone()),
        ElementKind::Transition { condition, negated, priority, .. } => {
            unit.say("TRANSITION").say(negated).say(priority.unwrap_or(-1));
            match condition {
                Condition::Expression(expr) => _ = unit.read(expr),
                Condition::Named(name) => unit.say(name).reads.push(name.name.clone()),
                Condition::Wired(_) | Condition::Inline(_) => {}
            }
        }
        ElementKind::Junction { simultaneous, .. } => _ = unit.say("JUNCTION").say(simultaneous),
        ElementKind::Actions { actions, .. } => {
            for association in actions {
                association
                    .duration
                    .iter()
                    .fold(unit.say(format_args!("{:?}", association.qualifier)), Unit::read);
                if let Action::Named(name) = &association.action {
                    unit.write(name);
                }
            }
        }
        ElementKind::Execute { .. } => _ = unit.say("EXECUTE"),
        ElementKind::LeftRail
        | ElementKind::RightRail(_)
        | ElementKind::Comment(_)
        | ElementKind::Unreadable(_) => {}
    }
}
