// A submission's handlers under a reference's terms.

import type { About, Algorithm, Size } from "../model/index.js";
import { propertiesOf } from "../model/index.js";

/** Whether the reference decides each key. The type makes sure that no new one is forgotten. */
const IS_TERM: Readonly<Record<keyof Algorithm, boolean>> = {
  ...{ network: true, initiators: true, roles: true, inputs: true, params: true, problem: true, properties: true },
  ...{ synchronous: true, anonymous: true, uniform: true, knowsNeighbours: true, smallestId: true, delayBound: true },
  ...{ name: false, about: false, durable: false, actions: false, phaseOf: false, show: false },
  ...{ state: false, start: false, receive: false, alarm: false, restart: false, process: false, round: false },
};

/** Call it before the submission is loaded, since that may import the reference and change it. */
export function underTermsOf(reference: Algorithm): (submission: Partial<Algorithm>) => Algorithm {
  const terms = Object.entries(IS_TERM).flatMap(([key, isTerm]) =>
    isTerm ? [[key, Reflect.get(reference, key)]] : [],
  );
  const { name, durable, problem, properties = [] } = reference;
  const about = withRoomForAnnouncements(reference);
  for (const part of [problem, problem.properties, properties, ...propertiesOf(reference)]) Object.freeze(part);
  return (submission) => ({
    // Its other keys stay, for handlers that reach a helper through `this`.
    ...submission,
    ...Object.fromEntries(terms),
    name: submission.name ?? name,
    about,
    // The keys are those of its own state, but the reference says whether anything survives a crash.
    durable: durable?.length ? submission.durable : undefined,
    ...(submission.round && { synchronous: true }),
  });
}

/** A submission may call its announcements anything, so the bound allows for one of each type each way along each link. */
function withRoomForAnnouncements({ about, problem }: Algorithm): About | undefined {
  const { formula, atMost } = about?.bound ?? {};
  const perEdge = 2 * (problem.announcement?.length ?? 0);
  // Heartbeats have no such limit.
  if (!formula || !atMost || (perEdge > 0 && problem.horizon !== undefined)) return undefined;
  const bound = {
    formula: perEdge > 0 ? `${formula}, with ${perEdge}E for announcements,` : formula,
    // Formulas such as n log n allow a lone process nothing, which says nothing of a solution's cost.
    atMost: (size: Size): number => (size.n > 1 ? atMost(size) + perEdge * size.edges : Infinity),
  };
  return { summary: "", bound };
}
