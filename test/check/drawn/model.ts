// The model of docs/model.md, written as plainly as can be. It shares no code with the runtime.
// A world is { now, left, processes, links }. Processes and messages are JSON text, so they are values.

const NO_FAULTS = { drop: 0, duplicate: 0, crash: 0, restart: 0 };

export class Model {
  #parsed = new Map();
  #handled = new Map();

  /** Of the network, it takes only the ids and where each port leads. */
  constructor(algorithm, { network, initiators = [...network.ids], channels }) {
    const ids = [...network.ids];
    const farEnd = (process, port) => [network.neighbour(process, port), network.farPort(process, port)];
    const wiring = ids.map((_, process) =>
      Array.from({ length: network.degree(process) }, (_, port) => farEnd(process, port)),
    );
    const next = wiring[0].findIndex(([to]) => to === 1);
    Object.assign(this, { algorithm, ids, wiring, next, initiators, fifo: channels === "fifo" });
  }

  first(faults = {}) {
    const asleep = (id) => ({
      ...{ id, awake: false, alive: true, halted: false, state: this.algorithm.state({ id }) },
      ...{ decision: null, claims: [], postponed: [], alarms: [] },
    });
    return {
      now: 0,
      left: { ...NO_FAULTS, ...faults },
      processes: this.ids.map((id) => JSON.stringify(asleep(id))),
      links: this.wiring.map((ports) => ports.map(() => [])),
    };
  }

  read(text) {
    if (!this.#parsed.has(text)) this.#parsed.set(text, JSON.parse(text));
    return this.#parsed.get(text);
  }

  processesIn(world) {
    return world.processes.map((text) => this.read(text));
  }

  /** The steps that can be taken now, faults included. */
  steps(world) {
    const steps = [];
    for (const [process, { id, awake, alive, alarms }] of this.processesIn(world).entries()) {
      const mustStart = alive && !awake && this.initiators.includes(id);
      if (mustStart) steps.push({ kind: "start", process });
      for (const { name, due } of alarms) if (due <= world.now) steps.push({ kind: "alarm", process, name });
      for (const [port, link] of world.links[process].entries()) {
        for (const rank of link.keys()) {
          if (!mustStart && (rank === 0 || !this.fifo)) steps.push({ kind: "deliver", process, port, rank });
          steps.push({ kind: "drop", process, port, rank }, { kind: "duplicate", process, port, rank });
        }
      }
      steps.push({ kind: alive ? "crash" : "restart", process });
    }
    return steps.filter(({ kind }) => world.left[kind] !== 0);
  }

  nextAlarm(world) {
    return Math.min(...this.processesIn(world).flatMap(({ alarms }) => alarms.map(({ due }) => due)));
  }

  isAtRest(world) {
    return this.steps({ ...world, left: NO_FAULTS }).length === 0 && this.nextAlarm(world) === Infinity;
  }

  take(world, { kind, process, port, rank, name }) {
    const links = world.links.map((ports) => [...ports]);
    const message = links[process][port]?.[rank];
    if (message) links[process][port] = links[process][port].toSpliced(rank, 1, ...copiesLeft(kind, message));
    const key = [world.processes[process], kind, port, message, name, world.now].join();
    if (!this.#handled.has(key))
      this.#handled.set(key, this.#handle(world.processes[process], process, world.now, { kind, port, message, name }));
    const { after, sent } = this.#handled.get(key);
    for (const [to, at, text] of sent) links[to][at] = [...links[to][at], text];
    const left = kind in world.left ? { ...world.left, [kind]: world.left[kind] - 1 } : world.left;
    return { now: world.now, left, processes: world.processes.with(process, after), links };
  }

  /** Alarms are on time. With `ticks`, time also stops at each whole millisecond between them. */
  successors(world, ticks) {
    const worlds = this.steps(world).map((step) => this.take(world, step));
    const due = this.nextAlarm(world);
    if (due > world.now && due < Infinity) worlds.push({ ...world, now: ticks ? world.now + 1 : due });
    return worlds;
  }

  /** Every world that can be reached; undefined if there are more than `most`. */
  reach(faults, most, ticks = false) {
    const worlds = new Map([["", this.first(faults)]]);
    for (const world of worlds.values()) {
      for (const next of this.successors(world, ticks)) {
        const key = [next.now, Object.values(next.left), next.processes, next.links.flat().join("|")].join();
        if (!worlds.has(key)) worlds.set(key, next);
      }
      if (worlds.size > most) return undefined;
    }
    return [...worlds.values()];
  }

  /** The worlds of one execution without faults. */
  wander(roll) {
    const worlds = [this.first()];
    for (const world of worlds) {
      const next = this.successors(world);
      if (next.length > 0) worlds.push(next[roll(next.length)]);
    }
    return worlds;
  }

  #handle(text, process, now, { kind, port, message, name }) {
    const { algorithm } = this;
    const own = JSON.parse(text);
    const sent = [];
    let postpones = false;
    const self = {
      ...{ id: own.id, next: this.next, degree: this.wiring[process].length, state: own.state, decision: own.decision },
      send: (by, content) => sent.push([...this.wiring[process][by], JSON.stringify(content)]),
      claim: (claim) => own.claims.push(claim),
      decide(decision) {
        self.decision = own.decision = decision;
      },
      halt() {
        own.halted = true;
      },
      postpone() {
        postpones = true;
      },
      cancelAlarm(which) {
        own.alarms = own.alarms.filter((alarm) => alarm.name !== which);
      },
      setAlarm(which, after) {
        self.cancelAlarm(which);
        own.alarms.push({ name: which, due: Math.round(1000 * (now + after)) / 1000 });
      },
    };
    const takes = (waiting) => {
      postpones = false;
      algorithm.receive(self, JSON.parse(waiting.message), waiting.port);
      return !postpones;
    };
    const retry = () => {
      while (!own.halted) {
        const taken = own.postponed.findIndex(takes);
        if (taken < 0) return;
        own.postponed.splice(taken, 1);
      }
    };
    if (kind === "crash") own.alive = false;
    else if (kind === "restart") {
      const kept = Object.fromEntries(algorithm.durable.map((key) => [key, own.state[key]]));
      self.state = { ...algorithm.state(self), ...kept };
      Object.assign(own, { awake: true, alive: true, halted: false, state: self.state });
      if (this.initiators.includes(own.id)) algorithm.start(self);
    } else if (kind === "start") {
      own.awake = true;
      algorithm.start(self);
    } else if (kind === "alarm") {
      self.cancelAlarm(name);
      algorithm.alarm(self, name);
      retry();
    } else if (kind === "deliver" && own.alive && !own.halted) {
      own.awake = true;
      if (takes({ message, port })) retry();
      else own.postponed.push({ message, port });
    }
    if (own.halted || !own.alive) Object.assign(own, { alarms: [], postponed: [] });
    return { after: JSON.stringify(own), sent };
  }
}

function copiesLeft(kind, message) {
  return kind === "duplicate" ? [message, message] : [];
}

/**
 * Takes a run's steps, and throws if the model does not allow one. Gives the last world and, for each process, its
 * `lane`: what it held before its first step and after each, with the step's time and the step that sent its message.
 */
export function follow(model, events, faults) {
  let world = model.first(faults);
  const lanes = model.processesIn(world).map((held) => [{ held, time: 0 }]);
  const senders = world.links.map((ports) => ports.map(() => []));
  for (const { step: recorded, time, alarm, subject } of events) {
    const { kind, process } = recorded;
    const { port, rank } = subject ? recorded : {};
    world = { ...world, now: time };
    const step = model
      .steps(world)
      .find(
        (it) => it.kind === kind && it.process === process && it.port === port && it.rank === rank && it.name === alarm,
      );
    if (!step) throw new Error(`The model does not allow ${JSON.stringify(recorded)} in ${JSON.stringify(world)}.`);
    const cause = senders[process][port]?.[rank];
    if (cause) senders[process][port].splice(rank, 1, ...copiesLeft(kind, cause));
    world = model.take(world, step);
    for (const [to, ports] of world.links.entries()) {
      for (const [at, link] of ports.entries())
        while (senders[to][at].length < link.length) senders[to][at].push([process, lanes[process].length]);
    }
    // The clocks of two threads may differ by a hair.
    const earliest = Math.max(lanes[process].at(-1).time, cause ? lanes[cause[0]][cause[1]].time : 0);
    lanes[process].push({ held: model.read(world.processes[process]), cause, time: Math.max(time, earliest) });
  }
  return { world, lanes };
}

/** Every cut that holds the causes of its steps and, if time counts, all steps of an earlier time. */
export function consistentCuts(lanes, timed) {
  const all = lanes.reduce((cuts, lane) => cuts.flatMap((cut) => lane.map((_, steps) => [...cut, steps])), [[]]);
  return all.filter((cut) => {
    const taken = lanes.flatMap((lane, process) => lane.slice(1, cut[process] + 1));
    const nextTime = Math.min(...lanes.map((lane, process) => lane[cut[process] + 1]?.time ?? Infinity));
    return taken.every(({ cause, time }) => (!cause || cause[1] <= cut[cause[0]]) && (!timed || time <= nextTime));
  });
}
