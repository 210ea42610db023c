//! The text around the values of an object. Most records share it, and to compare it is quicker than to parse it.

use super::{Kind, Leniency, Node, Tape, Value};

pub struct Skeleton {
    /// What stands before each value, such as `, "id": `.
    leads: Vec<Literal>,
    end: Literal,
}

impl Skeleton {
    pub fn of(object: Value) -> Self {
        let text = object.text.as_bytes();
        let mut start = object.end() - object.source().len();
        let mut leads = Vec::new();
        for (_, value) in object.pairs() {
            leads.push(Literal::new(&text[start..value.end() - value.source().len()]));
            start = value.end();
        }
        Self { leads, end: Literal::new(&text[start..object.end()]) }
    }
}

impl Tape {
    /// If `text` starts with an object that has this skeleton and strict values: those, as an array.
    #[inline]
    pub fn values_in<'a>(&'a mut self, text: &'a str, skeleton: &Skeleton, is_one_line: bool) -> Option<Value<'a>> {
        let bytes = text.as_bytes();
        let mut parser = self.parser(bytes, Leniency::default());
        parser.nodes.push(Node::new(Kind::Array, 0..0, 0));
        let mut at = 0;
        for lead in &skeleton.leads {
            let start = lead.end_in(bytes, at)?;
            at = parser.value(start, 1).ok()?;
            if matches!(bytes[start], b'[' | b'{')
                && is_one_line
                && memchr::memchr2(b'\n', b'\r', &bytes[start..at]).is_some()
            {
                return None;
            }
        }
        self.nodes[0] = Node::new(Kind::Array, 0..skeleton.end.end_in(bytes, at)?, self.nodes.len());
        Some(self.root(text))
    }
}

/// Bytes to be found again. Most are so few that they are compared as one number.
struct Literal {
    bytes: Box<[u8]>,
    first_sixteen: u128,
    mask: u128,
}

impl Literal {
    fn new(bytes: &[u8]) -> Self {
        let first = || bytes.iter().take(16).rev();
        Self {
            bytes: bytes.into(),
            first_sixteen: first().fold(0, |number, &byte| number << 8 | u128::from(byte)),
            mask: first().fold(0, |mask, _| mask << 8 | 0xFF),
        }
    }

    /// Where it ends, if it stands at `start`.
    #[inline(always)]
    fn end_in(&self, text: &[u8], start: usize) -> Option<usize> {
        let rest = &text[start..];
        let is_there = match rest.first_chunk() {
            Some(first) if self.bytes.len() <= 16 => u128::from_le_bytes(*first) & self.mask == self.first_sixteen,
            _ => rest.starts_with(&self.bytes),
        };
        is_there.then_some(start + self.bytes.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skeleton_finds_the_values_that_the_parser_does() {
        let record = |[a, b]: [&str; 2]| format!(r#"{{"a":{a}, "a key of more than sixteen bytes" : {b} }}"#);
        let values =
            ["1", "-0.5e3", "null", r#""é\"""#, "[1, {}]", r#"{"a":2}"#, "01", "1 2", "'x'", "[1,\n2]", "\n1", ""];
        let model = record(["1", "2"]);
        let skeleton = Skeleton::of(Tape::default().parse(&model, Leniency::default()).unwrap().unwrap());
        let found = |text: &str| {
            let mut tape = Tape::default();
            let array = tape.values_in(text, &skeleton, true)?;
            Some((array.elements().map(|value| value.source().to_owned()).collect::<Vec<_>>(), array.end()))
        };
        for pair in values.into_iter().flat_map(|a| values.map(|b| [a, b])) {
            let text = record(pair);
            let is_sound = Tape::default().parse(&text, Leniency::default()).is_ok() && !text.contains('\n');
            let expected = is_sound.then(|| (pair.map(String::from).to_vec(), text.len()));
            assert_eq!(found(&text), expected, "{text}");
            assert_eq!(found(&format!("{text}\n{model}")), expected, "{text}");
        }
        for end in 0..model.len() {
            assert_eq!(found(&model[..end]), None);
            assert_eq!(found(&format!("{}#{}", &model[..end], &model[end + 1..])), None);
        }
    }
}
