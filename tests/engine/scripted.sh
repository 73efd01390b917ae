# A UCI engine with one fault. Usage: sh scripted.sh FAULT LOG
# Each start adds "pid N" to the log, and then every line that it is sent.
fault=$1 log=$2
[ -e "$log" ] && [ "${fault%-once}" != "$fault" ] && fault=none
fault=${fault%-once}
echo "pid $$" >>"$log"
say() { printf '%s\r\n' "$@"; }
answer() { say 'info depth 3 score cp 25 pv e2e4 e7e5' 'bestmove e2e4 ponder e7e5'; }

printf 'Scripted \377\376 engine, a banner\n\n'
stops=0
while read -r line; do
    echo "$line" >>"$log"
    case $fault:$line in
    slow-uci:uci | slow-ready:isready | slow-go:go*) fault=none; sleep 2 ;;
    esac
    case $fault:$line in
    chess960:uci) say 'option name UCI_Chess960 type check default false' 'option name UCI_AnalyseMode type check default false' uciok ;;
    mute:uci | unready:isready) ;;
    *:uci)
        printf 'id name Scripted\033[2J 1\n'
        say 'option name Hash type spin default 16 min 4 max 64' 'option name OwnBook type check default true'
        say 'option name Skill Level type spin default 20 min 0 max 20' 'option name' 'unknown words' uciok ;;
    *:isready) say readyok ;;
    crash:go*) printf 'one\ntwo\nthree\nout of \033[1mcheese\n' >&2; exit 3 ;;
    illegal:go*) say 'bestmove a1a1' ;;
    bare:go*) say 'bestmove d2d4' ;;
    last:go*) say 'info multipv 1 score cp 30 pv e2e4' 'info multipv 2 score cp -90 pv g2g4' 'bestmove g2g4' ;;
    twice:go*) answer; say 'bestmove h2h4' ;;
    sloppy:go*)
        say info 'info depth' 'info score mate 0' 'info depth 2 score cp 31 pv d2d4 d7d5 d4d5 g8f6'
        say 'info depth 3 score cp 900 lowerbound pv d2d4' 'info score cp 7 pv e2e5' 'info multipv 9 score cp 1 pv a2a3'
        say 'info string score cp 5 pv h2h4' 'info depth -1 nodes 99999999999999999999999' 'bestmove d2d4' ;;
    noisy:go*) head -c 300000 /dev/zero >&2; head -c 300000 /dev/zero; echo; answer ;;
    flood:go*) exec yes 'info string more' ;;
    stuck:go*) say 'info depth 9 score cp 40 pv c2c4' ;;
    hang:go* | endless:go* | deaf:go*) ;;
    endless:stop) [ $((stops += 1)) = 1 ] && answer ;;
    deaf:stop) [ $((stops += 1)) = 2 ] && answer ;;
    wrapper:go*) sleep 60 & echo "pid $!" >>"$log"; answer ;;
    *:go*)
        case $position in
        *moves\ [a-h]2[a-h]4) say 'info depth 3 score cp -40 pv e7e5' 'bestmove e7e5' ;;
        *) answer ;;
        esac ;;
    *:position*) position=$line ;;
    clingy:quit) ;;
    *:quit) exit 0 ;;
    esac
done
[ "$fault" = clingy ] && exec sleep 60
