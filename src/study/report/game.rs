//! Plays one game and notes all that a report asks about.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{batch::Batch, firing::Firings, pace::EVENT};
use crate::{
    ai::{Agent, Goal},
    engine::{Dice, Ending, Event, History, Move, Outcome, State},
    rules::Seat,
};

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Whether the batch's first strategy had North's seat.
    pub is_north: bool,
    /// Which of the batch's openings was played.
    pub opening: usize,
    /// `None` if the game was cut off.
    pub outcome: Option<Outcome>,
    pub moves: u32,
    pub rounds: u32,
    pub seeds_sown: u64,
    /// How often there was each number of legal moves.
    pub choices: Vec<u32>,
    /// By rule.
    pub fired: Vec<u32>,
    pub has_endless_relay: bool,
    pub lead: Lead,
    /// Tells this game's moves from those of other games.
    pub signature: u64,
    pub work: u64,
}

/// How the lead went, within each round.
#[derive(Clone, Debug, Default)]
pub struct Lead {
    pub changes: u32,
    /// Rounds with a winner, and those of them won from behind at half way.
    pub decided: u32,
    pub comebacks: u32,
    leaders: Vec<Option<Seat>>,
    latest: Option<Seat>,
    is_between_rounds: bool,
}

/// One thread's players.
pub struct Seats<'a> {
    batch: &'a Batch<'a>,
    agents: [Agent; 2],
    history: History,
}

impl<'a> Seats<'a> {
    pub fn new(batch: &'a Batch<'a>) -> Self {
        let agents = batch.players.map(|strategy| Agent::new(batch.rules, strategy));
        Self { batch, agents, history: History::default() }
    }

    /// With random players and no forced opening, this is the game that `sow simulate` plays at this index.
    pub fn play(&mut self, index: u64) -> Record {
        let (batch, dice) = (self.batch, Dice::new(self.batch.method.seed, index));
        let (engine, game) = (batch.rules.engine(), batch.rules.definition());
        let by_lot = if batch.openings.is_empty() { dice.lot().1 } else { Seat::South };
        let starter = game.first.unwrap_or(by_lot);
        let mut record = Record {
            is_north: (starter == Seat::North) != (batch.takes_turns() && index % 2 == 1),
            opening: (index % batch.openings.len().max(1) as u64) as usize,
            ..Record::default()
        };
        let mut firings = Firings::new(game);
        let mut state = engine.start(starter, &mut self.history);
        if batch.goal.is_some() && state.outcome().is_none() && engine.question(&state).is_none() {
            engine.explain_legal_moves(&state, &mut |event, state| firings.see(event, state));
        }
        self.agents.iter_mut().for_each(Agent::new_game);
        let mut signature = DefaultHasher::new();
        while let Some(player) = state.to_move().filter(|_| batch.goes_on(&record)) {
            let agent = &mut self.agents[usize::from((player == Seat::North) != record.is_north)];
            let (before, ply) = (agent.nodes(), record.moves);
            let choice = match batch.openings.get(record.opening) {
                Some(&opening) if ply == 0 => opening,
                _ if batch.is_random(dice, ply) => state.legal.pick(|count| dice.below(ply, count)),
                _ => agent.choose(&state, &self.history, dice, ply),
            };
            record.work += (agent.nodes() - before + 1) * batch.pace.node;
            record.moves += 1;
            choice.hash(&mut signature);
            match batch.goal {
                Some(goal) => self.watch(goal, &mut state, choice, &mut record, &mut firings),
                None => engine.play(&mut state, choice, &mut self.history),
            }
        }
        // No event tells of an ending under an `if`, or of one before the first move.
        if let Some(Outcome { ending: Ending::Rule(rule), .. }) = state.outcome() {
            let count = &mut firings.counts[usize::from(*rule)];
            *count = (*count).max(1);
        }
        record.lead.leaders = Vec::new();
        Record {
            outcome: state.outcome().copied(),
            fired: firings.counts,
            rounds: state.round,
            signature: signature.finish(),
            ..record
        }
    }

    fn watch(
        &mut self,
        goal: &Goal,
        state: &mut State,
        choice: Move,
        record: &mut Record,
        firings: &mut Firings,
    ) {
        let legal = state.legal.len();
        record.choices.resize(record.choices.len().max(legal + 1), 0);
        record.choices[legal] += 1;
        self.batch.rules.engine().play_watched(state, choice, &mut self.history, &mut |event, state| {
            record.see(event);
            firings.see(event, state);
        });
        if !record.lead.is_between_rounds {
            let lead = goal.lead(state);
            record.lead.pass_to((lead != 0).then_some(Seat::BOTH[usize::from(lead < 0)]));
        }
    }
}

impl Record {
    #[inline]
    fn see(&mut self, event: Event) {
        self.work += EVENT;
        match event {
            Event::Dropped(_) => self.seeds_sown += 1,
            Event::Endless { .. } => self.has_endless_relay = true,
            Event::RoundEnds { winner, .. } | Event::GameEnds(Outcome { winner, .. }) => {
                self.lead.close(winner)
            }
            Event::RoundBegins { .. } => self.lead.is_between_rounds = false,
            _ => {}
        }
    }
}

impl Lead {
    fn pass_to(&mut self, leader: Option<Seat>) {
        self.changes += u32::from(leader.is_some() && self.latest.is_some() && leader != self.latest);
        self.latest = leader.or(self.latest);
        self.leaders.push(leader);
    }

    fn close(&mut self, winner: Option<Seat>) {
        if let Some(winner) = winner.filter(|_| !self.is_between_rounds) {
            self.pass_to(Some(winner));
            self.decided += 1;
            self.comebacks +=
                u32::from(self.leaders[(self.leaders.len() - 1) / 2] == Some(winner.opponent()));
        }
        self.leaders.clear();
        (self.latest, self.is_between_rounds) = (None, true);
    }
}
