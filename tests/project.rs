//! Rules about the source tree itself.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn generated_files_are_fresh() {
    for (path, text) in aura_generate::files(root()).unwrap() {
        let committed = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        assert!(committed == text, "{} is stale; run `make generate`", path.display());
    }
}

#[test]
fn the_header_keeps_a_topic_together() {
    let header = fs::read_to_string(root().join("include/aura.h")).unwrap();
    let sections: Vec<_> = header.split("@defgroup ").skip(1).collect();
    let section_of = |text: &str| sections.iter().position(|section| section.contains(text)).unwrap();
    assert_eq!(section_of("#define AURA_OK "), 0);
    for text in ["#define AURA_TIMER_COALESCE ", "} aura_timer_desc_t;", "aura_status_t aura_scheduler_add_timer("] {
        assert_eq!(section_of(text), section_of("timers Timers"), "{text}");
    }
}

/// Each layer, and those it may import besides `base`.
const LAYERS: [(&str, &[&str]); 12] = [
    ("base", &[]),
    ("time", &[]),
    ("save", &[]),
    ("budget", &["time"]),
    ("commands", &[]),
    ("net", &[]),
    ("profiler", &["time"]),
    ("replay", &["commands", "time"]),
    ("services", &["time"]),
    ("schedule", &["budget", "commands", "net", "profiler", "replay", "time"]),
    ("engine", &["services", "schedule", "budget", "time"]),
    ("ffi", &[]),
];

/// The first segment of each path that starts at the crate's root.
fn imports(source: &str, depth: usize) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let segment = |path: &str| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    code.split("crate::").skip(1).map(segment).collect()
}

#[test]
fn imports_point_one_way() {
    assert_eq!(imports("use crate::engine::Engine;\nuse super::super::ffi;", 2), ["engine", "ffi"]);
    let src = root().join("src");
    for path in sources(&src).iter().filter(|path| !path.ends_with("src/lib.rs")) {
        let parts: Vec<_> = path.strip_prefix(&src).unwrap().iter().collect();
        let (layer, allowed) = LAYERS.iter().find(|(layer, _)| parts[0] == *layer).expect("a known layer");
        let source = fs::read_to_string(path).unwrap();
        let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for import in imports(source, parts.len() - usize::from(path.ends_with("mod.rs"))) {
            // Only the top layer may use the root's re-exports, which would hide where a name comes from.
            let known = ["base", layer].contains(&import.as_str()) || allowed.contains(&import.as_str());
            assert!(known || *layer == "ffi", "{} imports crate::{import}", path.display());
        }
    }
}

/// The scheduler's modules, each of which may import only those after it.
const SCHEDULER: &str = "scheduler owner executor export rewind core parallel rollback systems timers frame_clock \
    simulation stepping loop_state stats config context";

#[test]
fn the_schedulers_parts_call_one_way() {
    let (folder, order) = (root().join("src/schedule"), Vec::from_iter(SCHEDULER.split(' ')));
    for path in sources(&folder).iter().filter(|path| !path.ends_with("schedule/mod.rs")) {
        let parts: Vec<_> =
            path.strip_prefix(&folder).unwrap().with_extension("").iter().map(ToOwned::to_owned).collect();
        let own = order.iter().position(|module| parts[0] == *module).expect("a known module");
        // The simulation state holds the tick timers' queue, which is plain data and imports nothing above it.
        let source = fs::read_to_string(path).unwrap().replace("use super::timers::TimerQueue;", "");
        let source = source.replace("crate::", "outside::").replace("outside::schedule::", "crate::");
        for import in imports(&source, parts.len() - usize::from(path.ends_with("mod.rs"))) {
            assert!(!order[..own].contains(&import.as_str()), "{} imports schedule::{import}", path.display());
        }
    }
}

/// The anchors that GitHub gives the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let prose: String = fs::read_to_string(page).unwrap().split("```").step_by(2).collect();
    let headings = prose.lines().filter_map(|line| line.strip_prefix('#'));
    let plain = |heading: &str| heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
    headings.map(|heading| plain(heading).trim().to_lowercase().replace(' ', "-")).collect()
}

#[test]
fn links_in_the_manual_lead_somewhere() {
    let pages = sources(&root().join("docs")).into_iter().chain([root().join("README.md")]);
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2)).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let found = target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor));
            assert!(found || link.contains("://"), "{}: {link}", page.display());
        }
    }
}
