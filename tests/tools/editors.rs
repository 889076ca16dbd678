use std::{path::Path, process::Command};

use serde_json::{Value, json};

use super::Folder;
use crate::common::SOW;

const NEOVIM: &str = include_str!("../../editors/neovim/sow.lua");

#[test]
fn the_docs_give_the_set_up_that_ships() {
    let page = include_str!("../../docs/tools.md");
    assert!(page.contains(NEOVIM) && page.contains(include_str!("../../editors/helix/languages.toml")));
}

#[test]
#[ignore = "needs nvim"]
fn neovim_mends_and_formats_a_file() {
    let text = "game \"ɔ\"\r\nEXTENDS  kalah\r\nrule ɔ𝒜 when the last seed makes $seeds { mve again }\r\n";
    let folder = Folder::new()
        .with("mine.rules", text)
        .with("init.lua", NEOVIM)
        .with("drive.lua", include_str!("neovim.lua"));
    let others = std::env::var_os("PATH").unwrap_or_default();
    let path =
        std::iter::once(Path::new(SOW).parent().unwrap().to_owned()).chain(std::env::split_paths(&others));
    let mut command = Command::new("nvim");
    command.args([
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "init.lua",
        "mine.rules",
        "-c",
        "luafile drive.lua",
        "-c",
        "qa!",
    ]);
    command.current_dir(folder.path("")).env("PATH", std::env::join_paths(path).unwrap());
    command
        .envs(["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"].map(|name| (name, folder.path("home"))));
    let output = command.output().unwrap();
    assert!(folder.path("seen.json").exists(), "{output:?}");
    let expected = json!({
        "filetype": "sow",
        "underlined": "mve",
        "hover": "option seeds = 4   (in kalah.rules)",
        "definition": "option seeds = 4",
        "completions": ["$empty_capture", "$seeds", "$width"],
    });
    assert_eq!(serde_json::from_str::<Value>(&folder.read("seen.json")).unwrap(), expected);
    let mended = text.replace("mve", "move").replace("EXTENDS ", "extends");
    assert_eq!(folder.read("mine.rules"), mended);
}
