//! All of a call that bears on how a file with a stored schema is read.

use std::sync::Arc;

use super::avro::AvroOptions;
use super::calendar::{Calendar, Rebase};
use super::{StoredFile, Table, avro, contained, in_delta, orc, parquet};
use crate::model::{Api, Fault, Version};
use crate::source::Input;
use crate::spark::delta::DeltaFile;
use crate::spark::prediction::{Load, Stop};
use crate::work::Job;

#[derive(Clone, Debug, Hash)]
pub struct Dialect {
    /// Parquet, ORC or Avro.
    pub api: Api,
    pub version: Version,
    pub binary_as_string: bool,
    pub nanos_as_long: bool,
    pub case_sensitive: bool,
    pub has_times: bool,
    /// For a file that does not name its own. `None` if an option names a mode that Spark does not have.
    pub calendar: Option<Calendar>,
    pub avro: AvroOptions,
    /// Whether all is read that can be, rather than what Spark can.
    pub is_lenient: bool,
}

impl Dialect {
    pub fn of(load: &Load) -> Result<Self, Stop> {
        let api = load.call.api.of_files();
        let conf = &load.conf;
        let mode = |option, setting| load.option(option).map_or(Some(setting), Rebase::parse);
        let calendar = match api {
            Api::Orc => Some(Calendar::all(Rebase::Legacy)),
            Api::Avro => mode("datetimeRebaseMode", conf.avro_rebase).map(Calendar::all),
            _ => mode("datetimeRebaseMode", conf.parquet_rebase)
                .zip(mode("int96RebaseMode", conf.int96_rebase))
                .map(|(usual, int96)| Calendar { int96, ..Calendar::all(usual) }),
        };
        Ok(Self {
            api,
            version: load.version(),
            binary_as_string: conf.binary_as_string,
            nanos_as_long: conf.nanos_as_long,
            case_sensitive: conf.case_sensitive,
            has_times: conf.has_times,
            calendar: calendar.map(|calendar| Calendar { zone: conf.zone, ..calendar }),
            avro: if api == Api::Avro { AvroOptions::of(load)? } else { AvroOptions::default() },
            is_lenient: false,
        })
    }

    /// For a file under its own schema.
    pub fn lenient(api: Api, rebase: Rebase) -> Self {
        Self {
            api,
            version: Version::NEWEST,
            binary_as_string: false,
            nanos_as_long: false,
            case_sensitive: true,
            has_times: true,
            calendar: Some(Calendar::all(rebase)),
            avro: AvroOptions::as_meant(),
            is_lenient: true,
        }
    }

    pub fn is_orc(&self) -> bool {
        self.api == Api::Orc
    }

    pub(super) fn open(&self, input: &Input, job: &Job) -> Result<Box<dyn Table>, Fault> {
        let file =
            StoredFile { input: input.clone(), job: job.clone(), file: Arc::new(input.open_random(job)?.into()) };
        contained(|| match self.api {
            Api::Orc => orc::open(file, self),
            Api::Avro => avro::open(file, self),
            _ => match DeltaFile::of(input) {
                Some(part) => in_delta::open(parquet::open(file, self)?, part, self, job),
                None => parquet::open(file, self),
            },
        })
    }

    pub fn same_name(&self, a: &str, b: &str) -> bool {
        a == b || (!self.case_sensitive && a.to_lowercase() == b.to_lowercase())
    }
}
