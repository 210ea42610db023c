//! The rows of one file as meant, whatever its format.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use crate::meant::{DelimitedRows, Form, JsonRows, JsonShape, Keys, Layout};
use crate::model::{Block, Cells, Fault, Mark, NullMark, Place, Stretch};
use crate::source::Input;
use crate::spark::{self, Rows, StoredRows};
use crate::work::Job;

pub enum MeantRows<'a> {
    Delimited(Box<DelimitedRows<'a>>),
    Json(Box<JsonRows>),
    Stored(Box<StoredRows>),
}

impl<'a> MeantRows<'a> {
    /// `keys` are those that an earlier pass found, so that positions are the same wherever reading starts.
    pub fn open(
        input: &Input,
        layout: &'a Layout,
        keys: Option<&Keys>,
        from: Option<Mark>,
        job: &Job,
    ) -> Result<Self, Fault> {
        Ok(match &layout.form {
            Form::Delimited => Self::Delimited(DelimitedRows::open(input, layout, from, job)?.into()),
            Form::Json(shape) => {
                Self::Json(JsonRows::open(input, layout, shape, keys.cloned().unwrap_or_default(), from, job)?.into())
            }
            Form::Xml(_) => {
                let keys = keys.cloned().unwrap_or_default();
                Self::Json(JsonRows::open(input, layout, &JsonShape::Lines, keys, from, job)?.into())
            }
            Form::Stored(api) => Self::Stored(spark::open_as_stored(input, *api, from, job)?.1.into()),
        })
    }

    /// A cell that is written so is null in the table.
    pub fn null(&self) -> Option<&'a NullMark> {
        match self {
            Self::Delimited(records) => records.null(),
            Self::Json(_) | Self::Stored(_) => None,
        }
    }

    /// Moves to the next row and puts its cells into `cells`, by position and as they are written.
    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        match self {
            Self::Delimited(records) => records.next(cells),
            Self::Json(documents) => documents.next(cells),
            Self::Stored(rows) => {
                cells.clear();
                rows.next(Some(cells))
            }
        }
    }

    /// Fills `block` with the next rows of `stretch`, and answers whether more may follow. The rows above a fault stay in it.
    pub fn fill(&mut self, stretch: Stretch, block: &mut Block) -> Result<bool, Fault> {
        let mut cells = Cells::default();
        block.clear();
        loop {
            if let Self::Delimited(records) = self {
                records.add_plain(stretch.until.map_or(u64::MAX, |until| until.line), block)?;
            }
            if block.is_full() {
                return Ok(true);
            }
            match self.next(&mut cells)?.filter(|place| !stretch.ends_at(*place)) {
                Some(place) => block.push_row(&cells, place),
                None => return Ok(false),
            }
        }
    }

    pub fn each_block(
        &mut self,
        stretch: Stretch,
        visit: impl FnMut(&mut Block) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Fault> {
        each_block(|block| self.fill(stretch, block), visit)
    }
}

/// A file whose rows are read in blocks, from any of its marks.
#[derive(Clone, Copy)]
pub(super) struct BlockReader<'a> {
    pub input: &'a Input,
    pub layout: &'a Layout,
    pub job: &'a Job,
}

impl BlockReader<'_> {
    pub fn each_block(
        &self,
        stretch: Stretch,
        visit: impl FnMut(&mut Block) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Fault> {
        MeantRows::open(self.input, self.layout, None, stretch.from, self.job)?.each_block(stretch, visit)
    }
}

/// Visits what `fill` gives, and also the rows above a fault. No block is empty.
pub(super) fn each_block(
    mut fill: impl FnMut(&mut Block) -> Result<bool, Fault>,
    mut visit: impl FnMut(&mut Block) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Fault> {
    let mut block = Block::default();
    loop {
        let has_more = fill(&mut block);
        if !block.is_empty() && visit(&mut block).is_break() {
            return Ok(ControlFlow::Break(()));
        } else if !has_more? {
            return Ok(ControlFlow::Continue(()));
        }
    }
}

/// Equal for files with equal rows.
pub fn digest(input: &Input, layout: &Layout, job: &Job) -> Result<u64, Fault> {
    let mut rows = MeantRows::open(input, layout, None, None, job)?;
    let mut cells = Cells::default();
    let mut digest = DefaultHasher::new();
    while rows.next(&mut cells)?.is_some() {
        cells.hash(&mut digest);
    }
    Ok(digest.finish())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Encoding;

    fn any_text(random: &mut fastrand::Rng) -> String {
        #[rustfmt::skip]
        let odd_cells = [
            "", "\"\"", " ", "\u{a0}", "id", " ID", "c", "\"a,b\"", "\"a\"\"b\"", "\"a\nb\"", "\"open", "5\" pipe", "\"a\" ", "\\N", "a\\n",
            "=\"07\"", "\0", "\u{1a}", "\u{feff}x", "北京", "a\rb", "1,2",
            "\"\"\"id\"\"\"", "\"a,b,c\n1,2,3\"", "\"a\r\n\r\n\"\"b\"\", c\"", "\"C:\\new\"", "\"=\"\"07\"\"\"", "\"\n\"",
        ];
        let odd_lines = ["", ",,", "id,b,c", "c,b,id", "1", "\n"];
        let (odd_one_in, end) = (random.choice([3, 5, 60]).unwrap(), random.choice(["\n", "\r\n", "\r"]).unwrap());
        let mut text = format!("id,b,c{end}");
        for _ in 0..random.usize(..200) {
            let mut cell = || match random.usize(..odd_one_in) {
                0 => random.choice(odd_cells).unwrap().to_owned(),
                _ => random.u16(..).to_string(),
            };
            let row = [cell(), cell(), cell()].join(",");
            text += if random.usize(..odd_one_in * 9) == 0 { random.choice(odd_lines).unwrap() } else { &row };
            text += end;
        }
        text
    }

    #[test]
    fn blocks_hold_the_rows_that_come_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..600 {
            let text = any_text(&mut random);
            let (encoding, bytes) = match random.usize(..3) {
                0 => (Encoding::Web(encoding_rs::GB18030), encoding_rs::GB18030.encode(&text).0.into_owned()),
                1 => (Encoding::UTF_16LE, text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
                _ => (Encoding::UTF_8, text.clone().into_bytes()),
            };
            let header = Some(["id", "b", "c"].map(String::from).into());
            let layout = Layout { width: 3, header, ..Layout::of_form(Form::Delimited, encoding) };
            let input = crate::testing::input_of(&bytes);
            let open = |from| MeantRows::open(&input, &layout, None, from, &Job::default()).unwrap();
            let (mut by_rows, mut by_blocks) = (open(None), open(None));
            let [mut wanted, mut found, mut again] = [(); 3].map(|()| Cells::default());
            let compare = |block: &mut Block| {
                for row in 0..block.len() {
                    let (place, own) = (by_rows.next(&mut wanted).unwrap().unwrap(), block.place(row));
                    block.copy_row(row, &mut found);
                    assert_eq!(
                        (&found, own.line, own.offset.or(place.offset)),
                        (&wanted, place.line, place.offset),
                        "{text:?}"
                    );
                    if let Some(offset) = own.offset.filter(|_| row % 20 == 0) {
                        open(Some(Mark { offset, line: own.line, row: 0 })).next(&mut again).unwrap();
                        assert_eq!(again, wanted, "{text:?}");
                    }
                }
                ControlFlow::Continue(())
            };
            assert!(by_blocks.each_block(Stretch::default(), compare).unwrap().is_continue());
            assert_eq!(by_rows.next(&mut wanted).unwrap(), None);
            let (MeantRows::Delimited(by_rows), MeantRows::Delimited(by_blocks)) = (by_rows, by_blocks) else {
                panic!()
            };
            assert_eq!(by_blocks.seen, by_rows.seen, "{text:?}");
        }
    }
}
