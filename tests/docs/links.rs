//! Relative links lead to a file, and to a heading if they name one.

use std::path::Path;

use crate::fixtures::page::{Page, ROOT, assert_none};

#[test]
fn every_relative_link_leads_somewhere() {
    let mut faults = Vec::new();
    for page in Page::all() {
        let prose = page.prose.join("\n");
        let targets = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        let broken = targets.filter(|target| !target.contains(':') && !leads_somewhere(&page, target));
        faults.extend(broken.map(|target| format!("{}: broken link to {target}", page.path.display())));
    }
    assert_none(&faults);
}

fn leads_somewhere(page: &Page, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
    Path::new(ROOT).join(&path).exists()
        && (anchor.is_empty()
            || Page::read(path).prose.iter().any(|line| anchor_of(line).as_deref() == Some(anchor)))
}

/// The name that GitHub gives a heading.
fn anchor_of(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""))
}
