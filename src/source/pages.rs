//! A JSON object that wraps a long list, as several that each wrap one section of it. A step that takes the rows out of
//! their wrapper gives the same from those, and never holds more than a section.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use super::{Input, List, Section, Stream};
use crate::work::Job;

/// All pages stand on one line. `offset` counts their bytes.
pub fn open(
    sections: &[Arc<Section>],
    list: &Arc<List>,
    input: &Input,
    mut offset: u64,
    job: &Job,
) -> io::Result<Stream> {
    let range = |section: &Arc<Section>| section.offset..section.offset + u64::from(section.length);
    let mut elements: VecDeque<Range<u64>> = sections.iter().map(range).collect();
    elements.front_mut().into_iter().for_each(|first| first.start += list.lead.len() as u64);
    elements.back_mut().into_iter().for_each(|last| last.end -= list.tail.len() as u64);
    let length = |own: &Range<u64>| own.end - own.start + (list.lead.len() + list.tail.len()) as u64;
    while let Some(passed) = elements.pop_front_if(|first| length(first) <= offset) {
        offset -= length(&passed);
    }
    let file = input.open(elements.front().map_or(0, |first| first.start), job)?;
    let mut pages = Pages { file, elements, list: list.clone(), page: Cursor::default() };
    io::copy(&mut pages.by_ref().take(offset), &mut io::sink())?;
    Ok(Box::new(pages))
}

struct Pages {
    file: Stream,
    /// In the file, for each page that is still to come.
    elements: VecDeque<Range<u64>>,
    list: Arc<List>,
    page: Cursor<Vec<u8>>,
}

impl Read for Pages {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.page.position() == self.page.get_ref().len() as u64
            && let Some(elements) = self.elements.pop_front()
        {
            let mut page = self.list.lead.clone();
            page.resize(page.len() + (elements.end - elements.start) as usize, 0);
            self.file.read_exact(&mut page[self.list.lead.len()..])?;
            let last_sign = page.iter_mut().rfind(|byte| !byte.is_ascii_whitespace());
            last_sign.filter(|sign| **sign == b',').into_iter().for_each(|comma| *comma = b' ');
            page.extend_from_slice(&self.list.tail);
            page.iter_mut().for_each(|byte| *byte = if matches!(*byte, b'\n' | b'\r') { b' ' } else { *byte });
            self.page = Cursor::new(page);
        }
        self.page.read(buffer)
    }
}
