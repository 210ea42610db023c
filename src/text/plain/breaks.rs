//! Records that have a line break inside quotes.

/// With their ends.
#[inline(always)]
pub fn lines_of(record: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = record;
    std::iter::from_fn(move || {
        let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1);
        rest.split_off(..length).filter(|line| !line.is_empty())
    })
}

pub fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|&byte| byte <= b' ')
}

#[inline(always)]
pub fn count(mark: u8, bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte == mark).count()
}

/// False if its first lines look so much like rows of this width that its quote may be stray.
pub fn is_surely_one_record(record: &[u8], delimiter: u8, width: usize) -> bool {
    let mut first_lines = lines_of(record).filter(|line| !is_blank(line)).take(2);
    width < 2 || first_lines.any(|line| count(delimiter, line) + 1 < width)
}
