//! Where S3 is and which keys open it: from the `AWS_` variables and the profile's files, and from nowhere else.

use std::path::PathBuf;

use object_store::aws::AwsCredential;
use reqwest::Url;

use super::Answer;
use super::aws_profile::{Profile, with_home};
use crate::model::{Access, RemoteProblem, RemoteSetting};

pub struct Settings {
    /// `None` to sign nothing.
    pub keys: Option<AwsCredential>,
    pub region: String,
    /// The address of the bucket, if it is not at Amazon.
    pub bucket_url: Option<Url>,
    pub ca_bundle: Option<PathBuf>,
    /// Whether the bucket goes into the host's name.
    wants_host: bool,
}

impl Settings {
    pub fn find(bucket: &str, access: Access, variable: impl Fn(&str) -> Option<String>) -> Answer<Self> {
        let variable =
            |name: &str| variable(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
        let profile = Profile::load(&variable)?;
        let keys = keys_in(&variable).or_else(|| keys_in(&|name| profile.get(name)));
        let keys = match keys {
            _ if access.is_anonymous => None,
            Some(keys) if is_printable(&keys) => Some(keys),
            Some(_) => return Err(RemoteProblem::BadSetting(RemoteSetting::Key)),
            None => return Err(RemoteProblem::NoKeys { profile: profile.name }),
        };

        let region =
            variable("AWS_REGION").or_else(|| variable("AWS_DEFAULT_REGION")).or_else(|| profile.get("region"));
        let region = region.unwrap_or("us-east-1".into());
        for (text, setting) in [(bucket, RemoteSetting::BucketName), (&region, RemoteSetting::Variable("AWS_REGION"))] {
            let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
            if !text.starts_with(|c: char| c.is_ascii_alphanumeric()) || !text.chars().all(is_plain) {
                return Err(RemoteProblem::BadSetting(setting));
            }
        }

        let is_true = |value: Option<String>| value.is_some_and(|value| value.eq_ignore_ascii_case("true"));
        let ignores_endpoints = is_true(
            variable("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS").or_else(|| profile.get("ignore_configured_endpoint_urls")),
        );
        let endpoint = match ["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT"].into_iter().find_map(variable)
        {
            _ if ignores_endpoints => None,
            Some(endpoint) => Some(endpoint),
            None => profile.endpoint()?,
        };
        if endpoint.is_none() && access.has_own_endpoint {
            return Err(RemoteProblem::EndpointOnlyInCall);
        }
        let style = profile.get("s3.addressing_style").or_else(|| profile.get("addressing_style"));
        let wants_host = style.as_deref() == Some("virtual") || is_true(variable("AWS_VIRTUAL_HOSTED_STYLE_REQUEST"));
        let bucket_url = endpoint.map(|endpoint| {
            bucket_url(&endpoint, bucket, wants_host)
                .ok_or(RemoteProblem::BadSetting(RemoteSetting::Variable("AWS_ENDPOINT_URL")))
        });
        let ca_bundle = variable("AWS_CA_BUNDLE").or_else(|| profile.get("ca_bundle"));
        let ca_bundle = ca_bundle.map(|path| with_home(&path, &variable));
        Ok(Self { keys, region, bucket_url: bucket_url.transpose()?, ca_bundle, wants_host })
    }

    /// Of the bucket, with no slash at the end.
    pub fn address(&self, bucket: &str, region: &str) -> String {
        // Amazon's certificate covers no name with a dot in it, and an old bucket's name may be no host's.
        let fits_host = bucket.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        let host = format!("s3.{region}.{}", amazon_domain(region));
        match &self.bucket_url {
            Some(url) => url.as_str().trim_end_matches('/').into(),
            None if self.wants_host && fits_host => format!("https://{bucket}.{host}"),
            None => format!("https://{host}/{bucket}"),
        }
    }

    /// Keys stay with the endpoint that was named, and on their side of China's border.
    pub fn may_follow_to(&self, region: &str) -> bool {
        self.bucket_url.is_none() && amazon_domain(region) == amazon_domain(&self.region)
    }
}

fn amazon_domain(region: &str) -> &'static str {
    if region.starts_with("cn-") { "amazonaws.com.cn" } else { "amazonaws.com" }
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
        Settings::find("sales", Access { is_anonymous, ..Access::default() }, |name| {
            Some(variables.iter().find(|(known, _)| *known == name)?.1.into())
        })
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
        assert!(matches!(find(&variables, false).err(), Some(RemoteProblem::BadSetting(_))));
    }

    /// The address that the keys would go to under this file of settings, or the refusal.
    fn address_under(config: &str, access: Access) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, config).unwrap();
        let variable = |name: &str| match name {
            "AWS_CONFIG_FILE" => file.path().to_str().map(Into::into),
            "AWS_PROFILE" => Some("my work".into()),
            "AWS_ACCESS_KEY_ID" | "AWS_SECRET_ACCESS_KEY" => Some("made-up".into()),
            _ => None,
        };
        match Settings::find("sales", access, variable) {
            Ok(found) => found.bucket_url.map_or("Amazon".into(), Into::into),
            Err(_) => "refused".into(),
        }
    }

    #[test]
    fn the_keys_go_to_the_endpoint_of_the_profile_or_nowhere() {
        let services = "[services own]\nsts =\n  endpoint_url = http://sts.test\ns3 =\n  endpoint_url = http://s3.test";
        for (profile, rest, address) in [
            ("services = own\nendpoint_url = http://all.test", services, "http://s3.test/sales"),
            ("s3 =\n\tendpoint_url = http://block.test\nregion = x", "", "http://block.test/sales"),
            ("services = own\nignore_configured_endpoint_urls = true", services, "Amazon"),
            ("services = own", "[services own]\nsts =\n  endpoint_url = http://sts.test", "Amazon"),
            ("use_fips_endpoint = true\nsts_regional_endpoints = regional", services, "Amazon"),
            ("services = other", services, "refused"),
            ("services = own", "[services own]\ns3 =\nendpoint_url = http://flat.test", "refused"),
            ("endpoint = store.test", "", "refused"),
        ] {
            let config = format!("[profile  'my work']\n{profile}\n{rest}");
            assert_eq!(address_under(&config, Access::default()), address, "{config}");
        }
        assert_eq!(address_under("[profile other]", Access::default()), "refused");
        assert_eq!(
            address_under("[profile my work]", Access { has_own_endpoint: true, ..Access::default() }),
            "refused"
        );
    }

    #[test]
    fn the_address_at_amazon_follows_the_region_and_the_style() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (style, bucket, region, address) in [
            ("auto", "sales", "eu-west-1", "https://s3.eu-west-1.amazonaws.com/sales"),
            ("path", "sales", "cn-north-1", "https://s3.cn-north-1.amazonaws.com.cn/sales"),
            ("virtual", "sales", "cn-northwest-1", "https://sales.s3.cn-northwest-1.amazonaws.com.cn"),
            ("virtual", "sales", "us-east-1", "https://sales.s3.us-east-1.amazonaws.com"),
            ("virtual", "sales.eu", "us-east-1", "https://s3.us-east-1.amazonaws.com/sales.eu"),
        ] {
            std::fs::write(&file, format!("[default]\ns3 =\n  addressing_style = {style}")).unwrap();
            let found = find(&[("AWS_CONFIG_FILE", file.path().to_str().unwrap())], true).unwrap();
            assert_eq!(found.address(bucket, region), address);
        }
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
