//! Each construction by itself, with no help from IPOG, against the brute-force checker.

use itertools::iproduct;

use super::*;
use crate::cover::checker::{assert_covers, check};

fn uniform(size: usize, width: usize, strength: usize) -> Problem {
    Problem { sizes: vec![size; width], strength, ..Problem::default() }
}

#[track_caller]
fn check_array(rows: &Array, count: usize, strength: usize, width: usize, size: usize) {
    assert_eq!((rows.len(), rows.width()), (count, width));
    assert_covers(&uniform(size, width, strength), rows);
}

fn with_effort<T>(search: impl FnOnce(&mut Effort) -> T) -> T {
    search(&mut Effort::new(50_000_000, 0, &Budget::unlimited()))
}

#[test]
fn fields_exist_for_prime_powers_and_obey_the_axioms() {
    let orders: Vec<usize> = (0..=27).filter(|&order| Field::new(order).is_some()).collect();
    assert_eq!(orders, [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27]);
    for order in orders.into_iter().chain([243, 256]) {
        let (field, elements) = (Field::new(order).unwrap(), 0..=(order - 1) as u8);
        for a in elements.clone() {
            assert_eq!(field.add(a, field.negate(a)), 0);
            let inverses = elements.clone().filter(|&b| field.multiply(a, b) == 1);
            assert_eq!(inverses.count(), usize::from(a != 0));
            for (b, c) in iproduct!(elements.clone().rev().take(16), elements.clone().take(16)) {
                assert_eq!(field.multiply(a, field.add(b, c)), field.dot(&[a, a], &[b, c]), "order {order}");
            }
        }
    }
}

#[test]
fn orthogonal_arrays_have_the_columns_that_bush_gives() {
    for (order, strength, width) in
        [(3, 2, 4), (9, 2, 10), (3, 3, 4), (4, 3, 6), (8, 3, 10), (5, 4, 6), (5, 5, 6)]
    {
        let rows = Family::orthogonal(&Field::new(order).unwrap(), strength, 99).rows();
        check_array(&rows, order.pow(strength as u32), strength, width, order);
    }
}

#[test]
fn a_product_of_orthogonal_arrays_shares_its_constant_rows() {
    let field = Field::new(3).unwrap();
    check_array(&Family::pairwise(&field, 2, 99).rows(), 15, 2, 10, 3);
    check_array(&Family::pairwise(&field, 3, 99).rows(), 21, 2, 28, 3);
}

#[test]
fn whatever_family_the_search_returns_is_a_cover() {
    for (order, strength, blocks, shared) in
        [(4, 3, 2, 2), (3, 3, 3, 1), (3, 4, 2, 0), (3, 5, 2, 3), (3, 6, 2, 5)]
    {
        let (field, shape) = (Field::new(order).unwrap(), Shape { strength, blocks, shared });
        let family = Family::search(&field, shape, 12, &mut Effort::new(2_000_000, 1, &Budget::unlimited()));
        assert!(family.width() > strength + 1, "{shape:?}");
        check_array(&family.rows(), shape.rows(order), strength, family.width(), order);
    }
}

#[test]
fn binary_arrays_have_their_published_sizes() {
    for (count, width) in [(4, 3), (5, 4), (6, 10), (7, 15), (8, 35), (9, 36)] {
        check_array(&binary::pairwise(width), count, 2, width, 2);
    }
    check_array(&with_effort(|effort| binary::doubled_paley(11, effort)).unwrap(), 12, 3, 11, 2);
    check_array(&with_effort(|effort| binary::doubled_paley(20, effort)).unwrap(), 18, 3, 20, 2);
    check_array(&with_effort(|effort| binary::paley(4, 11, 99, effort)).unwrap(), 24, 4, 11, 2);
}

#[test]
fn a_starter_leaves_only_the_pairs_of_fixed_values() {
    let rows = with_effort(|effort| Starter::search(4, 1, 8, effort)).unwrap().rows(8);
    let verdict = check(&uniform(5, 8, 2), &rows);
    // One pair is missing for each two of the eight columns, and one constant row holds them all.
    assert!(rows.len() == 32 && verdict.missing <= 28);
    let mut whole = rows;
    whole.push_filled(4);
    check_array(&whole, 33, 2, 8, 5);
}

#[test]
fn a_binary_array_is_stacked_once_for_each_value_of_a_large_column() {
    let problem = Problem { sizes: [vec![2; 10], vec![5]].concat(), strength: 3, ..Problem::default() };
    let budget = Budget::unlimited();
    let validity = Validity::new(&problem.sizes, &[], &budget).unwrap();
    let target = Target::new(&problem, &validity).unwrap();
    let drafts = with_effort(|effort| target.drafts(40, effort));
    let seeds = target.seeds(&drafts[0], 11, &validity, &budget).unwrap();
    for value in 0..5 {
        let mut block = Array::new(10);
        seeds.iter().filter(|row| row[10] == value).for_each(|row| block.push(&row[..10]));
        check_array(&block, 6, 2, 10, 2);
    }
}
