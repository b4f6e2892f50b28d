//! Builds formulas, folding what is known at once.

use crate::cover::Formula;

pub fn not(formula: Formula) -> Formula {
    match formula {
        Formula::Const(truth) => Formula::Const(!truth),
        Formula::In { column, mut allowed } => {
            allowed.iter_mut().for_each(|allowed| *allowed = !*allowed);
            Formula::In { column, allowed }
        }
        Formula::Not(inner) => *inner,
        other => Formula::Not(Box::new(other)),
    }
}

pub fn all(parts: impl IntoIterator<Item = Formula>) -> Formula {
    join(parts, true)
}

pub fn any(parts: impl IntoIterator<Item = Formula>) -> Formula {
    join(parts, false)
}

pub fn xor(left: Formula, right: Formula) -> Formula {
    match (left, right) {
        (Formula::Const(true), other) | (other, Formula::Const(true)) => not(other),
        (Formula::Const(false), other) | (other, Formula::Const(false)) => other,
        (left, right) => Formula::Xor(Box::new(left), Box::new(right)),
    }
}

/// `neutral` is the value of an empty list: true for a conjunction.
fn join(parts: impl IntoIterator<Item = Formula>, neutral: bool) -> Formula {
    let mut joined = Vec::new();
    for part in parts {
        match (part, joined.last_mut()) {
            (Formula::Const(truth), _) if truth == neutral => {}
            (decisive @ Formula::Const(_), _) => return decisive,
            (Formula::And(inner), _) if neutral => joined.extend(inner),
            (Formula::Or(inner), _) if !neutral => joined.extend(inner),
            (Formula::In { column, allowed }, Some(Formula::In { column: same, allowed: earlier }))
                if column == *same =>
            {
                for (earlier, allowed) in earlier.iter_mut().zip(allowed) {
                    *earlier = if neutral { *earlier && allowed } else { *earlier || allowed };
                }
            }
            (other, _) => joined.push(other),
        }
    }
    match joined.len() {
        0 | 1 => joined.pop().unwrap_or(Formula::Const(neutral)),
        _ if neutral => Formula::And(joined),
        _ => Formula::Or(joined),
    }
}
