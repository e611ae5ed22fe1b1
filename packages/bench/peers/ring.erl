%% Ring elections with one Erlang process per ring position.
%% Usage: erl +P MAX_PROCESSES -noshell -run ring main (lcr|hs) IDS_FILE
-module(ring).
-export([main/1]).

main([Algorithm, File]) ->
    {ok, Text} = file:read_file(File),
    Ids = [binary_to_integer(B) || B <- binary:split(Text, <<"\n">>, [global, trim_all])],
    Main = self(),
    T0 = erlang:monotonic_time(microsecond),
    Pids = [spawn(fun() -> wait(Algorithm, Main, Id) end) || Id <- Ids],
    Nexts = tl(Pids) ++ [hd(Pids)],
    Prevs = [lists:last(Pids) | lists:droplast(Pids)],
    lists:foreach(fun({P, Prev, Next}) -> P ! {start, Prev, Next} end, lists:zip3(Pids, Prevs, Nexts)),
    {Leader, Messages} = collect(length(Ids), none, 0),
    Ms = (erlang:monotonic_time(microsecond) - T0) / 1000,
    io:format("{\"leader\":~p,\"messages\":~p,\"ms\":~.1f}~n", [Leader, Messages, Ms]),
    halt().

collect(0, Leader, Sum) -> {Leader, Sum};
collect(N, Leader, Sum) ->
    receive
        {leader, Id, Sent} -> collect(N - 1, Id, Sum + Sent);
        {follower, Sent} -> collect(N - 1, Leader, Sum + Sent)
    end.

wait("lcr", Main, Id) ->
    receive {start, _, Next} -> Next ! Id, lcr(Main, Id, Next, 1) end;
wait("hs", Main, Id) ->
    receive {start, Prev, Next} -> probe(Id, 0, {Next, Prev}), hs(Main, Id, {Next, Prev}, false, 2) end.

lcr(Main, Id, Next, Sent) ->
    receive
        elected -> Next ! elected, Main ! {follower, Sent + 1};
        Id -> Next ! elected, Main ! {leader, Id, Sent + 1};
        X when X > Id -> Next ! X, lcr(Main, Id, Next, Sent + 1);
        _ -> lcr(Main, Id, Next, Sent)
    end.

%% Dir is the direction of travel, and indexes Out: 1 is next, 2 is previous.
probe(Id, Phase, {Next, Prev}) ->
    Next ! {probe, 1, Id, Phase, 1},
    Prev ! {probe, 2, Id, Phase, 1}.

hs(Main, Id, Out, Replied, Sent) ->
    receive
        elected -> element(1, Out) ! elected, Main ! {follower, Sent + 1};
        {probe, _, Id, _, _} -> element(1, Out) ! elected, Main ! {leader, Id, Sent + 1};
        {probe, Dir, J, Phase, D} when J > Id, D < 1 bsl Phase ->
            element(Dir, Out) ! {probe, Dir, J, Phase, D + 1}, hs(Main, Id, Out, Replied, Sent + 1);
        {probe, Dir, J, Phase, _} when J > Id ->
            element(3 - Dir, Out) ! {reply, 3 - Dir, J, Phase}, hs(Main, Id, Out, Replied, Sent + 1);
        {probe, _, _, _, _} -> hs(Main, Id, Out, Replied, Sent);
        {reply, _, Id, Phase} when Replied -> probe(Id, Phase + 1, Out), hs(Main, Id, Out, false, Sent + 2);
        {reply, _, Id, _} -> hs(Main, Id, Out, true, Sent);
        {reply, Dir, _, _} = Reply -> element(Dir, Out) ! Reply, hs(Main, Id, Out, Replied, Sent + 1)
    end.
