//! Holds the files of an archive that is packed as one stream, so that it is unpacked only once.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use tempfile::SpooledTempFile;

use super::Stream;
use crate::work::lock;

/// What is beyond this goes to a temporary file with no name.
const MOST_BYTES_IN_MEMORY: usize = 32 << 20;

pub struct Hold {
    store: Arc<Mutex<SpooledTempFile>>,
    packer: zstd::zstd_safe::CCtx<'static>,
}

/// One file, packed with zstd.
#[derive(Clone, Debug)]
pub struct Held {
    store: Arc<Mutex<SpooledTempFile>>,
    range: Range<u64>,
}

impl Hold {
    pub fn new() -> Self {
        let mut packer = zstd::zstd_safe::CCtx::create();
        _ = packer.set_parameter(zstd::zstd_safe::CParameter::CompressionLevel(1));
        Self { store: Arc::new(Mutex::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY))), packer }
    }

    pub fn add(&mut self, mut bytes: impl Read) -> io::Result<Held> {
        let mut store = lock(&self.store);
        let start = store.seek(SeekFrom::End(0))?;
        let mut packed = zstd::Encoder::with_context(&mut *store, &mut self.packer);
        io::copy(&mut bytes, &mut packed)?;
        let end = packed.finish()?.stream_position()?;
        Ok(Held { store: self.store.clone(), range: start..end })
    }
}

impl Held {
    pub fn open(&self) -> io::Result<Stream> {
        Ok(Box::new(zstd::Decoder::new(self.clone())?))
    }
}

/// Gives the packed bytes.
impl Read for Held {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut store = lock(&self.store);
        store.seek(SeekFrom::Start(self.range.start))?;
        let read = store.by_ref().take(self.range.end - self.range.start).read(buffer)?;
        self.range.start += read as u64;
        Ok(read)
    }
}
