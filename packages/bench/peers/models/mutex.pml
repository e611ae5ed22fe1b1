/* Ricart and Agrawala's mutex on FIFO links, in which each of N processes enters once. A handler is one step.
   A link is a queue of two bytes: 0 is empty, OK is an ok, and any other value is a request with that time. */
#define OK 255
#define L(from, to) (2 * ((from) * N + (to)))
#define SEND(from, to, m) link[L(from, to) + (link[L(from, to)] > 0)] = m
#define ME (_pid / N)
#define OTHER (_pid % N)
byte link[2 * N * N];
byte mode[N], clock[N], time[N], oks[N], deferred[N]; /* The modes are idle, waiting, inside and done. */
hidden byte i, m;

active [N * N] proctype port() {
  do
  :: d_step { ME != OTHER && link[L(OTHER, ME)] ->
       m = link[L(OTHER, ME)]; link[L(OTHER, ME)] = link[L(OTHER, ME) + 1]; link[L(OTHER, ME) + 1] = 0;
       if :: m == OK -> oks[ME]++;
            if :: oks[ME] == N - 1 -> for (i : 0 .. N - 1) { assert(mode[i] != 2) }; mode[ME] = 2 :: else fi
          :: else ->
            if :: mode[ME] == 0 && m > clock[ME] -> clock[ME] = m :: else fi;
            if :: mode[ME] == 2 || (mode[ME] == 1 && (time[ME] < m || (time[ME] == m && ME < OTHER))) ->
                  deferred[ME] = deferred[ME] | (1 << OTHER)
               :: else -> SEND(ME, OTHER, OK) fi
       fi; skip }
  :: d_step { ME == OTHER && mode[ME] == 0 -> mode[ME] = 1; time[ME] = clock[ME] + 1; clock[ME] = 0;
       for (i : 0 .. N - 1) { if :: i != ME -> SEND(ME, i, time[ME]) :: else fi }; skip }
  :: d_step { ME == OTHER && mode[ME] == 2 ->
       for (i : 0 .. N - 1) { if :: deferred[ME] & (1 << i) -> SEND(ME, i, OK) :: else fi };
       mode[ME] = 3; time[ME] = 0; oks[ME] = 0; deferred[ME] = 0 }
  od
}
