//! What each construct reads and changes, and what phase each moment is in.
//!
//! Every analysis asks here, and every match is exhaustive, so a new construct does not compile
//! until it has said what it does. In doubt, name a flag: analyses only assume less for it.

use bitflags::bitflags;

use super::*;

bitflags! {
    /// What the value of a phrase can depend on.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Reads: u32 {
        /// The seeds in the houses.
        const SEEDS = 1;
        const STORES = 1 << 1;
        const SCORES = 1 << 2;
        const OWNERS = 1 << 3;
        const CLAIMS = 1 << 4;
        const CLOSINGS = 1 << 5;
        const MARKS = 1 << 6;
        const COUNTERS = 1 << 7;
        const MOVER = 1 << 8;
        const CAPTURER = 1 << 9;
        const LAST_MOVER = 1 << 10;
        const STARTER = 1 << 11;
        const WINNER = 1 << 12;
        const ROUNDS_WON = 1 << 13;
        const ROUND_NUMBER = 1 << 14;
        const MOVE_NUMBER = 1 << 15;
        const QUIET_MOVES = 1 << 16;
        /// The house and the direction of the move, so it can differ from one legal move to another.
        const PICK = 1 << 17;
        /// How far the sowing has come: the hand, the answer to a choice, and the three below.
        const PROGRESS = 1 << 18;
        const LAP_NUMBER = 1 << 19;
        const CAPTURED = 1 << 20;
        const SOWN = 1 << 21;
        const LOOK_AHEAD = 1 << 22;
        const LOOK_BACK = 1 << 23;
        const LEGAL_MOVES = 1 << 24;
        /// It stands for each player in turn.
        const EACH = 1 << 25;
        /// It names a player or a house outright.
        const NAMES = 1 << 26;
        /// The order of the houses, which begins with South's.
        const HOUSE_ORDER = 1 << 27;
        /// The player for whom the rule is being tried.
        const THAT = 1 << 28;
        /// Who is out of the game.
        const OUT = 1 << 29;
        const CHANCE = 1 << 30;

        const THE_MOVE = Self::PICK.bits() | Self::PROGRESS.bits();
    }

    /// What an action can bring about.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Effects: u32 {
        const BARS_MOVES = 1;
        const CAPTURES = 1 << 1;
        const FILLS_STORES = 1 << 2;
        const EMPTIES_STORES = 1 << 3;
        const FILLS_HOUSES = 1 << 4;
        const EMPTIES_HOUSES = 1 << 5;
        const FILLS_HAND = 1 << 6;
        const EMPTIES_HAND = 1 << 7;
        const DISCARDS = 1 << 8;
        const RESETS = 1 << 9;
        /// It sets the direction, or where the next seed falls.
        const STEERS = 1 << 10;
        const MOVES_AGAIN = 1 << 11;
        /// It changes who owns a house.
        const TRADES = 1 << 12;
        const CLAIMS = 1 << 13;
        const UNCLAIMS = 1 << 14;
        const CLOSES = 1 << 15;
        const OPENS = 1 << 16;
        const MARKS = 1 << 17;
        const UNMARKS = 1 << 18;
        const COUNTS = 1 << 19;
        /// It waits for a player's answer.
        const ASKS = 1 << 20;
        /// The rest of its line hangs on that answer.
        const CHOOSES = 1 << 21;
        const NAMES_STARTER = 1 << 22;
        const PASSES = 1 << 23;
        const ENDS_MOVE = 1 << 24;
        const ENDS_ROUND = 1 << 25;
        /// It ends the game, and the scores decide.
        const COMPARES_SCORES = 1 << 26;
        const NAMES_WINNER = 1 << 27;
        /// It puts a player out, which ends the game only if one is left.
        const ELIMINATES = 1 << 28;
        const SWAPS = 1 << 29;

        const ENDS_GAME = Self::COMPARES_SCORES.bits() | Self::NAMES_WINNER.bits();
        const ENDS_PLAY = Self::ENDS_GAME.bits() | Self::ENDS_ROUND.bits();
        /// Nothing more is done at this moment.
        const STOPS = Self::ENDS_PLAY.bits() | Self::ENDS_MOVE.bits() | Self::PASSES.bits();
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Choosing,
    /// There may be seeds in hand.
    Sowing,
    AfterSowing,
    BetweenMoves,
    BetweenRounds,
    GameOver,
}

impl Moment {
    pub fn phase(self) -> Phase {
        use Moment::*;
        match self {
            Choosing => Phase::Choosing,
            NamedMove | MoveBegins | LapBegins | Seed | LastSeed | Capture => Phase::Sowing,
            Endless | MoveEnds => Phase::AfterSowing,
            BetweenMoves | NobodyCanMove | NoMove | Repetition => Phase::BetweenMoves,
            RoundEnds | NextRound | RoundBegins => Phase::BetweenRounds,
            GameEnds => Phase::GameOver,
        }
    }

    /// Whether a move is under way, so that "the house" and the like mean something.
    pub fn is_in_move(self) -> bool {
        match self.phase() {
            Phase::Choosing | Phase::Sowing | Phase::AfterSowing => true,
            Phase::BetweenMoves | Phase::BetweenRounds | Phase::GameOver => false,
        }
    }

    pub fn is_in_round(self) -> bool {
        self.is_in_move() || self.phase() == Phase::BetweenMoves
    }
}

impl Fact {
    pub fn reads(self) -> Reads {
        match self {
            Fact::SeedsInPlay => Reads::SEEDS,
            Fact::SeedsLifted => Reads::PICK,
            Fact::SeedsInHand | Fact::SeedsSown | Fact::ChosenNumber => Reads::PROGRESS,
            Fact::SeedsCaptured => Reads::PROGRESS | Reads::CAPTURED,
            Fact::LapNumber => Reads::PROGRESS | Reads::LAP_NUMBER,
            Fact::MoveNumber => Reads::MOVE_NUMBER,
            Fact::RoundNumber => Reads::ROUND_NUMBER,
            Fact::MovesSinceCapture => Reads::QUIET_MOVES,
        }
    }
}

impl Part<'_> {
    /// What it reads, with all that is inside it.
    pub fn reads(self) -> Reads {
        self.all().into_iter().map(Part::own_reads).collect()
    }

    /// What it reads, leaving out the parts inside it.
    pub fn own_reads(self) -> Reads {
        let none = Reads::empty();
        let along_the_path = Reads::PICK | Reads::MOVER | Reads::CLOSINGS;
        match self {
            Part::Who(who) => match who {
                Who::Mover | Who::Opponent => Reads::MOVER,
                Who::Seat(_) => Reads::NAMES,
                Who::Owner => Reads::PICK | Reads::OWNERS,
                Who::Claimant => Reads::PICK | Reads::CLAIMS,
                Who::Capturer => Reads::CAPTURER,
                Who::LastMover => Reads::LAST_MOVER,
                Who::Starter => Reads::STARTER,
                Who::Leader | Who::Trailer => Reads::SCORES,
                Who::Winner | Who::Loser => Reads::WINNER,
                Who::Each => Reads::EACH,
                Who::That => Reads::THAT,
                Who::Chosen => Reads::PROGRESS,
                Who::Chance => Reads::CHANCE,
                Who::Nobody | Who::OpponentOf(_) => none,
            },
            Part::Houses(houses) => match houses {
                Houses::This | Houses::Origin | Houses::Base => Reads::PICK,
                Houses::Chosen => Reads::PROGRESS,
                Houses::Named(_) => Reads::NAMES,
                Houses::End { .. } => Reads::HOUSE_ORDER,
                Houses::Chain { .. } => along_the_path,
                Houses::Related(relation, _) => match relation {
                    Relation::After | Relation::Before => along_the_path,
                    Relation::Reached(None) => along_the_path | Reads::SEEDS | Reads::OWNERS,
                    Relation::Reached(Some(_)) => {
                        (along_the_path - Reads::PICK) | Reads::SEEDS | Reads::OWNERS
                    }
                    Relation::Facing
                    | Relation::Behind
                    | Relation::InFront
                    | Relation::Matching
                    | Relation::InLine => none,
                },
                Houses::It | Houses::All(_) | Houses::Run { .. } | Houses::Union(_) => none,
            },
            Part::Property(property) => match property {
                Property::Empty | Property::Occupied | Property::Holding(_) => Reads::SEEDS,
                Property::OwnedBy(_) => Reads::OWNERS,
                Property::Claimed | Property::ClaimedBy(_) => Reads::CLAIMS,
                Property::Closed => Reads::CLOSINGS,
                Property::Marked(_) => Reads::MARKS,
                Property::Sown => Reads::PROGRESS | Reads::SOWN,
                Property::OnSide(_) | Property::InRow(_) | Property::InPosition(_) => none,
                Property::Among(_) | Property::Where(_) | Property::Not(_) => none,
            },
            Part::Number(number) => match number {
                Number::Fact(fact) => fact.reads(),
                Number::SeedsIn(_) => Reads::SEEDS,
                Number::Store(_) | Number::Reserve(_) => Reads::STORES,
                Number::Score(_) => Reads::SCORES,
                Number::RoundsWon(_) => Reads::ROUNDS_WON,
                Number::Counter(_) => Reads::COUNTERS,
                Number::Constant(_) | Number::AllSeeds | Number::HalfSeeds => none,
                Number::NumberOf(_) | Number::PositionOf(_) | Number::Arithmetic(..) => none,
            },
            Part::Condition(condition) => match condition {
                Condition::HasMove(_) => Reads::LEGAL_MOVES,
                Condition::Sowing(_) => Reads::PICK,
                Condition::SeedInStore(_) | Condition::Answered(_) => Reads::PROGRESS,
                Condition::IsOut(_) => Reads::OUT,
                Condition::After(..) => Reads::LOOK_AHEAD | Reads::PICK,
                Condition::Before(_) => Reads::LOOK_BACK,
                Condition::Constant(_) | Condition::Not(_) | Condition::And(_) | Condition::Or(_) => none,
                Condition::Number(..) | Condition::Houses(..) | Condition::SamePlayer(..) => none,
            },
            // What seeds are moved from is in `Action::effects`.
            Part::Counts(_) | Part::Place(_) | Part::Action(_) => none,
        }
    }

    /// Whether it is done once for each player. A condition inside an action can speak of either by itself.
    pub fn is_for_each(self) -> bool {
        !matches!(self, Part::Condition(_))
            && (self.own_reads().contains(Reads::EACH) || self.children().into_iter().any(Part::is_for_each))
    }
}

impl Place {
    /// The effects of taking seeds from it, and of putting seeds in it.
    fn effects(&self) -> [Effects; 2] {
        match self {
            Place::Houses(_) => [Effects::EMPTIES_HOUSES, Effects::FILLS_HOUSES],
            Place::Store(_) | Place::Reserve(_) => [Effects::EMPTIES_STORES, Effects::FILLS_STORES],
            Place::Hand => [Effects::EMPTIES_HAND, Effects::FILLS_HAND],
            Place::Away => [Effects::empty(), Effects::DISCARDS],
        }
    }
}

impl Action {
    pub fn effects(&self) -> Effects {
        let stores = Effects::EMPTIES_HOUSES | Effects::FILLS_STORES;
        match self {
            Action::Require(_) | Action::Prefer(_) => Effects::BARS_MOVES,
            Action::Capture { .. } => stores | Effects::CAPTURES,
            Action::CaptureAll(_) => stores | Effects::CAPTURES | Effects::EMPTIES_HAND,
            Action::Share { .. } => stores | Effects::EMPTIES_HAND,
            Action::Transfer { from, to, .. } => from.effects()[0] | to.effects()[1],
            Action::Refill { .. } => Effects::EMPTIES_STORES | Effects::FILLS_HOUSES,
            Action::ResetBoard => {
                Effects::RESETS | Effects::EMPTIES_STORES | Effects::EMPTIES_HOUSES | Effects::FILLS_HOUSES
            }
            Action::Relay(_) => Effects::EMPTIES_HOUSES | Effects::FILLS_HAND,
            Action::SowOn { .. } | Action::Turn(_) => Effects::STEERS,
            Action::MoveAgain => Effects::MOVES_AGAIN,
            Action::Claim { .. } => Effects::CLAIMS,
            Action::Unclaim(_) => Effects::UNCLAIMS,
            Action::Own { .. } => Effects::TRADES,
            Action::Close(_) => Effects::CLOSES,
            Action::Open(_) => Effects::OPENS,
            Action::Mark { on: true, .. } => Effects::MARKS,
            Action::Mark { on: false, .. } => Effects::UNMARKS,
            Action::SetCounter(..) | Action::AddToCounter(..) => Effects::COUNTS,
            Action::Choose { with_direction: true, .. } => Effects::ASKS | Effects::CHOOSES | Effects::STEERS,
            Action::Choose { with_direction: false, .. } => Effects::ASKS | Effects::CHOOSES,
            Action::Ask { .. } => Effects::ASKS | Effects::CHOOSES,
            Action::TurnBoard => stores | Effects::SWAPS | Effects::EMPTIES_STORES | Effects::FILLS_HOUSES,
            Action::Lose(_) => Effects::ELIMINATES,
            Action::Buy { .. } => Effects::ASKS | Effects::TRADES,
            Action::Start(_) => Effects::NAMES_STARTER,
            Action::Pass => Effects::PASSES,
            Action::EndMove => Effects::ENDS_MOVE,
            Action::EndRound => Effects::ENDS_ROUND,
            Action::EndGame => Effects::COMPARES_SCORES,
            Action::Win(_) => Effects::NAMES_WINNER,
        }
    }
}

impl Step {
    /// Whether it has any of these effects.
    pub fn does(&self, effects: Effects) -> bool {
        self.action.effects().intersects(effects)
    }
}

impl Rule {
    pub fn does(&self, effects: Effects) -> bool {
        self.steps().any(|step| step.does(effects))
    }

    pub fn reads(&self) -> Reads {
        self.parts().map(Part::reads).collect()
    }

    /// Whether it can start another lap after a last seed.
    pub fn relays(&self) -> bool {
        self.moment == Moment::LastSeed && self.does(Effects::FILLS_HAND)
    }
}

impl Definition {
    pub fn does(&self, effects: Effects) -> bool {
        self.rules.iter().any(|rule| rule.does(effects))
    }

    /// The effects of all the rules for some moments.
    pub fn effects_at(&self, is_wanted: impl Fn(Moment) -> bool) -> Effects {
        let steps = self.rules.iter().filter(|rule| is_wanted(rule.moment)).flat_map(Rule::steps);
        steps.map(|step| step.action.effects()).collect()
    }

    pub fn has_chance(&self) -> bool {
        self.reads().contains(Reads::CHANCE)
    }

    pub fn reads(&self) -> Reads {
        self.parts().into_iter().map(Part::own_reads).collect()
    }
}
