import { defineAlgorithm } from "ringleader";
import acting, { react, rollOf } from "./acting.ts";

export default defineAlgorithm({
  ...acting,
  alarm: (self, name) => react(self, rollOf(self, name.charCodeAt(0)), true),
});
