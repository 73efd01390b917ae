//! A Lichess study as a repertoire: adding one, and bringing it up to date.

use std::path::PathBuf;

use super::Repertoires;
use super::menus::{ask_for_side, menu};
use crate::app::core::{Core, FetchLink, Reply, file_name};
use crate::app::widgets::{Field, Form, Item, action};
use crate::coach::training::repertoire::Repertoire;
use crate::online::{LichessPage, WebLink};

pub(super) fn ask(core: &mut Core) -> Reply {
    let sites = core.settings.sites();
    let read = move |text: &str| match WebLink::read(text, &sites) {
        Some(WebLink::Lichess(study @ LichessPage::Study { .. })) => Ok(study.whole()),
        _ => Err("That is not a link to a study, such as lichess.org/study/abcd1234"),
    };
    let fetch = |study: LichessPage| {
        action(move |repertoires: &mut Repertoires, core: &mut Core| {
            repertoires.fetch(core, core.fetching(study.clone()), |_, core, path| ask_for_side(core, path))
        })
    };
    core.open(Form::prompt(
        "A Lichess study",
        Field::text("Link", "").help("A private study needs a login.").read_by(read),
        fetch,
    ))
}

/// Returns the choice that refreshes it, if it came from a study.
pub(super) fn refreshing(core: &Core, repertoire: &Repertoire) -> Option<Item> {
    let (file, sites) = (repertoire.file.clone(), core.settings.sites());
    let page = LichessPage::of_study_file(&file_name(&file.path)).or_else(|| {
        let mut studies = repertoire.chapter_links().map(|link| match WebLink::read(link?, &sites)? {
            WebLink::Lichess(study @ LichessPage::Study { .. }) => Some(study.whole()),
            _ => None,
        });
        // A file that joins several sources would lose the others.
        studies.next()?.filter(|first| studies.all(|other| other.as_ref() == Some(first)))
    })?;
    let job = FetchLink { sites, page, file: Some(file.path.clone()) };
    let refresh = move |repertoires: &mut Repertoires, core: &mut Core| {
        let file = file.clone();
        repertoires.fetch(core, job.clone(), move |repertoires, core, _| repertoires.with_open(core, file, menu))
    };
    Some(Item::new("Refresh it from Lichess", refresh))
}

impl Repertoires {
    fn fetch(
        &mut self,
        core: &mut Core,
        job: FetchLink,
        then: impl FnOnce(&mut Repertoires, &mut Core, PathBuf) -> Reply + 'static,
    ) -> Reply {
        let path = job.file.clone().unwrap_or_default();
        self.errand.start(core, job, move |repertoires, core, fetched| {
            repertoires.news =
                [vec![format!("The study is up to date in {}", core.short_path(&path))], fetched?.notes].concat();
            then(repertoires, core, path)
        });
        core.say("Fetching the study from Lichess")
    }
}
