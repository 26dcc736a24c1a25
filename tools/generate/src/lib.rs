//! What each generated file should hold. It reads `src/ffi` as text, so it works while the library does not compile.

mod csharp;
mod header;
mod topics;

use std::error::Error;
use std::path::{Path, PathBuf};

/// The result of generating.
pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each generated file under the project's `root`, with its contents.
pub fn files(root: &Path) -> Result<Vec<(PathBuf, String)>> {
    let header = header::header(root)?;
    let declarations = csharp::declarations(root, &header)?;
    Ok(vec![
        (root.join("include/aura.h"), header),
        (root.join("bindings/csharp/Aura/Interop/Native.g.cs"), declarations),
    ])
}

/// The identifiers and numbers in a line of code.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
