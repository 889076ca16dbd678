//! Reads the top-level lines, and puts the whole definition together.

use std::path::Path;

use super::{
    conditions::direction,
    merge::{Merged, Origins},
    reader::{Context, Reader, contradiction, name_of, unquoted},
    wording::wording,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    limits,
    rules::*,
    source::Span,
    syntax::{Kind, Node},
};

impl Reader<'_> {
    pub fn definition(&mut self, merged: &Merged) -> Definition {
        let source = &merged.own.source;
        let own_lines = || merged.own.statements.iter().map(|statement| &statement.head);
        let title_line = own_lines().find(|line| line.form() == Kind::Game).or(own_lines().next());
        let span = title_line.map_or(source.span(0..0), |line| line.span.clone());
        let name = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.require(merged, &span);

        self.context = Context::setting("in the `board` line", false);
        if let Some(line) = self.only(merged, Kind::board, "the board is given twice") {
            self.read_board(line);
        }
        let board = self.board.as_ref().map_or(Board { rows: 2, width: 6 }, |(board, _)| *board);
        let mut built_in = [Lifetime::Round; 2];
        merged
            .heads(Kind::mark)
            .chain(merged.heads(Kind::counter))
            .for_each(|line| self.declare(line, &mut built_in));
        let (start, start_store) = self.start(merged, board);
        let seeds = start.iter().chain(&[start_store; 2]).map(|&seeds| u32::from(seeds)).sum();
        let first = match self.only(merged, Kind::first_move, "the first player is given twice") {
            Some(line) if line.has(Kind::Lot) => None,
            Some(line) if line.has(Kind::North) => Some(Player::North),
            _ => Some(Player::South),
        };
        let lap_limit = self.only(merged, Kind::relay_limit, "the relay limit is given twice");
        let lap_limit =
            lap_limit.and_then(|line| self.constant(&line.children[2], 1..=limits::NUMBER, "laps"));
        let named = merged.statements.iter().filter(|statement| statement.head.kind == Kind::named_rule);
        let rules: Vec<_> = named.map(|statement| self.rule(statement)).collect();
        let rule_names: Vec<_> = rules.iter().map(|rule| rule.name.clone()).collect();
        let examples = merged.own.statements.iter().filter(|statement| statement.head.kind == Kind::example);
        Definition {
            about: self.about(merged, &name),
            name,
            board,
            start,
            start_store,
            first,
            paths: self.paths(merged, board),
            play_from: self.play_from(merged, &span),
            directions: self.directions(merged),
            skips: self.conditional(merged, Kind::skip, "in a `skip` line", Self::place),
            leaves: self.leaves(merged),
            score: self.score(merged),
            stake: self.stake(merged),
            lap_limit: lap_limit.map_or(limits::laps(seeds), |laps| laps as u32),
            has_relay_limit: lap_limit.is_some(),
            wording: wording(merged, &self.options),
            claims_last: built_in[0],
            closings_last: built_in[1],
            allowances: merged
                .heads(Kind::allow)
                .filter_map(|line| self.allowance(line, &rule_names))
                .collect(),
            examples: examples.map(|example| self.example(example, &rule_names)).collect(),
            rules,
            marks: self.marks.clone(),
            counters: self.counters.clone(),
            options: self.options.clone(),
            span,
        }
    }

    pub fn origins(&mut self, merged: &Merged) -> Origins {
        let rules = merged.removed.iter().filter(|(_, old)| old.head.kind == Kind::named_rule);
        let removed = rules.map(|(line, old)| {
            let words = line.span.range.start..line.find(Kind::name).unwrap_or(line).span.range.end;
            (line.span.source.span(words), self.rule(old))
        });
        Origins {
            start: merged.heads(Kind::start).last().map(|line| line.span.clone()),
            sets: merged
                .heads(Kind::set)
                .map(|line| (name_of(&line.children[1]), line.span.clone()))
                .collect(),
            removed: removed.collect(),
        }
    }

    fn require(&mut self, merged: &Merged, game: &Span) {
        let needed = [
            (Kind::board, "what the board is", "board 2 rows of 6"),
            (Kind::start, "where the seeds start", "start with 4 seeds in each house"),
            (Kind::play, "which houses may be played", "play from own houses"),
            (Kind::sow, "which way to sow", "sow counterclockwise"),
        ];
        let has_gaps = self.has_gaps();
        for (kind, what, line) in needed {
            if merged.heads(kind).next().is_none() && !has_gaps {
                let error = Diagnostic::error(Code::Missing, format!("the rules do not say {what}"));
                let error = match merged.removed.iter().rfind(|(_, old)| old.head.kind == kind) {
                    Some((by, old)) => {
                        error.label(&by.span, "this takes it out").label(&old.head.span, "it was said here")
                    }
                    None => error.label(game, "in this game"),
                };
                self.report(error.help(format!("add a line such as `{line}`")));
            }
        }
    }

    /// The line for a setting that a game has only one of.
    fn only<'m>(&mut self, merged: &Merged<'m>, kind: Kind, twice: &str) -> Option<&'m Node> {
        let mut lines = merged.heads(kind);
        let first = lines.next()?;
        lines.for_each(|second| self.report(contradiction(twice, &second.span, &first.span)));
        Some(first)
    }

    /// Each file's own words replace its parent's. A title and other names are never inherited.
    fn about(&mut self, merged: &Merged, name: &str) -> About {
        let is_own = |line: &&Node| std::sync::Arc::ptr_eq(&line.span.source, &merged.own.source);
        let lines = |word| merged.heads(Kind::about).filter(move |line| line.form() == word);
        let texts =
            |line: &Node| line.all(Kind::text).map(|text| unquoted(text).to_owned()).collect::<Vec<_>>();
        for word in [Kind::Game, Kind::Origin, Kind::Region] {
            if let [first, second, ..] = lines(word).filter(is_own).collect::<Vec<_>>()[..] {
                self.report(contradiction("this is said twice", &second.span, &first.span));
            }
        }
        let latest = |word| lines(word).last().map(|line| texts(line).join(", "));
        About {
            title: lines(Kind::Game).find(is_own).map_or(name.to_owned(), |line| texts(line).join(", ")),
            origin: latest(Kind::Origin),
            region: latest(Kind::Region),
            sources: lines(Kind::Source).flat_map(texts).collect(),
            other_names: lines(Kind::Also).filter(is_own).flat_map(texts).collect(),
            extends: merged
                .heads(Kind::extends)
                .find(is_own)
                .map(|line| unquoted(&line.children[1]).to_owned()),
        }
    }

    fn play_from(&mut self, merged: &Merged, game: &Span) -> Setting<Houses> {
        self.context = Context::setting("in the `play from` line", false);
        let line = self.only(merged, Kind::play, "the houses to play from are given twice");
        let value = line.map_or(Houses::All(Vec::new()), |line| self.targets(line));
        Setting { value, when: Condition::ALWAYS, span: line.map_or(game, |line| &line.span).clone() }
    }

    fn score(&mut self, merged: &Merged) -> Number {
        self.context = Context { has_score: false, ..Context::setting("in the `score` line", false) };
        let line = self.only(merged, Kind::score, "the score is given twice");
        line.map_or(Number::Store(Who::Mover), |line| self.number(&line.children[1]))
    }

    fn stake(&mut self, merged: &Merged) -> Number {
        self.context = Context::setting("in the `stake` line", false);
        let line = self.only(merged, Kind::stake, "the stake is given twice");
        line.map_or(Number::Constant(0), |line| self.number(&line.children[1]))
    }

    fn conditional<T>(
        &mut self,
        merged: &Merged,
        kind: Kind,
        place: &'static str,
        read: impl Fn(&mut Self, &Node) -> T,
    ) -> Vec<Setting<T>> {
        self.context = Context::setting(place, true);
        let setting = |line: &Node| Setting {
            value: read(self, line),
            when: self.guard(line),
            span: line.span.clone(),
        };
        merged.heads(kind).map(setting).collect()
    }

    /// Puts the lines with an `if` first, and allows one without.
    fn cases<T>(
        &mut self,
        merged: &Merged,
        kind: Kind,
        settings: Vec<Setting<T>>,
        twice: &str,
    ) -> Vec<Setting<T>> {
        let lines = settings.into_iter().zip(merged.heads(kind));
        let (cases, plain): (Vec<_>, Vec<_>) = lines.partition(|(_, line)| line.has(Kind::guard));
        for (second, _) in plain.iter().skip(1) {
            self.report(contradiction(twice, &second.span, &plain[0].0.span));
        }
        cases.into_iter().chain(plain).map(|(setting, _)| setting).collect()
    }

    fn directions(&mut self, merged: &Merged) -> Vec<Setting<Sowing>> {
        let read = |_: &mut Self, line: &Node| {
            line.find(Kind::direction).map_or(Sowing::EitherWay, |words| Sowing::Fixed(direction(words)))
        };
        let settings = self.conditional(merged, Kind::sow, "in a `sow` line", read);
        let directions = self.cases(merged, Kind::sow, settings, "the sowing is given two directions");
        if let Some(last) = directions.last().filter(|last| !last.when.is_always() && !self.has_gaps()) {
            let error =
                Diagnostic::error(Code::Missing, "the rules do not say which way to sow in every case");
            self.report(
                error
                    .label(&last.span, "and if not?")
                    .help("add a `sow` line with no `if` for the other houses"),
            );
        }
        directions
    }

    fn leaves(&mut self, merged: &Merged) -> Vec<Setting<Number>> {
        let settings = self.conditional(merged, Kind::leave, "in a `leave` line", |reader, line| {
            reader.number(&line.children[1])
        });
        self.cases(merged, Kind::leave, settings, "the seeds to leave are given twice")
    }

    fn allowance(&mut self, line: &Node, rules: &[String]) -> Option<Allowance> {
        let (code, subject) = (&line.children[1], line.find(Kind::name));
        let known = Code::parse(code.text());
        let declared = self.options.iter().map(|option| &option.name);
        let declared = declared.chain(self.marks.iter().map(|mark| &mark.name));
        let declared: Vec<_> =
            declared.chain(self.counters.iter().map(|counter| &counter.name)).cloned().collect();
        let (kind, names) =
            if known == Some(Code::Unused) { ("name", &declared[..]) } else { ("rule", rules) };
        // A child may drop the rule that its parent's allowance names.
        let is_own =
            self.documents.last().is_some_and(|own| std::sync::Arc::ptr_eq(&own.source, &line.span.source));
        if let Some(subject) =
            subject.filter(|subject| is_own && known.is_some() && !names.contains(&name_of(subject)))
        {
            self.unknown(&subject.span, kind, names);
        }
        let Some(known) = known.filter(|code| code.is_warning()) else {
            let warnings = Code::ALL.iter().filter(|code| code.is_warning());
            let names: Vec<_> = warnings.map(|code| code.name().to_owned()).collect();
            let prefix = code.text().rfind(':').map_or(0, |colon| colon + 1);
            let bare = code.span.source.span(code.span.range.start + prefix..code.span.range.end);
            self.unknown(&bare, "warning", &names);
            return None;
        };
        let reason = line.find(Kind::text)?;
        if unquoted(reason).trim().is_empty() {
            let error = Diagnostic::error(Code::Missing, "this `allow` gives no reason");
            self.report(
                error.label(&reason.span, "empty").help("say why the warning does not apply to this game"),
            );
        }
        let (rule, reason) = (subject.map(name_of), unquoted(reason).to_owned());
        Some(Allowance { code: known, rule, reason, span: line.span.clone() })
    }
}
