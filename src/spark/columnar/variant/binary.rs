//! The bytes of a variant. Each function gives `None` for bytes that are malformed, or of a type that Spark lacks.

use super::Value;
use crate::model::DataType;
use crate::text::java_utf8;

const DEEPEST: usize = 200;

/// The names of a variant's keys, by their numbers.
pub struct Keys<'a> {
    width: usize,
    offsets: &'a [u8],
    names: &'a [u8],
}

impl<'a> Keys<'a> {
    pub fn of(mut metadata: &'a [u8]) -> Option<Self> {
        let head = metadata.split_off_first().filter(|head| **head & 0x0F == 1)?;
        let width = usize::from(head >> 6) + 1;
        let count = number(metadata.split_off(..width)?);
        let offsets = metadata.split_off(..count.checked_add(1)?.checked_mul(width)?)?;
        Some(Self { width, offsets, names: metadata })
    }

    fn name(&self, id: usize) -> Option<&'a str> {
        let mut ends = self.offsets.chunks(self.width).skip(id).map(number);
        str::from_utf8(self.names.get(ends.next()?..ends.next()?)?).ok()
    }
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte))
}

pub fn decode<'a>(bytes: &'a [u8], keys: &Keys<'a>) -> Option<Value<'a>> {
    Decoder { keys, unspent: bytes.len() }.value(bytes, 0)
}

struct Decoder<'a, 'k> {
    keys: &'k Keys<'a>,
    /// Offsets could point at the same bytes again and again. In a sound value, each byte counts once.
    unspent: usize,
}

impl<'a> Decoder<'a, '_> {
    fn take(&mut self, bytes: &mut &'a [u8], length: usize) -> Option<&'a [u8]> {
        self.unspent = self.unspent.checked_sub(length)?;
        bytes.split_off(..length)
    }

    fn fixed<const N: usize>(&mut self, bytes: &mut &'a [u8]) -> Option<[u8; N]> {
        self.take(bytes, N)?.try_into().ok()
    }

    fn value(&mut self, mut bytes: &'a [u8], depth: usize) -> Option<Value<'a>> {
        let bytes = &mut bytes;
        let [head] = self.fixed(bytes).filter(|_| depth <= DEEPEST)?;
        let detail = usize::from(head >> 2);
        let (is_large, id_width) = match head & 3 {
            0 => return self.primitive(detail, bytes),
            1 => return Some(Value::Text(java_utf8(self.take(bytes, detail)?))),
            2 => (detail & 16 != 0, (detail >> 2 & 3) + 1),
            _ => (detail & 4 != 0, 0),
        };
        let offset_width = (detail & 3) + 1;
        let count = number(self.take(bytes, if is_large { 4 } else { 1 })?);
        let ids = self.take(bytes, count.checked_mul(id_width)?)?;
        let offsets = self.take(bytes, count.checked_add(1)?.checked_mul(offset_width)?)?;
        let (keys, body) = (self.keys, *bytes);
        let parts = offsets.chunks(offset_width).take(count).map(|at| self.value(body.get(number(at)..)?, depth + 1));
        if id_width == 0 {
            return parts.collect::<Option<_>>().map(Value::List);
        }
        let members = ids.chunks(id_width).zip(parts).map(|(id, part)| keys.name(number(id)).zip(part));
        members.collect::<Option<_>>().map(Value::Object)
    }

    fn primitive(&mut self, kind: usize, bytes: &mut &'a [u8]) -> Option<Value<'a>> {
        Some(match kind {
            0 => Value::Null,
            1 | 2 => Value::Boolean(kind == 1),
            3 => Value::Whole(i8::from_le_bytes(self.fixed(bytes)?).into()),
            4 => Value::Whole(i16::from_le_bytes(self.fixed(bytes)?).into()),
            5 => Value::Whole(i32::from_le_bytes(self.fixed(bytes)?).into()),
            6 => Value::Whole(i64::from_le_bytes(self.fixed(bytes)?)),
            7 => Value::Double(f64::from_le_bytes(self.fixed(bytes)?)),
            8..=10 => {
                let [scale] = self.fixed(bytes).filter(|[scale]| *scale <= DataType::MAX_PRECISION)?;
                let unscaled = match kind {
                    8 => i32::from_le_bytes(self.fixed(bytes)?).into(),
                    9 => i64::from_le_bytes(self.fixed(bytes)?).into(),
                    _ => i128::from_le_bytes(self.fixed(bytes)?),
                };
                Value::Decimal { unscaled, scale }
            }
            11 => Value::Days(i32::from_le_bytes(self.fixed(bytes)?)),
            12 | 13 => Value::Moment { micros: i64::from_le_bytes(self.fixed(bytes)?), has_zone: kind == 12 },
            14 => Value::Float(f32::from_le_bytes(self.fixed(bytes)?)),
            15 | 16 => {
                let length = number(self.take(bytes, 4)?);
                let content = self.take(bytes, length)?;
                if kind == 15 { Value::Bytes(content) } else { Value::Text(java_utf8(content)) }
            }
            20 => {
                let hex = format!("{:032x}", u128::from_be_bytes(self.fixed(bytes)?));
                Value::Text([0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &hex[part]).join("-").into())
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE_KEY: &[u8] = &[1, 1, 0, 1, b'a'];

    fn is_sound(bytes: &[u8]) -> bool {
        decode(bytes, &Keys::of(ONE_KEY).unwrap()).is_some()
    }

    #[test]
    fn a_value_that_is_cut_or_names_no_key_is_refused() {
        // {"a": [7]}
        let mut bytes = [2, 1, 0, 0, 6, 3, 1, 0, 2, 12, 7];
        assert!(is_sound(&bytes) && (0..bytes.len()).all(|end| !is_sound(&bytes[..end])));
        bytes[2] = 1;
        assert!(!is_sound(&bytes));
    }

    #[test]
    fn a_few_bytes_cannot_stand_for_a_huge_or_endless_value() {
        let within = |list: &[u8], depth| [list.repeat(depth), vec![0]].concat();
        let (of_one, of_the_same_twice) = ([3, 1, 0, 0], [3, 2, 0, 0, 0]);
        assert!(is_sound(&within(&of_one, DEEPEST)));
        assert!(!is_sound(&within(&of_one, 100_000)) && !is_sound(&within(&of_the_same_twice, 100)));
    }
}
