// What Node's permission model throws.

interface Denial extends Error {
  readonly permission?: string;
  readonly resource?: string;
}

const NEEDS: Readonly<Record<string, readonly [what: string, flag: string]>> = {
  FileSystemRead: ["reading", "--allow-fs-read"],
  FileSystemWrite: ["writing", "--allow-fs-write"],
  ChildProcess: ["starting a program", "--allow-child-process"],
  WorkerThreads: ["threads", "--allow-worker"],
};

export function isDenial(error: unknown): error is Denial {
  return error instanceof Error && Reflect.get(error, "code") === "ERR_ACCESS_DENIED";
}

export function tellDenial({ permission = "", resource, message }: Denial): string {
  if (!Object.hasOwn(NEEDS, permission)) return `Node's permission model forbids this: ${message.replace(/\.$/, "")}.`;
  const [what, flag] = NEEDS[permission];
  const file = permission.startsWith("FileSystem") && resource ? ` ${resource}` : "";
  return `Node's permission model forbids ${what}${file}: add ${flag}.`;
}
