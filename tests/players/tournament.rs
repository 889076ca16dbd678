//! `sow match`

use serde_json::{Value, json};

use crate::{
    common::{SOW, sow, sow_in},
    fixtures::{assert_in_order, folder_with},
};

fn play(variant: &str, players: &[&str], flags: &str) -> Value {
    let flags: Vec<_> = flags.split_whitespace().collect();
    let ran = sow(&[&["match", variant, "--seed", "1", "--json"], players, &flags].concat());
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.json()
}

fn column(results: &Value, key: &str) -> Vec<f64> {
    results["players"].as_array().unwrap().iter().map(|player| player[key].as_f64().unwrap()).collect()
}

#[test]
fn a_round_robin_ranks_its_players_alike_on_any_number_of_threads() {
    let players = ["random", "alphabeta:4", "greedy"];
    let results = play("kalah", &players, "--games 20 --threads 1");
    assert_eq!(results, play("kalah", &players, "--games 20 --threads 3"));
    assert_eq!((column(&results, "games"), &results["openings"]), (vec![40.0; 3], &json!(10)));
    assert_eq!(column(&results, "score").iter().sum::<f64>(), 60.0);
    let elo = column(&results, "elo");
    assert!(elo[1] > elo[2] && elo[2] > elo[0] && elo.iter().sum::<f64>().abs() < 0.2, "{results}");
}

#[test]
fn each_opening_is_played_from_both_sides_and_recorded() {
    let folder = folder_with(&[]);
    let run = |line: &str| sow_in(folder.path(), &line.split(' ').collect::<Vec<_>>(), "");
    run("match abapa random easy --games 4 --seed 1 --opening 3 --records games.ogn").ok();
    let openings = [1, 2, 3, 4].map(|nth| {
        let trace = run(&format!("replay --record games.ogn --game {nth} --json")).json();
        assert!(trace["result"].is_object());
        trace["plies"][2].clone()
    });
    assert!(openings[0] == openings[1] && openings[1] != openings[2] && openings[2] == openings[3]);
    let text = std::fs::read_to_string(folder.path().join("games.ogn")).unwrap();
    assert_in_order(&text, &["[South \"random\"]\n[North \"easy\"]", "[South \"easy\"]\n[North \"random\"]"]);
}

#[test]
fn records_replace_an_earlier_match_and_nothing_that_a_person_made() {
    let kept = [("bot", "echo A"), ("typed.ogn", "[Variant \"kalah\"]\n1. A"), ("other.py", "print(1)")];
    let folder = folder_with(&kept.map(|(name, text)| (name, text.as_bytes())));
    let run = |file| {
        sow_in(
            folder.path(),
            &["match", "kalah", "cmd:sh bot", "Random", "--games", "2", "--records", file],
            "",
        )
        .status
    };
    sow_in(folder.path(), &["play", "kalah", "--save", "played.ogn"], "A\nquit\n").ok();
    assert_eq!(
        ["bot", "typed.ogn", "other.py", "played.ogn", "new.ogn", "new.ogn"].map(run),
        [1, 1, 1, 1, 0, 0]
    );
    for (name, text) in kept {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn what_cannot_be_a_match_is_refused() {
    for (line, status, cause) in [
        ("match kalah easy", 2, "from 2 to 100 players"),
        ("match kalah easy cmd:", 2, "needs a command"),
        ("match kalah easy hrad", 2, "did you mean `hard`"),
        ("match tchuka-ruma easy hard", 1, "a game of two players"),
        ("simulate kalah --south cmd:true", 2, "`sow match`"),
    ] {
        let ran = sow(&line.split(' ').collect::<Vec<_>>());
        assert!(ran.status == status && ran.stderr.contains(cause), "{line}: {ran:?}");
    }
}

#[test]
fn a_game_that_does_not_end_is_a_draw() {
    let results = play("abapa", &["random", "easy"], "--games 2 --max-moves 6");
    assert_eq!((column(&results, "score"), &results["unfinished"]), (vec![1.0; 2], &json!(2)));
}

#[cfg(unix)]
mod programs {
    use super::*;

    /// It plays the first legal move.
    const FIRST: &str = r#"cmd:while read -r state; do move=${state#*'"legal":["'}; printf '\n %s\r\n' "${move%%'"'*}"; done"#;

    #[test]
    fn programs_play_whole_games() {
        for variant in ["kalah", "adi", "omweso"] {
            let engine = format!("uci:'{SOW}' uci {variant} --rounds 1");
            let results =
                play(variant, &[FIRST, &engine], "--games 2 --rounds 1 --move-time 1ms --timeout 60s");
            assert_eq!((&results["forfeits"], &results["unfinished"]), (&json!([]), &json!(0)), "{variant}");
        }
    }

    #[test]
    #[ignore = "needs Python"]
    fn the_example_bot_plays() {
        for variant in ["abapa", "kalah", "giuthi"] {
            let results = play(variant, &["cmd:python3 examples/bot.py", "random"], "--games 2 --rounds 1");
            assert_eq!(results["forfeits"], json!([]), "{variant}");
        }
    }

    #[test]
    fn a_program_that_fails_forfeits_each_game_and_the_match_goes_on() {
        let lost = r#"uci:while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;;
            go*) echo bestmove 0000;; esac; done"#;
        for (program, timeout, reason) in [
            ("cmd:exit 3", "60s", "it ended without an answer (exit status: 3)"),
            ("cmd:sleep 1000; true", "50ms", "it gave no answer within 50ms"),
            ("uci:yes info", "50ms", "it gave no answer within 50ms"),
            (
                "cmd:printf '\\033Z\\n'",
                "60s",
                "it made an illegal move: move 1, `\u{fffd}Z`, cannot be played",
            ),
            (lost, "60s", "it made an illegal move: move 1, `0000`, cannot be played"),
        ] {
            // Standard error stays open, and so this waits, for as long as anything that was started lives.
            let results =
                play("kalah", &[program, "random"], &format!("--games 2 --opening 0 --timeout {timeout}"));
            assert_eq!(
                (column(&results, "forfeits"), column(&results, "score")),
                (vec![2.0, 0.0], vec![0.0, 2.0])
            );
            assert!(results["forfeits"][0]["reason"].as_str().unwrap().starts_with(reason), "{results}");
        }
    }

    #[test]
    fn the_record_of_a_forfeit_says_why_and_replays() {
        let folder = folder_with(&[]);
        let args = ["match", "kalah", "cmd:echo '}'", "easy", "--games", "1", "--records", "lost.ogn"];
        sow_in(folder.path(), &args, "").ok();
        let text = std::fs::read_to_string(folder.path().join("lost.ogn")).unwrap().replace('\n', " ");
        assert_in_order(&text, &["[Result \"0-1\"]", "forfeits as South: it made an illegal move"]);
        sow_in(folder.path(), &["replay", "--record", "lost.ogn"], "").ok();
    }

    #[test]
    fn a_program_can_be_played_against_but_a_saved_game_never_starts_one() {
        let folder = folder_with(&[]);
        let args = ["play", "abapa", "--north", FIRST, "--save", "game.ogn"];
        assert_in_order(&sow_in(folder.path(), &args, "A\n").ok(), &["2. North plays a"]);
        let resumed = sow_in(folder.path(), &["play", "--resume", "game.ogn"], "").ok();
        assert_in_order(&resumed, &["North is the computer (medium)"]);
        let failed = sow_in(folder.path(), &["play", "abapa", "--north", "cmd:exit 3"], "A\n").ok();
        assert_in_order(&failed, &["North cannot go on: it ended without an answer", "The game is saved"]);
    }
}
