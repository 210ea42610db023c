//! The digits and spaces of a short text, eight bytes at a time. Lengths vary by chance, which makes a loop over bytes slow.

const ONES: u64 = u64::MAX / 255;
const TOPS: u64 = ONES << 7;

/// Up to eight bytes, the first lowest, with zeros above them.
#[inline(always)]
fn word_of(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(first), Some(last)) => {
            u64::from(u32::from_le_bytes(*first)) | u64::from(u32::from_le_bytes(*last)) << (8 * (bytes.len() - 4))
        }
        _ if bytes.is_empty() => 0,
        _ => [0, bytes.len() / 2, bytes.len() - 1].iter().fold(0, |word, &at| word | u64::from(bytes[at]) << (8 * at)),
    }
}

/// A bit for each of the eight bytes that is no digit.
#[inline(always)]
fn non_digits_in(word: u64) -> u64 {
    /// Multiplying by it moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let values = word ^ (ONES * u64::from(b'0'));
    ((((values & !TOPS) + ONES * (0x7F - 9)) | values) & TOPS).wrapping_mul(GATHER) >> 56
}

/// A bit for each of the first 56 bytes that is no digit.
#[inline(always)]
pub fn non_digits(bytes: &[u8]) -> u64 {
    let bytes = &bytes[..bytes.len().min(56)];
    let Some(last) = bytes.last_chunk() else { return non_digits_in(word_of(bytes)) & !(u64::MAX << bytes.len()) };
    let of_last = non_digits_in(u64::from_le_bytes(*last)) << (bytes.len() - 8);
    let words = bytes.as_chunks().0.iter().enumerate();
    words.fold(of_last, |found, (at, word)| found | non_digits_in(u64::from_le_bytes(*word)) << (8 * at))
}

#[inline(always)]
pub fn has_digit(text: &str) -> bool {
    text.as_bytes().chunks(56).any(|part| non_digits(part) != !(u64::MAX << part.len()))
}

#[inline(always)]
pub fn count_spaces(text: &str) -> usize {
    let in_word = |word: u64| {
        let differences = word ^ (ONES * u64::from(b' '));
        let equal = !(((differences & !TOPS) + !TOPS) | differences) & TOPS;
        ((equal >> 7).wrapping_mul(ONES) >> 56) as usize
    };
    let (words, rest) = text.as_bytes().as_chunks();
    words.iter().map(|word| in_word(u64::from_le_bytes(*word))).sum::<usize>() + in_word(word_of(rest))
}

/// Whether it is like `2024-01-31`.
#[inline(always)]
pub fn has_form_of_day(text: &str) -> bool {
    matches!(text.as_bytes(), day @ [_, _, _, _, b'-', _, _, b'-', _, _] if non_digits(day) == 1 << 4 | 1 << 7)
}

/// Up to 18 digits, perhaps with a point between two of them: their value with no point, and how many follow it.
#[inline(always)]
pub fn short_decimal(bytes: &[u8]) -> Option<(u64, usize)> {
    if !bytes.first()?.is_ascii_digit() || matches!(bytes.get(4), Some(b'-')) {
        return None;
    }
    let marks = non_digits(bytes);
    let point = (marks.trailing_zeros() as usize).min(bytes.len());
    let has_point = marks != 0;
    let digits = bytes.len() - usize::from(has_point);
    let is_sound = !has_point || (marks.is_power_of_two() && bytes[point] == b'.' && point < digits);
    if !is_sound || digits > 18 {
        return None;
    } else if bytes.len() > 8 {
        let value =
            bytes.iter().filter(|byte| **byte != b'.').fold(0, |value, digit| value * 10 + u64::from(digit - b'0'));
        return Some((value, digits - point));
    }
    decimal_in_word(word_of(bytes), bytes.len())
}

/// The same for one to eight bytes, the first lowest. Any bytes may follow them. It has one branch.
#[inline(always)]
pub fn decimal_in_word(word: u64, length: usize) -> Option<(u64, usize)> {
    let marks = non_digits_in(word) & !(u64::MAX << length);
    let point = (marks | 1 << length).trailing_zeros() as usize;
    let has_point = marks != 0;
    let digits = length - usize::from(has_point);
    let is_one_point = marks.is_power_of_two() & (word.wrapping_shr(8 * point as u32) as u8 == b'.') & (point < digits);
    if !((point > 0) & (!has_point | is_one_point)) {
        return None;
    }
    let before_point = u64::MAX >> (64 - 8 * point);
    let each = ((word & before_point | word >> 8 & !before_point) & (ONES * 0xF)) << (64 - 8 * digits);
    let pairs = (each * 10 + (each >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((fours & 0xFFFF) * 10_000 + (fours >> 32), digits - point))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_give_what_single_bytes_do() {
        let mut random = fastrand::Rng::with_seed(1);
        let form = regex::Regex::new(r"^([0-9]+)(?:\.([0-9]+))?$").unwrap();
        for _ in 0..20_000 {
            let letters = random.choice(["0123456789.", "099.", "/: aÿ\0", "abcdefghijklmnopqrstuvwxyz5"]).unwrap();
            let letters: Vec<char> = letters.chars().collect();
            let most = random.choice([9, 22, 70]).unwrap();
            let text: String = (0..random.usize(..most)).map(|_| letters[random.usize(..letters.len())]).collect();
            let bits = text.bytes().take(56).rev().fold(0, |bits, byte| bits << 1 | u64::from(!byte.is_ascii_digit()));
            assert_eq!(non_digits(text.as_bytes()), bits, "{text}");
            assert_eq!(has_digit(&text), text.contains(|c: char| c.is_ascii_digit()), "{text}");
            assert_eq!(count_spaces(&text), text.matches(' ').count(), "{text}");
            let digits = text.replace('.', "");
            let parts = form.captures(&text).filter(|_| digits.len() <= 18);
            let wanted = parts.map(|parts| (digits.parse().unwrap(), parts.get(2).map_or(0, |own| own.len())));
            assert_eq!(short_decimal(text.as_bytes()), wanted, "{text}");
        }
    }
}
