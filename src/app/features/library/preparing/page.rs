//! The findings about an opponent, as a page whose lines lead to the board.

use crate::app::core::{Core, Reply, Request};
use crate::app::features::library::{Library, PREPARE};
use crate::app::widgets::{LinkPage, PageOffer, Row, Tone, action, paragraph};
use crate::chess::Move;
use crate::coach::preparation::{Dossier, DossierLine};
use crate::game::NodeId;

fn line_rows(line: &DossierLine, width: usize) -> Vec<Row> {
    let (moves, words) = (line.moves.clone(), line.words.clone());
    let go = move |library: &mut Library, core: &mut Core| library.show_line(core, &moves, &words);
    let mut rows = paragraph(Tone::Strong, &line.numbered(), width);
    rows.iter_mut().take(1).for_each(|first| first.action = Some(action(go.clone())));
    let name = if line.opening.is_empty() { String::new() } else { format!("{}. ", line.opening) };
    let indented = |row| Row::of(Tone::Plain, "  ").join(row);
    rows.extend(paragraph(Tone::Plain, &(name + &line.words), width.saturating_sub(2)).into_iter().map(indented));
    rows
}

fn rows(dossier: &Dossier, width: usize) -> Vec<Row> {
    let mut rows = paragraph(Tone::Plain, &dossier.summary, width);
    for section in &dossier.sections {
        rows.extend([Row::default(), Row::of(Tone::Accent, section.heading)]);
        if !section.remark.is_empty() {
            rows.extend(paragraph(Tone::Plain, &section.remark, width));
        }
        rows.extend(section.lines.iter().flat_map(|line| line_rows(line, width)));
    }
    rows.push(Row::default());
    rows.extend(paragraph(Tone::Dim, &dossier.sources, width));
    rows
}

impl Library {
    pub(in crate::app::features::library) fn show_dossier(&mut self, core: &mut Core) -> Reply {
        let Some(dossier) = self.preparation.as_ref().map(|it| it.dossier.clone()) else { return core.run(PREPARE) };
        let width = LinkPage::text_width(core.size, core.keymap.is_spoken());
        let page = LinkPage::new(dossier.title(), rows(&dossier, width), "its position");
        let print = action(move |core: &mut Core| core.post(Request::PrintDossier(dossier.clone())));
        core.open(page.offering(vec![PageOffer {
            key: 'p',
            label: "print it".into(),
            hint: Some("print"),
            action: print,
        }]))
    }

    fn show_line(&mut self, core: &mut Core, moves: &[Move], words: &str) -> Reply {
        self.show_tree(core)?;
        let game = core.game()?;
        let end = moves.iter().try_fold(NodeId::ROOT, |node, &mv| game.child_with(node, mv));
        let end = end.ok_or("That line has been taken out of the tree")?;
        let words = format!("{}: {words}", game.numbered_san(end));
        core.tab.document.go_to(end);
        core.say(words)
    }
}
