//! Where S3 is and which keys open it: from the `AWS_` variables and the profile's files, and from nowhere else.

use std::path::{Path, PathBuf};

use ini::{Ini, ParseOption};
use object_store::aws::AwsCredential;
use reqwest::Url;

use super::Answer;
use crate::model::RemoteProblem;

pub struct Settings {
    /// `None` to sign nothing.
    pub keys: Option<AwsCredential>,
    pub region: String,
    /// The address of the bucket, if it is not at Amazon.
    pub bucket_url: Option<Url>,
}

struct Profile {
    name: String,
    credentials: Ini,
    config: Ini,
}

impl Profile {
    fn load(variable: &impl Fn(&str) -> Option<String>) -> Answer<Self> {
        let load = |named_by: &str, usual: &str, name| {
            let home = || variable(if cfg!(windows) { "USERPROFILE" } else { "HOME" });
            let path =
                variable(named_by).map(PathBuf::from).or_else(|| Some([&home()?, ".aws", usual].iter().collect()));
            // To go on without a file that is there could send the keys to another endpoint.
            read_ini(&path.unwrap_or_default()).ok_or(RemoteProblem::BadSetting { name })
        };
        Ok(Self {
            name: variable("AWS_PROFILE").or_else(|| variable("AWS_DEFAULT_PROFILE")).unwrap_or("default".into()),
            credentials: load("AWS_SHARED_CREDENTIALS_FILE", "credentials", "the AWS file of credentials")?,
            config: load("AWS_CONFIG_FILE", "config", "the AWS file of settings")?,
        })
    }

    fn get(&self, key: &str) -> Option<String> {
        let sections = [
            self.credentials.section(Some(self.name.as_str())),
            self.config.section(Some(format!("profile {}", self.name))),
            self.config.section(Some(self.name.as_str())),
        ];
        let mut pairs = sections.into_iter().flatten().flat_map(|section| section.iter());
        pairs.find(|(own, value)| own.eq_ignore_ascii_case(key) && !value.is_empty()).map(|(_, value)| value.into())
    }
}

/// A file that is not there is empty.
#[expect(clippy::disallowed_methods, reason = "it is no file of the data")]
fn read_ini(path: &Path) -> Option<Ini> {
    let text = match std::fs::read_to_string(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
        other => other.ok()?,
    };
    // AWS's own tools pass over all that follows a section's name, and over comments that are indented.
    let lines = text.lines().map(|line| line.trim_matches([' ', '\t', '\u{feff}']));
    let lines = lines.map(|line| line.find(']').filter(|_| line.starts_with('[')).map_or(line, |end| &line[..=end]));
    let plain = ParseOption { enabled_quote: false, enabled_escape: false, ..ParseOption::default() };
    Ini::load_from_str_opt(&lines.collect::<Vec<_>>().join("\n"), plain).ok()
}

impl Settings {
    pub fn find(bucket: &str, is_anonymous: bool, variable: impl Fn(&str) -> Option<String>) -> Answer<Self> {
        let variable =
            |name: &str| variable(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
        let profile = Profile::load(&variable)?;
        let keys = keys_in(&variable).or_else(|| keys_in(&|name| profile.get(name)));
        let keys = match keys {
            _ if is_anonymous => None,
            Some(keys) if is_printable(&keys) => Some(keys),
            Some(_) => return Err(RemoteProblem::BadSetting { name: "a key for S3" }),
            None => return Err(RemoteProblem::NoKeys { profile: profile.name }),
        };

        let region =
            variable("AWS_REGION").or_else(|| variable("AWS_DEFAULT_REGION")).or_else(|| profile.get("region"));
        let region = region.unwrap_or("us-east-1".into());
        for (text, name) in [(bucket, "the bucket's name"), (&region, "AWS_REGION")] {
            let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
            if !text.starts_with(|c: char| c.is_ascii_alphanumeric()) || !text.chars().all(is_plain) {
                return Err(RemoteProblem::BadSetting { name });
            }
        }

        let endpoint = ["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT"].into_iter().find_map(variable);
        let wants_host = profile.get("addressing_style").is_some_and(|style| style == "virtual")
            || variable("AWS_VIRTUAL_HOSTED_STYLE_REQUEST").is_some_and(|value| value.eq_ignore_ascii_case("true"));
        let bucket_url = endpoint.or_else(|| profile.get("endpoint_url")).map(|endpoint| {
            bucket_url(&endpoint, bucket, wants_host).ok_or(RemoteProblem::BadSetting { name: "AWS_ENDPOINT_URL" })
        });
        Ok(Self { keys, region, bucket_url: bucket_url.transpose()? })
    }
}

fn keys_in(source: &impl Fn(&str) -> Option<String>) -> Option<AwsCredential> {
    Some(AwsCredential {
        key_id: source("AWS_ACCESS_KEY_ID")?,
        secret_key: source("AWS_SECRET_ACCESS_KEY")?,
        token: source("AWS_SESSION_TOKEN"),
    })
}

/// They go into headers.
fn is_printable(keys: &AwsCredential) -> bool {
    keys.token.iter().chain([&keys.key_id]).all(|text| text.bytes().all(|byte| byte.is_ascii_graphic()))
}

fn bucket_url(endpoint: &str, bucket: &str, wants_host: bool) -> Option<Url> {
    let mut url =
        Url::parse(&if endpoint.contains("://") { endpoint.into() } else { format!("https://{endpoint}") }).ok()?;
    let host =
        url.host_str().filter(|_| ["http", "https"].contains(&url.scheme()) && url.username().is_empty())?.to_owned();
    // Alibaba OSS takes the bucket only as a part of the host's name.
    if !wants_host && !host.ends_with(".aliyuncs.com") {
        url.path_segments_mut().ok()?.pop_if_empty().push(bucket);
    } else if !host.starts_with(&format!("{bucket}.")) {
        url.set_host(Some(&format!("{bucket}.{host}"))).ok()?;
    }
    Some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(variables: &[(&str, &str)], is_anonymous: bool) -> Answer<Settings> {
        Settings::find("sales", is_anonymous, |name| Some(variables.iter().find(|(known, _)| *known == name)?.1.into()))
    }

    #[test]
    fn only_static_keys_count() {
        let others = [("AWS_ACCESS_KEY_ID", "id"), ("AWS_WEB_IDENTITY_TOKEN_FILE", "token"), ("AWS_ROLE_ARN", "role")];
        assert_eq!(find(&others, false).err(), Some(RemoteProblem::NoKeys { profile: "default".into() }));
        assert!(find(&others, true).unwrap().keys.is_none());
    }

    #[test]
    fn the_variables_win_over_the_profile() {
        let folder = tempfile::tempdir().unwrap();
        let credentials = folder.path().join("credentials");
        let config = folder.path().join("config");
        std::fs::write(&credentials, "[work] # mine\nAWS_ACCESS_KEY_ID = id\naws_secret_access_key = a/b+c=\n")
            .unwrap();
        std::fs::write(&config, "[profile work]\nregion = eu-west-1\nendpoint_url = https://store.test\ns3 =\n  addressing_style = virtual\n").unwrap();
        let mut variables = vec![
            ("AWS_PROFILE", "work"),
            ("AWS_SHARED_CREDENTIALS_FILE", credentials.to_str().unwrap()),
            ("AWS_CONFIG_FILE", config.to_str().unwrap()),
        ];
        let found = find(&variables, false).unwrap();
        assert_eq!((found.keys.unwrap().secret_key.as_str(), found.region.as_str()), ("a/b+c=", "eu-west-1"));
        assert_eq!(found.bucket_url.unwrap().as_str(), "https://sales.store.test/");

        variables.extend([("AWS_ACCESS_KEY_ID", "other"), ("AWS_SECRET_ACCESS_KEY", "secret")]);
        assert_eq!(find(&variables, false).unwrap().keys.unwrap().key_id, "other");

        std::fs::write(&config, "[profile work\n").unwrap();
        assert!(matches!(find(&variables, false).err(), Some(RemoteProblem::BadSetting { .. })));
    }

    #[test]
    fn the_bucket_joins_the_endpoint_as_its_store_wants() {
        for (endpoint, url) in [
            ("http://127.0.0.1:9000/", Some("http://127.0.0.1:9000/sales")),
            ("oss-cn-hangzhou.aliyuncs.com", Some("https://sales.oss-cn-hangzhou.aliyuncs.com/")),
            ("https://sales.oss-cn-hangzhou.aliyuncs.com", Some("https://sales.oss-cn-hangzhou.aliyuncs.com/")),
            ("ftp://store.test", None),
        ] {
            assert_eq!(bucket_url(endpoint, "sales", false).as_ref().map(Url::as_str), url);
        }
    }
}
