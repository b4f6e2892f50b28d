//! Arithmetic in a finite field of up to 256 elements, by table.

pub const MAX_ORDER: usize = 256;

pub struct Field {
    pub order: usize,
    sums: Vec<[u8; MAX_ORDER]>,
    products: Vec<[u8; MAX_ORDER]>,
    minus_one: u8,
}

/// The prime of which `number` is a power.
pub fn prime_base(number: usize) -> Option<usize> {
    let prime = (2..=number).find(|&divisor| number.is_multiple_of(divisor))?;
    (prime.pow(number.ilog(prime)) == number).then_some(prime)
}

impl Field {
    /// An element is a polynomial over the prime field, with its coefficients as digits.
    pub fn new(order: usize) -> Option<Self> {
        let prime = prime_base(order).filter(|_| order <= MAX_ORDER)?;
        let add = |left: usize, right: usize| -> usize {
            let places = (0..order.ilog(prime)).map(|digit| prime.pow(digit));
            places.map(|place| (left / place + right / place) % prime * place).sum()
        };
        // Tries each meaning of x^degree until the powers of x run through all elements but zero.
        let powers = (1..order).find_map(|overflow| {
            let times_x = |&element: &usize| {
                Some((0..element * prime / order).fold(element * prime % order, |sum, _| add(sum, overflow)))
            };
            let powers: Vec<usize> = std::iter::successors(Some(1), times_x).take(order).collect();
            (powers[order - 1] == 1 && !powers[1..order - 1].contains(&1)).then_some(powers)
        })?;
        let mut sums = vec![[0; MAX_ORDER]; order];
        let mut products = sums.clone();
        for (left, right) in itertools::iproduct!(0..order, 0..order) {
            sums[left][right] = add(left, right) as u8;
        }
        for (left, right) in itertools::iproduct!(0..order - 1, 0..order - 1) {
            products[powers[left]][powers[right]] = powers[(left + right) % (order - 1)] as u8;
        }
        Some(Self { order, sums, products, minus_one: (prime - 1) as u8 })
    }

    #[inline]
    pub fn add(&self, left: u8, right: u8) -> u8 {
        self.sums[usize::from(left)][usize::from(right)]
    }

    #[inline]
    pub fn multiply(&self, left: u8, right: u8) -> u8 {
        self.products[usize::from(left)][usize::from(right)]
    }

    #[inline]
    pub fn negate(&self, element: u8) -> u8 {
        self.multiply(self.minus_one, element)
    }

    #[inline]
    pub fn dot(&self, left: &[u8], right: &[u8]) -> u8 {
        left.iter().zip(right).fold(0, |sum, (&left, &right)| self.add(self.multiply(left, right), sum))
    }
}
