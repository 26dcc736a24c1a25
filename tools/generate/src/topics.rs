//! The topics of the header, which come from the files of `src/ffi`.
//!
//! A file's module comment starts with a heading, `# Timers`, and goes on with the topic's introduction. A file with no
//! heading is a topic named after the file. Files with the same heading share one topic, which the first introduces.
//! Topics come in the order of the `pub mod` lines.

use std::fs;
use std::path::Path;

use crate::Result;

pub(crate) struct Topic {
    pub(crate) title: String,
    pub(crate) introduction: Vec<String>,
    /// What its files declare, in the order of the source.
    pub(crate) names: Vec<String>,
}

pub(crate) fn topics(root: &Path) -> Result<Vec<Topic>> {
    let mut topics = Vec::new();
    add_module(&root.join("src/ffi"), &mut topics)?;
    Ok(topics)
}

/// `module` is the path of a module's folder, or of its file without the extension.
fn add_module(module: &Path, topics: &mut Vec<Topic>) -> Result<()> {
    let file = Some(module.with_extension("rs")).filter(|file| file.exists());
    let source = fs::read_to_string(file.unwrap_or_else(|| module.join("mod.rs")))?;
    let names: Vec<_> = source.lines().filter_map(declared_name).collect();
    if !names.is_empty() {
        let comment: Vec<_> = source.lines().map_while(|line| line.strip_prefix("//!")).map(str::trim).collect();
        let (title, introduction) = match comment.first().and_then(|line| line.strip_prefix("# ")) {
            Some(heading) => (heading.to_owned(), &comment[1..]),
            None => (title_from_name(&module.file_name().unwrap_or_default().to_string_lossy()), &comment[..]),
        };
        let introduction = introduction.iter().skip_while(|line| line.is_empty()).map(|&line| line.into()).collect();
        match topics.iter_mut().find(|topic| topic.title == title) {
            Some(topic) => topic.names.extend(names),
            None => topics.push(Topic { title, introduction, names }),
        }
    }
    for child in source.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')) {
        add_module(&module.join(child), topics)?;
    }
    Ok(())
}

fn title_from_name(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}

fn declared_name(line: &str) -> Option<String> {
    let mut words = crate::words(line.strip_prefix("pub ")?);
    words.find(|word| ["const", "type", "struct", "fn"].contains(word))?;
    words.next().filter(|name| name.to_lowercase().starts_with("aura_")).map(str::to_owned)
}
