//! What orc-rust leaves out of ORC's footers: Spark's own name for a type, the calendar, and the writer's zone.

use std::io::Read;

use chrono_tz::Tz;
use orc_rust::compression::{Compression, Decompressor};
use orc_rust::proto::{CalendarKind, Footer, PostScript, StripeFooter};
use orc_rust::stripe::StripeMetadata;
use prost::Message;

use super::StoredFile;
use super::calendar::Rebase;

const JAVA_WRITER: u32 = 0;

#[derive(Default)]
pub struct Extras(Footer);

impl Extras {
    pub fn read(file: &StoredFile, compression: Option<Compression>) -> Option<Self> {
        let last = file.input.entry.size.checked_sub(1)?;
        let script_length = u64::from(*file.range(last, 1).ok()?.first()?);
        let script_start = last.checked_sub(script_length)?;
        let length = PostScript::decode(file.range(script_start, script_length).ok()?).ok()?.footer_length?;
        message_at(file, script_start.checked_sub(length)?, length, compression).map(Self)
    }

    pub fn spark_type_name(&self, column: usize) -> Option<&str> {
        let attributes = &self.0.types.get(column)?.attributes;
        attributes.iter().find(|pair| pair.key() == "spark.sql.catalyst.type")?.value.as_deref()
    }

    /// `unsaid` is for a file whose writer neither names its calendar nor is Java's, which counts as Hive does.
    pub fn rebase(&self, unsaid: Rebase) -> Rebase {
        match self.0.calendar() {
            CalendarKind::ProlepticGregorian => Rebase::Corrected,
            CalendarKind::JulianGregorian => Rebase::Legacy,
            _ if self.0.writer() == JAVA_WRITER => Rebase::Legacy,
            _ => unsaid,
        }
    }
}

pub fn writer_zone(file: &StoredFile, stripe: &StripeMetadata, compression: Option<Compression>) -> Option<Tz> {
    let footer: StripeFooter = message_at(file, stripe.footer_offset(), stripe.footer_length(), compression)?;
    footer.writer_timezone?.parse().ok()
}

fn message_at<M: Message + Default>(
    file: &StoredFile,
    start: u64,
    length: u64,
    compression: Option<Compression>,
) -> Option<M> {
    let mut bytes = Vec::new();
    Decompressor::new(file.range(start, length).ok()?, compression, Vec::new()).read_to_end(&mut bytes).ok()?;
    M::decode(&bytes[..]).ok()
}
