use std::path::Path;

/// Each may import only from those before it.
const LAYERS: [&str; 20] = [
    "model", "work", "source", "text", "spark", "code", "cluster", "meant", "scan", "dataset", "rules", "report",
    "fix", "engine", "sample", "learn", "api", "cli", "ui", "app",
];

fn sources(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn imports_run_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        let apart: &[&str] = match *layer {
            "meant" => &["spark"],
            "ui" => &LAYERS[1..index],
            _ => &[],
        };
        for other in LAYERS[index + 1..].iter().chain(apart) {
            assert!(!code.contains(&format!("crate::{other}")), "{layer} imports {other}");
        }
    }
}
