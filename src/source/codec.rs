use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::ZlibDecoder;

use super::Stream;
use super::bzip::{BlockReader, WrongStreamSum};
use super::framing::HadoopFrames;
use crate::model::{Damage, Fault};

const BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Codec {
    None,
    Gzip,
    Bzip2,
    /// bzip2 as Hadoop's line reader takes it: whatever blocks it can find, with no look at the file's head.
    Bzip2Blocks,
    /// Deflate in a zlib wrapper.
    Zlib,
    Zstd,
    HadoopSnappy,
    HadoopLz4,
    /// Those two as Hadoop's reader takes them: a file that is cut short ends with its last whole chunk.
    SnappyChunks,
    Lz4Chunks,
    /// What the `snzip` and `lz4` commands write. Spark reads neither.
    FramedSnappy,
    FramedLz4,
}

impl Codec {
    /// The codec that this ending, in lower case and without its dot, usually stands for.
    pub fn of_suffix(suffix: &str) -> Self {
        match suffix {
            "gz" | "gzip" => Self::Gzip,
            "bz2" => Self::Bzip2,
            "deflate" => Self::Zlib,
            "zst" | "zstd" => Self::Zstd,
            "snappy" => Self::HadoopSnappy,
            "lz4" => Self::HadoopLz4,
            _ => Self::None,
        }
    }

    /// Whether both unpack a sound file to the same bytes.
    pub fn unpacks_like(self, other: Self) -> bool {
        self.name() == other.name()
    }

    pub fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::None => return None,
            Self::Gzip => "gzip",
            Self::Bzip2 | Self::Bzip2Blocks => "bzip2",
            Self::Zlib => "deflate",
            Self::Zstd => "zstd",
            Self::HadoopSnappy | Self::SnappyChunks => "snappy",
            Self::HadoopLz4 | Self::Lz4Chunks => "lz4",
            Self::FramedSnappy => "framed snappy",
            Self::FramedLz4 => "framed lz4",
        })
    }

    pub fn decode(self, stored: Stream) -> io::Result<Stream> {
        let buffered = |stored| BufReader::with_capacity(BUFFER_BYTES, stored);
        let stream: Stream = match self {
            Self::None => return Ok(stored),
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(buffered(stored))),
            Self::Bzip2 => Box::new(BlockReader::strict(stored)),
            Self::Bzip2Blocks => Box::new(BlockReader::as_hadoop(stored)),
            Self::Zlib => Box::new(ZlibStreams(ZlibDecoder::new(buffered(stored)))),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(buffered(stored))?),
            Self::HadoopSnappy | Self::HadoopLz4 | Self::SnappyChunks | Self::Lz4Chunks => {
                Box::new(HadoopFrames::new(buffered(stored), self))
            }
            Self::FramedSnappy => Box::new(snap::read::FrameDecoder::new(buffered(stored))),
            Self::FramedLz4 => Box::new(lz4_flex::frame::FrameDecoder::new(buffered(stored))),
        };
        let decoded = Box::new(Decoded { stream, codec: self, held_back: None });
        // Damage in zstd costs a whole buffer of Hadoop's size, however little a reader asks for.
        Ok(if self == Self::Zstd { Box::new(buffered(decoded)) } else { decoded })
    }
}

/// As in Hadoop, whatever follows a zlib stream must be another.
struct ZlibStreams(ZlibDecoder<BufReader<Stream>>);

impl Read for ZlibStreams {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.0.read(buffer)?;
            if read > 0 || buffer.is_empty() || self.0.get_mut().fill_buf()?.is_empty() {
                return Ok(read);
            }
            let rest = std::mem::replace(self.0.get_mut(), BufReader::with_capacity(0, Box::new(io::empty())));
            self.0.reset(rest);
        }
    }
}

/// The decoders' crates have no kind of error for a checksum, so for them only the message tells.
fn is_of_checksum(error: &io::Error) -> bool {
    match error.get_ref() {
        Some(inner) if let Some(fault) = inner.downcast_ref::<Fault>() => fault.problem.is_stale_checksum(),
        Some(inner) if inner.is::<WrongStreamSum>() => true,
        _ => error.to_string().contains("checksum"),
    }
}

/// Turns a decoder's errors into faults, and raises them when Hadoop would.
struct Decoded {
    stream: Stream,
    codec: Codec,
    held_back: Option<io::Error>,
}

impl Decoded {
    /// Hadoop checks a gzip trailer before it hands over the bytes in front of it. Spark's zstd stream reads on while
    /// there are stored bytes, so it meets any damage as early, except the end of a file that is cut short.
    fn loses_the_buffer(&self, error: &io::Error) -> bool {
        is_of_checksum(error) || (self.codec == Codec::Zstd && error.kind() != io::ErrorKind::UnexpectedEof)
    }

    fn explain(&self, error: io::Error) -> io::Error {
        let codec = self.codec.name().unwrap_or_default();
        match error.kind() {
            _ if error.get_ref().is_some_and(|inner| inner.is::<Fault>()) => error,
            io::ErrorKind::UnexpectedEof => Fault::corrupt(Damage::CutShortOrOtherCodec { codec }).into(),
            _ => Fault::corrupt(Damage::BadCompression { codec, detail: error.to_string() }).into(),
        }
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(error) = self.held_back.take() {
            return Err(error);
        }
        let mut filled = 0;
        while filled < buffer.len() {
            match self.stream.read(&mut buffer[filled..]) {
                Ok(0) => break,
                Ok(read) => filled += read,
                Err(error) if filled == 0 || self.loses_the_buffer(&error) => return Err(self.explain(error)),
                Err(error) => {
                    self.held_back = Some(self.explain(error));
                    break;
                }
            }
        }
        Ok(filled)
    }
}
