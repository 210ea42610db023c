//! Hadoop's common Writable types, and the numbers and strings that its files are made of.

use std::io::{self, Read};

use crate::model::{Damage, Fault, Limit, MAX_RECORD_BYTES, Unmodelled};
use crate::spark::values::{print, print_double, print_float};
use crate::text::java_utf8;

pub trait HadoopRead: Read + Sized {
    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read_exact(&mut bytes).map(|()| bytes)
    }

    fn int(&mut self) -> io::Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    /// A small number is its own byte. Otherwise the first byte tells the sign and how many bytes follow.
    fn varint(&mut self) -> io::Result<i64> {
        let first = i8::from_be_bytes(self.array()?);
        let (negative, length) = match first {
            -112.. => return Ok(first.into()),
            -120.. => (false, -112 - first),
            _ => (true, -120 - first),
        };
        let value = (0..length).try_fold(0, |value: i64, _| self.array().map(|[byte]| value << 8 | i64::from(byte)))?;
        Ok(if negative { !value } else { value })
    }

    /// Memory grows with the bytes that are really there, not with the length that the file claims.
    fn bytes_of(&mut self, length: i64) -> io::Result<Vec<u8>> {
        let length = u64::try_from(length).map_err(|_| Fault::corrupt(Damage::NegativeLength))?;
        let mut bytes = Vec::new();
        match self.take(length.min(MAX_RECORD_BYTES as u64 + 1)).read_to_end(&mut bytes)? {
            read if read > MAX_RECORD_BYTES => Err(Fault::not_checked(Limit::BlockLength).into()),
            read if (read as u64) < length => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(bytes),
        }
    }

    fn counted_bytes(&mut self) -> io::Result<Vec<u8>> {
        let length = self.varint()?;
        self.bytes_of(length)
    }

    fn text(&mut self) -> io::Result<String> {
        Ok(java_utf8(&self.counted_bytes()?).into())
    }
}

impl<R: Read> HadoopRead for R {}

/// Prints a stored value as its `toString` does.
pub type Printer = fn(&mut &[u8], &mut String) -> io::Result<()>;

pub fn printer(class: &str) -> Result<Printer, Fault> {
    Ok(match class.strip_prefix("org.apache.hadoop.io.").unwrap_or_default() {
        "Text" => |bytes, out| bytes.text().map(|text| out.push_str(&text)),
        "NullWritable" => |bytes, out| bytes.array().map(|[]| out.push_str("(null)")),
        "BooleanWritable" => |bytes, out| bytes.array().map(|[byte]| print(byte != 0, out)),
        "ByteWritable" => |bytes, out| bytes.array().map(|bytes| print(i8::from_be_bytes(bytes), out)),
        "ShortWritable" => |bytes, out| bytes.array().map(|bytes| print(i16::from_be_bytes(bytes), out)),
        "IntWritable" => |bytes, out| bytes.int().map(|number| print(number, out)),
        "LongWritable" => |bytes, out| bytes.array().map(|bytes| print(i64::from_be_bytes(bytes), out)),
        "VIntWritable" | "VLongWritable" => |bytes, out| bytes.varint().map(|number| print(number, out)),
        "FloatWritable" => |bytes, out| bytes.array().map(|bytes| print_float(f32::from_be_bytes(bytes), out)),
        "DoubleWritable" => |bytes, out| bytes.array().map(|bytes| print_double(f64::from_be_bytes(bytes), out)),
        "BytesWritable" => |bytes, out| {
            let length = bytes.int()?;
            let pairs: Vec<String> = bytes.bytes_of(length.into())?.iter().map(|byte| format!("{byte:02x}")).collect();
            out.push_str(&pairs.join(" "));
            Ok(())
        },
        _ => return Err(Fault::not_checked(Unmodelled::WritableClass { class: class.into() })),
    })
}
