use std::time::Duration;

use super::{Error, Report};
use crate::engine::Engine;
use crate::model::Version;
use crate::report::Request;
use crate::source::Location;

/// The version of Spark that is modelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spark {
    /// Spark 3.5.
    V3_5,
    /// Spark 4.3, which is the default.
    V4,
    /// Spark 4.0.
    V4_0,
    /// Spark 4.1.
    V4_1,
    /// Spark 4.2.
    V4_2,
    /// The same as [`Spark::V4`].
    V4_3,
}

/// A read call, as it would be given to Spark.
#[derive(Clone, Debug)]
#[must_use]
pub struct Read(Request);

impl Read {
    /// A read of folders, files or Hadoop globs. Relative ones start at the working directory. With the default
    /// feature `remote`, they may lie on `s3a://`, `s3://` or `hdfs://`.
    ///
    /// Unless [`format`](Self::format) is called, the format is that of the files. With no option either, CSV files
    /// that have headers get `header=true`.
    pub fn new(paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(Request::of_paths(paths.into_iter().map(Into::into).collect()))
    }

    /// The read in some PySpark or Scala, which is parsed and never run.
    pub fn from_code(code: &str) -> Result<Self, Error> {
        let pasted = crate::code::parse(code).and_then(|pasted| pasted.path_problem.clone().map_or(Ok(pasted), Err));
        let mut request = Request { assumes_api: false, assumes_header: false, ..Request::of_paths(Vec::new()) };
        pasted.map_err(|problem| Error(problem.describe(code)))?.apply(&mut request.call, &[], false);
        Ok(Self(request))
    }

    /// The read of a recipe, such as `dryread.toml`: its call, its overruled guesses and its steps.
    pub fn from_recipe(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        let file = crate::recipe::RecipeFile::load(path.as_ref()).map_err(Error)?;
        Ok(Self(file.request(crate::recipe::folder_of(path.as_ref()))))
    }

    /// Other paths for the same read, such as next month's folder.
    pub fn paths(mut self, paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.call.paths = paths.into_iter().map(Into::into).collect();
        self
    }

    /// Earlier, good drops. The files are held to what those are like, and must not have their rows.
    pub fn against(mut self, paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.against = paths.into_iter().map(Into::into).collect();
        self
    }

    /// The folder of a Delta table that the rows are to join. The report says whether an append would work, and the
    /// table as meant gets that table's names and types.
    pub fn append_to(mut self, table: impl Into<String>) -> Self {
        self.0.append_to = Some(table.into());
        self
    }

    /// Takes every suggestion for the reading as meant.
    pub fn suggested(mut self) -> Self {
        self.0.take_all_suggestions();
        self
    }

    /// Takes the suggestions or offers of one kind, such as `totals`.
    pub fn take(mut self, kind: &str) -> Result<Self, Error> {
        self.0.takes.kinds.insert(crate::dataset::Suggestion::kind_named(kind).map_err(Error)?);
        Ok(self)
    }

    /// Picks one of a folder's several tables by its name. Two that are picked are read as one.
    pub fn table(mut self, name: &str) -> Self {
        self.0.recipe.table.pick.push(name.into());
        self
    }

    /// A format such as `csv` or `parquet`, or a method of the Spark context such as `textFile`.
    pub fn format(mut self, name: &str) -> Result<Self, Error> {
        self.0.call.api = name.parse().map_err(Error)?;
        self.0.assumes_api = false;
        self.0.assumes_header = false;
        Ok(self)
    }

    /// A read option, by Spark's name.
    pub fn option(mut self, key: &str, value: &str) -> Self {
        self.0.call.options.set(key, value);
        self.0.assumes_header = false;
        self
    }

    /// A setting of the Spark session.
    pub fn conf(mut self, key: &str, value: &str) -> Self {
        self.0.call.conf.set(key, value);
        self
    }

    /// A schema in DDL, such as `id INT, name STRING`.
    pub fn schema(mut self, ddl: &str) -> Self {
        self.0.call.schema = Some(ddl.into());
        self
    }

    /// The version of Spark.
    pub fn spark(mut self, version: Spark) -> Self {
        self.0.call.version = match version {
            Spark::V3_5 => Version::V3_5,
            Spark::V4_0 => Version::V4_0,
            Spark::V4_1 => Version::V4_1,
            Spark::V4_2 => Version::V4_2,
            Spark::V4 | Spark::V4_3 => Version::V4_3,
        };
        self
    }

    /// Spark's default parallelism, which is this machine's cores unless it is set.
    pub fn cores(mut self, cores: u32) -> Self {
        self.0.call.cores = cores.max(1);
        self
    }

    /// Reads S3 without keys, as for a public bucket.
    pub fn anonymous(mut self) -> Self {
        self.0.access.is_anonymous = true;
        self
    }

    /// The most to fetch from S3 and HDFS; files beyond it are not checked. Without this, a read of more than 1 GiB
    /// fetches nothing, and its report says so.
    pub fn max_bytes(mut self, most: u64) -> Self {
        self.0.access.max_bytes = Some(most);
        self
    }

    /// Overrules a guess of the reading as meant, as in `*_cn.csv:encoding=gbk`.
    pub fn overrule(mut self, rule: &str) -> Result<Self, Error> {
        self.0.overrides.push(rule.parse().map_err(Error)?);
        Ok(self)
    }

    /// Reads every byte, on all cores, and compares the two readings.
    ///
    /// # Panics
    ///
    /// On a bug in dryread itself. [`try_check`](Self::try_check) gives an error for that.
    pub fn check(&self) -> Report {
        self.try_check().unwrap_or_else(|error| panic!("{error}"))
    }

    /// The same as [`check`](Self::check), with an error in place of a panic.
    pub fn try_check(&self) -> Result<Report, Error> {
        let engine = Engine::for_one_answer(Location::local(&std::env::current_dir().unwrap_or_default()));
        let request = self.0.clone().without_logins();
        engine.request(request.clone());
        loop {
            if let Some(report) = engine.wait_for(&request, Duration::from_secs(60)).map_err(Error::of)? {
                return Ok(Report(report));
            }
        }
    }
}
