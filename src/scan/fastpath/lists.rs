//! Abridges a JSON document that is one long list of objects, or that wraps one.

use std::sync::Arc;

use super::objects;
use super::paths::Paths;
use super::sections::Part;
use crate::meant::JsonShape;
use crate::model::{KindTree, ValueKinds};
use crate::source::{List, Section};
use crate::text::UTF8_BOM;
use crate::text::json::{Leniency, OpenList, Tape};

pub struct LongList {
    open: OpenList,
    /// All that stands before its first element.
    lead: Vec<u8>,
    shape: JsonShape,
}

/// One section, and all of it from the list's closing bracket on, if it has that.
pub struct ListPart {
    pub section: Section,
    pub tail: Option<Vec<u8>>,
}

impl LongList {
    /// `start` is that of a file in UTF-8.
    pub fn in_start_of(start: &[u8], shape: &JsonShape) -> Option<Self> {
        let mark = if start.starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 };
        let text = start[mark..].utf8_chunks().next()?.valid();
        let open = OpenList::in_start_of(text).filter(|_| text.starts_with(['[', '{']))?;
        let open = OpenList { start: mark + open.start, ..open };
        Some(Self { lead: start[..open.start].into(), open, shape: shape.clone() })
    }

    pub fn start(&self) -> usize {
        self.open.start
    }

    pub fn abridge(&self, part: &Part, paths: &mut Paths) -> Option<ListPart> {
        let first = if part.offset == 0 { self.open.start } else { 0 };
        let mut section = objects::abridge_elements(part.bytes(), first, paths)?;
        let last = section.runs.last().filter(|last| last.lines.rows == 0);
        let tail = last.map(|last| part.bytes()[last.offset as usize..].into());
        section.paths = section.paths.map(|paths| self.inside_wrapper(paths));
        Some(ListPart { section, tail })
    }

    fn inside_wrapper(&self, of_elements: Arc<KindTree>) -> Arc<KindTree> {
        if self.open.path.is_empty() {
            return of_elements;
        }
        let element = KindTree { kinds: ValueKinds::OBJECT, ..KindTree::clone(&of_elements) };
        let list = KindTree { kinds: ValueKinds::ARRAY, members: Vec::new(), element: Some(element.into()) };
        let wrap = |inner, key: &String| KindTree {
            kinds: ValueKinds::OBJECT,
            members: vec![(key.as_str().into(), inner)],
            element: None,
        };
        self.open.path.iter().rev().fold(list, wrap).into()
    }

    /// `None` unless the list and its wrapper are all of the file.
    pub fn finish(&self, sections: &[Arc<Section>], tail: Vec<u8>) -> Option<List> {
        let lead = self.lead.strip_prefix(UTF8_BOM).unwrap_or(&self.lead);
        let frame = [lead, tail.trim_ascii_end()].concat();
        Tape::default().measure(&frame, Leniency::default()).ok()?.filter(|&length| length == frame.len())?;
        let line_ends: u64 = sections.iter().map(|section| u64::from(section.lines.all)).sum();
        let ends_with_line_end = matches!(tail.last(), Some(b'\n' | b'\r'));
        let is_one_line = line_ends == u64::from(ends_with_line_end);
        let are_rows_as_meant = match &self.shape {
            // The reader would tell of each record that spans lines.
            JsonShape::Lines if !is_one_line => return None,
            JsonShape::Lines | JsonShape::Spread => self.open.path.is_empty(),
            JsonShape::Wrapped(key) => (self.open.path == [key.as_str()]).then_some(true)?,
        };
        Some(List { path: self.open.path.clone(), lead: self.lead.clone(), tail, is_one_line, are_rows_as_meant })
    }
}
