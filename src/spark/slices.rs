//! How items in memory are dealt out to partitions, and partitions to fewer.

use std::ops::Range;

/// The slices of `parallelize` in Scala, and of a Python `range`. Also the groups of `coalesce` on a local disk.
pub fn slices(items: usize, count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).map(move |slice| slice * items / count..(slice + 1) * items / count)
}

/// PySpark packs a list into batches first, and Spark slices those.
pub fn slices_of_list(items: usize, count: usize) -> impl Iterator<Item = Range<usize>> {
    let batch = (items / count.max(1)).clamp(1, 1024);
    slices(items.div_ceil(batch), count)
        .map(move |batches| items.min(batches.start * batch)..items.min(batches.end * batch))
}
