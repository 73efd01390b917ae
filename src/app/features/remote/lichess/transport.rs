//! The transport to Lichess. What the game's stream says is the game; the user's move is shown ahead of that, is sent
//! once, and leaves the board again unless the stream has it.

use std::time::Duration;

use super::commands::{CLAIM_DRAW, CLAIM_WIN};
use super::jobs::{ReadChat, SendAct, WatchGame};
use super::record::{GameRecord, have_clocks_started};
use crate::app::core::{Core, Pending, Refused, command};
use crate::app::features::remote::Remote;
use crate::app::features::remote::panel::choices;
use crate::app::features::remote::transport::{Player, RemoteAct, RemoteEvent, Standing, Transport, Venue};
use crate::app::widgets::{Row, Tone, paragraph};
use crate::chess::{ByColor, Color, Move};
use crate::game::{Clock, Game};
use crate::net::{LONGEST_CHAT, News, OfferKind, tidy};
use crate::online::{
    BoardAct, BoardEvent, BoardState, ChatLine, GameTerms, LichessId, OnlineError, StreamNews, UserName,
};

/// A stream that does not show an act so long after Lichess has taken it is dead, and is opened again.
const TIME_TO_SHOW_AN_ACT: Duration = Duration::from_secs(3);

pub(in crate::app::features::remote) struct LichessTransport {
    id: LichessId,
    pub(super) user: UserName,
    stream: Pending,
    /// Why the stream is down.
    trouble: Option<OnlineError>,
    record: Option<GameRecord>,
    /// It is stopped, as it was last worked out.
    clock: Option<Clock>,
    sent: Option<SentMove>,
    unshown: Option<UnshownAct>,
    /// How many acts have been sent.
    count: usize,
    requests: Vec<Pending>,
    chat: Option<Pending>,
    absence: Option<Absence>,
}

struct SentMove {
    mv: Move,
    /// Which of the acts it is.
    number: usize,
    /// Its request has ended, so the next whole state shows whether it was played.
    is_answered: bool,
    due: Option<Duration>,
}

/// An act other than a move, which the stream has yet to show.
struct UnshownAct {
    number: usize,
    /// Only the end of the game shows it. Any event may show another.
    ends_game: bool,
    /// There is none until Lichess has taken it.
    due: Option<Duration>,
}

/// The opponent has left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Absence {
    ClaimableAt(Duration),
    Claimable,
}

fn watch(core: &mut Core, id: &LichessId) -> Pending {
    core.start_watched(
        WatchGame(core.settings.sites(), id.clone()),
        |remote: &mut Remote, core, news| {
            remote.feed(core, |game: &mut LichessTransport, core, _| game.on_news(core, news))
        },
        |remote, core, outcome| remote.hear(core, outcome.err().map(RemoteEvent::Broken).into_iter().collect()),
    )
}

impl LichessTransport {
    pub(super) fn open(core: &mut Core, id: LichessId, user: UserName) -> LichessTransport {
        let (stream, (trouble, record, clock, sent, unshown, count, requests, chat, absence)) =
            (watch(core, &id), Default::default());
        LichessTransport { id, user, stream, trouble, record, clock, sent, unshown, count, requests, chat, absence }
    }

    /// Returns the terms of the same game with the colours swapped.
    pub fn return_match(&self) -> Option<GameTerms> {
        let GameRecord { facts, own_color, .. } = self.record.as_ref()?;
        Some(GameTerms {
            rival: facts.players[!*own_color].clone(),
            pace: facts.pace,
            color: Some(!*own_color),
            is_rated: facts.is_rated,
        })
    }

    fn shown_game(&self) -> Option<Game> {
        let mut game = self.record.as_ref()?.game.clone();
        self.sent.iter().for_each(|sent| _ = game.add_move(game.end(), sent.mv));
        Some(game)
    }

    fn read_clock(&mut self, core: &Core) {
        self.clock = self.record.as_ref().and_then(|record| record.clock(core.now));
    }

    fn on_news(&mut self, core: &mut Core, news: StreamNews<BoardEvent>) -> Vec<RemoteEvent> {
        let taken = match news {
            StreamNews::Opened => Ok(Vec::new()),
            StreamNews::Lost(error) => {
                let notice = self.record.is_none().then(|| RemoteEvent::Notice(format!("{error}. Trying again")));
                self.trouble = Some(error);
                Ok(vec![notice.unwrap_or(RemoteEvent::LinkLost { refund: None })])
            }
            StreamNews::Event(event) => {
                let events = self.on_event(core, event);
                let is_over = self.record.as_ref().is_some_and(|record| record.state.is_over());
                self.unshown.take_if(|act| is_over || !act.ends_game);
                events
            }
        };
        taken.unwrap_or_else(|error| vec![RemoteEvent::Broken(error.to_string())])
    }

    fn on_event(&mut self, core: &mut Core, event: BoardEvent) -> Result<Vec<RemoteEvent>, OnlineError> {
        Ok(match (event, &self.record) {
            (BoardEvent::Full(facts, state), None) => {
                let own_color = facts
                    .side_of(&self.user)
                    .ok_or(OnlineError::Other(format!("{} is not playing in that game", self.user)))?;
                let record = self.record.insert(GameRecord::new(*facts, own_color, state, core.now)?);
                let mut events = vec![RemoteEvent::NewGame, RemoteEvent::Happened(Player::User, News::Began)];
                events.extend(
                    record
                        .state
                        .is_over()
                        .then_some([RemoteEvent::Happened(Player::User, News::Ended), RemoteEvent::Decided])
                        .into_iter()
                        .flatten(),
                );
                if have_clocks_started(&record.game) {
                    self.catch_up_on_chat(core);
                }
                self.trouble = None;
                self.read_clock(core);
                events
            }
            (BoardEvent::Full(_, state), Some(_)) => self.on_reconnection(core, state)?,
            (BoardEvent::State(state), Some(_)) => self.on_state(core, state)?,
            (BoardEvent::Chat(line), Some(record)) => match self.speaker(&line) {
                Some((by, text)) => vec![RemoteEvent::Happened(by, News::Chat(text))],
                // Lichess announces offers and results, which have been told better already.
                None if record.offer.is_some() || record.state.is_over() => Vec::new(),
                None => vec![RemoteEvent::Notice(format!("Lichess says: {}", tidy(&line.text, LONGEST_CHAT)))],
            },
            (BoardEvent::OpponentGone(wait), Some(_)) => {
                let wait = wait.unwrap_or_default();
                let was_here = self.absence.replace(Absence::ClaimableAt(core.now + wait)).is_none();
                let words = format!("Your opponent has left. You can claim the game in {} seconds", wait.as_secs());
                Vec::from_iter((was_here && !wait.is_zero()).then_some(RemoteEvent::Notice(words)))
            }
            (BoardEvent::OpponentBack, _) => {
                Vec::from_iter(self.absence.take().map(|_| RemoteEvent::Notice("Your opponent is back".into())))
            }
            (_, None) => Vec::new(),
        })
    }

    fn on_state(&mut self, core: &mut Core, state: BoardState) -> Result<Vec<RemoteEvent>, OnlineError> {
        let (Some(shown), Some(record)) = (self.shown_game(), &mut self.record) else { return Ok(Vec::new()) };
        let before = Vec::from_iter(record.game.moves());
        let mut events = record.update(state, &shown, core.now)?;
        if record.state.is_over() || !record.game.moves().eq(before) {
            self.sent = None;
        }
        if record.state.is_over() {
            self.absence = None;
            events.push(RemoteEvent::Decided);
        }
        self.read_clock(core);
        Ok(events)
    }

    fn on_reconnection(&mut self, core: &mut Core, state: BoardState) -> Result<Vec<RemoteEvent>, OnlineError> {
        let mut events = self.on_state(core, state)?;
        if self.trouble.take().is_some() {
            let place = events.iter().position(|event| matches!(event, RemoteEvent::Decided)).unwrap_or(events.len());
            events.insert(place, RemoteEvent::Happened(Player::User, News::Resumed));
            self.catch_up_on_chat(core);
        }
        if self.sent.take_if(|sent| sent.is_answered).is_some() {
            events.push(RemoteEvent::Undone("Lichess did not get your move. Make it again".into()));
        }
        Ok(events)
    }

    fn speaker(&self, ChatLine { user, text }: &ChatLine) -> Option<(Player, String)> {
        let by = if user.eq_ignore_ascii_case(&self.user.id()) { Player::User } else { Player::Opponent };
        (!user.eq_ignore_ascii_case("lichess")).then(|| (by, tidy(text, LONGEST_CHAT)))
    }

    /// The stream does not repeat what was said. A failure here is not worth a word during a game.
    fn catch_up_on_chat(&mut self, core: &mut Core) {
        self.chat =
            Some(core.start(ReadChat(core.settings.sites(), self.id.clone()), |remote: &mut Remote, core, lines| {
                remote.feed(core, |game: &mut LichessTransport, _, _| {
                    Vec::from_iter(lines.map(|lines| {
                        RemoteEvent::ChatSoFar(lines.iter().filter_map(|line| game.speaker(line)).collect())
                    }))
                })
            }));
    }

    fn send(&mut self, core: &mut Core, act: BoardAct) {
        self.count += 1;
        let (number, job) = (self.count, SendAct(core.settings.sites(), self.id.clone(), act.clone()));
        let ends_game = matches!(act, BoardAct::Resign | BoardAct::Abort | BoardAct::ClaimWin | BoardAct::ClaimDraw);
        let is_shown = ends_game || matches!(act, BoardAct::Draw | BoardAct::Takeback | BoardAct::Chat(_));
        if is_shown && self.record.as_ref().is_some_and(|record| !record.state.is_over()) {
            self.unshown = Some(UnshownAct { number, ends_game, due: None });
        }
        self.requests.retain(Pending::is_running);
        self.requests.push(core.start(job, move |remote: &mut Remote, core, outcome| {
            let outcome = outcome.map_err(OnlineError::Other).flatten();
            remote.feed(core, |game: &mut LichessTransport, core, _| game.on_answer(core, number, &act, outcome))
        }));
    }

    fn on_answer(
        &mut self,
        core: &mut Core,
        number: usize,
        act: &BoardAct,
        outcome: Result<(), OnlineError>,
    ) -> Vec<RemoteEvent> {
        if let Some(act) = self.unshown.take_if(|act| act.number == number).filter(|_| outcome.is_ok()) {
            self.unshown = Some(UnshownAct { due: Some(core.now + TIME_TO_SHOW_AN_ACT), ..act });
        }
        let Some(sent) = self.sent.as_mut().filter(|sent| sent.number == number) else {
            return match (act, outcome) {
                // The stream has settled it already.
                (BoardAct::Move(..), _) => Vec::new(),
                (_, Err(error)) => vec![RemoteEvent::Failed(error.to_string())],
                (BoardAct::DeclineDraw, Ok(())) => self.declined(OfferKind::Draw),
                (BoardAct::DeclineTakeback, Ok(())) => self.declined(OfferKind::Takeback),
                // The stream has ended with the game, and echoes nothing.
                (BoardAct::Chat(text), Ok(())) if !self.stream.is_running() => {
                    self.catch_up_on_chat(core);
                    vec![RemoteEvent::Happened(Player::User, News::Chat(text.clone()))]
                }
                (_, Ok(())) => Vec::new(),
            };
        };
        sent.is_answered = true;
        match outcome {
            Ok(()) => {
                sent.due = Some(core.now + TIME_TO_SHOW_AN_ACT);
                Vec::new()
            }
            Err(error) if error.leaves_doubt() => {
                self.stream = watch(core, &self.id);
                vec![RemoteEvent::Failed(format!("{error}. Checking whether your move arrived"))]
            }
            Err(error) => {
                // A refusal may mean that the board is behind.
                if matches!(error, OnlineError::Refused(..)) {
                    self.stream = watch(core, &self.id);
                }
                self.sent = None;
                self.read_clock(core);
                vec![RemoteEvent::Undone(format!("Your move was not played. {error}"))]
            }
        }
    }

    fn declined(&mut self, kind: OfferKind) -> Vec<RemoteEvent> {
        self.record.iter_mut().for_each(|record| _ = record.offer.take_if(|offer| *offer == (Player::Opponent, kind)));
        vec![RemoteEvent::Happened(Player::User, News::Declined(kind))]
    }
}

impl Transport for LichessTransport {
    fn venue(&self) -> Venue {
        Venue::Lichess
    }

    fn standing(&self) -> Option<Standing> {
        let (record, game) = (self.record.as_ref()?, self.shown_game()?);
        Some(Standing {
            ending: record.state.ending(&game),
            is_finished: record.state.is_over(),
            own_color: record.own_color,
            names: ByColor::from_fn(|color: Color| game.tags.player(color).unwrap_or("Anonymous").to_owned()),
            control: record.control(),
            clock: self.clock,
            is_clock_held: !have_clocks_started(&game),
            round: None,
            offer: record.offer,
            claiming_move: None,
            game,
        })
    }

    fn act(&mut self, core: &mut Core, act: RemoteAct, _: Option<Clock>) -> Result<Vec<RemoteEvent>, Refused> {
        let Some(record) = &self.record else { return Ok(Vec::new()) };
        let (act, words) = match act {
            RemoteAct::Move(_) if self.sent.is_some() => return Err("Your last move is still on its way".into()),
            RemoteAct::Move(mv) => {
                self.send(core, BoardAct::Move(mv, record.game.variant()));
                self.read_clock(core);
                self.sent = Some(SentMove { mv, number: self.count, is_answered: false, due: None });
                return Ok(vec![RemoteEvent::Happened(Player::User, News::Moved)]);
            }
            // Lichess keeps the time, and a rematch is a new challenge.
            RemoteAct::Flag
            | RemoteAct::Offer(OfferKind::Rematch)
            | RemoteAct::Accept(OfferKind::Rematch)
            | RemoteAct::Decline(OfferKind::Rematch) => {
                return Ok(Vec::new());
            }
            RemoteAct::Draw | RemoteAct::Offer(OfferKind::Draw) => (BoardAct::Draw, "Asking for a draw"),
            RemoteAct::Offer(OfferKind::Takeback) => (BoardAct::Takeback, "Asking for a takeback"),
            RemoteAct::Accept(OfferKind::Draw) => (BoardAct::Draw, "Accepting"),
            RemoteAct::Accept(OfferKind::Takeback) => (BoardAct::Takeback, "Accepting"),
            RemoteAct::Decline(OfferKind::Draw) => (BoardAct::DeclineDraw, "Declining"),
            RemoteAct::Decline(OfferKind::Takeback) => (BoardAct::DeclineTakeback, "Declining"),
            RemoteAct::Resign => (BoardAct::Resign, "Resigning"),
            RemoteAct::Abort if have_clocks_started(&record.game) => {
                return Err("A game can be aborted only until both sides have moved".into());
            }
            RemoteAct::Abort => (BoardAct::Abort, "Aborting"),
            RemoteAct::ClaimWin => (BoardAct::ClaimWin, "Claiming the win"),
            RemoteAct::ClaimDraw => (BoardAct::ClaimDraw, "Claiming a draw"),
            RemoteAct::Chat(text) => (BoardAct::Chat(text), "Sending"),
        };
        self.send(core, act);
        Ok(vec![RemoteEvent::Notice(words.into())])
    }

    fn waiting_rows(&self, core: &Core, width: usize) -> Vec<Row> {
        let mut rows = vec![Row::of(Tone::Plain, "Opening the game")];
        rows.extend(self.trouble.iter().flat_map(|error| paragraph(Tone::Warning, &error.to_string(), width)));
        rows.push(choices(core, &[(command::LEAVE, "gives up")]));
        rows
    }

    fn own_rows(&self, core: &Core, width: usize) -> Vec<Row> {
        match self.absence {
            Some(Absence::Claimable) => {
                let claims = [CLAIM_WIN, CLAIM_DRAW].map(|claim| choices(core, &[(claim, "")]));
                paragraph(Tone::Warning, "Your opponent has left.", width).into_iter().chain(claims).collect()
            }
            Some(Absence::ClaimableAt(_)) => paragraph(Tone::Warning, "Your opponent has left.", width),
            None => self
                .record
                .iter()
                .filter(|record| !record.state.is_over())
                .filter_map(GameRecord::time_limit)
                .flat_map(|words| paragraph(Tone::Dim, &words, width))
                .collect(),
        }
    }

    fn reconnecting(&self) -> String {
        self.trouble.iter().map(|error| format!("{error}. ")).chain(["Trying again.".into()]).collect()
    }

    fn invitation(&self) -> Option<String> {
        None
    }

    fn deadline(&self) -> Option<Duration> {
        let claim = if let Some(Absence::ClaimableAt(due)) = self.absence { Some(due) } else { None };
        let [of_move, of_act] = [self.sent.as_ref().and_then(|it| it.due), self.unshown.as_ref().and_then(|it| it.due)];
        [claim, of_move, of_act].into_iter().flatten().min()
    }

    fn on_deadline(&mut self, core: &mut Core) -> Vec<RemoteEvent> {
        let late_move = self.sent.as_mut().and_then(|sent| sent.due.take_if(|due| *due <= core.now));
        let late_act = self.unshown.take_if(|act| act.due.is_some_and(|due| due <= core.now));
        if late_move.is_some() || late_act.is_some() {
            self.stream = watch(core, &self.id);
        }
        if !matches!(self.absence, Some(Absence::ClaimableAt(due)) if due <= core.now) {
            return Vec::new();
        }
        self.absence = Some(Absence::Claimable);
        let [win, draw] = [CLAIM_WIN, CLAIM_DRAW].map(|claim| core.label(claim));
        vec![RemoteEvent::Notice(format!("Your opponent has left. Type {win} or {draw}, or wait"))]
    }

    fn is_busy(&self) -> bool {
        let is_awaited = self.record.is_none() || self.sent.is_some() || self.unshown.is_some();
        self.requests.iter().any(Pending::is_running)
            || is_awaited && self.trouble.is_none() && self.stream.is_running()
    }
}
