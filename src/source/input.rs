//! Opening a file, or a member of an archive, as a stream of decompressed bytes.

use std::any::Any;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use super::archive::Member;
use super::bzip::{Block, BlockReader};
use super::checksum::Verified;
use super::sheets::Sheet;
use super::shortcut::Question;
use super::store::{Location, OpenFile};
use super::{Abridged, Codec, Entry, Unpacked};
use crate::model::{Fault, StorageProblem};
use crate::work::{Job, QueryKey, Subject, Urgency};

pub type Stream = Box<dyn Read + Send>;

/// Less than this is not worth a thread.
pub(super) const LEAST_STRETCH_BYTES: u64 = 256 << 10;

/// Bytes to read, and how to get at them.
#[derive(Clone, Debug)]
pub struct Input {
    pub entry: Arc<Entry>,
    pub codec: Codec,
    pub member: Option<Arc<Member>>,
    /// Few inputs have any, and a folder may have millions of inputs.
    pub(super) extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    checksums: Option<Arc<Entry>>,
    blocks: Option<Arc<Vec<Block>>>,
    abridged: Option<Arc<Abridged>>,
    lens: Option<Lens>,
}

/// What a format needs beside a file's bytes to give its rows, such as the columns that a table's log names.
#[derive(Clone, Debug)]
pub struct Lens {
    /// Equal for lenses that give the same rows.
    pub key: QueryKey,
    pub facts: Arc<dyn Any + Send + Sync>,
}

impl Input {
    pub fn new(entry: Arc<Entry>, codec: Codec) -> Self {
        Self { entry, codec, member: None, extras: None }
    }

    /// Hadoop's `.crc` file, against which the bytes are verified as they are read.
    pub fn checksums(&self) -> Option<&Arc<Entry>> {
        self.extras.as_ref()?.checksums.as_ref()
    }

    /// The blocks of a bzip2 file, so that reading can start at any of them.
    fn blocks(&self) -> Option<&Arc<Vec<Block>>> {
        self.extras.as_ref()?.blocks.as_ref()
    }

    /// What is read in place of the bytes.
    pub fn abridged(&self) -> Option<&Arc<Abridged>> {
        self.extras.as_ref()?.abridged.as_ref()
    }

    pub fn lens(&self) -> Option<&Lens> {
        self.extras.as_ref()?.lens.as_ref()
    }

    pub fn with_lens(self, lens: Lens) -> Self {
        self.with_extras(|extras| extras.lens = Some(lens))
    }

    pub fn with_codec(self, codec: Codec) -> Self {
        Self { codec, ..self }
    }

    pub fn with_checksums(self, checksums: Option<Arc<Entry>>) -> Self {
        self.with_extras(|extras| extras.checksums = checksums)
    }

    pub fn with_blocks(self, blocks: Arc<Vec<Block>>) -> Self {
        self.with_extras(|extras| extras.blocks = Some(blocks))
    }

    pub(super) fn with_abridged(self, abridged: Option<Arc<Abridged>>) -> Self {
        self.with_extras(|extras| extras.abridged = abridged)
    }

    fn with_extras(self, change: impl FnOnce(&mut Extras)) -> Self {
        let mut extras = self.extras.map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut extras);
        let has_any =
            extras.checksums.is_some() || extras.blocks.is_some() || extras.abridged.is_some() || extras.lens.is_some();
        Self { extras: has_any.then(|| extras.into()), ..self }
    }

    /// The file's path; for a member, the archive's path and then the member's.
    pub fn path(&self) -> String {
        match &self.member {
            Some(member) => format!("{}/{}", self.entry.path, member.name),
            None => self.entry.path.clone(),
        }
    }

    /// The subject of a task that reads up to `most` bytes of this input.
    pub fn subject(&self, most: u64) -> Subject {
        let size = self.member.as_ref().map_or(self.entry.size, |member| member.stored_size);
        Subject { revision: self.entry.revision, cost: size.min(most) }
    }

    /// `question`, asked of these bytes read in this way.
    pub fn key_for(&self, question: QueryKey) -> QueryKey {
        let member = self.member.as_ref().map(|member| member.offset);
        question.and((self.codec, member, self.checksums().map(|sums| sums.revision), self.lens().map(|lens| lens.key)))
    }

    /// For a pass over all of these bytes.
    pub fn question(&self, pass: QueryKey) -> Question {
        Question {
            of_any_file: pass,
            of_this_file: self.key_for(pass),
            subject: self.subject(u64::MAX),
            urgency: Urgency::Scan,
        }
    }

    pub fn sheet(&self) -> Option<&Sheet> {
        self.member.as_ref()?.sheet()
    }

    pub fn is_sheet(&self) -> bool {
        self.sheet().is_some()
    }

    /// Whether [`Self::open`] reaches any offset without reading what lies before it.
    pub fn is_seekable(&self) -> bool {
        self.codec == Codec::None && self.member.is_none()
    }

    /// The same, or nearly so, as in bzip2 with its blocks known.
    pub fn can_jump(&self) -> bool {
        self.is_seekable() || self.blocks().is_some()
    }

    /// Offsets after line ends that cut a range into stretches for several cores. `None` if there are none.
    pub fn line_starts(&self, range: std::ops::Range<u64>, job: &Job) -> Option<Vec<u64>> {
        let end = range.end.min(self.entry.size);
        let step =
            (end.checked_sub(range.start).filter(|_| self.is_seekable())? / 16).clamp(LEAST_STRETCH_BYTES, 8 << 20);
        let mut starts = Vec::new();
        let mut bytes = Vec::new();
        for at in (range.start + step..end.saturating_sub(step / 2)).step_by(step as usize) {
            bytes.clear();
            self.open(at, job).ok()?.take(32 << 10).read_to_end(&mut bytes).ok()?;
            let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1).is_some_and(|next| *next != b'\n');
            starts
                .extend(memchr::memchr2_iter(b'\n', b'\r', &bytes).find(ends_line).map(|found| at + found as u64 + 1));
        }
        Some(starts).filter(|starts| !starts.is_empty())
    }

    /// Whether these bytes stand anywhere in it.
    pub fn holds(&self, sought: &[u8], job: &Job) -> io::Result<bool> {
        let finder = memchr::memmem::Finder::new(sought);
        let mut stream = self.open(0, job)?;
        let mut chunk = Vec::new();
        while stream.by_ref().take(LEAST_STRETCH_BYTES).read_to_end(&mut chunk)? > 0 {
            if finder.find(&chunk).is_some() {
                return Ok(true);
            }
            chunk.drain(..chunk.len().saturating_sub(sought.len()));
        }
        Ok(false)
    }

    /// The decompressed bytes from `offset` on.
    pub fn open(&self, offset: u64, job: &Job) -> io::Result<Stream> {
        if let Some(abridged) = self.abridged() {
            return abridged.open(self, offset, job);
        }
        if self.is_seekable() {
            return self.open_stored(offset, job);
        }
        let (stream, at): (Stream, u64) = match (&self.member, self.blocks()) {
            (Some(member), _) => (self.codec.decode(member.open(self, job)?)?, 0),
            (None, Some(blocks)) => {
                let before = blocks.partition_point(|block| block.decoded_start <= offset);
                let block = blocks[..before].last().copied().unwrap_or_default();
                (Box::new(BlockReader::as_hadoop(self.open_stored(block.marker_byte, job)?)), block.decoded_start)
            }
            (None, None) => (self.codec.decode(self.open_stored(0, job)?)?, 0),
        };
        let mut stream = Box::new(Bounded { stream, unpacked: Unpacked::of(self.entry.size, at), job: job.clone() });
        io::copy(&mut stream.by_ref().take(offset - at), &mut io::sink())?;
        Ok(stream)
    }

    /// The bytes as they stand on the disk, from `offset` on.
    pub(super) fn open_stored(&self, offset: u64, job: &Job) -> io::Result<Stream> {
        let mut file = RandomAccess::open(&self.entry, job)?;
        if let Some(sums) = self.checksums()
            && let Some(verified) = Verified::open(&self.entry, sums, offset, job)?
        {
            return Ok(Box::new(verified));
        }
        if offset > 0 {
            file.seek(SeekFrom::Start(offset))?;
        }
        Ok(Box::new(file))
    }

    /// Whether these bytes fit their checksums, if they have any. An abridgement cannot tell.
    pub fn is_intact(&self, range: std::ops::Range<u64>, job: &Job) -> bool {
        let read = || io::copy(&mut self.open(range.start, job)?.take(range.end - range.start), &mut io::sink());
        self.checksums().is_none() || read().is_ok()
    }

    /// The stored bytes for a format that jumps about in them. All checksums are verified first.
    pub fn open_random(&self, job: &Job) -> io::Result<RandomAccess> {
        if self.checksums().is_some() {
            io::copy(&mut self.open_stored(0, job)?, &mut io::sink())?;
        }
        RandomAccess::open(&self.entry, job)
    }
}

/// An open file that reports progress, stops when cancelled, and ends at the size that was listed.
pub struct RandomAccess {
    file: Box<dyn OpenFile>,
    position: u64,
    size: u64,
    job: Job,
}

impl RandomAccess {
    pub(super) fn open(entry: &Entry, job: &Job) -> io::Result<Self> {
        let Location { store, path } = entry.location();
        let file = store.open(&path, &entry.stat()).inspect_err(|fault| job.note(fault))?;
        Ok(Self { file, position: 0, size: entry.size, job: job.clone() })
    }

    /// Exactly `length` bytes from `start`. A range beyond the file fails before anything is allocated.
    pub fn range(&mut self, start: u64, length: u64) -> io::Result<Vec<u8>> {
        if start.saturating_add(length) > self.size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut bytes = vec![0; length as usize];
        self.seek(SeekFrom::Start(start))?;
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for RandomAccess {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.size.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let read =
            self.file.read_range(self.position, &mut buffer[..wanted]).inspect_err(|fault| self.job.note(fault))?;
        if read == 0 {
            return Err(Fault::not_checked(StorageProblem::BecameShorter).into());
        }
        self.position += read as u64;
        self.job.advance(read as u64)?;
        Ok(read)
    }
}

impl Seek for RandomAccess {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(step) => self.size.checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

struct Bounded {
    stream: Stream,
    unpacked: Unpacked,
    job: Job,
}

impl Read for Bounded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.job.advance(0)?;
        let read = self.stream.read(buffer)?;
        self.unpacked.add(read as u64)?;
        Ok(read)
    }
}
