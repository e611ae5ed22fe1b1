// A promise or a timer that a handler has made can use `self` when it stands for another process, or for none.
import { createHook, executionAsyncId } from "node:async_hooks";
import { setImmediate, setTimeout } from "node:timers/promises";
import { copyState, Heartbeat, type Host, running } from "../kernel/index.js";
import { sameValue } from "../model/index.js";

interface Origin {
  readonly host: Host;
  readonly process: number;
  /** Made where the handler made the promise or the timer. */
  readonly place: Error;
}

/** So many of the handlers' promises and timers are followed, for so long. */
const FOLLOWED = { most: 10_000, ms: 1000 };
const ADVICE = "but handlers must be synchronous: to wait, use self.setAlarm";

/** Does `work`, then waits for what its handlers left running. If that uses `self`, its process fails. */
export async function catchLateUse<Result>(work: () => Result, onFailure?: (host: Host) => void): Promise<Result> {
  const origins = new Map<number, Origin>();
  const pending = new Map<number, Origin & { readonly timer?: NodeJS.Timeout }>();
  let working = true;
  let failed = false;
  const fail = ({ host, process, place }: Origin, what: string): void => {
    if (failed) return;
    failed = true;
    host.process = process;
    host.fail(Object.assign(place, { message: `${what}, ${ADVICE}` }), "running a callback");
    onFailure?.(host);
  };
  const hook = createHook({
    init(id, type, _trigger, resource) {
      const process = working ? running.heartbeat[Heartbeat.process] : Heartbeat.idle;
      if (origins.size >= FOLLOWED.most) return;
      const host = running.host as Host;
      const origin = process >= 0 ? { host, process, place: new Error() } : origins.get(executionAsyncId());
      if (!origin) return;
      origins.set(id, origin);
      const timer = type === "Timeout" ? (resource as NodeJS.Timeout) : undefined;
      if (/Timeout|Immediate|REQ/.test(type)) pending.set(id, { ...origin, timer });
    },
    destroy: (id) => pending.delete(id),
  }).enable();
  try {
    const result = work();
    working = false;
    if (origins.size === 0) return result;
    const used = (host: Host, name: string): void => {
      const { process } = origins.get(executionAsyncId()) ?? host;
      fail({ host, process, place: new Error() }, `it used self.${name} after its handler had returned`);
    };
    const hosts = new Set(Array.from(origins.values(), ({ host }) => host));
    const restores = Array.from(hosts, (host) => intercept(host, (name) => used(host, name)));
    const before = new Map(Array.from(origins.values(), (origin) => [origin, effectsOf(origin)]));
    await setImmediate();
    for (const until = Date.now() + FOLLOWED.ms; pending.size > 0 && !failed && Date.now() < until;)
      await setTimeout(1);
    for (const each of pending.values()) {
      if (each.timer) fail(each, "it set a timer that outlasts the run");
      clearTimeout(each.timer);
    }
    const changed = [...before.keys()].find((origin) => !sameValue(before.get(origin), effectsOf(origin)));
    if (changed) fail(changed, "it sent a message or changed its state after its handler had returned");
    if (!failed) for (const restore of restores) restore();
    return result;
  } finally {
    hook.disable();
  }
}

const effectsOf = ({ host, process }: Origin): unknown => [host.router.sent(), copyState(host, process)];

/** Makes the host's `self` report each use, and do nothing. Gives what undoes that. */
function intercept({ self }: Host, used: (name: string) => void): () => void {
  const own = Object.getOwnPropertyDescriptors(self);
  const members = { ...Object.getOwnPropertyDescriptors(Object.getPrototypeOf(self)), ...own };
  for (const [name, { value, get }] of Object.entries<PropertyDescriptor>(members)) {
    const read = (): unknown => {
      used(name);
      return typeof value === "function" ? () => 0 : (value ?? get?.call(self));
    };
    Object.defineProperty(self, name, { get: read, set: () => used(name), configurable: true });
  }
  return () => {
    for (const name in members) Reflect.deleteProperty(self, name);
    Object.defineProperties(self, own);
  };
}
