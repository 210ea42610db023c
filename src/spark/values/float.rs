//! Doubles and floats as Java 17 prints them. That is not always the shortest form: 123456789f is `1.23456792E8`.

use num_bigint::BigInt;

use super::print;

pub fn print_double(value: f64, out: &mut String) {
    print_real(value, &format!("{:e}", value.abs()), 53, out);
}

pub fn print_float(value: f32, out: &mut String) {
    print_real(value.into(), &format!("{:e}", value.abs()), 24, out);
}

/// Decimal digits, and the power of ten of the first.
struct Digits(Vec<u8>, i32);

fn print_real(value: f64, shortest: &str, precision_bits: i32, out: &mut String) {
    if value.is_nan() {
        return out.push_str("NaN");
    }
    if value.is_sign_negative() {
        out.push('-');
    }
    let Some((mantissa, power)) = shortest.split_once('e') else { return out.push_str("Infinity") };
    let short = Digits(mantissa.bytes().filter(u8::is_ascii_digit).collect(), power.parse().unwrap_or_default());
    // Everyday numbers come out the same, and need no big arithmetic.
    let safe_digits = if precision_bits == 53 { 14 } else { 5 };
    let everyday = short.0.len() <= safe_digits && (-3..7).contains(&short.1);
    let Digits(mut digits, power) = if everyday { short } else { java_digits(value.abs(), precision_bits) };
    let scientific = !(-3..7).contains(&power);
    let whole = if scientific { 1 } else { power.max(0) as usize + 1 };
    if !scientific && power < 0 {
        digits.splice(..0, std::iter::repeat_n(b'0', -power as usize));
    }
    digits.resize(digits.len().max(whole + 1), b'0');
    digits.insert(whole, b'.');
    out.extend(digits.into_iter().map(char::from));
    if scientific {
        print(format_args!("E{power}"), out);
    }
}

fn java_digits(value: f64, precision_bits: i32) -> Digits {
    let (stored_power, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
    let whole = if stored_power == 0 { fraction } else { fraction | 1 << 52 };
    // The value is `odd` times two to the `low`; its first bit has the power `top`.
    let (odd, low) = (whole >> whole.trailing_zeros(), stored_power.max(1) - 1075 + whole.trailing_zeros() as i32);
    let top = low + odd.ilog2() as i32;
    let smallest = if precision_bits == 53 { -1074 } else { -149 };
    let bits = precision_bits.min(top - smallest + 1);
    if low >= 0 && top <= 62 {
        let noise = if top - bits > 2 { (1u64 << (top - bits - 1)).ilog10() } else { 0 };
        let unit = 10u64.pow(noise);
        let text = (((odd << low) + unit / 2) / unit).to_string();
        return Digits(text.trim_end_matches('0').into(), (text.len() as u32 + noise) as i32 - 1);
    }
    fraction_digits(odd, low, top, bits)
}

/// Generates digits until the rest is within half a step of the value.
fn fraction_digits(odd: u64, low: i32, top: i32, bits: i32) -> Digits {
    let leading = odd as f64 / (1u64 << odd.ilog2()) as f64;
    let estimate = (leading - 1.5) * 0.289_529_654 + 0.176_091_259 + f64::from(top) * std::f64::consts::LOG10_2;
    let mut power = estimate.floor() as i32;
    // Powers of two and of five for the value, for the scale that it is divided by, and for the margin.
    let (fives, scale_fives) = ((-power).max(0), power.max(0));
    let twos = [fives + low, scale_fives, fives + top - bits - i32::from(odd == 1)];
    let [value_twos, scale_twos, margin_twos] = twos.map(|count| count - twos.iter().min().unwrap_or(&0));
    let five_to = |count: i32| BigInt::from(5).pow(count as u32);
    let mut rest = (five_to(fives) * odd) << value_twos;
    let scale = five_to(scale_fives) << scale_twos;
    let mut margin = five_to(fives) << margin_twos;
    let ten_scales: BigInt = &scale * 10;

    // Java works in 32 or 64 bits where it expects the numbers to fit, and then compares and overflows differently.
    let five_bits = |count: i32| if count == 0 { 0 } else { five_to(count).bits() as i32 };
    let needed = (top - low + 1 + value_twos + five_bits(fives)).max(scale_twos + 1 + five_bits(scale_fives + 1));
    let word = [32, 64].into_iter().find(|&word| needed < word);
    let wrap = |number: BigInt| match word {
        Some(word) => {
            let half = BigInt::from(1) << (word - 1);
            ((number + &half) & (&half * 2 - 1)) - half
        }
        None => number,
    };

    let mut digits = Vec::new();
    let mut first = true;
    let (near_below, near_above) = loop {
        let digit = u8::try_from(&rest / &scale).unwrap_or(9);
        rest = &rest % &scale * 10;
        margin = wrap(margin * 10);
        let overflowed = !first && margin <= BigInt::ZERO;
        let reach = wrap(&rest + &margin);
        let near_above = overflowed || reach > ten_scales || (word.is_none() && reach == ten_scales);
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
    let past_half = wrap(rest * 2 - ten_scales).cmp(&BigInt::ZERO);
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
    Digits(digits, power)
}
