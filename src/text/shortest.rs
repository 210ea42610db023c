//! Whether a number has the fewest digits that give its double back, as most programs print a double.

use super::Figures;

/// Whether a program that held `value`, the double nearest to `text`, could have printed it so: with the fewest
/// digits, or with a fixed number of them, as `-70.09999999999999` for -70.1. Such a text says no more than its double.
#[inline]
pub fn is_printed_double(text: &str, value: f64) -> bool {
    let has_its_digits = |own: Figures| {
        !is_surely_off(own, value) && Figures::of(&format!("{value:.*e}", own.count().saturating_sub(1))) == Some(own)
    };
    // A long whole number is more likely an id, which fits a double only by chance.
    is_shortest_form(text, value)
        || (value.is_normal() && text.contains('.') && Figures::of(text).is_some_and(has_its_digits))
}

/// Whether a number is more than half of its last digit away from `value`, the double nearest to it. Printing many
/// digits of a double is slow.
fn is_surely_off(own: Figures, value: f64) -> bool {
    let places = u8::try_from(own.count() as i64 - 1 - own.power).ok().filter(|places| *places <= 36);
    let shift = Some(1075 - (value.abs().to_bits() >> 52) as i64).filter(|shift| (1..120).contains(shift));
    let Some(((places, shift), digits)) = places.zip(shift).zip(places.and_then(|places| own.unscaled(places))) else {
        return false;
    };
    // On this scale the last digit counts `1 << shift`. The two are so near that only their low bits differ.
    let mantissa = i128::from(value.to_bits() & ((1 << 52) - 1) | 1 << 52);
    let difference = (digits.abs() << shift).wrapping_sub(mantissa.wrapping_mul(10i128.pow(places.into())));
    2 * difference.unsigned_abs() > 1 << shift
}

#[inline]
fn is_shortest_form(text: &str, value: f64) -> bool {
    let mut buffer = zmij::Buffer::new();
    let shortest = buffer.format(value);
    value.is_finite() && (shortest == text || Figures::of(shortest) == Figures::of(text))
}

/// A double never needs more.
const MOST_DIGITS: usize = 17;
/// The last power of ten that a double holds exactly.
const MOST_PLACES: usize = 22;
/// Twenty times two to this power still fits 63 bits.
const MOST_SHIFT: i64 = 58;

/// The same for the digits on both sides of a point, without parsing or printing a double. It is several times as
/// fast, and answers false where it cannot tell.
#[inline]
pub fn is_surely_shortest(whole: &[u8], fraction: &[u8]) -> bool {
    let places = fraction.len();
    let Some(digits) = as_one_number(whole, fraction) else { return false };
    let fives = POWERS_OF_FIVE[places];

    // This is within two steps of the nearest double. Near a power of two, the steps change their size.
    let near = (digits as f64 / (fives as f64 * (1i64 << places) as f64)).to_bits() as i64;
    let mantissa = near & ((1 << 52) - 1) | 1 << 52;
    let shift = 1075 - (near >> 52) - places as i64;
    if !(0..=MOST_SHIFT).contains(&shift) || !((1 << 52) + 4..(1 << 53) - 4).contains(&mantissa) {
        return false;
    }

    // On this scale the last digit counts `unit`, and doubles lie `fives` apart. Only the low bits of the two differ.
    let unit = 1i64 << shift;
    let above_near = digits.wrapping_mul(unit).wrapping_sub(mantissa.wrapping_mul(fives));
    let steps = i64::from(2 * above_near > fives) - i64::from(2 * above_near < -fives);
    let above_double = above_near - steps * fives;
    let is_nearest = 2 * above_double.abs() < fives.min(unit);

    // The two neighbours with a digit less must belong to other doubles.
    let last_digit = digits % 10;
    let to_lower = last_digit * unit - above_double;
    let to_higher = (10 - last_digit) * unit + above_double;
    is_nearest & (2 * to_lower.min(to_higher) > fives)
}

const POWERS_OF_FIVE: [i64; MOST_PLACES + 1] = {
    let mut powers = [1; MOST_PLACES + 1];
    let mut at = 1;
    while at < powers.len() {
        powers[at] = 5 * powers[at - 1];
        at += 1;
    }
    powers
};

/// `None` if there are too many digits, or too few after the point to read them eight at a time.
#[inline(always)]
fn as_one_number(whole: &[u8], fraction: &[u8]) -> Option<i64> {
    let places = fraction.len();
    if !(8..=MOST_PLACES).contains(&places) || (whole.len() + places > MOST_DIGITS) & (whole != b"0") {
        return None;
    }
    let eight_before = |end: usize| {
        let word = u64::from_le_bytes(*fraction[end.saturating_sub(8)..].first_chunk()?);
        Some(value_of_eight(word.unbounded_shl(8 * 8usize.saturating_sub(end) as u32)))
    };
    let high = eight_before(places.saturating_sub(16)).filter(|high| *high < 10)?;
    let after_point = (high * 100_000_000 + eight_before(places - 8)?) * 100_000_000 + eight_before(places)?;
    let before_point = whole.iter().fold(0, |sum, digit| sum * 10 + i64::from(digit & 0xF));
    Some(((before_point * POWERS_OF_FIVE[places]) << places) + after_point)
}

/// The first digit is the lowest byte. Neighbours are joined into pairs, then into fours, then into one.
#[inline(always)]
fn value_of_eight(digits: u64) -> i64 {
    let ones = digits & 0x0F0F_0F0F_0F0F_0F0F;
    let pairs = (ones * 10 + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    ((fours * 10_000 + (fours >> 32)) & 0xFFFF_FFFF) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_off_unless_its_double_prints_so() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut off = 0;
        for _ in 0..20_000 {
            let printed = format!("{:.*}", random.usize(1..40), random.f64() * 10f64.powi(random.i32(-9..14)));
            let altered = format!("{}{}", &printed[..printed.len() - 1], random.u8(..10));
            for text in [printed, altered] {
                let (own, value) = (Figures::of(&text).unwrap(), text.parse::<f64>().unwrap());
                let is_printed = Figures::of(&format!("{value:.*e}", own.count().saturating_sub(1))) == Some(own);
                assert!(!(is_printed && is_surely_off(own, value)), "{text}");
                off += usize::from(is_surely_off(own, value));
            }
        }
        assert!(off > 5_000, "{off}");
    }

    #[test]
    fn the_quick_answer_is_never_wrong_and_seldom_missing() {
        let mut random = fastrand::Rng::with_seed(1);
        let is_sure = |text: &str| {
            let (whole, fraction) = text.split_once('.').unwrap();
            is_surely_shortest(whole.as_bytes(), fraction.as_bytes())
        };
        let mut sure = 0;
        for _ in 0..20_000 {
            let value = random.f64() * 10f64.powi(random.i32(-4..8));
            let power_of_two = 2f64.powi(random.i32(-16..24));
            let at_an_edge = f64::from_bits(power_of_two.to_bits() + random.u64(..12) - 6);
            sure += usize::from(is_sure(&value.to_string()));
            for value in [value, at_an_edge] {
                let rounded = format!("{value:.*}", random.usize(7..24));
                let altered = format!("{}{}", &rounded[..rounded.len() - 1], random.u8(..10));
                for text in [format!("{value:.1}"), rounded, altered] {
                    assert!(!is_sure(&text) || is_shortest_form(&text, text.parse().unwrap()), "{text}");
                }
            }
        }
        assert!(sure > 19_000, "{sure}");
    }
}
