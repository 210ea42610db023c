//! One profile of the AWS files. Whatever in them could name an endpoint is either understood or refused, as the
//! keys would otherwise go to Amazon.

use std::path::{Path, PathBuf};

use ini::{Ini, ParseOption, Properties};

use super::Answer;
use crate::model::{RemoteProblem, RemoteSetting};

/// Where a profile can name the endpoint of S3, the first to count first. A key of an indented block follows a dot.
const ENDPOINT_KEYS: [&str; 3] = ["s3.endpoint_url", "s3api.endpoint_url", "endpoint_url"];

pub struct Profile {
    pub name: String,
    credentials: Ini,
    config: Ini,
}

impl Profile {
    pub fn load(variable: &impl Fn(&str) -> Option<String>) -> Answer<Self> {
        let load = |named_by: &str, usual: &str, setting| {
            let path = variable(named_by).unwrap_or(format!("~/.aws/{usual}"));
            read_ini(&with_home(&path, variable)).ok_or(RemoteProblem::BadSetting(setting))
        };
        let chosen = variable("AWS_PROFILE").or_else(|| variable("AWS_DEFAULT_PROFILE"));
        let profile = Self {
            name: chosen.unwrap_or("default".into()),
            credentials: load("AWS_SHARED_CREDENTIALS_FILE", "credentials", RemoteSetting::CredentialsFile)?,
            config: load("AWS_CONFIG_FILE", "config", RemoteSetting::ConfigFile)?,
        };
        if profile.name != "default" && profile.sections().next().is_none() {
            return Err(RemoteProblem::NoProfile { profile: profile.name });
        }
        Ok(profile)
    }

    fn sections(&self) -> impl Iterator<Item = &Properties> {
        let of_config = [format!("profile {}", self.name), self.name.clone()];
        let of_config = of_config.into_iter().flat_map(|name| self.config.section_all(Some(name)));
        self.credentials.section_all(Some(self.name.as_str())).chain(of_config)
    }

    pub fn get(&self, key: &str) -> Option<String> {
        value_in(self.sections(), key)
    }

    /// `None` for Amazon's own.
    pub fn endpoint(&self) -> Answer<Option<String>> {
        let unclear =
            |setting: &str| RemoteProblem::UnclearProfile { profile: self.name.clone(), setting: setting.into() };
        let mut services = Vec::new();
        if let Some(name) = self.get("services") {
            services.extend(self.config.section_all(Some(format!("services {name}"))));
            if services.is_empty() {
                return Err(unclear("services"));
            }
        }
        let known = value_in(services.iter().copied(), ENDPOINT_KEYS[0]);
        if let Some(endpoint) = known.or_else(|| ENDPOINT_KEYS.iter().find_map(|key| self.get(key))) {
            return Ok(Some(endpoint));
        }
        let mut settings = services.into_iter().chain(self.sections()).flat_map(Properties::iter);
        settings.find(|(key, value)| may_name_store(key, value)).map_or(Ok(None), |(key, _)| Err(unclear(key)))
    }
}

/// With `~` spelt out.
pub fn with_home(path: &str, variable: &impl Fn(&str) -> Option<String>) -> PathBuf {
    let home = variable(if cfg!(windows) { "USERPROFILE" } else { "HOME" }).map(PathBuf::from);
    path.strip_prefix("~/").zip(home).map_or(PathBuf::from(path), |(rest, home)| home.join(rest))
}

/// Whether a setting that is not understood looks like the address of S3, and not like that of another service.
fn may_name_store(key: &str, value: &str) -> bool {
    let key = key.to_ascii_lowercase();
    let is_of_s3 = key.split_once('.').is_none_or(|(service, _)| service.starts_with("s3"));
    let is_address = value.contains(['.', ':']) && (key.contains("endpoint") || key.ends_with("s3"));
    is_of_s3 && is_address && !key.starts_with("ec2_metadata")
}

fn value_in<'a>(sections: impl Iterator<Item = &'a Properties>, key: &str) -> Option<String> {
    let mut settings = sections.flat_map(Properties::iter);
    settings.find(|(own, value)| own.eq_ignore_ascii_case(key) && !value.is_empty()).map(|(_, value)| value.into())
}

/// A file that is not there is empty.
#[expect(clippy::disallowed_methods, reason = "it is no file of the data")]
fn read_ini(path: &Path) -> Option<Ini> {
    let text = match std::fs::read_to_string(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
        other => other.ok()?,
    };
    let plain = ParseOption { enabled_quote: false, enabled_escape: false, ..ParseOption::default() };
    Ini::load_from_str_opt(&as_plain_ini(&text)?, plain).ok()
}

/// AWS adds to the form: indented blocks under a key, quotes in a section's name, and remarks after it.
fn as_plain_ini(text: &str) -> Option<String> {
    let mut plain = Vec::new();
    // The key that heads the block under way, and how far it is indented.
    let mut block: Option<(&str, usize)> = None;
    for written in text.trim_start_matches('\u{feff}').lines() {
        let line = written.trim();
        let indent = written.len() - written.trim_start().len();
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        if let Some(rest) = line.strip_prefix('[') {
            plain.push(format!("[{}]", shlex::split(rest.split_once(']')?.0)?.join(" ")));
            block = None;
        } else if let Some((key, _)) = block.filter(|(_, own)| indent > *own) {
            plain.push(format!("{key}.{line}"));
        } else {
            block = line.split_once('=').filter(|(_, value)| value.is_empty()).map(|(key, _)| (key.trim(), indent));
            plain.push(line.to_owned());
        }
    }
    Some(plain.join("\n"))
}
