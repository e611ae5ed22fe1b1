// A file of its own, since an alarm handler keeps a run out of the direct loop, and a search from its reduction.
import { defineAlgorithm } from "ringleader";
import { dice } from "./dice.ts";
import judged from "./judged.ts";
import { burns, change, speak } from "./unjudged.ts";

export default defineAlgorithm({
  ...judged,
  alarm(self, name) {
    const roll = dice(self.id, self.state.light, name.charCodeAt(0));
    if (roll(2)) speak(self, roll);
    change(self, roll, roll(2) === 0 && burns(self));
  },
});
