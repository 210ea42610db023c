//! Spark 3.5.10 refuses a run of packed numbers that is longer than its page. DuckDB fills every such run to 256.

use parquet::basic::Encoding;
use parquet::column::page::Page;
use parquet::schema::types::ColumnDescriptor;

pub fn has_overlong_run(page: &Page, column: &ColumnDescriptor) -> bool {
    // Only DuckDB is known to pad, and it writes pages of the first version.
    let Page::DataPage { buf, num_values, encoding, .. } = page else { return false };
    let mut rest = &buf[..];
    let values = u64::from(*num_values);
    for deepest in [column.max_rep_level(), column.max_def_level()].into_iter().filter(|level| *level > 0) {
        let Some(levels) = take_levels(&mut rest) else { return false };
        if is_overlong(levels, u64::from(deepest.ilog2() + 1), values) {
            return true;
        }
    }
    let has_dictionary = matches!(encoding, Encoding::RLE_DICTIONARY | Encoding::PLAIN_DICTIONARY);
    has_dictionary && rest.split_first().is_some_and(|(&bits, keys)| bits > 0 && is_overlong(keys, bits.into(), values))
}

pub fn take_levels<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    rest.split_off(..length as usize)
}

fn is_overlong(mut runs: &[u8], bits: u64, values: u64) -> bool {
    while let Ok(header) = prost::encoding::decode_varint(&mut runs) {
        let count = header >> 1;
        let is_packed = header & 1 == 1;
        if is_packed && count > values.div_ceil(8) {
            return true;
        }
        let bytes = if is_packed { count * bits } else { bits.div_ceil(8) };
        runs = runs.get(bytes as usize..).unwrap_or_default();
    }
    false
}
