//! Streams, pipes, links and permissions.

use std::{
    fs,
    os::unix::fs::{MetadataExt, chown},
};

use super::{Folder, RULES, UNTIDY};

#[test]
fn a_stream_named_as_a_file_is_added_to() {
    for (name, redirection) in [("/dev/stdout", ">>"), ("/dev/stderr", "2>>"), ("/dev/fd/3", "3>>")] {
        let folder = Folder::new().with("log", "earlier\n");
        folder.run(&format!("sow simulate kalah --games 1 -o {name} {redirection}log; echo b >>log")).ok();
        let log = folder.read("log");
        assert!(log.starts_with("earlier\n{\"format\":1") && log.ends_with("}\nb\n"), "{name}: {log}");
    }
    let folder = Folder::new();
    folder.run("{ echo a; sow describe kalah -o /dev/stdout; echo b; } >log").ok();
    assert_eq!(folder.read("log"), format!("a\n{}b\n", folder.run("sow describe kalah").ok()));
}

#[test]
fn a_named_pipe_stays_a_pipe() {
    let ran = Folder::new().run("mkfifo p; sow describe kalah -o p & cat p; wait; test -p p");
    assert!(ran.ok().starts_with("Kalah"));
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = Folder::new().with("kept", "kept").with("m.rules", UNTIDY);
    folder.run("chmod a-w kept m.rules").ok();
    for script in ["sow describe adi -o kept", "sow simulate adi --traces kept", "sow fmt m.rules"] {
        folder.assert_refuses(script, "read-only");
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new().with("old", "old");
    folder.assert_refuses("ulimit -f 1; sow describe adi --html -o old", "too large");
    for name in ["new/", "new/.", "."] {
        folder.assert_refuses(&format!("sow describe adi -o {name}"), "a folder");
    }
}

#[test]
fn links_are_written_through() {
    let folder = Folder::new();
    folder
        .run("mkdir in; ln -s ../made in/link; ln -s in/link first; umask 027; sow describe adi -o first")
        .ok();
    assert!(folder.path("first").is_symlink() && folder.read("made").starts_with("Adi"));
    assert_eq!(folder.path("made").metadata().unwrap().mode() & 0o777, 0o640);
    folder.run("ln -s circle circle").ok();
    folder.assert_refuses("sow describe adi -o circle", "circle");
}

#[test]
fn a_hard_link_still_joins_its_names() {
    for untidy in [UNTIDY, "game\"Mine\"\nextends kalah"] {
        let folder = Folder::new().with("m.rules", untidy);
        folder.run("ln m.rules other; sow fmt m.rules").ok();
        assert_eq!([folder.read("m.rules"), folder.read("other")], [RULES; 2]);
        assert_eq!(folder.names(), ["m.rules", "other"]);
    }
}

#[test]
fn owner_group_permissions_and_attributes_stay() {
    let folder = Folder::new().with("m.rules", UNTIDY);
    // Only the superuser can give a file away.
    _ = chown(folder.path("m.rules"), Some(1234), Some(5678));
    folder.run("chmod 660 m.rules").ok();
    let facts = || fs::metadata(folder.path("m.rules")).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = facts();
    folder.run("sow fmt m.rules").ok();
    assert_eq!((folder.read("m.rules").as_str(), facts()), (RULES, before));

    // Not every file system has them.
    let folder = Folder::new().with("m.rules", UNTIDY);
    let tag = xattr::set(folder.path("m.rules"), "user.tag", b"red").ok().map(|()| b"red".to_vec());
    folder.run("sow fmt m.rules").ok();
    assert_eq!(xattr::get(folder.path("m.rules"), "user.tag").ok().flatten(), tag);
}

/// Runs with a standard output whose reader has gone.
fn status_unread(folder: &Folder, script: &str) -> Option<i32> {
    let (_, writer) = std::io::pipe().unwrap();
    folder.command(script).stdout(writer).output().unwrap().status.code()
}

#[test]
fn a_closed_output_changes_neither_the_status_nor_the_files() {
    let folder = Folder::new().with("m.rules", UNTIDY).with("bad.rules", "gaem");
    assert_eq!(status_unread(&folder, &format!("sow fmt --check {}", "m.rules ".repeat(500))), Some(1));
    assert_eq!(status_unread(&folder, "sow check bad.rules --json 2>&1"), Some(1));
    assert_eq!(status_unread(&folder, "sow simulate kalah --games 1000000000000 --traces -"), Some(0));
    for traces in ["-", "/dev/fd/3 3>&1"] {
        let script = format!("sow simulate kalah --games 40 -o o.json --traces {traces}");
        assert_eq!(status_unread(&folder, &script), Some(0));
        assert!(folder.run("sow merge o.json && rm o.json").ok().contains("40 games"));
    }
}
