//! Rules and games in words and pictures.

use crate::{
    Error, Game, Rules,
    render::{drawing, english, narration, pictures},
};

impl Rules {
    /// The rules in plain English, as `sow describe` prints them.
    pub fn describe(&self) -> String {
        english::text(self)
    }

    /// The same as Markdown.
    pub fn describe_markdown(&self) -> String {
        english::markdown(self)
    }

    /// The same as a web page to print, with a board to play on.
    pub fn describe_html(&self) -> String {
        pictures::handout(self)
    }
}

impl Game {
    /// Plays a move as [`Game::play`] does, and tells what happened, line by line.
    pub fn narrate(&mut self, choice: &str) -> Result<Vec<String>, Error> {
        let choice = self.read_move(choice)?;
        Ok(narration::tell(self, choice))
    }

    /// The board as text.
    pub fn draw(&self) -> String {
        drawing::board(self.rules().definition(), self.state())
    }

    /// The board as an SVG picture.
    pub fn svg(&self) -> String {
        pictures::svg(self.rules(), self.state())
    }
}
