//! Carries out the jobs that the model starts. Threads start when they are first needed, and their work is finished or
//! stopped when the workers are dropped.

mod engines;
mod files;
mod library;
mod lichess;
mod link;
mod online;
mod printing;
mod priority;
mod references;
mod report;
mod searches;
mod threads;
mod training;
mod worker;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use self::engines::{EngineService, Loan};
use self::threads::Queue;
use self::worker::{Answer, Worker};
use super::Outbox;
use crate::app::core::{
    FetchLink, Job, JobEvent, JobId, JobOrder, JobReply, JudgeMove, ReadAgenda, ReadProgress, SaveSettings, Search,
    StoreResult,
};
use crate::app::features::fetching;
use crate::app::features::printing::WritePrintout;
use crate::app::features::remote::lichess::jobs as lichess_jobs;
use crate::app::features::training as training_jobs;
use crate::app::features::{
    analysis, endgames, homework, opponent, pupils, recovery, remote, repair, repertoire, review,
};
use crate::app::features::{files as file_jobs, library as library_jobs, report as report_jobs};
use crate::app::{Effect, Msg};
use crate::storage::{Disk, Folders};

/// Lists every job, one to a row: `Job => how(function);`, where `how` is one of the methods of `Workers` below.
macro_rules! jobs {
    ($($job:ty => $how:ident($work:expr);)*) => {
        fn start(workers: &mut Workers, JobOrder { id, name, job }: JobOrder) {
            $(if job.is::<$job>() && let Ok(job) = job.clone().downcast::<$job>() {
                let worker = workers.hire(id);
                return workers.$how(<$job>::clone(&job), worker, $work);
            })*
            let event = JobEvent::Done(Err(format!("{name} is missing from the table in runtime/jobs")));
            workers.outbox.send(Msg::Job(JobReply { id, event }));
        }
    };
}

jobs! {
    SaveSettings => as_write(files::save_settings);
    file_jobs::LookUp => on_own_thread(files::look_up);
    file_jobs::OpenGame => on_own_thread(files::open_game);
    file_jobs::ConvertBase => on_own_thread(files::convert_base);
    file_jobs::SaveGame => as_write(files::save_game);
    WritePrintout => on_own_thread(printing::write);
    recovery::KeepWork => at_once(files::keep_work);
    recovery::FindWork => at_once(files::find_work);

    Search => with_engine(searches::search);
    JudgeMove => with_engine(searches::judge);
    analysis::ListOptions => with_engine(searches::list_options);
    analysis::FindStockfish => on_own_thread(searches::find_stockfish);
    review::ReviewGame => with_engine(searches::review);
    review::CompareMoves => with_engine(searches::compare);
    repair::FindRepairs => on_own_thread(|job, _| Ok(job.0.repairs()));

    ReadProgress => after_progress(training::read_progress);
    ReadAgenda => after_progress(training::read_agenda);
    StoreResult => after_progress(training::store_result);
    pupils::ListPupils => after_progress(training::list_pupils);
    repertoire::OpenRepertoire => after_progress(training::open_repertoire);
    repertoire::OpenChapter => on_own_thread(training::open_chapter);
    repertoire::FindGaps => on_own_thread(training::find_gaps);
    repertoire::CompareGames => on_own_thread(training::compare_games);
    homework::AddExercise => as_write(training::add_exercise);
    homework::SeekPuzzles => on_own_thread(training::seek_puzzles);
    training_jobs::ReadBatch => after_progress(training::read_batch);
    report_jobs::ListPlayers => on_own_thread(report::list_players);
    report_jobs::MakeReport => with_engine(report::make);

    endgames::CheckTables => on_own_thread(references::check_tables);
    endgames::ProbeTables => on_own_thread(references::probe_tables);
    opponent::CheckBook => on_own_thread(references::check_book);
    library_jobs::ReadBook => on_own_thread(references::read_book);

    library_jobs::ConfigureIndex => by_index_service(library::Event::Configure);
    library_jobs::SwitchIndexing => by_index_service(library::Event::Switch);
    library_jobs::WatchList => by_index_service(library::Event::WatchList);
    library_jobs::WatchPosition => by_index_service(library::Event::WatchPosition);
    library_jobs::FetchGame => by_index_service(library::task);
    library_jobs::CountResults => by_index_service(library::task);
    library_jobs::ExportGames => by_index_service(library::task);
    library_jobs::LocateGames => by_index_service(library::task);
    library_jobs::FindGames => by_index_service(library::task);
    library_jobs::FindNovelty => by_index_service(library::task);
    library_jobs::MakeDossier => by_index_service(library::task);
    library_jobs::PlanChore => by_index_service(library::task);
    library_jobs::ReviewListed => with_engine(library::keeping::review);
    library_jobs::MakeChange => as_write(library::keeping::make_change);
    library_jobs::FindLastChange => as_write(library::keeping::find_last_change);
    library_jobs::UndoChange => as_write(library::keeping::undo_change);
    library_jobs::RescueGames => as_write(library::keeping::rescue_games);
    library_jobs::AppendGame => as_write(files::append_game);

    remote::OpenLink => at_once(link::open);
    remote::SendToPeer => at_once(link::send);

    FetchLink => on_own_thread(online::fetch_link);
    fetching::FetchGames => on_own_thread(online::fetch_games);
    fetching::FetchPuzzles => on_own_thread(online::fetch_puzzles);
    training_jobs::ReadPuzzlePool => after_progress(training::read_puzzle_pool);
    library_jobs::AskExplorer => on_own_thread(online::ask_explorer);
    lichess_jobs::LogIn => on_own_thread(lichess::log_in);
    lichess_jobs::LogOut => on_own_thread(lichess::log_out);
    lichess_jobs::WatchLobby => on_own_thread(lichess::watch_lobby);
    lichess_jobs::ListOngoing => on_own_thread(lichess::list_ongoing);
    lichess_jobs::AskForGame => on_own_thread(lichess::ask_for_game);
    lichess_jobs::AnswerChallenge => on_own_thread(lichess::answer_challenge);
    lichess_jobs::WatchGame => on_own_thread(lichess::watch_game);
    lichess_jobs::SendAct => on_own_thread(lichess::send_act);
    lichess_jobs::ReadChat => on_own_thread(lichess::read_chat);
    lichess_jobs::KeepPlayedGame => as_write(lichess::keep_played_game);
}

/// The fields are dropped in order. The files come first, so that they are safe before anything else is waited for.
pub(crate) struct Workers {
    recovery: files::RecoveryWriter,
    writes: Queue,
    engines: EngineService,
    progress: Queue,
    library: library::Handle,
    link: link::Link,
    /// The flag that stops each job, for as long as its worker holds it.
    stops: HashMap<JobId, Weak<AtomicBool>>,
    outbox: Outbox,
    folders: Folders,
    pub disk: Arc<dyn Disk>,
}

/// The function that does a job's work, and may take its time.
type Work<J> = fn(J, &Worker<J>) -> Answer<J>;

impl Workers {
    pub fn new(outbox: Outbox, folders: Folders, disk: Arc<dyn Disk>) -> Workers {
        let (recovery, engines) = (files::RecoveryWriter::new(disk.clone(), &folders), EngineService::new(&outbox));
        let (writes, progress, library, link, stops) = Default::default();
        Workers { recovery, writes, engines, progress, library, link, stops, outbox, folders, disk }
    }

    /// Takes the effects of one or more updates. Those that are for the front end are passed over.
    pub fn run(&mut self, effects: impl IntoIterator<Item = Effect>) {
        for effect in effects {
            match effect {
                Effect::Start(order) => start(self, order),
                Effect::Stop(id) => self.stop(id),
                Effect::Quit | Effect::Suspend | Effect::Copy(_) => {}
            }
        }
        self.engines.abandon_unwanted_loading();
    }

    /// Ends the network game for good. If the program ends without this, the game can be taken up again.
    pub fn say_goodbye(&self) {
        self.link.say_goodbye();
    }

    /// Waits until the recovery file has been written, or has failed to be.
    pub fn finish_recovery(&mut self) {
        self.recovery.finish();
    }

    fn hire<J: Job>(&mut self, id: JobId) -> Worker<J> {
        let worker = Worker::new(id, self.outbox.clone(), self.folders.clone(), self.disk.clone());
        self.stops.retain(|_, stop| stop.strong_count() > 0);
        self.stops.insert(id, Arc::downgrade(&worker.stop));
        worker
    }

    fn stop(&mut self, id: JobId) {
        if let Some(stop) = self.stops.remove(&id).and_then(|stop| stop.upgrade()) {
            stop.store(true, Ordering::Relaxed);
        }
        self.link.on_stop(id);
    }

    /// Runs it on a thread that nobody waits for.
    fn on_own_thread<J: Job>(&mut self, job: J, worker: Worker<J>, work: Work<J>) {
        threads::spawn(move || worker.answer_with(|worker| work(job, worker)));
    }

    /// Runs it after the earlier writes of the user's files. The program does not end before it has.
    fn as_write<J: Job>(&mut self, job: J, worker: Worker<J>, work: Work<J>) {
        self.writes.push(move || worker.answer_with(|worker| work(job, worker)));
    }

    /// Runs it after every earlier result has reached the progress file.
    fn after_progress<J: Job>(&mut self, job: J, worker: Worker<J>, work: Work<J>) {
        self.progress.push(move || worker.answer_with(|worker| work(job, worker)));
    }

    /// Runs it on a thread of its own, and lends it the engine that `Job::engine` names.
    fn with_engine<J: Job>(&mut self, job: J, worker: Worker<J>, work: fn(J, &Worker<J>, &mut Loan) -> Answer<J>) {
        self.engines.run(job, worker, work);
    }

    /// Passes it to the thread that holds the library's indexes.
    fn by_index_service<J: Job>(&mut self, job: J, worker: Worker<J>, event: fn(J, Worker<J>) -> library::Event) {
        self.library.send(event(job, worker), &self.folders);
    }

    /// Calls `hand_over` on the loop's own thread, so it must only pass the job on.
    fn at_once<J: Job>(&mut self, job: J, worker: Worker<J>, hand_over: fn(&mut Workers, J, Worker<J>)) {
        hand_over(self, job, worker);
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        for stop in self.stops.values().filter_map(Weak::upgrade) {
            stop.store(true, Ordering::Relaxed);
        }
    }
}
