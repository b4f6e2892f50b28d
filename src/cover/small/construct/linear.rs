//! Arrays whose cells are dot products over a finite field.
//!
//! A block has one row for each vector of `strength` elements, and gives each column a vector of its own.
//! It covers a set of columns if their vectors are independent. One block is an orthogonal array (Bush);
//! several form a covering perfect hash family. Where all blocks give a column the same first `shared`
//! elements, the rows that are zero beyond those are the same in each, and are needed only once.

use rand::RngExt;

use super::Effort;
use super::field::Field;
use crate::cover::measure::set_count;
use crate::cover::{Array, Level, MAX_STRENGTH};

pub const MAX_BLOCKS: usize = 16;
/// The most sets that one column may be part of.
const MAX_SETS: u64 = 1 << 15;
/// The most vectors that are tried for one column in one block.
const MAX_CANDIDATES: usize = 128;
const MAX_DESCENTS: usize = 64;

type Vector = [u8; MAX_STRENGTH];
/// A vector for each block.
type Column = [Vector; MAX_BLOCKS];
/// The determinants of some vectors, by the bit set of the elements that each is taken over.
type Minors = [u8; 1 << MAX_STRENGTH];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub strength: usize,
    pub blocks: usize,
    /// Below `strength`.
    pub shared: usize,
}

pub struct Family<'a> {
    field: &'a Field,
    shape: Shape,
    columns: Vec<Column>,
}

impl Shape {
    pub fn rows(self, order: usize) -> usize {
        let [block, common] = [self.strength, self.shared].map(|power| order.saturating_pow(power as u32));
        (block - common).saturating_mul(self.blocks).saturating_add(common)
    }
}

impl<'a> Family<'a> {
    /// One block, with up to `width` columns: the points of the moment curve.
    pub fn orthogonal(field: &'a Field, strength: usize, width: usize) -> Self {
        let unit = |at: usize| std::array::from_fn(|element| u8::from(element == at));
        let powers = |x: usize| {
            let mut power = 1;
            [(); MAX_STRENGTH].map(|()| {
                let next = field.multiply(power, x as u8);
                std::mem::replace(&mut power, next)
            })
        };
        let nucleus = (strength == 3 && field.order.is_multiple_of(2)).then(|| unit(1));
        let vectors = (0..field.order).map(powers).chain([unit(strength - 1)]).chain(nucleus);
        let columns = vectors.take(width).map(|vector| [vector; MAX_BLOCKS]).collect();
        Self { field, shape: Shape { strength, blocks: 1, shared: 0 }, columns }
    }

    /// Strength 2 with up to `width` columns: any two column numbers differ in some digit.
    pub fn pairwise(field: &'a Field, blocks: usize, width: usize) -> Self {
        let by_digits = |mut number: usize| {
            [(); MAX_BLOCKS].map(|()| {
                let digit = number % field.order;
                number /= field.order;
                [1, digit as u8, 0, 0, 0, 0]
            })
        };
        let numbered = (0..field.order.saturating_pow(blocks as u32)).map(by_digits);
        let columns = std::iter::once([[0, 1, 0, 0, 0, 0]; MAX_BLOCKS]).chain(numbered).take(width).collect();
        Self { field, shape: Shape { strength: 2, blocks, shared: 1 }, columns }
    }

    /// Adds column after column, up to `width`. While some set is dependent in every block, one of its
    /// columns gets new vectors. Returns the widest family that covered all its sets.
    pub fn search(field: &'a Field, shape: Shape, width: usize, effort: &mut Effort) -> Self {
        let (mut family, mut sound) = (Self { field, shape, columns: Vec::new() }, Vec::new());
        let (mut open, mut last): (Vec<Vec<usize>>, _) = (Vec::new(), 0);
        while sound.len() < width && effort.remains() {
            let column = if open.is_empty() {
                if set_count(sound.len(), shape.strength - 1) > MAX_SETS {
                    break;
                }
                family.columns.push(Column::default());
                sound.len()
            } else {
                let set = &open[effort.random.random_range(0..open.len())];
                let at = effort.random.random_range(0..set.len());
                set[if set[at] == last { (at + 1) % set.len() } else { at }]
            };
            let planes = Planes::new(&family, column, effort);
            family.columns[column] = planes.best_column(family.columns[column], effort);
            open.retain(|set| !set.contains(&column));
            open.extend(planes.open_sets(column, &family.columns[column]));
            last = column;
            if open.is_empty() {
                sound.clone_from(&family.columns);
            }
        }
        Self { columns: sound, ..family }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn rows(&self) -> Array {
        let (Shape { strength, blocks, shared }, order) = (self.shape, self.field.order);
        let mut rows = Array::new(self.width());
        for block in 0..blocks {
            let first = if block == 0 { 0 } else { order.pow(shared as u32) };
            for number in first..order.pow(strength as u32) {
                let mut point = Vector::default();
                spell(number, order, &mut point[..strength]);
                for (cell, column) in rows.push_filled(0).iter_mut().zip(&self.columns) {
                    *cell = Level::from(self.field.dot(&point[..strength], &column[block]));
                }
            }
        }
        rows
    }
}

fn spell(mut number: usize, base: usize, digits: &mut [u8]) {
    for digit in digits {
        (*digit, number) = ((number % base) as u8, number / base);
    }
}

/// What the other columns forbid to one column. In each block, each `strength - 1` of them span a plane,
/// and the column must lie outside it in at least one block.
struct Planes<'a> {
    field: &'a Field,
    shape: Shape,
    /// The columns of each set, one set after the other.
    sets: Vec<usize>,
    /// By set, then by block.
    normals: Vec<Vector>,
}

impl<'a> Planes<'a> {
    fn new(family: &Family<'a>, column: usize, effort: &mut Effort) -> Self {
        let Family { field, shape, .. } = *family;
        let mut planes = Self { field, shape, sets: Vec::new(), normals: Vec::new() };
        let others: Vec<usize> = (0..family.width()).filter(|&other| other != column).collect();
        let subsets: Vec<Vec<usize>> = (1..shape.strength as u32)
            .map(|size| (0..1usize << shape.strength).filter(|set| set.count_ones() == size).collect())
            .collect();
        let mut minors = vec![[1; 1 << MAX_STRENGTH]; shape.blocks];
        planes.span(&family.columns, &others, &subsets, &mut Vec::new(), &mut minors);
        effort.spend(1000 + planes.normals.len() * shape.strength.pow(2) * 6);
        planes
    }

    /// Adds the sets that go on from `chosen` with some of `others`.
    fn span(
        &mut self,
        columns: &[Column],
        others: &[usize],
        subsets: &[Vec<usize>],
        chosen: &mut Vec<usize>,
        minors: &mut [Minors],
    ) {
        let (field, strength) = (self.field, self.shape.strength);
        let signed = |place: usize, term: u8| if place % 2 == 1 { field.negate(term) } else { term };
        let Some((these, larger)) = subsets.split_first() else {
            self.sets.extend_from_slice(chosen);
            for minors in minors {
                let mut normal = Vector::default();
                (0..strength).for_each(|at| normal[at] = signed(at, minors[(1 << strength) - 1 - (1 << at)]));
                self.normals.push(normal);
            }
            return;
        };
        for (at, &next) in others.iter().enumerate().take(others.len().saturating_sub(larger.len())) {
            for (minors, vector) in minors.iter_mut().zip(&columns[next]) {
                for &subset in these {
                    let elements = (0..strength).filter(|element| subset >> element & 1 == 1).enumerate();
                    minors[subset] = elements.fold(0, |sum, (place, element)| {
                        let term = field.multiply(vector[element], minors[subset ^ 1 << element]);
                        field.add(sum, signed(place, term))
                    });
                }
            }
            chosen.push(next);
            self.span(columns, &others[at + 1..], larger, chosen, minors);
            chosen.pop();
        }
    }

    fn holds(&self, normal: &Vector, vector: &Vector) -> bool {
        self.field.dot(&normal[..self.shape.strength], vector) == 0
    }

    fn open_sets(&self, index: usize, column: &Column) -> impl Iterator<Item = Vec<usize>> {
        let sets = self.sets.chunks(self.shape.strength - 1).zip(self.normals.chunks(self.shape.blocks));
        sets.filter(move |(_, normals)| {
            normals.iter().zip(column).all(|(normal, vector)| self.holds(normal, vector))
        })
        .map(move |(set, _)| [set, &[index]].concat())
    }

    /// The best of several descents: one from `current`, the others from random vectors.
    fn best_column(&self, current: Column, effort: &mut Effort) -> Column {
        let Shape { strength, blocks, shared } = self.shape;
        let (mut best, mut column) = ((usize::MAX, current), current);
        let descents = self.field.order.pow(shared as u32).clamp(2, MAX_DESCENTS);
        for _ in 0..descents {
            let open = self.descend(&mut column, effort);
            // Now and then the column must move, even for the worse.
            if open <= best.0 && (column != current || effort.random.random_ratio(3, 4)) {
                best = (open, column);
            }
            if best.0 == 0 {
                break;
            }
            for (block, at) in itertools::iproduct!(0..blocks, 0..strength) {
                let fresh = effort.random.random_range(0..self.field.order) as u8;
                column[block][at] = if block > 0 && at < shared { column[0][at] } else { fresh };
            }
        }
        best.1
    }

    /// Gives each block in turn its best vector. Returns the number of sets that stay open.
    fn descend(&self, column: &mut Column, effort: &mut Effort) -> usize {
        let Shape { strength, blocks, shared } = self.shape;
        let choices = self.field.order.pow((strength - shared) as u32);
        let (mut fewest, mut needy) = (usize::MAX, Vec::new());
        let first_block = effort.random.random_range(0..blocks);
        for block in (first_block..blocks).chain(0..first_block) {
            let open_elsewhere = |normals: &&[Vector]| {
                (0..blocks).all(|other| other == block || self.holds(&normals[other], &column[other]))
            };
            needy.clear();
            needy.extend(self.normals.chunks(blocks).filter(open_elsewhere).map(|normals| normals[block]));
            let mut vector = column[block];
            fewest = needy.iter().filter(|normal| self.holds(normal, &vector)).count();
            let (first, mut dots) = (effort.random.random_range(0..choices), 2 * self.normals.len() / blocks);
            for number in (first..choices).chain(0..first).take(MAX_CANDIDATES) {
                spell(number, self.field.order, &mut vector[shared..strength]);
                let held = needy.iter().inspect(|_| dots += 1).filter(|normal| self.holds(normal, &vector));
                let open = held.take(fewest + 1).count();
                dots += 3;
                if open <= fewest {
                    (fewest, column[block]) = (open, vector);
                }
                if fewest == 0 {
                    break;
                }
            }
            effort.spend(100 + 2 * dots * strength);
            if fewest == 0 {
                break;
            }
        }
        fewest
    }
}
