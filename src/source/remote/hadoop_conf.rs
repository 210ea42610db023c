//! Which NameNodes a path means, by Hadoop's files of settings. The client reads them too, and does not share them.

use std::collections::HashMap;
use std::path::PathBuf;

use quick_xml::Reader;
use quick_xml::events::Event;
use reqwest::Url;

use super::Answer;
use crate::model::{RemoteProblem, RemoteSetting};

pub const UNREADABLE: RemoteProblem = RemoteProblem::BadSetting(RemoteSetting::HadoopFile);
const USUAL_PORT: u16 = 8020;

#[derive(Default)]
pub struct HadoopConf(HashMap<String, String>);

/// What a client needs to ask one NameNode first.
#[derive(Debug, PartialEq)]
pub struct Route {
    pub url: String,
    pub settings: Vec<(String, String)>,
}

impl HadoopConf {
    #[expect(clippy::disallowed_methods, reason = "they are no files of the data")]
    pub fn load() -> Answer<Self> {
        let folder = |name| std::env::var_os(name).map(PathBuf::from);
        let mut conf = Self::default();
        if let Some(folder) = folder("HADOOP_CONF_DIR").or_else(|| Some(folder("HADOOP_HOME")?.join("etc/hadoop"))) {
            for name in ["core-site.xml", "hdfs-site.xml"] {
                match std::fs::read_to_string(folder.join(name)) {
                    Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                    text => text.ok().and_then(|text| conf.add(&text)).ok_or(UNREADABLE)?,
                }
            }
        }
        Ok(conf)
    }

    fn add(&mut self, xml: &str) -> Option<()> {
        let mut reader = Reader::from_str(xml);
        let (mut name, mut value, mut text) = (String::new(), String::new(), String::new());
        loop {
            match reader.read_event().ok()? {
                Event::Start(_) => text.clear(),
                Event::Text(part) => text.push_str(&part),
                Event::CData(part) => text.push_str(&part),
                Event::End(tag) => match tag.local_name().as_ref() {
                    "name" => name = text.trim().into(),
                    "value" => value = text.trim().into(),
                    "property" => drop(self.0.insert(std::mem::take(&mut name), std::mem::take(&mut value))),
                    _ => {}
                },
                Event::Eof => return Some(()),
                _ => {}
            }
        }
    }

    /// One for each NameNode behind `root`, such as `hdfs://` or `hdfs://host`. There is at least one.
    pub fn routes(&self, root: &str) -> Answer<Vec<Route>> {
        let named = match root {
            "hdfs://" => {
                ["fs.defaultFS", "fs.default.name"].iter().find_map(|key| self.0.get(*key)).map(String::as_str)
            }
            _ => Some(root),
        };
        let url = named.and_then(|url| Url::parse(url).ok()).filter(|url| url.scheme() == "hdfs");
        let url = url.ok_or(RemoteProblem::NoNameNode)?;
        let host = url.host_str().ok_or(RemoteProblem::NoNameNode)?;
        let list = format!("dfs.ha.namenodes.{host}");
        let Some(ids) = self.0.get(&list).filter(|_| url.port().is_none()) else {
            let url = format!("hdfs://{host}:{}/", url.port().unwrap_or(USUAL_PORT));
            return Ok(vec![Route { url, settings: Vec::new() }]);
        };
        let ids: Vec<&str> = ids.split(',').map(str::trim).collect();
        let route = |first: usize| Route {
            url: format!("hdfs://{host}/"),
            settings: vec![
                (list.clone(), [&ids[first..], &ids[..first]].concat().join(",")),
                (format!("dfs.client.failover.random.order.{host}"), "false".into()),
            ],
        };
        Ok((0..ids.len()).map(route).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn conf_with(settings: &[(&str, &str)]) -> HadoopConf {
        let property =
            |(name, value): &(&str, &str)| format!("<property><name>{name}</name><value>\n {value}</value></property>");
        let mut conf = HadoopConf::default();
        conf.add(&format!("<configuration>{}</configuration>", settings.iter().map(property).collect::<String>()));
        conf
    }

    #[test]
    fn a_host_with_no_port_means_8020_unless_it_names_a_service() {
        for (default, root, url) in [
            ("file:///", "hdfs://name", Some("hdfs://name:8020/")),
            ("file:///", "hdfs://name:9000", Some("hdfs://name:9000/")),
            ("hdfs://name/", "hdfs://", Some("hdfs://name:8020/")),
            ("hdfs://name:9000", "hdfs://", Some("hdfs://name:9000/")),
            ("hdfs://pair", "hdfs://", Some("hdfs://pair/")),
            ("hdfs://pair", "hdfs://pair:9000", Some("hdfs://pair:9000/")),
            ("file:///", "hdfs://", None),
            ("hdfs:///", "hdfs://", None),
        ] {
            let conf = conf_with(&[("fs.defaultFS", default), ("dfs.ha.namenodes.pair", "a,b")]);
            assert_eq!(conf.routes(root).ok().map(|routes| routes[0].url.clone()).as_deref(), url, "{default} {root}");
        }
    }

    #[test]
    fn each_name_node_of_a_service_is_first_once() {
        let routes = conf_with(&[("dfs.ha.namenodes.trio", "a, b,c")]).routes("hdfs://trio").unwrap();
        assert_eq!(Vec::from_iter(routes.iter().map(|route| &route.settings[0].1)), ["a,b,c", "b,c,a", "c,a,b"]);
    }
}
