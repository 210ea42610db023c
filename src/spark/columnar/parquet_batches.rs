//! How many rows of a Parquet file are decoded at once, so that long values do not fill the memory.

use std::sync::Arc;

use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::DEFAULT_BATCH_SIZE;
use parquet::basic::Type as Physical;
use parquet::column::page::{Page, PageReader};
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::serialized_reader::SerializedPageReader;

use super::StoredFile;

const MOST_BATCH_BYTES: u64 = 8 << 20;

pub fn rows(file: &StoredFile, groups: &[RowGroupMetaData], mask: &ProjectionMask) -> usize {
    let row_bytes = |group: &RowGroupMetaData| {
        let chunks = group.columns().iter().enumerate().filter(|(leaf, _)| mask.leaf_included(*leaf));
        let all = chunks.fold(0, |all: u64, (_, chunk)| all.saturating_add(decoded_bytes(file, chunk)));
        all / group.num_rows().max(1) as u64
    };
    let widest = groups.iter().map(row_bytes).max().unwrap_or(0);
    (MOST_BATCH_BYTES / widest.max(1)).clamp(1, DEFAULT_BATCH_SIZE as u64) as usize
}

fn decoded_bytes(file: &StoredFile, chunk: &ColumnChunkMetaData) -> u64 {
    let stated = chunk.unencoded_byte_array_data_bytes();
    let by_dictionary = || Some(mean_of_dictionary(file, chunk)?.saturating_mul(chunk.num_values()));
    stated.or_else(by_dictionary).unwrap_or(0).max(chunk.uncompressed_size()).max(0) as u64
}

/// The mean length of its entries, if it has one that may hold a long value.
fn mean_of_dictionary(file: &StoredFile, chunk: &ColumnChunkMetaData) -> Option<i64> {
    let is_large = chunk.uncompressed_size() as u64 > MOST_BATCH_BYTES / DEFAULT_BATCH_SIZE as u64;
    if chunk.column_type() != Physical::BYTE_ARRAY || !is_large {
        return None;
    }
    let mut pages = SerializedPageReader::new(Arc::new(file.clone()), chunk, 0, None).ok()?;
    pages.peek_next_page().ok()?.filter(|page| page.is_dict)?;
    let Page::DictionaryPage { buf, num_values, .. } = pages.get_next_page().ok()?? else { return None };
    Some(buf.len() as i64 / i64::from(num_values.max(1)))
}
