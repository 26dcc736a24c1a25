//! The P/Invoke declarations.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

/// The players into which Unity links a plugin statically.
const STATIC_PLAYERS: &str = "(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR";

pub(crate) fn declarations(root: &Path, header: &str) -> Result<String> {
    // csbindgen leaves out a struct that no function names, such as an event's payload.
    let structs = header.lines().filter_map(|line| line.strip_prefix("typedef struct ")?.strip_suffix(" {"));
    let builder = csbindgen::Builder::new()
        .csharp_namespace("Aura.Interop")
        .csharp_class_name("Native")
        .csharp_dll_name("aura")
        .csharp_dll_name_if(STATIC_PLAYERS, "__Internal")
        .csharp_generate_const_filter(|name| name.starts_with("AURA_"))
        .csharp_file_footer(dropped_constants(header))
        .always_included_types(structs);
    let builder = sources(&root.join("src/ffi"))?.iter().fold(builder, |builder, path| builder.input_extern_file(path));
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("Native.g.cs");
    builder.generate_csharp_file(&path)?;
    let text = fs::read_to_string(path)?;
    // The manual is in the header.
    Ok(text.lines().filter(|line| !line.trim_start().starts_with("///")).map(|line| plain(line) + "\n").collect())
}

/// csbindgen drops the constants that are negative or too large for it.
fn dropped_constants(header: &str) -> String {
    let declare = |(name, value): (&str, &str)| match value {
        "UINT64_MAX" => Some(format!("        internal const ulong {name} = ulong.MaxValue;\n")),
        _ => value.starts_with('-').then(|| format!("        internal const int {name} = {value};\n")),
    };
    let lines: String =
        header.lines().filter_map(|line| declare(line.strip_prefix("#define ")?.split_once(' ')?)).collect();
    format!("namespace Aura.Interop\n{{\n    internal static partial class Native\n    {{\n{lines}    }}\n}}")
}

/// The files that can hold exports. Sorted, so that every machine writes the same file.
fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("boundary") {
            found.extend(sources(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// Leaves only what every runtime passes as it is: a callback is an `IntPtr`, and a struct's `bool` is a `byte`.
fn plain(line: &str) -> String {
    let mut line = line.trim_end().replace("[MarshalAs(UnmanagedType.U1)] public bool", "public byte");
    // The last one has no other among its parameters.
    while let Some(start) = line.rfind("delegate* unmanaged") {
        let Some(length) = line[start..].find('>') else { break };
        line.replace_range(start..=start + length, "IntPtr");
    }
    line
}
