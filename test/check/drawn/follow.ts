// Holds the steps of a run, or of a story, against the model.
import { copiesLeft } from "./model.ts";

/**
 * Takes the steps, and throws if the model does not allow one. Gives the last world, the `path` of worlds with the step
 * from each and, for each process, its `lane`: what it held before its first step and after each, with the step's time,
 * the step that sent its message, and what it `put` on links and `took` off them.
 */
export function follow(model, events, faults) {
  let world = model.first(faults);
  const lanes = model.processesIn(world).map((held) => [{ held, time: 0, put: [], took: [], claims: [] }]);
  const senders = world.links.map((ports) => ports.map(() => []));
  const path = [];
  for (const { step: recorded, time, alarm, action, subject } of events) {
    const { kind, process, choices, cut } = recorded;
    const { port, rank } = subject ? recorded : {};
    while (model.rounds && world.now < time) world = model.nextRound(world);
    if (!model.late) world = { ...world, now: time };
    const named = JSON.stringify([kind, process, port, rank, alarm ?? action, choices ?? []]);
    const whole = model
      .steps(world)
      .flatMap((it) => (it.kind === kind && it.process === process ? model.ways(world, it) : []))
      .find((it) => JSON.stringify([kind, process, it.port, it.rank, it.name, it.choices]) === named);
    const step = whole && { ...whole, cut };
    if (!step || model.take(world, step).left.crash < 0)
      throw new Error(`The model does not allow ${JSON.stringify(recorded)} in ${JSON.stringify(world)}.`);
    const cause = senders[process][port]?.[rank];
    if (cause) senders[process][port].splice(rank, 1, ...copiesLeft(kind, cause));
    const took = cause ? [[process, port, world.links[process][port][rank]]] : [];
    path.push({ ...world, step });
    world = model.take(world, step);
    for (const [to, at] of world.sent) senders[to][at].push([process, lanes[process].length]);
    // The clocks of two threads may differ by a hair.
    const earliest = Math.max(lanes[process].at(-1).time, cause ? lanes[cause[0]][cause[1]].time : 0);
    const put = [...world.sent, ...took.flatMap((message) => copiesLeft(kind, message))];
    const held = model.read(world.processes[process]);
    const usesAlarms = kind === "alarm" || world.setsAlarm;
    lanes[process].push({ held, cause, time: Math.max(time, earliest), put, took, claims: world.claims, usesAlarms });
  }
  return { world, lanes, path };
}

/**
 * Every cut that holds the causes of its steps and, if time counts, all steps of an earlier time. The lesser come first.
 * `timed` can be a function, that says for which steps time counts.
 */
export function consistentCuts(lanes, timed) {
  const isTimed = typeof timed === "function" ? timed : () => timed;
  const all = lanes.reduce((cuts, lane) => cuts.flatMap((cut) => lane.map((_, steps) => [...cut, steps])), [[]]);
  return all.filter((cut) => {
    const taken = lanes.flatMap((lane, process) => lane.slice(1, cut[process] + 1));
    const nextTime = Math.min(
      ...lanes.map((lane, process) => lane.slice(cut[process] + 1).find(isTimed)?.time ?? Infinity),
    );
    return taken.every(
      (step) => (!step.cause || step.cause[1] <= cut[step.cause[0]]) && (!isTimed(step) || step.time <= nextTime),
    );
  });
}

/** What a property is given at a cut. */
export function outcomeAt(model, lanes, cut) {
  const processes = cut.map((steps, process) => lanes[process][steps].held);
  const taken = lanes.flatMap((lane, process) => lane.slice(0, cut[process] + 1));
  const onLinks = taken.flatMap(({ put }) => put);
  for (const message of taken.flatMap(({ took }) => took))
    onLinks.splice(onLinks.map(String).indexOf(String(message)), 1);
  return { processes, inFlight: [...model.postponedAt(processes), ...onLinks.map((it) => model.inTransit(...it))] };
}

/** The order of the claims on each way from cut to cut, up to the last. */
export function ordersAlong(lanes, cuts) {
  const orders = new Map([[String(cuts[0]), [""]]]);
  for (const cut of cuts.slice(1)) {
    const longer = cut.flatMap((steps, process) =>
      (orders.get(String(cut.with(process, steps - 1))) ?? []).map((order) =>
        [order, ...lanes[process][steps].claims].join(" ").trim(),
      ),
    );
    orders.set(String(cut), [...new Set(longer)]);
  }
  return orders.get(String(cuts.at(-1))).map((order) => order.split(" ").filter(Boolean));
}
