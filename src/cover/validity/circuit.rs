//! Writes formulas as clauses. A column has one literal for each value; a number is its bits in
//! two's complement, lowest first, and wide enough never to overflow.

use batsat::{Lit, SolverInterface};
use rustc_hash::FxHashMap;

use super::sat::Solver;
use crate::budget::{Budget, Reservation, Stop};
use crate::cover::{Arithmetic, Formula, Relation, Term};

/// With its share of the watch lists, the variables and the clauses that will be learnt.
const BYTES_PER_LITERAL: u64 = 64;

type Bits = Vec<Lit>;

pub struct Circuit<'a> {
    pub solver: &'a mut Solver,
    pub values: FxHashMap<usize, Vec<Lit>>,
    yes: Lit,
    literals: u64,
    budget: &'a Budget,
    memory: &'a mut Reservation,
}

impl<'a> Circuit<'a> {
    pub fn new(solver: &'a mut Solver, budget: &'a Budget, memory: &'a mut Reservation) -> Self {
        let yes = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![yes]);
        Self { solver, values: FxHashMap::default(), yes, literals: 0, budget, memory }
    }

    /// Makes the literals of a column, of which exactly one holds.
    pub fn declare(&mut self, column: usize, size: usize) -> Result<(), Stop> {
        let mut values: Vec<Lit> = (1..size).map(|_| self.fresh()).collect();
        let mut earlier = !self.yes;
        for &value in &values {
            self.clause(vec![!earlier, !value]);
            earlier = self.or(&[earlier, value]);
        }
        values.push(!earlier);
        self.values.insert(column, values);
        self.poll()
    }

    pub fn require(&mut self, formula: &Formula, wanted: bool) -> Result<(), Stop> {
        let clause = match (formula, wanted) {
            (Formula::Or(parts), true) => self.formulas(parts)?,
            (Formula::And(parts), false) => negated(&self.formulas(parts)?),
            (_, true) => vec![self.formula(formula)?],
            (_, false) => vec![!self.formula(formula)?],
        };
        self.clause(clause);
        self.poll()
    }

    /// Literal `n` holds when more than `n` of `literals` do, for `n` up to `limit`.
    pub fn more_than(&mut self, literals: &[Lit], limit: usize) -> Vec<Lit> {
        let mut counts = vec![!self.yes; limit + 1];
        for &literal in literals {
            for count in (0..=limit).rev() {
                let raised = self.and(&[literal, if count == 0 { self.yes } else { counts[count - 1] }]);
                counts[count] = self.or(&[counts[count], raised]);
            }
        }
        counts
    }

    pub fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn clause(&mut self, mut literals: Vec<Lit>) {
        self.literals += literals.len() as u64;
        self.solver.add_clause_reuse(&mut literals);
    }

    pub fn poll(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        self.memory.resize(self.literals * BYTES_PER_LITERAL)
    }

    fn formulas(&mut self, parts: &[Formula]) -> Result<Vec<Lit>, Stop> {
        parts.iter().map(|part| self.formula(part)).collect()
    }

    fn formula(&mut self, formula: &Formula) -> Result<Lit, Stop> {
        Ok(match formula {
            Formula::Const(value) => self.constant(*value),
            Formula::In { column, allowed } => self.member(*column, |value| allowed[value]),
            Formula::Not(inner) => !self.formula(inner)?,
            Formula::And(parts) => self.formulas(parts).map(|parts| self.and(&parts))?,
            Formula::Or(parts) => self.formulas(parts).map(|parts| self.or(&parts))?,
            Formula::Xor(left, right) => {
                let (left, right) = (self.formula(left)?, self.formula(right)?);
                self.xor(left, right)
            }
            Formula::Compare(relation, left, right) => {
                let mut conditions = Vec::new();
                let (left, right) = (self.term(left, &mut conditions)?, self.term(right, &mut conditions)?);
                let difference = self.add(&left, &right, self.yes);
                let (less, differs) = (sign(&difference), self.or(&difference));
                conditions.push(match relation {
                    Relation::Eq => !differs,
                    Relation::Ne => differs,
                    Relation::Lt => less,
                    Relation::Ge => !less,
                    Relation::Le => self.or(&[less, !differs]),
                    Relation::Gt => self.and(&[!less, differs]),
                });
                self.and(&conditions)
            }
        })
    }

    /// Adds to `defined` that no divisor is zero.
    fn term(&mut self, term: &Term, defined: &mut Vec<Lit>) -> Result<Bits, Stop> {
        let mut bits: Bits = match term {
            Term::Const(value) => (0..i128::BITS).map(|bit| self.constant(value >> bit & 1 == 1)).collect(),
            Term::Lookup { column, values } => {
                let width = values.iter().map(|&value| 129 - value.max(!value).leading_zeros()).max();
                let bits = 0..width.unwrap_or(1);
                bits.map(|bit| self.member(*column, |value| values[value] >> bit & 1 == 1)).collect()
            }
            Term::Binary(operator, left, right) => {
                let (left, right) = (self.term(left, defined)?, self.term(right, defined)?);
                match operator {
                    Arithmetic::Add => self.add(&left, &right, !self.yes),
                    Arithmetic::Sub => self.add(&left, &right, self.yes),
                    Arithmetic::Mul => self.multiply(&left, &right),
                    Arithmetic::Div | Arithmetic::Rem => {
                        defined.push(self.or(&right));
                        self.divide(&left, &right, *operator)
                    }
                }
            }
        };
        bits.truncate(i128::BITS as usize);
        while bits.len() > 1 && bits[bits.len() - 2] == sign(&bits) {
            bits.pop();
        }
        self.poll().map(|()| bits)
    }

    /// The sum, or the difference where `subtract` holds.
    fn add(&mut self, left: &[Lit], right: &[Lit], subtract: Lit) -> Bits {
        let mut carry = subtract;
        let add_bit = |place: usize| {
            let (left, right) = (bit(left, place), self.xor(bit(right, place), subtract));
            let differ = self.xor(left, right);
            let sum = self.xor(differ, carry);
            carry = self.select(differ, carry, left);
            sum
        };
        (0..=left.len().max(right.len())).map(add_bit).collect()
    }

    fn multiply(&mut self, left: &[Lit], right: &[Lit]) -> Bits {
        let mut product = vec![!self.yes];
        for (place, &digit) in right.iter().enumerate() {
            let mut row = vec![!self.yes; place];
            row.extend(left.iter().map(|&bit| self.and(&[bit, digit])));
            product = self.add(&product, &row, self.constant(place + 1 == right.len()));
            product.truncate(left.len() + place + 1);
        }
        product
    }

    /// Long division of the magnitudes, with the sign put back afterwards.
    fn divide(&mut self, left: &[Lit], right: &[Lit], operator: Arithmetic) -> Bits {
        let zero = [!self.yes];
        let (dividend, divisor) = (self.add(&zero, left, sign(left)), self.add(&zero, right, sign(right)));
        let (mut quotient, mut rest) = (zero.to_vec(), zero.to_vec());
        for &digit in dividend.iter().rev() {
            rest.insert(0, digit);
            let reduced = self.add(&rest, &divisor, self.yes);
            let fits = !sign(&reduced);
            quotient.insert(0, fits);
            rest =
                (0..divisor.len()).map(|at| self.select(fits, bit(&reduced, at), bit(&rest, at))).collect();
        }
        if operator == Arithmetic::Rem {
            return self.add(&zero, &rest, sign(left));
        }
        let negative = self.xor(sign(left), sign(right));
        self.add(&zero, &quotient, negative)
    }

    fn member(&mut self, column: usize, allowed: impl Fn(usize) -> bool) -> Lit {
        let values = &self.values[&column];
        let pick =
            |wanted| (0..values.len()).filter(|&at| allowed(at) == wanted).map(|at| values[at]).collect();
        let (inside, outside): (Vec<Lit>, Vec<Lit>) = (pick(true), pick(false));
        if inside.len() <= outside.len() { self.or(&inside) } else { !self.or(&outside) }
    }

    fn constant(&self, value: bool) -> Lit {
        if value { self.yes } else { !self.yes }
    }

    fn and(&mut self, inputs: &[Lit]) -> Lit {
        let mut inputs: Vec<Lit> = inputs.iter().copied().filter(|&input| input != self.yes).collect();
        inputs.dedup();
        match inputs[..] {
            [] => self.yes,
            [only] => only,
            _ if inputs.contains(&!self.yes) => !self.yes,
            _ => {
                let gate = self.fresh();
                inputs.iter().for_each(|&input| self.clause(vec![!gate, input]));
                self.clause(inputs.iter().map(|&input| !input).chain([gate]).collect());
                gate
            }
        }
    }

    fn or(&mut self, inputs: &[Lit]) -> Lit {
        !self.and(&negated(inputs))
    }

    fn xor(&mut self, left: Lit, right: Lit) -> Lit {
        self.select(left, !right, right)
    }

    fn select(&mut self, condition: Lit, then: Lit, otherwise: Lit) -> Lit {
        if then == otherwise {
            return then;
        }
        if otherwise == !self.yes && then == condition {
            return then;
        }
        let (first, second) = (self.and(&[condition, then]), self.and(&[!condition, otherwise]));
        self.or(&[first, second])
    }
}

fn negated(literals: &[Lit]) -> Vec<Lit> {
    literals.iter().map(|&literal| !literal).collect()
}

fn sign(bits: &[Lit]) -> Lit {
    bits[bits.len() - 1]
}

fn bit(bits: &[Lit], place: usize) -> Lit {
    bits[place.min(bits.len() - 1)]
}
