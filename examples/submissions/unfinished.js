// Has neither a problem nor handlers yet.
import { defineAlgorithm } from "ringleader";

export default defineAlgorithm({ name: "unfinished", network: "ring", initiators: "all" });
