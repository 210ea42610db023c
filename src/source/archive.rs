//! The files inside a zip or tar archive, one level deep.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use super::{Codec, Input, Stream, paths};
use crate::model::{Damage, Fault, Limit, Unmodelled};
use crate::work::Job;

const MAX_MEMBERS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Archive {
    Zip,
    /// A tar file inside this codec.
    Tar(Codec),
}

impl Archive {
    pub fn of_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match name.rsplit_once('.')? {
            (_, "zip") => Some(Self::Zip),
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
            Self::Tar(codec) => tar_members(&Input { codec, ..archive.clone() }, job)?,
        };
        if members.len() > MAX_MEMBERS {
            return Err(Fault::not_checked(Limit::Members { most: MAX_MEMBERS }));
        }
        let input = |member| Input { member: Some(Arc::new(member)), codec: Codec::None, ..archive.clone() };
        Ok(members.into_iter().map(input).collect())
    }
}

#[derive(Debug)]
pub struct Member {
    pub name: String,
    pub(super) offset: u64,
    pub(super) stored_size: u64,
    packing: Packing,
}

#[derive(Debug)]
enum Packing {
    /// As it is, in an archive that stands inside this codec.
    Plain(Codec),
    Deflated,
    Unreadable(Unmodelled),
}

impl Member {
    pub(super) fn open(&self, archive: &Input, job: &Job) -> io::Result<Stream> {
        let range = |codec| {
            let whole = Input { codec, member: None, ..archive.clone() };
            whole.open(self.offset, job).map(|stream| stream.take(self.stored_size))
        };
        Ok(match self.packing {
            Packing::Plain(codec) => Box::new(range(codec)?),
            Packing::Deflated => Box::new(flate2::read::DeflateDecoder::new(range(Codec::None)?)),
            Packing::Unreadable(ref why) => return Err(Fault::not_checked(why.clone()).into()),
        })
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
            zip::CompressionMethod::Stored => Packing::Plain(Codec::None),
            zip::CompressionMethod::Deflated => Packing::Deflated,
            _ => Packing::Unreadable(Unmodelled::ZipMethod),
        };
        if let (false, Some(offset)) = (file.is_dir(), file.data_start()) {
            let name = paths::normalise(&file.name().map_err(unsound)?);
            members.push(Member { name, offset, stored_size: file.compressed_size(), packing });
        }
    }
    Ok(members)
}

fn tar_members(archive: &Input, job: &Job) -> io::Result<Vec<Member>> {
    let mut tar = tar::Archive::new(BufReader::new(archive.open(0, job)?));
    let mut members = Vec::new();
    for file in tar.entries()?.take(MAX_MEMBERS + 1) {
        let file = file?;
        if file.header().entry_type().is_file() {
            let name = paths::normalise(&String::from_utf8_lossy(&file.path_bytes()));
            let (size, offset) = (file.size(), file.raw_file_position());
            members.push(Member { name, offset, stored_size: size, packing: Packing::Plain(archive.codec) });
        }
    }
    Ok(members)
}
