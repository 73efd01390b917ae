//! The client against `scripted.sh`, which misbehaves as real engines do.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread};

use tabiya::internal::engine::{Clocks, Deadlines, EngineCommand, EngineSpec, Level, Score};

use super::*;

const PATIENT: Deadlines =
    Deadlines { answer: Duration::from_secs(20), stop: Duration::from_secs(20), depth: Duration::from_millis(100) };
/// For the deadline that a test means to miss.
const BRIEF: Duration = Duration::from_millis(700);

struct Script(tempfile::TempDir);

fn spec(fault: &str, log: &Path) -> EngineSpec {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/scripted.sh");
    let arguments = [script, fault, log.to_str().unwrap()].map(String::from).into();
    EngineSpec::new(EngineChoice::Outside(EngineCommand { program: "sh".into(), arguments }), 2, 1024)
}

fn start_logging(fault: &str, log: &Path, deadlines: Deadlines) -> Result<Engine, EngineError> {
    Engine::start_with(&EngineSpec { deadlines, ..spec(fault, log) })
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..2_000).any(|_| {
        thread::sleep(millis(5));
        condition()
    })
}

impl Script {
    fn new() -> Script {
        Script(tempfile::tempdir().unwrap())
    }

    fn start(&self, fault: &str, deadlines: Deadlines) -> Result<Engine, EngineError> {
        start_logging(fault, &self.0.path().join("log"), deadlines)
    }

    fn log(&self) -> String {
        fs::read_to_string(self.0.path().join("log")).unwrap_or_default()
    }

    fn processes(&self) -> Vec<String> {
        self.log().lines().filter_map(|line| Some(line.strip_prefix("pid ")?.to_owned())).collect()
    }

    /// An orphan that has been killed may wait a long time to be reaped, and counts as gone. Only Linux can tell.
    fn assert_gone(&self) {
        let runs = |id: &String| fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
        assert!(!self.processes().is_empty() && eventually(|| !self.processes().iter().any(runs)));
    }
}

fn quick() -> SearchRequest {
    from_start(Limit::time(millis(10)))
}

#[test]
fn one_process_gets_only_advertised_options_and_a_running_clock() {
    let script = Script::new();
    let mut engine = script.start("none", PATIENT).unwrap();
    assert_eq!(engine.name(), "Scripted[2J 1");
    assert_eq!(first_moves(&mut engine, &from_start(Limit::INFINITE)), ["e4"]);
    let mut request = after("Nf3 Nf6", from_start(Limit::clocks(Clocks::default())));
    (request.level, request.seed, request.lines) = (Level::WEAKEST, Some(1), 2);
    search(&mut engine, &request).unwrap();
    drop(engine);
    let log = script.log();
    let dialogue: Vec<&str> = log.lines().skip(1).filter(|&line| line != "stop").collect();
    let expected = "uci; setoption name Hash value 64; isready; \
        setoption name OwnBook value false; ucinewgame; isready; position startpos; go infinite; \
        setoption name OwnBook value true; setoption name Skill Level value 0; isready; \
        position startpos moves g1f3 g8f6; go wtime 1 btime 1 depth 1; quit";
    assert_eq!(dialogue.join("; "), expected);
    script.assert_gone();
}

#[test]
fn the_users_options_are_sent_at_the_start_and_a_bad_value_is_told_once() {
    let script = Script::new();
    let options = [("skill level", "15"), ("OwnBook", "perhaps"), ("Another engine's", "1")];
    let options = options.map(|(name, value)| (name.into(), value.into())).into();
    let mut engine = Engine::start_with(&EngineSpec { options, ..spec("none", &script.0.path().join("log")) }).unwrap();
    let mut as_opponent = quick();
    as_opponent.seed = Some(1);
    search(&mut engine, &as_opponent).unwrap();
    assert_eq!(engine.take_warnings(), ["Scripted[2J 1's option OwnBook should be true or false"]);
    assert!(engine.take_warnings().is_empty());
    assert_eq!(script.log().matches("Skill Level").count(), 1);
    assert!(script.log().contains("setoption name Skill Level value 15\nisready") && !script.log().contains("Another"));
    search(&mut engine, &quick()).unwrap();
    assert!(script.log().contains("Skill Level value 20"), "analysis is at full strength");
}

#[test]
fn positions_that_it_cannot_take_are_never_sent() {
    let script = Script::new();
    let mut engine = script.start("none", PATIENT).unwrap();
    assert_eq!(search(&mut engine, &after("f3 e5 g4 Qh4", quick())).unwrap().score, Score::Mate(0));
    let shuffled = from_fen("4k3/8/8/8/8/8/4P3/5KR1 w G", Limit::depth(1));
    assert_eq!(search(&mut engine, &shuffled).unwrap_err().to_string(), "Scripted[2J 1 cannot play Chess960");
    assert!(!script.log().contains("position"));
    assert_eq!(first_moves(&mut engine, &after("Rh1 Kd8", shuffled)), ["e4"]);
    assert!(script.log().contains("position fen 3k4/8/8/8/8/8/4P3/5K1R w - - 2 2\n"));
}

#[test]
fn silence_at_the_start_is_an_error() {
    for (fault, message) in [("mute", "sh did not answer as a UCI engine does"), ("unready", "stopped answering")] {
        let script = Script::new();
        let error = script.start(fault, Deadlines { answer: BRIEF, ..PATIENT }).err().unwrap();
        assert!(error.to_string().contains(message), "{error}");
        script.assert_gone();
    }
}

#[test]
fn an_engine_that_loads_past_the_usual_deadlines_is_waited_for() {
    for fault in ["slow-uci", "slow-ready", "slow-go"] {
        let script = Script::new();
        let deadlines = Deadlines { answer: millis(1900), stop: BRIEF, ..PATIENT };
        assert_eq!(first_moves(&mut script.start(fault, deadlines).unwrap(), &quick()), ["e4"], "{fault}");
        assert_eq!(script.processes().len(), 1);
        if fault == "slow-go" {
            assert_eq!(script.log().matches("go movetime").count(), 2, "the search that it slept through is repeated");
        }
    }
}

#[test]
fn the_command_line_says_that_it_waits_for_a_loading_engine() {
    let script = Script::new();
    let (file, log) = (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/scripted.sh"), script.0.path().join("log"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.env_clear().env("HOME", script.0.path()).env("PATH", std::env::var_os("PATH").unwrap());
    let engine = format!("sh '{file}' slow-ready '{}'", log.display());
    let output = command.args(["explain", "--engine", &engine, "e4"]).output().unwrap();
    assert!(output.status.success() && String::from_utf8(output.stdout).unwrap().contains("e4"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("to load. Ctrl-C cancels"));
}

#[test]
fn a_clock_goes_out_a_second_short_and_with_no_movetime() {
    let script = Script::new();
    let clocks = Clocks { own: Duration::from_secs(36_000), opponent: millis(9), ..Clocks::default() };
    let request = from_start(Limit { time: Some(millis(5)), ..Limit::clocks(clocks) });
    assert_eq!(first_moves(&mut script.start("endless", PATIENT).unwrap(), &request), ["e4"]);
    assert!(script.log().contains("go wtime 35999000 btime 9\nstop\n"), "{}", script.log());
}

#[test]
fn chess960_is_announced_and_its_rights_are_the_rooks_files() {
    let script = Script::new();
    let request = from_fen("rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GAga - 0 1", Limit::depth(1));
    search(&mut script.start("chess960", PATIENT).unwrap(), &request).unwrap();
    for words in ["UCI_Chess960 value true", "UCI_AnalyseMode value true", "/RK4R1 w GAga - 0 1\n"] {
        assert!(script.log().contains(words), "{}", script.log());
    }
}

#[test]
fn after_a_failure_it_is_restarted() {
    for (fault, message) in [
        ("crash-once", "ended unexpectedly (exit status: 3): two / three / out of [1mcheese"),
        ("illegal-once", "answered \"a1a1\", which is not a legal move here"),
        ("hang-once", "stopped answering and was shut down"),
        ("flood-once", "stopped answering and was shut down"),
    ] {
        let script = Script::new();
        // Silence at the first search may be loading, and is borne for many times this deadline.
        let stop = if fault.starts_with("hang") || fault.starts_with("flood") { BRIEF / 4 } else { BRIEF };
        let mut engine = script.start(fault, Deadlines { stop, ..PATIENT }).unwrap();
        assert_eq!(search(&mut engine, &quick()).unwrap_err().to_string(), format!("Scripted[2J 1 {message}"));
        script.assert_gone();
        assert_eq!(first_moves(&mut engine, &quick()), ["e4"]);
        assert_eq!((script.processes().len(), script.log().matches("Hash value").count()), (2, 2));
    }
}

#[test]
fn what_it_found_before_hanging_is_kept() {
    let script = Script::new();
    let mut engine = script.start("stuck", Deadlines { stop: BRIEF, ..PATIENT }).unwrap();
    assert_eq!(first_moves(&mut engine, &quick()), ["c4"]);
    script.assert_gone();
}

#[test]
fn a_timer_backs_each_limit_and_a_missed_stop_is_repeated() {
    let clocks = Clocks { own: millis(40), ..Clocks::default() };
    for limit in [Limit::nodes(100), Limit::depth(2), Limit::time(millis(5)), Limit::clocks(clocks)] {
        for fault in ["endless", "deaf"] {
            let script = Script::new();
            let mut engine = script.start(fault, PATIENT).unwrap();
            assert_eq!(first_moves(&mut engine, &from_start(limit)), ["e4"]);
            let log = script.log();
            assert!(log.lines().skip_while(|line| !line.starts_with("go")).skip(1).all(|line| line == "stop"), "{log}");
        }
    }
}

#[test]
fn nonsense_and_noise_are_skipped() {
    for (fault, score, line) in [("sloppy", 31, "d4 d5"), ("noisy", 25, "e4 e5"), ("twice", 25, "e4 e5")] {
        let script = Script::new();
        let (mut engine, request) = (script.start(fault, PATIENT).unwrap(), from_start(Limit::INFINITE));
        for _ in 0..2 {
            let result = search(&mut engine, &request).unwrap();
            assert_eq!((result.score, spelled(&request, &result)), (Score::Cp(score), vec![line.into()]), "{fault}");
        }
    }
}

#[test]
fn the_ranking_of_several_lines_outweighs_the_move_named() {
    let (script, mut request) = (Script::new(), quick());
    request.lines = 2;
    assert_eq!(first_moves(&mut script.start("last", PATIENT).unwrap(), &request), ["e4", "g4"]);
}

#[test]
fn a_move_without_a_score_gets_an_estimate() {
    let script = Script::new();
    let result = search(&mut script.start("bare", PATIENT).unwrap(), &quick()).unwrap();
    assert!(result.lines[0].depth == 0 && result.score.centipawns().abs() < 100, "{result:?}");
}

#[test]
fn an_engine_that_ignores_searchmoves_is_asked_about_the_reply() {
    let (script, mut request) = (Script::new(), quick());
    request.only = vec![request.start.parse_move("c4").unwrap()];
    let result = search(&mut script.start("none", PATIENT).unwrap(), &request).unwrap();
    assert_eq!((result.score, spelled(&request, &result)), (Score::Cp(40), vec!["c4 e5".into()]));
}

#[test]
fn it_outlives_the_thread_that_started_it_but_not_its_owner() {
    for fault in ["clingy", "wrapper"] {
        let script = Script::new();
        let mut engine = thread::scope(|scope| scope.spawn(|| script.start(fault, PATIENT)).join()).unwrap().unwrap();
        assert_eq!(first_moves(&mut engine, &quick()), ["e4"]);
        drop(engine);
        script.assert_gone();
    }
}

/// The test runs itself again, as the parent that is killed.
#[test]
#[cfg(target_os = "linux")]
fn it_dies_with_a_killed_parent() {
    const LOG: &str = "TABIYA_TEST_PARENT_LOG";
    if let Some(log) = std::env::var_os(LOG) {
        let _engine = start_logging("clingy", Path::new(&log), PATIENT);
        return thread::sleep(PATIENT.answer);
    }
    let (script, mut again) = (Script::new(), Command::new(std::env::current_exe().unwrap()));
    again.arg("it_dies_with_a_killed_parent").env(LOG, script.0.path().join("log")).stdout(Stdio::null());
    let mut parent = again.spawn().unwrap();
    let has_started = eventually(|| script.log().contains("isready"));
    parent.kill().unwrap();
    parent.wait().unwrap();
    assert!(has_started);
    script.assert_gone();
}
