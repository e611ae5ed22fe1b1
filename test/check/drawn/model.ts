// The model of docs/model.md, written as plainly as can be. It shares no code with the runtime.
// A world is { now, left, processes, links, coming, order }. Processes and messages are JSON text, so they are values.
// In rounds, `coming` has the links of the next. `order` lists the claims so far, for a model that `keepsOrder`.

const NO_FAULTS = { drop: 0, duplicate: 0, crash: 0, restart: 0 };

export class Model {
  #parsed = new Map();
  #handled = new Map();
  #ways = new Map();

  /** Of the network, it takes only the ids and where each port leads. With `late`, there is no clock outside rounds. */
  constructor(algorithm, { network, initiators = [...network.ids], channels, rounds, inputs, late, keepsOrder }) {
    const ids = [...network.ids];
    const farEnd = (process, port) => [network.neighbour(process, port), network.farPort(process, port)];
    // The last port of a process leads to itself.
    const wiring = ids.map((_, process) => [
      ...Array.from({ length: network.degree(process) }, (_, port) => farEnd(process, port)),
      [process, network.degree(process)],
    ]);
    const next = wiring[0].findIndex(([to]) => to === 1);
    Object.assign(this, { algorithm, ids, wiring, next, initiators, rounds, inputs, keepsOrder });
    Object.assign(this, { fifo: channels === "fifo", late: late && !rounds });
  }

  first(faults = {}) {
    const asleep = (id) => ({
      ...{ id, awake: false, alive: true, halted: false, state: this.algorithm.state({ id }) },
      ...{ decision: null, claims: [], postponed: [], alarms: [], enabled: [] },
    });
    const [left, processes] = [{ ...NO_FAULTS, ...faults }, this.ids.map((id) => JSON.stringify(asleep(id)))];
    const empty = this.wiring.map((ports) => ports.map(() => []));
    return { now: 0, left, processes, links: empty, coming: empty, order: [] };
  }

  read(text) {
    if (!this.#parsed.has(text)) this.#parsed.set(text, JSON.parse(text));
    return this.#parsed.get(text);
  }

  processesIn(world) {
    return world.processes.map((text) => this.read(text));
  }

  inTransit(process, port, text, postponed = false) {
    const from = this.ids[this.wiring[process][port][0]];
    return { from, to: this.ids[process], message: this.read(text), postponed };
  }

  postponedAt(processes) {
    return processes.flatMap(({ postponed }, process) =>
      postponed.map(({ port, message }) => this.inTransit(process, port, message, true)),
    );
  }

  /** What a property is given. */
  outcomeIn(world) {
    const processes = this.processesIn(world);
    const onLinks = (links) =>
      links.flatMap((ports, process) =>
        ports.flatMap((link, port) => link.map((it) => this.inTransit(process, port, it))),
      );
    const inFlight = () => [...this.postponedAt(processes), ...onLinks(world.links), ...onLinks(world.coming)];
    return Object.defineProperty({ processes }, "inFlight", { get: inFlight });
  }

  /** The steps that can be taken now, faults included. A fault befalls a message when its turn has come. */
  steps(world) {
    const steps = [];
    for (const [process, { id, awake, alive, alarms, enabled }] of this.processesIn(world).entries()) {
      const mustStart = alive && !awake && this.initiators.includes(id);
      const turns = mustStart ? [[{ kind: "start", process }]] : [];
      for (const [port, link] of world.links[process].entries()) {
        const isOwn = port === this.wiring[process].length - 1;
        const kinds = [...(mustStart ? [] : ["deliver"]), ...(isOwn ? [] : ["drop", "duplicate"])];
        for (const rank of link.keys())
          if (rank === 0 || !this.fifo) turns.push(kinds.map((kind) => ({ kind, process, port, rank })));
      }
      for (const { name, due, behind } of alarms)
        if (due <= world.now && behind.length === 0) turns.push([{ kind: "alarm", process, name }]);
      for (const { name, due } of enabled) if (due <= world.now) turns.push([{ kind: "action", process, name }]);
      steps.push(...(this.rounds ? turns.slice(0, 1) : turns).flat(), { kind: alive ? "crash" : "restart", process });
    }
    return steps.filter(({ kind }) => world.left[kind] !== 0);
  }

  #isBusy(world) {
    return this.steps({ ...world, left: NO_FAULTS }).length > 0;
  }

  isAtRest(world) {
    const waits = this.processesIn(world).some(({ alarms, enabled }) => alarms.length + enabled.length > 0);
    return !waits && world.coming.flat(2).length === 0 && !this.#isBusy(world);
  }

  /** The step with each of its choices, and cut at each of its sends. */
  ways(world, step) {
    const key = this.#keyOf(world, step);
    const from = (choices) => {
      const { counts, sends } = this.#outcomeOf(world, { ...step, choices });
      if (counts.length > choices.length)
        return Array.from({ length: counts[choices.length] }, (_, choice) => from([...choices, choice])).flat();
      const cuts = sends.flatMap((ports, send) => subsetsOf(ports).map((some) => ({ send, ports: some })));
      return [undefined, ...cuts].map((cut) => ({ choices, cut }));
    };
    if (!this.#ways.has(key)) this.#ways.set(key, from([]));
    return this.#ways.get(key).flatMap((way) => (way.cut && world.left.crash === 0 ? [] : { ...step, ...way }));
  }

  take(world, step) {
    const { kind, process, port, rank, cut } = step;
    const [links, coming] = [world.links, world.coming].map((all) => all.map((ports) => [...ports]));
    const message = links[process][port]?.[rank];
    if (message) links[process][port] = links[process][port].toSpliced(rank, 1, ...copiesLeft(kind, message));
    const { after, ...effects } = this.#outcomeOf(world, step);
    const { sent, claims } = effects;
    const into = this.rounds ? coming : links;
    for (const [to, at, text] of sent) into[to][at] = [...into[to][at], text];
    const left = { ...world.left };
    if (kind in left) left[kind]--;
    if (cut) left.crash--;
    const order = this.keepsOrder ? [...world.order, ...claims] : world.order;
    return { ...effects, now: world.now, left, processes: world.processes.with(process, after), links, coming, order };
  }

  nextRound(world) {
    if (this.#isBusy(world)) throw new Error(`Round ${world.now} is not over in ${JSON.stringify(world)}.`);
    return { ...world, now: world.now + 1, links: world.coming, coming: world.links };
  }

  /** Each as [step, world]. For a model that is `late`, or in rounds. */
  successors(world) {
    const steps = this.steps(world).flatMap((step) => this.ways(world, step));
    const all = steps.map((step) => [step, this.take(world, step)]);
    if (this.rounds && !this.#isBusy(world) && !this.isAtRest(world)) all.push([{}, this.nextRound(world)]);
    return all;
  }

  /** Every world that can be reached, with its `edges`; undefined if there are more than `most`. None leads on from outside. */
  reach(faults, most, isInside = () => true) {
    const keyOf = ({ now, left, processes, links, coming, order }) =>
      [now, Object.values(left), processes, links.flat().join("|"), coming.flat().join("|"), order].join();
    const first = this.first(faults);
    const worlds = new Map([[keyOf(first), first]]);
    for (const world of worlds.values()) {
      world.inside = isInside(world);
      world.edges = (world.inside ? this.successors(world) : []).map(([step, next]) => {
        const key = keyOf(next);
        if (!worlds.has(key)) worlds.set(key, next);
        return { step, to: worlds.get(key) };
      });
      if (worlds.size > most) return undefined;
    }
    return [...worlds.values()];
  }

  /** The worlds of one execution without faults. */
  wander(roll) {
    const worlds = [this.first()];
    for (const world of worlds) {
      const next = this.successors(world);
      if (next.length > 0) worlds.push(next[roll(next.length)][1]);
    }
    return worlds;
  }

  /** The same for steps that do the same for fairness. */
  labelOf(world, { kind, process, port, rank, name }) {
    return [kind, process, port, world.links[process][port]?.[rank], name].join();
  }

  #keyOf(world, step) {
    return [world.processes[step.process], this.labelOf(world, step), world.now].join();
  }

  #outcomeOf(world, step) {
    const { process, port, rank, choices, cut } = step;
    const key = `${this.#keyOf(world, step)} ${choices} ${cut?.send} ${cut?.ports}`;
    const message = world.links[process][port]?.[rank];
    if (!this.#handled.has(key))
      this.#handled.set(key, this.#handle(world.processes[process], world.now, { ...step, message }));
    return this.#handled.get(key);
  }

  #handle(text, now, { kind, process, port, message, name, choices = [], cut }) {
    const { algorithm, rounds, late } = this;
    const own = JSON.parse(text);
    const degree = this.wiring[process].length - 1;
    const [sent, sends, counts, claims, setNow] = [[], [], [], [], new Map()];
    let postpones = false;
    // The handler runs to its end even so, and knows nothing of it: durable keys stay whole.
    const isDown = () => cut !== undefined && sends.length > cut.send;
    const sendOn = (ports, content) => {
      const out = isDown() ? [] : ports.filter((by) => sends.length !== cut?.send || cut.ports.includes(by));
      sends.push(ports);
      for (const by of out) sent.push([...this.wiring[process][by], JSON.stringify(content)]);
    };
    const self = {
      ...{ id: own.id, next: this.next, degree, state: own.state, decision: own.decision, now },
      ...{
        input: this.inputs?.[this.ids.filter((id) => id < own.id).length],
        initiator: this.initiators.includes(own.id),
      },
      send: (by, content) => sendOn([by], content),
      sendTo: (_, content) => sendOn([degree], content),
      broadcast: (content) => sendOn([...Array(degree).keys()], content),
      choose: (values) => values[choices[counts.push(values.length) - 1] ?? 0],
      claim(claim) {
        if (isDown()) return;
        own.claims.push(claim);
        claims.push(`${own.id}:${claim.mark}`);
      },
      decide(decision) {
        self.decision = decision;
        if (!isDown()) own.decision = decision;
      },
      halt() {
        own.halted = true;
      },
      postpone() {
        postpones = true;
      },
      cancelAlarm(which) {
        own.alarms = own.alarms.filter((alarm) => alarm.name !== which);
        for (const alarm of own.alarms) alarm.behind = alarm.behind.filter((other) => other !== which);
      },
      setAlarm(which, after) {
        const [least, most = least] = [after].flat();
        const wait = rounds && most > least ? least + self.choose([...Array(most - least + 1).keys()]) : least;
        self.cancelAlarm(which);
        const alarm = { name: which, due: late ? 0 : Math.round(1000 * (now + wait)) / 1000, behind: [] };
        for (const other of late ? own.alarms : []) {
          if (setNow.get(other)?.most <= least) alarm.behind.push(other.name);
          else if (most < setNow.get(other)?.least) other.behind.push(which);
        }
        setNow.set(alarm, { least, most });
        own.alarms.push(alarm);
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
      if (algorithm.restart) algorithm.restart(self);
      else if (self.initiator) algorithm.start(self);
    } else if (kind === "start") {
      own.awake = true;
      algorithm.start(self);
    } else if (kind === "alarm") {
      self.cancelAlarm(name);
      algorithm.alarm(self, name);
      retry();
    } else if (kind === "action") {
      own.enabled = own.enabled.filter((action) => action.name !== name);
      if (rounds) own.actedIn = now;
      algorithm.actions[name].do(self);
      retry();
    } else if (kind === "deliver" && own.alive && !own.halted) {
      own.awake = true;
      if (takes({ message, port })) retry();
      else own.postponed.push({ message, port });
    }
    if (cut) Object.assign(own, { alive: false, halted: own.halted && !isDown() });
    const isRunning = own.awake && own.alive && !own.halted;
    if (!isRunning) Object.assign(own, { alarms: [], postponed: [] });
    // In rounds, an action that is enabled once the process has begun on its actions waits for the next.
    const due = rounds ? now + Number(own.actedIn === now) : 0;
    const names = Object.keys(algorithm.actions ?? {}).filter((it) => isRunning && algorithm.actions[it].when(self));
    own.enabled = own.enabled.filter((action) => names.includes(action.name));
    for (const it of names) if (!own.enabled.some((action) => action.name === it)) own.enabled.push({ name: it, due });
    return { after: JSON.stringify(own), sent, sends, counts, claims, setsAlarm: setNow.size > 0 };
  }
}

export function copiesLeft(kind, message) {
  return kind === "duplicate" ? [message, message] : [];
}

function subsetsOf(items) {
  return items.reduce((subsets, item) => subsets.flatMap((subset) => [subset, [...subset, item]]), [[]]);
}

/** The largest sets of worlds, among those that `reach` gave, in each of which an execution can go on for ever. */
export function loopsAmong(worlds) {
  const left = new Set(worlds);
  for (let size = Infinity; left.size < size;) {
    size = left.size;
    for (const world of [...left].reverse()) if (!world.edges.some(({ to }) => left.has(to))) left.delete(world);
  }
  const ahead = new Map();
  for (const world of left) {
    const reached = new Set(world.edges.map(({ to }) => to));
    for (const each of reached) for (const { to } of each.edges) if (left.has(to)) reached.add(to);
    ahead.set(world, reached);
  }
  const loops = [];
  for (const world of left) {
    const loop = [...ahead.get(world)].filter((other) => ahead.get(other)?.has(world));
    if (loop.length > 0) loops.push(loop);
    for (const member of loop) left.delete(member);
  }
  return loops;
}

/** Whether going round, by the steps that are `taken` from each world, puts off no step that stays possible. */
export function isFair(
  model,
  loop,
  taken = ({ edges }) => edges.flatMap(({ step, to }) => (loop.includes(to) ? step : [])),
) {
  const possible = loop.map((world) =>
    model.steps({ ...world, left: NO_FAULTS }).map((it) => model.labelOf(world, it)),
  );
  const done = loop.flatMap((world) => taken(world).map((step) => model.labelOf(world, step)));
  return possible[0].every((label) => done.includes(label) || possible.some((labels) => !labels.includes(label)));
}
