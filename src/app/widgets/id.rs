//! The identities by which dialogs and panels are found again.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DialogId(pub &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PanelId(pub &'static str);

/// Declares ids, as in `ids!(PanelId: LINES);`. Each holds its own path, so no two can be equal.
macro_rules! ids {
    ($kind:ident: $($visibility:vis $name:ident),+) => {$(
        $visibility const $name: $crate::app::widgets::$kind =
            $crate::app::widgets::$kind(concat!(module_path!(), "::", stringify!($name)));
    )+};
}
pub(crate) use ids;
