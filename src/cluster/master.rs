//! The kinds of cluster that `--master` can name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Master {
    Local,
    Yarn,
    Kubernetes,
    Standalone,
}

impl Master {
    pub const ALL: [Self; 4] = [Self::Local, Self::Yarn, Self::Kubernetes, Self::Standalone];

    /// For programs.
    pub fn name(self) -> &'static str {
        ["Local", "YARN", "Kubernetes", "Standalone"][self as usize]
    }

    /// For people.
    pub fn label(self) -> &'static str {
        if self == Self::Local { say!(submit_master_local) } else { self.name() }
    }

    /// Whether what dryread says of it was held to real Spark.
    pub fn was_run(self) -> bool {
        matches!(self, Self::Local | Self::Standalone)
    }

    /// What `--master` takes, with a place for the host.
    pub fn url(self) -> &'static str {
        ["local[*]", "yarn", "k8s://https://HOST:6443", "spark://HOST:7077"][self as usize]
    }

    pub(super) fn of_url(url: &str) -> Option<Self> {
        match url {
            "yarn" => Some(Self::Yarn),
            _ if url == "local" || (url.starts_with("local[") && url.ends_with(']')) => Some(Self::Local),
            _ if url.starts_with("local-cluster[") && url.ends_with(']') => Some(Self::Local),
            _ if url.starts_with("k8s://") => Some(Self::Kubernetes),
            _ => url.starts_with("spark://").then_some(Self::Standalone),
        }
    }
}
