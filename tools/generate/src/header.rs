//! `aura.h`. cbindgen writes the declarations by kind, and this puts them in sections by topic.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use crate::topics::{Topic, topics};
use crate::{Result, words};

const LINE_LENGTH: usize = 120;
const LAST_INCLUDE: &str = "#include <stdint.h>\n";
const OPEN: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
const CLOSE: &str = "#ifdef __cplusplus\n}  // extern \"C\"\n#endif\n\n#endif  /* AURA_H */\n";

pub(crate) fn header(root: &Path) -> Result<String> {
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml"))?;
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root.join("src/ffi/mod.rs")).generate()?;
    let mut text = Vec::new();
    bindings.write(&mut text);
    let text = String::from_utf8(text)?.replace("\r\n", "\n");
    let (opening, body) = text.split_once(LAST_INCLUDE).ok_or("cbindgen wrote no includes")?;

    let topics = topics(root)?;
    let mut sections = Sections { topics: &topics, unwritten: declarations(body), ..Sections::default() };
    topics.iter().try_for_each(|topic| sections.write_topic(topic))?;
    if let Some(name) = sections.unwritten.keys().next() {
        return Err(format!("{name} has no topic; declare it in a file that `pub mod` lines reach from src/ffi").into());
    }

    let contents: String = topics.iter().map(|topic| format!(" * - @ref {}\n", topic.group())).collect();
    let opening = opening.replace(" * TOPICS\n", &contents);
    let early: String = sections.early_structs.iter().map(|name| format!("struct {name};\n")).collect();
    let early = format!("/* A pointer to each of these appears before the section that explains it. */\n{early}");
    Ok(format!("{opening}{LAST_INCLUDE}\n{OPEN}\n{early}{}\n{CLOSE}", sections.text))
}

impl Topic {
    /// Doxygen's name for it.
    fn group(&self) -> String {
        words(&self.title.to_lowercase()).collect::<Vec<_>>().join("_")
    }
}

/// Each declaration of cbindgen's, with its comment, under its name.
fn declarations(body: &str) -> BTreeMap<&str, &str> {
    // cbindgen puts a blank line between declarations, and none inside one.
    let blocks = body.split("\n\n").map(str::trim).filter(|block| !block.is_empty() && !block.starts_with("#endif"));
    blocks.filter_map(|block| Some((name_of(block)?, block))).collect()
}

fn code(declaration: &str) -> impl Iterator<Item = &str> {
    declaration.lines().filter(|line| !line.trim_start().starts_with(['/', '*']))
}

fn name_of(declaration: &str) -> Option<&str> {
    let line = code(declaration).next()?;
    if let Some(constant) = line.strip_prefix("#define ") {
        return words(constant).next();
    }
    match line.split_once('(') {
        Some((_, pointer)) if line.starts_with("typedef") => words(pointer).next(),
        Some((function, _)) => words(function).last(),
        None => words(line).last(),
    }
}

#[derive(Default)]
struct Sections<'a> {
    topics: &'a [Topic],
    unwritten: BTreeMap<&'a str, &'a str>,
    early_structs: BTreeSet<&'a str>,
    text: String,
}

impl<'a> Sections<'a> {
    fn write_topic(&mut self, topic: &Topic) -> Result<()> {
        writeln!(self.text, "\n/* {} */\n/**", "=".repeat(LINE_LENGTH - 6))?;
        writeln!(self.text, " * @defgroup {} {}\n *", topic.group(), topic.title)?;
        for line in &topic.introduction {
            writeln!(self.text, "{}", format!(" * {line}").trim_end())?;
        }
        writeln!(self.text, " * @{{\n */")?;
        topic.names.iter().try_for_each(|name| self.write_declaration(name, topic))?;
        Ok(writeln!(self.text, "\n/** @}} */")?)
    }

    /// Writes what C must see first, then the declaration itself. It does nothing for one that is already written.
    fn write_declaration(&mut self, name: &str, section: &Topic) -> Result<()> {
        let Some(declaration) = self.unwritten.remove(name) else { return Ok(()) };
        for line in code(declaration) {
            for needed in words(line) {
                let is_pointer = line.contains(&format!("struct {needed} *"));
                if is_pointer && self.unwritten.contains_key(needed) && !section.names.iter().any(|own| own == needed) {
                    self.early_structs.insert(needed);
                } else {
                    self.write_declaration(needed, section)?;
                }
            }
        }

        let mut declaration = declaration.to_owned();
        let home = self.topics.iter().find(|topic| topic.names.iter().any(|own| own == name));
        if let Some(home) = home.filter(|home| home.title != section.title) {
            declaration = declaration.replacen("/**\n", &format!("/**\n * @ingroup {}\n", home.group()), 1);
        }
        Ok(writeln!(self.text, "\n{}", join_short_comments(&declaration))?)
    }
}

/// cbindgen gives even a comment of one line three.
fn join_short_comments(declaration: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in declaration.lines() {
        lines.push(line.to_owned());
        if let [.., open, text, close] = &lines[..] {
            let joined = format!("{open}{} */", text.trim_start().trim_start_matches('*'));
            if open.trim() == "/**" && close.trim() == "*/" && joined.chars().count() <= LINE_LENGTH {
                lines.splice(lines.len() - 3.., [joined]);
            }
        }
    }
    lines.join("\n")
}
