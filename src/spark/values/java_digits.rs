//! How Java 17 finds the digits of a double or a float. It is slow, and few numbers need it.

use std::ops::Shl;

use num_bigint::BigInt;
use num_traits::{Num, ToPrimitive};

pub struct Digits {
    pub digits: Vec<u8>,
    /// The power of ten of the first.
    pub power: i32,
}

/// A number above zero: `odd` times two to the `low`.
#[derive(Clone, Copy)]
pub struct Binary {
    odd: u64,
    low: i32,
    /// The power of its first bit.
    top: i32,
    /// How many bits its type has for it.
    bits: i32,
}

/// Powers of two and of five for the value, for the scale that it is divided by, and for the margin around it.
struct Scaling {
    power: i32,
    fives: i32,
    scale_fives: i32,
    value_twos: i32,
    scale_twos: i32,
    margin_twos: i32,
    /// How many bits Java expects the arithmetic to take.
    needed: i32,
}

impl Binary {
    /// `None` for zero and for what is no finite number.
    pub fn of(value: f64, precision_bits: i32) -> Option<Self> {
        if value == 0.0 || !value.is_finite() {
            return None;
        }
        let stored_power = (value.to_bits() >> 52) as i32;
        let fraction = value.to_bits() & ((1 << 52) - 1);
        let whole = if stored_power == 0 { fraction } else { fraction | 1 << 52 };
        let odd = whole >> whole.trailing_zeros();
        let low = stored_power.max(1) - 1075 + whole.trailing_zeros() as i32;
        let top = low + odd.ilog2() as i32;
        let smallest = if precision_bits == 53 { -1074 } else { -149 };
        Some(Self { odd, low, top, bits: precision_bits.min(top - smallest + 1) })
    }

    /// Java's digits, if they can differ from the shortest: for a large whole number, a power of two, a number near
    /// the smallest, and where Java's arithmetic can overflow.
    pub fn unusual_digits(self) -> Option<Digits> {
        let is_usual = match self.low {
            0.. => self.top < self.bits,
            _ => self.odd != 1 && self.top > -100 && !matches!(self.scaling().needed, 27..32 | 59..64),
        };
        (!is_usual).then(|| self.digits())
    }

    pub fn digits(self) -> Digits {
        let Self { odd, low, top, bits } = self;
        if low >= 0 && top <= 62 {
            let noise = if top - bits > 2 { (1u64 << (top - bits - 1)).ilog10() } else { 0 };
            let unit = 10u64.pow(noise);
            let text = (((odd << low) + unit / 2) / unit).to_string();
            return Digits { digits: text.trim_end_matches('0').into(), power: (text.len() as u32 + noise) as i32 - 1 };
        }
        // Java works in 32 or 64 bits where it expects the numbers to fit, and then compares and overflows differently.
        let scaling = self.scaling();
        match scaling.needed {
            ..32 => self.generate::<i128>(&scaling, |number| (number as i32).into()),
            32..64 => self.generate::<i128>(&scaling, |number| (number as i64).into()),
            64..118 => self.generate::<i128>(&scaling, |number| number),
            _ => self.generate::<BigInt>(&scaling, |number| number),
        }
    }

    fn scaling(self) -> Scaling {
        let Self { odd, low, top, bits } = self;
        let leading = odd as f64 / (1u64 << odd.ilog2()) as f64;
        let estimate = (leading - 1.5) * 0.289_529_654 + 0.176_091_259 + f64::from(top) * std::f64::consts::LOG10_2;
        let power = estimate.floor() as i32;
        let fives = (-power).max(0);
        let scale_fives = power.max(0);
        let twos = [fives + low, scale_fives, fives + top - bits - i32::from(odd == 1)];
        let [value_twos, scale_twos, margin_twos] = twos.map(|count| count - twos.iter().min().unwrap_or(&0));
        // The bits of a power of five. The factor is the logarithm of five, times 2 to the 19.
        let five_bits = |count: i32| if count == 0 { 0 } else { ((count * 1_217_359) >> 19) + 1 };
        let needed = (top - low + 1 + value_twos + five_bits(fives)).max(scale_twos + 1 + five_bits(scale_fives + 1));
        Scaling { power, fives, scale_fives, value_twos, scale_twos, margin_twos, needed }
    }

    /// Generates digits until the rest is within half a step of the value. `wrap` is Java's overflow.
    fn generate<N>(self, scaling: &Scaling, wrap: impl Fn(N) -> N) -> Digits
    where
        N: Num + Clone + Ord + From<u64> + Shl<i32, Output = N> + ToPrimitive,
    {
        let five_to = |count: i32| num_traits::pow(N::from(5), count as usize);
        let mut rest = (five_to(scaling.fives) * self.odd.into()) << scaling.value_twos;
        let scale = five_to(scaling.scale_fives) << scaling.scale_twos;
        let mut margin = five_to(scaling.fives) << scaling.margin_twos;
        let ten_scales = scale.clone() * 10.into();

        let mut digits = Vec::with_capacity(20);
        let mut power = scaling.power;
        let mut first = true;
        let (near_below, near_above) = loop {
            let quotient = rest.clone() / scale.clone();
            let digit = quotient.to_u8().unwrap_or(9);
            rest = (rest - quotient * scale.clone()) * 10.into();
            margin = wrap(margin * 10.into());
            let overflowed = !first && margin <= N::zero();
            let reach = wrap(rest.clone() + margin.clone());
            let near_above = overflowed || reach > ten_scales || (scaling.needed >= 64 && reach == ten_scales);
            let near_below = overflowed || rest < margin;
            if first && digit == 0 && !near_above {
                power -= 1;
            } else {
                digits.push(b'0' + digit);
            }
            let needs_second_digit = std::mem::take(&mut first) && !(-3..8).contains(&power);
            if (near_below || near_above) && !needs_second_digit {
                break (near_below, near_above);
            }
        };
        let past_half = wrap(rest * 2.into() - ten_scales).cmp(&N::zero());
        let ends_odd = digits.last().is_some_and(|digit| digit % 2 == 1);
        if near_above && (!near_below || past_half.is_gt() || (past_half.is_eq() && ends_odd)) {
            let nines = digits.iter().rev().take_while(|&&digit| digit == b'9').count();
            let kept = digits.len() - nines;
            digits[kept..].fill(b'0');
            match kept {
                0 => (digits[0], power) = (b'1', power + 1),
                _ => digits[kept - 1] += 1,
            }
        }
        Digits { digits, power }
    }
}
