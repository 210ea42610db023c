//! The `spark-submit` line.

use super::Master;
use super::shell::{self, Script};
use crate::model::words;

/// A flag that ships a list of files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Flag {
    Files,
    Jars,
    Archives,
    PyFiles,
}

impl Flag {
    pub const ALL: [Self; 4] = [Self::Files, Self::Jars, Self::Archives, Self::PyFiles];

    pub fn name(self) -> &'static str {
        ["--files", "--jars", "--archives", "--py-files"][self as usize]
    }

    /// The settings that stand in for it.
    fn settings(self) -> [&'static str; 2] {
        match self {
            Self::Files => ["spark.files", "spark.yarn.dist.files"],
            Self::Jars => ["spark.jars", "spark.yarn.dist.jars"],
            Self::Archives => ["spark.archives", "spark.yarn.dist.archives"],
            Self::PyFiles => ["spark.submit.pyFiles", "spark.yarn.dist.pyFiles"],
        }
    }
}

const DEFAULT_FS: &str = "spark.hadoop.fs.defaultFS";
const EXECUTORS: &str = "spark.executor.instances";
const MESOS: &str = "mesos://";
const SWITCHES: [&str; 4] = ["--verbose", "-v", "--supervise", "--load-spark-defaults"];
const OTHER_FLAGS: [&str; 21] = [
    "--class",
    "--name",
    "--packages",
    "--exclude-packages",
    "--repositories",
    "--properties-file",
    "--extra-properties-file",
    "--driver-memory",
    "--driver-cores",
    "--driver-java-options",
    "--driver-library-path",
    "--driver-class-path",
    "--driver-default-class-path",
    "--executor-memory",
    "--executor-cores",
    "--total-executor-cores",
    "--proxy-user",
    "--queue",
    "--principal",
    "--keytab",
    "--remote",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Submit {
    /// What stands before the command and after it, as typed.
    around: [String; 2],
    /// Where each `cd` before it goes.
    pub moves: Vec<String>,
    /// Up to and with `spark-submit` itself.
    program: Vec<String>,
    pub master_url: Option<String>,
    pub deploy_mode: Option<String>,
    pub default_fs: Option<String>,
    pub executors: Option<u32>,
    /// By [`Flag`].
    pub lists: [Vec<String>; 4],
    pub conf: Vec<(String, String)>,
    /// The other flags, with their values.
    others: Vec<String>,
    /// The job's file and its arguments.
    pub application: Vec<String>,
    /// The patterns that stand in no quotes, each after its flag.
    bare_patterns: Vec<(String, String)>,
    /// What is odd about the way the line is written, each with whether Spark refuses it.
    pub slips: Vec<(bool, String)>,
}

impl Submit {
    pub fn parse(line: &str) -> Result<Self, String> {
        let script = Script::of(line);
        let mut words = shell::words(script.command).ok_or(say!(submit_open_quote))?;
        let start = words
            .iter()
            .position(|word| shell::is_program(word))
            .filter(|&at| !words[..at].iter().any(|word| word.starts_with("--")));
        let mut submit = Self { program: words.drain(..start.map_or(0, |at| at + 1)).collect(), ..Self::default() };
        submit.around = [script.before, script.after].map(Into::into);
        submit.moves = script.moves;
        let mut words = words.into_iter().peekable();
        while let Some(word) = words.next_if(|word| word.starts_with('-')) {
            if SWITCHES.contains(&word.as_str()) {
                submit.others.push(word);
                continue;
            }
            let (flag, value) = word
                .split_once('=')
                .map_or_else(|| (word.as_str(), words.next()), |(flag, value)| (flag, Some(value.into())));
            let mut value = value.ok_or_else(|| say!(submit_no_value, flag))?;
            while value.ends_with(',')
                && let Some(more) = words.next_if(|word| !word.starts_with('-'))
            {
                submit.slips.push((true, say!(submit_space_after_comma, flag, more)));
                value += &more;
            }
            if value.contains(",~/") || word.starts_with(&format!("{flag}=~/")) {
                submit.slips.push((true, say!(submit_tilde, flag)));
            }
            let is_bare = script.command.split_whitespace().any(|typed| typed == value);
            if is_bare && value.contains(['*', '?', '[']) && Flag::ALL.iter().any(|list| list.name() == flag) {
                submit.bare_patterns.push((flag.into(), value.clone()));
            }
            submit.take(flag, value);
        }
        submit.application = words.collect();
        let late = submit.application.iter().filter(|word| {
            Flag::ALL.iter().any(|flag| word.split('=').next() == Some(flag.name()))
                || ["--master", "--deploy-mode"].contains(&word.as_str())
        });
        submit.slips.extend(late.map(|flag| (false, say!(submit_flag_after_job, flag))));
        submit.take_settings();
        Ok(submit)
    }

    /// `matches` counts the files that a pattern stands for.
    pub(super) fn note_expansions(&mut self, mut matches: impl FnMut(&str) -> usize) {
        for (flag, pattern) in self.bare_patterns.iter().filter(|(_, pattern)| matches(pattern) > 1) {
            let text = say!(submit_bare_pattern, pattern, flag);
            self.slips.push((true, text));
        }
    }

    /// Whether it starts the shell `pyspark`, which takes no job.
    pub fn is_shell(&self) -> bool {
        self.program.last().is_some_and(|program| program.ends_with("pyspark"))
    }

    /// The job's file, if that is on this machine.
    pub fn local_job(&self) -> Option<&String> {
        self.application.first().filter(|job| !job.contains('$') && crate::spark::local_path(job).is_some())
    }

    fn take(&mut self, flag: &str, value: String) {
        let mut slip = |is_refused, text| self.slips.push((is_refused, text));
        match (flag, Flag::ALL.into_iter().find(|list| list.name() == flag)) {
            (_, Some(list)) => {
                if !std::mem::replace(&mut self.lists[list as usize], Self::list(&value)).is_empty() {
                    slip(false, say!(submit_flag_twice, flag));
                }
            }
            ("--master", _) => self.master_url = Some(value),
            ("--deploy-mode", _) => self.deploy_mode = Some(value),
            ("--num-executors", _) if value.parse::<u32>().is_ok() => self.executors = value.parse().ok(),
            ("--conf" | "-c", _) => match value.split_once('=') {
                Some((key, value)) => self.conf.push((key.into(), value.into())),
                None => slip(true, say!(submit_conf_without_value).into()),
            },
            _ if OTHER_FLAGS.contains(&flag) || flag == "--num-executors" => self.others.extend([flag.into(), value]),
            _ => {
                let known = ["--master", "--deploy-mode", "--num-executors", "--conf"].into_iter();
                let meant = words::nearest(flag, known.chain(Flag::ALL.map(Flag::name)).chain(OTHER_FLAGS));
                match meant {
                    Some(meant) => {
                        slip(true, say!(submit_misspelled_flag, flag, meant));
                        self.take(meant, value);
                    }
                    None => {
                        slip(true, say!(submit_unknown_flag, flag));
                        self.others.extend([flag.into(), value]);
                    }
                }
            }
        }
    }

    pub fn list(text: &str) -> Vec<String> {
        text.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(Into::into).collect()
    }

    /// A flag wins over the setting for the same thing.
    fn take_settings(&mut self) {
        let mut take = |key: &str| self.conf.extract_if(.., |(name, _)| name == key).last().map(|(_, value)| value);
        self.master_url = self.master_url.take().or(take("spark.master"));
        self.deploy_mode = self.deploy_mode.take().or(take("spark.submit.deployMode"));
        self.default_fs = take(DEFAULT_FS);
        self.executors = self.executors.or(take(EXECUTORS).and_then(|count| count.parse().ok()));
        for (flag, list) in Flag::ALL.into_iter().zip(&mut self.lists).filter(|(_, list)| list.is_empty()) {
            let keys = &flag.settings()[..if self.master_url.as_deref() == Some("yarn") { 2 } else { 1 }];
            *list = keys.iter().filter_map(|key| take(key)).flat_map(|value| Self::list(&value)).collect();
        }
    }

    /// A master that Spark does not know counts as what it looks like.
    pub fn master(&self) -> Master {
        let url = self.master_url.as_deref().unwrap_or("local");
        Master::of_url(url).unwrap_or(if url.starts_with("yarn") { Master::Yarn } else { Master::Standalone })
    }

    pub fn driver_is_on_cluster(&self) -> bool {
        self.master() != Master::Local
            && (self.deploy_mode.as_deref() == Some("cluster") || self.master_url.as_deref() == Some("yarn-cluster"))
    }

    /// As `--deploy-mode` spells it.
    pub fn mode_name(&self) -> &'static str {
        if self.driver_is_on_cluster() { "cluster" } else { "client" }
    }

    /// YARN comes with HDFS.
    pub fn file_system(&self) -> &str {
        self.default_fs.as_deref().unwrap_or(if self.master() == Master::Yarn { "hdfs:///" } else { "file:///" })
    }

    pub fn executor_count(&self) -> u32 {
        if self.master() == Master::Local { 1 } else { self.executors.unwrap_or(2) }
    }

    /// Spark's default parallelism, if the line says enough to tell.
    pub fn cores(&self) -> Option<u32> {
        let given = |flag: &str, key: &str| -> Option<u32> {
            let of_flag = self.others.windows(2).rfind(|pair| pair[0] == flag).map(|pair| &pair[1]);
            of_flag.or(self.conf.iter().rfind(|(own, _)| own == key).map(|(_, value)| value))?.parse().ok()
        };
        let of_machines = || match self.master() {
            Master::Local if let Some(sizes) = self.master_url.as_ref()?.strip_prefix("local-cluster[") => {
                let mut sizes = sizes.split(',').map(|size| size.trim().parse::<u32>().ok());
                Some(sizes.next()??.saturating_mul(sizes.next()??).max(2))
            }
            Master::Local => self.master_url.as_ref()?.strip_prefix("local[")?.split([']', ',']).next()?.parse().ok(),
            Master::Standalone => Some(given("--total-executor-cores", "spark.cores.max")?.max(2)),
            _ => Some(
                self.executors?.saturating_mul(given("--executor-cores", "spark.executor.cores").unwrap_or(1)).max(2),
            ),
        };
        given("", "spark.default.parallelism").or_else(of_machines).filter(|cores| *cores > 0)
    }

    /// Why Spark would not start with this master and deploy mode.
    pub fn refusal(&self) -> Option<String> {
        let url = self.master_url.as_deref().unwrap_or("local");
        let mode = self.deploy_mode.as_deref().unwrap_or("client");
        let is_python = self.application.first().is_some_and(|file| file.ends_with(".py"));
        Some(match (Master::of_url(url), mode) {
            _ if url.contains('$') || mode.contains('$') || url.starts_with(MESOS) => return None,
            (None, _) => say!(submit_unknown_master, url),
            (Some(Master::Local), "cluster") => say!(submit_local_cluster_mode).into(),
            (_, "cluster") if self.is_shell() => say!(submit_shell_cluster_mode).into(),
            (Some(Master::Standalone), "cluster") if is_python => say!(submit_standalone_python).into(),
            (_, "client" | "cluster") => return None,
            _ => say!(submit_unknown_deploy_mode, mode),
        })
    }

    /// What bears on the answer and is not in the line.
    pub fn unknowns(&self) -> Vec<String> {
        let named = [&self.master_url, &self.deploy_mode, &self.default_fs]
            .into_iter()
            .flatten()
            .chain(self.lists.iter().flatten())
            .chain(&self.moves)
            // In the job's place, a variable may as well hold more flags.
            .chain(self.application.first().filter(|word| !word.contains(['/', '.'])));
        let variables =
            named.filter(|word| word.contains(['$', '`'])).map(|word| say!(cluster_rule_shell_variable, word));
        let files = self
            .others
            .iter()
            .filter(|flag| flag.ends_with("properties-file"))
            .map(|flag| say!(submit_settings_in_file, flag));
        let mesos = self.master_url.iter().filter(|url| url.starts_with(MESOS));
        variables.chain(files).chain(mesos.map(|_| say!(submit_mesos).into())).collect()
    }

    pub fn words(&self) -> Vec<String> {
        let mut words = if self.program.is_empty() { vec!["spark-submit".into()] } else { self.program.clone() };
        let mut add =
            |flag: &str, value: Option<String>| words.extend(value.into_iter().flat_map(|value| [flag.into(), value]));
        add("--master", self.master_url.clone());
        add("--deploy-mode", self.deploy_mode.clone());
        add("--conf", self.default_fs.as_ref().map(|uri| format!("{DEFAULT_FS}={uri}")));
        add("--conf", self.executors.map(|count| format!("{EXECUTORS}={count}")));
        self.conf.iter().for_each(|(key, value)| add("--conf", Some(format!("{key}={value}"))));
        for (flag, list) in Flag::ALL.into_iter().zip(&self.lists) {
            add(flag.name(), Some(list.join(",")).filter(|list| !list.is_empty()));
        }
        [words, self.others.clone(), self.application.clone()].concat()
    }

    /// The text that was parsed, with the command as it is now.
    pub fn retyped(&self) -> String {
        self.around.join(&Self::line(&self.words()))
    }

    pub fn line(words: &[String]) -> String {
        // `NAME=value` before the program must keep its name out of the quotes.
        let assignments = words
            .iter()
            .take_while(|word| {
                word.split_once('=')
                    .is_some_and(|(name, _)| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
            })
            .count();
        let quoted = |(index, word): (usize, &String)| match word.split_once('=').filter(|_| index < assignments) {
            Some((name, value)) => format!("{name}={}", words::shell_word(value)),
            None => words::shell_word(word),
        };
        words.iter().enumerate().map(quoted).collect::<Vec<_>>().join(" ")
    }
}
