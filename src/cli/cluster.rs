//! `dryread cluster`

use std::io;
use std::path::Path;

use clap::Args;
use serde_json::json;

use super::Failure;
use super::arguments::FailOn;
use super::json_objects::{FindingJson, PathJson, ShippedJson};
use super::terminal::{FAINT, GOOD, PLAIN, STRONG, Terminal};
use crate::cluster::{self, FROM_SOURCE, Master, Pointing, Preflight, Submit};
use crate::model::secrets::redacted;
use crate::model::words;
use crate::rules::cluster::{self as rules, Concern};

#[derive(Args)]
pub struct Cluster {
    /// The same as --path
    #[arg(value_name = "PATH")]
    folders: Vec<String>,
    /// A spark-submit line. It is parsed, never run; the flags below win over it
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    submit: Option<String>,
    /// A path that the job reads, as its code has it
    #[arg(long = "path", value_name = "PATH")]
    paths: Vec<String>,
    /// local, yarn, kubernetes, standalone, or a master's URL [default: local]
    #[arg(long)]
    master: Option<String>,
    /// Where the driver runs [default: client]
    #[arg(long, value_parser = ["client", "cluster"])]
    deploy_mode: Option<String>,
    /// Hadoop's fs.defaultFS [default: hdfs:/// on YARN, else file:///]
    #[arg(long, value_name = "URI")]
    default_fs: Option<String>,
    /// How many executors there are [default: 2]
    #[arg(long, value_name = "N", alias = "num-executors")]
    executors: Option<u32>,
    /// Files to ship, with commas between, each perhaps with #alias
    #[arg(long, value_name = "LIST")]
    files: Vec<String>,
    /// Jars to ship
    #[arg(long, value_name = "LIST")]
    jars: Vec<String>,
    /// Archives to ship and unpack
    #[arg(long, value_name = "LIST")]
    archives: Vec<String>,
    /// Where the upload commands put local data, such as s3a://bucket/exports. Nothing connects there
    #[arg(long, value_name = "URI")]
    upload_to: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The least severity that gives exit status 1
    #[arg(long, default_value = "warning")]
    fail_on: FailOn,
}

impl Cluster {
    pub fn run(&self, base: &Path, out: &mut Terminal) -> Result<u8, Failure> {
        let mut submit = Submit::parse(self.submit.as_deref().unwrap_or_default())
            .map_err(|why| Failure::Message(redacted(&why)))?;
        let url = |typed: &String| {
            let named = Master::ALL
                .into_iter()
                .find(|master| master.name().eq_ignore_ascii_case(&typed.replace("k8s", "kubernetes")));
            named.map_or_else(|| typed.clone(), |master| master.url().into())
        };
        submit.master_url = self.master.as_ref().map(url).or(submit.master_url);
        submit.deploy_mode = self.deploy_mode.clone().or(submit.deploy_mode);
        submit.default_fs = self.default_fs.clone().or(submit.default_fs);
        submit.executors = self.executors.or(submit.executors);
        for (list, given) in submit
            .lists
            .iter_mut()
            .zip([&self.files, &self.jars, &self.archives])
            .filter(|(_, given)| !given.is_empty())
        {
            *list = Submit::list(&given.join(","));
        }
        let paths = [&self.folders[..], &self.paths].concat();
        if self.submit.is_none() && paths.is_empty() && submit.lists.iter().all(Vec::is_empty) {
            return Err(Failure::Message(
                "give --submit, a --path that the job reads, or files to ship; see dryread cluster --help".into(),
            ));
        }
        let preflight = Preflight::of(submit, &paths, self.upload_to.as_deref(), base);
        let concerns = rules::check(&preflight);
        let printed =
            if self.json { print_json(&preflight, &concerns, out) } else { print(&preflight, &concerns, out) };
        self.fail_on.status(concerns.iter().map(|concern| concern.severity), printed.map_err(Into::into))
    }
}

fn print_json(preflight: &Preflight, concerns: &[Concern], out: &mut Terminal) -> io::Result<()> {
    let Preflight { submit, correction, .. } = preflight;
    let findings = concerns.iter().map(|concern| FindingJson {
        rule: concern.rule,
        severity: concern.severity.name(),
        title: concern.title,
        files: concern.files.iter().map(String::as_str).collect(),
        rows: 0,
        message: concern.sentences.join(" "),
        fix: concern.fix.into(),
        evidence: Vec::new(),
        ran_on_spark: Some(concern.was_run),
    });
    let paths = preflight.places.iter().map(|place| {
        let storage = match place.pointing {
            Pointing::Nowhere(_) => None,
            Pointing::OwnDisk => Some("local"),
            Pointing::SharedStorage => Some("shared"),
        };
        let sight = |sight| (sight != cluster::Sight::IfThere).then_some(sight == cluster::Sight::Sees);
        PathJson {
            path: redacted(&place.typed),
            resolved: storage.map(|_| redacted(&place.resolved)),
            storage,
            driver_sees: sight(place.driver),
            executors_see: sight(place.executors),
            why: redacted(&place.how),
        }
    });
    let shipped = preflight.shipped.iter().map(|file| {
        let code = |side: usize| file.code(submit).map(|code| redacted(&code[side]));
        ShippedJson {
            flag: file.flag.name(),
            path: redacted(&file.path),
            name: file.arrives(submit).then(|| redacted(file.name())),
            bytes: file.bytes(),
            unpacked: file.is_unpacked(),
            on_classpath: file.is_on_classpath(submit),
            on_driver: code(0),
            on_executor: code(1),
        }
    });
    let all = json!({
        "verdict": rules::verdict(concerns, preflight).0,
        "rows": {"inFiles": 0, "inSpark": 0, "damaged": 0},
        "findings": findings.collect::<Vec<_>>(),
        "master": submit.master().name().to_lowercase(),
        "deployMode": if submit.driver_is_on_cluster() { "cluster" } else { "client" },
        "defaultFS": redacted(submit.file_system()),
        "executors": submit.executor_count(),
        "paths": paths.collect::<Vec<_>>(),
        "shipped": shipped.collect::<Vec<_>>(),
        "bytesSent": preflight.bytes_sent(),
        "commands": correction.commands,
        "submit": correction.line,
        "notes": correction.notes,
    });
    writeln!(out.raw, "{all:#}")
}

fn print(preflight: &Preflight, concerns: &[Concern], out: &mut Terminal) -> io::Result<()> {
    let Preflight { submit, correction, .. } = preflight;
    for place in &preflight.places {
        let target = if place.resolved.is_empty() { "nowhere" } else { &place.resolved };
        out.line(STRONG, redacted(&format!("{} points to {target}", place.typed)))?;
        out.paragraph("  ", &redacted(&format!("{}.", place.how)))?;
        out.line(
            PLAIN,
            format!("  The driver sees it: {}. The executors: {}.", place.driver.name(), place.executors.name()),
        )?;
        out.gap()?;
    }
    for file in &preflight.shipped {
        out.line(STRONG, redacted(&format!("{} {}", file.flag.name(), file.journey(submit))))?;
        for (side, code) in ["on the driver: ", "on an executor:"].iter().zip(file.code(submit).iter().flatten()) {
            out.line(PLAIN, redacted(&format!("  {side} {code}")))?;
        }
    }
    if !preflight.shipped.is_empty() {
        let [each, all] = [preflight.bytes_sent(), preflight.bytes_to_all_executors()].map(words::bytes);
        out.line(PLAIN, format!("{each} are sent, {all} to {}", words::count(submit.executor_count(), "executor")))?;
        out.gap()?;
    }
    for concern in concerns {
        out.heading(concern.severity, concern.rule, concern.title)?;
        concern.sentences.iter().try_for_each(|sentence| out.paragraph("  ", sentence))?;
        out.paragraph("  fix: ", concern.fix)?;
        out.gap()?;
    }
    let (verdict, headline) = rules::verdict(concerns, preflight);
    out.line(if verdict == "clean" { GOOD } else { STRONG }, headline)?;
    if !submit.master().was_run() {
        out.line(FAINT, format!("This is {FROM_SOURCE}. Shared storage was not looked at."))?;
    } else if submit.master() != Master::Local {
        out.line(FAINT, "Shared storage was not looked at.")?;
    }
    out.gap()?;
    correction
        .commands
        .iter()
        .chain([&correction.line])
        .try_for_each(|command| out.line(PLAIN, format!("  {command}")))?;
    correction.notes.iter().try_for_each(|note| out.remark(PLAIN, "note", note))
}
