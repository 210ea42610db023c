//! DuckDB writes the deltas of 32-bit numbers with more than 32 bits. Spark reads those, and Arrow refuses them,
//! so they are handed to Arrow as plain numbers.

use std::ops::Range;
use std::sync::Arc;

use parquet::arrow::arrow_reader::RowGroups;
use parquet::basic::{Encoding, Type as Physical};
use parquet::column::page::{Page, PageIterator, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, RowGroupMetaData};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;
use prost::encoding::decode_varint;

use super::StoredFile;
use super::runs::take_levels;

/// Deltas of no bits take no room, so a tiny page can claim any number of values.
const MOST_VALUES: u32 = 1 << 26;

pub fn may_hold(chunk: &ColumnChunkMetaData) -> bool {
    chunk.column_type() == Physical::INT32 && chunk.encodings().any(|used| used == Encoding::DELTA_BINARY_PACKED)
}

pub struct MendedGroups {
    pub file: StoredFile,
    pub footer: Arc<ParquetMetaData>,
    pub groups: Range<usize>,
}

impl RowGroups for MendedGroups {
    fn num_rows(&self) -> usize {
        self.row_groups().fold(0, |sum, group| sum.saturating_add(group.num_rows() as usize))
    }

    fn column_chunks(&self, leaf: usize) -> Result<Box<dyn PageIterator>> {
        Ok(Box::new(Chunks { file: self.file.clone(), footer: self.footer.clone(), groups: self.groups.clone(), leaf }))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(self.footer.row_groups()[self.groups.clone()].iter())
    }

    fn metadata(&self) -> &ParquetMetaData {
        &self.footer
    }
}

struct Chunks {
    file: StoredFile,
    footer: Arc<ParquetMetaData>,
    groups: Range<usize>,
    leaf: usize,
}

impl PageIterator for Chunks {}

impl Iterator for Chunks {
    type Item = Result<Box<dyn PageReader>>;

    fn next(&mut self) -> Option<Self::Item> {
        let group = self.footer.row_group(self.groups.next()?);
        let chunk = group.column(self.leaf);
        let stored = SerializedPageReader::new(Arc::new(self.file.clone()), chunk, group.num_rows() as usize, None);
        Some(stored.map(|stored| Box::new(Pages { stored, column: chunk.column_descr_ptr() }) as Box<dyn PageReader>))
    }
}

struct Pages {
    stored: SerializedPageReader<StoredFile>,
    column: ColumnDescPtr,
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let mut page = self.stored.get_next_page()?;
        if let Some(Page::DataPage { buf, encoding: encoding @ Encoding::DELTA_BINARY_PACKED, num_values, .. }) =
            &mut page
            && self.column.physical_type() == Physical::INT32
        {
            let plain = as_plain(buf, &self.column, (*num_values).min(MOST_VALUES));
            *buf = plain.ok_or_else(|| ParquetError::General(say!(damage_page_of_deltas).into()))?.into();
            *encoding = Encoding::PLAIN;
        }
        Ok(page)
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.stored.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.stored.skip_next_page()
    }
}

/// The page's levels, and then the low 32 bits of each number.
fn as_plain(page: &[u8], column: &ColumnDescPtr, most_values: u32) -> Option<Vec<u8>> {
    let mut rest = page;
    for _ in [column.max_rep_level(), column.max_def_level()].into_iter().filter(|level| *level > 0) {
        take_levels(&mut rest)?;
    }
    let mut plain = page[..page.len() - rest.len()].to_vec();
    let block_values = unsigned(&mut rest)?;
    let parts = unsigned(&mut rest)?;
    let part_values = block_values.checked_div(parts).filter(|values| *values > 0)?;
    let mut left = unsigned(&mut rest).filter(|count| *count <= most_values as usize)?;
    let mut value = signed(&mut rest)?;
    if left > 0 {
        plain.extend(value.to_le_bytes());
        left -= 1;
    }
    while left > 0 {
        let least_delta = signed(&mut rest)?;
        for &width in rest.split_off(..parts)? {
            let width = usize::from(width);
            let count = part_values.min(left);
            let packed = rest.get(..(count * width).div_ceil(8))?;
            for index in 0..count {
                value = value.wrapping_add(least_delta).wrapping_add(low_bits(packed, index * width, width));
                plain.extend(value.to_le_bytes());
            }
            rest = &rest[packed.len()..];
            left -= count;
        }
    }
    Some(plain)
}

fn low_bits(packed: &[u8], first_bit: usize, width: usize) -> u32 {
    let window = packed[first_bit / 8..].iter().take(5).rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
    (window >> (first_bit % 8) & ((1 << width.min(32)) - 1)) as u32
}

fn unsigned(rest: &mut &[u8]) -> Option<usize> {
    decode_varint(rest).ok()?.try_into().ok()
}

/// The sign is in the lowest bit.
fn signed(rest: &mut &[u8]) -> Option<u32> {
    decode_varint(rest).ok().map(|bits| (bits >> 1 ^ (bits & 1).wrapping_neg()) as u32)
}
