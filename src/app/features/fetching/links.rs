//! Opening what a link leads to.

use std::path::PathBuf;

use super::Fetching;
use crate::app::core::{Arrival, Core, FetchedLink, Intent, Reply, Request, Reuse};
use crate::app::widgets::{Field, Form, Tone, action};
use crate::game::NodeId;
use crate::online::{LichessPage, WebLink};

pub(super) fn ask(core: &mut Core) -> Reply {
    let sites = core.settings.sites();
    let field = Field::text("Link", "").help("You can also paste a link at the board.");
    let field = field.read_by(move |text| WebLink::read(text, &sites).ok_or("That is not a link"));
    let follow = |link: WebLink| action(move |core: &mut Core| core.post(Request::Follow(link.clone())));
    core.open(Form::prompt("Open a link", field, follow))
}

impl Fetching {
    pub fn follow(&mut self, core: &mut Core, link: WebLink) -> Reply {
        let page = match link {
            WebLink::Lichess(page) => page,
            WebLink::Player(site, name) => return self.ask_for_games(core, site, &name.to_string()),
            WebLink::Advice(advice) => return Err(advice.into()),
        };
        let (words, job) = (format!("Fetching the {} from Lichess", page.noun()), core.fetching(page.clone()));
        let file = job.file.clone();
        self.link.start(core, job, move |_, core, fetched| show(core, page, file, fetched?));
        core.say(words)
    }
}

fn show(
    core: &mut Core,
    page: LichessPage,
    file: Option<PathBuf>,
    FetchedLink { opened, number, notes }: FetchedLink,
) -> Reply {
    let kept = file.as_ref().map(|file| format!("The {} is kept as {}", page.noun(), core.short_path(file)));
    let (path, intent) = (file.unwrap_or("the Lichess game".into()), number.map_or(Intent::Browse, Intent::Game));
    core.post(Request::Show(Box::new(Arrival { path, opened, intent, reuse: Reuse::IfBlank })))?;
    core.run(move |core: &mut Core| {
        if let LichessPage::Game { side, ply, .. } = page {
            side.into_iter().for_each(|side| core.tab.view.face(side));
            let line = [NodeId::ROOT].into_iter().chain(core.game()?.line_after(NodeId::ROOT));
            ply.and_then(|ply| line.take(ply.saturating_add(1)).last())
                .into_iter()
                .for_each(|node| core.tab.document.go_to(node));
        }
        let said = Some(core.message.text.clone()).filter(|text| !text.is_empty());
        let tone = if notes.is_empty() { core.message.tone } else { Tone::Warning };
        core.say_in(tone, Vec::from_iter(said.into_iter().chain(kept.clone()).chain(notes.clone())).join(". "))
    })
}
