//! Imports point one way, as docs/architecture.md says: a module uses only those above it in src/lib.rs.

use std::{fs, path::Path};

use crate::fixtures::files_under;

const SRC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// A file without its comments and its tests, which may use anything.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The paths that follow each `root`: one, or those of a list in braces.
fn paths<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let mut paths = Vec::new();
    for rest in code.split(root).skip(1) {
        let statement = rest.split(';').next().unwrap();
        let Some(list) = statement.strip_prefix('{') else {
            paths.push(statement);
            continue;
        };
        let mut depth = 0;
        paths.extend(list.split(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        }));
    }
    paths
}

#[test]
fn imports_point_one_way() {
    let lib = code(&Path::new(SRC).join("lib.rs"));
    let declared = lib.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    let modules: Vec<_> = declared.filter(|name| !["fixtures", "tests"].contains(name)).collect();
    let exports = paths(&lib, "use self::");
    let rank = |name: &str| modules.iter().position(|module| *module == name);
    // A name such as `crate::Game` counts as the module that it is exported from.
    let home = |name: &str| exports.iter().find(|path| words(path).any(|word| word == name));
    let mut faults = Vec::new();
    for (own, module) in modules.iter().enumerate() {
        let folder = Path::new(SRC).join(module);
        for file in files_under(&if folder.exists() { folder } else { folder.with_extension("rs") }) {
            let is_test =
                file.strip_prefix(SRC).unwrap().with_extension("").iter().any(|part| part == "tests");
            if is_test || file.extension().is_none_or(|ending| ending != "rs") {
                continue;
            }
            for name in paths(&code(&file), "crate::").into_iter().filter_map(|path| words(path).next()) {
                // What lib.rs itself defines comes after every module but the program.
                let used = rank(name).or_else(|| rank(words(home(name)?).next()?)).or(rank("cli"));
                if used.unwrap() > own {
                    faults.push(format!("{} uses crate::{name}", file.display()));
                }
            }
        }
    }
    assert!(modules.len() > 10 && faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn each_path_of_a_list_is_seen() {
    let code = "use crate::{a::{b, c}, d}; crate::e::f(1, 2);";
    let heads: Vec<_> = paths(code, "crate::").into_iter().filter_map(|path| words(path).next()).collect();
    assert_eq!(heads, ["a", "d", "e"]);
}
