//! Rows, panels and dialogs. They know no chess and no feature.

mod action;
mod confirm;
mod dialog;
mod field;
mod form;
mod id;
mod key;
mod link_page;
mod page;
mod panel;
mod picker;
mod row;
mod text_box;
mod text_field;

pub(crate) use action::{Action, IntoAction, action};
pub(crate) use confirm::Confirm;
pub(crate) use dialog::{Dialog, Input, Outcome, TypedText, frame_of, inside};
pub(crate) use field::{Answers, Field, FieldError, FieldKey};
pub(crate) use form::Form;
pub(crate) use id::{DialogId, PanelId, ids};
pub(crate) use key::{Gesture, Key, Mouse};
pub(crate) use link_page::LinkPage;
pub(crate) use page::{Page, PageOffer};
pub(crate) use panel::{Panel, Room};
pub(crate) use picker::{Item, Picker, Selection};
pub(crate) use row::{GraphTint, Row, Tone, hit, key_hints, paragraph, progress_bar, toned_paragraph};
pub(crate) use text_box::TextBox;
pub(crate) use text_field::TextField;
