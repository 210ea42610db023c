//! An array, one element at a time, so that its length does not matter.

use super::{Kind, Leniency, SyntaxError, Tape};

/// How an array starts.
pub struct Lead {
    /// Up to its first element, or to its end if it has none.
    pub length: usize,
    pub is_empty: bool,
}

/// What the bytes of one element take, with the comma or the bracket after it.
pub struct Element {
    pub length: usize,
    pub is_last: bool,
}

/// `None` if `bytes` start with no array.
pub fn array_start(bytes: &[u8], leniency: Leniency) -> Option<Lead> {
    let mut tape = Tape::default();
    let parser = tape.parser(bytes, leniency);
    let bracket = parser.skip_space(0).ok().filter(|&at| bytes.get(at) == Some(&b'['))?;
    let first = parser.skip_space(bracket + 1).ok()?;
    let is_empty = *bytes.get(first)? == b']';
    Some(Lead { length: first + usize::from(is_empty), is_empty })
}

/// The array inside which the start of a document breaks off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenList {
    /// The keys that lead to it. There are none if it is the document.
    pub path: Vec<String>,
    /// Where its first element starts.
    pub start: usize,
}

impl OpenList {
    /// The outermost, if it starts with an object.
    pub fn in_start_of(text: &str) -> Option<Self> {
        let mut tape = Tape::default();
        tape.measure(text.as_bytes(), Leniency::default()).err()?;
        let mut path = Vec::new();
        for (index, node) in tape.nodes.iter().enumerate().filter(|(_, node)| node.end == node.start) {
            path.extend(index.checked_sub(1).map(|key| tape.root(text).at(key).text().into_owned()));
            if node.kind == Kind::Array {
                let first = tape.nodes.get(index + 1).filter(|first| first.kind == Kind::Object)?;
                return Some(Self { path, start: first.start as usize });
            }
        }
        None
    }
}

impl Tape {
    /// Parses the element that `bytes` start with. [`Self::root`] then gives it.
    #[inline]
    pub fn measure_element(&mut self, bytes: &[u8], leniency: Leniency) -> Result<Element, SyntaxError> {
        let mut parser = self.parser(bytes, leniency);
        let end = parser.value(parser.skip_space(0)?, 1)?;
        let mark = parser.skip_space(end)?;
        match bytes.get(mark) {
            Some(&sign @ (b',' | b']')) => Ok(Element { length: mark + 1, is_last: sign == b']' }),
            _ => Err(SyntaxError),
        }
    }
}
