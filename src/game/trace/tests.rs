//! What reading a trace costs.

use crate::{game::trace::Reader, study::recorded::Recorded};

#[test]
fn reading_takes_little_more_room_than_one_game() {
    let text = format!("{{\"plies\":[{}{{}}]}}\n", "{},".repeat(100_000)).repeat(5);
    let memory = allocation_counter::measure(|| {
        let mut games = Reader::new(text.as_bytes());
        while let Some(entry) = games.read().unwrap() {
            Recorded::read(&entry).unwrap();
        }
    });
    assert!(memory.bytes_max < 1_200_000, "{memory:?}");
}
