//! UTF-16 and UTF-32 are abridged as UTF-8. This finds their lines, and the kept ones again in the file's own bytes.

use crate::source::Section;

/// The offset after each line end in `bytes`, which start with a whole unit.
pub fn line_ends<'a>(bytes: &'a [u8], line_end: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    let starts =
        memchr::memchr_iter(if line_end == b"\r" { b'\r' } else { b'\n' }, bytes).map(|at| at - at % line_end.len());
    starts.filter(|&start| bytes[start..].starts_with(line_end)).map(|start| start + line_end.len())
}

/// `section` is of `text`, which is `bytes` decoded from units of this size.
pub fn in_own_bytes(mut section: Section, text: &str, bytes: &[u8], unit: usize) -> Section {
    let has_only_ascii = text.len() * unit == bytes.len() && text.is_ascii();
    let length = |start: u32, end: u32| {
        let part = &text[start as usize..end as usize];
        (if has_only_ascii { part.len() * unit } else { crate::meant::wide_length(part, unit) }) as u32
    };
    section.last_line_offset = (bytes.len() as u32).saturating_sub(length(section.last_line_offset, section.length));
    section.length = bytes.len() as u32;
    // Java counts bad units otherwise.
    if !has_only_ascii && text.contains(char::REPLACEMENT_CHARACTER) {
        return section.in_full();
    }
    let mut in_text = 0;
    let mut in_bytes = 0;
    for run in &mut section.runs {
        let end = run.offset + run.length;
        (run.offset, run.length) = (in_bytes + length(in_text, run.offset), length(run.offset, end));
        in_text = end;
        in_bytes = run.offset + run.length;
    }
    Section { text: section.text.as_ref().map(|_| section.kept_of(bytes).into()), ..section }
}
