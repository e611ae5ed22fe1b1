/* Two-phase commit on unordered links, with N participants and a coordinator that may give up. A handler is one step.
   Votes, outcomes and decisions are 0 for none, 1 for no and 2 for yes. */
bit prepare[N], started;
byte vote[N], outcome[N], decision[N], decided, yeses;
hidden byte i, m;

#define DECIDE(value) decided = value; for (i : 0 .. N - 1) { assert(decision[i] == 0 || decision[i] == value); outcome[i] = value }

active [N] proctype participant() {
  do
  :: d_step { _pid == 0 && !started -> started = 1; for (i : 0 .. N - 1) { prepare[i] = 1 }; skip }
  :: d_step { _pid == 0 && started && !decided -> DECIDE(1); skip }
  :: d_step { prepare[_pid] -> prepare[_pid] = 0; if :: !decision[_pid] -> vote[_pid] = 2 :: else fi }
  :: d_step { prepare[_pid] && !decision[_pid] -> prepare[_pid] = 0; assert(decided != 2); decision[_pid] = 1; vote[_pid] = 1 }
  :: d_step { outcome[_pid] -> assert(decision[_pid] == 0 || decision[_pid] == outcome[_pid]); decision[_pid] = outcome[_pid]; outcome[_pid] = 0 }
  :: d_step { vote[_pid] -> m = vote[_pid]; vote[_pid] = 0;
       if :: !decided && m == 2 -> yeses++ :: else fi;
       if :: !decided && (m == 1 || yeses == N) -> DECIDE(m) :: else fi; skip }
  od
}
