use crate::app::tests::App;

#[test]
fn each_pupil_has_their_own_rating_and_a_row_in_the_table() {
    let mut app = App::new();
    app.run("profile").enter("Anna").keys("z").until("Your rating: 800").keys("S").hides("Your rating: 800");
    app.run("pupils").until("Add a pupil").shows("Anna").shows("today").keys("you ⏎").hides("Your rating");
    app.keys("z").until("Your rating: 800");
}

#[test]
fn a_name_with_no_letter_is_refused() {
    App::new().run("profile").enter("../").shows("needs a letter or a digit");
}
