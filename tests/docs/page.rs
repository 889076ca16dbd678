//! A Markdown page, cut into prose and fenced blocks.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Page {
    /// From the root of the repository.
    pub path: PathBuf,
    /// The lines outside the blocks.
    pub prose: Vec<String>,
    pub blocks: Vec<Block>,
}

pub struct Block {
    /// Of the opening fence, counted from 1.
    pub line: usize,
    /// The words after the fence, such as `rules name=mine.rules`.
    info: String,
    pub text: String,
}

impl Block {
    pub fn language(&self) -> &str {
        self.info.split_whitespace().next().unwrap_or_default()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.info.split_whitespace().find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    }
}

impl Page {
    /// The README and every page under docs/.
    pub fn all() -> Vec<Page> {
        let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
        let mut paths: Vec<_> =
            docs.map(|entry| Path::new("docs").join(entry.unwrap().file_name())).collect();
        paths.push("README.md".into());
        paths.retain(|path| {
            path.extension().is_some_and(|kind| kind == "md") && Path::new(ROOT).join(path).exists()
        });
        paths.sort();
        paths.into_iter().map(Page::read).collect()
    }

    pub fn read(path: impl Into<PathBuf>) -> Page {
        let path = path.into();
        let text = fs::read_to_string(Path::new(ROOT).join(&path)).unwrap();
        let (mut prose, mut blocks, mut lines) = (Vec::new(), Vec::new(), text.lines().zip(1..));
        while let Some((line, number)) = lines.next() {
            let Some((indent, info)) = line.split_once("```").filter(|(before, _)| before.trim().is_empty())
            else {
                prose.push(line.to_owned());
                continue;
            };
            let inside = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
            let text =
                inside.map(|line| format!("{}\n", line.strip_prefix(indent).unwrap_or(line))).collect();
            blocks.push(Block { line: number, info: info.to_owned(), text });
        }
        Page { path, prose, blocks }
    }

    /// The cells of each table row under a heading, without the table's head.
    pub fn table(&self, heading: &str) -> Vec<Vec<&str>> {
        let section = self.prose.iter().skip_while(|line| *line != heading).skip(1);
        let rows = section.take_while(|line| !line.starts_with('#')).filter(|line| line.starts_with('|'));
        rows.skip(2).map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect()
    }
}

#[track_caller]
pub fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}
