//! The framing of an Avro file. arrow-avro reads only whole files, so a split is handed to it as a file of its own.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use crate::model::{Damage, Fault, Limit, MAX_RECORD_BYTES};
use crate::spark::columnar::{Group, StoredFile};

const MAGIC: &[u8] = b"Obj\x01";
const SYNC_BYTES: u64 = 16;

struct Block {
    bytes: Range<u64>,
    rows: u64,
}

pub struct Blocks {
    sound: Vec<Block>,
    /// Where they end, and why, if that is before the file's end.
    end: u64,
    damage: Option<Fault>,
}

impl Blocks {
    pub fn find(file: &StoredFile, start: u64, sync: [u8; 16]) -> Self {
        let mut blocks = Self { sound: Vec::new(), end: start, damage: None };
        while blocks.end < file.input.entry.size && blocks.damage.is_none() {
            match block_at(file, blocks.end, sync) {
                Ok(block) => {
                    blocks.end = block.bytes.end;
                    blocks.sound.push(block);
                }
                Err(fault) => blocks.damage = Some(fault),
            }
        }
        blocks
    }

    /// A block goes to the split in which the marker before it begins. Damage counts as a last block of one row.
    pub fn groups(&self) -> Vec<Group> {
        let group = |start: u64, rows| Group { deciding_byte: start - SYNC_BYTES, rows };
        let sound = self.sound.iter().map(|block| group(block.bytes.start, block.rows));
        sound.chain(self.damage.as_ref().map(|_| group(self.end, 1))).collect()
    }

    /// The bytes of some groups, and the damage among them.
    pub fn stretch(&self, groups: Range<usize>) -> (Range<u64>, Option<Fault>) {
        let start_of = |group: usize| self.sound.get(group).map_or(self.end, |block| block.bytes.start);
        (start_of(groups.start)..start_of(groups.end), self.damage.clone().filter(|_| groups.end > self.sound.len()))
    }
}

fn block_at(file: &StoredFile, start: u64, sync: [u8; 16]) -> Result<Block, Fault> {
    let size = file.input.entry.size;
    let head = file.range(start, (size - start).min(20))?;
    let mut rest = &head[..];
    let mut count = || read_long(&mut rest).and_then(|count| u32::try_from(count).ok()).map(u64::from);
    let (rows, length) = count().zip(count()).ok_or_else(|| Fault::corrupt(Damage::CutShort))?;
    let marker = start + (head.len() - rest.len()) as u64 + length;
    if marker + SYNC_BYTES > size {
        Err(Fault::corrupt(Damage::CutShort))
    } else if length > 4 * MAX_RECORD_BYTES as u64 {
        Err(Fault::not_checked(Limit::BlockLength))
    } else if file.range(marker, SYNC_BYTES)? != sync[..] {
        Err(Fault::corrupt(Damage::BadSyncMarker))
    } else {
        Ok(Block { bytes: start..marker + SYNC_BYTES, rows })
    }
}

/// The pairs of a header. arrow-avro gives them only for a schema that it can decode.
pub fn metadata(header: &[u8]) -> Option<HashMap<String, String>> {
    let mut rest = header.strip_prefix(MAGIC)?;
    let mut pairs = HashMap::new();
    loop {
        let count = read_long(&mut rest)?;
        if count == 0 {
            return Some(pairs);
        } else if count < 0 {
            read_long(&mut rest)?;
        }
        for _ in 0..count.unsigned_abs() {
            let mut text = || {
                let length = read_long(&mut rest)?.try_into().ok()?;
                Some(String::from_utf8_lossy(rest.split_off(..length)?).into_owned())
            };
            pairs.insert(text()?, text()?);
        }
    }
}

pub fn header(schema: &str, codec: &str, sync: [u8; 16]) -> Vec<u8> {
    let mut header = MAGIC.to_vec();
    write_count(2, &mut header);
    for text in ["avro.schema", schema, "avro.codec", codec] {
        write_count(text.len() as u64, &mut header);
        header.extend(text.as_bytes());
    }
    write_count(0, &mut header);
    header.extend(sync);
    header
}

/// Seven bits to a byte, with the sign in the lowest bit.
fn read_long(bytes: &mut impl Read) -> Option<i64> {
    let mut bits = 0;
    for shift in (0..64).step_by(7) {
        let mut byte = [0];
        bytes.read_exact(&mut byte).ok()?;
        bits |= u64::from(byte[0] & 0x7F) << shift;
        if byte[0] < 0x80 {
            return Some((bits >> 1) as i64 ^ -((bits & 1) as i64));
        }
    }
    None
}

fn write_count(count: u64, out: &mut Vec<u8>) {
    let mut bits = count << 1;
    while bits >= 0x80 {
        out.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    out.push(bits as u8);
}
