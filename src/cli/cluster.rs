//! `dryread cluster`

use std::io;
use std::path::Path;

use clap::Args;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::Failure;
use super::arguments::FailOn;
use super::json_objects::{FindingJson, PathJson, ShippedJson};
use super::terminal::{FAINT, GOOD, PLAIN, STRONG, Terminal, lead, padded};
use crate::cluster::{self, Master, Pointing, Preflight, Submit};
use crate::model::secrets::redacted;
use crate::model::words;
use crate::rules::cluster::{self as rules, Concern};

#[derive(Args)]
pub struct Cluster {
    #[arg(value_name = "PATH", help = say!(help_cluster_folders))]
    folders: Vec<String>,
    #[arg(long, value_name = "LINE", allow_hyphen_values = true, help = say!(help_submit))]
    submit: Option<String>,
    #[arg(long = "path", value_name = "PATH", help = say!(help_job_path))]
    paths: Vec<String>,
    #[arg(long, help = say!(help_master))]
    master: Option<String>,
    #[arg(long, value_parser = ["client", "cluster"], help = say!(help_deploy_mode))]
    deploy_mode: Option<String>,
    #[arg(long, value_name = "URI", help = say!(help_default_fs))]
    default_fs: Option<String>,
    #[arg(long, value_name = "N", alias = "num-executors", help = say!(help_executors))]
    executors: Option<u32>,
    #[arg(long, value_name = "LIST", help = say!(help_files))]
    files: Vec<String>,
    #[arg(long, value_name = "LIST", help = say!(help_jars))]
    jars: Vec<String>,
    #[arg(long, value_name = "LIST", help = say!(help_archives))]
    archives: Vec<String>,
    #[arg(long, value_name = "URI", help = say!(help_cluster_upload_to))]
    upload_to: Option<String>,
    #[arg(long, help = say!(help_json))]
    json: bool,
    #[arg(long, default_value = "warning", help = say!(help_fail_on))]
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
            return Err(Failure::Message(say!(cli_cluster_nothing_given).into()));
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
        message: words::paragraph(&concern.sentences),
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
        "deployMode": submit.mode_name(),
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
        let title = if place.resolved.is_empty() {
            say!(cli_cluster_points_nowhere, path = place.typed)
        } else {
            say!(cli_cluster_points_to, path = place.typed, target = place.resolved)
        };
        out.line(STRONG, redacted(&title))?;
        out.paragraph("  ", &redacted(&say!(sentence, text = place.how)))?;
        let sight = say!(cli_cluster_who_sees, driver = place.driver.name(), executors = place.executors.name());
        out.line(PLAIN, format!("  {sight}"))?;
        out.gap()?;
    }
    let sides = [say!(on_driver), say!(on_executor)].map(|side| lead(side, 0));
    let width = sides[0].width().max(sides[1].width());
    for file in &preflight.shipped {
        out.line(STRONG, redacted(&format!("{} {}", file.flag.name(), file.journey(submit))))?;
        for (side, code) in sides.iter().zip(file.code(submit).iter().flatten()) {
            out.line(PLAIN, redacted(&format!("  {}{code}", padded(side, width))))?;
        }
    }
    if !preflight.shipped.is_empty() {
        let [each, all] = [preflight.bytes_sent(), preflight.bytes_to_all_executors()].map(words::bytes);
        out.line(PLAIN, say!(cli_cluster_sent, each, all, executors = submit.executor_count()))?;
        out.gap()?;
    }
    for concern in concerns {
        out.heading(concern.severity, concern.rule, concern.title)?;
        concern.sentences.iter().try_for_each(|sentence| out.paragraph("  ", sentence))?;
        out.paragraph(&format!("  {}", lead(say!(cli_check_fix), 0)), concern.fix)?;
        out.gap()?;
    }
    let (verdict, headline) = rules::verdict(concerns, preflight);
    out.line(if verdict == "clean" { GOOD } else { STRONG }, headline)?;
    if !submit.master().was_run() {
        out.line(FAINT, words::paragraph([say!(known_from_source), say!(cli_cluster_storage_unseen)]))?;
    } else if submit.master() != Master::Local {
        out.line(FAINT, say!(cli_cluster_storage_unseen))?;
    }
    out.gap()?;
    correction
        .commands
        .iter()
        .chain([&correction.line])
        .try_for_each(|command| out.line(PLAIN, format!("  {command}")))?;
    correction.notes.iter().try_for_each(|note| out.remark(PLAIN, say!(severity_note), note))
}
