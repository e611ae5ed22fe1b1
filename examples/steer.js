// Steers real threads, by hand, into the one execution in which LeLann elects the wrong leader.
//
//   node examples/steer.js
import { ring, start } from "ringleader";
import { lelann } from "ringleader/algorithms";

const controller = await start(lelann, { network: ring([1, 2]), channels: "non-fifo" });

// Both tokens pile up on the link from 1 to 2: first 1's own, then 2's on its way home.
await controller.hold(1, 2);
await controller.untilRest();
const waiting = await controller.inFlight();
for (const { from, to, message } of waiting) console.log(`Held from ${from} to ${to}: token ${message.id}`);

// The second passes the first, so process 2 gets its token back before it has heard of a rival.
await controller.deliver(waiting[1]);
console.log("Process 2 decides", (await controller.inspect(2)).decision);

await controller.release(1, 2);
const { verdict, problems } = await controller.finish();
console.log(`${verdict}: ${problems[0]}`);
