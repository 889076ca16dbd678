//! Whom the words for players stand for.

use super::Resolver;
use crate::{
    lang::{tree, tree::Phrase},
    rules::*,
};

impl Resolver<'_> {
    pub(super) fn player(&mut self, player: &Phrase<tree::Player>) -> Who {
        let who = match (&**player, self.scope.each) {
            (tree::Player::OpponentOf(other), _) => return Who::OpponentOf(Box::new(self.player(other))),
            (tree::Player::Plain(who), _) => who.clone(),
            (tree::Player::Each | tree::Player::Them, Some(seat)) => Who::Seat(seat),
            (tree::Player::Each | tree::Player::Them | tree::Player::Either, _) => Who::Each,
        };
        let (scope, reads) = (self.scope, Part::Who(&who).reads());
        if reads.contains(Reads::PICK) {
            let help =
                "with no house at hand, it can only be the one who `captures`, `claims` or `owns` some";
            self.need(scope.has_house || scope.has_it, &player.span, help);
        }
        self.need(scope.has_score || !reads.contains(Reads::SCORES), &player.span, "name the player instead");
        self.need(scope.has_each || who != Who::Each, &player.span, "speak of the mover or the opponent");
        who
    }
}
