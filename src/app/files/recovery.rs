//! Keeping the recovery file in step with unsaved work, and putting such work back on the board.

use std::sync::Arc;

use super::FileEffect;
use super::opening::replace_document;
use super::saving::own_document;
use crate::app::document::{Document, EditKind, Revision, Seat, Sheet};
use crate::app::rich::Tone;
use crate::app::screens::editor;
use crate::app::{Model, Reply, commands};
use crate::chess::{ByColor, Color, Setup, Variant};
use crate::engine::Level;
use crate::game::{Content, Game, NodeId};
use crate::notation::Fen;
use crate::storage::{Abandoned, Origin, Session, Snapshot};
use crate::text::counted;

/// A snapshot whose games are still shared with the model, so that asking for one copies nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Work {
    content: Arc<Content>,
    covered: Vec<Arc<Content>>,
    node: NodeId,
    origin: Option<Origin>,
    session: Session,
}

impl Work {
    pub fn into_snapshot(self) -> Snapshot {
        let content = Arc::unwrap_or_clone(self.content);
        let mut path = Vec::new();
        if let Content::Game(game) = &content {
            path.extend(
                game.ancestry(self.node)
                    .filter_map(|node| game.children(game.parent(node)?).position(|child| child == node)),
            );
            path.reverse();
        }
        let covered = self.covered.into_iter().map(Arc::unwrap_or_clone).collect();
        Snapshot { content, covered, path, origin: self.origin, session: self.session }
    }
}

/// Tells one state of the unsaved work from another.
#[derive(PartialEq, Eq)]
pub(super) struct Stamp {
    revision: Revision,
    origin: Option<Origin>,
    draft: Option<Setup>,
    bottom_side: Color,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Asker {
    User,
    Start,
}

fn stamp(model: &Model) -> Option<Stamp> {
    let (document, draft) = (own_document(model), editor::draft(model));
    let has_work = document.sheet().is_modified() || draft.is_some() || document.covered_work().next().is_some();
    has_work.then(|| Stamp {
        revision: document.revision(),
        origin: document.sheet().origin.clone(),
        draft,
        bottom_side: model.bottom_side,
    })
}

pub(super) fn settle(model: &mut Model) {
    let now = stamp(model);
    if now == model.files.kept {
        return;
    }
    let work = now.as_ref().map(|stamp| {
        let document = own_document(model);
        let sheet = document.sheet();
        let level = |color| if let Seat::Computer(level) = sheet.seats[color] { Some(level.number()) } else { None };
        let session = Session {
            is_flipped: model.bottom_side == Color::Black,
            levels: ByColor::from_fn(level),
            clock: sheet.clock,
            is_imported: sheet.is_imported,
            draft: stamp.draft.map(|draft| draft.to_string()),
        };
        let covered = document.covered_work().map(|sheet| sheet.content().clone()).collect();
        Box::new(Work {
            content: sheet.content().clone(),
            covered,
            node: document.current(),
            origin: sheet.origin.clone(),
            session,
        })
    });
    model.files.kept = now;
    model.emit(FileEffect::Keep(work));
}

/// A disk that stays full is reported once, and then by the Moves pane's border.
pub(super) fn written(model: &mut Model, outcome: Result<(), String>) -> Reply {
    let was_failing = std::mem::replace(&mut model.files.is_unprotected, outcome.is_err());
    outcome.or_else(|error| {
        if was_failing { Ok(()) } else { Err(format!("Unsaved work is not protected, so save it: {error}").into()) }
    })
}

/// Removes the recovery file although the work is unsaved, because the user said so.
pub(super) fn discard(model: &mut Model) {
    model.files.kept = stamp(model);
    model.emit(FileEffect::Keep(None));
}

/// At the start: puts the newest unsaved work back if `take`, and otherwise only mentions it.
pub(crate) fn look_for_work(model: &mut Model, take: bool) {
    model.files.recovering = Some(Asker::Start);
    model.emit(FileEffect::Recover { take });
}

/// Unsaved work that is on the board now waits in its turn.
pub(crate) fn recover(model: &mut Model) -> Reply {
    look_for_work(model, true);
    model.files.recovering = Some(Asker::User);
    model.say("Looking for unsaved work")
}

pub(super) fn arrived(model: &mut Model, Abandoned { snapshot, waiting, problems }: Abandoned) -> Reply {
    let asker = model.files.recovering.take();
    let mut words =
        Vec::from_iter(Some(model.message.text.clone()).filter(|text| !text.is_empty() && asker == Some(Asker::Start)));
    let tone = if problems.is_empty() && model.message.tone == Tone::Plain { Tone::Good } else { Tone::Warning };
    if let Some(snapshot) = snapshot {
        restore(model, snapshot)?;
        let pause =
            model.engines.is_paused.then(|| format!(", paused: {} resumes", model.keymap.label(&commands::PAUSE)));
        words.push(format!("Recovered your unsaved work{}", pause.unwrap_or_default()));
        let undo = model.keymap.label(&commands::UNDO);
        words.extend(
            model.document.covered_work().next().map(|_| format!("An earlier game lies under this one ({undo})")),
        );
    } else if asker == Some(Asker::User) {
        words.push("No unsaved work is waiting".into());
    } else if waiting == 0 && problems.is_empty() {
        return Ok(());
    }
    words.extend((waiting > 0).then(|| {
        format!(
            "Unsaved work is waiting ({}): {} opens it",
            counted(waiting, "game"),
            model.keymap.label(&commands::RECOVER)
        )
    }));
    words.extend(problems.iter().map(ToString::to_string));
    model.say_in(tone, words.join(". "))
}

fn restore(model: &mut Model, Snapshot { content, covered, path, origin, session }: Snapshot) -> Reply {
    let mut sheet = Sheet::unsaved(content);
    sheet.seats =
        ByColor::from_fn(|color| session.levels[color].and_then(Level::new).map_or(Seat::Person, Seat::Computer));
    (sheet.origin, sheet.clock, sheet.is_imported) = (origin, session.clock, session.is_imported);
    let mut sheets = covered.into_iter().map(Sheet::unsaved).chain([sheet]);
    let Some(mut document) = sheets.next().map(Document::new) else { return Ok(()) };
    for sheet in sheets {
        document.go_to_end();
        document.lay(EditKind::Cover, "the later game", sheet);
    }
    let follow =
        |game: &Game| path.iter().fold(NodeId::ROOT, |node, &place| game.children(node).nth(place).unwrap_or(node));
    document.go_to(document.game().map_or(NodeId::ROOT, follow));
    replace_document(model, document);
    model.engines.is_paused = session.clock.is_some();
    model.bottom_side = if session.is_flipped { Color::Black } else { Color::White };
    match session.draft.and_then(|draft| Fen::parse(&draft, Variant::Standard).ok()) {
        Some(draft) => editor::open_with(model, draft.setup),
        None => Ok(()),
    }
}
