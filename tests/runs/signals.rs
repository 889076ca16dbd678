use std::{
    fs,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::{accounted, common::SOW, count, shards::assert_refused, timeless};

/// A run that would outlast the test; it is killed if the test fails.
struct Run(Child);

impl Run {
    /// Returns once it has played for a while.
    fn start(flags: &str) -> Self {
        let mut command = Command::new("env");
        // The tests themselves may be running under nohup.
        command.args(["--default-signal", SOW, "simulate"]).args(flags.split(' '));
        let run = Self(command.args(["--threads", "1", "--json"]).stdout(Stdio::piped()).spawn().unwrap());
        while !run.is_under_way() {
            thread::sleep(Duration::from_millis(20));
        }
        run
    }

    /// It has started the thread that waits for signals, and used half a second of CPU.
    fn is_under_way(&self) -> bool {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        let fields: Vec<_> = stat.rsplit_once(") ").unwrap().1.split(' ').collect();
        assert_ne!(fields[0], "Z", "the run ended by itself");
        let [ticks, threads] = [11, 17].map(|field| fields[field].parse::<u64>().unwrap());
        ticks >= 50 && threads > 1
    }

    fn interrupt(&self) {
        let kill = Command::new("sh").args(["-c", &format!("kill -INT {}", self.0.id())]).status();
        assert!(kill.unwrap().success());
    }

    fn printed(mut self, status: i32) -> String {
        let text = std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        assert_eq!(self.0.wait().unwrap().code(), Some(status));
        text
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn ctrl_c_prints_the_results_so_far_and_they_do_not_merge() {
    for path in ["single", "lanes"] {
        let run = Run::start(&format!("kalah --games 1000000000000 --max-moves 3 --path {path}"));
        run.interrupt();
        let text = run.printed(0);
        let result = timeless(&text);
        assert_eq!(result["interrupted"], true);
        assert!(count(&result["games"]) > 0 && result["games"] == accounted(&result), "{result}");
        assert_refused(&text, "was interrupted");
    }
}

#[test]
fn a_second_ctrl_c_does_not_wait_for_a_long_search() {
    let run = Run::start("abapa --south alphabeta:60");
    run.interrupt();
    thread::sleep(Duration::from_secs(1));
    run.interrupt();
    assert_eq!(run.printed(130), "");
}
