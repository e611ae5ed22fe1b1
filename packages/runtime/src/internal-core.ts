// What only the sibling packages need, and a browser can run. It may change in any release.

export { Rules } from "./kernel/rules.js";
export { boundAt, propertiesOf } from "./model/algorithm.js";
export { entryOf, withRoom } from "./model/collections.js";
export { inputValues } from "./model/declarations.js";
export { parseDuration, showDelay, toMicrosecond } from "./model/delay.js";
export { demand, messageOf } from "./model/errors.js";
export { separatorOf } from "./model/faults.js";
export { type EdgeEnd, edgesOf } from "./model/network.js";
export { ProcessTerms } from "./model/process-terms.js";
export { freshSeed, Random } from "./model/random.js";
export { Side } from "./model/ring.js";
export { REPAIRS, type Repair } from "./model/setup.js";
export {
  counted,
  showCount,
  showList,
  showMessage,
  showMessageWithin,
  showValue,
  showWithin,
  WHOLE,
} from "./model/show.js";
export { crashesIn, OWN_ALARMS } from "./model/step.js";
export { showNetwork, tellBlocked, tellStep } from "./model/tell.js";
export { countProcesses, resolveRoles, showInputs, showRoles } from "./model/terms.js";
export { defaultTopology, ORDERS, TOPOLOGIES } from "./model/topology.js";
export { sameValue } from "./model/value.js";
export { CausalHistory } from "./recording/history.js";
export { countSteps } from "./recording/script.js";
