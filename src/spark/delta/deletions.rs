//! Deletion vectors: the rows of a file that no longer count.

use std::sync::Arc;

use roaring::RoaringTreemap;

use super::actions::DeletionVector;
use super::snapshot::path_of;
use crate::model::{DeltaProblem, Fault};
use crate::source::{Codec, Entry, Input, paths};
use crate::work::Job;

/// With it starts a bitmap in the portable form.
const MAGIC: [u8; 4] = 1_681_511_377u32.to_le_bytes();
/// An id of 16 bytes, in Z85.
const ID_CHARACTERS: usize = 20;

pub struct Deletions {
    vector: DeletionVector,
    /// `None` if the log itself holds the bitmap.
    file: Option<Arc<Entry>>,
}

fn damaged() -> Fault {
    Fault::corrupt(DeltaProblem::BadDeletionVector)
}

impl Deletions {
    /// `find` gets a path from the table's folder, which is at `place`.
    pub(super) fn of(
        vector: &DeletionVector,
        place: &str,
        find: impl FnOnce(&str) -> Result<Arc<Entry>, Fault>,
    ) -> Result<Self, Fault> {
        let path = match vector.storage_type.as_str() {
            "i" => None,
            "p" => Some(path_of(&vector.path_or_inline_dv, place)),
            "u" => Some(path_by_id(&vector.path_or_inline_dv).ok_or_else(damaged)?),
            _ => return Err(damaged()),
        };
        Ok(Self { vector: vector.clone(), file: path.as_deref().map(find).transpose()? })
    }

    pub(super) fn revision(&self) -> Option<u64> {
        self.file.as_ref().map(|entry| entry.revision)
    }

    /// By their numbers in the file.
    pub fn rows(&self, job: &Job) -> Result<RoaringTreemap, Fault> {
        let size = self.vector.size_in_bytes;
        let bytes = match &self.file {
            None => z85::decode(&self.vector.path_or_inline_dv).map_err(|_| damaged())?,
            Some(entry) => {
                // Its length stands before it, and its checksum after it.
                let (start, length) = (self.vector.offset.unwrap_or(1), u64::from(size) + 8);
                if start.saturating_add(length) > entry.size {
                    return Err(damaged());
                }
                let framed = Input::new(entry.clone(), Codec::None).open_random(job)?.range(start, length)?;
                let (bitmap, sum) =
                    framed.strip_prefix(&size.to_be_bytes()).ok_or_else(damaged)?.split_at(size as usize);
                (crc32fast::hash(bitmap).to_be_bytes() == sum).then(|| bitmap.to_vec()).ok_or_else(damaged)?
            }
        };
        let rows = bytes.strip_prefix(&MAGIC).and_then(|bitmap| RoaringTreemap::deserialize_from(bitmap).ok());
        rows.filter(|rows| rows.len() == self.vector.cardinality).ok_or_else(damaged)
    }
}

/// The id stands after the name of a folder, which may be empty.
fn path_by_id(text: &str) -> Option<String> {
    let (folder, id) = text.split_at_checked(text.len().checked_sub(ID_CHARACTERS)?)?;
    let hex = format!("{:032x}", u128::from_be_bytes(z85::decode(id).ok()?.try_into().ok()?));
    let groups = [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]];
    let name = format!("deletion_vector_{}.bin", groups.join("-"));
    Some(if folder.is_empty() { name } else { paths::join(folder, &name) })
}
