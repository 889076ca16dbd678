//! Reads a file of any size a line at a time, in any encoding that a rules file may have.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use sowlang::source;

/// Bytes in one line: some 200,000 moves on a board of twelve houses.
pub const LINE_BYTES: usize = 64 * 1024 * 1024;

pub struct Lines {
    file: BufReader<File>,
    /// The byte order mark and the line feed of the file's encoding.
    mark: &'static [u8],
    line_feed: &'static [u8],
}

impl Lines {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
        let (mark, line_feed): (&[u8], &[u8]) = match file.fill_buf()? {
            [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => (b"\xFF\xFE", b"\n\0"),
            [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => (b"\xFE\xFF", b"\0\n"),
            _ => (b"", b"\n"),
        };
        Ok(Self { file, mark, line_feed })
    }

    /// The next line, or why the file cannot be read from here on.
    pub fn read(&mut self) -> Result<Option<String>, String> {
        let mut bytes = self.mark.to_vec();
        let mut rest = (&mut self.file).take(LINE_BYTES as u64 + 1);
        let last = self.line_feed[self.line_feed.len() - 1];
        // In UTF-16 the same bytes can also be halves of two other letters.
        while !(bytes.ends_with(self.line_feed) && bytes.len().is_multiple_of(self.line_feed.len())) {
            if rest.read_until(last, &mut bytes).map_err(|error| error.to_string())? == 0 {
                break;
            }
        }
        match bytes.len() - self.mark.len() {
            0 => Ok(None),
            1..=LINE_BYTES => source::decode(&bytes).map(Some).map_err(|_| "it is binary, not text".into()),
            _ => Err(format!("it is longer than the limit of {} MiB", LINE_BYTES >> 20)),
        }
    }
}
