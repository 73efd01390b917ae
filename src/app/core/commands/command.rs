//! The ids of the commands that are mentioned outside their own feature, in a hint or a message. Any other command is
//! named only where it is declared.

use super::CommandId;

macro_rules! shared {
    ($($id:ident $name:literal)*) => {
        $(pub(crate) const $id: CommandId = CommandId::new($name);)*

        #[cfg(test)]
        pub(crate) const SHARED: &[CommandId] = &[$($id),*];
    };
}

shared! {
    SELECT "select" CANCEL "cancel" NEXT_PANE "next-pane" PANEL_CHOOSE "panel-choose"
    PLAY "play" UNDO "undo" REDO "redo" NEW_GAME "new" COMPUTER "computer" CHESS960 "chess960" PLAY_ON "play-on"
    RESTART "restart" RESIGN "resign" DRAW "draw" PAUSE "pause" COACH "coach"
    SAVE "save" OPEN "open" COPY "copy" PASTE "paste"
    MOVES_BACK "moves-back" MOVES_FORWARD "moves-forward"
    BACK "back" FORWARD "forward" START "start" END "end" NEXT_LINE "next-line" NULL_MOVE "null-move"
    COMMENT "comment" SYMBOL "symbol" PROMOTE "promote" DELETE_VARIATION "delete-variation"
    SET_UP "set-up" FREE "free" EDITOR_PLAY "editor-play" EDITOR_LEAVE "editor-leave"
    LINES "lines" HINT "hint" CHOOSE_ENGINE "engine"
    LESSONS "lessons" RETRY "retry" MEND "mend" REVIEW "review" SUMMARY "summary" THINK "think"
    REPORT "report" NEW_REPORT "recurring" PUZZLES "puzzles" REPERTOIRE "repertoire" PUPILS "pupils" HOMEWORK "homework"
    FIND_PUZZLES "find-puzzles" ADD_EXERCISE "add-exercise"
    LEAVE "leave" FETCH "fetch" LICHESS "lichess" LOGIN "login" LICHESS_EXPLORER "lichess-explorer"
    MENU "menu" HELP "help" QUIT "quit"
    NEXT_TAB "next-tab" PREVIOUS_TAB "previous-tab" MERGE "merge"
}
