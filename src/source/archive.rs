//! The files inside a zip, tar or 7z archive, one level deep.

use std::hash::BuildHasher;
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use sevenz_rust2::{ArchiveReader, Password};

use super::held::{Held, Hold};
use super::sheets::Sheet;
use super::{Codec, Input, Stream, paths};
use crate::model::{Damage, Fault, Limit, Unmodelled};
use crate::work::Job;

const MAX_MEMBERS: usize = 100_000;
/// Of a 7z archive: all its files unpacked, and the memory that its method may ask for.
const MOST_7Z_BYTES: u64 = 4 << 30;
const MOST_7Z_MEMORY_KIB: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Archive {
    Zip,
    /// A tar file inside this codec.
    Tar(Codec),
    SevenZ,
}

impl Archive {
    pub fn of_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match name.rsplit_once('.')? {
            (_, "zip") => Some(Self::Zip),
            (_, "7z") => Some(Self::SevenZ),
            (_, "tar") => Some(Self::Tar(Codec::None)),
            (_, "tgz") => Some(Self::Tar(Codec::Gzip)),
            (stem, suffix) if stem.ends_with(".tar") => {
                Some(Codec::of_suffix(suffix)).filter(|&codec| codec != Codec::None).map(Self::Tar)
            }
            _ => None,
        }
    }

    /// The archive's files in the order stored, each as an input of its own.
    pub fn members(self, archive: &Input, job: &Job) -> Result<Vec<Input>, Fault> {
        let members = match self {
            Self::Zip => zip_members(archive, job)?,
            Self::SevenZ => seven_z_members(archive, job)?,
            Self::Tar(codec) => tar_members(&archive.clone().with_codec(codec), job)?,
        };
        if members.len() > MAX_MEMBERS {
            return Err(Fault::not_checked(Limit::Members { most: MAX_MEMBERS }));
        }
        let input = |member| Input { member: Some(Arc::new(member)), codec: Codec::None, ..archive.clone() };
        Ok(members.into_iter().map(input).collect())
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    /// The bytes of a name that is not UTF-8. Its encoding is not stored, so `name` may be wrong.
    pub legacy_name: Option<Vec<u8>>,
    pub(super) offset: u64,
    pub(super) stored_size: u64,
    packing: Packing,
    /// The CRC-32 of its unpacked bytes, where the archive has one.
    checksum: Option<u32>,
}

#[derive(Clone, Debug)]
enum Packing {
    Plain,
    Held(Held),
    Deflated,
    Unreadable(Unmodelled),
    /// As text, packed with zstd.
    Sheet(Arc<[u8]>, Arc<Sheet>),
}

impl Member {
    /// `size` is that of the text before it was packed.
    pub(super) fn of_sheet(name: String, sheet: Sheet, packed: Vec<u8>, size: u64) -> Self {
        // The offset only tells the members of one file apart.
        let offset = foldhash::quality::FixedState::default().hash_one(&name);
        Self {
            name,
            legacy_name: None,
            offset,
            stored_size: size,
            packing: Packing::Sheet(packed.into(), sheet.into()),
            checksum: None,
        }
    }

    pub fn sheet(&self) -> Option<&Sheet> {
        if let Packing::Sheet(_, sheet) = &self.packing { Some(sheet) } else { None }
    }

    pub(super) fn open(&self, archive: &Input, job: &Job) -> io::Result<Stream> {
        let range = || {
            let whole = Input { codec: Codec::None, member: None, ..archive.clone() };
            whole.open(self.offset, job).map(|stream| stream.take(self.stored_size))
        };
        let stream: Stream = match self.packing {
            Packing::Plain => Box::new(range()?),
            Packing::Held(ref held) => held.open()?,
            Packing::Deflated => Box::new(flate2::read::DeflateDecoder::new(range()?)),
            Packing::Sheet(ref packed, _) => Box::new(zstd::Decoder::new(io::Cursor::new(packed.clone()))?),
            Packing::Unreadable(ref why) => return Err(Fault::not_checked(why.clone()).into()),
        };
        let Some(expected) = self.checksum else { return Ok(stream) };
        Ok(Box::new(Checked { stream: flate2::CrcReader::new(stream), expected }))
    }
}

struct Checked {
    stream: flate2::CrcReader<Stream>,
    expected: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.stream.read(buffer)? {
            0 if !buffer.is_empty() && self.stream.crc().sum() != self.expected => {
                Err(Fault::corrupt(Damage::BadZipMember).into())
            }
            read => Ok(read),
        }
    }
}

fn zip_members(archive: &Input, job: &Job) -> Result<Vec<Member>, Fault> {
    let unsound = |error: zip::result::ZipError| Fault::corrupt(Damage::BadZip { detail: error.to_string() });
    let mut zip = zip::ZipArchive::new(BufReader::new(archive.open_random(job)?)).map_err(unsound)?;
    let mut members = Vec::new();
    for index in 0..zip.len().min(MAX_MEMBERS + 1) {
        let file = zip.by_index_raw(index).map_err(unsound)?;
        let packing = match file.compression() {
            _ if file.encrypted() => Packing::Unreadable(Unmodelled::EncryptedMember),
            zip::CompressionMethod::Stored => Packing::Plain,
            zip::CompressionMethod::Deflated => Packing::Deflated,
            _ => Packing::Unreadable(Unmodelled::ZipMethod),
        };
        if let (false, Some(offset)) = (file.is_dir(), file.data_start()) {
            let name = paths::normalise(&file.name().map_err(unsound)?);
            let legacy_name = str::from_utf8(file.name_raw()).is_err().then(|| file.name_raw().into());
            let stored_size = file.compressed_size();
            let checksum = Some(file.crc32());
            members.push(Member { name, legacy_name, offset, stored_size, packing, checksum });
        }
    }
    Ok(members)
}

fn seven_z_members(archive: &Input, job: &Job) -> Result<Vec<Member>, Fault> {
    let unsound = |error: sevenz_rust2::Error| match error {
        sevenz_rust2::Error::UnsupportedCompressionMethod(_) => Fault::not_checked(Unmodelled::SevenZMethod),
        _ => Fault::corrupt(Damage::Bad7z),
    };
    let source = BufReader::new(archive.open_random(job)?);
    let mut reader =
        ArchiveReader::new_with_memory_limit(source, Password::empty(), MOST_7Z_MEMORY_KIB).map_err(unsound)?;
    reader.set_thread_count(1);
    let files = &reader.archive().files;
    if files.len() > MAX_MEMBERS {
        return Err(Fault::not_checked(Limit::Members { most: MAX_MEMBERS }));
    } else if files.iter().fold(0, |all, file| file.size.saturating_add(all)) > MOST_7Z_BYTES {
        return Err(Fault::not_checked(Limit::ArchiveSize { bytes: MOST_7Z_BYTES }));
    }
    let mut members = Vec::new();
    let mut hold = Hold::new();
    let mut take = |file: &sevenz_rust2::ArchiveEntry, bytes: &mut dyn Read| {
        let packing = Packing::Held(hold.add(bytes)?);
        let (name, offset) = (paths::normalise(&file.name), members.len() as u64);
        members.extend((!file.is_directory).then_some(Member {
            name,
            legacy_name: None,
            offset,
            stored_size: file.size,
            packing,
            checksum: None,
        }));
        Ok(!job.is_cancelled())
    };
    reader.for_each_entries(&mut take).map_err(unsound)?;
    job.advance(0)?;
    Ok(members)
}

fn tar_members(archive: &Input, job: &Job) -> io::Result<Vec<Member>> {
    let mut tar = tar::Archive::new(BufReader::new(archive.open(0, job)?));
    let mut members = Vec::new();
    let mut hold = Hold::new();
    for file in tar.entries()?.take(MAX_MEMBERS + 1) {
        let file = file?;
        if file.header().entry_type().is_file() {
            let name = paths::normalise(&String::from_utf8_lossy(&file.path_bytes()));
            let size = file.size();
            let offset = file.raw_file_position();
            let packing = if archive.codec == Codec::None { Packing::Plain } else { Packing::Held(hold.add(file)?) };
            members.push(Member { name, legacy_name: None, offset, stored_size: size, packing, checksum: None });
        }
    }
    // A codec's checksum stands at the very end, where no member reaches.
    if archive.codec != Codec::None && members.len() <= MAX_MEMBERS {
        io::copy(&mut tar.into_inner(), &mut io::sink())?;
    }
    Ok(members)
}
