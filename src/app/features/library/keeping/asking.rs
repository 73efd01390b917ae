//! What must be asked before a change can be worked out.

use std::path::PathBuf;

use crate::app::core::{Core, FileUse, Reply, file_name};
use crate::app::features::library::list::View;
use crate::app::features::library::transfer::{EXPORT_DIALOG, refusing, with_format};
use crate::app::features::library::{Library, Listing};
use crate::app::widgets::{Action, Field, Form, action};
use crate::game::files::Format;
use crate::library::{Chore, NameRules, TagChange};

fn proposing(listing: &Listing, chore: Chore) -> Action {
    let listing = listing.clone();
    action(move |library: &mut Library, core: &mut Core| library.propose(core, listing.clone(), chore.clone()))
}

pub(in crate::app::features::library) fn ask_where_to(
    core: &mut Core,
    listing: Listing,
    title: &str,
    chore: fn(PathBuf, Format) -> Chore,
) -> Reply {
    let purpose = FileUse::Writing { suggestion: "games.pgn".into() };
    core.choose_file(EXPORT_DIALOG, title, purpose, move |path| match with_format(path) {
        Ok((to, format)) => proposing(&listing, chore(to, format)),
        Err(why) => refusing(EXPORT_DIALOG, why),
    })
}

pub(in crate::app::features::library) fn ask_for_tag(core: &mut Core, listing: Listing) -> Reply {
    let mut form = Form::new("Set a tag");
    let name = form.add(
        Field::text("Tag", "Event").help("Such as Event, Site, Date, Round or Annotator.").read_by(TagChange::name_of),
    );
    let value = form.add(Field::text("Value", "").help("Leave it empty to clear the tag.").parsed::<String>());
    core.open(form.on_submit(move |answers| {
        let change = TagChange::of(&answers.get(&name)?, &answers.get(&value)?).map_err(|why| value.fault(why))?;
        Ok(proposing(&listing, Chore::SetTag(change)))
    }))
}

/// It starts from the player of the search, with the spellings that are ticked there, or else from `in_sight`.
pub(in crate::app::features::library) fn ask_for_name(core: &mut Core, view: &View, in_sight: &str) -> Reply {
    let (searched, listing) = (view.criteria.query.clone(), Listing::all_of(view.path.clone()));
    let required = |text: &str| if text.is_empty() { Err("A name is needed") } else { Ok(text.to_owned()) };
    let mut form = Form::new(format!("Rename a player in {}", file_name(&view.path)));
    let old = if searched.player.is_empty() { in_sight } else { &searched.player };
    let from = form.add(Field::text("Player", old).help("As the games have the name now.").read_by(required));
    let to =
        form.add(Field::text("New name", "").help("As it is to be written, such as Polgar, Judit.").read_by(required));
    let spellings =
        Field::choice("Take", [(false, "every spelling"), (true, "only this spelling")], &searched.name_rules.exact);
    let exact = form.add(spellings.help("You will see the spellings before anything is changed."));
    core.open(form.on_submit(move |answers| {
        let (from, to, exact) = (answers.get(&from)?, answers.get(&to)?, answers.get(&exact)?);
        let without = if from == searched.player { searched.name_rules.without.clone() } else { Vec::new() };
        Ok(proposing(&listing, Chore::Rename { from, rules: NameRules { exact, without }, to }))
    }))
}
