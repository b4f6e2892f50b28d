//! Hands terms to Z3 as bit-vectors, and asks whether some can hold together.
//!
//! A number is divided by its stride and gets just the bits that its range needs. The result of an opaque term is
//! at first any number in its range. If an answer rests on a wrong one, Z3 is told that equal operands give equal
//! results, which is all that two versions of a program mostly need, and only then what the result is. So
//! "impossible" is always true, and "possible" is true unless texts or transcendental functions take part.

use rustc_hash::{FxHashMap, FxHashSet};
use z3::ast::{BV, Bool};
use z3::{Model, Params, SatResult};

use super::effort::Effort;
use super::floats::definition;
use super::range::{Range, common_divisor};
use super::term::{Node, Term, Terms, Values};
use crate::budget::Stop;
use crate::ir::Binary;

/// How often one question may be asked again because the answer got a function wrong.
const MOST_CORRECTIONS: usize = 16;

/// What it costs to hand a term over and to read it back, in Z3's steps.
const STEPS_PER_TERM: u64 = 100;

pub enum Answer {
    Possible(Values),
    /// With the assumptions that this needs.
    Impossible(Vec<Term>),
    TooHard,
}

pub struct Circuit<'a> {
    z3: z3::Solver,
    effort: &'a Effort<'a>,
    truths: FxHashMap<Term, Bool>,
    /// Signed, and divided by the stride.
    numbers: FxHashMap<Term, BV>,
    /// Each after its operands.
    lowered: Vec<Term>,
    /// Z3 assumes only variables, so each assumption gets one that implies it.
    switches: FxHashMap<Term, Bool>,
    required: Vec<Term>,
    opaque: Vec<Term>,
    /// The opaque terms that are tied to their siblings, and those that are tied to their operands.
    related: FxHashSet<Term>,
    defined: FxHashSet<Term>,
}

pub fn constant(number: i128, width: u32) -> BV {
    match i64::try_from(number) {
        Ok(number) => resized(&BV::from_i64(number, 64), width),
        Err(_) => {
            resized(&BV::from_i64((number >> 64) as i64, 64).concat(BV::from_u64(number as u64, 64)), width)
        }
    }
}

pub fn resized(bits: &BV, width: u32) -> BV {
    match bits.get_size() {
        size if size < width => bits.sign_ext(width - size),
        size if size > width => bits.extract(width - 1, 0),
        _ => bits.clone(),
    }
}

impl<'a> Circuit<'a> {
    pub fn new(effort: &'a Effort<'a>) -> Self {
        let z3 = z3::Solver::new_for_logic("QF_FD").unwrap_or_default();
        let mut params = Params::new();
        params.set_u32("rlimit", effort.steps_at_once());
        params
            .set_u32("max_memory", (effort.budget.free_bytes() >> 20).try_into().unwrap_or(u32::MAX).max(1));
        params.set_bool("ctrl_c", false);
        z3.set_params(&params);
        let (truths, numbers, lowered, switches, required, opaque, related, defined) = Default::default();
        Self { z3, effort, truths, numbers, lowered, switches, required, opaque, related, defined }
    }

    /// Holds for all later questions.
    pub fn require(&mut self, terms: &Terms, fact: Term) {
        self.include(terms, [fact]);
        self.z3.assert(&self.truths[&fact]);
        self.required.push(fact);
    }

    /// Later answers give these terms their values.
    pub fn include(&mut self, terms: &Terms, roots: impl IntoIterator<Item = Term>) {
        for term in
            terms.cone(roots, |term| self.truths.contains_key(&term) || self.numbers.contains_key(&term))
        {
            if terms.is_truth(term) {
                self.truths.insert(term, self.truth(terms, term));
            } else if matches!(terms[term], Node::Variable(_)) || terms.is_opaque(term) {
                self.numbers.insert(term, self.unknown(terms.range(term)));
                self.opaque.extend(terms.is_opaque(term).then_some(term));
            } else {
                self.numbers.insert(term, self.number(terms, term));
            }
            self.effort.charge(STEPS_PER_TERM);
            self.lowered.push(term);
        }
    }

    pub fn check(&mut self, terms: &Terms, assumptions: &[Term]) -> Result<Answer, Stop> {
        self.effort.budget.check()?;
        if assumptions.contains(&Term::FALSE) {
            return Ok(Answer::Impossible(vec![Term::FALSE]));
        }
        self.include(terms, assumptions.iter().copied());
        let switches = Vec::from_iter(assumptions.iter().map(|&assumption| self.switch(terms, assumption)));
        for corrections in 0.. {
            if self.effort.is_used_up() {
                return Ok(Answer::TooHard);
            }
            let result = self.z3.check_assumptions(&switches);
            self.effort.read(&self.z3);
            self.effort.budget.check()?;
            if result == SatResult::Unsat {
                let core = self.z3.get_unsat_core();
                let needed = assumptions.iter().zip(&switches).filter(|(_, switch)| core.contains(switch));
                return Ok(Answer::Impossible(needed.map(|(&assumption, _)| assumption).collect()));
            }
            let model = (result == SatResult::Sat).then(|| self.z3.get_model()).flatten();
            let Some(answer) = model.and_then(|model| self.values(terms, &model)) else { break };
            if self.opaque.is_empty() {
                return Ok(Answer::Possible(answer));
            }
            let truth = self.truth_of(terms, &answer);
            let unmet = self.required.iter().chain(assumptions).copied().filter(|&it| !truth.holds(it));
            let culprits = terms.culprits(unmet.collect(), &answer, &truth);
            if culprits.is_empty() || corrections == MOST_CORRECTIONS {
                return Ok(Answer::Possible(if culprits.is_empty() { truth } else { answer }));
            }
            if !self.relate(terms, &culprits, &answer) {
                culprits.into_iter().for_each(|term| self.correct(terms, term, &answer));
            }
        }
        let reason = self.z3.get_reason_unknown();
        if reason.is_some_and(|reason| reason.contains("memory")) {
            Err(Stop::MemoryLimit)
        } else {
            Ok(Answer::TooHard)
        }
    }

    fn switch(&mut self, terms: &Terms, assumption: Term) -> Bool {
        if matches!(terms[assumption], Node::Variable(_)) {
            return self.truths[&assumption].clone();
        }
        let switch = self.switches.entry(assumption).or_insert_with(|| {
            let switch = Bool::fresh_const("assumed");
            self.z3.assert(switch.implies(&self.truths[&assumption]));
            switch
        });
        switch.clone()
    }

    fn values(&self, terms: &Terms, model: &Model) -> Option<Values> {
        let mut values = Values::default();
        for &term in &self.lowered {
            match (&terms[term], self.numbers.get(&term)) {
                (Node::Variable(_), None) => {
                    values.set(term, model.eval(&self.truths[&term], true)?.as_bool()?.into())
                }
                (node, Some(bits)) if matches!(node, Node::Variable(_)) || terms.is_opaque(term) => {
                    let range = terms.range(term);
                    let width = bits.get_size() - u32::from(range.low >= 0);
                    let read = i128::from(model.eval(&resized(bits, width), true)?.as_u64()?);
                    let sign = if range.low < 0 { read >> (width - 1) << width } else { 0 };
                    values.set(term, (read - sign) * range.stride);
                }
                _ => values.derive(terms, term),
            }
        }
        Some(values)
    }

    /// What the variables of an answer really lead to.
    fn truth_of(&self, terms: &Terms, answer: &Values) -> Values {
        let mut truth = answer.clone();
        self.lowered.iter().for_each(|&term| truth.derive(terms, term));
        truth
    }

    /// Tells Z3 that the culprits agree with their siblings. True if that rules out the answer.
    fn relate(&mut self, terms: &Terms, culprits: &[Term], answer: &Values) -> bool {
        let mut is_ruled_out = false;
        for &term in culprits {
            if !self.related.insert(term) {
                continue;
            }
            let equal = |sides: [Term; 2]| {
                let [left, right] = self.aligned(terms, sides, 0);
                left.eq(right)
            };
            let agree = |&[left, right]: &[Term; 2]| answer.get(left) == answer.get(right);
            for sibling in terms.siblings(term, &self.opaque) {
                for pairs in terms.pairings(term, sibling) {
                    is_ruled_out |= pairs.iter().all(agree) && !agree(&[term, sibling]);
                    let same = Vec::from_iter(pairs.into_iter().map(equal));
                    self.z3.assert(Bool::and(&same).implies(equal([term, sibling])));
                }
            }
        }
        is_ruled_out
    }

    /// Tells Z3 what a term means if it can be told, and else its result for the answer's operands.
    fn correct(&mut self, terms: &Terms, term: Term, answer: &Values) {
        let is_first = self.defined.insert(term);
        let Node::Call(function, operands) = &terms[term] else {
            return self.z3.assert(self.numbers[&term].eq(self.number(terms, term)));
        };
        let whole = |term: Term| self.scaled(terms, term, 1, terms.range(term).width(1));
        if is_first {
            let sides =
                Vec::from_iter(operands.iter().chain([&term]).map(|&it| (whole(it), terms.known(it))));
            definition(*function, term.index(), &sides).iter().for_each(|fact| self.z3.assert(fact));
        }
        if let Some(right) = terms[term].value(|operand| answer.get(operand)) {
            let is = |term: Term, value: i128| resized(&whole(term), 66).eq(constant(value, 66));
            let here = Vec::from_iter(operands.iter().map(|&operand| is(operand, answer.get(operand))));
            self.z3.assert(Bool::and(&here).implies(is(term, right)));
        }
    }

    fn truth(&self, terms: &Terms, term: Term) -> Bool {
        let of = |operand: Term| &self.truths[&operand];
        match terms[term] {
            Node::Truth(truth) => Bool::from_bool(truth),
            Node::Not([inner]) => of(inner).not(),
            Node::And([left, right]) => Bool::and(&[of(left), of(right)]),
            Node::Xor([left, right]) => of(left).xor(of(right)),
            Node::Choice([when, then, otherwise]) => of(when).ite(of(then), of(otherwise)),
            Node::AtMost(sides) => {
                let [left, right] = self.aligned(terms, sides, 0);
                left.bvsle(right)
            }
            Node::Equal(sides) => {
                let [left, right] = self.aligned(terms, sides, 0);
                left.eq(right)
            }
            _ => Bool::fresh_const("truth"),
        }
    }

    /// The low `width` bits of the term divided by `stride`, which divides its own.
    fn scaled(&self, terms: &Terms, term: Term, stride: i128, width: u32) -> BV {
        let bits = || resized(&self.numbers[&term], width);
        match (terms.known(term), terms.range(term).stride / stride) {
            (Some(number), _) => constant(number / stride, width),
            (None, 1) => bits(),
            (None, factor) => bits().bvmul(constant(factor, width)),
        }
    }

    /// Both in one unit and one width, with some bits to spare.
    fn aligned(&self, terms: &Terms, sides: [Term; 2], spare: u32) -> [BV; 2] {
        let [left, right] = sides.map(|side| terms.range(side));
        let stride = common_divisor(left.stride, right.stride).max(1);
        sides
            .map(|side| self.scaled(terms, side, stride, left.width(stride).max(right.width(stride)) + spare))
    }

    fn unknown(&self, range @ Range { stride, .. }: Range) -> BV {
        let (width, natural) = (range.width(stride), u32::from(range.low >= 0));
        let bits = BV::fresh_const("number", width - natural).zero_ext(natural);
        self.z3.assert(bits.bvsge(constant(range.low / stride, width)));
        self.z3.assert(bits.bvsle(constant(range.high / stride, width)));
        bits
    }

    fn number(&self, terms: &Terms, term: Term) -> BV {
        let range @ Range { stride, .. } = terms.range(term);
        let width = range.width(stride);
        let of = |operand: Term| self.scaled(terms, operand, stride, width);
        let bits = match terms[term] {
            Node::Number(number) => return constant(number.signum(), 2),
            Node::Choice([when, then, otherwise]) => self.truths[&when].ite(&of(then), &of(otherwise)),
            Node::Wrap(_, [inner]) => of(inner),
            Node::Exact(Binary::Mul, sides) if stride > 1 => {
                let [left, right] =
                    sides.map(|side| self.scaled(terms, side, terms.range(side).stride, width));
                left.bvmul(right)
            }
            Node::Exact(op @ (Binary::Div | Binary::Rem), sides) => {
                let is_natural = sides.iter().all(|&side| terms.range(side).low >= 0);
                let [left, right] = self.aligned(terms, sides, u32::from(!is_natural));
                let result = match (op, is_natural) {
                    (Binary::Div, true) => left.bvudiv(&right),
                    (Binary::Div, false) => left.bvsdiv(&right),
                    (_, true) => left.bvurem(&right),
                    (_, false) => left.bvsrem(&right),
                };
                let zero = constant(0, left.get_size());
                resized(&right.eq(&zero).ite(&zero, &result), width)
            }
            Node::Exact(op, [left, right]) => match op {
                Binary::Add => of(left).bvadd(of(right)),
                Binary::Sub => of(left).bvsub(of(right)),
                Binary::Mul => of(left).bvmul(of(right)),
                Binary::And => of(left).bvand(of(right)),
                Binary::Or => of(left).bvor(of(right)),
                _ => of(left).bvxor(of(right)),
            },
            _ => return self.unknown(range),
        };
        if range.low >= 0 { bits.extract(width - 2, 0).zero_ext(1) } else { bits }
    }
}
