use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::time::Duration;

use dryread::internal::{Engine, Job, Location, Reading, Report, Request, Table};
use serde_json::Value;
use tempfile::TempDir;

/// Long enough for a loaded machine. No test measures time; this only ends one that would hang.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A scratch folder with a folder `data` in it.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let scratch = Self(TempDir::new().unwrap());
        fs::create_dir(scratch.data("")).unwrap();
        files.iter().for_each(|(name, content)| scratch.write(name, content));
        scratch
    }

    pub fn base(&self) -> &Path {
        self.0.path()
    }

    pub fn data(&self, name: &str) -> PathBuf {
        self.base().join("data").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.data(name).parent().unwrap()).unwrap();
        fs::write(self.data(name), content).unwrap();
    }

    pub fn run(&self, words: &[impl AsRef<std::ffi::OsStr>]) -> Output {
        self.launch(Command::new(env!("CARGO_BIN_EXE_dryread")), words)
    }

    /// Runs under the limits that a line of shell sets.
    pub fn run_limited(&self, limits: &str, words: &[&str]) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{limits}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_dryread")]);
        self.launch(shell, words)
    }

    fn launch(&self, mut command: Command, words: &[impl AsRef<std::ffi::OsStr>]) -> Output {
        command
            .args(words)
            .current_dir(self.base())
            .env("TZ", "UTC")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.output().unwrap()
    }

    pub fn text(&self, words: &[&str]) -> String {
        String::from_utf8(self.run(words).stdout).unwrap()
    }

    pub fn json(&self, words: &[&str]) -> Value {
        let output = self.run(&[words, &["--json"]].concat());
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no JSON: {output:?}"))
    }

    /// The rules whose findings are warnings or errors.
    pub fn alarms(&self, more: &[&str]) -> Vec<String> {
        let report = self.json(&[&["check", "data"], more].concat());
        let alarms = report["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] != "note");
        alarms.map(|finding| finding["rule"].as_str().unwrap().into()).collect()
    }

    /// The table as meant, as CSV.
    pub fn csv(&self, more: &[&str]) -> String {
        let output = self.run(&[&["table", "data", "--format", "csv"], more].concat());
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// What a command says on standard error, where it ends with this status.
    pub fn refusal(&self, status: i32, words: &[&str]) -> String {
        let output = self.run(words);
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        String::from_utf8(output.stderr).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn report(&self, request: &Request) -> Arc<Report> {
        let engine = Engine::for_one_answer(Location::local(self.base()));
        engine.request(request.clone());
        engine.wait_for(request, PATIENCE).unwrap().expect("a report")
    }
}

/// The seeds of a property test: as many as usual, or `ROUNDS` from `SEED` on.
pub fn rounds(usual: u64) -> std::ops::Range<u64> {
    let given = |name| std::env::var(name).ok().map(|number| number.parse().expect(name));
    let first = given("SEED").unwrap_or(0);
    first..first + given("ROUNDS").unwrap_or(usual)
}

pub fn request() -> Request {
    Request::of_paths(vec!["data".into()])
}

/// A row's file, line and cells.
pub type Row = (String, u64, Vec<Option<String>>);

pub fn rows(report: &Report, reading: Reading, range: std::ops::Range<u64>) -> Result<Vec<Row>, String> {
    let mut rows = Vec::new();
    let outcome = Table::of(report, reading).each_row(range, &Job::default(), |row| {
        rows.push((row.input.path(), row.line, row.all_shown().map(|cell| cell.map(Into::into)).collect()));
        ControlFlow::Continue(())
    });
    outcome.map(|()| rows).map_err(|fault| fault.to_string())
}

pub fn all_rows(report: &Report, reading: Reading) -> Vec<Row> {
    rows(report, reading, 0..report.known_rows(reading)).unwrap()
}

pub fn gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in members {
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(*name, stored).unwrap();
        std::io::Write::write_all(&mut archive, text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn parquet(columns: Vec<(&str, arrow::array::ArrayRef)>) -> Vec<u8> {
    let batch = arrow::array::RecordBatch::try_from_iter(columns).unwrap();
    let mut writer = parquet::arrow::ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

/// Each sheet by its name, with its rows. A cell that is a plain number is stored as one.
pub fn workbook(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(*rows) {
            for (column, cell) in (0..).zip(*cells).filter(|(_, cell)| !cell.is_empty()) {
                match cell.parse::<f64>().ok().filter(|number| number.to_string() == *cell) {
                    Some(number) => sheet.write_number(row, column, number).unwrap(),
                    None => sheet.write_string(row, column, *cell).unwrap(),
                };
            }
        }
    }
    book.save_to_buffer().unwrap()
}
